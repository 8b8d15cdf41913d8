//! Copies of installs in a folder, which a pipeline can carry from one engine to the next.
//!
//! Each is a tar file, and counts only with a note beside it that has its checksum. A copy only saves
//! time, so trouble with one is a warning. The note is written first and is what marks both files as ours:
//! any other file under one of their names is left as it is.

use std::fs::{File, Permissions};
use std::io::{Read, Seek};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::disk::write_json;
use crate::engine::Engine;
use crate::error::{Doing, Error, Result};
use crate::interrupt::on_interrupt;
use crate::progress::{Task, note};

pub struct CacheFolder(PathBuf);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Note<About> {
    sha256: String,
    about: About,
}

impl CacheFolder {
    pub fn open(path: &Path, engine: &Engine) -> Result<Self> {
        let folder = path.join(&engine.architecture);
        std::fs::create_dir_all(&folder).map_err(|cause| {
            Error::caller(format!(
                "cannot make the folder {}: {cause}; give another with --cache",
                folder.display()
            ))
        })?;
        Ok(Self(folder))
    }

    pub fn has(&self, name: &str) -> bool {
        self.has_note(name) && is_plain_file(&self.path(name, "tar"))
    }

    /// Of the copies whose names start so, the name of the one that was made last.
    pub fn newest(&self, start: &str) -> Option<String> {
        let notes = self.0.read_dir().ok()?.flatten().filter_map(|entry| {
            let name = entry
                .file_name()
                .to_str()?
                .strip_suffix(".json")?
                .to_owned();
            Some((entry.metadata().ok()?.modified().ok()?, name))
        });
        notes
            .filter(|(_, name)| name.starts_with(start) && self.has(name))
            .max()
            .map(|(_, name)| name)
    }

    /// Makes a copy, unless there is one.
    pub fn keep(
        &self,
        name: &str,
        about: &impl Serialize,
        save: impl FnOnce(&mut File) -> Result<()>,
    ) {
        if !self.has(name)
            && let Err(error) = self.write(name, about, save)
        {
            note(&format!("warning: {name} was not cached: {error}"));
        }
    }

    fn write(
        &self,
        name: &str,
        about: &impl Serialize,
        save: impl FnOnce(&mut File) -> Result<()>,
    ) -> Result<()> {
        let (tar, note) = (self.path(name, "tar"), self.path(name, "json"));
        let is_foreign = |path: &&PathBuf| {
            path.symlink_metadata().is_ok() && !(**path == note && self.has_note(name))
        };
        if let Some(path) = [&note, &tar].into_iter().find(is_foreign) {
            return Err(Error::caller(format!(
                "{} is in the way; move or remove it",
                path.display()
            )));
        }
        let operation = format!("write {}", tar.display());
        let mut draft = tempfile::Builder::new()
            .permissions(Permissions::from_mode(0o666))
            .tempfile_in(&self.0)
            .doing(&operation)?;
        let draft_path = draft.path().to_owned();
        let _tidy = on_interrupt(|| drop(std::fs::remove_file(draft_path)));
        save(draft.as_file_mut())?;
        write_json(
            &note,
            &Note {
                sha256: checksum(draft.as_file_mut())?,
                about,
            },
        )?;
        draft.persist(&tar).map(drop).doing(operation)
    }

    fn has_note(&self, name: &str) -> bool {
        let path = self.path(name, "json");
        let is_note = |text: Vec<u8>| serde_json::from_slice::<Note<IgnoredAny>>(&text).is_ok();
        is_plain_file(&path) && std::fs::read(&path).is_ok_and(is_note)
    }

    /// Hands a whole copy to `load`, if there is one. A damaged one is forgotten, so that it is replaced.
    pub fn restore<About: DeserializeOwned>(
        &self,
        name: &str,
        task: &Task,
        load: impl FnOnce(File) -> Result<()>,
    ) -> Result<Option<About>> {
        if !self.has(name) {
            return Ok(None);
        }
        task.stage("restoring it from the cache");
        let forget = || {
            let _ = std::fs::remove_file(self.path(name, "tar"))
                .and_then(|()| std::fs::remove_file(self.path(name, "json")));
        };
        match self.open_whole(name) {
            // Half of it may have been loaded, so making it anew is left to the next run.
            Ok((file, about)) => load(file).map(|()| Some(about)).inspect_err(|_| forget()),
            Err(error) => {
                note(&format!("warning: {error}; making it anew"));
                forget();
                Ok(None)
            }
        }
    }

    fn open_whole<About: DeserializeOwned>(&self, name: &str) -> Result<(File, About)> {
        let operation = format!("use {}", self.path(name, "tar").display());
        let note = std::fs::read(self.path(name, "json")).doing(&operation)?;
        let Note { sha256, about } = serde_json::from_slice(&note).doing(&operation)?;
        let mut file = File::open(self.path(name, "tar")).doing(&operation)?;
        if checksum(&mut file)? != sha256 {
            return Err("it is damaged").doing(operation);
        }
        file.rewind().doing(operation).map(|()| (file, about))
    }

    fn path(&self, name: &str, ending: &str) -> PathBuf {
        self.0.join(format!("{name}.{ending}"))
    }
}

fn is_plain_file(path: &Path) -> bool {
    path.symlink_metadata()
        .is_ok_and(|metadata| metadata.is_file())
}

fn checksum(file: &mut File) -> Result<String> {
    let (mut hash, mut buffer) = (Sha256::new(), vec![0; 1 << 20]);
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
