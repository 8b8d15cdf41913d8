//! What a node has beyond the usual tools: Debian packages, Python packages and systemd.
//!
//! Scenario files get pasted from strangers, and these names reach apt and uv where they can
//! download. So a name is checked to be only that, and never a URL, an option or a pattern.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

use regex::Regex;

use super::node::owned;
use super::{File, Node};

/// Debian Policy 5.6.1 also allows a last `-`, but apt takes that for "remove".
static DEBIAN_NAME: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^[a-z0-9][a-z0-9+.-]*[a-z0-9+]$").expect("the pattern is valid"));
/// The part of PEP 508 that has a name, extras and versions.
static REQUIREMENT: LazyLock<Regex> = LazyLock::new(|| {
    let name = "[A-Za-z0-9]([A-Za-z0-9._-]*[A-Za-z0-9])?";
    let version = "(===?|[<>]=?|~=|!=) *[A-Za-z0-9.*+!_-]+";
    let extras = format!(r"\[{name}(, *{name})*\]");
    Regex::new(&format!(
        "^{name}({extras})? *({version}( *, *{version})*)?$"
    ))
    .expect("the pattern is valid")
});
/// pip and uv take a word with one of these endings for a file.
const ARCHIVE_ENDINGS: [&str; 8] = [".whl", ".zip", ".tar", ".tgz", ".gz", ".bz2", ".xz", ".zst"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Software {
    pub packages: BTreeSet<String>,
    pub installable: BTreeSet<String>,
    pub has_systemd: bool,
    /// Python packages by name.
    pub requirements: BTreeSet<String>,
    /// The files of the user's own Python packages. The first part of each path is a wheel, or the
    /// folder of one package.
    pub python_sources: BTreeMap<String, File>,
}

impl Software {
    pub fn has_pip(&self) -> bool {
        !self.requirements.is_empty() || !self.python_sources.is_empty()
    }

    pub fn check(&self) -> Result<(), String> {
        for name in self.packages.iter().chain(&self.installable) {
            check_debian_name(name)?;
        }
        self.requirements
            .iter()
            .try_for_each(|it| check_requirement(it))
    }
}

impl Node {
    /// Gives the node these Debian packages from the start.
    pub fn packages(mut self, names: &[&str]) -> Self {
        self.software_mut().packages.extend(owned(names));
        self
    }

    /// Lets `apt` and `pkg.installed` install these Debian packages inside the closed lab.
    pub fn installable(mut self, names: &[&str]) -> Self {
        self.software_mut().installable.extend(owned(names));
        self
    }

    /// Adds packages, such as `pygit2` or `GitPython==3.1.44`, to Salt's own Python.
    pub fn pip(mut self, requirements: &[&str]) -> Self {
        self.software_mut().requirements.extend(owned(requirements));
        self
    }

    /// Boots systemd, which runs Salt's daemons as the release's own units.
    pub fn systemd(mut self) -> Self {
        self.software_mut().has_systemd = true;
        self
    }

    pub(crate) fn software_mut(&mut self) -> &mut Software {
        Arc::make_mut(&mut self.software)
    }
}

pub fn check_debian_name(name: &str) -> Result<(), String> {
    if DEBIAN_NAME.is_match(name) && !name.ends_with(".deb") {
        return Ok(());
    }
    Err(format!(
        "`{name}` is not the name of a Debian package; give one name, such as nginx-light, \
         in lower case and with no version, path or option"
    ))
}

pub fn check_requirement(text: &str) -> Result<(), String> {
    if REQUIREMENT.is_match(text) && !is_pip_path(text) {
        return Ok(());
    }
    Err(format!(
        "`{text}` is not a Python package by name; write one as `pygit2` or `pygit2==1.15.1`, \
         with no URL or option, or give a folder or wheel beside this file as `./NAME`"
    ))
}

/// Whether an entry of `pip` is meant as a folder or a file.
pub fn is_pip_path(text: &str) -> bool {
    let is_url_or_option = text.contains([':', '@']) || text.starts_with('-');
    let lower_case = text.to_lowercase();
    let is_archive = ARCHIVE_ENDINGS.iter().any(|it| lower_case.ends_with(it));
    !is_url_or_option && (text.starts_with('.') || text.contains('/') || is_archive)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    fn debian_names_are_accepted(#[values("git", "g++", "libstdc++6", "python3.11")] name: &str) {
        assert_eq!(check_debian_name(name), Ok(()));
    }

    #[rstest]
    fn whatever_else_apt_would_act_on_is_refused(
        #[values(
            "",
            "-oDebug=1",
            "git-",
            "./a.deb",
            "a.deb",
            "git=1",
            "git/sid",
            "git*",
            "?essential",
            "git curl",
            "git\n",
            "http://a.test/a",
            "Git",
            "git:i386"
        )]
        name: &str,
    ) {
        assert!(check_debian_name(name).is_err());
    }

    #[rstest]
    fn requirements_are_accepted(
        #[values("saltext.apache", "GitPython==3.1.44", "a[b,c] >= 1, <2", "a==1.*")] text: &str,
    ) {
        assert_eq!(check_requirement(text), Ok(()));
    }

    #[rstest]
    fn whatever_else_pip_would_act_on_is_refused(
        #[values(
            "",
            "-e .",
            "--index-url=x",
            "a @ https://a.test/a.whl",
            "git+https://a.test/a",
            "a.tar.gz",
            "../a",
            "a b",
            "a\n-r /etc/passwd",
            "a; os_name=='posix'",
            "<2"
        )]
        text: &str,
    ) {
        assert!(check_requirement(text).is_err());
    }
}
