"""Validates the records in some files and folders, each in the light of its neighbours and its repository."""

import os
import posixpath
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

from msgspec.structs import replace

from reprolint.ladder import settled
from reprolint.model.results import Finding
from reprolint.model.settings import Settings
from reprolint.model.wording import did_you_mean, listed
from reprolint.project import Evidence, Project
from reprolint.records import codecheck
from reprolint.records.disk import chunks, shown
from reprolint.records.files import PROBLEM, RecordFile, check_records, find_records, load, recognise
from reprolint.records.kinds import KINDS
from reprolint.records.validation import Checked, Validation
from reprolint.snapshot import open_snapshot
from reprolint.snapshot.folder import checkout_around
from reprolint.snapshot.suggestions import absent
from reprolint.support.errors import UsageError

_NOT_OURS = frozenset({".git", ".venv", "node_modules", "site-packages"})


def validate_paths(paths: Sequence[str | os.PathLike[str]], kind: str | None = None) -> Validation:
    if kind is not None and kind not in KINDS:
        hint = did_you_mean(kind, KINDS) or f"; the kinds are {listed(KINDS)}."
        raise UsageError(f'"{kind}" is not a kind of record{hint}')
    named, walked = _files(paths)
    asked = {*named, *walked}
    in_yaml = {
        path for path in asked if kind == "codecheck" or (not kind and posixpath.basename(path) == codecheck.NAME)
    }
    known = list(filter(None, map(codecheck.read, sorted(in_yaml))))
    if kind is None:
        known += [file for path in named if path not in in_yaml and (file := _recognise_named(path))]
    else:
        known += [RecordFile(KINDS[kind], load(path, chunks)) for path in sorted(asked - in_yaml)]
    neighbours = (path for folder in {posixpath.dirname(path) for path in named} for path in _beside(folder))
    at_hand = find_records(sorted({*asked, *neighbours}), chunks, known)
    files = [file for file in at_hand if file.path in asked]
    others = [load(path, chunks) for path in named if all(file.path != path for file in files)]
    broken = [document for document in others if not document.complete and document.path.lower().endswith(".json")]
    if not files and not broken:
        raise _nothing_in(paths, named)
    findings = [finding for finding in check_records(at_hand) if finding.location and finding.location.path in asked]
    findings += (fault for document in broken for fault in document.faults)
    findings += _against_repositories(file for file in files if file.kind.name == "manifest")
    checked = [Checked(file.path, file.kind.name, len(file.records)) for file in files]
    checked += [Checked(document.path, None, 0) for document in broken]
    skipped = tuple(document.path for document in others if document not in broken)
    return Validation(tuple(checked), skipped, settled(dict.fromkeys(findings)))


def records_among(paths: Sequence[str]) -> list[str]:
    """Those files that a search of their folders would take for records."""
    named = set(_files(paths)[0]) if paths else set()
    neighbours = (path for folder in {posixpath.dirname(path) for path in named} for path in _beside(folder))
    return [file.path for file in find_records(sorted({*named, *neighbours}), chunks) if file.path in named]


def _files(paths: Sequence[str | os.PathLike[str]]) -> tuple[list[str], list[str]]:
    """The files that were named, and the JSON files in the folders that were."""
    if not paths:
        raise UsageError("Name a file or folder to validate.")
    named, walked = [], []
    for path in [os.fspath(each) for each in paths]:
        if not os.path.exists(path):  # noqa: PTH110 - Path("") exists
            raise UsageError(f"{path or 'A file with an empty name'} {absent(path)}")
        if not Path(path).is_dir():
            named.append(shown(path))
            continue
        for folder, folders, _ in os.walk(path, onerror=_refuse):
            folders[:] = (name for name in folders if name not in _NOT_OURS)
            walked += _beside(folder)
    return list(dict.fromkeys(named)), walked


def _refuse(error: OSError) -> None:
    raise UsageError(f"{error.filename} cannot be opened: {error.strerror}.")


def _beside(folder: str) -> list[str]:
    paths = (*Path(folder).glob("*.[jJ][sS][oO][nN]"), Path(folder, "log.jsonl"), Path(folder, codecheck.NAME))
    return [shown(path) for path in paths if path.is_file() and not path.is_symlink()]


def _recognise_named(path: str) -> RecordFile | None:
    """Results have no telling keys, and an empty file has none at all, so there the name must do."""
    if file := recognise(path, chunks, named=True):
        return file
    name, document = posixpath.basename(path).lower(), load(path, chunks)
    values = [node.raw for node in document.root.members().values()]
    is_flat = isinstance(document.data, dict) and not any(isinstance(value, dict) for value in values)
    if "result" in name and (is_flat or (name == "results.json" and not values)):
        return RecordFile(KINDS["results"], document)
    kind = next((kind for kind in KINDS.values() if name in kind.pack_files), None)
    return RecordFile(kind, document) if kind and document.data in (None, [], {}, [{}]) else None


def _nothing_in(paths: Sequence[str | os.PathLike[str]], named: list[str]) -> UsageError:
    where = listed((os.fspath(path) for path in paths), 3, "or")
    if [posixpath.basename(path) for path in named] == [PROBLEM]:
        return UsageError(f"{where} only names its pack; validate the folder that holds it.")
    hint = f"; if it is meant as one, say which with --kind ({listed(KINDS, conjunction='or')})" if named else ""
    return UsageError(f"No record was found in {where}{hint}.")


def _against_repositories(manifests: Iterable[RecordFile]) -> Iterator[Finding]:
    projects: dict[Path, Project] = {}
    with ExitStack() as stack:
        for file in manifests:
            from reprolint.checks.records.repository import against_repository

            path = Path(file.path).resolve()
            if (root := _root_around(path, file)) is None:
                continue
            if root not in projects:
                projects[root] = Project(stack.enter_context(open_snapshot(root)), Settings(), Evidence())
            for finding in against_repository(projects[root], file, path.relative_to(root).as_posix()):
                related = tuple(replace(place, path=shown(root / place.path)) for place in finding.related)
                yield replace(finding, related=related)


def _root_around(path: Path, manifest: RecordFile) -> Path | None:
    """Outside git, the manifest's own folder if it holds what the manifest names. It could be anyone's downloads."""
    from reprolint.checks.records.subject import command_words

    if repository := checkout_around(path.parent):
        return repository
    names = [*command_words(manifest.root), *(each["name"].text or "" for each in manifest.root["datasets"])]
    places = (f"{path.parent}/{folder}/{name}" for folder in (".", "data") for name in names)
    return path.parent if any(map(os.path.isfile, places)) else None
