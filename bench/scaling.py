"""Every other path that users call, at one size and at ten times that. Growth near 10 means linear time."""
from collections.abc import Callable
from functools import partial

import awkward_programs
from large_program import large_program
from measure import BENCH, DJC, SIM_DISM, WORK, Command, Table, at_most, best_times, write

COUNTDOWN = BENCH.parent / "samples" / "countdown.dism"
EMITS = ("tokens", "ast", "ast-dot", "symbols", "ir", "cfg-dot", "passes", "html")


def check(lines: int) -> Command:
    return Command([DJC, "--check", large_program(lines)], prints="")


def emit(stage: str, lines: int) -> Command:
    return Command([DJC, f"--emit={stage}", large_program(lines), "-o", WORK / "emitted"], prints="")


def errors(count: int) -> Command:
    """Each misspelt name sends the compiler looking through all the others for a suggestion."""
    declarations = "".join(f"  nat counter{n};\n" for n in range(count))
    uses = "".join(f"  countre{n} = 1;\n" for n in range(count))
    return Command([DJC, write(f"errors{count}.dj", f"main {{\n{declarations}{uses}}}\n")], status=1)


def huge_method(count: int) -> Command:
    body = "".join(f"  if (a < {n}) {{ a = a + b; }} else {{ b = b + 1; }};\n" for n in range(count))
    source = write(f"method{count}.dj", f"main {{\n  nat a;\n  nat b;\n  a = readNat();\n{body}  printNat(b);\n}}\n")
    return Command([DJC, "--run", source], write("method.in", f"{count}\n"), f"{count}\n")


def deep_calls(count: int) -> Command:
    """The run stops at the first method; the compiler cannot know that."""
    methods = "".join(f"  nat m{n}(nat n) {{ if (n == 0) {{ 7; }} else {{ m{n + 1}(n - 1) * n; }}; }}\n"
                      for n in range(count))
    source = write(f"calls{count}.dj", f"class C extends Object {{\n{methods}  nat m{count}(nat n) {{ n; }}\n}}\n"
                                       "main { printNat(new C().m0(readNat())); }\n")
    return Command([DJC, "--run", source], write("calls.in", "0\n"), "7\n")


def load(count: int) -> Command:
    body = "".join(f"#L{n}: add 2 2 1 ; count\n  str 0 9 2\n  lod 2 0 9\n  beq 0 1 #L{n}\n" for n in range(count // 4))
    return Command([SIM_DISM, "--quiet", write(f"load{count}.dism", f"mov 1 1\n{body}ptn 2\nhlt 0\n")],
                   prints=f"{count // 4}\n")


def trace(steps: int) -> Command:
    return Command([SIM_DISM, COUNTDOWN, "trace"], write(f"trace{steps}.in", f"{steps // 4}\n"))


def print_numbers(count: int) -> Command:
    return Command([SIM_DISM, "--quiet", COUNTDOWN], write(f"print{count}.in", f"{count}\n"),
                   "".join(f"{n}\n" for n in range(count, 0, -1)))


def read_numbers(count: int) -> Command:
    program = write("sum.dism", "#Next: rdn 1\nadd 2 2 1\nblt 0 1 #Next\nptn 2\nhlt 0\n")
    stdin = write(f"read{count}.in", "".join(f"{n}\n" for n in range(count, -1, -1)))
    return Command([SIM_DISM, "--quiet", program], stdin, f"{count * (count + 1) // 2 % 2**32}\n")


JOBS: list[tuple[str, int, Callable[[int], Command]]] = [
    ("--check, lines", 10_000, check),
    *((f"--emit={stage}, lines", 10_000, partial(emit, stage)) for stage in EMITS),
    ("errors in a file", 1_000, errors),
    ("`if`s in one method", 2_000, huge_method),
    ("depth of the call graph", 2_000, deep_calls),
    ("loading DISM, instructions", 1_000_000, load),
    ("trace mode, steps", 20_000, trace),
    ("printing numbers", 1_000_000, print_numbers),
    ("reading numbers", 1_000_000, read_numbers),
]


AWKWARD_JOBS: list[tuple[Callable[[int], str], int, str]] = [
    (awkward_programs.peeled_loops, 600, "dism"),
    (awkward_programs.divisions, 600, "dism"),
    (awkward_programs.promoted_fields, 600, "dism"),
    (awkward_programs.wide_join, 10_000, "dism"),
    (awkward_programs.deep_invariants, 1_500, "dism"),
    (awkward_programs.deep_failures, 1_500, "dism"),
    (awkward_programs.deep_copies, 1_500, "dism"),
    (awkward_programs.recursive_calls, 2_000, "dism"),
    (awkward_programs.tail_calls, 2_000, "dism"),
    *((awkward_programs.few_overrides, 500, stage) for stage in ("dism", "-O0")),
    (awkward_programs.late_switches, 800, "dism"),
    *((awkward_programs.waiting_operands, 800, stage) for stage in ("dism", "-O0")),
    (awkward_programs.deep_spills, 800, "dism"),
    (awkward_programs.rotation, 35, "dism"),
    *((awkward_programs.long_name, 500, stage) for stage in ("dism", "ir", "cfg-dot", "passes", "html")),
]


def awkward(shape: Callable[[int], str], stage: str, size: int) -> Command:
    source = write(f"{shape.__name__}{size}.dj", shape(size))
    options = [] if stage == "dism" else [stage if stage == "-O0" else f"--emit={stage}"]
    return Command([DJC, *options, source, "-o", WORK / "emitted"], prints="")


def measure_awkward_programs() -> None:
    table = Table("Awkward programs at one size and at ten times that", "shape", "size", "ms", "time growth", "MB",
                  "memory growth", first_width=28)
    for shape, size, stage in AWKWARD_JOBS:
        small, large = awkward(shape, stage, size), awkward(shape, stage, 10 * size)
        small_time, large_time = best_times(small, large, rounds=5)
        memory = small.megabytes()
        table.add(f"{shape.__name__.replace('_', ' ')}, {stage}", size, small_time * 1000, large_time / small_time,
                  memory, large.megabytes() / memory)
    at_most(15, "times the time, at worst", max(table.column("time growth")))
    at_most(15, "times the memory, at worst", max(table.column("memory growth")))


def measure_scaling() -> None:
    table = Table("Each path at one size and at ten times that", "job", "size", "ms", "ten times, ms", "growth",
                  first_width=28)
    for name, size, job in JOBS:
        small, large = best_times(job(size), job(10 * size))
        table.add(name, size, small * 1000, large * 1000, large / small)
    measure_awkward_programs()
