//! `event`: checks that an event has passed on a node's bus, that none has, or how many have.
//!
//! The lab listens on every master's bus from the start, so the event may have come before this
//! step. It listens on another daemon's bus only if that is in the node's plan.

use std::cell::RefCell;
use std::time::Duration;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

use super::common::saved::{IN_EXPECT, IN_TAG, names_in};
use super::common::{Action, Checker, Context, Finding, Miss, Seen, Shell, Unmet};
use super::expect::{ExpectedJson, JsonValue};
use crate::error::Result;
use crate::lab::{Lab, Search};
use crate::model::Daemon;
use crate::plan::LabPlan;
use crate::salt::{self, check_glob};
use crate::text::{abridge, indent, last_lines};
use crate::yaml::values::{FromYaml, Seconds, Text, serde_by_shape};
use crate::yaml::{Located, Problem, Yaml};

const DEFAULT_WITHIN: Duration = Duration::from_secs(20);
/// How many tags the report of a failed step lists.
const SHOWN_TAGS: usize = 15;
const EVENTS_WITH_DATA: usize = 5;
const SHORT_DATA_BYTES: usize = 400;
const NOTED_EVENTS: usize = 50;
/// How much it shows of the data of an event that has the right tag.
const SHOWN_DATA_BYTES: usize = 4000;

#[derive(Deserialize, JsonSchema)]
pub struct Keys {
    /// A glob that the tag of some event must match.
    event: Located<Text>,
    /// The node whose event bus to watch. Default: the first master.
    node: Option<Located<Text>>,
    /// Seconds for which to wait for the event. Default 20.
    within: Option<Seconds>,
    /// `true` asks that no event matches.
    absent: Option<bool>,
    /// Exactly this many events match. All of `within` is waited for any more.
    count: Option<Located<u32>>,
    /// What the event's data includes: mappings may have further keys.
    data: Option<Located<JsonValue>>,
    /// Which events count: those since the scenario's `start` (default), those since the
    /// `previous` step began, or those from `now` on.
    from: Option<Located<Since>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Since {
    Start,
    Previous,
    Now,
}

serde_by_shape!(Since);

impl FromYaml for Since {
    fn from_yaml(yaml: &Yaml) -> Result<Self, Problem> {
        match yaml.text() {
            Some("start") => Ok(Self::Start),
            Some("previous") => Ok(Self::Previous),
            Some("now") => Ok(Self::Now),
            _ => Err(yaml.at.problem("expected `start`, `previous` or `now`")),
        }
    }

    fn schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"enum": ["start", "previous", "now"]})
    }
}

pub struct Event {
    node: String,
    /// A glob, which may name saved values.
    tag: String,
    data: Option<JsonValue>,
    /// With `None`, any number but zero will do.
    count: Option<usize>,
    since: Since,
    within: Duration,
}

impl Action for Event {
    type Keys = Keys;

    fn check(keys: Keys, checker: &mut Checker) -> Result<Self, Problem> {
        let at = keys.event.at;
        // No tag ends with the newline that YAML puts at the end of a block.
        let tag = keys.event.0.trim_end_matches('\n').to_owned();
        check_glob(&tag).map_err(|error| at.problem(error))?;
        let count = match (keys.count, keys.absent) {
            (Some(count), Some(true)) => {
                let message = "`absent` is the same as `count: 0`; give only one of them";
                return Err(count.at.problem(message));
            }
            (Some(count), _) => Some(count.value as usize),
            (None, absent) => (absent == Some(true)).then_some(0),
        };
        if count == Some(0) {
            checker.names().check_all_saved(&IN_TAG, &tag, at)?;
        } else {
            checker.names().check_saved_or_literal(&IN_TAG, &tag, at)?;
        }
        if let Some(data) = &keys.data {
            if !data.is_mapping_with_keys() {
                let message = "expected some keys of the event's data, such as `{id: web}`";
                return Err(data.at.problem(message));
            }
            ExpectedJson::including(data).validate(checker.names())?;
        }
        let node = match &keys.node {
            Some(name) => watch_bus_of(name, checker)?,
            None => first_master(checker).map_err(|problem| problem.or_at(at))?,
        };
        let within = keys.within.map_or(DEFAULT_WITHIN, |seconds| seconds.0);
        Ok(Self {
            node,
            tag,
            data: keys.data.map(|data| data.value),
            count,
            since: check_since(keys.from, within, checker)?,
            within,
        })
    }

