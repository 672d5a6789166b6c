"""The WebAssembly core under Node, against the native programs. bench/wasm.ts does the timing on that side."""
import gzip
import json
from pathlib import Path

from large_program import large_program
from measure import (BUILD, DJC, PROGRAMS, SIM_DISM, BenchmarkError, Command, Table, at_most, best_times, case_of,
                     compile_dj, mean, numbers_in)

CORE = BUILD / "web" / "core.wasm"
SCRIPT = BUILD / "web" / "scripts" / "bench" / "wasm.cjs"


def time_core(expected: str, rounds: int, *words: str | Path) -> list[float]:
    """The seconds of each round. The first ones are slow, as the engine optimises code only once it has run."""
    report = json.loads(Command(["env", f"DJC_BUILD={BUILD}", "node", SCRIPT, str(rounds), *words]).run().out)
    if report.get("result") != expected:
        raise BenchmarkError(f"the WebAssembly core went wrong on {' '.join(map(str, words))}")
    return [float(seconds) for seconds in report["seconds"]]


def compare_compiling() -> None:
    table = Table("WebAssembly compiling 10,000 lines", "level", "native ms", "first time ms", "later ms",
                  "later/native")
    source = large_program(10_000)
    for level in ("-O2", "-O0"):
        command = Command([DJC, level, source, "-o", "-"])
        (native,) = best_times(command)
        times = time_core(command.run().out, 10, "compile", source, level)
        table.add(level, native * 1000, times[0] * 1000, min(times) * 1000, min(times) / native)
    at_most(4, "times the native time", max(table.column("later/native")))


def compare_running() -> None:
    table = Table("WebAssembly running the medium inputs in the debug adapter, against the native interpreter",
                  "program", "native ms", "WebAssembly ms", "ratio")
    for source in PROGRAMS:
        dism = compile_dj(source)
        stdin, expected = case_of(source, ".medium")
        numbers = numbers_in(expected)
        (native,) = best_times(Command([SIM_DISM, "--quiet", "--engine=interpreter", dism], stdin, numbers), rounds=2)
        ours = min(time_core(numbers, 2, "run", dism, stdin))
        table.add(source.stem, native * 1000, ours * 1000, ours / native)
    table.show_means("ratio")
    at_most(5, "times the native time", mean(table.column("ratio")))


def measure_wasm() -> None:
    if not SCRIPT.exists():
        print("\nWebAssembly is left out, since it needs Emscripten. `make bench ONLY=wasm` builds and measures it.")
        return
    module = CORE.read_bytes()
    print(f"\nThe WebAssembly core has {len(module):,} bytes, and {len(gzip.compress(module)):,} when gzipped")
    compare_compiling()
    compare_running()
