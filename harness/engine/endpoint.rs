//! Finds the engine that the docker CLI would use, and points testcontainers at it.
//!
//! Neither testcontainers nor bollard reads Docker's contexts or knows the socket of rootless
//! Docker, and both read the `DOCKER_*` variables in ways of their own. So the choice is made here,
//! by the rules in `docs/engines.md`, and then exported in the form that they understand.

use std::ffi::OsString;
use std::fmt::{self, Display};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;

use url::Url;

use super::certificates;
use super::context::{Context, DEFAULT_CONTEXT};
use crate::error::{Error, Result};

const SYSTEM_SOCKET: &str = "/var/run/docker.sock";
/// The docker CLI takes this port for an address that names none, with or without TLS.
const DEFAULT_PORT: u16 = 2375;

/// Where an engine listens.
pub struct Endpoint {
    /// A URL that bollard accepts.
    host: String,
    /// The folder of the TLS files, if the connection uses TLS.
    certificates: Option<PathBuf>,
    /// The Docker context that names it.
    context: Option<String>,
}

impl Endpoint {
    /// Chooses the engine, and checks its TLS files. No call is made to it yet.
    pub fn find() -> Result<Self> {
        let endpoint = Self::choose()?;
        if let Some(folder) = &endpoint.certificates {
            certificates::check(folder).map_err(|cause| {
                let remedy = endpoint.tls_remedy();
                let message =
                    format!("cannot use TLS with the engine at {endpoint}: {cause}\n{remedy}");
                Error::machine(message).caused_by(cause)
            })?;
        }
        Ok(endpoint)
    }

    /// DOCKER_HOST comes first, then a context, then the usual sockets.
    fn choose() -> Result<Self> {
        if let Some(host) = text_variable("DOCKER_HOST") {
            return Self::new(&host, certificates_from_variables(), None);
        }
        if let Some((name, chosen_by)) = chosen_context()
            && name != DEFAULT_CONTEXT
        {
            let context = Context::load(&config_folder(), &name, &chosen_by)?;
            return Self::new(&context.host, context.certificates, Some(name));
        }
        Self::new(&format!("unix://{}", usual_socket().display()), None, None)
    }

    fn new(host: &str, certificates: Option<PathBuf>, context: Option<String>) -> Result<Self> {
        let host = to_url(host).map_err(|remedy| {
            let source = match &context {
                Some(name) => format!("the Docker context `{name}`"),
                None => "DOCKER_HOST".to_owned(),
            };
            Error::machine(format!(
                "cannot use the engine at {host}, which {source} names\n{remedy}"
            ))
        })?;
        let certificates = match host.split_once("://") {
            Some(("unix", _)) => None,
            Some(("https", _)) => certificates.or_else(|| Some(certificate_folder())),
            _ => certificates,
        };
        Ok(Self {
            host,
            certificates,
            context,
        })
    }

    /// Whether the engine is reached by a socket file, and so most likely runs on this machine.
    pub fn is_local(&self) -> bool {
        self.host.starts_with("unix://")
    }

    /// Sets the variables from which testcontainers makes its clients. It takes no other settings.
    pub fn export(&self) {
        let is_found_anyway = self.host == format!("unix://{SYSTEM_SOCKET}")
            && std::env::var_os("DOCKER_HOST").is_none();
        if !is_found_anyway {
            set_variable("DOCKER_HOST", self.host.clone().into());
        }
        if let Some(folder) = &self.certificates {
            set_variable("DOCKER_TLS_VERIFY", "1".into());
            set_variable("DOCKER_CERT_PATH", folder.into());
        } else if !self.is_local() && variable("DOCKER_TLS_VERIFY").is_some() {
            set_variable("DOCKER_TLS_VERIFY", OsString::new());
        }
    }

    /// The error for an engine that gave no proper answer, with the remedy that fits the cause.
    pub fn unreachable(&self, cause: &str) -> Error {
        let lower_case = cause.to_lowercase();
        let mentions = |words: &[&str]| words.iter().any(|word| lower_case.contains(word));
        let needs_tls = mentions(&["http request to an https server"]);
        let never_connected = mentions(&["refused", "lookup", "unreachable", "did not answer"]);
        let remedy = if self.is_local() && mentions(&["permission denied"]) {
            "Join the group that owns the socket (`sudo usermod -aG docker $USER`), \
             then log in again."
        } else if needs_tls || (self.certificates.is_some() && !never_connected) {
            self.tls_remedy()
        } else if self.context.is_some() {
            "Start that engine, or choose another with `docker context use`."
        } else {
            "Install and start Docker Engine, or set DOCKER_HOST to one that runs."
        };
        Error::machine(format!(
            "cannot reach the Docker engine at {self}: {cause}\n{remedy}"
        ))
    }

    fn tls_remedy(&self) -> &'static str {
        if self.context.is_some() {
            "Give the context the engine's files: \
             `docker context update NAME --docker host=...,ca=...,cert=...,key=...`. \
             The engine's certificate is always verified."
        } else {
            "For TLS, set DOCKER_TLS_VERIFY=1, and DOCKER_CERT_PATH to a folder with the \
             engine's ca.pem and your cert.pem and key.pem. \
             For an engine without TLS, unset DOCKER_TLS_VERIFY and DOCKER_TLS."
        }
    }
}

