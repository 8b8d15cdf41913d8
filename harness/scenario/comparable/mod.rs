//! Puts a step's output into a form in which two runs can be compared.
//!
//! `salt-assay compare` runs a scenario on two releases, and shows what differs. No two runs print
//! the same bytes, so the [`Redactor`] first replaces what changes anyway with a mark such as
//! `[JID]`, and sorts what has no fixed order. `report::compare` then compares the texts.
//!
//! Anything that is replaced could hide a real difference. A value is therefore redacted only if it
//! is known to change from run to run, and only where Salt puts it:
//!
//! | what | where |
//! | --- | --- |
//! | Job ids and times that lie within this run | `times.rs` |
//! | Durations and process ids in Salt's results | `results.rs` |
//! | Keys that were generated during the run | `keys.rs` |
//! | The lab's addresses, install folders, temporary names, pointers and job cache folders | here |
//! | The order in which minions answer | `order.rs` |
//!
//! Every other byte counts, down to the last newline.

mod keys;
mod order;
mod patterns;
mod results;
#[cfg(test)]
mod tests;
mod times;

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use jiff::Timestamp;
use regex::{Captures, Regex};

use crate::salt::{KILLED_AT_DEADLINE, Output};
use keys::OwnKeys;
use patterns::{Replacements, regex};

/// Values that Python or Salt generates each time, which are recognised by the text around them.
/// Times have been redacted by the time that these are applied.
static GENERATED: LazyLock<Replacements> = LazyLock::new(|| {
    Replacements::new(&[
        (
            r"(<[\w.<> '-]+ at )0x[0-9a-f]{6,16}([>;,])",
            "$1[POINTER]$2",
        ),
        // The second is the file that a step's command is in, which bash's own messages name.
        (r"(__salt\.tmp\.|/run/lab/step-)[a-z0-9_]{8}", "$1[NAME]"),
        (
            r"(/master/jobs/)[0-9a-f]{2}(?:/[0-9a-f]{30,})?(?-u:\b)",
            "$1[JOB]",
        ),
        (
            r"(?m)^(\[TIME\],\[N\] \[[^\]\n]+\]\[[A-Z ]+\])\[[0-9]+\]",
            "$1[PID]",
        ),
    ])
});

/// Matches a folder that may be an install. The first group leaves out the Python version.
static INSTALL_FOLDER: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(/opt/salt/(?:releases/)?[0-9A-Za-z._-]+)(?:/lib/python3\.[0-9]+)?"));

/// Matches an IPv4 address, with groups for its /24 and its last number, or a MAC address.
static ADDRESS: LazyLock<Regex> =
    LazyLock::new(|| regex(r"((?:[0-9]+\.){3})([0-9]+)|(?:[0-9a-f]{2}:){5}[0-9a-f]{2}"));

/// Knows the values that belong to one run of a scenario, and removes them from its output.
pub struct Redactor {
    began: Timestamp,
    minion_ids: HashSet<String>,
    install_folders: HashSet<String>,
    /// The mark for each address that a node has had.
    addresses: HashMap<String, String>,
    own_keys: OwnKeys,
}

impl Redactor {
    /// `began` is when the run started. `own_texts` is all the text that the scenario itself puts
    /// on its nodes, in which any keys are the same in every run.
    pub fn new<'a>(
        began: Timestamp,
        minion_ids: Vec<String>,
        install_folders: Vec<String>,
        own_texts: impl IntoIterator<Item = &'a [u8]>,
    ) -> Self {
        Self {
            began,
            minion_ids: minion_ids.into_iter().collect(),
            install_folders: install_folders.into_iter().collect(),
            addresses: HashMap::new(),
            own_keys: OwnKeys::in_texts(own_texts),
        }
    }

    /// Notes the nodes' current addresses. `moves` counts the changes of address so far, so that a
    /// node's old address gets a different mark from its new one.
    pub fn learn_addresses(&mut self, by_node: Vec<(String, String)>, moves: usize) {
        for (node, address) in by_node {
            let kind = if address.contains(':') {
                "MAC"
            } else {
                "ADDRESS"
            };
            let mark = if moves == 0 {
                format!("[{kind} of {node}]")
            } else {
                format!("[{kind} {moves} of {node}]")
            };
            self.addresses.entry(address).or_insert(mark);
        }
    }

    /// Returns a command's stdout, stderr and exit status as one redacted text.
    pub fn output(&self, output: &Output) -> String {
        let streams = [
            (
                "stdout",
                self.stdout(&output.stdout),
                &output.stdout_replaced,
            ),
            (
                "stderr",
                order::exit_warnings_last(&self.text(&output.stderr)),
                &output.stderr_replaced,
            ),
        ];
        let mut combined = String::new();
        for (name, text, invalid_bytes) in streams {
            if text.is_empty() {
                continue;
            }
            combined += &format!("{name}:\n");
            // What the command printed is indented, so it cannot be taken for the remarks below.
            for line in text.split_inclusive('\n') {
                combined += "    ";
                combined += line;
            }
            if !text.ends_with('\n') {
                combined += "\nwith no newline at its end\n";
            }
            // In the text, every invalid byte has become the same replacement character.
            if let Some(bytes) = invalid_bytes {
                combined += &format!("with bytes that are not UTF-8: {bytes}\n");
            }
        }
        match output.exit {
            Some(status) => combined += &format!("exit {status}"),
            None => combined += KILLED_AT_DEADLINE,
        }
        combined
    }

    /// Redacts stdout, and puts the minions' answers in it into a fixed order.
    fn stdout(&self, stdout: &str) -> String {
        let stdout = &order::in_comments(stdout, &self.minion_ids);
        match order::sorted_json(stdout, &self.minion_ids) {
            Some(json) => self.text(&json),
            None => order::by_minion(&self.text(stdout), &self.minion_ids),
        }
    }

    /// Redacts any text, without changing its order.
    pub fn text(&self, text: &str) -> String {
        let text = self.own_keys.redact(text);
        // The next two passes look for the marks that this one leaves.
        let text = times::redact(&text, self.began);
        let text = results::redact(text);
        let text = GENERATED.apply(text);
        let text = self.without_install_folders(&text);
        self.without_addresses(&text)
    }

    fn without_install_folders(&self, text: &str) -> String {
        let mark = |found: &Captures| {
            let (whole, folder) = (&found[0], &found[1]);
            if !self.install_folders.contains(folder) {
                whole.to_owned()
            } else if whole == folder {
                "[SALT]".to_owned()
            } else {
                "[SALT]/lib/[PYTHON]".to_owned()
            }
        };
        INSTALL_FOLDER.replace_all(text, mark).into_owned()
    }

    fn without_addresses(&self, text: &str) -> String {
        let mark = |found: &Captures| {
            if let Some(mark) = self.addresses.get(&found[0]) {
                return mark.clone();
            }
            // Another address in the lab's subnet, such as its gateway, keeps its last number.
            if let Some(subnet) = found.get(1).map(|subnet| subnet.as_str())
                && self.addresses.keys().any(|own| own.starts_with(subnet))
            {
                return format!("[SUBNET].{}", &found[2]);
            }
            found[0].to_owned()
        };
        ADDRESS.replace_all(text, mark).into_owned()
    }
}
