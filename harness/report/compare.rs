//! What differs between the results of two releases.

use similar::TextDiff;

use crate::run::{Behaviour, Record, Results};
use crate::scenario::Verdict;
use crate::util::{indent, printable};

/// Enough to show which state a changed result belongs to.
const CONTEXT_LINES: usize = 8;

/// How a scenario on the new release stands to the same on the old one.
pub enum Change<'a> {
    None,
    /// This result is of no use for a comparison.
    Unknown(&'a Record),
    Different {
        text: String,
        is_allowed: bool,
    },
}

impl Change<'_> {
    pub fn exit_code(&self) -> u8 {
        match self {
            Self::None | Self::Different { is_allowed: true, .. } => 0,
            Self::Different { .. } => 1,
            Self::Unknown(_) => 125,
        }
    }
}

/// Each scenario that has both results, with the newer of them. Empty unless there are two releases.
pub fn changes(results: &Results) -> Vec<(&Record, Change<'_>)> {
    let [old, new] = results.asked.releases.iter().collect::<Vec<_>>()[..] else { return Vec::new() };
    let (cells, allow_fixes) = (results.by_cell(), results.asked.compare.is_some_and(|it| it.allow_fixes));
    let pairs =
        results.asked.scenarios.iter().filter_map(|it| Some([*cells.get(&(it, old))?, *cells.get(&(it, new))?]));
    pairs.map(|pair| (pair[1], change(pair, allow_fixes))).collect()
}

fn change(pair @ [old, new]: [&Record; 2], allow_fixes: bool) -> Change<'_> {
    if let Some(record) = pair.into_iter().find(|it| it.judgement.verdict.is_inconclusive()) {
        return Change::Unknown(record);
    }
    let behaviours = pair.map(|record| Behaviour::of(record.judgement.verdict));
    let is_allowed = allow_fixes && behaviours == [Some(Behaviour::Wrong), Some(Behaviour::Right)];
    difference(old, new).map_or(Change::None, |text| Change::Different { text, is_allowed })
}

/// `None` if both have the same verdict, and the same output at every step.
fn difference(old: &Record, new: &Record) -> Option<String> {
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
