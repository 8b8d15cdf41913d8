//! `run --watch`: runs again at each save, until it is interrupted.
//!
//! Between two runs it starts spare labs, so that a verdict comes at once and still from a fresh lab.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexSet;

use super::args::Run;
use super::logging::print_error;
use super::running::{FinishedRun, run_selected};
use super::watched::Snapshot;
use crate::engine::HostLock;
use crate::error::{Error, Result};
use crate::interrupt::park_if_interrupted;
use crate::lab::{Salt, SharedLabs, SpareLabs};
use crate::progress::{note, say};
use crate::release::Spec;
use crate::run::Results;
use crate::scenario::file::is_yaml;
use crate::scenario::{Body, Catalog, Scenario};
use crate::text::{abridge, printable};

/// A spare lab holds its memory while it waits.
const MOST_SPARES: usize = 2;
/// The parts of a checkout that are installed.
const OF_A_CHECKOUT: [&str; 4] = ["salt", "requirements", "setup.py", "pyproject.toml"];

pub fn watch(catalog: &Catalog, call: Run) -> Result<u8> {
    if call.names.iter().any(|name| name == "-") {
        return Err(Error::caller(
            "--watch cannot read standard input again; save the scenario to a file",
        ));
    }
    let mut watch = Watch {
        catalog,
        call,
        spares: Arc::default(),
        imported: Vec::new(),
        saved: Vec::new(),
        last: None,
    };
    loop {
        let (files, selected) = watch.read_files();
        if files == Snapshot::default() && watch.saved.is_empty() {
            selected?;
            return Err(Error::caller(
                "--watch has nothing to watch; name a scenario file, or give --salt a checkout",
            ));
        }
        if watch.writes_to_watched_folder() {
            return Err(Error::caller(
                "each run would be taken for a save, since --out is one of the scenario's `folders`; give another",
            ));
        }
        let outcome = selected.and_then(|scenarios| watch.run(&scenarios, &files));
        park_if_interrupted();
        // A file is often saved half written. The spare labs may still suit the next save.
        if let Err(error) = outcome {
            print_error(&error);
        }
        note("watching for a save; Ctrl-C ends this");
        watch.saved = files.wait_for_change(|| watch.look(&watch.imported))?;
        note(&printable(&format!("\nsaved: {}", watch.names_of_saved())));
    }
}

/// What one run leaves to the next.
struct Watch<'a> {
    catalog: &'a Catalog,
    call: Run,
    spares: Arc<SpareLabs>,
    /// What the scenarios brought in when they could last be read, and what they have lacked since.
    imported: Vec<PathBuf>,
    /// The files whose saving began this run.
    saved: Vec<PathBuf>,
    last: Option<Results>,
}

