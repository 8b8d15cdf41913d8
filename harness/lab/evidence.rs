//! Collects what a person needs to understand a verdict: the nodes' configs and logs.

use std::path::{Component, Path, PathBuf};

use super::Lab;
use crate::engine::Request;
use crate::error::Result;

/// Each file's path and its end, both ended by NULs.
const COLLECT: &str = r#"
    find /etc/salt /var/log/salt /var/log/lab -path /etc/salt/pki -prune -o -type f -size +0 -print0 |
        while IFS= read -rd '' file; do printf '%s\0' "$file"; tail -c 1M "$file" | tr -d '\0'; printf '\0'; done"#;

impl Lab {
    /// Gives each file as `NODE/PATH`. A node that has gone has nothing to give, which is no new failure.
    pub(super) fn collect_logs(&self, save: impl Fn(&Path, &str) -> Result<()>) -> Result<()> {
        for machine in &self.0.machines {
            let Ok(dump) = machine.agent.run(&Request::new(COLLECT), b"") else {
                continue;
            };
            let dump = String::from_utf8_lossy(&dump.stdout);
            let mut seen = std::collections::HashSet::new();
            for [path, content] in dump.split('\0').collect::<Vec<_>>().as_chunks().0 {
                let inside = Path::new(path)
                    .components()
                    .filter(|part| matches!(part, Component::Normal(_)));
                // Names that are not UTF-8 may have become equal.
                if seen.insert(*path) {
                    save(
                        &Path::new(&machine.name).join(inside.collect::<PathBuf>()),
                        content,
                    )?;
                }
            }
        }
        Ok(())
    }
}
