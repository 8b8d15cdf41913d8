//! Takes out of an observation what differs from run to run, and nothing else.
//!
//! Job ids, times, pids and keys each become a mark such as `[JID]`, so that one snapshot holds for
//! every run. Users' snapshots contain these marks, so neither they nor the patterns can change.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use crate::salt::without_private_keys;

/// Each pattern, with the mark that replaces it.
static PATTERNS: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
    let patterns = [
        (
            r"(?s)-----BEGIN PUBLIC KEY-----.*?-----END PUBLIC KEY-----\n?",
            "[PUBLIC KEY]",
        ),
        (r"\[PRIVATE KEY\]\n", "[PRIVATE KEY]"),
        (r"\b20\d{18}\b", "[JID]"),
        (
            r"\b\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|\+00:00)?",
            "[TIME]",
        ),
        (r"/jobs/[0-9a-f]{2}\b(?:/[0-9a-f]{30,})?", "/jobs/[JOB]"),
    ];
    patterns
        .map(|(pattern, mark)| (Regex::new(pattern).expect("the pattern is valid"), mark))
        .into()
});

/// Redacts every string and key in a value. It also sorts mappings, since Salt promises no order.
pub fn redact(value: Value) -> Value {
    match value {
        Value::String(text) => redact_text(&text).into(),
        Value::Array(items) => items.into_iter().map(redact).collect(),
        Value::Object(entries) => {
            let mut entries: Vec<_> = entries.into_iter().collect();
            entries.sort_by(|(a, _), (b, _)| a.cmp(b));
            let mut redacted = serde_json::Map::new();
            for (key, value) in entries {
                let value = if key == "pid" && value.is_number() {
                    "[PID]".into()
                } else {
                    redact(value)
                };
                let mut key = redact_text(&key);
                // Two job ids give the same mark, and neither entry may replace the other.
                while redacted.contains_key(&key) {
                    key.push('\'');
                }
                redacted.insert(key, value);
            }
            redacted.sort_keys();
            redacted.into()
        }
        other => other,
    }
}

pub fn redact_text(text: &str) -> String {
    let mut text = without_private_keys(text).into_owned();
    for (pattern, mark) in PATTERNS.iter() {
        text = pattern.replace_all(&text, *mark).into_owned();
    }
    text
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;

    const JID: &str = "20[0-9]{18}";
    const KEY_BODY: &str = "([A-Za-z0-9+/]{64}\n){1,4}";

    fn job(jid: &str, time: &str, pid: u32, key: &str) -> Value {
        let private =
            format!("-----BEGIN RSA PRIVATE KEY-----\n{key}-----END RSA PRIVATE KEY-----\n");
        let public = format!("-----BEGIN PUBLIC KEY-----\n{key}-----END PUBLIC KEY-----");
        let tag = format!("salt/job/{jid}/new");
        json!({jid: {"tag": tag, "_stamp": time, "pid": pid, "keys": [private, public]}})
    }

    proptest! {
        #[test]
        fn every_run_of_a_job_looks_the_same(
            jid in JID,
            time in "2026-0[1-9]-1[0-9]T1[0-9]:00:00\\.[0-9]{6}",
            pid: u32,
            key in KEY_BODY,
        ) {
            let marks = json!({"[JID]": {
                "tag": "salt/job/[JID]/new", "_stamp": "[TIME]", "pid": "[PID]",
                "keys": ["[PRIVATE KEY]", "[PUBLIC KEY]"],
            }});
            prop_assert_eq!(redact(job(&jid, &time, pid, &key)), marks.clone());
            prop_assert_eq!(redact(marks.clone()), marks);
        }

        #[test]
        fn other_facts_are_left_alone(text in "([a-zé/_. :]{1,8}[0-9]{0,12}){0,5}", number: i64) {
            let facts = json!({"text": text, "uid": number});
            prop_assert_eq!(redact(facts.clone()), facts);
        }

        #[test]
        fn no_entry_is_lost(jobs in prop::collection::btree_map(JID, any::<bool>(), 0..5)) {
            prop_assert_eq!(redact(json!(jobs)).as_object().unwrap().len(), jobs.len());
        }

        #[test]
        fn a_private_key_is_hidden_however_it_is_quoted_or_cut(
            key in KEY_BODY,
            form in 0..4usize,
        ) {
            let (begin, end) = ("-----BEGIN PRIVATE KEY-----\n", "-----END PRIVATE KEY-----");
            let whole = format!("{begin}{key}{end}");
            let forms = [
                json!(whole).to_string(),
                format!("{begin}{key}"),
                format!("{key}{end}"),
                whole.replace('\n', "\n    "),
            ];
            let hidden = without_private_keys(&forms[form]);
            prop_assert!(key.lines().all(|line| !hidden.contains(line)), "{hidden}");
        }
    }
}
