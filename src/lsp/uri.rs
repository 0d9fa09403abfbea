//! `file:` addresses and the paths that they name.

use std::path::{Path, PathBuf};

/// `None` for any other scheme, such as that of a text which has never been saved.
pub(super) fn path_of(uri: &str) -> Option<PathBuf> {
    let decoded = unescaped(uri.strip_prefix("file:")?);
    let local = ["//localhost/", "///"].iter().find_map(|host| decoded.strip_prefix(host));
    // On Windows a path starts with its drive, and `//host/share` is one as it stands.
    let root = if cfg!(windows) { "" } else { "/" };
    Some(local.map_or_else(|| decoded.clone(), |path| format!("{root}{path}")).into())
}

pub(super) fn uri_of(path: &Path) -> String {
    let mut path = path.to_string_lossy().into_owned();
    if cfg!(windows) {
        path = path.replace(r"\\?\UNC", r"\").replace(r"\\?\", "").replace('\\', "/");
    }
    let before = if path.starts_with("//") {
        ""
    } else if path.starts_with('/') {
        "//"
    } else {
        "///"
    };
    format!("file:{before}{}", path.bytes().map(escaped).collect::<String>())
}

fn escaped(byte: u8) -> String {
    let is_plain = byte.is_ascii_alphanumeric() || b"/-._~:".contains(&byte);
    if is_plain { char::from(byte).into() } else { format!("%{byte:02X}") }
}

fn unescaped(text: &str) -> String {
    let mut parts = text.split('%');
    let mut bytes = parts.next().unwrap_or_default().as_bytes().to_vec();
    for part in parts {
        let byte = part.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok());
        bytes.push(byte.unwrap_or(b'%'));
        bytes.extend(part.bytes().skip(if byte.is_some() { 2 } else { 0 }));
    }
    String::from_utf8_lossy(&bytes).into()
}
