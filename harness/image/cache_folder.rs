//! The folder of `--cache`, in which a pipeline carries images and installs to its next engine.
//!
//! A copy is two files: `NAME.tar`, and a manifest `NAME.json` with the tar file's checksum. The
//! manifest is put in place first, and is what marks both files as ours. Any other file under one
//! of these names is left as it is.
//!
//! A copy only saves time, so one that is damaged or cannot be written costs only a warning.

use std::fs::File;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::disk::{write_json, write_whole};
use crate::engine::Engine;
use crate::error::{Doing, Error, Result};
use crate::progress::{Task, note};

/// The part of the user's folder that is for one processor architecture.
pub struct CacheFolder(PathBuf);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest<About> {
    sha256: String,
    /// Whatever the caller needs to know about the copy, to get it back from `restore`.
    about: About,
}

impl CacheFolder {
    pub fn open(path: &Path, engine: &Engine) -> Result<Self> {
        let folder = path.join(&engine.architecture);
        std::fs::create_dir_all(&folder).map_err(|cause| {
            let message = format!(
                "cannot make the folder {}: {cause}; give another with --cache",
                folder.display()
            );
            Error::caller(message).caused_by(cause)
        })?;
        Ok(Self(folder))
    }

    pub fn folder(&self) -> &Path {
        &self.0
    }

    /// Whether there is a copy of this name. Its checksum is checked only when it is restored.
    pub fn has(&self, name: &str) -> bool {
        self.has_manifest(name) && is_plain_file(&self.path(name, "tar"))
    }

    /// Of the copies whose names have this prefix, the name of the one that was made last.
    pub fn newest(&self, prefix: &str) -> Option<String> {
        let mut copies = Vec::new();
        for entry in self.0.read_dir().ok()?.flatten() {
            let file_name = entry.file_name();
            let Some(name) = file_name.to_str().and_then(|it| it.strip_suffix(".json")) else {
                continue;
            };
            if name.starts_with(prefix)
                && self.has(name)
                && let Ok(made) = entry.metadata().and_then(|it| it.modified())
            {
                copies.push((made, name.to_owned()));
            }
        }
        let (_, name) = copies.into_iter().max()?;
        Some(name)
    }

    /// Makes a copy from what `save` writes, unless there is one.
    pub fn keep(
        &self,
        name: &str,
        about: &impl Serialize,
        save: impl FnOnce(&mut File) -> Result<()>,
    ) {
        if self.has(name) {
            return;
        }
        tracing::info!(name, "saving a copy in the cache folder");
        if let Err(error) = self.write(name, about, save) {
            note(&format!("warning: {name} was not cached: {error}"));
        }
    }

    /// Hands a copy to `load`, if there is a sound one, and returns what was kept about it.
    ///
    /// A damaged copy is removed, so that a new one takes its place.
    pub fn restore<About: DeserializeOwned>(
        &self,
        name: &str,
        task: &Task,
        load: impl FnOnce(File) -> Result<()>,
    ) -> Result<Option<About>> {
        if !self.has(name) {
            return Ok(None);
        }
        tracing::info!(name, "restoring a copy from the cache folder");
        task.stage("restoring it from the cache");
        let (file, about) = match self.open_checked(name) {
            Ok(copy) => copy,
            Err(error) => {
                note(&format!("warning: {error}; making it anew"));
                self.remove(name);
                return Ok(None);
            }
        };
        if let Err(error) = load(file) {
            // Half of it may have been loaded, so starting afresh is left to the next run.
            self.remove(name);
            return Err(error);
        }
        Ok(Some(about))
    }

    fn write(
        &self,
        name: &str,
        about: &impl Serialize,
        save: impl FnOnce(&mut File) -> Result<()>,
    ) -> Result<()> {
        let manifest = self.path(name, "json");
        let tar = self.path(name, "tar");
        // A manifest of ours with no tar file is left by a run that was cut short, and is replaced.
        if is_taken(&manifest) && !self.has_manifest(name) {
            return Err(in_the_way(&manifest));
        }
        if is_taken(&tar) {
            return Err(in_the_way(&tar));
        }
        write_whole(&tar, |draft| {
            save(draft)?;
            let sha256 = checksum(draft)?;
            write_json(&manifest, &Manifest { sha256, about })
        })
    }

