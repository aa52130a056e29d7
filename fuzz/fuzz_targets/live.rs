#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let symbols = ["#", "O*", ".", "1", "█"][bytes.len() / 5 % 5];
    gliderun_fuzz::check_with(bytes, gliderun_fuzz::options().with_live(symbols).unwrap());
});
