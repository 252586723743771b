"""The study's README, and the topics that it speaks of."""

import re
from functools import cache

from reprolint.model.readme import TOPICS, Readme
from reprolint.project import Project, derived
from reprolint.project.paths import name_of
from reprolint.readers import office
from reprolint.readers.formats import MEGABYTE
from reprolint.readers.text import decode
from reprolint.support.errors import MalformedError, UnreadableError
from reprolint.support.resources import library_table

_NAME = re.compile(r"(?i)(.*[-_ ])?read[-_ ]?me([-_ ][^.]*)?(\.(md|markdown|txt|rst|org|tex|rmd|qmd|docx|pdf|html?))?")
_LONGEST = 200_000
_EXHIBIT = re.compile(r"(?i)\b(?:tab(?:le)?s?|fig(?:ure)?s?)\.?[ _-]?[A-Z]?\.?\d+")
_SCRIPT = re.compile(r"(?i)\w\.(?:do|r|rmd|qmd|py|m|jl|sas|ipynb)\b")
_NEAR = 300
"""Characters between an exhibit and the script that is said to make it."""


@derived
def readme(project: Project) -> Readme | None:
    """The one nearest the top. Of several there, one that is plain text."""
    named = (path for path in project.paths if path.count("/") < 3 and _NAME.fullmatch(name_of(path)))
    path = min(
        named,
        key=lambda each: (each.count("/"), each.lower().endswith(tuple(office.TEXT_READERS)), len(each)),
        default=None,
    )
    if path is None:
        return None
    try:
        reader = office.TEXT_READERS.get(f".{path.rpartition('.')[2].lower()}", decode)
        text = reader(project.data(path, 16 * MEGABYTE))[:_LONGEST]
    except (MalformedError, UnreadableError) as error:
        return Readme(path, fault=error.args[0])
    # The template's own instructions name every topic.
    text = re.sub(r"(?m)^> INSTRUCTIONS.*", "", text)
    # A drafted section says nothing until its gaps are filled.
    text = "".join(
        each if "[TO FILL IN" not in each else "\n" * each.count("\n") for each in re.split(r"(?m)^(?=#+ )", text)
    )
    stated = (topic for topic in TOPICS if (_maps_exhibits(text) if topic == "exhibits" else sign(topic).search(text)))
    return Readme(path, text, tuple(stated))


@cache
def sign(name: str) -> re.Pattern[str]:
    signs = library_table("readme.yaml")
    return re.compile((signs["topics"].get(name) or signs[name]).replace(" ", ""), re.IGNORECASE)


def _maps_exhibits(text: str) -> bool:
    near = (text[max(each.start() - _NEAR, 0) : each.end() + _NEAR] for each in _EXHIBIT.finditer(text))
    return sum(bool(_SCRIPT.search(each)) for each in near) > 1
