//! The kinds of module that Salt loads.

/// A kind is known by the folder of the `salt` package that has its modules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kind(pub &'static str);

/// Each kind's folder, and what Salt's manual calls one of its modules.
const KINDS: [(&str, &str); 28] = [
    ("auth", "authentication module"),
    ("beacons", "beacon"),
    ("cache", "cache module"),
    ("cloud/clouds", "cloud driver"),
    ("engines", "engine"),
    ("executors", "executor"),
    ("fileserver", "file server backend"),
    ("grains", "grains module"),
    ("log_handlers", "log handler"),
    ("matchers", "matcher"),
    ("modules", "execution module"),
    ("netapi", "netapi module"),
    ("output", "outputter"),
    ("pillar", "external pillar"),
    ("proxy", "proxy module"),
    ("queues", "queue"),
    ("renderers", "renderer"),
    ("returners", "returner"),
    ("roster", "roster"),
    ("runners", "runner"),
    ("sdb", "sdb module"),
    ("serializers", "serializer"),
    ("states", "state module"),
    ("thorium", "thorium module"),
    ("tokens", "token store"),
    ("tops", "master tops module"),
    ("utils", "utility module"),
    ("wheel", "wheel module"),
];

impl Kind {
    pub const EXECUTION: Self = Self("modules");
    pub const STATE: Self = Self("states");
    pub const RUNNER: Self = Self("runners");
    pub const WHEEL: Self = Self("wheel");
    pub const RETURNER: Self = Self("returners");
    pub const RENDERER: Self = Self("renderers");

    pub fn all() -> impl Iterator<Item = Self> {
        KINDS.iter().map(|&(folder, _)| Self(folder))
    }

    /// The kind whose folder has this last name, such as `states` or `clouds`.
    pub fn in_folder(name: &str) -> Option<Self> {
        Self::all().find(|kind| kind.0.rsplit('/').next() == Some(name))
    }

    pub fn noun(self) -> &'static str {
        KINDS
            .iter()
            .find(|it| it.0 == self.0)
            .map_or("module", |it| it.1)
    }
}
