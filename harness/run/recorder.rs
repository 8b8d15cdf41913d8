//! Keeps `results.json` up to date while a run goes on.

use std::sync::{Arc, Mutex, mpsc};
use std::thread::JoinHandle;
use std::time::Instant;

use super::{Record, Results, RunFolder};
use crate::error::Result;
use crate::interrupt::{OnInterrupt, on_interrupt, park_if_interrupted};
use crate::threads::lock;

/// Each write is of the whole file. A rest of this many times its length keeps their cost in proportion.
const REST: u32 = 20;

pub struct Recorder {
    state: Arc<Mutex<State>>,
    news: mpsc::Sender<()>,
    writer: JoinHandle<()>,
    _last_write: OnInterrupt,
}

struct State {
    folder: RunFolder,
    results: Results,
    written: Result<()>,
}

impl State {
    fn write(&mut self) {
        self.written = self.folder.write_results(&self.results);
    }
}

impl Recorder {
    pub fn start(folder: &RunFolder, results: Results) -> Result<Self> {
        folder.write_results(&results)?;
        let state = Arc::new(Mutex::new(State {
            folder: folder.clone(),
            results,
            written: Ok(()),
        }));
        let (news, arrivals) = mpsc::channel();
        let (for_writer, for_interrupt) = (state.clone(), state.clone());
        Ok(Self {
            state,
            news,
            writer: std::thread::spawn(move || write_on_news(&for_writer, &arrivals)),
            _last_write: on_interrupt(move || lock(&for_interrupt).write()),
        })
    }

    /// Fails if the last write did, so that a run does not go on with nowhere to put its results.
    pub fn add(&self, record: Record) -> Result<()> {
        lock(&self.state).results.records.push(record);
        // An interrupt's last write may have come first, and what is not kept must not be announced.
        park_if_interrupted();
        let _ = self.news.send(());
        lock(&self.state).written.clone()
    }

    pub fn finish(self) -> Result<Results> {
        drop(self.news);
        let _ = self.writer.join();
        let State {
            folder, results, ..
        } = &mut *lock(&self.state);
        folder.finish(results).map(|()| results.clone())
    }
}

fn write_on_news(state: &Mutex<State>, arrivals: &mpsc::Receiver<()>) {
    let (mut is_due, mut rested) = (false, Instant::now());
    loop {
        let arrival = match is_due {
            true => arrivals.recv_timeout(rested.saturating_duration_since(Instant::now())),
            false => arrivals.recv().map_err(Into::into),
        };
        match arrival {
            Ok(()) => is_due = true,
            Err(mpsc::RecvTimeoutError::Disconnected) => return,
            Err(mpsc::RecvTimeoutError::Timeout) => {
                let started = Instant::now();
                lock(state).write();
                (is_due, rested) = (false, Instant::now() + started.elapsed() * REST);
            }
        }
    }
}
