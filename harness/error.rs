//! The one error type.
//!
//! An error is something that kept a scenario, or a whole run, from giving an answer. One that
//! leaves a scenario gives the verdict `error` or `skip`, never `fail`. Its [`ErrorKind`] says who
//! can put it right, and so decides the exit status. Where Salt's doing is the very thing that a
//! step checks, the step first turns an error of that kind into a failure, with `Finding::of_call`.
//!
//! The message is complete by itself, since that is all that a report keeps. The error that caused
//! it is still there as its `source`.

use std::fmt::{self, Display};
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The result of anything that can go wrong in the harness.
pub type Result<T, E = Error> = std::result::Result<T, E>;

type Source = dyn std::error::Error + Send + Sync;

/// Something that kept a scenario, or a whole run, from giving an answer.
///
/// ```
/// use salt_assay::{Error, Result};
///
/// fn first_job(jobs: &[String]) -> Result<&String> {
///     jobs.first().ok_or_else(|| Error::control("no job was published"))
/// }
///
/// assert_eq!(first_job(&[]).unwrap_err().to_string(), "no job was published");
/// ```
pub struct Error {
    kind: ErrorKind,
    message: String,
    /// The node whose daemon was waited for in vain, if that is what happened.
    stuck_node: Option<String>,
    /// What a scenario file brings in and the host lacks, so that `--watch` can wait for it.
    missing_path: Option<PathBuf>,
    // A source is only ever read, so a panic cannot leave it half changed.
    source: AssertUnwindSafe<Option<Arc<Source>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ErrorKind {
    /// The command line, a file or a call of the library is wrong.
    Caller,
    /// The engine, the network or the disk failed. This is never evidence about Salt.
    Machine,
    /// Salt did not do what it was asked to, in a step or in a control.
    Salt,
    /// The release does not claim to have the feature, so nothing is wrong.
    MissingFeature,
}

impl Error {
    /// Ends a scenario with the verdict `error`, for a control that did not hold.
    pub fn control(message: impl Display) -> Self {
        Self::salt(message)
    }

    pub(crate) fn caller(message: impl Display) -> Self {
        Self::new(ErrorKind::Caller, message.to_string())
    }

    pub(crate) fn salt(message: impl Display) -> Self {
        Self::new(ErrorKind::Salt, message.to_string())
    }

    pub(crate) fn missing_feature(message: impl Display) -> Self {
        Self::new(ErrorKind::MissingFeature, message.to_string())
    }

    pub(crate) fn machine(message: impl Display) -> Self {
        let mut message = message.to_string();
        if is_full_disk(&message) && !message.contains(FULL_DISK_ADVICE) {
            message = format!("{message}\n{FULL_DISK_ADVICE}");
        }
        Self::new(ErrorKind::Machine, message)
    }

    fn new(kind: ErrorKind, message: String) -> Self {
        Self {
            kind,
            message,
            stuck_node: None,
            missing_path: None,
            source: AssertUnwindSafe(None),
        }
    }

    pub(crate) fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Keeps the error that caused this one. The message should already say what it says.
    pub(crate) fn caused_by(mut self, source: impl Into<Box<Source>>) -> Self {
        *self.source = Some(source.into().into());
        self
    }

    pub(crate) fn stuck_on(mut self, node: &str) -> Self {
        self.stuck_node = Some(node.to_owned());
        self
    }

    pub(crate) fn stuck_node(&self) -> Option<&str> {
        self.stuck_node.as_deref()
    }

    pub(crate) fn with_missing_path(mut self, path: Option<PathBuf>) -> Self {
        self.missing_path = path;
        self
    }

    pub(crate) fn missing_path(&self) -> Option<&Path> {
        self.missing_path.as_deref()
    }

    /// Words the message anew.
    pub(crate) fn reworded(mut self, reword: impl FnOnce(&str) -> String) -> Self {
        self.message = reword(&self.message);
        self
    }

    /// Says where it happened, as in `PLACE: MESSAGE`.
    pub(crate) fn within(mut self, place: &str) -> Self {
        self.message = format!("{place}: {}", self.message);
        self
    }

    /// Puts a heading on the lines above the message.
    pub(crate) fn below(mut self, heading: &str) -> Self {
        self.message = format!("{heading}\n{}", self.message);
        self
    }

    /// 2 is the usual status for a wrong call. 125 makes `git bisect run` skip the commit.
    pub(crate) fn exit_code(&self) -> u8 {
        if self.kind == ErrorKind::Caller {
            2
        } else {
            125
        }
    }
}

const FULL_DISK_ADVICE: &str = "The disk is full. Free some space \
    (`salt-assay clean --all` removes installed releases) and run again.";

/// The engine, apt and pip each report a full disk only as text.
pub(crate) fn is_full_disk(message: &str) -> bool {
    let message = message.to_lowercase();
    message.contains("no space left on device") || message.contains("enough free space")
}

impl Clone for Error {
    fn clone(&self) -> Self {
        Self {
            kind: self.kind,
            message: self.message.clone(),
            stuck_node: self.stuck_node.clone(),
            missing_path: self.missing_path.clone(),
            source: AssertUnwindSafe(self.source.clone()),
        }
    }
}

impl Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

/// The same as `Display`, since `unwrap` in a test shows this to a person.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, formatter)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.source.as_deref().map(|source| source as _)
    }
}

/// Turns a library's error into one of the kind [`ErrorKind::Machine`].
pub(crate) trait Doing<T> {
    /// `operation` completes the words "could not", as in `write results.json`.
    fn doing(self, operation: impl Display) -> Result<T>;
}

impl<T, E: Into<Box<Source>>> Doing<T> for Result<T, E> {
    fn doing(self, operation: impl Display) -> Result<T> {
        self.map_err(|cause| {
            let cause = cause.into();
            Error::machine(format!("could not {operation}: {cause}")).caused_by(cause)
        })
    }
}

#[cfg(test)]
mod tests {
    use std::error::Error as _;
    use std::io;

    use super::*;

    fn full_disk() -> Error {
        std::fs::write("/dev/full", "log")
            .doing("write a log")
            .unwrap_err()
    }

    #[test]
    fn a_full_disk_is_named_with_its_remedy() {
        let error = full_disk();
        assert!(
            error
                .to_string()
                .contains("The disk is full. Free some space"),
            "{error}"
        );
    }

    #[test]
    fn the_kind_and_the_source_outlast_added_context() {
        let error = full_disk().within("node web").below("step 1").clone();
        let source = error.source().unwrap().downcast_ref::<io::Error>().unwrap();
        assert_eq!(
            (error.kind(), source.kind()),
            (ErrorKind::Machine, io::ErrorKind::StorageFull)
        );
    }
}
