//! The steps of a scenario, with a file for each kind.
//!
//! A step is written as a mapping, such as `{stop: web/minion, timeout: 5}`. One key names its
//! action, and the others go with that. The file of that name here owns all about the kind: a
//! struct of its keys, whose doc comments are what editors show, and an [`Action`] that checks
//! them and carries the step out.
//!
//! | folder | holds |
//! | --- | --- |
//! | [`common`] | What every kind is built from: the trait, and what it is given and gives back. |
//! | [`expect`] | The keys of `expect` that judge text, JSON and state runs. |
//! | [`sequence`] | What reads, describes and runs a list of steps. It names no particular kind. |
//!
//! To add a kind, copy a short file such as `stop.rs`, and add one line to the list at the end of
//! this file. The messages for bad files and the JSON Schema follow from that.

pub mod common;
pub mod expect;
pub mod sequence;

use std::time::Duration;

use common::{Action, Checker, Context, Finding, KeySet, Shell};

use crate::error::Result;
use crate::plan::LabPlan;
use crate::yaml::{Problem, Yaml};

/// From a list of `module::Type`, declares each module and two enums with a variant for each:
/// [`Kind`], for a step that is still to be read, and [`AnyAction`], for one that has been checked.
/// Their methods only pass the call on to the type's [`Action`].
macro_rules! kinds_of_step {
    ($($module:ident::$action:ident,)+) => {
        $(mod $module;)+

        /// A kind of step.
        #[derive(Clone, Copy)]
        pub enum Kind {
            $($action,)+
        }

        impl Kind {
            pub const ALL: &[Self] = &[$(Self::$action,)+];

            /// The key that asks for this kind, which is also the name of its file.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$action => stringify!($module),)+
                }
            }

            pub fn keys(self) -> &'static KeySet {
                match self {
                    $(Self::$action => {
                        static KEYS: std::sync::OnceLock<KeySet> = std::sync::OnceLock::new();
                        KEYS.get_or_init(KeySet::of::<<$module::$action as Action>::Keys>)
                    })+
                }
            }

            pub fn check(self, step: &Yaml, checker: &mut Checker) -> Result<AnyAction, Problem> {
                Ok(match self {
                    $(Self::$action => AnyAction::$action(Action::check(step.read()?, checker)?),)+
                })
            }
        }

        /// What a step of any kind does.
        pub enum AnyAction {
            $($action($module::$action),)+
        }

        impl AnyAction {
            pub fn node(&self) -> &str {
                match self {
                    $(Self::$action(action) => action.node(),)+
                }
            }

            pub fn within(&self) -> Duration {
                match self {
                    $(Self::$action(action) => action.within(),)+
                }
            }

            pub fn leaves_lab_as_found(&self) -> bool {
                match self {
                    $(Self::$action(action) => action.leaves_lab_as_found(),)+
                }
            }

            pub fn prepare(&self, context: &mut Context) -> Result<()> {
                match self {
                    $(Self::$action(action) => action.prepare(context),)+
                }
            }

            pub fn as_shell(&self, plan: &LabPlan) -> Shell {
                match self {
                    $(Self::$action(action) => action.as_shell(plan),)+
                }
            }

            pub fn perform(&self, context: &mut Context) -> Result<Finding> {
                match self {
                    $(Self::$action(action) => action.perform(context),)+
                }
            }
        }
    };
}

// Messages and the schema list the kinds in this order.
kinds_of_step! {
    run::Run,
    start::Start,
    stop::Stop,
    restart::Restart,
    signal::Signal,
    event::Event,
    processes::Processes,
    log::Log,
    kill::Kill,
    cut::Cut,
    heal::Heal,
    freeze::Freeze,
    thaw::Thaw,
    readdress::Readdress,
    upgrade::Upgrade,
    apply::Apply,
    steady::Steady,
}
