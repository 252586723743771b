"""Whether a manifest's targets were changed once results were known. Only the git history can tell."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from difflib import SequenceMatcher
from functools import cache

from msgspec import Struct

from reprolint.model.results import Finding
from reprolint.records.document import Document, Node, quoted
from reprolint.records.files import RecordFile, are_results_of, load
from reprolint.records.kinds import PROMISING, kind_of
from reprolint.records.runs import rerun_value
from reprolint.records.tolerance import Target, target_at
from reprolint.snapshot.base import FileChange, History

_MOST_VERSIONS = 3000
_RESULTS = re.compile(r"(^|/)[^/]*results?[^/]*$", re.IGNORECASE)


class _Edit(Struct, frozen=True):
    commit: str | None
    """None for what is not committed yet."""
    before: Node
    after: Node


class _Result(Struct, frozen=True):
    change: FileChange
    values: dict[str, Decimal]


class Past:
    """The versions of a repository's records. Paths are from its root."""

    def __init__(self, history: History, head: str, records: Sequence[str]) -> None:
        self.history, self.head, self.records = history, head, frozenset(records)
        changes = history.changes(head, ".json")
        self.gap = "this is a shallow clone" if history.shallow else "git cannot list it" if changes is None else None
        """Why part of the history cannot be seen."""
        self.changes = changes or ()
        self.read = cache(self._read)
        self.precedes = cache(lambda one, other: other in (None, one) or bool(history.is_ancestor(one, other)))
        self._count = 0

    def _read(self, blob: str) -> Document:
        self._count += 1
        if self._count > _MOST_VERSIONS:
            self.gap = self.gap or f"it holds more than {_MOST_VERSIONS:,} versions of files that could be records"
            return Document("")
        document = load(blob, self.history.chunks)
        if any("missing from this clone" in fault.message for fault in document.faults):
            self.gap = self.gap or "this is a partial clone"
        return document

    def findings(self, file: RecordFile, path: str, is_alone: bool) -> Iterator[Finding]:
        """`is_alone` says that the repository has no other manifest to which a results file could belong."""
        versions = self._versions(file.root, path)
        edits = list(self._edits(versions, file.root))
        results = list(self._results(file, path, versions, is_alone)) if edits else []
        for node in file.root["targets"]:
            yield from self._moved(node, edits, results)
        yield from self._dropped(file.root, edits, results)
        if self.gap:
            message = f"part of the history is hidden, as {self.gap}, so a target changed after a result may go unseen"
            yield file.root["targets"].finding("history-hidden", message)

    def _versions(self, current: Node, path: str) -> list[FileChange]:
        """Newest first. A file that is gone is an earlier name of the manifest if it was the same claim."""
        paths, claims = {path}, {current["claim_id"].text}
        added: dict[str, Node] = {}
        latest = {change.path: change for change in reversed(self.changes)}
        # Within a commit, what it added must be known before what it removed is looked at.
        order = {change.commit: index for index, change in enumerate(self.changes)}
        for change in sorted(self.changes, key=lambda change: (order[change.commit], change.after is None)):
            if change.path in paths and change.after:
                claims.add((root := self.read(change.after).root)["claim_id"].text)
                added.update({} if change.before else {change.commit: root})
            elif change is latest[change.path] and change.path not in self.records:
                is_near = change.commit in added or PROMISING.search(change.path)
                old = self.read(change.after or change.before or "") if is_near else Document("")
                # A manifest that is still committed can only be an earlier name of one that is not committed yet.
                if _is_a(old, "manifest") and (not change.after or path not in latest):
                    renamed = change.commit in added and _names(old.root) == _names(added[change.commit])
                    paths.update([change.path] if renamed or old.root["claim_id"].text in claims else [])
        return [change for change in self.changes if change.path in paths and change.after]

    def _edits(self, versions: list[FileChange], current: Node) -> Iterator[_Edit]:
        """Newest first. A version that was only ever a broken file is passed over."""
        sound = [each for each in versions if _names(self.read(each.after or "").root)]
        if sound and _targets(newest := self.read(sound[0].after or "").root) != _targets(current):
            yield _Edit(None, newest, current)
        for index, change in enumerate(sound):
            before = change.before if change.before and _names(self.read(change.before).root) else None
            earlier = (each.after for each in sound[index + 1 :] if self.precedes(each.commit, change.commit))
            if before := before or next(earlier, None):
                yield _Edit(change.commit, self.read(before).root, self.read(change.after or "").root)

    def _results(self, file: RecordFile, path: str, versions: list[FileChange], is_alone: bool) -> Iterator[_Result]:
        """Oldest first."""
        manifests = [file.document, *(self.read(change.after or "") for change in versions)]
        claims = {manifest.root["claim_id"].text for manifest in manifests}
        homes = tuple(posixpath.join(posixpath.dirname(each), "") for each in (path, *(v.path for v in versions)))
        for change in reversed(self.changes):
            if not change.after or not (change.path in self.records or PROMISING.search(change.path)):
                continue
            document = self.read(change.after)
            if _is_a(document, "run"):
                run = document.root
                found = {each["name"].text or "": rerun_value(run, each) for each in run["comparisons"]}
                is_ours = run["claim_id"].text in claims
            else:
                found = {name: node.number for name, node in document.root.members().items()}
                is_ours = bool(_RESULTS.search(change.path)) and (is_alone or change.path.startswith(homes))
                is_ours = is_ours and any(are_results_of(document, manifest) for manifest in manifests)
            if is_ours:
                yield _Result(change, {name: value for name, value in found.items() if value is not None})

    def _moved(self, node: Node, edits: list[_Edit], results: list[_Result]) -> Iterator[Finding]:
        if (now := target_at(node)) is None:
            return
        names, late = [now.name], []
        steps = []
        for edit in edits:
            after = next((each for each in _targets(edit.after) if each.name in names), None)
            if after and (before := _earlier_self(after, edit)):
                names.append(before.name)
                steps += [] if _same(before, after) else [(edit.commit, before)]
        seen = [(each.change, each.values[name]) for each in results for name in set(names) & each.values.keys()]
        for commit, before in steps:
            if known := [(change, value) for change, value in seen if self.precedes(change.commit, commit)]:
                late.append((commit, before, known))
        # A change that was taken back leaves the claim as it stood.
        if not late or _same(then := late[-1][1], now):
            return
        commit, _, known = late[-1]
        first = known[0][0]
        when = _when(commit) + (" and later" if late[1:] else "")
        recorded = "in the very commit that" if commit == first.commit else f"after commit {first.commit[:10]}"
        renamed = f", once {quoted(then.name)}," if then.name != now.name else ""
        message = f"{quoted(now.name)}{renamed} went from {then} to {now} {when}, {recorded} recorded its first result"
        message += f" ({first.path})"
        turned = [value for *_, known in late for _, value in known if now.matches(value) and not then.matches(value)]
        message += f"; this turned the result {turned[-1]} from a miss into a match" if turned else ""
        yield node["tolerance" if then.published == now.published else "published"].finding(
            "target-changed-after-result", message
        )

    def _dropped(self, current: Node, edits: list[_Edit], results: list[_Result]) -> Iterator[Finding]:
        """Removing a target that missed does the same as widening its tolerance."""
        told = _names(current)
        for edit in edits:
            kept = _names(edit.after) | {old.name for new in _targets(edit.after) if (old := _earlier_self(new, edit))}
            for target in (each for each in _targets(edit.before) if each.name not in kept | told):
                known = [r for r in results if target.name in r.values and self.precedes(r.change.commit, edit.commit)]
                if known and not target.matches(value := known[-1].values[target.name]):
                    told.add(target.name)
                    change = known[-1].change
                    message = f"{quoted(target.name)} ({target}) was removed {_when(edit.commit)}, and commit "
                    message += f"{change.commit[:10]} records a miss for it, {value} ({change.path})"
                    remedy = "Restore the target, or say that it was removed wherever the result is reported."
                    yield current["targets"].finding("target-changed-after-result", message, remedy)


