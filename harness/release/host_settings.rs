//! Carries the host's CA bundle, proxy and index settings into containers that download.

use std::collections::BTreeMap;
use std::env;
use std::path::PathBuf;

use super::python_indexes;
use crate::engine::{Container, archive};
use crate::error::{Doing, Result};

/// Where the settings' files go in a container. It is removed before an image is saved.
pub const FOLDER: &str = "/host-settings";

const PASSED_ON: &[&str] = &[
    "PIP_DEFAULT_TIMEOUT",
    "PIP_RETRIES",
    "UV_HTTP_TIMEOUT",
    "SALT_ASSAY_CONDA_CHANNEL",
];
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
    pub env: BTreeMap<String, String>,
    certificates: Vec<u8>,
}

impl HostSettings {
    pub fn read() -> Self {
        let pip_files: Vec<_> = pip_config_paths()
            .filter_map(|path| std::fs::read_to_string(path).ok())
            .collect();
        let variables = env::vars_os()
            .filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()));
        Self::from(&pip_files, variables)
    }

    fn from(pip_files: &[String], variables: impl Iterator<Item = (String, String)>) -> Self {
        let mut host: BTreeMap<_, _> = pip_files
            .iter()
            .flat_map(|text| pip_settings(text))
            .collect();
        host.extend(variables.filter(|(_, value)| !value.is_empty()));

        let mut env =
            BTreeMap::from([("PIP_DISABLE_PIP_VERSION_CHECK".to_owned(), "1".to_owned())]);
        env.extend(
            PASSED_ON
                .iter()
                .filter_map(|&name| Some((name.to_owned(), host.get(name)?.clone()))),
        );
        env.extend(python_indexes::variables(&host));
        for proxy in ["http_proxy", "https_proxy", "all_proxy", "no_proxy"] {
            if let Some(value) = host.get(proxy).or(host.get(&proxy.to_uppercase())) {
                env.extend(
                    [proxy.to_owned(), proxy.to_uppercase()].map(|name| (name, value.clone())),
                );
            }
        }

        let mut bundles: Vec<_> = CA_VARIABLES
            .iter()
            .filter_map(|&name| host.get(name).map(String::as_str))
            .collect();
        bundles.extend(SYSTEM_BUNDLES);
        bundles.sort_unstable();
        bundles.dedup();
        let certificates = bundles
            .iter()
            .filter_map(|path| std::fs::read(path).ok())
            .collect::<Vec<_>>()
            .join(&b'\n');
        if !certificates.is_empty() {
            env.extend(
                CA_VARIABLES
                    .iter()
                    .map(|&name| (name.to_owned(), format!("{FOLDER}/ca.crt"))),
            );
            env.insert("APT_CONFIG".into(), format!("{FOLDER}/apt.conf"));
        }
        Self { env, certificates }
    }

    /// A proxy or an index on the host's loopback can be reached only from the host's own network.
    pub fn network(&self) -> &'static str {
        let needed = self
            .env
            .iter()
            .any(|(name, value)| !name.eq_ignore_ascii_case("no_proxy") && names_loopback(value));
        if needed { "host" } else { "bridge" }
    }

    pub fn copy_into(&self, container: &Container) -> Result<()> {
        let apt = format!("Acquire::https::CaInfo \"{FOLDER}/ca.crt\";\n");
        let files = [
            ("ca.crt", self.certificates.as_slice()),
            ("apt.conf", apt.as_bytes()),
        ];
        let files =
            files.map(|(name, content)| (PathBuf::from(&FOLDER[1..]).join(name), 0o644, content));
        container.unpack(archive(files).doing("pack the host's settings")?, "/")
    }
}

pub fn names_loopback(setting: &str) -> bool {
    ["localhost", "127.0.0.", "[::1]"]
        .iter()
        .any(|host| setting.contains(host))
}

/// In the order in which pip reads them: later ones win.
fn pip_config_paths() -> impl Iterator<Item = PathBuf> {
    let home = env::home_dir().unwrap_or_default();
    let config = env::var_os("XDG_CONFIG_HOME").map_or_else(|| home.join(".config"), PathBuf::from);
    [
        "/etc/pip.conf".into(),
        home.join(".pip/pip.conf"),
        config.join("pip/pip.conf"),
    ]
    .into_iter()
    .chain(env::var_os("PIP_CONFIG_FILE").map(PathBuf::from))
}

/// The settings of a pip.conf, under the names of their environment variables.
fn pip_settings(text: &str) -> Vec<(String, String)> {
    let mut settings: Vec<(String, String)> = Vec::new();
    for line in text
        .lines()
        .filter(|line| !line.trim_start().starts_with(['#', ';', '[']))
    {
        if let Some((_, value)) = settings
            .last_mut()
            .filter(|_| line.starts_with([' ', '\t']))
        {
            *value = format!("{value} {}", line.trim()).trim().to_owned();
        } else if let Some((key, value)) = line.split_once(['=', ':']) {
            settings.push((
                format!("PIP_{}", key.trim().replace('-', "_").to_uppercase()),
                value.trim().to_owned(),
            ));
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
