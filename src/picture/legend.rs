//! Fits the key below a board into the lines that are left.

use super::{Line, Look};

/// The lines that `lay_out` makes of a list of entries. If they are more than `height`, the last
/// entries give way to a line that counts them.
pub(super) fn fitted<T>(
    entries: &[T],
    height: usize,
    lay_out: impl Fn(&[T]) -> Vec<Line>,
) -> Vec<Line> {
    let all = lay_out(entries);
    if all.len() <= height.max(1) {
        return all;
    }
    let counts = Vec::from_iter(1..entries.len());
    let shown = counts.partition_point(|&count| lay_out(&entries[..count]).len() < height);
    let rest = format!("… {} more; `show as grid` prints all", entries.len() - shown);
    [lay_out(&entries[..shown]), vec![Look::FAINT.on(rest)]].concat()
}

#[cfg(test)]
#[test]
fn a_long_list_tells_how_much_is_left_out() {
    let texts = |height| {
        let lines = fitted(&["a", "b", "c", "d", "e"], height, |entries| {
            entries.chunks(2).map(|pair| pair.join(" ").into()).collect()
        });
        Vec::from_iter(lines.iter().map(|line| String::from_iter(line.runs().map(|run| run.1))))
    };
    assert_eq!(texts(3), ["a b", "c d", "e"]);
    assert_eq!(texts(2), ["a b", "… 3 more; `show as grid` prints all"]);
    assert_eq!(texts(0), ["… 5 more; `show as grid` prints all"]);
}
