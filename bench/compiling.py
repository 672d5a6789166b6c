"""How fast djc compiles: against gcc, at ten times the size, and on a program so small that start-up is all."""
from pathlib import Path

from large_program import check_compiled, check_twin, large_program, large_twin
from measure import (BENCH, DJC, SIM_DISM, WORK, Command, Table, at_least, at_most, best_times, compile_dj, write)

LEVELS: dict[str, tuple[list[str], str]] = {"optimised": ([], "-O2"), "-O0": (["-O0"], "-O0")}


def compare_with_gcc() -> None:
    table = Table("Compiling 10,000 lines, against gcc -S on the C twin", "level", "djc ms", "gcc ms", "gcc/djc")
    source, twin = large_program(10_000), large_twin(10_000)
    output, assembly = WORK / "large.dism", WORK / "large.s"
    for level, (options, gcc_level) in LEVELS.items():
        ours, gcc = best_times(Command([DJC, *options, source, "-o", output]),
                               Command(["gcc", gcc_level, "-S", twin, "-o", assembly]))
        check_compiled(output)
        check_twin(assembly)
        table.add(level, ours * 1000, gcc * 1000, gcc / ours)
    for level, times in zip(LEVELS, table.column("gcc/djc")):
        at_least(30, f"times as fast as gcc, {level}", times)


def compare_sizes() -> None:
    table = Table("Compiling 100,000 lines against 10,000", "level", "10,000 ms", "100,000 ms", "growth", "peak MB")
    sources = [large_program(10_000), large_program(100_000)]
    output = WORK / "large.dism"
    for level, (options, _) in LEVELS.items():
        commands = [Command([DJC, *options, source, "-o", output]) for source in sources]
        small, large = best_times(*commands, rounds=5)
        check_compiled(output)
        table.add(level, small * 1000, large * 1000, large / small, commands[1].megabytes())
    at_most(13, "times the time", max(table.column("growth")))
    at_most(500, "megabytes", max(table.column("peak MB")))


def measure_compiling() -> None:
    compare_with_gcc()
    compare_sizes()


def time_whole_process(source: Path, stdin: Path, expected: str) -> float:
    """Returns the worst ratio."""
    commands = {
        "/bin/true": Command(["/bin/true"]),
        "djc": Command([DJC, source, "-o", WORK / "startup.dism"]),
        "djc -O0": Command([DJC, "-O0", source, "-o", WORK / "startup.dism"]),
        "djc --run": Command([DJC, "--run", source], stdin, expected),
        "sim-dism": Command([SIM_DISM, "--quiet", compile_dj(source)], stdin, expected),
    }
    table = Table(f"The whole process, on {source.name} ({len(source.read_text().splitlines())} lines)",
                  "command", "ms", "over /bin/true")
    times = best_times(*commands.values(), rounds=200)
    for name, seconds in zip(commands, times):
        table.add(name, seconds * 1000, seconds / times[0])
    return max(table.column("over /bin/true"))


def measure_startup() -> None:
    """The programs nearest to 100 lines, on inputs so small that the run itself takes no time."""
    cases = [(BENCH.parent / "samples" / "calculator.dj", "1 6 1 7 4 1 5 5 0", "42\n8\n"),
             (BENCH / "programs" / "primes.dj", "4", "2\n0\n65\n"),
             (BENCH / "programs" / "queens.dj", "1 1", "1\n1\n0\n")]
    for source, stdin, expected in cases:
        worst = time_whole_process(source, write("startup.in", stdin), expected)
        at_most(3, "times /bin/true, at worst", worst)
