//! The files of a checkout that a build reads, held in memory and packed for a container.
//!
//! A link arrives as what it points to, since its target need not be among these files. A link that
//! points to nothing arrives as a link. Anything that cannot be carried is refused by name, since a
//! verdict on part of the code would be worthless.

use std::collections::BTreeMap;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use tar::EntryType;
use walkdir::{DirEntry, WalkDir};

use crate::engine::root_header;
use crate::error::{Error, Result};
use crate::fingerprint::fingerprint;

/// What a build reads, beside the files at the top. Tests and most docs are left behind.
const BUILD_FOLDERS: &[&str] = &[
    "salt",
    "requirements",
    "scripts",
    "conf",
    "doc/man",
    "pkg",
    "tools",
];
const MOST_EDITED: usize = 100;

/// What to do with a link to something outside the checkout.
#[derive(Clone, Copy, PartialEq)]
pub enum OutsideLinks {
    Follow,
    /// An sdist or a commit must mean the same on every machine, and must not take in this one's
    /// files.
    Refuse,
}

#[derive(Clone, PartialEq)]
enum Item {
    Folder,
    File(Vec<u8>),
    Executable(Vec<u8>),
    DanglingLink(PathBuf),
}

/// Files, folders and links, by their paths from the top of the checkout.
pub struct Files(BTreeMap<PathBuf, Item>);

impl Files {
    pub fn read(root: &Path, outside_links: OutsideLinks) -> Result<Self> {
        let real_root = root.canonicalize().map_err(|cause| refusal(root, cause))?;
        let mut items = BTreeMap::new();
        for entry in walk(root) {
            let path = path_of(entry, root)?;
            let is_bytecode = path.extension() == Some("pyc".as_ref()) && path.is_file();
            if is_bytecode {
                continue;
            }
            if outside_links == OutsideLinks::Refuse && leads_outside(&path, &real_root) {
                let cause = io::Error::other("it links to something outside the source");
                return Err(refusal(&path, cause));
            }
            let item = Item::read(&path).map_err(|cause| refusal(&path, cause))?;
            items.insert(path.strip_prefix(root).unwrap_or(&path).to_owned(), item);
        }
        Ok(Self(items))
    }

    pub fn add_if_missing(&mut self, path: &str, content: String) {
        let file = Item::File(content.into_bytes());
        self.0.entry(path.into()).or_insert(file);
    }

    pub fn without_dangling_links(&self) -> Self {
        let mut items = self.0.clone();
        items.retain(|_, item| !matches!(item, Item::DanglingLink(_)));
        Self(items)
    }

    /// A fingerprint of the path, the kind and the content of each wanted item.
    pub fn fingerprint(&self, is_wanted: impl Fn(&Path) -> bool) -> String {
        let mut parts = Vec::new();
        for (path, item) in self.0.iter().filter(|(path, _)| is_wanted(path)) {
            let (kind, content): (&str, &[u8]) = match item {
                Item::Folder => ("folder", b""),
                Item::File(content) => ("file", content),
                Item::Executable(content) => ("executable", content),
                Item::DanglingLink(target) => ("link", target.as_os_str().as_encoded_bytes()),
            };
            let path = path.as_os_str().as_encoded_bytes();
            parts.extend([path, kind.as_bytes(), content]);
        }
        fingerprint(parts)
    }

    /// The files in `folder` that have been edited, by their paths from there. This is `None` if
    /// anything else has changed in it, or if the files are too many to name on a command line.
    pub fn edited_since(&self, earlier: &Self, folder: &str) -> Option<Vec<&str>> {
        let is_within = |path: &&PathBuf| path.starts_with(folder);
        if !self
            .0
            .keys()
            .filter(is_within)
            .eq(earlier.0.keys().filter(is_within))
        {
            return None;
        }
        let mut edited = Vec::new();
        for (path, item) in self.0.iter().filter(|(path, _)| is_within(path)) {
            match (item, &earlier.0[path]) {
                (now, before) if now == before => {}
                (Item::File(_), Item::File(_)) | (Item::Executable(_), Item::Executable(_)) => {
                    edited.push(path.strip_prefix(folder).ok()?.to_str()?);
                }
                _ => return None,
            }
        }
        (edited.len() <= MOST_EDITED).then_some(edited)
    }

