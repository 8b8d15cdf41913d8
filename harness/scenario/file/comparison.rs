//! Keeps what each step of a file saw, for `compare`.

use jiff::Timestamp;

use super::ScenarioFile;
use super::expect::Miss;
use super::steps::{Action, Step};
use crate::error::{Error, Result};
use crate::lab::Lab;
use crate::salt::{KILLED_AT_DEADLINE, Output};
use crate::scenario::StepOutput;
use crate::scenario::comparable::Redactor;

/// What a step saw, where that is not simply what came when it failed.
pub enum Seen {
    Command(Output),
    Text(String),
}

pub struct Comparison<'a> {
    outputs: &'a mut Vec<StepOutput>,
    redactor: Redactor,
    /// How many steps have given a node a new address.
    moves: usize,
}

impl<'a> Comparison<'a> {
    pub fn begin(
        file: &ScenarioFile,
        lab: &Lab,
        began: Timestamp,
        outputs: &'a mut Vec<StepOutput>,
    ) -> Result<Self> {
        let files = file
            .topology
            .distinct_nodes()
            .flat_map(|node| node.files.values());
        let own_texts = files
            .map(|file| file.content.as_slice())
            .chain([file.source.as_bytes()]);
        let mut redactor = Redactor::new(
            began,
            lab.plan().minion_ids(),
            lab.plan().install_folders(),
            own_texts,
        );
        redactor.learn_addresses(lab.addresses()?, 0);
        Ok(Self {
            outputs,
            redactor,
            moves: 0,
        })
    }

    pub fn record(
        &mut self,
        lab: &Lab,
        step: &Step,
        heading: &str,
        seen: Option<Seen>,
        miss: Option<&Miss>,
    ) -> Result<()> {
        if matches!(step.action, Action::Readdress) {
            self.moves += 1;
            self.redactor.learn_addresses(lab.addresses()?, self.moves);
        }
        let mut parts = vec![match &seen {
            // How far a flood got before its deadline is chance.
            Some(Seen::Command(output)) if output.cut => {
                format!("printed without end\n{KILLED_AT_DEADLINE}")
            }
            Some(Seen::Command(output)) => self.redactor.output(output),
            Some(Seen::Text(text)) => self.account(miss, text),
            None => self.account(miss, miss.map_or("", |miss| &miss.came)),
        }];
        if let Some(miss) = miss {
            let casualties = lab
                .dead_daemons()
                .into_iter()
                .filter(|casualty| !miss.came.contains(casualty));
            parts.extend(casualties.map(|casualty| self.redactor.text(&casualty)));
        }
        self.outputs.push(StepOutput {
            of: heading.to_owned(),
            output: parts.join("\n"),
            is_unsteady: false,
        });
        Ok(())
    }

    pub fn record_error(&mut self, heading: &str, error: &Error) {
        let output = self.redactor.text(&format!("could not be judged: {error}"));
        self.outputs.push(StepOutput {
            of: heading.to_owned(),
            output,
            is_unsteady: true,
        });
    }

    /// For a step that is no command.
    fn account(&self, miss: Option<&Miss>, came: &str) -> String {
        let outcome = miss.map_or("as expected".to_owned(), |miss| {
            format!("expected, and not seen: {}", miss.expected())
        });
        self.redactor.text(format!("{outcome}\n{came}").trim_end())
    }
}
