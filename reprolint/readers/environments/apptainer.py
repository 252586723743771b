"""Apptainer and Singularity definition files."""

import posixpath
import re
import shlex
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from reprolint.facts.environments import Copy, ImageName, Recipe, Run, Stage, Variable
from reprolint.model.location import Location
from reprolint.readers.text import decode
from reprolint.support.errors import MalformedError

_HEADER = re.compile(r"\s*([A-Za-z]+\d*)\s*:\s*(.*?)\s*(?:\s#.*)?")
_SECTION = re.compile(
    r"\s*%(arguments|setup|files|pre|post|test|environment|runscript|startscript|labels|help|app[a-z]+)\b(.*)", re.I
)
_ARGUMENT = re.compile(r"\{\{\s*(\w+)\s*\}\}")
_ASSIGNMENT = re.compile(r"\s*(?:export\s+)?(\w+)=(.*)")
_ACTIVATION = re.compile(r"""^\s*(?:\.|source)\s+["']?((?!\S*(?:conda|mamba))[^\s"']+)/bin/activate["']?\s*$""")
_ROOT = re.compile(r"\$\{?(APPTAINER|SINGULARITY)_ROOTFS\}?")
_REGISTRIES = ("docker", "oras", "library", "shub", "docker-daemon")
_STANDARD_FOLDERS = ("/", "/opt", "/tmp", "/mnt", "/srv", "/home", "/root", "/usr/local", "/usr/src", "/usr/local/bin")


@dataclass
class _Section:
    name: str
    options: list[str]
    line: int
    """Of the first line after its title."""
    lines: list[str] = field(default_factory=list)


@dataclass
class _Part:
    """The text of one stage."""

    header: dict[str, tuple[str, int]] = field(default_factory=dict)
    sections: list[_Section] = field(default_factory=list)

    def named(self, *names: str) -> list[_Section]:
        return [section for section in self.sections if section.name in names]


def read(path: str, data: bytes) -> Recipe | None:
    return parse(path, decode(data), {})


def parse(path: str, text: str, arguments: Mapping[str, str]) -> Recipe | None:
    parts = _parts(text)
    stages: list[Stage] = []
    for part in parts:
        defaults = dict(_assignments(line for section in part.named("arguments") for line in section.lines))
        stages.append(_stage(path, part, {**defaults, **arguments}, [stage.name for stage in stages]))
    return Recipe(path, "Apptainer definition", tuple(stages)) if stages else None


def _parts(text: str) -> list[_Part]:
    """Nothing unless the file opens with a header that has `Bootstrap`."""
    parts = [_Part()]
    for number, line in enumerate(text.split("\n"), 1):
        header, part = _HEADER.fullmatch(line), parts[-1]
        if (
            header
            and header[1].lower() == "bootstrap"
            and "bootstrap" in part.header
            and (line[0].strip() or not part.sections)
        ):
            parts.append(part := _Part())
        if title := _SECTION.match(line):
            part.sections.append(_Section(title[1].lower(), title[2].partition("#")[0].split(), number + 1))
        elif part.sections:
            part.sections[-1].lines.append(line)
        elif header:
            part.header[header[1].lower()] = header[2], number
        elif line.strip()[:1] not in ("", "#") and "bootstrap" not in part.header:
            return []
    return parts if "bootstrap" in parts[0].header else []


def _words(line: str) -> list[str]:
    try:
        return shlex.split(line, comments=True)
    except ValueError:
        return line.split()


def _assignments(lines: Iterator[str]) -> Iterator[tuple[str, str]]:
    return ((found[1], " ".join(_words(found[2])[:1])) for found in map(_ASSIGNMENT.fullmatch, lines) if found)


def _filled(text: str, arguments: Mapping[str, str]) -> str:
    return _ARGUMENT.sub(lambda found: arguments.get(found[1], found[0]), text)