    /// A tar archive of what is wanted in `folder`, under the name `destination`. It all belongs to
    /// root.
    pub fn archive(
        &self,
        folder: &str,
        destination: &str,
        is_wanted: impl Fn(&Path) -> bool,
    ) -> io::Result<Vec<u8>> {
        let mut archive = tar::Builder::new(Vec::new());
        let now = jiff::Timestamp::now();
        for (path, item) in &self.0 {
            let name = match path.strip_prefix(folder) {
                Ok(name) if name != Path::new("") && is_wanted(name) => {
                    Path::new(destination).join(name)
                }
                _ => continue,
            };
            let (kind, mode, content): (_, _, &[u8]) = match item {
                Item::Folder => (EntryType::Directory, 0o755, b""),
                Item::File(content) => (EntryType::Regular, 0o644, content),
                Item::Executable(content) => (EntryType::Regular, 0o755, content),
                Item::DanglingLink(_) => (EntryType::Symlink, 0o777, b""),
            };
            let mut header = root_header(mode, content.len(), now);
            header.set_entry_type(kind);
            match item {
                Item::DanglingLink(target) => archive.append_link(&mut header, name, target)?,
                _ => archive.append_data(&mut header, name, content)?,
            }
        }
        archive.into_inner()
    }
}

impl Item {
    fn read(path: &Path) -> io::Result<Self> {
        if is_dangling(path) {
            return path.read_link().map(Self::DanglingLink);
        }
        let metadata = path.metadata()?;
        if metadata.is_dir() {
            return Ok(Self::Folder);
        }
        if !metadata.is_file() {
            return Err(io::Error::other(
                "it is neither a file, a folder nor a link",
            ));
        }
        let content = std::fs::read(path)?;
        if metadata.permissions().mode() & 0o111 == 0 {
            Ok(Self::File(content))
        } else {
            Ok(Self::Executable(content))
        }
    }
}

/// The files at the top of the checkout, and everything in the folders that a build reads.
fn walk(root: &Path) -> impl Iterator<Item = Result<DirEntry, walkdir::Error>> {
    let top = WalkDir::new(root).min_depth(1).max_depth(1).into_iter();
    let files_at_top = top.filter(|entry| !entry.as_ref().is_ok_and(|it| it.path().is_dir()));
    let folders = BUILD_FOLDERS.iter().map(|folder| root.join(folder));
    let in_folders = folders.filter(|folder| folder.is_dir()).flat_map(|folder| {
        let entries = WalkDir::new(folder).follow_links(true).into_iter();
        entries.filter_entry(|entry| entry.file_name() != "__pycache__")
    });
    files_at_top.chain(in_folders)
}

/// walkdir reports a link to nothing as an error, but here it is an entry like any other.
fn path_of(entry: Result<DirEntry, walkdir::Error>, root: &Path) -> Result<PathBuf> {
    let error = match entry {
        Ok(entry) => return Ok(entry.into_path()),
        Err(error) => error,
    };
    let path = error.path().unwrap_or(root).to_owned();
    if is_dangling(&path) {
        Ok(path)
    } else {
        Err(refusal(&path, error))
    }
}

fn leads_outside(path: &Path, real_root: &Path) -> bool {
    path.canonicalize()
        .is_ok_and(|target| !target.starts_with(real_root))
}

fn is_dangling(path: &Path) -> bool {
    path.is_symlink() && path.try_exists().is_ok_and(|exists| !exists)
}

