//! Keeps `save` and `pz convert` from replacing work that pz could not write again.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::loading::{Loader, ScriptMark};
use super::{has_script_extension, replay};
use crate::diagnostic::{Code, Diagnostic, Source};
use crate::formats::{self, Format, Hint, ReadOptions, Reading, Wanted};
use crate::game::Game;
use crate::rules::Kind;
use crate::runtime::{FileKind, Result, Settings};

const RENAME: &str = "choose another name, or delete that file first";
const PUT_BACK: &str = "choose another name; or, to put this board back as level 2, run \
    `let levels = boards(PATH); levels[2] = board; save PATH, boards: levels`";
const KEEP_COMMENTS: &str = "pz saves a title and a story, but no comments; choose another name, \
    or take the comments out of that file first";

/// What `save` or `pz convert` is about to write.
pub(crate) struct Saving<'a> {
    pub games: &'a [Game],
    /// Whether they are meant as a whole collection, even if there is only one.
    pub is_a_list: bool,
    pub format: Format,
    /// Each path with its text. In `csv`, the files of moves and signs come before the rows.
    pub files: &'a [(PathBuf, String)],
    /// The file that is being converted.
    pub input: Option<&'a Path>,
}

impl Loader<'_> {
    /// Refuses a saving that would destroy something in the files that it replaces.
    pub(crate) fn check_replaceable(&mut self, saving: &Saving<'_>) -> Result {
        let files = self.host.files();
        let is_there = |path: &Path| path != Path::new("-") && files.is_file(path);
        let replaced = Vec::from_iter(saving.files.iter().filter(|(path, _)| is_there(path)));
        let input = saving.input.map(|input| files.identity(input));
        let is_onto_itself = replaced.iter().any(|(path, _)| Some(files.identity(path)) == input);
        for (path, text) in replaced {
            let files = self.host.files();
            let old = files.read_source(path, FileKind::Puzzle).ok();
            let old_text = old.as_ref().map(|old| &*old.text);
            let is_a_script = saving.format == Format::Script
                || ScriptMark::of(path, old_text.unwrap_or_default()).is_some()
                || has_script_extension(&files.identity(path));
            let is_a_companion = saving.files.last().is_some_and(|(last, _)| last != path);
            let (reason, help) = match &old {
                Some(old) if old.text == *text || old.text.trim().is_empty() => continue,
                _ if is_onto_itself => ("converting it onto itself could lose some of it", RENAME),
                Some(old) if is_a_script && self.is_saved_game(old) => continue,
                _ if is_a_script => ("it may be a script that someone wrote or edited", RENAME),
                Some(old) if is_a_companion && has_items(&old.text) && !has_items(text) => {
                    ("it has moves or signs, and this board has none", RENAME)
                }
                Some(old) if let Some(loss) = self.loss(old, path, text, saving) => loss,
                _ => continue,
            };
            self.settings.stop.check()?;
            let message = format!("pz won't replace {}, because {reason}", path.display());
            return Err(Diagnostic::new(Code::CannotWrite, message).help(help));
        }
        self.settings.stop.check()
    }

    /// Whether pz would write every line of a script again, if it saved the game that the script
    /// builds. Earlier releases differ only in JSON's version and keys, and in not marking titles.
    fn is_saved_game(&mut self, script: &Arc<Source>) -> bool {
        if script.text.lines().next() != Some(replay::FIRST_LINE) {
            return false;
        }
        let settings = Settings { trace: false, ..self.settings.clone() };
        let mut quiet = Loader { host: self.host, settings: &settings, warnings: self.warnings };
        // With no name, it may not read any file.
        let again = quiet.run(script, Path::new("")).and_then(|game| replay::script(&game));
        again.is_ok_and(|again| {
            let written: BTreeSet<&str> = again.lines().map(bare_line).collect();
            let mut lines = script.text.lines().map(bare_line).filter(|line| !line.is_empty());
            script.text.contains("\nexpect board") && lines.all(|line| written.contains(line))
        })
    }

    /// What a puzzle file would lose if it became `text`, and what to do about that.
    fn loss(
        &self,
        old: &Arc<Source>,
        path: &Path,
        text: &str,
        saving: &Saving<'_>,
    ) -> Option<(&'static str, &'static str)> {
        let read = |wanted| {
            [None, Some(Kind::Futoshiki), Some(Kind::Maze)].into_iter().find_map(|kind| {
                let (hint, stop) = (Hint { kind, format: None }, &self.settings.stop);
                formats::read(old, ReadOptions { hint, wanted, stop, ..Default::default() }).ok()
            })
        };
        let skips = |it: &Reading| it.warnings.iter().any(|it| it.code == Code::ScratchText);
        // `load` skips a solution under its puzzle, which is how pz itself saves such a pair.
        let is_a_saved_list = |reading: Reading| {
            let texts = reading.boards.iter().flat_map(|it| formats::write(it, Format::Grid));
            saving.is_a_list && !skips(&reading) || Vec::from_iter(texts).join("\n") == old.text
        };
        let is_origin = saving.games[0].origin.as_deref().map(AsRef::as_ref) == path.file_name();
        let reading = read(Wanted::One)?;
        if reading.boards.len() > 1 && !saving.is_a_list {
            Some(("it holds several puzzles, and this is only one", PUT_BACK))
        } else if skips(&reading)
            && (is_origin || !read(Wanted::Boards).is_some_and(is_a_saved_list))
        {
            Some(("it has text that `load` does not read", RENAME))
        } else {
            let is_lost = remarks(&old.text, &reading, saving.format).any(|it| !text.contains(it));
            is_lost.then_some(("its comments would be lost", KEEP_COMMENTS))
        }
    }
}

