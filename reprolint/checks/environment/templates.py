"""Which Dockerfiles `reprolint fix` can write."""

from typing import Any

from reprolint.checks.packages.coverage import Covered
from reprolint.support.resources import library_table


def template_for(code: Covered) -> Any:
    """The entry of fixes.yaml for the code's lock, or None."""
    table, lock = library_table("fixes.yaml"), code.lock
    recipe = table["restores"].get(lock.writer) or table["restores"].get(lock.tool) if lock else {"steps": []}
    return recipe if recipe and ("image" in recipe or code.language in table["images"]) else None