fn refusal(path: &Path, cause: impl std::error::Error + Send + Sync + 'static) -> Error {
    let message = format!(
        "cannot take in {}: {cause}; fix it, or move it out of the checkout",
        path.display()
    );
    Error::caller(message).caused_by(cause)
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use rstest::rstest;
    use tempfile::TempDir;

    use super::*;

    fn shell(folder: &Path, script: &str) -> String {
        let output = Command::new("bash")
            .args(["-ec", script])
            .current_dir(folder)
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    #[rstest]
    #[case::nothing("touch setup.py", Some(vec![]))]
    #[case::edit("echo 2 >salt/b.py", Some(vec!["b.py"]))]
    #[case::new_file("touch salt/c.py", None)]
    #[case::renamed("mv salt/b.py salt/c.py", None)]
    #[case::mode("chmod +x salt/b.py", None)]
    #[case::now_a_folder("rm salt/b.py; mkdir salt/b.py", None)]
    fn only_a_change_of_content_counts_as_an_edit(
        #[case] change: &str,
        #[case] edited: Option<Vec<&str>>,
    ) {
        let read = |script| {
            Files::read(&checkout(script).path().join("tree"), OutsideLinks::Follow).unwrap()
        };
        assert_eq!(read(change).edited_since(&read(":"), "salt"), edited);
    }

    /// A folder that has a checkout in `tree`, after the script has run there.
    fn checkout(script: &str) -> TempDir {
        let folder = tempfile::tempdir().unwrap();
        shell(
            folder.path(),
            &format!(
                "mkdir -p tree/salt other; echo 1 >other/a.py; cd tree; touch salt/b.py; {script}"
            ),
        );
        folder
    }

    fn read(folder: &TempDir, outside_links: OutsideLinks) -> Result<Files> {
        Files::read(&folder.path().join("tree"), outside_links)
    }

    #[rstest]
    #[case::linked_folder("ln -s ../../other salt/linked", "cat linked/a.py", "1\n")]
    #[case::linked_file("ln -s ../../other/a.py salt/a.py", "cat a.py", "1\n")]
    #[case::dangling_link("ln -s nowhere salt/link.py", "readlink link.py", "nowhere\n")]
    #[case::empty_folder("mkdir salt/empty", "stat -c %F empty", "directory\n")]
    #[case::executable("chmod +x salt/b.py", "stat -c %a b.py", "755\n")]
    #[case::name_that_is_not_utf8(r"echo 2 >salt/$'\xff'", r"cat $'\xff'", "2\n")]
    fn it_arrives_and_changes_the_fingerprint(
        #[case] change: &str,
        #[case] look: &str,
        #[case] seen: &str,
    ) {
        let folder = checkout(change);
        let files = read(&folder, OutsideLinks::Follow).unwrap();
        let unpacked = folder.path().join("unpacked");
        tar::Archive::new(files.archive("salt", "", |_| true).unwrap().as_slice())
            .unpack(&unpacked)
            .unwrap();
        assert_eq!(shell(&unpacked, look), seen);

        let unchanged = read(&checkout(""), OutsideLinks::Follow).unwrap();
        assert_ne!(files.fingerprint(|_| true), unchanged.fingerprint(|_| true));
    }

    #[rstest]
    #[case::link_to_its_own_folder("ln -s . salt/odd", OutsideLinks::Follow)]
    #[case::link_to_itself("ln -s odd salt/odd", OutsideLinks::Follow)]
    #[case::pipe("mkfifo salt/odd", OutsideLinks::Follow)]
    #[case::link_out_of_an_sdist("ln -s ../../other salt/odd", OutsideLinks::Refuse)]
    fn it_is_refused_by_name(#[case] change: &str, #[case] outside_links: OutsideLinks) {
        let error = read(&checkout(change), outside_links).err().unwrap();
        assert!(error.to_string().contains("tree/salt/odd: "), "{error}");
        assert_eq!(error.exit_code(), 2);
    }

    /// Installs are cached under this fingerprint, so a change to it would discard users' caches.
    #[test]
    fn the_fingerprint_is_stable() {
        let folder = checkout("ln -s nowhere salt/link; echo 1 >salt/run; chmod +x salt/run");
        let files = read(&folder, OutsideLinks::Follow).unwrap();
        assert_eq!(files.fingerprint(|_| true), "854eef1fe4aed490");
    }

    #[test]
    fn the_top_gives_all_its_files_and_only_the_folders_of_a_build() {
        let folder = checkout(
            "mkdir a tests salt/__pycache__; touch tests/t.py {b,m,z}.txt salt/c.pyc; ln -s . here",
        );
        let paths: Vec<_> = read(&folder, OutsideLinks::Follow)
            .unwrap()
            .0
            .into_keys()
            .collect();
        assert_eq!(
            paths,
            ["b.txt", "m.txt", "salt", "salt/b.py", "z.txt"].map(PathBuf::from)
        );
    }
}
