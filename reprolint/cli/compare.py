"""Compare regenerated outputs with a baseline. Numbers may differ within a tolerance, and a missing file fails."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from reprolint.cli.output import emit
from reprolint.compare import standalone as comparer
from reprolint.project.paths import is_within
from reprolint.snapshot import open_snapshot
from reprolint.support.errors import UnreadableError, UsageError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="PATH", help="BASELINE and NEW, as files or folders; or see --rev")
    add("--rev", metavar="REV", help="compare each PATH with what this commit holds there, as in --rev HEAD results")
    comparer.add_tolerances(parser)


def run(arguments: argparse.Namespace) -> int:
    paths, rev = arguments.paths, arguments.rev
    if rev is None and len(paths) != 2:
        raise UsageError("Give two paths, BASELINE and NEW, or `--rev HEAD` to compare paths with the last commit.")
    try:
        expected = comparer.files_in(*paths) if rev is None else _committed(rev, paths)
        lines, differ = comparer.compare(expected, comparer.tolerance_from(arguments))
    except OSError as error:
        raise UsageError(f"{error.filename} cannot be read: {error.strerror}.") from None
    except ValueError as error:
        raise UsageError(str(error)) from None
    emit("\n".join([*lines, ""]))
    return int(differ)


def _committed(rev: str, paths: list[Path]) -> Iterator[tuple[Path, bytes]]:
    here = Path.cwd().resolve()
    with open_snapshot(here, rev=rev) as snapshot:
        for path in paths:
            if not path.resolve().is_relative_to(here):
                raise UsageError(f"{path} is outside the current folder.")
            wanted = "/".join(path.resolve().relative_to(here).parts)
            names = [name for name, each in snapshot.entries.items() if each.kind == "file" and is_within(name, wanted)]
            if not names:
                raise UsageError(f"{rev} holds no file at {path}, so there is no baseline for it.")
            for name in names:
                try:
                    yield Path(name), b"".join(snapshot.chunks(name))
                except UnreadableError as error:
                    raise UsageError(f"{name} in {rev} {error}.") from None
