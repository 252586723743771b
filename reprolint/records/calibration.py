"""How far honest re-runs of one claim vary. It is evidence for choosing a tolerance, and changes none."""

from collections.abc import Sequence
from decimal import Decimal

from msgspec import Struct

from reprolint.records.document import Node
from reprolint.records.files import RecordFile
from reprolint.records.runs import COMPARED, rerun_value
from reprolint.records.tolerance import EXACT, Target, target_at
from reprolint.support.errors import UsageError

ENOUGH_RUNS = 5


class Spread(Struct, frozen=True):
    target: Target
    values: tuple[Decimal | None, ...]

    @property
    def matches(self) -> int:
        return sum(map(self.target.matches, self.values))

    @property
    def verdict(self) -> str:
        return {0: "stable_miss", len(self.values): "stable_match"}.get(self.matches, "unstable")

    @property
    def suggestion(self) -> Decimal | None:
        """Twice the largest deviation from the published value, as an absolute tolerance."""
        deviations = [self.target.difference(value).copy_abs() for value in self.values if value is not None]
        return EXACT.multiply(max(deviations), 2) if deviations else None


def calibrate(files: Sequence[RecordFile]) -> list[Spread]:
    if len({file.path for file in files}) < max(len(files), 2):
        raise UsageError("Calibration needs two or more run records, each named once.")
    for index, file in enumerate(files):
        if file.root["outcome"].text not in COMPARED or not _targets(file.root):
            raise UsageError(
                f"{file.path} compared nothing (its outcome is {file.root['outcome'].text}); leave it out."
            )
        for earlier in files[:index]:
            if what := _difference(earlier.root, file.root):
                raise UsageError(f"{earlier.path} and {file.path} are not runs of one manifest: {what} differs.")
    values = [{each["name"].raw: rerun_value(file.root, each) for each in file.root["comparisons"]} for file in files]
    return [Spread(target, tuple(run[target.name] for run in values)) for target in _targets(files[0].root)]


def _targets(run: Node) -> list[Target]:
    return list(filter(None, map(target_at, run["comparisons"])))


def _difference(one: Node, other: Node) -> str | None:
    """The seed may differ: varying it is one way to see the noise."""
    shared = one["input_hashes"].raw.keys() & other["input_hashes"].raw.keys()
    same = {
        "the claim": one["claim_id"].raw == other["claim_id"].raw,
        "the image": one["environment"]["image_digest"].raw == other["environment"]["image_digest"].raw,
        "a dataset": all(one["input_hashes"][name].raw == other["input_hashes"][name].raw for name in shared),
        "a target or its tolerance": set(_targets(one)) == set(_targets(other)),
    }
    return next((what for what, is_same in same.items() if not is_same), None)
