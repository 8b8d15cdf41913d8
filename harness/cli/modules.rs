//! The `modules` command: the modules that a user's trees name, and that an upgrade takes away.
//!
//! Only the findings go to stdout, so an empty stdout means that there are none.

use super::args::Modules;
use super::setup::open_store;
use crate::error::{Error, Result};
use crate::progress::{note, say};
use crate::release::Spec;
use crate::text::{indent, printable};
use crate::threads::in_parallel;
use crate::tree::{Inventory, losses, read_trees};

pub fn modules(call: &Modules) -> Result<u8> {
    if call.salt.len() != 2 || call.salt.iter().any(Spec::is_range) {
        return Err(Error::caller(
            "give two releases, as in --salt 3006.x,3008.x",
        ));
    }
    let files = read_trees(&call.trees)?;
    if files.is_empty() {
        return Err(Error::caller(
            "there is no text file to read; give the folders of your states, pillar and configs",
        ));
    }
    let store = open_store(&call.installs)?;
    let (old, new) = (store.get(&call.salt[0])?, store.get(&call.salt[1])?);
    let inventories = in_parallel([&old, &new], |it| Inventory::of_release(store.engine, it));
    let inventories = inventories.into_iter().collect::<Result<Vec<_>>>()?;

    let losses = losses(&files, &inventories[0], &inventories[1]);
    for (loss, places) in &losses {
        say(&printable(&format!(
            "{}\n{}\n",
            loss.describe(&new.name),
            indent(&places.join("\n"), 4)
        )));
    }
    if !losses.is_empty() {
        note(
            "Where no extension is named, none is known here. A copy of the old release's module may work in \
             the tree's own folder for its kind, such as _states or _modules.",
        );
    }
    note(&printable(&format!(
        "modules that {} has and {} lacks: {}, in the {} files that were read",
        old.name,
        new.name,
        if losses.is_empty() {
            "none".to_owned()
        } else {
            losses.len().to_string()
        },
        files.len()
    )));
    Ok(u8::from(!losses.is_empty()))
}
