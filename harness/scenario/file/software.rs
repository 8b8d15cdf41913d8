//! Checks the keys that give a node more than Salt: its packages, its init system and its services.

use std::path::Path;
use std::sync::Arc;

use super::folders::{Folder, Importer};
use super::node_keys::{Init, OtherKeys};
use crate::error::{Error, Result};
use crate::model::{Node, check_debian_name, check_requirement, check_server_name, is_pip_path};
use crate::yaml::Problem;

/// A folder with one of these is one that pip can build.
const BUILD_FILES: [&str; 2] = ["pyproject.toml", "setup.py"];

impl Node {
    /// Adds a Python package from a folder or a wheel of this host to Salt's own Python.
    pub fn pip_from(mut self, source: impl AsRef<Path>) -> Result<Self> {
        let source = source.as_ref();
        let (folder, name) = match (source.parent(), source.file_name()) {
            (Some(parent), Some(name)) if source.is_file() => {
                (Path::new(".").join(parent), name.to_string_lossy())
            }
            _ => (source.to_owned(), ".".into()),
        };
        let mut importer = Importer::new(Folder::OnHost(&folder, None));
        import_python_package(&mut self, &name, &mut importer)
            .map_err(|why| Error::caller(why).within(&source.display().to_string()))?;
        Ok(self)
    }
}

pub fn with_software(
    mut node: Node,
    written: &OtherKeys,
    importer: &mut Importer,
) -> Result<Node, Problem> {
    for name in written.packages.0.iter().chain(&written.installable.0) {
        check_debian_name(&name.0).map_err(|why| name.at.problem(why))?;
    }
    for name in &written.packages.0 {
        node = node.packages(&[&name.0]);
    }
    for name in &written.installable.0 {
        node = node.installable(&[&name.0]);
    }
    for package in &written.pip.0 {
        if !node.has_salt() {
            let message = "this node has only sshd, so no Salt to add to; give it `packages`";
            return Err(package.at.problem(message));
        }
        let text = package.0.trim();
        if is_pip_path(text) {
            let imported = import_python_package(&mut node, text, importer);
            imported.map_err(|why| package.at.problem(why))?;
        } else {
            check_requirement(text).map_err(|why| package.at.problem(why))?;
            node = node.pip(&[text]);
        }
    }
    Ok(match written.init {
        Some(Init::Systemd) => node.systemd(),
        None => node,
    })
}

pub fn with_services(mut node: Node, written: &OtherKeys) -> Result<Node, Problem> {
    for (name, server) in &written.services.0 {
        check_server_name(name).map_err(|why| name.at.problem(why))?;
        let mut port = None;
        if let Some(written) = &server.port {
            port = u16::try_from(written.value).ok().filter(|&port| port > 0);
            if port.is_none() {
                return Err(written.at.problem("expected a port from 1 to 65535"));
            }
        }
        let user = server.user.as_ref().map(|user| user.0.as_str());
        node = node.service(name, &server.run.0, port, user);
    }
    Ok(node)
}

fn import_python_package(
    node: &mut Node,
    source: &str,
    importer: &mut Importer,
) -> Result<(), String> {
    // A wheel's name says what it holds. A folder's says nothing, and two may have the same.
    let file_name = source.rsplit('/').next().filter(|it| it.ends_with(".whl"));
    let numbered = format!("package-{}", node.software.python_sources.len());
    let top = file_name.unwrap_or(&numbered);
    let mut imported = Node::default();
    importer.import(source, top, &mut imported)?;

    let has = |path: &str| imported.files.contains_key(path);
    let can_be_built = BUILD_FILES.iter().any(|it| has(&format!("{top}/{it}")));
    if !can_be_built && !file_name.is_some_and(has) {
        return Err(format!(
            "`{source}` is no Python package; give a wheel, or a folder with a pyproject.toml or \
             a setup.py"
        ));
    }
    let files = Arc::unwrap_or_clone(imported.files);
    node.software_mut().python_sources.extend(files);
    Ok(())
}
