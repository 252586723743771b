"""From a rule's directives to a step."""

import ast
import posixpath
import re
import shlex
import textwrap
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from msgspec import Struct, field

from reprolint.facts.ci import Caveat
from reprolint.facts.environments import ImageName
from reprolint.facts.pipelines import Code, Packages, Step, StepFile, marked
from reprolint.languages.pipelines.places import located
from reprolint.languages.pipelines.snakemake.values import Named, evaluate, formatted, leaves, member, text_of
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.support.resources import library_table


class Directive(Struct, frozen=True):
    values: Named
    places: tuple[Location, ...]
    """Of each value, or of the directive when it has none."""
    labels: tuple[str, ...] = ()
    written: str = ""

    @classmethod
    def read(cls, call: ast.Call, path: str, names: Mapping[str, Any]) -> "Directive":
        given = [*(("", each) for each in call.args), *((each.arg or "", each.value) for each in call.keywords)]
        values = [evaluate(node.value if isinstance(node, ast.Starred) else node, names) for _, node in given]
        labels = tuple(label for label, _ in given)
        places = tuple(Location(path, node.lineno) for _, node in given) or (Location(path, call.lineno),)
        written = ", ".join(ast.unparse(node) for _, node in given)
        return cls(
            Named(leaves(values), dict(zip(labels, values, strict=True)) | {"": values}), places, labels, written
        )

    @property
    def text(self) -> str:
        return self.values[0] if self.values else ""

    def beside(self, written: str) -> str:
        """A path from the file that holds the directive."""
        return located(posixpath.dirname(self.places[0].path), written)

    def files(self, folder: str) -> Iterator[StepFile]:
        for label, value, place in zip(self.labels, self.values.names[""], self.places, strict=False):
            yield from (StepFile(located(folder, path), place, label) for path in leaves(value) if path)

    def image(self) -> ImageName | None:
        name = self.text.removeprefix("docker://")
        is_known = HOLE not in name and "{" not in name
        return (
            ImageName(name if is_known else self.written, self.places[0], name if is_known else None) if name else None
        )


class Rule(Struct):
    name: str
    location: Location
    names: Mapping[str, Any]
    """The variables of its file."""
    directives: dict[str, Directive] = field(default_factory=dict)
    run: tuple[ast.With, str] | None = None
    """Its `run` block, and the text of the file that holds it."""
    conditional: Caveat | None = None
    prefix: str = ""


def image_of(directives: Mapping[str, Directive], default: ImageName | None) -> ImageName | None:
    own = directives.get("containerized") or directives.get("container") or directives.get("singularity")
    return own.image() if own else default


def step_of(rule: Rule, folder: str, defaults: Mapping[str, Directive], bound: Collection[str] | None) -> Step:
    """`bound` holds the names that the workflow defines, where all of them are known."""
    directives, code = rule.directives, tuple(_code(rule, bound))
    files = {
        key: tuple(directives[key].files(located(folder, rule.prefix)))
        for key in ("input", "output", "log", "benchmark")
        if key in directives
    }
    records = (*files.get("log", ()), *files.get("benchmark", ()))
    flags = files["output"] if "output" in files and "touch(" in directives["output"].written else ()
    packages = _packages(directives)
    is_baked = "containerized" in directives or ("containerized" in defaults and not image_of(directives, None))
    return Step(
        rule.name,
        rule.location,
        code,
        files.get("input", ()),
        files.get("output", ()),
        packages,
        # A `run` block is carried out by the engine's own interpreter.
        image_of(directives, image_of(defaults, None)) if code and not rule.run else None,
        installs_in_image=not is_baked,
        conditional=rule.conditional,
        existing_environment=directives["conda"].text or None if "conda" in directives and not packages else None,
        prepared=(*files.get("output", ()), *records),
        touched=(*flags, *records),
    )


def _local_wrapper(directives: Mapping[str, Directive]) -> str | None:
    wrapper = directives.get("wrapper")
    return (
        located("", re.sub("^file:(//)?", "", wrapper.text)) if wrapper and wrapper.text.startswith("file:") else None
    )


def _packages(directives: Mapping[str, Directive]) -> Packages | None:
    conda = directives.get("conda")
    if conda is None or not conda.text:
        folder = _local_wrapper(directives)
        return Packages(directives["wrapper"].places[0], f"{folder}/environment.yaml") if folder else None
    if HOLE in conda.text or "{" in conda.text or "://" in conda.text:
        return Packages(conda.places[0])
    # Anything but a file is the name of an environment that has to be there already.
    return Packages(conda.places[0], conda.beside(conda.text)) if conda.text.endswith((".yaml", ".yml")) else None


def _code(rule: Rule, bound: Collection[str] | None) -> Iterator[Code]:
    for key, directive in rule.directives.items():
        place = directive.places[0]
        if key == "shell":
            yield Code("shell", _rendered(directive.text, rule), place)
        elif key in ("script", "notebook"):
            yield Code("file", marked(directive.beside(directive.text)), place)
        elif key == "wrapper" and (folder := _local_wrapper(rule.directives)):
            yield Code("file", f"{folder}/wrapper.py", place)
        elif key in ("wrapper", "cwl"):
            yield Code("wrapper", directive.text, place)
    if rule.run:
        block, text = rule.run
        first, path = block.body[0], rule.location.path
        lines = text.split("\n")[first.lineno - 1 : block.end_lineno]
        body = ast.unparse(first) if first.lineno == block.lineno else "if 1:\n" + "\n".join(lines)
        is_flat = first.lineno != block.lineno and (flat := textwrap.dedent("\n".join(lines)))[:1].strip()
        yield Code("python", flat if is_flat else body, Location(path, first.lineno), given=_given(block, bound))
        certain = {id(statement.value) for statement in block.body if isinstance(statement, ast.Expr)}
        for node in ast.walk(block):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "shell" and node.args:
                script = _rendered(text_of(evaluate(node.args[0], rule.names)), rule)
                yield Code("shell", script, Location(path, node.lineno), conditional=id(node) not in certain)


def _given(block: ast.With, bound: Collection[str] | None) -> tuple[str, ...] | None:
    if bound is None:
        return None
    own = library_table("pipelines.yaml")["snakemake"]["names"].split()
    used = {node.id for node in ast.walk(block) if isinstance(node, ast.Name)}
    return tuple(sorted(name for name in used if name in bound or name in own))


def _rendered(template: str, rule: Rule) -> str:
    names = {**rule.names, **{key: directive.values for key, directive in rule.directives.items()}}

    def value(written: str) -> str:
        expression, _, form = written.partition(":")
        first, *keys = re.findall(r"[^.\[\]]+", expression) or [""]
        if first == "wildcards" and keys:
            return marked(f"{{{keys[0]}}}")
        found = names.get(first, {"threads": 1, "rule": rule.name}.get(first, HOLE))
        for key in keys:
            found = member(found, key)
        words = leaves(found)
        if rule.prefix and first in ("input", "output", "log"):
            words = [located(rule.prefix, word) for word in words]
        return " ".join(shlex.quote(marked(word)) if form == "q" else marked(word) for word in words)

    return formatted(template, value)
