//! The same rule as a user meets it: through a real master's job cache.
//!
//! The other scenarios of this suite call Salt's library directly. This one shows that the modes
//! matter to an untouched Salt.

use std::fmt::{self, Display};

use proptest::prelude::*;

use super::search::{Effort, Findings, Input, search};
use crate::support::*;

/// Each case restarts the master, so there are few.
const EFFORT: Effort = Effort {
    cases: 8,
    shrink_steps: 2,
};
const JOBS: &str = "/var/cache/salt/master/jobs";

/// Each ACL user, and how far their permission bits are from the right end of a mode.
const USERS: [(&str, u32); 2] = [("insider", 3), ("outsider", 0)];

#[derive(Debug)]
struct Umask(u32);

/// A job's `return.p` is readable by a `publisher_acl` user exactly when the master's umask allows.
#[apply(scenario!)]
fn return_is_readable_as_umask_allows(salt: &Salt) -> Result<Observation> {
    let master = Node::named("master")
        .master("publisher_acl: {insider: ['.*'], outsider: ['.*']}")
        .minion("")
        .manual(Daemon::Master)
        .manual(Daemon::Minion)
        .user("insider", &["root"])
        .user("outsider", &[]);
    let lab = Topology::of([master]).start(salt)?;
    let node = lab.node("master")?;
    // Left to chance, a user would be let in by only one umask in four.
    let digit = || prop_oneof![Just(0), Just(2), 0..8u32];
    let umasks = (digit(), digit()).prop_map(|(group, other)| Umask(group << 3 | other));

    search(salt, &EFFORT, &umasks, |&Umask(umask)| {
        lab.stop("master", Daemon::Master, seconds(60))?;
        node.sh(format!("rm -rf {JOBS}/*; {}", set_master_umask(umask)))
            .run()?;
        lab.start("master", Daemon::Master, seconds(90))?;
        node.sh(OPEN_FOLDERS_FOR_ACL_USERS).run()?;
        node.sh("salt-call test.echo hello").run()?;
        let find = node.sh(format!("ls {JOBS}/*/*/master/return.p"));
        find.output_until(seconds(30), |found| found.exit == Some(0))?;
        let path = find.run()?.stdout;

        let mut findings = Findings::default();
        for (user, shift) in USERS {
            // Reading the file takes `r` on it and `x` on the job's folders.
            let allowed = (umask >> shift) & 0o5 == 0;
            let readable = node
                .sh(format!("grep -c hello {}", path.trim()))
                .user(user)
                .output()?
                .exit
                == Some(0);
            let kind = if allowed {
                "unreadable, though the umask allows it"
            } else {
                "readable, though the umask forbids it"
            };
            findings.expect_equal(kind, (user, readable), (user, allowed));
        }
        Ok(findings.0)
    })
}

impl Display for Umask {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "a master under umask {:03o}", self.0)
    }
}

impl Input for Umask {
    fn script(&self) -> String {
        format!(
            "umask {:03o}; salt-master &\n\
             salt-call test.echo hello; namei -l {JOBS}/*/*/*/return.p",
            self.0
        )
    }
}
