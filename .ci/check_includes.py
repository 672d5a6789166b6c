"""Checks that includes point one way, and that only platform/ talks to the system. docs/architecture.md says why."""
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

# A folder may include itself and those before it.
FOLDERS = ["support", "lexer", "parser", "typecheck", "runtime", "codegen", "driver", "reference", "debugger", "editor",
           "platform", "grader", "commands", "tools"]
CORE = FOLDERS[:FOLDERS.index("platform")]

# The order alone would allow these. The machine knows nothing of DJ, and each back end can be read without the other.
KEPT_APART = [
    ("runtime/", ("lexer/", "parser/", "typecheck/")),
    ("codegen/course/", ("codegen/ir/", "codegen/opt/", "codegen/dism/")),
]

# The headers of standard C++ have no extension, so any other belongs to a library or to the system.
LIBRARIES = ("fmt/", "nlohmann/", "CLI/", "xbyak/")
SIGNALS = {"csignal"}
INPUT_AND_OUTPUT = {"cstdio", "filesystem", "fstream", "future", "iostream", "thread"}
PRINTS_OR_EXITS = re.compile(r"(?<![\w.>])(fmt::print|(std::)?(f?printf|f?puts|exit|getenv|system))\(")

# The JIT needs pages that can be executed.
JIT = "runtime/engines/jit/"
EXECUTABLE_PAGES = "sys/mman.h"


def folder_of(path: str) -> str:
    return path.partition("/")[0]


def may_include_ours(path: str, header: str) -> bool:
    if header.endswith(".inc"):  # Embedded text, and not code.
        return True
    if any(path.startswith(folder) and header.startswith(others) for folder, others in KEPT_APART):
        return False
    return folder_of(header) in FOLDERS[:FOLDERS.index(folder_of(path)) + 1]


def may_include_others(path: str, header: str) -> bool:
    if folder_of(path) == "platform" or header.startswith(LIBRARIES):
        return True
    if "." in header or header in SIGNALS:
        return path.startswith(JIT) and header == EXECUTABLE_PAGES
    return folder_of(path) not in CORE or header not in INPUT_AND_OUTPUT


def faults_in(path: str) -> Iterator[str]:
    for number, line in enumerate(Path(path).read_text().splitlines(), start=1):
        if include := re.match(r'#include ([<"])(.+?)[>"]', line):
            may_include = may_include_ours if include[1] == '"' else may_include_others
            if not may_include(path, include[2]):
                yield f"{path}:{number}: may not include {include[2]}"
        elif folder_of(path) in CORE and (call := PRINTS_OR_EXITS.search(line.partition("//")[0])):
            yield f"{path}:{number}: may not call {call[1]}; return the data, and let commands/ do that"


def main() -> None:
    paths = subprocess.check_output(["git", "ls-files", *FOLDERS], text=True).splitlines()
    faults = [fault for path in paths if path.endswith((".cpp", ".h", ".l", ".y")) for fault in faults_in(path)]
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
