//! Rewrites a script for `pz fmt` and `--bless`, in the encoding that it came in.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::diagnostic::{Code, Diagnostic, Source};
use crate::runtime::{FileKind, Files, Result, decode_source};

pub(crate) struct ScriptFile {
    path: PathBuf,
    bytes: Vec<u8>,
    pub source: Arc<Source>,
}

impl ScriptFile {
    pub(crate) fn read(files: &dyn Files, path: &Path) -> Result<Self> {
        let bytes = files.read_bytes(path, FileKind::Script)?;
        Ok(Self { path: path.into(), source: decode_source(path, bytes.clone())?, bytes })
    }

    pub(crate) fn replace(&self, files: &dyn Files, text: &str) -> Result {
        if files.read_bytes(&self.path, FileKind::Script)? != self.bytes {
            let message =
                format!("can't rewrite {}: it has changed since it was read", self.source.name);
            return Err(Diagnostic::new(Code::CannotWrite, message));
        }
        let marked = format!("\u{feff}{text}");
        let bytes: Vec<u8> = match self.bytes[..] {
            [0xFF, 0xFE, ..] => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            [0xFE, 0xFF, ..] => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            [0xEF, 0xBB, 0xBF, ..] => marked.into(),
            _ => text.into(),
        };
        files.write_bytes(&self.path, &bytes)
    }
}
