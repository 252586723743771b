"""Runs the command that the user typed, and logs what it did."""

import hashlib
import shutil
import sys
import tempfile
import time
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from reprolint.attempts import Json
from reprolint.attempts.checkout import Checkout
from reprolint.attempts.extraction import scored
from reprolint.attempts.plan import portable
from reprolint.attempts.sources import is_code
from reprolint.attempts.state import Attempt, outputs_of
from reprolint.attempts.writer import Writer
from reprolint.model.wording import listed
from reprolint.records.disk import chunks
from reprolint.records.hashing import sha256
from reprolint.records.manifests import leaves_its_folder
from reprolint.rerun.in_place import in_place
from reprolint.rerun.model import Request
from reprolint.rerun.process import Launch, end_processes, execute
from reprolint.rerun.sandbox import View, find_bubblewrap
from reprolint.snapshot.folder import Disk
from reprolint.support.errors import UnreadableError, UsageError

_STREAMS = ("stdout", "stderr")
_CLOCK_SLACK = 2
"""Seconds. Some file systems round a file's time down by this much."""


class _Before(Struct, frozen=True):
    stamp: tuple[int, int, int]
    sha256: str
    lines: int


def run(
    writer: Writer, command: list[str], claims: Sequence[str] | None, keep: Sequence[str], confinement: Request
) -> Attempt:
    """`claims` are those to score: None for all, and none for a diagnostic. `keep` are globs of further outputs."""
    if not (program := shutil.which(command[0])):
        hint = "; no shell is used, so write `sh -c '...'` for a line of shell" if " " in command[0] else ""
        if Path(command[0]).is_file():
            hint = "; put the program that runs it first, such as `python`, `Rscript` or `sh`"
        raise UsageError(f'"{command[0]}" is not a program that can be run here{hint}.')
    if outside := [pattern for pattern in keep if leaves_its_folder(pattern) or portable(pattern) == "."]:
        raise UsageError(f'--keep is "{outside[0]}"; name files from this folder.')
    checkout = Checkout(writer.store.path)
    bubblewrap = find_bubblewrap() if confinement.sandbox else None
    with (
        writer.alone(),
        tempfile.TemporaryDirectory(prefix="reprolint-attempt-", ignore_cleanup_errors=True) as scratch,
    ):
        launch, system = _launch([program, *command[1:]], checkout, writer, Path(scratch), bubblewrap, confinement)
        with writer.locked() as attempt:
            close_killed_run(writer, attempt)
            live = [claim.id for claim in attempt.claims.values() if not claim.withdrawn]
            rules = {name: attempt.claim(name).plan["extract"] for name in (live if claims is None else claims)}
            declared = checkout.from_the_root(attempt.plan.get("drivers", ()))
            drivers = sorted({*checkout.drivers(command), *declared})
            state = checkout.state(drivers)
            if rules and not attempt.finished:
                _refuse_other_code(attempt, state, declared)
            files = {rule["file"] for rule in rules.values() if "file" in rule}
            before = {name: seen for name in _expanded(files, keep, writer) if (seen := _look(name))}
            number = len(attempt.runs) + 1
            start = {"run": number, "command": command, "folder": checkout.folder, "claims": list(rules)}
            start |= {"checkout": state, "platform": system, "copies": _copies(writer, checkout, state)}
            writer.append(attempt, "run-started", start)
        began = time.time() - _CLOCK_SLACK
        spools = [_spool(writer, number, stream) for stream in _STREAMS]
        ending = execute(launch, spools, attempt.head, confinement.limits, attended=True)
        status = ending.status
        sys.stderr.write(f"The run was stopped: {ending.over_limit}.\n" * bool(ending.over_limit))
        end = _ending(writer, number, status)
        with suppress(UsageError):
            end["checkout"] = checkout.state(drivers)
        for name in _expanded(files, keep, writer):
            if written := _written(writer, name, before.get(name), began):
                end["files"][name] = written
        if status == 0:
            end |= scored(rules, outputs_of(end), writer.store.artifact)
        with writer.locked() as attempt:
            _end(writer, attempt, end)
    return attempt


def _launch(
    words: list[str], checkout: Checkout, writer: Writer, scratch: Path, bubblewrap: str | None, confinement: Request
) -> tuple[Launch, str]:
    """It may write in the study's folder, but not to its history or to the attempt's own record."""
    study = checkout.root or checkout.here
    if bubblewrap and Path.home().resolve().is_relative_to(study):
        raise UsageError(f"{study} holds your home folder, which the run must not see; go to the study's own folder.")
    kept = [path for path in (study / ".git", writer.store.path.resolve()) if path.is_relative_to(study)]
    view = View(checkout.here, scratch / "tmp", [study], kept, network=confinement.network)
    return in_place(words, view, scratch, bubblewrap)


def close_killed_run(writer: Writer, attempt: Attempt) -> None:
    """For the holder of `Writer.alone`, who knows that an open run is a dead one. What it printed is kept."""
    if attempt.open_run:
        end_processes(attempt.open_run.start["hash"])
        _end(writer, attempt, _ending(writer, attempt.open_run.number, None))


