//! Adds a scenario's Python packages to a release, in a volume that is mounted inside its install.
//!
//! Building a package runs its code, which may be a stranger's. So two containers take turns, each
//! with a part of `containers/add_packages.py`. The online one has the host's index credentials,
//! and only downloads, and installs wheels. The offline one builds wheels. When either cannot go on, it
//! names what it needs of the other.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use jiff::Timestamp;
use serde::Deserialize;

use super::cache::{About, PIP, UNRELEASED, remove_old_unreleased};
use super::helper::Helper;
use super::installed::Release;
use super::store::Store;
use crate::engine::{Mount, archive};
use crate::error::{Doing, Error, Result};
use crate::fingerprint::fingerprint;
use crate::image::{DOWNLOAD_ADVICE, installer_image};
use crate::progress::Task;
use crate::shell::Script;

const ADD_PACKAGES: &str = include_str!("../../containers/add_packages.py");
/// The most turns that the two containers take, which only a cycle of needs should reach.
const MAX_TURNS: usize = 200;
const BUILD_DEADLINE: Duration = Duration::from_secs(600);

pub struct PipPackages<'a> {
    /// Each must have been checked to be a name with versions, since uv also takes URLs.
    pub requirements: &'a BTreeSet<String>,
    /// The mode and the content of each file of the user's own packages, by its relative path.
    pub sources: BTreeMap<&'a str, (u32, &'a [u8])>,
}

/// What the last line of the script's output asks for next.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Next {
    /// The offline container is to build the sources that have no wheel yet.
    Build,
    /// The online container is to fetch this, which a build needs.
    Fetch(String),
    Install,
    Done,
}

impl Store {
    /// The same release, with these packages on the path of its Python.
    pub fn with_pip(&self, release: &Release, packages: &PipPackages) -> Result<Release> {
        let Some(prefix) = release.prefix() else {
            return Err(Error::caller(format!(
                "`pip` cannot add to the Salt in {}; add the packages to that image",
                release.name
            )));
        };
        // An edit to a checkout leaves its install as it is, and so these packages too.
        let mut key = format!("{PIP}{}", packages.fingerprint(prefix));
        // A package of the user's own changes with each edit, as a checkout does.
        if !packages.sources.is_empty() {
            key.insert_str(0, UNRELEASED);
            // A run on a checkout has done this already, and knows which installs it needs.
            if release.published {
                remove_old_unreleased(self.engine, &[&key])?;
            }
        }
        let subject = format!("Python packages for Salt {}", release.name);
        let entry = self.volume(&key, &subject, |task, target| {
            self.add_packages(task, release, packages, target)?;
            Ok(About {
                version: release.version,
                python: release.python.clone(),
                relaxed_pins: Vec::new(),
                made: Timestamp::now(),
            })
        })?;
        let mut release = release.clone();
        release.mounts.push(Mount {
            volume: entry.volume,
            at: format!("{prefix}/added"),
            writable: false,
        });
        Ok(release)
    }

    fn add_packages(
        &self,
        task: &Task,
        release: &Release,
        packages: &PipPackages,
        target: Mount,
    ) -> Result<()> {
        let (folder, install) = (target.at.clone(), &release.mounts[0]);
        let writable = Mount {
            writable: true,
            ..target
        };
        let mounts = vec![install.clone(), writable];
        let online = Helper::online(self.engine, &self.node_image, mounts.clone(), &[])?;
        let files = packages.sources.iter();
        let files = files.map(|(path, &(mode, data))| (format!(".build/own/{path}"), mode, data));
        let files = archive(files).doing("pack the scenario's Python packages")?;
        online.container.unpack(files, &folder)?;

        let names = Vec::from_iter(packages.requirements.iter().map(String::as_str));
        let operation = format!("add Python packages to Salt {}", release.name);
        let advice = format!("Check the names and versions in the node's `pip`. {DOWNLOAD_ADVICE}");
        let command = |action: &str, words: &[&str]| {
            let start = ["/opt/tools/bin/python", "-I", "-c", ADD_PACKAGES];
            let places = [
                release.prefix().unwrap_or_default(),
                &release.python,
                &folder,
                action,
            ];
            Script::command(start.iter().chain(&places).chain(words))
        };

        task.stage("fetching them, and building those that have no wheel");
        let has_own = !packages.sources.is_empty();
        let mut next = if has_own { Next::Build } else { Next::Install };
        for _ in 0..MAX_TURNS {
            let printed = match &next {
                Next::Done => return Ok(()),
                Next::Install => {
                    let request = online.long_request(command("install", &names));
                    online.run(&operation, &request, &advice)?
                }
                Next::Fetch(needed) => {
                    let request = online.long_request(command("fetch", &[needed]));
                    online.run(&operation, &request, &advice)?
                }
                Next::Build => {
                    // It is removed before the next turn, with whatever the build left running.
                    let image = installer_image(self.engine, &self.node_image)?;
                    let offline = Helper::offline(self.engine, &image, mounts.clone())?;
                    let mut request = offline.long_request(command("build", &[]));
                    request.timeout = Some(BUILD_DEADLINE);
                    let advice =
                        "A build has gcc, and no network. Choose a package that has wheels.";
                    offline.run(&operation, &request, advice)?
                }
            };
            let last_line = printed.lines().last().unwrap_or_default();
            next = serde_json::from_str(last_line).doing(&operation)?;
        }
        Err("their builds keep needing more").doing(operation)
    }
}

impl PipPackages<'_> {
    fn fingerprint(&self, install: &str) -> String {
        let mut parts = vec![fingerprint([ADD_PACKAGES, install])];
        parts.push(fingerprint(self.requirements));
        for (path, (mode, content)) in &self.sources {
            parts.push(fingerprint([path.as_bytes(), &mode.to_le_bytes(), content]));
        }
        fingerprint(parts)
    }
}
