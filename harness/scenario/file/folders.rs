//! Brings in files from beside a scenario, and from nowhere else on the host.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use crate::topology::File;

const MAX_ENTRIES: usize = 20_000;
const MAX_BYTES: u64 = 64 << 20;

pub struct Importer<'a> {
    folder: Option<&'a Path>,
    entries: usize,
    bytes: u64,
}

impl<'a> Importer<'a> {
    pub fn new(folder: Option<&'a Path>) -> Self {
        Self { folder, entries: 0, bytes: 0 }
    }

    /// The files of `source`, by the paths that they get under `target`.
    pub fn import(&mut self, source: &str, target: &str) -> Result<Vec<(String, File)>, String> {
        let folder =
            self.folder.ok_or("a scenario from a pipe has no folder to bring files from; save it to a file")?;
        let root = folder.canonicalize().map_err(|cause| format!("cannot find the scenario's folder: {cause}"))?;
        let mut files = Vec::new();
        let mut pending = vec![(PathBuf::from(source), target.to_owned())];
        while let Some((source, target)) = pending.pop() {
            let unreadable =
                |cause: std::io::Error| format!("cannot read `{}` beside this file: {cause}", source.display());
            let real = root.join(&source).canonicalize().map_err(unreadable)?;
            if !real.starts_with(&root) {
                return Err(format!(
                    "`{}` leads outside this file's folder; copy what is needed into it",
                    source.display()
                ));
            }
            let metadata = real.metadata().map_err(unreadable)?;
            self.count(if metadata.is_file() { metadata.len() } else { 0 })?;
            if metadata.is_dir() {
                for entry in real.read_dir().map_err(unreadable)? {
                    let name = entry.map_err(unreadable)?.file_name();
                    let name = name.to_str().ok_or_else(|| format!("the name {name:?} is not UTF-8; rename it"))?;
                    if name != ".git" {
                        pending.push((source.join(name), format!("{target}/{name}")));
                    }
                }
            } else if metadata.is_file() {
                let mode = if metadata.permissions().mode() & 0o100 == 0 { 0o644 } else { 0o755 };
                files.push((target, File { mode, ..File::of(std::fs::read(&real).map_err(unreadable)?) }));
            } else {
                return Err(format!("`{}` is neither a file nor a folder; remove it", source.display()));
            }
        }
        Ok(files)
    }

    fn count(&mut self, bytes: u64) -> Result<(), String> {
        self.entries += 1;
        self.bytes += bytes;
        if self.entries > MAX_ENTRIES || self.bytes > MAX_BYTES {
            return Err(format!(
                "a scenario may bring in {MAX_ENTRIES} files and {} MiB; name a smaller folder",
                MAX_BYTES >> 20
            ));
        }
        Ok(())
    }
}
