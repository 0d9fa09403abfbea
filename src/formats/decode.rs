//! Bytes to text.

use crate::diagnostic::{Code, Diagnostic, Result};
use crate::meter::memory;

/// The text of a file in UTF-8, or in UTF-16 with a byte order mark. The mark is dropped.
pub(crate) fn decode(bytes: Vec<u8>) -> Result<String> {
    decode_part(&bytes, 0)
}

/// Decodes the part of a file that follows its first `lines_before` lines.
pub(super) fn decode_part(bytes: &[u8], lines_before: usize) -> Result<String> {
    memory::afford(bytes.len())?;
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let malformed = is_malformed.then(|| text.find(char::REPLACEMENT_CHARACTER)).flatten();
    let Some(at) = memchr::memchr(0, text.as_bytes()).into_iter().chain(malformed).min() else {
        return Ok(text.into_owned());
    };
    let line = lines_before + count_lines(text[..at].as_bytes()) + 1;
    Err(Diagnostic::new(Code::NotText, format!("line {line} is not {} text", encoding.name()))
        .help("save the file as plain text in UTF-8; from a spreadsheet, choose \"CSV UTF-8\""))
}

/// How many lines end in some bytes, whether in LF, CRLF or CR.
pub(super) fn count_lines(bytes: &[u8]) -> usize {
    let count = |ending| memchr::memchr_iter(ending, bytes).count();
    Some(count(b'\n')).filter(|&lines| lines > 0).unwrap_or_else(|| count(b'\r'))
}
