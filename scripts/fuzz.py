"""Feeds damaged copies of real files to the readers, or of whole repositories to an audit.

    python -m scripts.fuzz readers|audits OUTPUT REPOSITORY... [--swell BYTES]

Each input that raises or is slow is kept in OUTPUT, once for each place in the code. Needs a POSIX timer.
"""

import argparse
import os
import random
import signal
import sys
import time
import traceback
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from reprolint.auditing import Request, audit_snapshot
from reprolint.readers.formats import Format
from reprolint.render import FORMATS, Style, render
from reprolint.snapshot import Snapshot, open_snapshot
from reprolint.snapshot.overlay import Overlay
from reprolint.support.errors import MalformedError, UnreadableError, UsageError
from scripts.mutation import all_formats, mutated, swollen

LARGEST_SAMPLE = 12_000
MOST_SAMPLES = 60


class Trial(NamedTuple):
    origin: str
    path: str
    data: bytes
    run: Callable[[bytes], object]
    others: list[bytes]


class Slow(BaseException):
    pass


def small_files(snapshot: Snapshot, wanted: Callable[[str], bool]) -> Iterator[tuple[str, bytes]]:
    for path in filter(wanted, snapshot.entries):
        with suppress(UnreadableError):
            yield path, snapshot.read(path, LARGEST_SAMPLE)


def reader_trials(chance: random.Random, repositories: list[str]) -> Iterator[Trial]:
    formats, samples = all_formats(), defaultdict(dict)
    share = max(3, 4 * MOST_SAMPLES // len(repositories))
    for repository in chance.sample(repositories, len(repositories)):
        with suppress(UsageError), open_snapshot(repository) as snapshot:
            for format in formats:
                if len(samples[format]) < MOST_SAMPLES:
                    names = [path for path in snapshot.entries if _fits(format, path)]
                    for path, data in small_files(
                        snapshot, set(chance.sample(names, min(len(names), share))).__contains__
                    ):
                        samples[format] |= {data: path} if _read(format, path, data) else {}
    print("No sample for:", *(format.reader for format in formats if not samples[format]))
    while True:
        for format in filter(samples.get, formats):
            data, other = chance.choices(list(samples[format]), k=2)
            path = samples[format][data]
            yield Trial(format.reader, path, data, partial(_read, format, path), [other])


def _fits(format: Format[object], path: str) -> bool:
    return format.matches(path) if format.patterns else path.endswith((".yml", ".qmd"))


def _read(format: Format[object], path: str, data: bytes) -> object:
    with suppress(MalformedError, UnreadableError, RecursionError):
        return format.read(path, data)
    return None


def audit_trials(chance: random.Random, repositories: list[str]) -> Iterator[Trial]:
    seen = defaultdict(list)
    while True:
        repository = chance.choice(repositories)
        with suppress(UsageError), open_snapshot(repository) as snapshot:
            files = list(small_files(snapshot, lambda path: not path.endswith((".csv", ".png"))))
            for path, data in chance.choices(files, k=8) if files else ():
                alike = seen[Path(path).suffix or Path(path).name]
                alike.append(data)
                yield Trial(repository, path, data, partial(_audit, chance, snapshot, path), [chance.choice(alike)])


def _audit(chance: random.Random, snapshot: Snapshot, path: str, data: bytes) -> None:
    with suppress(UsageError):
        report = audit_snapshot(Overlay(snapshot, {path: data}), Request(excerpts=True))
        render(report, chance.choice(list(FORMATS)), Style(verbose=True))


def fault_of(run: Callable[[], object], patience: float) -> str | None:
    """The kind of fault and its place in reprolint."""
    signal.setitimer(signal.ITIMER_PROF, patience)
    try:
        run()
        signal.setitimer(signal.ITIMER_PROF, 0)
    except (Exception, Slow) as error:
        signal.setitimer(signal.ITIMER_PROF, 0)
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if "reprolint" in frame.filename]
        places = (f"{frame.filename.rpartition('reprolint/')[2]}:{frame.lineno}" for frame in frames[:-3:-1])
        return f"{type(error).__name__} at {' < '.join(places)}"
    return None


def _interrupt(*_: object) -> None:
    raise Slow


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=("readers", "audits"))
    parser.add_argument("output", type=Path)
    parser.add_argument("repositories", nargs="+")
    parser.add_argument("--swell", type=int, metavar="BYTES", help="repeat one piece, to find what is slow")
    parser.add_argument("--patience", type=float, default=2, help="CPU seconds after which a trial is slow")
    parser.add_argument("--seconds", type=float, default=120, help="how long to go on")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    os.environ["REPROLINT_DEBUG"] = "1"
    signal.signal(signal.SIGPROF, _interrupt)
    arguments.output.mkdir(parents=True, exist_ok=True)
    chance, faults, count, end = random.Random(arguments.seed), Counter(), 0, None
    for trial in (reader_trials if arguments.what == "readers" else audit_trials)(chance, arguments.repositories):
        end = end or time.monotonic() + arguments.seconds
        if time.monotonic() > end:
            break
        count += 1
        if arguments.swell:
            data, piece = swollen(chance, trial.data, arguments.swell)
        else:
            data, piece = mutated(chance, trial.data, trial.others), b""
        if fault := fault_of(partial(trial.run, data), arguments.patience):
            faults[fault] += 1
            if faults[fault] == 1:
                kept = arguments.output / f"{len(faults)}-{Path(trial.path).name}"
                kept.write_bytes(data)
                print(fault, kept, trial.origin, piece[:40] or "", sep="  ", flush=True)
    print(f"{count:,} trials, {faults.total():,} faults in {len(faults)} places")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
