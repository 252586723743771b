"""What the calls of a Julia program install, include, activate and run."""

import posixpath
import re
from collections.abc import Iterator

from reprolint.facts.code import Assignment, Call, Constant, Install, Items, Name, Need, ShellLine, Use, Value
from reprolint.facts.texts import NOT_KNOWN, UNRESOLVED, Evaluator, Texts
from reprolint.languages.julia.walk import Walk
from reprolint.model.git import COMMIT

_VERSION = re.compile(r"\d+\.\d+\.\d+")
_WRITTEN_PACKAGE = re.compile(r"(.+?)(?:@([\d.]+))?(?:#(.+))?")
_IMPORT_MACROS = {"@pyimport": "python", "@rimport": "r", "@rlibrary": "r"}
_ATTACHED = re.compile(r"^[^#\n]*?\blibrary\([\"']?([\w.]+)", re.MULTILINE)


class Effects(Evaluator):
    def __init__(self, path: str, walk: Walk) -> None:
        super().__init__()
        self._path, self._calls = path, walk.calls
        statements = (*walk.body, *(each for definition in walk.definitions for each in definition.body))
        self._assigned = {each.target: each.value for each in statements if isinstance(each, Assignment)}

    def name(self, dotted: str) -> Texts:
        if dotted == "__file__":
            # Paths are given from the file's own folder.
            return (posixpath.basename(self._path),)
        value = self._assigned.pop(dotted, None)
        if value is None:
            return NOT_KNOWN
        found = self.texts(value)
        self._assigned[dotted] = value
        return found

    def _of(self, value: Value | None) -> Texts:
        self.steps = 0
        return self.texts(value)

    def _named(self, *functions: str) -> Iterator[tuple[Call, Use]]:
        return ((call, use) for call, use in self._calls if call.function in functions)

    def includes(self) -> Iterator[tuple[str, int]]:
        for call, _ in self._named("include", "includet", "Revise.includet", "@nbinclude", "evalfile"):
            yield from ((text, call.line) for value in call.arguments[-1:] for text in self._of(value))

    def environments(self) -> Iterator[tuple[str, int]]:
        """The folders that it activates or adds to the load path."""
        for call, _ in self._named("Pkg.activate", "quickactivate", "push!", "pushfirst!"):
            if "push" not in call.function or call.argument(0) == Name("LOAD_PATH"):
                folder = call.argument(1 if "push" in call.function else 0)
                yield from ((text, call.line) for text in (self._of(folder) if folder else ()))

    def foreign_needs(self) -> Iterator[Need]:
        """What it loads through PyCall, PythonCall or RCall."""
        for call, use in self._named("pyimport", "PyCall.pyimport", "PythonCall.pyimport"):
            names = self._of(call.argument(0))
            yield from (Need(name, call.line, use, language="python") for name in names if UNRESOLVED not in name)
        for call, use in self._named(*_IMPORT_MACROS):
            if isinstance(module := call.argument(0), Name):
                yield Need(module.dotted, call.line, use, language=_IMPORT_MACROS[call.function])
        for call, use in self._named("@R_str", "reval"):
            names = tuple(name for text in self._of(call.argument(0)) for name in _ATTACHED.findall(text))
            yield from (Need(name, call.line, use, language="r") for name in names)

    def shell(self) -> Iterator[ShellLine]:
        for call, use in self._named("run"):
            for text in self._of(call.argument(0))[:1]:
                if not text.startswith(UNRESOLVED):
                    yield ShellLine(text.replace(UNRESOLVED, "${UNRESOLVED}"), call.line, use)

    def installs(self) -> Iterator[Install]:
        for call, use in self._named("Pkg.update"):
            yield Install(None, call.line, over_lock=True, use=use)
        for call, use in self._named("Pkg.add", "Pkg.develop", "Pkg.clone"):
            for wanted in self._listed(call.arguments[0]) if call.arguments else [call]:
                yield from self._install(wanted, call.line, use)
        for call, use in self._named("@pkg_str"):
            verb, *names = self._of(call.argument(0))[0].replace(",", " ").split() or [""]
            if verb in ("up", "update"):
                yield Install(None, call.line, over_lock=True, use=use)
            for written in filter(None, map(_WRITTEN_PACKAGE.fullmatch, names if verb == "add" else ())):
                yield _request(written[1], written[2], written[3], call.line, use)

    def _listed(self, value: Value, followed: frozenset[str] = frozenset()) -> list[Value]:
        if isinstance(value, Name) and value.dotted in self._assigned.keys() - followed and len(followed) < 4:
            return self._listed(self._assigned[value.dotted], followed | {value.dotted})
        if isinstance(value, Items):
            return [each for item in value.values for each in self._listed(item, followed)]
        return [value]

    def _install(self, wanted: Value, line: int, use: Use) -> Iterator[Install]:
        if isinstance(wanted, Call) and wanted.function.endswith(("PackageSpec", "Pkg.add", "Pkg.develop")):
            if wanted.argument(None, "path") is None:
                name, version, revision = (
                    self._of(wanted.argument(position, *keys) or Constant(""))[:1] or NOT_KNOWN
                    for position, *keys in ((0, "url", "name"), (None, "version"), (None, "rev"))
                )
                yield _request(name[0], version[0], revision[0], line, use)
        else:
            yield from (_request(text, None, None, line, use) for text in self._of(wanted))


def _request(written: str, version: str | None, revision: str | None, line: int, use: Use) -> Install:
    """`Pkg.add` keeps the version that a manifest has, unless it is told another."""
    name = written.rstrip("/").rpartition("/")[2].removesuffix(".git").removesuffix(".jl")
    known = name if name.isidentifier() else None
    if revision or "/" in written:
        return Install(known, line, "remote", revision if COMMIT.fullmatch(revision or "") else None, use=use)
    return Install(known, line, pin=version if _VERSION.fullmatch(version or "") else None, use=use)
