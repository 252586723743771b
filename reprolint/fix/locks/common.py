"""What every reconstructed lock has: its day, its first lines, and the proof that it helps."""

from reprolint.auditing.single import Audit
from reprolint.checks.packages.coverage import Judged, judged
from reprolint.facts.locks import RECONSTRUCTED
from reprolint.fix.options import UNDATED, Options
from reprolint.fix.plan import Plan
from reprolint.model.location import Location

NOT_THE_AUTHORS = (
    f"{RECONSTRUCTED}. This may not be the authors' own environment:",
    "# the analysis may have been run with other versions.",
)


def day_for(plan: Plan, options: Options) -> str | None:
    day = options.as_of or plan.date()
    return None if day == UNDATED else day


def as_of(day: str | None) -> str:
    return f"as of {day}" if day else "with no limit on their date"


def passes_in(group: Judged, audit: Audit) -> bool:
    """Whether the code of the group passes L1 in this audit."""
    paths = {program.path for program in group.programs}
    now = (each for each in judged(audit.project) if each.language == group.language)
    return all(each.passes for each in now if any(program.path in paths for program in each.programs))


def untried(path: str, restoring: str) -> str:
    return (
        f"{path} is a reconstruction. `reprolint fix --verify` runs the study with it, and `{restoring}` installs it."
    )


def unlocked_at(plan: Plan, language: str) -> Location | None:
    return next((each.location for each in plan.found("lock-missing") if each.language == language), None)
