//! An overlay that `--watch` fills ahead of the next save of a checkout.
//!
//! It starts as the code of the last save, so the next needs only its edited files written. Its
//! volume has a name before then, so a lab's containers can be started ahead too.

use std::sync::atomic::{AtomicBool, Ordering};

use super::cache;
use super::checkout::Checkout;
use super::install::Overlay;
use super::installed::Release;
use crate::engine::Engine;
use crate::error::Result;

pub struct SpareOverlay {
    /// This comes first so that it is dropped first: a volume that is in use cannot be removed.
    overlay: Overlay,
    volume: Volume,
    base: Release,
    checkout: Checkout,
    /// A volume stands for one state of the code, so it is edited only once.
    is_used: AtomicBool,
}

/// It is removed when this is dropped, unless it has become a finished install.
struct Volume(&'static Engine, String);

impl SpareOverlay {
    /// `base` is the checkout's full install.
    pub(super) fn fill(engine: &'static Engine, base: Release, checkout: Checkout) -> Result<Self> {
        let volume = Volume(engine, cache::new_volume(engine, "spare")?);
        let overlay = Overlay::open(engine, &base, &volume.1)?;
        overlay.add(checkout.package_archive(|_| true)?, &[])?;
        Ok(Self {
            overlay,
            volume,
            base,
            checkout,
            is_used: AtomicBool::new(false),
        })
    }

    pub(super) fn volume(&self) -> &str {
        &self.volume.1
    }

    /// Makes the volume hold `edited`, and says whether it could. That takes the same full
    /// install, and no file that is new or gone.
    pub(super) fn take_in(&self, base: &Release, edited: &Checkout) -> Result<bool> {
        let Some(files) = edited.files_edited_since(&self.checkout) else {
            return Ok(false);
        };
        if base.mounts != self.base.mounts || self.is_used.swap(true, Ordering::SeqCst) {
            return Ok(false);
        }
        if !files.is_empty() {
            let archive = edited.package_archive(|path| files.iter().any(|it| path == *it))?;
            self.overlay.add(archive, &files)?;
        }
        Ok(true)
    }
}

impl Drop for Volume {
    fn drop(&mut self) {
        let Self(engine, name) = self;
        if cache::entries(engine).is_ok_and(|all| all.iter().all(|it| it.volume != *name)) {
            // If it cannot be removed now, a later sweep removes it.
            let _ = engine.remove_volume(name);
        }
    }
}
