"""Executed steps and code size, which do not depend on the machine.

baseline.tsv gives, for each program's small input: the operations that its source executes, the steps and size of
the best public DJ compiler that gets it right, and the steps of the same algorithm written directly in DISM."""
import csv
from pathlib import Path

from measure import (BENCH, COUNT_OPERATIONS, EVERY_CALL, PROGRAMS, SWITCH_INTERPRETER, BenchmarkError, Command, Table,
                     at_least, at_most, case_of, compile_dj, mean, ratio)


def steps_and_size(dism: Path, source: Path) -> tuple[int, int]:
    steps, size = Command([SWITCH_INTERPRETER, dism], *case_of(source)).run().err.split()
    return int(steps), int(size)


def operations_of(source: Path) -> int:
    return int(Command([COUNT_OPERATIONS, source], case_of(source)[0]).run().out)


def read_baseline() -> dict[str, dict[str, int]]:
    with (BENCH / "baseline.tsv").open() as file:
        return {row.pop("program"): {column: int(cell) for column, cell in row.items() if cell != "-"}
                for row in csv.DictReader(file, delimiter="\t")}


def compare_with_baseline() -> None:
    table = Table("Steps and code size, on the small inputs", "program", "course steps", "-O0 steps", "steps",
                  "per operation", "course/ours", "peer/ours", "ours/direct", "size", "size/peer's")
    baseline = read_baseline()
    for source in PROGRAMS:
        known = baseline[source.stem]
        if (operations := operations_of(source)) != known["source_ops"]:
            raise BenchmarkError(f"{source.name} executes {operations} operations, not the baseline's")
        steps, size = steps_and_size(compile_dj(source), source)
        direct = BENCH / "direct" / f"{source.stem}.dism"
        direct_steps = steps_and_size(direct, source)[0] if direct.exists() else None
        course_steps = steps_and_size(compile_dj(source, "--layout=course"), source)[0]
        table.add(source.stem, course_steps, steps_and_size(compile_dj(source, "-O0"), source)[0], steps,
                  steps / operations, course_steps / steps, ratio(known.get("peer_steps"), steps),
                  ratio(steps, direct_steps), size, ratio(size, known.get("peer_size")))
    table.show_means("per operation", "course/ours", "peer/ours", "ours/direct", "size/peer's")
    at_least(55, "times fewer steps than the best peer", mean(table.column("peer/ours")))
    at_least(12, "the same for the worst program", min(table.column("peer/ours")))
    at_most(1.1, "times the steps of the direct versions", mean(table.column("ours/direct")))
    at_most(0.5, "times the size of the peer's code", mean(table.column("size/peer's")))


def compare_with_every_call_made() -> None:
    """The peers and the direct versions make every call of the source, so this compares like with like."""
    table = Table(f"The same with {EVERY_CALL}", "program", "steps", "peer/ours", "ours/direct")
    baseline = read_baseline()
    for source in PROGRAMS:
        known = baseline[source.stem]
        steps = steps_and_size(compile_dj(source, EVERY_CALL), source)[0]
        table.add(source.stem, steps, ratio(known.get("peer_steps"), steps), ratio(steps, known.get("direct_steps")))
    table.show_means("peer/ours", "ours/direct")


def list_untuned(sources: list[Path]) -> None:
    table = Table("Programs that were written to check the optimiser on", "program", "-O0 steps", "steps",
                  "per operation", "size")
    for source in sources:
        steps, size = steps_and_size(compile_dj(source, "--edition=all"), source)
        table.add(source.stem, steps_and_size(compile_dj(source, "--edition=all", "-O0"), source)[0],
                  steps, steps / operations_of(source), size)
    table.show_means("per operation")


def measure_steps() -> None:
    compare_with_baseline()
    compare_with_every_call_made()
    if untuned := sorted((BENCH / "untuned").glob("*.dj")):
        list_untuned(untuned)
