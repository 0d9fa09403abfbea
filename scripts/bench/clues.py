"""Solving grids with clues beside CP-SAT, on sets that pz generates and on any files given."""
import argparse
import json
import math
import resource
import statistics
from pathlib import Path

from measure import PZ, duration, heading, ratio, row, run, typical

# Each set's name, how many puzzles it has, and what they are made of.
SETS = [
    ("killers9", 20, "cages: true, difficulty: 'expert'"),
    ("killers12", 5, "size: 12, cages: true"),
    ("signed-killers9", 10, "cages: true, signs: 'few'"),
    ("diagonals9", 20, "from: with blank_sudoku(9) { clue 'diagonals'; board }"),
    ("antiknight9", 20, "from: with blank_sudoku(9) { clue 'antiknight'; board }"),
]

DESCRIBE = """for b in boards(args[1]) { load b
  let givens = [[c, content(c)] for c in cells if content(c) != none]
  print json(["size": rows, "boxed": not ("futoshiki" in render("grid")), "givens": givens, "signs": signs, "clues": clues])
  apply solution(); expect over
}"""

ROW = "fn row(r, columns) { [cell(r, c) for c in columns] }; "
# Grids on which plain backtracking takes very long.
TAILS = [
    ("two cages that overfill a row of a 16x16",
     "load blank_sudoku(16); clue 'cage', 68, row(1, 1..8); clue 'cage', 69, row(1, 9..16)"),
    ("a pill arrow through two whole rows",
     "load blank_sudoku(9); clue 'arrow', 2, row(1, 7..9), row(2, 1..9), row(3, 1..9), row(4, 1..4)"),
    *((f"a blank {size}x{size} with {', '.join(kinds)}",
       f"load blank_sudoku({size}); " + "; ".join(f"clue '{kind}'" for kind in kinds))
      for size, kinds in [(16, ["nonconsecutive", "antiknight"]), (16, ["nonconsecutive", "antiking"]),
                          (16, ["antiknight", "antiking", "diagonals"]),
                          (12, ["nonconsecutive", "antiknight", "diagonals"]), (25, ["nonconsecutive", "antiknight"])]),
]
# Grids that are being set.
UNFINISHED = [
    ("a blank 9x9", "load blank_sudoku(9)"),
    *((f"a 9x9 without {count} of its givens",
       "load generate_sudoku(signs: 'none', seed: 1); let given = [c for c in cells if content(c) != none]; "
       f"for i in 1..{count} {{ edit given[i] none }}") for count in (2, 8)),
    ("three clues", "load blank_sudoku(9); clue 'thermo', row(1, 1..5); clue 'cage', 10, row(5, 4..6); "
                    "clue 'arrow', r9c1, r8c2, r7c3"),
    ("a killer without every other cage",
     "load generate_sudoku(cages: true, seed: 1); for i in 1..len(clues) / 2 { unclue clues[i] }"),
]
POSSIBLE = """; let start = clock(); let all = possible(); let middle = clock()
for c in cells { if content(c) == none { for v in 1..rows {
  expect (v in all[c]) == with board { edit c v; count_solutions(limit: 1) == 1 }
} } }
print middle - start, clock() - middle"""

# Plays each puzzle of a file by its solution, and prints the time of a hint before each of the first values.
HINTS = """for b in boards(args[1]) { load b
  let moves = solution()
  for i in 1..5 { let start = clock(); hint; print "took", clock() - start; apply [moves[i]] }
}"""


def cpu_time(*command: object) -> float:
    """The median of three runs."""
    def once() -> float:
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        run(*command)
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    return statistics.median(once() for _ in range(3))


def units(n: int, is_boxed: bool) -> list[list[str]]:
    tall = max(rows for rows in range(1, math.isqrt(n) + 1) if n % rows == 0)
    shapes = [(1, n), (n, 1)] + ([(tall, n // tall)] if is_boxed and tall > 1 else [])
    return [[f"r{top + r + 1}c{left + c + 1}" for r in range(rows) for c in range(cols)]
            for rows, cols in shapes for top in range(0, n, rows) for left in range(0, n, cols)]


def clues(options: argparse.Namespace, scratch: Path) -> None:
    from peers import cp_sat
    for name, count, request in SETS:
        made = run(PZ, "-e", f"for seed in 1..{count} {{ show generate_sudoku({request}, seed: seed); print '' }}")
        (scratch / f"{name}.txt").write_text(made.stdout)
    heading("Set", "Puzzles", "pz, solving", "pz, whole", "CP-SAT", "Ratio")
    paths = [*(scratch / f"{name}.txt" for name, _, _ in SETS), *options.clues]
    for path in paths:
        ours = typical(PZ, "solve", "--time", "--jobs", 1, "--count", "--limit", 2, path)
        puzzles = map(json.loads, run(PZ, "-e", DESCRIBE, path).stdout.splitlines())
        counts, seconds = zip(*(
            cp_sat.count_to_two({**puzzle, "units": units(puzzle["size"], puzzle["boxed"])}) for puzzle in puzzles))
        assert ours.stdout.split() == [str(count) for count in counts]
        solving = float(ours.stderr.split()[0])
        row(path.stem, str(len(counts)), duration(solving), duration(ours.seconds), duration(sum(seconds)),
            ratio(sum(seconds) / solving))
    heading("Set", "Slowest hint")
    for path in paths:
        times = [float(line.split()[1]) for line in run(PZ, "-e", HINTS, path).stdout.splitlines()
                 if line.startswith("took ")]
        row(path.stem, duration(max(times)))
    tails()
    possible()


def tails() -> None:
    heading("Grid", "CPU time to find a solution, or that there is none")
    for name, grid in TAILS:
        row(name, duration(cpu_time(PZ, "-e", f"{ROW}{grid}; print count_solutions(limit: 1)")))


def possible() -> None:
    heading("Grid", "`possible()`", "A search for each value", "Ratio")
    for name, grid in UNFINISHED:
        runs = [map(float, run(PZ, "-e", ROW + grid + POSSIBLE).stdout.split()) for _ in range(5)]
        together, apart = map(statistics.median, zip(*runs))
        row(name, duration(together), duration(apart), ratio(apart / together))
