"""The kinds of record, and how a file's contents show its kind."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any

from msgspec import Struct

from reprolint.readers.text import decode
from reprolint.support.resources import SCHEMAS, load


class Kind(Struct, frozen=True):
    name: str
    """For `--kind`, and of its file in schemas/."""
    title: str
    marks: tuple[str, ...] = ()
    """Top-level keys that few other files have. A record shows at least three, so give four or more."""
    rules: str | None = None
    """A module, named from this package. Its `check(files)` gets every RecordFile at hand and yields findings."""
    pack_files: tuple[str, ...] = ()
    """In a claim pack, files of these names are of this kind whatever they hold."""
    of_attempts: bool = False
    """One of our own formats, whose first mark holds its version. An audit passes over them."""

    @property
    def schema(self) -> Any:
        return load(SCHEMAS / f"{self.name}.schema.json")

    @property
    def record_schema(self) -> Any:
        """Where a file may hold a list of records, the schema of one."""
        return self.schema.get("$defs", {}).get("record", self.schema)


KINDS = {
    kind.name: kind
    for kind in (
        Kind(
            "claim",
            "claims",
            ("problem_id", "kill_condition", "review_required", "safety_level", "submitter"),
            "packs",
            ("claims.json",),
        ),
        Kind(
            "evidence",
            "evidence",
            ("problem_id", "evidence_type", "source_date", "access_date"),
            "packs",
            ("evidence.json",),
        ),
        Kind(
            "replication",
            "replications",
            ("claim_id", "replicator", "replication_date", "input_hash", "divergence"),
            "packs",
            ("replication.json", "replications.json"),
        ),
        Kind("manifest", "claim manifest", ("spec_version", "claim_id", "entrypoint", "targets"), "manifests"),
        Kind("results", "results"),
        Kind("codecheck", "CODECHECK configuration", rules="codecheck"),
        Kind("run", "run record", ("spec_version", "claim_id", "input_hashes", "output_hashes", "comparisons"), "runs"),
        *(
            Kind(name, title, tuple(marks.split()), ".attempts.rules", of_attempts=True)
            for name, title, marks in (
                ("plan", "plan", "plan_version paper rerun_rule claims"),
                ("log", "log of an attempt", "log_version seq actor previous"),
                ("attempt", "report of an attempt", "attempt_version head most_runs assurance"),
                ("bundle", "list of a bundle's contents", "bundle_version attempt head contents"),
                ("release-record", "release record", "release_version notices release_date reply"),
                ("ledger", "ledger", "ledger_version built_on unreleased papers"),
                ("ledger-claims", "list of a ledger's claims", "ledger_claims_version built_on released_claims"),
                ("ledger-files", "list of a ledger's files", "ledger_files_version built_on released_files"),
            )
        ),
    )
}

HEAD = 2**16
"""The bytes of a file in which its first record shows its marks."""

PROMISING = re.compile(r"claim|evidence|replicat|manifest|result|dotlab|dotsci|(?<![a-z])(re)?runs?(?![a-z])", re.I)
"""In the path of a file that is worth opening where not all can be."""

_KEY = re.compile(r"""(?<![\w-])([A-Za-z][\w -]{1,30})["'”’]?[ \t]*:""")


def kind_of_head(head: bytes, *, named: bool = False) -> Kind | None:
    """The kind that a file may be, going by a search of its first bytes. Most files need no closer look."""
    folded = _folded(text := decode(head[:HEAD]))
    if all(sum(_folded(mark) in folded for mark in kind.marks) < _marks_needed(named) for kind in KINDS.values()):
        return None
    return _best(_KEY.findall(text), named, own_keys=False)


def kind_of(data: Any, *, named: bool = False) -> Kind | None:
    """A file that the user `named` as a record is recognised on less."""
    records = (record for record in (data[:20] if isinstance(data, list) else [data]) if isinstance(record, dict))
    return next(filter(None, (_best(record, named, own_keys=True) for record in records)), None)


def _best(written: Iterable[str], named: bool, own_keys: bool) -> Kind | None:
    """`own_keys` says that the keys are those of one record's top level, so that foreign ones count against it."""
    keys = {_folded(key) for key in written}
    shares = {}
    for kind in KINDS.values():
        if len(keys.intersection(map(_folded, kind.marks))) >= _marks_needed(named):
            if kind.of_attempts and not named and _folded(kind.marks[0]) not in keys:
                continue
            required, known = _fields(kind)
            share = len(keys & required) / len(required)
            if (named or share > 0.6) and (not own_keys or len(keys & known) > 0.6 * len(keys)):
                shares[kind] = share
    return max(shares, key=shares.__getitem__, default=None)


def _marks_needed(named: bool) -> int:
    return 2 if named else 3


@cache
def _fields(kind: Kind) -> tuple[frozenset[str], frozenset[str]]:
    schema = kind.record_schema
    return frozenset(map(_folded, schema["required"])), frozenset(map(_folded, schema["properties"]))


def _folded(key: str) -> str:
    return key.lower().replace("_", "").replace("-", "").replace(" ", "")
