//! A bisect's result, as Markdown to paste into an issue.

use super::markdown::{escaped, fenced, folded};
use crate::release::Version;
use crate::run::{Behaviour, LineSearch, Record, first_changed};
use crate::salt::without_private_keys;
use crate::scenario::{Body, Scenario};
use crate::util::printable;

pub fn markdown(scenario: &Scenario, command: &str, lines: &[LineSearch], trials: &[(Version, Record)]) -> String {
    let mut blocks = vec![format!("### {}", escaped(&scenario.rule))];
    blocks.push(lines.iter().map(|line| format!("- {}", finding(line))).collect::<Vec<_>>().join("\n"));

    let mut trials: Vec<_> = trials.iter().collect();
    trials.sort_by_key(|(release, _)| *release);
    let rows = trials.iter().map(|(release, record)| {
        format!("\n| {release} | {} | {} |", record.python.as_deref().unwrap_or("-"), record.judgement.verdict)
    });
    blocks.push(format!("| release | Python | verdict |\n| --- | --- | --- |{}", rows.collect::<String>()));

    let beside_change = lines.iter().find_map(LineSearch::change).map(|(before, after)| [before.0, after.0]);
    let wrong = trials.iter().filter(|(_, record)| Behaviour::of(record.judgement.verdict) == Some(Behaviour::Wrong));
    if let Some((release, record)) =
        wrong.max_by_key(|(release, _)| beside_change.is_some_and(|pair| pair.contains(release)))
    {
        blocks.push(folded(&format!("What goes wrong on {release}"), &fenced("text", &record.judgement.detail)));
    }
    if let Body::File(file) = &scenario.body {
        blocks.push(folded("The scenario", &fenced("yaml", &file.source)));
    }
    blocks.push(format!("Found in {} runs by:\n\n    {command}", trials.len()));
    let undecided = if lines.iter().all(was_compared) { "none" } else { "unknown" };
    blocks.push(format!(
        "first changed: {}",
        first_changed(lines).map_or_else(|| undecided.to_owned(), |it| it.to_string())
    ));
    printable(&without_private_keys(&blocks.join("\n\n")))
}

/// False for a line in which errors left fewer than two releases to compare.
pub fn was_compared(line: &LineSearch) -> bool {
    line.ends.is_some_and(|(oldest, newest)| oldest != newest || line.stepped_over.is_empty())
}

fn finding(search: &LineSearch) -> String {
    let word = |behaviour| if behaviour == Behaviour::Right { "right" } else { "wrong" };
    let mut text = match search.ends {
        None => "no release could be tested.".to_owned(),
        Some((only, newest)) if only == newest => format!("only {} was tested, and it is {}.", only.0, word(only.1)),
        Some((oldest, newest)) if oldest.1 == newest.1 => {
            format!(
                "both ends agree: {} and {} are {}. A change between them that was undone would not show.",
                oldest.0,
                newest.0,
                word(oldest.1)
            )
        }
        Some((before, after)) => {
            let change = if after.1 == Behaviour::Right { "fixed" } else { "broke" };
            format!("**{change} in {}**; {} is {}.", after.0, before.0, word(before.1))
        }
    };
    if !search.stepped_over.is_empty() {
        let names: Vec<_> = search.stepped_over.iter().map(Version::to_string).collect();
        text += &format!(" Stepped over {}, which could not tell.", names.join(", "));
    }
    if search
        .change()
        .is_some_and(|(before, after)| search.stepped_over.iter().any(|it| (before.0..after.0).contains(it)))
    {
        text += " The change may have come with one of those.";
    }
    format!("{}: {text}", search.line)
}
