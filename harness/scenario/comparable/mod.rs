//! A step's output in a form by which two runs can be compared.
//!
//! Whatever is taken out could hide a difference. So a value is redacted only if it is known to
//! change from run to run: a time that lies within this run, this lab's own addresses, a duration
//! that stands in a state's result. Every other byte counts, down to the last newline.

mod keys;
mod order;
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

/// Values that Python or Salt makes anew each time, told by what stands around them.
static GENERATED: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
    compile([
        (
            r"(<[\w.<> '-]+ at )0x[0-9a-f]{6,16}([>;,])",
            "$1[POINTER]$2",
        ),
        (r"(__salt\.tmp\.)[a-z0-9_]{8}", "$1[NAME]"),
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

fn compile<const N: usize>(patterns: [(&str, &'static str); N]) -> Vec<(Regex, &'static str)> {
    patterns
        .map(|(pattern, mark)| (Regex::new(pattern).expect("the pattern is valid"), mark))
        .into()
}

fn replace_all(patterns: &[(Regex, &str)], text: String) -> String {
    patterns.iter().fold(text, |text, (pattern, mark)| {
        pattern.replace_all(&text, *mark).into_owned()
    })
}

/// Knows what is particular to one run of a scenario.
pub struct Redactor {
    began: Timestamp,
    minion_ids: HashSet<String>,
    install_folders: HashSet<String>,
    /// What to put for each address that a node has had.
    addresses: HashMap<String, String>,
    own_keys: OwnKeys,
}

impl Redactor {
    /// `own_texts` is all that the scenario itself has written.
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

    /// `moves` counts the changes of address so far, so that a node's old address differs from its new one.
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

    pub fn output(&self, output: &Output) -> String {
        let mut account = String::new();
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
        for (name, text, replaced) in streams.into_iter().filter(|(_, text, _)| !text.is_empty()) {
            // What a command printed is indented, so it cannot be taken for a remark about it.
            account += &format!("{name}:\n");
            account.extend(text.split_inclusive('\n').flat_map(|line| ["    ", line]));
            if !text.ends_with('\n') {
                account += "\nwith no newline at its end\n";
            }
            account.extend(
                replaced
                    .iter()
                    .map(|bytes| format!("with bytes that are not UTF-8: {bytes}\n")),
            );
        }
        account
            + &output.exit.map_or_else(
                || KILLED_AT_DEADLINE.to_owned(),
                |status| format!("exit {status}"),
            )
    }

    fn stdout(&self, stdout: &str) -> String {
        match order::salts_json(stdout, &self.minion_ids) {
            Some(json) => self.text(&json),
            None => order::by_minion(&self.text(stdout), &self.minion_ids),
        }
    }

    pub fn text(&self, text: &str) -> String {
        let text = times::redact(&self.own_keys.redact(text), self.began);
        let text = replace_all(&GENERATED, results::redact(text));
        self.without_addresses(&self.without_install_folders(&text))
    }

    fn without_install_folders(&self, text: &str) -> String {
        static FOLDER: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(/opt/salt/[0-9A-Za-z._-]+)(?:/lib/python3\.[0-9]+)?")
                .expect("the pattern is valid")
        });
        let mark = |found: &Captures| match self.install_folders.contains(&found[1]) {
            true if found[0].len() > found[1].len() => "[SALT]/lib/[PYTHON]".to_owned(),
            true => "[SALT]".to_owned(),
            false => found[0].to_owned(),
        };
        FOLDER.replace_all(text, mark).into_owned()
    }

    fn without_addresses(&self, text: &str) -> String {
        static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"((?:[0-9]+\.){3})([0-9]+)|(?:[0-9a-f]{2}:){5}[0-9a-f]{2}")
                .expect("the pattern is valid")
        });
        let is_in_lab = |subnet: &str| {
            self.addresses
                .keys()
                .any(|address| address.starts_with(subnet))
        };
        let mark = |found: &Captures| match self.addresses.get(&found[0]) {
            Some(mark) => mark.clone(),
            None if found
                .get(1)
                .is_some_and(|subnet| is_in_lab(subnet.as_str())) =>
            {
                format!("[SUBNET].{}", &found[2])
            }
            None => found[0].to_owned(),
        };
        ADDRESS.replace_all(text, mark).into_owned()
    }
}
