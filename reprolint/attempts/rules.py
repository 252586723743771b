"""What plans, logs and release records must hold beyond their schemas."""

import re
from collections.abc import Iterator, Sequence

from reprolint.attempts.log import link_fault
from reprolint.model.results import Finding
from reprolint.records.document import Node, quoted
from reprolint.records.files import RecordFile
from reprolint.records.manifests import leaves_its_folder, tolerance_faults
from reprolint.records.packs import repeats
from reprolint.records.tolerance import target_at

_INVALID = "record-field-invalid"


def check(files: Sequence[RecordFile]) -> Iterator[Finding]:
    for file in files:
        if rules := _RULES.get(file.kind.name):
            yield from rules(file)


def _plan(file: RecordFile) -> Iterator[Finding]:
    claims = file.root["claims"]
    yield from repeats((claim["id"] for claim in claims), "name-repeated", "another claim")
    for path in (*file.root["drivers"], *(claim["extract"]["file"] for claim in claims)):
        if leaves_its_folder(path.text or ""):
            message = f"{path.label} is {quoted(path.text)}, which leads out of the folder in which a run starts"
            yield path.finding("path-leaves-folder", message, "Write the path from that folder.")
    for claim in claims:
        for node in (claim["id"], claim["source"], claim["tolerance"]["reason"]):
            if node.text and not node.text.strip():
                yield node.finding(_INVALID, f"{node.label} is blank")
        yield from _tolerance(claim)
        rule = claim["extract"]
        if isinstance(rule.value, dict) and all(each.value is not None for each in rule.members().values()):
            yield from _extraction(rule)


def _tolerance(claim: Node) -> Iterator[Finding]:
    node, published = claim["tolerance"]["value"], claim["published"].number
    kind, value = claim["tolerance"]["type"].text, node.number
    if published is None or value is None:
        return
    if (kind == "at_most" and published > value) or (kind == "at_least" and published < value):
        message = f"the published value {published} is itself not {kind.replace('_', ' ')} {value}"
        yield node.finding(_INVALID, message, "Give the bound itself, not its distance from the published value.")
    elif kind in ("absolute", "relative") and value < 0:
        yield node.finding(_INVALID, f"{node.label} is {value}; the width of a band must be 0 or more")
    elif target := target_at(claim, "id"):
        yield from tolerance_faults(claim["tolerance"], target)


def _extraction(rule: Node) -> Iterator[Finding]:
    ways = [key for key in ("key", "pattern", "row", "column") if key in rule.raw]
    if ways not in (["key"], ["pattern"], ["row", "column"]):
        has = " and ".join(f"`{key}`" for key in ways) or "no rule"
        yield rule.finding(
            _INVALID, f"`extract` has {has}; it needs a `key`, or a `pattern`, or a `row` and a `column`"
        )
    if "file" in rule.raw and "stream" in rule.raw:
        yield rule["stream"].finding(_INVALID, "`extract` has both a `file` and a `stream`", "Keep one.")
    if "occurrence" in rule.raw and "pattern" not in rule.raw:
        yield rule["occurrence"].finding(_INVALID, "`occurrence` goes only with a `pattern`", "Remove it.")
    if fault := pattern_fault(rule["pattern"].text or "()"):
        yield rule["pattern"].finding(_INVALID, f"`pattern` {fault}", 'Write it like "gain: (\\\\S+)".')


def pattern_fault(pattern: str) -> str | None:
    if "\b" in pattern:
        return "holds a backspace; in JSON, \\b is written \\\\b"
    if re.search(r"\[:\w+:\]", pattern):
        return "has a class such as [:digit:], which Python's regular expressions lack"
    try:
        groups = re.compile(pattern).groups
    except (re.error, OverflowError, RecursionError) as error:
        return f"is not a regular expression: {error}"
    return None if groups == 1 else f"has {groups} groups in brackets and needs one, around the number"


def _release_record(file: RecordFile) -> Iterator[Finding]:
    reply = file.root["reply"]
    status, given = reply["status"].text, [key for key in ("text", "url") if reply[key].raw is not None]
    if status == "received" and not given:
        yield reply["text"].finding("record-field-missing", "a reply that was received needs its `text` or `url`")
    elif status in ("none", "awaited") and given:
        message = f"`reply.status` is {quoted(status)}, but the reply has a `{given[0]}`"
        yield reply["status"].finding(_INVALID, message, 'Write "received".')
    if reply["url"].text and not re.match(r"https?://", reply["url"].raw, re.IGNORECASE):
        yield reply["url"].finding(_INVALID, "`reply.url` must start with https:// or http://")


def _log(file: RecordFile) -> Iterator[Finding]:
    before = None
    for event in () if file.faults or not isinstance(file.root.raw, list) else file.records:
        if fault := link_fault(event.raw, before):
            yield event.finding(_INVALID, f"the event {fault}", "Restore the log; it cannot be mended by hand.")
        before = event.raw


_RULES = {"plan": _plan, "release-record": _release_record, "log": _log}
