"""Follows `make` from its goals to the recipes that it runs."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from reprolint.commands.make.rules import Makefile, Rule, Step, with_stem
from reprolint.commands.make.text import stem_of
from reprolint.commands.model import Cause, Command, Reservations, Target
from reprolint.commands.options import Options, pairs, read_options
from reprolint.commands.outcome import Outcome, in_turn
from reprolint.commands.paths import absolute
from reprolint.commands.session import TOO_LONG, Session
from reprolint.commands.shell import scripts
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.project.paths import name_of

NAMES = ("GNUmakefile", "makefile", "Makefile")
_VALUED = ("-C", "-f", "-I", "-o", "-W", "--directory", "--file", "--makefile", "--old-file", "--what-if")
_IDLE = ("-n", "-q", "-t", "-v", "-h", "--dry-run", "--just-print", "--question", "--touch", "--version", "--help")
_FORCING, _IGNORING = ("-B", "--always-make"), ("-i", "--ignore-errors")
_NO_PLAIN_FILE = re.compile(r"\$|\\$|^-l|^\.WAIT$")
"""A second expansion, a name with an escaped space, a library or a pause."""
_COMPILED = (".c", ".cc", ".cpp", ".C", ".f", ".F", ".s")
_LONGEST_CHAIN = 60
_SEPARATOR = "\t"
"""Between the words that one `make` hands down to the next in MAKEFLAGS."""


def run(session: Session, command: Command) -> Outcome:
    inherited = re.split(f"{_SEPARATOR}| (?=-)", command.variables.get("MAKEFLAGS", ""))
    words = [*filter(None, inherited), *command.words[1:]]
    words = [word for before, word in zip(["", *words], words, strict=False) if not _counts_jobs(before, word)]
    options = read_options(words, _VALUED, anywhere=True)
    index = len(session.ledger.commands)
    own = session.record(command)
    if options.has(*_IDLE):
        return own
    goals = [word.removeprefix("./") for word in options.operands if "=" not in word]
    makefile = Makefile(session, _setting(command, options), pairs(options.operands), goals)
    named = options.all("-f", "--file", "--makefile")
    if not (all(map(makefile.include, named)) if named else any(map(makefile.include, NAMES))):
        session.ledger.give_up(index, "its Makefile is not among the repository's files there")
        return own
    walk = _Walk(session, makefile, options, index)
    for goal in goals or makefile.variables.value(".DEFAULT_GOAL").split():
        walk.update(goal, ())
    reservations = Reservations(lack=walk.skipped[0]) if walk.skipped else None
    found = replace(session.ledger.commands[index], requires=tuple(walk.requires), targets=tuple(walk.targets))
    session.ledger.amend(index, replace(found, reservations=reservations))
    if makefile.missing:
        session.ledger.give_up(index, f"its Makefile includes {makefile.missing[0]}, which cannot be read")
    elif walk.doubts:
        session.ledger.give_up(index, walk.doubts[0])
    return in_turn((own, makefile.outcome, *walk.outcomes))


def _counts_jobs(before: str, word: str) -> bool:
    return before in ("-j", "--jobs", "-l") and (word.isdigit() or word == HOLE)


def _setting(command: Command, options: Options) -> Command:
    cwd = command.cwd
    for folder in options.all("-C", "--directory"):
        cwd = absolute(folder, cwd)
    flags = [names[0] for names in (_FORCING, _IGNORING) if options.has(*names)]
    handed = _SEPARATOR.join((*flags, *(word for word in options.operands if "=" in word)))
    # `-C` leaves the variable PWD as it was.
    variables = {**command.variables, "PWD": command.cwd, "MAKEFLAGS": handed}
    return replace(scripts.inside(command), cwd=cwd, variables=variables, input_text=None, piped_from=None)


class _Walk:
    def __init__(self, session: Session, makefile: Makefile, options: Options, index: int) -> None:
        """`index` is the place of the `make` in the ledger."""
        self._session, self._index = session, index
        self._makefile = makefile
        self._variables = makefile.variables
        self._phony = makefile.named_by(".PHONY")
        flags = read_options(self._variables.value("MAKEFLAGS").split(), (), anywhere=True)
        self._options = Options(flags.given + options.given, ())
        self._remade: dict[str, bool] = {}
        self._recipes: dict[object, range] = {}
        self.outcomes: list[Outcome] = []
        self.doubts: list[str] = []
        self.skipped: list[Cause] = []
        self.requires: list[tuple[str, Location]] = []
        self.targets: list[Target] = []

    def update(self, target: str, chain: tuple[str, ...]) -> bool:
        """Whether the target is certain to be made anew."""
        if target in self._remade:
            return self._remade[target]
        self._remade[target] = False
        rules = self._rules(target)
        if not any(rule.steps for rule in rules) and self._is_present(target) and self._has_a_source(target):
            # The built-in rule for a program takes its object file, where that is there.
            for name in (target, f"{target}.o"):
                self._note(name, range(0))
        if len(chain) > _LONGEST_CHAIN or (rules and not self._session.spend()):
            self.doubts.append(TOO_LONG)
        elif HOLE in target:
            self.doubts.append("one of its targets is only known when it runs")
        elif rules:
            outer = self._variables.values
            self._assign_specific(target)
            self._remade[target] = self._make(target, rules, chain)
            self._variables.values = outer
        elif not chain and target not in self._phony and not self._is_present(target):
            self.doubts.append(f"its Makefile has no rule for {target}")
        else:
            self._remade[target] = target in self._phony or self._is_touched(target)
        return self._remade[target]

    def _note(self, target: str, recipe: range) -> None:
        file = self._makefile.setting.file(target)
        if file and not file.private_to and target not in self._phony and self._is_present(target):
            self.targets.append(Target(file.path, range(recipe.start - self._index, recipe.stop - self._index)))

    def _assign_specific(self, target: str) -> None:
        for pattern, assignment in self._makefile.specific:
            if stem_of(pattern, target) is not None:
                self._variables.values = dict(self._variables.values)
                self._makefile.assign(assignment)

    def _is_present(self, name: str) -> bool:
        return self._session.is_present(self._makefile.setting, name)

    def _is_touched(self, name: str) -> bool:
        is_new = name in self._options.all("-W", "--what-if")
        return is_new or self._makefile.setting.file(name) in self._session.touched

    def _rules(self, target: str) -> list[Rule]:
        """The rule whose recipe counts comes first."""
        rules = self._makefile.rules.get(target, [])
        main = next((rule for rule in reversed(rules) if rule.steps), None)
        if main is None and target not in self._phony:
            main = self._implicit(target, 0)
        if main is None or main.is_separate:
            return rules
        return [main, *(replace(rule, steps=[]) for rule in rules if rule is not main)]

    def _implicit(self, target: str, depth: int) -> Rule | None:
        for rule in sorted(self._matching(target, depth), key=lambda rule: len(rule.stem)):
            if all(self._can_have(name, depth) for name in rule.prerequisites):
                return rule
        return None

    def _matching(self, target: str, depth: int) -> Iterator[Rule]:
        for pattern, rule in self._makefile.patterns:
            name = target if "/" in pattern else name_of(target)
            if rule.steps and (stem := stem_of(pattern, name)) and not (pattern == "%" and depth):
                yield with_stem(rule, stem, target.removesuffix(name))

    def _can_have(self, name: str, depth: int) -> bool:
        if name in self._makefile.rules or name in self._phony or self._is_present(name):
            return True
        return depth < 3 and self._session.spend() and self._implicit(name, depth + 1) is not None

    def _may_find_a_way_to(self, name: str) -> bool:
        has_a_last_resort = self._makefile.has_a_search_path or ".DEFAULT" in self._makefile.rules
        return has_a_last_resort or self._has_a_source(name)

    def _has_a_source(self, name: str) -> bool:
        """One that a built-in rule compiles."""
        return any(self._is_present(name.removesuffix(".o") + suffix) for suffix in _COMPILED)

    def _make(self, target: str, rules: Sequence[Rule], chain: tuple[str, ...]) -> bool:
        needs = list(dict.fromkeys(name for rule in rules for name in rule.prerequisites))
        remade = [self.update(name, (*chain, target)) for name in needs]
        for rule, name in ((each, name) for each in rules for name in each.prerequisites):
            if name in self._phony or self._is_present(name) or self._rules(name):
                continue
            if self._may_find_a_way_to(name) or any(map(_NO_PLAIN_FILE.search, rule.prerequisites)):
                self.doubts.append(f"it is not known how make comes by {name}")
            else:
                self.requires.append((absolute(name, self._makefile.setting.cwd), rule.location))
        for name in (name for rule in rules for name in rule.order_only):
            self.update(name, (*chain, target))
        is_stale = any(remade) or self._options.has(*_FORCING) or (rules[0].is_separate and not needs)
        is_due = target in self._phony or not self._is_present(target) or is_stale
        is_due = is_due and target not in self._options.all("-o", "--old-file")
        for rule in (rule for rule in rules if rule.steps):
            with self._variables.local(_automatic(target, needs, rule.stem)):
                recipe = self._run_recipe(target, rule, is_due=is_due)
            self._note(target, recipe)
            # A folder that a file is made from, or that lies deeper, is meant as a folder.
            is_named_as_a_task = not any(set(name) & set("./") for name in (target, *chain))
            if not (is_due or needs) and is_named_as_a_task and self._is_a_folder_with_code(target, recipe):
                reason = f"make skips `{target}`, since a folder has that name and `.PHONY` does not list it"
                self.skipped.append(Cause(reason, rule.location))
        # A file with no recipe keeps its date, whatever becomes of its prerequisites.
        return is_due and (any(rule.steps for rule in rules) or target in self._phony or not self._is_present(target))

    def _run_recipe(self, target: str, rule: Rule, *, is_due: bool) -> range:
        """Gives its places in the ledger. One that is the same for several files makes them all in one go."""
        ledger, steps = self._session.ledger, self._steps(rule)
        texts, variables = tuple(step.text for step in steps), tuple(self._environment().items())
        key = id(rule.steps), texts, variables
        for earlier in () if target in self._phony else ((key, True), (key, is_due)):
            if earlier in self._recipes:
                return self._recipes[earlier]
        start = len(ledger.commands)
        outcome = in_turn(self._run_step(step, target) for step in steps)
        cause = Cause(f"`make` may find {target} up to date, because it is committed", rule.location)
        self.outcomes.append(outcome if is_due else ledger.optional(outcome, cause))
        self._recipes[key, is_due] = range(start, len(ledger.commands))
        return self._recipes[key, is_due]

    def _is_a_folder_with_code(self, target: str, recipe: range) -> bool:
        """Its recipe does more than make the folder."""
        file, commands = self._makefile.setting.file(target), self._session.ledger.commands
        return bool(file and file.path in self._session.project.folders) and any(commands[at].programs for at in recipe)

    def _steps(self, rule: Rule) -> list[Step]:
        """Expanded, with one for each shell that is started."""
        steps = []
        for step in rule.steps:
            self._makefile.location = step.location
            text = self._variables.expand(step.text)
            lines = re.split(r"(?<!\\)\n", text)
            prefix = _prefix(step.text)
            steps += [replace(step, text=prefix + line) for line in lines]
        if ".ONESHELL" not in self._makefile.rules:
            return steps
        text, line = steps[0].text, steps[0].location.line or 1
        for step in steps[1:]:
            gap = (step.location.line or 1) - line - text.count("\n")
            text += "\n" * max(gap, 1) + step.text.removeprefix(_prefix(step.text))
        return [Step(text, steps[0].location, any(step.doubtful for step in steps))]

    def _run_step(self, step: Step, target: str) -> Outcome:
        makefile, ledger = self._makefile, self._session.ledger
        prefix = _prefix(step.text)
        text = step.text.removeprefix(prefix)
        setting = replace(makefile.setting, location=step.location, variables=self._environment())
        flags = self._variables.value(".SHELLFLAGS") or ("-ec" if ".POSIX" in makefile.rules else "-c")
        shell = [word for word in f"{self._variables.value('SHELL')} {flags}".split() if name_of(word) != "env"]
        if name_of(shell[0]) in scripts.SHELLS or shell[0] == HOLE:
            outcome = scripts.run_text(self._session, setting, text, shell)
        else:
            outcome = self._session.execute(replace(setting, words=(*shell, text)))
        if "-" in prefix:
            outcome = ledger.ignored(
                outcome, Cause("the leading `-` tells `make` to ignore a failure", step.location, "Take out the `-`.")
            )
        elif self._options.has(*_IGNORING):
            outcome = ledger.ignored(outcome, Cause("`make -i` ignores a failure", makefile.setting.location))
        elif ".IGNORE" in makefile.rules and target in (makefile.named_by(".IGNORE") or {target}):
            cause = Cause("`.IGNORE` tells `make` to ignore a failure", makefile.rules[".IGNORE"][0].location)
            outcome = ledger.ignored(outcome, cause)
        return (
            ledger.optional(outcome, Cause("it runs only on a condition", step.location)) if step.doubtful else outcome
        )

    def _environment(self) -> dict[str, str]:
        exports_all = self._makefile.exports_all or ".EXPORT_ALL_VARIABLES" in self._makefile.rules
        names = [name for name in self._variables.values if exports_all or name in self._makefile.exported]
        return {name: self._variables.value(name) for name in names if name.isidentifier()}


def _prefix(text: str) -> str:
    return text[: len(text) - len(text.lstrip("@+- \t"))]


def _automatic(target: str, needs: Sequence[str], stem: str) -> dict[str, str]:
    lists = {"@": [target], "<": needs[:1], "^": needs, "+": needs, "?": needs, "*": [stem]}
    values = {}
    for name, paths in lists.items():
        values[name] = " ".join(paths)
        values[f"{name}D"] = " ".join(posixpath.dirname(path) or "." for path in paths)
        values[f"{name}F"] = " ".join(map(name_of, paths))
    return values
