"""L1: a lock for each language whose code lacks one."""

from collections.abc import Callable

from reprolint.checks.packages.coverage import Judged, judged
from reprolint.fix.locks import conda, python, r, stata
from reprolint.fix.locks.common import passes_in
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
            # One conda lock can serve two languages.
            if not passes_in(group, plan.audit):
                writer(plan, options, group)
