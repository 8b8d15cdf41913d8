//! Reading the user's text files, and writing files so that nobody ever sees half of one.

use std::fs::{File, Permissions};
use std::io::{BufWriter, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use serde::Serialize;
use tempfile::NamedTempFile;

use crate::error::{Doing, Result};
use crate::interrupt::on_interrupt;

/// The text of a file in UTF-8 or, as Windows' tools save it, with a byte order mark or in UTF-16.
pub fn read_text(path: &Path) -> std::io::Result<String> {
    match encoding_rs::UTF_8.decode(&std::fs::read(path)?) {
        (text, _, false) => Ok(text.into_owned()),
        _ => Err(std::io::Error::other("it is not UTF-8")),
    }
}

pub fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    write_whole(path, |file| {
        let mut file = BufWriter::new(file);
        let written = serde_json::to_writer_pretty(&mut file, value).map_err(std::io::Error::from);
        written
            .and_then(|()| writeln!(file))
            .and_then(|()| file.flush())
            .doing(format!("write {}", path.display()))
    })
}

/// Replaces a file in one step.
pub fn write_whole(path: &Path, write: impl FnOnce(&mut File) -> Result<()>) -> Result<()> {
    through_draft(path, write, |draft| draft.persist(path))
}

/// Makes a file in one step, and fails if there is one.
pub fn write_new(path: &Path, write: impl FnOnce(&mut File) -> Result<()>) -> Result<()> {
    through_draft(path, write, |draft| draft.persist_noclobber(path))
}

fn through_draft(
    path: &Path,
    write: impl FnOnce(&mut File) -> Result<()>,
    put_in_place: impl FnOnce(NamedTempFile) -> Result<File, tempfile::PersistError>,
) -> Result<()> {
    let operation = format!("write {}", path.display());
    let mut draft = tempfile::Builder::new()
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(path.parent().unwrap_or(Path::new(".")))
        .doing(&operation)?;
    let draft_path = draft.path().to_owned();
    let _tidy = on_interrupt(|| drop(std::fs::remove_file(draft_path)));
    write(draft.as_file_mut())?;
    put_in_place(draft).map(drop).doing(operation)
}
