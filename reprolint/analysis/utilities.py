"""A traced command that runs none of the repository's code, as IR for the rows of rules/languages/shell/."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from reprolint.commands.model import Command
from reprolint.commands.options import Options, read_options
from reprolint.facts.code import Program
from reprolint.interpreter.table import table_for
from reprolint.ir import nodes
from reprolint.ir.building import block, builtin
from reprolint.ir.semantics import Semantics
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.project import Project
from reprolint.support.patterns import deferred

SHELL = "shell"
SEMANTICS = Semantics(lambda source: nodes.Block(source.line))

_CODE = deferred(r"(?i)\.(py|r|rmd|qmd|ipynb|do|jl|m|sas|sh)$")
_PACKED = deferred(r"\.(gz|bz2|xz|zst)$")
_WRITTEN_WITHIN = deferred(r"""(?:>[\s(]*|=\s*|sprintf\()"([^"%]+)""")
"""The start of a path in a one-line program, as in awk's `print > "parts/" $1`."""
_FILE_NAME = deferred(r"[\w./-]*\w\.[a-zA-Z]\w{1,6}")
_FILE_TO_WRITE = deferred(
    r"""(?i)(?:write|save|store|dump|out|export|filename)[^\n"']{0,80}["']([\w./-]{1,200}\.[a-z]\w{1,6})["']"""
)
_NO_SCRIPT = deferred(r"(?i)\.(tex|bib|md|txt|html?|[ct]sv|json|lock|toml|ya?ml|gz|zip|py|r|rmd|qmd|ipynb|nf|sh)$")
"""Prose, data, settings, and code that a linter or a formatter may be given."""
_LONGEST_SCRIPT, _MOST_NAMED = 100_000, 50
_OUT = deferred(r"-o$|--out")
_UNPACKERS = ("gunzip", "bunzip2", "unxz", "unzstd", "gzip", "bzip2", "xz", "zstd", "pigz")
_WRITE_NOTHING = frozenset(
    [
        "echo",
        "printf",
        "ls",
        "test",
        "[",
        "[[",
        "grep",
        "diff",
        "cmp",
        "wc",
        "which",
        "true",
        "false",
        "export",
        "set",
        "exit",
        "sleep",
        "date",
        "pwd",
        "bash",
        "sh",
        "make",
    ]
)
_NO_FILES = ("/dev/", "&", "-", "/__github")


def as_program(location: Location, calls: Sequence[nodes.Node]) -> Program:
    return Program(location.path, SHELL, code=block(location.line or 1, calls))


def call(line: int, name: str, *words: str) -> nodes.Node:
    return builtin(line, name, *(nodes.Constant(line, word) for word in words))


def redirections(command: Command) -> Iterator[nodes.Node]:
    for name, word in (("<read>", command.stdin), ("<write>", command.stdout)):
        if word and not word.startswith(_NO_FILES):
            yield call(command.location.line or 1, name, word)


def absent_code(command: Command) -> str | None:
    """The word that names the script of a command that could not be followed."""
    return next((word for word in command.words if _CODE.search(word) and HOLE not in word), None)


def files_named(command: Command, *, as_outputs: bool) -> list[str]:
    words = (
        word for before, word in pairwise(command.words) if not as_outputs or _OUT.match(before) or _OUT.match(word)
    )
    values = (word.rpartition("=")[2] for word in words)
    return [each for each in values if _FILE_NAME.fullmatch(each) and not _CODE.search(each)]


def is_known(command: Command) -> bool:
    """All that it writes is among its calls."""
    return command.name in (*_UNPACKERS, *_WRITE_NOTHING) or bool(table_for(SHELL).rows(command.name))


def calls_of(command: Command) -> Iterator[nodes.Node]:
    line, name, words, table = command.location.line or 1, command.name, list(command.words[1:]), table_for(SHELL)
    if name == "tar" and words and not words[0].startswith("-"):
        words[0] = f"-{words[0]}"
    options = read_options(words, table.facts["valued"].get(name, "").split(), anywhere=True)
    rows, operands = table.rows(name), options.operands
    if name in _UNPACKERS:
        made = (_PACKED.sub("", word) if _PACKED.search(word) else f"{word}.gz" for word in operands)
        yield from () if options.has("-c", "--stdout", "-t", "-l") else (call(line, "<write>", each) for each in made)
    elif name in ("cp", "mv", "rsync", "ln"):
        yield from (
            _with_options(line, name, (source, operands[-1]), options) for source in operands[:-1] if ":" not in source
        )
    elif any(row["for-each"] for row in rows):
        yield from (_with_options(line, name, (operand,), options) for operand in operands)
    elif rows:
        yield _with_options(line, name, operands, options)
    if name in ("curl", "wget", "git"):
        names = [
            re.split("[?#]", word)[0].rpartition("/")[2].removesuffix(".git") for word in operands if "://" in word
        ]
        yield call(line, "<may-make>", *(f"{HOLE}/{name}" for name in names), *operands[2:] * (name == "git"))
    elif not rows and name not in _WRITE_NOTHING:
        # What a program that no table knows is told of, it may make, also under another suffix.
        words += [path for word in words for path in _WRITTEN_WITHIN.findall(word)]
        words += [part for word in words if " " in word for part in word.split() if _FILE_NAME.fullmatch(part)]
        named = [word.rpartition("=")[2] for word in words if word.strip(f"-.{HOLE}/") and not word.startswith("/")]
        yield call(line, "<may-make>", *(re.sub(r"\.\w+$", ".", word) for word in named if "\n" not in word))


def outputs_of_its_script(project: Project, command: Command) -> Iterator[nodes.Node]:
    """A program that no table knows may make the files that its script names after a word for writing."""
    is_followed = is_known(command) or command.reservations or command.images
    words = () if is_followed else (word for word in command.words[1:] if not _NO_SCRIPT.search(word))
    for file in (each for word in words if "." in word and (each := command.file(word)) and project.exists(each.path)):
        if named := _FILE_TO_WRITE.findall((project.text(file.path) or "")[:_LONGEST_SCRIPT]):
            yield call(command.location.line or 1, "<may-make>", *named[:_MOST_NAMED])


def _with_options(line: int, name: str, operands: Sequence[str], options: Options) -> nodes.Node:
    given = [("", nodes.Constant(line, word)) for word in operands]
    return nodes.Call(
        line,
        nodes.Builtin(line, name),
        (*given, *((key, nodes.Constant(line, value or True)) for key, value in options.given)),
    )
