"""Where a run stopped, from what it printed."""

import posixpath
import re
from collections.abc import Collection, Iterable
from pathlib import Path

from reprolint.model.preflight import Preflight
from reprolint.rerun.copies import is_inside
from reprolint.rerun.model import Failure
from reprolint.rerun.process import Ending

PROGRESS = "reprolint: running "
_TAIL = 2**14
_LAST_LINES = 8
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_PLACES = (
    r'File "([^"]+)", line (\d+)',
    r"in expression starting at (.+):(\d+)",
    r"Quitting from (?:lines )?(\S+?):(\d+)",
    r"(?m)^ +(\S+) at line (\d+) column",
    r"(?m)^Error in (\w+) \(line (\d+)\)",
    r"(?m)^(\S+): (?:line )?(\d+): ",
    r"\*\*\* \[(\S+?):(\d+):",
)
_STATAS_ERROR = re.compile(r"\nr\(\d+\);\s*(end of do-file\s*r\(\d+\);\s*)*$")


def tail_of(path: Path) -> str:
    with path.open("rb") as file:
        file.seek(max(path.stat().st_size - _TAIL, 0))
        return _COLOUR.sub("", file.read().decode(errors="replace"))


def failure_of(ending: Ending, printed: tuple[str, str], files: Collection[str], preflight: Preflight) -> Failure:
    """`printed` are the ends of its output and of its errors."""
    before, _, errors = printed[1].rpartition(f"{PROGRESS}")
    command, _, errors = errors.partition("\n") if before or PROGRESS in printed[1] else ("", "", errors)
    script, line = _place(errors, files)
    if script is None:
        named = (_own(word, files) for word in re.split(r"""[\s'"()]+""", command))
        script = next(filter(None, named), None)
        # R names no line. Where the preflight foresaw a stop in the same script, that is the one.
        foreseen = [each.location for each in preflight.stopping[:1] if script in (each.location.path, preflight.entry)]
        script, line = (foreseen[0].path, foreseen[0].line) if foreseen and not ending.over_limit else (script, None)
    where = f" at {script}{f':{line}' * bool(line)}" if script else ""
    message = ending.over_limit or f"the run stopped{where}, with status {ending.status}"
    return Failure(message, script, line, _last_lines(errors.strip() or printed[0]))


def _last_lines(text: str) -> str:
    return "\n".join(text.strip().splitlines()[-_LAST_LINES:])


def _place(errors: str, files: Collection[str]) -> tuple[str | None, int | None]:
    for pattern in _PLACES:
        found = [(path, int(line)) for name, line in re.findall(pattern, errors) if (path := _own(name, files))]
        if found:
            # Python lists the innermost call last, and the others first.
            return found[-1 if pattern == _PLACES[0] else 0]
    return None, None


def _own(name: str, files: Collection[str]) -> str | None:
    name = posixpath.normpath(name.rpartition("/study/")[2]) if name else ""
    endings = (f"/{name}", f"/{name}.m")
    return name if name in files else next((path for path in files if name and f"/{path}".endswith(endings)), None)


def failure_in_logs(copy: Path, written: Iterable[str]) -> Failure | None:
    """Stata exits with 0 after an error, and its log ends with the return code."""
    for name in written:
        path = copy / name
        if (
            name.endswith(".log")
            and is_inside(path, copy)
            and path.is_file()
            and _STATAS_ERROR.search(log := tail_of(path))
        ):
            return Failure(f"Stata stopped with an error, as {name} shows", None, None, _last_lines(log))
    return None
