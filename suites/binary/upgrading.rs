//! An operator's upgrade check: `new --from`, `--root`, `modules`, `bugs`, and `compare` of an `apply`.

use assert_cmd::assert::OutputAssertExt;
use predicates::prelude::*;
use predicates::str::{contains, is_match};
use rstest::rstest;

use crate::workspace::{BOX, Workspace};

const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/state-repo");
const RELEASES: &str = "--salt 3006.9,3008.6";

#[test]
fn a_repository_is_taken_to_what_differs_with_no_file_edited() {
    let workspace = Workspace::new().with_copy_of(REPOSITORY);
    workspace
        .call("new tests/upgrade.yaml --from . --salt 3006.9")
        .success()
        .stdout(contains("compare tests/upgrade.yaml --root ."));
    workspace
        .call("check tests/upgrade.yaml")
        .code(2)
        .stderr(contains("--root"));

    let compared = workspace
        .run(&format!("compare tests/upgrade.yaml --root . {RELEASES}"))
        .code(1);
    let printed = String::from_utf8_lossy(&compared.get_output().stdout).into_owned();
    let things = ["  state ", "  file ", "  package ", "  service "];
    let headings = printed
        .lines()
        .filter(|line| things.iter().any(|it| line.starts_with(it)));
    assert_eq!(
        Vec::from_iter(headings.map(str::trim)),
        [
            "state live-mode (xml.value_present), in app",
            "file /etc/shop/database.ini",
            "file /etc/shop/settings.xml"
        ],
        "{printed}"
    );
    for report in ["summary.md", "junit.xml", "index.html", "results.json"] {
        let text = workspace.read(&format!("out/{report}"));
        assert!(!text.contains("correct-horse"), "{report}");
        assert!(
            report == "results.json" || text.contains("step 1 failed on 3008.6"),
            "{report}"
        );
    }
}

#[test]
fn a_formula_gets_its_example_pillar_even_with_no_engine() {
    let workspace = Workspace::new()
        .with(
            "tool/init.sls",
            "tools: {pkg.installed: [pkgs: [tree, {ed: 1.0}]]}",
        )
        .with("test/salt/other/init.sls", "")
        .with("pillar.example", "tool: {}");
    let mut command = workspace.command("new --from .");
    command
        .env("DOCKER_HOST", "unix:///nonexistent")
        .assert()
        .success()
        .stderr(contains("may be missing"));
    let file = workspace.read("my-states.yaml");
    for line in [
        "installable: [ed, tree]",
        ".sls: pillar.example",
        "apply: [tool]",
    ] {
        assert!(file.contains(line), "{file}");
    }
    workspace.call("check my-states.yaml").success();
}

#[test]
fn a_folder_is_run_without_its_other_yaml() {
    let workspace = Workspace::new()
        .with("mine.yaml", &format!("{BOX}steps: [run: id]"))
        .with("kitchen.yml", "driver: {name: docker}");
    workspace
        .call("list .")
        .success()
        .stdout(contains("mine"))
        .stderr(contains("skipping ./kitchen.yml"));
    workspace
        .with("typo.yaml", "node: {}\nsteps: []")
        .call("list .")
        .code(2);
}

#[test]
fn modules_lists_each_use_of_what_is_gone_and_is_not_the_trees_own() {
    let workspace = Workspace::new()
        .with(
            "kept/a.sls",
            "a: {file.managed: []}\nb: {npm.installed: []}",
        )
        .with("kept/_states/mine.py", "__virtualname__ = 'npm'")
        .with(
            "gone/a.sls",
            "a: {uptime.monitored: []}\n{{ salt['consul.get']() }}",
        )
        .with("gone/master", "# Secrets\next_pillar:\n  - vault: path=a");
    workspace
        .call(&format!("modules kept {RELEASES}"))
        .success()
        .stdout("");
    workspace
        .call(&format!("modules . {RELEASES}"))
        .code(1)
        .stdout(
            "The execution module consul is not in 3008.6; the extension saltext-consul has it.\n    \
         gone/a.sls:2: consul.get\n\n\
         The external pillar vault is not in 3008.6; the extension saltext-vault has it.\n    \
         gone/master:3: vault\n\n\
         The state module uptime needs the execution module uptime, which is not in 3008.6.\n    \
         gone/a.sls:1: uptime.monitored\n\n",
        );
}

