#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| liacl_fuzz::formats(text));
