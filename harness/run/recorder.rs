//! Keeps `results.json` up to date while a run goes on.
//!
//! A run that is interrupted or killed must keep the results that it has, so that `--resume` can
//! continue from them. Workers hand their records to the [`Recorder`], and a thread of its own
//! writes the file.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::Instant;

use tracing::debug;

use super::folder::RunFolder;
use super::record::Record;
use super::results::Results;
use crate::error::Result;
use crate::interrupt::{OnInterrupt, on_interrupt, park_if_interrupted};
use crate::threads::lock;

/// After a write, the writer pauses for this many times as long as the write took. Every write is
/// of the whole file, so without a pause a large run would spend most of its time on writing.
const PAUSE_FACTOR: u32 = 20;

/// Collects the records of a run, and saves them as they arrive.
pub struct Recorder {
    state: Arc<Mutex<State>>,
    /// Tells the writer that there is a new record. Dropping it ends the writer.
    changed: Sender<()>,
    writer: JoinHandle<()>,
    /// Saves the results one last time if a signal ends the run.
    _write_on_interrupt: OnInterrupt,
}

struct State {
    folder: RunFolder,
    results: Results,
    last_write: Result<()>,
}

impl State {
    fn write(&mut self) {
        debug!("saving {} results", self.results.records.len());
        self.last_write = self.folder.write_results(&self.results);
    }
}

impl Recorder {
    /// Saves the results as they are now, and starts the thread that saves later ones.
    pub fn start(folder: &RunFolder, results: Results) -> Result<Self> {
        folder.write_results(&results)?;
        let state = Arc::new(Mutex::new(State {
            folder: folder.clone(),
            results,
            last_write: Ok(()),
        }));
        let (changed, changes) = mpsc::channel();
        let for_writer = state.clone();
        let for_interrupt = state.clone();
        Ok(Self {
            state,
            changed,
            writer: std::thread::spawn(move || write_after_changes(&for_writer, &changes)),
            _write_on_interrupt: on_interrupt(move || lock(&for_interrupt).write()),
        })
    }

    /// Adds a record. This fails if the last write did, so that a run does not go on when it has
    /// nowhere to put its results.
    pub fn add(&self, record: Record) -> Result<()> {
        lock(&self.state).results.records.push(record);
        // After a signal, the last write may already have happened without this record. The caller
        // must not print a result that is not saved, so this thread stops here.
        park_if_interrupted();
        let _ = self.changed.send(());
        lock(&self.state).last_write.clone()
    }

    /// Saves the results and returns them. They are complete if there are as many as `expected`.
    pub fn finish(self, expected: usize) -> Result<Results> {
        drop(self.changed);
        let _ = self.writer.join();
        let state = &mut *lock(&self.state);
        let is_complete = state.results.records.len() == expected;
        state.folder.finish(&mut state.results, is_complete)?;
        Ok(state.results.clone())
    }
}

/// Writes the file whenever it has changed and the pause after the last write is over.
fn write_after_changes(state: &Mutex<State>, changes: &Receiver<()>) {
    let mut pause_ends = Instant::now();
    while changes.recv().is_ok() {
        // Further changes that arrive during the pause go into the same write.
        loop {
            match changes.recv_timeout(pause_ends.saturating_duration_since(Instant::now())) {
                Ok(()) => {}
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
        let started = Instant::now();
        lock(state).write();
        pause_ends = Instant::now() + started.elapsed() * PAUSE_FACTOR;
    }
}
