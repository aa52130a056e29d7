#![no_main]
//! A streamed matrix comes out as one that is run in memory does.

use gliderun::Resources;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let options = gliderun_fuzz::options();
    let in_bands = options.with_resources(Resources::default().with_threads(1).with_memory(8192));
    let Ok(mut matrix) = in_bands.stream(bytes, std::env::temp_dir()) else { return };
    let (format, mut streamed, mut whole) = (matrix.format(), Vec::new(), Vec::new());
    if matrix.size().height > 4096 || matrix.advance(3).is_err() {
        return;
    }
    matrix.write(&mut streamed, format).unwrap();
    let mut document = options.read(bytes).unwrap();
    document.universe_mut().advance(3).unwrap();
    document.write(&mut whole, format).unwrap();
    assert!(streamed == whole);
});
