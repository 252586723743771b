"""Readers of Nix and Guix files. One environment is spread over several files, so each reader is given a `Load`."""

from collections.abc import Callable

from reprolint.readers.formats import MEGABYTE, Format

Load = Callable[[str], str | None]
"""From a path of the repository to its text. None when it is absent or broken."""

NIX: Format[str] = Format("readers.profiles.texts:read_nix", ("*.nix",), 4 * MEGABYTE)
SCHEME: Format[str] = Format("readers.profiles.texts:read_scheme", ("*.scm",), 4 * MEGABYTE)
PINS: Format[str] = Format("readers.profiles.texts:read_pins", ("flake.lock", "devenv.lock", "*.json"))
FORMATS = (NIX, SCHEME, PINS)
