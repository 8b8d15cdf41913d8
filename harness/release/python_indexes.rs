//! The host's Python package indexes, in the variables of both pip and uv.
//!
//! pip lists the releases and fetches the sdist, and uv installs the dependencies. A host is often set up for
//! only one of the two, so each tool is given the other's settings as well.

use std::collections::BTreeMap;

use url::Url;

/// `host` has the host's variables, and its pip.conf under the names of variables.
pub fn variables(host: &BTreeMap<String, String>) -> Vec<(String, String)> {
    let words = |names: &[&str]| -> Vec<String> {
        let values = names.iter().filter_map(|&name| host.get(name));
        values
            .flat_map(|value| value.split_whitespace())
            .map(|word| plain_url(word, host))
            .collect()
    };
    let first = |names: &[&str]| words(names).into_iter().next().unwrap_or_default();
    let extra = words(&["UV_INDEX", "UV_EXTRA_INDEX_URL", "PIP_EXTRA_INDEX_URL"]).join(" ");
    let trusted = words(&["PIP_TRUSTED_HOST", "UV_INSECURE_HOST"]).join(" ");
    let variables = [
        (
            "PIP_INDEX_URL",
            first(&["PIP_INDEX_URL", "UV_DEFAULT_INDEX", "UV_INDEX_URL"]),
        ),
        (
            "UV_DEFAULT_INDEX",
            first(&["UV_DEFAULT_INDEX", "UV_INDEX_URL", "PIP_INDEX_URL"]),
        ),
        ("PIP_EXTRA_INDEX_URL", extra.clone()),
        ("UV_INDEX", extra),
        ("PIP_TRUSTED_HOST", trusted.clone()),
        ("UV_INSECURE_HOST", trusted),
    ];
    variables
        .into_iter()
        .filter(|(_, value)| !value.is_empty())
        .map(|(name, value)| (name.to_owned(), value))
        .collect()
}

/// uv accepts `name=url`, and takes that index's credentials from variables. pip knows of neither.
fn plain_url(index: &str, host: &BTreeMap<String, String>) -> String {
    let Some((name, address)) = index
        .split_once('=')
        .filter(|(name, _)| !name.contains(':'))
    else {
        return index.to_owned();
    };
    let name = name
        .to_uppercase()
        .replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    // `Url` escapes all that it must except the percent sign.
    let credential = |part: &str| {
        host.get(&format!("UV_INDEX_{name}_{part}"))
            .map(|it| it.replace('%', "%25"))
    };
    let with_credentials = || {
        let mut url = Url::parse(address).ok()?;
        if let Some(username) = credential("USERNAME") {
            url.set_username(&username).ok()?;
        }
        if let Some(password) = credential("PASSWORD") {
            url.set_password(Some(&password)).ok()?;
        }
        Some(url.into())
    };
    with_credentials().unwrap_or_else(|| address.to_owned())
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
    #[case::equals_sign_in_url(&[("UV_DEFAULT_INDEX", "http://a/?b=c")], "http://a/?b=c", "http://a/?b=c")]
    #[case::newer_name_wins(&[("UV_DEFAULT_INDEX", "http://a"), ("UV_INDEX_URL", "http://b")], "http://a", "http://a")]
    #[case::each_its_own(&[("UV_DEFAULT_INDEX", "http://a"), ("PIP_INDEX_URL", "http://b")], "http://b", "http://a")]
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
