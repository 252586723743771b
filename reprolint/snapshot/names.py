"""File names and addresses in a form that is safe to print."""

import os
import re
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import TypeVar

from reprolint.support.patterns import deferred

Value = TypeVar("Value")

ARCHIVE = deferred(r"(?<!\.pth)(?<!\.pt)\.(zip|tgz|tbz2?|txz|tar(\.(gz|bz2|xz|zst))?|7z|rar)$", re.IGNORECASE)
"""Also those that cannot be read, of which a report must say so. A `.pth.tar` is a checkpoint of PyTorch."""
LITTER = deferred(r"(^|/)(__MACOSX/|\.git(/|$)|\._[^/]*$|\.DS_Store$)")
"""What macOS and git add to the files that someone meant to pack."""

_IS_UTF8 = sys.getfilesystemencoding() == "utf-8"
_UNPRINTABLE = deferred(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_SCHEME = deferred(r"(https?|ssh|git|file)://", re.IGNORECASE)
_SCP_LIKE = deferred(r"\w[^@/\s]*@\w[\w.-]*:.")


def decoded(raw: bytes) -> str:
    return raw.decode("utf-8", "surrogateescape")


def from_system(name: str) -> str:
    """A file's name as git and a UTF-8 system give it, whatever the locale."""
    return name if _IS_UTF8 else decoded(os.fsencode(name))


def for_system(name: str) -> str:
    return name if _IS_UTF8 else os.fsdecode(name.encode("utf-8", "surrogateescape"))


def printable(name: str) -> str:
    r"""Control characters and bytes that are not UTF-8 become `\xe9` and the like."""
    return name if name.isprintable() else _UNPRINTABLE.sub(lambda match: f"\\x{ord(match[0]) & 0xFF:02x}", name)


def by_printable_name(values: Mapping[str, Value]) -> tuple[dict[str, Value], dict[str, str]]:
    """The values sorted by printable name, and the true names of those that were respelled."""
    true_names: dict[str, str] = {}
    for name in sorted(name for name in values if printable(name) != name):
        shown = printable(name)
        # Another file may really have this name, and neither may hide the other.
        while shown in values or shown in true_names:
            shown += "~"
        true_names[shown] = name
    names = (values.keys() - true_names.values()) | true_names.keys()
    return {name: values[true_names.get(name, name)] for name in sorted(names)}, true_names


def is_git_url(text: str) -> bool:
    return bool(_SCHEME.match(text) or _SCP_LIKE.match(text))


def is_elsewhere(remote: str) -> bool:
    """A folder on this machine is no place where a reader could get the repository."""
    return bool(re.match(r"(?!file:)[^/\\:]{2,}:", remote, re.IGNORECASE))


def without_credentials(address: str) -> str:
    """Drop the user, password and query of a URL. The user `git` of an SSH address is no secret, and stays."""
    scheme, separator, rest = address.partition("://")
    if not separator:
        return re.sub(r"^(?!git@)[^/]*@(?=[^/@]+:)", "", address)
    if scheme.lower() == "file":
        return address
    # Up to the last `@`, because people paste passwords that hold `/`, `#` or `@` unescaped.
    user, _, place = rest.rpartition("@")
    if re.match(r"[^:@/]+(:\d+)?/", rest) and rest.count("@") == 1:
        user, place = "", rest
    kept = "git@" if user == "git" and "ssh" in scheme.lower() else ""
    return f"{scheme}://{kept}{re.split(r'[?#]', place)[0]}"


def without_files(folders: Iterable[str], files: Collection[str]) -> tuple[str, ...]:
    """The folders that hold no file at any depth, and that neither are one nor lie behind one."""
    filled = {above for path in files for above in _folders_above(path)}
    empty = (each for each in folders if each not in filled)
    return tuple(sorted(each for each in empty if not any(path in files for path in (each, *_folders_above(each)))))


def _folders_above(path: str) -> Iterator[str]:
    while path := path.rpartition("/")[0]:
        yield path
