"""One target as people write it, to a submission."""

import os
import re
import unicodedata
from pathlib import Path

from msgspec.structs import replace

from reprolint.auditing import Request
from reprolint.model.secrets import without_secrets
from reprolint.model.wording import clipped, printable
from reprolint.screen.model import Submission
from reprolint.snapshot import is_git_url, without_credentials
from reprolint.snapshot.names import ARCHIVE
from reprolint.snapshot.suggestions import DEPOSIT, FORGE, PAGE_OF_COMMIT, absent
from reprolint.support.errors import UsageError

_NOTHING = re.compile(r"[-–—?]*|#?n/?a|none|null|tb[ad]|pending", re.IGNORECASE)
_LONGEST_NAME = 120


def tidied(cell: str) -> str:
    """Without what copying adds around a path or link. Empty for "n/a" and the like."""
    text = cell.strip().strip("\u200b\u200e\u202a\u202c\ufeff").strip()
    text = text[1:-1].strip() if text[:1] + text[-1:] in ("<>", "''", '""', "“”") else text
    return "" if _NOTHING.fullmatch(text) else text


def looks_like_target(cell: str, base: Path) -> bool:
    text = tidied(cell)
    if not text or "\n" in text or DEPOSIT.match(text):
        return False
    return bool(is_git_url(text) or FORGE.match(text) or ARCHIVE.search(text)) or (
        bool(text.strip("./\\")) and os.path.isdir(_path(text, base))  # noqa: PTH112
    )


def submission(text: str, base: Path, *, name: str = "", rev: str = "", locator: str = "") -> Submission:
    """A relative path starts at `base`."""
    address = _path(text, base) if text else ""
    on_disk = os.path.lexists(address)
    if not on_disk and (is_git_url(text) or FORGE.match(text)):
        address = text if is_git_url(text) else f"https://{text}"
        address = address if "@" in address else address.partition("#")[0]
        if page := PAGE_OF_COMMIT.fullmatch(address.partition("?")[0]):
            address, rev = page[1], rev or page[2]
    target = _public(text if on_disk else without_credentials(text))
    own_name = Path(address).name if on_disk else re.split(r"[/\\:]", _public_end(address, target))[-1]
    found = Submission(
        name=clipped(_public(name) or _public(ARCHIVE.sub("", own_name)) or "unnamed", _LONGEST_NAME),
        target=target,
        address=address,
        rev=_public(rev) or None,
        locator=_public(without_credentials(locator) if "@" in locator else locator) or None,
    )
    return replace(found, fault=_fault(found, on_disk, base))


def _public_end(address: str, target: str) -> str:
    return (without_credentials(address) if is_git_url(address) else target).rstrip("/\\").removesuffix(".git")


def _public(text: str) -> str:
    return printable(without_secrets(text)).strip()


def _path(text: str, base: Path) -> str:
    if "\0" in text:
        return ""
    # os.path, unlike pathlib, does not raise for a name that is too long or a home that is unknown.
    spellings = [text, os.path.expanduser(text), text.replace("\\", "/")]  # noqa: PTH111
    # A Mac may store an accent apart from its letter.
    spellings += [unicodedata.normalize("NFD", text), unicodedata.normalize("NFC", text)]
    paths = [os.path.abspath(base / spelling) for spelling in spellings]  # noqa: PTH100
    return next(filter(os.path.lexists, paths), paths[0])


def _fault(found: Submission, on_disk: bool, base: Path) -> str | None:
    if not found.target:
        return "The row names no repository, archive or folder."
    if not on_disk and (DEPOSIT.match(found.target) or (is_git_url(found.address) and ARCHIVE.search(found.target))):
        return (
            f"{found.target} is a deposit or a download, not a git repository. Download it, give the file as the "
            'target, and give its DOI in the column "locator".'
        )
    if not on_disk and not is_git_url(found.address):
        return f"{found.target} {absent(found.target, base)}"
    if found.rev and os.path.isfile(found.address):  # noqa: PTH113
        return f"{found.target} is an archive, which has no commits; leave its rev empty."
    try:
        Request(locator=found.locator)
    except UsageError as error:
        return str(error)
    return None
