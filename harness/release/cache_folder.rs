//! Copies of installs in a folder, which a pipeline can carry from one engine to the next.
//!
//! Each is a tar file, and counts only with a note beside it that has its checksum. A copy only saves
//! time, so trouble with one is a warning.

use std::fs::File;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::disk::{write_json, write_whole};
use crate::engine::Engine;
use crate::error::{Doing, Error, Result};
use crate::progress::{Task, note};
use crate::util::hex;

pub struct CacheFolder(PathBuf);

#[derive(Serialize, Deserialize)]
struct Note<About> {
    sha256: String,
    about: About,
}

impl CacheFolder {
    pub fn open(path: &Path, engine: &Engine) -> Result<Self> {
        let folder = path.join(&engine.architecture);
        std::fs::create_dir_all(&folder).map_err(|cause| {
            Error::caller(format!("cannot make the folder {}: {cause}; give another with --cache", folder.display()))
        })?;
        Ok(Self(folder))
    }

    pub fn has(&self, name: &str) -> bool {
        self.path(name, "json").exists() && self.path(name, "tar").exists()
    }

    /// Makes a copy, unless there is one.
    pub fn keep(&self, name: &str, about: &impl Serialize, save: impl FnOnce(&mut File) -> Result<()>) {
        if self.has(name) {
            return;
        }
        let mut sha256 = String::new();
        let saved = write_whole(&self.path(name, "tar"), |file| {
            save(file)?;
            checksum(file).map(|sum| sha256 = sum)
        });
        if let Err(error) = saved.and_then(|()| write_json(&self.path(name, "json"), &Note { sha256, about })) {
            note(&format!("warning: {name} was not cached: {error}"));
        }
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
        let forget = || drop(std::fs::remove_file(self.path(name, "json")));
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

fn checksum(file: &mut File) -> Result<String> {
    let (mut hash, mut buffer) = (Sha256::new(), vec![0; 1 << 20]);
    file.rewind().doing("read a cached file")?;
    loop {
        match file.read(&mut buffer).doing("read a cached file")? {
            0 => return Ok(hex(&hash.finalize())),
            count => hash.update(&buffer[..count]),
        }
    }
}
