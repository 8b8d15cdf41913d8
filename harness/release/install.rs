//! Installs a Salt, and checks that it runs.
//!
//! The work is done in a container, by `containers/install.py` and `containers/overlay.py`. This
//! file starts them and reads what they report. `store` decides when they are needed.

use jiff::Timestamp;

use super::cache::About;
use super::checkout::{BUILD_FOLDER, Checkout};
use super::helper::{Helper, INSTALL_DEADLINE, stdout_if_successful};
use super::installed::{ImageConfigs, Release};
use super::shared;
use super::version::Version;
use crate::engine::{Engine, Mount, Request};
use crate::error::{Doing, Error, Result};
use crate::image::DOWNLOAD_ADVICE;
use crate::progress::{Task, note};
use crate::shell::Script;
use crate::yaml;

pub const INSTALL: &str = include_str!("../../containers/install.py");
pub const OVERLAY: &str = include_str!("../../containers/overlay.py");
/// Where `containers/install.py` builds.
const WORK_FOLDER: &str = "/build";
/// Some packages ship files that are not meant to compile, so the status says nothing.
const COMPILE: &str =
    r#""$1"/bin/python -m compileall -qq -j0 -x '/tests?/' "$1"/lib/python"$2" || :"#;
/// Where the volume of an overlay is mounted while it is filled.
const OVERLAY_FOLDER: &str = "/overlay";
/// Prints the path and the text of each config, with a NUL after each.
const PRINT_CONFIGS: &str = r#"
    for file in /etc/salt/{master,minion,proxy}{,.d/*.conf}; do
        if [ -f "$file" ]; then printf '%s\0%s\0' "$file" "$(<"$file")"; fi
    done"#;

/// The newer setuptools cannot load beside the old `jaraco.text` that early 3006 releases pin, and
/// Salt's `pip` module then does not load either. Their packages have a setuptools below 69.
const OLDER_SETUPTOOLS: &str = r#"
    "$1" -c 'import pkg_resources' ||
        /opt/tools/bin/uv pip install --python "$1" --link-mode=copy 'setuptools<69'"#;

/// What is run after [`INSTALL`] for this release, if anything. It is apart from that script so that
/// it is no part of the other releases' keys.
pub fn after_install(version: Version) -> Option<&'static str> {
    (version.line == 3006 && version.python() == "3.10").then_some(OLDER_SETUPTOOLS)
}

/// Installs a published release into the folder `prefix` of the shared volume.
pub fn published(
    engine: &'static Engine,
    node_image: &str,
    task: &Task,
    prefix: &str,
    version: Version,
) -> Result<About> {
    let (mounts, in_memory) = (vec![shared::writable_mount()], [prefix, WORK_FOLDER]);
    let installer = Helper::online(engine, node_image, mounts, &in_memory)?;
    let about = run_install_script(&installer, task, prefix, version, &version.to_string())?;
    task.stage("byte-compiling, and storing what is new");
    shared::add(&installer, prefix)?;

    let reported = std::thread::scope(|scope| {
        scope.spawn(|| drop(installer));
        check_starts(engine, node_image, task, shared::mount(), prefix)
    })?;
    if reported != version.release() {
        return Err(Error::machine(format!(
            "installed Salt {version}, but `salt --version` says {reported}"
        )));
    }
    Ok(about)
}

/// Installs a checkout into the volume `target`. Its build runs code that may be a stranger's, so
/// it does not get the shared volume.
pub fn unreleased(
    engine: &'static Engine,
    node_image: &str,
    task: &Task,
    target: Mount,
    checkout: &Checkout,
) -> Result<About> {
    let (prefix, version) = (target.at.clone(), checkout.version);
    let writable = Mount {
        writable: true,
        ..target.clone()
    };
    let installer = Helper::online(engine, node_image, vec![writable], &[WORK_FOLDER])?;
    installer.unpack(checkout.whole_archive()?.as_slice(), WORK_FOLDER)?;
    let source = format!("{WORK_FOLDER}/{BUILD_FOLDER}");
    let about = run_install_script(&installer, task, &prefix, version, &source)?;
    task.stage("byte-compiling");
    let compile = Script::with_args(COMPILE, [&prefix, version.python()]);
    installer.run("compile the install", &installer.long_request(compile), "")?;
    drop(installer);
    check_starts(engine, node_image, task, target, &prefix)?;
    Ok(about)
}

/// Returns the release that an install says it is. The check is made in a node's image, which lacks
/// the installer's tools.
fn check_starts(
    engine: &'static Engine,
    node_image: &str,
    task: &Task,
    volume: Mount,
    prefix: &str,
) -> Result<Version> {
    task.stage("checking `salt --version`");
    let node = Helper::offline(engine, node_image, vec![volume])?;
    reported_version(&node, &format!("{prefix}/bin/salt"))
}

/// Shows the script's progress, and describes what it has installed.
fn run_install_script(
    installer: &Helper,
    task: &Task,
    prefix: &str,
    version: Version,
    source: &str,
) -> Result<About> {
    let operation = format!("install Salt {version}");
    tracing::trace!("running a command to {operation}");
    let tools = "/opt/tools/bin/python";
    let script = Script::command([tools, "-c", INSTALL, prefix, version.python(), source]);
    let mut process = installer.agent.spawn(&installer.long_request(script))?;
    // Each line names a stage, except for one that lists the relaxed pins as JSON.
    let mut relaxed_pins = None;
    while let Some(line) = process.read_line(INSTALL_DEADLINE)? {
        match serde_json::from_str(&line) {
            Ok(pins) => relaxed_pins = Some(pins),
            Err(_) => task.stage(&line),
        }
    }
    stdout_if_successful(&process.finish()?, &operation, DOWNLOAD_ADVICE)?;

    let operation = "finish the install";
    if let Some(code) = after_install(version) {
        let script = Script::with_args(code, [format!("{prefix}/bin/python")]);
        installer.run(operation, &installer.long_request(script), DOWNLOAD_ADVICE)?;
    }
    Ok(About {
        version,
        python: version.python().to_owned(),
        relaxed_pins: relaxed_pins
            .ok_or("it gave no account of the pins")
            .doing(operation)?,
        made: Timestamp::now(),
    })
}

/// A volume that is being filled with a checkout's `salt` package, which nodes will mount over that
/// of the checkout's full install.
pub struct Overlay {
    helper: Helper,
    python: String,
    package: String,
}

impl Overlay {
    pub fn open(engine: &'static Engine, base: &Release, volume: &str) -> Result<Self> {
        let mut mounts = base.mounts.clone();
        mounts.push(Mount {
            volume: volume.into(),
            at: OVERLAY_FOLDER.into(),
            writable: true,
        });
        Ok(Self {
            helper: Helper::offline(engine, &base.image, mounts)?,
            python: format!("{}/bin/python", base.prefix().unwrap_or_default()),
            package: base.package(),
        })
    }

    /// Unpacks an archive of the whole package, or of the files that `edited` names, and compiles it.
    pub fn add(&self, archive: Vec<u8>, edited: &[&str]) -> Result<()> {
        self.helper.container.unpack(archive, OVERLAY_FOLDER)?;
        let command = [&self.python, "-c", OVERLAY, &self.package, OVERLAY_FOLDER];
        let request = self
            .helper
            .long_request(Script::command(command.iter().chain(edited)));
        self.helper
            .run("take in the checkout's code", &request, "")?;
        Ok(())
    }
}

/// The version of the Salt on an image's PATH, that of its Python, such as `3.10`, and its configs.
pub fn inspect(engine: &'static Engine, image: &str) -> Result<(Version, String, ImageConfigs)> {
    let helper = Helper::offline(engine, image, Vec::new())?;
    let version = reported_version(&helper, "salt-call")?;

    tracing::trace!("running a command to find Salt's Python");
    let request = Request::new("salt-call --versions-report");
    let report = helper.agent.run(&request, b"")?;
    let report = String::from_utf8_lossy(&report.stdout);
    let python = report
        .lines()
        .find_map(|line| line.trim().strip_prefix("Python: "))
        .unwrap_or_default();
    let major_and_minor: Vec<_> = python.split('.').take(2).collect();
    Ok((version, major_and_minor.join("."), configs(&helper)?))
}

fn configs(helper: &Helper) -> Result<ImageConfigs> {
    let printed = helper.run("read the image's configs", &Request::new(PRINT_CONFIGS), "")?;
    let fields: Vec<_> = printed.split('\0').collect();
    let mut configs = ImageConfigs::new();
    for &[path, text] in fields.as_chunks().0 {
        // A main file is merged into the lab's own, and the others stay where they are.
        if !path.ends_with(".conf")
            && let Err(problem) = yaml::parse(text)
        {
            note(&format!(
                "warning: the image's {path} is left out ({problem}); move it into {path}.d"
            ));
        }
        configs.insert(path.to_owned(), text.to_owned());
    }
    Ok(configs)
}

/// The release that one of Salt's programs says it is.
fn reported_version(helper: &Helper, program: &str) -> Result<Version> {
    let script = Script::command([program, "--version"]);
    let operation = format!("run `{script}`");
    let advice = "This Salt is missing or does not start, so it cannot be tested.";
    let printed = helper.run(&operation, &Request::new(script), advice)?;
    printed
        .split_whitespace()
        .find_map(Version::leading)
        .ok_or(printed.trim())
        .doing("find a version in Salt's answer")
}
