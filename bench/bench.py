"""The benchmark: each figure beside its baseline, from the same run, with the programs' outputs checked.

    bench.py [SECTION...]

A wrong output is a failure. A missed target is only reported, since times depend on the machine."""
import argparse
import shutil
import sys

from compiling import measure_compiling, measure_startup
from debugging import measure_debugging
from editing import measure_editing
from explaining import measure_explaining
from generating import measure_generating
from grading import measure_grading
from measure import WORK, BenchmarkError
from passes import measure_passes
from playground import measure_playground
from running import measure_engines, measure_native
from scaling import measure_scaling
from steps import measure_steps
from wasm import measure_wasm

SECTIONS = {
    "steps": measure_steps,
    "passes": measure_passes,
    "native": measure_native,
    "engines": measure_engines,
    "compile": measure_compiling,
    "startup": measure_startup,
    "scaling": measure_scaling,
    "debugging": measure_debugging,
    "editing": measure_editing,
    "grading": measure_grading,
    "explaining": measure_explaining,
    "generating": measure_generating,
    "wasm": measure_wasm,
    "playground": measure_playground,
}


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures djc, sim-dism and dj-grade.")
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    names = parser.parse_args().sections or list(SECTIONS)
    if not set(names) <= set(SECTIONS):
        parser.error(f"the sections are {', '.join(SECTIONS)}")
    WORK.mkdir(parents=True, exist_ok=True)
    try:
        for name in names:
            SECTIONS[name]()
    except BenchmarkError as error:
        sys.exit(f"bench: {error}")
    shutil.rmtree(WORK)


if __name__ == "__main__":
    main()
