"""Sections of the data editors' template README, for the topics that a README lacks."""

from collections.abc import Iterable

from reprolint.model.report import Report
from reprolint.render.statement.markup import Blank, Block, Bullets, Code, Heading, Line, write
from reprolint.render.statement.templates import data_list, randomness, software

_MOST_OUTPUTS = 100


def readme_sections(report: Report, topics: Iterable[str], present: str) -> str:
    """In Markdown. A section whose heading is `present` already is left to the author."""
    sections: dict[str, tuple[str, list[Block]]] = {
        "data-availability": (
            "Data Availability and Provenance Statements",
            [[Blank("where each data set comes from, and how others can get it")], data_list(report)],
        ),
        "software": ("Software Requirements", [software(report), randomness(report)]),
        "run-time": (
            "Memory, Runtime, Storage Requirements",
            [[Blank("how long a complete run takes, on which computer, and how much storage it needs")]],
        ),
        "instructions": ("Instructions to Replicators", [_instructions(report)]),
        "exhibits": ("List of tables and programs", [_exhibits(report)]),
    }
    wanted = (sections[each] for each in topics if sections[each][0].lower() not in present.lower())
    blocks = [block for title, body in wanted for block in (Heading(title), *body)]
    return write(blocks, "markdown") if blocks else ""


def _instructions(report: Report) -> Line:
    command = report.preflight.command
    run = ["In the top folder, run ", Code(command), ". "] if command else []
    return [*run, Blank("what must be done first, and whether this is the whole run")]


def _exhibits(report: Report) -> Block:
    items = [
        [Blank("table or figure number"), ": ", Code(each.path), ", written at ", Code(str(each.written_by[0]))]
        for each in report.outputs[:_MOST_OUTPUTS]
    ]
    return Bullets(items) if items else [Blank("which script makes each table and figure")]
