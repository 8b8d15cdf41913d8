//! The form in which files travel into a container.

use std::io;
use std::path::Path;

/// A tar archive of files that belong to root, each given as relative path, mode and content.
pub fn archive<'a>(
    files: impl IntoIterator<Item = (impl AsRef<Path>, u32, &'a [u8])>,
) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    write_archive(files, &mut bytes).map(|()| bytes)
}

/// As [`archive`], for one that need not be whole in memory.
pub fn write_archive<'a>(
    files: impl IntoIterator<Item = (impl AsRef<Path>, u32, &'a [u8])>,
    to: impl io::Write,
) -> io::Result<()> {
    let mut archive = tar::Builder::new(to);
    let now = jiff::Timestamp::now().as_second().unsigned_abs();
    for (path, mode, content) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        header.set_mode(mode);
        header.set_mtime(now);
        header.set_uid(0);
        header.set_gid(0);
        archive.append_data(&mut header, path, content)?;
    }
    archive.finish()
}
