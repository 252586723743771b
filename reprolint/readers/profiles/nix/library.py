"""What the functions of Nix, nixpkgs and the common flake libraries do to a list of packages."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.readers.profiles.nix import pins
from reprolint.readers.profiles.nix.values import (
    SYSTEM,
    Attrs,
    Derivation,
    Function,
    Lazy,
    Outside,
    Path,
    Text,
    Unknown,
    Value,
    attrs_of,
    from_plain,
    known,
    merged,
    unknown,
)

if TYPE_CHECKING:
    from reprolint.readers.profiles.nix.language import Evaluator

GLOBALS = frozenset({"builtins", "import", "map", "toString", "fetchTarball", "fetchGit", "fetchTree", "throw"})
PACKAGE_SET = re.compile(r"rPackages|python\d*Packages")
PYTHON = re.compile(r"python\d*(Full|Minimal)?")
_TOP_LEVEL = re.compile(r"R|pkgs|lib|stdenv|mkShell\w*|fetch\w+|\w+Wrapper|\w+Packages|python\d+\w*|glibcLocales")
_BUILDERS = re.compile(
    r"mkShell(NoCC)?|mkDerivation|buildEnv|symlinkJoin|buildFHS\w+|build(R|Python)(Package|Application)"
    r"|writeShellApplication|build(Layered)?Image|mkPoetry\w+|loadWorkspace|loadRequirementsTxt"
)
_PLATFORM = {
    **dict.fromkeys(("system", "currentSystem"), Text(SYSTEM)),
    **dict.fromkeys(("isLinux", "isx86_64"), True),
    **dict.fromkeys(("isDarwin", "isAarch64"), False),
}
_WRAPPED = ("packages", "extraRPackages", "extraLibs")
_BUILT_IN = ("attrValues", "map", "concatLists", "concatMap", "listToAttrs", "getAttr", "readFile", "fromJSON")


def select(holder: Value, name: str, at: Location) -> Value:
    if isinstance(holder, Attrs):
        return holder.items[name]() if name in holder.items else select(holder.rest, name, at)
    if isinstance(holder, Derivation):
        if name in ("overrideAttrs", "overridePythonAttrs", "override"):
            return Function(lambda change, at: _changed(holder, change(), at))
        return holder.attrs.get(name) or (holder if name in ("env", "dependencyEnv") else unknown(at, (holder,)))
    if not isinstance(holder, Outside) or HOLE in name:
        return unknown(at, (holder,))
    names = holder.names
    if not names and holder.overlay and isinstance(own := holder.overlay(), Attrs) and name in own.items:
        return own.items[name]()
    if name in _PLATFORM:
        return _PLATFORM[name]
    if name == "pkgs" and names and PYTHON.fullmatch(names[-1]):
        return replace(holder, names=(f"{names[-1]}Packages",), location=at)
    if (name == "pkgs" and not names) or (names == ("legacyPackages",) and name == SYSTEM):
        return replace(holder, names=())
    return replace(holder, names=(*names, name), location=at)


def _changed(derivation: Derivation, change: Value, at: Location) -> Value:
    change = change.call(known(derivation.attrs), at) if isinstance(change, Function) else change
    if not isinstance(change, Attrs):
        return unknown(at, (derivation, change))
    return replace(derivation, attrs=merged(derivation.attrs, change, at))


def may_hold(holder: Value, name: str) -> bool:
    """Which of several `with` supplies a name depends on nixpkgs, so the kind of name decides."""
    if isinstance(holder, Attrs):
        return name in holder.items or (holder.rest is not None and may_hold(holder.rest, name))
    if not isinstance(holder, Outside):
        return True
    if not holder.names:
        return name not in _FUNCTIONS or name == "callPackage"
    if holder.names[-1] in ("builtins", "lib"):
        return name in (_BUILT_IN if holder.source is None else _FUNCTIONS)
    return not _TOP_LEVEL.fullmatch(name)


def as_text(value: Value) -> str:
    if isinstance(value, Text):
        return value.text
    if isinstance(value, Path):
        return f"./{value.path}"
    return "/nix/store/package" if isinstance(value, Outside | Derivation) and _is_package(value) else HOLE


def _is_package(value: Outside | Derivation) -> bool:
    return isinstance(value, Derivation) or bool(value.source and value.names[-1:] not in (("version",), ("rev",)))


def as_list(value: Value, at: Location) -> list[Lazy]:
    return value if isinstance(value, list) else [known(unknown(at, (value,)))]


def call(evaluator: Evaluator, function: Outside, argument: Lazy, at: Location) -> Value:
    name = function.names[-1] if function.names else ""
    if not name:
        return _configured(evaluator, function, argument(), at)
    if name.startswith("fetch") or name == "getFlake":
        return Outside(pins.of_fetch(name, argument(), at), at)
    if _BUILDERS.fullmatch(name):
        attrs = argument()
        attrs = attrs.call(known(Unknown(at)), at) if isinstance(attrs, Function) else attrs
        return Derivation(function, attrs, at) if isinstance(attrs, Attrs) else unknown(at, (function, attrs))
    if name not in _FUNCTIONS:
        return unknown(at, (function, argument))
    return _curried(_Call(evaluator, function, at), _FUNCTIONS[name], (argument,))


def _curried(context: _Call, function: Callable[..., Value], given: tuple[Lazy, ...]) -> Value:
    if len(given) < function.__code__.co_argcount - 1:
        return Function(lambda argument, _: _curried(context, function, (*given, argument)))
    return function(context, *(argument() for argument in given))


def _configured(evaluator: Evaluator, tree: Outside, settings: Value, at: Location) -> Outside:
    """`import nixpkgs { overlays = ...; }`"""
    listed = settings.get("overlays") if isinstance(settings, Attrs) else None
    if listed is None:
        return tree
    overlays = as_list(listed, at)

    def apply(overlay: Lazy, previous: Outside) -> Lazy:
        return Lazy(lambda: evaluator.apply(evaluator.apply(overlay(), final, at), known(previous), at))

    def stacked(own: Lazy, below: Lazy | None) -> Lazy:
        return Lazy(lambda: merged(below() if below else Attrs({}), own(), at))

    final = Lazy(lambda: tree)
    for overlay in overlays:
        own = apply(overlay, tree)
        tree = replace(tree, overlay=stacked(own, tree.overlay), altered_by=(*tree.altered_by, own))
    return tree


class _Call:
    """One call of a library function. Each method takes its arguments in Nix's order."""

    def __init__(self, evaluator: Evaluator, function: Outside, at: Location) -> None:
        self.evaluator, self.function, self.at = evaluator, function, at
        self.owner = replace(function, names=function.names[:-1])

    def apply(self, function: Value, argument: Value) -> Value:
        return self.evaluator.apply(function, known(argument), self.at)

    def imported(self, target: Value) -> Value:
        if isinstance(target, Path):
            return self.evaluator.file(target.path)
        return replace(target, names=()) if isinstance(target, Outside) else unknown(self.at, (target,))

    def call_package(self, target: Value, given: Value) -> Value:
        function = self.imported(target) if isinstance(target, Path) else target
        return self.apply(function, merged(self.owner, given, self.at))

    def with_packages(self, choose: Value) -> Value:
        names = self.owner.names
        if names and names[-1].startswith("julia"):
            chosen = self.map(Function(lambda name, at: self.julia_package(name())), choose)
        elif names and PYTHON.fullmatch(names[-1]):
            chosen = self.apply(choose, select(self.owner, "pkgs", self.at))
        elif names[-1:] == ("python",) or not isinstance(choose, Function):
            chosen = Unknown(self.at)
        else:
            chosen = []
        return replace(self.owner, added=(known(chosen),))

    def julia_package(self, name: Value) -> Value:
        return select(replace(self.owner, names=("juliaPackages",)), as_text(name), self.at)

    def override(self, change: Value) -> Value:
        owner = self.owner
        owner = replace(owner, names=owner.names[:-1]) if owner.names[-1:] == ("buildEnv",) else owner
        change = self.apply(change, Unknown(self.at)) if isinstance(change, Function) else change
        if not isinstance(change, Attrs):
            return unknown(self.at, (owner, change))
        added = [change.items[name] for name in _WRAPPED if name in change.items]
        if "extraPythonPackages" in change.items:
            added.append(
                known(self.apply(change.get("extraPythonPackages"), replace(owner, names=("python3Packages",))))
            )
        altered = [change.items[name] for name in ("src", "overrides") if name in change.items]
        if overrides := change.get("packageOverrides"):
            packages = select(owner, "pkgs", self.at)
            altered.append(known(self.apply(self.apply(overrides, packages), packages)))
        return replace(owner, added=(*owner.added, *added), altered_by=(*owner.altered_by, *altered))

    def map(self, function: Value, items: Value) -> Value:
        return [known(self.apply(function, item())) for item in as_list(items, self.at)]

    def attr_values(self, attrs: Value) -> Value:
        is_whole = isinstance(attrs, Attrs) and attrs.rest is None
        return list(attrs.items.values()) if is_whole else unknown(self.at, (attrs,))

    def optional(self, condition: Value, value: Value) -> Value:
        if not isinstance(condition, bool):
            return unknown(self.at, (value,))
        return (value if isinstance(value, list) else [known(value)]) if condition else []

    def gen_attrs(self, names: Value, function: Value) -> Value:
        keys = [as_text(name()) for name in names] if isinstance(names, list) else [SYSTEM]
        return Attrs({key: known(self.apply(function, Text(key))) for key in keys})

    def list_to_attrs(self, pairs: Value) -> Value:
        found = [pair() for pair in as_list(pairs, self.at)]
        if not all(isinstance(pair, Attrs) for pair in found):
            return unknown(self.at, found)
        return Attrs({pair.text("name"): known(pair.get("value")) for pair in found})

    def each_system(self, function: Value) -> Value:
        outputs = self.apply(function, Text(SYSTEM))
        if not isinstance(outputs, Attrs):
            return outputs
        return Attrs({name: known(Attrs({SYSTEM: value})) for name, value in outputs.items.items()})

    def flake_parts(self, settings: Value, module: Value) -> Value:
        module = self.apply(module, settings) if isinstance(module, Function) else module
        if not (isinstance(settings, Attrs) and isinstance(module, Attrs)):
            return unknown(self.at, (module,))
        given = attrs_of(pkgs=settings.get("inputs", "nixpkgs"), system=Text(SYSTEM))
        given.items["lib"] = known(select(given.get("pkgs"), "lib", self.at))
        outputs = self.apply(module.get("perSystem"), given)
        if isinstance(outputs, Attrs) and (own := outputs.get("_module", "args", "pkgs")):
            outputs = self.apply(module.get("perSystem"), merged(given, attrs_of(pkgs=own), self.at))
        return outputs

    def read_file(self, path: Value) -> Value:
        text = self.evaluator.load(path.path) if isinstance(path, Path) else None
        return Unknown(self.at) if text is None else Text(text, Location(path.path, 1))

    def from_json(self, text: Value) -> Value:
        try:
            return from_plain(json.loads(as_text(text)), self.at)
        except ValueError:
            return Unknown(self.at)

    def script(self, _: Value, text: Value) -> Value:
        return Derivation(self.function, attrs_of(text=text), self.at)

    def run_command(self, _: Value, attrs: Value, text: Value) -> Value:
        given = merged(attrs, attrs_of(buildCommand=text), self.at)
        return Derivation(self.function, given, self.at) if isinstance(given, Attrs) else given


