//! Recognises a file whose name was changed on its way from the student: by Canvas, a browser or a
//! file manager.

use std::path::Path;

/// Whether `file` is `wanted`, apart from case and the marks of a copy. For `p.py`, these are
/// `P.py`, `p (1).py`, `p-1-2.py`, `p - Copy.py`, `p.py.txt` and `p-UUID.py`, but not `p_test.py`.
pub(super) fn resembles(file: &Path, wanted: &Path) -> bool {
    let [name, stem, extension] = [file.file_name(), wanted.file_stem(), wanted.extension()]
        .map(|part| part.unwrap_or_default().to_string_lossy().to_lowercase());
    let Some(rest) = name.strip_prefix(&stem) else { return false };
    let mut words = rest.split(['.', ' ', '-', '_', '+', '(', ')']);
    let is_mark = |word: &str| {
        ["", "copy", "txt", &extension].contains(&word) || is_number(word) || is_hex(word)
    };
    file.parent() == wanted.parent()
        && words.next() == Some("")
        && words.clone().any(|word| word == extension)
        && words.all(is_mark)
}

/// The folder in which `file` is, or resembles, the relative path `wanted`.
pub(super) fn folder_with<'a>(file: &'a Path, wanted: &Path) -> Option<&'a Path> {
    let folder = file.ancestors().nth(wanted.iter().count())?;
    resembles(file.strip_prefix(folder).ok()?, wanted).then_some(folder)
}

/// A stem without its last mark: the `-1` or the UUID that Canvas adds when a name is uploaded
/// again, or the ` (1)` of a browser. The `-01` of `part-01` is no such mark.
pub(super) fn without_copy_mark(stem: &str) -> Option<&str> {
    let is_count = |(_, count): &(&str, &str)| is_number(count) && !count.starts_with('0');
    let is_uuid = |(_, mark): &(&str, &str)| {
        mark.split('-').map(str::len).eq([0, 8, 4, 4, 4, 12]) && mark[1..].split('-').all(is_hex)
    };
    let uuid = stem.split_at_checked(stem.len().saturating_sub(37)).filter(is_uuid);
    let dashed = stem.rsplit_once('-').filter(is_count);
    let bracketed = stem.strip_suffix(')').and_then(|it| it.rsplit_once('(')).filter(is_count);
    uuid.or(dashed).or(bracketed).map(|(stem, _)| stem.trim_end_matches([' ', '+', '_']))
}

pub(super) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether it could be one of a UUID's groups.
fn is_hex(text: &str) -> bool {
    text.len() >= 4 && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}
