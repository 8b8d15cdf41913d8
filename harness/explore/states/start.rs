//! The worlds that a state starts from, as real hosts have them.

use proptest::prelude::*;
use proptest::sample::select;

use super::fact::is_match;
use super::function::{Function, Role};
use crate::explore::world::{Entry, Kind, World};

pub const PATH: &str = "/w/target";
/// What a link at the path leads to, or the other name of a hard link.
pub const OTHER: &str = "/w/other";

/// What is at the path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Shape {
    Nothing,
    File,
    EmptyFolder,
    Folder,
    Link,
    LinkToFolder,
    DanglingLink,
    HardLink,
    NoParent,
}

const SHAPES: [(Shape, &str); 9] = [
    (Shape::Nothing, "nothing"),
    (Shape::File, "file"),
    (Shape::EmptyFolder, "empty-folder"),
    (Shape::Folder, "folder"),
    (Shape::Link, "link"),
    (Shape::LinkToFolder, "link-to-folder"),
    (Shape::DanglingLink, "dangling-link"),
    (Shape::HardLink, "hard-link"),
    (Shape::NoParent, "no-parent"),
];

/// How the world differs from the plainest one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Oddity {
    Private,
    Setuid,
    Owned,
    Empty,
    RepeatedLines,
    NoFinalNewline,
    Crlf,
    NotUtf8,
    Neighbour,
    /// These three are in a folder.
    Subfolder,
    LinkInside,
    ClashInside,
}

/// Each with its word, and the share of worlds that have it.
const ODDITIES: [(Oddity, &str, f64); 12] = [
    (Oddity::Private, "private", 0.15),
    (Oddity::Setuid, "setuid", 0.15),
    (Oddity::Owned, "owned", 0.25),
    (Oddity::Empty, "empty", 0.07),
    (Oddity::RepeatedLines, "repeated-lines", 0.15),
    (Oddity::NoFinalNewline, "no-final-newline", 0.2),
    (Oddity::Crlf, "crlf", 0.12),
    (Oddity::NotUtf8, "not-utf8", 0.1),
    (Oddity::Neighbour, "neighbour", 0.5),
    (Oddity::Subfolder, "subfolder", 0.4),
    (Oddity::LinkInside, "link-inside", 0.3),
    (Oddity::ClashInside, "clash-inside", 0.3),
];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Start {
    pub shape: Shape,
    pub oddities: Vec<Oddity>,
}

impl Start {
    pub fn strategy(function: &Function) -> BoxedStrategy<Self> {
        let usual = function.usual_shape;
        if function.role == Role::Elsewhere {
            return Just(Self {
                shape: usual,
                oddities: Vec::new(),
            })
            .boxed();
        }
        let mut shapes = Vec::from_iter(SHAPES.map(|(shape, _)| shape));
        // The minion's config has only the usual path.
        shapes.retain(|&it| it != Shape::NoParent || function.path_argument.is_some());
        let shape = prop_oneof![1 => Just(usual), 2 => select(shapes)];
        let oddities = ODDITIES.map(|(it, _, share)| prop::option::weighted(share, Just(it)));
        let start = (shape, oddities).prop_map(|(shape, oddities)| Self {
            shape,
            oddities: oddities.into_iter().flatten().collect(),
        });
        start.boxed()
    }

    pub fn simpler(&self, usual: Shape) -> Vec<Self> {
        let mut starts = Vec::new();
        for place in 0..self.oddities.len() {
            let mut start = self.clone();
            start.oddities.remove(place);
            starts.push(start);
        }
        let earlier = SHAPES.iter().map(|it| it.0).filter(|&it| it < self.shape);
        for shape in [usual]
            .into_iter()
            .chain(earlier)
            .filter(|_| self.shape != usual)
        {
            starts.push(Self {
                shape,
                ..self.clone()
            });
        }
        starts
    }

    pub fn words(&self, usual: Shape) -> Vec<String> {
        let shape = (self.shape != usual).then(|| format!("on-{}", SHAPES[self.shape as usize].1));
        let oddities = self
            .oddities
            .iter()
            .map(|&it| ODDITIES[it as usize].1.to_owned());
        shape.into_iter().chain(oddities).collect()
    }

    /// Gives the path that the state manages, and the world.
    pub fn build(&self, function: &Function) -> (String, World) {
        let mut world = World::default();
        let mut add = |path: &str, entry| _ = world.0.insert(path.into(), entry);
        let file = self.with_metadata(Entry::new(Kind::File, &self.text(function)));
        let link = Entry::new(Kind::Link, OTHER);
        match self.shape {
            Shape::Nothing | Shape::NoParent => {}
            Shape::File => add(PATH, file),
            Shape::EmptyFolder => add(PATH, self.with_metadata(Entry::new(Kind::Folder, ""))),
            Shape::Folder => self.add_folder(PATH, file, &mut add),
            Shape::Link => {
                add(OTHER, file);
                add(PATH, link);
            }
            Shape::LinkToFolder => {
                self.add_folder(OTHER, file, &mut add);
                add(PATH, link);
            }
            Shape::DanglingLink => add(PATH, link),
            Shape::HardLink => {
                add(OTHER, file.clone());
                add(
                    PATH,
                    Entry {
                        same_as: Some(OTHER.into()),
                        ..file
                    },
                );
            }
        }
        if self.has(Oddity::Neighbour) {
            add("/w/neighbour", Entry::new(Kind::File, "keep\n"));
        }
        let path = if self.shape == Shape::NoParent {
            "/w/new/target"
        } else {
            PATH
        };
        (path.into(), world)
    }

    /// The sources of `file.recurse` and `archive.extracted` have `top/a` and `top/sub/b`.
    fn add_folder(&self, path: &str, file: Entry, add: &mut impl FnMut(&str, Entry)) {
        let folder = self.with_metadata(Entry::new(Kind::Folder, ""));
        add(path, folder.clone());
        add(&format!("{path}/old"), file.clone());
        if self.has(Oddity::Subfolder) {
            add(&format!("{path}/inner"), folder);
            add(&format!("{path}/inner/old"), file.clone());
        }
        if self.has(Oddity::LinkInside) {
            add(
                &format!("{path}/link"),
                Entry::new(Kind::Link, "/w/neighbour"),
            );
        }
        if self.has(Oddity::ClashInside) {
            add(&format!("{path}/top"), file);
        }
    }

    fn has(&self, oddity: Oddity) -> bool {
        self.oddities.contains(&oddity)
    }

    fn with_metadata(&self, mut entry: Entry) -> Entry {
        if self.has(Oddity::Setuid) {
            entry.mode = if entry.kind == Kind::File {
                0o6755
            } else {
                0o2775
            };
        }
        if self.has(Oddity::Private) {
            entry.mode &= !0o077;
        }
        if self.has(Oddity::Owned) {
            (entry.owner, entry.group) = ("nobody".into(), "nogroup".into());
        }
        entry
    }

    fn text(&self, function: &Function) -> String {
        if self.has(Oddity::Empty) {
            return String::new();
        }
        let mut text = String::new();
        if self.has(Oddity::NotUtf8) {
            text += "# caf\u{e9}\n";
        }
        for line in function.text.split_inclusive('\n') {
            let is_edited = matches!(function.role, Role::Edits(edited) if is_match(edited, line));
            text += &line.repeat(if is_edited && self.has(Oddity::RepeatedLines) {
                2
            } else {
                1
            });
        }
        if self.has(Oddity::NoFinalNewline) {
            text.pop();
        }
        if self.has(Oddity::Crlf) {
            text = text.replace('\n', "\r\n");
        }
        text
    }
}
