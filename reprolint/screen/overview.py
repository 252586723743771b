"""The counts of a screening, and its index page."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from reprolint.model.terms import LEVELS
from reprolint.render.html.pages import page_pieces
from reprolint.screen.model import OUTCOMES, Criteria
from reprolint.screen.tables import Row

_TEMPLATES = Path(__file__).parent / "templates"
_MOST_REASONS = 5
_MOST_COLUMNS = 2
"""Of the list's own. The search covers them all."""


@dataclass(slots=True)
class Overview:
    outcomes: Counter[str] = field(default_factory=Counter)
    levels: Counter[str] = field(default_factory=Counter)
    blockers: Counter[tuple[str, str]] = field(default_factory=Counter)
    """Submissions by the id and title of a rule."""
    carried: dict[str, bool] = field(default_factory=dict)
    """The list's own columns, and whether each says more than the submission's name."""
    with_errors: int = 0
    reruns: Counter[str] = field(default_factory=Counter)
    unaudited: list[tuple[str, str]] = field(default_factory=list)
    """The first few that were not audited, each with the reason."""

    @property
    def total(self) -> int:
        return self.outcomes.total()

    @property
    def passed(self) -> bool:
        return not (
            self.reruns["failed"]
            or self.reruns["differs"]
            or self.with_errors
            or self.outcomes["not met"]
            or self.outcomes["not audited"]
        )


def overview_of(rows: Iterable[Row]) -> Overview:
    overview = Overview()
    for row in rows:
        overview.outcomes[row["outcome"]] += 1
        overview.levels.update(filter(None, [row["level"]]))
        overview.reruns.update(filter(None, [row.get("rerun")]))
        overview.blockers.update((blocker["rule"], blocker["title"]) for blocker in row["blockers"])
        overview.with_errors += row["outcome"] == "audited" and row["errors"] > 0
        if row["outcome"] == "not audited" and len(overview.unaudited) < _MOST_REASONS:
            overview.unaudited.append((row["submission"], row["reason"]))
        for heading, cell in row["columns"].items():
            overview.carried[heading] = overview.carried.get(heading) or cell.strip() not in ("", row["submission"])
    return overview


def index_pieces(rows: Iterable[Row], overview: Overview, criteria: Criteria) -> Iterator[str]:
    return page_pieces(
        "index.html",
        folder=_TEMPLATES,
        script=(_TEMPLATES / "index.js").read_text(encoding="utf-8"),
        rows=rows,
        overview=overview,
        criteria=criteria,
        levels=LEVELS,
        outcomes=[outcome for outcome in OUTCOMES if overview.outcomes[outcome]],
        blockers=sorted(overview.blockers.items(), key=lambda item: (-item[1], item[0])),
        headings=[heading for heading, telling in overview.carried.items() if telling][:_MOST_COLUMNS],
    )
