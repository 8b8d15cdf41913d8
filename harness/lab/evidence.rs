//! Collects what a person needs to understand a verdict: the nodes' configs and logs.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use crate::engine::Request;
use crate::error::Result;
use crate::salt::Machine;

/// Prints each file's path and its last megabyte, with a NUL after each. Keys are left out.
const COLLECT: &str = r#"
    find /etc/salt /var/log/salt /var/log/lab \
            -path /etc/salt/pki -prune -o -type f -size +0 -print0 |
        while IFS= read -rd '' file; do
            printf '%s\0' "$file"; tail -c 1M "$file" | tr -d '\0'; printf '\0'
        done"#;

/// Hands each file to `save`, under the relative path `NODE/PATH`.
pub fn collect(machines: &[Machine], save: impl Fn(&Path, &str) -> Result<()>) -> Result<()> {
    for machine in machines {
        // A node that has gone has nothing to give, and the verdict already says so.
        let Ok(dump) = machine.agent.run(&Request::new(COLLECT), b"") else {
            continue;
        };
        let dump = String::from_utf8_lossy(&dump.stdout);
        let fields: Vec<_> = dump.split('\0').collect();
        let mut saved = HashSet::new();
        for [path, content] in fields.as_chunks().0 {
            // Two names that are not UTF-8 may have become equal.
            if saved.insert(*path) {
                save(&below(&machine.name, path), content)?;
            }
        }
    }
    Ok(())
}

/// The path comes from a node, so nothing in it may lead out of the node's folder.
fn below(node: &str, path: &str) -> PathBuf {
    let parts = Path::new(path).components();
    let names: PathBuf = parts
        .filter(|part| matches!(part, Component::Normal(_)))
        .collect();
    Path::new(node).join(names)
}
