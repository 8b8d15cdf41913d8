//! Writes the scenario file that applies a tree: a master that serves it, and a minion for each target.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::hosts::{Host, hosts};
use super::layout::{Layout, Roots, sls_names_in};
use super::needs::Needs;

const MOST_MINIONS: usize = 8;
const MASTER: &str = "master";

pub struct TreeScenario {
    /// The master's config and its files.
    config: Vec<(&'static str, Value)>,
    pillar_top: Option<String>,
    /// Each path on the master, with the canonical path that is copied there.
    pub folders: Vec<(String, PathBuf)>,
    /// Each minion's node, with its config.
    minions: Vec<(String, Value)>,
    /// This is empty for the highstate.
    pub sls_names: Vec<String>,
    /// What the file leaves out, as sentences.
    pub warnings: Vec<String>,
}

impl TreeScenario {
    pub fn of(layout: &Layout) -> Self {
        let top = |roots: &Roots| roots.top.clone().unwrap_or_default();
        let (hosts, unmatched) = hosts(&top(&layout.states), &top(&layout.pillar));
        let mut scenario = Self {
            config: Vec::new(),
            pillar_top: None,
            folders: Vec::new(),
            minions: Vec::new(),
            sls_names: layout.sls_names.clone(),
            warnings: Vec::new(),
        };
        for target in unmatched {
            scenario.warnings.push(format!(
                "No minion here matches the target `{target}`, so its states are not applied."
            ));
        }
        for top in &layout.unused_tops {
            scenario.warnings.push(format!(
                "{} is not used; if that is pillar, add its folder as /srv/pillar.",
                top.display()
            ));
        }
        if hosts.len() > MOST_MINIONS {
            let more = hosts.len() - MOST_MINIONS;
            scenario.warnings.push(format!(
                "The top file has {more} further targets; add a minion for each that matters."
            ));
        }
        hosts
            .iter()
            .take(MOST_MINIONS)
            .for_each(|host| scenario.add_minion(host));

        let mut formulas = Vec::new();
        for (formula, number) in layout.formulas.iter().zip(1..) {
            formulas.push(format!("/srv/formulas/{number}"));
            scenario.add_without_top(&formulas[number - 1], formula, &sls_names_in(formula));
        }
        scenario.add_roots("file_roots", "/srv/salt", &layout.states, &formulas);
        scenario.add_roots("pillar_roots", "/srv/pillar", &layout.pillar, &[]);
        let mut names = Vec::new();
        for (file, number) in layout.pillar_files.iter().zip(1..) {
            names.push(format!("example-{number}"));
            scenario
                .folders
                .push((format!("/srv/pillar/example-{number}.sls"), file.clone()));
            scenario.pillar_top = Some(json!({"base": {"*": names}}).to_string());
        }
        scenario
    }

    /// The text of a file that lies in `home`, which is a canonical path.
    pub fn text(&self, home: &Path, needs: &Needs) -> String {
        let mut lines = Vec::from_iter(
            self.warnings
                .iter()
                .map(|it| format!("# {}", it.replace('\n', " "))),
        );
        lines.push("title: The states apply, and a second apply changes nothing".into());
        lines.push("defaults: package".into());

        let mut software = Vec::from_iter(needs.has_systemd.then(|| "  init: systemd".to_owned()));
        for (key, names) in [
            ("packages", &needs.packages()),
            ("installable", &needs.installable),
        ] {
            if !names.is_empty() {
                software.push(format!("  {key}: {}", list(names)));
            }
        }
        if !software.is_empty() {
            lines.push(
                "# A lab has no way out, so its apt knows only the packages that are listed here."
                    .into(),
            );
            lines.push(format!("x-software: &software\n{}", software.join("\n")));
        }

        lines.push(format!(
            "nodes:\n  {MASTER}:\n    master:{}",
            if self.config.is_empty() { " {}" } else { "" }
        ));
        lines.extend(
            self.config
                .iter()
                .map(|(key, value)| format!("      {key}: {value}")),
        );
        lines.push("    folders:".into());
        for (target, source) in &self.folders {
            let source = pathdiff::diff_paths(source, home).unwrap_or(source.clone());
            let source = Some(source.to_string_lossy())
                .filter(|it| !it.is_empty())
                .unwrap_or(".".into());
            lines.push(format!("      {}: {}", scalar(target), scalar(&source)));
        }
        lines.extend(
            self.pillar_top
                .iter()
                .map(|top| format!("    files:\n      /srv/pillar/top.sls: |\n        {top}")),
        );
        for (name, config) in &self.minions {
            lines.push(format!("  {name}:\n    minion: {config}"));
            if !software.is_empty() {
                lines.push("    <<: *software".into());
            }
        }

        lines.push("steps:".into());
        let what = if self.sls_names.is_empty() {
            "highstate".to_owned()
        } else {
            list(&self.sls_names)
        };
        for (name, _) in &self.minions {
            lines.push(format!("  - apply: {what}\n    node: {name}\n    timeout: 600\n    expect: {{idempotent: true}}"));
        }
        lines.join("\n") + "\n"
    }

