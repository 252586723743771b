"""The packages that R code loads, or that one of its calls implies."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from reprolint.facts.code import Computed, Constant, Items, Name, Need, Use, Value
from reprolint.languages.r.resolve import UNKNOWN, Resolver, Text
from reprolint.languages.r.sites import Scope, Site, weakest
from reprolint.languages.r.table import Entry

PACKAGE = re.compile(r"[A-Za-z][A-Za-z0-9.]*(?<!\.)")
_MODULE = re.compile(r"[A-Za-z_][\w.]*")
_LISTED = re.compile(r"(?:(?:library|require)\s*\()?[\"']?([^\s,;()\"']+)")
_IMPORTED = re.compile(r"(?:^|; *)(?:import|from) +([\w.]+)", re.MULTILINE)
_DECORATION = re.compile(r"^.*(/|::)|\s*[(@].*$|^package:")


def named_by(site: Site, entry: Entry, resolver: Resolver) -> list[Text]:
    """The texts in the arguments that the table's entry points at."""
    call = site.call
    keywords = [value for key, value in call.keywords if key in entry.get("names", ())]
    if entry.get("dots"):
        positional = [*call.arguments, *(value for key, value in call.keywords if key == "**")]
        if entry.get("aliases"):
            positional += [value for key, value in call.keywords if key not in ("**", *entry.get("except", ()))]
    else:
        position = entry.get("position", 0)
        positional = [] if keywords or position is None else list(call.arguments[position : position + 1])
        positional, keywords = positional + keywords, []
    as_text = call.argument(None, "character.only", ".character_only") not in (None, Constant(False))
    bare = None if as_text or site.indirect else entry.get("bare")
    found = [text for value in positional for text in _written(value, bare, site, resolver)]
    found += [text for value in keywords for text in resolver.texts(value, site)]
    if entry.get("imports"):
        return [replace(text, text=name) for text in found for name in _IMPORTED.findall(text.text)]
    if entry.get("listed"):
        return [replace(text, text=name) for text in found for name in _LISTED.findall(re.sub("#.*", "", text.text))]
    return found


def _written(value: Value, bare: str | None, site: Site, resolver: Resolver) -> list[Text]:
    if bare and (path := bare_path(value)) and path != "...":
        if bare == "unless-assigned" or resolver.varies(path, site):
            texts = resolver.texts(value, site)
            if any(UNKNOWN not in text.text for text in texts):
                return texts
        return [Text(path)]
    if bare == "always" and isinstance(value, Items):
        return [text for item in value.values for text in _written(item, bare, site, resolver)]
    return resolver.texts(value, site)


def bare_path(value: Value) -> str | None:
    """`dplyr`, `dplyr[filter]` or `owner/repository`, written without quotes."""
    match value:
        case Name(name):
            return name
        case Computed((owner, *_), "["):
            return bare_path(owner)
        case Computed(operands, "/"):
            return "/".join(bare_path(operand) or UNKNOWN for operand in operands)
    return None


def needs_of(site: Site, resolver: Resolver) -> Iterator[Need]:
    if (entry := resolver.entry("loaders", site)) is not None:
        yield from _loaded(site, entry, resolver)
    if (entry := resolver.entry("implied", site)) is not None:
        yield from _implied(site, entry, resolver)


def unnamed_of(site: Site, resolver: Resolver) -> Iterator[int]:
    """The lines that attach a package whose name cannot be worked out."""
    entry = resolver.entry("loaders", site)
    if entry is None or not (entry.get("bare") or entry.get("dots")) or entry.get("files"):
        return
    for text in named_by(site, entry, resolver):
        if UNKNOWN in text.text and weakest(text.use, _use(site, entry)) == "required":
            yield text.line or site.call.line


def _loaded(site: Site, entry: Entry, resolver: Resolver) -> Iterator[Need]:
    language = entry.get("language")
    for text in named_by(site, entry, resolver):
        if entry.get("files") and ("/" in text.text or text.text.lower().endswith(".r")):
            continue
        name = _DECORATION.sub("", text.text)
        if (_MODULE if language else PACKAGE).fullmatch(name):
            use = weakest(text.use, _use(site, entry), "guarded" if _left_without(name, site, resolver) else "required")
            yield Need(name, text.line or site.call.line, use, language=language)


def _use(site: Site, entry: Entry) -> Use:
    only_asks = entry.get("probe") == "always" or (entry.get("probe") and site.tested)
    return weakest(site.context.use, "guarded" if only_asks and not site.demanded else entry.get("use", "required"))


def _left_without(name: str, site: Site, resolver: Resolver) -> bool:
    """Whether the code has already returned if the package is absent."""
    scope: Scope | None = site.context.scope
    while scope is not None:
        for probe in scope.exits:
            entry = resolver.entry("loaders", probe) if probe.step < site.step else None
            if entry is not None and any(text.text == name for text in named_by(probe, entry, resolver)):
                return True
        scope = scope.parent
    return False


def _implied(site: Site, entry: Entry, resolver: Resolver) -> Iterator[Need]:
    packages = list(entry.get("packages", ()))
    if "when" in entry:
        # The model is often piped in, so the argument that counts may be at any position.
        given = [site.call.argument(None, *entry["names"]), *site.call.arguments[: entry.get("among", 0)]]
        texts = [text.text for value in given for text in resolver.texts(value, site)]
        packages += [name for pattern, name in entry["when"].items() if any(re.fullmatch(pattern, t) for t in texts)]
    for package in packages:
        yield Need(package, site.call.line, weakest(site.context.use, "conditional"))
