//! The folder that receives a run's results and evidence.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::Record;
use crate::error::{Doing, Error, Result, is_full_disk};
use crate::util::{fingerprint, random_name, write_json};

const DEFAULT_PARENT: &str = "salt-assay-out";
const RESULTS_FORMAT: u64 = 1;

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

    /// `complete` is false while results are still coming, and so in a run that was killed.
    pub fn write_results(&self, records: &[Record], complete: bool) -> Result<()> {
        write_json(
            &self.path.join("results.json"),
            &json!({"format": RESULTS_FORMAT, "complete": complete, "results": records}),
        )
    }

    /// `path` is a results.json, or the folder that has one.
    pub fn read_results(path: &Path) -> Result<Vec<Record>> {
        let path = if path.is_dir() { path.join("results.json") } else { path.to_owned() };
        let unreadable = |cause: &dyn Display| {
            Error::caller(format!("cannot read {}: {cause}; give the results.json of a run", path.display()))
        };
        let text = std::fs::read(&path).map_err(|cause| unreadable(&cause))?;
        let mut file: Value = serde_json::from_slice(&text).map_err(|cause| unreadable(&cause))?;
        match file["format"].as_u64() {
            Some(RESULTS_FORMAT) => serde_json::from_value(file["results"].take()).map_err(|cause| unreadable(&cause)),
            Some(_) => Err(Error::caller(format!("{} is from a newer salt-assay; upgrade this one", path.display()))),
            None => Err(unreadable(&"it has no format number")),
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