    fn add_minion(&mut self, host: &Host) {
        let wish = host
            .id
            .as_ref()
            .or(host.grains.values().next())
            .map_or("minion", String::as_str);
        let label = wish.split('.').next().unwrap_or_default().to_lowercase();
        let label: String = label
            .chars()
            .map(|c| if c.is_ascii_alphanumeric() { c } else { '-' })
            .take(40)
            .collect();
        let mut name = label.trim_matches('-').to_owned();
        let is_taken =
            name == MASTER || name == "localhost" || self.minions.iter().any(|it| it.0 == name);
        if is_taken || !name.starts_with(char::is_alphabetic) {
            name = format!("minion-{}", self.minions.len() + 1);
        }

        let mut config = json!({});
        let has_id = |id: &String| {
            self.minions
                .iter()
                .any(|it| it.0 == *id || it.1["id"] == **id)
        };
        if let Some(id) = host.id.as_ref().filter(|&id| *id != name) {
            // Two targets may differ only in their grains, and each minion needs an id of its own.
            config["id"] = if has_id(id) {
                format!("{id}{}", self.minions.len())
            } else {
                id.clone()
            }
            .into();
        }
        for (path, value) in &host.grains {
            let mut place = &mut config["grains"];
            for key in path.split(':') {
                if !place.is_object() {
                    *place = json!({});
                }
                place = &mut place[key];
            }
            // A grain such as `roles` is a list as a rule, and states look for a role in it.
            *place = if path.ends_with('s') {
                json!([value])
            } else {
                json!(value)
            };
        }
        self.minions.push((name, config));
    }

    fn add_roots(
        &mut self,
        setting: &'static str,
        standard: &str,
        roots: &Roots,
        further: &[String],
    ) {
        let mut by_environment = json!({});
        for (environment, folder) in &roots.folders {
            let target = if environment == "base" {
                standard.to_owned()
            } else {
                format!("{standard}-{environment}")
            };
            match roots.top {
                Some(_) => self.add_whole(&target, folder),
                None => self.add_without_top(&target, folder, &self.sls_names.clone()),
            }
            by_environment[environment] = json!([&[target], further].concat());
        }
        if roots.folders.len() > 1 || !further.is_empty() {
            self.config.push((setting, by_environment));
        }
    }

    /// The top of a repository may have hidden things, such as `.venv` or `.env`, that are not for a lab.
    fn add_whole(&mut self, target: &str, folder: &Path) {
        let entries = folder.read_dir().into_iter().flatten().flatten();
        let names =
            BTreeSet::from_iter(entries.map(|it| it.file_name().to_string_lossy().into_owned()));
        if !names
            .iter()
            .any(|name| name.starts_with('.') && !name.starts_with(".git"))
        {
            return self.folders.push((target.to_owned(), folder.to_owned()));
        }
        let wanted = names
            .iter()
            .filter(|name| !name.starts_with('.') && *name != "salt-assay-out");
        self.folders
            .extend(wanted.map(|name| (format!("{target}/{name}"), folder.join(name))));
    }

    /// A formula's folder also has its tests and its tools, which Salt does not need.
    fn add_without_top(&mut self, target: &str, folder: &Path, sls_names: &[String]) {
        let mut names = BTreeSet::new();
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            let has_sls = |file: std::fs::DirEntry| {
                file.path()
                    .extension()
                    .is_some_and(|it| it == "sls" || it == "jinja")
            };
            let holds_states = entry
                .path()
                .read_dir()
                .is_ok_and(|it| it.flatten().any(has_sls))
                && !name.starts_with(['.'])
                && !name.starts_with("pillar");
            let is_served = ["files", "templates"].contains(&&*name)
                || name.starts_with('_')
                || name.ends_with(".jinja");
            if holds_states
                || is_served
                || sls_names
                    .iter()
                    .any(|it| name == *it || name == format!("{it}.sls"))
            {
                names.insert(name);
            }
        }
        self.folders.extend(
            names
                .iter()
                .map(|name| (format!("{target}/{name}"), folder.join(name))),
        );
    }
}

fn list<'a>(words: impl IntoIterator<Item = &'a String>) -> String {
    format!(
        "[{}]",
        Vec::from_iter(words.into_iter().map(|it| scalar(it))).join(", ")
    )
}

/// JSON's quotes are YAML's too.
fn scalar(text: &str) -> String {
    let is_plain = text
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || "/._+-".contains(c))
        && !text.starts_with('-')
        && text != "null";
    if is_plain {
        text.to_owned()
    } else {
        json!(text).to_string()
    }
}
