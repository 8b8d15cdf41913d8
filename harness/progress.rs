//! Everything that the harness prints while it works.
//!
//! Results go to stdout through [`say`], and all else goes to stderr: messages through [`note`],
//! and progress as a [`Task`] or a [`Tally`]. On a terminal, progress is spinners and a bar below
//! the text; elsewhere it is plain lines. Colours are taken out off a terminal, and under
//! `NO_COLOR`.

use std::io::{IsTerminal, Write};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use anstream::AutoStream;
use indicatif::{MultiProgress, ProgressBar, ProgressStyle};

use crate::text::printable;

/// The spinners and bars that are on show.
struct Screen(MultiProgress);

impl Screen {
    /// There is one for the whole process because there is one terminal. Whichever thread prints a
    /// line has to take down the spinners of all the others first, or they would be drawn over it.
    fn get() -> &'static Self {
        static SCREEN: LazyLock<Screen> = LazyLock::new(|| Screen(MultiProgress::new()));
        &SCREEN
    }

    /// Prints a line above the spinners. A closed pipe is the reader's choice, and no error.
    fn print<W: Write>(&self, stream: impl FnOnce() -> W, line: &str) {
        let _ = self.0.suspend(|| writeln!(stream(), "{line}"));
    }

    fn show(&self, bar: ProgressBar, redraw_every: Duration) -> ProgressBar {
        let bar = self.0.add(bar);
        bar.enable_steady_tick(redraw_every);
        bar
    }

    fn take_down(&self, bar: &ProgressBar) {
        bar.finish_and_clear();
        self.0.remove(bar);
    }
}

/// Prints a message on stderr.
pub fn note(line: &str) {
    // Rust's test harness would hold back `eprintln!` until a long install has ended.
    Screen::get().print(|| AutoStream::auto(std::io::stderr()), line);
}

/// Prints a result on stdout.
pub fn say(text: &str) {
    Screen::get().print(|| AutoStream::auto(std::io::stdout()), text);
}

/// A spinner for one piece of work, such as an install. Dropping it takes the spinner down.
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
        let spinner = ProgressBar::new_spinner()
            .with_style(style)
            .with_message(subject.clone());
        Self {
            subject,
            spinner: Screen::get().show(spinner, Duration::from_millis(200)),
            started: Instant::now(),
        }
    }

    /// Says how far the work has come: beside the spinner, or on a line where there is none.
    pub fn stage(&self, stage: &str) {
        let line = format!("{}: {}", self.subject, printable(stage));
        if std::io::stderr().is_terminal() {
            self.spinner.set_message(line)
        } else {
            note(&line)
        }
    }

    /// Replaces the spinner with a line that says how long the work took.
    pub fn done(self) {
        let seconds = self.started.elapsed().as_secs();
        note(&format!("{}: ready after {seconds} s", self.subject));
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        Screen::get().take_down(&self.spinner);
    }
}

/// A bar that counts a run's results. Off a terminal, the results' own lines do that.
pub struct Tally(ProgressBar);

impl Tally {
    pub fn start(total: usize) -> Self {
        let style = match ProgressStyle::with_template("[{bar:30}] {pos} of {len} after {elapsed}")
        {
            Ok(style) => style.progress_chars("=> "),
            Err(_) => ProgressStyle::default_bar(),
        };
        let bar = ProgressBar::new(total as u64).with_style(style);
        Self(Screen::get().show(bar, Duration::from_secs(1)))
    }

    pub fn advance(&self) {
        self.0.inc(1);
    }
}

impl Drop for Tally {
    fn drop(&mut self) {
        Screen::get().take_down(&self.0);
    }
}
