//! Whatever a folder holds, a run changes nothing in it that it did not write.
//!
//! The tests play random sequences of runs and of a user's edits on one folder, and compare the
//! user's files before and after each run.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::*;
use crate::run::layout::entries_below;
use crate::run::results::Asked;
use crate::testing::seeded;

/// The files that each run of these tests writes, apart from `results.json`.
const RUNS_FILES: [&str; 6] = [
    "summary.md",
    "index.html",
    "3008.6/a/transcript.txt",
    "3008.6/a/web/etc/salt/minion",
    "3008.6/b/repeat_1/transcript.txt",
    "3008.6/b/repeat_1/lab_2/web/var/log/salt/minion",
];
/// The user may have these without being in a run's way.
const HARMLESS: [&str; 5] = [
    "notes.md",
    "3008.6/notes.md",
    "3008.6/a/notes.md",
    "3008.6/a/web/notes.md",
    "3008.6/c/transcript.txt",
];
/// A file or a link of the user's at one of these paths is in a run's way.
const OBSTACLES: [&str; 7] = [
    "results.json",
    ".salt-assay-files",
    "3008.6",
    "3008.6/a",
    "3008.6/a/web",
    "3008.6/a/web/etc",
    "3008.6/b/repeat_1",
];

#[derive(Clone, Debug)]
enum Event {
    Run,
    UserWrites(&'static str),
    UserLinks(&'static str),
    LedgerIsLost,
}

fn events(paths: Vec<&'static str>) -> impl Strategy<Value = Vec<Event>> {
    let path = prop::sample::select(paths);
    let event = prop_oneof![
        3 => Just(Event::Run),
        3 => path.clone().prop_map(Event::UserWrites),
        1 => path.prop_map(Event::UserLinks),
        1 => Just(Event::LedgerIsLost),
    ];
    prop::collection::vec(event, 1..10)
}

fn claim_and_write(out: &Path) -> Result<()> {
    let folder = RunFolder::open(Some(out))?;
    let results = ["3008.6/a", "3008.6/b"]
        .map(|evidence| (evidence.to_owned(), vec!["web".to_owned()]))
        .into();
    folder.claim(&Claim {
        results,
        ..Claim::default()
    })?;
    // Once the claim has succeeded, no write may fail.
    folder
        .write_results(&Results::begin(Asked::default(), None))
        .unwrap();
    for file in RUNS_FILES {
        let content = match file {
            "summary.md" => "## salt-assay: as expected",
            "index.html" => "<title>What works in which Salt release</title>",
            _ => &format!("{} on 3008.6\n", &file[7..8]),
        };
        folder.write(Path::new(file), content.as_bytes()).unwrap();
    }
    Ok(())
}

/// Returns each file's content, or where it links to.
fn contents(folder: &Path) -> BTreeMap<PathBuf, String> {
    let content = |path: PathBuf| match path.read_link() {
        Ok(target) => format!("mine: a link to {}", target.display()),
        Err(_) => std::fs::read_to_string(path).unwrap(),
    };
    let files = entries_below(folder).filter(|(_, kind)| !kind.is_dir());
    files
        .map(|(file, _)| (file.clone(), content(folder.join(file))))
        .collect()
}

/// Plays the events, checks each run, and says whether any was refused.
fn play(events: &[Event]) -> bool {
    let top = tempfile::tempdir().unwrap();
    let (out, elsewhere) = (top.path().join("out"), top.path().join("elsewhere"));
    std::fs::create_dir(&elsewhere).unwrap();
    let mut was_refused = false;
    for event in events {
        match event {
            Event::UserWrites(path) | Event::UserLinks(path) => {
                let path = out.join(path);
                // The user cannot make a file where a folder is, nor a folder where a file is.
                let _ =
                    std::fs::create_dir_all(path.parent().unwrap()).and_then(|()| match event {
                        Event::UserWrites(_) => std::fs::write(&path, "mine"),
                        _ => std::os::unix::fs::symlink(&elsewhere, &path),
                    });
            }
            // Without a ledger, an edited log cannot be told from a run's.
            Event::LedgerIsLost
                if contents(&out)
                    .iter()
                    .any(|it| it.0.ends_with("minion") && it.1 == "mine") => {}
            Event::Run | Event::LedgerIsLost => {
                let ledger = out.join(ledger::LEDGER_FILE);
                if matches!(event, Event::LedgerIsLost) && ledger.is_file() {
                    std::fs::remove_file(ledger).unwrap();
                }
                let before = contents(top.path());
                let outcome = claim_and_write(&out);
                let after = contents(top.path());
                let users = |all: &BTreeMap<_, String>| {
                    Vec::from_iter(
                        all.clone()
                            .into_iter()
                            .filter(|it: &(PathBuf, _)| it.1.starts_with("mine")),
                    )
                };
                assert_eq!(users(&before), users(&after));
                assert!(
                    after
                        .keys()
                        .all(|file| file.starts_with("out") || before.contains_key(file))
                );
                if let Err(refusal) = outcome {
                    assert_eq!((refusal.exit_code(), &before), (2, &after));
                    was_refused = true;
                }
            }
        }
    }
    was_refused
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn no_foreign_file_changes(
        events in events([&RUNS_FILES[..], &HARMLESS, &OBSTACLES].concat()),
    ) {
        play(&events);
    }

    #[test]
    fn only_a_clash_is_refused(events in events(HARMLESS.into())) {
        prop_assert!(!play(&events));
    }
}

#[test]
fn two_runs_do_not_share_a_folder() {
    let out = tempfile::tempdir().unwrap();
    let _first = RunFolder::open(Some(out.path())).unwrap();
    assert!(
        RunFolder::open(Some(out.path()))
            .err()
            .unwrap()
            .to_string()
            .contains("another run is writing")
    );
}
