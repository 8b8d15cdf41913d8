//! Any text is a release spec, or a mistake that can be shown.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| salt_assay::__fuzz_support::read_spec(text));
