"""What the audited repository asks for in .reprolint.toml or [tool.reprolint]."""

from msgspec import Struct

from reprolint.model.location import Location


class Settings(Struct, frozen=True):
    source: Location | None = None
    min_level: str | None = None
    exclude: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    environment: str | None = None
    """The path of the environment definition that counts, or the name of its image."""
    command: str | None = None
    """What runs the study, typed at the top of the repository."""
    outputs: tuple[str, ...] = ()
    """Patterns of the files that `rerun` compares."""
    require_preflight: bool = False
    shadowed: Location | None = None
    """Settings in pyproject.toml that do not count, since .reprolint.toml exists."""
