//! A bisect's result, as Markdown to paste into an issue.

use super::markdown::{escaped, fenced, folded};
use super::signature::particular_text;
use crate::release::Version;
use crate::run::{Behaviour, Conclusion, LineSearch, Record};
use crate::salt::without_private_keys;
use crate::scenario::{Body, Scenario};
use crate::text::printable;

pub fn markdown(
    scenario: &Scenario,
    command: &str,
    lines: &[LineSearch],
    conclusion: &Conclusion,
    trials: &[(Version, Record)],
) -> String {
    let mut blocks = vec![format!("### {}", escaped(&scenario.rule))];
    let findings = lines
        .iter()
        .map(|line| format!("- {}{}", finding(line), several_faults(line, trials)));
    blocks.push(findings.collect::<Vec<_>>().join("\n"));

    let mut trials: Vec<_> = trials.iter().collect();
    trials.sort_by_key(|(release, _)| *release);
    let rows = trials.iter().map(|(release, record)| {
        format!(
            "\n| {release} | {} | {} |",
            record.python.as_deref().unwrap_or("-"),
            record.judgement.verdict
        )
    });
    blocks.push(format!(
        "| release | Python | verdict |\n| --- | --- | --- |{}",
        rows.collect::<String>()
    ));

    let beside_change = lines
        .iter()
        .find_map(LineSearch::change)
        .map(|(before, after)| [before.0, after.0]);
    let wrong = trials
        .iter()
        .filter(|(_, record)| Behaviour::of(record.judgement.verdict) == Some(Behaviour::Wrong));
    if let Some((release, record)) =
        wrong.max_by_key(|(release, _)| beside_change.is_some_and(|pair| pair.contains(release)))
    {
        blocks.push(folded(
            &format!("What goes wrong on {release}"),
            &fenced("text", &record.judgement.detail),
        ));
    }
    if let Body::File(file) = &scenario.body {
        blocks.push(folded("The scenario", &fenced("yaml", &file.source)));
    }
    blocks.push(format!(
        "Found in {} runs by:\n\n    {command}",
        trials.len()
    ));
    let first_changed = match conclusion {
        Conclusion::FirstChanged(release) => release.to_string(),
        Conclusion::ChangedBy(release, others) => {
            format!(
                "unknown; by {release}, and may have come with {}",
                list(others)
            )
        }
        Conclusion::NoChange => "none".to_owned(),
        Conclusion::Unknown => "unknown".to_owned(),
    };
    blocks.push(format!("first changed: {first_changed}"));
    printable(&without_private_keys(&blocks.join("\n\n")))
}

fn list(releases: &[Version]) -> String {
    releases
        .iter()
        .map(Version::to_string)
        .collect::<Vec<_>>()
        .join(", ")
}

/// A bisect follows right and wrong. If the wrong releases are wrong in different ways, its answer is about just one of them.
fn several_faults(search: &LineSearch, trials: &[(Version, Record)]) -> String {
    let is_wrong =
        |record: &Record| Behaviour::of(record.judgement.verdict) == Some(Behaviour::Wrong);
    let mut wrong: Vec<_> = trials
        .iter()
        .filter(|it| it.0.line_name() == search.line && is_wrong(&it.1))
        .collect();
    wrong.sort_by_key(|(release, _)| *release);
    let step = |record: &Record| record.failed_step.as_ref().map(|step| step.number);
    let symptom = |record: &Record| {
        record
            .observed
            .clone()
            .or_else(|| particular_text(record.failed_step.as_ref()?))
    };

    let what = if wrong
        .windows(2)
        .any(|pair| step(&pair[0].1) != step(&pair[1].1))
    {
        let steps = wrong
            .iter()
            .map(|(release, record)| format!("step {} on {release}", step(record).unwrap_or(0)));
        format!(
            "the failing steps differ ({})",
            steps.collect::<Vec<_>>().join(", ")
        )
    } else if let Some(pair) = wrong
        .windows(2)
        .find(|pair| symptom(&pair[0].1) != symptom(&pair[1].1))
    {
        format!("{} and {} go wrong in different ways", pair[0].0, pair[1].0)
    } else {
        return String::new();
    };
    format!(" **Warning:** {what}, so this may be more than one bug, each with its own range.")
}

fn finding(search: &LineSearch) -> String {
    let word = |behaviour| {
        if behaviour == Behaviour::Right {
            "right"
        } else {
            "wrong"
        }
    };
    let is_between = |(before, after): (Version, Version)| {
        search
            .stepped_over
            .iter()
            .any(|it| (before..after).contains(it))
    };
    let hides_change = search
        .change()
        .map(|(before, after)| (before.0, after.0))
        .is_some_and(is_between);
    let mut text = match search.ends {
        None => "no release could be tested.".to_owned(),
        Some((only, newest)) if only == newest => {
            format!("only {} was tested, and it is {}.", only.0, word(only.1))
        }
        Some((oldest, newest)) if oldest.1 == newest.1 => {
            format!(
                "both ends agree: {} and {} are {}. A change between them that was undone would not show.",
                oldest.0,
                newest.0,
                word(oldest.1)
            )
        }
        Some((before, after)) => {
            let change = if after.1 == Behaviour::Right {
                "fixed"
            } else {
                "broke"
            };
            let when = if hides_change { "by" } else { "in" };
            format!(
                "**{change} {when} {}**; {} is {}.",
                after.0,
                before.0,
                word(before.1)
            )
        }
    };
    if !search.stepped_over.is_empty() {
        text += &format!(
            " Stepped over {}, which could not tell.",
            list(&search.stepped_over)
        );
    }
    if hides_change {
        text += " The change may have come with one of those.";
    }
    format!("{}: {text}", search.line)
}
