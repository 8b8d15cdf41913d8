//! Carries the host's CA bundle, proxy and index settings into containers that download.
//!
//! Where pip works on the host, an install should work with no further set-up. Only the settings
//! that are named here are passed on, and only to helper containers: a node gets none. They may
//! hold passwords, so they are never logged.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::path::{Path, PathBuf};

use super::python_indexes;
use crate::engine::{Container, archive};
use crate::error::{Doing, Result};

/// Where the settings' files go in a container. It is removed before an image is saved.
pub const SETTINGS_FOLDER: &str = "/host-settings";

/// These variables are passed on as they are.
const PASSED_ON: &[&str] = &[
    "PIP_DEFAULT_TIMEOUT",
    "PIP_RETRIES",
    "UV_HTTP_TIMEOUT",
    "SALT_ASSAY_CONDA_CHANNEL",
];
/// Tools differ in the case in which they read these, so each is passed on in both.
const PROXY_VARIABLES: &[&str] = &["http_proxy", "https_proxy", "all_proxy", "no_proxy"];
/// Each of these names a file of certificates.
const CA_VARIABLES: &[&str] = &[
    "PIP_CERT",
    "SSL_CERT_FILE",
    "REQUESTS_CA_BUNDLE",
    "CURL_CA_BUNDLE",
];
const SYSTEM_BUNDLES: &[&str] = &[
    "/etc/ssl/certs/ca-certificates.crt",
    "/etc/pki/tls/certs/ca-bundle.crt",
    "/etc/ssl/cert.pem",
];

pub struct HostSettings {
    /// The variables for a command that downloads.
    pub env: BTreeMap<String, String>,
    /// Every certificate that the host trusts, in PEM format.
    certificates: Vec<u8>,
}

impl HostSettings {
    /// Reads this process's environment and the user's pip.conf files.
    pub fn read() -> Self {
        let paths = pip_config_paths();
        let pip_files: Vec<_> = paths.iter().flat_map(std::fs::read_to_string).collect();
        let variables = env::vars_os()
            .filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()));
        Self::from(&pip_files, variables)
    }

    fn from(pip_files: &[String], variables: impl Iterator<Item = (String, String)>) -> Self {
        // As in pip, a later file overrides an earlier one, and a variable overrides them all.
        let mut host = BTreeMap::new();
        for text in pip_files {
            host.extend(pip_settings(text));
        }
        host.extend(variables.filter(|(_, value)| !value.is_empty()));

        let mut env = BTreeMap::new();
        env.insert("PIP_DISABLE_PIP_VERSION_CHECK".to_owned(), "1".to_owned());
        for &name in PASSED_ON {
            if let Some(value) = host.get(name) {
                env.insert(name.to_owned(), value.clone());
            }
        }
        env.extend(python_indexes::variables(&host));
        for &name in PROXY_VARIABLES {
            if let Some(value) = host.get(name).or(host.get(&name.to_uppercase())) {
                env.insert(name.to_owned(), value.clone());
                env.insert(name.to_uppercase(), value.clone());
            }
        }

        let certificates = trusted_certificates(&host);
        if !certificates.is_empty() {
            for &name in CA_VARIABLES {
                env.insert(name.to_owned(), format!("{SETTINGS_FOLDER}/ca.crt"));
            }
            env.insert("APT_CONFIG".into(), format!("{SETTINGS_FOLDER}/apt.conf"));
        }
        Self { env, certificates }
    }

    /// The Docker network for a container that downloads.
    ///
    /// A proxy or an index on the host's loopback can be reached only from the host's own network.
    pub fn network(&self) -> &'static str {
        for (name, value) in &self.env {
            if !name.eq_ignore_ascii_case("no_proxy") && names_loopback(value) {
                return "host";
            }
        }
        "bridge"
    }

    /// Puts the files that [`HostSettings::env`] names into a container.
    pub fn copy_into(&self, container: &Container) -> Result<()> {
        let apt_config = format!("Acquire::https::CaInfo \"{SETTINGS_FOLDER}/ca.crt\";\n");
        let files = [
            ("ca.crt", self.certificates.as_slice()),
            ("apt.conf", apt_config.as_bytes()),
        ];
        let operation = "pack the host's settings";
        copy_files(container, SETTINGS_FOLDER, &files, operation)
    }
}

