"""Executed steps and code size, which do not depend on the machine.

baseline.tsv gives, for each program's small input: the operations that its source executes, the steps and size of
the best public DJ compiler that gets it right, and the steps of the same algorithm written directly in DISM."""
import csv
from pathlib import Path

from measure import (BENCH, PROGRAMS, SWITCH_INTERPRETER, Command, Table, at_least, at_most, case_of, compile_dj, mean,
                     ratio)


def steps_and_size(dism: Path, source: Path) -> tuple[int, int]:
    steps, size = Command([SWITCH_INTERPRETER, dism], *case_of(source)).run().err.split()
    return int(steps), int(size)


def read_baseline() -> dict[str, dict[str, int]]:
    with (BENCH / "baseline.tsv").open() as file:
        return {row.pop("program"): {column: int(cell) for column, cell in row.items() if cell != "-"}
                for row in csv.DictReader(file, delimiter="\t")}


def compare_with_baseline() -> None:
    table = Table("Steps and code size, on the small inputs", "program", "-O0 steps", "steps", "per operation",
                  "peer/ours", "ours/direct", "size", "size/peer's")
    baseline = read_baseline()
    for source in PROGRAMS:
        known = baseline[source.stem]
        steps, size = steps_and_size(compile_dj(source), source)
        direct = BENCH / "direct" / f"{source.stem}.dism"
        direct_steps = steps_and_size(direct, source)[0] if direct.exists() else None
        table.add(source.stem, steps_and_size(compile_dj(source, "-O0"), source)[0], steps,
                  steps / known["source_ops"], ratio(known.get("peer_steps"), steps), ratio(steps, direct_steps),
                  size, ratio(size, known.get("peer_size")))
    table.show_means("per operation", "peer/ours", "ours/direct", "size/peer's")
    at_least(30, "times fewer steps than the best peer", mean(table.column("peer/ours")))
    at_least(12, "the same for the worst program", min(table.column("peer/ours")))
    at_most(1.5, "times the steps of the direct versions", mean(table.column("ours/direct")))
    at_most(0.5, "times the size of the peer's code", mean(table.column("size/peer's")))


def measure_steps() -> None:
    compare_with_baseline()
