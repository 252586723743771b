"""Times reprolint beside adduce and rrdoctor on the folders given, which are copied and never changed."""

import argparse
import ast
import random
import shutil
import subprocess
import sys
import tempfile
import warnings
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from benchmarks.processes import CHECKOUT, Timing, commit_all, git, machine, medians, timed, variables
from reprolint.analysis.codebase import codebase
from reprolint.model.settings import Settings
from reprolint.project import Evidence, Project
from reprolint.snapshot import open_snapshot

PEERS = {"adduce": "check", "rrdoctor": "scan"}
FRESH = "reprolint --no-cache"
EDITED, COMMENTED = "reprolint --staged, one new call", "reprolint --staged, one last comment"


def edits(root: Path, *, only_comments: bool = False) -> Iterator[None]:
    """Each step stages an edit of another analysis file.

    It is a new call in a function, which also moves the lines below it, or else a comment at the end of the file.
    """
    with open_snapshot(root, staged=True) as snapshot:
        paths = [program.path for program in codebase(Project(snapshot, Settings(), Evidence())).analysis]
    files = [root / path for path in paths if path.endswith((".py", ".R")) and not (root / path).is_symlink()]
    files = [file for file in files if _places(file)]
    if not files:
        raise SystemExit(f"{root.name} has no Python function or R script to edit.")
    chance = random.Random(only_comments)
    chance.shuffle(files)
    for number in range(sys.maxsize):
        file = files[number % len(files)]
        line, indent = chance.choice(_places(file))
        lines = file.read_bytes().splitlines(keepends=True)
        if only_comments:
            lines.append(b"\n# Round %d.\n" % number)
        else:
            lines.insert(line - 1, lines[line - 1][:indent] + b'added_%d = format("round %d")\n' % (number, number))
        file.write_bytes(b"".join(lines))
        git(root, "add", "--", str(file))
        yield


def _places(file: Path) -> list[tuple[int, int]]:
    """The line and indent of each function's last statement."""
    if file.suffix == ".R":
        return [(1, 0)] if file.stat().st_size else []
    with suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
        functions = (node for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, ast.FunctionDef))
        ends = ((function, function.body[-1]) for function in functions)
        plain = (last for function, last in ends if last.lineno > function.lineno and not hasattr(last, "name"))
        return [(last.lineno, last.col_offset) for last in plain]
    return []


def measure(root: Path, commands: dict[str, list[str]], rounds: int) -> dict[str, list[Timing]]:
    """The first round fills the caches and is not counted. Each round starts with another tool."""
    timings, names = defaultdict(list), list(commands)
    edits_for = {EDITED: edits(root), COMMENTED: edits(root, only_comments=True)}
    for number in range(rounds + 1):
        for name in names[number % len(names) :] + names[: number % len(names)]:
            if name in edits_for:
                next(edits_for[name])
            timings[name].append(timed([*commands[name], str(root)], root.parent))
    staged = [*commands[EDITED], str(root), "--format", "json"]
    reports = {
        subprocess.run(command, env=variables(root.parent), capture_output=True, check=False).stdout
        for command in (staged, [*staged, "--no-cache"])
    }
    if len(reports) > 1:
        raise SystemExit(f"The cached report of {root.name} differs from a fresh one.")
    return {name: timings[name][1:] for name in names}


def table(timings: dict[str, list[Timing]]) -> Iterator[str]:
    best = min(medians(timings[name]).wall for name in PEERS)
    yield "| Command | Median | Range | CPU | Speed, faster peer = 1 |\n| --- | --- | --- | --- | --- |"
    for name, times in timings.items():
        (wall, cpu), spread = medians(times), f"{min(times).wall:.2f} to {max(times).wall:.2f} s"
        yield f"| {name} | {wall:.2f} s | {spread} | {cpu:.2f} s | {best / wall:.1f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--environments", type=Path, default=CHECKOUT / ".tools" / "bench", metavar="FOLDER")
    options = parser.parse_args()
    if options.rounds < 1 or not all(folder.is_dir() for folder in options.folders):
        parser.error("give folders that exist, and at least one round")
    home = options.environments.resolve()
    commands = {name: [str(home / name / "bin" / name), verb] for name, verb in PEERS.items()}
    own = str(home / "reprolint" / "bin" / "reprolint")
    commands[FRESH] = [own, "check", "--no-cache"]
    commands[EDITED] = commands[COMMENTED] = [own, "check", "--staged"]
    for folder in map(Path.resolve, options.folders):
        with tempfile.TemporaryDirectory() as scratch:
            root = Path(scratch, folder.name)
            # A .git that is a file leads to the original's index.
            is_own = (folder / ".git").is_dir()
            shutil.copytree(folder, root, symlinks=True, ignore=None if is_own else shutil.ignore_patterns(".git"))
            if not is_own:
                commit_all(root)
            # As in a fresh clone, the index should hold the files' times.
            git(root, "update-index", "-q", "--refresh")
            print(f"\n{folder.name}: {options.rounds} rounds; {machine()}\n", flush=True)
            print(*table(measure(root, commands, options.rounds)), sep="\n", flush=True)


if __name__ == "__main__":
    main()