/// Copies files, each a name and its content, into a folder that the container need not have yet.
pub(super) fn copy_files(
    container: &Container,
    folder: &str,
    files: &[(&str, &[u8])],
    operation: &str,
) -> Result<()> {
    let relative = Path::new(folder.trim_start_matches('/'));
    let entries = files
        .iter()
        .map(|&(name, content)| (relative.join(name), 0o644, content));
    container.unpack(archive(entries).doing(operation)?, "/")
}

pub(super) fn names_loopback(setting: &str) -> bool {
    ["localhost", "127.0.0.", "[::1]"]
        .iter()
        .any(|host| setting.contains(host))
}

/// The system's bundle, joined with those that the host's settings name.
fn trusted_certificates(host: &BTreeMap<String, String>) -> Vec<u8> {
    let mut paths: BTreeSet<&str> = SYSTEM_BUNDLES.iter().copied().collect();
    for &name in CA_VARIABLES {
        paths.extend(host.get(name).map(String::as_str));
    }
    let bundles: Vec<_> = paths.into_iter().flat_map(std::fs::read).collect();
    bundles.join(&b'\n')
}

/// The places of pip.conf, in the order in which pip reads them.
fn pip_config_paths() -> Vec<PathBuf> {
    let home = env::home_dir().unwrap_or_default();
    let config = env::var_os("XDG_CONFIG_HOME").map_or_else(|| home.join(".config"), PathBuf::from);
    let mut paths = vec![
        PathBuf::from("/etc/pip.conf"),
        home.join(".pip/pip.conf"),
        config.join("pip/pip.conf"),
    ];
    paths.extend(env::var_os("PIP_CONFIG_FILE").map(PathBuf::from));
    paths
}

/// The settings of a pip.conf, under the names of their environment variables.
fn pip_settings(text: &str) -> Vec<(String, String)> {
    let mut settings: Vec<(String, String)> = Vec::new();
    for line in text.lines() {
        let is_comment_or_heading = line.trim_start().starts_with(['#', ';', '[']);
        if is_comment_or_heading {
            continue;
        }
        let is_continuation = line.starts_with([' ', '\t']);
        if is_continuation && let Some((_, value)) = settings.last_mut() {
            *value = format!("{value} {}", line.trim()).trim().to_owned();
        } else if let Some((key, value)) = line.split_once(['=', ':']) {
            let name = key.trim().replace('-', "_").to_uppercase();
            settings.push((format!("PIP_{name}"), value.trim().to_owned()));
        }
    }
    settings
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settings(pip_conf: &str, variables: &[(&str, &str)]) -> HostSettings {
        let variables = variables
            .iter()
            .map(|&(name, value)| (name.to_owned(), value.to_owned()));
        HostSettings::from(&[pip_conf.to_owned()], variables)
    }

    #[test]
    fn an_index_from_pip_conf_reaches_pip_and_uv_unless_the_environment_overrides_it() {
        let conf =
            "[global]\nindex-url = https://a.test/simple\ntrusted-host =\n  a.test\n  b.test\n";
        let from_file = settings(conf, &[("UNRELATED", "secret")]).env;
        assert_eq!(from_file["UV_DEFAULT_INDEX"], "https://a.test/simple");
        assert_eq!(from_file["PIP_TRUSTED_HOST"], "a.test b.test");
        assert!(!from_file.contains_key("UNRELATED"));
        assert_eq!(
            settings(conf, &[("PIP_INDEX_URL", "https://b.test")]).env["UV_DEFAULT_INDEX"],
            "https://b.test"
        );
    }

    #[test]
    fn only_a_service_on_loopback_needs_the_hosts_network() {
        assert_eq!(
            settings("", &[("HTTPS_PROXY", "http://127.0.0.1:3128")]).network(),
            "host"
        );
        assert_eq!(
            settings(
                "",
                &[
                    ("HTTPS_PROXY", "http://proxy.test"),
                    ("NO_PROXY", "localhost")
                ]
            )
            .network(),
            "bridge"
        );
    }
}
