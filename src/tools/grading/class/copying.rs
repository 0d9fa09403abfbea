//! Copies a submission to where it is built, so that nothing touches the student's own files.
//!
//! Zips are unpacked, and an extra folder level is taken away. The copy holds no links.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use walkdir::WalkDir;

use super::{Submission, archive, common_folder, is_clutter};
use crate::meter::Stop;
use crate::tools::grading::Rubric;
use crate::tools::scratch::make_private;

/// The most that one student's zips may unpack to.
const MAX_UNPACKED: u64 = 256 << 20;
const MAX_FILES: usize = 50_000;
/// The endings of what a build makes.
const BUILT: [&str; 9] = ["", "o", "hi", "a", "so", "out", "exe", "class", "jar"];

#[derive(Default)]
pub(crate) struct HandedIn {
    /// By their paths in the copy.
    pub files: Vec<PathBuf>,
    /// A sentence on each thing that could not be copied.
    pub left_out: Vec<String>,
}

/// Where each file or folder is now, by its path in the copy.
type Layout = BTreeMap<PathBuf, PathBuf>;

/// An error is the grader's fault, such as a full disk. Zips are unpacked in `scratch`.
pub(crate) fn copy_submission(
    submission: &Submission,
    rubric: &Rubric<'_>,
    copy: &Path,
    scratch: &Path,
) -> io::Result<HandedIn> {
    let (sources, stop) = (Rubric::sources(&rubric.parts), rubric.stop);
    let words: Vec<&Path> =
        Rubric::words(&rubric.parts).map(|word| Path::new(word.trim_start_matches("./"))).collect();
    let mut copier =
        Copier { sources, words, scratch, stop, room: MAX_UNPACKED, zips: 0, left_out: Vec::new() };
    let mut layout = Layout::new();
    for (name, path) in &submission.uploads {
        layout = copier.lay_out(name, path, 0)?.into_iter().chain(layout).collect();
    }
    // Make and ghc trust a file that is newer than its source, so what a build makes looks old.
    let now = SystemTime::now() - Duration::from_secs(2);
    let mut files = Vec::new();
    for (name, from) in layout {
        stop.check().map_err(|_| ErrorKind::Interrupted)?;
        let is_built = BUILT.iter().any(|&ending| name.extension().unwrap_or_default() == ending)
            || rubric
                .parts
                .iter()
                .any(|part| part.run.iter().any(|word| Path::new(word).ends_with(&name)));
        let time = if is_built { now - Duration::from_secs(86_400) } else { now };
        let copied = copy_entry(&from, &copy.join(&name), time);
        if copier.forgive(&name, copied)?.is_some() && from.is_file() {
            files.push(name);
        }
    }
    Ok(HandedIn { files, left_out: copier.left_out })
}

struct Copier<'a> {
    sources: Vec<&'a Path>,
    words: Vec<&'a Path>,
    scratch: &'a Path,
    stop: &'a Stop,
    /// How much more may be unpacked.
    room: u64,
    zips: usize,
    left_out: Vec<String>,
}

impl Copier<'_> {
    /// `depth` counts the folders and zips that this one was found in.
    fn lay_out(&mut self, name: &Path, path: &Path, depth: usize) -> io::Result<Layout> {
        let mut folder = path.to_owned();
        if path.is_file() && archive::is_zip(name) {
            self.zips += 1;
            folder = self.scratch.join(format!("zip-{}", self.zips));
            let unpacked = archive::unpack(path, &folder, &mut self.room, self.stop);
            let Some(left_out) = self.forgive(name, unpacked)? else { return Ok(Layout::new()) };
            left_out.iter().for_each(|name| self.leave_out_link(name.as_ref()));
        } else if !path.is_dir() {
            return Ok(Layout::from([(name.into(), path.into())]));
        }
        let mut layout = self.list(&folder)?;
        let root = self.root(&layout);
        let (inside, outside): (Layout, Layout) =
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
    fn list(&mut self, folder: &Path) -> io::Result<Layout> {
        let (mut layout, folder) = (Layout::new(), folder.canonicalize()?);
        let mut entries = WalkDir::new(&folder).min_depth(1).follow_links(true).into_iter();
        while let Some(entry) = entries.next().filter(|_| layout.len() < MAX_FILES) {
            let path = entry
                .as_ref()
                .map_or_else(|cause| cause.path().unwrap_or(&folder), |entry| entry.path());
            let name = path.strip_prefix(&folder).unwrap_or(path).to_owned();
            let entry = entry
                .map_err(|cause| cause.into_io_error().unwrap_or(ErrorKind::InvalidData.into()));
            let Some(entry) = self.forgive(&name, entry)? else { continue };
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
    fn root(&self, layout: &Layout) -> PathBuf {
        let mut counts = BTreeMap::<&Path, usize>::new();
        for (name, source) in
            layout.keys().flat_map(|name| self.sources.iter().map(move |source| (name, source)))
        {
            if let Some(folder) =
                name.ancestors().nth(source.iter().count()).filter(|_| name.ends_with(source))
            {
                *counts.entry(folder).or_default() += 1;
            }
        }
        if let Some((folder, _)) = counts
            .into_iter()
            .max_by_key(|&(folder, count)| (count, Reverse(folder.iter().count())))
        {
            return folder.into();
        }
        let files: Vec<&Path> =
            layout.iter().filter(|(_, from)| from.is_file()).map(|(name, _)| &**name).collect();
        // A folder that the commands name, as in `make -C src`, is no extra level.
        let is_extra =
            |part: &&std::ffi::OsStr| !self.words.iter().any(|word| word.starts_with(part));
        common_folder(&files).iter().take_while(is_extra).collect()
    }

    fn leave_out_link(&mut self, name: &Path) {
        self.left_out
            .push(format!("{} was left out: it is a link, or leads outside.", name.display()));
    }

    /// Notes an error that the submission caused, and passes on any other.
    fn forgive<T>(&mut self, name: &Path, result: io::Result<T>) -> io::Result<Option<T>> {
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
        self.left_out.push(format!("{} could not be read: {cause}.", name.display()));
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
