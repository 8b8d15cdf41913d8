//! Picks the scenarios that can notice some changes, and puts the likeliest first.
//!
//! A scenario is left out only if the map shows that it runs nothing that has changed. Whatever the
//! map cannot answer makes more scenarios run, never fewer.

use std::collections::{BTreeSet, HashMap};

use serde::{Deserialize, Serialize};

use super::changes::{Changes, is_traceable};
use super::map::{Groups, Map};
use crate::lab::LabOptions;
use crate::scenario::Scenario;

/// What `--affected-by` made of a run, as `results.json` stores it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scope {
    pub base: String,
    /// How many of the scenarios that the call named cannot notice the changes.
    pub left_out: usize,
    /// Why scenarios were run that may have nothing to do with the changes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub doubts: Vec<String>,
    /// The changed functions that none of the named scenarios is known to run.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub untested: Vec<String>,
}

impl Scope {
    /// Sentences for the reader of a report.
    pub fn describe(&self) -> Vec<String> {
        let Self { base, left_out, .. } = self;
        let mut sentences = vec![format!(
            "Left out, since they cannot notice what differs from {base}: {left_out} scenarios."
        )];
        for doubt in &self.doubts {
            sentences.push(format!("More were run, since {doubt}."));
        }
        if !self.untested.is_empty() {
            let functions = self.untested.join(", ");
            sentences.push(format!("Changed, and run by no scenario: {functions}."));
        }
        sentences
    }
}

/// Gives those of `scenarios` that can notice the changes from `base`.
pub fn select(
    scenarios: Vec<Scenario>,
    changes: &Changes,
    base: &str,
    map: &Map,
    options: LabOptions,
) -> (Vec<Scenario>, Scope) {
    let mut scope = Scope {
        base: base.to_owned(),
        left_out: scenarios.len(),
        doubts: Vec::new(),
        untested: Vec::new(),
    };
    if changes.is_empty() {
        return (Vec::new(), scope);
    }

    let groups = map.groups_of(&scenarios);
    let named: BTreeSet<_> = groups.iter().flatten().copied().collect();
    for (path, name) in &changes.functions {
        if callers(map, path, name).is_none_or(|it| it.0.is_disjoint(&named)) {
            scope.untested.push(format!("{path}: {name}"));
        }
    }
    let affected = affected_groups(changes, map, options, &mut scope.doubts);
    let unknown = groups.iter().filter(|group| group.is_none()).count();
    if affected.is_some() && unknown > 0 {
        let doubt = format!("{unknown} scenarios are not in the map as they are now");
        scope.doubts.push(doubt);
    }

    let likelihoods = likelihoods(changes, map);
    let mut chosen = Vec::new();
    for (scenario, group) in scenarios.into_iter().zip(groups) {
        if let (Some(affected), Some(group)) = (&affected, group)
            && !affected.contains(&group)
        {
            continue;
        }
        let likelihood = group.and_then(|group| likelihoods.get(&group));
        chosen.push((scenario, likelihood.copied().unwrap_or_default()));
    }
    chosen.sort_by(|(_, a), (_, b)| b.0.total_cmp(&a.0).then(b.1.total_cmp(&a.1)));
    scope.left_out -= chosen.len();
    (chosen.into_iter().map(|(it, _)| it).collect(), scope)
}

fn callers<'a>(map: &'a Map, path: &str, function: &str) -> Option<&'a Groups> {
    map.files.get(path)?.functions.get(function)
}

