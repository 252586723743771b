"""Guix channels, manifests and package definitions."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from reprolint.facts.profiles import Package, Profile, Source
from reprolint.model.git import COMMIT
from reprolint.model.location import Location
from reprolint.readers.profiles import Load
from reprolint.readers.syntax import parse, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_SPECIFICATION = re.compile(r"([a-z0-9][\w.+-]*)(@[\w.+-]+)?(:\w+)?")
_PACKAGE_VARIABLE = re.compile(r"(r|python|julia)(-[\w.-]+)?|jupyter|uv|poetry")
_PREFIXES = {"r": "cran", "python": "pypi", "julia": "julia"}
_RUNTIMES = re.compile(r"r-(minimal|with-tests)|python-(wrapper|minimal.*|toolchain|next|\d.*)")
_LISTING = re.compile(
    r"|list|cons\*?|append|map|compose|begin|manifest|concatenate-manifests|options->transformation"
    r"|(package|specification)s?->(manifest(-entry)?|packages?|package\+output)"
)
"""Forms that keep every package which they are given."""
_MOVING_TRANSFORMATIONS = ("with-latest", "with-branch", "with-git-url", "with-source", "with-version")
DESCRIBE = "Run `guix describe -f channels > channels.scm`, commit it, and use `guix time-machine -C channels.scm`."


class Form(Struct, frozen=True, eq=False):
    location: Location
    text: str = ""
    is_string: bool = False
    items: tuple[Form, ...] = ()

    @property
    def head(self) -> str:
        return self.items[0].text if self.items and not self.items[0].is_string else ""

    def within(self) -> Iterator[Form]:
        yield self
        for item in self.items:
            yield from item.within()

    def field(self, name: str) -> Form | None:
        """The value of `(name value)` among its items."""
        return next((item.items[1] for item in self.items if item.head == name and len(item.items) > 1), None)


def forms(path: str, load: Load) -> tuple[Form, ...]:
    return tuple(_forms(path, parse("scheme", load(path) or "")))


def _forms(path: str, parent: Node) -> Iterator[Form]:
    for node in parent.named_children:
        at = Location(path, node.start_point[0] + 1)
        if node.type == "list":
            yield Form(at, items=tuple(_forms(path, node)))
        elif "quote" in node.type:
            yield from _forms(path, node)
        elif "comment" not in node.type:
            yield Form(at, text_of(node).strip('"'), node.type == "string")


def definitions(found: Sequence[Form]) -> dict[str, Form]:
    """By variable, and a package by its name too."""
    defined: dict[str, Form] = {}
    for form in found:
        if form.head in ("define", "define-public") and len(form.items) > 2 and form.items[1].text:
            defined[form.items[1].text] = value = form.items[-1]
            if value.head == "package" and (name := value.field("name")) and name.is_string:
                defined.setdefault(name.text, value)
    return defined


def channels(path: str, load: Load) -> tuple[Source, ...]:
    """Guix itself first. Nothing when the file lists no channel."""
    top = forms(path, load)
    defined, sources = definitions(top), []
    for form in (each for outer in top for each in outer.within()):
        if form.head == "channel":
            name, commit = form.field("name"), form.field("commit")
            commit = defined.get(commit.text, commit) if commit and not commit.is_string else commit
            sources.append(at_commit(name.text if name else "guix", commit.text if commit else "", form.location))
    defaults = (item for outer in top for form in outer.within() for item in _defaults_in(form))
    if (default := next(defaults, None)) and not any(source.name == "guix" for source in sources):
        sources.append(at_commit("guix", "", default.location))
    if sources and not any(source.name == "guix" for source in sources):
        sources.append(at_commit("guix", "", Location(path, 1)))
    return tuple(sorted(sources, key=lambda source: source.name != "guix"))


def _defaults_in(form: Form) -> Iterator[Form]:
    return (item for item in (form, *form.items) if item.text in ("%default-channels", "%default-guix-channel"))


def at_commit(name: str, commit: str, at: Location) -> Source:
    if COMMIT.fullmatch(commit):
        return Source(name, at, commit)
    return Source(name, at, fault=f"the channel {name} has no full commit id", remedy=DESCRIBE)


def unpinned(at: Location) -> Source:
    return Source("guix", at, fault="nothing says which commit of Guix supplies these packages", remedy=DESCRIBE)


def read(path: str, load: Load, defined: Mapping[str, Form], develop: bool = True) -> Profile | None:
    """A manifest, or a package whose inputs are wanted. `defined` is what the repository's own modules define."""
    top = forms(path, load)
    contents = _Contents(load, {**defined, **definitions(top)})
    for form in top:
        if form.head in ("load", "include") and (loaded := contents.loaded(form)):
            contents.defined |= definitions(loaded)
    if not top or top[-1].head.startswith(("define", "use-")):
        return None
    last = contents.resolved(top[-1])
    if last.head == "package":
        contents.package(last, certain=True, develop=develop)
    elif any("manifest" in form.text and not form.is_string for form in last.within()):
        contents.add(last, certain=True)
    else:
        return None
    return contents.profile(top[-1].location, "Guix package" if last.head == "package" else "Guix manifest")


