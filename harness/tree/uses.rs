//! Finds each place where a tree's file names one of Salt's modules.
//!
//! `states` finds those in states and reactors, `calls` those in code, and `settings` those in configs.

use super::files::{Role, TreeFile};
use super::kind::Kind;
use super::outline::Outline;
use super::settings;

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
        let is_sls = matches!(file.role, Role::States | Role::Pillar | Role::Top);
        let renderers = text
            .lines()
            .next()
            .and_then(|it| it.strip_prefix("#!"))
            .filter(|it| is_sls && !it.starts_with('/'));
        uses.add_renderers(renderers.unwrap_or_default(), 1);

        let renderers = renderers.unwrap_or_default().trim();
        uses.add_calls(file, renderers);

        let is_macros = file
            .path
            .extension()
            .is_some_and(|it| it == "jinja" || it == "j2");
        match file.role {
            _ if renderers.starts_with("py") => {}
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

    pub fn add_maybe(&mut self, kind: Kind, name: &str, line: usize, is_doubtful: bool) {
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
    #[case::data(Role::States, "a:\n  gem: rails\n  b: {redis.port: 1}", "")]
    #[case::nested_braces(
        Role::Other,
        "{{ f({'a': {'b': 1}}, salt['xml.get']()) }}",
        "1 modules xml.get"
    )]
    #[case::pyobjects(
        Role::States,
        "#!pyobjects\nMysqlUser.present('a')",
        "1 renderers pyobjects., 2 states mysql_user.present"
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
