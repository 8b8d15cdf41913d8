//! The regular expressions of `matches`.
//!
//! Compiling one is slow, and a file may have thousands. So [`check`], which runs while a file is
//! read, works from the syntax alone, and a pattern is compiled only when its step is performed.

use std::sync::LazyLock;

use regex::{Regex, RegexBuilder};
use regex_syntax::hir::{Class, Hir, HirKind, Look};

use crate::error::{Error, Result};

/// The regex crate's own limit on a compiled pattern, in bytes.
const SIZE_LIMIT: usize = 10 << 20;
/// A pattern that [`check`] lets through may be a few times larger than its estimate, and saved
/// values add to it.
const SIZE_LIMIT_IN_A_RUN: usize = 16 * SIZE_LIMIT;

/// Refuses a pattern that is invalid, too large, or sure to match, and says why.
pub fn check(pattern: &str) -> Result<(), String> {
    // Folding the case of a large class is slow, and changes nothing that is checked here. So the
    // flag `i` is swapped for `U`, which costs nothing. An error is taken from the real pattern.
    static IGNORE_CASE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(\(\?[msxRu]*)i").expect("the pattern is valid"));
    let parse = |pattern: &str| {
        regex_syntax::ParserBuilder::new()
            .multi_line(true)
            .build()
            .parse(pattern)
            .map_err(Box::new)
    };
    let syntax = parse(&IGNORE_CASE.replace_all(pattern, "${1}U")).or_else(|_| parse(pattern));
    let syntax = syntax.map_err(|cause| format!("this is no regular expression: {cause}"))?;
    if least_size(&syntax) > SIZE_LIMIT {
        compile(pattern, SIZE_LIMIT)
            .map_err(|cause| format!("this regular expression is too large: {cause}"))?;
    }
    if matches_anything(&syntax) {
        return Err(
            "this matches every output; ask for at least one character, as with `+` for `*`"
                .to_owned(),
        );
    }
    Ok(())
}

/// Whether the pattern matches in one of the texts.
pub fn is_found(pattern: &str, texts: &[&str]) -> Result<bool> {
    let regex = compile(pattern, SIZE_LIMIT_IN_A_RUN).map_err(|cause| {
        Error::caller(format!(
            "with its saved values, this is no regular expression: {cause}"
        ))
        .caused_by(cause)
    })?;
    // A pattern such as `^\d*$` must not hold just because stderr is empty, or because nothing
    // follows the last newline.
    let is_found_in = |text: &&str| {
        let is_past_last_line =
            |start| start == text.len() && (text.is_empty() || text.ends_with('\n'));
        regex
            .find(text)
            .is_some_and(|found| !is_past_last_line(found.start()))
    };
    Ok(texts.iter().any(is_found_in)
        || (texts.iter().all(|text| text.is_empty()) && regex.is_match("")))
}

fn compile(pattern: &str, size_limit: usize) -> Result<Regex, regex::Error> {
    RegexBuilder::new(pattern)
        .multi_line(true)
        .size_limit(size_limit)
        .build()
}

/// A low estimate of the compiled size, in bytes.
fn least_size(syntax: &Hir) -> usize {
    match syntax.kind() {
        HirKind::Empty | HirKind::Look(_) => 24,
        HirKind::Literal(text) => 24 * text.0.len(),
        HirKind::Class(Class::Unicode(class)) if !class.is_ascii() => 32 * class.ranges().len(),
        HirKind::Class(_) => 32,
        HirKind::Capture(group) => least_size(&group.sub),
        HirKind::Repetition(it) => {
            least_size(&it.sub).saturating_mul(it.max.unwrap_or(it.min).max(1) as usize)
        }
        HirKind::Concat(parts) | HirKind::Alternation(parts) => {
            parts.iter().map(least_size).fold(0, usize::saturating_add)
        }
    }
}

/// Whether the pattern is sure to match any text: at its start, at the end of its first line, or
/// over all of that line.
fn matches_anything(syntax: &Hir) -> bool {
    let is_whole_line = match syntax.kind() {
        HirKind::Capture(group) => return matches_anything(&group.sub),
        HirKind::Alternation(choices) => return choices.iter().any(matches_anything),
        HirKind::Concat(parts) => matches_any_line(parts),
        _ => false,
    };
    is_whole_line || may_be_empty(syntax, STARTS) || may_be_empty(syntax, ENDS)
}

/// Whether these parts are a `.*` with nothing around it that could fail, as in `^.*$`.
fn matches_any_line(parts: &[Hir]) -> bool {
    for (index, part) in parts.iter().enumerate() {
        if let Some(ends) = reach_of(part) {
            let (before, after) = (&parts[..index], &parts[index + 1..]);
            return before.iter().all(|part| may_be_empty(part, STARTS))
                && after.iter().all(|part| may_be_empty(part, ends));
        }
    }
    false
}

/// The anchors that hold at the start of any text.
const STARTS: &[Look] = &[Look::Start, Look::StartLF];
/// The anchors that hold at the end of any line.
const ENDS: &[Look] = &[Look::EndLF];

/// Whether it matches the empty text wherever these anchors hold.
fn may_be_empty(syntax: &Hir, anchors: &[Look]) -> bool {
    match syntax.kind() {
        HirKind::Empty => true,
        HirKind::Look(anchor) => anchors.contains(anchor),
        HirKind::Literal(_) | HirKind::Class(_) => false,
        HirKind::Capture(group) => may_be_empty(&group.sub, anchors),
        HirKind::Repetition(it) => it.min == 0 || may_be_empty(&it.sub, anchors),
        HirKind::Concat(parts) => parts.iter().all(|part| may_be_empty(part, anchors)),
        HirKind::Alternation(choices) => choices.iter().any(|choice| may_be_empty(choice, anchors)),
    }
}

/// If this is `.*` or something wider, the anchors that it is sure to reach.
fn reach_of(syntax: &Hir) -> Option<&'static [Look]> {
    match syntax.kind() {
        HirKind::Capture(group) => reach_of(&group.sub),
        HirKind::Repetition(it) if it.min == 0 && it.max.is_none() => {
            let HirKind::Class(Class::Unicode(class)) = it.sub.kind() else {
                return None;
            };
            let mut left_out = class.clone();
            left_out.negate();
            match left_out.ranges() {
                [] => Some(&[Look::End, Look::EndLF]),
                [only] if (only.start(), only.end()) == ('\n', '\n') => Some(ENDS),
                _ => None,
            }
        }
        _ => None,
    }
}
