"""What a breakpoint's condition costs when it is tried a million times and holds only the last."""
from measure import DJC, BenchmarkError, Command, Table, at_most, best_times, write

PASSES = 1_000_000
PROGRAM = f"""class Counter extends Object {{ nat total; nat add(nat n) {{ total = total + n; }} }}
main {{
  nat i; Counter counter;
  counter = new Counter();
  for (i = 0; i < {PASSES}; i = i + 1) {{
    counter.add(i);
  }};
}}
"""


def measure_debugging() -> None:
    table = Table(f"The debugger on a loop of {PASSES:,} rounds, with and without a conditional breakpoint in it",
                  "code", "without ms", "with ms", "with/without")
    source = write("loop.dj", PROGRAM)
    plain = write("plain.txt", "run\n")
    conditional = write("conditional.txt", f"break 6 if counter.total > 0 && i == {PASSES - 1}\nrun\nprint i\n")
    for code in ("-O0", "--layout=course"):
        words = [str(DJC), "--debug", code, str(source)]
        if f"\ni = {PASSES - 1}\n" not in Command(words, conditional).run().out:
            raise BenchmarkError("the conditional breakpoint did not stop in the last round")
        without, with_condition = best_times(Command(words, plain), Command(words, conditional))
        table.add(code, without * 1000, with_condition * 1000, with_condition / without)
    at_most(1, "seconds for a million tries of a condition", max(table.column("with ms")) / 1000)
