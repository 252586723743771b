"""The variables and loops of a README's shell lines. The tracer works out their values and their rounds."""

import re
from collections.abc import Iterator, Mapping, Sequence

from reprolint.commands.paths import CHECKOUT, on_host
from reprolint.commands.tracer import Tracer
from reprolint.model.holes import CHANGING, HOLE
from reprolint.model.location import Location
from reprolint.project import Project
from reprolint.support.patterns import deferred

ASSIGNMENT = r"""\w+=(?>"[^"\n]*"|'[^'\n]*'|\$\([^()\n]*\)[^\s;&|`]*|[^\s;&|`]*)"""
PROMPT = r"(?m)^[ \t]*(?:[$>] )?"
UNFILLED = deferred(r"<\S|<[\w ]*>|[\[{]|\$(?!PWD\b)|\.\.\.|(?i:path[/_]to|your|--help)|\\$")

_SETTING = deferred(rf"{PROMPT}`?(export )?({ASSIGNMENT});?[ \t]*(#.*)?$")
_ASSIGNED = deferred(rf"(?:{ASSIGNMENT} )*")
_READERS_CHOICE = deferred(r"""(?i)^\w+=["']?([~/]|my[-_])|path[/_]to|your|#.*\breplace\b""")
_LOOP_OR_END = deferred(rf"{PROMPT}(?:(for \w+ in [^;\n]+)[;\n]\s*do\b|done\b)")
_VARIABLE = deferred(r"\$(?!PWD\b)(\w+)|\$\{(\w+)(?:[%#]{1,2}[\w.*/-]+)?\}")
_UNSAFE = deferred(rf"""[{HOLE}{CHANGING}"'`;&|<>\\]|\$(?!PWD)|{CHECKOUT}""")
_WORKING_FOLDER = deferred(r"\$(?:PWD|\{PWD\}|\(pwd\))")
_EARLIER_PATH = deferred(r"\$\{?PYTHONPATH\}?:|:\$\{?PYTHONPATH\}?")
_PROBE = "readme-line"


def parted(line: str) -> tuple[list[str], str]:
    """The assignments at the start of a line, and its command."""
    start = found[0] if (found := _ASSIGNED.match(line)) else ""
    return re.findall(ASSIGNMENT, start), line[len(start) :]


def with_environment(line: str, block: str, *, has_moved: bool) -> str:
    """With what the block has exported, and without the places that the reader is to choose."""
    own, command = parted(line)
    found = (_settled(each) for _, export, each in _settings(block) if export)
    exported = {each.partition("=")[0]: each for each in found}.values()
    kept = (
        # After a `cd`, the working folder is another one than it was at the `export`.
        *(each for each in exported if not (UNFILLED.search(each) or (has_moved and "$PWD" in each))),
        *(each for each in own if not _READERS_CHOICE.search(each)),
    )
    return " ".join((*kept, command))


def filled_in(
    project: Project, lines: Mapping[int, str], block: str, before: str, folder: str
) -> Iterator[tuple[int, str]]:
    """A block's lines, by their places in it, as a shell would come to them. A variable that is not known stays."""
    if not (_LOOP_OR_END.search(block) or any(map(_VARIABLE.search, lines.values()))):
        yield from sorted(lines.items())
        return
    # In place of each line stands a command that is given the line's variables as its words.
    used = {at: [each[0] for each in _VARIABLE.finditer(line)] for at, line in lines.items()}
    statements = [(at, " ".join((_PROBE, str(at), *map('"{}"'.format, names)))) for at, names in used.items()]
    loops = list(_loops(block, max(lines) + 1))
    statements += [*((at, each) for at, _, each in _settings(block)), *loops]
    script = (*(each for _, _, each in _settings(before)), *(each for _, each in sorted(statements)))
    for command in Tracer(project).run("\n".join(script), Location(""), shell=("bash",), cwd=on_host(folder)):
        if command.name == _PROBE:
            at, values = int(command.words[1]), (each.replace(command.cwd, "$PWD") for each in command.words[2:])
            known = {name: value for name, value in zip(used[at], values, strict=False) if _is_known(value, loops)}
            yield at, _with_values(lines[at], known)


def _is_known(value: str, loops: Sequence[tuple[int, str]]) -> bool:
    """A loop's pattern stays as it is where no committed file fits it."""
    return not (_UNSAFE.search(value) or ("*" in value and any(value in head for _, head in loops)))


def _with_values(line: str, values: Mapping[str, str]) -> str:
    return _VARIABLE.sub(lambda each: values.get(each[0], each[0]), line)


def _settings(text: str) -> Iterator[tuple[int, bool, str]]:
    """The place of each, and whether it is exported."""
    for found in _SETTING.finditer(text):
        is_chosen = _READERS_CHOICE.search(f"{found[2]} {found[3] or ''}")
        # What the reader is to choose is set to a variable that nothing sets, so it keeps no earlier value.
        yield found.start(), bool(found[1]), f"{found[2].partition('=')[0]}=$CHOSEN" if is_chosen else found[2]


def _settled(setting: str) -> str:
    if setting.startswith("PYTHONPATH="):
        return _WORKING_FOLDER.sub(".", _EARLIER_PATH.sub("", setting))
    return _WORKING_FOLDER.sub("$PWD", setting)


def _loops(block: str, end: int) -> Iterator[tuple[int, str]]:
    """Those that are still open are closed at `end`."""
    depth = 0
    for found in _LOOP_OR_END.finditer(block):
        if found[1] or depth:
            depth += 1 if found[1] else -1
            yield found.start(), f"{found[1]}; do :" if found[1] else "done"
    yield from [(end, "done")] * depth
