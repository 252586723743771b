"""What the interpreter says of generated programs, against what they do when they run."""

import contextlib
import fnmatch
import os
import random
import sys

import pytest

from reprolint.interpreter.events import Read, Write
from tests.interpreter.running import events_of, shown

PROGRAMS = int(os.environ.get("TRUTH_SAMPLES", "60"))
ONCE_WRONG = (75, 95, 1040, 2906, -98, -115, -191, -394, -1483)
"""Seeds beyond the quick sample that hold a rare case, such as a return after a break or a `finally` after an exit."""
STEMS, VARIABLES = "abc", "xyz"
HOLDERS = [
    "import contextlib",
    "class Box:",
    "    def __init__(self, stem): self.stem = stem",
    "    def put(self, stem): self.stem = stem",
    "def both(one): yield one; yield 'c'",
    "row, table, box = ['a', 'b'], {'k': 'c'}, Box('b')",
    "alias = row",
]
HELD = [
    *("row[0]", "row[-1]", "alias[1]", "table['k']", "table.get(NAME, STEM)", "box.stem", "(lambda: NAME)()"),
    *("(coin() and NAME or STEM)", "[each for each in row if each != NAME or coin() or 1][-1]", "next(both(NAME))"),
]
CHANGES = [
    *("row.append(TEXT)", "row[0] = TEXT", "row.insert(0, TEXT)", "row.reverse()", "alias.extend([TEXT])"),
    *("table['k'] = TEXT", "table[TEXT] = 'a'", "table.update(k=TEXT)", "table.setdefault(TEXT, 'b')"),
    *("box.stem = TEXT", "box.put(TEXT)", "x, y = y, TEXT"),
]
WALKED = ["row[:2]", "list(table.values())", "both(TEXT)", "sorted([TEXT, 'b'])"]


class Author:
    def __init__(self, seed):
        self.choice, self.functions = random.Random(seed).choice, []
        # Those with a negative seed also keep texts in lists, mappings and objects, and use rarer statements.
        self.is_rich = seed < 0

    def text(self):
        stem, name, other = repr(self.choice(STEMS)), self.choice(VARIABLES), self.choice(VARIABLES)
        calls = [f"{function}({name})" for function in self.functions]
        if self.is_rich and self.choice((True, False)):
            return self.choice(HELD).replace("NAME", name).replace("STEM", stem)
        return self.choice([stem, stem, name, name, f"({name} if coin() else {stem})", f"[{name}, {other}][1]", *calls])

    def test(self):
        same = f"{self.choice(VARIABLES)} == {self.choice(STEMS)!r}"
        return self.choice(["coin()", "coin()", same, f"not {same}", f"{same} and coin()", f"coin() or {same}", "0"])

    def block(self, depth, exits):
        return [line for _ in range(self.choice((1, 2, 3))) for line in self.statement(depth, exits)]

    def under(self, head, depth, exits):
        return [head, *(f"    {line}" for line in self.block(depth + 1, exits))]

    def rarer(self, depth, exits):
        kind = self.choice(["change"] * 3 + ["finally", "walk", "with"] * (depth < 3))
        if kind == "finally":
            return self.under("try:", depth, exits) + self.under("finally:", depth, ["pass"])
        if kind == "walk":
            head = f"for {self.choice(VARIABLES)} in {self.choice(WALKED)}:".replace("TEXT", self.text())
            return self.under(head, depth, [*exits, "break", "continue"])
        if kind == "with":
            return self.under("with contextlib.suppress(ValueError):", depth, [*exits, "raise ValueError"])
        return [self.choice(CHANGES).replace("TEXT", self.text())]

    def statement(self, depth, exits):
        if self.is_rich and self.choice((True, False, False)):
            return self.rarer(depth, exits)
        kind = self.choice(["read", "write", "assign", "leave"] + ["if", "else", "loop", "try"] * (depth < 3))
        if kind in ("if", "else"):
            return self.under(f"if {self.test()}:", depth, exits) + self.under("else:", depth, exits) * (kind == "else")
        if kind == "loop":
            name = self.choice(VARIABLES)
            heads = [f"for {name} in ['a', {self.text()}]:", "while coin():", "for _ in range(random.randrange(3)):"]
            body = self.under(self.choice(heads), depth, [*exits, "break", "continue"])
            last = [f"    {self.choice(exits)}"]
            return body + self.choice([[], [], last, ["else:", *last], self.under("else:", depth, exits)])
        if kind == "try":
            body = self.under("try:", depth, [*exits, "raise ValueError"])
            return body + self.under("except ValueError:", depth, exits)
        if kind == "leave":
            return [f"if {self.test()}:", f"    {self.choice(exits)}"]
        forms = {"read": "open(TEXT + '.in').close()", "write": "open(TEXT + '.out', 'w').close()"}
        return [forms.get(kind, f"{self.choice(VARIABLES)} = TEXT").replace("TEXT", self.text())]

    def program(self):
        lines = ["import random, sys", "def coin(): return random.random() < 0.5", "x, y, z = 'a', 'b', 'c'"]
        lines += HOLDERS * self.is_rich
        for name in ("first", "second"):
            head, *body = self.under(f"def {name}(x, y='b'):", 1, ["return x", "return 'c'"])
            lines += [head, *["    global z"], *body, "    return y"]
            self.functions.append(name)
        return "\n".join(lines + [line for _ in range(3) for line in self.block(0, ["sys.exit(0)"])]) + "\n"


