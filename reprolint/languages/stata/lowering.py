"""Stata to the IR: blocks, programs and macros. A command that holds macros stays text until it runs."""

import re
from collections.abc import Callable

from msgspec import Struct, field

from reprolint.facts.code import Snippet
from reprolint.ir import nodes as ir
from reprolint.ir.building import assign, block, builtin, caught
from reprolint.ir.semantics import Semantics
from reprolint.languages.stata import commands, lexer
from reprolint.languages.stata.expressions import EXPRESSION, expression, filled, has_macros, plain_expression
from reprolint.model.holes import HOLE
from reprolint.tables import stata as known

_HEAD = re.compile(r"([^\W\d]\w*)(?![\w.`$])\s*(.*)", re.DOTALL)
_ASSIGNED = re.compile(r"([^\s=:\"]+)\s*([=:]?)\s*(.*)", re.DOTALL)
_LOOP = re.compile(r"(\w+)\s*(in|of\s+\w+|=)\s*(.*)", re.DOTALL)
_RANGE = re.compile(r"(-?\d{1,9})(?:(?:/|\((-?\d{1,9})\))(-?\d{1,9}))?")
_OPERATOR = re.compile(r"[=!~<>&|+*/^-]")
_END = re.compile(r"end\b(?!\s*[=(\[])")
_NUMBERS = "@numbers "
_ONLY_WRAP = ("quietly", "noisily", "nobreak", "novarabbrev")
_DEEPEST = 60
_NOT_FOUND = 601


class Found(Struct):
    """What the lowering comes across that is no Stata code."""

    python: list[Snippet] = field(default_factory=list)
    unclosed: int | None = None
    """The line of a block that swallows the rest of the file."""


def lower_snippet(path: str, snippet: Snippet, found: Found) -> ir.Block:
    """A .mata file that never enters Mata is included from inside it."""
    if path.lower().endswith(".mata") and not re.search(r"(?m)^\s*end\s*$", snippet.text):
        lines = ((text, snippet.line_of(row)) for text, row in lexer.commands(snippet.text))
        return block(snippet.line, (step for text, line in lines for step in commands.draws_in(text, line)))
    return _Lowering(snippet, found).whole()


def _lower(source: ir.Unlowered) -> ir.Block:
    line, text = source.line, source.text
    if text.startswith(EXPRESSION):
        return block(line, [plain_expression(text.removeprefix(EXPRESSION), line)])
    if text.startswith(_NUMBERS):
        return block(line, [_numbers(text.removeprefix(_NUMBERS), line)])
    return _Lowering(Snippet("", line), Found(), [(text.strip(), line)], is_filled=True).whole()


SEMANTICS = Semantics(
    _lower,
    first_index=1,
    global_prefix="$",
    macro_prefixes=("$", "`"),
    closed_scopes=True,
    joins_texts="+",
    function_suffix=".ado",
)


def _numbers(text: str, line: int) -> ir.Node:
    ranges = [_RANGE.fullmatch(word) for word in re.sub(r"\s*([/()])\s*", r"\1", text).replace(",", " ").split()]
    if not ranges or None in ranges:
        return ir.Opaque(line)
    ends = ((found[1], found[3] or found[1], found[2] or "1") for found in ranges if found)
    spans = (ir.Operation(line, "range", tuple(ir.Constant(line, int(end)) for end in each)) for each in ends)
    return ir.Sequence(line, tuple(ir.Spread(line, span) for span in spans))


