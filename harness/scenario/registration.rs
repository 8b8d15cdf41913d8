//! How a function becomes both a named test and an entry of the catalog.

use super::Observation;
use crate::error::Result;
use crate::lab::Salt;

/// Makes a function a scenario. Its doc comment is its rule, and its top module is its suite.
///
/// Use it as `#[apply(scenario!)]`, below the doc comment. Each `#[case::NAME(ARGS)]` below that
/// makes a variation, whose arguments follow the first. The crate needs `rstest` for its tests,
/// and a `fn catalog() -> Catalog` at its root.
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
        $($crate::scenario!(@register $name, stringify!($case), $rule, |salt| $name(salt, $($argument),+));)+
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

#[doc(hidden)]
pub struct Registration {
    pub path: &'static str,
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
