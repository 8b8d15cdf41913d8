//! Brings in files from beside a scenario, and from nowhere else on the host.
//!
//! Scenario files get pasted from strangers, so no path and no link may lead out of the file's own
//! folder, unless the user allows a wider one with `--root`. A link that stays inside is followed, and arrives as a copy of what it points to.

use std::ffi::OsStr;
use std::fs::Metadata;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, DirEntry};
use walkdir::WalkDir;

use crate::error::{Error, Result};
use crate::model::{File, Node};

const MAX_ENTRIES: usize = 20_000;
const MAX_BYTES: u64 = 64 << 20;

impl Node {
    /// Copies a folder of this host to an absolute path on the node, by the rules and within the
    /// limits of `folders` in a scenario file.
    pub fn folder(mut self, path: &str, source: impl AsRef<Path>) -> Result<Self> {
        let source = source.as_ref();
        let imported = Importer::new(Folder::OnHost(source, None)).import(
            ".",
            path.trim_end_matches('/'),
            &mut self,
        );
        imported.map_err(|why| Error::caller(why).within(&source.display().to_string()))?;
        Ok(self)
    }
}

/// The folder that a scenario file is in.
#[derive(Clone, Copy)]
pub enum Folder<'a> {
    /// With the folder that `--root` allows too, as a canonical path.
    OnHost(&'a Path, Option<&'a Path>),
    BuiltIn(&'a Dir<'a>),
    /// The scenario came through a pipe.
    None,
}

/// Counts all that one scenario brings in, on whichever nodes.
pub struct Importer<'a> {
    folder: Folder<'a>,
    entries: usize,
    bytes: u64,
    /// The files and folders of this host that it has read.
    pub sources: Vec<PathBuf>,
}

impl<'a> Importer<'a> {
    pub fn new(folder: Folder<'a>) -> Self {
        Self {
            folder,
            entries: 0,
            bytes: 0,
            sources: Vec::new(),
        }
    }

    /// Gives the node what is in `source`, below `target`.
    pub fn import(&mut self, source: &str, target: &str, node: &mut Node) -> Result<(), String> {
        match self.folder {
            Folder::OnHost(folder, root) => {
                self.sources.push(folder.join(source));
                node.imports.insert(target.to_owned());
                self.import_from_host(folder, root, source, target, node)
            }
            Folder::BuiltIn(folder) => {
                let Some(entry) = folder.get_entry(folder.path().join(source)) else {
                    return Err(format!(
                        "there is no `{source}` in this file's folder; copy it there"
                    ));
                };
                import_built_in(entry, target, node);
                Ok(())
            }
            Folder::None => Err(
                "a scenario from a pipe has no folder to bring files from; save it to a file"
                    .into(),
            ),
        }
    }

