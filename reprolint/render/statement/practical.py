"""What a reader of the statement needs to run the study: the command, the versions, the data and the terms."""

import re
from collections.abc import Iterator

from reprolint.model.report import Report
from reprolint.model.terms import language_name
from reprolint.model.wording import counted
from reprolint.render.statement.markup import Code, Line, series

_LONGEST_COMMAND = 120
_MOST_PACKAGES, _MOST_FOLDERS = 5, 3


def how_to_run(report: Report) -> Iterator[Line]:
    preflight = report.preflight
    if preflight.command and len(preflight.command) <= _LONGEST_COMMAND:
        yield ["The analysis is started with ", Code(preflight.command), "."]
    elif preflight.order:
        yield [
            f"The analysis is {counted(len(preflight.order), 'script')}, which start with ",
            Code(preflight.order[0]),
            ".",
        ]
    if preflight.status == "blocked":
        yield ["A clean copy is expected to stop at ", Code(str(preflight.stopping[0].location)), "."]
    for language in report.languages:
        runtime = next(
            (each.runtime for each in report.artifacts if each.language == language.id and each.runtime), None
        )
        used = (each for each in report.packages if each.language == language.id and each.use == "required")
        versioned = [each for each in used if re.fullmatch(r"\d[\w.]*(-\d+)?", each.locked or "")]
        main = sorted(versioned, key=lambda each: -len(each.evidence))[:_MOST_PACKAGES]
        packages = series([Code(f"{each.name} {each.locked}")] for each in main)
        if runtime or main:
            yield [
                "It uses ",
                language_name(language.id),
                f" {runtime}" if runtime else "",
                *([" with ", *packages] if main else []),
                ".",
            ]


def where_the_data_are(report: Report) -> Iterator[Line]:
    for origin, words in (
        ("committed", "Input data are provided in "),
        ("downloaded", "The code downloads data from "),
        ("missing", "The code reads data that are not provided, from "),
    ):
        places = list(dict.fromkeys(_place(each.name) for each in report.inputs if each.origin == origin))
        more = [["elsewhere"]] * (len(places) > _MOST_FOLDERS)
        if places:
            yield [words, *series([*([Code(each)] for each in places[:_MOST_FOLDERS]), *more]), "."]


def _place(name: str) -> str:
    """A host or a folder. Never a path on somebody's machine, or the password in an address."""
    if "://" in name:
        return name.split("/")[2].rpartition("@")[2]
    folder, _, file = portable_name(name).rpartition("/")
    return f"{folder}/" if folder else file


def portable_name(name: str) -> str:
    """Of a path on somebody's machine, only the file's name."""
    path = name.replace("\\", "/")
    return path.rpartition("/")[2] if re.match(r"[/~*]|\w:", path) else path


def terms(report: Report) -> Iterator[Line]:
    subject = report.subject
    if subject.licence:
        yield ["The licence is in ", Code(subject.licence), "."]
    if subject.citation:
        yield ["To cite the materials, see ", Code(subject.citation), "."]
    elif subject.locator or (subject.remote and subject.commit):
        yield [f"To cite the materials, give the {'deposit' if subject.locator else 'address and commit'} named above."]
