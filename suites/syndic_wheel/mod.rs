//! Keys on a syndic can be managed from the top master, by its CLI or by a runner (Salt #66458).
//!
//! This file has the nodes that the scenarios use, and the helpers that call a wheel function on
//! the syndic and read its keys from disk.

mod enrolment;
mod layouts;
mod routes;

use crate::support::*;

/// The reporter's runner, for any wheel function.
const RUNNER: &str = r#"
def wheel(*arguments):
    return __salt__["salt.execute"]("syndic1", "saltutil.wheel", arguments, timeout=30)
"#;

#[derive(Clone, Copy)]
enum Route {
    Cli,
    Runner,
}

fn top() -> Node {
    Node::named("top")
        .master("runner_dirs: [/srv/runners]")
        .file("/srv/runners/relay.py", RUNNER)
}

/// A syndic with the minion beside it that `saltutil.wheel` needs.
fn syndic1(master_config: &str) -> Node {
    Node::named("syndic1")
        .master(master_config)
        .minion("")
        .syndic_of(&["top"])
}

fn shared_lab(salt: &Salt) -> Result<Lab> {
    Topology::of([top(), syndic1("")]).start_shared(salt)
}

/// Calls a wheel function on the syndic from the top master. Gives `success` and `return`, or what
/// came instead.
fn wheel(lab: &Lab, route: Route, call: &str) -> Result<Value> {
    let command = match route {
        Route::Cli => format!("salt -t 30 syndic1 saltutil.wheel {call} --out=json"),
        Route::Runner => format!("salt-run relay.wheel {call} --out=json"),
    };
    let output = lab
        .node("top")?
        .sh(command)
        .timeout(seconds(120))
        .output()?;
    let answer = output.answer();
    let result = &answer["syndic1"];
    Ok(if result.is_object() {
        json!({"success": result["success"], "return": result["return"]})
    } else {
        answer
    })
}

/// The key that a node's master has accepted under this id.
fn accepted_key(lab: &Lab, node: &str, id: &str) -> Result<Option<String>> {
    let key = lab
        .node(node)?
        .sh(format!("cat /etc/salt/pki/master/minions/{id}"))
        .output()?;
    Ok((key.exit == Some(0)).then(|| key.stdout.trim().to_owned()))
}

fn returned_public_key(result: &Value) -> Option<String> {
    result["return"]["pub"]
        .as_str()
        .map(|key| key.trim().to_owned())
}

/// Has the syndic's master accept a key under a fresh id, without Salt's help.
fn existing_id(lab: &Lab) -> Result<String> {
    let id = fresh("existing");
    lab.node("syndic1")?
        .sh(format!(
            "cd /etc/salt/pki/master/minions && cp syndic1 {id}"
        ))
        .run()?;
    Ok(id)
}
