"""SAS to the IR. The macro language is the program, and the statements that it puts together are its calls."""

import re

from reprolint.facts.code import Snippet
from reprolint.ir import nodes as ir
from reprolint.ir.building import block, builtin, template
from reprolint.ir.semantics import Semantics
from reprolint.languages.infix import Infix
from reprolint.languages.sas import lexer, steps
from reprolint.model.holes import HOLE

_EXPRESSION = "<expression> "
_MACRO = re.compile(r"&&(\w+)&(\w+)\.?|&(\w+)\.?|%(\w+)\s*\(((?:[^()]|\((?:[^()]|\([^()]*\))*+\))*+)\)")
_QUOTED = re.compile(r"""%['"]|"[^"]*"|'[^']*'""")
"""No macro is filled in between single quotes."""
_HEAD = re.compile(r"%(\w+)\s*(.*)", re.DOTALL)
_COUNTED = re.compile(r"(?is)(\w+)\s*=(.*?)%to\b(.*?)(?:%by\b(.*))?")
_TOKEN = re.compile(rf""""[^"]*"|'[^']*'|[\w.{HOLE}]+|[\^~<>]=|\S""")
_COMPARISONS = {"=": "==", "eq": "==", "ne": "!=", "^=": "!=", "~=": "!=", "<": "<", ">": ">", "<=": "<=", ">=": ">="}
_OPERATORS = {
    **{sign: (3, name) for sign, name in (_COMPARISONS | {"lt": "<", "gt": ">", "le": "<=", "ge": ">="}).items()},
    **{"or": (1, "or"), "and": (2, "and"), "+": (4, "+"), "-": (4, "-"), "*": (5, "*"), "/": (5, "//")},
}
_KEEP_THEIR_TEXT = frozenset({"str", "nrstr", "quote", "bquote", "nrbquote", "unquote", "trim", "left", "cmpres"})
_TELLING = re.compile(
    r"(?i)(libname|filename|%inc(?:lude)?|infile|file|x|data|set|merge|update|proc|ods|output|create|select|insert)\b"
    r"|.*(ran|symput|streaminit|dcreate|dlcreatedir)",
    re.S,
)
_DEEPEST = 60


def lower_snippet(snippet: Snippet) -> ir.Block:
    return _Lowering([(text, snippet.line_of(row)) for text, row in lexer.statements(snippet.text)]).until(
        "", snippet.line
    )


def _lower(source: ir.Unlowered) -> ir.Block:
    line, text = source.line, source.text
    if text.startswith(_EXPRESSION):
        tokens = _TOKEN.findall(text.removeprefix(_EXPRESSION))
        return block(line, [Infix(tokens, line, _OPERATORS, _operand, ("not", "^", "~")).whole()])
    return block(line, steps.lowered(text, line))


SEMANTICS = Semantics(_lower, first_index=1, global_prefix="$", late_defaults=True, function_suffix=".sas")


def _operand(token: str, arguments: list[ir.Node] | None, line: int) -> ir.Node:
    return ir.Constant(line, token) if arguments is None and HOLE not in token else ir.Opaque(line)


def filled(text: str, line: int) -> ir.Node:
    parts: list[ir.Node | str] = []
    at = 0
    live = _QUOTED.sub(lambda each: " " * len(each[0]) if each[0].startswith("'") else each[0], text)
    for found in (each for each in _MACRO.finditer(text) if live[each.start()] != " "):
        parts += [text[at : found.start()], _value(found, line)]
        at = found.end()
    return template(line, [*parts, text[at:]])


def _value(found: re.Match[str], line: int) -> ir.Node:
    if found[1]:
        return ir.ComputedName(line, template(line, [f"&{found[1].lower()}", ir.Name(line, f"&{found[2].lower()}")]))
    if found[3]:
        return ir.Name(line, f"&{found[3].lower()}")
    function = found[4].lower()
    if function in _KEEP_THEIR_TEXT:
        return filled(found[5], line)
    if function == "eval":
        return _expression(found[5], line)
    return builtin(line, f"%{function}", *(filled(part, line) for part in lexer.split_at_commas(found[5])))


def _expression(text: str, line: int) -> ir.Node:
    return ir.Expanded(line, filled(_EXPRESSION + text, line))


