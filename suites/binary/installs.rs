//! What can be installed, what a node is given, and what is kept between runs.

use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;

use crate::workspace::{BOX, Workspace, finish};

/// The SHA-256 of an empty file, so that the copies below are whole.
const EMPTY: &str = "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855";

#[test]
fn copies_from_earlier_recipes_are_neither_used_nor_touched() {
    let about = r#"{"version": "3008.6", "python": "3.14", "relaxed_pins": [], "made": "2026-12-27T12:00:00Z"}"#;
    // These are the names that salt-assay 0.1.0 gave its copies.
    let earlier = [
        (
            "3008.6-1da94bfe.json",
            format!(r#"{{"sha256": "{EMPTY}", "about": {about}}}"#),
        ),
        ("3008.6-1da94bfe.tar", String::new()),
        (
            "node-23c69ad4669711c5.json",
            format!(r#"{{"sha256": "{EMPTY}", "about": null}}"#),
        ),
        ("node-23c69ad4669711c5.tar", String::new()),
    ];
    let folder = if cfg!(target_arch = "aarch64") {
        "cache/arm64"
    } else {
        "cache/amd64"
    };
    let mut workspace = Workspace::new();
    for (name, content) in &earlier {
        workspace = workspace.with(&format!("{folder}/{name}"), content);
    }

    workspace
        .call("install 3008.6 --cache cache")
        .success()
        .stderr(contains("was not cached").not());
    for (name, content) in &earlier {
        assert_eq!(workspace.read(&format!("{folder}/{name}")), *content);
    }
    assert_eq!(
        workspace.path(folder).read_dir().unwrap().count(),
        2 * earlier.len()
    );
}

#[rstest]
#[case::candidate("3008.0rc1", "3008.0rc1\n")]
#[case::rebuild("3008.1-1", "3008.1-1\n")]
#[case::range("3007.17..3008.1", "3007.17,3008.0,3008.1\n")]
#[case::latest("latest", "3008.1\n")]
fn candidates_and_rebuilds_are_chosen_only_by_name(
    #[case] spec: &str,
    #[case] chosen: &'static str,
) {
    let list = r#"["3007.17", "3008.0rc1", "3008.0", "3008.1", "3008.1-1", "3009.0rc1"]"#;
    let workspace = Workspace::new().with("home/salt-assay/releases.json", list);
    let mut releases = workspace.command(&format!("releases {spec}"));
    finish(
        releases
            .env("XDG_CACHE_HOME", workspace.path("home"))
            .spawn()
            .unwrap(),
    )
    .success()
    .stdout(chosen);
}

#[test]
fn a_loop_of_links_in_a_checkout_is_refused_by_name() {
    let workspace = Workspace::new().with("tree/salt/version.py", "");
    std::os::unix::fs::symlink(".", workspace.path("tree/salt/again")).unwrap();
    workspace
        .call("install ./tree")
        .code(2)
        .stderr(contains("tree/salt/again"));
}

#[test]
fn a_node_has_time_zones_and_debians_required_tools() {
    let steps = "steps:
      - {run: 'TZ=Asia/Tokyo date --date @0 +%H:%M', expect: {contains: '09:00'}}
      - {run: 'type findmnt mount lsattr grep-status hostname tar gzip find sed'}
      - {run: 'locale charmap', expect: {contains: UTF-8}}";
    Workspace::new()
        .with("host.yaml", &format!("{BOX}{steps}"))
        .run("run host.yaml")
        .success();
}

/// Prints how many names the release's `os.py` has, and how many releases the node can see.
const COUNT_LINKS: &str = "steps:
      - run: stat -c %h /opt/saltstack/salt/lib/python3.??/os.py; ls /opt/salt/releases | wc -l
        expect: {stdout: \"1\\n1\"}";

#[test]
fn neighbours_share_files_but_not_under_stock() {
    let workspace = Workspace::new().with("links.yaml", &format!("{BOX}{COUNT_LINKS}"));
    workspace.call("install 3008.6,3008.5").success();
    workspace.run("run links.yaml --stock").success();
    workspace.run("run links.yaml").code(1);
    let came = workspace.result()["failed_step"]["came"].to_string();
    assert!(!came.starts_with(r#""1\n"#), "{came}");
}
