//! The docker CLI's contexts: named engines that are stored in its config folder.

use std::io::ErrorKind;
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
    /// The name that `docker context use` has stored.
    ///
    /// The docker CLI goes on with a warning if it cannot read the file, and so does this.
    pub fn current(config_folder: &Path) -> Option<String> {
        let file = config_folder.join("config.json");
        let config = match std::fs::read(&file) {
            Err(error) if error.kind() == ErrorKind::NotFound => return None,
            Err(error) => Err(error.to_string()),
            Ok(text) if text.trim_ascii().is_empty() => return None,
            Ok(text) => serde_json::from_slice::<Value>(&text).map_err(|error| error.to_string()),
        };
        match config {
            Ok(config) => config["currentContext"]
                .as_str()
                .filter(|name| !name.is_empty())
                .map(str::to_owned),
            Err(cause) => {
                note(&format!(
                    "warning: cannot read {}, so its Docker context is not used: {cause}",
                    file.display()
                ));
                None
            }
        }
    }

    /// Reads a stored context. `chosen_by` tells the user where its name came from.
    pub fn load(config_folder: &Path, name: &str, chosen_by: &str) -> Result<Self> {
        let id = hex::encode(Sha256::digest(name));
        let file = config_folder
            .join("contexts/meta")
            .join(&id)
            .join("meta.json");
        let unreadable = |cause: String| {
            Error::machine(format!(
                "cannot read the Docker context `{name}` from {}: {cause}\n\
                 Make it again with `docker context create`, or choose another.",
                file.display()
            ))
        };
        let text = std::fs::read(&file).map_err(|error| match error.kind() {
            ErrorKind::NotFound => Error::machine(format!(
                "there is no Docker context `{name}`, which {chosen_by} names\n\
                 Choose one of those that `docker context ls` lists."
            )),
            _ => unreadable(error.to_string()),
        })?;
        let metadata: Metadata =
            serde_json::from_slice(&text).map_err(|error| unreadable(error.to_string()))?;
        let DockerEndpoint {
            host,
            skip_tls_verify,
        } = metadata.endpoints.docker;

        let folder = config_folder.join("contexts/tls").join(&id).join("docker");
        let uses_tls = skip_tls_verify || folder.exists();
        Ok(Self {
            host,
            certificates: uses_tls.then_some(folder),
        })
    }
}
