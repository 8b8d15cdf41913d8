//! Tar archives, the form in which files travel into a container.
//!
//! The engine may be on another machine, so nothing is ever mounted from this one.

use std::io;
use std::path::Path;

/// A tar archive of files that belong to root, each given as relative path, mode and content.
pub fn archive<'a>(
    files: impl IntoIterator<Item = (impl AsRef<Path>, u32, &'a [u8])>,
) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    write_archive(files, &mut bytes)?;
    Ok(bytes)
}

/// Like [`archive`], but writes as it goes, so that the archive is never whole in memory.
pub fn write_archive<'a>(
    files: impl IntoIterator<Item = (impl AsRef<Path>, u32, &'a [u8])>,
    to: impl io::Write,
) -> io::Result<()> {
    let mut archive = tar::Builder::new(to);
    let now = jiff::Timestamp::now();
    for (path, mode, content) in files {
        let mut header = root_header(mode, content.len(), now);
        archive.append_data(&mut header, path, content)?;
    }
    archive.finish()
}

/// The header of an entry that belongs to root.
pub fn root_header(mode: u32, size: usize, modified: jiff::Timestamp) -> tar::Header {
    let mut header = tar::Header::new_gnu();
    header.set_size(size as u64);
    header.set_mode(mode);
    header.set_mtime(modified.as_second().unsigned_abs());
    header.set_uid(0);
    header.set_gid(0);
    header
}
