"""The playground's size, and how soon it answers in Chromium. bench/playground.mjs drives the page."""
import gzip
import json
import statistics

from measure import BENCH, BUILD, Command, Table, at_most

PAGE = BUILD / "web" / "playground.html"
ROUNDS = 5


def measure_playground() -> None:
    if not PAGE.exists():
        print("\nThe playground is left out, since it needs Emscripten. `make bench ONLY=playground` builds it.")
        return
    page = PAGE.read_bytes()
    gzipped = len(gzip.compress(page))
    print(f"\nThe playground has {len(page):,} bytes, and {gzipped:,} when gzipped")
    at_most(1, "MB gzipped", gzipped / 1e6)

    times = json.loads(Command(["node", BENCH / "playground.mjs", PAGE, str(ROUNDS)]).run().out)
    table = Table("The playground in Chromium, from a file, with a new profile each time", "until", "median ms",
                  "worst ms", first_width=48)
    for name, milliseconds in times.items():
        table.add(name, round(statistics.median(milliseconds)), round(max(milliseconds)))
    at_most(1, "seconds until it is ready to type in", statistics.median(times["loaded, and ready to type in"]) / 1000)
