//! The compression of links: lz-string's base 64, which is LZW over UTF-16.
//!
//! The crate `lz-str` won't do, because it builds the whole text with no way to limit its size. The
//! text can grow with the square of the input, so a link of 300 KB can unpack to gigabytes.
//!
//! Here, every entry of the dictionary is a stretch of the text so far, so the
//! text's length is known, from the codes alone, before any of it is built.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::diagnostic::{Code, Diagnostic, Result};

/// The codes that bring in a new unit of 8 or of 16 bits, and the one that ends the text.
const NARROW: usize = 0;
const WIDE: usize = 1;
const END: usize = 2;

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

enum Phrase {
    Unit(u16),
    /// It may reach one unit past the end of the text so far.
    Copy(Range<usize>),
}

pub(crate) fn pack(text: &str) -> String {
    let mut bits: Vec<u8> = Vec::new();
    let mut put =
        |number: usize, width: u32| bits.extend((0..width).map(|at| (number >> at & 1) as u8));
    // Each entry by the one that it extends, if any, and the unit that it adds.
    let mut codes: FxHashMap<(Option<usize>, u16), usize> = FxHashMap::default();
    let (mut units, mut last) = (text.encode_utf16().peekable(), None);
    loop {
        let width = (END + codes.len() + usize::from(last.is_some())).ilog2() + 1;
        let Some(unit) = units.next() else { break put(END, width) };
        let known = codes.len();
        let mut code = *codes.entry((None, unit)).or_insert(END + known + 1);
        let is_new = codes.len() > known;
        if last.is_some() {
            codes.insert((last, unit), END + codes.len() + 1);
        }
        if is_new {
            let kind = if unit < 256 { NARROW } else { WIDE };
            put(kind, width);
            put(unit.into(), 8 << kind);
        } else {
            while let Some(&longer) = units.peek().and_then(|&next| codes.get(&(Some(code), next)))
            {
                code = longer;
                units.next();
            }
            put(code, width);
        }
        last = Some(code);
    }
    bits.resize(bits.len().next_multiple_of(24), 0);
    let digit =
        |six: &[u8]| DIGITS[six.iter().fold(0, |digit, &bit| digit << 1 | usize::from(bit))];
    bits.chunks(6).map(|six| char::from(digit(six))).collect()
}

/// Takes the text's length out of `room`.
pub(crate) fn unpack(packed: &str, room: &mut usize) -> Result<String> {
    *room -= decode(packed, *room, |_| {})?;
    let mut text = Vec::new();
    decode(packed, usize::MAX, |piece| match piece {
        Phrase::Unit(unit) => text.push(unit),
        Phrase::Copy(range) => range.for_each(|at| text.push(text[at])),
    })?;
    Ok(String::from_utf16_lossy(&text))
}

/// Hands over the pieces of the text, and returns its length.
fn decode(packed: &str, most: usize, mut take: impl FnMut(Phrase)) -> Result<usize> {
    let damaged = || {
        Diagnostic::new(Code::BadFile, "this f-puzzles link is damaged or cut short")
            .help("copy all of it again, on one line")
    };
    let mut bits = sextets(packed).flat_map(|six| (0..6).rev().map(move |bit| six >> bit & 1));
    let mut number = |width: u32| {
        (0..width).try_fold(0, |number, at| Some(number | usize::from(bits.next()?) << at))
    };
    let mut entries: Vec<Range<usize>> = vec![0..0; END + 1];
    let mut last: Range<usize> = 0..0;
    loop {
        // The entry for the last piece and the unit after it may be used before it is made.
        let highest = entries.len() - usize::from(last.is_empty());
        let code = number(highest.ilog2() + 1).ok_or_else(damaged)?;
        let (start, extended) = (last.end, last.start..last.end + 1);
        let length = match code {
            END => return Ok(start),
            NARROW | WIDE => {
                take(Phrase::Unit(number(8 << code).ok_or_else(damaged)? as u16));
                entries.push(start..start + 1);
                1
            }
            _ if code > highest => return Err(damaged()),
            _ => {
                let entry = entries.get(code).unwrap_or(&extended);
                take(Phrase::Copy(entry.clone()));
                entry.len()
            }
        };
        if !last.is_empty() {
            entries.push(extended);
        }
        last = start..start + length;
        if last.end > most {
            let message = "this would unpack to more than the limit of 256 MiB for a file";
            return Err(Diagnostic::new(Code::Limit, message));
        }
    }
}

/// The digits of base 64, up to the first other character, however a link has escaped them.
fn sextets(packed: &str) -> impl Iterator<Item = u8> {
    let mut bytes = packed.bytes();
    std::iter::from_fn(move || match bytes.next()? {
        byte @ b'A'..=b'Z' => Some(byte - b'A'),
        byte @ b'a'..=b'z' => Some(byte - b'a' + 26),
        byte @ b'0'..=b'9' => Some(byte - b'0' + 52),
        b'+' | b' ' => Some(62),
        b'/' | b'-' => Some(63),
        b'%' => match [bytes.next()?, bytes.next()?.to_ascii_uppercase()] {
            [b'2', b'B' | b'0'] => Some(62),
            [b'2', b'F'] => Some(63),
            _ => None,
        },
        _ => None,
    })
    .fuse()
}
