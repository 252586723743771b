"""IPython's `!` lines and magics, from the calls that IPython makes of them."""

import ast
import shlex
from collections.abc import Callable

from reprolint.ir import nodes
from reprolint.ir.building import builtin, template
from reprolint.support.patterns import deferred

_COMMANDS = {"pip", "pip3", "conda", "mamba", "micromamba", "uv", "mkdir", "rm", "cp", "mv", "cat", "ls"}
_WRAPPERS = {"time", "timeit", "prun"}
_BUILT_IN_EXTENSIONS = {"autoreload", "storemagic"}
_DEFINING = {"store", "load", "R", "Rget", "Rpull", "sql"}
_INTERPOLATION = deferred(r"(?<![${])\{([A-Za-z_][^{}]*)\}|\$([a-z_][\w.]*)")

Lower = Callable[[nodes.Unlowered], nodes.Block]


def lowered(call: ast.Call, line: int, lower: Lower) -> nodes.Node | None:
    """None for any other call."""
    method = call.func
    if not (isinstance(method, ast.Attribute) and isinstance(method.value, ast.Call)):
        return None
    words = [each.value for each in call.args if isinstance(each, ast.Constant) and isinstance(each.value, str)]
    if getattr(method.value.func, "id", "") != "get_ipython" or not words:
        return None
    text = " ".join(words)
    magic, _, rest = text.lstrip("%").partition(" ")
    if method.attr in ("system", "getoutput") or magic in (*_COMMANDS, "sx", "system"):
        return builtin(line, "<shell>", _filled(rest if magic in ("sx", "system") else text, line, lower))
    if magic in _WRAPPERS:
        return lower(nodes.Unlowered(line, rest, (line,))) if not rest.startswith("-") else nodes.Opaque(line)
    return _magic(magic, _words(rest), line, lower)


def _magic(magic: str, words: list[str], line: int, lower: Lower) -> nodes.Node:
    operands = [word for word in words if not word.startswith("-")]
    if magic == "cd" and operands:
        return builtin(line, "os.chdir", _filled(" ".join(operands), line, lower))
    if operands and (magic in ("load_ext", "reload_ext") or (magic == "run" and "-m" in words)):
        return nodes.Block(line) if operands[0] in _BUILT_IN_EXTENSIONS else _imported(operands[0], line)
    if magic == "run" and operands:
        return builtin(line, "<run>", _filled(operands[0], line, lower))
    if magic == "pylab":
        names = nodes.Import(line, "numpy", "np"), nodes.Import(line, "matplotlib.pyplot", "", (("*", "*"),))
        return nodes.Block(line, (_imported("numpy", line), _imported("matplotlib", line), *names))
    return builtin(line, "<defines-names>") if magic in _DEFINING else nodes.Opaque(line)


def _imported(module: str, line: int) -> nodes.Node:
    return builtin(line, "__import__", nodes.Constant(line, module))


def _filled(text: str, line: int, lower: Lower) -> nodes.Node:
    """IPython puts Python's values into `{name}` and `$name`."""
    parts: list[nodes.Node | str] = []
    for at, piece in enumerate(_INTERPOLATION.split(text)):
        if piece and at % 3 == 2:
            parts.append(builtin(line, "<variable>", nodes.Constant(line, piece)))
        elif piece:
            parts.append(lower(nodes.Unlowered(line, piece, (line,))) if at % 3 and "," not in piece else piece)
    return template(line, parts)


def _words(text: str) -> list[str]:
    try:
        return shlex.split(text.replace("\\", "/"), comments=True)
    except ValueError:
        return text.split()
