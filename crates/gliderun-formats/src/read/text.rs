//! Lines of text, as the readers judge them before they read on.

/// What text copied from a web page is indented with.
pub const NO_BREAK_SPACE: &[u8] = "\u{a0}".as_bytes();

/// The least that a sample holds of a longer input.
pub const SAMPLE_BYTES: usize = 1 << 15;

/// `line` without the blanks that a reader would skip around it.
pub fn trim(mut line: &[u8]) -> &[u8] {
    while let Some(rest) = line.trim_ascii().strip_prefix(NO_BREAK_SPACE) {
        line = rest;
    }
    line.trim_ascii()
}

/// Whether `text` starts with the mark of a comment. The line is then a comment, unless it is a row
/// of the table or picture that it stands in.
pub fn has_comment_mark(text: &[u8]) -> bool {
    matches!(text, [b'#', ..] | [b'/', b'/', ..])
}

/// The trimmed lines that are not blank.
pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(|&byte| byte == b'\n').map(trim).filter(|line| !line.is_empty())
}

/// The trimmed lines that are neither blank nor marked as comments.
pub fn content_lines(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    lines(text).filter(|line| !has_comment_mark(line))
}

/// `sample` without a last line that may be cut short.
pub fn whole_lines(sample: &[u8]) -> &[u8] {
    if sample.len() < SAMPLE_BYTES {
        return sample;
    }
    &sample[..memchr::memrchr(b'\n', sample).unwrap_or(0)]
}

/// Where `part`, a slice of `text`, starts in it.
pub fn offset_in(text: &[u8], part: &[u8]) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

pub fn starts_with_any_case(text: &[u8], prefix: &str) -> bool {
    text.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix.as_bytes()))
}

pub fn find_any_case(text: &[u8], wanted: &str) -> Option<usize> {
    text.windows(wanted.len()).position(|window| window.eq_ignore_ascii_case(wanted.as_bytes()))
}

/// `text` up to its first byte that is not UTF-8.
pub fn valid_start(text: &[u8]) -> &str {
    text.utf8_chunks().next().map_or("", |chunk| chunk.valid())
}

/// The numbers in `text`, if it holds nothing but whole numbers between blanks, commas and
/// semicolons.
pub fn integers(text: &[u8]) -> Option<Vec<i128>> {
    let text = str::from_utf8(text).ok()?;
    let words = text.split(|c: char| c.is_whitespace() || c == ',' || c == ';');
    words.filter(|word| !word.is_empty()).map(|word| word.parse().ok()).collect()
}
