//! Copies a submission to where it is built, so that nothing touches the student's own files.
//!
//! Zips are unpacked, an extra folder level is removed, and a file such as `P (1).py` gets the name
//! that the commands expect. The copy holds no links.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use walkdir::WalkDir;

use super::file_names::{folder_with, resembles};
use super::{ExpectedFiles, Submission, archive, common_folder, is_clutter};
use crate::diagnostic::nearest;
use crate::meter::Stop;
use crate::tools::scratch::make_private;

/// The most that one student's zips may unpack to.
const MAX_UNPACKED: u64 = 256 << 20;
const MAX_FILES: usize = 50_000;
/// The extensions of what a build makes.
const BUILT: [&str; 9] = ["", "o", "hi", "a", "so", "out", "exe", "class", "jar"];

/// What a submission's copy holds, and what it lacks.
#[derive(Default)]
pub(crate) struct HandedIn {
    /// By their paths in the copy.
    pub files: Vec<PathBuf>,
    /// The student's name for each file that was renamed to what a command expects.
    pub original_names: BTreeMap<PathBuf, PathBuf>,
    /// Each thing that could not be copied, and the rest of a sentence that says why.
    pub left_out: Vec<(PathBuf, String)>,
}

impl HandedIn {
    /// Whether `wanted` may be in something that could not be copied.
    pub(crate) fn may_have_lost(&self, wanted: &Path) -> bool {
        self.left_out.iter().any(|(name, _)| {
            self.files.is_empty() || archive::is_zip(name) || folder_with(name, wanted).is_some()
        })
    }

    /// The files that the student may have meant as `wanted`.
    pub(crate) fn similar_to(&self, wanted: &Path) -> Vec<&str> {
        let names = self.files.iter().filter_map(|file| file.to_str());
        let copies = names.clone().filter(|name| folder_with(name.as_ref(), wanted).is_some());
        let copies: Vec<&str> = copies.collect();
        let misspelled = nearest(&wanted.to_string_lossy(), names);
        if copies.is_empty() { misspelled.into_iter().collect() } else { copies }
    }
}

/// Where each file or folder is now, by its path in the copy.
type CopyPlan = BTreeMap<PathBuf, PathBuf>;

/// An error is the grader's fault, such as a full disk. Zips are unpacked in `scratch`.
pub(crate) fn copy_submission(
    submission: &Submission,
    expected: &ExpectedFiles<'_>,
    copy: &Path,
    scratch: &Path,
    stop: &Stop,
) -> io::Result<HandedIn> {
    let sources: Vec<&Path> = expected.sources().collect();
    let mut copier =
        Copier { sources, expected, scratch, stop, room: MAX_UNPACKED, zips: 0, left_out: vec![] };
    let mut layout = CopyPlan::new();
    for (name, path) in &submission.uploads {
        layout = copier.lay_out(name, path, 0)?.into_iter().chain(layout).collect();
    }
    let original_names = restore_names(&mut layout, &copier.sources);
    // make and ghc reuse a program or an object file that is newer than its source. So any that
    // were handed in are dated a day earlier.
    let now = SystemTime::now() - Duration::from_secs(2);
    let mut files = Vec::new();
    for (name, from) in layout {
        stop.check().map_err(|_| ErrorKind::Interrupted)?;
        let is_built = BUILT.iter().any(|&ending| name.extension().unwrap_or_default() == ending)
            || expected.run_words.iter().any(|word| Path::new(word).ends_with(&name));
        let time = if is_built { now - Duration::from_secs(86_400) } else { now };
        let copied = copy_entry(&from, &copy.join(&name), time);
        if copier.tolerate(&name, copied)?.is_some() && from.is_file() {
            files.push(name);
        }
    }
    Ok(HandedIn { files, original_names, left_out: copier.left_out })
}

/// Where a source is absent and just one file resembles it, renames that file. Returns the old names
/// by the new.
fn restore_names(layout: &mut CopyPlan, sources: &[&Path]) -> BTreeMap<PathBuf, PathBuf> {
    let mut original_names = BTreeMap::new();
    for &source in sources {
        let mut similar = layout.iter().filter(|(name, from)| {
            resembles(name, source) && !sources.contains(&name.as_path()) && from.is_file()
        });
        if let (Some((name, from)), None) = (similar.next(), similar.next())
            && !layout.contains_key(source)
        {
            let (name, from) = (name.clone(), from.clone());
            layout.remove(&name);
            layout.insert(source.into(), from);
            original_names.insert(source.into(), name);
        }
    }
    original_names
}

struct Copier<'a> {
    sources: Vec<&'a Path>,
    expected: &'a ExpectedFiles<'a>,
    scratch: &'a Path,
    stop: &'a Stop,
    /// How much more may be unpacked.
    room: u64,
    zips: usize,
    left_out: Vec<(PathBuf, String)>,
}

