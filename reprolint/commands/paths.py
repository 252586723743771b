"""Paths as commands write them."""

import posixpath

from reprolint.model.holes import HOLE

CHECKOUT = "/__checkout__"
"""Where the repository lies on the host, and so what `$PWD` and `$GITHUB_WORKSPACE` expand to."""


def absolute(word: str, cwd: str) -> str:
    """A word that starts with something unknown may be absolute itself, and so stays as it is."""
    if word.startswith(HOLE):
        return word
    if HOLE in cwd and not word.startswith("/"):
        return f"{HOLE}/{word}"
    return posixpath.normpath(posixpath.join(cwd, word)).replace("//", "/")


def on_host(path: str) -> str:
    return absolute(path, CHECKOUT)


def below(path: str, folder: str) -> str | None:
    """The rest of an absolute path below a folder: "" for the folder itself, and None when it lies elsewhere."""
    folder = folder.rstrip("/")
    return path[len(folder) + 1 :] if path == folder or path.startswith(folder + "/") else None
