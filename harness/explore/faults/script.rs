//! Turns a history into a scenario: its nodes, a step or two for each action, and then the laws.

use serde_json::{Value, json};

use super::history::{Action, Fault, History, Layout, Victim};
use crate::explore::draft::{Draft, NodeDraft, Step};
use crate::explore::explorer::{Law, law};

/// Every step of the history itself is held to this one.
pub const OBEYS: Law = law(
    "obeys",
    "A daemon stops and starts, and a command ends, in time",
);
const ANSWERS: Law = law(
    "answers",
    "Every minion answers within 120 s of the end of the faults",
);
const ONCE: Law = law("once", "A job runs at most once on a minion");
const OWN_PILLAR: Law = law("own_pillar", "No minion sees another's pillar");
const LOOKUP: Law = law("lookup", "A return that was shown can be looked up");
const DELETED_KEY: Law = law(
    "deleted_key",
    "A minion runs no job that is published after its key is deleted",
);

const SECONDS_TO_ANSWER: u32 = 120;
const MINIONS: [&str; 2] = ["web", "db"];
pub const FIRST_LINE_WITH_WEBSOCKET: u32 = 3007;

/// Prints each return that `salt` has shown and that the job cache lacks.
const LOST_RETURNS: &str = r#"for shown in /tmp/job*.txt; do
  jid=$(sed -n 's/^jid: //p' $shown)
  salt-run jobs.lookup_jid "$jid" --out=txt >/tmp/cached
  grep -xE '(web|db): job[0-9]+' $shown | grep -vxFf /tmp/cached
  rm $shown
done"#;

pub fn draft(history: &History) -> Draft {
    let History {
        layout, transport, ..
    } = *history;
    let mut nodes = Vec::new();
    for &name in layout.masters() {
        // Two workers can race, and cost less than the usual five.
        let config = json!({"transport": transport, "gather_job_timeout": 3, "worker_threads": 2});
        let mut keys = json!({"master": config});
        if (layout, name) == (Layout::Syndic, "master") {
            keys["syndic"] = json!("other");
            if masters_start_first(history) {
                keys["manual"] = json!(["syndic"]);
            }
        }
        let mut node = NodeDraft::new(name, keys);
        if (layout, name) == (Layout::Syndic, "master") {
            // A syndic takes its transport from the minion's config, and not from the master's.
            node.add_file("/etc/salt/minion", format!("transport: {transport}"));
        }
        if layout.masters_of_minions().contains(&name) {
            node.add_file("/srv/pillar/top.sls", "base: {web: [web], db: [db]}");
            for minion in MINIONS {
                node.add_file(
                    &format!("/srv/pillar/{minion}.sls"),
                    format!("of-{minion}: 0"),
                );
            }
        }
        nodes.push(node);
    }
    // With Salt's defaults, a minion takes minutes to give up a lost request, and then exits.
    let mut config = json!({
        "master": "master",
        "transport": transport,
        "master_tries": -1,
        "auth_timeout": 5,
        "request_channel_timeout": 5,
    });
    if layout == Layout::TwoMasters {
        config["master"] = json!(layout.masters());
    }
    for minion in MINIONS {
        let mut keys = json!({"minion": config, "prepare": ["touch /tmp/ran"]});
        if masters_start_first(history) {
            keys["manual"] = json!(["minion"]);
        }
        nodes.push(NodeDraft::new(minion, keys));
    }
    Draft {
        since: (transport == "ws").then_some(FIRST_LINE_WITH_WEBSOCKET),
        nodes,
        ..Draft::default()
    }
}

/// Over WebSocket, a daemon exits if its master is not yet listening. That is for a history to find,
/// and must not keep every lab from starting.
fn masters_start_first(history: &History) -> bool {
    history.transport == "ws"
}

