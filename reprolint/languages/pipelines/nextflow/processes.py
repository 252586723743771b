"""From a process and its settings to a step."""

import posixpath
import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from reprolint.facts.ci import Caveat
from reprolint.facts.code import Program, Snippet
from reprolint.facts.environments import ImageName
from reprolint.facts.pipelines import Code, Packages, Step, StepFile
from reprolint.languages import read_snippets
from reprolint.languages.pipelines.nextflow.settings import Setting, for_process
from reprolint.languages.pipelines.nextflow.syntax import Statement, Token, interpolated, parse, unquoted, values_of
from reprolint.languages.pipelines.places import located, rooted
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.readers.text import decode

_TEXT_OR_HOLE = re.compile(rf"""("[^"\n]*"|'[^'\n]*')|[\w{HOLE}]*{HOLE}\w*""")
_SHEBANG = re.compile(r"\s*#!.*?(python|Rscript|perl|julia)")
_COMMENT = ("//", "/*", "*")


class Process(Struct, frozen=True):
    name: str
    path: str
    statement: Statement

    @property
    def location(self) -> Location:
        return Location(self.path, self.statement.tokens[0].line)

    def section(self, *labels: str) -> list[Statement]:
        return [each for each in self.statement.body if each.section in labels]


def processes_in(path: str, statements: Sequence[Statement]) -> Iterator[Process]:
    for statement in (inner for each in statements for inner in each.walk()):
        if statement.words[:1] == ["process"] and len(statement.tokens) > 1 and statement.body:
            yield Process(unquoted(statement.tokens[1]), path, statement)


def code_of(process: Process, names: Mapping[str, str]) -> Iterator[Code]:
    """Without a `script:` label, the script is the last statement."""
    for top in process.section("script", "shell") or process.statement.body[-1:]:
        for statement in top.walk():
            tokens = statement.tokens[statement.words[:1] == ["return"] :]
            is_nested = statement is not top
            if not tokens or (is_nested and top.words[0] not in ("if", "else", "switch")):
                continue
            place = Location(process.path, tokens[0].line)
            if tokens[0].text == "template":
                for name, _ in values_of(tokens[1:], names):
                    path = located(located(posixpath.dirname(process.path), "templates"), name)
                    yield Code("file", path, place, is_nested)
            elif tokens[0].kind == "text":
                yield replace(_script(tokens[0], names, top.section, place), conditional=is_nested)


def _script(token: Token, names: Mapping[str, str], section: str, place: Location) -> Code:
    text = unquoted(token)
    kind = {"Rscript": "r"}.get(match[1], match[1]) if (match := _SHEBANG.match(text)) else "shell"
    if section == "shell":
        text = re.sub(r"!\{([^{}]*)\}", lambda match: names.get(match[1], HOLE), text)
    elif token.text[0] == '"':
        text = interpolated(text, names, HOLE)
    if kind != "shell":
        # Outside a text, a call whose value is not known keeps the code readable in any language.
        text = _TEXT_OR_HOLE.sub(lambda match: match[1] or "sum()", text)
    return Code(kind, textwrap.dedent(text), place)


def read_programs(path: str, data: bytes) -> tuple[Program, ...]:
    """The workflow itself, and each script in it that is written in another language."""
    text = decode(data)
    size = sum(bool(line.strip()) and not line.strip().startswith(_COMMENT) for line in text.split("\n"))
    scripts = (code for process in processes_in(path, parse(text)) for code in code_of(process, {}))
    inline = [code for code in scripts if code.kind not in ("shell", "file")]
    programs = (read_snippets(code.kind, path, [Snippet(code.text, code.location.line or 1)]) for code in inline)
    return (Program(path, "nextflow", size=size), *programs)


