"""The SAT peer: CaDiCaL on a direct encoding of the units and an order encoding of the signs."""
import ast
import itertools
import math
import time
from pathlib import Path

from pysat.solvers import Cadical195

Cell = tuple[int, int]
Table = list[list[int]]


def puzzles(path: Path) -> list[tuple[Table, Table, Table]]:
    """The values, vertical signs and horizontal signs of each course tuple or classic line."""
    found = []
    for line in path.read_text().splitlines():
        if line.startswith("("):
            rows, vertical, horizontal = ast.literal_eval(line)[2:]
        else:
            rows, vertical, horizontal = [line[at:at + 9] for at in range(0, 81, 9)], [], []
        found.append(([[0 if c in "-." else int(c, 36) for c in row] for row in rows], vertical, horizontal))
    return found


def units(n: int) -> list[list[Cell]]:
    tall = max(rows for rows in range(1, math.isqrt(n) + 1) if n % rows == 0)
    wide = n // tall
    lines = [[(r, c) for c in range(n)] for r in range(n)] + [[(r, c) for r in range(n)] for c in range(n)]
    corners = itertools.product(range(0, n, tall), range(0, n, wide)) if tall > 1 else []
    return lines + [[(r + a, c + b) for a in range(tall) for b in range(wide)] for r, c in corners]


def count_to_two(grid: Table, vertical: Table, horizontal: Table) -> tuple[int, float]:
    """The number of solutions, and the seconds inside the solver. Building the model is not timed."""
    n = len(grid)
    values = range(1, n + 1)

    def equals(cell: Cell, value: int) -> int:
        return (cell[0] * n + cell[1]) * n + value

    def at_least(cell: Cell, value: int) -> int:
        return n ** 3 + (cell[0] * n + cell[1]) * (n + 1) + value

    with Cadical195() as sat:
        for cell in itertools.product(range(n), range(n)):
            sat.append_formula([[at_least(cell, 1)], [-at_least(cell, n + 1)], [equals(cell, v) for v in values]])
            for v in values:
                exactly, from_here, above = equals(cell, v), at_least(cell, v), at_least(cell, v + 1)
                sat.append_formula(
                    [[-above, from_here], [-exactly, from_here], [-exactly, -above], [exactly, -from_here, above]])
            if given := grid[cell[0]][cell[1]]:
                sat.add_clause([equals(cell, given)])
        for unit, v in itertools.product(units(n), values):
            sat.add_clause([equals(cell, v) for cell in unit])
            sat.append_formula([[-equals(a, v), -equals(b, v)] for a, b in itertools.combinations(unit, 2)])
        for r, c in itertools.product(range(n), range(n)):
            for table, other in (vertical, (r + 1, c)), (horizontal, (r, c + 1)):
                if table and max(other) < n and table[r][c]:
                    lesser, greater = ((r, c), other)[::table[r][c]]
                    sat.append_formula([[-at_least(lesser, v), at_least(greater, v + 1)] for v in values])
        count, seconds = 0, 0.0
        while count < 2:
            start = time.perf_counter()
            is_solved = sat.solve()
            seconds += time.perf_counter() - start
            if not is_solved:
                break
            count += 1
            sat.add_clause([-literal for literal in sat.get_model()[: n ** 3] if literal > 0])
        return count, seconds
