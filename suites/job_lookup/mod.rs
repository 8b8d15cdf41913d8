//! A `publisher_acl` user can publish jobs and read their results, and no more (Salt #55275).
//!
//! This file has the lab that the scenarios share: a master with one account for each way of being
//! in or out of the ACL and the master's group.

mod cache;
mod publishing;
mod reading;
mod refusals;

use crate::support::*;

/// This account is in the ACL, and in the master's group.
const INSIDER: &str = "insider";
/// This account is in the ACL only. The manual asks for no more.
const OUTSIDER: &str = "outsider";
/// This account is in the ACL for `test.ping` alone.
const LIMITED: &str = "limited";
/// This account is in the master's group, but not in the ACL.
const STRANGER: &str = "stranger";

/// The account and the umask under which a master runs.
#[derive(Clone, Copy)]
struct Master {
    user: &'static str,
    umask: u32,
}

const AS_ROOT: Master = Master {
    user: "root",
    umask: 0o022,
};
const AS_SALT: Master = Master {
    user: "salt",
    umask: 0o022,
};
const UMASK_077: Master = Master {
    user: "root",
    umask: 0o077,
};

/// A master with the accounts above, set up as the manual says, and the minion `web`.
fn acl_lab(salt: &Salt, Master { user, umask }: Master) -> Result<Lab> {
    // Without the line, `user` is whoever runs the command. With `user: root`, every salt-run would
    // try to become root.
    let user_line = if user == "root" {
        String::new()
    } else {
        format!("user: {user}\n")
    };
    let config = format!(
        "{user_line}publisher_acl: \
         {{{INSIDER}: ['.*'], {OUTSIDER}: ['.*'], {LIMITED}: [test.ping]}}"
    );
    let master = Node::named("master")
        .master(&config)
        .user(INSIDER, &[user])
        .user(OUTSIDER, &[])
        .user(LIMITED, &[user])
        .user(STRANGER, &[user])
        .prepare(&set_master_umask(umask));
    let lab = Topology::of([master, Node::named("web").minion("")]).start_shared(salt)?;
    lab.node("master")?.sh(OPEN_FOLDERS_FOR_ACL_USERS).run()?;
    Ok(lab)
}

fn finished_job(lab: &Lab, user: &str) -> Result<String> {
    finished_call(lab, user, "test.echo hello")
}

/// Publishes the call as the user, and gives the job's id once its result is in the cache.
fn finished_call(lab: &Lab, user: &str, call: &str) -> Result<String> {
    let master = lab.node("master")?;
    let published = master
        .sh(format!("salt --async web {call}"))
        .user(user)
        .run()?;
    let job = job_id(&published)
        .ok_or_else(|| Error::control(format!("{user} could not publish a job")))?;
    let stored = format!("test -s {}/web/return.p && echo true", job_folder(job));
    master.sh(stored).awaits(&json!(true))?;
    Ok(job.to_owned())
}

/// A shell word for the job's folder in the cache.
fn job_folder(job: &str) -> String {
    format!("$(dirname $(grep -lx {job} /var/cache/salt/master/jobs/*/*/jid))")
}