    fn open_checked<About: DeserializeOwned>(&self, name: &str) -> Result<(File, About)> {
        let tar = self.path(name, "tar");
        let operation = format!("use {}", tar.display());
        let manifest = std::fs::read(self.path(name, "json")).doing(&operation)?;
        let Manifest { sha256, about } = serde_json::from_slice(&manifest).doing(&operation)?;
        let mut file = File::open(&tar).doing(&operation)?;
        if checksum(&mut file)? != sha256 {
            return Err("it is damaged").doing(operation);
        }
        file.rewind().doing(operation)?;
        Ok((file, about))
    }

    /// The manifest stays for as long as the tar file does, which would otherwise look foreign.
    fn remove(&self, name: &str) {
        if std::fs::remove_file(self.path(name, "tar")).is_ok() {
            let _ = std::fs::remove_file(self.path(name, "json"));
        }
    }

    fn has_manifest(&self, name: &str) -> bool {
        let path = self.path(name, "json");
        let is_manifest =
            |text: Vec<u8>| serde_json::from_slice::<Manifest<IgnoredAny>>(&text).is_ok();
        is_plain_file(&path) && std::fs::read(&path).is_ok_and(is_manifest)
    }

    fn path(&self, name: &str, extension: &str) -> PathBuf {
        self.0.join(format!("{name}.{extension}"))
    }
}

/// Whether anything has this name, even a link to nothing.
fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

fn is_plain_file(path: &Path) -> bool {
    path.symlink_metadata()
        .is_ok_and(|metadata| metadata.is_file())
}

fn in_the_way(path: &Path) -> Error {
    Error::caller(format!(
        "{} is in the way; move or remove it",
        path.display()
    ))
}

fn checksum(file: &mut File) -> Result<String> {
    let mut hash = Sha256::new();
    let mut buffer = vec![0; 1 << 20];
    file.rewind().doing("read a cached file")?;
    loop {
        match file.read(&mut buffer).doing("read a cached file")? {
            0 => return Ok(hex::encode(hash.finalize())),
            count => hash.update(&buffer[..count]),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use rstest::rstest;

    use super::*;

    fn keep(copies: &CacheFolder, name: &str) {
        copies.keep(name, &(), |file| {
            file.write_all(b"an install").doing("write")
        });
    }

    fn restored(copies: &CacheFolder, name: &str) -> Option<String> {
        let mut content = String::new();
        let load = |mut file: File| file.read_to_string(&mut content).map(drop).doing("read");
        copies
            .restore::<()>(name, &Task::start("a test"), load)
            .unwrap()
            .map(|()| content)
    }

    #[rstest]
    #[case::a_tar(&["a.tar"])]
    #[case::a_note(&["a.json"])]
    #[case::both(&["a.tar", "a.json"])]
    fn foreign_files_under_a_copys_name_are_left_alone(#[case] names: &[&str]) {
        let folder = tempfile::tempdir().unwrap();
        let copies = CacheFolder(folder.path().to_owned());
        for name in names {
            std::fs::write(folder.path().join(name), r#"{"mine": 1}"#).unwrap();
        }
        assert_eq!(restored(&copies, "a"), None);
        keep(&copies, "a");
        for name in names {
            assert_eq!(
                std::fs::read_to_string(folder.path().join(name)).unwrap(),
                r#"{"mine": 1}"#
            );
        }
        assert_eq!(folder.path().read_dir().unwrap().count(), names.len());
    }

    #[test]
    fn a_damaged_copy_is_made_anew() {
        let folder = tempfile::tempdir().unwrap();
        let copies = CacheFolder(folder.path().to_owned());
        keep(&copies, "node-a");
        std::fs::write(copies.path("node-a", "tar"), "an inst").unwrap();
        assert_eq!(restored(&copies, "node-a"), None);
        assert_eq!(copies.newest("node-"), None);
        keep(&copies, "node-a");
        assert_eq!(restored(&copies, "node-a").unwrap(), "an install");
        assert_eq!(copies.newest("node-").unwrap(), "node-a");
    }
}
