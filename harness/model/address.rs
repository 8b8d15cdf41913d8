//! `${{ address.NODE }}`, which stands for a node's IPv4 address.
//!
//! Addresses are known only once a lab's containers run. A topology that names any is then filled
//! in and planned again, so that ids, keys and arguments all follow from the real addresses.

use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

use regex::bytes::{Captures, Regex};

use super::{Node, Topology};

/// What comes before a node's name.
pub const PREFIX: &str = "address.";

/// The first group is the node's name. This searches bytes, since a file need not be text.
pub static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\$\{\{ *address\.([A-Za-z0-9._-]+) *\}\}").expect("the pattern is valid")
});

/// The address of each node, after its name.
#[derive(Clone)]
pub struct Addresses(pub Vec<(String, String)>);

impl Addresses {
    pub fn of(&self, node: &str) -> Option<&str> {
        let (_, address) = self.0.iter().find(|(name, _)| name == node)?;
        Some(address)
    }

    pub fn fill(&self, text: &str) -> String {
        String::from_utf8_lossy(&self.fill_bytes(text.as_bytes())).into_owned()
    }

    /// A placeholder that names no node stays the text that it is.
    fn fill_bytes<'t>(&self, bytes: &'t [u8]) -> Cow<'t, [u8]> {
        PLACEHOLDER.replace_all(bytes, |found: &Captures| {
            let address = self.of(&String::from_utf8_lossy(&found[1]));
            address.map_or(&found[0], str::as_bytes).to_vec()
        })
    }

    /// The topology with these addresses in it, or `None` if it names none.
    pub fn fill_topology(&self, topology: &Topology) -> Option<Topology> {
        if !topology.distinct_nodes().any(names_an_address) {
            return None;
        }
        let mut nodes: Vec<Node> = Vec::new();
        let sets_of_copies = topology
            .nodes
            .chunk_by(|one, next| Arc::ptr_eq(&one.files, &next.files));
        for copies in sets_of_copies {
            // Copies go on sharing their files, which may be large.
            let mut files = copies[0].files.clone();
            for file in Arc::make_mut(&mut files).values_mut() {
                file.content = self.fill_bytes(&file.content).into_owned();
            }
            for node in copies {
                nodes.push(Node {
                    files: files.clone(),
                    address: self.of(&node.name).map(str::to_owned),
                    ..self.fill_all_but_files(node)
                });
            }
        }
        Some(Topology {
            nodes,
            ..topology.clone()
        })
    }

    fn fill_all_but_files(&self, node: &Node) -> Node {
        let mut node = node.clone();
        for config in node.configs.values_mut().chain(&mut node.ssh_client) {
            *config = self.fill(config).into();
        }
        for args in node.args.values_mut() {
            *args = args.iter().map(|arg| self.fill(arg)).collect();
        }
        let servers = node.servers.iter_mut().map(|server| &mut server.command);
        let prepare = Arc::make_mut(&mut node.prepare).iter_mut();
        for command in prepare.map(|it| &mut it.command).chain(servers) {
            *command = self.fill(command);
        }
        node
    }
}

fn names_an_address(node: &Node) -> bool {
    let configs = node.configs.values().chain(&node.ssh_client);
    let mut texts = Vec::from_iter(configs.map(|config| config.as_bytes()));
    let args = node.args.values().flat_map(|args| args.iter());
    let servers = node.servers.iter().map(|server| &server.command);
    let commands = node
        .prepare
        .iter()
        .map(|it| &it.command)
        .chain(args)
        .chain(servers);
    texts.extend(commands.map(String::as_bytes));
    texts.extend(node.files.values().map(|file| file.content.as_slice()));
    texts.iter().any(|text| PLACEHOLDER.is_match(text))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Daemon;

    #[test]
    fn each_text_of_a_node_gets_the_address_and_other_names_stay() {
        let web = |text: &str| {
            let node = Node::named("web").minion(text).file("/a", text);
            let node = node.prepare(text).args(Daemon::Minion, &[text]);
            node.service("s", text, None, None)
        };
        let addresses = Addresses(vec![("web".into(), "198.18.0.2".into())]);
        let written = Topology::of([web("${{address.web}} ${{ address.db }}")]);
        let expected = Node {
            address: Some("198.18.0.2".into()),
            ..web("198.18.0.2 ${{ address.db }}")
        };
        assert_eq!(
            addresses.fill_topology(&written),
            Some(Topology::of([expected]))
        );
        assert_eq!(addresses.fill_topology(&Topology::of([web("a")])), None);
    }
}
