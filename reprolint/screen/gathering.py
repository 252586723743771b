"""The arguments of `screen` to submissions: lists, folders of archives and single targets."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from reprolint.model.secrets import without_secrets
from reprolint.model.wording import counted, listed, printable
from reprolint.screen.folder import is_screening
from reprolint.screen.model import Submission
from reprolint.screen.sheet import Sheet, read_sheet
from reprolint.screen.targets import looks_like_target, submission, tidied
from reprolint.screen.workbook import as_csv
from reprolint.snapshot import is_git_url
from reprolint.snapshot.names import ARCHIVE
from reprolint.snapshot.suggestions import DEPOSIT, unopened
from reprolint.support.encodings import OF_SPREADSHEETS, UNICODE, encoding_of
from reprolint.support.errors import MalformedError, UsageError

Notify = Callable[[str], None]

_LISTS = (".csv", ".tsv", ".tab", ".txt")
_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers")
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_PAPERWORK = (*_LISTS, *_WORKBOOKS, ".pdf", ".doc", ".docx", ".eml", ".md", ".yaml", ".yml")
_LITTER = re.compile(r"\.|~\$|__MACOSX$|Thumbs\.db$|desktop\.ini$")
# Zenodo, Dryad, figshare, Harvard Dataverse, ICPSR, OSF, Mendeley Data and Code Ocean.
_DEPOSIT_DOI = re.compile(r"\b10\.(5281|5061|6084|7910|3886|17605|17632|24433)/")


def gather(targets: Iterable[str], collections: Iterable[str], output: Path, notify: Notify) -> list[Submission]:
    found: list[Submission] = []
    for text in targets:
        path = Path(text)
        suffix = "" if is_git_url(text) or os.path.isdir(text) else path.suffix.lower()  # noqa: PTH112
        if suffix in _LISTS + _WORKBOOKS:
            found += _from_list(path, notify)
        elif suffix in (".yaml", ".yml"):
            raise UsageError(f"{text} is no submission. If it is your policy, give `--policy {text}`.")
        elif text and os.path.isdir(text) and _holds_submissions(path, notify):  # noqa: PTH112
            found += _from_folder(path, notify)
        else:
            found.append(submission(text, Path.cwd()))
    for text in collections:
        found += _from_folder(Path(text), notify)
    if not found:
        raise UsageError("There are no submissions to screen; give a list, a folder of archives, or the targets.")
    place = Path(os.path.realpath(output))
    found = [_apart_from(place, each) for each in found]
    if len(found) == 1 and found[0].fault and not found[0].columns:
        raise UsageError(found[0].fault)
    return found


def _apart_from(output: Path, found: Submission) -> Submission:
    if found.fault or is_git_url(found.address) or not output.is_relative_to(os.path.realpath(found.address)):
        return found
    return replace(found, fault=f"The output folder lies inside the submission {found.target}; give one outside it.")


def _entries(folder: Path) -> list[Path]:
    try:
        entries = [entry for entry in folder.iterdir() if not _LITTER.match(entry.name) and not is_screening(entry)]
    except OSError as error:
        raise UsageError(f"The folder {folder} {unopened(folder, error)}") from None
    return sorted(entries, key=lambda entry: (_in_counting_order(entry.name), entry.name))


def _in_counting_order(name: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(20), name.casefold())


def _holds_submissions(folder: Path, notify: Notify) -> bool:
    """A study may hold archives of data too, but then it also has code, or as many folders."""
    entries = _entries(folder)
    archives = [entry for entry in entries if ARCHIVE.search(entry.name)]
    folders = [entry for entry in entries if entry.is_dir()]
    rest = set(entries) - {*archives, *folders}
    if any(entry.suffix.lower() not in _PAPERWORK for entry in rest) or (folder / ".git").exists():
        return False
    described = any(entry.name.lower().startswith("readme") for entry in rest)
    if len(archives) > len(folders) + described:
        return True
    if not described and len(archives) + len(folders) > 1:
        notify(f"{folder} is taken as one submission. If it holds several, give `--each {folder}`.")
    return False


def _from_folder(folder: Path, notify: Notify) -> Iterator[Submission]:
    others = []
    for entry in _entries(folder):
        if ARCHIVE.search(entry.name) or entry.is_dir():
            yield submission(entry.name, folder)
        else:
            others.append(entry.name)
    if others:
        notify(f"Neither an archive nor a folder, so left out of {folder}: {listed(others, 5)}.")


def _from_list(path: Path, notify: Notify) -> list[Submission]:
    try:
        data = path.read_bytes()
        if path.suffix.lower() in _WORKBOOKS or data.startswith(_WORKBOOK_STARTS):
            data = as_csv(data)
        sheet = read_sheet(data, lambda cell: looks_like_target(cell, path.parent))
        found = [_from_row(sheet, cells, path.parent) for cells in sheet.rows()]
    except OSError as error:
        raise UsageError(f"The list {path} {unopened(path, error)}") from None
    except MalformedError as error:
        raise UsageError(f"The list {path} {error.message}{f' (line {error.line})' if error.line else ''}.") from None
    column = _headings(sheet, sheet.targets[0] + 1)[sheet.targets[0]]
    notify(f'{path} lists {counted(len(found), "submission")} under "{column}".')
    if sheet.columns("doi") and not sheet.columns("locator"):
        notify(
            'A "DOI" may be the article\'s, so it counts as a deposit only if it is from a known data repository. '
            'If the column holds the DOIs of deposits, head it "locator".'
        )
    if sheet.separator == ";":
        notify("If your spreadsheet expects semicolons in results.csv too, give --semicolons.")
    if (encoding := encoding_of(data, OF_SPREADSHEETS)) not in (None, *UNICODE):
        doubt = f"The list's encoding is not UTF-8, and was taken for {encoding}."
        doubt += ' If a name looks wrong, save it as "CSV UTF-8".'
        notify(doubt)
        return [
            replace(each, fault=f"{each.fault} {doubt}") if each.fault and not each.target.isascii() else each
            for each in found
        ]
    return found


def _from_row(sheet: Sheet, cells: list[str], base: Path) -> Submission:
    while len(cells) > len(sheet.header) and not cells[-1].strip():
        cells.pop()
    headings = _headings(sheet, max(len(cells), sheet.targets[0] + 1))
    cells += [""] * (len(headings) - len(cells))
    source = {role: sheet.columns(role)[:1] for role in ("rev", "locator", "doi")}
    source["name"] = [at for at in sheet.columns("name") if at not in sheet.targets][:1]
    value = {role: "".join(tidied(cells[at]) for at in columns) for role, columns in source.items()}
    deposits = filter(DEPOSIT.match, (tidied(cells[at]) for at in sheet.columns("locator")[1:]))
    others = (tidied(cells[at]) for at in sheet.targets[1:] if looks_like_target(cells[at], base))
    found = submission(
        tidied(cells[sheet.targets[0]]) or next(others, ""),
        base,
        name=value["name"],
        rev=value["rev"],
        locator=value["locator"] or next(deposits, "") or (value["doi"] if _DEPOSIT_DOI.search(value["doi"]) else ""),
    )
    used = {sheet.targets[0], *source["rev"], *source["locator"]}
    named = {at for at, heading in enumerate(sheet.header) if heading.strip()}
    carried = (at for at, cell in enumerate(cells) if at not in used and (at in named or cell.strip()))
    return replace(found, columns={headings[at]: without_secrets(cells[at]) for at in carried})


def _headings(sheet: Sheet, width: int) -> list[str]:
    """No two alike, and none empty."""
    headings: list[str] = []
    for number, given in enumerate([*sheet.header, *[""] * (width - len(sheet.header))], 1):
        heading = printable(without_secrets(given)).strip() or f"column {number}"
        spellings = (heading if repeat == 1 else f"{heading} ({repeat})" for repeat in count(1))
        headings.append(next(spelling for spelling in spellings if spelling not in headings))
    return headings
