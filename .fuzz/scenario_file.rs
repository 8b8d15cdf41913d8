//! Any bytes are a scenario file, or a mistake that can be shown.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| salt_assay::__fuzz_support::read_scenario_file(bytes));
