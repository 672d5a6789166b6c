"""Builds a DJ program of any size out of renamed copies of the benchmark programs, and its twin in C.

Every copy is reachable: the first number read picks the one that runs, counting from 0."""
import itertools
import re
from collections.abc import Iterator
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


def parts_for(lines: int) -> list[Path]:
    """As many as come to that many lines of DJ, with a line of `main` for each."""
    parts = []
    for part in itertools.cycle(PARTS):
        if lines <= 0:
            break
        parts.append(part)
        lines -= part.read_text().count("\n") + 1
    return parts


def large_program(lines: int) -> Path:
    parts = parts_for(lines)
    classes = [renamed(part.read_text(), copy) for copy, part in enumerate(parts)]
    picks = [f"  if (pick == {copy}) {{ new Part{copy}().go(0); }} else {{ 0; }};\n" for copy in range(len(parts))]
    return write(f"lines{lines}.dj", "".join([*classes, "main {\n  nat pick;\n  pick = readNat();\n", *picks, "}\n"]))


def split_twin(part: Path) -> tuple[str, str]:
    """A benchmark's C: the run-time support, which is alike in all of them, and then the program itself."""
    support, mark, program = part.with_suffix(".c").read_text().partition("return o; }\n")
    return support + mark, program


def renamed_twin(part: Path, copy: int) -> str:
    """The names of a class are `o_Class`, `vt_Class` and `Class_method`."""
    program = split_twin(part)[1]
    names = "|".join(re.findall(r"^struct o_(\w+)", program, re.M))
    program = re.sub(rf"\b(o_|vt_)({names})\b", rf"\1\g<2>X{copy}", program)
    program = re.sub(rf"\b({names})_", rf"\g<1>X{copy}_", program)
    return program.replace("int main(void)", f"static int part{copy}(void)")


def large_twin(lines: int) -> Path:
    parts = parts_for(lines)
    supports = [split_twin(part)[0] for part in PARTS]
    # They differ only in the room that a class has for its methods.
    roomiest = max(supports, key=lambda support: int(re.findall(r"void\* m\[(\d+)\]", support)[0]))
    programs = [renamed_twin(part, copy) for copy, part in enumerate(parts)]
    picks = [f"  if (pick == {copy}) part{copy}();\n" for copy in range(len(parts))]
    main = ["int main(void) {\n  unsigned pick = read_nat();\n", *picks, "}\n"]
    return write(f"lines{lines}.c", "".join([roomiest, *programs, *main]))


def picked_cases() -> Iterator[tuple[Path, str]]:
    """The input that runs one copy of each part, and what that must print."""
    for copy, part in enumerate(PARTS):
        stdin, expected = case_of(part)
        yield write("picked.in", f"{copy}\n{stdin.read_text()}"), expected


def check_compiled(dism: Path) -> None:
    for stdin, expected in picked_cases():
        Command([SIM_DISM, "--quiet", dism], stdin, numbers_in(expected)).run()


def check_twin(assembly: Path) -> None:
    program = assembly.with_suffix("")
    Command(["gcc", assembly, "-o", program]).run()
    for stdin, expected in picked_cases():
        Command([program], stdin, expected).run()
