"""The reproducibility statement, and the drafts that journals ask for beside it."""

from reprolint.model.report import Report
from reprolint.render.escaping import defused
from reprolint.render.statement.markup import FORMATS, Heading, write
from reprolint.render.statement.paragraphs import statement
from reprolint.render.statement.rerun import CitedRun
from reprolint.render.statement.templates import artifact_appendix, data_editors_readme

__all__ = ["FORMATS", "render_statement"]


def render_statement(
    report: Report, format: str = "text", *, template: bool = False, run: CitedRun | None = None
) -> str:
    paragraphs = statement(report, run)
    if not template:
        return defused(write(paragraphs, format))
    drafts = [*data_editors_readme(report), *artifact_appendix(report)]
    return defused(write([Heading("Reproducibility statement"), *paragraphs, *drafts], format))
