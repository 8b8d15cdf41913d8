//! The states of `ini`, `host` and `ssh_auth`, which each edit a file of their own format.

use serde_json::{Value, json};

use crate::explore::states::fact::Fact;
use crate::explore::states::function::{Case, Function, Role};

pub fn all() -> Vec<Function> {
    let sets_option = |case: &Case| vec![Fact::Matches(case.path.clone(), "^[an] ?= ?9".into())];
    vec![
        ini("ini.options_present", "^a ", sets_option).one_of([
            ("changed", json!({"sections": {"main": {"a": "9"}}})),
            ("new-option", json!({"sections": {"main": {"n": "9"}}})),
            ("new-section", json!({"sections": {"new": {"n": "9"}}})),
        ]),
        ini("ini.options_absent", "^a ", |case| vec![case.lacks("^a ")])
            .one_of([("", json!({"sections": {"main": ["a"]}}))]),
        ini("ini.sections_present", "^$", |case| {
            vec![case.has_line("[new]")]
        })
        .one_of([("", json!({"sections": ["main", "new"]}))]),
        ini("ini.sections_absent", r"^\[other|^c ", |case| {
            vec![case.lacks("^.other")]
        })
        .one_of([("", json!({"sections": ["other"]}))]),
        host("host.present", json!({"ip": "10.0.0.1"}), |case| {
            let name = case.text("name").unwrap_or_default();
            vec![Fact::Matches(
                case.path.clone(),
                format!(r"^10\.0\.0\.1\s.*{name}"),
            )]
        })
        .one_of([
            ("new", json!({"name": "new"})),
            ("there", json!({"name": "old"})),
        ])
        .maybe(json!({"comment": "why", "clean": true})),
        host(
            "host.absent",
            json!({"name": "old", "ip": "10.0.0.1"}),
            |case| vec![case.lacks("old")],
        ),
        host(
            "host.only",
            json!({"name": "10.0.0.1", "hostnames": ["new"]}),
            |case| vec![case.has_line("10.0.0.1 new"), case.lacks("old")],
        ),
        ssh_auth("ssh_auth.present", |case| {
            vec![Fact::Matches(
                case.path.clone(),
                case.text("name").unwrap_or_default().into(),
            )]
        })
        .one_of([
            ("new", json!({"name": "CCCCnew1"})),
            ("there", json!({"name": "AAAAold1"})),
        ])
        .maybe(json!({"comment": "why", "options": [["no-pty"]], "enc": "ssh-ed25519"})),
        ssh_auth("ssh_auth.absent", |case| vec![case.lacks("AAAAold1")])
            .one_of([("", json!({"name": "AAAAold1"}))]),
        ssh_auth("ssh_auth.manage", |case| {
            vec![
                case.lacks("AAAAold1"),
                Fact::Matches(case.path.clone(), "CCCCnew1".into()),
            ]
        })
        .one_of([(
            "",
            json!({"ssh_keys": ["ssh-rsa BBBBkeep two", "ssh-rsa CCCCnew1 three"]}),
        )]),
    ]
}

fn ini(name: &'static str, edited: &'static str, promises: fn(&Case) -> Vec<Fact>) -> Function {
    Function {
        text: "[main]\na = 1\nb = 2\n[other]\nc = 3\n",
        promises,
        ..Function::new(name, Role::Edits(edited), json!({}))
    }
}

fn host(name: &'static str, fixed: Value, promises: fn(&Case) -> Vec<Fact>) -> Function {
    Function {
        text: "10.0.0.1 old\n# a note\n10.0.0.2 kept\n",
        path_argument: None,
        promises,
        ..Function::new(name, Role::Edits("old"), fixed)
    }
}

fn ssh_auth(name: &'static str, promises: fn(&Case) -> Vec<Fact>) -> Function {
    Function {
        text: "ssh-rsa AAAAold1 one\n# a note\nssh-rsa BBBBkeep two\n",
        path_argument: Some("config"),
        promises,
        ..Function::new(name, Role::Edits("AAAAold1"), json!({"user": "root"}))
    }
}
