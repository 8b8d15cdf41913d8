//! Where the host's apt gets its distribution's packages, so that a build can use the same mirror.
//!
//! The host and an image are often different releases of the distribution, so the sources are kept
//! with a placeholder for the code name. `containers/apt-install.sh` fills it in.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::host_settings::{SETTINGS_FOLDER, copy_files, names_loopback};
use crate::engine::{Container, run_on_host};
use crate::error::Result;

const CODENAME: &str = "@CODENAME@";
/// The settings of the host's apt that are passed on. A mirror that is a snapshot needs the last,
/// since its dates have expired.
const SETTINGS: &[&str] = &[
    "Acquire::http::Proxy",
    "Acquire::https::Proxy",
    "Acquire::Check-Valid-Until",
];

pub struct AptMirror {
    /// The `ID` in the host's os-release.
    distribution: String,
    /// The lines of a sources.list, or nothing if the distribution's own mirror was not found.
    sources: String,
    /// The lines of an apt.conf.
    settings: String,
}

impl AptMirror {
    /// Asks the host's apt. A host without apt has no mirror.
    pub fn read() -> Option<Self> {
        let print_system = r#". /etc/os-release && echo "$ID $VERSION_CODENAME""#;
        let system = stdout_of("sh", &["-c", print_system])?;
        let (distribution, codename) = system.trim_end_matches('\n').split_once(' ')?;
        let format = "$(REPO_URI) $(RELEASE) $(COMPONENT)";
        let targets = stdout_of(
            "apt-get",
            &["indextargets", "--no-release-info", "--format", format],
        )?;
        let settings = stdout_of("apt-config", &[&["dump", "--no-empty"], SETTINGS].concat())?;
        Some(Self {
            distribution: distribution.to_owned(),
            sources: own_sources(&targets, codename),
            settings,
        })
    }

    /// A sources.list for one release, if this is a mirror of that distribution.
    pub fn sources(&self, distribution: &str, codename: &str) -> Option<String> {
        let fits = self.distribution == distribution && !self.sources.is_empty();
        fits.then(|| self.sources.replace(CODENAME, codename))
    }

    /// Whether the mirror or its proxy can be reached only from the host's own network.
    pub fn is_on_loopback(&self) -> bool {
        // Only the quoted values count, because a line such as
        // `Acquire::http::Proxy::localhost "DIRECT"` names a host that is not to be proxied.
        let mut values = self.settings.split('"').skip(1).step_by(2);
        names_loopback(&self.sources) || values.any(names_loopback)
    }

    /// Puts the sources, the settings and the logins where `containers/apt-install.sh` looks.
    pub fn copy_into(&self, container: &Container) -> Result<()> {
        let folder = format!("{SETTINGS_FOLDER}/apt");
        let config = format!(
            "#include \"{SETTINGS_FOLDER}/apt.conf\";\n\
             Dir::Etc::netrc \"{folder}/auth.conf\";\n{}",
            self.settings
        );
        let list_name = format!("{}.list", self.distribution);
        let logins = logins();
        let files = [
            (list_name.as_str(), self.sources.as_bytes()),
            ("apt.conf", config.as_bytes()),
            ("auth.conf", logins.as_bytes()),
        ];
        copy_files(container, &folder, &files, "pack the host's apt settings")
    }
}

/// What a program on the host prints, if it exists and succeeds.
fn stdout_of(program: &str, arguments: &[&str]) -> Option<String> {
    let output = run_on_host(Command::new(program).args(arguments)).ok()?;
    let stdout = String::from_utf8_lossy(&output.stdout).into_owned();
    output.status.success().then_some(stdout)
}

/// The passwords for mirrors, as far as this user may read them.
fn logins() -> String {
    let mut files = vec![PathBuf::from("/etc/apt/auth.conf")];
    if let Ok(entries) = Path::new("/etc/apt/auth.conf.d").read_dir() {
        for entry in entries.flatten() {
            let path = entry.path();
            if path.extension() == Some("conf".as_ref()) {
                files.push(path);
            }
        }
    }
    let readable = files.iter().flat_map(std::fs::read_to_string);
    readable.collect::<Vec<_>>().join("\n")
}

