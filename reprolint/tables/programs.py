"""Which conda or Spack package holds a program."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from reprolint.support.resources import library_table

# Anything shorter begins unrelated names by chance.
_SHORTEST_STEM = 3


@cache
def _packages() -> dict[str, list[str]]:
    table = library_table("pipelines.yaml")
    found = defaultdict(list, {name: [name] for name in table["named-after-package"].split()})
    for package, programs in table["programs"].items():
        for program in programs.lower().split():
            found[program].append(package)
    return dict(found)


def packages_with_program(program: str) -> list[str]:
    """Empty for a program that we do not know."""
    return _packages().get(program.lower(), [])


def is_scientific(program: str) -> bool:
    """Whether it is known to compute results, as an aligner does, and not to run code or handle files."""
    return program.lower() in _packages() and program not in library_table("pipelines.yaml")["general"].split()


def may_hold_program(packages: Iterable[str], program: str) -> bool:
    """A program that we do not know counts as held where a name resembles its own: hisat2-build, ucsc-liftover."""
    if known := packages_with_program(program):
        return any(package.lower() in known for package in packages)
    bare, stems = _bare(program), _stems(program)
    for package in packages:
        name = _bare(package)
        if name == bare or stems & _stems(package) or (len(name) >= _SHORTEST_STEM and bare.startswith(name)):
            return True
    return False


def _bare(name: str) -> str:
    return re.sub(r"[^a-z]", "", name.lower())


def _stems(name: str) -> set[str]:
    return {word for word in re.findall(r"[a-z]+", name.lower()) if len(word) >= _SHORTEST_STEM}
