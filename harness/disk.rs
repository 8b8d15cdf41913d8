//! Writing files so that nobody ever sees half of one.

use std::fs::{File, Permissions};
use std::io::{BufWriter, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use serde::Serialize;

use crate::error::{Doing, Result};
use crate::interrupt::on_interrupt;

pub fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    write_whole(path, |file| {
        let mut file = BufWriter::new(file);
        let written = serde_json::to_writer_pretty(&mut file, value).map_err(std::io::Error::from);
        written.and_then(|()| writeln!(file)).and_then(|()| file.flush()).doing(format!("write {}", path.display()))
    })
}

/// Replaces a file in one step.
pub fn write_whole(path: &Path, write: impl FnOnce(&mut File) -> Result<()>) -> Result<()> {
    let operation = format!("write {}", path.display());
    let mut draft = tempfile::Builder::new()
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(path.parent().unwrap_or(Path::new(".")))
        .doing(&operation)?;
    let draft_path = draft.path().to_owned();
    let _tidy = on_interrupt(|| drop(std::fs::remove_file(draft_path)));
    write(draft.as_file_mut())?;
    draft.persist(path).map(drop).doing(operation)
}
