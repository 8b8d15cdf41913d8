//! What the lab adds to the systemd units that a release comes with.

use super::files::{Content, LabFile, LabFiles};
use crate::services::ServiceSpec;

/// The units are enabled, as packages leave them, but must not start before the lab has been set
/// up. So they wait for this file, which the lab makes once the node has booted.
pub const BOOTED_MARKER: &str = "/run/lab/booted";

pub fn add_overrides(files: &mut LabFiles, services: &[ServiceSpec]) {
    for service in services {
        let Some(unit) = &service.unit else {
            continue;
        };
        let console = &service.log.console;
        let mut text = format!(
            "[Unit]\nConditionPathExists={BOOTED_MARKER}\n\
             [Service]\nStandardOutput=append:{console}\n"
        );
        if service.command.len() > 1 {
            let words = Vec::from_iter(service.command.iter().map(|word| quote(word)));
            text += &format!("ExecStart=\nExecStart={}\n", words.join(" "));
        }
        let path = format!("/etc/systemd/system/{unit}.d/lab.conf");
        files.insert(path, LabFile::readable(Content::Text(text)));
    }
}

/// Quotes one word of a command line, by the rules of systemd.service(5).
fn quote(word: &str) -> String {
    let escaped = word.replace('\\', r"\\").replace('"', r#"\""#);
    let escaped = escaped.replace('\n', r"\n").replace('\r', r"\r");
    format!("\"{}\"", escaped.replace('%', "%%").replace('$', "$$"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_in_an_argument_means_anything_to_systemd() {
        assert_eq!(quote("a \"%i\" $B\\\n"), r#""a \"%%i\" $$B\\\n""#);
    }
}