def read_specifications(words: Sequence[str], at: Location, load: Load, defined: Mapping[str, Form]) -> Profile:
    contents = _Contents(load, defined)
    for word in words:
        contents.add(Form(at, word, is_string=True), certain=True)
    return contents.profile(at, "Guix shell")


class _Contents:
    def __init__(self, load: Load, defined: Mapping[str, Form]) -> None:
        self._load = load
        self.defined = dict(defined)
        self._seen: set[Form] = set()
        self._files: dict[str, tuple[Form, ...]] = {}
        self._packages: dict[Package, None] = {}
        self._sources: list[Source] = []
        self._unread: Location | None = None

    def profile(self, at: Location, kind: str) -> Profile:
        paths = dict.fromkeys((at.path, *sorted(form.location.path for form in self._seen)))
        return Profile(at, kind, "guix", tuple(paths), tuple(self._sources), tuple(self._packages), unread=self._unread)

    def loaded(self, form: Form) -> tuple[Form, ...]:
        path = posixpath.normpath(posixpath.join(posixpath.dirname(form.location.path), form.items[-1].text))
        if path not in self._files:
            self._files[path] = forms(path, self._load) if path.endswith(".scm") else ()
        return self._files[path]

    def resolved(self, form: Form) -> Form:
        for _ in range(20):
            if form.head in ("let", "let*") and len(form.items) > 2:
                self.defined |= {each.head: each.items[-1] for each in form.items[1].items if each.head}
                form = form.items[-1]
            elif not form.is_string and form.text in self.defined:
                form = self.defined[form.text]
        return form

    def add(self, form: Form, certain: bool) -> None:
        if form.is_string and (named := _SPECIFICATION.fullmatch(form.text)):
            own = self.resolved(self.defined.get(named[1], form))
            if own.head != "package":
                self._name(named[1], form.location, certain)
                return
            form = own
        form = self.resolved(form)
        if form in self._seen:
            return
        self._seen.add(form)
        if form.head == "package":
            self.package(form, certain, develop=False)
        elif form.head == "package->development-manifest" and self.resolved(form.items[-1]).head == "package":
            self.package(self.resolved(form.items[-1]), certain, develop=True)
        elif form.head in ("load", "include") and (loaded := self.loaded(form)):
            self.defined |= definitions(loaded)
            self.add(loaded[-1], certain)
        elif form.items:
            self._list(form, certain)
        elif _PACKAGE_VARIABLE.fullmatch(form.text):
            self._name(form.text, form.location, certain)

    def _list(self, form: Form, certain: bool) -> None:
        is_at_tag = form.head == "with-commit" and not COMMIT.search(form.items[-1].text)
        if is_at_tag or form.head in _MOVING_TRANSFORMATIONS:
            fault = f"{form.head} takes a package from a source that can move"
            self._sources.append(Source(form.head, form.location, fault=fault, remedy="Use with-commit and a full id."))
            return
        is_transformed = self.resolved(form.items[0]).head == "options->transformation"
        if form.head.startswith("with-"):
            return
        if not (is_transformed or _LISTING.fullmatch(form.head)):
            self._unread, certain = self._unread or form.location, False
        for item in form.items:
            self.add(item, certain)

    def package(self, form: Form, certain: bool, develop: bool) -> None:
        source, name, parent = form.field("source"), form.field("name"), form.field("inherit")
        title = name.text if name else parent.text if parent else ""
        pin = self._pin(title, self.resolved(source)) if source and not develop else None
        if parent and (develop or not name):
            self.add(parent, certain)
        if title and not develop:
            self._name(title, form.location, certain, pin, defined_here=parent is None)
        system = form.field("build-system")
        if develop and system and (runtime := re.match(r"(r|python|pyproject|julia)-build", system.text)):
            self._name(runtime[1].replace("pyproject", "python"), system.location, certain)
        for field in ("propagated-inputs", *(("inputs", "native-inputs") if develop else ())):
            if inputs := form.field(field):
                # In the older style each input has a label, which need not be its name.
                pairs = [item for item in inputs.items if len(item.items) > 1 and item.items[0].is_string]
                self.add(
                    replace(inputs, items=(Form(inputs.location), *(p.items[1] for p in pairs))) if pairs else inputs,
                    certain,
                )

    def _pin(self, name: str, source: Form) -> str | None:
        # With no address it is a checkout of the repository itself.
        if source.head == "git-checkout" and any(
            "://" in each.text for each in self.resolved(source.field("url") or source).within()
        ):
            commit = self.resolved(source.field("commit") or source).text
            fault = f"{name} is fetched from a branch or tag, which can move"
            pinned = Source(name, source.location, commit)
            moving = Source(name, source.location, fault=fault, remedy="Give it a `commit` of 40 characters.")
            self._sources.append(pinned if COMMIT.fullmatch(commit) else moving)
            return self._sources[-1].pin
        return next((form.items[-1].text for form in source.within() if form.head == "base32"), None)

    def _name(self, name: str, at: Location, certain: bool, pin: str | None = None, defined_here: bool = False) -> None:
        prefix, _, rest = name.partition("-")
        if _RUNTIMES.fullmatch(name):
            name, rest = prefix, ""
        ecosystem = _PREFIXES.get(prefix, "system") if rest else "system"
        name = rest if ecosystem != "system" else "R" if name == "r" else name
        self._packages[Package(name, ecosystem, at, pin, defined_here, certain)] = None
