//! Saves what a person needs to understand a verdict: configs and logs, without private keys.

use std::path::{Component, Path};

use super::Lab;
use crate::error::{Doing, Result};
use crate::salt::without_private_keys;

pub const TRANSCRIPT_FILE: &str = "transcript.txt";

/// Each file's path and its end, both ended by NULs.
const COLLECT: &str = r#"
    find /etc/salt /var/log/salt /var/log/lab -path /etc/salt/pki -prune -o -type f -size +0 -print0 |
        while IFS= read -rd '' file; do printf '%s\0' "$file"; tail -c 1M "$file" | tr -d '\0'; printf '\0'; done"#;

impl Lab {
    /// Writes a folder per node. A node that has gone has nothing to give, which is no new failure.
    pub(super) fn save_evidence(&self, folder: &Path) -> Result<()> {
        for machine in &self.0.machines {
            let Ok(dump) = machine.ask("collect logs", COLLECT) else { continue };
            for [path, content] in dump.split('\0').collect::<Vec<_>>().as_chunks().0 {
                let inside = Path::new(path).components().filter(|part| matches!(part, Component::Normal(_)));
                save(&folder.join(&machine.name).join(inside.collect::<std::path::PathBuf>()), content)?;
            }
        }
        Ok(())
    }
}

pub fn save(path: &Path, text: &str) -> Result<()> {
    let operation = format!("write {}", path.display());
    std::fs::create_dir_all(path.parent().unwrap_or(path)).doing(&operation)?;
    std::fs::write(path, without_private_keys(text).as_bytes()).doing(operation)
}
