//! A fleet and a target, as the probe gets them and as a scenario has them.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::fleet::{Minion, Source};
use super::target::Target;
use super::term::{OTHER_DELIMITER, TERMS};
use crate::explore::draft::{Draft, NodeDraft, Step, inline};
use crate::explore::explorer::{Law, Violation, law};
use crate::shell::quote;

const EXPECTS: Law = law(
    "expects",
    "The master expects the minions that the target picks",
);
const ANSWERS: Law = law("answers", "A minion that the target picks answers");
const STAYS_OUT: Law = law(
    "stays_out",
    "A minion that the target does not pick runs nothing",
);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    pub fleet: Vec<Minion>,
    pub target: Target,
    /// A lone term or nodegroup is given by its own flag, such as `-G`, and not by `-C`.
    pub has_own_flag: bool,
}

/// A request to `containers/target_probe.py`.
#[derive(Serialize)]
pub struct Request {
    minions: Value,
    nodegroups: Map<String, Value>,
    target: String,
    matcher: &'static str,
    delimiter: char,
    #[serde(skip)]
    letter: Option<char>,
}

/// Both lists of ids are sorted.
#[derive(Deserialize)]
pub struct Picked {
    pub by_master: Vec<String>,
    /// This is empty if the master picks none, since it then publishes nothing.
    pub by_minions: Vec<String>,
}

impl Case {
    /// Puts the parts in their one usual form, so that equal cases are seen to be equal.
    pub fn new(mut fleet: Vec<Minion>, target: Target, has_own_flag: bool) -> Self {
        fleet.sort();
        fleet.dedup_by_key(|minion| minion.id);
        for minion in &mut fleet {
            minion.values.sort();
            minion.values.dedup();
        }
        let has_own_flag = has_own_flag && matches!(target, Target::Term(_) | Target::Group(_));
        Self {
            fleet,
            target,
            has_own_flag,
        }
    }

    pub fn request(&self) -> Request {
        let mut nodegroups = Map::new();
        let text = self.target.text(&mut nodegroups);
        let (target, matcher, letter, delimiter) = match self.target {
            Target::Term(place) if self.has_own_flag => {
                let (term, matcher) = (&TERMS[place], TERMS[place].matcher);
                (
                    term.pattern.into(),
                    matcher.name(),
                    matcher.letter(),
                    term.delimiter(),
                )
            }
            Target::Group(_) if self.has_own_flag => {
                (text.replace("N@", ""), "nodegroup", Some('N'), ':')
            }
            _ => (text, "compound", Some('C'), ':'),
        };
        let data = |it: &Minion| json!({"grains": it.data(Source::Grains), "pillar": it.data(Source::Pillar)});
        let minions = self.fleet.iter().map(|it| (it.id(), data(it))).collect();
        Request {
            minions,
            nodegroups,
            target,
            matcher,
            delimiter,
            letter,
        }
    }

    pub fn by_the_manual(&self) -> Picked {
        let picked = self.fleet.iter().filter(|it| self.target.picks(it));
        let mut ids = Vec::from_iter(picked.map(|it| it.id().to_owned()));
        ids.sort();
        Picked {
            by_master: ids.clone(),
            by_minions: ids,
        }
    }

    pub fn violations(&self, seen: &Picked, right: &Picked) -> Vec<Violation> {
        let publish = self.command();
        // The master's mistake is often the minions' too, and would then be found three times.
        if seen.by_master != right.by_master {
            let command = format!(
                "jid=$({publish} | grep -oE '[0-9]{{20}}') || {{ echo '[]'; exit; }}\n\
                 salt-run jobs.list_job $jid --out=json | jq -c '.Minions | sort'"
            );
            let steps = vec![Step::new(command, json!({"json": right.by_master}))];
            return vec![Violation {
                law: EXPECTS,
                steps,
            }];
        }
        let mut violations = Vec::new();
        let first_missing =
            |ids: &[String], from: &[String]| ids.iter().find(|id| !from.contains(id)).cloned();
        let wrong = [
            (ANSWERS, first_missing(&right.by_minions, &seen.by_minions)),
            (
                STAYS_OUT,
                first_missing(&seen.by_minions, &right.by_minions),
            ),
        ];
        for (law, id) in wrong {
            let Some(id) = id else { continue };
            let mut event = json!({"event": format!("salt/job/*/ret/{id}"), "within": 10});
            if law == STAYS_OUT {
                event["absent"] = json!(true);
            }
            let steps = vec![Step::new(&publish, json!({"exit": "any"})), Step(event)];
            violations.push(Violation { law, steps });
        }
        violations
    }

    fn command(&self) -> String {
        let Request {
            target,
            letter,
            delimiter,
            ..
        } = self.request();
        let mut command = "salt --async".to_owned();
        if delimiter == OTHER_DELIMITER {
            command += &format!(" --delimiter '{delimiter}'");
        }
        if let Some(letter) = letter {
            command += &format!(" -{letter}");
        }
        format!("{command} {} test.ping", quote(&target))
    }

    pub fn draft(&self) -> Draft {
        let nodegroups = self.request().nodegroups;
        let config = if nodegroups.is_empty() {
            json!({})
        } else {
            json!({"nodegroups": nodegroups})
        };
        let mut nodes = vec![NodeDraft::new("master", json!({"master": config}))];
        let mut top = Map::new();
        for minion in &self.fleet {
            let mut config = json!({"id": minion.id()});
            let [grains, pillar] = [Source::Grains, Source::Pillar].map(|it| minion.data(it));
            if grains != json!({}) {
                config["grains"] = grains;
            }
            if pillar != json!({}) {
                nodes[0].add_file(
                    &format!("/srv/pillar/{}.sls", minion.node()),
                    inline(&pillar),
                );
                top.insert(minion.id().into(), json!([minion.node()]));
            }
            nodes.push(NodeDraft::new(&minion.node(), json!({"minion": config})));
        }
        if !top.is_empty() {
            nodes[0].add_file("/srv/pillar/top.sls", inline(&json!({"base": top})));
        }
        Draft {
            nodes,
            ..Draft::default()
        }
    }
}
