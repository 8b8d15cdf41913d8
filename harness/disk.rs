//! Reading the user's text files, and writing files so that nobody ever sees half of one.
//!
//! Results and caches are read by other processes, and by the next run after a kill. Each file is
//! therefore written as a draft in the same folder, and renamed once it is whole.

use std::fs::{File, Permissions};
use std::io::{self, BufWriter, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use serde::Serialize;
use tempfile::{NamedTempFile, PersistError};

use crate::error::{Doing, Result};
use crate::interrupt::on_interrupt;

/// The text of a file in UTF-8 or, as Windows' tools save it, with a byte order mark or in UTF-16.
pub fn read_text(path: &Path) -> io::Result<String> {
    let bytes = std::fs::read(path)?;
    let (text, _encoding, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if is_malformed {
        return Err(io::Error::other("it is not UTF-8"));
    }
    Ok(text.into_owned())
}

/// Replaces a file with indented JSON, in one step.
pub fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    write_whole(path, |file| {
        write_indented(file, value).doing(format!("write {}", path.display()))
    })
}

fn write_indented(file: &mut File, value: &impl Serialize) -> io::Result<()> {
    let mut file = BufWriter::new(file);
    serde_json::to_writer_pretty(&mut file, value)?;
    writeln!(file)?;
    file.flush()
}

/// Replaces a file in one step. `write` is given the draft, which it may also read back.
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
    put_in_place: impl FnOnce(NamedTempFile) -> Result<File, PersistError>,
) -> Result<()> {
    let operation = format!("write {}", path.display());
    // A temporary file is private by default. This mode leaves the choice to the user's umask.
    let mut draft = tempfile::Builder::new()
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(path.parent().unwrap_or(Path::new(".")))
        .doing(&operation)?;
    let draft_path = draft.path().to_owned();
    let _remove_draft = on_interrupt(|| {
        let _ = std::fs::remove_file(draft_path);
    });
    write(draft.as_file_mut())?;
    put_in_place(draft).doing(operation)?;
    Ok(())
}
