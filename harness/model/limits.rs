//! The names and paths that a node can have.
//!
//! Each check returns a message for the user. A scenario file shows it at the place of the mistake,
//! and [`crate::plan::check`] applies the same checks to a topology that was built in Rust.

use super::Node;

pub const MAX_NODES: usize = 64;

pub fn check_host_name(name: &str) -> Result<(), String> {
    if name.len() > 63 || !name.split('.').all(is_host_label) {
        return Err(format!(
            "`{name}` is not a host name; use up to 63 letters, digits, inner hyphens and dots"
        ));
    }
    let is_numeric = name.chars().all(|c| c.is_ascii_digit() || c == '.');
    if name.eq_ignore_ascii_case("localhost") || is_numeric {
        return Err(format!(
            "`{name}` already means an address, so no node could reach it by that name; \
             pick another"
        ));
    }
    Ok(())
}

fn is_host_label(label: &str) -> bool {
    !label.is_empty()
        && !label.starts_with('-')
        && !label.ends_with('-')
        && label.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
}

/// Checks that all of a node's files and folders can exist together.
pub fn check_files(node: &Node) -> Result<(), String> {
    let folders = node.empty_folders.iter().chain(&node.shared_folders);
    for path in node.files.keys().chain(folders) {
        check_path(path)?;
        for (slash, _) in path.match_indices('/') {
            let parent = &path[..slash];
            if node.files.contains_key(parent) {
                return Err(format!(
                    "`{parent}` is a file, so `{path}` cannot be below it; move one of them"
                ));
            }
        }
    }
    // The lab adds its defaults to a daemon's config, which it can do only to text.
    for daemon in node.configs.keys() {
        let path = daemon.config_file();
        if let Some(file) = node.files.get(&path)
            && str::from_utf8(&file.content).is_err()
        {
            return Err(format!(
                "`{path}` is not UTF-8; save it so, or have `prepare` put it there"
            ));
        }
    }
    Ok(())
}

pub fn check_path(path: &str) -> Result<(), String> {
    let climbs = path.split('/').any(|part| part == "..");
    if !path.starts_with('/') || path.ends_with('/') || path.contains('\0') || climbs {
        return Err(format!(
            "`{path}` should be a file's absolute path, with no `..` in it"
        ));
    }
    Ok(())
}

/// This allows more than `useradd` does by default, since real sites have accounts with odd names.
pub fn check_account_name(name: &str) -> Result<(), String> {
    let is_unusable = |c: char| c.is_whitespace() || c.is_control() || ":,/".contains(c);
    if name.is_empty()
        || name.len() > 32
        || name.starts_with(['-', '+', '~'])
        || name.contains(is_unusable)
    {
        return Err(format!(
            "`{name}` cannot name an account or group; \
             use up to 32 characters, without spaces, `:`, `,` or `/`"
        ));
    }
    Ok(())
}
