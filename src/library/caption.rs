//! A puzzle's `title` and `story`.

use crate::rules::Caption;
use crate::runtime::Role::Query;
use crate::runtime::{Arguments, Builtin, Context, Parameter, Result, Value};

pub(crate) const TITLE: Builtin = Builtin {
    name: "title",
    role: Query(Some(set_title)),
    help: "The puzzle's title, from its notes or the line above it, or `none`. Assign to it to set what `save` writes.",
    example: ("load maze(\"First steps\\n1--g\")\nprint title", "First steps\n"),
    run: |cx, _| text_or_none(cx.board()?.caption().title()),
};

pub(crate) const STORY: Builtin = Builtin {
    name: "story",
    role: Query(Some(set_story)),
    help: "The words that a player reads before the puzzle, or `none`. Assign to it to set what `save` writes.",
    example: (
        "load maze(\"1--g\")\nstory = \"The lake is frozen.\"\nsave \"-\"",
        "1--g\nwhere\n  story The lake is frozen.\n",
    ),
    run: |cx, _| text_or_none(cx.board()?.caption().story()),
};

fn text_or_none(text: Option<&str>) -> Result<Value> {
    text.map_or(Ok(Value::None), |text| Value::text(text.to_owned()))
}

fn set_title(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let story = cx.board()?.caption().story().map(String::from);
    cx.game_mut()?.set_caption(Caption::new(assigned(args)?, story));
    Ok(Value::None)
}

fn set_story(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let title = cx.board()?.caption().title().map(String::from);
    cx.game_mut()?.set_caption(Caption::new(title, assigned(args)?));
    Ok(Value::None)
}

fn assigned(args: Arguments<'_>) -> Result<Option<String>> {
    let text = args.get(Parameter::ASSIGNED);
    if matches!(text.value, Value::None) { Ok(None) } else { Ok(Some(text.text()?.into())) }
}
