//! A game as an SVG picture, and the options of `save` and `render` that fit it for print.

use crate::diagnostic::Code;
use crate::formats::{self, Format, SvgOptions};
use crate::game::{Game, Step};
use crate::rules::{Board, Played, Slide};
use crate::runtime::{Argument, Arguments, Parameter, Result, Value};

pub(crate) const TITLE: Parameter = Parameter::option("title");
pub(crate) const LABELS: Parameter = Parameter::option("labels");
pub(crate) const COLOUR: Parameter = Parameter::option("colour");

/// A grid as it is; a maze as its latest edit left it, with the slides since.
pub(crate) fn picture(game: &Game, options: &SvgOptions) -> String {
    let latest = game.steps().iter().rev().map_while(|step| match step {
        Step::Move(Played::Slid(slid)) => Some(slid.slide),
        _ => None,
    });
    let mut slides: Vec<Slide> = latest.collect();
    slides.reverse();
    formats::svg(game.undone(slides.len()).board(), &slides, options)
}

/// The options that a call gives. `title: true` stands for the `board`'s own.
pub(crate) fn options(board: &Board, format: Format, args: Arguments<'_>) -> Result<SvgOptions> {
    let [title, labels, colour] = [TITLE, LABELS, COLOUR].map(|option| args.optional(option));
    let for_a_picture = title.filter(|_| format != Format::Html).or(labels).or(colour);
    if let Some(option) = for_a_picture.filter(|_| format != Format::Svg) {
        let message = format!("this option is for `svg`, but the format is `{}`", format.name());
        return Err(option.error(Code::BadValue, message));
    }
    let title = match title.map(|title| (title, title.value)) {
        None | Some((_, Value::Bool(false))) => None,
        Some((_, Value::Bool(true))) => board.caption().title().map(String::from),
        Some((title, _)) => {
            Some(title.text().map_err(|_| title.is_not("a string, or `true`"))?.into())
        }
    };
    let is_on = |option: Option<Argument<'_>>| option.map_or(Ok(false), Argument::boolean);
    Ok(SvgOptions { title, labels: is_on(labels)?, colour: is_on(colour)?, omits_key: false })
}