/// Each step, with the law that is broken if it fails. `earlier` is the number of histories that
/// the lab has had, from whose jobs these must differ in name.
pub fn steps(history: &History, earlier: usize) -> Vec<(Law, Step)> {
    let mut script = Script {
        layout: history.layout,
        steps: Vec::new(),
        open: Vec::new(),
        jobs: 0,
        earlier_jobs: 100 * earlier,
        showing_masters: Vec::new(),
        key: Key::Accepted,
        forbidden_jobs: Vec::new(),
    };
    if masters_start_first(history) {
        script.start_clients();
    }
    for &action in history.actions.iter().chain(&[Action::Mend]) {
        script.perform(action);
    }
    script.judge();
    script.steps
}

/// The steps that a finding needs: the history, the wait for the minions, and the one that failed.
pub fn leading_to(history: &History, failed: usize) -> (Law, Vec<Step>) {
    let steps = steps(history, 0);
    let (law, last) = steps[failed].clone();
    let earlier = steps.into_iter().take(failed);
    let needed = earlier.filter(|(law, _)| [OBEYS, ANSWERS].contains(law));
    (law, needed.map(|(_, step)| step).chain([last]).collect())
}

/// What is known of the key of `db`.
#[derive(PartialEq)]
enum Key {
    Accepted,
    Deleted,
    /// It may not have been handed in again by the time that it was to be accepted.
    Unknown,
}

struct Script {
    layout: Layout,
    steps: Vec<(Law, Step)>,
    open: Vec<Fault>,
    jobs: usize,
    /// What is added to a job's number in its name.
    earlier_jobs: usize,
    /// The masters on which `salt` has waited for returns.
    showing_masters: Vec<&'static str>,
    key: Key,
    /// The jobs that `db` must not have run.
    forbidden_jobs: Vec<String>,
}

impl Script {
    fn add(&mut self, law: Law, keys: Value) {
        self.steps.push((law, Step(keys)));
    }

    /// What such a command prints and its status depend on which minions are up.
    fn command(&mut self, node: &str, command: &str) {
        self.add(
            OBEYS,
            json!({"run": command, "node": node, "expect": {"exit": "any"}}),
        );
    }

    fn on_masters_of_minions(&mut self, command: &str) {
        for master in self.layout.masters_of_minions() {
            self.command(master, command);
        }
    }

    fn perform(&mut self, action: Action) {
        match action {
            Action::Job | Action::SlowJob => self.publish(action == Action::SlowJob),
            Action::ChangePillar => {
                let number = self.steps.len();
                self.on_masters_of_minions(&format!(
                    "for id in web db; do echo \"of-$id-{number}: 1\" >>/srv/pillar/$id.sls; done\n\
                     salt --async '*' saltutil.refresh_pillar"
                ));
            }
            Action::DeleteKey | Action::DeleteKeyAndRotate => {
                self.on_masters_of_minions("salt-key -y -d db");
                self.key = Key::Deleted;
                if action == Action::DeleteKeyAndRotate {
                    self.await_rotation();
                }
            }
            Action::AcceptKey => {
                self.on_masters_of_minions("salt-key -y -a db");
                self.key = Key::Unknown;
            }
            Action::Restart(victim) => self.start("restart", victim),
            Action::Begin(fault) => {
                self.open.push(fault);
                self.add(
                    OBEYS,
                    match fault {
                        Fault::Kill(victim) => json!({"kill": victim.daemon()}),
                        Fault::Freeze(victim) => json!({"freeze": victim.node()}),
                        Fault::Cut(victim) => json!({"cut": victim.link()}),
                    },
                );
            }
            Action::Mend => {
                while let Some(fault) = self.open.pop() {
                    match fault {
                        Fault::Kill(victim) => self.start("start", victim),
                        Fault::Freeze(victim) => self.add(OBEYS, json!({"thaw": victim.node()})),
                        Fault::Cut(victim) => self.add(OBEYS, json!({"heal": victim.link()})),
                    }
                }
            }
        }
    }

    fn start_clients(&mut self) {
        for minion in MINIONS {
            self.add(OBEYS, json!({"start": format!("{minion}/minion")}));
        }
        if self.layout == Layout::Syndic {
            self.add(OBEYS, json!({"start": Victim::Syndic.daemon()}));
        }
    }

