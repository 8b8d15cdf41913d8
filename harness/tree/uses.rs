//! Finds each place where a tree's file names one of Salt's modules.
//!
//! This has those in states, reactors, Jinja, Python and commands. `settings` has those in configs.

use std::sync::LazyLock;

use regex::Regex;

use super::files::{Role, TreeFile};
use super::kind::Kind;
use super::outline::{Entry, Outline, jinja_code};
use super::settings;

/// A call, with a group that is named after the kind of module. These count in Jinja and in Python.
static CALL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r#"(?:salt|__salt__)\s*(?:\[|\.get\()\s*['"](?<modules>\w+\.\w*)"#,
        r#"|__states__\[\s*['"](?<states>\w+\.\w*)|__runners?__\[\s*['"](?<runners>\w+\.\w*)"#,
        r#"|__utils__\[\s*['"](?<utils>\w+)\."#,
    ))
});
static RUNNER_CALL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"saltutil\.runner['"]?\s*\]?\s*\(\s*(?:name\s*=\s*)?['"](?<runners>\w+\.\w+)"#)
});
static TEST_FOR_FUNCTION: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"['"](?<modules>\w+\.\w+)['"] +(?:not +)?in +_*salt"#));
static DOTTED_CALL: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?:^|[^A-Za-z0-9_./])salt\.(?<modules>\w+\.\w+)\s*\("));
/// Outside Jinja: a slot, or one of Salt's commands.
static IN_TEXT: LazyLock<Regex> = LazyLock::new(|| {
    let options = r"(?: +-\S+(?: +[^-. \n]+)??)* +";
    pattern(&format!(
        r"(?:__slot__:salt:|salt-call{options})(?<modules>\w+\.\w+)|salt-run{options}(?<runners>\w+\.\w+)"
    ))
});
static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?m)^[ \t]*(?:(?:import|from) +salt\.(\w+)\.(\w+)|from +salt\.(\w+) +import +(\w+(?:, *\w+)*))",
    )
});
static KEY_IN_PYTHON: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"['"](?<states>\w+\.\w+)['"]\s*:\s*\["#));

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

/// `\w` and `\s` stand only for ASCII, which makes a pattern far smaller.
fn pattern(text: &str) -> Regex {
    let ascii = text
        .replace(r"\w", "[A-Za-z0-9_]")
        .replace(r"\s", r"[ \t\n]");
    Regex::new(&ascii).expect("the pattern is valid")
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Use {
    pub line: usize,
    pub kind: Kind,
    pub module: String,
    /// This is empty if the place names only the module.
    pub function: String,
    /// A text that only looks like a use counts if there is such a function.
    pub is_doubtful: bool,
}

#[derive(Default)]
pub struct Uses(pub Vec<Use>);

impl Uses {
    pub fn of(file: &TreeFile) -> Vec<Use> {
        let (mut uses, text) = (Self::default(), file.text.as_str());
        let line_ends = Vec::from_iter(text.match_indices('\n').map(|(at, _)| at));
        let line_at = |offset: usize| 1 + line_ends.partition_point(|&end| end < offset);
        let is_sls = matches!(file.role, Role::States | Role::Pillar | Role::Top);
        let renderers = text
            .lines()
            .next()
            .and_then(|it| it.strip_prefix("#!"))
            .filter(|it| is_sls && !it.starts_with('/'));
        uses.add_renderers(renderers.unwrap_or_default(), 1);

        let mut search = |pattern: &Regex, (start, part): (usize, &str), is_doubtful: bool| {
            for found in pattern.captures_iter(part) {
                for group in pattern.capture_names().flatten() {
                    if let (Some(name), Some(kind)) = (found.name(group), Kind::in_folder(group)) {
                        uses.add_maybe(
                            kind,
                            name.as_str(),
                            line_at(start + name.start()),
                            is_doubtful,
                        );
                    }
                }
            }
        };
        let is_python =
            file.role == Role::Python || renderers.is_some_and(|it| it.trim().starts_with("py"));
        let is_mako = renderers.is_some_and(|it| it.contains("mako"));
        for line in lines_without_comments(text) {
            search(&IN_TEXT, line, true);
            if is_python || is_mako {
                search(&CALL, line, false);
            }
            if is_python && file.role == Role::States {
                search(&KEY_IN_PYTHON, line, true);
            }
        }
        // Jinja runs even in what YAML takes for a comment.
        for code in jinja_code(text).filter(|_| !is_python) {
            for pattern in [&CALL, &RUNNER_CALL, &DOTTED_CALL, &TEST_FOR_FUNCTION] {
                search(pattern, code, false);
            }
        }

        let is_macros = file
            .path
            .extension()
            .is_some_and(|it| it == "jinja" || it == "j2");
        match file.role {
            _ if is_python => uses.add_imports(text, line_at),
            Role::States => uses.add_states(&Outline::of(text), false),
            Role::Other if is_macros => uses.add_states(&Outline::of(text), true),
            Role::Config => {
                let is_of_master = file
                    .path
                    .iter()
                    .rev()
                    .take(2)
                    .any(|it| it.to_string_lossy().contains("master"));
                settings::add_config(&mut uses, &Outline::of(text), is_of_master);
            }
            Role::Pillar => {
                let outline = Outline::of(text);
                settings::add_pillar(&mut uses, &outline);
                // Only the name of its folder says that this is pillar.
                uses.add_states(&outline, true);
            }
            _ => {}
        }
        uses.0.sort();
        uses.0.dedup();
        uses.0
    }

    /// `name` is `MODULE` or `MODULE.FUNCTION`.
    pub fn add(&mut self, kind: Kind, name: &str, line: usize) {
        self.add_maybe(kind, name, line, false);
    }

    /// `pipeline` is as in `#!jinja|yaml -o`.
    pub fn add_renderers(&mut self, pipeline: &str, line: usize) {
        for renderer in pipeline
            .split('|')
            .filter_map(|it| it.split_whitespace().next())
        {
            // Salt still takes the old names, such as `yaml_mako`.
            let parts = renderer
                .split_once('_')
                .filter(|(data, _)| ["yaml", "json", "yamlex"].contains(data));
            self.add(
                Kind::RENDERER,
                parts.map_or(renderer, |(_, template)| template),
                line,
            );
        }
    }

    fn add_maybe(&mut self, kind: Kind, name: &str, line: usize, is_doubtful: bool) {
        let (module, function) = name.split_once('.').unwrap_or((name, ""));
        let is_word = |text: &str| {
            text.chars()
                .all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-')
        };
        if !module.is_empty() && is_word(module) && is_word(function) {
            let (module, function) = (module.to_owned(), function.to_owned());
            self.0.push(Use {
                line,
                kind,
                module,
                function,
                is_doubtful,
            });
        }
    }

    fn add_imports(&mut self, python: &str, line_at: impl Fn(usize) -> usize) {
        for found in IMPORT.captures_iter(python) {
            let parts = Vec::from_iter(found.iter().skip(1).flatten());
            if let [folder, names] = parts.as_slice()
                && let Some(kind) = Kind::in_folder(folder.as_str())
            {
                for name in names.as_str().split(',') {
                    self.add(kind, name.trim(), line_at(names.start()));
                }
            }
        }
    }

    fn add_states(&mut self, outline: &Outline, is_doubtful: bool) {
        for state in declarations(outline) {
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
        for entry in outline.children(id) {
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

/// Each line that is no comment, after its offset.
fn lines_without_comments(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut offset = 0;
    let lines = text.split_inclusive('\n').map(move |line| {
        offset += line.len();
        (offset - line.len(), line)
    });
    lines.filter(|(_, line)| !line.trim_start().starts_with('#'))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::state(
        Role::States,
        "a:\n  xml.present:\n    - require: [npm: b]",
        "2 states xml.present"
    )]
    #[case::long_form(
        Role::States,
        "a:\n  xml:\n    - name: b\n    - present",
        "2 states xml.present"
    )]
    #[case::short_form(Role::States, "include: [xml.a]\na: xml.b", "2 states xml.b")]
    #[case::extend(Role::States, "extend:\n  a: {xml.b: []}", "2 states xml.b")]
    #[case::old_run(
        Role::States,
        "a:\n  module.run:\n    - name: xml.get",
        "2 states module.run, 3 modules xml.get"
    )]
    #[case::new_run(
        Role::States,
        "a:\n  module.run:\n    - xml.get:\n      - b.c",
        "2 states module.run, 3 modules xml.get"
    )]
    #[case::run_by_id(
        Role::States,
        "xml.get: module.run",
        "1 modules xml.get, 1 states module.run"
    )]
    #[case::condition(
        Role::States,
        "a:\n  b.c:\n    - unless:\n      - fun: xml.get",
        "2 states b.c, 4 modules xml.get"
    )]
    #[case::reactor(
        Role::States,
        "a:\n  local.xml.get: []\n  runner.f5.b: []",
        "2 modules xml.get, 3 runners f5.b"
    )]
    #[case::renderer(Role::States, "#!mako|yaml", "1 renderers mako., 1 renderers yaml.")]
    #[case::jinja(
        Role::Other,
        "# {{ salt['xml.a']() }}\n{% if\n salt.xml.b(1) %}{# salt['xml.c'] #} salt['xml.d']",
        "1 modules xml.a, 3 modules xml.b"
    )]
    #[case::guard(Role::Other, "{% if 'xml.get' in salt %}", "1 modules xml.get")]
    #[case::command(
        Role::Other,
        "salt-call --local -l debug xml.get a.b\n# salt-run a.b",
        "1 modules xml.get"
    )]
    #[case::python(
        Role::Python,
        "import salt.utils.xmlutil\n__salt__[\"xml.get\"]()",
        "1 utils xmlutil., 2 modules xml.get"
    )]
    #[case::pillar_data(
        Role::Pillar,
        "db:\n  mysql.host: a\ncache: redis\nbeacons: {haproxy: []}",
        "4 beacons haproxy."
    )]
    #[case::config(
        Role::Config,
        "ext_pillar:\n  - vault: a\nmine_functions:\n  a: {mine_function: xml.get}",
        "2 pillar vault., 4 modules xml.get"
    )]
    fn each_use_is_found_with_its_line(
        #[case] role: Role,
        #[case] text: &str,
        #[case] expected: &str,
    ) {
        let uses = Uses::of(&TreeFile {
            path: "a".into(),
            role,
            text: text.to_owned(),
        });
        let described = uses
            .iter()
            .filter(|it| !it.is_doubtful || role != Role::Pillar)
            .map(|it| format!("{} {} {}.{}", it.line, it.kind.0, it.module, it.function));
        assert_eq!(Vec::from_iter(described).join(", "), expected);
    }
}
