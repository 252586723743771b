"""The shell lines of a README, each as it would be typed at the top of the repository."""

import re
import shlex
from itertools import islice

from reprolint.model.location import Location
from reprolint.project import Project, derived
from reprolint.project.paths import folder_of, join
from reprolint.readers.text import line_at
from reprolint.support.patterns import deferred

_LINE = r"(?m)^[ \t]*(?:[$>] )?`?((?:PROGRAMS)\b[^`\n]*)`?(?:(?<=`)\\)?[ \t]*$"
_STARTERS = r"python3?|Rscript|julia|bash|sh|make|just|x?stata\S*|octave|quarto|jupyter|papermill|snakemake|\./\S+"
_LAUNCHER = r"(?:uv|poetry|pdm|pipenv|pixi) run (?:--(?:with|group|extra|python|package)[ =]\S+ |--[\w-]+ |-q )*"
_STARTED = rf"(?:{_LAUNCHER})?(?:{_STARTERS})|{_LAUNCHER}(?:-m|\S+\.py)"
_TYPED = deferred(_LINE.replace("PROGRAMS", rf"(?:cd [\w./-]+ *&& *)?(?:\w+=[^\s;&|]* )*(?:{_STARTED})"))
_EXPORT = deferred(r"(?m)^[ \t]*(?:[$>] )?export (\w+)=([^\s;&|`]+);?[ \t]*(?:#.*)?$")
_WORKING_FOLDER = deferred(r"\$(?:PWD|\{PWD\}|\(pwd\))")
_EARLIER_PATH = deferred(r"\$\{?PYTHONPATH\}?:|:\$\{?PYTHONPATH\}?")
_ASSIGNED = deferred(r"^(\w+=\S* )+")
_READERS_PLACE = deferred(r"""(?:\w+=\S* )*\w+=["']?([~/]|my[-_])""")
_ENTERING = deferred(r"(?m)^[ \t]*(?:[$>] )?cd ([\w./-]+)[ \t]*(?:#.*)?$")
COPIERS = ("cp", "unzip", "gunzip", "tar")
_PREPARING = deferred(_LINE.replace("PROGRAMS", "|".join(("mkdir", *COPIERS))))
_UNFILLED = deferred(r"[<\[{$]|\.\.\.|(?i:path[/_]to|your|--help)|\\$")
CHORE = deferred(r"(?i)\b(install|test|venv|pip|lint)\b(?!\.(?!py|sh|r\b|jl)\w)|\bclean\b(?![\w-]*(/|\.(?!sh)\w))")
"""`make clean` is one. `clean.py` cleans data, and `test.csv` holds some."""
MOST_TYPED = 30


@derived
def lines_of(project: Project, path: str) -> dict[str, Location]:
    text = project.text(path) or ""
    typed = [found for pattern in (_TYPED, _PREPARING) for found in islice(pattern.finditer(text), MOST_TYPED)]
    home = "" if any(_starts_at_the_top(project, each[1], folder_of(path)) for each in typed) else folder_of(path)
    lines: dict[str, Location] = {}
    written = {_bare(found[1]) for found in typed}
    for found in sorted(typed, key=re.Match.start):
        own = _bare(found[1])
        is_a_variant = _ASSIGNED.match(own) and (_ASSIGNED.sub("", own) in written or _READERS_PLACE.match(own))
        line = _in_its_folder(project, own, text[: found.start()], home)
        if not (is_a_variant or _UNFILLED.search(line) or CHORE.search(line)):
            lines.setdefault(line, Location(path, line_at(text, found.start(1))))
    return lines


def _bare(line: str) -> str:
    """Without its comment, and without a launcher, since the run takes place in the lock's environment anyway."""
    line = re.sub(rf"{_LAUNCHER}(-m|\S+\.py\b)?", lambda found: f"python {found[1]}" if found[1] else "", line)
    return re.sub(r"\s+#.*", "", line).strip().rstrip("&; ")


def _in_its_folder(project: Project, line: str, above: str, home: str) -> str:
    """A `cd` holds for the rest of its block, unless it leads into the fresh clone or away from the script."""
    block = above.rpartition("```")[2] if above.count("```") % 2 else above.rpartition("\n\n")[2]
    line = line if line.startswith("cd ") else _exported(block) + line
    folder = "" if _ENTERING.search(block) or line.startswith("cd ") else home
    for written in _ENTERING.findall(block):
        folder = entered if (entered := join(folder, written) or "") in project.folders else ""
    if folder and not _starts_at_the_top(project, line, folder):
        line = f"cd {shlex.quote(folder)} && {line}"
    return f"({line})" if line.startswith("cd ") else line


def _starts_at_the_top(project: Project, line: str, folder: str) -> bool:
    return any(
        project.exists(word) and not project.exists(f"{folder}/{word}") for word in _ASSIGNED.sub("", line).split()[:2]
    )


def _exported(block: str) -> str:
    """The variables that earlier lines of a block have set, but for places that the reader is to choose."""
    settings = (
        f"{name}={_WORKING_FOLDER.sub('.', _EARLIER_PATH.sub('', value)) if name == 'PYTHONPATH' else value}"
        for name, value in _EXPORT.findall(block)
    )
    return "".join(f"{each} " for each in settings if not (_UNFILLED.search(each) or _READERS_PLACE.match(each)))
