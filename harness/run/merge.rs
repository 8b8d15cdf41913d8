//! Joins the results of shards, or of separate runs, into those of one run.

use std::collections::HashMap;
use std::path::PathBuf;

use super::{Asked, Comparing, Results};
use crate::error::{Error, Result};

/// Results, and the file that they came from.
pub type Part = (PathBuf, Results);

pub fn merge(parts: &[Part]) -> Result<Results> {
    check_shards(parts)?;
    check_same_code(parts)?;
    let mut merged = Results::begin(Asked::default(), None);
    let mut origins = HashMap::new();
    for (path, results) in parts {
        for record in &results.records {
            if let Some(first) = origins.insert(record.cell(), path) {
                return Err(Error::caller(format!(
                    "{} on {} is in both {} and {}; give only the results that should count",
                    record.scenario,
                    record.salt,
                    first.display(),
                    path.display()
                )));
            }
        }
        merged
            .asked
            .scenarios
            .extend(results.asked.scenarios.iter().cloned());
        merged
            .asked
            .releases
            .extend(results.asked.releases.iter().cloned());
        merged.records.extend(results.records.iter().cloned());
    }
    if let Some((_, first)) = parts
        .first()
        .filter(|(_, first)| parts.iter().all(|it| same_flags(&it.1, first)))
    {
        merged.asked.flags.clone_from(&first.asked.flags);
    }
    merged.asked.compare = common_comparison(parts)?;
    merged.asked.strict = parts.iter().any(|(_, results)| results.asked.strict);
    if let Some((inverted, _)) = parts.iter().find(|(_, results)| results.asked.invert) {
        if let Some((plain, _)) = parts.iter().find(|(_, results)| !results.asked.invert) {
            let (inverted, plain) = (inverted.display(), plain.display());
            return Err(Error::caller(format!(
                "{inverted} was run with --invert, and {plain} not; report them one by one"
            )));
        }
        merged.asked.invert = true;
    }
    merged.complete = parts.iter().all(|(_, results)| results.complete);
    merged.sort();
    check_coverage(parts, &merged).map(|()| merged)
}

/// A comparison is judged by its differences, and a run by its verdicts, so only like can be joined with like.
fn common_comparison(parts: &[Part]) -> Result<Option<Comparing>> {
    let Some((first_path, first)) = parts
        .iter()
        .find(|(_, results)| results.asked.compare.is_some())
    else {
        return Ok(None);
    };
    let is_alike = |asked: &Asked| {
        asked.compare == first.asked.compare && asked.releases.iter().eq(&first.asked.releases)
    };
    match parts.iter().find(|(_, results)| !is_alike(&results.asked)) {
        None => Ok(first.asked.compare),
        Some((path, _)) => Err(Error::caller(format!(
            "{} is a comparison, and {} is not one of the same two releases with the same --allow-fixes; \
             report them one by one",
            first_path.display(),
            path.display()
        ))),
    }
}

/// One name, such as `../salt`, may have stood for different commits in different jobs.
fn check_same_code(parts: &[Part]) -> Result<()> {
    let mut first_seen = HashMap::new();
    for (path, results) in parts {
        for record in results
            .records
            .iter()
            .filter(|record| !record.code.is_empty())
        {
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

/// Builds that split a run differently can each finish a shard, and still leave work undone.
fn check_coverage(parts: &[Part], merged: &Results) -> Result<()> {
    let cells = merged.by_cell();
    for (path, Results { asked, .. }) in parts
        .iter()
        .filter(|(_, part)| merged.complete && part.shard.is_some())
    {
        let mut wanted = asked
            .scenarios
            .iter()
            .flat_map(|it| asked.releases.iter().map(move |release| (it, release)));
        if let Some((scenario, release)) =
            wanted.find(|&(it, release)| !cells.contains_key(&(it, release)))
        {
            return Err(Error::caller(format!(
                "no shard of the run in {} has {scenario} on {release}; run every shard with the same salt-assay",
                path.display()
            )));
        }
    }
    Ok(())
}

fn same_flags(a: &Results, b: &Results) -> bool {
    a.asked.flags == b.asked.flags
}

/// Every run that has a shard here must have each of them, once.
fn check_shards(parts: &[Part]) -> Result<()> {
    let shards = || {
        parts
            .iter()
            .filter_map(|(path, results)| Some((path, &results.asked, results.shard?)))
    };
    for (path, asked, shard) in shards() {
        let (siblings, strangers): (Vec<_>, Vec<_>) =
            shards().partition(|it| it.1 == asked && it.2.of == shard.of);
        if let [first, second, ..] = siblings
            .iter()
            .filter(|it| it.2 == shard)
            .collect::<Vec<_>>()
            .as_slice()
        {
            let (first, second) = (first.0.display(), second.0.display());
            return Err(Error::caller(format!(
                "shard {shard} is repeated, in {first} and {second}; give it once"
            )));
        }
        if let Some(missing) =
            (1..=shard.of).find(|&number| siblings.iter().all(|it| it.2.number != number))
        {
            let remedy = match strangers.first() {
                Some((stranger, ..)) => format!(
                    "{} is of another run: start every shard with the same scenarios, releases, flags and count",
                    stranger.display()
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
