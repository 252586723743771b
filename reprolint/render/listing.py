"""Findings as the formats for forges see them, whether they come from an audit or stand alone."""

from collections import Counter
from collections.abc import Iterator, Mapping
from hashlib import sha256

from msgspec import Struct, field

from reprolint.model.location import Excerpt, Location
from reprolint.model.report import Report
from reprolint.model.results import Finding
from reprolint.render import summary


class Listing(Struct, frozen=True):
    title: str
    findings: tuple[Finding, ...]
    prefix: str = ""
    """What makes a finding's path one from the root of the repository."""
    report: Report | None = None
    excerpts: Mapping[Location, Excerpt] = field(default_factory=dict)

    @classmethod
    def of(cls, report: Report) -> "Listing":
        return cls(summary.headline(report), report.findings, report.subject.prefix, report)

    def place(self, location: Location | None) -> tuple[str, int]:
        """A path from the root and a line. Forges drop what has no file, so that goes to the top of the README."""
        if location is None:
            anchor = self.report and self.report.subject.front_page
            location = Location(anchor or next((each.location.path for each in self.findings if each.location), "."))
        return self.prefix + location.path.removeprefix("./"), location.line or 1

    def fingerprinted(self) -> Iterator[tuple[Finding, str]]:
        """Each finding with a name of its own that stays the same when lines move."""
        seen: Counter[str] = Counter()
        for finding in self.findings:
            path = finding.location.path if finding.location else ""
            name = fingerprint(self.prefix + path, finding.rule, finding.pointer or "", finding.subject or finding.gist)
            seen[name] += 1
            yield finding, f"{name}:{seen[name]}"

    def remarks(self) -> list[tuple[str, str, Location | None]]:
        """What an audit says besides its findings, as (kind, sentence, place)."""
        report = self.report
        if report is None:
            return []
        change = summary.change_sentence(report.change) if report.change else ""
        stopped = report.preflight.reason * (report.preflight.status == "blocked")
        sentences = [self.title, report.outlook, stopped, change]
        level = ". ".join(summary.capitalised(sentence) for sentence in sentences if sentence) + "."
        waivers = [("waiver", f"Waived: {summary.waiver_sentence(each)}", each.location) for each in report.waivers]
        remarks = [("level", level, None), *waivers]
        if report.policy:
            remarks.insert(1, ("policy", f"{summary.capitalised(summary.policy_sentence(report.policy))}.", None))
        return remarks


def fingerprint(*parts: str) -> str:
    return sha256("\0".join(parts).encode(errors="replace")).hexdigest()[:32]


def sentence(finding: Finding) -> str:
    """The message and the remedy, for a format that shows the file and line by itself."""
    cell = finding.location and finding.location.cell
    within = f"cell {cell}: " if cell else f"{finding.pointer}: " if finding.pointer else ""
    return f"{within}{finding.message}. {finding.remedy or finding.entry.remedy}"
