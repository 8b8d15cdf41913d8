//! Minions, with their ids, grains and pillar.

use serde_json::{Value, json};

/// Some begin like others, since a matcher that is too loose would take one for the other.
pub const IDS: [&str; 5] = ["web1", "db1", "web2", "web10", "db1.example.com"];

/// The sorts of value that grains and pillar have. Each is below a key of its own name.
pub const SORTS: [&str; 6] = ["text", "number", "flag", "list", "nested", "address"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Source {
    Grains,
    Pillar,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Minion {
    /// A place in [`IDS`].
    pub id: usize,
    /// The values that it has, each as a place in [`SORTS`].
    pub values: Vec<(Source, usize)>,
}

impl Source {
    pub fn name(self) -> &'static str {
        match self {
            Self::Grains => "grain",
            Self::Pillar => "pillar",
        }
    }
}

impl Minion {
    pub fn id(&self) -> &'static str {
        IDS[self.id]
    }

    /// A node's name has no dots.
    pub fn node(&self) -> String {
        self.id().replace('.', "-")
    }

    pub fn data(&self, source: Source) -> Value {
        let all = json!({
            "text": "front",
            "number": 4,
            "flag": true,
            "list": ["front", "cache"],
            "nested": {"rack": "r1"},
            "address": "host:80",
        });
        let own = self.values.iter().filter(|it| it.0 == source);
        Value::from_iter(own.map(|&(_, sort)| (SORTS[sort], all[SORTS[sort]].clone())))
    }
}
