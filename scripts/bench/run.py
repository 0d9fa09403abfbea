#!/usr/bin/env python3
"""Runs pz beside its peers and prints the tables of docs/figures.md. Every answer is checked.

It needs `cargo build --release`, Lua 5.4, CPython 3.11, GNU time, rustc and `pip install python-sat ortools`.
"""
import argparse
import itertools
import statistics
import tempfile
from collections.abc import Callable
from pathlib import Path

from clues import clues
from grading import grading
from lsp import language_server
from measure import HERE, PZ, duration, heading, medians, ratio, row, run, typical, with_memory
from reactions import reactions
from reading import reading


def interpreter(options: argparse.Namespace, scratch: Path) -> None:
    heading("Program", "pz", "Lua", "CPython", "pz ÷ Lua", "pz ÷ CPython")
    for extension in "pz", "lua", "py":
        (scratch / f"start-up.{extension}").touch()
    for name in "calls", "lists", "maps", "closures", "decimals", "sorting", "search", "start-up":
        stem, times = (scratch / name, 201) if name == "start-up" else (HERE / "interpreter" / name, 9)
        ours, lua, python = medians(
            (PZ, f"{stem}.pz"), (options.lua, f"{stem}.lua"), (options.python, f"{stem}.py"), times=times)
        row(name, duration(ours), duration(lua), duration(python), ratio(ours / lua), ratio(ours / python))


