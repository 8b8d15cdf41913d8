//! Finds what a tree uses, the old release has, and neither the new release nor the tree has.

use std::collections::BTreeMap;

use super::files::TreeFile;
use super::inventory::Inventory;
use super::kind::Kind;
use super::uses::{Use, Uses};

/// A line for each kind of each extension: its name, the kind's folder, and its modules.
/// `ci/extensions` writes it.
const EXTENSIONS: &str = include_str!("extensions.txt");

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Loss {
    kind: Kind,
    module: String,
    what: What,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum What {
    /// With whether a state module's execution module of the same name is still there.
    Module {
        can_be_run: bool,
    },
    Function(String),
    /// The module is there, and does not load without this execution module.
    Needed(String),
}

/// Each loss, with its places as `FILE:LINE: NAME`.
pub fn losses(files: &[TreeFile], old: &Inventory, new: &Inventory) -> BTreeMap<Loss, Vec<String>> {
    let own = Inventory::of_tree(files);
    let mut losses: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for file in files {
        for used in Uses::of(file) {
            if let Some(what) = what_is_lost(&used, old, new, &own) {
                let name = format!("{}.{}", used.module, used.function);
                let place = format!(
                    "{}:{}: {}",
                    file.path.display(),
                    used.line,
                    name.trim_end_matches('.')
                );
                losses
                    .entry(Loss {
                        kind: used.kind,
                        module: used.module,
                        what,
                    })
                    .or_default()
                    .push(place);
            }
        }
    }
    losses
}

fn what_is_lost(used: &Use, old: &Inventory, new: &Inventory, own: &Inventory) -> Option<What> {
    let was = old.get(used.kind, &used.module)?;
    let function = used.function.trim_end_matches('_');
    let had_function = was.functions.contains(function);
    let is_own = own
        .get(used.kind, &used.module)
        .is_some_and(|it| !had_function || it.may_have(function));
    if is_own || (used.is_doubtful && !had_function) {
        return None;
    }
    let Some(is) = new.get(used.kind, &used.module) else {
        let can_be_run =
            used.kind == Kind::STATE && new.get(Kind::EXECUTION, &used.module).is_some();
        return Some(What::Module { can_be_run });
    };
    let is_gone = |name: &&String| {
        let has = |it: &Inventory| it.get(Kind::EXECUTION, name).is_some();
        has(old) && !has(new) && !has(own)
    };
    let lacking =
        Option::<Vec<_>>::from_iter(is.conditions.iter().map(|it| it.iter().find(is_gone)));
    if let Some(&needed) = lacking.unwrap_or_default().first() {
        return Some(What::Needed(needed.clone()));
    }
    (had_function && !is.may_have(function)).then(|| What::Function(used.function.clone()))
}

impl Loss {
    pub fn describe(&self, new_release: &str) -> String {
        let Self { kind, module, what } = self;
        let (text, extension) = match what {
            What::Module { .. } => ("is not in", extension(*kind, module)),
            What::Function(function) => (&*format!("has no `{function}` in"), None),
            What::Needed(needed) => (
                &*format!("needs the execution module {needed}, which is not in"),
                extension(Kind::EXECUTION, needed),
            ),
        };
        let remedy = match (extension, what) {
            (Some(name), _) => &format!("; the extension {name} has it"),
            (None, What::Module { can_be_run: true }) => {
                "; `module.run` can still call its execution module"
            }
            (None, _) => "",
        };
        format!("The {} {module} {text} {new_release}{remedy}.", kind.noun())
    }
}

fn extension(kind: Kind, module: &str) -> Option<&'static str> {
    EXTENSIONS.lines().find_map(|line| {
        let mut words = line.split(' ');
        let (name, folder) = (words.next()?, words.next()?);
        (Kind::in_folder(folder) == Some(kind) && words.any(|it| it == module)).then_some(name)
    })
}
