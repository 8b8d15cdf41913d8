//! Turns specs into releases that are ready to use, and installs those that are not cached.
//!
//! An install is looked for in the engine (see `cache`), then in the `--cache` folder, and is made
//! only if neither has it. Its key is a fingerprint of all that goes into it, so a cached install
//! is never out of date. Changing how a key is made discards every user's cache.

use std::collections::BTreeSet;
use std::path::Path;

use jiff::Timestamp;

use super::cache::{self, About, Entry, PIP, UNRELEASED};
use super::checkout::Checkout;
use super::install::{self, INSTALL, OVERLAY};
use super::installed::{ImageConfigs, Release};
use super::spec::Spec;
use super::version::Version;
use super::{index, saved_list};
use crate::engine::{Container, ContainerSpec, Engine, Mount};
use crate::error::{Error, Result};
use crate::fingerprint::fingerprint;
use crate::image::{CacheFolder, DebianPackages, PROVISION_INSTALLER, node_image};
use crate::progress::Task;

/// The releases that can be had on one base image.
pub struct Store {
    pub engine: &'static Engine,
    /// The image of a node, with no Salt in it. Its name changes with the content of its base.
    pub node_image: String,
    /// The user's base image, if not the default.
    pub base: Option<String>,
    copies: Option<CacheFolder>,
}

impl Store {
    /// Connects to the engine, and builds the node image if need be.
    pub fn open(base: Option<&str>, cache_folder: Option<&Path>) -> Result<Self> {
        let engine = Engine::get()?;
        let copies = match cache_folder {
            Some(folder) => Some(CacheFolder::open(folder, engine)?),
            None => None,
        };
        Ok(Self {
            engine,
            node_image: node_image(engine, base, copies.as_ref())?,
            base: base.map(Into::into),
            copies,
        })
    }

    /// Replaces ranges and `latest` by the releases they stand for, and refuses unknown releases.
    pub fn expand(&self, specs: &[Spec]) -> Result<Vec<Spec>> {
        let mut expanded = Vec::new();
        for spec in specs {
            let singles = match spec {
                Spec::Path(_) | Spec::Git { .. } | Spec::Image(_) | Spec::Patched(..) => {
                    vec![spec.clone()]
                }
                // A release that is cached is known to exist, so the index is not asked.
                Spec::Exact(version) if self.is_cached(*version)? => vec![spec.clone()],
                _ => self.releases(spec)?.into_iter().map(Spec::Exact).collect(),
            };
            for single in singles {
                if !expanded.contains(&single) {
                    expanded.push(single);
                }
            }
        }
        Ok(expanded)
    }

    /// The published releases that a spec of version numbers stands for, oldest first.
    pub fn releases(&self, spec: &Spec) -> Result<Vec<Version>> {
        index::releases(self.engine, &self.node_image, spec)
    }

    /// The one release that a spec stands for, which is installed if need be.
    pub fn get(&self, spec: &Spec) -> Result<Release> {
        match self.expand(std::slice::from_ref(spec))?.as_slice() {
            [Spec::Exact(version)] => self.published(*version),
            [Spec::Path(path)] => self.unreleased(spec, &Checkout::at(path)?),
            [Spec::Git { url, reference }] => {
                self.unreleased(spec, &Checkout::clone_from(url, reference)?)
            }
            [Spec::Image(image)] => self.in_image(spec, image),
            [Spec::Patched(base, patch)] => {
                self.get(base)?
                    .patched(self.engine, patch, spec.to_string())
            }
            _ => Err(Error::caller(format!(
                "`{spec}` is several releases; give just one here"
            ))),
        }
    }

    /// The tag of an image that adds these packages to `image`, if there are any.
    pub fn image_with(&self, packages: &DebianPackages, image: &str) -> Result<Option<String>> {
        packages.image(self.engine, image, self.copies.as_ref())
    }

    /// The published releases that the engine has, on any base, oldest first.
    pub fn installed(engine: &Engine) -> Result<Vec<Version>> {
        let mut versions = BTreeSet::new();
        for entry in cache::entries(engine)? {
            if !entry.key.starts_with(UNRELEASED) && !entry.key.starts_with(PIP) {
                versions.insert(entry.about.version);
            }
        }
        Ok(versions.into_iter().collect())
    }

    /// Removes what the harness keeps in the user's cache folder, and nothing else there.
    pub fn clear_host_cache() -> Result<()> {
        saved_list::forget(&saved_list::folder())
    }

    fn is_cached(&self, version: Version) -> Result<bool> {
        let key = self.key(version);
        let has_copy = self.copies.as_ref().is_some_and(|copies| copies.has(&key));
        Ok(has_copy || cache::find(self.engine, &key)?.is_some())
    }

    /// The key of a published release's install.
    fn key(&self, version: Version) -> String {
        format!("{version}-{}", &self.recipe(version)[..8])
    }

    /// A fingerprint of all that goes into an install, apart from Salt's own code.
    ///
    /// The node image is part of it, because a dependency that is compiled from source fits only
    /// the system that it was compiled on.
    fn recipe(&self, version: Version) -> String {
        let parts = [
            INSTALL,
            PROVISION_INSTALLER,
            version.python(),
            &self.node_image,
        ];
        fingerprint(parts.into_iter().chain(install::after_install(version)))
    }

