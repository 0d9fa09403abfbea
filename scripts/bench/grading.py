"""What `pz grade` costs beyond running the class's programs."""
import argparse
from pathlib import Path

from measure import PZ, duration, heading, row, run, typical

FUNCTIONS = ["onePlayerOneSlide", "onePlayerManySlides", "manyPlayersOneSlide", "manyPlayersManySlides"]
STUDENTS = 25


def grading(_: argparse.Namespace, scratch: Path) -> None:
    """The peer is xargs, which starts the same programs on the same inputs and looks at nothing."""
    folders = [scratch / f"class/{student}" for student in range(STUDENTS)]
    runs: list[str] = []
    for part, function in enumerate(FUNCTIONS, 1):
        run(PZ, "cases", function, "--out", scratch / "cases")
        for folder in folders:
            folder.mkdir(parents=True, exist_ok=True)
            program = folder / f"part0{part}.pz"
            program.write_text(f"load args[1]; show course('{function}', moves) as result\n")
            runs += (f"{program}\n{case}\n" for case in scratch.glob(f"cases/part0{part}*.scm"))
    (scratch / "runs").write_text("".join(runs))
    parts = [f"--part={function}=25" for function in FUNCTIONS]
    ours = typical(PZ, "grade", *folders, *parts, "--run", f"{PZ} part{{part}}.pz", "--jobs", 2,
                   "--seed", 0, "--out", scratch / "grades", times=3)
    assert ours.stdout.count("100 of 100") == STUDENTS
    bare = typical("xargs", "-a", scratch / "runs", "-P", 2, "-n", 2, PZ, times=3)
    heading("Runs", "pz grade", "xargs", "Difference for each run")
    row(f"{len(runs):,}", duration(ours.seconds), duration(bare.seconds),
        duration((ours.seconds - bare.seconds) / len(runs)))
