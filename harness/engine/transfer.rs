//! Images and folders as tar files on this machine, streamed so that their size costs no memory.

use std::fs::File;
use std::io::{Read, Write};

use futures_util::{Stream, TryStreamExt, stream};
use testcontainers::bollard::errors::Error as DockerError;
use testcontainers::bollard::query_parameters::{
    DownloadFromContainerOptions, ImportImageOptions, UploadToContainerOptions,
};
use testcontainers::bollard::{Docker, body_try_stream};

use super::images::TRANSFER_DEADLINE;
use super::{Container, Engine};
use crate::error::Result;

impl Engine {
    pub fn save_image(&self, image: &str, to: &mut File) -> Result<()> {
        let docker = self.patient();
        self.call_within(
            TRANSFER_DEADLINE,
            format!("save {image}"),
            pour(docker.export_image(image), to),
        )
    }

    pub fn load_image(&self, from: File) -> Result<()> {
        let docker = self.patient();
        let progress = docker.import_image(
            ImportImageOptions::default(),
            body_try_stream(chunks(from)),
            None,
        );
        self.call_within(
            TRANSFER_DEADLINE,
            "load an image",
            progress.try_collect::<Vec<_>>(),
        )
        .map(drop)
    }

    pub(super) fn patient(&self) -> Docker {
        self.docker.clone().with_timeout(TRANSFER_DEADLINE)
    }
}

impl Container {
    pub fn save_folder(&self, folder: &str, to: &mut File) -> Result<()> {
        let (_lifeline, docker) = (self.hold_lifeline()?, self.engine.patient());
        let options = DownloadFromContainerOptions {
            path: format!("{folder}/."),
        };
        let download = pour(docker.download_from_container(self.id(), Some(options)), to);
        self.engine
            .call_within(TRANSFER_DEADLINE, "copy files out of a container", download)
    }

    pub fn load_folder(&self, folder: &str, from: File) -> Result<()> {
        let (_lifeline, docker) = (self.hold_lifeline()?, self.engine.patient());
        let options = UploadToContainerOptions {
            path: folder.to_owned(),
            ..Default::default()
        };
        let upload =
            docker.upload_to_container(self.id(), Some(options), body_try_stream(chunks(from)));
        self.engine
            .call_within(TRANSFER_DEADLINE, "copy files into a container", upload)
    }
}

async fn pour(
    from: impl Stream<Item = Result<impl AsRef<[u8]>, DockerError>>,
    to: &mut File,
) -> Result<(), DockerError> {
    from.try_for_each(|chunk| std::future::ready(to.write_all(chunk.as_ref()).map_err(Into::into)))
        .await
}

fn chunks<Chunk: From<Vec<u8>>>(file: File) -> impl Stream<Item = std::io::Result<Chunk>> {
    stream::iter(std::iter::from_fn(move || {
        let mut chunk = Vec::new();
        match (&file).take(1 << 20).read_to_end(&mut chunk) {
            Ok(0) => None,
            read => Some(read.map(|_| chunk.into())),
        }
    }))
}
