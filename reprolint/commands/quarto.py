"""`quarto render` of a whole project: the documents that it takes, and the scripts around them."""

import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from reprolint.commands import interpreters
from reprolint.commands.model import Command
from reprolint.commands.options import Options, read_options
from reprolint.commands.outcome import Outcome, in_turn
from reprolint.commands.paths import absolute
from reprolint.commands.session import Session
from reprolint.commands.shell import scripts
from reprolint.commands.shell.expansion import brace_choices
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.project.paths import folder_of, name_of
from reprolint.readers.tree import Tree
from reprolint.support.errors import MalformedError, UnreadableError
from reprolint.support.patterns import MOST_WILDCARDS, glob_expression

_VALUED = ("-t", "-o", "-P", "-M", "--to", "--output", "--output-dir", "--profile", "--execute-params", "--execute-dir")
_STARTERS = {"py": "python", "r": "Rscript", "sh": "sh"}
_CHANGES_WHAT_RUNS = re.compile(r"(?m)^[^#\n]*\b((eval|enabled) *:(?! *true\b)|freeze *:(?! *false\b)|render *:)")
_OUTPUT_FOLDERS = {"website": "_site", "book": "_book", "manuscript": "_manuscript"}
_GIVEN_TO_SCRIPTS = ("QUARTO_PROJECT_INPUT_FILES", "QUARTO_PROJECT_OUTPUT_FILES")


def run(session: Session, command: Command) -> Outcome:
    options = read_options(command.words[1:], _VALUED, anywhere=True)
    folder = "".join(options.operands[1:2]) or "."
    path = session.find(command, f"{folder}/_quarto.yml") or session.find(command, f"{folder}/_quarto.yaml")
    if options.operands[:1] != ("render",) or path is None:
        return interpreters.run(session, command) or session.record(command)
    settings, setting = _read(session, path), replace(command, cwd=absolute(folder, command.cwd))
    included = (session.find(setting, each) for each in settings["metadata-files"].texts)
    added = [*filter(None, included), *_profiles(session, setting, options, settings)]
    layers = [settings, *(_read(session, each) for each in added)]
    kind = _last(layers, "type")
    output = options.last("--output-dir") or _last(layers, "output-dir") or _OUTPUT_FOLDERS.get(kind, ".")
    setting = _for_scripts(setting, output)
    before = list(_scripts(session, setting, path, settings["project"]["pre-render"]))
    index = len(session.ledger.commands)
    own = interpreters.run(session, command) or session.record(command)
    rendering, top = session.ledger.commands[index], folder_of(path)
    listed = {_without_dot(text) for each in layers for text in _texts_in(each[kind])}
    patterns = [_without_dot(each) for text in settings["project"]["render"].texts for each in brace_choices(text)]
    is_rendered = partial(_is_rendered, kind, listed, patterns)
    taken = (each for each in rendering.programs if is_rendered(each.path.removeprefix(top).lstrip("/")))
    session.ledger.amend(index, replace(rendering, programs=tuple(taken)))
    if doubtful := next((each for each in added if _CHANGES_WHAT_RUNS.search(session.project.text(each) or "")), None):
        session.ledger.give_up(index, f"{doubtful} may change which code Quarto runs")
    if settings["project"]["post-render"]:
        # The scripts may work on the pages, whose names are not worked out.
        pages = [f"{output}/"] if output != "." else [each.path.removeprefix(f"{top}/") for each in rendering.programs]
        session.record(replace(setting, words=("quarto", "pandoc", *pages), stdout=None))
    return in_turn((*before, own, *_scripts(session, setting, path, settings["project"]["post-render"])))


def _last(layers: list[Tree], key: str) -> str:
    return next((text for each in reversed(layers) if (text := each["project"][key].text)), "")


def _for_scripts(setting: Command, output: str) -> Command:
    given = {"QUARTO_PROJECT_DIR": setting.cwd, "QUARTO_PROJECT_OUTPUT_DIR": output, "QUARTO_PROJECT_RENDER_ALL": "1"}
    return replace(setting, variables={**setting.variables, **given, **dict.fromkeys(_GIVEN_TO_SCRIPTS, HOLE)})


def _read(session: Session, path: str) -> Tree:
    from reprolint.readers.yaml_tree import read_yaml

    with suppress(MalformedError, UnreadableError):
        return read_yaml(session.project.text(path) or "")
    return Tree()


def _scripts(session: Session, setting: Command, path: str, lines: Tree) -> Iterator[Outcome]:
    """Quarto starts a script by its suffix. Its own languages, Lua and TypeScript, do no analysis."""
    for line in (each for each in lines if each.text and not each.text.endswith((".lua", ".ts"))):
        starter = _STARTERS.get(line.text.rpartition(".")[2].lower()) if session.find(setting, line.text) else None
        text = f"{starter} {shlex.quote(line.text)}" if starter else line.text
        yield scripts.run_text(session, scripts.inside(setting, Location(path, line.line)), text, ("sh",))


def _is_rendered(kind: str, listed: set[str], patterns: list[str], path: str) -> bool:
    """`listed` holds the texts under the key of the project's kind. `path` starts at the project."""
    if kind == "book":
        return path == "index.qmd" or path in listed
    if path in patterns or (kind == "manuscript" and path in listed):
        return True
    wanted = [each for each in patterns if not each.startswith("!")]
    is_hidden = any(part[0] in "._" for part in path.split("/")) or name_of(path).lower() == "readme.qmd"
    is_barred = any(_fits(path, _without_dot(each[1:])) for each in patterns if each.startswith("!"))
    return not (is_hidden or is_barred) and (not wanted or any(_fits(path, each) for each in wanted))


def _without_dot(path: str) -> str:
    return path.removeprefix("./")


def _texts_in(tree: Tree) -> Iterator[str]:
    yield tree.text
    inner = tree.value if isinstance(tree.value, list) else [each for _, each in tree.items()]
    yield from (text for each in inner for text in _texts_in(each))


def _fits(path: str, glob: str) -> bool:
    """One that starts with a wildcard fits at any depth, and a folder stands for all within it."""
    if glob.count("*") > MOST_WILDCARDS:
        return False
    start = "(?:.*/)?" if glob.startswith("*") else ""
    return bool(re.fullmatch(f"{start}{glob_expression(glob.strip('/'))}(?:/.*)?", path))


def _profiles(session: Session, setting: Command, options: Options, settings: Tree) -> Iterator[str]:
    """Of a group of which none is chosen, Quarto takes the first."""
    given = options.last("--profile") or setting.variables.get("QUARTO_PROFILE")
    names = [each.strip() for each in given.split(",")] if given else list(settings["profile"]["default"].texts)
    groups = settings["profile"]["group"]
    for group in (groups.texts,) if groups.texts else (each.texts for each in groups):
        names += group[:1] if set(group).isdisjoint(names) else ()
    return filter(None, (session.find(setting, f"_quarto-{name}.yml") for name in names))
