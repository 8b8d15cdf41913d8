//! Brings in files from beside a scenario, and from nowhere else on the host.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::model::{File, Node};

const MAX_ENTRIES: usize = 20_000;
const MAX_BYTES: u64 = 64 << 20;

pub struct Importer<'a> {
    folder: Option<&'a Path>,
    entries: usize,
    bytes: u64,
}

impl<'a> Importer<'a> {
    pub fn new(folder: Option<&'a Path>) -> Self {
        Self {
            folder,
            entries: 0,
            bytes: 0,
        }
    }

    /// Gives the node what is in `source`, below `target`.
    pub fn import(&mut self, source: &str, target: &str, node: &mut Node) -> Result<(), String> {
        let folder = self
            .folder
            .ok_or("a scenario from a pipe has no folder to bring files from; save it to a file")?;
        let root = folder
            .canonicalize()
            .map_err(|cause| format!("cannot find the scenario's folder: {cause}"))?;
        let mut pending = vec![(PathBuf::from(source), target.to_owned(), 0)];
        while let Some((source, target, depth)) = pending.pop() {
            let unreadable = |cause: std::io::Error| {
                format!(
                    "cannot read `{}` beside this file: {cause}",
                    source.display()
                )
            };
            let real = root.join(&source).canonicalize().map_err(unreadable)?;
            if !real.starts_with(&root) {
                return Err(format!(
                    "`{}` leads outside this file's folder; copy what is needed into it",
                    source.display()
                ));
            }
            let metadata = real.metadata().map_err(unreadable)?;
            self.count(if metadata.is_file() {
                metadata.len()
            } else {
                0
            })?;
            if metadata.is_dir() {
                let mut above = source.ancestors().skip(1).take(depth);
                if root.join(&source).is_symlink()
                    && above.any(|it| root.join(it).canonicalize().is_ok_and(|it| it == real))
                {
                    return Err(format!(
                        "`{}` is a link to a folder that it is in; remove it",
                        source.display()
                    ));
                }
                let pending_before = pending.len();
                for entry in real.read_dir().map_err(unreadable)? {
                    let name = entry.map_err(unreadable)?.file_name();
                    let name = name
                        .to_str()
                        .ok_or_else(|| format!("the name {name:?} is not UTF-8; rename it"))?;
                    if name != ".git" {
                        pending.push((source.join(name), format!("{target}/{name}"), depth + 1));
                    }
                }
                if pending.len() == pending_before {
                    Arc::make_mut(&mut node.empty_folders).insert(target);
                }
            } else if metadata.is_file() {
                let mode = if metadata.permissions().mode() & 0o100 == 0 {
                    0o644
                } else {
                    0o755
                };
                let file = File {
                    mode,
                    ..File::of(std::fs::read(&real).map_err(unreadable)?)
                };
                node.add_file(&target, file);
            } else {
                return Err(format!(
                    "`{}` is neither a file nor a folder; remove it",
                    source.display()
                ));
            }
        }
        Ok(())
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
