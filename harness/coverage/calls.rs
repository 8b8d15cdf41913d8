//! Gathers what the scenarios of a traced run have called, and makes the map from it.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::map::{Group, Groups, Map};
use crate::release::{Fingerprints, Outline};
use crate::scenario::Scenario;

/// The name that Python gives the code that runs as a file is loaded.
const MODULE_LEVEL: &str = "<module>";

/// What has been called, by each group of scenarios.
#[derive(Default)]
pub struct Calls(BTreeMap<String, GroupCalls>);

#[derive(Default)]
struct GroupCalls {
    scenarios: BTreeSet<String>,
    fingerprint: String,
    /// Each is `FILE:LINE:NAME`.
    calls: BTreeSet<String>,
}

impl Calls {
    /// Adds a scenario that has run to its end, with the lines that the tracer wrote in its labs.
    pub fn add(&mut self, scenario: &Scenario, lines: &str) {
        let key = match scenario.check_name() {
            Some(_) => scenario.batch(),
            None => &scenario.name,
        };
        let group = self.0.entry(key.to_owned()).or_default();
        group.scenarios.insert(scenario.name.clone());
        group.fingerprint = scenario.fingerprint();
        for line in lines.lines() {
            if !group.calls.contains(line) {
                group.calls.insert(line.to_owned());
            }
        }
    }

    /// Adds the groups, and the files of the release that was traced, to a map.
    pub fn fill(
        &self,
        map: &mut Map,
        fingerprints: &Fingerprints,
        outlines: &BTreeMap<String, Outline>,
    ) {
        let mut callers: HashMap<&str, Groups> = HashMap::new();
        for group in self.0.values() {
            let place = map.groups.len();
            map.groups.push(Group {
                scenarios: group.scenarios.iter().cloned().collect(),
                fingerprint: group.fingerprint.clone(),
                seconds: None,
            });
            for call in &group.calls {
                callers.entry(call).or_default().0.insert(place);
            }
        }
        let callers_of = |call: String| callers.get(call.as_str()).cloned().unwrap_or_default();

        for (path, fingerprint) in &fingerprints.files {
            let file = map.files.entry(path.clone()).or_default();
            file.fingerprint = fingerprint.clone();
            let loaders = callers_of(format!("{path}:1:{MODULE_LEVEL}"));
            file.loaded_by.0.extend(loaders.0);
            for (name, function) in outlines.get(path).iter().flat_map(|it| &it.functions) {
                let own_name = name.rsplit('.').next().unwrap_or(name);
                let mut groups = Groups::default();
                for line in &function.lines {
                    groups
                        .0
                        .extend(callers_of(format!("{path}:{line}:{own_name}")).0);
                }
                if !groups.is_empty() {
                    file.loaded_by.0.extend(&groups.0);
                    let all = file.functions.entry(name.clone()).or_default();
                    all.0.extend(groups.0);
                }
            }
        }
    }
}
