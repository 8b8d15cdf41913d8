//! What a step answers with once it has been performed.
//!
//! The runner makes the report of a failed step from its [`Miss`], and `compare` keeps what the
//! step has [`Seen`], whether it held or not.

use crate::error::{ErrorKind, Result};
use crate::salt::Output;
use crate::scenario::effects::Effects;

/// The result of a step that could be judged.
#[derive(Default)]
pub struct Finding {
    /// This is `None` if the step held.
    pub miss: Option<Miss>,
    /// What two releases are compared by. With `None`, that is what came when the step failed.
    pub seen: Option<Seen>,
    /// Whether a node may have a new address, which a comparison must then learn to hide.
    pub changed_addresses: bool,
    /// What a report shows in place of all that came, if a part of that is enough.
    pub excerpt: Option<String>,
    pub hang: Option<Hang>,
}

impl Finding {
    /// The step held, and there is no more to say.
    pub fn held() -> Self {
        Self::default()
    }

    /// Judges a call of the lab by its result. An error that is Salt's fault fails the step, which
    /// had `expected` something else. Any other error means that the step could not tell.
    ///
    /// This is only for the call that the step is about. The result of a control must be returned
    /// with `?`, or a control that did not hold would count against Salt.
    pub fn of_call(expected: &str, result: Result<()>) -> Result<Self> {
        match result {
            Ok(()) => Ok(Self::held()),
            Err(error) if error.kind() == ErrorKind::Salt => Ok(Self {
                miss: Some(Miss {
                    unmet: vec![Unmet::new(expected)],
                    came: error.to_string(),
                }),
                hang: error
                    .stuck_node()
                    .map(|node| Hang::OfDaemon(node.to_owned())),
                ..Self::default()
            }),
            Err(error) => Err(error),
        }
    }

    /// The result of a step that has looked at something.
    pub fn new(miss: Option<Miss>, seen: Seen) -> Self {
        Self {
            miss,
            seen: Some(seen),
            ..Self::default()
        }
    }
}

/// Something that did not end in time.
pub enum Hang {
    /// A command, with where things were stuck before it was killed.
    OfCommand(String),
    /// A daemon on this node, which still runs.
    OfDaemon(String),
}

/// What a step saw, without the parts that differ between any two runs.
pub enum Seen {
    Command(Output),
    Text(String),
    /// The command of an `apply`, and what that did.
    Apply(Output, Effects),
}

/// How a step failed.
pub struct Miss {
    pub unmet: Vec<Unmet>,
    /// What came instead. A known bug is recognised by a text in this.
    pub came: String,
}

impl Miss {
    /// A miss, if anything is unmet. What came can be large, so it is described only then.
    pub fn unless_empty(unmet: Vec<Unmet>, came: impl FnOnce() -> String) -> Option<Self> {
        if unmet.is_empty() {
            return None;
        }
        let came = came();
        Some(Self { unmet, came })
    }

    /// What was expected, with a line for each thing that did not hold.
    pub fn expected(&self) -> String {
        let lines: Vec<_> = self.unmet.iter().map(|it| it.expected.as_str()).collect();
        lines.join("\n")
    }
}

/// One expectation that did not hold.
pub struct Unmet {
    /// Completes the word "expected", as in `exit 0`.
    pub expected: String,
    /// The part of what came that is at fault, where one can be named.
    pub wrong_part: Option<String>,
    /// Just where and how what came differs, if that would be hard to see.
    pub difference: Option<String>,
}

impl Unmet {
    pub fn new(expected: impl Into<String>) -> Self {
        Self {
            expected: expected.into(),
            wrong_part: None,
            difference: None,
        }
    }
}
