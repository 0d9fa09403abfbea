//! Games to text, for `show`, `save`, `render` and the command line.

use std::path::{Path, PathBuf};

use super::{printing, replay};
use crate::diagnostic::{Code, Diagnostic};
use crate::formats::{self, Format, SvgOptions};
use crate::game::Game;
use crate::runtime::Result;

/// The format that `name` asks for, or else the one that the extension of `path` does.
pub fn format_for(name: Option<&str>, path: &Path) -> Result<Format> {
    let Some(name) = name else {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if ["png", "jpg", "jpeg", "gif", "pdf"].contains(&extension.as_str()) {
            let error =
                Diagnostic::new(Code::UnknownFormat, format!("pz can't write a .{extension} file"));
            return Err(error.help("save a picture as .svg, which any browser shows and prints"));
        }
        return Ok(Format::for_extension(&extension));
    };
    Format::named(name).ok_or_else(|| {
        let names = format_names();
        let error = Diagnostic::new(
            Code::UnknownFormat,
            format!("`{name}` is no format that can be written"),
        );
        error.help(format!("write one of: {}", names.join(", "))).suggest(name, names)
    })
}

/// The formats that can be written.
pub(super) fn format_names() -> Vec<&'static str> {
    Format::ALL.into_iter().filter(|format| format.is_writable()).map(Format::name).collect()
}

/// The files that hold one game saved at `path`, or several in a format for collections.
pub fn files(games: &[Game], format: Format, path: &Path) -> Result<Vec<(PathBuf, String)>> {
    let text = match (games, format, path.to_str()) {
        ([game], Format::Csv, Some(path)) => {
            let family = formats::files(game.board(), format, path)?;
            return Ok(family.into_iter().map(|(path, text)| (path.into(), text)).collect());
        }
        ([game], ..) => render(game, format)?,
        (_, Format::Grid, _) => formats::collection(games.iter().map(Game::board)),
        _ => games.iter().map(|game| render(game, format)).collect::<Result<_>>()?,
    };
    Ok(vec![(path.to_owned(), text)])
}

fn render(game: &Game, format: Format) -> Result<String> {
    match (format, game.board()) {
        (Format::Script, _) => replay::script(game),
        (Format::Svg, _) => Ok(printing::picture(game, &SvgOptions::default())),
        (_, board) => formats::write(board, format),
    }
}

/// The same for the screen, where a drawing need not be fit to read back.
pub fn view(game: &Game, format: Format) -> Result<String> {
    if format == Format::Grid { Ok(formats::drawing(game.board())) } else { render(game, format) }
}
