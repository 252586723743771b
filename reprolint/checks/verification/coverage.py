"""How many of the committed outputs a job compares."""

from collections.abc import Iterator, Sequence

from reprolint.analysis.outputs import outputs_of
from reprolint.analysis.runs import study
from reprolint.checks.verification.comparison import Comparison
from reprolint.model.preflight import Verified
from reprolint.model.results import Finding, Result
from reprolint.model.wording import counted, listed
from reprolint.project import Project


def coverage(project: Project, best: Comparison, others: Sequence[Comparison]) -> Iterator[Result]:
    """`others` are those of the same job, which count where they are as sure to fail it."""
    if best.stands_for:
        yield Verified(0, 0, (), best.stands_for)
        return
    sure = (each for each in others if each.is_sound and not each.masked and each.skippable in (None, best.skippable))
    pairs = {pair for each in (best, *sure) for pair in each.outputs}
    written = {
        path: places
        for path, places in outputs_of(project, study(project).own_steps, really=True).items()
        if project.is_committed(path)
    }
    # A baseline in a folder of its own stands for the output that is held against it.
    compared = {new if new in written else baseline for baseline, new in pairs}
    paths = tuple(sorted({path for pair in pairs for path in pair if path}))
    yield Verified(len(compared), len(compared | written.keys()), paths)
    if left := sorted(written.keys() - compared):
        message = f"the job leaves {counted(len(left), 'committed output')} uncompared: {listed(left, 3)}"
        related = tuple(written[path][0] for path in left[:10])
        yield Finding("outputs-not-compared", message, best.location, related=related)
