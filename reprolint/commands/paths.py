"""From a path as a command writes it to a path of the repository, through mounts and copies."""

import posixpath

from reprolint.commands.model import CHECKOUT, Container, File, Link
from reprolint.model.holes import HOLE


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


def resolve(word: str, cwd: str, container: Container | None) -> File | None:
    path = absolute(word, cwd)
    if not word or HOLE in path or word.startswith("~"):
        return None
    if container is not None:
        mounts = _holding(container.mounts, path)
        mount = max(mounts, key=lambda link: len(link.target), default=None)
        if mount is not None and mount.bind:
            return (
                None if mount.source is None else File(_through(mount, path), container if container.building else None)
            )
        if copies := _holding(container.image.copies, path):
            present = (link for link in copies if _through(link, path) in container.image.context_files)
            copy = next(present, None) or max(copies, key=lambda link: len(link.target))
            return None if copy.source is None else File(_through(copy, path), container)
    rest = below(path, CHECKOUT)
    return None if rest is None else File(rest)


def _holding(links: tuple[Link, ...], path: str) -> list[Link]:
    """The latest first."""
    return [link for link in reversed(links) if below(path, link.target) is not None]


def _through(link: Link, path: str) -> str:
    return "/".join(part for part in (link.source, below(path, link.target)) if part)
