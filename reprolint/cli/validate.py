"""Check records: that they follow their format, agree with each other, and fit the repository that holds them."""

import argparse

from reprolint.auditing.validate import validate_paths
from reprolint.cli.output import chosen_format, destination, emit, format_name, style_for
from reprolint.cli.parsing import expanded
from reprolint.model.wording import counted
from reprolint.records.kinds import KINDS
from reprolint.records.validation import Validation
from reprolint.render import LIST_FORMATS, Style, render_findings
from reprolint.render.escaping import json_text
from reprolint.render.page import Page
from reprolint.render.summary import tally

_FORMATS = ("text", "json", *LIST_FORMATS)
_COLOURS = {"error": "red", "warning": "yellow", "note": "dim"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", metavar="PATH", help="a record, or a folder to search for records")
    add("--kind", type=str.lower, choices=KINDS, help="take every file for this kind, whatever it holds")
    add("--format", type=format_name, choices=_FORMATS, help="the form of the report (default: by --output, or text)")
    add("--output", metavar="FILE", help="write the report to this file")


def run(arguments: argparse.Namespace) -> int:
    format = chosen_format(arguments, _FORMATS)
    file = destination(arguments.output, arguments.paths[0])
    validation = validate_paths(list(expanded(arguments.paths)), arguments.kind)
    if format == "text":
        text = _text(validation, style_for(arguments.output))
    elif format == "json":
        text = json_text(validation.to_dict())
    elif format == "html":
        from reprolint.auditing.excerpts import excerpts_on_disk

        excerpts = excerpts_on_disk(validation.findings)
        text = render_findings(validation.findings, "html", title=_title(validation), excerpts=excerpts)
    else:
        text = render_findings(validation.findings, format, title=_title(validation))
    emit(text, file, format)
    return int(validation.has_errors)


def _title(validation: Validation) -> str:
    records = sum(file.records for file in validation.files)
    return f"{counted(records, 'record')} in {counted(len(validation.files), 'file')}"


def _text(validation: Validation, style: Style) -> str:
    page = Page(style)
    for finding in sorted(validation.findings, key=lambda each: each.location.order if each.location else ("", 0)):
        page.blank()
        severity = finding.severity or "note"
        page.row("", f"{finding.location}  {finding.pointer}", text_colour="bold", tag=f"[{finding.rule}]")
        page.row(f"  {severity}: ", finding.message, colour=_COLOURS[severity])
        page.row("  → ", finding.remedy or "", colour="green")
    page.blank()
    for path in validation.skipped:
        page.row("", f"{path} is not a record, and was left out.")
    page.row("", f"{_title(validation)}: {tally(validation.findings)}")
    return str(page)
