"""The options of a chunk, each as the R expression that knitr would evaluate."""

import json
import re
from collections.abc import Sequence

from reprolint.readers.tree import Tree
from reprolint.readers.yaml_tree import read_yaml
from reprolint.support.errors import LimitError, MalformedError

Options = dict[str, str]

_TOKEN = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[^"',()\[\]{}]+|.""", re.DOTALL)
_KEYED = re.compile(r"(?:^|\s)([\w.-]+)\s*=(?!=)\s*(.*)", re.DOTALL)
_COMMENT = re.compile(r"\s*# ?\| ?(.*)")
_YAML_KEY = re.compile(r"([\w.-]+):(?:\s+|$)(.*)")
_TRUTH = dict.fromkeys(("TRUE", "T", "true", "True", "yes"), True) | dict.fromkeys(
    ("FALSE", "F", "false", "False", "no"), False
)


def truth(expression: str) -> bool | None:
    """None when it is known only at run time."""
    return _TRUTH.get(expression)


def unquoted(expression: str) -> str:
    return expression.strip("\"'")


def in_header(text: str) -> Options:
    """From `label, eval=FALSE, fig.cap="a, b"`."""
    pieces, depth = [""], 0
    for token in _TOKEN.findall(text):
        depth += (token in ("(", "[", "{")) - (token in (")", "]", "}"))
        if token == "," and depth == 0:
            pieces.append("")
        else:
            pieces[-1] += token
    options: Options = {}
    for piece in filter(None, map(str.strip, pieces)):
        if keyed := _KEYED.search(piece):
            options[keyed[1]] = keyed[2]
        else:
            options.setdefault("label", piece)
    return options


def in_comments(lines: Sequence[str]) -> Options:
    """From the `#|` lines that open a chunk, which hold YAML or the form of a header."""
    comments = []
    for line in lines:
        if comment := _COMMENT.fullmatch(line):
            comments.append(comment[1].rstrip())
        elif line.strip() or comments:
            break
    if not comments or not _YAML_KEY.match(comments[0]):
        return in_header(" ".join(comments))
    try:
        return in_yaml(read_yaml("\n".join(comments)))
    except (MalformedError, LimitError):
        # One caption with a stray colon must not hide `eval: false`.
        return {keyed[1]: keyed[2] for keyed in map(_YAML_KEY.match, comments) if keyed}


def in_yaml(tree: Tree) -> Options:
    return {key: _expression(value) for key, value in tree.items()}


def is_code(value: Tree) -> bool:
    return value.tag in ("!r", "!expr")


def _expression(value: Tree) -> str:
    if is_code(value) or value.text in _TRUTH:
        return value.text
    quoted = ", ".join(json.dumps(text, ensure_ascii=False) for text in value.texts)
    return quoted if value.text else f"c({quoted})"
