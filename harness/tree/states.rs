//! Finds the states in an SLS file, and the modules that they and their arguments name.

use super::kind::Kind;
use super::outline::{Entry, Outline};
use super::uses::Uses;

/// The states whose `name`, or else whose ID, is a function, with the kind of its module.
const NAMED_FUNCTIONS: [(&str, Kind); 11] = [
    ("module.run", Kind::EXECUTION),
    ("module.wait", Kind::EXECUTION),
    ("module.watch", Kind::EXECUTION),
    ("loop.until", Kind::EXECUTION),
    ("loop.until_no_eval", Kind::EXECUTION),
    ("mine.present", Kind::EXECUTION),
    ("salt.function", Kind::EXECUTION),
    ("salt.runner", Kind::RUNNER),
    ("salt.wheel", Kind::WHEEL),
    ("beacon.present", Kind("beacons")),
    ("beacon.enabled", Kind("beacons")),
];
/// The arguments of any state whose value is a module or a function.
const ARGUMENTS: [(&str, Kind); 7] = [
    ("returner", Kind::RETURNER),
    ("ret", Kind::RETURNER),
    ("serializer", Kind("serializers")),
    ("formatter", Kind("serializers")),
    ("provider", Kind::EXECUTION),
    ("beacon_module", Kind("beacons")),
    ("renderer", Kind::RENDERER),
];

impl Uses {
    pub fn add_states(&mut self, outline: &Outline, is_doubtful: bool) {
        for state in declarations(outline) {
            // Data has the long form too, as in `npm: [installed]`.
            if is_doubtful && !state.entry.text.contains('.') {
                continue;
            }
            let (function, line) = (&state.function, state.entry.line);
            // A reactor's declaration names its client before its function.
            match function
                .split_once('.')
                .filter(|(_, rest)| rest.contains('.'))
            {
                Some(("local" | "cmd" | "caller", rest)) => {
                    self.add_maybe(Kind::EXECUTION, rest, line, is_doubtful)
                }
                Some(("runner", rest)) => self.add_maybe(Kind::RUNNER, rest, line, is_doubtful),
                Some(("wheel", rest)) => self.add_maybe(Kind::WHEEL, rest, line, is_doubtful),
                _ => self.add_maybe(Kind::STATE, function, line, is_doubtful),
            }
            self.add_arguments(outline, &state, is_doubtful);
        }
    }

    fn add_arguments(&mut self, outline: &Outline, state: &Declaration, is_doubtful: bool) {
        let values = |key| outline.values(state.entry, key);
        if let Some(&(_, kind)) = NAMED_FUNCTIONS
            .iter()
            .find(|(name, _)| *name == state.function)
        {
            // `module.run` also takes each function as an argument of its own.
            let listed = outline
                .children(state.entry)
                .filter(|it| it.text.contains('.'));
            let mut names = Vec::from_iter(listed);
            if names.is_empty() {
                names = state.names(outline);
            }
            names
                .into_iter()
                .for_each(|name| self.add(kind, &name.text, name.line));
        }
        let conditions = outline
            .children(state.entry)
            .filter(|it| it.text == "onlyif" || it.text == "unless");
        let scheduled = values("function").filter(|_| state.function.starts_with("schedule."));
        for function in conditions
            .flat_map(|it| outline.values(it, "fun"))
            .chain(scheduled)
        {
            self.add(Kind::EXECUTION, &function.text, function.line);
        }
        if state.function.ends_with("state.single") {
            let mut below = vec![state.entry];
            while let Some(entry) = below.pop() {
                outline
                    .values(entry, "fun")
                    .for_each(|it| self.add(Kind::STATE, &it.text, it.line));
                below.extend(outline.children(entry));
            }
        }
        for (key, kind) in ARGUMENTS.into_iter().filter(|_| !is_doubtful) {
            for value in values(key) {
                value
                    .text
                    .split(',')
                    .for_each(|name| self.add(kind, name.trim(), value.line));
            }
        }
    }
}

/// One state of an SLS file.
pub struct Declaration<'a> {
    pub id: &'a Entry,
    /// The entry whose children are its arguments.
    pub entry: &'a Entry,
    /// Such as `pkg.installed`.
    pub function: String,
}

impl<'a> Declaration<'a> {
    /// What it acts on.
    pub fn names(&self, outline: &'a Outline) -> Vec<&'a Entry> {
        let keys = ["name", "names", "pkgs"].into_iter();
        let names = Vec::from_iter(keys.flat_map(|key| outline.values(self.entry, key)));
        if names.is_empty() {
            vec![self.id]
        } else {
            names
        }
    }
}

pub fn declarations(outline: &Outline) -> Vec<Declaration<'_>> {
    let mut ids = Vec::new();
    for entry in outline.top() {
        match entry.text.as_str() {
            "include" | "exclude" => {}
            "extend" => ids.extend(outline.children(entry)),
            _ => ids.push(entry),
        }
    }
    let mut states = Vec::new();
    for id in ids {
        // A state has a list after its function, where data has a scalar.
        for entry in outline.children(id).filter(|it| !it.has_scalar) {
            let mut function = entry.text.clone();
            if !function.contains('.') {
                // In the long form, the function is among the arguments.
                let Some(word) = outline.children(entry).find(|it| !it.is_key) else {
                    continue;
                };
                function = format!("{function}.{}", word.text);
            }
            states.push(Declaration {
                id,
                entry,
                function,
            });
        }
    }
    states
}