    fn node(&self) -> &str {
        &self.node
    }

    fn within(&self) -> Duration {
        self.within
    }

    fn leaves_lab_as_found(&self) -> bool {
        true
    }

    fn prepare(&self, context: &mut Context) -> Result<()> {
        context.notes_step_starts |= self.since == Since::Previous;
        Ok(())
    }

    fn as_shell(&self, plan: &LabPlan) -> Shell {
        let has_master = plan
            .nodes
            .iter()
            .any(|it| it.name == self.node && it.master().is_some());
        let program = if has_master { "salt-run" } else { "salt-call" };
        // A tag is a glob that may name saved values, and so is a pattern of the shell's.
        let is_plain = |c: char| c.is_alphanumeric() || "/_-.*?[]!${}".contains(c);
        let tag = IN_EXPECT.replace_all(&self.tag, "$${$1}");
        let pattern = String::from_iter(tag.chars().map(|c| {
            if is_plain(c) {
                c.to_string()
            } else {
                format!("\\{c}")
            }
        }));
        let search = format!(r#"case $tag in {pattern}) echo "$tag $data" ;; esac"#);
        Shell {
            ahead: Some(format!(
                "PYTHONUNBUFFERED=1 {program} state.event >/tmp/events & sleep 5"
            )),
            ..Shell::on(
                &self.node,
                format!(
                    "sleep {}\nwhile read -r tag data; do {search}; done </tmp/events",
                    self.within.as_secs()
                ),
            )
        }
    }

    fn perform(&self, context: &mut Context) -> Result<Finding> {
        let Context { lab, saved, .. } = &*context;
        saved.check_not_empty(&names_in(&IN_TAG, &self.tag))?;
        let tag = saved.in_tag(&self.tag);
        let mut wanted = format!("that matches {tag}");

        // An event with the right tag and other data is the likeliest reason for a failure.
        let last_other_data = RefCell::new(None);
        let has_data = |event: &salt::Event| {
            let Some(data) = &self.data else {
                return Ok(true);
            };
            let came = event.data_as_json()?;
            let unmet = ExpectedJson::including(data).unmet_by(&came, saved)?;
            if !unmet.is_empty() {
                last_other_data.replace(Some(came));
            }
            Ok(unmet.is_empty())
        };
        if let Some(data) = &self.data {
            wanted += &format!(", with the data {}", data.show(saved));
        }

        let now;
        let from = match self.since {
            Since::Start => None,
            Since::Previous => {
                wanted += ", since the previous step began";
                context.previous_step_start.as_ref()
            }
            Since::Now => {
                wanted += ", since this step began";
                now = lab.events_now()?;
                Some(&now)
            }
        };
        let search = Search {
            tag: &tag,
            accepts: &has_data,
            from,
            // With a count, it takes one event too many to end the wait.
            enough: self.count.map_or(1, |count| count.saturating_add(1)),
            within: self.within,
        };
        let mut finding = match self.count {
            None => self.expect_some(lab, &search, &wanted)?,
            Some(count) => self.expect_count(lab, &search, count, &wanted)?,
        };
        if let (Some(miss), Some(data)) = (&mut finding.miss, last_other_data.take()) {
            let data = indent(&abridge(&data, SHOWN_DATA_BYTES), 4);
            miss.came += &format!("\nthe last with such a tag and other data had:\n{data}");
        }
        if let Some(miss) = &finding.miss {
            finding.excerpt = Some(format!(
                "{}{}",
                miss.came,
                self.data_of_last_events(lab, &tag)?
            ));
        }
        Ok(finding)
    }
}

impl Event {
    /// The last events with the wanted tag, or else with any, for a report. The transcript gets more.
    fn data_of_last_events(&self, lab: &Lab, tag: &str) -> Result<String> {
        let lines = |events: &[[String; 2]], bytes: usize| {
            let line = |[tag, data]: &[String; 2]| {
                format!("\n    {tag} {}", abridge(data, bytes).replace('\n', " "))
            };
            String::from_iter(events.iter().map(line))
        };
        let all = lab.last_events(&self.node, "*", NOTED_EVENTS)?;
        lab.note(&format!(
            "{}: the last events:{}\n",
            self.node,
            lines(&all, SHOWN_DATA_BYTES)
        ));
        let mut shown = lab.last_events(&self.node, tag, EVENTS_WITH_DATA)?;
        if shown.is_empty() {
            shown = all[all.len().saturating_sub(EVENTS_WITH_DATA)..].to_vec();
        }
        Ok(match shown.is_empty() {
            true => String::new(),
            false => format!("\nwith their data:{}", lines(&shown, SHORT_DATA_BYTES)),
        })
    }

