//! What the harness is doing: spinners on a terminal, plain lines elsewhere. All of it on stderr.
//!
//! Colours are taken out off a terminal, and under `NO_COLOR`.

use std::io::{IsTerminal, Write};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use anstream::AutoStream;
use indicatif::{MultiProgress, ProgressBar, ProgressStyle};

use crate::text::printable;

static DISPLAY: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

pub fn note(line: &str) {
    // Written directly, so that the test harness does not hold it back during a long install.
    let _ = DISPLAY.suspend(|| writeln!(AutoStream::auto(std::io::stderr()), "{line}"));
}

/// Prints a result on stdout. A closed pipe is the reader's choice, not an error.
pub fn say(text: &str) {
    let _ = DISPLAY.suspend(|| writeln!(AutoStream::auto(std::io::stdout()), "{text}"));
}

pub struct Task {
    subject: String,
    spinner: ProgressBar,
    started: Instant,
}

impl Task {
    pub fn start(subject: impl Into<String>) -> Self {
        let subject = printable(&subject.into());
        let style = ProgressStyle::with_template("{spinner} {elapsed:>3} {wide_msg}")
            .unwrap_or_else(|_| ProgressStyle::default_spinner());
        let spinner = DISPLAY.add(
            ProgressBar::new_spinner()
                .with_style(style)
                .with_message(subject.clone()),
        );
        spinner.enable_steady_tick(Duration::from_millis(200));
        Self {
            subject,
            spinner,
            started: Instant::now(),
        }
    }

    pub fn stage(&self, stage: &str) {
        let line = format!("{}: {}", self.subject, printable(stage));
        if std::io::stderr().is_terminal() {
            self.spinner.set_message(line)
        } else {
            note(&line)
        }
    }

    pub fn done(self) {
        note(&format!(
            "{}: ready after {} s",
            self.subject,
            self.started.elapsed().as_secs()
        ));
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        take_down(&self.spinner);
    }
}

/// A bar that counts a run's results. Off a terminal, the results' own lines do that.
pub struct Tally(ProgressBar);

impl Tally {
    pub fn start(total: usize) -> Self {
        let style = ProgressStyle::with_template("[{bar:30}] {pos} of {len} after {elapsed}")
            .map_or_else(
                |_| ProgressStyle::default_bar(),
                |style| style.progress_chars("=> "),
            );
        let bar = DISPLAY.add(ProgressBar::new(total as u64).with_style(style));
        bar.enable_steady_tick(Duration::from_secs(1));
        Self(bar)
    }

    pub fn advance(&self) {
        self.0.inc(1);
    }
}

impl Drop for Tally {
    fn drop(&mut self) {
        take_down(&self.0);
    }
}

fn take_down(bar: &ProgressBar) {
    bar.finish_and_clear();
    DISPLAY.remove(bar);
}
