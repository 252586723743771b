"""L1: a lock for each language whose code lacks one."""

from collections.abc import Callable

from reprolint.checks.packages.coverage import Judged, judged
from reprolint.fix.locks import conda, python, r, stata
from reprolint.fix.options import Options
from reprolint.fix.plan import Plan

_WRITERS: dict[str, tuple[Callable[[Plan, Options, Judged], None], ...]] = {
    "python": (python.write, conda.write),
    "r": (r.write, conda.write),
    "stata": (stata.write,),
}


def write(plan: Plan, options: Options) -> None:
    for group in judged(plan.project):
        for writer in _WRITERS.get(group.language, ()):
            if _still_fails(plan, group):
                writer(plan, options, group)


def _still_fails(plan: Plan, group: Judged) -> bool:
    """One conda lock can serve two languages."""
    paths = {program.path for program in group.programs}
    now = (each for each in judged(plan.project) if each.language == group.language and not each.passes)
    return any(program.path in paths for each in now for program in each.programs)
