//! The record of all that was done in a lab.

use std::sync::{Arc, Mutex};

use crate::threads::lock;

const SIZE_LIMIT: usize = 16 << 20;
const MOST_COMMANDS: usize = 200;

#[derive(Clone, Default)]
pub struct Transcript {
    text: Arc<Mutex<String>>,
    /// The first of the things that were done, each as its account, its node and a shell command.
    commands: Arc<Mutex<Vec<[String; 3]>>>,
}

impl Transcript {
    pub fn add(&self, entry: &str) {
        let mut text = lock(&self.text);
        if text.len() > SIZE_LIMIT {
            // The end is where a scenario went wrong.
            let half = text.ceil_char_boundary(SIZE_LIMIT / 2);
            text.replace_range(..half, "[... the start is left out ...]\n");
        }
        text.push_str(entry);
        text.push('\n');
    }

    pub fn add_command(&self, user: &str, node: &str, command: &str) {
        let mut commands = lock(&self.commands);
        if commands.len() < MOST_COMMANDS {
            commands.push([user, node, command].map(str::to_owned));
        }
    }

    pub fn take(&self) -> String {
        std::mem::take(&mut lock(&self.text))
    }

    pub fn take_commands(&self) -> Vec<[String; 3]> {
        std::mem::take(&mut lock(&self.commands))
    }
}
