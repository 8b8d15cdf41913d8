//! Pulling, importing, committing and removing images.

use std::time::Duration;

use futures_util::TryStreamExt;
use testcontainers::bollard::query_parameters::{
    CommitContainerOptions, CreateImageOptions, ListImagesOptions, RemoveImageOptions,
};
use testcontainers::bollard::{body_full, models::ContainerConfig};
use testcontainers::{GenericImage, runners::AsyncRunner};

use super::connection::if_found;
use super::owner::{label, project_labels, with_label};
use super::{Container, Engine};
use crate::error::Result;

pub(super) const TRANSFER_DEADLINE: Duration = Duration::from_secs(900);

/// Splits a reference where testcontainers will join it again, with a colon.
pub(super) fn name_and_tag(image: &str) -> (&str, &str) {
    image
        .rsplit_once(':')
        .filter(|(_, tag)| !tag.contains('/'))
        .unwrap_or((image, "latest"))
}

impl Engine {
    pub fn image_id(&self, image: &str) -> Result<Option<String>> {
        let found = self.call(format!("look up the image {image}"), async {
            if_found(self.docker.inspect_image(image).await)
        })?;
        Ok(found.and_then(|image| image.id))
    }

    pub fn pull(&self, image: &str) -> Result<()> {
        let (name, tag) = name_and_tag(image);
        self.call_within(
            TRANSFER_DEADLINE,
            format!("pull {image}"),
            GenericImage::new(name, tag).pull_image(),
        )
        .map(drop)
    }

    pub fn import(&self, image: &str, root_tar: Vec<u8>) -> Result<()> {
        let (name, tag) = name_and_tag(image);
        let options = CreateImageOptions {
            from_src: Some("-".into()),
            repo: Some(name.into()),
            tag: Some(tag.into()),
            changes: vec![format!("LABEL {}=1", label::PROJECT)],
            ..Default::default()
        };
        let progress =
            self.docker
                .create_image(Some(options), Some(body_full(root_tar.into())), None);
        self.call_within(
            TRANSFER_DEADLINE,
            format!("import {image}"),
            progress.try_collect::<Vec<_>>(),
        )
        .map(drop)
    }

    pub fn commit(&self, container: &Container, image: &str) -> Result<()> {
        let (name, tag) = name_and_tag(image);
        let options = CommitContainerOptions {
            container: Some(container.id().into()),
            repo: Some(name.into()),
            tag: Some(tag.into()),
            ..Default::default()
        };
        // Containers inherit an image's labels, and an owner would get a stranger's container swept.
        let mut labels = project_labels();
        labels.insert(label::OWNER.into(), String::new());
        let config = ContainerConfig {
            labels: Some(labels),
            ..Default::default()
        };
        let docker = self.patient();
        self.call_within(
            TRANSFER_DEADLINE,
            format!("save {image}"),
            docker.commit_container(options, config),
        )
        .map(drop)
    }

    /// The tags of the images that the harness built.
    pub fn images(&self) -> Result<Vec<String>> {
        let options = ListImagesOptions {
            filters: Some(with_label(label::PROJECT)),
            ..Default::default()
        };
        let images = self.call("list images", self.docker.list_images(Some(options)))?;
        let tags = images.into_iter().flat_map(|image| image.repo_tags);
        Ok(tags.filter(|tag| tag.starts_with("salt-assay/")).collect())
    }

    pub fn remove_image(&self, image: &str) -> Result<()> {
        let removal = self
            .docker
            .remove_image(image, None::<RemoveImageOptions>, None);
        self.call(format!("remove the image {image}"), async {
            if_found(removal.await).map(drop)
        })
    }
}
