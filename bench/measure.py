"""What every section of the benchmark shares: running and timing commands, checking them, and printing tables."""
import os
import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

BENCH = Path(__file__).resolve().parent
BUILD = Path(os.environ.get("DJC_BUILD", BENCH.parent / "build")).resolve()
WORK = BUILD / "bench" / "work"
DJC = BUILD / "djc"
SIM_DISM = BUILD / "sim-dism"
SWITCH_INTERPRETER = BUILD / "bench" / "switch_interpreter"
COUNT_OPERATIONS = BUILD / "bench" / "count_operations"
PROGRAMS = sorted((BENCH / "programs").glob("*.dj"))
# Nothing else is passed on, so that the caller's DJC_FLAGS cannot change a figure.
ENVIRONMENT = {"PATH": os.environ["PATH"]}
# Without this, fib makes only a small part of its calls, and no longer does the same work as its C and DISM versions.
EVERY_CALL = "--skip=repeated-calls"


class BenchmarkError(Exception):
    """A command failed or printed the wrong thing, so its figures would mean nothing."""


@dataclass(frozen=True)
class Result:
    seconds: float
    out: str
    err: str


@dataclass(frozen=True)
class Command:
    """A command, with what it must do for its time to count."""

    words: Sequence[str | Path]
    stdin: Path = Path(os.devnull)
    prints: str | None = None
    status: int = 0

    def run(self) -> Result:
        """Starts it with no shell in between, since some of what we time takes under a millisecond."""
        words = [str(word) for word in self.words]
        out, err = WORK / "stdout", WORK / "stderr"
        with self.stdin.open("rb") as stdin, out.open("wb") as stdout, err.open("wb") as stderr:
            streams = [(os.POSIX_SPAWN_DUP2, file.fileno(), n) for n, file in enumerate((stdin, stdout, stderr))]
            start = time.perf_counter()
            _, status = os.waitpid(os.posix_spawnp(words[0], words, ENVIRONMENT, file_actions=streams), 0)
            seconds = time.perf_counter() - start
        result = Result(seconds, out.read_text(), err.read_text())
        if os.waitstatus_to_exitcode(status) != self.status:
            raise BenchmarkError(f"{' '.join(words)} ended with {os.waitstatus_to_exitcode(status)}\n{result.err}")
        if self.prints is not None and result.out != self.prints:
            raise BenchmarkError(f"{' '.join(words)} printed\n{result.out[:500]}and not\n{self.prints[:500]}")
        return result

    def megabytes(self) -> float:
        """Its peak memory, from GNU time. A child of this process would be charged with all that Python ever held."""
        report = WORK / "memory"
        replace(self, words=["time", "--quiet", "--format=%M", f"--output={report}", *self.words]).run()
        return int(report.read_text()) / 1024


def best_times(*commands: Command, rounds: int = 3) -> list[float]:
    """The least wall time of each command. They take turns, so that a busy spell slows them all alike."""
    times = [[command.run().seconds for command in commands] for _ in range(rounds)]
    return [min(column) for column in zip(*times)]


def compile_dj(source: Path, *options: str) -> Path:
    output = WORK / f"{source.stem}{''.join(options)}.dism"
    Command([DJC, *options, source, "-o", output]).run()
    return output


def write(name: str, text: str) -> Path:
    path = WORK / name
    path.write_text(text)
    return path


def case_of(source: Path, size: str = "") -> tuple[Path, str]:
    """A program's input file, and its expected numbers followed by `halt 0`. A size is ".medium" or ".large"."""
    stdin = source.with_suffix(f"{size}.in")
    return stdin if stdin.exists() else Path(os.devnull), source.with_suffix(f"{size}.out").read_text()


def numbers_in(expected: str) -> str:
    return expected.removesuffix("halt 0\n")


def mean(ratios: Sequence[float | None]) -> float:
    """The geometric mean of those that are known."""
    return statistics.geometric_mean(ratio for ratio in ratios if ratio is not None)


Cell = str | int | float | None


class Table:
    """Prints each row as soon as it is measured."""

    def __init__(self, title: str, *headings: str, first_width: int = 16) -> None:
        self.widths = [first_width] + [max(len(heading), 10) + 2 for heading in headings[1:]]
        self.rows: list[tuple[Cell, ...]] = []
        self.headings = headings
        print(f"\n{title}\n")
        self.show(*headings)

    def add(self, *cells: Cell) -> None:
        self.rows.append(cells)
        self.show(*cells)

    def column(self, heading: str) -> list[float]:
        cells = (row[self.headings.index(heading)] for row in self.rows)
        return [cell for cell in cells if isinstance(cell, (int, float))]

    def show_means(self, *headings: str) -> None:
        means: dict[str, Cell] = {heading: mean(self.column(heading)) for heading in headings}
        self.show("geometric mean", *(means.get(heading, "") for heading in self.headings[1:]))

    def show(self, *cells: Cell) -> None:
        first, *rest = map(format_cell, cells)
        print(first.ljust(self.widths[0]) + "".join(map(str.rjust, rest, self.widths[1:])), flush=True)


def format_cell(cell: Cell) -> str:
    if isinstance(cell, float):
        return f"{cell:,.2f}"
    return "-" if cell is None else f"{cell:,}" if isinstance(cell, int) else cell


def ratio(above: float | None, below: float | None) -> float | None:
    return None if above is None or below is None else above / below


def at_least(target: float, what: str, value: float) -> None:
    print(f"  {'met   ' if value >= target else 'MISSED'}  {what}: {value:.2f} (at least {target:g})")


def at_most(target: float, what: str, value: float) -> None:
    print(f"  {'met   ' if value <= target else 'MISSED'}  {what}: {value:.2f} (at most {target:g})")
