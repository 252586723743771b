"""The words and options of one Stata command."""

from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct

from reprolint.languages.stata import lexer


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
