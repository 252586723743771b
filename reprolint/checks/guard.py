"""A check that fails or overruns loses its own results, and no others."""

from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct

from reprolint.model.results import Finding, Layer, Result, Verdict
from reprolint.model.terms import gates_of
from reprolint.project import Project
from reprolint.support.errors import REPORT_FAULT, LimitError, UsageError, is_debugging
from reprolint.support.timing import time_limit

Check = Callable[[Project], Iterable[Result]]

SECONDS = 30
FILES_A_SECOND = 50
"""A larger repository gets more time."""


class Guarded(Struct, frozen=True):
    check: Check
    topic: str
    """Completes "the check of ..."."""
    layers: tuple[str, ...] = ()
    rung: str = ""
    """What cannot be judged without it."""

    def __call__(self, project: Project) -> list[Result]:
        results: list[Result] = []
        try:
            with time_limit(SECONDS + len(project.snapshot.entries) // FILES_A_SECOND):
                results.extend(self.check(project))
        except UsageError:
            raise
        except LimitError as error:
            return list(self._cut_short(project, results, str(error)))
        except RecursionError:
            return list(self._cut_short(project, results, "met nesting that is deeper than the limit"))
        except Exception as error:
            if is_debugging():
                raise
            fault = f"met a fault in reprolint ({type(error).__name__})"
            return list(self._cut_short(project, results, fault, REPORT_FAULT))
        return results

    def _cut_short(
        self, project: Project, so_far: list[Result], cause: str, remedy: str | None = None
    ) -> Iterator[Result]:
        reason = f"the check of {self.topic} {cause}"
        yield from (result for result in so_far if isinstance(result, Finding))
        yield Finding("audit-cut-short", reason, remedy=remedy, subject=self.topic)
        yield from (Layer(layer, "unknown", reason) for layer in self.layers)
        yield from (Verdict(gate, "unknown", reason) for gate in gates_of(self.rung))
