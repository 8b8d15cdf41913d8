//! A server of the scenario's own, such as Redis.

use super::spec::LogSpec;
use super::{ServiceSpec, Site, Sockets};
use crate::model::Server;

pub fn server_spec(site: Site, server: &Server) -> ServiceSpec {
    let output = format!("/var/log/lab/{}.log", server.name);
    ServiceSpec {
        name: server.name.clone(),
        command: ["bash", "-c", &server.command].map(String::from).into(),
        starts_with_lab: !site.node.manual.contains(&server.name),
        account: server.account.clone(),
        log: LogSpec {
            file: output.clone(),
            console: output,
            ..LogSpec::default()
        },
        sockets: Vec::from_iter(server.port.map(Sockets::on_port)),
        ..ServiceSpec::default()
    }
}
