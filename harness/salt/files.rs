//! Files on a node.

use std::fmt::{self, Display};

use super::Machine;
use crate::error::{Error, Result};
use crate::shell::quote;

/// A file's permissions and ownership, as the kernel reports them. Shown as `0640 root:salt`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stat {
    /// The permission bits, with setuid, setgid and sticky.
    pub mode: u32,
    /// The owner's name.
    pub owner: String,
    /// The group's name.
    pub group: String,
}

impl Display for Stat {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:04o} {}:{}", self.mode, self.owner, self.group)
    }
}

impl Machine {
    /// Writes a file as root, making its parents.
    pub fn write(&self, path: &str, content: &str) -> Result<()> {
        self.transcript
            .add(&format!("{}: write {path}\n", self.name));
        let script = format!(
            "path={}; mkdir -p -- \"${{path%/*}}/\" && cat >\"$path\"",
            quote(path)
        );
        self.chore(&format!("write {path}"), &script, content.as_bytes())
            .map(drop)
    }

    /// Follows symbolic links, and gives `None` if there is no such file.
    pub fn stat(&self, path: &str) -> Result<Option<Stat>> {
        let script = format!(
            "path={}; [ ! -e \"$path\" ] || stat -Lc '%a %U %G' -- \"$path\"",
            quote(path)
        );
        let line = self.ask(&format!("stat {path}"), &script)?;
        self.transcript
            .add(&format!("{}: stat {path}: {line}", self.name));
        let [mode, owner, group] = line.split_whitespace().collect::<Vec<_>>()[..] else {
            return Ok(None);
        };
        let mode = u32::from_str_radix(mode, 8)
            .map_err(|_| Error::machine(format!("stat printed `{line}`")))?;
        Ok(Some(Stat {
            mode,
            owner: owner.to_owned(),
            group: group.to_owned(),
        }))
    }
}
