//! Written out, since any of `encoding_rs`'s decoders brings the tables of all into the playground.

use crate::diagnostic::{Code, Diagnostic};

/// How much of a file's start is enough to tell its encoding.
const SAMPLE: usize = 4096;

/// The bytes from 0x80 to 0x9f, which are all that Windows-1252 has apart from Latin-1.
const WINDOWS_1252: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8d}', 'Ž', '\u{8f}',
    '\u{90}', '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9d}', 'ž', 'Ÿ',
];

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    /// With the way from two bytes to a unit.
    Utf16(fn([u8; 2]) -> u16),
}

/// The text of a file in UTF-8, UTF-16 or Windows-1252, without its byte order mark.
pub(crate) fn decode(mut bytes: Vec<u8>) -> Result<String, Diagnostic> {
    let (encoding, mark) = match bytes[..] {
        [0xef, 0xbb, 0xbf, ..] => (Encoding::Utf8, 3),
        [0xff, 0xfe, ..] => (Encoding::Utf16(u16::from_le_bytes), 2),
        [0xfe, 0xff, ..] => (Encoding::Utf16(u16::from_be_bytes), 2),
        _ => (unmarked(&bytes), 0),
    };
    bytes.drain(..mark);
    let text = match encoding {
        Encoding::Utf8 => String::from_utf8(bytes).unwrap_or_else(|error| mend(error.as_bytes())),
        Encoding::Utf16(unit) => {
            let (pairs, []) = bytes.as_chunks::<2>() else { return Err(not_text()) };
            let characters = char::decode_utf16(pairs.iter().copied().map(unit));
            characters.collect::<Result<_, _>>().map_err(|_| not_text())?
        }
    };
    if is_binary(&text) { Err(not_text()) } else { Ok(text) }
}

/// Mostly-ASCII text in UTF-16 has a zero in every other byte.
fn unmarked(bytes: &[u8]) -> Encoding {
    let (units, _) = bytes[..bytes.len().min(SAMPLE)].as_chunks::<2>();
    let zeros = |side: usize| units.iter().filter(|unit| unit[side] == 0).count();
    match (zeros(0), zeros(1)) {
        (first, second) if second > 4 * first + units.len() / 4 => {
            Encoding::Utf16(u16::from_le_bytes)
        }
        (first, second) if first > 4 * second + units.len() / 4 => {
            Encoding::Utf16(u16::from_be_bytes)
        }
        _ => Encoding::Utf8,
    }
}

/// Goes line by line, because a title typed in one editor may sit above rows pasted from another.
fn mend(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        match str::from_utf8(line) {
            Ok(line) => text.push_str(line),
            Err(_) => text.extend(line.iter().map(|&byte| match byte {
                0x80..0xa0 => WINDOWS_1252[usize::from(byte - 0x80)],
                _ => char::from(byte),
            })),
        }
    }
    text
}

/// A stray control character is a mistake to point at; many of them, or a zero, are no text at all.
fn is_binary(text: &str) -> bool {
    let is_odd = |c: &char| c.is_control() && !c.is_whitespace() && *c != '\x1b';
    let odd = text.chars().take(SAMPLE).filter(is_odd).count();
    memchr::memchr(0, text.as_bytes()).is_some() || odd > 4 + text.len().min(SAMPLE) / 32
}

fn not_text() -> Diagnostic {
    Diagnostic::new(Code::NotText, "this file is not text")
        .help("save it as plain text; from a spreadsheet, save it as CSV")
}

#[cfg(test)]
#[test]
fn every_byte_of_windows_1252_reads_as_the_standard_has_it() {
    let bytes: Vec<u8> = (0x20..=0xff).collect();
    assert_eq!(mend(&bytes), encoding_rs::WINDOWS_1252.decode_without_bom_handling(&bytes).0);
}
