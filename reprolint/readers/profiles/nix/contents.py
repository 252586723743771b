"""What a Nix shell or derivation holds: its packages, their sources and its hooks."""

from __future__ import annotations

import posixpath
import re
from typing import TYPE_CHECKING

from msgspec.structs import replace

from reprolint.facts.environments import Run
from reprolint.facts.profiles import Package, Source
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.readers.profiles.nix.library import PACKAGE_SET, as_list
from reprolint.readers.profiles.nix.values import (
    Attrs,
    Derivation,
    Function,
    Outside,
    Path,
    Text,
    Unknown,
    Value,
    known,
)

if TYPE_CHECKING:
    from reprolint.readers.profiles.nix.language import Evaluator

_PASSED_ON = ("propagatedBuildInputs", "dependencies", "paths", "contents", "copyToRoot")
_INPUTS = (*_PASSED_ON, "packages", "buildInputs", "nativeBuildInputs", "runtimeInputs")
_HOOKS = ("preShellHook", "postVenvCreation", "shellHook", "postShellHook", "profile", "enterShell")
_PHASES = ("buildCommand", "preBuild", "buildPhase", "postBuild", "checkPhase", "installPhase", "text")
_LOCK_BUILDERS = {"mkPoetry": ("projectDir", "poetry.lock"), "loadWorkspace": ("workspaceRoot", "uv.lock")}
_DEVENV_INSTALLS = {
    ("python", "uv", "sync", "enable"): "uv sync",
    ("python", "poetry", "install", "enable"): "poetry install",
}


