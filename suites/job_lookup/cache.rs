//! Scenarios on the job cache as it lies on disk, whose owners and modes decide who can read a
//! result.

use super::*;

/// A job's folders and files belong to the master's account, with the modes that its umask gives.
#[apply(scenario!)]
#[case::root_master(AS_ROOT)]
#[case::salt_master(AS_SALT)]
#[case::umask_077(UMASK_077)]
fn cache_tree(salt: &Salt, master: Master) -> Result<Observation> {
    let lab = acl_lab(salt, master)?;
    let job = finished_job(&lab, OUTSIDER)?;

    let node = lab.node("master")?;
    let folder = node.sh(format!("echo {}", job_folder(&job))).run()?.stdout;
    let mut tree = Observation::default();
    for path in [
        "..",
        ".",
        "jid",
        ".load.p",
        ".minions.p",
        "web",
        "web/return.p",
    ] {
        let stat = node.stat(&format!("{}/{path}", folder.trim()))?;
        tree = tree.and(
            path,
            stat.map(|stat| stat.to_string().replace(master.user, "MASTER")),
        );
    }
    Ok(tree)
}