def _when(commit: str | None) -> str:
    return f"in commit {commit[:10]}" if commit else "in an edit that is not committed yet"


def _is_a(document: Document, kind: str) -> bool:
    return (found := kind_of(document.data, named=True)) is not None and found.name == kind


def _targets(manifest: Node) -> list[Target]:
    return [target for node in manifest["targets"] if (target := target_at(node))]


def _names(manifest: Node) -> set[str]:
    return {target.name for target in _targets(manifest)}


def _same(one: Target, other: Target) -> bool:
    return (one.published, one.width) == (other.published, other.width)


def _earlier_self(target: Target, edit: _Edit) -> Target | None:
    """The target of the same name, or the one that it plainly took the place of."""
    before = _targets(edit.before)
    if same := next((each for each in before if each.name == target.name), None):
        return same
    old, new = _sources(edit.before), _sources(edit.after)

    def likeness(then: Target, now: Target) -> float:
        """2 or more for the same value, or for two of these: the same source, a like name, a value within twofold."""
        names = SequenceMatcher(None, then.name.lower()[:200], now.name.lower()[:200]).ratio()
        low, high = sorted((then.published / 2, then.published * 2))
        signs = (old[then.name] and old[then.name] == new[now.name], names >= 0.6, low <= now.published <= high)
        return 3 * (then.published == now.published) + sum(map(bool, signs)) + names / 2

    best = max((each for each in before if each.name not in new), key=lambda each: likeness(each, target), default=None)
    if best is None or (score := likeness(best, target)) < 2:
        return None
    # Of several new targets, only the one most like it took its place.
    return None if any(likeness(best, each) > score for each in _targets(edit.after) if each.name not in old) else best


def _sources(manifest: Node) -> dict[str | None, str | None]:
    return {node["name"].text: node["source"].text for node in manifest["targets"]}