    /// A minion or a syndic is not waited for, so that the next action can meet its sign-in.
    fn start(&mut self, step: &str, victim: Victim) {
        let mut keys = json!({step: victim.daemon()});
        if !victim.is_master() {
            keys["wait"] = json!(false);
        }
        self.add(OBEYS, keys);
    }

    /// A master removes this file when it has changed its key, which it looks at once a minute.
    fn await_rotation(&mut self) {
        for master in self.layout.masters_of_minions() {
            let command = "test ! -e /var/cache/salt/master/.dfn";
            self.add(
                OBEYS,
                json!({"run": command, "node": master, "within": 120}),
            );
        }
    }

    /// A job leaves a line on each minion that runs it: its name, and the keys of the pillar.
    fn publish(&mut self, is_slow: bool) {
        self.jobs += 1;
        let job = format!("job{}", self.earlier_jobs + self.jobs);
        let is_up = |node: &&str| !self.open.iter().any(|fault| fault.stops(node));
        let masters = Vec::from_iter(self.layout.masters().iter().copied().filter(is_up));
        let master = masters[self.jobs % masters.len()];
        let note = format!(r#"echo {job} {{{{ pillar | join(" ") }}}} >>/tmp/ran"#);
        let command = match is_slow {
            true => format!("salt --async '*' cmd.run '{note}; sleep 4' template=jinja"),
            false => format!(
                "salt -t 3 --show-jid --out=txt '*' cmd.run \\\n  \
                 '{note}; echo {job}' template=jinja | tee /tmp/{job}.txt"
            ),
        };
        self.command(master, &command);
        if !is_slow && !self.showing_masters.contains(&master) {
            self.showing_masters.push(master);
        }
        if self.key == Key::Deleted {
            self.forbidden_jobs.push(job);
        }
    }

    fn judge(&mut self) {
        let minions = if self.key == Key::Accepted {
            &MINIONS[..]
        } else {
            &MINIONS[..1]
        };
        // A daemon that has exited will never answer, and need not be waited for.
        let mut daemons = Vec::from_iter(minions.iter().map(|it| format!("{it}/minion")));
        daemons.extend((self.layout == Layout::Syndic).then(|| Victim::Syndic.daemon()));
        for daemon in daemons {
            self.add(ANSWERS, json!({"processes": daemon, "within": 5}));
        }
        let command = format!(
            "salt -t 5 -L {} test.ping --static --out=json",
            minions.join(",")
        );
        let answers = Value::from_iter(minions.iter().map(|&minion| (minion, true)));
        for master in self.layout.masters() {
            let expect = json!({"json": answers});
            let keys = json!({"run": command, "node": master, "within": SECONDS_TO_ANSWER, "expect": expect});
            self.add(ANSWERS, keys);
        }
        if self.jobs == 0 {
            return;
        }
        for (minion, stranger) in [("web", "of-db"), ("db", "of-web")] {
            let twice = "cut -d ' ' -f 1 /tmp/ran | sort | uniq -d";
            self.add(
                ONCE,
                json!({"run": twice, "node": minion, "expect": {"stdout": ""}}),
            );
            let expect = json!({"lacks": stranger});
            self.add(
                OWN_PILLAR,
                json!({"run": "cat /tmp/ran", "node": minion, "expect": expect}),
            );
        }
        for master in self.showing_masters.clone() {
            let expect = json!({"exit": "any", "stdout": ""});
            self.add(
                LOOKUP,
                json!({"run": LOST_RETURNS, "node": master, "timeout": 300, "expect": expect}),
            );
        }
        // This one is last because Salt is known to break it, and a failed step hides the later ones.
        if !self.forbidden_jobs.is_empty() {
            let expect = json!({"lacks": self.forbidden_jobs});
            self.add(
                DELETED_KEY,
                json!({"run": "cat /tmp/ran", "node": "db", "expect": expect}),
            );
        }
    }
}
