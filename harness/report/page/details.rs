//! Packs what the page shows when a cell is opened: the record, its transcript and its logs.
//!
//! A large matrix has far more of this text than a browser can lay out quickly. Each scenario's
//! details are therefore compressed, and `details.js` unpacks them only when they are asked for.

use std::io::{self, Write};
use std::path::Path;

use base64::{Engine as _, engine::general_purpose::STANDARD as BASE64};
use flate2::{Compression, write::GzEncoder};
use serde::Serialize;

use crate::error::{Doing, Result};
use crate::run::{Evidence, Record, Results, TRANSCRIPT_FILE};
use crate::text::{abridge, printable};

/// How many bytes of a transcript, or of a result's detail, are shown.
const LONGEST_TEXT: usize = 16_000;
/// How many bytes of a log are shown.
const LONGEST_LOG: usize = 4_000;
/// How many files of one result are shown.
const MOST_FILES: usize = 16;

#[derive(Serialize)]
struct Details {
    #[serde(flatten)]
    record: Record,
    /// The address of the record's `doc`.
    #[serde(skip_serializing_if = "Option::is_none")]
    manual: Option<String>,
    files: Vec<Excerpt>,
}

#[derive(Serialize)]
struct Excerpt {
    /// The file's path, relative to the result's evidence folder.
    name: String,
    text: String,
}

/// Returns a string for each scenario of the run. It is the list of the scenario's results as JSON,
/// compressed with gzip and encoded in Base64.
pub fn packed(results: &Results, evidence: &Evidence) -> Result<Vec<String>> {
    let cells = results.by_cell();
    let mut packed = Vec::new();
    for scenario in &results.asked.scenarios {
        let mut of_scenario = Vec::new();
        for release in &results.asked.releases {
            if let Some(record) = cells.get(&(scenario.as_str(), release.as_str())) {
                of_scenario.push(details(record, evidence));
            }
        }
        packed.push(pack(&of_scenario).doing("pack the page's details")?);
    }
    Ok(packed)
}

fn pack(details: &[Details]) -> io::Result<String> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(&serde_json::to_vec(details)?)?;
    Ok(BASE64.encode(encoder.finish()?))
}

fn details(record: &Record, evidence: &Evidence) -> Details {
    // The page shows the transcripts first, then the logs, and no configs.
    let mut files = evidence.files(record);
    files.retain(|file| is_transcript(file) || file.to_string_lossy().contains("/var/log/"));
    files.sort_by_key(|file| !is_transcript(file));
    let mut excerpts = Vec::new();
    for file in files.iter().take(MOST_FILES) {
        excerpts.extend(excerpt(file, record, evidence));
    }

    // These fields can be large, and the page does not use them.
    let mut shown = Record {
        observed: None,
        failed_step: None,
        outputs: Vec::new(),
        ..record.clone()
    };
    shown.judgement.detail = printable(&abridge(&record.judgement.detail, LONGEST_TEXT));
    Details {
        record: shown,
        manual: record.manual(),
        files: excerpts,
    }
}

fn excerpt(file: &Path, record: &Record, evidence: &Evidence) -> Option<Excerpt> {
    let name = file.strip_prefix(record.evidence.as_ref()?).ok()?;
    let limit = if is_transcript(file) {
        LONGEST_TEXT
    } else {
        LONGEST_LOG
    };
    Some(Excerpt {
        name: name.to_string_lossy().into_owned(),
        text: printable(&abridge(&evidence.read(file)?, limit)),
    })
}

fn is_transcript(file: &Path) -> bool {
    file.ends_with(TRANSCRIPT_FILE)
}