    fn expect_some(&self, lab: &Lab, search: &Search, wanted: &str) -> Result<Finding> {
        let expected = format!("an event {wanted}");
        match lab.find_events(&self.node, search) {
            Ok(found) if found.is_empty() => {}
            Ok(_) => return Ok(Finding::held()),
            Err(error) => return Finding::of_call(&expected, Err(error)),
        }
        let miss = Miss {
            unmet: vec![Unmet::new(expected)],
            came: describe(&lab.tags_of_scenario(&self.node)?),
        };
        // Which other events have passed by now is chance, so they are not compared.
        Ok(Finding::new(Some(miss), Seen::Text(String::new())))
    }

    fn expect_count(
        &self,
        lab: &Lab,
        search: &Search,
        count: usize,
        wanted: &str,
    ) -> Result<Finding> {
        // A bus that was down proves no absence. So its error is returned as it is, and is not
        // turned into a failure.
        let found = lab.find_events(&self.node, search)?;
        if found.len() <= count {
            lab.check_absence_proved(&self.node, search.tag)?;
        }
        if found.len() == count {
            return Ok(Finding::held());
        }
        let unmet = Unmet {
            expected: match count {
                0 => format!("no event {wanted}"),
                1 => format!("exactly one event {wanted}"),
                _ => format!("exactly {count} times an event {wanted}"),
            },
            wrong_part: found.last().filter(|_| found.len() > count).cloned(),
            difference: None,
        };
        let miss = Miss {
            unmet: vec![unmet],
            came: describe(&found),
        };
        // How many more have passed by now is chance, so only the first too many is compared.
        let compared = found[..found.len().min(search.enough)].join("\n");
        Ok(Finding::new(Some(miss), Seen::Text(compared)))
    }
}

fn check_since(
    written: Option<Located<Since>>,
    within: Duration,
    checker: &Checker,
) -> Result<Since, Problem> {
    let Some(written) = written else {
        return Ok(Since::Start);
    };
    match written.value {
        Since::Previous if !checker.has_previous_step() => Err(written
            .at
            .problem("no step comes before this one; leave `from` out")),
        Since::Now if within.is_zero() => Err(written
            .at
            .problem("no event can come in 0 s from now; give a longer `within`")),
        since => Ok(since),
    }
}

fn first_master(checker: &Checker) -> Result<String, Problem> {
    match checker.nodes().iter().find(|node| node.has(Daemon::Master)) {
        Some(node) => Ok(node.name.clone()),
        None => Err(Problem::unplaced(
            "no node has a master; give this step the `node` whose bus to watch",
        )),
    }
}

/// Makes sure that the lab listens on this node's bus, and gives the node's name.
fn watch_bus_of(name: &Located<Text>, checker: &mut Checker) -> Result<String, Problem> {
    let node = checker.node(name)?;
    if node.daemons().next().is_none() {
        return Err(name.at.problem(format!(
            "`{}` runs no daemon, so it has no event bus; name a master's node",
            name.0
        )));
    }
    if !node.has(Daemon::Master) && !node.watch_minion_bus {
        let remedy = "have its bus watched with `Node::watch_bus`";
        checker.node_to_plan(name, remedy)?.watch_minion_bus = true;
    }
    Ok(name.0.clone())
}

fn describe(tags: &[String]) -> String {
    let last = last_lines(&tags.join("\n"), SHOWN_TAGS);
    format!(
        "{} events, the last of them:\n{}",
        tags.len(),
        indent(&last, 4)
    )
}