impl Display for Endpoint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.context {
            Some(name) => write!(formatter, "{} (context `{name}`)", self.host),
            None => formatter.write_str(&self.host),
        }
    }
}

/// The name of the context that the user has chosen, and the variable or file that chose it.
fn chosen_context() -> Option<(String, String)> {
    if let Some(name) = text_variable("DOCKER_CONTEXT") {
        return Some((name, "DOCKER_CONTEXT".to_owned()));
    }
    let config_file = config_folder().join("config.json");
    let name = Context::current(&config_file)?;
    Some((name, config_file.display().to_string()))
}

/// Fills in what the docker CLI lets an address leave out. The error is the remedy.
fn to_url(host: &str) -> Result<String, &'static str> {
    const FORMS: &str = "Write it as unix:///PATH or tcp://HOST:PORT.";
    match host.split_once("://").unwrap_or(("tcp", host)) {
        ("unix", "") => Ok(format!("unix://{SYSTEM_SOCKET}")),
        ("unix", _) => Ok(host.to_owned()),
        ("ssh", _) => Err(
            "ssh:// is not supported. Forward the engine's socket instead \
             (`ssh -NL /tmp/docker.sock:/var/run/docker.sock HOST`), \
             and set DOCKER_HOST=unix:///tmp/docker.sock.",
        ),
        (scheme @ ("tcp" | "http" | "https"), address) => {
            let host_name = if address.starts_with(':') {
                "localhost"
            } else {
                ""
            };
            let mut url =
                Url::parse(&format!("{scheme}://{host_name}{address}")).map_err(|_| FORMS)?;
            if url.host().is_none() {
                return Err(FORMS);
            }
            if scheme == "tcp" && url.port().is_none() {
                url.set_port(Some(DEFAULT_PORT)).map_err(|()| FORMS)?;
            }
            Ok(url.as_str().trim_end_matches('/').to_owned())
        }
        _ => Err(FORMS),
    }
}

/// The first of the usual sockets that takes a connection. If none does, this is the first that
/// exists, since its refusal is the one worth reporting.
fn usual_socket() -> PathBuf {
    let mut sockets = vec![PathBuf::from(SYSTEM_SOCKET)];
    if let Some(runtime) = variable("XDG_RUNTIME_DIR").map(PathBuf::from) {
        sockets.extend([
            runtime.join("docker.sock"),
            runtime.join(".docker/run/docker.sock"),
        ]);
    }
    if let Some(home) = std::env::home_dir() {
        sockets.extend([
            home.join(".docker/run/docker.sock"),
            home.join(".docker/desktop/docker.sock"),
        ]);
    }
    sockets.retain(|socket| socket.exists());
    let listening = sockets
        .iter()
        .find(|socket| UnixStream::connect(socket).is_ok());
    listening
        .or(sockets.first())
        .cloned()
        .unwrap_or_else(|| SYSTEM_SOCKET.into())
}

/// The folder of the TLS files, if the variables ask for TLS.
fn certificates_from_variables() -> Option<PathBuf> {
    let folder = certificate_folder();
    // To the docker CLI any value means yes, even `0`. With no certificate that could only fail, so
    // `0` is then taken to mean no.
    let asks = |name| {
        variable(name)
            .is_some_and(|value| value != "0" || folder.join(certificates::AUTHORITY).exists())
    };
    (asks("DOCKER_TLS_VERIFY") || asks("DOCKER_TLS")).then_some(folder)
}

fn certificate_folder() -> PathBuf {
    variable("DOCKER_CERT_PATH").map_or_else(config_folder, PathBuf::from)
}

fn config_folder() -> PathBuf {
    match variable("DOCKER_CONFIG") {
        Some(folder) => folder.into(),
        None => std::env::home_dir().unwrap_or_default().join(".docker"),
    }
}

/// To the docker CLI, an empty variable is an unset one.
fn variable(name: &str) -> Option<OsString> {
    std::env::var_os(name).filter(|value| !value.is_empty())
}

fn text_variable(name: &str) -> Option<String> {
    let value = variable(name)?.to_string_lossy().trim().to_owned();
    (!value.is_empty()).then_some(value)
}

fn set_variable(name: &str, value: OsString) {
    if std::env::var_os(name).as_ref() != Some(&value) {
        // SAFETY: Rust's own readers of the environment take a lock, so only C code on another
        // thread could race with this. It happens once, before the engine's threads start, and
        // while other users of the engine wait.
        unsafe { std::env::set_var(name, value) };
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("unix://", "unix:///var/run/docker.sock")]
    #[case("unix:///a b/docker.sock", "unix:///a b/docker.sock")]
    #[case("engine.example", "tcp://engine.example:2375")]
    #[case("engine.example:23", "tcp://engine.example:23")]
    #[case("0", "tcp://0:2375")]
    #[case("tcp://:23", "tcp://localhost:23")]
    #[case("tcp://[::1]", "tcp://[::1]:2375")]
    #[case("https://engine.example:2376", "https://engine.example:2376")]
    fn an_address_is_completed_as_the_docker_cli_does(#[case] host: &str, #[case] url: &str) {
        assert_eq!(to_url(host).as_deref(), Ok(url));
    }
}
