//! insta's snapshot files, read from the binary so that it needs no checkout.

use include_dir::Dir;

#[derive(Clone, Copy)]
pub struct Snapshots(pub &'static Dir<'static>);

impl Snapshots {
    pub fn get(self, name: &str) -> Option<String> {
        self.0
            .get_file(format!("{name}.snap"))?
            .contents_utf8()
            .map(body)
    }

    /// A case may have a snapshot of its own; otherwise it shares its function's.
    pub fn of_scenario(self, scenario: &str) -> (String, Option<String>) {
        let own = scenario.replacen("::", "/", 1).replace("::", "-");
        let shared = own.split('-').next().unwrap_or_default().to_owned();
        let name = if self.get(&own).is_some() {
            own
        } else {
            shared
        };
        (name.clone(), self.get(&name))
    }
}

/// The text below insta's header.
pub fn body(file: &str) -> String {
    let file = file.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let below_header = file
        .strip_prefix("---")
        .and_then(|rest| rest.split_once("\n---\n"))
        .map(|(_, body)| body);
    below_header.unwrap_or(&file).trim().to_owned()
}
