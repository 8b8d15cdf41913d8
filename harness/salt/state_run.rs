//! Reads what `state.apply` returned: the result of each state, in the order in which they ran.

use super::json::{Json, json_values};
use crate::error::{Error, Result};
use crate::text::indent;

/// What joins the module, the ID, the name and the function in the key of a state's result.
const SEPARATOR: &str = "_|-";

#[derive(Debug, PartialEq)]
pub struct StateResult {
    /// Several states may have one ID, as with `names`.
    pub id: String,
    /// Such as `file.managed`.
    pub function: String,
    /// What it acts on, such as a file's path.
    pub name: String,
    pub sls: String,
    pub comment: String,
    /// Each value in its changes, after the path that leads there, as in `nginx:new`.
    pub changes: Vec<(String, String)>,
    pub has_failed: bool,
    /// In a dry run, whether it would change something.
    pub has_changed: bool,
    /// Whether this is a dry run that has found something to do.
    pub is_pending: bool,
    /// This is false if a requisite such as `onchanges` kept it from running.
    pub has_run: bool,
    place_in_run: i64,
}

impl StateResult {
    pub fn outcome(&self) -> &'static str {
        match (self.has_failed, self.has_changed) {
            (true, true) => "failed, with changes",
            (true, false) => "failed",
            (false, true) => "succeeded, with changes",
            (false, false) if self.has_run => "succeeded, with no change",
            (false, false) => "did not run",
        }
    }

    /// The state with its outcome and, below that, its comment.
    pub fn describe(&self) -> String {
        let Self { id, function, .. } = self;
        let sls = match self.sls.as_str() {
            "" => String::new(),
            sls => format!(" in {sls}"),
        };
        let (outcome, comment) = (self.outcome(), indent(&self.comment, 4));
        format!("{id} ({function}{sls}): {outcome}\n{comment}")
            .trim_end()
            .to_owned()
    }
}

/// The states in the JSON that a command printed for one minion. This gives `None` if that has
/// anything else, such as the errors of a tree that does not compile.
pub fn state_results(stdout: &str) -> Result<Option<Vec<StateResult>>> {
    match json_values(stdout) {
        Ok(values) => Ok(read(&values)),
        Err(problem) if problem.is_our_limit => Err(Error::machine(format!(
            "the JSON has {}, and cannot be judged",
            problem.cause
        ))),
        Err(_) => Ok(None),
    }
}

fn read(values: &[Json]) -> Option<Vec<StateResult>> {
    let [Json::Object(by_minion)] = values else {
        return None;
    };
    let [(_, answer)] = by_minion.as_slice() else {
        return None;
    };
    states_of_minion(answer)
}

pub(super) fn states_of_minion(answer: &Json) -> Option<Vec<StateResult>> {
    let Json::Object(by_key) = answer else {
        return None;
    };
    let mut states = Vec::new();
    for (key, result) in by_key.iter() {
        states.push(read_state(key, result)?);
    }
    states.sort_by_key(|state| state.place_in_run);
    Some(states)
}

fn read_state(key: &str, result: &Json) -> Option<StateResult> {
    let (module, rest) = key.split_once(SEPARATOR)?;
    let (id_and_name, function) = rest.rsplit_once(SEPARATOR)?;
    let Json::Object(members) = result else {
        return None;
    };
    let member = |name: &str| members.iter().find(|it| it.0 == name).map(|it| &it.1);
    let outcome = member("result")?;
    let has_changes = match member("changes") {
        Some(Json::Object(changes)) => !changes.is_empty(),
        None | Some(Json::Null) => false,
        Some(_) => true,
    };
    let mut changes = Vec::new();
    if let Some(value) = member("changes").filter(|_| has_changes) {
        flatten("changes".to_owned(), value, &mut changes);
    }
    Some(StateResult {
        // Salt leaves `__id__` out of some results, such as that of a failed requisite.
        id: match member("__id__") {
            Some(Json::Str(id)) => id.to_string(),
            _ => id_and_name.split_once(SEPARATOR)?.0.to_owned(),
        },
        name: id_and_name
            .rsplit_once(SEPARATOR)
            .map_or("", |(_, name)| name)
            .to_owned(),
        changes,
        function: format!("{module}.{function}"),
        sls: member("__sls__").map(text_of).unwrap_or_default(),
        comment: member("comment").map(text_of).unwrap_or_default(),
        has_failed: !matches!(outcome, Json::Bool(true) | Json::Null),
        has_changed: has_changes || *outcome == Json::Null,
        is_pending: *outcome == Json::Null,
        has_run: member("__state_ran__") != Some(&Json::Bool(false)),
        place_in_run: match member("__run_num__") {
            Some(Json::Int(number)) => *number,
            _ => i64::MAX,
        },
    })
}

/// Lists the scalars in a value, but not the process id of a command or the times of a nested
/// state, which differ in every run. A text of one line is quoted, so that it is no number.
fn flatten(path: String, value: &Json, scalars: &mut Vec<(String, String)>) {
    match value {
        Json::Object(members) if !members.is_empty() => {
            let has = |name: &str| members.iter().any(|(key, _)| key == name);
            for (key, member) in members.iter() {
                let varies = match &**key {
                    "pid" => has("retcode"),
                    "duration" | "start_time" | "__run_num__" => has("result") && has("comment"),
                    _ => false,
                };
                if !varies {
                    flatten(format!("{path}:{key}"), member, scalars);
                }
            }
        }
        Json::Array(items) if !items.is_empty() => {
            for (index, item) in items.iter().enumerate() {
                flatten(format!("{path}:{index}"), item, scalars);
            }
        }
        Json::Str(text) if text.contains('\n') => scalars.push((path, text.to_string())),
        Json::Str(text) => scalars.push((path, format!("\"{text}\""))),
        other => scalars.push((path, String::from_utf8_lossy(&other.to_json()).into_owned())),
    }
}

/// A comment is a text, or a list of them.
fn text_of(value: &Json) -> String {
    match value {
        Json::Str(text) => text.to_string(),
        Json::Array(items) => Vec::from_iter(items.iter().map(text_of)).join("\n"),
        _ => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[test]
    fn states_come_in_the_order_of_the_run() {
        let stdout = r#"{"web": {
            "cmd_|-a_|-echo_|-run": {"result": null, "changes": {}, "__run_num__": 10},
            "file_|-b_|-/b_|-absent": {"result": false, "comment": ["x", "y"], "__run_num__": 9}
        }}"#;
        let states = state_results(stdout).unwrap().unwrap();
        let seen: Vec<_> = states
            .iter()
            .map(|it| (&*it.id, &*it.function, it.has_failed, it.has_changed))
            .collect();
        assert_eq!(
            seen,
            [
                ("b", "file.absent", true, false),
                ("a", "cmd.run", false, true)
            ]
        );
        assert_eq!(states[0].comment, "x\ny");
    }

    #[rstest]
    #[case::nothing("")]
    #[case::no_minion("{}")]
    #[case::compile_error(r#"{"web": ["No matching sls found"]}"#)]
    #[case::no_return(r#"{"web": "Minion did not return."}"#)]
    #[case::ssh_failure(r#"{"web": {"stdout": "", "stderr": "denied", "retcode": 255}}"#)]
    #[case::no_result(r#"{"web": {"a_|-b_|-c_|-d": {}}}"#)]
    fn anything_else_is_no_state_run(#[case] stdout: &str) {
        assert_eq!(state_results(stdout).unwrap(), None);
    }
}
