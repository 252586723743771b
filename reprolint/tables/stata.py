"""Which commands come with Stata, and which package supplies each of the others."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from reprolint.support.resources import library_table


def table() -> Any:
    return library_table("stata-commands.yaml")


def _spellings(written: str) -> dict[str, str]:
    """`reg|ress` may be typed as anything from `reg` to `regress`."""
    found: dict[str, str] = {}
    for word in written.split():
        shortest, _, rest = word.partition("|")
        found |= {shortest + rest[:length]: shortest + rest for length in range(len(rest) + 1)}
    return found


@cache
def _official() -> dict[str, str]:
    return {
        **_spellings(table()["official"]),
        **{f"_g{name}": f"_g{name}" for name in table()["official-egen"].split()},
        **{f"scheme-{name}": f"scheme-{name}" for name in table()["official-schemes"].split()},
    }


@cache
def _packages() -> dict[str, str]:
    packages = library_table("stata-packages.yaml")
    found = {name: name for name in packages["single"].split()}
    return found | {file: name for name, files in packages["several"].items() for file in files.split()}


@cache
def _words(key: str) -> frozenset[str]:
    return frozenset(table()[key].split())


def in_full(command: str) -> str:
    return _official().get(command, command)


def names_of(command: str) -> list[str]:
    """In full, with its synonyms."""
    name = in_full(command)
    return next((names for each in table()["synonyms"] if name in (names := each.split())), [name])


def is_official(command: str) -> bool:
    return command in _official()


def package_of(command: str) -> str | None:
    return _packages().get(command)


def files_behind(command: str) -> list[str]:
    """Its own, and the one that does its work."""
    fronts: dict[str, str] = library_table("stata-packages.yaml")["fronts"]
    return [command, *(name for name, commands in fronts.items() if command in commands.split())]


def package_named(name: str) -> str:
    """Our name for what an installer is asked for. The Stata Journal numbers its packages: st0085_2 is estout."""
    name = name.lower()
    aliases: dict[str, str] = library_table("stata-packages.yaml")["aliases"]
    return aliases.get(name) or aliases.get(name.partition("_")[0], name)


def dependencies(package: str, of_any_version: bool = False) -> list[str]:
    """The packages that it cannot run without; `of_any_version` adds those that only some of its versions need."""
    written = library_table("stata-packages.yaml")["needs"].get(package, "").split()
    return [name.rstrip("?") for name in written if of_any_version or not name.endswith("?")]


def is_prefix(command: str, rest: str) -> bool:
    """Whether another command may follow a colon."""
    return command in _words("prefixes") or (command == "mi" and rest.startswith(("est", "xeq", "passive")))


def bootstraps(command: str, options: Mapping[str, str]) -> bool:
    """Whether an option makes a command draw, which otherwise does not."""
    return any(option in options for option in table()["draws-with"].get(command, "").split())


@cache
def _subcommands(command: str) -> dict[str, str]:
    return _spellings(table()["subcommands"].get(command, ""))


def with_subcommand(command: str, rest: str) -> tuple[str, str]:
    """`import` and `delim x` are `import delimited` and `x`."""
    if command in table()["subcommands"]:
        first = rest.replace(",", " ").replace('"', " ").split(None, 1)[:1]
        if first and rest.startswith(first[0]) and (subcommand := _subcommands(command).get(first[0])):
            return f"{command} {subcommand}", rest[len(first[0]) :].strip()
    return command, rest
