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

_SUFFIXES = (".md", ".markdown", ".txt", ".rst", ".org", ".tex", ".rmd", ".qmd", *office.TEXT_READERS)
_NAME = re.compile(rf"(?i)(.*[-_ ])?read[-_ ]?me([-_ ][^.]*)?({'|'.join(map(re.escape, _SUFFIXES))})?")
_LONGEST = 200_000
_EXHIBIT = re.compile(r"(?i)\b(?:tab(?:le)?s?|fig(?:ure)?s?)\.?[ _-]?[A-Z]?\.?\d+")
_SCRIPT = re.compile(r"(?i)\w\.(?:do|r|rmd|qmd|py|m|jl|sas|ipynb)\b")
_NEAR = 300
"""Characters between an exhibit and the script that is said to make it."""


@derived
def readme(project: Project) -> Readme | None:
    """The one nearest the top. Of several there, one that is plain text, or else one that can be read."""
    named = (path for path in project.paths if path.count("/") < 3 and _NAME.fullmatch(name_of(path)))
    ranked = sorted(
        named, key=lambda each: (each.count("/"), each.lower().endswith(tuple(office.TEXT_READERS)), len(each))
    )
    found = (_read(project, path) for path in ranked if path.count("/") == ranked[0].count("/"))
    first = next(found, None)
    return next((each for each in found if not each.fault), first) if first and first.fault else first


def readme_text(project: Project) -> str:
    return found.text if (found := readme(project)) else ""


def _read(project: Project, path: str) -> Readme:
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
