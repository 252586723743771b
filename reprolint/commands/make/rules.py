"""Reads Makefiles as one call of `make` would: into variables and rules."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from reprolint.commands.make.text import Variable, Variables, split_arguments, stem_of
from reprolint.commands.model import Cause, Command
from reprolint.commands.outcome import Outcome
from reprolint.commands.paths import absolute, on_host
from reprolint.commands.session import Session
from reprolint.commands.shell import scripts
from reprolint.facts import makefile as facts
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.project.paths import folder_of, name_of
from reprolint.readers.makefile import parse

_MOST_INCLUDES = 100
_MOST_STATEMENTS = 50_000
_DEFAULTS = {"MAKE": "make", "RM": "rm -f", "CC": "cc", "CXX": "g++", "FC": "f77", "SHELL": "/bin/sh"}


class Step(Struct, frozen=True):
    text: str
    location: Location
    doubtful: bool = False
    """It stands under a condition that cannot be decided."""


class Rule(Struct):
    location: Location
    prerequisites: list[str]
    order_only: list[str]
    steps: list[Step] = field(default_factory=list)
    stem: str = ""
    is_separate: bool = False
    """Written with `::`, so that it does not replace another recipe for its target."""


class Makefile:
    def __init__(self, session: Session, setting: Command, overrides: Mapping[str, str], goals: Sequence[str]) -> None:
        self._session = session
        self.setting = setting
        self.rules: dict[str, list[Rule]] = {}
        self.patterns: list[tuple[str, Rule]] = []
        self.specific: list[tuple[str, facts.Assignment]] = []
        """Assignments that hold for a target or pattern."""
        self.exported = {*setting.variables, *overrides} - {"SHELL", "PWD"}
        self.exports_all = False
        self.has_a_search_path = False
        self.missing: list[str] = []
        """Includes that could not be read."""
        self.outcome = Outcome()
        """Of the commands that `$(shell ...)` has run."""
        self.location = setting.location
        self._outputs: dict[str, str] = {}
        self._includes = self._statements = 0
        functions = {"shell": self._shell, "wildcard": self._wildcard, "eval": self._eval}
        self.variables = Variables({**functions, "abspath": self._absolute, "realpath": self._absolute})
        own = {"CURDIR": setting.cwd, "MAKECMDGOALS": " ".join(goals), "SHELL": _DEFAULTS["SHELL"]}
        for origin, values in (("default", _DEFAULTS), ("environment", setting.variables), ("file", own)):
            self.variables.values.update({name: Variable(value, origin=origin) for name, value in values.items()})
        self.variables.values.update({name: Variable(text, False, "command line") for name, text in overrides.items()})

    def include(self, word: str) -> bool:
        path = self._session.find(self.setting, word)
        text = self._session.project.text(path) if path else None
        self._includes += 1
        if path is None or text is None or self._includes > _MOST_INCLUDES:
            return False
        self.assign(facts.Assignment(0, "MAKEFILE_LIST", "+=", word))
        self.has_a_search_path |= bool(re.search(r"(?m)^ *(export +)?(vpath|VPATH)\b", text))
        self._read(parse(text), path)
        return True

    def _read(self, statements: Sequence[facts.Statement], path: str, line: int | None = None) -> None:
        conditions = _Conditions(self.variables)
        steps: list[Step] = []
        for statement in statements:
            self._statements += 1
            if self._statements > _MOST_STATEMENTS:
                self.missing.append(path)
                return
            self.location = Location(path, line or statement.line)
            if conditions.take(statement) or not conditions.hold:
                continue
            match statement:
                case facts.Recipe():
                    steps.append(Step(statement.text, self.location, conditions.doubtful))
                case facts.Rule():
                    steps = self._rule(self.variables.expand(statement.text))
                case facts.Assignment(targets=str(targets)):
                    self.specific += [(target, statement) for target in self.variables.expand(targets).split()]
                case facts.Assignment():
                    self.assign(replace(statement, value=HOLE) if conditions.doubtful else statement)
                case facts.Directive():
                    self._directive(statement.keyword, self.variables.expand(statement.text))

    def assign(self, assignment: facts.Assignment) -> None:
        variables, operator, value = self.variables, assignment.operator, assignment.value
        name = variables.expand(assignment.name)
        old = variables.values.get(name)
        if "export" in assignment.modifiers:
            self.exported.add(name)
        if old and (operator == "?=" or (old.origin == "command line" and "override" not in assignment.modifiers)):
            return
        if operator == "+=" and old:
            added = variables.expand(value) if old.is_expanded else value
            variables.values[name] = replace(old, value=f"{old.value} {added}".lstrip())
        elif operator == "!=":
            variables.values[name] = Variable(self._shell(variables.expand(value)))
        else:
            variables.values[name] = Variable(variables.expand(value)) if ":" in operator else Variable(value, False)

    def _directive(self, keyword: str, text: str) -> None:
        if keyword.endswith("include"):
            for word in self._globbed(text):
                if not self.include(word) and keyword == "include" and not word.endswith("env"):
                    self.missing.append(word)
                    self.variables.unset = HOLE
        elif keyword == "export":
            self.exported.update(text.split())
            self.exports_all = self.exports_all or not text
        elif keyword == "unexport":
            self.exported.difference_update(text.split())

    def _rule(self, text: str) -> list[Step]:
        """Adds a rule for each target. They share the list of steps that is returned."""
        steps: list[Step] = []
        targets, colon, rest = text.partition(":")
        pattern, _, needs = rest.rpartition(":")
        normal, _, order_only = needs.partition("|")
        rule = Rule(self.location, self._globbed(normal), self._globbed(order_only), steps, is_separate=rest[:1] == ":")
        for target in self._globbed(targets.removesuffix("&")) if colon else ():
            if "%" in target:
                self.patterns.append((target, rule))
                continue
            if suffixes := re.fullmatch(r"(\.\w+)(\.\w+)", target):
                self.patterns.append((f"%{suffixes[2]}", replace(rule, prerequisites=[f"%{suffixes[1]}"])))
            stem = stem_of(pattern.strip(": \t"), target) if "%" in pattern else None
            self.rules.setdefault(target, []).append(rule if stem is None else with_stem(rule, stem))
            if (target[0] != "." or "/" in target) and not self.variables.value(".DEFAULT_GOAL"):
                self.variables.values[".DEFAULT_GOAL"] = Variable(target)
        return steps

    def named_by(self, special: str) -> set[str]:
        """The prerequisites of a special target, such as `.PHONY`."""
        return {name for rule in self.rules.get(special, ()) for name in rule.prerequisites}

    def _globbed(self, text: str) -> list[str]:
        found = (self._session.glob(self.setting, word) or [word] if "*" in word else [word] for word in text.split())
        return [word.removeprefix("./") or word for words in found for word in words]

    def _wildcard(self, text: str) -> str:
        found = ([HOLE] if HOLE in word else self._session.glob(self.setting, word) for word in text.split())
        return " ".join(path for paths in found for path in paths)

    def _absolute(self, text: str) -> str:
        return " ".join(absolute(word, self.setting.cwd) for word in text.split())

    def _eval(self, text: str) -> str:
        location = self.location
        self._read(parse(text), location.path, location.line)
        return ""

    def _shell(self, text: str) -> str:
        if text not in self._outputs:
            outcome, output = scripts.capture(self._session, replace(self.setting, location=self.location), text)
            cause = Cause("`$(shell ...)` ignores the exit status", self.location)
            self.outcome = self.outcome.then(self._session.ledger.ignored(outcome, cause))
            self._outputs[text] = output.rstrip("\n").replace("\n", " ")
        return self._outputs[text]


def with_stem(rule: Rule, stem: str, folder: str = "") -> Rule:
    def filled(names: list[str]) -> Iterator[str]:
        return (folder + name.replace("%", stem, 1) if "%" in name else name for name in names)

    return replace(
        rule, prerequisites=[*filled(rule.prerequisites)], order_only=[*filled(rule.order_only)], stem=folder + stem
    )


class _Conditions:
    """The `if` directives that are open. Both arms of one that cannot be decided hold, and are doubtful."""

    def __init__(self, variables: Variables) -> None:
        self._variables = variables
        self._open: list[list[bool | None]] = []
        """For each, the truth of its arms so far."""

    @property
    def hold(self) -> bool:
        return all(arms[-1] is not False and True not in arms[:-1] for arms in self._open)

    @property
    def doubtful(self) -> bool:
        return any(None in arms for arms in self._open)

    def take(self, statement: facts.Statement) -> bool:
        """Whether the statement is a conditional directive."""
        match statement:
            case facts.Directive(keyword="endif"):
                del self._open[-1:]
            case facts.Directive(keyword="else", text=text) if self._open:
                nested = re.fullmatch(r"(if\w+)\s*(.*)", text)
                self._open[-1].append(self._decide(nested[1], nested[2]) if nested else True)
            case facts.Directive(keyword=keyword, text=text) if keyword.startswith("if"):
                self._open.append([self.hold and self._decide(keyword, text)])
            case _:
                return False
        return True

    def _decide(self, keyword: str, text: str) -> bool | None:
        if keyword.endswith("def"):
            variable = self._variables.values.get(self._variables.expand(text).strip())
            return bool(variable and variable.value) == (keyword == "ifdef")
        quoted = [match[1] for match in re.findall(r"""(["'])(.*?)\1""", text)]
        sides = [
            self._variables.expand(side.strip())
            for side in (split_arguments(text[1:-1], 2) if text[:1] == "(" else quoted)
        ]
        if len(sides) != 2 or HOLE in "".join(sides):
            return None
        return (sides[0] == sides[1]) == (keyword == "ifeq")


def read_makefile(session: Session, path: str) -> Makefile:
    """As a bare `make` in its folder would read it."""
    makefile = Makefile(session, Command((), Location(path, 1), cwd=on_host(folder_of(path))), {}, ())
    makefile.include(name_of(path))
    return makefile
