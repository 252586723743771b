"""What a README, manuscript, citation file or badge says of its own reproducibility."""

from msgspec import Struct


class Prose(Struct, frozen=True):
    absolutes: tuple[tuple[str, int], ...] = ()
    """(phrase, line) for each assertion that the work is reproducible without limit."""
    levels: tuple[tuple[str, int], ...] = ()
    """(level, line) for each level that it claims."""
