//! The properties of one writer.
//!
//! Each class of input is a case with a verdict of its own, so that a release with a known bug in
//! one class is still held to the others.

use super::case::Ending::{self, Commit, Exception, Sigkill};
use super::case::{Attributes, Case, SET_ID, Write};
use super::generate::{Target, cases};
use super::probe::{Attempt, File, Probe};
use super::search::{Effort, Findings, search};
use crate::support::*;

const EFFORT: Effort = Effort {
    cases: 256,
    shrink_steps: 1000,
};

/// A new file gets the mode, owner and group that a plain `open` would give it, and its content.
#[apply(scenario!)]
fn new_file_is_like_plain_open(salt: &Salt) -> Result<Observation> {
    for_every_write(salt, Target::New, &[Commit], false, |findings, step| {
        expect_written(findings, step, step.case.plain_open());
    })
}

/// A replaced file keeps its mode, owner and group, and gets the new content.
#[apply(scenario!)]
#[case::plain_modes(false)]
#[case::set_id_modes(true)]
fn replaced_file_keeps_attributes(salt: &Salt, set_id: bool) -> Result<Observation> {
    for_every_write(
        salt,
        Target::Replaceable { set_id },
        &[Commit],
        false,
        |findings, step| {
            expect_written(
                findings,
                step,
                step.case.existing.unwrap_or(step.case.plain_open()),
            );
        },
    )
}

/// A reader that runs beside the writer sees the old content or the new, never a part.
#[apply(scenario!)]
fn reader_sees_old_or_new(salt: &Salt) -> Result<Observation> {
    for_every_write(
        salt,
        Target::NewOrReplaceable,
        &[Commit, Exception, Sigkill],
        true,
        |findings, step| {
            let old = step.before.map(|file| file.digest.clone());
            let new = (step.write.ending == Commit).then(|| Some(step.write.digest()));
            let others = step
                .attempt
                .read
                .iter()
                .filter(|&seen| *seen != old && Some(seen) != new.as_ref());
            findings.expect_equal("the reader saw something else", others.count(), 0);
        },
    )
}

/// A write that fails leaves the target as it was, and no temporary file.
#[apply(scenario!)]
#[case::exception(Target::NewOrReplaceable, &[Exception, Commit])]
#[case::sigkill(Target::NewOrReplaceable, &[Sigkill, Commit])]
#[case::foreign_owner(Target::Foreign, &[Commit])]
fn failed_write_changes_nothing(
    salt: &Salt,
    target: Target,
    endings: &'static [Ending],
) -> Result<Observation> {
    for_every_write(salt, target, endings, false, |findings, step| {
        let Attempt {
            ended,
            target: after,
            litter,
            ..
        } = step.attempt;
        match step.write.ending {
            Exception => findings.expect_equal("the exception is lost", ended.as_str(), "Aborted"),
            Sigkill => {
                findings.expect_equal("the writer outlived SIGKILL", ended.as_str(), "killed")
            }
            Commit if ended == "done" => {
                let owner = |file: &File| (file.attributes.uid, file.attributes.gid);
                findings.expect_equal(
                    "the file changed hands",
                    after.as_ref().map(owner),
                    step.before.or(after.as_ref()).map(owner),
                );
                return findings.expect_equal(
                    "a successful write leaves a temporary file",
                    *litter,
                    0,
                );
            }
            Commit => {}
        }
        findings.expect_equal("the target changed", after.as_ref(), step.before);
        findings.expect_equal("a temporary file is left", *litter, 0);
    })
}

/// One write of a case, with the file as it was before.
struct Step<'a> {
    case: &'a Case,
    write: &'a Write,
    before: Option<&'a File>,
    attempt: &'a Attempt,
}

fn for_every_write(
    salt: &Salt,
    target: Target,
    endings: &'static [Ending],
    reader: bool,
    check: impl Fn(&mut Findings, &Step),
) -> Result<Observation> {
    let mut probe = Probe::start(salt)?;
    search(salt, &EFFORT, &cases(target, endings, reader), |case| {
        let report = probe.carry_out(case)?;
        let (mut findings, mut before) = (Findings::default(), report.before.as_ref());
        for (write, attempt) in case.writes.iter().zip(&report.writes) {
            check(
                &mut findings,
                &Step {
                    case,
                    write,
                    before,
                    attempt,
                },
            );
            before = attempt.target.as_ref();
        }
        Ok(findings.0)
    })
}

fn expect_written(findings: &mut Findings, step: &Step, right: Attributes) {
    findings.expect_equal("the write failed", step.attempt.ended.as_str(), "done");
    let Some(File {
        attributes: seen,
        digest,
    }) = &step.attempt.target
    else {
        return findings.expect_equal("there is no file", false, true);
    };
    let kind = match seen.mode {
        mode if mode | (right.mode & SET_ID) == right.mode => "a set-id bit is dropped",
        // This is the mode with which the temporary file is made, before anything sets it.
        mode if mode == 0o600 & !step.case.writer.umask => "the mode is the temporary file's",
        _ => "the mode differs",
    };
    findings.expect_equal(
        kind,
        format!("{:04o}", seen.mode),
        format!("{:04o}", right.mode),
    );
    findings.expect_equal(
        "the owner or group differs",
        (seen.uid, seen.gid),
        (right.uid, right.gid),
    );
    findings.expect_equal("the content differs", digest, &step.write.digest());
}
