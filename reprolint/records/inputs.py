"""Whether the data, code and image at hand are the ones that a manifest pins."""

import os
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from reprolint.facts.images import parse_reference
from reprolint.model.git import lfs_hash
from reprolint.model.wording import did_you_mean, listed
from reprolint.records.disk import chunks
from reprolint.records.document import Node
from reprolint.records.files import find_records
from reprolint.records.hashing import differs_in_line_ends, sha256
from reprolint.records.manifests import leaves_its_folder
from reprolint.snapshot import Snapshot, open_snapshot
from reprolint.snapshot.suggestions import absent
from reprolint.support.errors import UnreadableError, UsageError

OUTSIDE = "has a name that leads out of the data folder"


class Dataset(Struct, frozen=True):
    name: str
    sha256: str | None
    """Of the file at hand."""
    fault: str | None = None
    """Follows the name."""


def require_data_folder(folder: str) -> None:
    if not os.path.isdir(folder):  # noqa: PTH112 - Path("") is a folder
        fault = "is a file; give the folder that holds it." if os.path.lexists(folder) else absent(folder)
        raise UsageError(f"The data folder {folder} {fault}")


def verify_datasets(manifest: Node, folder: str) -> list[Dataset]:
    require_data_folder(folder)
    return [_verify(each["name"].raw, each["sha256"].raw, Path(folder).resolve()) for each in manifest["datasets"]]


def _verify(name: str, wanted: str, folder: Path) -> Dataset:
    if leaves_its_folder(name):
        return Dataset(name, None, OUTSIDE)
    try:
        path = (folder / name).resolve(strict=True)
    except (OSError, ValueError, RuntimeError):
        return Dataset(name, None, "is not in the data folder" + did_you_mean(name, (p.name for p in folder.glob("*"))))
    if not path.is_relative_to(folder):
        return Dataset(name, None, "is a link out of the data folder, which a run could not follow")
    if path.is_dir():
        return Dataset(name, None, "is a folder; list each of its files as a dataset")
    try:
        if (found := sha256(chunks(path))) == wanted:
            return Dataset(name, found)
        if lfs_hash(next(chunks(path), b"")):
            return Dataset(name, found, "is only a Git LFS pointer; run `git lfs pull`")
        hint = "; only its line ends differ" if differs_in_line_ends(chunks(path), wanted) else ""
    except UnreadableError as error:
        return Dataset(name, None, str(error))
    return Dataset(name, found, f"has the SHA-256 {found}, not {wanted}{hint}")


def image_fault(manifest: Node, image: str) -> str | None:
    wanted, reference = manifest["environment"]["image_digest"].raw, parse_reference(image)
    if reference is None or image.startswith(("-", "sha256:")) or not image.isprintable() or " " in image:
        raise UsageError(f'"{image}" is not the name of an image; write NAME@{wanted}.')
    if reference.digest is None:
        return f"{image} is named by a tag, which can move; write {image}@{wanted}"
    return None if reference.digest == wanted else f"the image's digest is {reference.digest}, not {wanted}"


def code_fault(manifest: Node, folder: str) -> str | None:
    """A manifest cannot name the commit that adds it, so a checkout may differ from the commit in its records."""
    commit = manifest["code"]["commit"].raw
    with open_snapshot(folder) as now:
        if now.history is None:
            return f"{folder} is not a git checkout, so it cannot be told to be commit {commit[:10]}"
        if (found := now.history.resolve(commit)) is None:
            return f"commit {commit[:10]} is not in the repository at {folder}"
        differing = sorted(_differing(now.history.at(found), now))
    return f"the code differs from commit {commit[:10]} in {listed(differing, 3)}" if differing else None


def _differing(then: Snapshot, now: Snapshot) -> Iterator[str]:
    stored = now.history.at(now.origin.commit).entries if now.history and now.origin.commit else {}
    paths = [path for path, entry in now.entries.items() if path.endswith(".json") and entry.kind == "file"]
    records = {file.path for file in find_records(paths, now.chunks)}
    for path in {*then.entries, *now.entries} - records:
        is_as_committed = path in now.entries and now.entries[path].state == "committed"
        if not is_as_committed or stored.get(path) != then.entries.get(path):
            yield path
