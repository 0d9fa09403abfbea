use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::diagnostic::{Code, Diagnostic, Source};
use crate::runtime::{FileKind, Files, Result, decode_source};

/// A script that may be rewritten, in the encoding that it came in.
pub(crate) struct ScriptFile {
    path: PathBuf,
    bytes: Vec<u8>,
    pub source: Arc<Source>,
}

type Encode = fn(&str) -> Option<Vec<u8>>;

const ENCODINGS: [Encode; 4] = [
    |text| Some(text.into()),
    |text| Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
    |text| Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
    |text| match encoding_rs::WINDOWS_1252.encode(text) {
        (bytes, _, false) => Some(bytes.into()),
        _ => None,
    },
];

impl ScriptFile {
    pub(crate) fn read(files: &dyn Files, path: &Path) -> Result<Self> {
        let bytes = files.read_bytes(path, FileKind::Script)?;
        Ok(Self { path: path.into(), source: decode_source(path, bytes.clone())?, bytes })
    }

    pub(crate) fn replace(&self, files: &dyn Files, text: &str) -> Result {
        let refuse = |why: &str| {
            Diagnostic::new(Code::CannotWrite, format!("can't rewrite {}: {why}", self.source.name))
        };
        if files.read_bytes(&self.path, FileKind::Script)? != self.bytes {
            return Err(refuse("it has changed since it was read"));
        }
        // The encoding is whichever gives back the old bytes, after any byte order mark.
        let encoded = ENCODINGS.iter().find_map(|encode| {
            let mark = self
                .bytes
                .strip_suffix(&encode(&self.source.text)?[..])
                .filter(|mark| mark.len() <= 3)?;
            Some(encode(text).map(|bytes| [mark, &bytes].concat()))
        });
        let bytes = encoded.flatten().ok_or_else(|| {
            refuse("its encoding can't hold the new text").help("save it as UTF-8")
        })?;
        files.write_bytes(&self.path, &bytes)
    }
}
