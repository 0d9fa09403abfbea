//! Puzzles as one HTML file that plays in a browser and prints as a booklet.
//!
//! The file holds the puzzles, their answers, `engine/` as WebAssembly, and the scripts of `player/`.
//! Those know no rule: they pass input to the engine, and show what it returns.

#[allow(dead_code, unused_imports, reason = "most of it runs only as WebAssembly")]
pub(crate) mod engine;

use base64::prelude::{BASE64_STANDARD, Engine};
use engine::WorkedAnswer;
use serde_json::json;

use crate::diagnostic::{Code, Diagnostic};
use crate::formats::{self, escaped};
use crate::meter::Budget;
use crate::rules::Board;

/// A browser holds them all at once, and each is solved first.
const MAX_LEVELS: usize = 1000;

/// The playground fetches the engine only when a page is saved, to keep its own download small.
#[cfg(all(feature = "browser", target_family = "wasm"))]
pub(crate) static FETCH_ENGINE: std::sync::OnceLock<fn() -> Option<Vec<u8>>> =
    std::sync::OnceLock::new();
/// Modules, each after those that it needs.
const SCRIPTS: [&str; 7] = [
    include_str!("player/dom.js"),
    include_str!("player/engine.js"),
    include_str!("player/board.js"),
    include_str!("player/player.js"),
    include_str!("player/storage.js"),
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
    let answers = boards.iter().map(|board| WorkedAnswer::of(board, budget));
    let answers: Vec<_> =
        answers.collect::<Result<_, _>>().map_err(|stopped| budget.stop.explain(stopped))?;
    // `web/engine/build.sh` makes it.
    #[cfg(not(all(feature = "browser", target_family = "wasm")))]
    let engine = include_bytes!("engine.wasm.gz");
    #[cfg(all(feature = "browser", target_family = "wasm"))]
    let engine = FETCH_ENGINE.get().and_then(|fetch| fetch()).ok_or_else(|| {
        Diagnostic::new(Code::CannotRead, "the engine that a page needs could not be fetched")
    })?;
    let own = if let [board] = boards { board.caption().title() } else { None };
    let title = title.or(own).map_or_else(|| title_from(file_stem), String::from);
    Ok(format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>{}</title>
<style>
{}</style>
<noscript>This page needs JavaScript to show its puzzles. pz opens it too.</noscript>
{}
{}
<script type="text/plain" id="pz-engine">{}</script>
<script type="module">
{}openPack();
</script>
</html>
"#,
        escaped(&title),
        inlined(&STYLES),
        formats::html::puzzles(boards.iter().copied()),
        formats::html::packed("answers", &json!(answers).to_string()),
        BASE64_STANDARD.encode(engine),
        inlined(&SCRIPTS),
    ))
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

/// Files as one text, without their imports, exports, comment lines and indents. Each further line of
/// a block comment must start with `*`.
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
