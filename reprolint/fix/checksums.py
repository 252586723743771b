"""Adds the committed inputs that have no hash to SHA256SUMS. A line that is there is never touched."""

import re
from contextlib import suppress
from itertools import filterfalse

from reprolint.checks.data.inputs import SOURCES, inputs
from reprolint.checks.data.made import Made
from reprolint.checks.data.model import Read, Write
from reprolint.fix.options import Options, known
from reprolint.fix.plan import Plan
from reprolint.model.location import Location
from reprolint.model.wording import listed
from reprolint.records.hashing import sha256
from reprolint.support.errors import UnreadableError

_PATH = "SHA256SUMS"
_MEANT_TO_CHANGE = re.compile(rf"{known('output-folders')}|.+\.(ya?ml|toml|ini|cfg)", re.IGNORECASE)


def record(plan: Plan, _: Options) -> None:
    found, sums = inputs(plan.project), {}
    named = {checksum.path.removeprefix("./") for checksum in found.checksums}
    events = (event for source in SOURCES for event in source(plan.project))
    made = Made(plan.project, [event for event in events if isinstance(event, Write)])
    for path in filterfalse(_MEANT_TO_CHANGE.fullmatch, found.without_sums()):
        if made.surely(read := Read(path, Location(path))) or made.likely(read):
            continue
        # A file that is about to change, or is not yet settled in a commit, is no baseline.
        is_settled = plan.snapshot.entries[path].state != "modified" if path not in plan.files else False
        if is_settled and path not in (_PATH, *named) and path.isprintable() and "\\" not in path:
            with suppress(UnreadableError):
                sums[path] = sha256(plan.snapshot.chunks(path))
    if sums:
        lines = "".join(f"{digest}  {path}\n" for path, digest in sums.items())
        plan.propose(plan.extended(_PATH, lines), f"{_PATH}: the SHA-256 of {listed(sums, 3)}")
