//! The one error type, and who is to blame for each kind of it.

use std::fmt::{self, Display};

/// The result of anything that can go wrong in the harness.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Something that kept a scenario, or a whole run, from giving an answer.
#[derive(Clone)]
pub struct Error {
    pub(crate) blame: Blame,
    message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Blame {
    /// A wrong call or a bad file.
    Caller,
    /// The engine, the network or the disk: never evidence about Salt.
    Machine,
    /// Salt did not do what it was asked to.
    Salt,
    /// Nobody: the release does not claim the feature.
    MissingFeature,
}

impl Error {
    /// Ends a scenario with the verdict `error`, for a control that did not hold.
    pub fn control(message: impl Display) -> Self {
        Self::salt(message)
    }

    pub(crate) fn caller(message: impl Display) -> Self {
        Self {
            blame: Blame::Caller,
            message: message.to_string(),
        }
    }

    pub(crate) fn salt(message: impl Display) -> Self {
        Self {
            blame: Blame::Salt,
            message: message.to_string(),
        }
    }

    pub(crate) fn missing_feature(message: impl Display) -> Self {
        Self {
            blame: Blame::MissingFeature,
            message: message.to_string(),
        }
    }

    pub(crate) fn machine(message: impl Display) -> Self {
        let mut message = message.to_string();
        if is_full_disk(&message) && !message.contains(FULL_DISK_ADVICE) {
            message = format!("{message}\n{FULL_DISK_ADVICE}");
        }
        Self {
            blame: Blame::Machine,
            message,
        }
    }

    pub(crate) fn within(self, place: &str) -> Self {
        Self {
            message: format!("{place}: {}", self.message),
            ..self
        }
    }

    pub(crate) fn below(self, heading: &str) -> Self {
        Self {
            message: format!("{heading}\n{}", self.message),
            ..self
        }
    }

    pub(crate) fn exit_code(&self) -> u8 {
        if self.blame == Blame::Caller { 2 } else { 125 }
    }
}

const FULL_DISK_ADVICE: &str = "The disk is full. Free some space (`salt-assay clean --all` removes installed releases) and run again.";

pub(crate) fn is_full_disk(message: &str) -> bool {
    let message = message.to_lowercase();
    message.contains("no space left on device") || message.contains("enough free space")
}

impl Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, formatter)
    }
}

impl std::error::Error for Error {}

/// Blames a foreign error on the machine, naming the operation that failed.
pub(crate) trait Doing<T> {
    fn doing(self, operation: impl Display) -> Result<T>;
}

impl<T, E: Display> Doing<T> for Result<T, E> {
    fn doing(self, operation: impl Display) -> Result<T> {
        self.map_err(|cause| Error::machine(format!("could not {operation}: {cause}")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_disk_is_named_with_its_remedy() {
        let error = std::fs::write("/dev/full", "log")
            .doing("write a log")
            .unwrap_err();
        assert!(
            error
                .to_string()
                .contains("The disk is full. Free some space"),
            "{error}"
        );
    }
}
