"""Stata's macros and expressions in the IR. A global is the variable `$root`, and a local is `` `root ``."""

import re

from reprolint.ir import nodes as ir
from reprolint.ir.building import builtin, template
from reprolint.languages.infix import Infix
from reprolint.languages.stata.lexer import split, unquoted, words
from reprolint.model.holes import HOLE

EXPRESSION = "@expression "
"""Marks text that is to be read as an expression once its macros are filled in."""

_MARK = re.compile(r"""`(?!")|\$\{|\$[A-Za-z_]\w*|(?<!")'|\}""")
_TOKEN = re.compile(rf"""`".*?"'|"[^"]*"|[cres]\(\w+\)|[\w.{HOLE}]+|[=!~<>]=|\S""")
_OPERATORS = {
    **{
        "|": (1, "or"),
        "&": (2, "and"),
        "==": (3, "=="),
        "!=": (3, "!="),
        "~=": (3, "!="),
        "<": (3, "<"),
        ">": (3, ">"),
    },
    **{"<=": (3, "<="), ">=": (3, ">="), "+": (4, "+"), "-": (4, "-"), "*": (5, "*"), "/": (5, "/"), "^": (6, "**")},
}
_DEEPEST = 12


def has_macros(text: str) -> bool:
    return "$" in text or ("`" in text and bool(re.search('`(?!")', text)))


def filled(text: str, line: int) -> ir.Node:
    """The text with its macros filled in, which may stand within one another."""
    open_: list[tuple[str, list[ir.Node | str]]] = [("", [])]
    at = 0
    for mark in _MARK.finditer(text):
        open_[-1][1].append(text[at : mark.start()])
        at, sign = mark.end(), mark[0]
        if sign in ("`", "${") and len(open_) < _DEEPEST:
            open_.append((sign, []))
        elif (open_[-1][0], sign) in (("`", "'"), ("${", "}")):
            opener, parts = open_.pop()
            open_[-1][1].append(_macro(opener[0], [part for part in parts if part != ""], line))
        else:
            open_[-1][1].append(ir.Name(line, sign) if sign[0] == "$" and sign != "${" else sign)
    return template(line, [*(part for opener, parts in open_ for part in (opener, *parts)), text[at:]])


def _macro(prefix: str, parts: list[ir.Node | str], line: int) -> ir.Node:
    first = parts[0].lstrip() if parts and isinstance(parts[0], str) else ""
    if first.startswith(("=", ":")):
        return ir.Expanded(line, template(line, [EXPRESSION + first.removeprefix("="), *parts[1:]]))
    if first.startswith("c(") and len(parts) == 1:
        return ir.Builtin(line, first.strip())
    if any(isinstance(part, str) and not re.fullmatch(r"\s*\w*\s*", part) for part in parts):
        return ir.Opaque(line)
    return (
        ir.Name(line, prefix + first.strip())
        if len(parts) == 1 and first
        else ir.ComputedName(line, template(line, [prefix, *parts]))
    )


def expression(text: str, line: int) -> ir.Node:
    if has_macros(text):
        return ir.Expanded(line, filled(EXPRESSION + text, line))
    return plain_expression(text, line)


def plain_expression(text: str, line: int) -> ir.Node:
    if text.lstrip().startswith(":"):
        return _extended(text.lstrip(": "), line)
    return Infix(_TOKEN.findall(text), line, _OPERATORS, _operand, ("!", "~")).whole()


def _operand(token: str, arguments: list[ir.Node] | None, line: int) -> ir.Node:
    if arguments is not None:
        return builtin(line, f"{token}()", *arguments)
    if token[0] in '`"':
        return ir.Constant(line, unquoted(token))
    if token in ("_rc", "c(rc)"):
        return ir.Name(line, "$_rc")
    return ir.Builtin(line, token) if token.startswith("c(") else ir.Opaque(line)


def _extended(text: str, line: int) -> ir.Node:
    """What follows the colon in `local here : pwd`."""
    match [unquoted(word) for word in words(split(text, ",")[0])]:
        case ["pwd"]:
            return ir.Builtin(line, "c(pwd)")
        case ["env" | "environment", name]:
            return builtin(line, "<environment>", ir.Constant(line, name))
        case ["word", "count", *rest] if HOLE not in "".join(rest):
            return ir.Constant(line, len(rest))
        case ["word", number, "of", *rest] if number.isdecimal() and HOLE not in "".join(rest):
            return ir.Constant(line, "".join(rest[int(number[:6]) - 1 :][:1]))
        case ["dir", folder, "files" | "dirs", pattern]:
            listing = builtin(line, "<dir>", ir.Constant(line, folder), ir.Constant(line, pattern))
            return builtin(line, "<spaced>", listing)
        case ["subinstr", scope, name, old, new]:
            whole = ir.Name(line, ("`" if scope.startswith("l") else "$") + name)
            return builtin(line, "subinstr()", whole, ir.Constant(line, old), ir.Constant(line, new))
    return ir.Opaque(line)
