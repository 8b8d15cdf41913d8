//! Installs a checkout in two volumes, so that an edit does not cost a full install.
//!
//! The first is a full install, which is redone only when the dependencies or the build change.
//! The second, the overlay, has the `salt` package as it is now, and is mounted over the first.

use std::path::Path;

use jiff::Timestamp;

use super::cache::{self, About, UNRELEASED};
use super::checkout::Checkout;
use super::install::{self, INSTALL, OVERLAY, Overlay};
use super::installed::{ImageConfigs, Release};
use super::spare_overlay::SpareOverlay;
use super::spec::Spec;
use super::store::{Store, mount};
use crate::error::Result;
use crate::fingerprint::fingerprint;

impl Store {
    pub(super) fn unreleased(&self, spec: &Spec, checkout: &Checkout) -> Result<Release> {
        let (base, base_key) = self.full_install(spec, checkout)?;
        let sources = fingerprint([checkout.build_fingerprint(), checkout.package_fingerprint()]);
        let key = format!(
            "{UNRELEASED}{}",
            fingerprint([&base_key, OVERLAY, &sources])
        );
        let about = About {
            version: base.version,
            python: base.python.clone(),
            relaxed_pins: base.relaxed_pins.clone(),
            made: Timestamp::now(),
        };

        if let Some(spare) = &self.spare_overlay
            && cache::find(self.engine, &key)?.is_none()
            // Whatever has happened to the spare while it waited, a new overlay will do.
            && spare.take_in(&base, checkout).unwrap_or(false)
        {
            cache::record(self.engine, &key, spare.volume(), &about)?;
        }
        let subject = format!("Salt from {spec}, as edited");
        let overlay = cache::get_or_fill(self.engine, &key, &subject, |_, volume| {
            let archive = checkout.package_archive(|_| true)?;
            Overlay::open(self.engine, &base, volume)?.add(archive, &[])?;
            Ok(about)
        })?;
        cache::remove_old_unreleased(self.engine, &[&base_key, &key])?;

        let code = fingerprint([INSTALL, OVERLAY, base.version.python(), &sources]);
        Ok(Release {
            code: format!("{UNRELEASED}{code}"),
            ..base.with_package_from(&overlay.volume)
        })
    }

    /// An overlay for the next save of a checkout, and the release that will have it.
    pub fn fill_spare_overlay(&self, folder: &Path) -> Result<(SpareOverlay, Release)> {
        let checkout = Checkout::at(folder)?;
        let (base, _) = self.full_install(&Spec::Path(folder.to_owned()), &checkout)?;
        let spare = SpareOverlay::fill(self.engine, base.clone(), checkout)?;
        let release = base.with_package_from(spare.volume());
        Ok((spare, release))
    }

    /// The release with no overlay yet, and its key.
    fn full_install(&self, spec: &Spec, checkout: &Checkout) -> Result<(Release, String)> {
        let version = checkout.version;
        let build = fingerprint([self.recipe(version), checkout.build_fingerprint()]);
        let key = format!("{UNRELEASED}{build}");
        let entry = self.volume(&key, &format!("Salt from {spec}"), |task, target| {
            install::unreleased(self.engine, &self.node_image, task, target, checkout)
        })?;
        let volume = mount(&key, &entry.volume);
        let release = Release {
            name: spec.to_string(),
            version,
            published: false,
            code: String::new(),
            python: entry.about.python,
            relaxed_pins: entry.about.relaxed_pins,
            image: self.node_image.clone(),
            configs: ImageConfigs::new(),
            prefix: Some(volume.at.clone()),
            mounts: vec![volume],
        };
        Ok((release, key))
    }
}
