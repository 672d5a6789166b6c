"""How soon the language server answers after an edit, against `djc --check` on the same file."""
import json
import subprocess
import time
from pathlib import Path
from typing import Any

from large_program import large_program
from measure import BENCH, DJC, ENVIRONMENT, BenchmarkError, Command, Table, at_most, best_times

ROUNDS = 20
# A class as it stands while it is being typed at the top of the file, with its braces still open.
UNFINISHED = "class Typed extends Object { nat field; nat method(nat n) { if (this."


class Editor:
    """Holds one file open in `djc --lsp`."""

    def __init__(self, server: "subprocess.Popen[bytes]", source: Path) -> None:
        assert server.stdin and server.stdout
        self.to_server, self.from_server = server.stdin, server.stdout
        self.file = {"uri": source.as_uri()}
        self.exchange({"id": 0, "method": "initialize", "params": {}})
        self.exchange({"method": "textDocument/didOpen",
                       "params": {"textDocument": {**self.file, "text": source.read_text()}}})

    def exchange(self, message: dict[str, Any]) -> Any:
        """Each message that is sent here has exactly one reply."""
        body = json.dumps(message).encode()
        self.to_server.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.to_server.flush()
        length = int(self.from_server.readline().split()[1])
        self.from_server.readline()
        return json.loads(self.from_server.read(length))

    def replace_start(self, old: str, new: str) -> Any:
        """Returns the diagnostics."""
        span = {"start": {"line": 0, "character": 0}, "end": {"line": 0, "character": len(old)}}
        parameters = {"textDocument": self.file, "contentChanges": [{"range": span, "text": new}]}
        return self.exchange({"method": "textDocument/didChange", "params": parameters})["params"]["diagnostics"]

    def complete(self, column: int) -> list[str]:
        parameters = {"textDocument": self.file, "position": {"line": 0, "character": column}}
        reply = self.exchange({"id": 1, "method": "textDocument/completion", "params": parameters})
        return [item["label"] for item in reply["result"]]


def time_round(editor: Editor) -> tuple[float, float]:
    """The seconds from an edit to its diagnostics, and from an edit to a completion."""
    start = time.perf_counter()
    editor.replace_start("", UNFINISHED)
    members = editor.complete(len(UNFINISHED))
    middle = time.perf_counter()
    diagnostics = editor.replace_start(UNFINISHED, "")
    end = time.perf_counter()
    if members != ["field", "method"] or diagnostics:
        raise BenchmarkError(f"the server offered {members} and reported {diagnostics}")
    return end - middle, middle - start


def measure_editing() -> None:
    table = Table("The language server after an edit, against djc --check", "lines", "--check ms", "diagnostics ms",
                  "completion ms", "worst ratio")
    for source in (BENCH / "programs" / "bank.dj", large_program(10_000)):
        (check,) = best_times(Command([DJC, "--check", source]), rounds=ROUNDS)
        with subprocess.Popen([DJC, "--lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=ENVIRONMENT) as server:
            editor = Editor(server, source)
            rounds = [time_round(editor) for _ in range(ROUNDS)]
        diagnostics, completion = min(first for first, _ in rounds), min(second for _, second in rounds)
        table.add(len(source.read_text().splitlines()), check * 1000, diagnostics * 1000, completion * 1000,
                  max(diagnostics, completion) / check)
    at_most(2, "times djc --check", max(table.column("worst ratio")))
