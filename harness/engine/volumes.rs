//! Making, listing and removing named volumes.
//!
//! Most volumes hold an installed release, and outlast the run that made them. So, unlike a container or
//! a network, one is known only by its name, and no value removes it when dropped.

use testcontainers::bollard::models::VolumeCreateRequest;
use testcontainers::bollard::query_parameters::{ListVolumesOptions, RemoveVolumeOptions};

use super::connection::{Engine, if_found};
use super::owner::{Labels, label, project_labels, with_label};
use crate::error::Result;

impl Engine {
    /// Makes a volume unless it exists, and returns its labels.
    ///
    /// A volume that existed keeps its old labels, so a caller can tell whether another was first.
    pub fn create_volume(&self, name: &str, mut labels: Labels) -> Result<Labels> {
        let _creating = self.begin_creating();
        labels.extend(project_labels());
        let request = VolumeCreateRequest {
            name: Some(name.to_owned()),
            labels: Some(labels),
            ..Default::default()
        };
        let volume = self.call("create a volume", self.docker.create_volume(request))?;
        Ok(volume.labels)
    }

    /// The name and the labels of each of the project's volumes.
    pub fn volumes(&self) -> Result<Vec<(String, Labels)>> {
        let options = ListVolumesOptions {
            filters: Some(with_label(label::PROJECT)),
        };
        let listing = self.call("list volumes", self.docker.list_volumes(Some(options)))?;
        let volumes = listing.volumes.unwrap_or_default().into_iter();
        Ok(volumes.map(|volume| (volume.name, volume.labels)).collect())
    }

    /// Removes a volume, if there is one. This fails while a container uses it.
    pub fn remove_volume(&self, name: &str) -> Result<()> {
        let removal = self.docker.remove_volume(name, None::<RemoveVolumeOptions>);
        self.call(format!("remove the volume {name}"), async {
            if_found(removal.await).map(drop)
        })
    }
}
