"""What a value in a running program is made from, and when two values amount to a comparison with a baseline."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from reprolint.checks.verification.excerpts import Excerpt
from reprolint.checks.verification.files import Content, Maker

_BASELINE = re.compile(
    r"(?<![a-z])(expect|baseline|ref(erence)?s?(?![a-z])|gold|snap|result|out(put)?s?(?![a-z])|published|table|fig)",
    re.IGNORECASE,
)
_INPUT = re.compile(r"(?<![a-z])(data|raw|inputs?|config)(?![a-z])", re.IGNORECASE)
_OF_TESTS = re.compile(r"(^|/)(tests?|fixtures|testdata)/")
MOST_FILES = 64
_UNSEEN = "what is compared was not seen to hold the baseline's values"
_MAY_BE_A_UNIT_TEST = "the test's file may hold no result of the study; if it does, move it into a folder `expected`"

Pair = tuple[Content, Content]
Form = Literal["match", "matches", "report", "gap", "signed", "ratio", "below", "above", "folders"]
"""
match         true, in each cell, when nothing differs
matches       a list of those, which is true as soon as it has an item
report        true, or else a text that tells the differences
gap           false, zero or empty when nothing differs, and never negative
signed        differences that may cancel
ratio         one when nothing differs
below, above  a test on one side only
folders       an object that lists names as well as differences
"""
_WHEN_ALIKE: dict[Form | None, bool] = {"match": True, "report": True, "gap": False, "signed": False}


class Data(Struct, frozen=True):
    files: frozenset[Content] = frozenset()
    """As they were when they were read."""
    computed: Maker | None = None
    """Set when analysis code has worked it out in this very run."""
    pairs: frozenset[Pair] = frozenset()
    """The comparisons that it depends on, each as (baseline, new)."""
    form: Form | None = None
    """What it says of those comparisons, where that is known."""
    is_lenient: bool = False
    """Something else may give it the truth of equal outputs in spite of a difference."""
    intact: frozenset[Content] = frozenset()
    """The files whose values it is shown to carry."""
    doubt: str = ""
    """Why a difference may not show. Before a comparison, why a file is not intact."""
    is_keyed: bool = False
    """A loop over it takes names, and not values."""
    left: tuple[Excerpt, ...] = ()
    """Of the baselines that it carries, before a comparison."""
    is_measured: bool = False
    """A gap that tells how far values lie apart, and not how many do."""

    @property
    def alike(self) -> bool | None:
        """Its truth when the comparisons find no difference, where that is known."""
        return _WHEN_ALIKE.get(self.form)

    @property
    def holds_old_output(self) -> bool:
        return any(map(_is_an_old_output, self.files))

    @property
    def holds_both(self) -> bool:
        return self.holds_old_output and any(content.makers for content in self.files)

    @property
    def fresh(self) -> list[Content]:
        in_memory = [Content(makers=(self.computed,))] if self.computed and not self.holds_old_output else []
        return [content for content in self.files if content.makers] or in_memory


NOTHING = Data()


def _is_an_old_output(content: Content) -> bool:
    return content.is_baseline and is_named_like_a_baseline(content)


def is_named_like_a_baseline(content: Content) -> bool:
    return has_a_baselines_name(content.committed or "")


@lru_cache(maxsize=2**14)
def has_a_baselines_name(path: str) -> bool:
    return bool(_BASELINE.search(path))


def joined(parts: Iterable[Data]) -> Data:
    parts = [part for part in parts if part is not NOTHING]
    if len(parts) < 2:
        return parts[0] if parts else NOTHING
    found = [part for part in parts if part.pairs]
    forms = {part.form for part in found}
    return Data(
        frozenset().union(*(part.files for part in parts)),
        next((part.computed for part in parts if part.computed), None),
        frozenset().union(*(part.pairs for part in found)),
        forms.pop() if len(forms) == 1 else None,
        any(part.is_lenient for part in parts),
        frozenset().union(*(part.intact for part in parts)),
        next((part.doubt for part in found or parts if part.doubt), ""),
        parts[0].is_keyed,
        tuple(dict.fromkeys(each for part in parts for each in part.left))[:MOST_FILES],
        all(part.is_measured for part in found) and bool(found),
    )


def compared(sides: Sequence[Data]) -> Data:
    """The result of setting the first two values against each other."""
    result = joined(sides)
    if len(sides) < 2 or not result.files:
        return result
    if all(side.holds_both for side in sides[:2]):
        old = min(filter(_is_an_old_output, result.files), key=_order)
        doubt = "the old and the new values are in one table, and which column is which cannot be worked out"
        return replace(result, pairs=frozenset({(old, min(result.fresh, key=_order))}), doubt=doubt)
    pairs = {
        (baseline, fresh): "" if baseline in old.intact or not baseline.is_baseline else old.doubt or _UNSEEN
        for old, new in (sides[:2], sides[1::-1])
        for fresh in sorted(new.fresh, key=_order)[:MOST_FILES]
        for baseline in sorted(old.files, key=_order)[:MOST_FILES]
        if _could_be_baseline(baseline, fresh, old, new)
    }
    pairs = pairs or dict.fromkeys(_fixtures(sides), _MAY_BE_A_UNIT_TEST)
    shown = frozenset(pair for pair, doubt in pairs.items() if not doubt)
    doubt = "" if any(baseline.is_baseline for baseline, _ in shown) else max(pairs.values(), default="")
    is_keyed = any(side.is_keyed for side in sides[:2])
    return replace(result, pairs=frozenset(pairs) if doubt else shown, doubt=doubt, is_keyed=is_keyed)


def _fixtures(sides: Sequence[Data]) -> Iterator[Pair]:
    """A test's own file, set against what the analysis has made of files that are not the test's."""
    for old, new in (sides[:2], sides[1::-1]):
        if new.fresh and new.files and not any(map(_is_of_tests, new.files)):
            yield from (
                (each, min(new.fresh, key=_order)) for each in sorted(old.files, key=_order) if _is_of_tests(each)
            )


def _is_of_tests(content: Content) -> bool:
    return content.is_baseline and bool(_OF_TESTS.search(content.committed or ""))


def _order(content: Content) -> tuple[bool, str]:
    return bool(content.doubt), content.committed or ""


def _could_be_baseline(content: Content, fresh: Content, old: Data, new: Data) -> bool:
    """Checking a result against the input data says nothing of whether the result has changed."""
    if not content.is_baseline:
        return True
    if content in new.files or any(other.makers for other in old.files):
        return False
    if is_named_like_a_baseline(content):
        return True
    path = content.committed or ""
    return fresh in new.files and path not in fresh.inputs and not _INPUT.search(path)
