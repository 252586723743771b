"""The rules across the claims, evidence and replications of one folder."""

import posixpath
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta

from reprolint.model.results import Finding
from reprolint.model.wording import did_you_mean
from reprolint.records.document import Node, quoted
from reprolint.records.files import PROBLEM, RecordFile
from reprolint.records.hashing import sha256

NO_DIVERGENCE = "No divergence detected."

_SAYS_NONE = re.compile(
    r"(there (was|were|is|are) )?(no (divergence|difference|deviation|discrepanc(y|ie))s?|none|nothing|n/?a|-)"
    r"( (was|were))?( (detected|found|observed|noted|seen|diverged|differed))?\W*",
    re.IGNORECASE,
)
_PLACEHOLDER = re.compile(
    r"^(\w+[:-]\s*)?(.)\2*$|placeholder|todo|tbd|unknown|pending|xxxx|\.\.\.|<.*>|deadbeef|a1b2c3d4|12345678|"
    # The hash of nothing, which a pipe gives when its input is missing.
    + sha256([]),
    re.IGNORECASE,
)


def check(files: Sequence[RecordFile]) -> Iterator[Finding]:
    folders: dict[str, list[RecordFile]] = {}
    for file in files:
        if file.kind.pack_files:
            folders.setdefault(file.folder, []).append(file)
    for members in folders.values():
        yield from _Pack(members).findings()


class _Pack:
    def __init__(self, files: list[RecordFile]) -> None:
        self.files = files
        self.id = files[0].pack
        usually_named = sum(posixpath.basename(file.path) in file.kind.pack_files for file in files)
        self.is_whole = self.id is not None or usually_named > 1
        """Otherwise these are loose records, and what they refer to may be elsewhere."""
        self.claims, self.evidence, self.replications = map(self._by_id, ("claim", "evidence", "replication"))

    def findings(self) -> Iterator[Finding]:
        for kind in ("claim", "evidence", "replication"):
            groups = [self._records(kind)] if self.is_whole else [file.records for file in self._files(kind)]
            for records in groups:
                yield from repeats((record["id"] for record in records), "record-id-repeated", f"another {kind} record")
            yield from (each for record in self._records(kind) for each in _future_dates(record))
        yield from self._problem_ids()
        for claim in self._records("claim"):
            yield from self._claim(claim)
            if self.replications is not None:
                yield from self._replications_of(claim, self.replications)
        for replication in self._records("replication"):
            yield from _divergence(replication)
            yield from self._against_claim(replication)
            if _PLACEHOLDER.search((digest := replication["input_hash"]).text or ""):
                yield digest.finding("input-hash-placeholder", f"`input_hash` is {quoted(digest.text)}, a placeholder")

    def _files(self, kind: str) -> list[RecordFile]:
        return [file for file in self.files if file.kind.name == kind]

    def _records(self, kind: str) -> list[Node]:
        return [record for file in self._files(kind) for record in file.records]

    def _by_id(self, kind: str) -> dict[str, Node] | None:
        """None when it cannot be told which records of this kind there are."""
        files, records = self._files(kind), self._records(kind)
        if not (files or self.is_whole) or not all(file.document.complete for file in files):
            return None
        if not all(record["id"].text for record in records):
            return None
        return {record["id"].raw: record for record in reversed(records)}

    def _problem_ids(self) -> Iterator[Finding]:
        ids = [record["problem_id"] for record in (*self._records("claim"), *self._records("evidence"))]
        if self.id is None or self.id.text is None:
            if ids:
                why = f"there is no {PROBLEM} beside it" if self.id is None else f"{PROBLEM} gives no readable `id`"
                yield ids[0].finding("pack-not-whole", f"`problem_id` is not checked, because {why}")
            return
        for node in ids:
            if node.text not in (None, self.id.text):
                message = f"`problem_id` is {quoted(node.text)}, but this pack is {quoted(self.id.text)}"
                yield node.finding("problem-id-differs", message, None, self.id.location)

    def _claim(self, claim: Node) -> Iterator[Finding]:
        if self.evidence is None:
            yield from self._unchecked(claim["evidence"], "evidence")
        for cited in claim["evidence"]:
            if self.evidence is not None and cited.text is not None and cited.text not in self.evidence:
                yield _unknown(cited, "evidence-not-found", "evidence record", self.evidence)
        reviewers = claim["review_required"]
        roles = [role.text for role in reviewers]
        if claim["safety_level"].text == "high" and roles and all(roles) and "red-team-reviewer" not in roles:
            message = '`safety_level` is "high", but `review_required` does not list "red-team-reviewer"'
            yield reviewers.finding("red-team-review-missing", message)
        if self.replications is None and claim["status"].text == "replicated":
            yield from self._unchecked(claim["status"], "replication")

    def _replications_of(self, claim: Node, replications: dict[str, Node]) -> Iterator[Finding]:
        if (name := claim["id"].text) is None:
            return
        for entry in filter(lambda entry: entry.text is not None, claim["replication_records"]):
            if entry.raw not in replications:
                yield _unknown(entry, "replication-link-broken", "replication", replications)
            elif (back := replications[entry.raw]["claim_id"]).text not in (None, name):
                message = f"the replication {quoted(entry.text)} is of the claim {quoted(back.text)}, not of this one"
                yield entry.finding("replication-link-broken", message, None, back.location)
        if (status := claim["status"]).text != "replicated":
            return
        own = [each for each in self._records("replication") if each["claim_id"].text in (None, name)]
        if not any(each["result"].text in (None, "confirmed") and not _is_own(each, claim) for each in own):
            message = '`status` is "replicated", but no replication by someone else has the result "confirmed"'
            yield status.finding("replicated-without-confirmation", message)
        for failed in (each for each in own if each["result"].text == "failed" and each["claim_id"].text):
            message = f'`status` is "replicated", though the replication {quoted(failed["id"].text)} failed'
            yield status.finding("replicated-despite-failure", message, None, failed["result"].location)

    def _against_claim(self, replication: Node) -> Iterator[Finding]:
        named = replication["claim_id"]
        if self.claims is None:
            yield from self._unchecked(named, "claim")
        elif claim := self.claims.get(named.text or ""):
            if _is_own(replication, claim):
                replicator = replication["replicator"]
                message = f"the replicator {quoted(replicator.text)} is also the claim's submitter"
                yield replicator.finding("replication-not-independent", message, None, claim["submitter"].location)
            day, created = replication["replication_date"], claim["created_date"]
            if day.text and created.text and day.text < created.text:
                message = f"the replication is dated {day.text}, before the claim was created on {created.text}"
                yield day.finding("replication-predates-claim", message, None, created.location)
        elif named.text is not None:
            yield _unknown(named, "claim-not-found", "claim", self.claims)

    def _unchecked(self, node: Node, kind: str) -> Iterator[Finding]:
        if not self._files(kind):
            yield node.finding("pack-not-whole", f"{node.label} is not checked, because no {kind} file is beside it")