impl Watch<'_> {
    /// Looks at the files that the call names, and at these.
    fn look(&self, further: &[PathBuf]) -> Snapshot {
        let paths = [&named_paths(&self.call), further].concat();
        Snapshot::of(&paths, self.call.trials.out.as_deref())
    }

    /// Reads the scenarios. Their files are looked at first, so that no save is missed meanwhile.
    fn read_files(&mut self) -> (Snapshot, Result<Vec<Scenario>>) {
        let mut files = self.look(&self.imported);
        let root = self.call.trials.nodes.root.get();
        let selected = self.catalog.select(&self.call.names, root);
        match &selected {
            Ok(scenarios) => self.imported = imported_by(scenarios),
            Err(error) => self
                .imported
                .extend(error.missing_path().map(Path::to_owned)),
        }
        files.follow(self.look(&self.imported));
        (files, selected)
    }

    fn writes_to_watched_folder(&self) -> bool {
        let real = |path: &PathBuf| path.canonicalize().ok();
        let out = self.call.trials.out.as_ref().and_then(real);
        out.is_some() && self.imported.iter().any(|folder| real(folder) == out)
    }

    /// Runs the scenarios, which were read from `files`, and gets ready for the next save.
    fn run(&mut self, scenarios: &[Scenario], files: &Snapshot) -> Result<()> {
        let spares = (!self.call.trials.nodes.stock).then(|| self.spares.clone());
        let finished = run_selected(self.catalog, &self.call, scenarios.to_vec(), spares)?;
        if let Some(last) = &self.last {
            let changes = what_changed(last, &finished.results, &self.names_of_saved());
            say(&printable(&changes));
        }
        self.call.trials.out = Some(finished.runner.folder.path.clone());
        self.spares.clear();
        let is_saved_again = self.look(&self.imported) != *files;
        // An edit to a patch gives a volume whose name is not known ahead.
        let expects_patch = self.is_editing_salt() && self.call.patch.file.is_some();
        if finished.runner.spares.is_some() && !is_saved_again && !expects_patch {
            // A lab that does not start is no spare, and the next run will say why.
            if let Err(error) = self.start_spares(&finished, scenarios) {
                tracing::info!("no spare lab: {error}");
            }
        }
        self.last = Some(finished.results);
        Ok(())
    }

    fn start_spares(&self, finished: &FinishedRun, scenarios: &[Scenario]) -> Result<()> {
        let runner = &finished.runner;
        let mut firsts = Vec::from_iter(scenarios);
        firsts.dedup_by_key(|scenario| scenario.batch());
        let mut room = MOST_SPARES;
        for lineup in finished.lineups.iter().take(MOST_SPARES) {
            let mut installed = lineup.install(&runner.store)?;
            if let Spec::Path(folder) = &lineup.under_test
                && self.is_editing_salt()
                && self.spares.overlay().is_none()
            {
                let (overlay, release) = runner.store.fill_spare_overlay(folder)?;
                self.spares.set_overlay(overlay);
                installed.under_test = release;
            }
            for scenario in &firsts {
                if let Body::File(file, _) = &scenario.body
                    && room > 0
                {
                    room -= 1;
                    let (_slot, shared) =
                        (HostLock::one_of("lab", runner.jobs)?, SharedLabs::new());
                    let (store, keys) = (&runner.store, &runner.keys);
                    let salt = Salt::new(
                        &scenario.name,
                        &installed,
                        store,
                        keys,
                        runner.options,
                        &shared,
                    );
                    file.start_spare(&salt, &self.spares)?;
                }
            }
        }
        Ok(())
    }

    /// Whether the next save is likely to be of the code under test.
    fn is_editing_salt(&self) -> bool {
        let code = code_paths(&self.call);
        let is_code = |file: &PathBuf| code.iter().any(|path| file.starts_with(path));
        !code.is_empty() && (self.saved.is_empty() || self.saved.iter().any(is_code))
    }

    fn names_of_saved(&self) -> String {
        let names = self.saved.iter();
        let names = names.map(|it| it.strip_prefix(".").unwrap_or(it).to_string_lossy());
        abridge(&Vec::from_iter(names).join(", "), 200).replace('\n', " ")
    }
}

/// The files and folders that the call itself names.
fn named_paths(call: &Run) -> Vec<PathBuf> {
    let mut paths = code_paths(call);
    paths.extend(call.trials.known_bugs.clone());
    for name in &call.names {
        let file = name
            .rsplit_once("::")
            .map(|(file, _)| file)
            .filter(|it| Path::new(it).is_file());
        match Path::new(name).read_dir() {
            Ok(entries) => paths.extend(
                entries
                    .flatten()
                    .map(|it| it.path())
                    .filter(|it| is_yaml(it)),
            ),
            Err(_) => paths.push(file.unwrap_or(name).into()),
        }
    }
    paths
}

/// Those that make up the code under test.
fn code_paths(call: &Run) -> Vec<PathBuf> {
    let mut paths = Vec::from_iter(call.patch.file.clone());
    let specs = [&call.salt, &call.master, &call.syndic, &call.minion];
    for spec in specs.into_iter().flatten() {
        match spec {
            Spec::Path(folder) if folder.is_dir() => {
                paths.extend(OF_A_CHECKOUT.map(|part| folder.join(part)));
            }
            Spec::Path(sdist) => paths.push(sdist.clone()),
            _ => {}
        }
    }
    paths
}

fn imported_by(scenarios: &[Scenario]) -> Vec<PathBuf> {
    let mut paths = IndexSet::new();
    for scenario in scenarios {
        if let Body::File(file, _) = &scenario.body {
            paths.extend(file.imported.iter().chain(&file.own_list).cloned());
        }
    }
    paths.into_iter().collect()
}

fn what_changed(last: &Results, now: &Results, saved: &str) -> String {
    let last = last.by_cell();
    let mut lines = Vec::new();
    for record in &now.records {
        let (was, is) = (
            last.get(&record.cell()).map(|it| it.judgement.verdict),
            record.judgement.verdict,
        );
        if let Some(was) = was.filter(|&was| was != is) {
            lines.push(format!(
                "{} on {} went from {was} to {is} with {saved}",
                record.scenario, record.salt
            ));
        }
    }
    if lines.is_empty() {
        lines.push(format!("no verdict changed with {saved}"));
    }
    lines.join("\n")
}