class Contents:
    def __init__(self, evaluator: Evaluator, at: Location) -> None:
        self._evaluator, self._at = evaluator, at
        self._seen: dict[tuple[int, str], Value] = {}
        self.sources: dict[Source, None] = {}
        self.packages: dict[Package, None] = {}
        self.hooks: list[Run] = []
        self.script: list[Run] = []
        self.builds: dict[str, None] = {}
        self.variables: dict[str, str] = {}
        self.unread: Location | None = None

    def enter(self, value: Value) -> None:
        """As `nix-shell` does: a derivation gives its inputs, and not itself."""
        if isinstance(value, Outside) and value.names[-1:] == ("env",):
            value = replace(value, names=value.names[:-1])
        if not isinstance(value, Derivation):
            self._add(value, "listed")
            return
        attrs = value.attrs
        self._add(value.builder, "source")
        self._locks(value)
        if value.builder.names[-1].startswith("buildPython"):
            self.packages[Package("python3", "system", value.location)] = None
        for other in as_list(attrs.get("inputsFrom") or [], value.location):
            if self._is_new(other(), "entered"):
                self.enter(other())
        for module in as_list(attrs.get("modules") or [], value.location):
            self.devenv(self._evaluator.file(found.path) if isinstance(found := module(), Path) else found, attrs)
        self._inputs(attrs, _INPUTS, "listed")
        if choose := attrs.get("targetPkgs"):
            self._add(self._evaluator.apply(choose, known(replace(value.builder, names=())), value.location), "listed")
        self.hooks += self._scripts(attrs, _HOOKS, "source")
        self.script += self._scripts(attrs, _PHASES, "listed")
        names = (name for name in attrs.items if name.isupper())
        self.variables |= {name: text for name in names if (text := attrs.text(name)) and HOLE not in text}

    def devenv(self, module: Value, given: Attrs) -> None:
        module = self._evaluator.apply(module, known(given), self._at) if isinstance(module, Function) else module
        self._add(given.get("pkgs"), "source")
        if not isinstance(module, Attrs):
            self._add(module, "listed")
            return
        self._inputs(module, ("packages",), "listed")
        if "imports" in module.items:
            self.unread = self._at
        languages = module.get("languages")
        for name in languages.items if isinstance(languages, Attrs) else ():
            if languages.get(name, "enable") is True:
                self.packages[Package({"r": "R"}.get(name, name), "system", self._at)] = None
                self._add(languages.get(name, "package"), "listed")
        commands = [line for names, line in _DEVENV_INSTALLS.items() if module.get("languages", *names) is True]
        wanted = module.get("languages", "python", "venv", "requirements")
        if isinstance(wanted, Text) and wanted.location and not wanted.location.path.endswith(".nix"):
            wanted = Path(wanted.location.path)
        if isinstance(wanted, Path):
            commands.append(
                f"pip install -r '{posixpath.relpath(wanted.path, posixpath.dirname(self._at.path) or '.')}'"
            )
        elif isinstance(wanted, Text):
            commands.append("pip install " + " ".join(f"'{line}'" for line in wanted.text.split()))
        self.hooks += [*(Run(line, self._at) for line in commands), *self._scripts(module, _HOOKS, "source")]

    def _scripts(self, attrs: Attrs, names: tuple[str, ...], role: str) -> list[Run]:
        runs = []
        for value in filter(None, map(attrs.get, names)):
            self._add(value, role)
            text = value if isinstance(value, Text) else Text(HOLE)
            runs.append(Run(text.text.replace(HOLE, "${NIX_VALUE}"), text.location or self._at, ("bash",)))
        return runs

    def _inputs(self, attrs: Attrs, names: tuple[str, ...], role: str) -> None:
        for name in names:
            self._add(attrs.get(name), role)
        if attrs.rest is not None:
            self._add(Unknown(self._at, (known(attrs.rest),)), role)

    def _is_new(self, value: Value, role: str) -> bool:
        self._evaluator.spend()
        is_new = (id(value), role) not in self._seen
        self._seen[id(value), role] = value
        return is_new

    def _add(self, value: Value, role: str) -> None:
        """`role` is `listed`, `maybe`, or `source` where only what it is fetched from counts."""
        if not self._is_new(value, role):
            return
        if isinstance(value, list | Text):
            for item in value if isinstance(value, list) else value.parts:
                self._add(item(), role)
        elif isinstance(value, Unknown | Attrs):
            self.unread = (
                self.unread if role == "source" else self.unread or getattr(value, "location", None) or self._at
            )
            parts = value.parts if isinstance(value, Unknown) else (*value.items.values(), known(value.rest))
            for part in parts:
                self._add(part(), "source" if role == "source" else "maybe")
        elif isinstance(value, Outside):
            self._outside(value, role)
        elif isinstance(value, Derivation):
            self._defined(value, role)

    def _outside(self, value: Outside, role: str) -> None:
        if value.source is None:
            return
        self.sources[value.source] = None
        if role != "source":
            self._named(value, role == "listed")
        for added in value.added:
            self._add(added(), role)
        for change in value.altered_by:
            self._add(change(), "source")

    def _named(self, value: Outside, certain: bool) -> None:
        assert value.source
        *_, holder, name = ("", "", *value.names)
        if holder == "juliaPackages" or (PACKAGE_SET.fullmatch(holder) and not re.fullmatch(r"python\d*", name)):
            ecosystem = {"r": "cran", "p": "pypi", "j": "julia"}[holder[0]]
            self.packages[Package(name, ecosystem, value.location, value.source.pin, certain=certain)] = None
        elif not name or value.names[0] in ("packages", "defaultPackage", "devShells") or PACKAGE_SET.fullmatch(name):
            # Another flake's output, or a whole set, may hold anything.
            self.unread = self.unread or value.location
        else:
            self.packages[Package(name, "system", value.location, certain=certain)] = None

    def _defined(self, value: Derivation, role: str) -> None:
        builder, attrs, source = value.builder.names[-1], value.attrs, value.attrs.get("src")
        self._add(value.builder, "source")
        self._add(source, "source")
        if role == "source":
            return
        self._locks(value)
        ecosystem = "cran" if builder == "buildRPackage" else "pypi" if builder.startswith("buildPython") else "system"
        if name := re.sub(r"-[\d\ufffc].*", "", attrs.text("pname", "name")):
            pin = source.source.pin if isinstance(source, Outside) and source.source else None
            self.packages[Package(name, ecosystem, value.location, pin, True, role == "listed")] = None
        self._inputs(attrs, _PASSED_ON, role)

    def _locks(self, value: Derivation) -> None:
        for builder, (key, name) in _LOCK_BUILDERS.items():
            if value.builder.names[-1].startswith(builder):
                lock, folder = value.attrs.get("poetrylock"), value.attrs.get(key)
                folder = folder.get("outPath") if isinstance(folder, Attrs) else folder
                if isinstance(lock, Path) or isinstance(folder, Path):
                    self.builds[lock.path if isinstance(lock, Path) else posixpath.join(folder.path, name)] = None
                self.packages[Package("python3", "system", value.location)] = None
