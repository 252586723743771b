"""What the interpreter asks of the world around the code. Paths are absolute, as the code would see them."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal, Protocol

from msgspec import Struct, field

from reprolint.facts.code import Program
from reprolint.interpreter.values import Value

Kind = Literal["file", "folder", "absent", "unknown"]


class Start(Struct, frozen=True):
    """How a program is started."""

    folder: str
    file: str = ""
    """Its own absolute path, where that is not the usual one."""
    arguments: tuple[str, ...] = ()
    variables: Mapping[str, str] = field(default_factory=dict)
    parameters: Mapping[str, Value] = field(default_factory=dict)
    """Variables that keep these values whatever the top level gives them."""
    preloads: tuple[Program, ...] = ()
    """What runs first, in the same process."""
    has_input: bool = False
    """A file, a pipe or a here-document stands in for the keyboard."""
    attached: tuple[str, ...] = ()
    """Packages whose names are in sight from the start."""


class Host(Protocol):
    top: str
    """Where the repository lies."""
    follows_comparisons: bool
    """Whether values keep which code computed them, and flags which test set them."""
    looks_everywhere: bool
    """Whether code that cannot run is gone through too, as it must be to list what a file loads."""
    knows_environment: bool
    """Whether a variable that is not given is surely unset."""

    def kind(self, path: str) -> Kind: ...

    def listing(self, folder: str) -> Sequence[str]: ...

    def inside(self, path: str) -> str | None: ...

    def is_foreign(self, path: str) -> bool:
        """Whether it can exist only on somebody else's machine."""
        ...

    def named(self, name: str) -> Sequence[str]:
        """The repository's files of that name, in any letter case."""
        ...

    def programs(self, path: str, language: str) -> Sequence[Program]:
        """`language` is for a file whose name does not tell."""
        ...

    def module(self, importer: Program, name: str) -> Sequence[str] | None:
        """The files, from the top, that an import loads. None when it is not the repository's own."""
        ...

    def lacks_module(self, name: str) -> bool:
        """Of a module within one of the repository's own packages: no file or folder has its name."""
        ...

    def settings(self, path: str) -> object:
        """The contents of a small JSON, YAML, TOML or INI file, the lines of a short text file, or None.

        For a file that cannot be parsed, the MalformedError.
        """
        ...

    def members(self, archive: str) -> Sequence[str] | None:
        """An empty folder ends with a slash."""
        ...

    def packages(self, language: str) -> Collection[str]:
        """Those that any of the study's code loads."""
        ...
