"""How much of `pz solve` goes to reading."""
import argparse
import random
from pathlib import Path

from measure import PZ, duration, heading, medians, ratio, row, run, typical, with_memory


def easy_lines(count: int) -> str:
    """Easy sudokus, one a line: a hundred from the generator, each with its values renamed many times."""
    code = "random_seed(1); for i in 1..100 { show generate_sudoku(signs: 'none', difficulty: 'easy') as line }"
    puzzles, chance = run(PZ, "-e", code).stdout.split(), random.Random(1)

    def renamed(puzzle: str) -> str:
        return puzzle.translate(str.maketrans("123456789", "".join(chance.sample("123456789", 9))))

    return "".join(renamed(puzzles[number % 100]) + "\n" for number in range(count))


def reading(options: argparse.Namespace, scratch: Path) -> None:
    heading("Easy sudokus, one a line", "pz, solving", "pz, whole", "Ratio", "Memory", "tdoku, whole")
    lines, path, answers = easy_lines(200_000), scratch / "easy.txt", scratch / "answers.txt"
    for count, times in (200_000, 5), (2_000_000, 1):
        path.write_text(lines * (count // 200_000))
        # The answers go to a file: taking them through a pipe would add Python's time to the solvers'.
        command = "sh", "-c", 'exec "$0" solve --time --jobs 1 "$1" > "$2"', PZ, path, answers
        ours, peer = typical(*command, times=times), "not run"
        solving, solutions = float(ours.stderr.split()[0]), answers.read_text().split()
        assert len(solutions) == count
        if options.tdoku:
            theirs = typical("sh", "-c", 'exec "$0" 1 < "$1" > "$2"', options.tdoku, path, answers, times=times)
            assert [line.split(":")[-1] for line in answers.read_text().split()] == solutions
            peer = duration(theirs.seconds)
        row(f"{count:,}", duration(solving), duration(ours.seconds), ratio(ours.seconds / solving),
            f"{with_memory(*command)[1]:.0f} MB", peer)

    heading("200 puzzles with every sign", "Reading")
    tuples, drawn = options.sets / "signs9-all.txt", scratch / "drawn.txt"
    run(PZ, "convert", tuples, drawn)
    for name, path in ("as tuples", tuples), ("drawn", drawn):
        def reads(times: int) -> tuple[object, ...]:
            return PZ, "-e", f"for i in 1..{times} {{ expect len(boards(args[1])) == 200 }}", path
        once, often = medians(reads(1), reads(101), times=9)
        row(name, duration((often - once) / 100))
