"""Works out the changes that take a repository up the ladder. Each is judged by auditing the files as they would be."""

from collections.abc import Callable, Mapping

from reprolint.fix import checksums, digests, dockerfile, hook, locks, mends, readme, run_all, seeds, settings, workflow
from reprolint.fix.options import Options
from reprolint.fix.plan import Plan

FIXES: Mapping[str, Callable[[Plan, Options], None]] = {
    "paths": mends.mend,
    "run-all": run_all.write,
    "seeds": seeds.add,
    "lock": locks.write,
    "dockerfile": dockerfile.write,
    "workflow": workflow.write,
    "digests": digests.pin,
    "checksums": checksums.record,
    "readme": readme.draft,
    "settings": settings.write,
    "pre-commit": hook.add,
}
"""In the order in which they build on one another."""


def work_out(plan: Plan, options: Options) -> None:
    for name, fix in FIXES.items():
        if name in options.only or not options.only:
            fix(plan, options)
