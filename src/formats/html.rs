//! The part of a page that holds its puzzles: their JSON, deflated, in base 64. The rest is `page/`'s.

use base64::prelude::{BASE64_STANDARD, Engine};
use miniz_oxide::{deflate, inflate};

use super::collector::Collector;
use super::json;
use super::options::{MAX_FILE_SIZE, Wanted};
use super::text::Slice;
use crate::diagnostic::{Code, Diagnostic, Source};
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

pub(crate) fn read(text: Slice<'_>, found: &mut Collector<'_>) -> Result<(), Diagnostic> {
    let Some(at) = text.text.find(OPENING) else {
        return Err(Diagnostic::new(Code::NoPuzzle, "this is no page that pz has written"));
    };
    let place = text.cut(at..at + OPENING.len());
    let damaged = || {
        Diagnostic::new(Code::BadFile, "the puzzles in this page are damaged or cut short")
            .label(place, "they should follow this")
            .help("save the page again from its puzzles")
    };
    let letters = text.after(place).text.bytes().take_while(|&byte| byte != b'<');
    let letters: Vec<u8> = letters.filter(|byte| !byte.is_ascii_whitespace()).collect();
    let bytes = BASE64_STANDARD.decode(letters).map_err(|_| damaged())?;
    let bytes =
        inflate::decompress_to_vec_zlib_with_limit(&bytes, MAX_FILE_SIZE).map_err(|cause| {
            if cause.status != inflate::TINFLStatus::HasMoreOutput {
                return damaged();
            }
            Diagnostic::new(Code::Limit, "the puzzles in this page unpack to more than 256 MiB")
                .label(place, "they follow this")
        })?;
    let name = format!("the puzzles in {}", found.source.name);
    let source = Source::new(name, String::from_utf8(bytes).map_err(|_| damaged())?);
    let mut inner = Collector::new(&source, found.kind, Wanted::Boards, found.stop);
    inner.watch = found.watch;
    let reading = json::read(Slice::whole(&source.text), &mut inner).and_then(|()| inner.finish());
    let boards = reading.map_err(|error| error.in_source(&source))?.boards;
    boards.into_iter().try_for_each(|board| found.add(board, text.span()))
}
