//! Carries out histories one after another.
//!
//! Starting a lab costs more than most histories do. One that breaks no law and leaves the keys
//! alone ends with every minion answering, so the next can go on in its lab. A history that breaks a
//! law is repeated by itself before it counts.

use super::PAGE;
use super::history::{Action, History};
use super::script;
use crate::error::Result;
use crate::lab::Salt;
use crate::scenario::file::ScenarioFile;

/// For each history, the place of the first step that failed.
pub fn first_failures(histories: &[History], salt: &Salt) -> Result<Vec<Option<usize>>> {
    let mut failures = Vec::new();
    while let Some(first) = histories.get(failures.len()) {
        // The lab is removed when this is dropped.
        let salt = salt.afresh();
        let lab = scenario(first, 0)?.set_up(&salt)?;
        let rest = histories[failures.len()..].iter();
        let alike =
            rest.take_while(|it| (it.layout, it.transport) == (first.layout, first.transport));
        for (earlier, history) in alike.enumerate() {
            let failed = scenario(history, earlier)?.run_steps_in(&lab)?;
            match &failed {
                Some(step) => tracing::info!("a step fails in {history:?}\n{step}"),
                None => tracing::info!("every law holds in {history:?}"),
            }
            failures.push(failed.as_ref().map(|step| step.number() - 1));
            let deletes =
                |it: &Action| matches!(it, Action::DeleteKey | Action::DeleteKeyAndRotate);
            if failed.is_some() || history.actions.iter().any(deletes) {
                break;
            }
        }
    }
    Ok(failures)
}

/// `earlier` is the number of histories that the lab has had.
pub fn scenario(history: &History, earlier: usize) -> Result<ScenarioFile> {
    let steps = script::steps(history, earlier).into_iter();
    let steps = Vec::from_iter(steps.map(|(_, step)| step));
    let text = script::draft(history).to_yaml("A history", PAGE, &steps);
    ScenarioFile::built_in(text.as_bytes(), "<history>")
}
