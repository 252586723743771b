"""Distil the dependency tables of rules/libraries/ from the locks of public repositories.

Run it from the top of the checkout: python -m scripts.distil_dependencies CLONES
"""

import argparse
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath

from reprolint.support.resources import RULES
from reprolint.tables.dependencies import TABLES
from scripts.distillation.python_locks import read_pdm, read_poetry, read_uv
from scripts.distillation.r_locks import read_packrat, read_renv, read_rv
from scripts.distillation.sighting import Sighting
from scripts.distillation.table import Table

READERS: dict[str, Callable[[str], Iterator[Sighting]]] = {
    "uv.lock": read_uv,
    "poetry.lock": read_poetry,
    # Poetry's lock until late 2018.
    "pyproject.lock": read_poetry,
    "pdm.lock": read_pdm,
    "renv.lock": read_renv,
    "rv.lock": read_rv,
    "packrat.lock": read_packrat,
}
_SOURCES_HEADER = "# The repositories that distil_dependencies.py read, and the commit from which it read back.\n"


class SourceError(Exception):
    pass


def git(clone: Path, *arguments: str) -> str:
    done = subprocess.run(["git", "-C", str(clone), *arguments], capture_output=True, check=False)
    if done.returncode:
        raise SourceError(f"{clone}: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout.decode("utf-8-sig", errors="replace")


def pin_sources(clones: Path, listing: Path) -> dict[str, str]:
    """The commit to read of each repository: the listed one, or HEAD for a clone that is not listed yet."""
    lines = listing.read_text().splitlines() if listing.exists() else []
    commits = dict(line.split() for line in lines if line.strip() and not line.startswith("#"))
    present = {clone.name.replace("+", "/"): clone for clone in clones.glob("*+*")}
    if missing := sorted(set(commits) - set(present)):
        raise SourceError(f"{clones} has no clone of {', '.join(missing)}. Clone each as OWNER+NAME.")
    if not present:
        raise SourceError(f"{clones} holds no clone named OWNER+NAME.")
    return {name: commits.get(name) or git(present[name], "rev-parse", "HEAD").strip() for name in sorted(present)}


def lock_revisions(clone: Path, commit: str) -> dict[str, str]:
    """The blob and file name of each lock, at its last revision in every month in which it changed."""
    patterns = [f":(glob)**/{name}" for name in READERS]
    options = ["--raw", "--no-abbrev", "--no-renames", "--diff-filter=AM", "--format=%cs"]
    latest: dict[tuple[PurePosixPath, str], str] = {}
    month = ""
    for line in git(clone, "-c", "core.quotePath=false", "log", *options, commit, "--", *patterns).splitlines():
        if line.startswith(":"):
            change, path = line.split("\t", 1)
            latest.setdefault((PurePosixPath(path), month), change.split()[3])
        elif line:
            month = line[:7]
    return {blob: path.name for (path, _), blob in latest.items()}


def sightings(clone: Path, commit: str) -> Iterator[list[Sighting]]:
    """The contents of each readable lock. History also holds merge conflicts and formats that were given up."""
    for blob, name in lock_revisions(clone, commit).items():
        try:
            yield list(READERS[name](git(clone, "cat-file", "blob", blob)))
        except (SourceError, ValueError, KeyError, TypeError, AttributeError) as error:
            print(f"{clone.name}: passed over {name} {blob[:8]}: {error}".splitlines()[0], file=sys.stderr)


def distil(clones: Path, listing: Path, output: Path) -> None:
    commits = pin_sources(clones, listing)
    tables = {ecosystem: Table() for ecosystem in TABLES}
    locks = 0
    for repository, commit in commits.items():
        for lock in sightings(clones / repository.replace("/", "+"), commit):
            locks += bool(lock)
            for sighting in lock:
                tables[sighting.ecosystem].add(sighting)
    for ecosystem, table in tables.items():
        (output / TABLES[ecosystem]).write_text(table.to_json())
        print(f"{TABLES[ecosystem]}: {len(table)} packages")
    listing.write_text(_SOURCES_HEADER + "".join(f"{name} {commit}\n" for name, commit in commits.items()))
    print(f"from {locks} revisions of locks in {len(commits)} repositories")


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path, help="a folder of clones with their history, each named OWNER+NAME")
    parser.add_argument("--sources", type=Path, default=Path(__file__).with_name("dependency-sources.txt"))
    parser.add_argument("--output", type=Path, default=RULES / "libraries", help="the folder to write the tables in")
    arguments = parser.parse_args(argv)
    try:
        distil(arguments.clones, arguments.sources, arguments.output)
    except (SourceError, OSError) as error:
        print(error, file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
