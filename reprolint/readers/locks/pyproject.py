"""pyproject.toml: the standard tables, dependency groups, and the tables of Poetry, PDM and uv."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from reprolint.facts.locks import Entry, Manifest, PartKind
from reprolint.model.location import Location
from reprolint.readers.documents import items, read_toml, string, table
from reprolint.readers.locks.pep508 import requirement
from reprolint.readers.locks.values import TomlLines, asked_of_git
from reprolint.readers.text import decode
from reprolint.support.graphs import reached
from reprolint.tables.spelling import folded

_GROUP_TABLES = ("project.optional-dependencies", "dependency-groups", "tool.pdm.dev-dependencies")
_POETRY_TERM = re.compile(r"(\^|~=|~|===|[<>!=]=|[<>=])?\s*v?(\d[\w.+!*-]*)")
_POETRY_CONDITIONS = ("optional", "markers", "python", "platform")


def read(path: str, data: bytes) -> Manifest:
    text = decode(data)
    document = read_toml(text)
    lines = TomlLines(text)
    tools = table(document, "tool")
    entries = [*_standard_entries(path, document, lines), *_poetry_entries(path, document, lines)]
    sources = {folded(name): table(source) for name, source in table(tools, "uv", "sources").items()}
    entries = [_from(sources.get(folded(each.name), {}), each) for each in entries]
    overridden = _overridden(path, tools)
    return Manifest(
        Location(path),
        "python",
        string(table(document, "project").get("name") or table(tools, "poetry").get("name")) or None,
        tuple(replace(each, allows=(), git=None) if folded(each.name) in overridden else each for each in entries),
        next(
            (tool for tool in ("pixi", "poetry", "pdm", "uv") if tool in tools), "uv" if "project" in document else None
        ),
        tuple(_parts(document)),
    )


def _from(source: dict[str, Any], entry: Entry) -> Entry:
    """With the repository or folder that a table of uv or Poetry names, unless that holds only in some cases."""
    if source.keys() & {"marker", "extra", "group"}:
        return entry
    return replace(
        entry, git=asked_of_git(source) or entry.git, local_path=string(source.get("path")) or entry.local_path
    )


def _parts(document: dict[str, Any]) -> Iterator[tuple[str, PartKind]]:
    poetry, usual = table(document, "tool", "poetry"), table(document, "tool", "uv").get("default-groups", "dev")
    groups = [
        *table(document, "dependency-groups"),
        *table(poetry, "group"),
        *table(document, "tool", "pdm", "dev-dependencies"),
    ]
    groups += ["dev"] if "dev-dependencies" in table(document, "tool", "uv") | poetry else []
    for name in dict.fromkeys(groups):
        is_usual = usual == "all" or folded(name) in (folded(string(each)) for each in items(usual))
        yield name, "optional" if table(poetry, "group", name).get("optional") else "default" if is_usual else "group"
    for name in (*table(document, "project", "optional-dependencies"), *table(poetry, "extras")):
        yield name, "extra"


def _includers(document: dict[str, Any]) -> dict[str, list[str]]:
    """For each group, those that take it in."""
    found: dict[str, list[str]] = {}
    for name, listed in table(document, "dependency-groups").items():
        for inner in (table(each).get("include-group") for each in items(listed)):
            if isinstance(inner, str):
                found.setdefault(inner, []).append(name)
    return found


def _overridden(path: str, tools: dict[str, Any]) -> set[str]:
    """The packages whose versions the solver is told to take from elsewhere than the requirements."""
    by_uv = (
        requirement(string(each), Location(path)) for each in items(table(tools, "uv").get("override-dependencies"))
    )
    names = [*(entry.name for entry in by_uv if entry), *table(tools, "pdm", "resolution", "overrides")]
    return set(map(folded, names))


def _standard_entries(path: str, document: dict[str, Any], lines: TomlLines) -> Iterator[Entry]:
    lists = [("project", "dependencies"), ("tool.uv", "dev-dependencies")]
    lists += [(header, group) for header in _GROUP_TABLES for group in table(document, *header.split("."))]
    includers = _includers(document)
    for header, key in lists:
        parts = {"project": (), "tool.uv": ("dev",)}.get(header, tuple(reached([key], includers)))
        for text in filter(None, map(string, items(table(document, *header.split(".")).get(key)))):
            if entry := requirement(text.removeprefix("-e "), Location(path, lines.of(header, key, text))):
                extras = parts if header.endswith("optional-dependencies") else ()
                yield replace(entry, optional=entry.optional or bool(parts), only_with=parts, from_extras=extras)


def _poetry_entries(path: str, document: dict[str, Any], lines: TomlLines) -> Iterator[Entry]:
    groups = (("group", group, "dependencies") for group in table(document, "tool", "poetry", "group"))
    extras = table(document, "tool", "poetry", "extras")
    for keys in (("dependencies",), ("dev-dependencies",), *groups):
        for name, wanted in table(document, "tool", "poetry", *keys).items():
            if name.lower() == "python":
                continue
            choices = [each if isinstance(each, dict) else {"version": each} for each in items(wanted)]
            written = " || ".join(string(each.get("version")) for each in choices)
            alternatives = [_poetry_range(each) for each in re.split(r"\|\|?", written)]
            conditional = all(any(map(each.get, _POETRY_CONDITIONS)) for each in choices)
            asking = tuple(extra for extra in extras if folded(name) in map(folded, map(string, items(extras[extra]))))
            entry = Entry(
                name,
                "pypi",
                Location(path, lines.of(".".join(("tool", "poetry", *keys)), name)),
                constraint=written,
                optional=conditional or keys != ("dependencies",),
                only_with=asking if keys == ("dependencies",) else keys[1:2] or ("dev",),
                from_extras=asking if keys == ("dependencies",) else (),
                allows=tuple(alternatives) if all(alternatives) else (),
            )
            yield _from(table(wanted), entry)


def _poetry_range(text: str) -> str:
    """Poetry's carets, tildes and bare numbers as standard comparisons."""
    terms = []
    for operator, version in _POETRY_TERM.findall(text):
        if operator in ("^", "~"):
            numbers = [int(part) for part in re.findall(r"\d{1,18}", re.split(r"[^\d.]", version)[0])]
            first_nonzero = next((index for index, number in enumerate(numbers) if number), len(numbers) - 1)
            raised = first_nonzero if operator == "^" else min(1, len(numbers) - 1)
            ceiling = ".".join(map(str, [*numbers[:raised], numbers[raised] + 1]))
            terms.append(f">={version.removesuffix('.*')},<{ceiling}")
        else:
            terms.append(("==" if operator in ("", "=") else operator) + version)
    return ",".join(terms)
