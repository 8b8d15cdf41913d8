//! Looking up, pulling, importing and removing images.
//!
//! These are only the engine's calls. What goes into an image is decided in `crate::image`.

use futures_util::TryStreamExt;
use testcontainers::GenericImage;
use testcontainers::bollard::body_full;
use testcontainers::bollard::query_parameters::{
    CreateImageOptions, ListImagesOptions, RemoveImageOptions,
};
use testcontainers::runners::AsyncRunner;

use super::connection::{Engine, TRANSFER_DEADLINE, if_found};
use super::owner::{label, with_label};
use crate::error::Result;

/// Splits a reference at the colon that testcontainers will join it with again.
pub(super) fn name_and_tag(image: &str) -> (&str, &str) {
    match image.rsplit_once(':') {
        // A colon that has a slash after it comes before a registry's port.
        Some((name, tag)) if !tag.contains('/') => (name, tag),
        _ => (image, "latest"),
    }
}

impl Engine {
    /// The id of an image, or `None` if the engine does not have it.
    pub fn image_id(&self, image: &str) -> Result<Option<String>> {
        let found = self.call(format!("look up the image {image}"), async {
            if_found(self.docker.inspect_image(image).await)
        })?;
        Ok(found.and_then(|image| image.id))
    }

    /// Pulls through testcontainers, which knows the user's logins for registries.
    pub fn pull(&self, image: &str) -> Result<()> {
        tracing::info!(image, "pulling an image");
        let (name, tag) = name_and_tag(image);
        let pull = GenericImage::new(name, tag).pull_image();
        self.call_within(TRANSFER_DEADLINE, format!("pull {image}"), pull)
            .map(drop)
    }

    /// Makes an image from a tar archive of a root file system.
    pub fn import(&self, image: &str, root_tar: Vec<u8>) -> Result<()> {
        let (name, tag) = name_and_tag(image);
        let options = CreateImageOptions {
            from_src: Some("-".into()),
            repo: Some(name.into()),
            tag: Some(tag.into()),
            changes: vec![format!("LABEL {}=1", label::PROJECT)],
            ..Default::default()
        };
        let body = body_full(root_tar.into());
        let progress = self.docker.create_image(Some(options), Some(body), None);
        let import = progress.try_collect::<Vec<_>>();
        self.call_within(TRANSFER_DEADLINE, format!("import {image}"), import)?;
        Ok(())
    }

    /// The tags of the images that the harness built.
    pub fn images(&self) -> Result<Vec<String>> {
        let options = ListImagesOptions {
            filters: Some(with_label(label::PROJECT)),
            ..Default::default()
        };
        let images = self.call("list images", self.docker.list_images(Some(options)))?;
        let tags = images.into_iter().flat_map(|image| image.repo_tags);
        // An image that a user built on one of ours inherits the label, but not the name.
        Ok(tags.filter(|tag| tag.starts_with("salt-assay/")).collect())
    }

    /// Removes an image, if the engine has it.
    pub fn remove_image(&self, image: &str) -> Result<()> {
        let removal = self
            .docker
            .remove_image(image, None::<RemoveImageOptions>, None);
        self.call(format!("remove the image {image}"), async {
            if_found(removal.await).map(drop)
        })
    }
}
