//! Finds the daemon or the release that a word in a file names.
//!
//! The keys of nodes and the keys of steps both name these, and give the same messages.

use crate::model::Node;
use crate::release::Spec;
use crate::text::suggestion;
use crate::yaml::values::Text;
use crate::yaml::{Located, Position, Problem};

/// Gives the name back, if the node has a daemon or a service of that name.
pub fn daemon_of(node: &Node, name: &str, at: Position) -> Result<String, Problem> {
    if node.daemon_names().any(|known| known == name) {
        return Ok(name.to_owned());
    }
    let hint = suggestion(name, node.daemon_names());
    Err(at.problem(format!(
        "the node `{}` has no daemon `{name}`; {hint}",
        node.name
    )))
}

/// One published release. A path or a URL would let a pasted file reach outside its folder.
pub fn pinned_release(text: &Located<Text>) -> Result<Spec, Problem> {
    let is_version = text.0.starts_with(|c: char| c.is_ascii_digit()) && !text.0.contains('/');
    if is_version || text.0 == "latest" {
        let spec: Spec = text.0.parse().map_err(|error| text.at.problem(error))?;
        if !spec.is_range() {
            return Ok(spec);
        }
    }
    Err(text.at.problem(
        "a node can be pinned to one published release, such as 3006.10, 3006.x or latest",
    ))
}
