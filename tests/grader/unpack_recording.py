"""unpack_recording.py NAME SUITE: writes out what the recorded compiler NAME did with the programs in a folder.

The recordings' own `replay` unzips a whole recording for each program. This does so once, and writes into the current
folder:

    dism/CASE.dism    the DISM for each case, if there was any
    compiler          a shell script that acts as the compiler did, with its parts in runs/
"""
import gzip
import json
import re
import runpy
import shlex
import sys
from pathlib import Path
from typing import Any

FIELD = Path(__file__).parents[2] / ".." / "shared" / "field"

# It is handed only a file, so it tells two cases of one name apart by their numbers of semicolons outside comments.
COMPILER = """#!/bin/sh
. "$DJ_COMPILER_DIR/runs/${1%.dj}-$(awk '{ sub("//.*", ""); count += gsub(";", "") } END { print count + 0 }' "$1")"
"""


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("x", encoding="latin-1", newline="") as file:
        file.write(text)


def write_script(name: str, source: bytes, run: dict[str, Any]) -> None:
    outputs = {"&1": run["stdout"], "&2": run["stderr"], f" {name}.dism": run["dism"]}
    commands = [f"printf %s {shlex.quote(text)} >{place}\n" for place, text in outputs.items() if text is not None]
    semicolons = re.sub(rb"//[^\r\n]*", b"", source).count(b";")
    write(Path("runs", f"{name}-{semicolons}"), "".join(commands) + f"exit {run['status']}\n")


def main() -> None:
    recording, suite = sys.argv[1], Path(sys.argv[2])
    key = runpy.run_path(str(FIELD / "replay"))["key"]
    runs = json.loads(gzip.decompress((FIELD / "recordings" / f"{recording}.json.gz").read_bytes()))
    sources = {path.relative_to(suite): path.read_bytes() for path in suite.rglob("*.dj")}
    sources[Path("program.dj")] = b"main { 0; }\n"
    for path, source in sources.items():
        if run := runs.get(key(source)):
            write_script(path.stem, source, run)
            if run["dism"]:
                write("dism" / path.with_suffix(".dism"), run["dism"])
    write(Path("compiler"), COMPILER)
    Path("compiler").chmod(0o755)


if __name__ == "__main__":
    main()