    fn import_from_host(
        &mut self,
        folder: &Path,
        root: Option<&Path>,
        source: &str,
        target: &str,
        node: &mut Node,
    ) -> Result<(), String> {
        let folder = folder
            .canonicalize()
            .map_err(|cause| format!("cannot find the scenario's folder: {cause}"))?;
        let top = folder.join(source);
        let below_top = |path: &Path| path.strip_prefix(&top).unwrap_or(path).to_owned();
        // Messages name a path as the scenario would write it.
        let as_written = |path: &Path| {
            Path::new(source)
                .iter()
                .chain(&below_top(path))
                .collect::<PathBuf>()
        };

        let walk = WalkDir::new(&top).follow_links(true).into_iter();
        for entry in
            walk.filter_entry(|entry| entry.depth() == 0 || !is_left_out(entry.file_name()))
        {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    // The walk gives no path for a folder that it reached through a link.
                    let Some(path) = error.path() else {
                        return Err(format!("cannot follow a link in `{source}`: {error}"));
                    };
                    // A link is followed before the filter sees it, and this one may lead nowhere.
                    if error.depth() > 0 && path.ends_with(".git") {
                        continue;
                    }
                    return Err(walk_failure(&as_written(path), &error));
                }
            };
            let (path, shown) = (entry.path(), as_written(entry.path()));
            let mut on_node = target.to_owned();
            for name in &below_top(path) {
                let name = name
                    .to_str()
                    .ok_or_else(|| format!("the name {name:?} is not UTF-8; rename it"))?;
                on_node = format!("{on_node}/{name}");
            }
            let real = path
                .canonicalize()
                .map_err(|cause| unreadable(&shown, &cause))?;
            if !real.starts_with(&folder) && !root.is_some_and(|root| real.starts_with(root)) {
                return Err(format!(
                    "`{}` leads outside this file's folder; copy what is needed into it, \
                     or allow a folder that has both with --root",
                    shown.display()
                ));
            }
            self.add(&real, &shown, on_node, node)?;
        }
        Ok(())
    }

    fn add(
        &mut self,
        real: &Path,
        shown: &Path,
        on_node: String,
        node: &mut Node,
    ) -> Result<(), String> {
        let unreadable = |cause| unreadable(shown, &cause);
        let metadata = real.metadata().map_err(unreadable)?;
        self.count(&metadata)?;
        if metadata.is_dir() {
            let mut entries = real.read_dir().map_err(unreadable)?;
            // Any other folder is made along with the files in it.
            if entries.all(|entry| entry.is_ok_and(|entry| is_left_out(&entry.file_name()))) {
                Arc::make_mut(&mut node.empty_folders).insert(on_node);
            }
        } else if metadata.is_file() {
            // As in git, only the right to execute carries over. The rest varies with the umask.
            let is_executable = metadata.permissions().mode() & 0o100 != 0;
            let mode = if is_executable { 0o755 } else { 0o644 };
            let content = std::fs::read(real).map_err(unreadable)?;
            node.add_file(
                &on_node,
                File {
                    mode,
                    ..File::of(content)
                },
            );
        } else {
            return Err(format!(
                "`{}` is neither a file nor a folder; remove it",
                shown.display()
            ));
        }
        Ok(())
    }

    fn count(&mut self, metadata: &Metadata) -> Result<(), String> {
        self.entries += 1;
        if metadata.is_file() {
            self.bytes += metadata.len();
        }
        if self.entries > MAX_ENTRIES || self.bytes > MAX_BYTES {
            return Err(format!(
                "a scenario may bring in {MAX_ENTRIES} files and {} MiB; name a smaller folder",
                MAX_BYTES >> 20
            ));
        }
        Ok(())
    }
}

/// A state tree may be a whole repository, in which runs leave their results.
fn is_left_out(name: &OsStr) -> bool {
    name == ".git" || name == "salt-assay-out"
}

fn import_built_in(entry: &DirEntry, target: &str, node: &mut Node) {
    match entry {
        DirEntry::File(file) => {
            // A file is compiled in without its mode, so a script is known by its first line.
            let is_script = file.contents().starts_with(b"#!/");
            let file = File {
                mode: if is_script { 0o755 } else { 0o644 },
                ..File::of(file.contents().to_vec())
            };
            node.add_file(target, file);
        }
        DirEntry::Dir(folder) => {
            if folder.entries().is_empty() {
                Arc::make_mut(&mut node.empty_folders).insert(target.to_owned());
            }
            for child in folder.entries() {
                let name = child.path().file_name().unwrap_or_default();
                import_built_in(child, &format!("{target}/{}", name.display()), node);
            }
        }
    }
}

fn walk_failure(path: &Path, error: &walkdir::Error) -> String {
    match error.io_error() {
        Some(cause) => unreadable(path, cause),
        None => format!(
            "`{}` is a link to a folder that it is in; remove it",
            path.display()
        ),
    }
}

fn unreadable(path: &Path, cause: &io::Error) -> String {
    format!("cannot read `{}` beside this file: {cause}", path.display())
}

#[cfg(test)]
mod tests {
    use include_dir::File;
    use rstest::rstest;

    use super::*;

    static TOOLS: [DirEntry; 2] = [
        DirEntry::File(File::new("area/tools/a.sh", b"#!/bin/sh")),
        DirEntry::File(File::new("area/tools/b.sls", b"#!py")),
    ];
    static AREA: Dir = Dir::new("area", &[DirEntry::Dir(Dir::new("area/tools", &TOOLS))]);

    #[rstest]
    #[case::folder("tools", Some("/x/a.sh 755, /x/b.sls 644"))]
    #[case::file("./tools/a.sh", Some("/x 755"))]
    #[case::missing("tool", None)]
    #[case::outside("../area/tools", None)]
    fn a_built_in_file_has_its_folder_too(#[case] source: &str, #[case] expected: Option<&str>) {
        let mut node = Node::named("box");
        let imported = Importer::new(Folder::BuiltIn(&AREA)).import(source, "/x", &mut node);
        let files = node.files.iter();
        let files = Vec::from_iter(files.map(|(path, file)| format!("{path} {:o}", file.mode)));
        assert_eq!(
            imported.ok().map(|()| files.join(", ")).as_deref(),
            expected
        );
    }
}
