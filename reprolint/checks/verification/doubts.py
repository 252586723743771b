"""Why a write or an assertion in code may not happen, or may fail unnoticed."""

from collections.abc import Sequence

from msgspec.structs import replace

from reprolint.checks.verification.dependence import has_a_baselines_name
from reprolint.checks.verification.frames import dimensions_of
from reprolint.checks.verification.operations import is_listed
from reprolint.checks.verification.tables import names
from reprolint.commands.model import Cause
from reprolint.interpreter.events import UNEVEN, Condition, Event, Shell, Write, failure_of
from reprolint.interpreter.operators import listed
from reprolint.interpreter.values import Scalar, Sources, Unknown, Value, known_text, made_from, operator_of, term_of
from reprolint.model.holes import HOLE

_NOT_FAILURES = frozenset(
    {"ImportError", "ModuleNotFoundError", "KeyboardInterrupt", "StopIteration", "warning", "message"}
)
_REASONS = {
    "branch": "it runs only on a condition",
    "loop": "it stands in a loop that may not go round",
    "choice": "which code or which file is meant cannot be worked out",
    "handler": "it runs only after an error",
    "callback": "it stands in a function that a library may or may not call",
    "task": "it runs in a worker or only on demand, and nothing was seen to ask how that went",
    "cleanup": "an error here may be dropped by the code that cleans up after it",
    "namesake": "it stands in a method of an object whose class is not known",
    "other-settings": "it runs only with other settings, or among other files",
}
_EMPTY = {
    "drained": "a file or a lazy result is gone through a second time, which gives nothing",
    "names": "`load()` gives the names of what it loads, and not the values",
}


def doubt_of_a_value(value: Value) -> str:
    return next((_EMPTY[source.kind] for source in made_from(value, *_EMPTY)), "") or _overwritten(value.sources)


def _overwritten(sources: Sources) -> str:
    saved = (each.subject for each in sources if each.kind == "workspace" and has_a_baselines_name(each.subject))
    path = min(saved, default="")
    return path and f"loading {path} may put a stored value in place of the one that was computed"


def caught(event: Event) -> Cause | None:
    tries = (each for each in event.doubts if each.kind == "try")
    if not any(each.catches is None or set(each.catches) - _NOT_FAILURES for each in tries):
        return None
    remedy = "Raise the error again, or exit with status 1."
    return Cause("an error here is caught, and the program goes on", event.place, remedy)


def doubt_of_a_write(event: Event) -> Cause | None:
    if type(event) is Write and (event.is_guess or HOLE in event.path.absolute):
        what = "what this call writes" if event.is_guess else "the name of the file that is written here"
        return Cause(f"{what} cannot be worked out", event.place)
    if type(event) is Write and (reason := _overwritten(event.data)):
        return Cause(reason, event.place)
    return next((_cause(each) for each in event.doubts if each.kind != "try"), None)


def not_written_again(cause: Cause | None) -> Cause | None:
    return cause and replace(cause, reason=f"the outputs may not be written again: {cause.reason}")


def doubt_of_a_test(event: Event, own: Sequence[Condition]) -> Cause | None:
    """`own` are the tests that it makes. One for each row or file is as good as one for all."""
    doubts = (each for each in event.doubts if each.kind not in ("try", "loop", "choice") or each.tag == UNEVEN)
    doubts = (each for each in doubts if each.tag != "generator")
    return next((_cause(each) for each in doubts if each not in own and not _is_one_of(each, own)), None)


def takes_numbers(condition: Condition) -> bool:
    """The arm of a test of a value's type that numbers reach, alone or within a list or mapping."""
    if not (term := term_of(condition.test)) or term.operator != "isinstance":
        return term is not None and condition.holds and is_listed(term, "is-number")
    tested = term.operands[0]
    is_of_layout = (last := term_of(tested)) and is_listed(last, "shape")
    if is_of_layout or dimensions_of(tested) or getattr(tested, "maker", "") in names("functions", "give-only-texts"):
        return False
    kinds = {getattr(each, "name", "").rpartition(".")[2] for each in listed(term.operands[-1]).values}
    wanted = names("functions", "number-types") | (names("functions", "container-types") if condition.holds else set())
    return kinds.isdisjoint(wanted) != condition.holds


def leaves_names_out(condition: Condition, event: Event, failure: Value) -> bool:
    """The arm that all but a few entries of the compared files take, as after `if key == "seconds": continue`."""
    term, is_negated = term_of(condition.test), not condition.holds
    if term and term.operator == "not":
        term, is_negated = term_of(term.operands[0]), not is_negated
    if not (term and term.operator in ("==", "in", "!=") and is_negated == (term.operator != "!=")):
        return False
    key, named = term.operands[:2]
    is_an_item = operator_of(key) in ("", "each") and bool(made_from(key, "file")) and key.sources <= failure.sources
    in_a_loop = any(each.kind == "loop" for each in event.conditions[: event.conditions.index(condition)])
    return is_an_item and in_a_loop and all(map(known_text, listed(named).values))


def _is_one_of(condition: Condition, own: Sequence[Condition]) -> bool:
    return any(condition.test is each.test for each in own)


def _cause(condition: Condition) -> Cause:
    reason = _REASONS.get(condition.tag) or _REASONS.get(condition.kind, _REASONS["branch"])
    if condition.until is not None:
        reason = (
            "the code stops early where it finds a file"
            if made_from(condition.test, "exists")
            else "the code may stop early here"
        )
    return Cause(reason, condition.place)


def is_status_heeded(line: Shell, events: Sequence[Event]) -> bool:
    """Whether the program fails if the command does."""
    for event in events if line.status else ():
        failure = failure_of(event)
        if failure and line.status <= failure.sources and _when_nonzero(failure) and not caught(event):
            others = [
                each for each in event.doubts if each not in line.conditions and not line.status <= each.test.sources
            ]
            if not others:
                return True
    return False


def _when_nonzero(test: Value) -> bool | None:
    """The test's truth when the command has failed. None when it does not tell."""
    if type(test) is not Unknown or test.term is None:
        return True if type(test) is Unknown and made_from(test, "status") else None
    first, *others = test.term.operands or (test,)
    inner = _when_nonzero(first) if first is not test else None
    is_zero = [getattr(each, "value", None) for each in others if type(each) is Scalar] == [0]
    if test.term.operator in ("!=", ">") and is_zero:
        return inner
    is_negated = test.term.operator == "not" or (test.term.operator == "==" and is_zero)
    return not inner if is_negated and inner is not None else None
