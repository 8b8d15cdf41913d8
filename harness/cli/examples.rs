//! The examples with which each command's help ends.
//!
//! They are kept apart from `args` so that the flags there can be read at a glance.

pub const ALL: &str = "\
A SPEC is 3006.10, 3006.x, latest, 3006.7..3006.12, 3007.0..latest, a checkout, an sdist, \
git+URL@REF or image:TAG.

Examples:
  salt-assay run supervisor --salt 3006.25,latest
  salt-assay new bug.yaml
  salt-assay bisect bug.yaml --salt 3006.7..3006.30
  salt-assay new --from .
  salt-assay compare my-states.yaml --salt 3006.x,3008.x

Exit status: 0 as expected, 1 something is wrong, 2 a wrong call or a bad file, \
125 could not tell.";

pub const RUN: &str = "\
Examples:
  salt-assay run                                        the main suites, on the default release
  salt-assay run supervisor bug.yaml --salt 3006.x,latest
  salt-assay run checks/ --salt ../salt                 your own files, on your checkout
  salt-assay run bug.yaml --salt 3008.6 --patch fix.diff
  salt-assay run bug.yaml --salt ../salt --watch        again at each save
  salt-assay run compatibility --salt 3008.x --minion 3006.9,3007.x
  salt-assay run all --salt ../salt --affected-by 3008.6 --fail-fast
  salt-assay run all --shard 2/3 --out shard-2 --resume";

pub const BISECT: &str = "\
Examples:
  salt-assay bisect bug.yaml --salt 3006.7..3006.30
  salt-assay bisect supervisor::no_root_process::minion --salt 3007.0..latest";

pub const COMPARE: &str = "\
Examples:
  salt-assay compare my-states.yaml --salt 3006.x,3008.x
  salt-assay compare --salt ../base,../change --allow-fixes
  salt-assay compare bug.yaml --salt 3008.6 --patch fix.diff";

pub const MODULES: &str = "\
Example:
  salt-assay modules /srv/salt /srv/pillar /etc/salt --salt 3006.x,3008.x

It exits 1 if it finds any.";

pub const BUGS: &str = "\
Example:
  salt-assay bugs --salt 3006.x,3008.x";

pub const ISSUE: &str = "\
Example:
  salt-assay issue bug.yaml --salt 3006.x,3007.x,3008.x >report.md

It sends nothing anywhere, and exits 1 if no release fails.";

pub const NEW: &str = "\
Examples:
  salt-assay new bug.yaml
  salt-assay new --from .
  salt-assay new tests/upgrade.yaml --from . --root .";

pub const COVERAGE: &str = "\
Example:
  salt-assay coverage all --salt ../base --out map
  salt-assay run all --salt ../change --affected-by ../base --coverage map";

pub const EXPLORE: &str = "\
Examples:
  salt-assay explore states --for 10m --out found
  salt-assay explore states --only file.line,ini --salt ../salt --against 3008.6
  salt-assay explore requisites --salt 3008.x --against 3006.x --seed 5";

pub const REPORT: &str = "\
Examples:
  salt-assay report shard-*/results.json --out matrix
  salt-assay report out --out out                       the reports of a run that was killed

It exits as the whole run would have, and with 125 if that did not come to its end.";

pub const PROPOSE: &str = "\
Example:
  salt-assay propose out >>checks/known-bugs.toml";

pub const LIST: &str = "\
Examples:
  salt-assay list all
  salt-assay list supervisor --json";

pub const FILES: &str = "\
Example:
  salt-assay new bug.yaml
  salt-assay check bug.yaml
  salt-assay run bug.yaml";

pub const LABS: &str = "\
Example:
  lab=$(salt-assay up bug.yaml --salt 3006.25)
  salt-assay exec $lab master -- salt '*' test.ping
  salt-assay logs $lab master
  salt-assay down $lab";

pub const INSTALL: &str = "\
Example:
  salt-assay install 3006.x,latest --cache salt-assay-cache";

pub const RELEASES: &str = "\
Example:
  salt-assay releases 3006.x,3007.0..latest";

pub const COMPLETIONS: &str = "\
Examples:
  source <(salt-assay completions bash)
  salt-assay completions fish >~/.config/fish/completions/salt-assay.fish";
