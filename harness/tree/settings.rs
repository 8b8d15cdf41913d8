//! Finds the modules that a daemon's config names, and those in the settings that pillar can have.

use super::kind::Kind;
use super::outline::{Entry, Outline};
use super::uses::Uses;

/// The settings whose values, or whose keys, are modules of a kind.
const SETTINGS: [(&str, Kind); 20] = [
    ("cache", Kind("cache")),
    ("eauth_tokens", Kind("tokens")),
    ("eauth_tokens.cache_driver", Kind("cache")),
    ("event_return", Kind::RETURNER),
    ("ext_job_cache", Kind::RETURNER),
    ("ext_pillar", Kind("pillar")),
    ("external_auth", Kind("auth")),
    ("fileserver_backend", Kind("fileserver")),
    ("keys.cache_driver", Kind("cache")),
    ("master_job_cache", Kind::RETURNER),
    ("master_tops", Kind("tops")),
    ("module_executors", Kind("executors")),
    ("on_demand_ext_pillar", Kind("pillar")),
    ("out", Kind("output")),
    ("output", Kind("output")),
    ("pillar.cache_driver", Kind("cache")),
    ("return", Kind::RETURNER),
    ("returner", Kind::RETURNER),
    ("roster", Kind("roster")),
    ("decrypt_pillar_default", Kind::RENDERER),
];
/// The settings that turn a module on by being there.
const SWITCHES: [(&str, Kind, &str); 8] = [
    ("fluent_handler", Kind("log_handlers"), "fluent_mod"),
    ("log4mongo_handler", Kind("log_handlers"), "log4mongo_mod"),
    ("logstash_udp_handler", Kind("log_handlers"), "logstash_mod"),
    ("logstash_zmq_handler", Kind("log_handlers"), "logstash_mod"),
    ("sentry_handler", Kind("log_handlers"), "sentry_mod"),
    ("rest_cherrypy", Kind("netapi"), "rest_cherrypy"),
    ("rest_tornado", Kind("netapi"), "rest_tornado"),
    ("rest_wsgi", Kind("netapi"), "rest_wsgi"),
];
/// What a minion also reads from its pillar. Any other key there is the user's own data.
const IN_PILLAR: [&str; 5] = ["beacons", "engines", "mine_functions", "proxy", "schedule"];

pub fn add_config(uses: &mut Uses, outline: &Outline, is_of_master: bool) {
    outline
        .top()
        .for_each(|setting| add_setting(uses, outline, setting, is_of_master));
}

pub fn add_pillar(uses: &mut Uses, outline: &Outline) {
    for entry in outline.top() {
        if IN_PILLAR.contains(&entry.text.as_str()) {
            add_setting(uses, outline, entry, false);
        }
        // The formula that manages Salt itself takes its configs from here.
        if entry.text == "salt" {
            for daemon in ["master", "minion"] {
                outline
                    .values(entry, daemon)
                    .for_each(|it| add_setting(uses, outline, it, daemon == "master"));
            }
        }
    }
}

fn add_setting(uses: &mut Uses, outline: &Outline, setting: &Entry, is_of_master: bool) {
    let (key, children) = (setting.text.as_str(), outline.children(setting));
    if let Some(&(_, kind, module)) = SWITCHES.iter().find(|it| it.0 == key) {
        uses.add(kind, module, setting.line);
    }
    if key == "renderer" {
        children
            .clone()
            .for_each(|it| uses.add_renderers(&it.text, it.line));
    }
    let mut add = |kind: Kind, entry: &Entry| {
        entry
            .text
            .split(',')
            .for_each(|name| uses.add(kind, name.trim(), entry.line));
    };
    if let Some(&(_, kind)) = SETTINGS.iter().find(|it| it.0 == key) {
        children.clone().for_each(|child| add(kind, child));
    }
    // These are named after their module, unless they have a key that names it.
    let aliased = [
        ("beacons", "beacon_module", Kind("beacons")),
        ("engines", "engine_module", Kind("engines")),
        ("mine_functions", "mine_function", Kind::EXECUTION),
    ];
    if let Some(&(_, alias_key, kind)) = aliased.iter().find(|it| it.0 == key) {
        children
            .clone()
            .for_each(|it| add(kind, outline.values(it, alias_key).next().unwrap_or(it)));
    }
    match key {
        "proxy" => outline
            .values(setting, "proxytype")
            .for_each(|it| add(Kind("proxy"), it)),
        "runner_queue" => outline
            .values(setting, "backend")
            .for_each(|it| add(Kind("queues"), it)),
        "providers" => children
            .flat_map(|it| outline.children(it))
            .for_each(|it| add(Kind::EXECUTION, it)),
        "schedule" => {
            let scheduled = if is_of_master {
                Kind::RUNNER
            } else {
                Kind::EXECUTION
            };
            for job in children {
                outline
                    .values(job, "function")
                    .for_each(|it| add(scheduled, it));
                outline
                    .values(job, "returner")
                    .for_each(|it| add(Kind::RETURNER, it));
            }
        }
        // A profile of sdb and a provider of salt-cloud may have any name.
        _ => {
            for driver in outline.values(setting, "driver") {
                add(Kind("sdb"), driver);
                add(Kind("cloud/clouds"), driver);
            }
        }
    }
}
