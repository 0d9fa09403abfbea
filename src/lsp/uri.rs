//! Converts between `file:` URIs and paths, which `lsp-types` leaves to its users.
//!
//! `lsp-types` parses and decodes them. The `url` crate could do the rest too, but it would add 28
//! crates to the build, most of them for international host names.

use std::path::{Path, PathBuf};

use lsp_types::Uri;

/// `None` for any other scheme, such as that of a text which has never been saved.
pub(super) fn path_of(uri: &Uri) -> Option<PathBuf> {
    uri.scheme().filter(|scheme| scheme.eq_lowercase("file"))?;
    let path = uri.path().as_estr().decode().into_string_lossy();
    Some(match uri.authority().map(|it| it.as_str()) {
        // On Windows a local path starts with its drive.
        None | Some("" | "localhost") if cfg!(windows) => path.trim_start_matches('/').into(),
        None | Some("" | "localhost") => path.into_owned().into(),
        Some(host) => format!("//{host}{path}").into(),
    })
}

pub(super) fn uri_of(path: &Path) -> Option<Uri> {
    let mut path = path.to_string_lossy().into_owned();
    if cfg!(windows) {
        path = path.replace(r"\\?\UNC", r"\").replace(r"\\?\", "").replace('\\', "/");
    }
    let slashes = if path.starts_with("//") { "//" } else { "///" };
    format!("file:{slashes}{}", escaped(path.trim_start_matches('/'), "")).parse().ok()
}

/// Some editors leave characters such as `[` and `é` unescaped, which a strict parser refuses.
pub(super) fn parse(text: &str) -> Option<Uri> {
    text.parse().or_else(|_| escaped(text, "%").parse()).ok()
}

fn escaped(text: &str, also_plain: &str) -> String {
    let escape = |byte: u8| match char::from(byte) {
        c if c.is_ascii_alphanumeric() || "/-._~:".contains(c) || also_plain.contains(c) => {
            c.into()
        }
        _ => format!("%{byte:02X}"),
    };
    text.bytes().map(escape).collect()
}
