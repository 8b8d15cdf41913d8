//! `new --from`: writes a scenario that applies a user's states.
//!
//! Most trees name their packages through Jinja, so real Salt renders the states once, in a lab.

use std::io::ErrorKind as IoErrorKind;
use std::path::Path;
use std::time::Duration;

use super::args::New;
use super::authoring::{cannot_create, create, make_folder_of};
use super::setup::open_store;
use crate::engine::HostLock;
use crate::error::{Error, ErrorKind, Result};
use crate::image::DebianPackages;
use crate::lab::{KeyStock, LabOptions, Salt, SharedLabs};
use crate::progress::{Task, note, say};
use crate::release::{Lineup, Store};
use crate::run::default_jobs;
use crate::scenario::file::ScenarioFile;
use crate::shell::{join, quote};
use crate::text::{abridge, indent, printable};
use crate::tree::{Layout, Needs, TreeScenario, read_trees};

const RENDER_DEADLINE: Duration = Duration::from_secs(300);

pub fn new(call: &New, tree: &Path) -> Result<u8> {
    let (path, name) = (call.file(), call.file().display().to_string());
    if path.symlink_metadata().is_ok() {
        return Err(cannot_create(path, IoErrorKind::AlreadyExists.into()));
    }
    let layout = Layout::of(tree, call.root.get().unwrap_or(Path::new("/")))?;
    let home = make_folder_of(path)?;
    let mut scenario = TreeScenario::of(&layout);

    // Without --root, this is the nearest folder that has both the file and the tree.
    let has_all = |folder: &&Path| {
        scenario
            .folders
            .iter()
            .all(|(_, it)| it.starts_with(folder))
    };
    let root = call
        .root
        .get()
        .or(home.ancestors().find(has_all))
        .unwrap_or(&home);
    let draft =
        ScenarioFile::drafted(&scenario.text(&home, &Needs::default()), &name, &home, root)?;

    let (mut needs, files) = (Needs::default(), read_trees(&[tree.to_owned()])?);
    let store = open_store(&call.installs);
    let rendered = store
        .as_ref()
        .map_err(Error::clone)
        .and_then(|store| render(call, store, &draft, &scenario, &mut needs));
    if let Err(error) = rendered {
        if error.kind() == ErrorKind::Caller {
            return Err(error);
        }
        note(&printable(&format!(
            "warning: Salt {} could not render the states, so the packages that Jinja names may be missing:\n{}",
            call.salt,
            indent(&abridge(&error.to_string(), 2000), 4)
        )));
        needs.add_written(&files);
    } else {
        let left_out = Vec::from_iter(&layout.all_sls_names(&files) - &needs.applied);
        if !left_out.is_empty() {
            let names = abridge(&left_out.join(", "), 600).replace('\n', " ");
            scenario.warnings.push(format!(
                "No step here applies these SLS; add one for each that matters: {names}"
            ));
        }
    }
    if let Ok(store) = &store {
        scenario
            .warnings
            .extend(drop_unknown_packages(store, &mut needs));
    }
    create(path, &scenario.text(&home, &needs))?;

    for warning in &scenario.warnings {
        note(&printable(&format!("warning: {warning}")));
    }
    let mut arguments = quote(&name);
    if root != home {
        let here = std::env::current_dir().unwrap_or_default();
        let shown = pathdiff::diff_paths(root, here)
            .filter(|it| it != Path::new(""))
            .unwrap_or(".".into());
        arguments += &format!(" --root {}", quote(&shown.to_string_lossy()));
    }
    say(&printable(&format!(
        "Wrote {name}, with {}. To see what an upgrade changes:\n    \
         salt-assay compare {arguments} --salt 3006.x,3008.x\n    \
         salt-assay modules {} --salt 3006.x,3008.x",
        draft.node_names().join(", "),
        quote(&tree.to_string_lossy())
    )));
    Ok(0)
}

/// Adds the needs of each minion whose states render, and then fails if those of another do not.
fn render(
    call: &New,
    store: &Store,
    draft: &ScenarioFile,
    scenario: &TreeScenario,
    needs: &mut Needs,
) -> Result<()> {
    let lineup = Lineup::only(call.salt.clone()).install(store)?;
    let _slot = HostLock::one_of("lab", default_jobs())?;
    let task = Task::start(format!("Salt {}", lineup.name));
    task.stage("rendering the states, to find their packages");
    let (keys, shared) = (KeyStock::default(), SharedLabs::new());
    let options = LabOptions {
        stock: true,
        ..LabOptions::default()
    };
    let salt = Salt::new("new", &lineup, store, &keys, options, &shared);
    let lab = draft.set_up(&salt)?;

    let ask = |words: &[&str]| {
        let command = format!("salt --static --out=json --timeout=240 '*' {}", join(words));
        lab.node(&draft.node_names()[0])?
            .sh(command)
            .timeout(RENDER_DEADLINE)
            .output()?
            .json()
    };
    ask(&["saltutil.sync_all"])?;
    let answers = match scenario.sls_names.join(",").as_str() {
        "" => ask(&["state.show_lowstate"])?,
        names => ask(&["state.show_low_sls", names])?,
    };
    let mut outcome = Ok(());
    for (minion, answer) in answers.as_object().into_iter().flatten() {
        outcome = outcome.and(
            needs
                .add_rendered(answer)
                .map_err(|why| Error::salt(why).within(minion)),
        );
    }
    outcome
}

/// Builds the nodes' image, without the packages that apt does not know. It says which those are.
fn drop_unknown_packages(store: &Store, needs: &mut Needs) -> Vec<String> {
    let mut warnings = Vec::new();
    loop {
        let packages = DebianPackages {
            installed: &needs.packages(),
            installable: &needs.installable,
            has_systemd: needs.has_systemd,
        };
        // A run would meet any other error again, and report it.
        let Err(error) = store.image_with(&packages, &store.node_image) else {
            return warnings;
        };
        let is_refused = |name: &&String| {
            error
                .to_string()
                .contains(&format!("apt cannot install {name}:"))
        };
        let Some(name) = needs.installable.iter().find(is_refused).cloned() else {
            return warnings;
        };
        warnings.push(format!(
            "Debian has no package `{name}`, so the state that installs it cannot work in a lab."
        ));
        needs.installable.remove(&name);
    }
}
