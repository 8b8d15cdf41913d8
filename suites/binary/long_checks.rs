//! Checks that take too long for `cargo test`, which ignores them. `ci/check NAME` runs one.
//!
//! `ci/check` also lists them, and takes each description from the test's doc comment. The long
//! checks that have to signal processes or drive other tools are scripts, in `ci/checks`.
//!
//! Each check tries all of its cases before it fails, and prints a line for each. Like the scripts,
//! they use the `salt-assay` on `PATH` if `SALT_ASSAY_ON_PATH` is set.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Mutex;

use regex::Regex;
use serde::Deserialize;

use crate::workspace::{BINARY, Workspace};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Each catalog entry fails with its signature, and passes, where verdicts.tsv says that it does.
/// Arguments: a regular expression that picks rows of suites/regressions/verdicts.tsv.
#[test]
#[ignore = "it installs many releases; run it with `ci/check regressions`"]
fn regressions() {
    let pattern = pattern();
    let mut rows_by_release: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for row in include_str!("../regressions/verdicts.tsv").lines().skip(1) {
        if !pattern.is_match(row) {
            continue;
        }
        let columns: Vec<_> = row.split('\t').collect();
        let scenario = format!("regressions::{}", columns[0]);
        // `known` is a failure that has the listed signature.
        let wanted = columns[2].replace("fail", "known");
        let rows = rows_by_release.entry(by_number(columns[1])).or_default();
        rows.push((scenario, wanted));
    }

    let cases = Cases::default();
    let releases = Mutex::new(rows_by_release.into_iter());
    let next_release = || releases.lock().unwrap().next();
    let check_releases = || {
        while let Some(((_, release), rows)) = next_release() {
            let out = format!("salt-assay-out/regressions/{release}");
            let mut arguments = vec!["--salt", &release, "--out", &out];
            arguments.extend(rows.iter().map(|(scenario, _)| scenario.as_str()));
            let verdicts = run(&arguments);
            for (scenario, wanted) in &rows {
                let got = verdicts.get(scenario).cloned().unwrap_or_default();
                cases.expect(format!("{scenario} on {release}"), wanted, got);
            }
        }
    };
    // Two releases run at a time, because one with few rows would leave cores idle.
    std::thread::scope(|scope| {
        scope.spawn(check_releases);
        scope.spawn(check_releases);
    });
    cases.conclude();
}

/// Each bug of the five main suites gives `known` at both ends of its ranges.
/// Arguments: a regular expression that picks releases, by lines of the form `RELEASE SCENARIO...`.
#[test]
#[ignore = "it installs many releases; run it with `ci/check range-ends`"]
fn range_ends() {
    let pattern = pattern();
    let cases = Cases::default();
    for ((_, release), scenarios) in scenarios_by_range_end() {
        let scenarios = Vec::from_iter(scenarios.iter().map(String::as_str));
        if !pattern.is_match(&format!("{release} {}", scenarios.join(" "))) {
            continue;
        }
        let out = format!("salt-assay-out/range-ends/{release}");
        let mut arguments = vec!["--salt", &release, "--out", &out];
        arguments.extend(scenarios);
        let distinct: BTreeSet<_> = run(&arguments).into_values().collect();
        cases.expect(&release, "known", Vec::from_iter(distinct).join(" "));
    }
    cases.conclude();
}

/// Each fault scenario notices its fault: it fails without its line that is marked `# recovery`.
/// Arguments: a release, in place of the default one.
#[test]
#[ignore = "every scenario has to wait for its timeout; run it with `ci/check faults`"]
fn faults() {
    let mut workspace = Workspace::new();
    let mut names = BTreeSet::new();
    for entry in Path::new(ROOT).join("suites/faults").read_dir().unwrap() {
        let path = entry.unwrap().path();
        let file_name = path.file_name().unwrap().to_str().unwrap();
        if let Some(name) = file_name.strip_suffix(".yaml") {
            let text = std::fs::read_to_string(&path).unwrap();
            workspace = workspace.with(&format!("unhealed/{file_name}"), &without_recovery(&text));
            names.insert(name.to_owned());
        }
    }

    let folder = workspace.path("unhealed");
    let release = argument();
    // These scenarios mostly wait, so they can all run at once.
    let mut arguments = vec![folder.to_str().unwrap(), "--jobs", "8"];
    if !release.is_empty() {
        arguments.extend(["--salt", &release]);
    }
    let verdicts = run(&arguments);

    let cases = Cases::default();
    for name in names {
        let got = verdicts.get(&name).cloned().unwrap_or_default();
        cases.expect(format!("{name}, with no recovery"), "fail", got);
    }
    cases.conclude();
}

/// Each script in reproduce/ exits 1 on a release with its bug, and 0 on one without.
#[test]
#[ignore = "it starts eight labs on four releases; run it with `ci/check reproductions`"]
fn reproductions() {
    let scripts = [
        ("55275-job-lookup", "3006.9", "3006.30"),
        ("68115-supervisor", "3006.9", "3006.30"),
        ("66458-syndic-wheel", "3007.17", "3008.6"),
        ("40943-ssh-publish", "3008.6", "3007.17"),
    ];
    let cases = Cases::default();
    for (script, with_bug, without_bug) in scripts {
        for (release, wanted) in [(with_bug, 1), (without_bug, 0)] {
            let output = command(&format!("{ROOT}/reproduce/{script}.sh"))
                .arg(release)
                .output()
                .unwrap();
            let got = output.status.code().unwrap_or(-1);
            cases.expect(format!("{script} on {release}"), wanted, got);
        }
    }
    cases.conclude();
}

