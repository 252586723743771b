"""The environments that a Nix file defines."""

import posixpath
import re
from collections.abc import Iterator

from msgspec.structs import replace

from reprolint.facts.profiles import Profile, Source
from reprolint.model.location import Location
from reprolint.readers.profiles import Load
from reprolint.readers.profiles.nix.contents import Contents
from reprolint.readers.profiles.nix.language import Evaluator
from reprolint.readers.profiles.nix.pins import FlakeLock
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
    known,
)

_OUTPUTS = ("devShells", "devShell", "packages", "defaultPackage", "apps")
_MOST_OUTPUTS = 40
_BY_FOLDER = re.compile(r"(nix/)?((packages|devshells)/[^/]+(/default)?|devshell|package)\.nix")


def read(path: str, load: Load, search_path: str = "") -> tuple[Profile, ...]:
    """Nothing for a file that only another can call. Raises LimitError when it cannot be worked out."""
    evaluator, at = Evaluator(load, search_path), Location(path, 1)
    folder, name = posixpath.split(path)
    if name == "flake.nix":
        return tuple(_flake(evaluator, at))
    value = evaluator.file(path)
    if name == "devenv.nix":
        source = FlakeLock(evaluator.load, posixpath.join(folder, "devenv.lock"), "devenv update").source
        contents, nixpkgs = Contents(evaluator, at), Outside(source("nixpkgs", None, at), at)
        contents.devenv(value, attrs_of(pkgs=nixpkgs, lib=replace(nixpkgs, names=("lib",))))
        return (_profile(evaluator, contents, at, "devenv shell"),)
    if isinstance(value, Function) and _BY_FOLDER.fullmatch(path) and "blueprint" in (load("flake.nix") or ""):
        # Such a flake calls each of these files with the packages that it has locked.
        locked = FlakeLock(evaluator.load, "flake.lock", "nix flake lock").source("nixpkgs", None, at)
        value = value.call(known(attrs_of(pkgs=Outside(locked, at))), at)
    if isinstance(value, Function):
        if not (value.formals and all(has_default for _, has_default in value.formals)):
            return ()
        value = value.call(known(Attrs({})), at)
    if isinstance(value, Outside) and {"shellNix", "defaultNix"} & set(value.names):
        # flake-compat, which stands for the flake beside it.
        return read(posixpath.join(folder, "flake.nix"), load)
    named = {name: item() for name, item in value.items.items()} if isinstance(value, Attrs) else {"": value}
    found = (
        _entered(evaluator, item, at, "Nix shell", name)
        for name, item in list(named.items())[:_MOST_OUTPUTS]
        if isinstance(item, Derivation) or (isinstance(item, Outside) and item.added) or not name
    )
    return tuple(each for each in found if each.sources and (each.packages or each.unread or each.hooks))


def read_packages(expressions: list[str], at: Location, load: Load, search_path: str) -> Profile:
    """`nix-shell -p`, whose arguments are expressions."""
    evaluator = Evaluator(load, search_path)
    listed = " ".join(f"({expression})" for expression in expressions).replace("\n", " ")
    text = "\n" * ((at.line or 1) - 1) + f"with import <nixpkgs> {{}}; mkShell {{ packages = [ {listed} ]; }}"
    return _entered(evaluator, evaluator.text(at.path, text), at, "Nix shell", "")


def _flake(evaluator: Evaluator, at: Location) -> Iterator[Profile]:
    flake, folder = evaluator.file(at.path), posixpath.dirname(at.path)
    if not isinstance(flake, Attrs) or not isinstance(function := flake.get("outputs"), Function):
        return
    lock = FlakeLock(evaluator.load, posixpath.join(folder, "flake.lock"), "nix flake lock")
    declared = flake.get("inputs") if isinstance(flake.get("inputs"), Attrs) else Attrs({})
    names = dict.fromkeys((*declared.items, *(name for name, _ in function.formals if name != "self")))
    sources = [lock.source(name, declared.get(name), at) for name in names]
    inputs = Attrs({source.name: known(Outside(source, source.location)) for source in sources})
    outputs = Lazy(lambda: function.call(known(inputs), at))
    inputs.items["self"] = Lazy(lambda: Attrs({"outPath": known(Path(folder)), "inputs": known(inputs)}, Unknown(at)))
    result = outputs()
    if isinstance(result, Attrs):
        # Only now can `self` offer the outputs, which are worked out later still.
        inputs.get("self").items.update(result.items)
    found = list(_outputs(result, at))[:_MOST_OUTPUTS] if isinstance(result, Attrs) else [("devShells.default", result)]
    for name, value in found:
        profile = _entered(evaluator, value, at, "Nix flake", name)
        # An input that is not locked is fetched anew whatever it is used for.
        yield replace(profile, sources=_collection_first((*profile.sources, *sources)))


def _outputs(outputs: Attrs, at: Location) -> Iterator[tuple[str, Value]]:
    for group in _OUTPUTS:
        value = outputs.get(group)
        if isinstance(value, Attrs) and (
            systems := [name for name in value.items if name.endswith(("-linux", "-darwin"))]
        ):
            value = value.get(SYSTEM if SYSTEM in systems else systems[0])
        plural = {"devShell": "devShells", "defaultPackage": "packages"}.get(group, group)
        if isinstance(value, Attrs):
            for name, item in sorted(value.items.items(), key=lambda pair: pair[0] != "default"):
                yield f"{plural}.{name}", _program(item(), at) if group == "apps" else item()
        elif value is not None:
            yield f"{plural}.default", value


def _program(app: Value, at: Location) -> Value:
    program = app.get("program") if isinstance(app, Attrs) else app
    return program.parts[0]() if isinstance(program, Text) and program.parts else program or Unknown(at)


def _entered(evaluator: Evaluator, value: Value, at: Location, kind: str, attribute: str) -> Profile:
    is_here = isinstance(value, Derivation) and value.location.path == at.path
    contents = Contents(evaluator, at := value.location if is_here else at)
    contents.enter(value)
    is_program = isinstance(value, Derivation) and value.builder.names[-1].startswith("write")
    return replace(_profile(evaluator, contents, at, kind), attribute=attribute, is_program=is_program)


def _collection_first(sources: tuple[Source, ...]) -> tuple[Source, ...]:
    return tuple(sorted(dict.fromkeys(sources), key=lambda source: "nixpkgs" not in source.name))


def _profile(evaluator: Evaluator, contents: Contents, at: Location, kind: str) -> Profile:
    return Profile(
        at,
        kind,
        "nix",
        tuple(dict.fromkeys((at.path, *evaluator.paths))),
        _collection_first(tuple(contents.sources)),
        tuple(contents.packages),
        hooks=tuple(contents.hooks),
        script=tuple(contents.script),
        builds=tuple(contents.builds),
        unread=contents.unread,
        variables=tuple(contents.variables.items()),
    )
