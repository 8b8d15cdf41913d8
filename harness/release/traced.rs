//! Makes a copy of a release that notes which of its functions run, for `salt-assay coverage`.
//!
//! The copy of the `salt` package has `containers/trace_calls.py` in it, and is mounted over the
//! original. It is cached as unreleased code is. `lab/calls.rs` collects what it notes.

use jiff::Timestamp;

use super::cache::{self, About, UNRELEASED};
use super::helper::Helper;
use super::installed::Release;
use crate::engine::{Engine, Mount};
use crate::error::{Error, Result};
use crate::fingerprint::fingerprint;
use crate::shell::Script;

const TRACER: &str = include_str!("../../containers/trace_calls.py");
/// Copies the package in `$1`, adds the tracer in `$2`, and compiles both with the Python in `$3`.
const COPY: &str = r#"
    set -e; cp -a "$1/." /traced; cd /traced
    printf %s "$2" >_trace_calls.py
    sed -i '1i from . import _trace_calls' __init__.py
    "$3" -I -m py_compile __init__.py _trace_calls.py"#;

impl Release {
    pub fn traced(&self, engine: &'static Engine) -> Result<Self> {
        let (Some(prefix), Some(site_packages)) = (self.prefix(), self.site_packages()) else {
            return Err(Error::caller(format!(
                "the Salt in {} cannot be traced; give a release, a checkout or an sdist",
                self.name
            )));
        };
        let package = format!("{site_packages}/salt");
        let inputs = fingerprint([&self.code, &self.image, TRACER, COPY]);
        let key = format!("{UNRELEASED}traced-{inputs}");
        let subject = format!("Salt {}, traced", self.name);
        let copy = cache::get_or_fill(engine, &key, &subject, |_, volume| {
            let mut mounts = self.mounts.clone();
            mounts.push(Mount {
                volume: volume.into(),
                at: "/traced".into(),
                writable: true,
            });
            let helper = Helper::offline(engine, &self.image, mounts)?;
            let python = format!("{prefix}/bin/python");
            let script = Script::with_args(COPY, [&package, TRACER, &python]);
            helper.run("copy Salt's code", &helper.long_request(script), "")?;
            Ok(About {
                version: self.version,
                python: self.python.clone(),
                relaxed_pins: self.relaxed_pins.clone(),
                made: Timestamp::now(),
            })
        })?;

        let mut traced = self.clone();
        traced.mounts.retain(|mount| mount.at != package);
        traced.mounts.push(Mount {
            volume: copy.volume,
            at: package,
            writable: false,
        });
        Ok(traced)
    }
}
