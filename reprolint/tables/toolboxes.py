"""What comes with MATLAB and SAS, and which toolbox supplies what does not."""

from functools import cache

from reprolint.support.resources import library_table

LANGUAGES = ("matlab", "sas")


@cache
def _suppliers(language: str) -> dict[str, str]:
    table = library_table("matlab-sas.yaml")[language]
    parts = {"": table["built-in"], **table["toolboxes"]}
    return {name: toolbox for toolbox, names in parts.items() for name in names.split()}


def supplier_of(name: str, language: str) -> str | None:
    """The toolbox, "" for the language itself, or None for a name that we do not know."""
    return _suppliers(language).get(name) if language in LANGUAGES else None