    fn published(&self, version: Version) -> Result<Release> {
        let subject = format!("Salt {version}");
        let entry = self.install(&self.key(version), &subject, version, None)?;
        Ok(Release {
            name: version.to_string(),
            version: entry.about.version,
            published: true,
            code: format!("{version}-{}", fingerprint([INSTALL, version.python()])),
            python: entry.about.python,
            relaxed_pins: entry.about.relaxed_pins,
            image: self.node_image.clone(),
            configs: ImageConfigs::new(),
            mounts: vec![mount(&entry.key, &entry.volume)],
        })
    }

    /// Unreleased code takes two volumes, so that an edit does not cost a full install.
    ///
    /// The first is a full install, which is redone only when the dependencies or the build change.
    /// The second, the overlay, has the `salt` package as it is now, and is mounted over the first.
    fn unreleased(&self, spec: &Spec, checkout: &Checkout) -> Result<Release> {
        let version = checkout.version;
        let subject = format!("Salt from {spec}");
        let build = fingerprint([self.recipe(version), checkout.build_fingerprint()]);
        let sources = fingerprint([checkout.build_fingerprint(), checkout.package_fingerprint()]);
        let code = fingerprint([INSTALL, OVERLAY, version.python(), &sources]);

        let base_key = format!("{UNRELEASED}{build}");
        let base = self.install(&base_key, &subject, version, Some(checkout))?;
        let overlay_about = About {
            version,
            made: Timestamp::now(),
            ..base.about.clone()
        };
        let mut release = Release {
            name: spec.to_string(),
            version,
            published: false,
            code: format!("{UNRELEASED}{code}"),
            python: base.about.python,
            relaxed_pins: base.about.relaxed_pins,
            image: self.node_image.clone(),
            configs: ImageConfigs::new(),
            mounts: vec![mount(&base.key, &base.volume)],
        };

        let package = format!("{}/salt", release.site_packages().unwrap_or_default());
        let overlay_key = format!("{UNRELEASED}{}", fingerprint([&build, OVERLAY, &sources]));
        let subject = format!("{subject}, as edited");
        let overlay = cache::get_or_fill(self.engine, &overlay_key, &subject, |_, volume| {
            install::overlay(self.engine, &release, &package, volume, checkout)?;
            Ok(overlay_about)
        })?;
        release.mounts.push(Mount {
            volume: overlay.volume,
            at: package,
            writable: false,
        });
        cache::remove_old_unreleased(self.engine, &[&base_key, &overlay_key])?;
        Ok(release)
    }

    /// The Salt that an image of the user's has. Nothing is installed but a node's tools.
    fn in_image(&self, spec: &Spec, image: &str) -> Result<Release> {
        let image = node_image(self.engine, Some(image), None)?;
        let (version, python, configs) = install::inspect(self.engine, &image)?;
        Ok(Release {
            name: spec.to_string(),
            version,
            published: false,
            code: image.clone(),
            python,
            relaxed_pins: Vec::new(),
            image,
            configs,
            mounts: Vec::new(),
        })
    }

    /// The full install for `key`.
    fn install(
        &self,
        key: &str,
        subject: &str,
        version: Version,
        checkout: Option<&Checkout>,
    ) -> Result<Entry> {
        self.volume(key, subject, |task, target| {
            let image = &self.node_image;
            install::install(self.engine, image, task, target, version, checkout)
        })
    }

    /// The volume for `key`, which `fill` makes unless it is cached. It ends up both in the engine
    /// and in the `--cache` folder.
    pub(super) fn volume(
        &self,
        key: &str,
        subject: &str,
        fill: impl FnOnce(&Task, Mount) -> Result<About>,
    ) -> Result<Entry> {
        let entry = cache::get_or_fill(self.engine, key, subject, |task, volume| {
            let target = mount(key, volume);
            let load = |file| {
                let writable = Mount {
                    writable: true,
                    ..target.clone()
                };
                self.container_with(writable)?.load_folder(&target.at, file)
            };
            if let Some(copies) = &self.copies
                && let Some(about) = copies.restore(key, task, load)?
            {
                return Ok(about);
            }
            fill(task, target)
        })?;
        if let Some(copies) = &self.copies {
            copies.keep(key, &entry.about, |file| {
                let container = self.container_with(mount(key, &entry.volume))?;
                container.save_folder(&prefix(key), file)
            });
        }
        Ok(entry)
    }

    /// Docker copies files to and from a volume only through a container that has it mounted.
    fn container_with(&self, volume: Mount) -> Result<Container> {
        let spec = ContainerSpec::helper(&self.node_image, "none", vec![volume]);
        Container::start(self.engine, spec)
    }
}

/// Where an install is mounted. Each has a folder of its own, so that a node can hold two.
fn prefix(key: &str) -> String {
    format!("/opt/salt/{key}")
}

fn mount(key: &str, volume: &str) -> Mount {
    Mount {
        volume: volume.to_owned(),
        at: prefix(key),
        writable: false,
    }
}
