"""The `just` program."""

import re

from msgspec.structs import replace

from reprolint.commands.model import Cause, Command
from reprolint.commands.options import read_options
from reprolint.commands.outcome import Outcome, in_turn
from reprolint.commands.session import Session
from reprolint.commands.shell import scripts
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.readers.formats import Format
from reprolint.readers.justfile import Justfile, Recipe

JUSTFILE: Format[Justfile] = Format("readers.justfile:read", ("justfile", ".justfile"))
_VALUED = ("-f", "--justfile", "-d", "--working-directory", "--set", "--shell", "--color")
_IDLE = ("-n", "--dry-run", "-l", "--list", "--summary", "--show", "--fmt", "--evaluate", "--version", "--help")
_FILLED = re.compile(r"\{\{\s*(.*?)\s*\}\}")


class _UnfollowedError(Exception):
    pass


def run(session: Session, command: Command) -> Outcome:
    options = read_options(command.words[1:], _VALUED)
    if options.has(*_IDLE):
        return session.record(command)
    names = options.all("-f", "--justfile") or ["justfile", "Justfile", ".justfile"]
    path = next(filter(None, (session.find(command, name) for name in names)), "")
    justfile = session.project.read(path, JUSTFILE) if path else None
    if justfile is None or not justfile.recipes:
        return session.record(command, "its justfile is not in the repository, or cannot be read")
    try:
        if (
            "/" in names[0]
            or options.has("-d", "--working-directory", "--set")
            or "working-directory" in justfile.settings
        ):
            raise _UnfollowedError
        given = dict(word.split("=", 1) for word in options.operands if re.match(r"[\w-]+=", word))
        calls = _calls(justfile, [word for word in options.operands if word.partition("=")[0] not in given])
    except _UnfollowedError:
        return session.record(command, "which of its recipes `just` runs, or where, cannot be worked out")
    own = session.record(command)
    steps = (_run_recipe(session, command, path, justfile, recipe, given | bound) for recipe, bound in calls)
    return in_turn((own, *steps))


def _calls(justfile: Justfile, words: list[str]) -> list[tuple[Recipe, dict[str, str]]]:
    """In order, each with its arguments. A recipe that several need runs once."""
    calls: dict[str, tuple[Recipe, dict[str, str]]] = {}

    def add(name: str, arguments: list[str], chain: tuple[str, ...]) -> None:
        recipe = justfile.recipes.get(justfile.settings.get(f"alias {name}", name))
        if recipe is None or not recipe.is_plain or "(" in recipe.needs or name in chain or len(chain) > 20:
            raise _UnfollowedError
        bound = {
            key: arguments.pop(0) if arguments else _value(justfile, default, {}) if default else ""
            for key, default in recipe.parameters
        }
        before, _, after = recipe.needs.partition("&&")
        for other in before.split() if name not in calls else ():
            add(other, [], (*chain, name))
        calls.setdefault(name, (recipe, bound))
        for other in after.split():
            add(other, [], (*chain, name))

    words = words or [next(iter(justfile.recipes))]
    while words:
        add(words.pop(0), words, ())
    return list(calls.values())


def _value(justfile: Justfile, expression: str, bound: dict[str, str]) -> str:
    for _ in range(len(justfile.variables)):
        expression = expression if expression in bound else justfile.variables.get(expression, expression)
    if expression in bound:
        return bound[expression]
    if expression in ("justfile_directory()", "invocation_directory()"):
        return "${PWD}"
    return expression[1:-1] if re.fullmatch(r"'[^']*'|\"[^\"]*\"", expression) else HOLE


def _run_recipe(
    session: Session, command: Command, path: str, justfile: Justfile, recipe: Recipe, bound: dict[str, str]
) -> Outcome:
    lines = [
        (number, _FILLED.sub(lambda part: _value(justfile, part[1], bound), text)) for number, text in recipe.lines
    ]
    variables = {**command.variables, **{name: _value(justfile, name, bound) for name in justfile.exported}}
    shell = tuple(re.findall(r"""["']([^"']+)""", justfile.settings.get("shell", ""))) or ("sh",)
    if lines and (interpreter := scripts.shebang(lines[0][1])):
        shell, lines = interpreter, [(lines[0][0], "\n".join(["", *(text for _, text in lines[1:])]))]
    outcomes = []
    for number, text in lines:
        setting = replace(scripts.inside(command, Location(path, number)), variables=variables)
        if shell[0] not in scripts.SHELLS:
            return session.record(replace(setting, words=shell), f"the recipe is run by {shell[0]}")
        outcome = scripts.run_text(session, setting, text.lstrip("@-"), shell)
        if "-" in text[: len(text) - len(text.lstrip("@-"))]:
            outcome = session.ledger.ignored(outcome, Cause("the leading `-` ignores its failure", setting.location))
        outcomes.append(outcome)
    return in_turn(outcomes)
