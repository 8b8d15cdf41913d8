//! The files that a state starts from, or leaves behind.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// As many links as a case has, and one more.
const MAX_LINKS: usize = 4;

/// Entries by their absolute path.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct World(pub BTreeMap<String, Entry>);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    File,
    Folder,
    Link,
    Pipe,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub kind: Kind,
    pub mode: u32,
    pub owner: String,
    pub group: String,
    /// A link's target, or a file's content with one character for each byte.
    pub data: String,
    /// For a hard link, the first path that the same file has.
    #[serde(default)]
    pub same_as: Option<String>,
}

impl Entry {
    pub fn new(kind: Kind, data: &str) -> Self {
        Self {
            kind,
            mode: if kind == Kind::Folder { 0o755 } else { 0o644 },
            owner: "root".into(),
            group: "root".into(),
            data: data.into(),
            same_as: None,
        }
    }

    /// The content as `cat -v` prints it.
    pub fn visible_text(&self) -> String {
        let mut text = String::new();
        for byte in self.data.chars().map(|it| it as u8) {
            if byte >= 128 {
                text += "M-";
            }
            match byte & 127 {
                plain @ (b'\t' | b'\n') if byte < 128 => text.push(plain.into()),
                control @ (0..32 | 127) => text.extend(['^', (control ^ 64).into()]),
                plain => text.push(plain.into()),
            }
        }
        text
    }

    fn commands(&self, path: &str) -> Vec<String> {
        if let Some(first) = &self.same_as {
            return vec![format!("ln {first} {path}")];
        }
        let mut commands = vec![match self.kind {
            Kind::File => format!("printf '{}' >{path}", self.printf_format()),
            Kind::Folder => format!("mkdir {path}"),
            Kind::Link => format!("ln -s {} {path}", self.data),
            Kind::Pipe => format!("mkfifo {path}"),
        }];
        let usual = Self::new(self.kind, "");
        if (&self.owner, &self.group) != (&usual.owner, &usual.group) {
            commands.push(format!("chown {}:{} {path}", self.owner, self.group));
        }
        if self.mode != usual.mode {
            commands.push(format!("chmod {:o} {path}", self.mode));
        }
        commands
    }

    fn printf_format(&self) -> String {
        let escape = |character: char| match character {
            '\n' => r"\n".to_owned(),
            '\r' => r"\r".to_owned(),
            ' '..='~' if !r"%\'".contains(character) => character.to_string(),
            _ => format!(r"\{:03o}", character as u8),
        };
        self.data.chars().map(escape).collect()
    }
}

impl World {
    /// Where a path leads, through any links in it.
    pub fn resolve(&self, path: &str) -> String {
        let mut resolved = String::new();
        for name in path.split('/').skip(1) {
            resolved = format!("{resolved}/{name}");
            for _ in 0..MAX_LINKS {
                let Some(link) = self.0.get(&resolved).filter(|it| it.kind == Kind::Link) else {
                    break;
                };
                resolved = match (link.data.starts_with('/'), resolved.rsplit_once('/')) {
                    (false, Some((folder, _))) => format!("{folder}/{}", link.data),
                    _ => link.data.clone(),
                };
            }
        }
        resolved
    }

    /// What a path leads to.
    pub fn follow(&self, path: &str) -> Option<&Entry> {
        self.0.get(&self.resolve(path))
    }

    /// What is at a path, even if that is a link.
    pub fn at(&self, path: &str) -> Option<&Entry> {
        let (folder, name) = path.rsplit_once('/')?;
        self.0.get(&format!("{}/{name}", self.resolve(folder)))
    }

    /// The lines of a shell script that makes this world, one for each entry.
    pub fn script(&self) -> Vec<String> {
        let line = |(path, entry): (&String, &Entry)| entry.commands(path).join("; ");
        self.0.iter().map(line).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_script_and_cat_agree_with_the_entry() {
        let folder = tempfile::tempdir().unwrap();
        let path = format!("{}/file", folder.path().display());
        let entry = Entry::new(Kind::File, "100% caf\u{e9}\\n\r\n\t\u{0}\u{8a}'");
        let script = World([(path.clone(), entry.clone())].into())
            .script()
            .join("\n");
        let mut shell = std::process::Command::new("bash");
        let output = shell
            .args(["-c", &format!("{script}; cat -v {path}")])
            .output();
        assert_eq!(output.unwrap().stdout, entry.visible_text().as_bytes());
    }

    #[test]
    fn links_are_followed_in_each_part_of_a_path() {
        let world = World(BTreeMap::from([
            ("/w/a".into(), Entry::new(Kind::Link, "/w/d")),
            ("/w/d/b".into(), Entry::new(Kind::Link, "c")),
        ]));
        assert_eq!(world.resolve("/w/a/b"), "/w/d/c");
        assert_eq!(world.at("/w/a/b").unwrap().data, "c");
        assert_eq!(world.follow("/w/a/b"), None);
    }
}