def growth(_: argparse.Namespace, scratch: Path) -> None:
    """Each kind of input at one size and at ten times it."""
    maze = (HERE / "sets/maze-turns.txt").read_text().splitlines()[0]
    # With its goal walled in, the game never ends and every move is played.
    endless = (f"load maze('{maze}'); for c in neighbours(goal) {{ edit c 'x' }}; load board\n"
               "let some = join([random('udlr') for i in 1..10_000], '')\n")

    def script(name: str, text: str) -> tuple[object, ...]:
        (scratch / name).write_text(text)
        return PZ, scratch / name

    def moves(count: int) -> tuple[object, ...]:
        return script("a.pz", f"{endless}apply some * {count // 10_000}; expect not over; undo {count}")

    def appends(count: int) -> tuple[object, ...]:
        return script("a.pz", "let xs = []; let m = [:]; let s = ''\nfn add(i) { xs += [i]; m[i] = i; s += 'x' }\n"
                              f"for i in 1..{count} {{ add(i) }}")

    def code(text: str) -> Callable[[int], tuple[object, ...]]:
        """A script with `N` for its size."""
        return lambda count: script("a.pz", text.replace("N", str(count)))

    def cell_list(cells: int) -> tuple[object, ...]:
        side = round(cells ** 0.5)
        return script("a.pz", f"load blank_maze({side}, {side}); for i in 1..len(cells) {{ let c = cells[i] }}")

    def many_clues(count: int) -> tuple[object, ...]:
        pairs = itertools.combinations([f"r{row}c{col}" for row in range(1, 26) for col in range(1, 26)], 2)
        notes = "".join(f"  cage 26 {a} {b}\n" for a, b in itertools.islice(pairs, count))
        (scratch / "clues.txt").write_text(run(PZ, "-e", "show blank_sudoku(25)").stdout + "where\n" + notes)
        return script("a.pz", "load 'clues.txt'")

    def lines(count: int) -> tuple[object, ...]:
        return script("a.pz", "let n = 0\n" + "if n < 9 { n += len([n, 1]) }\n" * count)

    def large_maze(cells: int) -> tuple[object, ...]:
        side = min(round(cells ** 0.5), 4096)
        run(PZ, "-e", f"load blank_maze({side}, {side}); save '{scratch}/maze.txt'")
        return script("a.pz", "load 'maze.txt'; apply 'rd'; expect over")

    def sandy_maze(cells: int) -> tuple[object, ...]:
        side = round(cells ** 0.5)
        drawing = "1" + "s" * (side * side - 2) + "g"
        rows = (drawing[start:start + side] for start in range(0, len(drawing), side))
        (scratch / "sand.txt").write_text("\n".join(rows) + "\nwhere\n  s is stop\n")
        return PZ, "solve", scratch / "sand.txt"

    def collection(count: int) -> tuple[object, ...]:
        puzzle = run(PZ, "-e", "show generate_sudoku(signs: 'none') as line").stdout
        (scratch / "many.txt").write_text(puzzle * count)
        return PZ, "solve", "--jobs", 1, scratch / "many.txt"

    def test_files(count: int) -> tuple[object, ...]:
        folder = scratch / str(count)
        folder.mkdir()
        for number in range(count):
            (folder / f"{number}.pz").write_text(
                "load maze(\"x1--2x\\nx-g--x\")\ntest 'slides' { slide p1 right; expect position(p1) == r1c4 }\n")
        return PZ, "test", folder

    heading("Work", "Size", "Time", "Memory", "At ten times the size", "Memory")
    for work, make, size in [
        ("moves applied and undone, 20×20, 4 players", moves, 1_000_000),
        ("appends to a list, a map and a string", appends, 100_000),
        ("maps used as keys", code('let m = [["a": i, "b": -i]: i for i in 1..N]'), 100_000),
        ("appends through a function, `xs = add(xs, i)`",
         code("fn add(xs, x) { xs += [x]; xs }; let xs = []; for i in 1..N { xs = add(xs, i) }"), 100_000),
        ("keys set through a function, `m = put(m, i)`",
         code("fn put(m, k) { m[k] = len(m); m }; let m = [:]; for i in 1..N { m = put(m, i) }"), 100_000),
        ('appends by a template, `s = "{s}, {i}"`', code('let s = ""; for i in 1..N { s = "{s}, {i}" }'), 100_000),
        ("prepends to a list and a string",
         code('let xs = []; let s = ""; for i in 1..N { xs = [i] + xs; s = "{i}, {s}" }'), 100_000),
        ("reads of `keys(m)[i]`", code("let m = [i: i for i in 1..N]; for i in 1..N { let k = keys(m)[i] }"), 100_000),
        ("reads of `cells[i]`", cell_list, 100_000),
        ("tests in a loop, with a growing history",
         code('load sample_maze(); for i in 1..N { apply "ududududud"; test "t{i}" { slide p1 left } }'), 10_000),
        ("clues on one grid, loaded", many_clues, 1_000),
        ("lines of script", lines, 100_000),
        ("cells of a maze, loaded and won", large_maze, 1_677_722),
        ("cells of a maze, each a stop tile, solved", sandy_maze, 100_000),
        ("sudokus in one file, solved", collection, 10_000),
        ("test files, on two cores", test_files, 1_000),
    ]:
        cells = []
        for command in map(make, (size, size * 10)):
            cells += [duration(typical(*command).seconds), f"{with_memory(*command)[1]:.0f} MB"]
        row(work, f"{size:,}", *cells)


def solve(path: Path, *flags: object) -> tuple[list[str], float, float]:
    """The lines of `pz solve` on one thread, its seconds of solving, and those of the whole process."""
    one = typical(PZ, "solve", "--time", "--jobs", 1, *flags, path, statuses=(0, 1))
    return one.stdout.split(), float(one.stderr.split()[0]), one.seconds


def replay(path: Path, call: str, check: str) -> list[str]:
    """Plays each solution through the rules, and returns the lengths."""
    code = (f"for b in boards(args[1]) {{ load b; let way = {call}\n"
            f"if way != none {{ apply way; expect {check}; print len(way) }} }}")
    return run(PZ, "-e", code, path).stdout.split()


