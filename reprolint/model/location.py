"""A place in the audited files."""

from msgspec import Struct


class Location(Struct, frozen=True):
    path: str
    """Relative to the target, with `/`."""
    line: int | None = None
    """From 1, in the file as it is stored: in a notebook, the line of the JSON."""
    cell: int | None = None
    """From 1, counting every cell of a notebook."""

    def __str__(self) -> str:
        if self.cell is not None:
            return f"{self.path} cell {self.cell}"
        return self.path if self.line is None else f"{self.path}:{self.line}"

    @property
    def order(self) -> tuple[str, int]:
        return self.path, self.line or 0


class Excerpt(Struct, frozen=True):
    """The lines around a place, numbered as in the file or, in a notebook, as in the cell."""

    lines: tuple[tuple[int, str], ...]
    marked: int | None
    """The number of the line that is meant."""
