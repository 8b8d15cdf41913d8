//! The `test.ping` jobs by which a lab sees that its masters and minions answer.
//!
//! `salt` takes about a second to load. So it is started early, and holds its job back until the
//! minions are likely to be there for it.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use super::nodes::Nodes;
use crate::engine::{Process, Request};
use crate::error::Result;
use crate::plan::{Proof, Sign};
use crate::shell::Script;
use crate::text::last_lines;

/// Pings the minions in `$1` once a line comes on stdin, and does not wait for their returns.
const PING_ON_CUE: &str =
    r#"(read -r && printf '%s\n' --async -L "$1" test.ping) | salt --args-stdin"#;

pub struct Ping {
    /// The place of the node whose master publishes it.
    pub master: usize,
    process: Process,
}

pub enum Published {
    /// The master took the job. It has an id only if a minion matched.
    Taken(Option<String>),
    /// The master did not take it, and these are the last lines that `salt` printed.
    Failed(String),
}

impl Ping {
    /// Starts `salt` on each master through which one of these proofs needs a job.
    pub fn load_all(nodes: &Nodes, proofs: &[Proof], timeout: Duration) -> Result<Vec<Self>> {
        let mut minions_by_master: BTreeMap<usize, BTreeSet<&str>> = BTreeMap::new();
        for proof in proofs {
            let minion = match &proof.sign {
                Sign::TakesJobs => None,
                Sign::Return(id) => Some(id.as_str()),
                Sign::Event(_) | Sign::PendingKey(_) | Sign::Listens(_) => continue,
            };
            for &master in &proof.through {
                minions_by_master.entry(master).or_default().extend(minion);
            }
        }

        let mut pings = Vec::new();
        for (master, minions) in minions_by_master {
            let target = if minions.is_empty() {
                "no-such-minion".to_owned()
            } else {
                Vec::from_iter(minions).join(",")
            };
            let script = Script::with_args(PING_ON_CUE, [target]);
            let request = Request {
                timeout: Some(timeout),
                ..Request::new(script)
            };
            let process = nodes.machines[master].agent.spawn(&request)?;
            pings.push(Self { master, process });
        }
        Ok(pings)
    }

    pub fn publish(&self) -> Result<()> {
        self.process.write(b"\n")
    }

    pub fn has_ended(&mut self) -> Result<bool> {
        Ok(self.process.ended_within(Duration::ZERO)?.is_some())
    }

    pub fn finish(self) -> Result<Published> {
        let finished = self.process.finish()?;
        let printed = [finished.stdout, finished.stderr].concat();
        let printed = String::from_utf8_lossy(&printed);
        let job = printed
            .split_once("job ID: ")
            .and_then(|(_, rest)| rest.split_whitespace().next());
        Ok(match job {
            // That is the id that Salt prints when no minion matches.
            Some("0") => Published::Taken(None),
            Some(job) => Published::Taken(Some(job.to_owned())),
            None if printed.contains("No minions matched") => Published::Taken(None),
            None => Published::Failed(last_lines(&printed, 3)),
        })
    }
}