def _ending(writer: Writer, number: int, status: int | None) -> Json:
    spools = {stream: _spool(writer, number, stream) for stream in _STREAMS}
    streams = {stream: writer.keep(chunks(path) if path.exists() else []) for stream, path in spools.items()}
    return {"run": number, "status": status, "checkout": None, "files": {}, "values": {}, "gaps": {}, **streams}


def _end(writer: Writer, attempt: Attempt, end: Json) -> None:
    writer.append(attempt, "run-ended", end)
    for stream in _STREAMS:
        with suppress(OSError):
            _spool(writer, end["run"], stream).unlink()


def _spool(writer: Writer, number: int, stream: str) -> Path:
    return writer.scratch / f"{number}.{stream}"


def _refuse_other_code(attempt: Attempt, state: Json | None, declared: Collection[str]) -> None:
    unscored = "or add --diagnostic for a run that scores nothing."
    if "code" not in attempt.plan:
        raise UsageError(f"The plan names no `code`; start a new attempt with it, {unscored}")
    if not state:
        raise UsageError(f"This is not the folder of the planned code; go to the study's folder, {unscored}")
    if not attempt.code_at(state["commit"]):
        commit = attempt.plan["code"]["commit"]
        raise UsageError(f"This folder is not a checkout of a planned commit; `git checkout {commit}`, {unscored}")
    explained = {item for deviation in attempt.said("deviation") for item in deviation["files"].items()}
    for run in attempt.runs:
        first, last = run.start["data"]["checkout"], run.end and run.end["data"]["checkout"]
        if run.code and first and last:
            made = (item for item in last["changed"].items() if first["changed"].get(item[0], "") != item[1])
            explained.update(item for item in made if not is_code(item[0]))
    # A committed result that was deleted so that the run must make it anew changes no input.
    results = {claim.plan["extract"].get("file") for claim in attempt.claims.values()}
    gone = {path for path, digest in state["changed"].items() if digest is None and _ends_in(path, results)}
    # A new script may be a mended copy of the authors'.
    new = [each for each in state["untracked"].items() if each[0] in state["drivers"] and each[0] not in declared]
    unexplained = (path for path, digest in (*state["changed"].items(), *new) if (path, digest) not in explained)
    if paths := [path for path in unexplained if path not in gone]:
        raise UsageError(
            f"The checkout differs from its commit in {listed(paths, 3)}; undo that, "
            f"or say why with `reprolint attempt add ATTEMPT deviation`, {unscored}"
        )


def _ends_in(path: str, names: Iterable[str | None]) -> bool:
    return any(f"/{path}".endswith(f"/{name}") for name in names if name)


def _copies(writer: Writer, checkout: Checkout, state: Json | None) -> list[Json]:
    """The patched code and the checker's own drivers, which the commit cannot supply."""
    copies = []
    if state and checkout.root:
        for path in sorted({*state["changed"], *state["untracked"].keys() & state["drivers"].keys()}):
            with suppress(UnreadableError):
                copies += [writer.keep(Disk(checkout.root).chunks(path))] if is_code(path) else []
    return copies


def _expanded(files: Iterable[str], globs: Iterable[str], writer: Writer) -> list[str]:
    own = writer.store.path.resolve()
    try:
        found = [path for glob in globs for path in Path().glob(portable(glob))]
    except ValueError as error:
        raise UsageError(f"--keep is not a usable pattern: {error}.") from None
    found += (inner for path in list(found) if path.is_dir() for inner in path.rglob("*"))
    return sorted({*files, *(path.as_posix() for path in found if not path.resolve().is_relative_to(own))})


def _stamp(name: str) -> tuple[int, int, int]:
    status = Path(name).stat()
    return status.st_mtime_ns, status.st_ino, status.st_size


def _look(name: str) -> _Before | None:
    digest, lines = hashlib.sha256(), 0
    with suppress(OSError, ValueError, UnreadableError):
        for piece in chunks(name):
            digest.update(piece)
            lines += piece.count(b"\n")
        return _Before(_stamp(name), digest.hexdigest(), lines)
    return None


def _written(writer: Writer, name: str, before: _Before | None, began: float) -> Json | None:
    """None unless this run wrote the file. One that was only moved or linked here still has its old time."""
    with suppress(OSError, ValueError, UnreadableError):
        stamp = _stamp(name)
        if stamp[0] < began * 10**9 or (before and stamp == before.stamp):
            return None
        kept, old_lines = writer.keep(chunks(name)), 0
        if before and kept["size"] > before.stamp[2]:
            old_lines = before.lines if sha256(_first(chunks(name), before.stamp[2])) == before.sha256 else 0
        return kept | {"old_lines": old_lines, "same_as_before": bool(before and before.sha256 == kept["sha256"])}
    return None


def _first(pieces: Iterable[bytes], size: int) -> Iterator[bytes]:
    for piece in pieces:
        if size > 0:
            yield piece[:size]
        size -= len(piece)