/// One line of what `apt-get indextargets` prints.
struct Target<'a> {
    uri: &'a str,
    suite: &'a str,
    component: &'a str,
}

impl<'a> Target<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let words: Vec<_> = line.split(' ').collect();
        let [uri, suite, component] = words.try_into().ok()?;
        Some(Self {
            uri,
            suite,
            component,
        })
    }
}

/// Picks the distribution's own sources from apt's targets, and leaves out those of third parties.
fn own_sources(targets: &str, codename: &str) -> String {
    let targets: Vec<_> = targets.lines().filter_map(Target::parse).collect();
    let mirror_of = |is_suite: &dyn Fn(&str) -> bool| {
        let is_wanted = |target: &&Target| is_suite(target.suite) && target.component == "main";
        targets.iter().find(is_wanted).map(|target| target.uri)
    };
    // Third parties publish under the code name too, but only the distribution has updates.
    let updates = mirror_of(&|suite| suite.ends_with("-updates"));
    let Some(main) = updates.or_else(|| mirror_of(&|suite| suite == codename)) else {
        return String::new();
    };
    let security = mirror_of(&|suite| suite.ends_with("-security"));
    // Ubuntu keeps python3-venv in its component `universe`.
    let has_universe = targets
        .iter()
        .any(|target| target.uri == main && target.component == "universe");
    let components = if has_universe {
        "main universe"
    } else {
        "main"
    };

    let suites = [
        (Some(main), ""),
        (updates, "-updates"),
        (security, "-security"),
    ];
    let mut sources = String::new();
    for (uri, suffix) in suites {
        if let Some(uri) = uri {
            let uri = first_listed(uri).unwrap_or_else(|| uri.to_owned());
            sources += &format!("deb {uri} {CODENAME}{suffix} {components}\n");
        }
    }
    sources
}

/// If the address names a file that lists mirrors, the first of them.
///
/// Cloud images name their mirrors in that way, and a container does not have the file.
fn first_listed(uri: &str) -> Option<String> {
    let path = uri.strip_prefix("mirror+file:")?.trim_end_matches('/');
    let list = std::fs::read_to_string(path).ok()?;
    let mut entries = list.lines().filter(|line| !line.starts_with('#'));
    let first = entries.find_map(|line| line.split_whitespace().next())?;
    Some(first.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mirror(targets: &str, settings: &str) -> AptMirror {
        AptMirror {
            distribution: "debian".into(),
            sources: own_sources(targets, "trixie"),
            settings: settings.into(),
        }
    }

    #[test]
    fn a_debian_13_host_offers_debian_12_from_its_own_mirrors() {
        let targets = "https://vendor.test/ trixie main\nhttp://a.test/debian/ trixie main\n\
            http://a.test/debian/ trixie-updates main\nhttp://b.test/ trixie-security main\n";
        assert_eq!(
            mirror(targets, "").sources("debian", "bookworm").unwrap(),
            "deb http://a.test/debian/ bookworm main\n\
             deb http://a.test/debian/ bookworm-updates main\n\
             deb http://b.test/ bookworm-security main\n"
        );
        assert_eq!(mirror(targets, "").sources("ubuntu", "noble"), None);
        assert_eq!(
            mirror("https://vendor.test/ stable main\n", "").sources("debian", "bookworm"),
            None
        );
    }

    #[test]
    fn a_list_of_mirrors_is_replaced_by_its_first() {
        let list = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(
            &list,
            "# ours\n\nhttp://a.test/\tpriority:1\nhttp://b.test/\n",
        )
        .unwrap();
        let targets = format!("mirror+file:{}/ trixie main\n", list.path().display());
        assert_eq!(
            mirror(&targets, "").sources("debian", "bookworm").unwrap(),
            "deb http://a.test/ bookworm main\n"
        );
    }

    #[test]
    fn a_mirror_or_a_proxy_on_loopback_is_noticed() {
        assert!(mirror("http://127.0.0.1:3142/debian/ trixie main\n", "").is_on_loopback());
        assert!(mirror("", "Acquire::http::Proxy \"http://localhost:3142\";\n").is_on_loopback());
        assert!(!mirror("", "Acquire::http::Proxy::localhost \"DIRECT\";\n").is_on_loopback());
    }
}
