//! The `file` states that change some lines of a file.

use serde_json::json;

use crate::explore::states::fact::Fact;
use crate::explore::states::function::{Case, Function, Role};
use crate::explore::world::Kind;

pub fn all() -> Vec<Function> {
    vec![
        line(),
        replace(),
        keyvalue(),
        blockreplace(),
        comment(),
        uncomment(),
        append(),
        prepend(),
    ]
}

fn when<const N: usize>(condition: bool, facts: [Fact; N]) -> Vec<Fact> {
    facts.into_iter().filter(|_| condition).collect()
}

fn adds_if_not_found(case: &Case) -> bool {
    case.kind() == Some(Kind::File)
        && (case.has("append_if_not_found") || case.has("prepend_if_not_found"))
}

/// The page of `file.line` speaks of one line, and does not say what becomes of a second match.
fn matches_twice(case: &Case) -> bool {
    let file = case.world.follow(&case.path);
    case.is("mode", "replace") && file.is_some_and(|it| it.data.matches("a=1").count() > 1)
}

fn line() -> Function {
    let function = Function {
        promises: |case| {
            let mut facts = match case.text("mode") {
                Some("replace") if matches_twice(case) => vec![case.has_line("n=9")],
                Some("replace") => when(case.had("^a="), [case.has_line("n=9"), case.lacks("^a=")]),
                Some("delete") => vec![case.lacks("^a=")],
                _ => when(
                    case.has("location") || case.had("^b="),
                    [case.has_line("n=9")],
                ),
            };
            facts.extend(case.asked_of(&case.path, "file_mode"));
            facts
        },
        // Only `ensure` is said to leave a line alone that is there.
        acts_again: |case| case.is("mode", "insert") || matches_twice(case),
        ..Function::new("file.line", Role::Edits("^a="), json!({"content": "n=9"}))
    };
    function
        .one_of([
            ("replace", json!({"mode": "replace", "match": "^a="})),
            ("delete", json!({"mode": "delete", "match": "^a="})),
            ("ensure-after", json!({"mode": "ensure", "after": "^b="})),
            ("ensure-before", json!({"mode": "ensure", "before": "^b="})),
            (
                "insert-start",
                json!({"mode": "insert", "location": "start"}),
            ),
            ("insert-end", json!({"mode": "insert", "location": "end"})),
            ("insert-after", json!({"mode": "insert", "after": "^b="})),
            ("insert-before", json!({"mode": "insert", "before": "^b="})),
        ])
        .maybe(json!({
            "create": true, "indent": false, "show_changes": false,
            "user": "daemon", "group": "daemon", "file_mode": "0640",
        }))
}

fn replace() -> Function {
    let function = Function {
        promises: |case| {
            let is_found = case.had(case.text("pattern").unwrap_or_default());
            let added = case.text("not_found_content").filter(|_| !is_found);
            let mut facts = when(
                is_found || adds_if_not_found(case),
                [case.has_line(added.unwrap_or("n=9"))],
            );
            facts.extend(when(is_found && !case.has("count"), [case.lacks("^a=1")]));
            facts
        },
        // Each run replaces as many as `count` says, and once none is left, none is found.
        acts_again: |case| case.has("count") || (case.has("not_found_content") && case.had("^a=1")),
        ..Function::new("file.replace", Role::Edits("^a="), json!({"repl": "n=9"}))
    };
    function
        .one_of([
            ("found", json!({"pattern": "^a=1"})),
            ("not-found", json!({"pattern": "^z=1"})),
        ])
        .one_of([
            ("", json!({})),
            ("append", json!({"append_if_not_found": true})),
            ("prepend", json!({"prepend_if_not_found": true})),
        ])
        .maybe(json!({
            "count": 1,
            "not_found_content": "m=8", "backup": false, "show_changes": false,
            "ignore_if_missing": true, "bufsize": "file", "backslash_literal": true,
        }))
}

