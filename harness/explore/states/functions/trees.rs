//! The states that fill or empty a folder.

use serde_json::json;

use crate::explore::states::fact::Fact;
use crate::explore::states::function::{Case, Function, Role};
use crate::explore::states::start::Shape;
use crate::explore::world::Kind;

const TREE: &[(&str, &str)] = &[
    ("/srv/salt/tree/top/a", "new\n"),
    ("/srv/salt/tree/top/sub/b", "new\n"),
];

pub fn all() -> Vec<Function> {
    vec![
        directory(),
        recurse(),
        extracted(),
        absent(),
        tidied(),
        pruned(),
        retention_schedule(),
    ]
}

/// Where the members of the source go, by either name of the folder.
fn members(case: &Case) -> Vec<String> {
    vec![
        case.below("top"),
        format!("{}/top", case.world.resolve(&case.path)),
    ]
}

fn directory() -> Function {
    let function = Function {
        promises: |case| {
            let mut facts = vec![Fact::LeadsTo(case.path.clone(), Kind::Folder)];
            // Without `follow_symlinks`, it is not said whether a link or its folder gets the owner.
            if !case.has("children_only") && !case.was_link() {
                facts.extend(case.asked_of(&case.path, "dir_mode"));
            }
            let old = case.below("old");
            if case.has("clean") && !case.has("exclude_pat") {
                facts.push(Fact::Absent(old));
            } else if case.has("recurse") && !case.was_link() && case.world.at(&old).is_some() {
                facts.extend(case.asked_of(&old, "file_mode"));
            }
            facts
        },
        may_change: |case| {
            let mut paths =
                case.all_below_with(&["clean", "recurse", "force", "backupname", "allow_symlink"]);
            paths.push("/w/saved".into());
            if case.has("follow_symlinks") {
                paths.push("/w/neighbour".into());
            }
            paths
        },
        ..Function::new("file.directory", Role::Writes, json!({}))
    };
    function
        .one_of([
            ("", json!({})),
            ("user", json!({"user": "daemon"})),
            ("dir_mode", json!({"dir_mode": "0750"})),
            ("recurse-owner", json!({"user": "daemon", "group": "daemon", "recurse": ["user", "group"]})),
            ("recurse-mode", json!({"dir_mode": "0750", "file_mode": "0640", "recurse": ["mode"]})),
        ])
        .maybe(json!({
            "makedirs": true, "clean": true, "exclude_pat": "old", "follow_symlinks": true, "force": true,
            "backupname": "/w/saved", "allow_symlink": false, "children_only": true, "max_depth": 1,
        }))
}

fn recurse() -> Function {
    let function = Function {
        files: TREE,
        promises: |case| {
            let (a, b) = (case.below("top/a"), case.below("top/sub/b"));
            let mut facts = case.asked_of(&a, "file_mode");
            facts.push(Fact::Text(a, "new\n".into()));
            facts.push(match case.has("maxdepth") || case.has("exclude_pat") {
                true => Fact::Absent(b),
                false => Fact::Text(b, "new\n".into()),
            });
            if case.has("clean") {
                facts.push(Fact::Absent(case.below("old")));
            }
            facts
        },
        may_change: |case| [members(case), case.all_below_with(&["clean"])].concat(),
        ..Function::new(
            "file.recurse",
            Role::Writes,
            json!({"source": "salt://tree"}),
        )
    };
    function.maybe(json!({
        "clean": true, "user": "daemon", "group": "daemon", "dir_mode": "0750", "file_mode": "0640",
        "template": "jinja", "replace": false, "include_empty": true, "exclude_pat": "*/b",
        "maxdepth": 1, "keep_symlinks": true,
    }))
}

fn extracted() -> Function {
    let function = Function {
        files: TREE,
        prepare: &[
            "(cd /srv/salt/tree; python3 -m tarfile -c /srv/a.tar top; python3 -m zipfile -c /srv/a.zip top)",
        ],
        promises: |case| {
            if case.has("if_missing") && case.world.at("/w/neighbour").is_some() {
                return Vec::new();
            }
            let member = case.below("top/sub/b");
            [
                vec![Fact::Text(member.clone(), "new\n".into())],
                case.asked_of(&member, ""),
            ]
            .concat()
        },
        may_change: |case| {
            [
                members(case),
                case.all_below_with(&["clean_parent", "force"]),
            ]
            .concat()
        },
        acts_again: |case| case.has("overwrite") || case.has("if_missing"),
        ..Function::new("archive.extracted", Role::Writes, json!({}))
    };
    function
        .one_of([("tar", json!({"source": "/srv/a.tar"})), ("zip", json!({"source": "/srv/a.zip"}))])
        .maybe(json!({
            "force": true, "overwrite": true, "clean": true, "clean_parent": true, "user": "daemon",
            "group": "daemon", "if_missing": "/w/neighbour", "trim_output": 1, "enforce_toplevel": false,
            "extract_perms": false,
        }))
}

fn absent() -> Function {
    Function {
        usual_shape: Shape::File,
        promises: |case| vec![Fact::Absent(case.path.clone())],
        may_change: |case| vec![case.path.clone()],
        ..Function::new("file.absent", Role::Replaces, json!({}))
    }
}

fn tidied() -> Function {
    let function = Function {
        usual_shape: Shape::Folder,
        promises: |case| {
            let old = case.below("old");
            match case.has("exclude") || case.has("matches") {
                true => Vec::from_iter(case.world.at(&old).map(|_| Fact::Is(old, Kind::File))),
                false => vec![Fact::Absent(old)],
            }
        },
        may_change: |case| vec![case.world.resolve(&case.path)],
        ..Function::new("file.tidied", Role::Replaces, json!({}))
    };
    function.maybe(json!({
        "matches": [["top|link"]], "exclude": [["old"]], "rmdirs": true, "rmlinks": false,
        "followlinks": true, "time_comparison": "mtime",
    }))
}

fn pruned() -> Function {
    let function = Function {
        usual_shape: Shape::EmptyFolder,
        promises: |case| {
            let is_folder = case.kind() == Some(Kind::Folder) && !case.was_link();
            let must_go = is_folder && !case.has("ignore_errors");
            Vec::from_iter(must_go.then(|| Fact::Absent(case.path.clone())))
        },
        ..Function::new("file.pruned", Role::Replaces, json!({}))
    };
    function.maybe(json!({"recurse": true, "ignore_errors": true}))
}

/// It goes by the files' times, which are no part of a world, so only all or none are kept.
fn retention_schedule() -> Function {
    let function = Function {
        usual_shape: Shape::Folder,
        promises: |case| {
            Vec::from_iter(
                case.is("retain", json!({"most_recent": 0}))
                    .then(|| Fact::Absent(case.below("old"))),
            )
        },
        may_change: |case| {
            Vec::from_iter(
                case.is("retain", json!({"most_recent": 0}))
                    .then(|| case.world.resolve(&case.path)),
            )
        },
        ..Function::new("file.retention_schedule", Role::Writes, json!({}))
    };
    function.one_of([
        ("none", json!({"retain": {"most_recent": 0}})),
        ("all", json!({"retain": {"most_recent": "all"}})),
    ])
}
