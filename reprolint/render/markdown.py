"""Markdown that serves as a job summary and as a pull-request comment."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from msgspec import Struct
from msgspec.structs import replace

from reprolint.model.git import short_remote
from reprolint.model.location import Location
from reprolint.model.report import Change, Report
from reprolint.model.results import Finding
from reprolint.model.wording import clipped, counted
from reprolint.render import Style, summary
from reprolint.render.escaping import defused, markdown_code, markdown_prose
from reprolint.render.listing import Listing
from reprolint.version import VERSION

MOST_BYTES = 60_000
"""A comment on GitHub holds 65,536 characters. The rest is room for whoever posts it."""

_ITEMS_IN_A_SECTION = (200, 50, 20, 5, 1)
_OPEN_PER_RULE = 5
_LONGEST_TEXT = 400
_RUNG_MARKS = {"held": "✅", "next": "❌", "ready": "☑️", "later": "⬜"}
_GATE_MARKS = {"pass": "✅", "fail": "❌", "unknown": "❔"}
_RUN_MARKS = {"clear": "✅", "blocked": "❌", "unknown": "❔"}
_FORGE = re.compile(r"git(hub|lab)\.[\w.-]+(/[\w.-]+){2,}", re.ASCII)


def render(report: Report, style: Style) -> str:
    return render_listing(Listing.of(report))


def render_listing(listing: Listing) -> str:
    for most in _ITEMS_IN_A_SECTION:
        blocks = [defused(block) for block in _Document(listing, most).blocks()]
        if _fit(blocks):
            break
    # Escapes can swell even one item of each section past the limit. What stands last matters least.
    while not _fit(blocks):
        blocks[-2:] = ["*The rest does not fit here. `--format json` has all of it.*"]
    return "\n\n".join(blocks) + "\n"


def _fit(blocks: list[str]) -> bool:
    return sum(len(block.encode()) + 2 for block in blocks) <= MOST_BYTES


class _Document(Struct, frozen=True):
    listing: Listing
    most: int

    def blocks(self) -> Iterator[str]:
        findings, report = self.listing.findings, self.listing.report
        yield f"## reprolint: {_text(self.listing.title)}"
        if report:
            yield from self._audit(report)
        else:
            for severity in ("error", "warning", "note"):
                yield from self._section(f"{severity.title()}s", [f for f in findings if f.severity == severity])
        subject = f"{markdown_code(clipped(summary.subject_name(report), _LONGEST_TEXT))} · " if report else ""
        yield f"<sub>{subject}{summary.tally(findings)} · reprolint {VERSION}</sub>"

    def _audit(self, report: Report) -> Iterator[str]:
        if report.outlook:
            yield _text(summary.capitalised(report.outlook)) + "."
        if policy := report.policy:
            yield f"> {'✅' if policy.met else '❌'} {_text(summary.capitalised(summary.policy_sentence(policy)))}."
        if report.change:
            yield from self._change(report.change)
        preflight = report.preflight
        yield f"{_RUN_MARKS[preflight.status]} **Preflight {preflight.status}:** {_text(preflight.reason)}."
        yield _table(
            ("", "Rung", "Why"),
            [
                (_RUNG_MARKS[rung.state], f"**{rung.id}** {rung.name}", _text(_ready(rung) + rung.reason))
                for rung in summary.rungs(report)
            ],
        )
        if report.waivers:
            yield "### Waived"
            items = [f"- {self._place(each.location)}{_text(summary.waiver_sentence(each))}" for each in report.waivers]
            yield "\n".join(items[: self.most] + _more(len(items) - self.most))
        groups = summary.grouped(replace(report, findings=report.old_findings))
        # Under a change, what was there before is background.
        folded = report.change is not None and not (policy and not policy.met)
        yield from self._section("What stops a clean copy", groups.blockers, folded=folded)
        yield from self._section("Errors", groups.errors, folded=folded)
        yield from self._section(f"To reach {summary.next_level(report)}", groups.next_rung, folded=folded)
        yield from self._section("Exposed", groups.exposures, folded=folded)
        yield from self._section("Warnings", groups.warnings, folded=True)
        yield from self._section("Further up", groups.later, folded=True)
        gates = [(_GATE_MARKS[gate.status], f"{gate.rung} `{gate.id}`", _text(gate.reason)) for gate in report.gates]
        layers = [(layer.id, layer.status, _text(layer.reason)) for layer in report.layers]
        tables = _table(("", "Gate", "Why"), gates), _table(("Layer", "Status", "Why"), layers)
        yield _folded("Every gate and layer", "\n\n".join(tables))
        if outputs := report.outputs:
            items = [
                f"- {self._place(Location(each.path), linked=False)}from {_text(summary.output_sentence(each))}"
                for each in outputs[: self.most]
            ]
            yield _folded(f"Outputs ({len(outputs):,})", "\n".join(items + _more(len(outputs) - self.most)))

    def _change(self, change: Change) -> Iterator[str]:
        warns = any(each.severity == "warning" for each in change.new)
        stops = change.after.preflight == "blocked" and change.before.preflight != "blocked"
        mark = "❌" if change.fails else "⚠️" if warns or stops else "✅"
        yield f"> {mark} {_text(summary.capitalised(summary.change_sentence(change)))}."
        yield from self._section("New in this change", change.new)
        yield from self._section("Mended", change.mended, folded=len(change.mended) > _OPEN_PER_RULE, past=True)

    def _section(
        self, title: str, findings: Sequence[Finding], *, folded: bool = False, past: bool = False
    ) -> Iterator[str]:
        if not findings:
            return
        lines: list[str] = []
        room, told = self.most, 0
        for same in summary.by_rule(findings):
            if room <= 0:
                break
            shown = same[: room if folded else min(room, _OPEN_PER_RULE)]
            lines += self._rule(shown, len(same) - len(shown), past)
            room, told = room - len(shown), told + len(same)
        body = "\n".join(lines + _more(len(findings) - told))
        yield _folded(f"{title} ({len(findings):,})", body) if folded else f"### {title}\n\n{body}"

    def _rule(self, shown: list[Finding], hidden: int, past: bool) -> Iterator[str]:
        """`past` findings are of the base, so they need no remedy and their lines have no link."""
        first = shown[0]
        yield f"- **{_text(first.entry.title)}** · {first.severity} `{first.rule}`"
        for finding, following in zip(shown, [*shown[1:], None], strict=True):
            pointer = f"{markdown_code(clipped(finding.pointer, _LONGEST_TEXT))} " if finding.pointer else ""
            line = f"  - {self._place(finding.location, linked=not past)}{pointer}{_text(finding.message)}"
            if finding.remedy and not past and (following is None or following.remedy != finding.remedy):
                line += f"<br>→ {_text(finding.remedy)}"
            yield line
        yield from (f"  {line}" for line in _more(hidden))

    def _place(self, location: Location | None, *, linked: bool = True) -> str:
        if location is None:
            return ""
        name, report = markdown_code(clipped(str(location), _LONGEST_TEXT)), self.listing.report
        if not (linked and report and report.subject.commit) or report.subject.kind == "index":
            return f"{name} "
        remote, (path, line) = short_remote(report.subject.remote or ""), self.listing.place(location)
        if "dirty-tree" in report.qualifiers or not _FORGE.fullmatch(remote) or len(remote + path) > _LONGEST_TEXT:
            return f"{name} "
        blob = "-/blob" if remote.startswith("gitlab") else "blob"
        return f"[{name}](https://{remote}/{blob}/{report.subject.commit}/{quote(path, errors='replace')}#L{line}) "


def _ready(rung: summary.Rung) -> str:
    return "ready: " if rung.state == "ready" else ""


def _text(text: str) -> str:
    return markdown_prose(clipped(text, _LONGEST_TEXT))


def _more(count: int) -> list[str]:
    return [f"- *and {counted(count, 'more', 'more')}, which `--format json` lists*"] if count > 0 else []


def _table(header: tuple[str, ...], rows: Sequence[tuple[str, ...]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ("---",) * len(header), *rows))


def _folded(title: str, body: str) -> str:
    return f"<details><summary>{title}</summary>\n\n{body}\n\n</details>"
