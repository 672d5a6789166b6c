"""Valid programs of shapes on which a careless compiler takes quadratic time or memory. Each grows with `n`."""
from collections.abc import Callable


def each(n: int, line: Callable[[int], str]) -> str:
    return "".join(line(i) + "\n" for i in range(n))


def nested_loops(n: int, inside: str, each_level: str = "") -> str:
    return f"for (0; readNat() < 5; 0) {{ {each_level}\n" * n + inside + "0; };\n" * n


def peeled_loops(n: int) -> str:
    """Repairing SSA form after a loop is copied must not look at the loops around it."""
    level = "for (i = readNat(); 0 < i; i = i - 1) { box.value = readNat(); }; box = box.next;"
    return ("class Box extends Object { nat value; Box next; }\n"
            f"main {{ nat i; Box box; box = new Box(); box.next = new Box();\n{nested_loops(n, '', level)}"
            "printNat(box.value); }")


def divisions(n: int) -> str:
    """Each gets a long division, in ever deeper `if`s."""
    level = "if (readNat() < 5) { for (a = readNat(); !(a < b); q = q + 1) { a = a - b; }; printNat(a);\n"
    return "main { nat a; nat b; nat q; b = readNat();\n" + level * n + "0; } else { 0; };\n" * n + "printNat(q); }"


def promoted_fields(n: int) -> str:
    """Each loop keeps a field in a variable of its own, in ever deeper `if`s."""
    level = "if (readNat() < 5) { for (0; readNat() < 5; 0) { total = total * 3 + 1; };\n"
    return ("class Sum extends Object { static nat total; nat run(nat unused) {\n" + level * n
            + "0; } else { 0; };\n" * n + "total; } }\n"
            "main { for (0; readNat() < 5; 0) { printNat(new Sum().run(0) + new Sum().run(1)); }; }")


def wide_join(n: int) -> str:
    """One block that every test can jump to, with a variable that differs on each way in."""
    def conjunction(first: int, end: int) -> str:
        if end - first == 1:
            return f"{first} < (x = readNat())"
        middle = (first + end) // 2
        return f"({conjunction(first, middle)} &&\n{conjunction(middle, end)})"
    return f"main {{ nat x; if ({conjunction(0, n)}) {{ printNat(1); }} else {{ printNat(x); }}; }}"


def deep_invariants(n: int) -> str:
    invariants = each(n, lambda i: f"printNat(x * {i + 3});")
    return f"main {{ nat x; x = readNat();\n{nested_loops(n, invariants)}}}"


def deep_failures(n: int) -> str:
    """Each failure leaves all the loops at once."""
    failures = each(n, lambda i: f"if (readNat() == {i}) {{ none.value; }} else {{ 0; }};")
    return f"class Box extends Object {{ nat value; }}\nmain {{ Box none;\n{nested_loops(n, failures)}}}"


def deep_copies(n: int) -> str:
    """A variable that is assigned but never changes leaves a chain of phis that choose nothing."""
    uses = each(n, lambda _: "x = x; printNat(x);")
    return f"main {{ nat x; x = readNat();\n{nested_loops(n, uses)}}}"


def recursive_calls(n: int) -> str:
    calls = each(n, lambda i: f"printNat(m(x - {i + 1}));")
    return (f"class C extends Object {{ nat m(nat x) {{ if (x == 0) {{ 0; }} else {{\n{calls}}}; }} }}\n"
            "main { new C().m(readNat()); }")


def tail_calls(n: int) -> str:
    def choice(first: int, end: int) -> str:
        if end - first == 1:
            return f"m(x - {first + 1});"
        middle = (first + end) // 2
        return f"if (readNat() < {middle}) {{ {choice(first, middle)} }}\nelse {{ {choice(middle, end)} }};"
    return (f"class C extends Object {{ nat m(nat x) {{ if (x == 0) {{ 0; }} else {{\n{choice(0, n)}}}; }} }}\n"
            "main { new C().m(readNat()); }")


def long_name(n: int) -> str:
    """The name is written twice, and belongs to every field and method."""
    name = "Long" * n
    fields = each(n, lambda i: f"nat f{i};")
    methods = each(n, lambda i: f"nat m{i}(nat x) {{ f{i} = f{i} + x; m{(i + 1) % n}(x) - m{(i + 2) % n}(x); }}")
    return f"class {name} extends Object {{\n{fields}{methods}}}\nmain {{ new {name}().m0(readNat()); }}"


def few_overrides(n: int) -> str:
    """Each class overrides one method of the many. A table for each method would have an entry for every class."""
    methods = each(n, lambda i: f"nat m{i}(nat x) {{ x + {i}; }}")
    classes = each(n, lambda i: f"class C{i} extends Base {{ nat m{i}(nat x) {{ x; }} }}")
    choices = each(n, lambda i: f"if (choice == {i}) {{ object = new C{i}(); }} else {{ object; }};")
    calls = each(n, lambda i: f"printNat(object.m{i}(1));")
    return (f"class Base extends Object {{\n{methods}}}\n{classes}"
            f"main {{ Base object; nat choice; choice = readNat();\n{choices}{calls}}}")


def late_switches(n: int) -> str:
    """Each call becomes a switch on two classes whose numbers are high."""
    unused = each(n, lambda i: f"class C{i} extends First {{ }}")
    calls = "printNat(late.m(0)); late = if (readNat() == 0) { late; } else { null; };\n" * n
    return (f"class First extends Object {{ nat m(nat x) {{ 1; }} }}\n{unused}"
            "class Late extends First { nat m(nat x) { 2; } }\nclass Last extends Late { nat m(nat x) { 3; } }\n"
            "main { Late late; new First(); late = if (readNat() == 0) { new Late(); } else { new Last(); };\n"
            f"{calls}}}")


def waiting_operands(n: int) -> str:
    """Each operand is live in the blocks of all the loops that follow it."""
    return "main { printNat(" + "readNat() + ((for (0; readNat() < 5; 0) { 0; }) +\n" * n + "0" + ")" * n + "); }"


def deep_spills(n: int) -> str:
    """More variables than registers are live through a deep nest of loops."""
    names = [f"v{i}" for i in range(12)]
    declarations = " ".join(f"nat {name};" for name in names)
    reads = " ".join(f"{name} = readNat();" for name in names)
    prints = " ".join(f"printNat({name});" for name in names)
    return f"main {{ {declarations} {reads}\n{nested_loops(n, prints, 'printNat(v0);')}{prints} }}"


def rotation(n: int) -> str:
    """Each round of the loops ends in one parallel move of all the variables."""
    declarations = each(n + 1, lambda i: f"nat v{i};")
    reads = each(n, lambda i: f"v{i} = readNat();")
    loop = f"for (0; readNat() < 5; 0) {{ v{n} = v0;\n" + each(n, lambda i: f"v{i} = v{i + 1};") + "};\n"
    return f"main {{\n{declarations}{reads}{loop * 10}printNat(v0); }}"