/// The comments and other remarks in a puzzle file, apart from titles that `format` can hold.
fn remarks<'a>(
    text: &'a str,
    reading: &'a Reading,
    format: Format,
) -> impl Iterator<Item = &'a str> {
    let (comment_marks, holds_titles): (&[&str], bool) = match format {
        Format::Html | Format::Json | Format::Svg | Format::Fpuzzles => (&[], true),
        Format::Grid | Format::Sokoban => (&["# "], true),
        _ => (&["# ", "-- ", "% "], false),
    };
    let bare = |line: &'a str| {
        line.trim_start_matches("Title:").trim_matches(|c: char| !c.is_alphanumeric())
    };
    let titles =
        reading.boards.iter().filter_map(|it| it.caption().title().filter(|_| holds_titles));
    let kept: BTreeSet<&str> = titles.map(bare).chain(Kind::ALL.map(Kind::name)).collect();
    let between = reading.remarks.iter().flat_map(|span| text[span.range()].lines());
    let comment = |line: &'a str| {
        let mut parts = comment_marks.iter().filter_map(|mark| line.split_once(mark));
        parts.find(|(before, _)| !before.ends_with(char::is_alphanumeric)).map(|(_, after)| after)
    };
    // The symbols of a row, as in `# x g #`, make no word.
    let has_a_word = |remark: &&str| {
        let mut runs = remark.split(|c: char| !c.is_alphabetic() || "xXgG".contains(c));
        runs.any(|run| run.len() > 1)
    };
    let remarks = between.chain(text.lines().filter_map(comment)).map(bare).filter(has_a_word);
    remarks.filter(move |remark| !kept.contains(remark))
}

/// A line of a saved game, without what differs between releases.
fn bare_line(line: &str) -> &str {
    let line = line.trim().trim_end_matches(',');
    if line.starts_with("\"version\":") { "" } else { line.trim_start_matches("title ") }
}

/// Whether a file of moves or signs has any. A 0 stands for no sign.
fn has_items(text: &str) -> bool {
    text.contains(|c: char| c.is_alphanumeric() && c != '0')
}
