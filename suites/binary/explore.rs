//! `explore`: a short seeded pass of each explorer, on faults that the default release has.

use predicates::str::contains;
use rstest::rstest;

use crate::workspace::Workspace;

const SETUID: &str = "file.line--mode_lost--setuid";
const LINE_CASES: &str = "explore states --only file.line --cases 150 --jobs 1";

fn names(workspace: &Workspace) -> String {
    workspace.verdicts("out").join("\n")
}

#[test]
fn a_finding_is_a_file_that_fails_and_that_a_list_knows_by_name() {
    let list = format!(
        "[[bug]]\ntitle = 'Setuid is lost'\nreleases = ['3008.6']\n\
         shows = [{{ scenario = '{SETUID}', step = 2, text = '755' }}]"
    );
    let workspace = Workspace::new()
        .with("list.toml", &list)
        .with("none.toml", "");
    workspace
        .run(&format!("{LINE_CASES} --known-bugs list.toml"))
        .code(1)
        .stdout(contains("150 cases"));
    let found = names(&workspace);
    assert!(
        found.contains(&format!(r#""{SETUID}" "3008.6" "known""#)),
        "{found}"
    );
    workspace
        .call(&format!(
            "run out/findings/{SETUID}.yaml --known-bugs none.toml --out again"
        ))
        .code(1)
        .stdout(contains("6755"));
}

#[rstest]
#[case::states("states --only file.symlink --cases 200")]
#[case::requisites("requisites --only prereq --cases 20")]
fn the_built_in_list_knows_what_a_seed_finds(#[case] call: &str) {
    let workspace = Workspace::new();
    workspace.run(&format!("explore {call} --jobs 1")).success();
    assert!(names(&workspace).contains(r#""known""#));
}

#[rstest]
#[case::states("states --only file.absent,file.exists --cases 50")]
#[case::requisites("requisites --only require,onchanges --cases 100")]
#[case::targeting("targeting --only glob,list,grain,pillar --cases 200")]
fn what_is_sound_gives_no_finding(#[case] call: &str) {
    Workspace::new()
        .run(&format!("explore {call} --jobs 1"))
        .success()
        .stdout(contains("cases and 0 findings"));
}

#[test]
fn a_difference_between_releases_is_a_finding() {
    let workspace = Workspace::new();
    workspace
        .run("explore requisites --only onfail_all --cases 20 --against 3006.30 --jobs 1")
        .code(1);
    let found = names(&workspace);
    assert!(found.contains("same_results--a-onfail_all-b"), "{found}");
}

#[rstest]
#[case("states --only file.lien", "did you mean `file.line`?")]
#[case("requisites --only requires", "did you mean `require`?")]
#[case("targeting --only grains", "did you mean `grain`?")]
#[case("faults --only freez", "did you mean `freeze`?")]
#[case("states --salt 3008.0..3008.6", "give just one")]
fn a_wrong_call_is_refused(#[case] call: &str, #[case] remedy: &str) {
    Workspace::new()
        .run(&format!("explore {call}"))
        .code(2)
        .stderr(contains(remedy));
}
