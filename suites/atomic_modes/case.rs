//! One generated case, and the model of what it should lead to.
//!
//! A case is sent to the probe as JSON. For a report, it can also describe itself in a sentence and
//! as a Python script.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::search::Input;

/// The setuid and setgid bits of a mode.
pub const SET_ID: u32 = 0o6000;

#[derive(Clone, Debug, Serialize)]
pub struct Case {
    pub writer: Writer,
    /// The folder's group, if the folder is setgid.
    pub setgid_folder: Option<u32>,
    pub name: String,
    pub existing: Option<Attributes>,
    pub writes: Vec<Write>,
    /// Whether another process reads the file during each write.
    pub reader: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Writer {
    pub umask: u32,
    pub uid: u32,
    pub gid: u32,
    pub groups: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attributes {
    pub mode: u32,
    pub uid: u32,
    pub gid: u32,
}

#[derive(Clone, Debug, Serialize)]
pub struct Write {
    pub binary: bool,
    /// The content is these bytes, `times` over. In text mode they are UTF-8.
    pub bytes: Vec<u8>,
    pub times: usize,
    pub ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    Commit,
    /// An exception is raised halfway through the content.
    Exception,
    /// The writer is killed halfway through the content.
    Sigkill,
}

impl Case {
    /// What `open(path, "w")` gives a new file.
    pub fn plain_open(&self) -> Attributes {
        let Writer {
            umask, uid, gid, ..
        } = self.writer;
        Attributes {
            mode: 0o666 & !umask,
            uid,
            gid: self.setgid_folder.unwrap_or(gid),
        }
    }
}

impl Write {
    pub fn digest(&self) -> String {
        hex::encode(Sha256::digest(self.bytes.repeat(self.times)))
    }

    fn python_content(&self) -> String {
        let decode = if self.binary { "" } else { ".decode()" };
        format!("b'{}'{decode} * {}", self.bytes.escape_ascii(), self.times)
    }
}

impl Display for Attributes {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:04o} {}:{}", self.mode, self.uid, self.gid)
    }
}

impl Display for Case {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Writer {
            umask,
            uid,
            gid,
            groups,
        } = &self.writer;
        let file = self.existing.map_or_else(
            || "the new file".to_owned(),
            |old| format!("the {old} file"),
        );
        let folder = self
            .setgid_folder
            .map(|gid| format!(" in a folder that is setgid {gid}"))
            .unwrap_or_default();
        let writes: Vec<_> = self
            .writes
            .iter()
            .map(|it| format!("{} bytes ({:?})", it.bytes.len() * it.times, it.ending))
            .collect();
        let (writes, name) = (writes.join(", "), &self.name);
        write!(
            formatter,
            "{uid}:{gid} with groups {groups:?} and umask {umask:03o} \
             writes {writes} to {file} {name:?}{folder}"
        )
    }
}

impl Input for Case {
    fn script(&self) -> String {
        let Writer {
            umask,
            uid,
            gid,
            groups,
        } = &self.writer;
        let (folder_gid, folder_mode) = self.setgid_folder.map_or((0, 0o777), |gid| (gid, 0o2777));
        let mut lines = vec![
            "# As root, with Salt's Python:".to_owned(),
            "import os, tempfile; from salt.utils.atomicfile import atomic_open".to_owned(),
            format!(
                "folder = tempfile.mkdtemp(); os.chown(folder, 0, {folder_gid}); \
                 os.chmod(folder, {folder_mode:#o})"
            ),
            format!(
                "path = os.path.join(folder, {})",
                serde_json::Value::from(self.name.as_str())
            ),
        ];
        if let Some(Attributes { mode, uid, gid }) = self.existing {
            lines.push(format!(
                "open(path, 'w').write('old'); os.chown(path, {uid}, {gid}); \
                 os.chmod(path, {mode:#o})"
            ));
        }
        if self.reader {
            lines.push(
                "os.system(f'timeout 5 sh -c \"while :; do cat {folder}/* | wc -c; done\" \
                 | sort -u &')"
                    .to_owned(),
            );
        }
        for write in &self.writes {
            let ending = match write.ending {
                Ending::Commit => "",
                Ending::Exception => "; raise RuntimeError",
                Ending::Sigkill => "; os.kill(os.getpid(), 9)",
            };
            let (mode, content) = (
                if write.binary { "wb" } else { "w" },
                write.python_content(),
            );
            lines.extend([
                "if os.fork() == 0:".to_owned(),
                format!(
                    "    os.setgroups({groups:?}); os.setgid({gid}); os.setuid({uid}); \
                     os.umask({umask:#o})"
                ),
                format!(
                    "    with atomic_open(path, '{mode}') as file: \
                     file.write({content}){ending}"
                ),
                "    os._exit(0)".to_owned(),
                "os.wait(); os.system(f'ls -lAn {folder}')".to_owned(),
            ]);
        }
        lines.join("\n")
    }
}
