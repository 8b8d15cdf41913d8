//! Joins the results of shards, or of separate runs, into those of one run.
//!
//! `salt-assay report` calls this, and its exit status is often a pipeline's gate. Most of the code
//! therefore refuses parts that would give a misleading whole: a missing shard, a result that is
//! given twice, or runs that are judged by different rules.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::results::{Asked, Comparing, Results};
use super::shard::Shard;
use crate::error::{Error, Result};

/// Some results, with the path of their file for use in messages.
pub type Part = (PathBuf, Results);

/// Joins the parts, or says why they do not belong together.
pub fn merge(parts: &[Part]) -> Result<Results> {
    check_shards(parts)?;
    check_same_code(parts)?;
    check_no_result_is_repeated(parts)?;

    let asked = Asked {
        flags: common_flags(parts),
        compare: common_comparison(parts)?,
        strict: parts.iter().any(|(_, part)| part.asked.strict),
        invert: common_invert(parts)?,
        ..Asked::default()
    };
    let mut merged = Results::begin(asked, None);
    for (_, part) in parts {
        merged.asked.scenarios.extend(part.asked.scenarios.clone());
        merged.asked.releases.extend(part.asked.releases.clone());
        for scope in &part.asked.affected_by {
            if !merged.asked.affected_by.contains(scope) {
                merged.asked.affected_by.push(scope.clone());
            }
        }
        merged.records.extend_from_slice(&part.records);
    }
    merged.complete = parts.iter().all(|(_, part)| part.complete);
    merged.sort();

    if merged.complete {
        check_coverage(parts, &merged)?;
    }
    Ok(merged)
}

/// Returns the flags that all parts were run with, or no flags if they differ.
fn common_flags(parts: &[Part]) -> String {
    let Some((_, first)) = parts.first() else {
        return String::new();
    };
    let flags = &first.asked.flags;
    if parts.iter().all(|(_, part)| part.asked.flags == *flags) {
        flags.clone()
    } else {
        String::new()
    }
}

/// `--invert` swaps the exit status of a whole run, so either every part has it or none does.
fn common_invert(parts: &[Part]) -> Result<bool> {
    let inverted = parts.iter().find(|(_, part)| part.asked.invert);
    let plain = parts.iter().find(|(_, part)| !part.asked.invert);
    if let (Some((inverted, _)), Some((plain, _))) = (inverted, plain) {
        return Err(Error::caller(format!(
            "{} was run with --invert, and {} not; report them one by one",
            inverted.display(),
            plain.display()
        )));
    }
    Ok(inverted.is_some())
}

/// A comparison is judged by its differences, and an ordinary run by its verdicts. If one part is a
/// comparison, all of them must therefore be the same comparison.
fn common_comparison(parts: &[Part]) -> Result<Option<Comparing>> {
    let comparison = parts.iter().find(|(_, part)| part.asked.compare.is_some());
    let Some((first_path, first)) = comparison else {
        return Ok(None);
    };
    for (path, part) in parts {
        // The order of the releases says which one is the old one, and `==` on sets ignores it.
        let has_same_releases = part.asked.releases.iter().eq(&first.asked.releases);
        if part.asked.compare != first.asked.compare || !has_same_releases {
            return Err(Error::caller(format!(
                "{} is a comparison, and {} is not one of the same two releases with the same \
                 --allow-fixes; report them one by one",
                first_path.display(),
                path.display()
            )));
        }
    }
    Ok(first.asked.compare)
}

/// Two results for one scenario and release may disagree, and nothing says which one is meant.
fn check_no_result_is_repeated(parts: &[Part]) -> Result<()> {
    let mut origins = HashMap::new();
    for (path, part) in parts {
        for record in &part.records {
            if let Some(first_path) = origins.insert(record.cell(), path) {
                return Err(Error::caller(format!(
                    "{} on {} is in both {} and {}; give only the results that should count",
                    record.scenario,
                    record.salt,
                    first_path.display(),
                    path.display()
                )));
            }
        }
    }
    Ok(())
}

/// One name, such as `../salt`, may have stood for different commits in different jobs.
fn check_same_code(parts: &[Part]) -> Result<()> {
    let mut first_seen = HashMap::new();
    for (path, part) in parts {
        for record in &part.records {
            // A published release has no fingerprint, because its number identifies it.
            if record.code.is_empty() {
                continue;
            }
            let (code, first_path) = *first_seen
                .entry(&record.salt)
                .or_insert((&record.code, path));
            if *code != record.code {
                return Err(Error::caller(format!(
                    "{} is different code in {} and in {}; give every job the same commit",
                    record.salt,
                    first_path.display(),
                    path.display()
                )));
            }
        }
    }
    Ok(())
}

/// Checks that the shards together have every result that their run asked for.
///
/// Two builds of salt-assay may split a run differently. Each can then finish its shard while some
/// of the work is done by neither.
fn check_coverage(parts: &[Part], merged: &Results) -> Result<()> {
    let cells = merged.by_cell();
    for (path, part) in parts {
        if part.shard.is_none() {
            continue;
        }
        for scenario in &part.asked.scenarios {
            for release in &part.asked.releases {
                if !cells.contains_key(&(scenario.as_str(), release.as_str())) {
                    return Err(Error::caller(format!(
                        "no shard of the run in {} has {scenario} on {release}; \
                         run every shard with the same salt-assay",
                        path.display()
                    )));
                }
            }
        }
    }
    Ok(())
}

/// A part that is one shard of a larger run.
struct ShardPart<'a> {
    path: &'a Path,
    asked: &'a Asked,
    shard: Shard,
}

/// Checks that every run with a shard among the parts has each of its shards there exactly once.
fn check_shards(parts: &[Part]) -> Result<()> {
    let mut shards = Vec::new();
    for (path, part) in parts {
        if let Some(shard) = part.shard {
            let asked = &part.asked;
            shards.push(ShardPart { path, asked, shard });
        }
    }

    for &ShardPart { path, asked, shard } in &shards {
        let (same_run, other_runs): (Vec<_>, Vec<_>) = shards
            .iter()
            .partition(|other| other.asked == asked && other.shard.of == shard.of);

        let mut copies = same_run.iter().filter(|other| other.shard == shard);
        if let (Some(first), Some(second)) = (copies.next(), copies.next()) {
            return Err(Error::caller(format!(
                "shard {shard} is repeated, in {} and {}; give it once",
                first.path.display(),
                second.path.display()
            )));
        }

        let is_missing = |&number: &usize| same_run.iter().all(|it| it.shard.number != number);
        if let Some(missing) = (1..=shard.of).find(is_missing) {
            let remedy = match other_runs.first() {
                Some(other) => format!(
                    "{} is of another run: start every shard with the same scenarios, releases, \
                     flags and count",
                    other.path.display()
                ),
                None => "give the results of every shard".to_owned(),
            };
            return Err(Error::caller(format!(
                "shard {missing}/{} of the run in {} is missing; {remedy}",
                shard.of,
                path.display()
            )));
        }
    }
    Ok(())
}
