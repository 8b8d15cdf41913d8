//! Where the host's apt gets its distribution's packages, so that images can be built from there too.
//!
//! The host and an image are often different releases, so the sources are kept with the code name left open.
//! `containers/apt-install.sh` fills it in.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::host_settings::{FOLDER, names_loopback};
use crate::engine::{Container, archive, run_on_host};
use crate::error::{Doing, Result};

const CODENAME: &str = "@CODENAME@";
/// A mirror that is a snapshot can be used only without the check of its date.
const SETTINGS: &[&str] = &[
    "Acquire::http::Proxy",
    "Acquire::https::Proxy",
    "Acquire::Check-Valid-Until",
];

pub struct AptMirror {
    /// The `ID` in the host's os-release.
    distribution: String,
    sources: String,
    settings: String,
}

impl AptMirror {
    /// There is none on a host without apt.
    pub fn read() -> Option<Self> {
        let system = printed(
            "sh",
            &["-c", r#". /etc/os-release && echo "$ID $VERSION_CODENAME""#],
        )?;
        let (distribution, codename) = system.trim_end_matches('\n').split_once(' ')?;
        let format = "$(REPO_URI) $(RELEASE) $(COMPONENT)";
        let targets = printed(
            "apt-get",
            &["indextargets", "--no-release-info", "--format", format],
        )?;
        let settings = printed("apt-config", &[&["dump", "--no-empty"], SETTINGS].concat())?;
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

    pub fn is_on_loopback(&self) -> bool {
        // A line such as `Acquire::http::Proxy::localhost "DIRECT"` names a host that is not to be proxied.
        let mut values = self.settings.split('"').skip(1).step_by(2);
        names_loopback(&self.sources) || values.any(names_loopback)
    }

    pub fn copy_into(&self, container: &Container) -> Result<()> {
        let folder = format!("{FOLDER}/apt");
        let config = format!(
            "#include \"{FOLDER}/apt.conf\";\nDir::Etc::netrc \"{folder}/auth.conf\";\n{}",
            self.settings
        );
        let (list, logins) = (format!("{}.list", self.distribution), logins());
        let files = [
            (&*list, &self.sources),
            ("apt.conf", &config),
            ("auth.conf", &logins),
        ];
        let files = files.map(|(name, content)| {
            (
                Path::new(&folder[1..]).join(name),
                0o644,
                content.as_bytes(),
            )
        });
        container.unpack(archive(files).doing("pack the host's apt settings")?, "/")
    }
}

fn printed(program: &str, arguments: &[&str]) -> Option<String> {
    let output = run_on_host(Command::new(program).args(arguments))
        .ok()
        .filter(|it| it.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// The passwords for mirrors, as far as this user may read them.
fn logins() -> String {
    let parts = Path::new("/etc/apt/auth.conf.d")
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .map(|it| it.path());
    let parts = parts.filter(|path| {
        path.extension()
            .is_some_and(|extension| extension == "conf")
    });
    let files = std::iter::once(PathBuf::from("/etc/apt/auth.conf")).chain(parts);
    files
        .filter_map(|path| std::fs::read_to_string(path).ok())
        .collect::<Vec<_>>()
        .join("\n")
}

/// Picks the distribution's own sources from apt's targets, each a line of address, suite and component.
fn own_sources(targets: &str, codename: &str) -> String {
    let targets: Vec<[&str; 3]> = targets
        .lines()
        .filter_map(|line| line.split(' ').collect::<Vec<_>>().try_into().ok())
        .collect();
    let serving = |is_suite: &dyn Fn(&str) -> bool| {
        targets
            .iter()
            .find(|[_, suite, component]| is_suite(suite) && *component == "main")
            .map(|[uri, ..]| *uri)
    };
    // Third parties publish under the code name too, but only the distribution has a suite of updates.
    let updates = serving(&|suite| suite.ends_with("-updates"));
    let Some(main) = updates.or_else(|| serving(&|suite| suite == codename)) else {
        return String::new();
    };
    let security = serving(&|suite| suite.ends_with("-security"));
    // Ubuntu keeps python3-venv there.
    let has_universe = targets
        .iter()
        .any(|[uri, _, component]| *uri == main && *component == "universe");
    let components = if has_universe {
        "main universe"
    } else {
        "main"
    };

    let mut sources = String::new();
    for (uri, suffix) in [
        (Some(main), ""),
        (updates, "-updates"),
        (security, "-security"),
    ] {
        if let Some(uri) = uri {
            sources += &format!(
                "deb {} {CODENAME}{suffix} {components}\n",
                first_listed(uri)
            );
        }
    }
    sources
}

/// Cloud images name their mirrors in a file, which a container does not have.
fn first_listed(uri: &str) -> String {
    let list = uri
        .strip_prefix("mirror+file:")
        .and_then(|path| std::fs::read_to_string(path.trim_end_matches('/')).ok());
    let first = list
        .iter()
        .flat_map(|list| list.lines())
        .filter(|line| !line.starts_with('#'));
    first
        .filter_map(|line| line.split_whitespace().next())
        .next()
        .unwrap_or(uri)
        .to_owned()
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
            "deb http://a.test/debian/ bookworm main\ndeb http://a.test/debian/ bookworm-updates main\n\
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