class _Lowering:
    def __init__(self, statements: list[tuple[str, int]]) -> None:
        self._rest = statements[::-1]
        self._own: set[str] | None = None
        """The parameters and local variables of the macro that is being read."""
        self._depth = 0

    def until(self, closer: str, opened: int) -> ir.Block:
        body = []
        self._depth += 1
        while self._rest and self._depth < _DEEPEST:
            text, line = self._rest.pop()
            if closer and re.match(rf"(?i)%{closer}\b", text):
                break
            body.append(self._statement(text, line))
        self._depth -= 1
        return block(opened, body)

    def _statement(self, text: str, line: int) -> ir.Node:
        head = _HEAD.match(text)
        if head and (name := head[1].lower()) not in ("include", "inc"):
            return _STATEMENTS.get(name, _Lowering._call)(self, name, head[2].strip(), line)
        if not _TELLING.match(text):
            return ir.Opaque(line)
        return ir.Expanded(line, filled(text, line)) if _MACRO.search(text) else block(line, steps.lowered(text, line))

    def _let(self, name: str, rest: str, line: int) -> ir.Node:
        key, _, value = (part.strip() for part in rest.partition("="))
        target = (
            ir.Name(line, f"&{key.lower()}")
            if "&" not in key
            else ir.ComputedName(line, template(line, ["&", filled(key.lower(), line)]))
        )
        is_local = self._own is None or key.lower() in self._own
        return ir.Assign(line, target, filled(value, line), "local" if is_local else "outer")

    def _local(self, name: str, rest: str, line: int) -> ir.Node:
        if self._own is not None and name == "local":
            self._own.update(rest.lower().split())
        return ir.Opaque(line)

    def _macro(self, name: str, rest: str, line: int) -> ir.Node:
        found = re.match(r"(\w+)\s*(?:\((.*)\))?", rest, re.DOTALL)
        title, listed = (found[1].lower(), found[2] or "") if found else ("", "")
        pairs = [part.partition("=") for part in lexer.split_at_commas(listed) if part]
        parameters = tuple(
            ir.Parameter(f"&{key.strip().lower()}", filled(default.strip(), line)) for key, _, default in pairs
        )
        outer, self._own = self._own, {each.name[1:] for each in parameters}
        body, self._own = self.until("mend", line), outer
        function = ir.Function(line, title, parameters, body, self._rest[-1][1] if self._rest else line)
        return ir.Assign(line, ir.Name(line, title), function, "global")

    def _call(self, name: str, rest: str, line: int) -> ir.Node:
        given = []
        for part in filter(None, lexer.split_at_commas(rest[1:-1]) if rest.startswith("(") else ()):
            named = re.match(r"(\w+)\s*=(.*)", part, re.DOTALL)
            given.append(
                (f"&{named[1].lower()}", filled(named[2].strip(), line)) if named else ("", filled(part, line))
            )
        return ir.Call(line, ir.Name(line, name), tuple(given))

    def _if(self, name: str, rest: str, line: int) -> ir.Node:
        test, *then = re.split(r"(?i)%then\b", rest, maxsplit=1)
        body = self._statement("".join(then).strip(), line)
        if self._rest and (following := re.match(r"(?is)%else\b\s*(.*)", self._rest[-1][0])):
            return ir.Branch(line, _expression(test, line), body, self._statement(following[1], self._rest.pop()[1]))
        return ir.Branch(line, _expression(test, line), body)

    def _do(self, name: str, rest: str, line: int) -> ir.Node:
        body = self.until("end", line)
        if counted := _COUNTED.fullmatch(rest):
            ends = tuple(_expression(end, line) for end in counted.groups()[1:] if end)
            return ir.Each(line, ir.Name(line, f"&{counted[1].lower()}"), ir.Operation(line, "range", ends), body)
        return ir.While(line, ir.Opaque(line), body) if rest else body


_STATEMENTS = {
    "let": _Lowering._let,
    "macro": _Lowering._macro,
    "if": _Lowering._if,
    "do": _Lowering._do,
    "sysexec": lambda _, __, rest, line: builtin(line, "x", filled(rest, line)),
    "return": lambda _, __, ___, line: ir.Return(line),
    "abort": lambda _, __, ___, line: ir.Raise(line),
    **dict.fromkeys(("local", "global", "put", "mend", "end", "else", "then", "goto", "symdel"), _Lowering._local),
}
