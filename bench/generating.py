"""How long dj-grade takes to generate a suite, with its files, its hand-out and its table of coverage."""
import shutil

from measure import BUILD, WORK, Command, Table, at_most

EDITIONS = ["2016", "2017", "2020", "2021", "2022", "2023", "2024", "2025", "all"]


def measure_generating() -> None:
    table = Table("Generating a suite", "edition", "cases", "seconds")
    slowest = 0.0
    for edition in EDITIONS:
        folder = WORK / f"generated-{edition}"
        shutil.rmtree(folder, ignore_errors=True)
        seconds = Command([BUILD / "dj-grade", "generate", folder, f"--edition={edition}"]).run().seconds
        table.add(edition, len(list(folder.rglob("*.dj"))), seconds)
        slowest = max(slowest, seconds)
    at_most(2, "seconds for the slowest edition", slowest)
