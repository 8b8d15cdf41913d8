//! Connects the scenarios' snapshots to `cargo insta`.
//!
//! The harness compares observations itself, since a verdict also depends on the known-bugs list
//! and must be given where there is no checkout. insta therefore has to be told two things: which
//! snapshots are in use, and which new observations a person may accept.

use std::fs::OpenOptions;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use crate::error::{Doing, Result};
use crate::scenario::{Body, Catalog, Scenario, own_snapshot_name};

/// Names the file in which `cargo insta test --unreferenced` collects the snapshots that are used.
const REFERENCES_VARIABLE: &str = "INSTA_SNAPSHOT_REFERENCES_FILE";

/// Tells `cargo insta test --unreferenced` of every snapshot that the catalog uses.
///
/// That does not depend on which tests run. Otherwise `--unreferenced=delete` would remove the
/// snapshots of ignored scenarios, and those of the bugs that this release does not have.
pub fn mark_snapshots_as_used(catalog: &Catalog) -> Result<()> {
    let Some(references) = std::env::var_os(REFERENCES_VARIABLE) else {
        return Ok(());
    };
    let mut lines = String::new();
    for name in catalog.snapshots_in_use()? {
        if let Some(path) = snapshot_file(&name) {
            lines += &format!("{}\n", path.display());
        }
    }
    OpenOptions::new()
        .append(true)
        .create(true)
        .open(&references)
        .and_then(|mut file| file.write_all(lines.as_bytes()))
        .doing(format!("write {}", references.display()))
}

/// Hands insta an observation that differs from the scenario's snapshot, and says whether insta
/// lets the test pass. It does under `cargo insta test`, and when it has updated the snapshot.
///
/// The observation is offered as the case's own snapshot, so accepting it never changes one that
/// other cases share.
pub fn offer(scenario: &Scenario, observed: &str) -> bool {
    let Some(path) = own_snapshot_file(scenario) else {
        return false;
    };
    let (Some(folder), Some(name)) = (path.parent(), path.file_stem()) else {
        return false;
    };
    let mut settings = insta::Settings::new();
    settings.set_snapshot_path(folder);
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    // Whoever reviews the observation should judge it by the rule.
    settings.set_description(&scenario.rule);
    let assertion = || insta::assert_snapshot!(&*name.to_string_lossy(), observed);
    // insta fails a test by a panic, which would lose the harness's own explanation.
    catch_unwind(AssertUnwindSafe(|| settings.bind(assertion))).is_ok()
}

/// Removes the `.snap.new` that an earlier failure of this scenario left, as insta does after a
/// test that passes. What it shows may have been listed as a known bug since.
pub fn withdraw_offer(scenario: &Scenario) {
    if let Some(path) = own_snapshot_file(scenario) {
        // Most often there is none.
        let _ = std::fs::remove_file(path.with_extension("snap.new"));
    }
}

fn own_snapshot_file(scenario: &Scenario) -> Option<PathBuf> {
    match scenario.body {
        Body::Rust { .. } => snapshot_file(&own_snapshot_name(&scenario.name)),
        Body::File(..) => None,
    }
}

/// Where a snapshot lies in the package under test. Only a test that Cargo has started knows that.
fn snapshot_file(name: &str) -> Option<PathBuf> {
    let package = std::env::var_os("CARGO_MANIFEST_DIR")?;
    Some(Path::new(&package).join(format!("snapshots/{name}.snap")))
}
