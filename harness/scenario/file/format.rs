//! The top-level keys of a scenario file, and the JSON Schema of the whole.
//!
//! The doc comments on [`Document`] and its fields are what editors show. The keys of a node are in
//! `node_keys.rs`, and those of a step are in the file of its kind.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::Deserialize;

use super::node_keys::Node;
use crate::release::Version;
use crate::scenario::steps::sequence::WrittenStep;
use crate::yaml::values::{Entries, OneOrMany, Text};
use crate::yaml::{self, Located, Problem, Value};

/// One bug report or one rule of Salt's behaviour: the machines, commands and right result.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "salt-assay scenario", extend("patternProperties" = {"^x-": true}))]
pub struct Document {
    /// The right behaviour, in one line.
    pub title: Option<Text>,
    /// The number of the report in Salt's tracker.
    pub issue: Option<u32>,
    /// The first release that has the feature, or one per line. Earlier releases give `skip`.
    #[serde(default)]
    pub since: OneOrMany<Located<Text>>,
    /// The machines, by host name.
    pub nodes: Located<Entries<Node>>,
    /// Controls: if one fails, the verdict is `error`, not `fail`.
    #[serde(default)]
    pub setup: Vec<WrittenStep>,
    /// The checks. The first that fails ends the scenario.
    #[serde(default)]
    pub steps: Vec<WrittenStep>,
}

impl Document {
    pub fn parse(source: &str) -> Result<Self, Problem> {
        let mut tree = yaml::parse(source)?;
        // A key that starts with `x-` is only a place for anchors, which the parser has resolved.
        if let Value::Map(entries) = &mut tree.value {
            let mut kept = entries.to_vec();
            kept.retain(|(key, _)| !key.text().unwrap_or_default().starts_with("x-"));
            *entries = kept.into();
        }
        tree.read()
    }

    /// The title as reports show it, with the number of the issue.
    pub fn full_title(&self) -> Option<String> {
        let title = self.title.as_ref()?.0.trim();
        match self.issue {
            _ if title.is_empty() => None,
            Some(issue) => Some(format!("{title} (Salt #{issue})")),
            None => Some(title.to_owned()),
        }
    }
}

/// The releases that `since` names.
pub fn versions(since: &OneOrMany<Located<Text>>) -> Result<Vec<Version>, Problem> {
    let mut versions = Vec::new();
    for text in &since.0 {
        versions.push(text.0.parse().map_err(|error| text.at.problem(error))?);
    }
    Ok(versions)
}

/// What `salt-assay schema` prints.
pub fn json_schema() -> String {
    let generator = SchemaSettings::draft07().into_generator();
    format!(
        "{:#}",
        generator.into_root_schema_for::<Document>().as_value()
    )
}