/// Returns a fault scenario without the step that undoes its fault.
fn without_recovery(scenario: &str) -> String {
    let mut text = String::new();
    for line in scenario.lines() {
        let Some(recovery) = line.strip_suffix("# recovery") else {
            text += &format!("{line}\n");
            continue;
        };
        // `readdress` is both the fault and the recovery. A master that never comes back at a new
        // address is the same as one that stays dead.
        if let Some((before, node)) = recovery.split_once("readdress: ") {
            text += &format!("{before}kill: {}/master\n", node.trim_end());
        }
    }
    text
}

/// The parts of the known-bugs list that say which scenario shows a bug on which releases.
#[derive(Deserialize)]
struct BugList {
    checked: Vec<String>,
    bug: Vec<Bug>,
}

#[derive(Deserialize)]
struct Bug {
    releases: Vec<String>,
    shows: Vec<Symptom>,
}

#[derive(Deserialize)]
struct Symptom {
    scenario: String,
    releases: Option<Vec<String>>,
}

/// Returns each release at which a range of the known-bugs list ends, with that range's scenarios.
fn scenarios_by_range_end() -> BTreeMap<(Vec<u32>, String), BTreeSet<String>> {
    let list: BugList = toml::from_str(include_str!("../known-bugs.toml")).unwrap();
    let mut by_end: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for bug in &list.bug {
        for symptom in &bug.shows {
            // The check `regressions` covers the catalog.
            if symptom.scenario.starts_with("regressions::") {
                continue;
            }
            let ranges = symptom.releases.as_ref().unwrap_or(&bug.releases);
            for end in ranges.iter().flat_map(|range| range.split("..")) {
                // An open range has an empty end, and a full run covers the checked releases.
                if !end.is_empty() && !list.checked.iter().any(|checked| checked == end) {
                    let scenarios = by_end.entry(by_number(end)).or_default();
                    scenarios.insert(symptom.scenario.clone());
                }
            }
        }
    }
    by_end
}

/// Pairs a release with its numbers, so that 3006.9 sorts before 3006.10.
fn by_number(release: &str) -> (Vec<u32>, String) {
    let numbers = release.split('.').filter_map(|part| part.parse().ok());
    (numbers.collect(), release.to_owned())
}

/// Returns what followed `--` in the call of `ci/check`, which may be nothing.
fn argument() -> String {
    std::env::var("CHECK_ARGUMENT").unwrap_or_default()
}

/// Returns the argument as a regular expression. An empty one matches everything.
fn pattern() -> Regex {
    Regex::new(&argument()).unwrap()
}

/// Prepares a program to run in the project's folder, with the binary to be checked on its `PATH`.
fn command(program: &str) -> Command {
    let mut command = Command::new(program);
    command.current_dir(ROOT).stdin(Stdio::null());
    if std::env::var_os("SALT_ASSAY_ON_PATH").is_none_or(|value| value.is_empty()) {
        let built = Path::new(BINARY).parent().unwrap().display();
        let path = std::env::var("PATH").unwrap();
        command.env("PATH", format!("{built}:{path}"));
    }
    command
}

/// Calls `salt-assay run` for one release, and returns the verdict that it printed for each
/// scenario. A call that is refused prints none, and so fails every case.
fn run(arguments: &[&str]) -> BTreeMap<String, String> {
    let output = command("salt-assay")
        .arg("run")
        .args(arguments)
        .stderr(Stdio::inherit())
        .output()
        .unwrap();
    let result_line = Regex::new(r"(?m)^([a-z]+) +(\S+) on .* \([0-9.]+ s\)").unwrap();
    let mut verdicts = BTreeMap::new();
    for found in result_line.captures_iter(&String::from_utf8_lossy(&output.stdout)) {
        verdicts.insert(found[2].to_owned(), found[1].to_owned());
    }
    verdicts
}

/// Whether each case of a check has passed so far.
#[derive(Default)]
struct Cases(Mutex<Vec<bool>>);

impl Cases {
    fn expect(&self, what: impl Display, wanted: impl Display, got: impl Display) {
        let has_passed = wanted.to_string() == got.to_string();
        if has_passed {
            println!("ok    {what}: {got}");
        } else {
            println!("WRONG {what}: wanted {wanted}, got {got}");
        }
        self.0.lock().unwrap().push(has_passed);
    }

    /// Fails if any case did, or if there was none, as when a pattern matches nothing.
    fn conclude(self) {
        let cases = self.0.into_inner().unwrap();
        let passed = cases.iter().filter(|&&has_passed| has_passed).count();
        let failed = cases.len() - passed;
        println!("{passed} passed, {failed} failed");
        assert!(
            failed == 0 && passed > 0,
            "{passed} passed, {failed} failed"
        );
    }
}
