//! A game as an SVG picture, and the options of `save` and `render` that fit it for print.

use crate::diagnostic::Code;
use crate::formats::{self, Format, SvgOptions};
use crate::game::{Game, Step};
use crate::rules::{Played, Slide};
use crate::runtime::{Argument, Arguments, Parameter, Result, Value};

pub const TITLE: Parameter = Parameter::option("title");
pub const LABELS: Parameter = Parameter::option("labels");
pub const COLOUR: Parameter = Parameter::option("colour");

/// A grid as it is; a maze as its latest edit left it, with the slides since.
pub fn picture(game: &Game, options: &SvgOptions) -> String {
    let latest = game.steps().iter().rev().map_while(|step| match step {
        Step::Move(Played::Slid(slid)) => Some(slid.slide),
        _ => None,
    });
    let mut slides: Vec<Slide> = latest.collect();
    slides.reverse();
    formats::svg(game.undone(slides.len()).board(), &slides, options)
}

/// The picture that the options ask for, if any is given.
pub fn as_asked(game: &Game, format: Format, args: Arguments<'_>) -> Result<Option<String>> {
    let [title, labels, colour] = [TITLE, LABELS, COLOUR].map(|option| args.optional(option));
    let Some(first) = title.or(labels).or(colour) else { return Ok(None) };
    if format != Format::Svg {
        let message = format!("this option is for `svg`, but the format is `{}`", format.name());
        return Err(first.error(Code::BadValue, message));
    }
    let title = match title.map(|title| (title, title.value)) {
        None | Some((_, Value::Bool(false))) => None,
        Some((_, Value::Bool(true))) => game.board().caption().title().map(String::from),
        Some((title, _)) => {
            Some(title.text().map_err(|_| title.is_not("a string, or `true`"))?.into())
        }
    };
    let is_on = |option: Option<Argument<'_>>| option.map_or(Ok(false), Argument::boolean);
    let options =
        SvgOptions { title, labels: is_on(labels)?, colour: is_on(colour)?, omits_key: false };
    Ok(Some(picture(game, &options)))
}
