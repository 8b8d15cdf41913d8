//! The `salt-assay` binary, used as people use it, on real releases.

mod abuse;
mod authoring;
mod bad_input;
mod catalog;
mod checks;
mod cleanup;
mod comparing;
mod cost;
mod coverage;
mod engines;
mod explore;
mod false_verdicts;
mod installs;
mod labs;
mod logging;
mod long_checks;
mod out_folder;
mod pipelines;
mod relay;
mod released;
mod releases;
mod reports;
mod scenario_files;
mod stale_results;
mod verdicts;
mod workspace;