/// The groups that can notice the changes, or `None` if any scenario might.
fn affected_groups(
    changes: &Changes,
    map: &Map,
    options: LabOptions,
    doubts: &mut Vec<String>,
) -> Option<BTreeSet<usize>> {
    let stale = stale_files(changes, map);
    let is_new_or_data = |path: &str| !map.files.contains_key(path) || !is_traceable(path);
    let of_other_code = format!("the map is of {}, which is not the base's code", map.salt);
    let reason_for_all = if let Some(reason) = &changes.unbounded {
        Some(reason.clone())
    } else if map.groups.is_empty() {
        Some("there is no coverage map".to_owned())
    } else if map.flags != Map::flags_for(options) {
        Some("the map was made with another --stock or --defaults".to_owned())
    } else if stale.iter().any(|path| is_new_or_data(path)) {
        Some(of_other_code.clone())
    } else {
        None
    };
    if let Some(reason) = reason_for_all {
        doubts.push(reason);
        return None;
    }

    // Where the base differs from the map, it may call what the traced code did not.
    if !stale.is_empty() {
        doubts.push(of_other_code);
    }
    if let Some(path) = changes.modules.first() {
        doubts.push(format!("{path} differs outside its functions"));
    }
    let mut affected = BTreeSet::new();
    for path in changes.modules.iter().chain(stale) {
        affected.extend(map.files.get(path).iter().flat_map(|it| &it.loaded_by.0));
    }
    for (path, name) in &changes.functions {
        affected.extend(callers(map, path, name).iter().flat_map(|it| &it.0));
    }
    Some(affected)
}

/// The files that are not the same in the base as in the release that was traced.
fn stale_files<'a>(changes: &'a Changes, map: &'a Map) -> BTreeSet<&'a String> {
    let traced = |path: &String| map.files.get(path).map(|file| &file.fingerprint);
    let paths = changes.base_files.keys().chain(map.files.keys());
    paths
        .filter(|path| changes.base_files.get(*path) != traced(path))
        .collect()
}

