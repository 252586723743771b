"""What a single Stata command reads, writes, installs, runs and adds to the search path."""

import re
from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct

from reprolint.facts.code import Constant, Install, Joined, Use, Value
from reprolint.facts.texts import UNRESOLVED
from reprolint.languages.stata import lexer
from reprolint.languages.stata.macros import Macros, text_value
from reprolint.readers.locks.snapshots import is_date
from reprolint.tables.stata import package_named, table

_DATED_MIRROR = re.compile(r"ssc-?mirror\S*?/(\d{4}-\d\d-\d\d)(?:/|$)", re.IGNORECASE)
_COMMIT = re.compile(r"/([0-9a-f]{40})(?:/|$)")
_HAS_SUFFIX = re.compile(r"\.[^./\\]*$")


class Command(Struct, frozen=True, dict=True):
    name: str
    """In full, with its subcommand where that matters: `import delimited`."""
    rest: str
    line: int

    @cached_property
    def _halves(self) -> tuple[str, str | None]:
        return lexer.split(self.rest, ",")

    @cached_property
    def words(self) -> list[str]:
        return lexer.words(self._halves[0])

    @cached_property
    def options(self) -> dict[str, str]:
        return lexer.options(self._halves[1])

    @property
    def using(self) -> list[str]:
        if "using" not in self.words:
            return []
        files = self.words[self.words.index("using") + 1 :]
        return files[: next((at for at, word in enumerate(files) if word in ("if", "in")), len(files))]


def files_of(command: Command, macros: Macros) -> list[Value]:
    """The files that a command names, with the suffix that Stata adds."""
    suffix = table()["files"].get(command.name)
    if command.name == "cd":
        return [text_value(command.rest)] if command.rest else []
    if command.name == "merge" and not command.using:
        return []
    written = command.using or (command.words[:1] if suffix is not None else [])
    if command.name == "append" and len(written) == 1 and not written[0].startswith(('"', '`"')):
        listed = macros.items(written[0])
        written = [f'"{item}"' for item in listed] if len(listed) > 1 and UNRESOLVED not in "".join(listed) else written
    several = command.name in ("append", "merge")
    return [_with_suffix(word, suffix or "", macros) for word in (written if several else written[:1])]


def _with_suffix(word: str, suffix: str, macros: Macros) -> Value:
    value = text_value(word)
    if not suffix or any(_HAS_SUFFIX.search(text) or text.endswith(f"/{UNRESOLVED}") for text in macros.of(value)):
        return value
    if isinstance(value, Constant):
        return Constant(f"{value.value}{suffix}")
    # A macro that is set in another file may hold the suffix too.
    return value if macros.of(value) == (UNRESOLVED,) else Joined((value, Constant(suffix)))


def search_folders(command: Command) -> Iterator[str]:
    """As written, the folders in which the command makes Stata look for ado files."""
    words = command.words
    if command.name == "adopath" and command.rest.startswith("+"):
        yield command.rest.lstrip("+ ")
    elif command.name == "sysdir set" and len(words) > 1:
        yield command.rest.split(None, 1)[1]
    elif command.name == "net set" and words[:1] == ["ado"]:
        yield from words[1:2]
    elif command.name == "repado":
        yield from command.using or filter(None, [command.options.get("adopath")])
    elif command.name == "ieboilstart" and "adopath" in command.options:
        yield lexer.split(command.options["adopath"], ",")[0]


def is_address(text: str) -> bool:
    return "://" in text or text.startswith("www.")


def installs_of(command: Command, macros: Macros, site: str, use: Use) -> Iterator[Install]:
    """`site` is where the last `net from` pointed."""
    line, options = command.line, command.options
    if command.name in ("adoupdate", "ado update"):
        if "update" in options:
            yield Install(None, line, over_lock=True, use=use)
        return
    if command.name not in table()["installers"] or (command.name == "require" and "install" not in options):
        return
    replaces = "replace" in options or "force" in options or command.name.startswith("github")
    sources = macros.expand(options["from"]) if "from" in options else (site if command.name[:3] == "net" else "",)
    dates = {found[1] if (found := _DATED_MIRROR.search(source)) else None for source in sources}
    if command.name == "ssc2 install":
        dates = set(macros.expand(options.get("date", "")))
    day = next(iter(dates)) if len(dates) == 1 else None
    for written in macros.items(command.words[0]) if command.words and not command.using else [UNRESOLVED]:
        name = None if UNRESOLVED in written else package_named(written.rpartition("/")[2].removesuffix(".pkg"))
        address = written if is_address(written) else sources[0]
        if day and is_date(day):
            yield Install(name, line, "snapshot", day, use=use)
        elif command.name.startswith("ssc") or (command.name == "require" and not address):
            yield Install(name, line, over_lock=replaces, use=use)
        else:
            commit = _COMMIT.search(address)
            yield Install(name, line, "remote", commit[1] if commit else None, replaces, use)
