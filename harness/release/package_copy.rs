//! Gives a release a changed copy of its `salt` package, which is mounted over the original.
//!
//! The copy is cached as unreleased code is. `--patch` and `coverage` each make one.

use jiff::Timestamp;

use super::cache::{self, About, UNRELEASED};
use super::helper::Helper;
use super::installed::Release;
use super::patch::{Files, Patch};
use crate::engine::{Engine, Mount, archive};
use crate::error::{Doing, Error, Result};
use crate::fingerprint::fingerprint;
use crate::shell::Script;

const COPY_FOLDER: &str = "/copy";
const TRACER: &str = include_str!("../../containers/trace_calls.py");
/// Adds the tracer in `$1`, and compiles it with the Python in `$2`. `lab/calls.rs` collects what it notes.
const ADD_TRACER: &str = r#"
    set -e; cd /copy
    printf %s "$1" >_trace_calls.py
    sed -i '1i from . import _trace_calls' __init__.py
    "$2" -I -m py_compile __init__.py _trace_calls.py"#;
/// Prints each of the files that is there, after its path, with a NUL after both.
const PRINT_FILES: &str = r#"
    cd /copy; for file; do
        if [ -f "$file" ]; then printf '%s\0' "$file"; tr -d '\0' <"./$file"; printf '\0'; fi
    done"#;

impl Release {
    /// The same release, but noting which of its functions run.
    pub fn traced(&self, engine: &'static Engine) -> Result<Self> {
        let inputs = fingerprint([TRACER, ADD_TRACER]);
        self.with_copy(engine, "traced", &inputs, |helper, python, _| {
            let script = Script::with_args(ADD_TRACER, [TRACER, python]);
            helper
                .run("add the tracer", &helper.long_request(script), "")
                .map(drop)
        })
    }

    /// The same release with a diff applied, which then goes by `name`.
    pub(super) fn patched(
        &self,
        engine: &'static Engine,
        patch: &Patch,
        name: String,
    ) -> Result<Self> {
        let inputs = fingerprint([&patch.text]);
        let patched = self.with_copy(engine, "patched", &inputs, |helper, python, package| {
            let run = |script| helper.run("apply the patch", &helper.long_request(script), "");
            let paths = patch.files()?;
            let mut files = Files::from_iter(paths.iter().map(|path| (path.clone(), None)));
            let printed = run(Script::with_args(PRINT_FILES, &paths))?;
            for &[path, text] in Vec::from_iter(printed.split('\0')).as_chunks().0 {
                files.insert(path.to_owned(), Some(text.to_owned()));
            }
            patch.apply(&mut files, &self.name)?;

            run(Script::with_args(r#"cd /copy; rm -f -- "$@""#, &paths))?;
            let written = files
                .iter()
                .filter_map(|(path, text)| Some((path, 0o644, text.as_ref()?.as_bytes())));
            helper.container.unpack(
                archive(written).doing("pack the patched files")?,
                COPY_FOLDER,
            )?;
            // A file that does not compile is for the scenarios to find.
            let compile = r#""$1" -I -m compileall -qq -d "$2" /copy || :"#;
            run(Script::with_args(compile, [python, package])).map(drop)
        })?;
        Ok(Self {
            name,
            published: false,
            code: format!("{UNRELEASED}{}", fingerprint([&self.code, &inputs])),
            ..patched
        })
    }

    /// `change` gets a container that has the copy in [`COPY_FOLDER`], the path of the release's
    /// Python, and that of the original. `inputs` must differ wherever its work does.
    fn with_copy(
        &self,
        engine: &'static Engine,
        adjective: &str,
        inputs: &str,
        change: impl FnOnce(&Helper, &str, &str) -> Result<()>,
    ) -> Result<Self> {
        let Some(prefix) = self.prefix() else {
            return Err(Error::caller(format!(
                "the Salt in {} cannot be {adjective}; give a release, a checkout or an sdist",
                self.name
            )));
        };
        let package = self.package();
        let key = format!(
            "{UNRELEASED}{adjective}-{}",
            fingerprint([&self.code, &self.image, inputs])
        );
        let subject = format!("Salt {}, {adjective}", self.name);
        let copy = cache::get_or_fill(engine, &key, &subject, |_, volume| {
            let mut mounts = self.mounts.clone();
            mounts.push(Mount {
                volume: volume.into(),
                at: COPY_FOLDER.into(),
                writable: true,
            });
            let helper = Helper::offline(engine, &self.image, mounts)?;
            let script = Script::command(["cp", "-a", &format!("{package}/."), COPY_FOLDER]);
            helper.run("copy Salt's code", &helper.long_request(script), "")?;
            change(&helper, &format!("{prefix}/bin/python"), &package)?;
            Ok(About {
                version: self.version,
                python: self.python.clone(),
                relaxed_pins: self.relaxed_pins.clone(),
                made: Timestamp::now(),
            })
        })?;
        // The copy of a checkout needs that checkout's install, which `Store` has kept.
        if self.published {
            cache::remove_old_unreleased(engine, &[&key])?;
        }
        Ok(self.with_package_from(&copy.volume))
    }
}
