//! The `salt-assay` binary, used as people use it, on real releases.

mod abuse;
mod authoring;
mod bad_input;
mod catalog;
mod cleanup;
mod engines;
mod installs;
mod labs;
mod out_folder;
mod pipelines;
mod relay;
mod released;
mod releases;
mod reports;
mod scenario_files;
mod verdicts;
mod workspace;
