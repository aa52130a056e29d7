//! A writer that loses no failure.

use std::io::{self, Write};

/// Keeps a writer's first failure. The encoders do some of their writing as they are dropped,
/// where a failure would be ignored and leave a hole in the file.
pub struct CheckedWriter<W> {
    pub out: W,
    pub failure: Option<io::Error>,
}

impl<W> CheckedWriter<W> {
    fn remember(&mut self, error: io::Error) -> io::Error {
        let kind = error.kind();
        self.failure.get_or_insert(error);
        kind.into()
    }
}

impl<W: Write> Write for CheckedWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write_all(bytes).map(|()| bytes.len()).map_err(|error| self.remember(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush().map_err(|error| self.remember(error))
    }
}
