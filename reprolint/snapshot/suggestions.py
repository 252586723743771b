"""What was probably meant by a target or path that cannot be opened."""

import os
import re
from contextlib import suppress
from itertools import islice
from pathlib import Path

from reprolint.model.wording import printable, suggestion
from reprolint.support.patterns import deferred

FORGE = deferred(r"(www\.)?(github\.com|gitlab\.com|codeberg\.org|bitbucket\.org)/", re.IGNORECASE)
"""An address that was typed without its `https://`."""
PAGE_OF_COMMIT = deferred(
    r"(https://(?:www\.)?github\.com/[^/]+/[^/]+|https?://.+(?=/-/))(?:/-)?/(?:tree|commit|releases/tag|tags)/(.+?)/?"
)
DEPOSIT = deferred(
    r"(doi:\s?)?10\.\d{4,9}/|https?://([\w-]+\.)*(doi\.org|zenodo\.org|osf\.io|figshare\.com|openicpsr\.org"
    r"|datadryad\.org|dataverse\.[\w.]+)/",
    re.IGNORECASE,
)
_MOST_NAMES = 2000


def address_advice(target: str) -> str:
    """A sentence with a space before it, or nothing. `target` has no credentials."""
    if DEPOSIT.match(target):
        return " A deposit is not downloaded: give its zip file as the target, and its DOI with --locator."
    if FORGE.match(target):
        return f" For the repository, give https://{target}"
    if page := PAGE_OF_COMMIT.fullmatch(target.partition("?")[0]):
        return f" That is a page of the repository; give `{page[1]} --rev {page[2]}`."
    return ""


def absent(path: str | os.PathLike[str], base: Path | None = None) -> str:
    """Completes "PATH ...", with its stop. A relative path starts at `base`, or at the current folder."""
    meant = _meant(Path(os.fspath(path).replace("\\", "/")), base or Path())
    return f"does not exist{suggestion(printable(meant.as_posix()))}" if meant else "does not exist."


def unopened(path: str | os.PathLike[str], error: OSError) -> str:
    """Completes "PATH ...", with its stop."""
    if isinstance(error, FileNotFoundError):
        return absent(path)
    # Windows refuses a folder with "Permission denied".
    return "is a folder, not a file." if os.path.isdir(path) else f"cannot be read: {error.strerror}."  # noqa: PTH112


def _meant(path: Path, base: Path) -> Path | None:
    """The same name but for a slip, or else the very name one folder up or down."""
    with suppress(OSError, ValueError):
        names = _names(base / path.parent)
        if alike := _alike(path.name, names):
            return path.parent / alike
    with suppress(OSError, ValueError):
        if path.name and not path.is_absolute():
            places = (Path(folder, path) for folder in ("..", *_names(base)))
            return next((place for place in places if os.path.lexists(base / place)), None)
    return None


def _names(folder: Path) -> list[str]:
    with os.scandir(folder) as entries:
        return sorted(entry.name for entry in islice(entries, _MOST_NAMES))


def _alike(wanted: str, names: list[str]) -> str | None:
    from difflib import get_close_matches

    # Another number makes another file, as with ms-101.zip and ms-102.zip.
    digits, folded = re.findall(r"\d+", wanted), wanted.casefold()
    others = {name.casefold(): name for name in names if name != wanted and re.findall(r"\d+", name) == digits}
    # Windows and macOS hide a file's suffix, so people leave it out or add a second.
    near = [name for name in others if folded in (name, name.rpartition(".")[0])]
    near = near or get_close_matches(folded, others, n=1, cutoff=0.85)
    return others[near[0]] if near and wanted else None
