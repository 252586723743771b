"""A report to text, one module for each format."""

from collections.abc import Iterable, Mapping
from importlib import import_module

from msgspec import Struct

from reprolint.model.location import Excerpt, Location
from reprolint.model.report import Report
from reprolint.model.results import Finding

LIST_FORMATS = ("markdown", "html", "sarif", "github", "gitlab")
"""These also serve findings that have no level. Each is a module with `render_listing(listing) -> str`."""

FORMATS = {"text": "terminal", "json": "json_report"} | {name: name for name in LIST_FORMATS}
"""The module of each format. It has `render(report, style) -> str`."""


class Style(Struct, frozen=True):
    verbose: bool = False
    colour: bool = False
    width: int = 80


def render(report: Report, format: str, style: Style) -> str:
    text: str = import_module(f"{__name__}.{FORMATS[format]}").render(report, style)
    return text


def render_findings(
    findings: Iterable[Finding],
    format: str,
    *,
    title: str,
    prefix: str = "",
    excerpts: Mapping[Location, Excerpt] | None = None,
) -> str:
    """Settled findings in one of LIST_FORMATS. `prefix` makes their paths start at the root of the repository."""
    from reprolint.render.listing import Listing

    listing = Listing(title, tuple(findings), prefix, excerpts=excerpts or {})
    text: str = import_module(f"{__name__}.{format}").render_listing(listing)
    return text
