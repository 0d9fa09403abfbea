use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::diagnostic::{Code, Diagnostic};

/// How much of a file's start is enough to tell its encoding.
const SAMPLE: usize = 4096;

/// The text of a file in UTF-8, UTF-16 or Windows-1252, without its byte order mark.
pub fn decode(mut bytes: Vec<u8>) -> Result<String, Diagnostic> {
    let (encoding, mark) = Encoding::for_bom(&bytes).unwrap_or_else(|| (unmarked(&bytes), 0));
    bytes.drain(..mark);
    let text = if encoding == UTF_8 {
        String::from_utf8(bytes).unwrap_or_else(|error| mend(error.as_bytes()))
    } else {
        let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes);
        text.ok_or_else(not_text)?.into_owned()
    };
    if is_binary(&text) { Err(not_text()) } else { Ok(text) }
}

/// Mostly-ASCII text in UTF-16 has a zero in every other byte.
fn unmarked(bytes: &[u8]) -> &'static Encoding {
    let (units, _) = bytes[..bytes.len().min(SAMPLE)].as_chunks::<2>();
    let zeros = |side: usize| units.iter().filter(|unit| unit[side] == 0).count();
    match (zeros(0), zeros(1)) {
        (first, second) if second > 4 * first + units.len() / 4 => UTF_16LE,
        (first, second) if first > 4 * second + units.len() / 4 => UTF_16BE,
        _ => UTF_8,
    }
}

/// Goes line by line, because a title typed in one editor may sit above rows pasted from another.
fn mend(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        match str::from_utf8(line) {
            Ok(line) => text.push_str(line),
            Err(_) => text.push_str(&WINDOWS_1252.decode_without_bom_handling(line).0),
        }
    }
    text
}

/// A stray control character is a mistake to point at; many of them, or a zero, are no text at all.
fn is_binary(text: &str) -> bool {
    let is_odd = |c: &char| c.is_control() && !c.is_whitespace() && *c != '\x1b';
    let odd = text.chars().take(SAMPLE).filter(is_odd).count();
    text.contains('\0') || odd > 4 + text.len().min(SAMPLE) / 32
}

fn not_text() -> Diagnostic {
    Diagnostic::new(Code::NotText, "this file is not text")
        .help("save it as plain text; from a spreadsheet, save it as CSV")
}