def step_of(
    process: Process, aliases: Sequence[str], settings: Sequence[Setting], names: Mapping[str, str], folder: str
) -> Step:
    names = {**names, "moduleDir": rooted(posixpath.dirname(process.path))}
    own = [Setting(f"process.{each.words[0]}", each.everything[1:], process.path) for each in process.section("")]
    labels = [value for each in own if each.key == "process.label" for value, _ in values_of(each.tokens, names)]
    general = [each for each in settings if not each.selector and not each.key.startswith("params.")]
    ranked = [*general, *own, *for_process(settings, (process.name, *aliases), labels)]
    chosen = {each.key.removeprefix("process."): each for each in ranked if each.tokens}
    masked = conditional = None
    if (strategy := chosen.get("errorStrategy")) and "ignore" in map(unquoted, strategy.tokens):
        masked = Caveat("`errorStrategy 'ignore'` lets the workflow go on after a failure", _place(strategy))
    if when := process.section("when"):
        is_usual = " ".join(when[0].words) == "task.ext.when == null || task.ext.when" and "ext.when" not in chosen
        place = Location(process.path, when[0].tokens[0].line)
        conditional = None if is_usual else Caveat("the process runs only `when` a condition holds", place)
    if store := chosen.get("storeDir"):
        conditional = Caveat("the process is passed over when its `storeDir` holds its outputs", _place(store))
    return Step(
        process.name,
        process.location,
        tuple(code_of(process, names)),
        outputs=tuple(_published(process, chosen.get("publishDir") or store, names, folder)),
        packages=_packages(chosen.get("conda"), names, folder),
        image=image_of(chosen.get("container"), chosen.get("docker.registry"), names),
        conditional=conditional,
        masked=masked,
    )


def _place(setting: Setting) -> Location:
    return Location(setting.path, setting.tokens[0].line)


def image_of(setting: Setting | None, registry: Setting | None, names: Mapping[str, str]) -> ImageName | None:
    """Where an expression chooses by engine, Docker's image counts. Of several of those, one that can move."""
    values = values_of(setting.tokens, names) if setting else []
    if not setting or not (values := [each for each in values if each[0] not in ("", "false")]):
        return None
    name, line = min(
        values, key=lambda each: (bool(re.match("(https?|oras|library)://", each[0])), "@sha256:" in each[0])
    )
    name, place = name.removeprefix("docker://"), Location(setting.path, line)
    if HOLE in name:
        return ImageName(" ".join(" ".join(map(unquoted, setting.tokens)).split()), place, None)
    hosts = [host for host, _ in values_of(registry.tokens, names) if host] if registry else []
    has_host = re.match(r"[^/]*[.:][^/]*/|/", name)
    return ImageName(name, place, f"{hosts[0]}/{name}" if hosts and not has_host else name)


def _packages(setting: Setting | None, names: Mapping[str, str], folder: str) -> Packages | None:
    values = values_of(setting.tokens, names) if setting else []
    if not setting or not values or not values[0][0]:
        return None
    text, place = values[0][0], Location(setting.path, values[0][1])
    if HOLE in text or len(values) > 1 or "://" in text:
        return Packages(place)
    if text.endswith((".yml", ".yaml", ".txt", ".lock")):
        return Packages(place, located(folder, text))
    # A folder is an environment that has to be there already.
    return None if "/" in text.rpartition("::")[2] else Packages(place, specifications=tuple(text.split()))


def _published(process: Process, setting: Setting | None, names: Mapping[str, str], folder: str) -> Iterator[StepFile]:
    """Where its outputs are copied to. With an option that renames or filters them, that is not known."""
    if setting is None:
        return
    words = [token.text for token in setting.tokens]
    start = words.index("path") + 2 if "path" in words else 0
    end = words.index(",", start) if "," in words[start:] else len(words)
    targets = values_of([token for token in setting.tokens[start:end] if token.text != "]"], names)
    is_plain = len(targets) == 1 and not {"saveAs", "pattern", "enabled", "false"}.intersection(words)
    for statement in process.section("output"):
        tokens = [token for token in statement.tokens if token.text != "("]
        for kind, token in pairwise(tokens):
            if kind.text in ("path", "file") and "optional" not in statement.words:
                name = "".join(value for value, _ in values_of([token], names)).replace("*", HOLE)
                path = located(folder, f"{targets[0][0]}/{name}") if is_plain else f"{HOLE}/{name}"
                yield StepFile(path, Location(process.path, token.line))
