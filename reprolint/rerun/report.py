"""A re-run's result as text, JSON or a page."""

import re
from base64 import b64encode
from pathlib import Path

from reprolint.compare import remarks
from reprolint.model.terms import language_name
from reprolint.render import Style
from reprolint.render.escaping import json_text
from reprolint.render.page import Page
from reprolint.render.summary import capitalised
from reprolint.rerun.model import Result

FORMATS = ("text", "json", "html")

_MARKS = {"same": ("✓", "green"), "new": ("·", "dim"), "not-run": ("·", "yellow")}
_MOST_OF_A_KIND = 10
_RECORD = re.compile(
    r'[^\n]*    (reproduced|differs|failed|setup-failed|nothing-compared): |\{.*"sandboxed": |<!doc.*>Re-run<',
    re.DOTALL,
)


def is_record(text: str) -> bool:
    return bool(_RECORD.match(text[:20_000]))


def conditions(result: Result) -> list[str]:
    """What must be said beside the outcome."""
    unconfined = ["it ran with no sandbox"] if not result.sandboxed else ["it ran with the network"] * result.network
    return [
        f"{capitalised(clause) if clause[:3] in ('it ', 'the') else clause}." for clause in (*unconfined, *result.notes)
    ]


def setting(result: Result) -> str:
    languages = (f"{language_name(name)} {version}" for name, version in result.languages.items())
    return ", ".join((result.engine, *languages, f"{result.seconds:.1f} s"))


def advice(result: Result) -> list[str]:
    statuses = {each.status for each in result.outputs}
    found = remarks([each.comparison for each in result.outputs if each.comparison])
    if "varies" in statuses:
        found.append("An output that varies differs between two runs here. Set a seed, or take the clock out of it.")
    elif "differs" in statuses:
        found.append("--twice tells whether an output varies by itself, and --keep DIR keeps the new files.")
    elif result.outcome == "nothing-compared":
        found.append("Commit the outputs as the baseline. --keep DIR keeps those of a run.")
    return [*found, *result.advice]


def render(result: Result, format: str, style: Style) -> str:
    if format == "json":
        return json_text(result.to_dict())
    return _page(result) if format == "html" else _text(result, style)


def _text(result: Result, style: Style) -> str:
    page = Page(style)
    name = f"{result.name} @ {result.commit[:7]}" if result.commit else result.name
    page.row(f"{name}    ", result.headline, text_colour="green" if result.outcome == "reproduced" else "red")
    for sentence in conditions(result):
        page.row("", sentence, text_colour="yellow")
    page.blank()
    if result.failure:
        page.verbatim("  ", result.failure.last_words)
    for status in ("differs", "varies", "missing", "not-run", "same", "new"):
        outputs, (mark, colour) = (
            [each for each in result.outputs if each.status == status],
            _MARKS.get(status, ("✗", "red")),
        )
        for output in outputs[:_MOST_OF_A_KIND]:
            page.row(f"  {mark} {status:<8}", output.path, colour=colour)
            for difference in output.differences:
                page.row(" " * 14, difference)
        if more := outputs[_MOST_OF_A_KIND:]:
            page.row(" " * 12, f"and {len(more):,} more, which --format json lists", text_colour="dim")
    page.blank()
    for sentence in advice(result):
        page.row("", sentence)
    page.row("", f"{result.command}  ({setting(result)})", text_colour="dim")
    return str(page)


def _page(result: Result) -> str:
    from markupsafe import Markup

    from reprolint.render.html.pages import render_page

    return render_page(
        "rerun.html",
        folder=Path(__file__).parent,
        result=result,
        conditions=conditions(result),
        setting=setting(result),
        advice=advice(result),
        has_pictures=True,
        embedded=lambda image: Markup(f"data:image/png;base64,{b64encode(image).decode()}"),
    )
