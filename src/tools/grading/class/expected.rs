//! What the teacher's commands tell about the files that a student should hand in.

use std::path::Path;

use super::file_names::{folder_with, resembles};

/// In a command, a word with one of these extensions names a file that the student wrote.
const SOURCE_EXTENSIONS: &str =
    "hs lhs py js mjs cjs ts java kt scala c cc cpp cs go rs ml rb pl rkt lua sh pz";

pub(crate) struct ExpectedFiles<'a> {
    /// Every word of the commands that build and run.
    pub words: Vec<&'a str>,
    /// The words of the commands that run.
    pub run_words: Vec<&'a str>,
    /// The numbers of the parts, such as `04`.
    pub parts: Vec<String>,
}

impl<'a> ExpectedFiles<'a> {
    /// The source files that the commands name.
    pub(super) fn sources(&self) -> impl Iterator<Item = &'a Path> {
        self.words.iter().filter_map(|word| as_source(word))
    }

    /// Whether this file could be a student's work, in some folder.
    pub(super) fn is_work(&self, file: &Path) -> bool {
        self.sources().any(|source| folder_with(file, source).is_some())
            || (self.has_placeholder() && is_source(file))
    }

    /// Whether the commands could run in a folder with these files, as they are.
    pub(super) fn is_met_by(&self, files: &[&Path]) -> bool {
        let is_here = |file: &Path| self.sources().any(|source| resembles(file, source));
        files.iter().copied().any(is_here)
            || (self.has_placeholder()
                && self.parts.iter().any(|it| only_file(files, it).is_some()))
    }

    fn has_placeholder(&self) -> bool {
        self.words.iter().any(|word| word.contains("{file}"))
    }
}

/// What `{file}` stands for: the only file, the only source, or the only source with the part's
/// number in its name.
pub(crate) fn only_file<'f>(files: &[&'f Path], part: &str) -> Option<&'f Path> {
    let sources: Vec<&Path> = files.iter().copied().filter(|file| is_source(file)).collect();
    // The last number of two digits counts, since `csce322a03part01.hs` is not for part 03.
    let is_numbered = |file: &&Path| {
        let name = file.to_string_lossy();
        name.rsplit(|c: char| !c.is_ascii_digit()).find(|digits| digits.len() == 2) == Some(part)
    };
    let numbered: Vec<&Path> = sources.iter().copied().filter(is_numbered).collect();
    [files, &sources, &numbered].into_iter().find(|files| files.len() == 1).map(|files| files[0])
}

/// The student's file that a command's word names, if it names one.
pub(crate) fn as_source(word: &str) -> Option<&Path> {
    let is_plain = !word.starts_with(['-', '/']) && !word.contains([' ', '*', '=', '{']);
    Some(Path::new(word.trim_start_matches("./"))).filter(|file| is_plain && is_source(file))
}

fn is_source(file: &Path) -> bool {
    file.extension().is_some_and(|it| SOURCE_EXTENSIONS.split(' ').any(|known| it == known))
}
