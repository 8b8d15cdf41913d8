//! The top-level keys of a scenario file, and the JSON Schema of the whole.
//!
//! The doc comments on [`Document`] and its fields are what editors show. The keys of a node are in
//! `node_keys.rs`, and those of a step are in the file of its kind.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

use super::node_keys::Node;
use crate::release::Version;
use crate::scenario::steps::sequence::WrittenStep;
use crate::yaml::values::{Entries, FromYaml, OneOrMany, Text, serde_by_shape};
use crate::yaml::{self, Located, Problem, Value, Yaml};

/// One bug report or one rule of Salt's behaviour: the machines, commands and right result.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "salt-assay scenario", extend("patternProperties" = {"^x-": true}))]
pub struct Document {
    /// The right behaviour, in one line.
    pub title: Option<Text>,
    /// The number of the report in Salt's tracker.
    pub issue: Option<u32>,
    /// The page of Salt's manual that makes the promise, as a path below `doc/`.
    pub doc: Option<Located<Text>>,
    /// The first release that has the feature, or one per line. Earlier releases give `skip`.
    #[serde(default)]
    pub since: OneOrMany<Located<Text>>,
    /// `package` sets Salt up as its Debian packages do: above all, a master runs as `salt`.
    pub defaults: Option<PackageDefaults>,
    /// Gives each node an IPv6 address too, which its name resolves to.
    #[serde(default)]
    pub ipv6: bool,
    /// The machines, by host name.
    pub nodes: Located<Entries<Node>>,
    /// Controls: if one fails, the verdict is `error`, not `fail`.
    #[serde(default)]
    pub setup: Vec<WrittenStep>,
    /// What must hold. The first step that fails ends the scenario.
    #[serde(default)]
    pub steps: Vec<WrittenStep>,
    /// In place of `steps`: several scenarios, by name, that share the lab and its `setup`.
    pub checks: Option<Located<Entries<WrittenCheck>>>,
}

/// One promise, with a verdict of its own. It must hold alone, and after any of the others.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Check")]
pub struct WrittenCheck {
    /// The right behaviour, in one line.
    pub title: Option<Text>,
    /// The number of the report in Salt's tracker. Default: the file's.
    pub issue: Option<u32>,
    /// The page of Salt's manual that makes the promise. Default: the file's.
    pub doc: Option<Located<Text>>,
    /// The first release that has the feature, or one per line. Earlier releases give `skip`.
    #[serde(default)]
    pub since: OneOrMany<Located<Text>>,
    /// Controls, after those of the file: if one fails, the verdict is `error`, not `fail`.
    #[serde(default)]
    pub setup: Vec<WrittenStep>,
    /// What must hold. The first step that fails ends the check.
    #[serde(default)]
    pub steps: Vec<WrittenStep>,
}

/// The one value that `defaults` takes.
pub struct PackageDefaults;

serde_by_shape!(PackageDefaults);

impl FromYaml for PackageDefaults {
    fn from_yaml(yaml: &Yaml) -> Result<Self, Problem> {
        match yaml.text() {
            Some("package") => Ok(Self),
            _ => Err(yaml
                .at
                .problem("expected `package`; for Salt's own defaults, leave `defaults` out")),
        }
    }

    fn schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"enum": ["package"]})
    }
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
