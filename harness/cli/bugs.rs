//! The `bugs` command: the listed bugs that an upgrade ends, and those that it brings.
//!
//! It reads only the known-bugs list. Where that does not speak of a release, neither does this.

use indexmap::IndexMap;

use super::args::Bugs;
use crate::error::{Error, Result};
use crate::progress::{note, say};
use crate::release::{Spec, Version};
use crate::scenario::{Body, Catalog, KnownBugs, Scenario, Symptom, covers};
use crate::text::printable;

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Present,
    Absent,
    /// The release lacks the feature that has the bug.
    NoFeature,
    NotChecked,
}

pub fn bugs(catalog: &Catalog, call: &Bugs) -> Result<u8> {
    let list = catalog.known_bugs(call.known_bugs.as_deref())?;
    let [old, new] = call.salt.as_slice() else {
        return Err(Error::caller(
            "give two releases, as in --salt 3006.x,3008.x",
        ));
    };
    let (old, new) = (release(old, &list)?, release(new, &list)?);

    let scenarios = catalog.all()?;
    let mut symptoms_by_bug: IndexMap<&str, Vec<&Symptom>> = IndexMap::new();
    for symptom in &list.symptoms {
        symptoms_by_bug
            .entry(&symptom.bug)
            .or_default()
            .push(symptom);
    }
    let (mut ends, mut brings, mut unknown, mut in_both) = (Vec::new(), Vec::new(), Vec::new(), 0);
    for (bug, mut symptoms) in symptoms_by_bug {
        // A finding of `explore` has a name with no suite, and is also a scenario of a suite.
        symptoms.sort_by_key(|it| !it.scenario.contains("::"));
        let shown = symptoms.iter().find(|it| it.is_on(old) || it.is_on(new));
        let line = format!("  {bug}\n      {}", shown.map_or("", |it| &it.scenario));
        match [old, new].map(|version| status(&symptoms, version, &list, &scenarios)) {
            [Status::Present, Status::Present] => in_both += 1,
            [Status::Present, Status::NotChecked] => {
                unknown.push(format!("{line}, only run on {old}"))
            }
            [Status::NotChecked, Status::Present] => {
                unknown.push(format!("{line}, only run on {new}"))
            }
            [Status::Present, Status::NoFeature] => {
                ends.push(format!("{line}, of a feature that {new} lacks"))
            }
            [Status::NoFeature, Status::Present] => {
                brings.push(format!("{line}, of a feature that {old} lacks"))
            }
            [Status::Present, Status::Absent] => ends.push(line),
            [Status::Absent, Status::Present] => brings.push(line),
            _ => {}
        }
    }

    let mut sections = vec![
        (
            format!("Going from {old} to {new} ends {}", listed_bugs(ends.len())),
            ends,
        ),
        (
            format!(
                "Going from {old} to {new} brings {}",
                listed_bugs(brings.len())
            ),
            brings,
        ),
    ];
    if !unknown.is_empty() {
        sections.push((
            format!(
                "{} more are in one of the two, and may be in both",
                unknown.len()
            ),
            unknown,
        ));
    }
    for (heading, lines) in sections {
        let end = if lines.is_empty() { "." } else { ":\n" };
        say(&printable(&format!("{heading}{end}{}\n", lines.join("\n"))));
    }
    let verb = if in_both == 1 { "is" } else { "are" };
    say(&format!("{} {verb} in both.", listed_bugs(in_both)));
    Ok(0)
}

fn listed_bugs(count: usize) -> String {
    format!("{count} listed bug{}", if count == 1 { "" } else { "s" })
}

fn status(
    symptoms: &[&Symptom],
    version: Version,
    list: &KnownBugs,
    scenarios: &[Scenario],
) -> Status {
    if symptoms.iter().any(|symptom| symptom.is_on(version)) {
        return Status::Present;
    }
    let has_feature = |symptom: &&Symptom| match scenarios
        .iter()
        .find(|it| covers(&symptom.scenario, &it.name))
    {
        Some(Scenario {
            body: Body::File(file, check),
            ..
        }) => file.is_claimed_by(&file.checks[*check], version),
        _ => true,
    };
    let in_suites = symptoms
        .iter()
        .enumerate()
        .filter(|(at, it)| *at == 0 || it.scenario.contains("::"));
    if !symptoms.iter().any(has_feature) {
        Status::NoFeature
    } else if in_suites
        .into_iter()
        .any(|(_, symptom)| list.speaks_of(symptom, version))
    {
        Status::Absent
    } else {
        Status::NotChecked
    }
}

/// With no engine there is no index to ask, so the newest release is the newest that is `checked`.
fn release(spec: &Spec, list: &KnownBugs) -> Result<Version> {
    let checked = list.checked.iter().copied();
    let names = Vec::from_iter(checked.clone().map(|it| it.to_string())).join(", ");
    let version = match spec {
        Spec::Exact(version) => Some(*version),
        Spec::NewestOf(first) => checked.clone().filter(|it| it.line == first.line).max(),
        Spec::Latest => checked.clone().max(),
        _ => None,
    };
    let is_in_a_checked_line =
        |version: &Version| names.is_empty() || checked.clone().any(|it| it.line == version.line);
    let Some(version) = version.filter(is_in_a_checked_line) else {
        let example = if names.is_empty() { "3006.30" } else { &names };
        return Err(Error::caller(format!(
            "the known-bugs list does not speak of `{spec}`; give a release such as {example}"
        )));
    };
    if !names.is_empty() && !list.checked.contains(&version) {
        note(&format!(
            "warning: the list is exact only for {names}, so {version} may have further bugs"
        ));
    }
    Ok(version)
}
