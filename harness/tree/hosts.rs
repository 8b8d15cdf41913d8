//! Makes up minions that the targets of a top file match.

use std::collections::BTreeMap;

use regex::Regex;

use super::outline::{EXPRESSION, Outline};
use crate::salt::glob;

/// The grains that a node has by being what it is.
const FIXED_GRAINS: [(&str, &str); 7] = [
    ("kernel", "linux"),
    ("os", "debian"),
    ("os_family", "debian"),
    ("oscodename", "bookworm"),
    ("osfinger", "debian-12"),
    ("osmajorrelease", "12"),
    ("osrelease", "12"),
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Host {
    /// `None` where any will do.
    pub id: Option<String>,
    /// Each grain's value, by its path, such as `ec2:role`.
    pub grains: BTreeMap<String, String>,
}

/// A host for each target of the states, and the targets for which none could be made up.
pub fn hosts(state_top: &str, pillar_top: &str) -> (Vec<Host>, Vec<String>) {
    // A host should get its pillar too, so the ids that the pillar's targets suggest come first.
    let mut of_pillar = Vec::from_iter(
        targets(pillar_top)
            .iter()
            .filter_map(|it| host_for(it, &[])),
    );
    of_pillar.retain(|host| *host != Host::default());
    let ids = Vec::from_iter(of_pillar.iter().filter_map(|host| host.id.clone()));

    let (mut hosts, mut unmatched, mut needs_plain_host) = (Vec::new(), Vec::new(), false);
    for target in targets(state_top) {
        let found = match host_for(&target, &ids) {
            // No other host is sure to match a target that only says which do not.
            Some(host) if host == Host::default() && target.contains("not ") => {
                needs_plain_host = true;
                continue;
            }
            Some(host) => vec![host],
            None if target.contains("I@") && !of_pillar.is_empty() => of_pillar.clone(),
            None => {
                unmatched.push(target);
                continue;
            }
        };
        for host in found {
            if host != Host::default() && !hosts.contains(&host) {
                hosts.push(host);
            }
        }
    }
    if hosts.is_empty() {
        hosts.clone_from(&of_pillar);
    }
    if hosts.is_empty() || needs_plain_host {
        hosts.push(Host::default());
    }
    // A grain that only the pillar's targets ask about, such as `env`, goes to every host.
    for (grain, value) in of_pillar.iter().flat_map(|host| &host.grains) {
        if !hosts.iter().any(|host| host.grains.contains_key(grain)) {
            for host in &mut hosts {
                host.grains.insert(grain.clone(), value.clone());
            }
        }
    }
    (hosts, unmatched)
}

/// Each target, written as a compound one.
fn targets(top: &str) -> Vec<String> {
    let outline = Outline::of(top);
    let mut targets = Vec::new();
    for target in outline.top().flat_map(|it| outline.children(it)) {
        let prefix = match outline
            .values(target, "match")
            .next()
            .map(|it| it.text.as_str())
        {
            None | Some("glob" | "compound") => "",
            Some("grain") => "G@",
            Some("grain_pcre") => "P@",
            Some("list") => "L@",
            Some("pcre") => "E@",
            Some("pillar" | "pillar_pcre" | "pillar_exact") => "I@",
            Some("ipcidr") => "S@",
            Some(_) => "N@",
        };
        if target.is_key && target.text != EXPRESSION {
            let text = if prefix.is_empty() {
                target.text.clone()
            } else {
                target.text.replace(' ', "")
            };
            targets.push(format!("{prefix}{text}"));
        }
    }
    targets
}

fn host_for(target: &str, likely_ids: &[String]) -> Option<Host> {
    if target.contains(EXPRESSION) {
        return None;
    }
    // Of the alternatives in parentheses, the first will do.
    let target = rewrite(
        target,
        &[(r"(^| )\( *([^()]*?)(?: or [^()]*)? *\)", "$1$2")],
    );
    let mut alternatives = target.split(" or ");
    alternatives.find_map(|alternative| {
        let mut host = Host::default();
        let mut words = alternative
            .split_whitespace()
            .filter(|it| !["and", "(", ")", "*"].contains(it));
        while let Some(word) = words.next() {
            if word == "not" {
                words.next();
                continue;
            }
            let (matcher, pattern) = word.split_once('@').unwrap_or(("", word));
            let id_like = |pattern: Regex, example: String| {
                likely_ids
                    .iter()
                    .cloned()
                    .chain([example])
                    .find(|id| pattern.is_match(id))
            };
            match matcher {
                "" => host.id = Some(id_like(glob(pattern).ok()?, example_of_glob(pattern))?),
                "L" => host.id = pattern.split(',').next().map(str::to_owned),
                "E" => {
                    host.id = Some(id_like(
                        Regex::new(&format!("^(?:{pattern})")).ok()?,
                        example_of_regex(pattern),
                    )?)
                }
                "G" | "P" => {
                    let (grain, value) = pattern.rsplit_once(':')?;
                    let (wanted, example) = match matcher {
                        "G" => (glob(&value.to_lowercase()).ok()?, example_of_glob(value)),
                        _ => (
                            Regex::new(&value.to_lowercase()).ok()?,
                            example_of_regex(value),
                        ),
                    };
                    match FIXED_GRAINS.iter().find(|it| it.0 == grain) {
                        Some((_, fixed)) => wanted.is_match(fixed).then_some(())?,
                        None if grain == "id" => host.id = Some(example),
                        None => host.grains.extend([(grain.to_owned(), example)]),
                    }
                }
                _ => return None,
            }
        }
        Some(host)
    })
}

fn example_of_glob(pattern: &str) -> String {
    rewrite(
        pattern,
        &[
            (r"^\*", "host"),
            (r"\[([^!])[^\]]*\]", "$1"),
            (r"[*?]", "1"),
        ],
    )
}

/// This is a guess, which the caller checks.
fn example_of_regex(pattern: &str) -> String {
    let rules = [
        (r"\((?:\?:)?([^|)]*)[^)]*\)", "$1"),
        (r"\|.*", ""),
        (r"\[([^^])[^\]]*\]", "$1"),
        (r"\\d|\.[*+]", "1"),
        (r"[\^$+*?\\]", ""),
    ];
    rewrite(pattern, &rules)
}

fn rewrite(text: &str, rules: &[(&str, &str)]) -> String {
    rules
        .iter()
        .fold(text.to_owned(), |text, (pattern, replacement)| {
            let pattern = Regex::new(pattern).expect("the pattern is valid");
            pattern.replace_all(&text, *replacement).into_owned()
        })
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::all("'*': [a]", "", "-")]
    #[case::globs("'*': [a], 'web*': [b], '*.db[2-4]': [c]", "", "web1, host.db2")]
    #[case::id_with_pillar("'web*': [a]", "'web-prod-*': [b]", "web-prod-1")]
    #[case::grain("'role:db': [match: grain, a]", "", "- role=db")]
    #[case::compound("'G@os:Debian and not db* and E@(web|app)\\d+': [a]", "", "web1")]
    #[case::by_pillar("'role:db': [match: pillar, a]", "'db*': [b]", "db1")]
    #[case::parentheses("'(web1 or web2) and G@a:b': [a]", "", "web1 a=b")]
    #[case::negative("'not web*': [a], 'web*': [b]", "", "web1, -")]
    #[case::grain_of_pillar("'web*': [a]", "'G@env:prod': [b]", "web1 env=prod")]
    #[case::other_system("'G@os_family:RedHat': [a]", "", "-, no G@os_family:RedHat")]
    fn each_target_gets_a_host(#[case] states: &str, #[case] pillar: &str, #[case] expected: &str) {
        let (hosts, unmatched) = hosts(
            &format!("base: {{{states}}}"),
            &format!("base: {{{pillar}}}"),
        );
        let described = hosts.iter().map(|host| {
            let grains = String::from_iter(
                host.grains
                    .iter()
                    .map(|(key, value)| format!(" {key}={value}")),
            );
            format!("{}{grains}", host.id.as_deref().unwrap_or("-"))
        });
        let all = Vec::from_iter(described.chain(unmatched.iter().map(|it| format!("no {it}"))));
        assert_eq!(all.join(", "), expected);
    }
}
