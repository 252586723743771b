"""Names a guessed encoding as the possible cause of a finding that quotes letters outside ASCII."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache

from msgspec.structs import replace

from reprolint.model.results import Finding, Result
from reprolint.project import Project
from reprolint.readers.formats import MEGABYTE
from reprolint.support.encodings import UNICODE, encoding_of
from reprolint.support.errors import UnreadableError


def with_encodings_named(project: Project, results: Iterable[Result]) -> list[Result]:
    @cache
    def doubt(path: str) -> str:
        with suppress(UnreadableError):
            if project.exists(path) and (guess := encoding_of(project.data(path, 16 * MEGABYTE))) not in (
                None,
                *UNICODE,
            ):
                return f" (this file's encoding is not UTF-8, and was taken for {guess})"
        guess = project.snapshot.origin.guessed_encoding
        return f" (the encoding of the zip file's names is not UTF-8, and was taken for {guess})" if guess else ""

    return [
        replace(result, message=result.message + doubt(result.location.path))
        if isinstance(result, Finding) and result.location and _has_foreign_letters(result.message)
        else result
        for result in results
    ]


def _has_foreign_letters(message: str) -> bool:
    """Messages shorten what they quote with an ellipsis."""
    return not message.replace("…", "").isascii()
