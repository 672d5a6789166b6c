"""Builds a DJ program of any size out of renamed copies of the benchmark programs.

Every copy is reachable: the first number read picks the one that runs, counting from 0."""
import itertools
import re
from pathlib import Path

from measure import BENCH, SIM_DISM, Command, case_of, numbers_in, write

PARTS = [BENCH / "programs" / f"{name}.dj"
         for name in ("bst", "collatz", "exprtree", "fib", "matmul", "mergesort", "primes", "queens")]


def renamed(text: str, copy: int) -> str:
    """The program with its classes numbered, and its `main` turned into a method."""
    names = "|".join(re.findall(r"^class (\w+)", text, re.M))
    text = re.sub(rf"\b({names})\b", rf"\g<1>X{copy}", text)
    text = re.sub(r"^main\s*\{", f"class Part{copy} extends Object {{ nat go(nat unused) {{", text, flags=re.M)
    return text.rstrip().removesuffix("}") + "0; } }\n"


def large_program(lines: int) -> Path:
    classes, picks = [], []
    remaining = lines
    for copy, part in enumerate(itertools.cycle(PARTS)):
        if remaining <= 0:
            break
        classes.append(renamed(part.read_text(), copy))
        picks.append(f"  if (pick == {copy}) {{ new Part{copy}().go(0); }} else {{ 0; }};\n")
        remaining -= classes[-1].count("\n") + 1
    return write(f"lines{lines}.dj", "".join([*classes, "main {\n  nat pick;\n  pick = readNat();\n", *picks, "}\n"]))


def check_compiled(dism: Path) -> None:
    """Runs one copy of each part of a compiled large program."""
    for copy, part in enumerate(PARTS):
        stdin, expected = case_of(part)
        picked = write("picked.in", f"{copy}\n{stdin.read_text()}")
        Command([SIM_DISM, "--quiet", dism], picked, numbers_in(expected)).run()
