//! Turns specs into releases that are ready to use, and installs those that are not cached.
//!
//! An install is looked for in the engine (see `cache`), then in the `--cache` folder, and is made
//! only if neither has it. Its key is a fingerprint of all that goes into it, so a cached install
//! is never out of date. Changing how a key is made discards every user's cache.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use super::cache::{self, About, Entry, PIP, UNRELEASED};
use super::checkout::Checkout;
use super::install::{self, INSTALL};
use super::installed::{ImageConfigs, Release};
use super::shared::{self, SHARE_INSTALL};
use super::spare_overlay::SpareOverlay;
use super::spec::Spec;
use super::version::Version;
use super::{index, saved_list};
use crate::engine::{Container, ContainerSpec, Engine, Mount};
use crate::error::{Error, Result};
use crate::fingerprint::fingerprint;
use crate::image::{
    CacheFolder, DebianPackages, PROVISION_INSTALLER, node_image, node_image_with_salt,
};
use crate::progress::{Task, note};

/// The releases that can be had on one base image.
pub struct Store {
    pub engine: &'static Engine,
    /// The image of a node, with no Salt in it. Its name changes with the content of its base.
    pub node_image: String,
    /// The user's base image, if not the default.
    pub base: Option<String>,
    /// Whether a node gets a copy of its release that shares no file with any other.
    pub stock: bool,
    /// What `--watch` has filled ahead of this run.
    pub spare_overlay: Option<Arc<SpareOverlay>>,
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
            stock: false,
            spare_overlay: None,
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

    /// The part of the `--cache` folder that is for this engine.
    pub fn cache_folder(&self) -> Option<&Path> {
        self.copies.as_ref().map(CacheFolder::folder)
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

    /// Removes the list of releases from the user's cache folder.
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
    pub(super) fn recipe(&self, version: Version) -> String {
        let parts = [
            INSTALL,
            SHARE_INSTALL,
            PROVISION_INSTALLER,
            version.python(),
            &self.node_image,
        ];
        fingerprint(parts.into_iter().chain(install::after_install(version)))
    }

    fn published(&self, version: Version) -> Result<Release> {
        let entry = self.shared_install(version)?;
        let volume = match self.stock {
            true => shared::own_copy(self.engine, &self.node_image, &entry)?,
            false => shared::mount(),
        };
        Ok(Release {
            name: version.to_string(),
            version: entry.about.version,
            published: true,
            code: format!("{version}-{}", fingerprint([INSTALL, version.python()])),
            python: entry.about.python,
            relaxed_pins: entry.about.relaxed_pins,
            image: self.node_image.clone(),
            configs: ImageConfigs::new(),
            prefix: Some(shared::prefix(&entry.key)),
            mounts: vec![volume],
        })
    }

    /// A published release's install. It ends up both in the engine and in the `--cache` folder.
    fn shared_install(&self, version: Version) -> Result<Entry> {
        let (engine, image, key) = (self.engine, &self.node_image, self.key(version));
        let (subject, prefix) = (format!("Salt {version}"), shared::prefix(&key));
        let entry = cache::get_or_add(engine, &key, &subject, shared::VOLUME, |task| {
            match self.restore(&key, task, |tar| shared::restore(engine, image, &key, tar))? {
                Some(about) => Ok(about),
                None => install::published(engine, image, task, &prefix, version),
            }
        })?;
        self.keep_copy(&entry, shared::mount(), &prefix);
        Ok(entry)
    }

    /// If a file of this published release is not as it was installed, the next [`Store::get`]
    /// installs it again. This reads every file, so a run does not do it.
    pub fn forget_if_damaged(&self, version: Version) -> Result<()> {
        let (engine, image) = (self.engine, &self.node_image);
        let Some(release) = cache::find(engine, &self.key(version))? else {
            return Ok(());
        };
        let damage_in = |volume| shared::first_damaged_file(engine, image, &release.key, volume);
        if let Some(file) = damage_in(shared::mount())? {
            note(&format!(
                "warning: {file} of Salt {version} is damaged; installing it anew"
            ));
            return cache::forget(engine, &release.key);
        }
        let copy_key = shared::copy_key(&release);
        if let Some(copy) = cache::find(engine, &copy_key)?
            && let Some(file) = damage_in(shared::copy_mount(&release, copy))?
        {
            note(&format!(
                "warning: {file} is damaged in the copy of Salt {version} that --stock uses; \
                 the next such run makes a new one"
            ));
            cache::forget(engine, &copy_key)?;
        }
        Ok(())
    }

    /// The Salt that an image of the user's has. Nothing is installed but a node's tools.
    fn in_image(&self, spec: &Spec, image: &str) -> Result<Release> {
        let image = node_image_with_salt(self.engine, image)?;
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
            prefix: None,
            mounts: Vec::new(),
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
            match self.restore(key, task, load)? {
                Some(about) => Ok(about),
                None => fill(task, target),
            }
        })?;
        self.keep_copy(&entry, mount(key, &entry.volume), &prefix(key));
        Ok(entry)
    }

    /// Hands the copy in the `--cache` folder to `load`, if there is a sound one.
    fn restore(
        &self,
        key: &str,
        task: &Task,
        load: impl FnOnce(File) -> Result<()>,
    ) -> Result<Option<About>> {
        match &self.copies {
            Some(copies) => copies.restore(key, task, load),
            None => Ok(None),
        }
    }

    /// Copies an install, which is in `folder` once `volume` is mounted, to the `--cache` folder.
    fn keep_copy(&self, entry: &Entry, volume: Mount, folder: &str) {
        if let Some(copies) = &self.copies {
            copies.keep(&entry.key, &entry.about, |file| {
                self.container_with(volume)?.save_folder(folder, file)
            });
        }
    }

    /// Docker copies files to and from a volume only through a container that has it mounted.
    fn container_with(&self, volume: Mount) -> Result<Container> {
        let spec = ContainerSpec::helper(&self.node_image, "none", vec![volume]);
        Container::start(self.engine, spec)
    }
}

/// Where a volume with one install is mounted. Each has a folder of its own, so that a node can hold two.
fn prefix(key: &str) -> String {
    format!("/opt/salt/{key}")
}

pub(super) fn mount(key: &str, volume: &str) -> Mount {
    Mount {
        volume: volume.to_owned(),
        at: prefix(key),
        writable: false,
    }
}
