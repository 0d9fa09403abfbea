//! The part of a page that holds its puzzles: their JSON, deflated, in base 64. The rest is `page/`'s.

use base64::prelude::{BASE64_STANDARD, Engine};
use miniz_oxide::inflate::stream::{InflateState, inflate};
use miniz_oxide::{DataFormat, MZFlush, MZStatus, deflate};

use super::collector::Collector;
use super::json;
use super::options::{Hint, MAX_FILE_SIZE, ReadOptions};
use super::text::Slice;
use crate::diagnostic::{Code, Diagnostic, Result, Source};
use crate::meter::{Stop, memory};
use crate::rules::Board;

const OPENING: &str = r#"id="pz-puzzles">"#;

/// An element that a browser neither shows nor runs. Whatever the text is, it can't end that early.
pub(crate) fn packed(id: &str, text: &str) -> String {
    let bytes = deflate::compress_to_vec_zlib(text.as_bytes(), 7);
    format!(r#"<script type="text/plain" id="pz-{id}">{}</script>"#, BASE64_STANDARD.encode(bytes))
}

/// The element that [`read`] finds.
pub(crate) fn puzzles<'a>(boards: impl Iterator<Item = &'a Board>) -> String {
    packed("puzzles", &boards.map(json::write).collect::<String>())
}

pub(crate) fn starts(text: Slice<'_>) -> bool {
    text.text.starts_with('<') && text.text.contains(OPENING)
}

pub(crate) fn read(text: Slice<'_>, found: &mut Collector<'_>) -> Result {
    let Some(at) = text.text.find(OPENING) else {
        return Err(Diagnostic::new(Code::NoPuzzle, "this page was not written by pz"));
    };
    let place = text.cut(at..at + OPENING.len());
    let damaged = || {
        Diagnostic::at(Code::BadFile, place, "the puzzles in this page are damaged or cut short")
            .help("save the page again from its puzzles")
    };
    let letters = text.after(place).text.bytes().take_while(|&byte| byte != b'<');
    let letters: Vec<u8> = letters.filter(|byte| !byte.is_ascii_whitespace()).collect();
    let bytes = BASE64_STANDARD.decode(letters).map_err(|_| damaged())?;
    let bytes = inflated(&bytes, found.stop).map_err(|error| error.label(place, "here"))?;
    let json = bytes.and_then(|bytes| String::from_utf8(bytes).ok()).ok_or_else(damaged)?;
    let source = Source::new(format!("the puzzles in {}", found.source.name), json);
    let (hint, stop, watch) = (Hint { kind: found.kind, format: None }, found.stop, found.watch);
    let mut inner =
        Collector::new(&source, ReadOptions { hint, stop, watch, ..Default::default() });
    let reading = json::read(inner.text(), &mut inner).and_then(|()| inner.finish());
    let boards = reading.map_err(|error| error.in_source(&source))?.boards;
    boards.into_iter().try_for_each(|board| found.add(board, text.span()))
}

/// Unpacks a piece at a time, so that every limit holds on the way. `None` if the data is damaged.
fn inflated(mut packed: &[u8], stop: &Stop) -> Result<Option<Vec<u8>>> {
    let (mut state, mut piece) = (InflateState::new_boxed(DataFormat::Zlib), vec![0; 1 << 16]);
    let mut bytes = Vec::new();
    loop {
        stop.check()?;
        let step = inflate(&mut state, packed, &mut piece, MZFlush::None);
        if bytes.len() + step.bytes_written > MAX_FILE_SIZE {
            let message = "the puzzles in this page unpack to more than 256 MiB";
            return Err(Diagnostic::new(Code::Limit, message));
        }
        if bytes.capacity() - bytes.len() < step.bytes_written {
            memory::reserve(&mut bytes, step.bytes_written)?;
        }
        bytes.extend_from_slice(&piece[..step.bytes_written]);
        packed = &packed[step.bytes_consumed..];
        match step.status {
            Ok(MZStatus::Ok) => {}
            ended => return Ok((ended == Ok(MZStatus::StreamEnd)).then_some(bytes)),
        }
    }
}
