"""Whether a baseline's values are still there when code comes to compare them."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from msgspec.structs import replace

from reprolint.checks.verification.dependence import NOTHING, Data, joined
from reprolint.checks.verification.excerpts import Excerpt
from reprolint.checks.verification.files import Content
from reprolint.checks.verification.masks import Excerpts, truths
from reprolint.checks.verification.operations import BY_KEY, erases, is_listed, is_member, name_of, unshown, walks_keys
from reprolint.checks.verification.selections import left_after, masked
from reprolint.interpreter.values import (
    Items,
    Term,
    Text,
    Unknown,
    Value,
    common_shape,
    keywords_of,
    known_text,
    term_of,
    texts_in,
    truth,
)
from reprolint.model.holes import HOLE
from reprolint.support.patterns import deferred

Texts = Callable[[Content], str | None]
"""Of a committed file. None if it is not text."""

_NONE_LEFT = "none of the baseline's results was seen to be left after {}"
_MADE_UP = deferred(r"[VX]\.?\d*|\.\.\.\d+")
"""What R calls a column that has no name."""


def freshly_read(value: Value, data: Data, texts: Texts) -> Data:
    if type(value) is Unknown and value.is_blurred:
        return replace(data, left=(), doubt="what is done to the baseline before it is compared cannot be worked out")
    data = replace(data, left=tuple(_as_parsed(each, value) for each in data.left))
    if data.left and all(each.is_blank for each in data.left):
        return replace(data, doubt="what is read of the baseline holds none of its results")
    return replace(data, intact=data.files, is_keyed=_is_keyed(value, data, texts))


def _as_parsed(whole: Excerpt, value: Value) -> Excerpt:
    """A parser may have been given the open file, or its text."""
    is_parsed = getattr(value, "maker", "") and whole.width == 1 and not whole.names and not whole.is_blank
    return whole.unfolded() if is_parsed else whole


def _is_keyed(value: Value, data: Data, texts: Texts) -> bool:
    """A table or a mapping, of which a loop takes only the names."""
    maker = value.maker if type(value) is Unknown else ""
    starts = ((texts(each) or "").lstrip()[:1] for each in data.files if each.is_baseline)
    is_an_archive = maker == "numpy" and any((each.committed or "").endswith(".npz") for each in data.files)
    return (
        maker == "pandas" or is_an_archive or (maker in ("json", "yaml") and any(start not in "[-" for start in starts))
    )


def carried(term: Term, sides: Sequence[Data], texts: Texts, excerpts: Excerpts) -> Data:
    """Of an operation on values that have not been compared yet."""
    if is_listed(term, "shape") or (sides and sides[0].is_keyed and walks_keys(term)):
        # The rows of a join may be those that differ.
        return Data(sides[0].files) if sides and sides[0].holds_both else NOTHING
    if term.operator == "[]=" and _is_put_through_a_view(term):
        return replace(sides[2], is_keyed=sides[0].is_keyed)
    # A key only chooses among the values.
    result = joined(sides[:1] if term.operator in BY_KEY else sides)
    left = tuple(filter(None, (left_after(term, each, excerpts) for each in result.left)))
    is_emptied = result.left and all(each.is_blank for each in left)
    result = replace(result, left=left)
    if result.intact and (doubt := _loss(term, sides, texts) or (_emptied(term) if is_emptied else "")):
        return replace(result, intact=frozenset(), doubt=doubt, is_keyed=False)
    takes_a_part = is_member(term) or (term.operator == "[]" and type(term.operands[-1]) is not Items)
    return replace(result, is_keyed=False) if takes_a_part or is_listed(term, "take-apart") else result


def _is_put_through_a_view(term: Term) -> bool:
    """As by `table.loc[...] = value`, where the view stands for the whole table."""
    inner = term_of(term.operands[2])
    view = term_of(inner.operands[0]) if inner and inner.operator == "[]=" else None
    return view is not None and is_member(view) and is_listed(view, "same-layout")


def filtered(term: Term, item: Data, excerpts: Excerpts) -> Data:
    """The items that a test lets through, as in `[line for line in file if line.strip()]`."""
    test, if_true, *_ = term.operands
    kept = [each == truth(if_true) for each in truths(test, excerpts) or ()]
    left = tuple(filter(None, (masked(each, kept) for each in item.left)))
    if item.left and all(each.is_blank for each in left):
        return replace(item, intact=frozenset(), doubt=_NONE_LEFT.format("the filter"))
    return replace(item, left=left)


def _loss(term: Term, sides: Sequence[Data], texts: Texts) -> str:
    if term.operator == "[]=":
        whole, _, new = sides
        is_its_own = new.files <= whole.files and new.intact == new.files and new.computed == whole.computed
        return "" if is_its_own else "other values are put into the baseline before it is compared"
    if erases(term):
        return unshown(term)
    if (name := _name_chosen(term)) and (doubt := _doubt_of_a_name(name, term, sides[0], texts)):
        return doubt
    is_for_its_effect = term.operator.endswith("!") and is_listed(term, "keep-in-place")
    return (
        "" if is_member(term) or is_for_its_effect or is_listed(term, "keep", "take-apart", "sum-up") else unshown(term)
    )


def _emptied(term: Term) -> str:
    if name := _name_chosen(term):
        return f"none of the baseline's numbers lies under `{name}`"
    return _NONE_LEFT.format("the choice of a part" if term.operator.startswith("[]") else f"`{name_of(term)}`")


def _name_chosen(term: Term) -> str | None:
    is_by_key = term.operator in BY_KEY and len(term.operands) > 1
    return term.operator[1:] if is_member(term) else known_text(term.operands[1]) if is_by_key else None


def _doubt_of_a_name(name: str, term: Term, whole: Data, texts: Texts) -> str:
    owner, held = term.operands[0], [texts(each) or "" for each in whole.intact if each.is_baseline]
    if not (held and all(held)):
        return ""
    # R, and Python's `get`, give nothing for a name that is not there.
    is_silent = type(owner) is Unknown and not owner.term and (term.operator == ".get" or not owner.maker)
    if not is_silent or _MADE_UP.fullmatch(name) or any(_letters(name.removeprefix("X")) in _letters(t) for t in held):
        return ""
    return f"the baseline has nothing under the name {name}, so both sides may be empty"


@lru_cache(16)
def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text)


def _suffixes(term: Term | None) -> tuple[str, ...]:
    """Those that the last join gives the columns which both tables have. R gives nothing for a misspelt name."""
    while term and not is_listed(term, "join"):
        term = term_of(term.operands[0]) if term.operands else None
    given = [value for key, value in (keywords_of(term) if term else {}).items() if key.startswith("suffix")]
    return tuple(text.rpartition(HOLE)[2] for value in given for text in texts_in(value)) or ("",)


def are_twins(operands: Sequence[Value], whole: Data) -> bool:
    """Two columns of a joined table that are one column of results with different suffixes."""
    terms = [term for each in operands[:2] if (term := term_of(each))]
    names = {name for term in terms if (name := _name_chosen(term))}
    if len(names) != 2 or not all(name.endswith(_suffixes(terms[0])) for name in names):
        return False
    stem = Text(common_shape(list(map(Text, names))).text.partition(HOLE)[0].rstrip("._"))
    found = ((each, each.position(stem, each.width)) for each in whole.left)
    return any(at is not None and not each.columns([at]).is_blank for each, at in found)
