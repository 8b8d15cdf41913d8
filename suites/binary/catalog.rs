//! The regression catalog: its bookkeeping, a sample of it, and adding to it.

use std::collections::BTreeSet;

use predicates::str::contains;

use crate::workspace::{BOX, Workspace};

#[test]
fn every_file_has_rows_that_prove_it_and_every_red_row_is_listed() {
    let folder =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/suites/regressions")).unwrap();
    let names = folder.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let files: BTreeSet<_> = names
        .filter_map(|name| name.strip_suffix(".yaml").map(str::to_owned))
        .collect();
    let rows = include_str!("../regressions/verdicts.tsv").lines().skip(1);
    let rows: Vec<Vec<_>> = rows.map(|row| row.split('\t').collect()).collect();

    assert_eq!(files, rows.iter().map(|row| row[0].to_owned()).collect());
    for row in rows.iter().filter(|row| row[2] == "fail") {
        assert!(
            include_str!("../known-bugs.toml").contains(&format!("\"regressions::{}\"", row[0])),
            "{row:?}"
        );
    }
}

#[test]
fn a_sample_is_red_before_its_fix_and_green_after() {
    Workspace::new()
        .run("run regressions::55275-job-lookup --salt 3006.9,3006.10")
        .success()
        .stdout(contains("known  regressions::55275-job-lookup on 3006.9"))
        .stdout(contains("pass   regressions::55275-job-lookup on 3006.10"));
}

#[test]
fn a_proposed_entry_makes_its_failure_known() {
    let file = format!(
        "title: It works\nissue: 1\n{BOX}\
         steps: [run: salt-call --local test.exception \"disk is gone at $(date +%FT%T)\"]"
    );
    let workspace = Workspace::new().with("bug.yaml", &file);
    workspace.run("run bug.yaml").code(1);

    let proposal = workspace
        .call("propose out")
        .success()
        .stdout(contains("issue = 1\nreleases = [\"3008.6\"]"));
    let entry = String::from_utf8_lossy(&proposal.get_output().stdout).into_owned();
    let workspace = workspace.with("bugs.toml", &entry);
    workspace
        .run("run bug.yaml --known-bugs bugs.toml")
        .success()
        .stdout(contains("1 known"));
    workspace
        .call("propose out")
        .code(2)
        .stderr(contains("no `fail`"));
    workspace
        .call("propose bug.yaml")
        .code(2)
        .stderr(contains("give the results.json of a run"));
}
