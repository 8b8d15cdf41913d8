//! Which releases exist, according to the Python package index.
//!
//! Asking the index takes a container and a network, so the answer is saved on the host (see
//! `saved_list`), and a run whose releases are all in that list needs neither.

use std::time::Duration;

use serde::Deserialize;

use super::helper::Helper;
use super::saved_list::{folder, save, saved};
use super::selection::select;
use super::spec::Spec;
use super::version::Version;
use crate::engine::Engine;
use crate::error::Result;
use crate::image::{DOWNLOAD_ADVICE, script_failure};
use crate::progress::note;
use crate::shell::Script;

/// For this long, the saved list is trusted to have the newest release.
const FRESH_FOR: Duration = Duration::from_secs(3600);

/// The releases that a spec of version numbers stands for, oldest first.
pub fn releases(engine: &'static Engine, node_image: &str, spec: &Spec) -> Result<Vec<Version>> {
    let mut outdated_answer = None;
    if let Some((known, age)) = saved(&folder())
        && let Ok(found) = select(&known, spec)
    {
        let names_its_ends = matches!(spec, Spec::Exact(_) | Spec::Between(..));
        if names_its_ends || age < FRESH_FOR {
            return Ok(found);
        }
        outdated_answer = Some(found);
    }
    match (fetch(engine, node_image), outdated_answer) {
        (Ok(known), _) => select(&known, spec),
        (Err(_), Some(found)) => {
            note(&format!(
                "warning: the package index did not answer, \
                 so `{spec}` is read from an earlier list"
            ));
            Ok(found)
        }
        (Err(error), None) => Err(error),
    }
}

/// What pip prints.
#[derive(Deserialize)]
struct Listing {
    versions: Vec<String>,
}

/// Asks the index for every release, oldest first, and saves the answer.
fn fetch(engine: &'static Engine, node_image: &str) -> Result<Vec<Version>> {
    tracing::info!("asking the package index for Salt's releases");
    let helper = Helper::online(engine, node_image, Vec::new(), &[])?;
    let script = Script::new("/opt/tools/bin/pip index versions salt --pre --json");
    let listed = helper.agent.run(&helper.long_request(script), b"")?;
    let listing: Listing = serde_json::from_slice(&listed.stdout).map_err(|cause| {
        let stderr = String::from_utf8_lossy(&listed.stderr);
        script_failure("list Salt's releases", &stderr, DOWNLOAD_ADVICE).caused_by(cause)
    })?;
    // Releases that are too old to install do not parse, and so are left out.
    let mut known: Vec<Version> = listing.versions.iter().flat_map(|it| it.parse()).collect();
    known.sort();
    // If the list cannot be saved, it is just fetched again next time.
    let _ = save(&folder(), &known);
    Ok(known)
}
