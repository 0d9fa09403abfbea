"""Running a command for its time and memory, and printing tables."""
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
PZ = HERE.parents[1] / "target/release/pz"


@dataclass
class Run:
    seconds: float
    stdout: str
    stderr: str


def run(*command: object, statuses: tuple[int, ...] = (0,)) -> Run:
    start = time.perf_counter()
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True, stdin=subprocess.DEVNULL)
    seconds = time.perf_counter() - start
    assert done.returncode in statuses, f"{command} ended with {done.returncode}:\n{done.stdout[-999:]}{done.stderr}"
    return Run(seconds, done.stdout, done.stderr)


def typical(*command: object, times: int = 5, statuses: tuple[int, ...] = (0,)) -> Run:
    """The run whose time is the median."""
    return sorted((run(*command, statuses=statuses) for _ in range(times)), key=lambda one: one.seconds)[times // 2]


def with_memory(*command: object, statuses: tuple[int, ...] = (0,)) -> tuple[Run, float]:
    """A run, and its peak in MB. A child of Python would start at Python's own size, so GNU time measures."""
    with tempfile.NamedTemporaryFile("r") as report:
        return run("time", "-q", "-f", "%M", "-o", report.name, *command, statuses=statuses), int(report.read()) / 1000


def medians(*commands: tuple[object, ...], times: int) -> list[float]:
    """The commands take turns, so that a noisy moment costs each alike. All must print the same."""
    rounds = [[run(*command) for command in commands] for _ in range(times)]
    assert len({one.stdout for runs in rounds for one in runs}) == 1, f"{commands} disagree"
    return [statistics.median(one.seconds for one in runs) for runs in zip(*rounds)]


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def ratio(value: float) -> str:
    return f"{value:.0f}×" if value >= 10 else f"{value:.2f}×" if value < 2 else f"{value:.1f}×"


def heading(*titles: str) -> None:
    print()
    row(*titles)
    print("|" + "---|" * len(titles))


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)
