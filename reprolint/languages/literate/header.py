"""The YAML header of an R Markdown or Quarto document."""

import re
from collections.abc import Iterator

from reprolint.facts.code import Need, Snippet
from reprolint.ir.nodes import Constant
from reprolint.languages.literate.options import Options, in_yaml, is_code, truth
from reprolint.readers.tree import ABSENT, Tree
from reprolint.readers.yaml_tree import read_yaml
from reprolint.support.errors import MalformedError

_HEADER = re.compile(r"(\s*)---[ \t]*(\n.*?)^(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
_QUALIFIED = re.compile(r"(?<![A-Za-z0-9.])([A-Za-z][A-Za-z0-9.]+):::?[\w.]+")


def read_header(text: str) -> Tree:
    found = _HEADER.match(text)
    try:
        return read_yaml("\n" * found[1].count("\n") + found[2]) if found else ABSENT
    except MalformedError:
        # The chunks can still be read, and run one by one in an editor.
        return ABSENT


def default_options(header: Tree) -> Options:
    """What the header sets for every chunk."""
    options = in_yaml(header["knitr"]["opts_chunk"]) | in_yaml(header["execute"])
    if truth(options.get("enabled", "")) is False:
        options["eval"] = "FALSE"
    return options


def header_needs(header: Tree) -> Iterator[Need]:
    """The packages of its output formats and its runtime."""
    for key in ("output", "site", "knit"):
        named = [(name, value.key_line) for item in header[key] for name, value in item.items()]
        named += [(name, value.key_line) for _, item in header[key].items() for name, value in item.items()]
        named += [(value.text, value.line) for _, item in header[key].items() for _, value in item.items()]
        for text, line in named + [(item.text, item.line) for item in header[key]]:
            yield from (Need(package, line or 1, "render") for package in _QUALIFIED.findall(text))
    for value in (header["runtime"], header["server"], header["server"]["type"]):
        if value.text.startswith("shiny"):
            yield Need("shiny", value.line or 1, "render")
    if (theme := header["output"]["html_document"]["theme"]).items():
        yield Need("bslib", theme.key_line or 1, "render")
    device = header["knitr"]["opts_chunk"]["dev"]
    if any(text.startswith("ragg_") for text in device.texts):
        yield Need("ragg", device.line or 1, "render")


def _parameters(header: Tree) -> Iterator[tuple[str, Tree]]:
    for name, value in header["params"].items():
        yield name, value["value"] or value


def computed_parameters(header: Tree) -> Iterator[Snippet]:
    for name, value in _parameters(header):
        if is_code(value):
            yield Snippet(f"params$`{name}` <- {value.text}", value.line or 1, use="render")


def fixed_parameters(header: Tree) -> Iterator[tuple[Constant, Constant]]:
    for name, value in _parameters(header):
        if not value and name == "seed":
            yield Constant(1, name), Constant(value.line or 1, None)
        elif value.text and not is_code(value):
            flag = truth(value.text)
            number = int(value.text) if re.fullmatch(r"-?[0-9]{1,18}", value.text) else value.text
            yield Constant(1, name), Constant(value.line or 1, number if flag is None else flag)