def repeats(nodes: Iterable[Node], rule: str, other: str) -> Iterator[Finding]:
    seen: dict[str, Node] = {}
    for node in nodes:
        if node.text is not None and (first := seen.setdefault(node.text, node)) is not node:
            place = f"line {first.location.line}" if first.document is node.document else str(first.location)
            message = f"{node.label} is {quoted(node.text)}, which {other} has too ({place})"
            yield node.finding(rule, message, None, first.location)


def _unknown(node: Node, rule: str, noun: str, known: Iterable[str]) -> Finding:
    return node.finding(rule, f"no {noun} in this pack has the id {quoted(node.raw)}{did_you_mean(node.raw, known)}")


def _is_own(replication: Node, claim: Node) -> bool:
    names = replication["replicator"].text, claim["submitter"].text
    folded = ["".join(unicodedata.normalize("NFKC", name).casefold().split()).lstrip("@") for name in names if name]
    return len(folded) == 2 and folded[0] == folded[1]


def _future_dates(record: Node) -> Iterator[Finding]:
    # It may be tomorrow already where the record was written.
    latest = (date.today() + timedelta(days=1)).isoformat()
    for key, node in record.members().items():
        if key.endswith(("_date", "_updated")) and (node.text or "") > latest:
            yield node.finding("date-in-the-future", f"{node.label} is {node.text}, which has not come yet")


def _divergence(replication: Node) -> Iterator[Finding]:
    node, result = replication["divergence"], replication["result"].text
    if node.text is None:
        return
    text = " ".join(node.text.split())
    if not text:
        yield node.finding("divergence-not-stated", "`divergence` is blank")
    elif result not in (None, "confirmed") and _SAYS_NONE.fullmatch(text):
        message = f"`result` is {quoted(result)}, but `divergence` says that there was none"
        yield node.finding("divergence-not-stated", message, "Say what differed, and by how much.")
    elif result == "confirmed" and text != NO_DIVERGENCE:
        message = f'`result` is "confirmed", but `divergence` is {quoted(text)}, not "{NO_DIVERGENCE}"'
        yield node.finding("confirmed-with-divergence", message)
