"""The data files that ship with reprolint: rules/ and schemas/."""

import json
from functools import cache
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parent.parent
# A wheel holds the data inside the package; a checkout holds it beside the package.
_HOME = _PACKAGE if (_PACKAGE / "rules").is_dir() else _PACKAGE.parent

RULES = _HOME / "rules"
SCHEMAS = _HOME / "schemas"


@cache
def load(path: Path) -> Any:
    """The contents of one of our own JSON or YAML files. Callers share the result and must not change it."""
    if path.suffix == ".json":
        return json.loads(path.read_bytes())
    # hatch_build.py makes these for the wheel.
    if (copy := path.with_name(f"{path.name}.json")).is_file():
        return load(copy)
    import yaml

    return yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


@cache
def library_table(name: str) -> Any:
    """A table of rules/libraries/, by its file name."""
    return load(RULES / "libraries" / name)
