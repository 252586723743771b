"""What a value that the interpreter has worked out says of a comparison.

A difference counts as noticed only along operations that are known to keep it. Any other leaves a doubt.
"""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from reprolint.checks.verification.baselines import Texts, are_twins, carried, filtered, freshly_read
from reprolint.checks.verification.dependence import NOTHING, Data, Form, compared, joined
from reprolint.checks.verification.differences import chosen, of_findings, one_of
from reprolint.checks.verification.excerpts import Excerpt
from reprolint.checks.verification.frames import are_misaligned
from reprolint.checks.verification.operations import is_listed, name_of
from reprolint.checks.verification.tolerances import with_tolerance
from reprolint.interpreter.values import Items, OneOf, Record, Sources, Term, Unknown, Value, plain, present

_FORMS: dict[str, Form] = {
    **{"==": "match", "approx": "match", "report": "report", "!=": "gap", "folders": "folders"},
    **dict.fromkeys(("differences", "lines-that-differ"), "gap"),
    **{"-": "signed", "/": "ratio", "<": "below", "<=": "below", ">": "above", ">=": "above"},
}
_MIRRORED: dict[Form, Form] = {"below": "above", "above": "below"}


class Senses:
    def __init__(
        self,
        of_sources: Callable[[Sources], Data],
        texts: Texts,
        as_read: Callable[[Value], tuple[Excerpt, ...]],
        has_labels: Callable[[Value], bool],
    ) -> None:
        self._of_sources, self._texts, self._as_read, self._has_labels = of_sources, texts, as_read, has_labels
        self._known: dict[int, tuple[Value, Data]] = {}

    def __call__(self, value: Value) -> Data:
        if not (value := plain(value)).sources:
            return NOTHING
        if id(value) not in self._known:
            # Keeping the value keeps its id its own.
            self._known[id(value)] = value, self._worked_out(value)
        return self._known[id(value)][1]

    def _worked_out(self, value: Value) -> Data:
        own = self._of_sources(value.sources)
        if type(value) is Unknown and value.term:
            found = self._of_term(value.term)
            is_shape = found is NOTHING and is_listed(value.term, "shape")
            # The length of an old output is no new result.
            return found if is_shape else replace(found, computed=None if own.holds_old_output else own.computed)
        if not (parts := _parts(value)):
            return freshly_read(value, replace(own, left=self._as_read(value)), self._texts)
        whole = joined(map(self, parts))
        if not whole.pairs:
            return replace(
                own, intact=whole.intact, doubt=whole.doubt, left=tuple(each.rearranged for each in whole.left)
            )
        whole = one_of(parts, list(map(self, parts))) if type(value) is OneOf else whole
        is_a_list = whole.form == "match" and type(value) is not OneOf
        return replace(joined([own, whole]), form="matches" if is_a_list else whole.form, is_keyed=False)

    def _of_term(self, term: Term) -> Data:
        sides = [self(each) for each in term.operands]
        if term.operator == "if":
            return chosen(term.operands, sides)
        if term.operator == "filtered":
            is_a_finding = bool(sides[0].pairs)
            return chosen(term.operands[:3], sides[:3]) if is_a_finding else filtered(term, sides[3], self._excerpts)
        if term.operator == "either":
            found = joined(sides)
            lost = NOTHING.files.union(*(side.files - side.intact for side in sides if side.doubt))
            is_lenient = found.is_lenient or len({side.pairs for side in sides}) > 1
            return replace(found, intact=found.intact - lost, is_lenient=is_lenient)
        if any(side.pairs for side in sides):
            return with_tolerance(of_findings(term, sides), term, sides, self._texts)
        if (form := _FORMS.get(name_of(term))) and (found := compared(sides)).pairs:
            if all(side.holds_both for side in sides[:2]) and are_twins(term.operands, sides[0]):
                found = replace(found, doubt="")
            if are_misaligned(term, self._has_labels):
                found = replace(
                    found, doubt="the rows of the two sides have different labels, so every difference may be NaN"
                )
            form = form if sides[0].fresh else _MIRRORED.get(form, form)
            return with_tolerance(replace(found, form=form), term, sides, self._texts)
        return carried(term, sides, self._texts, self._excerpts)

    def _excerpts(self, value: Value) -> Sequence[Excerpt]:
        return self(value).left


def _parts(value: Value) -> Sequence[Value]:
    if type(value) is Record:
        return [present(entry) for _, entry in value.entries]
    return value.values if type(value) is Items else value.options if type(value) is OneOf else ()
