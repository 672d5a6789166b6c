"""How long `dj-grade explain` takes to follow a long run, and that its memory does not grow with the run."""
from measure import (BUILD, SIM_DISM, SWITCH_INTERPRETER, BenchmarkError, Command, Table, at_most, best_times,
                     compile_dj, write)

# Calls, dispatch, fields and arithmetic, with the one fault at the very end.
PROGRAM = """
class Counter extends Object {
  nat total;
  nat add(nat n) { total = total + n; }
}
class Doubler extends Counter {
  nat add(nat n) { total = total + n * 2; }
}
main {
  Counter one; Counter other; nat round; nat rounds;
  one = new Counter(); other = new Doubler(); rounds = readNat();
  for (round = 0; round < rounds; round = round + 1) {
    if (one.total < other.total) { one.add(round); } else { other.add(round); };
  };
  printNat(one.total + %d);
}
"""
ROUNDS_FOR_TEN_MILLION_STEPS = 48_300


def measure_explaining() -> None:
    table = Table("dj-grade explain on a run that goes wrong at its end", "steps", "interpreter ms", "explain ms",
                  "explain/interpreter", "explain MB")
    right = write("explained.dj", PROGRAM % 1)
    wrong = compile_dj(write("miscompiled.dj", PROGRAM % 2), "--layout=course")
    for scale in (1, 10):
        stdin = write("explained.in", f"{scale * ROUNDS_FOR_TEN_MILLION_STEPS}\n")
        steps = int(Command([SWITCH_INTERPRETER, wrong], stdin).run().err.split()[0])
        explain = Command([BUILD / "dj-grade", "explain", right, "--dism", wrong], status=1)
        result = explain.run()
        if "this number should yield 1, and yields 2" not in result.out:
            raise BenchmarkError(f"explain blames the wrong code:\n{result.out}")
        interpreting, explaining = best_times(Command([SIM_DISM, "--quiet", "--engine=interpreter", wrong], stdin),
                                              explain)
        table.add(steps, interpreting * 1000, explaining * 1000, explaining / interpreting, explain.megabytes())
    short_run, long_run = table.column("explain MB")
    at_most(20, "times the time of interpreting ten million steps", table.column("explain/interpreter")[0])
    at_most(1.1, "times the memory for a run ten times as long", long_run / short_run)
