"""Write the reproducibility statement for a paper, from an audit."""

import argparse
from pathlib import Path

from reprolint.cli.output import chosen_format, complain, emit, format_name
from reprolint.cli.targets import add_target_arguments, audit_from
from reprolint.render.statement import FORMATS, render_statement
from reprolint.render.statement.paragraphs import OPENING
from reprolint.support.errors import UsageError

_MANUSCRIPTS = (".tex", ".md", ".rmd", ".qmd")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_target_arguments(parser)
    add = parser.add_argument
    add("--format", type=format_name, choices=FORMATS, help="the markup (default: by --output, or text)")
    add("--template", action="store_true", help="also draft a data editor's README and ACM's artifact appendix")
    add("--output", metavar="FILE", help="write the statement to this file")


def run(arguments: argparse.Namespace) -> int:
    format = chosen_format(arguments, FORMATS)
    if arguments.output and _is_a_paper(Path(arguments.output)):
        raise UsageError(f"{arguments.output} is not an earlier statement, and would be lost; name a new file.")
    report = audit_from(arguments)
    emit(render_statement(report, format, template=arguments.template), arguments.output, format)
    if "dirty-tree" in report.qualifiers:
        complain("readers cannot get uncommitted changes. Commit them and run this again, or add --rev HEAD.")
    return 0


def _is_a_paper(path: Path) -> bool:
    """`--output paper.tex` can be read as "put it into my paper"."""
    try:
        start = path.read_bytes().lstrip() if path.suffix.lower() in _MANUSCRIPTS and path.is_file() else b""
    except OSError:
        return False
    return bool(start) and OPENING.encode() not in start[:200]
