"""The peer for clues: CP-SAT on one thread, with each clue stated as its own constraint."""
import itertools
import time
from typing import Any

from ortools.sat.python import cp_model

Puzzle = dict[str, Any]


class Counter(cp_model.CpSolverSolutionCallback):
    count = 0

    def on_solution_callback(self) -> None:
        self.count += 1
        if self.count == 2:
            self.stop_search()


def count_to_two(puzzle: Puzzle) -> tuple[int, float]:
    """The number of solutions, and the seconds inside the solver. Building the model is not timed."""
    n, model = puzzle["size"], cp_model.CpModel()
    places = list(itertools.product(range(1, n + 1), range(1, n + 1)))
    at = {(r, c): model.new_int_var(1, n, "") for r, c in places}
    named = {f"r{r}c{c}": variable for (r, c), variable in at.items()}
    for name, value in puzzle["givens"]:
        model.add(named[name] == value)
    for lesser, greater in puzzle["signs"]:
        model.add(named[lesser] < named[greater])
    for unit in puzzle["units"]:
        model.add_all_different(named[name] for name in unit)
    for kind, *parts in puzzle["clues"]:
        numbers = [part for part in parts if isinstance(part, int)]
        cells = [named[part] for part in parts if isinstance(part, str)]
        if kind in ("cage", "region"):
            model.add_all_different(cells)
        if kind in ("cage", "sum"):
            model.add(sum(cells) == numbers[0])
        elif kind == "diagonals":
            model.add_all_different(at[i, i] for i in range(1, n + 1))
            model.add_all_different(at[i, n + 1 - i] for i in range(1, n + 1))
        elif kind == "antiknight":
            for a, b in itertools.combinations(places, 2):
                if abs((a[0] - b[0]) * (a[1] - b[1])) == 2:
                    model.add(at[a] != at[b])
        elif kind != "region":
            raise ValueError(f"the peer has no model of `{kind}`")
    solver, counter = cp_model.CpSolver(), Counter()
    solver.parameters.num_workers = 1
    solver.parameters.enumerate_all_solutions = True
    start = time.perf_counter()
    solver.solve(model, counter)
    return counter.count, time.perf_counter() - start
