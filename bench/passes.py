"""What each pass earns: how many more steps the programs take when it is left out."""
import re

from measure import BENCH, DJC, PROGRAMS, Command, Table, at_least, compile_dj, mean
from steps import steps_and_size


def optional_passes() -> list[str]:
    """djc lists them when it is asked to skip one that does not exist."""
    message = Command([DJC, "--skip=?"], status=2).run().err
    return re.findall(r"[a-z-]+", message[message.index("{"):message.index("}")])


def measure_passes() -> None:
    sources = PROGRAMS + sorted((BENCH / "untuned").glob("*.dj"))

    def steps_of_each(*options: str) -> list[int]:
        return [steps_and_size(compile_dj(source, "--edition=all", *options), source)[0] for source in sources]

    table = Table("Per cent more steps with one pass left out", "pass", "in the mean", "at most", "on the program",
                  first_width=20)
    with_all = steps_of_each()
    for name in optional_passes():
        ratios = [without / steps for without, steps in zip(steps_of_each(f"--skip={name}"), with_all)]
        table.add(name, 100 * (mean(ratios) - 1), 100 * (max(ratios) - 1), sources[ratios.index(max(ratios))].stem)
    at_least(1, "per cent that the least useful pass earns on its best program", min(table.column("at most")))