fn keyvalue() -> Function {
    let function = Function {
        promises: |case| {
            let key = case.text("key").unwrap_or("a");
            let is_found = case.had(&format!("^{key}="))
                || (case.has("uncomment") && case.had(&format!("^#{key}=")));
            let is_set = (is_found || adds_if_not_found(case)) && !case.has("search_only");
            when(is_set, [case.has_line(&format!("{key}=9"))])
        },
        ..Function::new("file.keyvalue", Role::Edits("^a=|^#c="), json!({}))
    };
    function
        .one_of([
            ("found", json!({"key": "a", "value": "9"})),
            ("not-found", json!({"key": "z", "value": "9"})),
            ("commented", json!({"key": "c", "value": "9"})),
            ("key_values", json!({"key_values": {"a": "9", "z": "9"}})),
        ])
        .maybe(json!({
            "append_if_not_found": true, "prepend_if_not_found": true, "search_only": true,
            "show_changes": false, "ignore_if_missing": true, "count": [2, -1], "uncomment": "#",
            "key_ignore_case": true, "value_ignore_case": true,
        }))
        .maybe_since(3007, json!({"create_if_missing": true}))
}

fn blockreplace() -> Function {
    let function = Function {
        text: "a=1\n# begin\nold\n# end\nb=2\n",
        promises: |case| {
            let is_found = case.had(case.text("marker_start").unwrap_or_default());
            let mut facts = when(is_found || adds_if_not_found(case), [case.has_line("n=9")]);
            facts.extend(when(is_found, [case.lacks("^old")]));
            facts
        },
        ..Function::new(
            "file.blockreplace",
            Role::Edits("^old"),
            json!({"content": "n=9"}),
        )
    };
    function
        .one_of([
            (
                "found",
                json!({"marker_start": "# begin", "marker_end": "# end"}),
            ),
            (
                "not-found",
                json!({"marker_start": "# open", "marker_end": "# close"}),
            ),
        ])
        .one_of([
            ("", json!({})),
            ("append", json!({"append_if_not_found": true})),
            ("prepend", json!({"prepend_if_not_found": true})),
            ("insert_before_match", json!({"insert_before_match": "^b="})),
            ("insert_after_match", json!({"insert_after_match": "^b="})),
        ])
        .maybe(json!({"backup": false, "show_changes": false, "append_newline": true}))
}

fn comment() -> Function {
    let function = Function {
        promises: |case| {
            let commented = format!("{}a=1", case.text("char").unwrap_or("#"));
            when(
                case.had("^a="),
                [case.has_line(&commented), case.lacks("^a=")],
            )
        },
        ..Function::new("file.comment", Role::Edits("^a="), json!({"regex": "^a="}))
    };
    function.maybe(json!({"char": ";", "backup": false, "ignore_missing": true}))
}

fn uncomment() -> Function {
    let function = Function {
        promises: |case| when(case.had("^#c="), [case.has_line("c=3"), case.lacks("^#c=")]),
        ..Function::new("file.uncomment", Role::Edits("^#c="), json!({}))
    };
    function
        .one_of([
            ("plain", json!({"regex": "c="})),
            ("anchored", json!({"regex": "^c=3"})),
        ])
        .maybe(json!({"backup": false}))
}

fn append() -> Function {
    adding("file.append").maybe(json!({"ignore_whitespace": false}))
}

fn prepend() -> Function {
    adding("file.prepend").maybe(json!({"header": true}))
}

/// These two look for their text anywhere in a line, so it is never a part of another line here.
fn adding(name: &'static str) -> Function {
    let function = Function {
        files: &[("/srv/salt/line.txt", "n=9\n")],
        promises: |case| vec![case.has_line("n=9")],
        ..Function::new(name, Role::Edits("^$"), json!({}))
    };
    function
        .one_of([
            ("text", json!({"text": "n=9"})),
            ("two-lines", json!({"text": "m=8\nn=9\n"})),
            ("partly-there", json!({"text": ["b=2", "n=9"]})),
            ("source", json!({"source": "salt://line.txt"})),
        ])
        .maybe(json!({"makedirs": true}))
        .maybe_since(3008, json!({"show_changes": false}))
}
