//! salt-ssh's thin bundle, made once per release by that release's own salt-ssh.

use std::time::Duration;

use jiff::Timestamp;

use super::cache::{self, About, UNRELEASED};
use super::install::{Workshop, succeeded};
use super::{Release, Store};
use crate::engine::{Mount, Request};
use crate::error::Result;
use crate::util::fingerprint;

const FOLDER: &str = "/opt/lab/bundle";

/// salt-ssh packs the bundle before it finds its target closed. If it cannot, each lab's own will show why.
const MAKE: &str = r#"
    mkdir -p /etc/salt; echo 'closed: {host: 127.0.0.1}' >/etc/salt/roster
    said=$("$SALT/bin/salt-ssh" closed test.ping 2>&1)
    ! grep 'No space left' <<<"$said" >&2 || exit
    cd /var/cache/salt/master && gzip -t thin/thin.tgz || exit 0
    cp -a thin "$FOLDER""#;
const DEADLINE: Duration = Duration::from_secs(300);

impl Store {
    /// A volume with the folder `thin`, or with nothing. A Salt in an image gets none, as a step can change it.
    pub fn thin_bundle(&self, release: &Release) -> Result<Option<Mount>> {
        let Some(prefix) = release.prefix() else { return Ok(None) };
        let kind = if release.published { "" } else { UNRELEASED };
        let key = format!("{kind}thin-{}", fingerprint([&release.code, prefix, MAKE]));
        let mount = |volume: &str, writable| Mount { volume: volume.to_owned(), at: FOLDER.to_owned(), writable };
        let entry = cache::get_or_fill(
            self.engine,
            &key,
            &format!("salt-ssh's bundle of {}", release.name),
            |task, volume| {
                let mounts = release.mounts.iter().cloned().chain([mount(volume, true)]).collect();
                let workshop = Workshop::offline(self.engine, &release.image, mounts)?;
                task.stage("packing it");
                let request =
                    Request { timeout: Some(DEADLINE), ..Request::new(format!("SALT={prefix} FOLDER={FOLDER}{MAKE}")) };
                succeeded(
                    workshop.agent.run(&request, b"")?,
                    "make salt-ssh's bundle",
                    "With --stock, none is made ahead.",
                )?;
                let (version, python) = (release.version, release.python.clone());
                Ok(About { version, python, relaxed_pins: Vec::new(), made: Timestamp::now() })
            },
        )?;
        Ok(Some(mount(&entry.volume, false)))
    }
}
