//! What is done to a fleet of two minions, `web` and `db`, and in what order.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layout {
    /// The minions have the master `master`.
    OneMaster,
    /// The minions have both `master` and `other`.
    TwoMasters,
    /// `master` runs a syndic, whose upper master is `other`.
    Syndic,
}

/// The daemon that a fault strikes, or its node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Victim {
    Minion,
    Master,
    OtherMaster,
    Syndic,
}

/// Something that lasts until the next [`Action::Mend`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fault {
    Kill(Victim),
    Freeze(Victim),
    /// Of the link between a minion or a syndic and its master.
    Cut(Victim),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// `salt` publishes a job for all minions, and shows the returns.
    Job,
    /// A job that nobody waits for, and that is still running during the next action.
    SlowJob,
    ChangePillar,
    /// That of `db`.
    DeleteKey,
    /// Also waits until the masters have changed the key with which they encrypt jobs.
    DeleteKeyAndRotate,
    /// Accepts `db` again, if it has handed in its key by then.
    AcceptKey,
    Restart(Victim),
    Begin(Fault),
    /// Ends every fault.
    Mend,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct History {
    pub layout: Layout,
    pub transport: &'static str,
    pub actions: Vec<Action>,
}

impl Layout {
    pub const ALL: [Self; 3] = [Self::OneMaster, Self::TwoMasters, Self::Syndic];

    pub fn name(self) -> &'static str {
        match self {
            Self::OneMaster => "one_master",
            Self::TwoMasters => "two_masters",
            Self::Syndic => "syndic",
        }
    }

    pub fn masters(self) -> &'static [&'static str] {
        match self {
            Self::OneMaster => &["master"],
            _ => &["master", "other"],
        }
    }

    /// The masters that hold the minions' keys and pillar.
    pub fn masters_of_minions(self) -> &'static [&'static str] {
        match self {
            Self::TwoMasters => self.masters(),
            _ => &["master"],
        }
    }

    fn has(self, victim: Victim) -> bool {
        match victim {
            Victim::Minion | Victim::Master => true,
            Victim::OtherMaster => self != Self::OneMaster,
            Victim::Syndic => self == Self::Syndic,
        }
    }
}

impl Victim {
    pub fn node(self) -> &'static str {
        match self {
            Self::Minion => "web",
            Self::Master | Self::Syndic => "master",
            Self::OtherMaster => "other",
        }
    }

    pub fn is_master(self) -> bool {
        matches!(self, Self::Master | Self::OtherMaster)
    }

    /// As steps name it.
    pub fn daemon(self) -> String {
        let daemon = if self.is_master() {
            "master"
        } else {
            self.name()
        };
        format!("{}/{daemon}", self.node())
    }

    /// The two nodes of its link to its master.
    pub fn link(self) -> [&'static str; 2] {
        [
            self.node(),
            if self == Self::Syndic {
                "other"
            } else {
                "master"
            },
        ]
    }

    fn name(self) -> &'static str {
        match self {
            Self::Minion => "minion",
            Self::Master => "master",
            Self::OtherMaster => "other",
            Self::Syndic => "syndic",
        }
    }
}

impl Fault {
    fn victim(self) -> Victim {
        let (Self::Kill(victim) | Self::Freeze(victim) | Self::Cut(victim)) = self;
        victim
    }

    /// Whether a step on the node may never end, since the node is frozen or has no master.
    pub fn stops(self, node: &str) -> bool {
        match self {
            Self::Kill(victim) => victim.is_master() && victim.node() == node,
            Self::Freeze(victim) => victim.node() == node,
            Self::Cut(_) => false,
        }
    }
}

impl Action {
    /// Every restart and fault that some layout allows.
    pub fn disturbances() -> Vec<Self> {
        use Victim::*;
        let mut all = Vec::new();
        for victim in [Minion, Master, OtherMaster, Syndic] {
            all.extend([Self::Restart(victim), Self::Begin(Fault::Kill(victim))]);
        }
        all.extend([Minion, Master, OtherMaster].map(|it| Self::Begin(Fault::Freeze(it))));
        all.extend([Minion, Syndic].map(|it| Self::Begin(Fault::Cut(it))));
        all
    }