def mazes(options: argparse.Namespace, scratch: Path) -> None:
    run("rustc", "--edition", 2021, "-O", HERE / "peers/plain_bfs.rs", "-o", scratch / "bfs")
    heading("Set", "pz, solving", "pz, whole", "plain_bfs.rs", "Ratio", "pz memory", "Its memory")
    for path, mode, call, check in [
        (options.sets / "maze-turns.txt", "turns", "solution()", "over"),
        (options.sets / "maze-team.txt", "team", "solution(p1, mode: 'team')", "winner == p1"),
        *((path, "own", "solution()", "winner != none") for path in sorted(options.sets.glob("rules-*.txt"))),
    ]:
        flags = () if mode == "own" else ("--mode", mode)
        ways, solving, whole = solve(path, *flags)
        peer, peer_memory = with_memory(scratch / "bfs", mode, path)
        assert [str(len(way)) for way in ways] == peer.stdout.split() == replay(path, call, check)
        memory = with_memory(PZ, "solve", "--jobs", 1, *flags, path)[1]
        row(path.stem, duration(solving), duration(whole), duration(peer.seconds), ratio(peer.seconds / solving),
            f"{memory:.0f} MB", f"{peer_memory:.0f} MB")


def sudokus(options: argparse.Namespace, _: Path) -> None:
    from peers import cadical
    heading("Set", "Puzzles", "pz, solving", "pz, whole", "CaDiCaL", "Ratio")
    for path in [*sorted(options.sets.glob("signs*.txt"), key=lambda path: (path.stem[5] != "9", path)), *options.classic]:
        counts, solving, whole = solve(path, "--count", "--limit", 2)
        theirs, seconds = zip(*(cadical.count_to_two(*puzzle) for puzzle in cadical.puzzles(path)))
        assert counts == [str(count) for count in theirs]
        assert len(replay(path, "solution()", "over")) == sum(count > 0 for count in theirs)
        row(path.stem, str(len(counts)), duration(solving), duration(whole), duration(sum(seconds)),
            ratio(sum(seconds) / solving))


def generators(_: argparse.Namespace, __: Path) -> None:
    heading("Request", "Median", "Slowest")
    for request in [
        "generate_maze()",
        "generate_maze(slides: 25)",
        "generate_maze(players: 4, slides: 20)",
        *(f"generate_maze(rows: 12, cols: 12, {first}, {second})" for first, second in itertools.combinations(
            ("unique: true", "teamwork: true", "tidy: true", 'tiles: ["stop": 3, "gem": 2]', "walls: 20"), 2)),
        *(f'generate_sudoku(signs: "{signs}")' for signs in ("all", "boxes", "few", "none")),
        *(f'generate_sudoku(difficulty: "{grade}")' for grade in ("easy", "medium", "hard", "expert")),
        "generate_sudoku(size: 12)",
        'generate_sudoku(signs: "none", symmetry: "rotate")',
        'generate_sudoku(signs: "none", difficulty: "hard")',
        "generate_sudoku(cages: true)",
        'generate_sudoku(cages: true, difficulty: "expert")',
        'generate_sudoku(from: with blank_sudoku(9) { clue "diagonals"; board })',
    ]:
        seconds = [run(PZ, "-e", f"random_seed({seed}); load {request}").seconds for seed in range(1, 21)]
        row(f"`{request}`", duration(statistics.median(seconds)), duration(max(seconds)))


def main() -> None:
    tables = {table.__name__: table for table in (
        interpreter, growth, mazes, reactions, sudokus, clues, reading, generators, grading, language_server)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", help=f"some of: {', '.join(tables)} (default: all)")
    parser.add_argument("--sets", type=Path, default=HERE / "sets", help="a folder of maze-*.txt, rules-*.txt and signs*.txt")
    parser.add_argument("--classic", type=Path, nargs="*", default=[], help="files of classic sudokus, one a line")
    parser.add_argument("--tdoku", help="tdoku's example program solve, for the table on reading")
    parser.add_argument("--clues", type=Path, nargs="*", default=[], help="files of grids with cages, sums or regions")
    parser.add_argument("--sokoban", type=Path, nargs="*", default=[], help="files of Sokoban levels, such as Microban")
    parser.add_argument("--lua", default="lua5.4")
    parser.add_argument("--python", default="python3")
    options = parser.parse_args()
    for name in options.tables or tables:
        with tempfile.TemporaryDirectory() as scratch:
            tables[name](options, Path(scratch))


if __name__ == "__main__":
    main()
