//! The `file` states that manage one file, or one link, as a whole.

use serde_json::json;

use crate::explore::states::fact::Fact;
use crate::explore::states::function::{Case, Function, Role};
use crate::explore::states::start::Shape;
use crate::explore::world::Kind;

const SOURCE: &str = "/w/source";
const MAKE_SOURCE: &str = "echo new >/w/source";
const CACHED: &str = "/var/cache/salt/minion/files/base/cached.txt";

pub fn all() -> Vec<Function> {
    vec![
        managed(),
        serialize(),
        decode(),
        touch(),
        copy(),
        rename(),
        mknod(),
        symlink(),
        hardlink(),
        exists(),
        missing(),
        cached(),
        not_cached(),
    ]
}

fn has_text(case: &Case, text: &str) -> Fact {
    Fact::Text(case.path.clone(), text.into())
}

fn managed() -> Function {
    let function = Function {
        files: &[
            ("/srv/salt/new.txt", "new\n"),
            ("/srv/salt/new.j2", "{{ word }}\n"),
        ],
        promises: |case| {
            let is_new = case.kind() != Some(Kind::File);
            if is_new && case.has("create") {
                return Vec::new();
            }
            // What becomes of a link that is not followed is not said.
            if case.has("follow_symlinks") && case.was_link() {
                return Vec::new();
            }
            let mut facts = vec![Fact::LeadsTo(case.path.clone(), Kind::File)];
            if (case.has("contents") || case.has("source")) && (is_new || !case.has("replace")) {
                facts.push(has_text(case, case.text("contents").unwrap_or("new\n")));
            }
            facts.extend(case.asked_of(&case.path, "mode"));
            facts
        },
        may_change: |case| match case.was_link() {
            true => case
                .all_below_with(&["follow_symlinks"])
                .into_iter()
                .take(1)
                .collect(),
            false => Vec::new(),
        },
        ..Function::new("file.managed", Role::Writes, json!({}))
    };
    function
        .one_of([
            ("contents", json!({"contents": "new\n"})),
            ("same-contents", json!({"contents": "a=1\nb=2\n#c=3\n"})),
            ("source", json!({"source": "salt://new.txt"})),
            ("local-source", json!({"source": SOURCE})),
            (
                "template",
                json!({"source": "salt://new.j2", "template": "jinja", "context": {"word": "new"}}),
            ),
            ("no-contents", json!({})),
        ])
        .after_one_of([("", MAKE_SOURCE)])
        .maybe(json!({
            "user": "daemon", "group": "daemon", "mode": ["0640", "4755"], "makedirs": true,
            "replace": false, "create": false, "follow_symlinks": false, "backup": "minion",
            "check_cmd": ["/bin/true", "/bin/false"], "show_changes": false, "keep_source": false,
            "encoding": "latin-1",
        }))
}

fn serialize() -> Function {
    let function = Function {
        text: "a: 1\nb: 2\n",
        promises: |case| {
            if case.kind() != Some(Kind::File) && case.has("create") {
                return Vec::new();
            }
            let mut facts = vec![case.has_line("k: 9")];
            if case.has("merge_if_exists") && case.had("^a:") {
                facts.push(case.has_line("a: 1"));
            }
            facts.extend(case.asked_of(&case.path, "mode"));
            facts
        },
        ..Function::new(
            "file.serialize",
            Role::Writes,
            json!({"dataset": {"k": 9}, "serializer": "yaml"}),
        )
    };
    function
        .maybe(json!({
            "user": "daemon", "group": "daemon", "mode": "0640", "makedirs": true, "create": false,
            "merge_if_exists": true, "show_changes": false, "backup": "minion",
        }))
        .maybe_since(3007, json!({"check_cmd": ["/bin/true", "/bin/false"]}))
}

fn decode() -> Function {
    let function = Function {
        promises: |case| vec![has_text(case, "new\n")],
        ..Function::new(
            "file.decode",
            Role::Writes,
            json!({"encoded_data": "bmV3Cg=="}),
        )
    };
    function.maybe(json!({"checksum": "sha256"}))
}

fn touch() -> Function {
    let function = Function {
        promises: |case| {
            vec![Fact::LeadsTo(
                case.path.clone(),
                case.kind().unwrap_or(Kind::File),
            )]
        },
        // It sets the file's times, which are no part of a world.
        acts_again: |_| true,
        ..Function::new("file.touch", Role::Edits("^$"), json!({}))
    };
    function.maybe(json!({"makedirs": true, "atime": 1000, "mtime": 1000}))
}

