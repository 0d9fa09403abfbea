//! Finds each student's submission in what a teacher has: folders, files and zips, or a whole
//! download from Canvas or Gradescope.

mod archive;
mod canvas;
mod copying;
mod expected;
mod file_names;
mod gradescope;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use canvas::CanvasName;
use chrono::{DateTime, FixedOffset};
pub(crate) use copying::HandedIn;
pub(super) use copying::copy_submission;
pub(crate) use expected::ExpectedFiles;
pub(super) use expected::{as_source, only_file};
use walkdir::WalkDir;

use crate::diagnostic::{Code, Diagnostic};
use crate::meter::Stop;
use crate::runtime::Result;

/// The most that a whole download may unpack to.
const MAX_DOWNLOAD: u64 = 4 << 30;

#[derive(Clone, Default)]
pub(crate) struct Submission {
    pub name: String,
    /// The student's number, or empty.
    pub id: String,
    pub is_late: Option<bool>,
    /// Each folder, file or zip that was handed in, by the name that the student gave it.
    pub uploads: BTreeMap<PathBuf, PathBuf>,
}

/// Downloads are unpacked in `scratch`.
pub(crate) fn find_submissions(
    paths: &[PathBuf],
    expected: &ExpectedFiles<'_>,
    due: Option<DateTime<FixedOffset>>,
    scratch: &Path,
    stop: &Stop,
) -> Result<Vec<Submission>> {
    let mut entries = Vec::new();
    for (index, path) in paths.iter().enumerate() {
        let unpacked = scratch.join(format!("download-{index}"));
        let opened = open_download(path, paths.len() == 1, expected, &unpacked, stop);
        stop.check()?;
        entries.extend(opened.map_err(|cause| unreadable(path, &cause))?);
    }
    entries.retain(|entry| !is_clutter(entry) && !entry.ends_with(gradescope::METADATA));

    // Each is keyed by its folder and its student, so that one student's files come together.
    let mut class = BTreeMap::<(PathBuf, String), Submission>::new();
    let mut exports = BTreeMap::new();
    for given in &entries {
        let path = given.canonicalize().map_err(|cause| unreadable(given, &cause))?;
        let (name, folder) = (last_part(given), path.parent().unwrap_or(&path).to_owned());
        if !exports.contains_key(&folder) {
            exports.insert(folder.clone(), gradescope::read_metadata(&folder, due)?);
        }
        let uploads = BTreeMap::from([(PathBuf::from(&name), path.clone())]);
        if let Some(students) = exports[&folder].get(&name).filter(|students| !students.is_empty())
        {
            for (index, student) in students.iter().enumerate() {
                let submission = Submission { uploads: uploads.clone(), ..student.clone() };
                class.insert((path.clone(), index.to_string()), submission);
            }
        } else if let Some(canvas) = CanvasName::parse(&name) {
            let submission = class.entry((folder, canvas.id.into())).or_default();
            canvas.add_to(submission, path, expected);
        } else {
            let is_twin = |other: &PathBuf| other != given && last_part(other) == name;
            let name = if entries.iter().any(is_twin) { whole_path(given) } else { name };
            let name = name.strip_suffix(".zip").unwrap_or(&name).into();
            class.insert(
                (path, String::new()),
                Submission { name, uploads, ..Submission::default() },
            );
        }
    }
    let mut class: Vec<_> = class.into_values().collect();
    class.sort_by_key(|submission| submission.name.to_lowercase());
    Ok(class)
}

/// The entries of a folder or a zip that holds a whole class. Any other path stands for itself.
fn open_download(
    path: &Path,
    is_alone: bool,
    expected: &ExpectedFiles<'_>,
    unpacked: &Path,
    stop: &Stop,
) -> io::Result<Vec<PathBuf>> {
    let is_folder = fs::metadata(path)?.is_dir();
    let files: Vec<PathBuf> = if is_folder {
        let entries = WalkDir::new(path).max_depth(5).into_iter().flatten();
        let files = entries.filter(|entry| !entry.file_type().is_dir());
        files.filter_map(|file| Some(file.path().strip_prefix(path).ok()?.into())).collect()
    } else if archive::is_zip(path) {
        // A damaged zip among several is one student's, and their feedback says so.
        archive::names(path).or_else(|cause| if is_alone { Err(cause) } else { Ok(Vec::new()) })?
    } else {
        Vec::new()
    };
    let files: Vec<&Path> =
        files.iter().map(PathBuf::as_path).filter(|file| !is_clutter(file)).collect();
    let root = common_folder(&files);
    let files: Vec<&Path> = files.iter().filter_map(|file| file.strip_prefix(root).ok()).collect();
    // An entry of a download is one student's, whatever they have put in it.
    let is_downloaded = CanvasName::parse(&last_part(path)).is_some()
        || (last_part(path).starts_with("submission_")
            && path.with_file_name(gradescope::METADATA).exists());
    if is_downloaded || !is_a_class(&files, is_alone, expected) {
        return Ok(vec![path.into()]);
    }
    if !is_folder {
        archive::unpack(path, unpacked, &mut { MAX_DOWNLOAD }, stop)?;
    }
    let entries = fs::read_dir(if is_folder { path } else { unpacked }.join(root))?;
    entries.map(|entry| Ok(entry?.path())).collect()
}

/// Whether these files are many students' rather than one's.
fn is_a_class(files: &[&Path], is_alone: bool, expected: &ExpectedFiles<'_>) -> bool {
    let top = |file: &&Path| file.iter().next().unwrap_or_default().to_string_lossy().into_owned();
    let tops: BTreeSet<String> = files.iter().map(top).collect();
    let on_canvas: BTreeSet<&str> =
        tops.iter().filter_map(|top| Some(CanvasName::parse(top)?.id)).collect();
    let work = files.iter().filter(|file| archive::is_zip(file) || expected.is_work(file));
    let with_work: BTreeSet<String> = work.map(top).collect();
    let is_download =
        tops.contains(gradescope::METADATA) || on_canvas.len() > usize::from(!is_alone);
    !files.iter().any(|file| expected.sources().any(|source| source == *file))
        && (is_download || (is_alone && with_work.len() > 1 && !expected.is_met_by(files)))
}

/// The deepest folder that holds all of the files.
fn common_folder<'a>(files: &[&'a Path]) -> &'a Path {
    let mut folders = files.first().into_iter().flat_map(|file| file.ancestors().skip(1));
    folders
        .find(|folder| files.iter().all(|file| file.starts_with(folder)))
        .unwrap_or(Path::new(""))
}

/// What macOS, Windows and git leave among a person's files.
fn is_clutter(path: &Path) -> bool {
    path.iter().map(|part| part.to_string_lossy()).any(|part| {
        part.starts_with("._") || ["__MACOSX", ".DS_Store", "Thumbs.db", ".git"].contains(&&*part)
    })
}

fn last_part(path: &Path) -> String {
    let whole = path.file_name().is_none().then(|| path.canonicalize().ok()).flatten();
    whole.as_deref().unwrap_or(path).file_name().unwrap_or_default().to_string_lossy().into()
}

/// `monday/ada` as `monday-ada`.
fn whole_path(path: &Path) -> String {
    let parts = path.components().filter(|part| matches!(part, Component::Normal(_)));
    parts.map(|part| part.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("-")
}

fn unreadable(path: &Path, cause: &dyn std::fmt::Display) -> Diagnostic {
    Diagnostic::new(Code::CannotRead, format!("can't read {}: {cause}", path.display()))
}
