//! The folder that receives a run's results and evidence.

use std::path::{Path, PathBuf};

use super::Results;
use super::results::RESULTS_FILE;
use crate::disk::write_json;
use crate::error::{Doing, Error, Result, is_full_disk};
use crate::topology::TRANSCRIPT_FILE;
use crate::util::{fingerprint, random_name};

const DEFAULT_PARENT: &str = "salt-assay-out";

#[derive(Clone)]
pub struct RunFolder {
    pub path: PathBuf,
}

impl RunFolder {
    /// Without a path, makes a new folder under `salt-assay-out`.
    pub fn create(path: Option<&Path>) -> Result<Self> {
        let now = jiff::Timestamp::now().strftime("%Y%m%d-%H%M%S");
        let folder = path
            .map_or_else(|| Path::new(DEFAULT_PARENT).join(format!("{now}-{}", &random_name()[..4])), Path::to_owned);
        std::fs::create_dir_all(&folder).map_err(|cause| {
            let message = format!("cannot make the folder {}: {cause}; give another with --out", folder.display());
            if is_full_disk(&message) { Error::machine(message) } else { Error::caller(message) }
        })?;
        if path.is_none() {
            // Runs are often started inside a checkout, as under `git bisect run`.
            std::fs::write(Path::new(DEFAULT_PARENT).join(".gitignore"), "*\n").doing("write to the results folder")?;
        }
        Ok(Self { path: folder })
    }

    pub fn write_results(&self, results: &Results) -> Result<()> {
        write_json(&self.path.join(RESULTS_FILE), results)
    }

    /// Writes the results of a run that has come to its end.
    pub fn finish(&self, results: &mut Results) -> Result<()> {
        results.complete = true;
        results.sort();
        self.write_results(results)
    }

    /// Those of an earlier run, if there was one.
    pub fn read_results(&self) -> Result<Option<Results>> {
        self.path.join(RESULTS_FILE).exists().then(|| Results::read(&self.path)).transpose()
    }

    /// So that an earlier run's logs do not pass for this one's. A folder that no run made is left alone.
    pub fn forget_evidence(&self, evidence: &str) {
        let folder = self.path.join(evidence);
        if folder.join(TRANSCRIPT_FILE).exists() || folder.join("repeat_1").exists() {
            let _ = std::fs::remove_dir_all(folder);
        }
    }

    /// Relative to the run's folder.
    pub fn evidence_of(release: &str, scenario: &str) -> String {
        format!("{}/{}", folder_name(release), folder_name(&scenario.replace("::", ".")))
    }
}

fn folder_name(name: &str) -> String {
    let safe = name.replace(|c: char| !c.is_alphanumeric() && !"._-+=".contains(c), "_");
    let safe = safe.trim_matches(['.', '_']);
    if safe == name && name.len() <= 120 {
        return name.to_owned();
    }
    let end = &safe[safe.ceil_char_boundary(safe.len().saturating_sub(60))..];
    format!("{}-{}", if end.is_empty() { "checkout" } else { end }, &fingerprint([name])[..6])
}
