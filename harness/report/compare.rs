//! What differs between the results of two releases.

use similar::TextDiff;

use crate::run::Record;
use crate::scenario::Verdict;
use crate::util::{indent, printable};

/// Enough to show which state a changed result belongs to.
const CONTEXT_LINES: usize = 8;

/// `None` if both have the same verdict, and the same output at every step.
pub fn difference(old: &Record, new: &Record) -> Option<String> {
    let verdicts = [old, new].map(|record| record.judgement.verdict);
    let mut sections = Vec::new();
    // A side that was skipped has nothing to set beside the other's output.
    for record in [old, new].into_iter().filter(|record| record.judgement.verdict == Verdict::Skip) {
        sections.push(format!("on {}: {}", record.salt, record.judgement.detail));
    }
    if sections.is_empty() {
        let changed = old.outputs.iter().zip(&new.outputs).filter(|(before, after)| before.output != after.output);
        sections
            .extend(changed.map(|(before, after)| format!("{}\n{}", before.of, diff(&before.output, &after.output))));
    } else if verdicts[0] == verdicts[1] {
        return None;
    }
    (verdicts[0] != verdicts[1] || !sections.is_empty()).then(|| {
        let heading =
            format!("{}: {} on {} (-), {} on {} (+)", old.scenario, verdicts[0], old.salt, verdicts[1], new.salt);
        printable(format!("{heading}\n{}", indent(&sections.join("\n"), 2)).trim_end())
    })
}

fn diff(before: &str, after: &str) -> String {
    let (before, after) = (format!("{before}\n"), format!("{after}\n"));
    let diff = TextDiff::configure().timeout(std::time::Duration::from_secs(5)).diff_lines(&before, &after);
    let hunk = |operations: &Vec<_>| {
        let changes = operations.iter().flat_map(|operation| diff.iter_changes(operation));
        changes.map(|change| format!("{} {change}", change.tag())).collect::<String>()
    };
    indent(&diff.grouped_ops(CONTEXT_LINES).iter().map(hunk).collect::<Vec<_>>().join("  ...\n"), 2)
}
