//! Games to text, for `show`, `save`, `render` and the command line.

use std::path::{Path, PathBuf};

use super::{printing, replay};
use crate::diagnostic::{Code, Diagnostic};
use crate::formats::{self, Format, SvgOptions};
use crate::game::Game;
use crate::meter::Budget;
use crate::page;
use crate::rules::Sudoku;
use crate::runtime::Result;

/// The format that `name` asks for, or else the one that the extension of `path` does.
pub(crate) fn format_for(name: Option<&str>, path: &Path) -> Result<Format> {
    let Some(name) = name else {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if ["png", "jpg", "jpeg", "gif", "pdf"].contains(&extension.as_str()) {
            let message = format!("pz can't write a .{extension} file");
            return Err(Diagnostic::new(Code::UnknownFormat, message).help(
                "save a picture as .svg or a booklet as .html, and print it from a browser",
            ));
        }
        return Ok(Format::for_extension(&extension));
    };
    Format::named(name).ok_or_else(|| {
        let (names, message) = (format_names(), format!("`{name}` is not a format that pz writes"));
        let help = format!("write one of: {}", names.join(", "));
        Diagnostic::new(Code::UnknownFormat, message).help(help).suggest(name, names)
    })
}

/// The formats that can be written.
pub(super) fn format_names() -> Vec<&'static str> {
    Format::names(Format::is_writable)
}

/// How games are to be written.
pub(crate) struct Writer<'a> {
    pub format: Format,
    /// For a picture; a page takes its title from them too.
    pub options: &'a SvgOptions,
    /// For working out a page's answers.
    pub budget: Budget<'a>,
}

impl Writer<'_> {
    /// The files that hold some games saved at `path`.
    pub(crate) fn files(&self, games: &[Game], path: &Path) -> Result<Vec<(PathBuf, String)>> {
        if games.len() != 1 && !self.format.holds_collections() {
            let (format, number) = (self.format.name(), games.len());
            let message =
                format!("a file of format {format} holds one puzzle, and these are {number}");
            return Err(Diagnostic::new(Code::ManyPuzzles, message)
                .help("save each from a script, with `for b in boards(path) { … }`"));
        }
        let text = match (games, self.format, path.to_str()) {
            ([game], Format::Csv | Format::Result | Format::Rows, Some(path)) => {
                let family = formats::files(game.board(), self.format, path)?;
                return Ok(family.into_iter().map(|(path, text)| (path.into(), text)).collect());
            }
            (_, Format::Html, _) => self.page(games, path)?,
            (_, Format::Grid | Format::Sokoban, _) => {
                games.iter().map(|game| self.text(game)).collect::<Result<Vec<_>>>()?.join("\n")
            }
            _ => games.iter().map(|game| self.text(game)).collect::<Result<_>>()?,
        };
        Ok(vec![(path.to_owned(), text)])
    }

    /// A game for the screen, where a drawing need not be fit to read back.
    pub(crate) fn view(&self, game: &Game) -> Result<String> {
        let is_a_drawing = self.format == Format::Grid;
        if is_a_drawing { Ok(formats::drawing(game.board())) } else { self.text(game) }
    }

    fn text(&self, game: &Game) -> Result<String> {
        match self.format {
            Format::Script => replay::script(game),
            Format::Svg => {
                check_rules_are_told(game).map(|()| printing::picture(game, self.options))
            }
            Format::Html => self.page(std::slice::from_ref(game), Path::new("")),
            format => formats::write(game.board(), format),
        }
    }

    fn page(&self, games: &[Game], path: &Path) -> Result<String> {
        games.iter().try_for_each(check_rules_are_told)?;
        let boards: Vec<_> = games.iter().map(Game::board).collect();
        let file_stem = path.file_stem().unwrap_or_default().to_string_lossy();
        page::page(&boards, self.options.title.as_deref(), &file_stem, self.budget)
    }
}

fn check_rules_are_told(game: &Game) -> Result {
    game.board().sudoku().map_or(Ok(()), Sudoku::check_rules_are_told)
}
