//! The states that run other programs: `user`, `group` and `cmd`.

use serde_json::{Value, json};

use crate::explore::states::fact::Fact;
use crate::explore::states::function::{Case, Function, Role};
use crate::explore::world::Kind;

const ACCOUNT_FILES: &[&str] = &["/etc/passwd", "/etc/shadow", "/etc/group", "/etc/gshadow"];
const HOME: &str = "/w/home";
const ADD_USER: &str =
    "useradd -m -k /dev/null -d /w/home -u 2000 -s /bin/bash -c Ann -G staff ann";
const ADD_GROUP: &str = "groupadd -g 2000 -U bin ops";
const MARK: &str = "/w/ran";

pub fn all() -> Vec<Function> {
    vec![
        user_present(),
        user_absent(),
        group_present(),
        group_absent(),
        run(),
        script(),
    ]
}

fn account(name: &'static str, fixed: Value, promises: fn(&Case) -> Vec<Fact>) -> Function {
    Function {
        watched: ACCOUNT_FILES,
        promises,
        may_change: |_| vec![HOME.into()],
        ..Function::new(name, Role::Elsewhere, fixed)
    }
}

/// Says that a field of an account's line, counted from 1, has a value.
fn field(file: &str, account: &str, number: usize, value: &str) -> Fact {
    let pattern = format!("^{account}:([^:]*:){{{}}}{value}(,|:|$)", number - 2);
    Fact::Matches(format!("/etc/{file}"), pattern)
}

fn user_present() -> Function {
    let promises = |case: &Case| {
        let mut facts = vec![field("passwd", "ann", 6, HOME)];
        let fields = [
            ("uid", "passwd", 3),
            ("fullname", "passwd", 5),
            ("shell", "passwd", 7),
            ("mindays", "shadow", 4),
            ("maxdays", "shadow", 5),
            ("expire", "shadow", 8),
        ];
        for (argument, file, number) in fields {
            let value = case.arguments.get(argument).map(Value::to_string);
            facts.extend(value.map(|it| field(file, "ann", number, it.trim_matches('"'))));
        }
        if case.has("groups") || case.has("optional_groups") {
            facts.push(field("group", "audio", 4, "ann"));
        }
        if !case.has("createhome") {
            facts.push(Fact::LeadsTo(HOME.into(), Kind::Folder));
        }
        facts
    };
    account(
        "user.present",
        json!({"name": "ann", "home": HOME}),
        promises,
    )
    .after_one_of([("new", ""), ("existing", ADD_USER)])
    .maybe(json!({
        "uid": 2001, "allow_uid_change": true, "fullname": "Bo", "shell": "/bin/sh",
        "groups": [["audio"]], "optional_groups": [["audio", "none"]], "remove_groups": false,
        "createhome": false, "usergroup": false, "system": true, "password": "$6$salt$hash",
        "mindays": 2, "maxdays": 90, "expire": 30000,
    }))
    .one_of([
        ("", json!({})),
        ("empty_password", json!({"empty_password": true})),
        ("password_lock", json!({"password_lock": true})),
    ])
}

fn user_absent() -> Function {
    let promises = |case: &Case| {
        let mut facts = vec![Fact::Lacks("/etc/passwd".into(), "^ann:".into())];
        facts.push(match case.has("purge") || case.commands.is_empty() {
            true => Fact::Absent(HOME.into()),
            false => Fact::Is(HOME.into(), Kind::Folder),
        });
        facts
    };
    account("user.absent", json!({"name": "ann"}), promises)
        .after_one_of([("existing", ADD_USER), ("missing", "")])
        .maybe(json!({"purge": true, "force": true}))
}

fn group_present() -> Function {
    let promises = |case: &Case| {
        let mut facts = vec![field(
            "group",
            "ops",
            3,
            if case.has("gid") { "2001" } else { "[0-9]+" },
        )];
        if case.has("members") || case.has("addusers") {
            facts.push(field("group", "ops", 4, "(bin,)?daemon"));
        }
        if case.has("members") || case.has("delusers") {
            facts.push(Fact::Lacks("/etc/group".into(), "^ops:.*bin".into()));
        }
        facts
    };
    account("group.present", json!({"name": "ops"}), promises)
        .after_one_of([("new", ""), ("existing", ADD_GROUP)])
        .maybe(json!({
            "gid": 2001, "system": true, "members": [["daemon"]], "addusers": [["daemon"]],
            "delusers": [["bin"]],
        }))
}

fn group_absent() -> Function {
    account("group.absent", json!({"name": "ops"}), |_| {
        vec![Fact::Lacks("/etc/group".into(), "^ops:".into())]
    })
    .after_one_of([("existing", ADD_GROUP), ("missing", "")])
}

fn run() -> Function {
    command("cmd.run", "echo ran >>/w/ran")
}

fn script() -> Function {
    Function {
        files: &[("/srv/salt/run.sh", "#!/bin/sh\necho ran >>/w/ran\n")],
        ..command("cmd.script", "salt://run.sh")
    }
}

fn command(function: &'static str, name: &str) -> Function {
    let function = Function {
        promises: |case| match case.has("onlyif") {
            true => vec![Fact::Absent(MARK.into())],
            false => {
                let mode = if case.has("umask") { 0o600 } else { 0o644 };
                vec![
                    Fact::Text(MARK.into(), "ran\n".into()),
                    Fact::Mode(MARK.into(), mode),
                ]
            }
        },
        may_change: |_| vec![MARK.into()],
        acts_again: |case| !case.has("creates") && !case.has("unless"),
        ..Function::new(function, Role::Elsewhere, json!({"name": name}))
    };
    function.maybe(json!({
        "creates": MARK, "unless": "test -e /w/ran", "onlyif": "false", "cwd": ["/w/", "/w/none"],
        "env": {"WORD": "x"}, "umask": "077", "hide_output": true, "timeout": 30,
    }))
}
