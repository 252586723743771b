"""Write the reproducibility statement for a paper, from an audit."""

import argparse
import re
import shutil
from pathlib import Path

import msgspec

from reprolint.auditing.destination import Destination
from reprolint.cli.output import chosen_format, complain, destination, emit, format_name
from reprolint.cli.targets import add_target_arguments, audit_from
from reprolint.readers.text import decode
from reprolint.render.statement import FORMATS, render_statement
from reprolint.render.statement.paragraphs import OPENING, QUALIFIERS
from reprolint.render.statement.rerun import CitedRun
from reprolint.support.errors import UsageError
from reprolint.support.writing import unused


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_target_arguments(parser)
    add = parser.add_argument
    add("--format", type=format_name, choices=FORMATS, help="the markup (default: by --output, or text)")
    add("--template", action="store_true", help="also draft a data editor's README and ACM's artifact appendix")
    add("--rerun", type=Path, metavar="FILE", help="cite this result of `reprolint rerun --format json`")
    add("--output", metavar="FILE", help="write the statement to this file")


def run(arguments: argparse.Namespace) -> int:
    format = chosen_format(arguments, FORMATS)
    file = destination(arguments.output, arguments.target, "statement", lambda text: OPENING in text[:200])
    report = audit_from(arguments)
    cited = _cited(arguments.rerun, report.subject.commit) if arguments.rerun else None
    text = render_statement(report, format, template=arguments.template, run=cited)
    if file:
        _keep_other_wording(file, text)
    emit(text, file, format)
    if "dirty-tree" in report.qualifiers:
        complain("readers cannot get uncommitted changes. Commit them and run this again, or add --rev HEAD.")
    return 0


def _cited(path: Path, commit: str | None) -> CitedRun:
    try:
        cited = msgspec.json.decode(decode(path.read_bytes()), type=CitedRun)
    except OSError as error:
        raise UsageError(f"{path} cannot be read: {error.strerror}.") from None
    except msgspec.DecodeError as error:
        raise UsageError(f"{path} is not what `reprolint rerun --format json` writes: {error}.") from None
    if cited.commit != commit:
        raise UsageError(
            f"{path} records a run of another commit. Run `reprolint rerun` again, or choose it with --rev."
        )
    return cited


def _keep_other_wording(file: Destination, text: str) -> None:
    """A statement is there to be edited, and it can hold no mark that would show whether it was."""
    earlier = file.earlier()
    if earlier.strip() and _wording(earlier) != _wording(text):
        path = Path(file.name)
        copy = unused(path.with_stem(f"{path.stem}-earlier"))
        try:
            shutil.copy(path, copy)
        except OSError as error:
            raise UsageError(f"{path} is left as it is, because no copy of it can be made: {error.strerror}.") from None
        complain(f"The earlier statement was worded differently, and is kept as {copy}.")


def _wording(text: str) -> list[str]:
    """Without what changes by itself: the commit, and whether the tree was clean, as the statement's file decides."""
    text = re.sub(r"\b[0-9a-f]{40,64}\b|a working copy of ", "", text.replace(r"\allowbreak{}", ""))
    return text.replace(QUALIFIERS["dirty-tree"], "").split()