class _Lowering:
    def __init__(
        self, snippet: Snippet, found: Found, listed: list[tuple[str, int]] | None = None, *, is_filled: bool = False
    ) -> None:
        listed = listed or [(text, snippet.line_of(row)) for text, row in lexer.commands(snippet.text)]
        self._rest, self._first, self._is_filled = listed[::-1], snippet.line, is_filled
        self._snippet, self._found = snippet, found
        self._faults: list[ir.Node] = []
        self._takes_arguments = "`1'" in snippet.text
        self._depth = 0

    def whole(self) -> ir.Block:
        body = self._until(None, self._first)
        return block(self._first, [*self._faults[:1], *self._arguments(self._first), *body.body])

    def _arguments(self, line: int) -> list[ir.Node]:
        numbered = (ir.Constant(line, f"`{number}") for number in range(1, 10))
        return [builtin(line, "args", *numbered), assign(line, "`0", ir.Opaque(line))] * self._takes_arguments

    def _until(self, closer: str | None, opened: int) -> ir.Block:
        body: list[ir.Node] = []
        while self._rest:
            text, line = self._rest.pop()
            if closer == "}" and text.startswith("}"):
                self._rest += [(rest, line)] if (rest := text[1:].strip()) else []
                return block(opened, body)
            if closer == "end" and _END.match(text):
                return block(opened, body)
            body.append(self._command(text, line))
        if closer == "}" and not self._is_filled:
            self._faults.append(ir.Unreadable(opened, "this brace is never closed", is_refused=True))
        return block(opened, body)

    def _command(self, text: str, line: int) -> ir.Node:
        text = text.lstrip(":; ").removeprefix(". ")
        self._depth += 1
        try:
            if self._depth > _DEEPEST:
                return ir.Unreadable(line, "blocks are nested too deeply to be followed")
            if text.startswith("{"):
                # Old versions allow the whole block on one line.
                inner, closed = lexer.split(text[1:].strip(), "}")
                self._rest += [(each, line) for each in (closed is not None and f"}}{closed}", inner.strip()) if each]
                return self._until("}", line)
            if text.startswith("!"):
                return builtin(line, "<shell>", filled(text.lstrip("!"), line))
            if head := _HEAD.match(text):
                return (
                    ir.Opaque(line) if head[2].startswith("=") else self._named(known.in_full(head[1]), head[2], line)
                )
            return self._from_macro(text, line)
        finally:
            self._depth -= 1

    def _from_macro(self, text: str, line: int) -> ir.Node:
        if text.endswith("{"):
            return self._until("}", line)
        ahead = (later for later, _ in reversed(self._rest) if "textblock " in later)
        if " " not in text and "textblock end" in next(ahead, ""):
            # The macro stands for the line that opens a block of prose.
            return self._named("putdocx", "textblock begin", line)
        if self._is_filled:
            rest = text.lstrip(f"{HOLE}: ")
            return (
                self._command(rest, line)
                if rest != text and (known.is_official(first := rest.partition(" ")[0]) or known.package_of(first))
                else builtin(line, "<needs>", ir.Opaque(line))
                if re.match(rf"\w*{HOLE}", text)
                else ir.Opaque(line)
            )
        return ir.Expanded(line, filled(text, line)) if has_macros(text) else ir.Opaque(line)

    def _named(self, name: str, rest: str, line: int) -> ir.Node:
        if name in _ONLY_WRAP or (name == "frame" and rest.endswith("{")):
            return self._command("{" if name == "frame" else rest, line)
        if own := _STATEMENTS.get(name):
            return own(self, name, rest, line)
        if name == "putdocx" and rest.startswith(("textblock begin", "textblock append")):
            while self._rest and "textblock end" not in self._rest.pop()[0]:
                pass
            return ir.Opaque(line)
        own_part, inner = lexer.split(rest, ":") if known.is_prefix(name, rest) else (rest, None)
        if has_macros(own_part) and not self._is_filled and commands.needs_its_text(name, own_part):
            first: ir.Node = ir.Expanded(line, filled(f"{name} {own_part}", line))
        else:
            first = commands.lowered(name, own_part, line)
        return block(line, [first, self._command(inner, line)]) if inner and not inner.startswith("(") else first

    def _capture(self, name: str, rest: str, line: int) -> ir.Node:
        if found := re.fullmatch(r"(?:noi\w*\s+)?conf\w*\s+f\w*\s+(.*)", rest):
            exists = builtin(line, "fileexists()", filled(lexer.unquoted(found[1]), line))
            return assign(
                line,
                "$_rc",
                ir.Operation(line, "*", (ir.Operation(line, "not", (exists,)), ir.Constant(line, _NOT_FOUND))),
            )
        return block(line, [caught(self._command(rest, line)), assign(line, "$_rc", builtin(line, "<return-code>"))])

    def _conditional(self, name: str, rest: str, line: int) -> ir.Node:
        head, body = lexer.split(rest, "{")
        head, body = _after_condition(rest) if body is None else (head, "{" + body)
        test, then = expression(head, line), self._command(body, line)
        if name == "while":
            return ir.While(line, test, then)
        if self._rest and (following := re.match(r"else\b\s*(.*)", self._rest[-1][0], re.DOTALL)):
            return ir.Branch(line, test, then, self._command(following[1], self._rest.pop()[1]))
        return ir.Branch(line, test, then)

    def _else(self, name: str, rest: str, line: int) -> ir.Node:
        return ir.Branch(line, ir.Opaque(line), self._command(rest, line))

    def _loop(self, name: str, rest: str, line: int) -> ir.Node:
        head, after = lexer.split(rest, "{")
        loop, body = _LOOP.match(head), self._command("{" + (after or ""), line)
        kind, listed = (loop[2].split()[-1][:3], loop[3].strip()) if loop else ("", "")
        listed = {"loc": f"`{listed}'", "glo": f"${{{listed}}}"}.get(kind, listed)
        if kind in ("=", "num"):
            items: ir.Node = ir.Expanded(line, filled(_NUMBERS + listed, line))
        elif kind in ("in", "loc", "glo") or (kind in ("var", "new") and not re.search(r"[*?~-]|_all", listed)):
            items = builtin(line, "<words>", filled(listed, line))
        else:
            items = ir.Opaque(line)
        return ir.Each(line, ir.Name(line, f"`{loop[1] if loop else ''}"), items, body)

    def _macro(self, name: str, rest: str, line: int) -> ir.Node:
        prefix = "`" if name == "local" else "$"
        if counted := re.fullmatch(r"(\+\+|--)\s*(\w+)|(\w+)(\+\+|--)", rest):
            key, sign = counted[2] or counted[3], (counted[1] or counted[4])[0]
            return assign(line, prefix + key, expression(f"`{key}' {sign} 1", line))
        if not (parts := _ASSIGNED.match(rest)):
            return ir.Opaque(line)
        key, sign, text = parts.groups()
        value = (
            filled(lexer.unquoted(text), line) if not sign else expression(text if sign == "=" else f": {text}", line)
        )
        target = (
            ir.ComputedName(line, builtin(line, "<joined>", ir.Constant(line, prefix), filled(key, line)))
            if has_macros(key)
            else ir.Name(line, prefix + key)
        )
        if key == "S_ADO":
            folders = text.replace('"', "").strip("`'").split(";")
            return block(line, (builtin(line, "adopath", filled(folder, line)) for folder in folders))
        return ir.Assign(line, target, value)

    def _program(self, name: str, rest: str, line: int) -> ir.Node:
        words = lexer.words(lexer.split(rest, ",")[0])
        words = words[1:] if len(words) > 1 and "define".startswith(words[0]) else words
        if not words or words[0] in ("drop", "dir", "list") or "plugin" in rest:
            return ir.Opaque(line)
        body = block(line, [*self._arguments(line), self._until("end", line)])
        end = self._rest[-1][1] if self._rest else line
        return ir.Assign(line, ir.Name(line, words[0]), ir.Function(line, words[0], (), body, end), "global")

    def _other_language(self, name: str, rest: str, line: int) -> ir.Node:
        statement, steps = rest.lstrip(": "), []
        if name == "python" and rest.startswith("script "):
            return builtin(line, "<python-script>", filled(lexer.unquoted(lexer.words(rest)[1].rstrip(",")), line))
        depth = int(statement == "{")
        pieces = [(statement, line)]
        while self._rest and (name == "input" or not statement or depth) and not _END.match(self._rest[-1][0]):
            pieces.append(self._rest.pop())
            plain = lexer.without_strings(pieces[-1][0])
            depth += (plain.count("{") - plain.count("}")) * bool(statement)
        if name == "python":
            self._found.python.append(self._python(statement, line, self._rest[-1][1] if self._rest else line))
        if self._rest and (name == "input" or not statement):
            self._rest.pop()
        elif name == "input" or not statement or depth:
            self._found.unclosed = line
        for text, at in pieces if name != "input" else ():
            steps += commands.draws_in(text, at) if name == "mata" else []
            steps += [builtin(at, "<any-local>")] * bool(re.search("st_local|setLocal", text))
            steps += [builtin(at, "<defines-names>")] * bool(re.search("st_global|setGlobal", text))
        return block(line, steps)

    def _python(self, statement: str, line: int, end: int) -> Snippet:
        """With the indentation that the lexer drops."""
        rows = self._snippet.text.split("\n") if not statement else []
        inside = [text for row, text in enumerate(rows) if line < self._snippet.line_of(row) < end]
        return Snippet(statement, line) if statement else Snippet("\n".join(inside), line + 1)

    def _exit(self, name: str, rest: str, line: int) -> ir.Node:
        status = lexer.split(rest, ",")[0]
        if name == "continue":
            return ir.Break(line) if "break" in rest else ir.Continue(line)
        return builtin(line, "exit", expression(status, line)) if status else ir.Return(line)


def _after_condition(text: str) -> tuple[str, str]:
    """A one-line `if` has no mark between its condition and its command: that starts where no operator joins words."""
    words = lexer.words(text)
    for at in range(1, len(words)):
        if not _OPERATOR.match(words[at - 1][-1]) and re.match(r"[A-Za-z_`$]|![a-z]", words[at]):
            return " ".join(words[:at]), " ".join(words[at:])
    return text, ""


_STATEMENTS: dict[str, Callable[[_Lowering, str, str, int], ir.Node]] = {
    "capture": _Lowering._capture,
    "else": _Lowering._else,
    "program": _Lowering._program,
    **dict.fromkeys(("if", "while"), _Lowering._conditional),
    **dict.fromkeys(("foreach", "forvalues"), _Lowering._loop),
    **dict.fromkeys(("local", "global"), _Lowering._macro),
    **dict.fromkeys(("mata", "python", "java", "input"), _Lowering._other_language),
    **dict.fromkeys(("exit", "error", "continue"), _Lowering._exit),
    **dict.fromkeys(
        ("shell", "winexec", "xshell"), lambda _, __, rest, line: builtin(line, "<shell>", filled(rest, line))
    ),
}
