//! Puzzles as one HTML file that plays in a browser and prints as a booklet.
//!
//! pz works out all that takes a solver, and draws the pictures. The scripts in `player/` get that as
//! data, which `player/level.d.ts` describes, and know only how pieces slide and values clash.

mod grid;
mod level;
mod maze;
mod part;

#[cfg(all(feature = "browser", target_family = "wasm"))]
pub(crate) use level::level;

use serde_json::Value;

use crate::diagnostic::{Code, Diagnostic};
use crate::formats::{self, escaped};
use crate::meter::Budget;
use crate::rules::Board;

/// A browser holds them all at once, and each is solved first.
const MAX_LEVELS: usize = 1000;

/// Modules, each after those that it needs.
const SCRIPTS: [&str; 11] = [
    include_str!("player/dom.js"),
    include_str!("player/maze-rules.js"),
    include_str!("player/maze-view.js"),
    include_str!("player/maze-game.js"),
    include_str!("player/grid-rules.js"),
    include_str!("player/grid-view.js"),
    include_str!("player/grid-game.js"),
    include_str!("player/player.js"),
    include_str!("player/progress.js"),
    include_str!("player/booklet.js"),
    include_str!("player/pack.js"),
];
const STYLES: [&str; 2] = [include_str!("player/player.css"), include_str!("player/pack.css")];

/// With no `title`, a page has that of its only puzzle, or else is named after its file.
pub(crate) fn page(
    boards: &[&Board],
    title: Option<&str>,
    file_stem: &str,
    budget: Budget,
) -> Result<String, Diagnostic> {
    if boards.len() > MAX_LEVELS {
        let message = format!("a page holds at most {MAX_LEVELS} puzzles, not {}", boards.len());
        return Err(Diagnostic::new(Code::Limit, message).help("share them among several pages"));
    }
    let levels = boards.iter().map(|board| level::for_a_booklet(board, budget));
    let levels =
        levels.collect::<Result<_, _>>().map_err(|stopped| budget.stop.explain(stopped))?;
    let own = if let [board] = boards { board.caption().title() } else { None };
    let title = title.or(own).map_or_else(|| title_from(file_stem), String::from);
    Ok(format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>{}</title>
<style>
{}</style>
<noscript>This page needs JavaScript to show its puzzles. pz opens it too.</noscript>
{}
{}
<script type="module">
{}openPack();
</script>
</html>
"#,
        escaped(&title),
        inlined(&STYLES),
        formats::html::puzzles(boards.iter().copied()),
        formats::html::packed("levels", &in_groups(levels).to_string()),
        inlined(&SCRIPTS),
    ))
}

/// Lists with a part of each level. Deflating looks back only 32 KB, so like is put beside like.
fn in_groups(mut levels: Vec<Value>) -> Value {
    let groups = [&["ground", "print"][..], &["steps"]].map(|keys| {
        let objects = levels.iter_mut().filter_map(Value::as_object_mut);
        let parts =
            objects.map(|level| keys.iter().filter_map(|&key| level.remove_entry(key)).collect());
        Value::Array(parts.map(Value::Object).collect())
    });
    groups.into_iter().chain([Value::Array(levels)]).collect()
}

/// `thin-ice` is "Thin ice".
fn title_from(file_stem: &str) -> String {
    let words = file_stem.replace(['-', '_'], " ");
    let mut letters = words.trim().chars();
    match letters.next() {
        Some(first) if file_stem != "index" => first.to_uppercase().chain(letters).collect(),
        _ => "Puzzles".into(),
    }
}

/// Files as one text, without their imports, exports, comment lines and indents.
fn inlined(files: &[&str]) -> String {
    let is_comment = |line: &str| {
        let is_whole_line = line.ends_with("*/") || !line.contains("*/");
        line.starts_with("//") || (line.starts_with("/*") && is_whole_line) || line.starts_with('*')
    };
    let lines = files.iter().flat_map(|file| file.lines()).map(str::trim);
    lines
        .filter(|line| !line.is_empty() && !line.starts_with("import ") && !is_comment(line))
        .flat_map(|line| [line.strip_prefix("export ").unwrap_or(line), "\n"])
        .collect()
}
