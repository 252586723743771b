"""The files and shell lines that R code runs."""

import re
from collections.abc import Iterator

from reprolint.facts.code import Call, Items, ShellLine, Value
from reprolint.languages.r.needs import named_by
from reprolint.languages.r.resolve import UNKNOWN, Resolver
from reprolint.languages.r.sites import Site, weakest

_UNKNOWN_IN_SHELL = "${R_VALUE}"
_UNKNOWN_ROOT = re.compile(f"^{UNKNOWN}+/")
_UNKNOWN_FILE = re.compile(f"/[^/]*{UNKNOWN}[^/]*$")


def includes_of(site: Site, resolver: Resolver) -> Iterator[tuple[str, int]]:
    entry = resolver.entry("includes", site)
    if entry is None or site.context.use == "unevaluated":
        return
    texts = named_by(site, entry, resolver)
    if not texts and "default" in entry:
        yield entry["default"], site.call.line
    for text in texts:
        # An unknown start is nearly always the project's folder; an unknown file leaves its folder.
        path = _UNKNOWN_FILE.sub("", _UNKNOWN_ROOT.sub("", text.text))
        if entry.get("modules") and "/" in path:
            path += ".R"
        if UNKNOWN not in path and path and re.search(entry.get("only", ""), path, re.IGNORECASE):
            yield path + entry.get("append", ""), text.line or site.call.line


def shell_of(site: Site, resolver: Resolver) -> Iterator[ShellLine]:
    entry = resolver.entry("shells", site)
    if entry is None:
        return
    words = _words(site.call.argument(1, "args"), site, resolver) if entry.get("arguments") else []
    for text in named_by(site, entry, resolver):
        command = " ".join([text.text, *words]).replace(UNKNOWN, _UNKNOWN_IN_SHELL)
        yield ShellLine(command, text.line or site.call.line, weakest(site.context.use, text.use))


def _words(value: Value | None, site: Site, resolver: Resolver) -> list[str]:
    if isinstance(value, Items):
        return [word for item in value.values for word in _words(item, site, resolver)]
    if isinstance(value, Call) and value.function == "shQuote":
        return ["'" + word.replace("'", "'\\''") + "'" for word in _words(value.argument(0), site, resolver)]
    return [text.text for text in resolver.texts(value, site)]
