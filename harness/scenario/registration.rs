//! How a function becomes both a named test and an entry of the catalog.
//!
//! The `inventory` crate collects a [`Registration`] for each case when the program starts, so no
//! list of scenarios has to be kept by hand. The macro also writes a test for Rust's own harness. A
//! target that uses `Catalog::test_main` has no such harness, and takes its tests from the catalog.

use super::Observation;
use crate::error::Result;
use crate::lab::Salt;

/// Makes a function a scenario. Its doc comment is its rule, and its top module is its suite.
/// The comment may end with the page of Salt's manual that promises it: `Manual: ref/peer.rst`.
///
/// Use it as `#[apply(scenario!)]`, below the doc comment. Each `#[case::NAME(ARGS)]` below that
/// makes a variation, whose arguments follow the first. The crate needs `rstest` for its tests,
/// and a `fn catalog() -> Catalog` at its root.
///
/// ```
/// use salt_assay::{Node, Observation, Result, Salt, Topology, apply, scenario};
///
/// /// A minion answers a ping, over either transport.
/// #[apply(scenario!)]
/// #[case::zeromq("transport: zeromq")]
/// #[case::tcp("transport: tcp")]
/// fn answers_a_ping(salt: &Salt, config: &str) -> Result<Observation> {
///     let master = Node::named("master").master(config);
///     let web = Node::named("web").minion(config);
///     let lab = Topology::of([master, web]).start(salt)?;
///
///     let ping = lab.node("master")?.sh("salt web test.ping --out=json");
///     Ok(Observation::of("answer", ping.output()?.answer()))
/// }
/// # fn main() {}
/// ```
#[macro_export]
#[allow(
    clippy::crate_in_macro_def,
    reason = "the catalog is the calling crate's"
)]
macro_rules! scenario {
    ($(#[doc = $rule:literal])+ fn $name:ident($($parameter:tt)*) -> $result:ty $body:block) => {
        $(#[doc = $rule])+
        fn $name($($parameter)*) -> $result $body

        $crate::scenario!(@register $name, "", concat!($($rule),+), $name);

        #[cfg(test)]
        mod $name {
            #[rstest::rstest]
            fn holds() {
                $crate::__macro_support::run_as_test(&crate::catalog(), module_path!(), "");
            }
        }
    };
    (
        $(#[doc = $rule:literal])+ $(#[case::$case:ident($($argument:expr),+)])+
        fn $name:ident($($parameter:tt)*) -> $result:ty $body:block
    ) => {
        $(#[doc = $rule])+
        fn $name($($parameter)*) -> $result $body

        $crate::scenario!(@cases $name, concat!($($rule),+), $($case($($argument),+))+);

        #[cfg(test)]
        mod $name {
            #[rstest::rstest]
            $(#[case::$case(stringify!($case))])+
            fn holds(#[case] case: &str) {
                $crate::__macro_support::run_as_test(&crate::catalog(), module_path!(), case);
            }
        }
    };
    (@cases $name:ident, $rule:expr, $($case:ident($($argument:expr),+))+) => {
        $($crate::scenario!(
            @register $name, stringify!($case), $rule, |salt| $name(salt, $($argument),+)
        );)+
    };
    (@register $name:ident, $case:expr, $rule:expr, $observe:expr) => {
        $crate::__macro_support::submit! {
            $crate::__macro_support::Registration {
                path: concat!(module_path!(), "::", stringify!($name)),
                case: $case,
                rule: $rule,
                observe: $observe,
            }
        }
    };
}

/// One case of a scenario function, as `scenario!` records it.
#[doc(hidden)]
pub struct Registration {
    /// The function's full path, beginning with its crate.
    pub path: &'static str,
    /// This is empty for a function that has no cases.
    pub case: &'static str,
    pub rule: &'static str,
    pub observe: fn(&Salt) -> Result<Observation>,
}

inventory::collect!(Registration);

impl Registration {
    /// `SUITE::FUNCTION[::CASE]`: the modules in between can change without renaming a scenario.
    pub(crate) fn name(path: &str, case: &str) -> String {
        let suite = path.split("::").nth(1).unwrap_or_default();
        let function = path.rsplit("::").next().unwrap_or_default();
        format!("{suite}::{function}::{case}")
            .trim_end_matches(':')
            .to_owned()
    }
}