_FUNCTIONS: dict[str, Callable[..., Value]] = {
    "import": _Call.imported,
    "callPackage": _Call.call_package,
    "withPackages": _Call.with_packages,
    **dict.fromkeys(("override", "overrideAttrs", "overridePythonAttrs"), _Call.override),
    **dict.fromkeys(("map", "concatMap"), _Call.map),
    **dict.fromkeys(("flatten", "concatLists", "unique", "toString", "getExe", "cleanSource"), lambda _, value: value),
    **dict.fromkeys(("optional", "optionals"), _Call.optional),
    **dict.fromkeys(("writeShellScript", "writeShellScriptBin", "writeScriptBin"), _Call.script),
    **dict.fromkeys(("runCommand", "runCommandLocal"), _Call.run_command),
    "optionalString": lambda _, condition, text: Text("") if condition is False else text,
    "forEach": lambda call, items, function: call.map(function, items),
    "attrValues": _Call.attr_values,
    "getAttr": lambda call, name, holder: select(holder, as_text(name), call.at),
    "genAttrs": _Call.gen_attrs,
    "listToAttrs": _Call.list_to_attrs,
    "eachDefaultSystem": _Call.each_system,
    "eachSystem": lambda call, _, function: call.each_system(function),
    "mkFlake": _Call.flake_parts,
    "mkApp": lambda _, attrs: attrs.get("drv") if isinstance(attrs, Attrs) else attrs,
    "readFile": _Call.read_file,
    "fromJSON": _Call.from_json,
    "importJSON": lambda call, path: call.from_json(call.read_file(path)),
}
