//! Reads the text files of a tree, and tells from their paths what they are.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;
use walkdir::{DirEntry, WalkDir};

use crate::error::{Error, Result};

/// A file that is larger than this, and is no SLS, is taken for something that the tree only serves.
const LARGEST_TEMPLATE: u64 = 1 << 20;
const LARGEST_SLS: u64 = 64 << 20;
/// These tell about Salt, and are not read by it.
const PROSE: [&str; 3] = ["md", "rst", "adoc"];

/// A file with one of these at the top is a config of Salt's, whatever it is called.
static SALT_SETTING: LazyLock<Regex> = LazyLock::new(|| {
    let keys = "beacons|engines|event_return|ext_job_cache|ext_pillar|external_auth|file_roots\
                |fileserver_backend|master_job_cache|master_tops|mine_functions|pillar_roots";
    Regex::new(&format!("(?m)^(?:{keys}):")).expect("the pattern is valid")
});

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    States,
    Top,
    Pillar,
    Config,
    Python,
    /// A template, a script or anything else.
    Other,
}

pub struct TreeFile {
    pub path: PathBuf,
    pub role: Role,
    pub text: String,
}

/// Each path is a folder or a file.
pub fn read_trees(trees: &[PathBuf]) -> Result<Vec<TreeFile>> {
    let mut files = Vec::new();
    for tree in trees {
        let real = tree
            .canonicalize()
            .map_err(|cause| unreadable(tree, cause))?;
        for entry in walk(tree) {
            let entry = entry?;
            let path = entry.path();
            // What the folder itself is called counts, but not what is above it.
            let within = Path::new(real.file_name().unwrap_or_default())
                .join(path.strip_prefix(tree).unwrap_or(path));
            let role = match role(&within) {
                Role::Other if entry.depth() == 0 => Role::Config,
                role => role,
            };
            if let Some(text) = read(path, role).map_err(|cause| unreadable(path, cause))? {
                let is_config = role == Role::Other && SALT_SETTING.is_match(&text);
                let role = if is_config { Role::Config } else { role };
                let path = path.strip_prefix(".").unwrap_or(path).to_owned();
                files.push(TreeFile { path, role, text });
            }
        }
    }
    files.sort_by(|a, b| a.path.cmp(&b.path));
    files.dedup_by(|a, b| a.path == b.path);
    Ok(files)
}

/// The files below a folder, apart from hidden ones, Salt's keys, and links that lead nowhere.
pub fn walk(folder: &Path) -> impl Iterator<Item = Result<DirEntry>> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_of_keys = entry.path().ends_with("etc/salt/pki");
        entry.depth() == 0 || !(name.starts_with('.') || name == "salt-assay-out" || is_of_keys)
    };
    let entries = WalkDir::new(folder)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter();
    entries
        .filter_entry(is_wanted)
        .filter_map(move |entry| match entry {
            Ok(entry) => entry.file_type().is_file().then_some(Ok(entry)),
            Err(error)
                if error.loop_ancestor().is_some()
                    || error
                        .path()
                        .is_some_and(|it| it.is_symlink() && !it.exists()) =>
            {
                None
            }
            Err(error) => Some(Err(unreadable(
                error.path().unwrap_or(folder).to_owned().as_path(),
                error.into(),
            ))),
        })
}

pub fn is_in_pillar(path: &Path) -> bool {
    let words = |part: &std::ffi::OsStr| {
        part.to_string_lossy()
            .split(['-', '_', '.'])
            .any(|it| it == "pillar" || it == "pillars")
    };
    let is_module = path.iter().any(|part| part == "_pillar");
    let is_example = path
        .file_name()
        .is_some_and(|it| it.to_string_lossy().starts_with("pillar.example"));
    is_example || (!is_module && path.parent().is_some_and(|folder| folder.iter().any(words)))
}

fn role(path: &Path) -> Role {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_of_a_daemon = |name: &str| {
        let first_word = name
            .trim_start_matches("salt-")
            .split(['.', '-', '_'])
            .next();
        first_word
            .is_some_and(|it| ["master", "minion", "proxy", "cloud", "Saltfile"].contains(&it))
    };
    let is_served = path
        .iter()
        .any(|part| part == "files" || part == "templates");
    let folder = path
        .parent()
        .and_then(Path::file_name)
        .unwrap_or_default()
        .to_string_lossy();
    match path.extension().and_then(|it| it.to_str()) {
        Some("py") => Role::Python,
        _ if name == "top.sls" => Role::Top,
        _ if is_in_pillar(path) => Role::Pillar,
        Some("sls") => Role::States,
        Some("conf") if !is_served => Role::Config,
        _ if is_of_a_daemon(&name) || (folder.ends_with(".d") && is_of_a_daemon(&folder)) => {
            Role::Config
        }
        _ => Role::Other,
    }
}

/// `None` for a file that Salt would not read as text.
fn read(path: &Path, role: Role) -> std::io::Result<Option<String>> {
    let (file, is_sls) = (
        std::fs::File::open(path)?,
        path.extension().is_some_and(|it| it == "sls"),
    );
    let size = file.metadata()?.len();
    if is_sls && size > LARGEST_SLS {
        return Err(std::io::Error::other(format!(
            "it is over {} MiB",
            LARGEST_SLS >> 20
        )));
    }
    let is_prose = role == Role::Other
        && path
            .extension()
            .is_some_and(|ending| PROSE.iter().any(|it| ending == *it));
    if is_prose || (!is_sls && size > LARGEST_TEMPLATE) {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    file.take(LARGEST_SLS).read_to_end(&mut bytes)?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    Ok((!text.contains('\0')).then(|| text.replace("\r\n", "\n")))
}

pub fn unreadable(path: &Path, cause: std::io::Error) -> Error {
    Error::caller(format!("cannot read {}: {cause}", path.display())).caused_by(cause)
}
