//! The docker CLI's contexts: named engines that are stored in its config folder.
//!
//! No library of ours reads them, so this reads the CLI's files. `endpoint` decides whether a
//! context is used at all.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::error::{Error, Result};
use crate::progress::note;

/// This context is not stored. It stands for the `DOCKER_*` variables and the usual sockets.
pub const DEFAULT_CONTEXT: &str = "default";

pub struct Context {
    pub host: String,
    /// The folder of its TLS files, if it uses TLS.
    pub certificates: Option<PathBuf>,
}

/// The part of a context's `meta.json` that matters here.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Metadata {
    endpoints: Endpoints,
}

#[derive(Deserialize)]
struct Endpoints {
    docker: DockerEndpoint,
}

#[derive(Deserialize)]
struct DockerEndpoint {
    #[serde(rename = "Host")]
    host: String,
    #[serde(rename = "SkipTLSVerify", default)]
    skip_tls_verify: bool,
}

impl Context {
    /// The name that `docker context use` has stored in this `config.json`.
    ///
    /// The docker CLI goes on with a warning if it cannot read the file, and so does this.
    pub fn current(config_file: &Path) -> Option<String> {
        match read_config(config_file) {
            Ok(config) => {
                let name = config["currentContext"].as_str()?;
                (!name.is_empty()).then(|| name.to_owned())
            }
            Err(cause) => {
                note(&format!(
                    "warning: cannot read {}, so its Docker context is not used: {cause}",
                    config_file.display()
                ));
                None
            }
        }
    }

    /// Reads a stored context. `chosen_by` tells the user where its name came from.
    pub fn load(config_folder: &Path, name: &str, chosen_by: &str) -> Result<Self> {
        // The CLI names a context's folders by the hash of its name.
        let id = hex::encode(Sha256::digest(name));
        let file = config_folder
            .join("contexts/meta")
            .join(&id)
            .join("meta.json");
        let text = match std::fs::read(&file) {
            Ok(text) => text,
            Err(cause) if cause.kind() == ErrorKind::NotFound => {
                let message = format!(
                    "there is no Docker context `{name}`, which {chosen_by} names\n\
                     Choose one of those that `docker context ls` lists."
                );
                return Err(Error::machine(message).caused_by(cause));
            }
            Err(cause) => return Err(unreadable(name, &file, cause)),
        };
        let metadata: Metadata =
            serde_json::from_slice(&text).map_err(|cause| unreadable(name, &file, cause))?;
        let endpoint = metadata.endpoints.docker;

        let tls_folder = config_folder.join("contexts/tls").join(&id).join("docker");
        let uses_tls = endpoint.skip_tls_verify || tls_folder.exists();
        Ok(Self {
            host: endpoint.host,
            certificates: uses_tls.then_some(tls_folder),
        })
    }
}

/// A file that is missing or empty has no settings.
fn read_config(file: &Path) -> io::Result<Value> {
    match std::fs::read(file) {
        Ok(text) if text.trim_ascii().is_empty() => Ok(Value::Null),
        Ok(text) => Ok(serde_json::from_slice(&text)?),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Value::Null),
        Err(error) => Err(error),
    }
}

fn unreadable(
    name: &str,
    file: &Path,
    cause: impl std::error::Error + Send + Sync + 'static,
) -> Error {
    let message = format!(
        "cannot read the Docker context `{name}` from {}: {cause}\n\
         Make it again with `docker context create`, or choose another.",
        file.display()
    );
    Error::machine(message).caused_by(cause)
}