/// For each group, its share in the changed functions, and then in all functions of the changed
/// files. The fewer groups run a function, the likelier it is that they are about that function.
fn likelihoods(changes: &Changes, map: &Map) -> HashMap<usize, (f64, f64)> {
    let mut paths: BTreeSet<_> = changes.functions.iter().map(|(path, _)| path).collect();
    paths.extend(&changes.modules);

    let mut likelihoods: HashMap<usize, (f64, f64)> = HashMap::new();
    for path in paths {
        for (name, groups) in map.files.get(path).iter().flat_map(|it| &it.functions) {
            let has_changed = changes.functions.contains(&(path.clone(), name.clone()));
            let share = 1.0 / groups.0.len() as f64;
            for &group in &groups.0 {
                let (in_changes, in_files) = likelihoods.entry(group).or_default();
                *in_files += share;
                if has_changed {
                    *in_changes += share;
                }
            }
        }
    }
    likelihoods
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use rstest::rstest;

    use super::*;
    use crate::coverage::Calls;
    use crate::release::{Fingerprints, Outline};
    use crate::scenario::file::ScenarioFile;

    fn scenario(name: &str, command: &str) -> Scenario {
        let source = format!("{{nodes: {{box: {{}}}}, steps: [run: {command}]}}");
        let file = ScenarioFile::built_in(source.as_bytes(), name).unwrap();
        Scenario::all_in(file, name, name).remove(0)
    }

    /// All three load a.py. `brief` and `deep` run `f` in it, and `deep` also runs `C.g`. Only
    /// `other` loads b.py, and nothing runs `h` there.
    fn site() -> (Vec<Scenario>, Map, Changes) {
        let scenarios = ["other", "brief", "deep"].map(|name| scenario(name, "id"));
        let mut calls = Calls::default();
        calls.add(&scenarios[0], "a.py:1:<module>\nb.py:1:<module>");
        calls.add(&scenarios[1], "a.py:1:<module>\na.py:3:f");
        calls.add(&scenarios[2], "a.py:1:<module>\na.py:3:f\na.py:9:g");
        let outlines: BTreeMap<String, Outline> = serde_json::from_str(
            r#"{"a.py": {"module_level": "", "functions": {
                    "f": {"fingerprint": "", "lines": [3]},
                    "C.g": {"fingerprint": "", "lines": [6, 9]}}},
                "b.py": {"module_level": "", "functions": {
                    "h": {"fingerprint": "", "lines": [1]}}}}"#,
        )
        .unwrap();
        let fingerprints = Fingerprints {
            files: ["a.py", "b.py"].map(|it| (it.into(), "1".into())).into(),
            ..Fingerprints::default()
        };
        let mut map = Map::new("3008.6", LabOptions::default());
        calls.fill(&mut map, &fingerprints, &outlines);
        let map = Map::parse(&map.to_json().unwrap(), "the map").unwrap();
        let changes = Changes {
            base_files: fingerprints.files,
            ..Changes::default()
        };
        (scenarios.into(), map, changes)
    }

    fn chosen(scenarios: Vec<Scenario>, changes: &Changes, map: &Map) -> (String, Scope) {
        let (chosen, scope) = select(scenarios, changes, "base", map, LabOptions::default());
        let names = Vec::from_iter(chosen.into_iter().map(|it| it.name));
        (names.join(" "), scope)
    }

    #[rstest]
    #[case::run_by_two("a.py", "f", "deep brief", &[])]
    #[case::method("a.py", "C.g", "deep", &[])]
    #[case::run_by_none("b.py", "h", "", &["b.py: h"])]
    fn a_function_brings_those_that_run_it(
        #[case] path: &str,
        #[case] function: &str,
        #[case] expected: &str,
        #[case] untested: &[&str],
    ) {
        let (scenarios, map, mut changes) = site();
        changes.functions.insert((path.into(), function.into()));
        let (names, scope) = chosen(scenarios, &changes, &map);
        assert_eq!(names, expected);
        assert_eq!(scope.untested, untested);
        assert_eq!(scope.left_out, 3 - expected.split_whitespace().count());
    }

    #[test]
    fn a_map_keeps_what_still_holds_when_it_is_updated() {
        let (mut scenarios, mut map, mut changes) = site();
        scenarios[1] = scenario("brief", "date");
        let lacking = map.keep_only(scenarios.clone());
        assert_eq!(Vec::from_iter(lacking.iter().map(|it| &it.name)), ["brief"]);
        changes.functions.insert(("a.py".into(), "f".into()));
        assert_eq!(chosen(scenarios, &changes, &map).0, "deep brief");
    }

    type Doubt = fn(&mut Vec<Scenario>, &mut Map, &mut Changes);

    #[rstest]
    #[case::module_level(|_: &mut _, _: &mut _, it: &mut Changes| {
        it.modules.insert("b.py".into());
    }, "deep other")]
    #[case::file_that_the_base_has_edited(|_: &mut _, _: &mut _, it: &mut Changes| {
        it.base_files.insert("b.py".into(), "2".into());
    }, "deep other")]
    #[case::file_that_the_base_has_added(|_: &mut _, _: &mut _, it: &mut Changes| {
        it.base_files.insert("c.py".into(), "1".into());
    }, "deep brief other")]
    #[case::unbounded(|_: &mut _, _: &mut _, it: &mut Changes| {
        it.unbounded = Some("it is so".into());
    }, "deep brief other")]
    #[case::other_flags(|_: &mut _, it: &mut Map, _: &mut _| {
        it.flags.push("--stock".into());
    }, "deep brief other")]
    #[case::edited_scenario(|it: &mut Vec<_>, _: &mut _, _: &mut _| {
        it[1] = scenario("brief", "date");
    }, "deep brief")]
    fn a_doubt_brings_more_after_the_likely_ones(#[case] doubt: Doubt, #[case] expected: &str) {
        let (mut scenarios, mut map, mut changes) = site();
        changes.functions.insert(("a.py".into(), "C.g".into()));
        doubt(&mut scenarios, &mut map, &mut changes);
        let (names, scope) = chosen(scenarios, &changes, &map);
        assert_eq!(names, expected);
        assert_eq!(scope.doubts.len(), 1);
    }
}