def opened_by(program, seed):
    happened = set()

    def watched(path, mode="r"):
        happened.add((sys._getframe(1).f_lineno, path))
        return open(path, mode)  # noqa: PTH123

    random.seed(seed)
    with pytest.raises(SystemExit):
        exec(f"{program}sys.exit(0)", {"open": watched})
    return happened


@pytest.mark.parametrize("seed", sorted({*range(-PROGRAMS, PROGRAMS), *ONCE_WRONG}))
def test_what_always_happens_happened_and_what_happened_was_foreseen(tmp_path, monkeypatch, seed):
    hold_against_runs(Author(seed).program(), tmp_path, monkeypatch)


def family(seed):
    """Classes with several bases, of which some give a stem of their own and some ask the next in line."""
    chance, lines, names = random.Random(seed), ["import sys", "class Root:", "    def stem(self): return 'a'"], []
    for name in "ABCDEF":
        bases = ", ".join(chance.sample(names, min(len(names), chance.randrange(4)))) or "Root"
        body = chance.choice(
            ["pass", "pass", f"def stem(self): return {name!r}", "def stem(self): return super().stem()"]
        )
        with contextlib.suppress(TypeError):
            exec("\n".join([*lines, f"class {name}({bases}): pass"]), {})
            lines += [f"class {name}({bases}):", f"    {body}"]
            names.append(name)
    return "\n".join([*lines, *(f"open({name}().stem() + '.out', 'w').close()" for name in names), ""])


@pytest.mark.parametrize("seed", range(PROGRAMS // 2))
def test_a_method_is_that_of_the_class_which_python_finds_first(tmp_path, monkeypatch, seed):
    hold_against_runs(family(seed), tmp_path, monkeypatch)


def hold_against_runs(program, tmp_path, monkeypatch):
    events = events_of(tmp_path, {"fit.py": program} | {f"{stem}.in": "" for stem in STEMS}, Read, Write)
    said = [(each.place.line, shown(each.path).replace("?", "*"), each.always) for each in events]
    monkeypatch.chdir(tmp_path)
    for happened in (opened_by(program, run) for run in range(12)):
        for line, pattern, _ in filter(lambda each: each[2], said):
            assert any(at == line and fnmatch.fnmatch(path, pattern) for at, path in happened), (line, pattern)
        for at, path in happened:
            assert any(at == line and fnmatch.fnmatch(path, pattern) for line, pattern, _ in said), (at, path)