fn copy() -> Function {
    let function = Function {
        promises: |case| {
            let is_left = case.world.at(&case.path).is_some() && !case.has("force");
            if is_left || case.has("subdir") {
                return Vec::new();
            }
            let mut facts = vec![has_text(case, "new\n")];
            if !case.has("preserve") {
                facts.extend(case.asked_of(&case.path, "mode"));
            }
            facts
        },
        may_change: |case| case.all_below_with(&["force", "subdir"]),
        acts_again: |case| case.has("force") || case.has("subdir"),
        ..Function::new("file.copy", Role::Writes, json!({"source": SOURCE}))
    };
    function.after_one_of([("", MAKE_SOURCE)]).maybe(json!({
        "force": true, "makedirs": true, "preserve": true, "subdir": true,
        "user": "daemon", "group": "daemon", "mode": "0640",
    }))
}

fn rename() -> Function {
    let function = Function {
        promises: |case| match case.world.at(&case.path).is_none() || case.has("force") {
            true => vec![has_text(case, "new\n"), Fact::Absent(SOURCE.into())],
            false => Vec::new(),
        },
        may_change: |case| [case.all_below_with(&["force"]), vec![SOURCE.into()]].concat(),
        ..Function::new("file.rename", Role::Writes, json!({"source": SOURCE}))
    };
    function
        .after_one_of([("", MAKE_SOURCE)])
        .maybe(json!({"force": true, "makedirs": true}))
}

fn mknod() -> Function {
    let function = Function {
        promises: |case| {
            let facts = vec![Fact::LeadsTo(case.path.clone(), Kind::Pipe)];
            [facts, case.asked_of(&case.path, "mode")].concat()
        },
        ..Function::new("file.mknod", Role::Writes, json!({"ntype": "p"}))
    };
    function.maybe(json!({"user": "daemon", "group": "daemon", "mode": "0640"}))
}

fn symlink() -> Function {
    let function = Function {
        promises: |case| {
            vec![Fact::LinkTo(
                case.path.clone(),
                case.text("target").unwrap_or_default().into(),
            )]
        },
        may_change: |case| match case.has("force") || case.has("backupname") || case.has("atomic") {
            true => vec![case.path.clone(), "/w/saved".into()],
            false => Vec::new(),
        },
        ..Function::new("file.symlink", Role::Replaces, json!({}))
    };
    function
        .one_of([
            ("dangling", json!({"target": "/w/nowhere"})),
            ("to-neighbour", json!({"target": "/w/neighbour"})),
            ("to-other", json!({"target": "/w/other"})),
            ("relative", json!({"target": "other"})),
        ])
        .maybe(json!({
            "force": true, "backupname": ["/w/saved", "saved"], "makedirs": true, "atomic": true,
            "inherit_user_and_group": true,
        }))
}

/// `user` and `group` are only for the folders that it makes.
fn hardlink() -> Function {
    let function = Function {
        promises: |case| vec![Fact::SameFile(case.path.clone(), SOURCE.into())],
        may_change: |case| {
            case.all_below_with(&["force"])
                .into_iter()
                .take(1)
                .collect()
        },
        ..Function::new("file.hardlink", Role::Replaces, json!({"target": SOURCE}))
    };
    function
        .after_one_of([("", MAKE_SOURCE)])
        .maybe(json!({"force": true, "makedirs": true, "user": "daemon", "dir_mode": "0750"}))
}

fn exists() -> Function {
    Function {
        promises: |case| {
            vec![Fact::LeadsTo(
                case.path.clone(),
                case.kind().unwrap_or(Kind::File),
            )]
        },
        ..Function::new("file.exists", Role::Edits("^$"), json!({}))
    }
}

/// Its page does not say whether a link to nothing is there.
fn missing() -> Function {
    Function {
        usual_shape: Shape::Nothing,
        promises: |case| vec![Fact::Absent(case.world.resolve(&case.path))],
        ..Function::new("file.missing", Role::Edits("^$"), json!({}))
    }
}

fn cached() -> Function {
    Function {
        promises: |_| vec![Fact::Text(CACHED.into(), "new\n".into())],
        ..in_cache("file.cached")
    }
}

fn not_cached() -> Function {
    Function {
        promises: |_| vec![Fact::Absent(CACHED.into())],
        ..in_cache("file.not_cached")
    }
}

fn in_cache(name: &'static str) -> Function {
    let function = Function {
        files: &[("/srv/salt/cached.txt", "new\n")],
        prepare: &["mkdir -p /var/cache/salt/minion/files/base"],
        watched: &[CACHED],
        ..Function::new(name, Role::Elsewhere, json!({"name": "salt://cached.txt"}))
    };
    function.after_one_of([
        ("uncached", ""),
        (
            "cached",
            "echo new >/var/cache/salt/minion/files/base/cached.txt",
        ),
        (
            "outdated",
            "echo old >/var/cache/salt/minion/files/base/cached.txt",
        ),
    ])
}
