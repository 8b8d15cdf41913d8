//! The state functions that are explored. Each promise, and each exemption from a law, is from the
//! function's own part of its page in `ref/states/all/`.

mod accounts;
mod edits;
mod files;
mod settings;
mod trees;

use super::function::Function;

pub fn all() -> Vec<Function> {
    let groups = [
        edits::all(),
        files::all(),
        trees::all(),
        settings::all(),
        accounts::all(),
    ];
    groups.into_iter().flatten().collect()
}