impl Copier<'_> {
    /// `depth` counts the folders and zips that this one was found in.
    fn lay_out(&mut self, name: &Path, path: &Path, depth: usize) -> io::Result<CopyPlan> {
        let mut folder = path.to_owned();
        if path.is_file() && archive::is_zip(name) {
            self.zips += 1;
            folder = self.scratch.join(format!("zip-{}", self.zips));
            let unpacked = archive::unpack(path, &folder, &mut self.room, self.stop);
            let Some(left_out) = self.tolerate(name, unpacked)? else { return Ok(CopyPlan::new()) };
            left_out.iter().for_each(|name| self.leave_out_link(name.as_ref()));
        } else if !path.is_dir() {
            return Ok(CopyPlan::from([(name.into(), path.into())]));
        }
        let mut layout = self.list(&folder)?;
        let root = self.root(&layout);
        let (inside, outside): (CopyPlan, CopyPlan) =
            layout.into_iter().partition(|(name, _)| name.starts_with(&root));
        let raised = inside
            .into_iter()
            .filter_map(|(name, from)| Some((name.strip_prefix(&root).ok()?.into(), from)));
        layout = raised.chain(outside).collect();
        if depth < 2 && !self.sources.iter().any(|&source| layout.contains_key(source)) {
            for (name, from) in layout.clone().iter().filter(|(name, _)| archive::is_zip(name)) {
                layout.remove(name);
                layout = self.lay_out(name, from, depth + 1)?.into_iter().chain(layout).collect();
            }
        }
        Ok(layout)
    }

    /// All that is in a folder. A link counts only if it stays inside.
    fn list(&mut self, folder: &Path) -> io::Result<CopyPlan> {
        let (mut layout, folder) = (CopyPlan::new(), folder.canonicalize()?);
        let mut entries = WalkDir::new(&folder).min_depth(1).follow_links(true).into_iter();
        while let Some(entry) = entries.next().filter(|_| layout.len() < MAX_FILES) {
            let path = entry
                .as_ref()
                .map_or_else(|cause| cause.path().unwrap_or(&folder), |entry| entry.path());
            let name = path.strip_prefix(&folder).unwrap_or(path).to_owned();
            let entry = entry
                .map_err(|cause| cause.into_io_error().unwrap_or(ErrorKind::InvalidData.into()));
            let Some(entry) = self.tolerate(&name, entry)? else { continue };
            let is_inside = entry.path().canonicalize().is_ok_and(|real| real.starts_with(&folder));
            let is_folder = entry.file_type().is_dir();
            if is_inside && !is_clutter(&name) && (is_folder || entry.file_type().is_file()) {
                layout.insert(name, entry.into_path());
                continue;
            }
            if !is_inside {
                self.leave_out_link(&name);
            }
            if is_folder {
                entries.skip_current_dir();
            }
        }
        Ok(layout)
    }

    /// The folder that the student worked in: the one with most of the files that the commands
    /// name, or else the one that holds everything.
    fn root(&self, layout: &CopyPlan) -> PathBuf {
        // For each folder, how many files have exactly such a name, and how many resemble one.
        let mut counts = BTreeMap::<&Path, (usize, usize)>::new();
        for name in layout.keys() {
            for source in &self.sources {
                if let Some(folder) = folder_with(name, source) {
                    let (exact, similar) = counts.entry(folder).or_default();
                    *(if name.ends_with(source) { exact } else { similar }) += 1;
                }
            }
        }
        let best =
            counts.into_iter().max_by_key(|&(it, count)| (count, Reverse(it.iter().count())));
        if let Some((folder, _)) = best {
            return folder.into();
        }
        let files: Vec<&Path> =
            layout.iter().filter(|(_, from)| from.is_file()).map(|(name, _)| &**name).collect();
        // A folder that the commands name, as in `make -C src`, is no extra level.
        let words = self.expected.words.iter().map(|word| Path::new(word.trim_start_matches("./")));
        let levels = common_folder(&files).iter();
        levels.take_while(|level| !words.clone().any(|word| word.starts_with(level))).collect()
    }

    fn leave_out_link(&mut self, name: &Path) {
        self.left_out.push((name.into(), "was left out: it is a link, or leads outside".into()));
    }

    /// Notes an error that the submission caused, and passes on any other.
    fn tolerate<T>(&mut self, name: &Path, result: io::Result<T>) -> io::Result<Option<T>> {
        use ErrorKind::{
            AlreadyExists, Interrupted, InvalidFilename, IsADirectory, NotADirectory, NotFound,
            PermissionDenied,
        };
        let Err(cause) = result else { return result.map(Some) };
        match cause.kind() {
            AlreadyExists | InvalidFilename | IsADirectory | NotADirectory | NotFound
            | PermissionDenied => {}
            kind if kind == Interrupted || cause.raw_os_error().is_some() => return Err(cause),
            _ => {}
        }
        self.left_out.push((name.into(), format!("could not be read: {cause}")));
        Ok(None)
    }
}

fn copy_entry(from: &Path, to: &Path, time: SystemTime) -> io::Result<()> {
    if from.is_dir() {
        return fs::create_dir_all(to);
    }
    // Opening a named pipe would wait for ever.
    if !from.is_file() {
        return Err(ErrorKind::InvalidInput.into());
    }
    let (mut original, mut copy) = (File::open(from)?, File::create_new(to)?);
    io::copy(&mut original, &mut copy)?;
    make_private(to)?;
    copy.set_modified(time)
}
