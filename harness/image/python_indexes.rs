//! The host's Python package indexes, in the variables of both pip and uv.
//!
//! pip's serve to list the releases and to fetch an sdist, and uv's for the rest. A host is often
//! set up for only one of the two, so each tool is given the other's settings as well.

use std::collections::BTreeMap;

use url::Url;

/// The host's variables, and its pip.conf under the names of variables.
type Host = BTreeMap<String, String>;

/// The variables that tell pip and uv which indexes to use.
pub fn variables(host: &Host) -> Vec<(String, String)> {
    let first = |names: &[&str]| words(host, names).into_iter().next().unwrap_or_default();
    let all = |names: &[&str]| words(host, names).join(" ");
    // For the main index, each tool's own setting comes before the other's.
    let pip_index = first(&["PIP_INDEX_URL", "UV_DEFAULT_INDEX", "UV_INDEX_URL"]);
    let uv_index = first(&["UV_DEFAULT_INDEX", "UV_INDEX_URL", "PIP_INDEX_URL"]);
    let extra = all(&["UV_INDEX", "UV_EXTRA_INDEX_URL", "PIP_EXTRA_INDEX_URL"]);
    let trusted = all(&["PIP_TRUSTED_HOST", "UV_INSECURE_HOST"]);

    let mut variables = Vec::new();
    for (name, value) in [
        ("PIP_INDEX_URL", &pip_index),
        ("UV_DEFAULT_INDEX", &uv_index),
        ("PIP_EXTRA_INDEX_URL", &extra),
        ("UV_INDEX", &extra),
        ("PIP_TRUSTED_HOST", &trusted),
        ("UV_INSECURE_HOST", &trusted),
    ] {
        if !value.is_empty() {
            variables.push((name.to_owned(), value.clone()));
        }
    }
    variables
}

/// The words in the values of these variables, each in a form that both tools accept.
fn words(host: &Host, names: &[&str]) -> Vec<String> {
    let mut words = Vec::new();
    for value in names.iter().filter_map(|&name| host.get(name)) {
        for word in value.split_whitespace() {
            words.push(plain_url(word, host));
        }
    }
    words
}

/// uv accepts `name=url`, and takes that index's credentials from variables. pip does neither, so
/// the name is dropped and the credentials are put into the URL.
fn plain_url(index: &str, host: &Host) -> String {
    match index.split_once('=') {
        // With a colon before it, the equals sign is part of a URL.
        Some((name, address)) if !name.contains(':') => {
            with_credentials(name, address, host).unwrap_or_else(|| address.to_owned())
        }
        _ => index.to_owned(),
    }
}

fn with_credentials(name: &str, address: &str, host: &Host) -> Option<String> {
    let name = name
        .to_uppercase()
        .replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    let credential = |part: &str| {
        let value = host.get(&format!("UV_INDEX_{name}_{part}"))?;
        // `Url` escapes all that it must, except the percent sign.
        Some(value.replace('%', "%25"))
    };
    let mut url = Url::parse(address).ok()?;
    if let Some(username) = credential("USERNAME") {
        url.set_username(&username).ok()?;
    }
    if let Some(password) = credential("PASSWORD") {
        url.set_password(Some(&password)).ok()?;
    }
    Some(url.into())
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    fn passed_on(host: &[(&str, &str)]) -> BTreeMap<String, String> {
        let host = host
            .iter()
            .map(|&(name, value)| (name.to_owned(), value.to_owned()))
            .collect();
        variables(&host).into_iter().collect()
    }

    #[rstest]
    #[case::named(&[("UV_DEFAULT_INDEX", "ours=http://a/")], "http://a/", "http://a/")]
    #[case::equals_sign_in_url(
        &[("UV_DEFAULT_INDEX", "http://a/?b=c")],
        "http://a/?b=c",
        "http://a/?b=c"
    )]
    #[case::newer_name_wins(
        &[("UV_DEFAULT_INDEX", "http://a"), ("UV_INDEX_URL", "http://b")],
        "http://a",
        "http://a"
    )]
    #[case::each_its_own(
        &[("UV_DEFAULT_INDEX", "http://a"), ("PIP_INDEX_URL", "http://b")],
        "http://b",
        "http://a"
    )]
    fn the_main_index_reaches_both_tools(
        #[case] host: &[(&str, &str)],
        #[case] pip: &str,
        #[case] uv: &str,
    ) {
        let passed = passed_on(host);
        assert_eq!(
            (&*passed["PIP_INDEX_URL"], &*passed["UV_DEFAULT_INDEX"]),
            (pip, uv)
        );
    }

    #[test]
    fn further_indexes_reach_both_tools_with_their_credentials() {
        let passed = passed_on(&[
            ("PIP_EXTRA_INDEX_URL", "http://c/"),
            ("UV_INDEX", "our-own=http://a/simple http://b/"),
            ("UV_INDEX_OUR_OWN_USERNAME", "me"),
            ("UV_INDEX_OUR_OWN_PASSWORD", "p@ss %41"),
        ]);
        assert_eq!(
            passed["UV_INDEX"],
            "http://me:p%40ss%20%2541@a/simple http://b/ http://c/"
        );
        assert_eq!(passed["PIP_EXTRA_INDEX_URL"], passed["UV_INDEX"]);
        assert!(!passed.contains_key("PIP_INDEX_URL"));
    }
}
