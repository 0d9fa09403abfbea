//! Line diffs by Myers' algorithm, and the unified format for printing them.

use std::ops::Range;

use imara_diff::{Algorithm, Diff, InternedInput};

/// The unchanged lines shown on each side of a change.
const CONTEXT: usize = 2;

/// Some old lines, and the new ones that stand in their place.
pub(crate) type Hunk = [Range<usize>; 2];

/// The algorithm bounds its own work, and settles for longer changes beyond that.
pub(crate) fn changes(old: &[&str], new: &[&str]) -> Vec<Hunk> {
    let mut lines = InternedInput::default();
    lines.update_before(old.iter().copied());
    lines.update_after(new.iter().copied());
    let mut diff = Diff::compute(Algorithm::Myers, &lines);
    diff.postprocess_no_heuristic(&lines);
    let widened = |range: Range<u32>| range.start as usize..range.end as usize;
    diff.hunks().map(|hunk| [hunk.before, hunk.after].map(widened)).collect()
}

/// As `diff -u` prints it. The crate's own printer would hide a missing last line break.
pub(crate) fn unified([old_name, new_name]: [&str; 2], old: &str, new: &str) -> String {
    let [old, new] = [old, new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let mut text = String::new();
    for hunk in changes(&old, &new).chunk_by(|a, b| b[0].start - a[0].end <= 2 * CONTEXT) {
        if text.is_empty() {
            text = format!("--- {old_name}\n+++ {new_name}\n");
        }
        let (first, last) = (&hunk[0], &hunk[hunk.len() - 1]);
        let (above, below) = (CONTEXT.min(first[0].start), CONTEXT.min(old.len() - last[0].end));
        let [from, to] = [0, 1].map(|side| first[side].start - above..last[side].end + below);
        text += &format!("@@ -{} +{} @@\n", numbered(&from), numbered(&to));
        let mut shown = from.start;
        for [removed, added] in hunk {
            text += &marked(' ', &old[shown..removed.start]);
            text += &marked('-', &old[removed.clone()]);
            text += &marked('+', &new[added.clone()]);
            shown = removed.end;
        }
        text += &marked(' ', &old[shown..from.end]);
    }
    text
}

fn numbered(lines: &Range<usize>) -> String {
    match lines.len() {
        0 => format!("{},0", lines.start),
        1 => lines.end.to_string(),
        count => format!("{},{count}", lines.start + 1),
    }
}

fn marked(mark: char, lines: &[&str]) -> String {
    let end =
        |line: &str| if line.ends_with('\n') { "" } else { "\n\\ No newline at end of file\n" };
    lines.iter().map(|line| format!("{mark}{line}{}", end(line))).collect()
}

#[cfg(test)]
mod tests {
    use super::unified;

    #[test]
    fn near_changes_share_a_hunk_and_far_ones_do_not() {
        let [old, new] = ["abcdefghijklm", "XbcdefghYjklmZ"]
            .map(|letters| letters.chars().map(|letter| format!("{letter}\n")).collect::<String>());
        let hunks = "@@ -1,3 +1,3 @@\n-a\n+X\n b\n c\n@@ -7,7 +7,8 @@\n g\n h\n-i\n+Y\n j\n k\n l\n m\n+Z\n";
        assert_eq!(unified(["a", "b"], &old, &new), format!("--- a\n+++ b\n{hunks}"));
        assert_eq!(unified(["a", "b"], &old, &old), "");
    }

    #[test]
    fn an_empty_text_and_a_missing_line_break_show() {
        let expected = "--- a\n+++ b\n@@ -0,0 +1 @@\n+x\n\\ No newline at end of file\n";
        assert_eq!(unified(["a", "b"], "", "x"), expected);
    }
}
