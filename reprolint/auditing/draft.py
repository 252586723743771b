"""Drafts a claim manifest from an audit. What the repository does not show is left null."""

import re
import shlex
from pathlib import Path
from typing import Any

from reprolint.analysis.codebase import codebase
from reprolint.analysis.randomness import randomness
from reprolint.auditing import Request, audit_snapshot
from reprolint.checks.environment.choice import best_judgements
from reprolint.facts.images import is_pinned
from reprolint.model.report import Report
from reprolint.model.settings import Settings
from reprolint.project import Evidence, Project
from reprolint.project.paths import name_of
from reprolint.records.hashing import stored_sha256
from reprolint.records.inputs import require_data_folder
from reprolint.snapshot import Snapshot, open_snapshot
from reprolint.snapshot.folder import FolderSnapshot
from reprolint.support.errors import UnreadableError, UsageError

_NOT_DATA = re.compile(r"\..*|(readme|licen[cs]e|(sha\d+|md5|check)sums?)(\.\w+)?", re.IGNORECASE)
_DEFAULT_SEED = re.compile(r"""DOT(?:LAB|SCI)_SEED["']\s*,\s*(?:\w+\s*=\s*)?["']?(\d{1,20})["'L]?\s*\)""")
_INTERPRETERS = {"python": "python", "r": "Rscript", "julia": "julia"}


def draft_manifest(folder: str, *, image: str | None, data: str | None) -> tuple[dict[str, Any], list[str]]:
    """The draft, and what its reader should be told."""
    if image is not None and not is_pinned(image):
        raise UsageError(
            f"{image} has no whole digest; `docker inspect --format '{{{{.RepoDigests}}}}' IMAGE` prints it."
        )
    if data is not None:
        require_data_folder(data)
    with open_snapshot(folder) as snapshot:
        report, origin = audit_snapshot(snapshot, Request()), snapshot.origin
        project = Project(snapshot, Settings(), Evidence())
        where, datasets = _datasets(project, report, data)
        image = image or _image(project)
        versions = {each.language: each.runtime for each in report.artifacts if each.role == "lock" and each.runtime}
        versions |= {package.name: package.locked for package in report.packages if package.locked}
        environment = {"dependencies": versions or None, "seed": _seed(project)}
        command = _command(project)
    draft = {
        "spec_version": "0.1",
        "claim_id": origin.name or None,
        "paper": {"title": None},
        "datasets": datasets or [{"name": None, "sha256": None}],
        "code": {"repository": origin.remote, "commit": origin.commit},
        "environment": {"image_digest": image and image.partition("@")[2]}
        | {key: value for key, value in environment.items() if value is not None},
        "entrypoint": {"command": command} | ({"working_dir": origin.prefix.rstrip("/")} if origin.prefix else {}),
        "targets": [{"name": None, "published": None, "source": None, "tolerance": {"type": None, "value": None}}],
    }
    remarks = [f"The datasets are named from {where}."] if datasets else []
    if "dirty-tree" in report.qualifiers:
        remarks.append("The work tree has changes that the commit lacks; commit them and draft again.")
    if not image:
        remarks.append("No ready-made image is named by digest. Push the one that you build, and give it with --image.")
    return draft, remarks


def _image(project: Project) -> str | None:
    """The digest in a recipe's FROM line is its base's, not that of the image in which the analysis runs."""
    best = [judgement.definition for judgement in best_judgements(project)]
    names = {each.name.resolved if each.pulled and each.name else None for each in best}
    return name if len(names) == 1 and is_pinned(name := names.pop()) else None


def _datasets(project: Project, report: Report, data: str | None) -> tuple[str, list[dict[str, Any]]]:
    if data is not None:
        folder = FolderSnapshot(Path(data).resolve())
        return data, [_dataset(folder, path, path) for path in folder.entries if _is_data(folder, path)]
    read = [each.name for each in report.inputs if each.origin == "committed" and project.exists(each.name)]
    paths = read or [path for path in project.paths if path.startswith("data/") and _is_data(project.snapshot, path)]
    home = "data/" if all(path.startswith("data/") for path in paths) else ""
    datasets = [_dataset(project.snapshot, path, path.removeprefix(home)) for path in paths]
    for each in report.inputs:
        if each.origin in ("downloaded", "missing") and "*" not in each.name:
            address = {"url": each.name} if "://" in each.name else {}
            name = name_of(each.name.partition("?")[0]) if address else each.name.removeprefix(home)
            datasets.append({"name": name or None, "sha256": None} | address)
    return home or "the root of the repository", datasets


def _is_data(snapshot: Snapshot, path: str) -> bool:
    return snapshot.entries[path].kind == "file" and not any(map(_NOT_DATA.fullmatch, path.split("/")))


def _dataset(snapshot: Snapshot, path: str, name: str) -> dict[str, Any]:
    try:
        is_file = snapshot.entries[path].kind == "file"
        return {"name": name, "sha256": stored_sha256(snapshot.chunks(path)) if is_file else None}
    except UnreadableError:
        return {"name": name, "sha256": None}


def _command(project: Project) -> str | None:
    scripts = [each for each in codebase(project).analysis if each.kind == "script" and each.language in _INTERPRETERS]
    writers = [each for each in scripts if re.search("DOT(LAB|SCI)_OUT_DIR", project.text(each.path) or "")]
    return shlex.join((_INTERPRETERS[writers[0].language], writers[0].path)) if len(writers) == 1 else None


def _seed(project: Project) -> int | None:
    """Only when the code has exactly one."""
    texts = (project.text(program.path) or "" for program in codebase(project).analysis)
    seeds = {int(seed) for text in texts for seed in _DEFAULT_SEED.findall(text)}
    seeds = seeds or {use.seed.number for use in randomness(project).uses if use.seed and use.seed.number is not None}
    return seeds.pop() if len(seeds) == 1 else None
