//! Unpacks zips that are not trusted: no path escapes its folder, and the total size is limited.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use bytesize::ByteSize;
use zip::ZipArchive;

use crate::meter::Stop;

/// Each file and folder counts as at least this many bytes, so that their number is limited too.
const BLOCK: u64 = 4 << 10;

pub(super) fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// The paths of a zip's files.
pub(super) fn names(path: &Path) -> io::Result<Vec<PathBuf>> {
    let archive = open(path)?;
    let names = archive.file_names().flatten().map(|name| name.replace('\\', "/"));
    Ok(names
        .filter(|name| !name.ends_with('/') && !name.starts_with(['/', '.']))
        .map(PathBuf::from)
        .collect())
}

/// Unpacks a zip into a new folder, and takes its size from `room`. Links, and paths that lead out
/// of the folder, are left out, and their names are returned.
pub(super) fn unpack(
    path: &Path,
    folder: &Path,
    room: &mut u64,
    stop: &Stop,
) -> io::Result<Vec<String>> {
    let (mut archive, mut left_out) = (open(path)?, Vec::new());
    let mut size: u64 = 0;
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index)?;
        let depth = entry.enclosed_name().map_or(1, |name| name.iter().count() as u64);
        size = size.saturating_add(entry.size().max(depth * BLOCK));
    }
    let too_large = || io::Error::other(format!("it unpacks to more than {}", ByteSize(*room)));
    *room = room.checked_sub(size).ok_or_else(too_large)?;
    fs::create_dir_all(folder)?;
    for index in 0..archive.len() {
        stop.check().map_err(|_| io::ErrorKind::Interrupted)?;
        let mut entry = archive.by_index(index)?;
        match entry.enclosed_name().filter(|_| !entry.is_symlink()).map(|name| folder.join(name)) {
            None => left_out.push(String::from_utf8_lossy(entry.name_raw()).into()),
            Some(to) if entry.is_dir() => fs::create_dir_all(to)?,
            Some(to) => {
                fs::create_dir_all(to.parent().unwrap_or(folder))?;
                // The size in an entry's header may be a lie.
                let size = entry.size();
                io::copy(&mut entry.by_ref().take(size), &mut File::create(to)?)?;
                if entry.read(&mut [0])? > 0 {
                    return Err(io::Error::other("a file in it is larger than its header says"));
                }
            }
        }
    }
    Ok(left_out)
}

fn open(path: &Path) -> io::Result<ZipArchive<BufReader<File>>> {
    Ok(ZipArchive::new(BufReader::new(File::open(path)?))?)
}