#[rstest]
#[case::lines(
    "3006.x,latest",
    r"(?s)ends 1 .*Old.*brings 2 .*New.*Late.*1 listed bug is in both"
)]
#[case::backwards("3008.6,3006.30", r"(?s)ends 2 .*New.*Late.*brings 1 .*Old")]
#[case::not_run_there("3006.9,3008.6", r"(?s)brings 1 .*New.*may be in both.*Late")]
fn bugs_says_only_what_the_list_knows(#[case] releases: &str, #[case] pattern: &str) {
    let bug = |title, releases, scenario| {
        format!(
            "[[bug]]\ntitle = '{title}'\nreleases = [{releases}]\nshows = [{{ scenario = '{scenario}', step = 1, text = 'x' }}]\n"
        )
    };
    let list = [
        "checked = ['3006.9', '3006.30', '3008.6']\n[checked_only_on]\nlate = ['3006.30..', '3008.6..']\n".to_owned(),
        bug("Old", "'3006.0..'", "a"),
        bug("New", "'3008.0..'", "b"),
        bug("Both", "'3006.0..', '3008.0..'", "c"),
        bug("Late", "'3008.6..'", "late::d"),
    ];
    let workspace = Workspace::new().with("list.toml", &list.concat());
    let mut command = workspace.command(&format!("bugs --salt {releases} --known-bugs list.toml"));
    command
        .env("DOCKER_HOST", "unix:///nonexistent")
        .assert()
        .success()
        .stdout(is_match(pattern).unwrap());
}

fn applying(states: &str, pillar: &str) -> Workspace {
    let file =
        "nodes: {box: {folders: {/srv/salt: salt, /srv/pillar: pillar}}}\nsteps: [apply: app]";
    Workspace::new()
        .with("mine.yaml", file)
        .with("salt/app.sls", states)
        .with("pillar/top.sls", "base: {'*': [app]}")
        .with("pillar/app.sls", pillar)
}

#[test]
fn order_and_salts_masking_are_noted_and_are_no_difference() {
    let states = "
first: {test.nop: [require: [test: third, test: second]]}
second: test.nop
third: test.nop
quiet: {cmd.run: [name: echo hello, no_log: true]}
";
    applying(states, "{}")
        .run(&format!("compare mine.yaml {RELEASES}"))
        .success()
        .stdout("")
        .stderr(contains("another order").and(contains("Salt masks values")));
}

#[test]
fn a_secret_that_differs_is_reported_and_is_shown_only_on_request() {
    // No state names the file, and only the rendered pillar has the value.
    let states =
        "write: {cmd.run: [name: 'echo $WORD >/usr/local/word', env: [WORD: {{ pillar.word }}]]}";
    let workspace = applying(states, "word: {{ 'OPEN'|lower }}-{{ grains.saltversion }}");
    workspace
        .run(&format!("compare mine.yaml {RELEASES}"))
        .code(1)
        .stdout(
            contains("file /usr/local/word")
                .and(contains("+     [masked word "))
                .and(contains("open-").not()),
        );
    workspace
        .run(&format!("compare mine.yaml {RELEASES} --show-secrets"))
        .code(1)
        .stdout(contains("+     open-3008.6"));
}

#[test]
fn packages_and_services_that_end_up_different_are_shown() {
    let file = "
nodes:
  box:
    init: systemd
    installable: [nginx-light]
    files:
      /srv/salt/app.sls: |
        web: {cmd.run: [name: '{{ \"apt-get -qy install nginx-light\" if grains.saltversioninfo[0] > 3006 else true }}']}
steps: [{apply: app, timeout: 240}]";
    Workspace::new()
        .with("mine.yaml", file)
        .run(&format!("compare mine.yaml {RELEASES}"))
        .code(1)
        .stdout(
            contains("package nginx-light\n")
                .and(contains("service nginx.service\n"))
                .and(contains("file /usr/sbin/nginx").not()),
        );
}
