"""Mazes whose rules are their maker's: gems restated as a reaction, and files of Sokoban levels."""
import argparse
from pathlib import Path

from measure import PZ, duration, heading, ratio, row, run, typical, with_memory

BUILT_IN = "  * is gem\n  win gems\n"
RESTATED = "  * is ice called coin\n  on enter coin by player: it becomes ground\n  win no coin\n"
SECONDS_A_LEVEL = 10
TIMED_OUT = 124


def reactions(options: argparse.Namespace, scratch: Path) -> None:
    heading("rules-gems with", "Solving", "Ratio")
    text = (options.sets / "rules-gems.txt").read_text()
    lengths, seconds = [], []
    for name, notes in ("`win gems`", BUILT_IN), ("a named tile, a reaction and `win no coin`", RESTATED):
        (scratch / "gems.txt").write_text(text.replace("  * is gem\n", notes))
        solved = typical(PZ, "solve", "--time", "--jobs", 1, scratch / "gems.txt")
        lengths.append([len(way) for way in solved.stdout.split()])
        seconds.append(float(solved.stderr.split()[0]))
        row(name, duration(seconds[-1]), ratio(seconds[-1] / seconds[0]))
    assert lengths[0] == lengths[1]
    if options.sokoban:
        heading("Sokoban levels", f"Solved in {SECONDS_A_LEVEL} s each", "Time of those", "Most memory")
    for path in options.sokoban:
        sokoban(path)


def sokoban(path: Path) -> None:
    """Each solution is replayed, and its length checked against NAME.answers if that is beside the file."""
    levels = int(run(PZ, "-e", "print len(boards(args[1]))", path).stdout)
    answers = path.with_suffix(".answers")
    fewest = answers.read_text().split() if answers.exists() else None
    solved, seconds, memory = 0, 0.0, 0.0
    for level in range(1, levels + 1):
        code = f"load boards(args[1])[{level}]; let way = solution(); apply way; expect winner != none; print len(way)"
        one, peak = with_memory("timeout", SECONDS_A_LEVEL, PZ, "-e", code, path, statuses=(0, TIMED_OUT))
        if one.stdout:
            assert fewest is None or one.stdout.strip() == fewest[level - 1], f"level {level} of {path}"
            solved, seconds, memory = solved + 1, seconds + one.seconds, max(memory, peak)
    row(path.name, f"{solved} of {levels}", duration(seconds), f"{memory:.0f} MB")
