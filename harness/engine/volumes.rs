//! Named volumes, which hold installed releases.

use testcontainers::bollard::models::VolumeCreateRequest;
use testcontainers::bollard::query_parameters::{ListVolumesOptions, RemoveVolumeOptions};

use super::connection::if_found;
use super::owner::{Labels, label, project_labels, with_label};
use super::{Engine, sweep};
use crate::error::Result;

impl Engine {
    /// Returns the volume's labels. If it existed, those are its old ones, so the first creator wins.
    pub fn create_volume(&self, name: &str, mut labels: Labels) -> Result<Labels> {
        let _creating = sweep::creating();
        labels.extend(project_labels());
        let request = VolumeCreateRequest {
            name: Some(name.to_owned()),
            labels: Some(labels),
            ..Default::default()
        };
        Ok(self
            .call("create a volume", self.docker.create_volume(request))?
            .labels)
    }

    pub fn volumes(&self) -> Result<Vec<(String, Labels)>> {
        let options = ListVolumesOptions {
            filters: Some(with_label(label::PROJECT)),
        };
        let listing = self.call("list volumes", self.docker.list_volumes(Some(options)))?;
        Ok(listing
            .volumes
            .into_iter()
            .flatten()
            .map(|volume| (volume.name, volume.labels))
            .collect())
    }

    pub fn remove_volume(&self, name: &str) -> Result<()> {
        let removal = self.docker.remove_volume(name, None::<RemoveVolumeOptions>);
        self.call(format!("remove the volume {name}"), async {
            if_found(removal.await).map(drop)
        })
    }
}
