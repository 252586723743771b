"""Calls that load or install packages, or that cannot do without one."""

import re

from reprolint.interpreter.events import Install, LoadPackage
from reprolint.interpreter.laziness import forced
from reprolint.interpreter.loading import attach, imported
from reprolint.interpreter.operators import spread
from reprolint.interpreter.site import Action, Site
from reprolint.interpreter.values import (
    NO_SOURCES,
    UNKNOWN,
    Deferred,
    Library,
    Source,
    Text,
    Unknown,
    Value,
    as_text,
    known_text,
    texts_in,
)
from reprolint.interpreter.variables import find
from reprolint.ir import nodes
from reprolint.model.holes import HOLE


def package_names(site: Site, value: Value) -> list[str]:
    """A bare name is the package's own where the function takes it so, unless it is a variable that it looks into."""
    if type(value) is Deferred:
        bare = _bare_name(value.node)
        is_variable = site.flag("as-text") or (
            site.row["unless-assigned"] and bare and (site.m.process.has_unseen_code or find(site.m, bare))
        )
        if bare and not is_variable:
            return [bare]
        value = forced(site.m, value)
    return texts_in(value)


def _bare_name(node: nodes.Node) -> str:
    """`dplyr`, `dplyr[filter]` or `owner/repository`."""
    if type(node) is nodes.Operation and node.operator == "/":
        return "/".join(_bare_name(operand) or HOLE for operand in node.operands)
    return _bare_name(node.owner) if type(node) is nodes.Index else node.id if type(node) is nodes.Name else ""


def _named(site: Site) -> list[str]:
    """`aliases` lists the function's own keywords, where any other gives a package a name."""
    own = site.row["aliases"]
    aliased = [value for key, value in site.arguments.named if own is not None and key not in own.split()]
    names = [name for value in (*site.every("package"), *aliased) for name in package_names(site, value)]
    if site.row["found-by"]:
        names = [found for name in names for found in re.findall(site.row["found-by"], name) if found]
    for name in names:
        site.m.meets(name)
    return names


def _load_package(site: Site) -> Value | None:
    m, answers = site.m, NO_SOURCES
    for name in _named(site):
        answer = frozenset({Source("installed", name, m.at(site.line))} if site.row["probe"] else ())
        site.mark(LoadPackage, site.line_naming(name), name=name, answer=answer)
        if site.row["attaches"] and HOLE not in name:
            attach(m, name, site.line)
        m.process.has_unseen_names |= HOLE in name or bool(site.row["defines"])
        answers |= answer
    return Unknown(sources=answers) if answers else None


def _install(site: Site) -> None:
    names = tuple(_named(site))
    site.mark(Install, site.line_naming(names[0]) if names else 0, names=names)


def _import(site: Site) -> Value:
    def module(name: Value) -> Value:
        written = known_text(name)
        # Whatever lies below a package, the package itself is known.
        site.mark(LoadPackage, name=written or as_text(name).partition(HOLE)[0].rpartition(".")[0] or HOLE)
        return UNKNOWN if not written else imported(site.m, written, site.line) or Library(written)

    return spread(module, [site.get("package") or UNKNOWN])


def _engine(site: Site) -> None:
    """The first of the row's arguments that is given chooses among its engines, by their patterns."""
    if site.row["in-runs"] and site.m.host.looks_everywhere:
        return
    chosen = (site.find(description) for description in site.row["by"] or ())
    value = next((each for each in chosen if each is not None), Text(""))
    texts = [value.name] if type(value) is Library and site.row["takes-functions"] else texts_in(value)
    for text in texts:
        engines = (name for pattern, name in site.row["engines"].items() if re.fullmatch(pattern, text, re.IGNORECASE))
        if name := next(engines, None):
            site.mark(LoadPackage, name=name)


ACTIONS: dict[str, Action] = {"load-package": _load_package, "install": _install, "import": _import, "engine": _engine}
