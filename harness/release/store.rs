//! Turns specs into releases that are ready to use, installing what is not cached.

use std::path::Path;

use jiff::Timestamp;

use super::cache::{self, About, Entry, UNRELEASED};
use super::cache_folder::CacheFolder;
use super::checkout::Checkout;
use super::install::{self, INSTALL, OVERLAY};
use super::{Release, Spec, Version, images, index};
use crate::engine::{Container, ContainerSpec, Engine, Mount};
use crate::error::{Error, Result};
use crate::fingerprint::fingerprint;

pub struct Store {
    pub engine: &'static Engine,
    /// The image of a node, with no Salt in it. Its name changes with the content of its base.
    pub node_image: String,
    /// The user's base image, if not the default.
    pub base: Option<String>,
    copies: Option<CacheFolder>,
}

impl Store {
    pub fn open(base: Option<&str>, cache_folder: Option<&Path>) -> Result<Self> {
        let engine = Engine::get()?;
        let copies = cache_folder
            .map(|folder| CacheFolder::open(folder, engine))
            .transpose()?;
        Ok(Self {
            engine,
            node_image: images::node(engine, base, copies.as_ref())?,
            base: base.map(Into::into),
            copies,
        })
    }

    /// Replaces ranges and `latest` by the releases they stand for, and refuses unknown releases.
    pub fn expand(&self, specs: &[Spec]) -> Result<Vec<Spec>> {
        let mut expanded = Vec::new();
        for spec in specs {
            let singles = match spec {
                Spec::Path(_) | Spec::Git { .. } | Spec::Image(_) => vec![spec.clone()],
                Spec::Exact(version) if self.is_at_hand(&self.key(*version))? => vec![spec.clone()],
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

    pub fn releases(&self, spec: &Spec) -> Result<Vec<Version>> {
        index::releases(self, spec)
    }

    pub fn get(&self, spec: &Spec) -> Result<Release> {
        match self.expand(std::slice::from_ref(spec))?.as_slice() {
            [Spec::Exact(version)] => self.published(*version),
            [Spec::Path(path)] => self.unreleased(spec, &Checkout::at(path)?),
            [Spec::Git { url, reference }] => {
                self.unreleased(spec, &Checkout::clone_from(url, reference)?)
            }
            [Spec::Image(image)] => self.in_image(spec, image),
            _ => Err(Error::caller(format!(
                "`{spec}` is several releases; give just one here"
            ))),
        }
    }

    /// The published releases in the engine's cache.
    pub fn installed(engine: &Engine) -> Result<Vec<Version>> {
        let entries = cache::entries(engine)?
            .into_iter()
            .filter(|entry| !entry.key.starts_with(UNRELEASED));
        let versions: std::collections::BTreeSet<_> =
            entries.map(|entry| entry.about.version).collect();
        Ok(versions.into_iter().collect())
    }

    /// Removes what is kept in the user's cache folder, and nothing else there.
    pub fn clear_host_cache() -> Result<()> {
        index::forget(&index::folder())
    }

    fn is_at_hand(&self, key: &str) -> Result<bool> {
        Ok(self.copies.as_ref().is_some_and(|copies| copies.has(key))
            || cache::find(self.engine, key)?.is_some())
    }

    fn key(&self, version: Version) -> String {
        format!("{version}-{}", &self.recipe(version.python())[..8])
    }

    /// Pins built from source fit only the system they were built on, so each node image has its own installs.
    fn recipe(&self, python: &str) -> String {
        fingerprint([
            INSTALL,
            images::PROVISION_INSTALLER,
            python,
            &self.node_image,
        ])
    }

    fn published(&self, version: Version) -> Result<Release> {
        let entry = self.install(
            &self.key(version),
            &format!("Salt {version}"),
            version,
            None,
        )?;
        let code = format!("{version}-{}", fingerprint([INSTALL, version.python()]));
        Ok(self.release(version.to_string(), code, entry, true))
    }

    /// A full install, redone only when the build's inputs change, under the code as it is now.
    fn unreleased(&self, spec: &Spec, checkout: &Checkout) -> Result<Release> {
        let subject = format!("Salt from {spec}");
        let build = fingerprint([
            self.recipe(checkout.version.python()),
            checkout.build_fingerprint(),
        ]);
        let base_key = format!("{UNRELEASED}{build}");
        let base = self.install(&base_key, &subject, checkout.version, Some(checkout))?;
        let about = About {
            version: checkout.version,
            made: Timestamp::now(),
            ..base.about.clone()
        };
        let sources = fingerprint([checkout.build_fingerprint(), checkout.package_fingerprint()]);
        let code = format!(
            "{UNRELEASED}{}",
            fingerprint([INSTALL, OVERLAY, checkout.version.python(), &sources])
        );
        let mut release = Release {
            version: checkout.version,
            ..self.release(spec.to_string(), code, base, false)
        };

        let package = format!(
            "{}/lib/python{}/site-packages/salt",
            prefix(&base_key),
            release.python
        );
        let key = format!("{UNRELEASED}{}", fingerprint([&build, OVERLAY, &sources]));
        let edited = cache::get_or_fill(
            self.engine,
            &key,
            &format!("{subject}, as edited"),
            |_, volume| {
                install::overlay(self, &release, &package, volume, checkout).map(|()| about)
            },
        )?;
        release.mounts.push(Mount {
            volume: edited.volume,
            at: package,
            writable: false,
        });
        cache::forget_old_unreleased(self.engine, &[&base_key, &key])?;
        Ok(release)
    }

    fn in_image(&self, spec: &Spec, image: &str) -> Result<Release> {
        let image = images::node(self.engine, Some(image), None)?;
        let (version, python) = install::inspect(self.engine, &image)?;
        let (name, code) = (spec.to_string(), image.clone());
        Ok(Release {
            name,
            version,
            published: false,
            code,
            python,
            relaxed_pins: Vec::new(),
            image,
            mounts: Vec::new(),
        })
    }

    fn install(
        &self,
        key: &str,
        subject: &str,
        version: Version,
        checkout: Option<&Checkout>,
    ) -> Result<Entry> {
        let holder = |volume: &str, writable| {
            let mounts = vec![Mount {
                writable,
                ..mount(key, volume)
            }];
            Container::start(
                self.engine,
                ContainerSpec::helper(&self.node_image, "none", mounts),
            )
        };
        let entry = cache::get_or_fill(self.engine, key, subject, |task, volume| {
            if let Some(copies) = &self.copies
                && let Some(about) = copies.restore(key, task, |file| {
                    holder(volume, true)?.load_folder(&prefix(key), file)
                })?
            {
                return Ok(about);
            }
            install::install(self, task, mount(key, volume), version, checkout)
        })?;
        if let Some(copies) = &self.copies {
            copies.keep(key, &entry.about, |file| {
                holder(&entry.volume, false)?.save_folder(&prefix(key), file)
            });
        }
        Ok(entry)
    }

    fn release(&self, name: String, code: String, entry: Entry, published: bool) -> Release {
        let About {
            version,
            python,
            relaxed_pins,
            ..
        } = entry.about;
        let mounts = vec![mount(&entry.key, &entry.volume)];
        Release {
            name,
            version,
            published,
            code,
            python,
            relaxed_pins,
            image: self.node_image.clone(),
            mounts,
        }
    }
}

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