def _stage(path: str, part: _Part, arguments: Mapping[str, str], earlier: list[str | None]) -> Stage:
    for section in part.sections:
        section.lines = [_filled(line, arguments) for line in section.lines]
    # Whatever their order in the file, files are copied first, and the variables are set only in the finished image.
    copies = [copy for section in part.named("setup", "files") for copy in _copies(path, section, earlier)]
    runs = [
        Run(
            "\n".join(each.lines),
            Location(path, each.line),
            (each.options[1] if each.options[:1] == ["-c"] and each.options[1:] else "sh", "-e"),
        )
        for each in part.named("post", "appinstall")
    ]
    variables = [
        Variable(name, re.sub(r"\$(\w+)", r"${\1}", value), Location(path, section.line))
        for section in part.named("environment")
        for name, value in _assignments(_ACTIVATION.sub(r"VIRTUAL_ENV=\1", line) for line in section.lines)
    ]
    script = "\n".join(line for section in part.named("runscript") for line in section.lines)
    return Stage(
        Location(path, part.header["bootstrap"][1]),
        part.header.get("stage", (None,))[0],
        _image(path, part, arguments),
        instructions=(*copies, *runs, *variables),
        entrypoint=("sh", "-c", script, "runscript") if script.strip() else None,
        start=next((Location(path, section.line - 1) for section in part.named("runscript")), None),
    )


def _image(path: str, part: _Part, arguments: Mapping[str, str]) -> ImageName | None:
    kind, line = part.header["bootstrap"]
    kind = _filled(kind, arguments).lower()
    if kind == "scratch":
        return None
    if "from" not in part.header:
        if kind in (*_REGISTRIES, "localimage"):
            raise MalformedError(f'has "Bootstrap: {kind}" but no "From:" line', line)
        fault = f"{kind} installs the system from a mirror, whose packages change"
        return ImageName(kind, Location(path, line), kind, fault)
    written, line = part.header["from"]
    name = re.sub(r"^(\w+:)?//", "", _filled(written, arguments).strip("\"'"))
    name = "/".join((*(part.header[key][0] for key in ("registry", "namespace") if key in part.header), name))
    fault = "" if kind in _REGISTRIES else f"{name} is an image file, and nothing fixes its contents"
    # The Sylabs library writes a digest where the tag goes.
    name = name.replace(":sha256.", "@sha256:") if kind == "library" else name
    return ImageName(written, Location(path, line), None if "{{" in name else name, fault)


def _copies(path: str, section: _Section, earlier: list[str | None]) -> Iterator[Copy]:
    stage = None
    if section.options[:1] == ["from"]:
        if (name := "".join(section.options[1:2])) not in earlier:
            raise MalformedError(f'copies from a stage "{name}" that is not defined above', section.line - 1)
        stage = earlier.index(name)
    for number, line in enumerate(section.lines, section.line):
        words = _words(line)
        if section.name == "setup":
            words = [word for word in words[1:] if word[:1] != "-"] if words[:1] in (["cp"], ["rsync"]) else []
            words = [words[0], _ROOT.sub("", words[1]) or "/"] if len(words) == 2 and _ROOT.match(words[1]) else []
        if words:
            yield Copy((words[0],), _target(words[0], words[-1] if words[1:] else None), Location(path, number), stage)


def _target(source: str, written: str | None) -> str:
    """As `cp -r` does, a folder that is there already receives the source under its own name."""
    name = posixpath.basename(source.rstrip("/"))
    is_pattern = bool(set(name) & set("*?["))
    if written is None:
        return posixpath.join("/", posixpath.dirname(source), "" if is_pattern else name)
    target = posixpath.join("/", written)
    if is_pattern:
        return posixpath.join(target, "")
    is_there = posixpath.normpath(target) in _STANDARD_FOLDERS or (target.endswith("/") and not source.endswith("/"))
    return posixpath.join(target, name) if is_there and name != "." else target
