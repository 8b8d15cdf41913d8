//! What a cell opens. Each scenario's details are compressed, and the browser unpacks them when asked.

use base64::{Engine as _, engine::general_purpose::STANDARD as BASE64};
use flate2::{Compression, write::GzEncoder};
use serde::Serialize;

use crate::error::{Doing, Result};
use crate::run::{Evidence, Record, Results, TRANSCRIPT_FILE};
use crate::text::{abridge, printable};

const LONGEST_TEXT: usize = 16_000;
const LONGEST_LOG: usize = 4_000;
const MOST_FILES: usize = 16;

#[derive(Serialize)]
struct Details {
    #[serde(flatten)]
    record: Record,
    files: Vec<Excerpt>,
}

#[derive(Serialize)]
struct Excerpt {
    /// Below the result's evidence folder.
    name: String,
    text: String,
}

/// For each scenario of the run, a list of its results: JSON, gzipped, in Base64.
pub fn packed(results: &Results, evidence: &Evidence) -> Result<Vec<String>> {
    let cells = results.by_cell();
    let pack = |scenario: &String| {
        let records = results
            .asked
            .releases
            .iter()
            .filter_map(|release| cells.get(&(scenario, release)));
        let json = serde_json::to_vec(
            &records
                .map(|record| details(record, evidence))
                .collect::<Vec<_>>(),
        )?;
        let mut packer = GzEncoder::new(Vec::new(), Compression::default());
        std::io::Write::write_all(&mut packer, &json)?;
        packer.finish().map(|packed| BASE64.encode(packed))
    };
    results
        .asked
        .scenarios
        .iter()
        .map(pack)
        .collect::<std::io::Result<_>>()
        .doing("pack the page's details")
}

fn details(record: &Record, evidence: &Evidence) -> Details {
    let mut files = evidence.files(record);
    files.retain(|file| {
        file.ends_with(TRANSCRIPT_FILE) || file.to_string_lossy().contains("/var/log/")
    });
    files.sort_by_key(|file| !file.ends_with(TRANSCRIPT_FILE));
    let excerpts = files.iter().take(MOST_FILES).filter_map(|file| {
        let limit = if file.ends_with(TRANSCRIPT_FILE) {
            LONGEST_TEXT
        } else {
            LONGEST_LOG
        };
        let name = file
            .strip_prefix(record.evidence.as_ref()?)
            .ok()?
            .to_string_lossy()
            .into_owned();
        Some(Excerpt {
            name,
            text: printable(&abridge(&evidence.read(file)?, limit)),
        })
    });
    let mut shown = Record {
        observed: None,
        failed_step: None,
        outputs: Vec::new(),
        ..record.clone()
    };
    shown.judgement.detail = printable(&abridge(&record.judgement.detail, LONGEST_TEXT));
    Details {
        record: shown,
        files: excerpts.collect(),
    }
}
