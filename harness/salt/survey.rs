//! Finds the files, packages and services that have changed on a node, with `containers/survey.py`.

use std::time::Duration;

use serde::de::DeserializeOwned;

use super::Machine;
use crate::engine::Request;
use crate::error::{Doing, Result};
use crate::shell::Script;

const SURVEY: &str = include_str!("../../containers/survey.py");
const DEADLINE: Duration = Duration::from_secs(300);
const MOST_BYTES: u64 = 128 << 20;

impl Machine {
    /// Notes how things are now.
    pub(crate) fn begin_survey(&self) -> Result<()> {
        self.survey(&["before"]).map(drop)
    }

    /// What has changed since then. The `named` paths are listed in any case.
    pub(crate) fn finish_survey<T: DeserializeOwned>(&self, named: &[String]) -> Result<T> {
        let printed = self.survey(&[&["after".to_owned()], named].concat())?;
        serde_json::from_slice(&printed).doing("read the survey of a node")
    }

    fn survey(&self, args: &[impl AsRef<str>]) -> Result<Vec<u8>> {
        let request = Request {
            timeout: Some(DEADLINE),
            limit: MOST_BYTES,
            ..Request::new(Script::with_args(
                r#"exec /run/lab-runtime -IS - "$@""#,
                args,
            ))
        };
        let purpose = "list the files, packages and services";
        self.run_own(purpose, &request, |stdin| {
            stdin.write_all(SURVEY.as_bytes())
        })
    }
}
