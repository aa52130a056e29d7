#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gliderun_fuzz::check(bytes, None));
