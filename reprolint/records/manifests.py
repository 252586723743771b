"""What a claim manifest must hold beyond its schema, as far as the file alone can show."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from reprolint.model.results import Finding
from reprolint.records.document import Node, quoted
from reprolint.records.files import RecordFile
from reprolint.records.packs import repeats
from reprolint.records.tolerance import EXACT, Target, target_at

_FULL_COMMIT = 40
_COUNT = re.compile(
    r"(^|_)(n|num|nobs|counts?|number|sample_?size|observations|obs|participants|subjects|patients|respondents|rows)(_|$)"
)
_NOT_A_COUNT = re.compile(r"(^|_)(mean|median|avg|average|rate|per|percent|pct|expected|estimated|effective|eff)(_|$)")


def check(files: Sequence[RecordFile]) -> Iterator[Finding]:
    for root in (file.root for file in files if file.kind.name == "manifest"):
        yield from _pins(root)
        for group in ("dataset", "target"):
            yield from repeats((item["name"] for item in root[f"{group}s"]), "name-repeated", f"another {group}")
        for node in (root["entrypoint"]["working_dir"], *(dataset["name"] for dataset in root["datasets"])):
            if leaves_its_folder(node.text or ""):
                message = f"{node.label} is {quoted(node.text)}, which leads out of the folder that a run is given"
                yield node.finding("path-leaves-folder", message)
        for dataset in root["datasets"]:
            if _lacks(dataset, "license"):
                message = f"the dataset {quoted(dataset['name'].text)} has no `license`"
                yield dataset["license"].finding("dataset-without-licence", message)
        for node in root["targets"]:
            if _lacks(node, "source"):
                message = f"the target {quoted(node['name'].text)} has no `source`"
                yield node["source"].finding("target-without-source", message)
            if target := target_at(node):
                yield from tolerance_faults(node["tolerance"], target)


def is_placeholder(digest: str) -> bool:
    return len(set(digest.rpartition(":")[2])) == 1


def leaves_its_folder(name: str) -> bool:
    return bool(re.match(r"[/\\]|[A-Za-z]:[/\\]", name)) or ".." in re.split(r"[/\\]", name)


def _lacks(record: Node, key: str) -> bool:
    """A key that is misspelt or has a faulty value has been reported already."""
    if not record["name"].text or any(member.value is None for member in record.members().values()):
        return False
    return not (record[key].text or "").strip()


def _pins(root: Node) -> Iterator[Finding]:
    commit = root["code"]["commit"]
    for node in (commit, root["environment"]["image_digest"], *(dataset["sha256"] for dataset in root["datasets"])):
        if node.text and is_placeholder(node.text):
            yield node.finding("hash-placeholder", f"{node.label} is a placeholder: every digit is {node.text[-1]}")
    if commit.text and len(commit.text) < _FULL_COMMIT and not is_placeholder(commit.text):
        message = f"`code.commit` has {len(commit.text)} of a commit id's {_FULL_COMMIT} digits"
        yield commit.finding("commit-abbreviated", message, f"Write what `git rev-parse {commit.text}` prints.")


def tolerance_faults(node: Node, target: Target) -> Iterator[Finding]:
    name, published, tolerance = quoted(target.name), target.published, target.tolerance
    exponent = int(published.as_tuple().exponent)
    rounding = Decimal(5).scaleb(exponent - 1)
    if _is_a_count(target):
        if tolerance.value:
            yield node.finding("count-with-tolerance", f"{name} is a count, but its tolerance is {tolerance}, not 0")
    elif tolerance.type == "relative" and not published:
        yield node.finding(
            "tolerance-relative-to-zero", f"{name} is published as {published}, so {tolerance} of it is 0"
        )
    # A whole number with no tolerance is meant to be exact.
    elif target.width < rounding and (exponent or tolerance.value):
        message = f"{name} is published as {published}, which is rounded by up to {rounding}, but its tolerance"
        yield node.finding("tolerance-below-rounding", f"{message} admits only {target.width}")
    if published and EXACT.multiply(target.width, 2) >= published.copy_abs():
        what = "twice and half" if target.width >= published.copy_abs() else "half"
        yield node.finding("tolerance-too-wide", f"{name} is {target}, which admits {what} the published value")


def _is_a_count(target: Target) -> bool:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", "_", target.name).lower()
    is_whole = target.published >= 0 and target.published == target.published.to_integral_value()
    return is_whole and bool(_COUNT.search(words)) and not _NOT_A_COUNT.search(words)
