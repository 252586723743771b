"""The shell lines of a README, each as it would be typed at the top of the repository."""

import re
import shlex
from collections.abc import Iterator
from itertools import islice, product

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
_SETTING = deferred(r"(?m)^[ \t]*(?:[$>] )?(export )?(\w+)=([^\s;&|`]+);?[ \t]*(?:#.*)?$")
_LOOP = deferred(r"(?ms)^[ \t]*(?:[$>] )?for (\w+) in ([\w ./-]+)[;\n]\s*do\b(?!.*^\s*done\b)")
_VARIABLE = deferred(r"\$(\w+)|\$\{(\w+)\}")
_SCRIPT = deferred(r"(?i)[\w./-]+\.(py|r|jl|sh|do)\b")
SIDE_USE = deferred(r"(?i)(?<![a-z])(smoke|quick|demo|toy|debug|test run|your own|own data|my_\w+\.\w+)(?![a-z])")
"""A trial, or a use of the code for something else than the study."""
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
    in_earnest = {_script_of(found) for found in typed if not _is_a_side_use(found)} - {""}
    for found in sorted(typed, key=re.Match.start):
        own, above = _bare(found[1]), text[: found.start()]
        is_a_variant = _ASSIGNED.match(own) and (_ASSIGNED.sub("", own) in written or _READERS_PLACE.match(own))
        if is_a_variant or (_is_a_side_use(found) and _script_of(found) in in_earnest):
            continue
        for line in (_in_its_folder(project, each, above, home) for each in _filled(own, _block(above))):
            if not (_UNFILLED.search(line) or CHORE.search(line)):
                lines.setdefault(line, Location(path, line_at(text, found.start(1))))
    return lines


def _script_of(typed: re.Match[str]) -> str:
    return found[0] if (found := _SCRIPT.search(typed[1])) else ""


def _is_a_side_use(typed: re.Match[str]) -> bool:
    """By its own words, the comment above it, or the line that leads to its block."""
    above = typed.string[: typed.start()]
    comment = above.rstrip().rpartition("\n")[2].strip()
    lead = above.removesuffix(_block(above)).rstrip("` \n").rpartition("\n")[2]
    said = (typed[1].replace(_script_of(typed), ""), comment * comment.startswith("#"), lead * lead.endswith(":"))
    return any(map(SIDE_USE.search, said))


def _block(above: str) -> str:
    return above.rpartition("```")[2] if above.count("```") % 2 else above.rpartition("\n\n")[2]


def _filled(line: str, block: str) -> Iterator[str]:
    """With the variables of its block, and once for each round of the loops around it."""
    settings = ((name, value.strip("\"'")) for _, name, value in _SETTING.findall(block))
    values = {name: [value] for name, value in settings if not _READERS_PLACE.match(f"{name}={value}")}
    values |= {name: words.split() for name, words in _LOOP.findall(block)}
    used = {name: values[name] for name in map("".join, _VARIABLE.findall(line)) if name in values}
    for chosen in islice(product(*used.values()), MOST_TYPED):
        known = dict(zip(used, chosen, strict=True))
        yield _VARIABLE.sub(lambda each: known.get(each[1] or each[2], each[0]), line)  # noqa: B023


def _bare(line: str) -> str:
    """Without its comment, and without a launcher, since the run takes place in the lock's environment anyway."""
    line = re.sub(rf"{_LAUNCHER}(-m|\S+\.py\b)?", lambda found: f"python {found[1]}" if found[1] else "", line)
    return re.sub(r"\s+#.*", "", line).strip().rstrip("&; ")


def _in_its_folder(project: Project, line: str, above: str, home: str) -> str:
    """A `cd` holds for the rest of its block, unless it leads into the fresh clone or away from the script.

    Later on it holds for a script that is found only there.
    """
    block = _block(above)
    line = line if line.startswith("cd ") else _exported(block) + line
    folder = "" if line.startswith("cd ") else _entered(project, block) if _ENTERING.search(block) else home
    script = found[0] if (found := _SCRIPT.search(line)) and not line.startswith("cd ") else ""
    if script and not any(project.exists(join(each, script) or "") for each in (folder, "")):
        folder = last if project.exists(join(last := _entered(project, above), script) or "") else folder
    if folder and not _starts_at_the_top(project, line, folder):
        line = f"cd {shlex.quote(folder)} && {line}"
    return f"({line})" if line.startswith("cd ") else line


def _entered(project: Project, text: str) -> str:
    """READMEs often leave out the way back to the top."""
    folder = ""
    for written in _ENTERING.findall(text):
        folder = next((each for start in (folder, "") if (each := join(start, written) or "") in project.folders), "")
    return folder


def _starts_at_the_top(project: Project, line: str, folder: str) -> bool:
    return any(
        project.exists(word) and not project.exists(f"{folder}/{word}") for word in _ASSIGNED.sub("", line).split()[:2]
    )


def _exported(block: str) -> str:
    """The variables that earlier lines of a block have set, but for places that the reader is to choose."""
    settings = (
        f"{name}={_WORKING_FOLDER.sub('.', _EARLIER_PATH.sub('', value)) if name == 'PYTHONPATH' else value}"
        for export, name, value in _SETTING.findall(block)
        if export
    )
    return "".join(f"{each} " for each in settings if not (_UNFILLED.search(each) or _READERS_PLACE.match(each)))
