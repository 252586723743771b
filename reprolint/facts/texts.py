"""Works out the texts that a value may have. What a name stands for is left to a subclass."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable, Sequence
from itertools import islice, product

from reprolint.facts.code import Call, Computed, Constant, Items, Joined, Name, Value
from reprolint.support.patterns import deferred

UNRESOLVED = "\ufffc"
"""Stands for each part of a text, word or path that cannot be known without running anything."""
MAX_TEXTS = 32
MAX_LENGTH = 4000
MAX_STEPS = 400

Texts = tuple[str, ...]
NOT_KNOWN: Texts = (UNRESOLVED,)

_BRACE_FIELD = deferred(r"\{(\w*+)[^{}]*+\}")
_JOINS = {"pathlib.Path", "pathlib.PurePath", "pathlib.PosixPath", "Path", "file.path", "path", "joinpath"}
_FROM_ROOT = {"here", "i_am", "pyprojroot.here", "pyprojroot.here.here", "find_rstudio_root_file"}
_WORKING_FOLDER = {"os.getcwd", "pathlib.Path.cwd", "getwd"}
_PARENTS = {"os.path.dirname", "dirname", "path_dir"}
_UNCHANGED = {
    *("str", "list", "tuple", "sorted", "os.fspath", "os.path.abspath", "os.path.realpath", "os.path.normpath"),
    *("os.path.expanduser", "os.path.relpath", "tqdm.tqdm", "urllib.request.Request", "shlex.quote"),
    *("open", "io.open", "gzip.open", "bz2.open", "lzma.open", "codecs.open", "urllib.request.urlopen"),
    *("normalizePath", "path.expand", "as.character", "I", "url", "file", "gzfile", "bzfile", "xzfile", "shQuote"),
}
_UNCHANGED_METHODS = {"resolve", "absolute", "expanduser", "as_posix", "strip", "rstrip", "open"}
_WITH_DEFAULT = {"os.getenv", "os.environ.get", "Sys.getenv", "getOption"}


class Evaluator:
    """Answers one question, in a bounded number of steps."""

    def __init__(self) -> None:
        self.steps = 0
        self._is_looking_up = False

    def name(self, dotted: str) -> Texts:
        return NOT_KNOWN

    def result(self, call: Call) -> Texts:
        """What a function that is not a known operation on text returns."""
        return NOT_KNOWN

    def texts(self, value: Value | None) -> Texts:
        """A collection has the texts of its items, and `None` has none."""
        self.steps += 1
        if isinstance(value, Constant):
            return () if value.value is None else (str(value.value),)
        if value is None or self.steps > MAX_STEPS:
            return NOT_KNOWN
        if isinstance(value, Name):
            return self._dotted(value.dotted)
        if isinstance(value, Items):
            return self.any_of(value.values)
        if isinstance(value, Joined):
            return self._joined(value.parts, "")
        return self._computed(value) if isinstance(value, Computed) else self._call(value)

    def any_of(self, values: Iterable[Value | None]) -> Texts:
        return distinct(text for value in values for text in self.texts(value))

    def _joined(self, parts: Sequence[Value], separator: str) -> Texts:
        choices = [self.texts(part) or NOT_KNOWN for part in parts]
        return distinct(separator.join(choice) for choice in islice(product(*choices), MAX_TEXTS))

    def _dotted(self, dotted: str) -> Texts:
        found = self.name(dotted)
        if found != NOT_KNOWN:
            return found
        owner, _, last = dotted.rpartition(".")
        if last == "parent":
            return _up(self._dotted(owner), 1)
        if last.isdecimal() and owner.endswith(".parents"):
            return _up(self._dotted(owner.removesuffix(".parents")), int(last) + 1)
        return {"os.sep": ("/",), "os.path.sep": ("/",), "os.pardir": ("..",), "os.curdir": (".",)}.get(dotted, found)

    def _computed(self, value: Computed) -> Texts:
        match value:
            case Computed(operands, "if" | "or"):
                return self.any_of(operands)
            case Computed(operands, "/" | "+"):
                return self._joined(operands, value.operator.strip("+"))
            case Computed(operands, "dict") if self._is_looking_up:
                return self.any_of(operands[1::2])
            case Computed((owner, _), "[]"):
                # Any entry may be meant, but only a table of addresses is taken at its word: others mix in labels.
                before, self._is_looking_up = self._is_looking_up, True
                found = self.texts(owner)
                self._is_looking_up = before
                return found if found and all("://" in text for text in found) else NOT_KNOWN
            case Computed((owner, Name()), "["):
                # R's `files[i]` takes each in turn.
                return self.texts(owner)
            case Computed((owner,), ".parent"):
                return _up(self.texts(owner), 1)
            case Computed((Computed((owner,), ".parents"),), key) if key[1:].isdecimal():
                return _up(self.texts(owner), int(key[1:]) + 1)
        return NOT_KNOWN

    def _call(self, call: Call) -> Texts:
        function = call.function.rpartition("::")[2]
        if function in _JOINS or function in _FROM_ROOT:
            return self._joined(call.arguments, "/") if call.arguments else (".",)
        if function in _WORKING_FOLDER:
            return (".",)
        if function in _UNCHANGED:
            return self.texts(call.argument(0))
        if function in _PARENTS:
            return _up(self.texts(call.argument(0)), 1)
        if function in _WITH_DEFAULT:
            return self.texts(call.argument(1, "default", "unset"))
        if function == "ifelse":
            return self.any_of(call.arguments[1:])
        return self._method(call)

    def _method(self, call: Call) -> Texts:
        method = call.function.rpartition(".")[2]
        if (owner := owner_of(call)) is None:
            return self.result(call)
        if method in _UNCHANGED_METHODS:
            return self.texts(owner)
        if method == "split":
            separator = self.texts(call.argument(0) or Constant(" "))
            parts = (part for text in self.texts(owner) for part in text.split((*separator, "")[0] or None))
            return distinct(filter(None, parts)) if separator in ((" ",), (",",)) else self.texts(owner)
        if method == "joinpath":
            return self._joined((owner, *call.arguments), "/")
        if method == "format":
            return self.any_of(filled(text, call.arguments, call.keywords) for text in self.texts(owner))
        if method in ("with_name", "with_suffix"):
            stems = self.texts(owner)
            if method == "with_name":
                stems = tuple(f"{folder}/" for folder in _up(stems, 1))
            else:
                stems = tuple(posixpath.splitext(stem)[0] for stem in stems)
            return distinct(stem + end for stem in stems for end in self.texts(call.argument(0)))
        return self.result(call)


def owner_of(call: Call) -> Value | None:
    """What a method is called on, whether that is a name or an expression."""
    owner = call.function.rpartition(".")[0]
    return call.receiver or (Name(owner) if owner else None)


def distinct(texts: Iterable[str]) -> Texts:
    found: dict[str, None] = {}
    for text in texts:
        while UNRESOLVED * 2 in text:
            text = text.replace(UNRESOLVED * 2, UNRESOLVED)
        found[text if len(text) <= MAX_LENGTH else UNRESOLVED] = None
        if len(found) == MAX_TEXTS:
            break
    return tuple(found)


def filled(
    template: str,
    arguments: Sequence[Value],
    keywords: Iterable[tuple[str, Value]] = (),
    field: re.Pattern[str] = _BRACE_FIELD,
) -> Joined:
    """A template with arguments in its fields. The pattern's one group is a field's name or number."""
    following = iter(arguments)
    named = dict(keywords) | {str(index): argument for index, argument in enumerate(arguments)}
    parts: list[Value] = []
    for index, piece in enumerate(field.split(template)):
        if index % 2:
            parts.append(named.get(piece, Computed()) if piece else next(following, Computed()))
        elif piece:
            parts.append(Constant(piece))
    return Joined(tuple(parts))


def _up(paths: Texts, levels: int) -> Texts:
    steps = "/.." * min(levels, 64)
    return distinct(
        UNRESOLVED if path.endswith(UNRESOLVED) else posixpath.normpath((path or ".") + steps) for path in paths
    )
