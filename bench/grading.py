"""What dj-grade itself costs: for each case, and for a whole class."""
import os
import shutil
import time
from pathlib import Path

from measure import BENCH, BUILD, DJC, WORK, Command, Table, at_most

DJ_GRADE = BUILD / "dj-grade"
CASES = 83
STUDENTS = 100


def make_suite() -> Path:
    """As many of our own cases as the course has."""
    suite = WORK / "suite"
    suite.mkdir(exist_ok=True)
    ours = [path for path in sorted((BENCH.parent / "tests" / "cases").rglob("*.dj")) if "editions" not in path.parts]
    for number, source in enumerate(ours[::len(ours) // CASES][:CASES]):
        for part in source.parent.glob(f"{source.stem}.*"):
            shutil.copy(part, suite / f"case{number}{part.suffix}")
    return suite


def compile_each(sources: list[Path]) -> float:
    """Seconds for djc alone. It writes neither code nor errors to a file, so no wait for the disk flatters dj-grade."""
    silence = [(os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0)]
    commands = [[str(DJC), str(source), "-o", os.devnull] for source in sources]
    start = time.perf_counter()
    for words in commands:
        os.waitpid(os.posix_spawn(words[0], words, {"PATH": ""}, file_actions=silence), 0)
    return time.perf_counter() - start


def measure_overhead(suite: Path) -> None:
    """All that dj-grade does counts: asking the reference, the folders, and loading and running the DISM."""
    sources = sorted(suite.glob("*.dj"))
    grading = Command([DJ_GRADE, "run", "--strict", "-j1", "--compiler", f"'{DJC}'", suite])
    rounds = [(grading.run().seconds, compile_each(sources)) for _ in range(10)]
    graded, bare = min(first for first, _ in rounds), min(second for _, second in rounds)
    table = Table(f"Grading djc on {len(sources)} cases, one at a time", "", "ms", "ms a case")
    table.add("djc alone", bare * 1000, bare * 1000 / len(sources))
    table.add("under dj-grade", graded * 1000, graded * 1000 / len(sources))
    at_most(2, "milliseconds added to each case", (graded - bare) * 1000 / len(sources))


def measure_class(suite: Path) -> None:
    """Each student's compiler is djc -O0, whose code is the nearest that we have to a student's. It runs confined."""
    submissions = WORK / "class"
    for student in range(STUDENTS):
        (submissions / f"student{student}").mkdir(parents=True, exist_ok=True)
    processors = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(processors)[:2])
    seconds = Command([DJ_GRADE, "run", "--strict", "--submissions", submissions, "--build", f"cp '{DJC}' dj2dism",
                       "--compiler", "./dj2dism -O0", suite]).run().seconds
    os.sched_setaffinity(0, processors)
    print(f"\nGrading {STUDENTS} confined submissions of {CASES} cases on two cores\n")
    at_most(60, "seconds", seconds)


def measure_grading() -> None:
    suite = make_suite()
    measure_overhead(suite)
    measure_class(suite)
