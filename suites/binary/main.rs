//! The `salt-assay` binary, used as people use it, on real releases.

mod authoring;
mod bad_input;
mod catalog;
mod cleanup;
mod labs;
mod pipelines;
mod releases;
mod reports;
mod scenario_files;
mod verdicts;
mod workspace;
