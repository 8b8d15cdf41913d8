//! The keys of a scenario file. The doc comments here are what editors show.

use schemars::JsonSchema;
use serde::Deserialize;

use super::node_keys::Node;
use super::values::{Entries, Exit, Json, OneOrMany, Phrase, Seconds, Text, Wanted};
use crate::yaml::Located;

/// One bug report or one rule of Salt's behaviour: the machines, the commands, and the right result.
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
    pub setup: Vec<Located<Step>>,
    /// The checks. The first that fails ends the scenario.
    #[serde(default)]
    pub steps: Vec<Located<Step>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("oneOf" = super::steps::ACTIONS.map(|(action, _)| serde_json::json!({"required": [action]}))))]
pub struct Step {
    /// A bash command.
    pub run: Option<Located<Text>>,
    /// `NODE/DAEMON` to start.
    pub start: Option<Located<Text>>,
    /// `NODE/DAEMON` to send SIGTERM to and wait for.
    pub stop: Option<Located<Text>>,
    /// `NODE/DAEMON` to stop and start.
    pub restart: Option<Located<Text>>,
    /// `NODE/DAEMON` whose top process gets the signal in `send`.
    pub signal: Option<Located<Text>>,
    /// A glob that the tag of some event must match.
    pub event: Option<Located<Text>>,
    /// `NODE/DAEMON` whose processes to check, with `owners` or `running` in `expect`.
    pub processes: Option<Located<Text>>,
    /// `NODE/DAEMON` whose log to check, with `contains`, `lacks` or `matches` in `expect`.
    pub log: Option<Located<Text>>,
    /// `NODE/DAEMON` whose processes all get SIGKILL.
    pub kill: Option<Located<Text>>,
    /// Two nodes, between which every packet is dropped from here on.
    pub cut: Option<Located<OneOrMany<Located<Text>>>>,
    /// Two nodes whose link was cut.
    pub heal: Option<Located<OneOrMany<Located<Text>>>>,
    /// A node whose processes all stop until it is thawed.
    pub freeze: Option<Located<Text>>,
    /// A node that was frozen.
    pub thaw: Option<Located<Text>>,
    /// A node to restart, as after a crash, at a new address.
    pub readdress: Option<Located<Text>>,
    /// A node to move to the release in `to`, keeping its keys, caches and configs.
    pub upgrade: Option<Located<Text>>,
    /// The release to upgrade to. Default: the one under test.
    pub to: Option<Located<Text>>,
    /// Where to run the command (default: the first node) or see the event (default: the first master).
    pub node: Option<Located<Text>>,
    /// Who runs the command. Default root.
    pub user: Option<Text>,
    /// Seconds after which the step fails. Default 60.
    pub timeout: Option<Located<Seconds>>,
    /// Seconds for which to repeat until `expect` holds, or to wait for the event.
    pub within: Option<Seconds>,
    pub expect: Option<Located<Expect>>,
    /// Keeps the trimmed stdout, as this environment variable of later commands.
    pub save: Option<Located<Text>>,
    /// `false` starts the daemon without waiting until it answers.
    pub wait: Option<bool>,
    /// `true` asks that no event matches.
    pub absent: Option<bool>,
    /// A signal's name, such as USR1.
    pub send: Option<Located<Text>>,
}

/// What must hold. `${{ NAME }}` stands for a saved value.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Expect {
    /// The exit status. Default 0.
    pub exit: Option<Exit>,
    /// Trimmed stdout equals this.
    pub stdout: Option<Located<Text>>,
    /// Trimmed stderr equals this.
    pub stderr: Option<Located<Text>>,
    /// Each of these texts is in stdout or stderr.
    #[serde(default)]
    pub contains: Wanted<Phrase>,
    /// None of these texts is in stdout or stderr.
    #[serde(default)]
    pub lacks: Wanted<Phrase>,
    /// Each of these regular expressions matches in stdout or stderr.
    #[serde(default)]
    pub matches: Wanted<Phrase>,
    /// Stdout, as JSON, includes this: mappings may have further keys.
    pub json: Option<Json>,
    /// Paths into stdout's JSON, such as `web:*:result`, and what every value there includes.
    pub json_at: Option<Located<Entries<Json>>>,
    /// `true` makes `json` and `json_at` want equality: no mapping may have further keys.
    pub exact: Option<bool>,
    /// The accounts that the daemon's processes run as, all of them.
    pub owners: Option<OneOrMany<Text>>,
    /// Whether the daemon has any process. Default true.
    pub running: Option<bool>,
}
