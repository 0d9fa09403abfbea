//! The text of `docs/reference.md`.

use super::{HelpEntry, keywords, note_words};
use crate::diagnostic::Code;
use crate::library::LIBRARY;

const OPENING: &str = "# Reference

Every command, function and statement, as `help WORD` shows it, and every error code. Parts in `[ ]` may be left
out, and `…` marks a part that may repeat. [The language](language.md) explains how they fit together.

<!-- Written from the table in src/library. To renew it: PZ_UPDATE=1 cargo test -->
";

pub(crate) fn page() -> String {
    let mut page = String::from(OPENING);
    for topic in LIBRARY.0 {
        page += &section(topic.title, topic.builtins.iter().map(HelpEntry::from));
    }
    page += &section("Statements", keywords());
    let mut notes = Vec::from_iter(note_words());
    notes.dedup_by_key(|entry| entry.help);
    page += &section("Maze notes", notes.into_iter());
    page += "\n## Error codes\n\nA report shows its code in brackets, and `expect error \"CODE\" { … }` matches on it.\n\n";
    page += "| Code | Meaning |\n|---|---|\n";
    page.extend(
        Code::ALL.iter().map(|code| format!("| `{}` | {} |\n", code.name(), code.meaning())),
    );
    page
}

fn section(title: &str, entries: impl Iterator<Item = HelpEntry>) -> String {
    let mut section = format!("\n## {title}\n");
    for entry in entries {
        let (example, HelpEntry { form, help, .. }) = (entry.commented_example(), entry);
        section += &format!("\n### `{form}`\n\n{help}\n\n```pz\n{example}```\n");
    }
    section
}
