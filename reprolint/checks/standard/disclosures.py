"""What may not be fit to publish. A finding names the place, and never the value."""

import re
from collections.abc import Iterator

from reprolint.analysis.codebase import codebase
from reprolint.model.location import Location
from reprolint.model.results import Finding
from reprolint.model.secrets import FLAGS, KEYS
from reprolint.model.wording import listed
from reprolint.project import Project
from reprolint.readers.formats import MEGABYTE
from reprolint.readers.office import workbook_texts
from reprolint.readers.text import decode, line_at
from reprolint.support.errors import MalformedError, UnreadableError

_SECRET = re.compile("|".join((*KEYS, r"(?-i:-----BEGIN\ [A-Z ]{0,20}PRIVATE\ KEY)")), FLAGS)
_PERSONAL = re.compile(
    r"(?i)((respondent|participant|patient|subject)[ _.-]?name|(first|last|full|family|given|sur)[ _.-]?name"
    r"|e[ _.-]?mail([ _.-]?address)?|(tele)?phone[ _.-]?(number|no)|ssn|social[ _.-]?security[ _.-]?number"
    r"|date[ _.-]?of[ _.-]?birth|dob|birth[ _.-]?date|(street|home|ip)[ _.-]?address|passport[ _.-]?(number|no))"
)
_MOST_FILES, _MOST_HEADINGS = 500, 500


def secrets(project: Project) -> Iterator[Finding]:
    settings = (path for path in project.paths if path.lower().endswith((".env", ".renviron")))
    for path in dict.fromkeys(
        (*(each.path for each in (*codebase(project).analysis, *codebase(project).shelved)), *settings)
    ):
        if found := _SECRET.search(text := project.text(path) or ""):
            place = Location(path, line_at(text, found.start()))
            yield Finding("dcas-secret", "this line seems to hold a key, token or password", place)


def personal_columns(project: Project) -> Iterator[Finding]:
    tables = [path for path in project.paths if path.lower().endswith((".csv", ".tsv", ".xlsx", ".dta"))]
    for path in tables[:_MOST_FILES]:
        try:
            names = [name for name in _headings(project, path) if _PERSONAL.fullmatch(name)]
        except MalformedError as error:
            yield Finding(
                "dcas-personal-data", f"the file {error.message}, so its columns could not be checked", Location(path)
            )
        except UnreadableError:
            continue
        else:
            if names:
                message = f"its columns include {listed(dict.fromkeys(names), 4)}"
                yield Finding("dcas-personal-data", message, Location(path))


def _headings(project: Project, path: str) -> list[str]:
    if path.lower().endswith(".xlsx"):
        return workbook_texts(project.data(path, 32 * MEGABYTE))[:_MOST_HEADINGS]
    head = next(project.snapshot.chunks(path), b"")
    if path.lower().endswith(".dta"):
        # Stata pads each variable's name with zeros.
        names = head.partition(b"</varnames>")[0] if b"<varnames>" in head else head[:20_000]
        return [each.decode() for each in re.findall(rb"[A-Za-z_]\w{1,31}(?=\0)", names)]
    # A title may stand above the headings.
    rows = [re.split("[,;\t]", line) for line in decode(head[:20_000]).splitlines()[:5]]
    return [
        cell.strip('" ') for cell in next((row for row in rows if len(row) > 1 and row[1]), rows[0] if rows else [])
    ]
