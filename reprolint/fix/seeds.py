"""Puts a seed at the top of each program that draws without one. That changes its results."""

import ast
import re
from collections import defaultdict
from functools import partial

from reprolint.analysis.codebase.scripts import own_function
from reprolint.analysis.randomness import Use, randomness
from reprolint.analysis.runs import study
from reprolint.auditing.single import Audit
from reprolint.commands.entry import local_traces
from reprolint.fix.lines import after_preamble, inserted, lines_of
from reprolint.fix.options import Options
from reprolint.fix.plan import Plan
from reprolint.interpreter.events import Begin
from reprolint.model.location import Location
from reprolint.model.wording import listed
from reprolint.project import Project

_CLEARS_ALL = re.compile(r"rm\(list *= *ls\(all.*\)\s*(#.*)?$")
"""That removes R's seed too."""


def add(plan: Plan, options: Options) -> None:
    by_program: dict[tuple[str, str], list[Use]] = defaultdict(list)
    for use in _unseeded(plan.project):
        if use.statement and not use.seed and use.program.kind != "notebook":
            by_program[use.program.path, use.program.language].append(use)
    paths = [path for path, _ in by_program]
    if paths and not options.unsafe:
        what = f"no seed is added to {listed(paths, 3)}, because that changes the results"
        how = "Run `reprolint fix --unsafe`, and then the analysis, and commit the new outputs."
        are_all = sum(map(len, by_program.values())) == len(_unseeded(plan.project))
        plan.leave(what, how, None, *["unseeded-rng"] * are_all)
        return
    changed = []
    for (path, _), uses in by_program.items():
        if _is_repeated(plan.project, path):
            what = f"no seed is added to {path}, because it is run more than once and each run would then draw alike"
            plan.leave(what, "Give it a seed as an argument, and another one for each run.", Location(path))
            continue
        statements = list(dict.fromkeys(use.statement for use in uses))
        modules = list(dict.fromkeys(use.module for use in uses if use.module))
        files = plan.edited(path, partial(_seeded, uses, modules, statements))
        if plan.propose(files, f"{path}: {listed(statements)}", partial(_has_fewer, len(_unseeded(plan.project)))):
            changed.append(path)
    if changed:
        plan.cautions.append(
            f"A seed changes the results of {listed(changed, 3)}. They will not be the published numbers. "
            "Run the analysis again, and commit the new outputs."
        )


def _unseeded(project: Project) -> list[Use]:
    return [use for use in randomness(project).uses if use.status == "unseeded"]


def _is_repeated(project: Project, path: str) -> bool:
    begun = [each for each in study(project).run_events if type(each) is Begin and each.program.path == path]
    counts = (
        sum(each.path == path for command in trace for each in command.programs) for trace in local_traces(project)
    )
    return len(begun) > 1 or any(each.under("loop") for each in begun) or max(counts, default=0) > 1


def _has_fewer(before: int, audit: Audit) -> bool:
    return len(_unseeded(audit.project)) < before


def _seeded(uses: list[Use], modules: list[str], statements: list[str], text: str, end: str) -> str:
    program, lines = uses[0].program, lines_of(text)
    imported: set[str] = set()
    if program.kind == "document":
        opening = re.compile(rf"```+ *\{{{program.language}\b", re.IGNORECASE)
        at = next((number for number, line in enumerate(lines, 1) if opening.match(line)), None)
        while at and at < len(lines) and lines[at].startswith("#|"):
            at += 1
    elif program.language == "python":
        at, imported = _after_imports(text)
    elif function := own_function(program):
        at = _start_of_body(lines, function.line)
    else:
        places = (each for use in uses for each in (*use.draw.via, use.draw.place) if each.path == program.path)
        above = lines[: min((each.line or 0 for each in places), default=0)]
        at = next((number for number, line in enumerate(above, 1) if _CLEARS_ALL.match(line)), after_preamble(lines))
    if at is None:
        return text
    imports = []
    for module in (each for each in modules if each not in imported):
        # The code may have given the module's name to something else, as `from numpy import random` does.
        name = f"{module}_module" if _is_bound(module, text) else module
        imports.append(f"import {module}" if name == module else f"import {module} as {name}")
        statements = [re.sub(rf"^{module}(?=\.)", name, each) for each in statements]
    return inserted(text, at, [*imports, *statements], end)


def _start_of_body(lines: list[str], head: int) -> int | None:
    """In a file that is one function. Nothing may come between its head and a block that declares its arguments."""
    rest = "".join(lines[head - 1 :])
    is_plain = re.match(r"[^.;\n]*;?\s*(%.*)?\n", rest) and not re.search(r"(?m)^\s*arguments\b", rest)
    return head if is_plain else None


def _is_bound(name: str, text: str) -> bool:
    taken = (
        each
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for each in node.names
        if each.asname or type(node) is ast.ImportFrom
    )
    return any((each.asname or each.name) in (name, "*") for each in taken)


def _after_imports(text: str) -> tuple[int | None, set[str]]:
    """The number of lines that the docstring and the first imports take, and the modules bound by their own names."""
    try:
        module = ast.parse(text)
    except (SyntaxError, ValueError, RecursionError):
        return None, set()
    at = after_preamble([line for line in lines_of(text)[:2] if line.startswith("#")])
    imported: set[str] = set()
    for index, node in enumerate(module.body):
        is_docstring = index == 0 and ast.get_docstring(module) is not None
        if not (is_docstring or isinstance(node, ast.Import | ast.ImportFrom)):
            first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
            return min(at, first - 1), imported
        at = node.end_lineno or at
        if isinstance(node, ast.Import):
            imported |= {alias.name for alias in node.names if not alias.asname}
    return at, imported
