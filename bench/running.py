"""How fast programs run: against the same programs in C, and against a plain interpreter."""
from measure import (DJC, EVERY_CALL, PROGRAMS, SIM_DISM, SWITCH_INTERPRETER, WORK, Command, Table, at_least, at_most,
                     best_times, case_of, compile_dj, mean, numbers_in)


def measure_native() -> None:
    table = Table("djc --run against the C twins at gcc -O2, on the large inputs", "program", "djc ms", "C ms", "djc/C")
    for source in PROGRAMS:
        twin = WORK / source.stem
        Command(["gcc", "-O2", source.with_suffix(".c"), "-o", twin]).run()
        stdin, expected = case_of(source, ".large")
        ours, native = best_times(Command([DJC, "--run", EVERY_CALL, source], stdin, numbers_in(expected)),
                                  Command([twin], stdin, expected))
        table.add(source.stem, ours * 1000, native * 1000, ours / native)
    table.show_means("djc/C")
    at_most(1.5, "times the time of C", mean(table.column("djc/C")))


def compare_engines(code: str, *options: str) -> None:
    table = Table(f"The engines against a plain switch interpreter, on {code} code and the medium inputs", "program",
                  "switch ms", "interpreter ms", "JIT ms", "switch/interpreter", "switch/JIT")
    for source in PROGRAMS:
        dism = compile_dj(source, *options)
        stdin, expected = case_of(source, ".medium")
        engines = (Command([SIM_DISM, "--quiet", f"--engine={engine}", dism], stdin, numbers_in(expected))
                   for engine in ("interpreter", "jit"))
        plain, interpreter, jit = best_times(Command([SWITCH_INTERPRETER, dism], stdin, expected), *engines, rounds=2)
        table.add(source.stem, plain * 1000, interpreter * 1000, jit * 1000, plain / interpreter, plain / jit)
    table.show_means("switch/interpreter", "switch/JIT")
    at_least(2, "times as fast, our interpreter", mean(table.column("switch/interpreter")))
    at_least(10, "times as fast, the JIT", mean(table.column("switch/JIT")))


def measure_engines() -> None:
    compare_engines("optimised", EVERY_CALL)
    compare_engines("-O0", "-O0")
