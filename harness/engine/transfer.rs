//! Saving and loading whole images and folders.
//!
//! A container can be saved as an image. An image or a folder can be saved to a tar file on this
//! machine and loaded from one, which is what `--cache` is made of. The files are streamed, so
//! their size costs no memory.

use std::fs::File;
use std::io::{self, Read, Write};

use futures_util::{Stream, TryStreamExt, stream};
use testcontainers::bollard::body_try_stream;
use testcontainers::bollard::errors::Error as DockerError;
use testcontainers::bollard::models::ContainerConfig;
use testcontainers::bollard::query_parameters::{
    CommitContainerOptions, DownloadFromContainerOptions, ImportImageOptions,
    UploadToContainerOptions,
};

use super::connection::{Engine, TRANSFER_DEADLINE};
use super::container::Container;
use super::images::name_and_tag;
use super::owner::{label, project_labels};
use crate::error::Result;

const CHUNK_SIZE: u64 = 1 << 20;

impl Engine {
    /// Writes an image to a file, as `docker save` does.
    pub fn save_image(&self, image: &str, to: &mut File) -> Result<()> {
        let docker = self.transfer_client();
        let download = write_chunks(docker.export_image(image), to);
        self.call_within(TRANSFER_DEADLINE, format!("save {image}"), download)
    }

    /// Reads an image, with its tag, from a file that [`Engine::save_image`] wrote.
    pub fn load_image(&self, from: File) -> Result<()> {
        let docker = self.transfer_client();
        let body = body_try_stream(read_chunks(from));
        let progress = docker.import_image(ImportImageOptions::default(), body, None);
        let upload = progress.try_collect::<Vec<_>>();
        self.call_within(TRANSFER_DEADLINE, "load an image", upload)?;
        Ok(())
    }
}

impl Container {
    /// Saves the container's files as an image.
    pub fn commit(&self, image: &str) -> Result<()> {
        let (name, tag) = name_and_tag(image);
        let options = CommitContainerOptions {
            container: Some(self.id().into()),
            repo: Some(name.into()),
            tag: Some(tag.into()),
            ..Default::default()
        };
        // Containers inherit their image's labels. If the image named this process as its owner,
        // a sweep would later remove a container that someone started from it by hand.
        let mut labels = project_labels();
        labels.insert(label::OWNER.into(), String::new());
        let config = ContainerConfig {
            labels: Some(labels),
            ..Default::default()
        };
        let docker = self.engine.transfer_client();
        let commit = docker.commit_container(options, config);
        self.engine
            .call_within(TRANSFER_DEADLINE, format!("save {image}"), commit)?;
        Ok(())
    }

    /// Writes what is in a folder to a tar file.
    pub fn save_folder(&self, folder: &str, to: &mut File) -> Result<()> {
        let _alive = self.keep_alive()?;
        let docker = self.engine.transfer_client();
        // With the dot, the archive's paths do not start with the folder's own name.
        let options = DownloadFromContainerOptions {
            path: format!("{folder}/."),
        };
        let download = write_chunks(docker.download_from_container(self.id(), Some(options)), to);
        self.engine
            .call_within(TRANSFER_DEADLINE, "copy files out of a container", download)
    }

    /// Unpacks a tar file into a folder.
    pub fn load_folder(&self, folder: &str, from: File) -> Result<()> {
        let _alive = self.keep_alive()?;
        let docker = self.engine.transfer_client();
        let options = UploadToContainerOptions {
            path: folder.to_owned(),
            ..Default::default()
        };
        let body = body_try_stream(read_chunks(from));
        let upload = docker.upload_to_container(self.id(), Some(options), body);
        self.engine
            .call_within(TRANSFER_DEADLINE, "copy files into a container", upload)
    }
}

async fn write_chunks(
    from: impl Stream<Item = Result<impl AsRef<[u8]>, DockerError>>,
    to: &mut File,
) -> Result<(), DockerError> {
    let mut from = std::pin::pin!(from);
    while let Some(chunk) = from.try_next().await? {
        to.write_all(chunk.as_ref())?;
    }
    Ok(())
}

fn read_chunks<Chunk: From<Vec<u8>>>(file: File) -> impl Stream<Item = io::Result<Chunk>> {
    stream::iter(std::iter::from_fn(move || {
        let mut chunk = Vec::new();
        match (&file).take(CHUNK_SIZE).read_to_end(&mut chunk) {
            Ok(0) => None,
            Ok(_) => Some(Ok(chunk.into())),
            Err(error) => Some(Err(error)),
        }
    }))
}