    /// An action that does less, and most often shows the same fault.
    pub fn milder(self, layout: Layout) -> Option<Self> {
        match self {
            Self::SlowJob => Some(Self::Job),
            Self::Begin(Fault::Kill(victim)) => Some(Self::Restart(victim)),
            Self::Restart(Victim::OtherMaster) if layout == Layout::TwoMasters => {
                Some(Self::Restart(Victim::Master))
            }
            _ => None,
        }
    }

    pub fn verb(self) -> &'static str {
        match self {
            Self::Job => "job",
            Self::SlowJob => "slow_job",
            Self::ChangePillar => "pillar",
            Self::DeleteKey => "delete_key",
            Self::DeleteKeyAndRotate => "delete_key_and_rotate",
            Self::AcceptKey => "accept_key",
            Self::Restart(_) => "restart",
            Self::Begin(Fault::Kill(_)) => "kill",
            Self::Begin(Fault::Freeze(_)) => "freeze",
            Self::Begin(Fault::Cut(_)) => "cut",
            Self::Mend => "mend",
        }
    }

    pub fn name(self) -> String {
        match self {
            Self::Restart(victim) => format!("{}-{}", self.verb(), victim.name()),
            Self::Begin(fault) => format!("{}-{}", self.verb(), fault.victim().name()),
            _ => self.verb().to_owned(),
        }
    }
}

impl History {
    /// Leaves out each action that cannot be done when its turn comes, so any list will do.
    pub fn new(layout: Layout, transport: &'static str, drawn: &[Action]) -> Self {
        let (mut actions, mut open, mut has_key) = (Vec::new(), Vec::<Fault>::new(), true);
        for &action in drawn {
            let is_up = |node: &&str| !open.iter().any(|fault| fault.stops(node));
            let holders_are_up = layout.masters_of_minions().iter().all(is_up);
            let is_possible = match action {
                Action::Job | Action::SlowJob => layout.masters().iter().any(is_up),
                Action::ChangePillar => holders_are_up,
                Action::DeleteKey | Action::DeleteKeyAndRotate => holders_are_up && has_key,
                Action::AcceptKey => holders_are_up && !has_key,
                // No page says how soon a daemon that has lost its master obeys SIGTERM.
                Action::Restart(victim) => layout.has(victim) && open.is_empty(),
                Action::Begin(fault) => {
                    let has_same_node = |it: &Fault| it.victim().node() == fault.victim().node();
                    // A link is cut from both of its ends, so neither may be frozen.
                    let is_blocked = match fault {
                        Fault::Cut(victim) => !victim.link().iter().all(is_up),
                        _ => false,
                    };
                    layout.has(fault.victim()) && !open.iter().any(has_same_node) && !is_blocked
                }
                Action::Mend => !open.is_empty(),
            };
            if !is_possible {
                continue;
            }
            match action {
                Action::Begin(fault) => open.push(fault),
                Action::Mend => open.clear(),
                Action::DeleteKey | Action::DeleteKeyAndRotate => has_key = false,
                Action::AcceptKey => has_key = true,
                _ => {}
            }
            actions.push(action);
        }
        // Every history ends by mending, so it need not say so.
        actions.pop_if(|last| *last == Action::Mend);
        Self {
            layout,
            transport,
            actions,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_is_asked_of_a_master_that_is_down() {
        let kill = Action::Begin(Fault::Kill(Victim::Master));
        let drawn = [
            kill,
            Action::Job,
            Action::DeleteKey,
            Action::Mend,
            Action::Job,
        ];
        let kept = |layout| History::new(layout, "tcp", &drawn).actions;
        assert_eq!(kept(Layout::OneMaster), [kill, Action::Mend, Action::Job]);
        assert_eq!(
            kept(Layout::TwoMasters),
            [kill, Action::Job, Action::Mend, Action::Job]
        );
    }
}
