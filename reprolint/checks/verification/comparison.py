"""A comparison that a job makes, and whether it sets a regenerated output against a committed baseline."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from reprolint.checks.verification.files import Content, Maker, Place
from reprolint.commands.model import Cause, Command
from reprolint.model.location import Location


class Comparison(Struct, frozen=True):
    command: Command
    location: Location
    what: str
    """The command or function, for messages."""
    baselines: tuple[str, ...] = ()
    makers: tuple[Maker, ...] = ()
    """What regenerated the outputs that it compares. Empty when it compares none."""
    fault: tuple[str, Cause] | None = None
    """The rule that it breaks, and how."""
    doubt: Cause | None = None
    masked: Cause | None = None
    skippable: Cause | None = None
    stands_for: str = ""
    """Set for a package's check or a site's build, which need no baseline: what it does, in words."""
    checked: tuple[Place, ...] = ()
    """The files that a list of sums names."""
    outputs: tuple[tuple[str, str], ...] = ()
    """Each baseline, with the path of the new file that is held against it, if there is one."""

    @property
    def is_sound(self) -> bool:
        return bool(self.makers) and not self.fault and not self.doubt


def made_by(command: Command, what: str) -> Comparison:
    return Comparison(command, command.location, what, masked=command.masked, skippable=command.skippable)


def of_pairs(comparison: Comparison, pairs: Iterable[tuple[Content | None, Content | None]]) -> Comparison:
    """Judge a comparison by what lies on its two sides, file by file."""
    sound: list[tuple[str, Content]] = []
    doubted: list[tuple[Content, Cause]] = []
    faults: list[tuple[str, Cause]] = []
    unseen = None
    for pair in pairs:
        for baseline, fresh in (pair, pair[::-1]):
            if fresh and fresh.partial and not (fresh.makers or fresh.committed):
                unseen = fresh.partial
            if fresh is None or not fresh.makers:
                continue
            if doubt := _doubt(baseline, fresh, comparison):
                doubted.append((fresh, doubt))
            elif baseline and baseline.committed and baseline.is_baseline:
                sound.append((baseline.committed, fresh))
            else:
                faults.append(_fault(baseline, comparison))
    if sound:
        makers = tuple(dict.fromkeys(maker for _, fresh in sound for maker in fresh.makers))
        outputs = tuple(sorted({(path, fresh.name) for path, fresh in sound}))
        return replace(comparison, baselines=tuple(dict(outputs)), makers=makers, outputs=outputs)
    if doubted:
        return replace(comparison, makers=doubted[0][0].makers, doubt=comparison.doubt or doubted[0][1])
    if unseen:
        return replace(comparison, doubt=comparison.doubt or unseen)
    return replace(comparison, fault=faults[0] if faults else None)


def _doubt(baseline: Content | None, fresh: Content, comparison: Comparison) -> Cause | None:
    if baseline is None or baseline.committed is None or baseline is fresh:
        return None
    if baseline.doubt:
        where = baseline.written.location if baseline.written else comparison.location
        return fresh.doubt or Cause(f"the baseline {baseline.committed} may have been overwritten", where)
    if baseline.committed in fresh.inputs:
        reason = f"{fresh.makers[0].path} reads {baseline.committed} before it writes, so it may only copy it"
        return Cause(reason, fresh.makers[0].command.location)
    return fresh.doubt or fresh.partial or baseline.partial


def _fault(baseline: Content | None, comparison: Comparison) -> tuple[str, Cause]:
    if baseline is None:
        reason = f"{comparison.what} has no committed file to compare the new outputs with"
        return "baseline-not-committed", Cause(reason, comparison.location)
    written = baseline.written or Cause("the job", comparison.location)
    reason = f"{comparison.what} compares new outputs with what {written.reason} wrote, not with a committed file"
    return "baseline-overwritten", Cause(reason, written.location)
