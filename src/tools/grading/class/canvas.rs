//! The names that Canvas gives the files of a download: `name_LATE_1001_5001_part01-1.hs`.

use std::path::PathBuf;

use super::file_names::{is_number, without_copy_mark};
use super::{ExpectedFiles, Submission};

pub(super) struct CanvasName<'a> {
    student: &'a str,
    is_late: bool,
    pub id: &'a str,
    /// Canvas numbers the uploads in the order in which they came.
    upload: u64,
    file: &'a str,
}

impl<'a> CanvasName<'a> {
    pub(super) fn parse(name: &'a str) -> Option<Self> {
        let is_id = |text: &str| text.len() >= 3 && is_number(text);
        name.match_indices('_').find_map(|(at, _)| {
            let (id, rest) = name[at + 1..].split_once('_').filter(|(id, _)| is_id(id))?;
            let (upload, file) = match rest.split_once('_') {
                Some((upload, file)) if is_id(upload) => (upload.parse().ok()?, file),
                // An answer that was typed in, or given as a link, is no upload.
                None if ["text.html", "link.html"].contains(&rest) => (0, rest),
                _ => return None,
            };
            let on_time = ["_LATE", "_late"].iter().find_map(|mark| name[..at].strip_suffix(mark));
            let student = on_time.unwrap_or(&name[..at]);
            Some(Self { student, is_late: on_time.is_some(), id, upload, file })
        })
    }

    /// Adds the file at `path` under its original name. Of two with one name, the later upload counts.
    pub(super) fn add_to(
        &self,
        submission: &mut Submission,
        path: PathBuf,
        expected: &ExpectedFiles<'_>,
    ) {
        (submission.name, submission.id) = (self.student.into(), self.id.into());
        submission.is_late = submission.is_late.max(Some(self.is_late));
        let kept =
            submission.uploads.entry(self.restored(expected)).or_insert_with(|| path.clone());
        let kept_name = super::last_part(kept);
        if CanvasName::parse(&kept_name).is_some_and(|kept| kept.upload < self.upload) {
            *kept = path;
        }
    }

    /// The file's name without the marks that repeated uploads add, unless a command names it so.
    fn restored(&self, expected: &ExpectedFiles<'_>) -> PathBuf {
        let (mut stem, extension) =
            self.file.split_at(self.file.rfind('.').unwrap_or(self.file.len()));
        while !expected.sources().any(|source| source.ends_with([stem, extension].concat()))
            && let Some(shorter) = without_copy_mark(stem)
        {
            stem = shorter;
        }
        [stem, extension].concat().into()
    }
}
