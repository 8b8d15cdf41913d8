//! The record of all that was done in a lab.

use std::sync::{Arc, Mutex};

use crate::threads::lock;

const SIZE_LIMIT: usize = 16 << 20;

#[derive(Clone, Default)]
pub struct Transcript(Arc<Mutex<String>>);

impl Transcript {
    pub fn add(&self, entry: &str) {
        let mut text = lock(&self.0);
        if text.len() > SIZE_LIMIT {
            // The end is where a scenario went wrong.
            let half = text.ceil_char_boundary(SIZE_LIMIT / 2);
            text.replace_range(..half, "[... the start is left out ...]\n");
        }
        text.push_str(entry);
        text.push('\n');
    }

    pub fn take(&self) -> String {
        std::mem::take(&mut lock(&self.0))
    }
}
