//! The `salt-assay` binary, used as people use it, on real releases.

mod authoring;
mod bad_input;
mod cleanup;
mod labs;
mod scenario_files;
mod verdicts;
mod workspace;
