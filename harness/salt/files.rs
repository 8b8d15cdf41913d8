//! Writes files on a node, and reads their permissions without going through Salt.

use std::fmt::{self, Display};

use super::Machine;
use crate::error::{Error, Result};
use crate::shell::Script;

/// A file's permissions and ownership, as the kernel reports them. Shown as `0640 root:salt`.
///
/// ```
/// use salt_assay::{Machine, Result};
///
/// fn key_is_private(master: &Machine) -> Result<bool> {
///     let key = master.stat("/etc/salt/pki/master/master.pem")?;
///     Ok(key.is_some_and(|key| key.owner == "root" && key.mode & 0o077 == 0))
/// }
/// ```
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
        let script = Script::with_args(r#"mkdir -p -- "${1%/*}/" && cat >"$1""#, [path]);
        self.feed(&format!("write {path}"), &script, content.as_bytes())?;
        Ok(())
    }

    /// Follows symbolic links, and gives `None` if there is no such file.
    pub fn stat(&self, path: &str) -> Result<Option<Stat>> {
        let script = Script::with_args(r#"[ ! -e "$1" ] || stat -Lc '%a %U %G' -- "$1""#, [path]);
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
