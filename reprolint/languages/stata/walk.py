"""Goes through Stata commands in order, keeping track of blocks, programs and macros."""

import re
from dataclasses import dataclass, field

from msgspec import Struct
from msgspec.structs import replace

from reprolint.facts import code
from reprolint.facts.code import (
    Assignment,
    Call,
    Computed,
    Constant,
    Definition,
    Items,
    Joined,
    Need,
    Snippet,
    Use,
    Value,
)
from reprolint.facts.texts import NOT_KNOWN, UNRESOLVED
from reprolint.languages.stata import effects, lexer
from reprolint.languages.stata.effects import Command
from reprolint.languages.stata.macros import Macros, expression_value, extended_value, local, text_value
from reprolint.tables import stata as known

_HEAD = re.compile(r"([^\W\d]\w*)(?![\w.`$])\s*(.*)", re.DOTALL)
_ASSIGNED = re.compile(r"([^\s=:\"]+)\s*([=:]?)\s*(.*)", re.DOTALL)
_LOOP = re.compile(r"(\w+)\s*(in|of\s+\w+|=)\s*(.*)", re.DOTALL)
_FUNCTION = re.compile(r"(?<![\w.])(r[a-z][a-z0-9]+|uniform|jumble|unorder|mm_\w+)\s*\(")
_EGEN = re.compile(r"=\s*(\w+)\s*\(")
_SCHEME = re.compile(r"\bscheme\(\s*\"?([\w-]+)")
_SIGNATURE = re.compile(r"(r\((?:datasignature|checksum)\))['\" ]*==")
_SEED = re.compile(r"\b(?:r|rng)?seed\s*\(([^()]+)")
_OPERATOR = re.compile(r"[=!~<>&|+*/^-]")
_MOST_PREFIXES = 12


class Context(Struct, frozen=True):
    use: Use = "required"
    """`conditional` and `guarded` weaken an install. A command that stands under an `if` is still needed."""
    conditional: bool = False
    caught: bool = False


@dataclass
class _Scope:
    name: str = ""
    line: int = 0
    parameters: list[str] = field(default_factory=list)
    body: list[code.Statement] = field(default_factory=list)


class Walk:
    def __init__(self) -> None:
        self.file = self._scope = _Scope()
        self.definitions: list[Definition] = []
        self.needs: list[Need] = []
        self.unnamed: list[int] = []
        self.installs: list[code.Install] = []
        self.includes: list[tuple[str, int]] = []
        self.search_paths: list[tuple[str, int]] = []
        self.shell: list[code.ShellLine] = []
        self.python: list[Snippet] = []
        self._macros = Macros()
        self._temporary: set[Value] = set()
        self._blocks: list[Context] = []
        self._site = ""
        self._has_exited = False
        self.unclosed: int | None = None
        """The line of a block that swallows the rest of the file."""
        self._inside: str | None = None
        """`mata`, `python`, `java`, `input` or a block of `text`, until its `end`."""
        self._line = self._mata_depth = 0

    def read(self, snippet: Snippet, inside: str | None = None) -> None:
        self._inside = inside
        self._blocks = [Context(snippet.use, snippet.use != "required", snippet.caught)]
        rows, opened = snippet.text.split("\n"), 0
        for text, row in lexer.commands(snippet.text):
            self._line = snippet.lines[min(row, len(snippet.lines) - 1)] if snippet.lines else snippet.line + row
            if self._inside is None:
                opened = row + 1
                if text == "exit" and len(self._blocks) == 1 and self._scope is self.file:
                    # What follows is notes, or code that is run by hand.
                    self._blocks, self._has_exited = [Context("unevaluated", conditional=True)], True
                self._command(text, self._blocks[-1])
            elif self._inside == "text":
                self._inside = None if "textblock end" in self._macros.expand(text)[0] else "text"
            elif re.match(r"end\b(?!\s*[=(\[])", text) or (self._inside == "mata {" and self._closes(text)):
                if self._inside == "python":
                    self.python.append(Snippet("\n".join(rows[opened:row]), self._line - row + opened))
                self._inside = None
            elif self._inside.startswith("mata"):
                self._functions(text, self._blocks[-1])
        if self._inside and not inside:
            self.unclosed = snippet.lines[opened - 1] if snippet.lines else snippet.line + opened - 1
        self._end_program()

    def _closes(self, text: str) -> bool:
        plain = lexer.without_strings(text)
        self._mata_depth += plain.count("{") - plain.count("}")
        return self._mata_depth <= 0

    def _command(self, text: str, context: Context, depth: int = 0) -> None:
        while text.startswith("}"):
            self._blocks = self._blocks[:-1] or self._blocks
            text, context = text[1:].strip(), self._blocks[-1]
        text = text.lstrip(":; ").removeprefix(". ")
        if depth > _MOST_PREFIXES:
            self.unnamed.append(self._line)
        elif text.startswith("{"):
            self._blocks.append(context)
            self._command(text[1:].strip(), context, depth + 1)
        elif text.startswith("!"):
            self._named("shell", text.lstrip("!"), context, depth)
        elif head := _HEAD.match(text):
            if not head[2].startswith("="):
                self._named(known.in_full(head[1]), head[2], context, depth)
        elif re.match(r"\w*(?:\$|`(?!\"))", text):
            self._from_macro(text, context, depth)

    def _from_macro(self, text: str, context: Context, depth: int) -> None:
        first = lexer.words(text)[0]
        rest = text[len(first) :]
        for start in self._macros.expand(first)[:8]:
            following = _HEAD.match(rest.lstrip(": "))
            if not start.lstrip().startswith(UNRESOLVED) and UNRESOLVED not in (start.split() or [""])[0]:
                self._command(f"{start}{rest}".strip(), context, depth + 1)
            elif following and (known.is_official(following[1]) or known.package_of(following[1])):
                self._command(following[0], context, depth + 1)
            else:
                self.unnamed.append(self._line)

    def _named(self, name: str, rest: str, context: Context, depth: int) -> None:
        if name in ("quietly", "noisily", "capture", "else", "nobreak", "novarabbrev"):
            changed = {"capture": replace(context, caught=True), "else": _under(context, "")}
            self._command(rest, changed.get(name, context), depth + 1)
        elif name in ("if", "while", "foreach", "forvalues"):
            self._block(name, rest, context, depth)
        elif name in ("local", "global"):
            self._assign(name, rest, context)
        elif name == "program":
            self._program(lexer.words(lexer.split(rest, ",")[0]))
        elif name == "end":
            self._end_program()
        elif name in ("mata", "python", "java", "input"):
            self._other_language(name, rest, context)
        elif name in ("shell", "winexec", "xshell"):
            text = self._macros.expand(f'`"{rest}"\'')[0]
            self.shell.append(code.ShellLine(text.replace(UNRESOLVED, "${UNRESOLVED}"), self._line, context.use))
        elif name == "putdocx" and rest.startswith(("textblock begin", "textblock append")):
            self._inside = "text"
        elif name == "frame" and rest.endswith("{"):
            self._blocks.append(context)
        else:
            own, inner = lexer.split(rest, ":") if known.is_prefix(name, rest) else (rest, None)
            self._plain(Command(*known.with_subcommand(name, own), self._line), context)
            if inner and not inner.startswith("("):
                self._command(inner, context, depth + 1)

    def _block(self, name: str, rest: str, context: Context, depth: int) -> None:
        head, body = lexer.split(rest, "{")
        if name in ("if", "while"):
            if body is None:
                head, body = _after_condition(rest)
            else:
                body = "{" + body
            self._functions(head, context)
            self._command(body, _under(context, head) if name == "if" else context, depth + 1)
            return
        if loop := _LOOP.match(head):
            kind = loop[2].split()[-1]
            listed = {"loc": local(loop[3].strip()), "glo": f"${loop[3].strip()}"}.get(kind[:3], loop[3])
            items = self._macros.items(listed) if kind[:3] in ("in", "loc", "glo") else [UNRESOLVED]
            self._macros.take_each(local(loop[1]), items)
            value = Items(tuple(Computed() if UNRESOLVED in item else Constant(item) for item in items))
            self._scope.body.append(Assignment(local(loop[1]), value, self._line, context.conditional, each=True))
        self._command("{" + (body or ""), context, depth + 1)

    def _assign(self, kind: str, rest: str, context: Context) -> None:
        if not (parts := _ASSIGNED.match(rest)):
            return
        name, sign, text = parts.groups()
        if sign == "=" or "`=" in text:
            self._functions(text, context)
        value = {"=": expression_value, ":": extended_value, "": text_value}[sign](text)
        if name == "S_ADO":
            self._search(text.replace('"', "").strip("`'").split(";"))
        self._bind(local(name) if kind == "local" else f"${name}", value, context)

    def _bind(self, target: str, value: Value, context: Context) -> None:
        self._macros.assign(target, self._macros.of(value), context.conditional)
        self._scope.body.append(Assignment(target, self._listed(value), self._line, context.conditional))

    def _program(self, words: list[str]) -> None:
        if words and "define".startswith(words[0]) and len(words) > 1:
            words = words[1:]
        if words and words[0] not in ("drop", "dir", "list"):
            self._end_program()
            self._scope = _Scope(words[0], self._line)

    def _end_program(self) -> None:
        scope, self._scope = self._scope, self.file
        if scope is not self.file:
            parameters = tuple((name, None) for name in scope.parameters)
            self.definitions.append(Definition(scope.name, scope.line, self._line, parameters, tuple(scope.body)))

    def _other_language(self, name: str, rest: str, context: Context) -> None:
        statement = rest.lstrip(": ")
        if name == "input" or not statement:
            self._inside = name
        elif name == "mata" and statement == "{":
            self._inside, self._mata_depth = "mata {", 1
        elif name == "mata":
            self._functions(statement, context)
        elif name == "python" and rest.startswith(":"):
            self.python.append(Snippet(statement, self._line))
        elif name == "python" and rest.startswith("script "):
            self._include(Command(name, rest.removeprefix("script "), self._line).words[:1])

    def _plain(self, command: Command, context: Context) -> None:
        name, first = command.name, command.name.partition(" ")[0]
        self._need(first, context)
        if name not in ("display", "label", "notes"):
            self._extras(command, context)
        self._functions(command.rest, context)
        files = effects.files_of(command, self._macros)
        if name in ("tempfile", "args"):
            self._declare(command)
        elif name in ("do", "run", "include", "rscript", "rsource", "project"):
            self._include(command.using or command.words[:1] or [command.options.get("do", "")])
        elif name == "net from":
            self._site = self._macros.expand(command.rest)[0]
        elif name == "net install" and not effects.is_address(source := self._source(command)) and source:
            self.search_paths.append((source, self._line))
        else:
            self._search(list(effects.search_folders(command)))
            self.installs += effects.installs_of(command, self._macros, self._site, context.use)
        keywords = tuple((key, text_value(text)) for key, text in command.options.items())
        if command.using and files:
            keywords += (("using", files[0]),)
        if not files:
            self._call(name, context, tuple(map(text_value, command.words[:16])), keywords)
        for file in files:
            if file not in self._temporary or name == "copy":
                more = tuple(map(text_value, command.words[1:2])) if name == "copy" else ()
                self._call(name, context, (file, *more), keywords)

    def _source(self, command: Command) -> str:
        """Where `net install` looks. Empty when that cannot be worked out."""
        source = self._macros.expand(command.options["from"])[0] if "from" in command.options else self._site
        return source if source.replace(UNRESOLVED, "").strip("/") else ""

    def _declare(self, command: Command) -> None:
        for name in map(local, command.words):
            self._macros.assign(name, NOT_KNOWN, False)
            if command.name == "args":
                self._scope.parameters.append(name)
            else:
                self._temporary.add(code.Name(name))

    def _extras(self, command: Command, context: Context) -> None:
        """What hides in a command's options: a seed, a bootstrap, a scheme, an egen function."""
        if command.name == "egen" and (function := _EGEN.search(command.rest)):
            self._need(f"_g{function[1]}", context)
        schemes = command.words[:1] if command.name == "set scheme" else _SCHEME.findall(command.rest)
        for scheme in (text for written in schemes for text in self._macros.expand(written) if UNRESOLVED not in text):
            self._need(f"scheme-{scheme}", context)
        options = command.options
        # These options run `set seed`, so what is drawn afterwards is seeded too.
        for seed in _SEED.findall(lexer.split(command.rest, ",")[1] or "") if "seed" in command.rest else ():
            self._call("set seed", context, (text_value(seed),))
        for saved in filter(None, map(options.get, ("saving", "sav"))):
            self._call("saving", context, (text_value(lexer.split(saved, ",")[0]),))
        if command.name == "assert" and (compared := _SIGNATURE.search(command.rest)):
            self._call(compared[1], context)
        if options.get("vce", "").startswith("boot") or (
            command.name != "bootstrap" and known.bootstraps(command.name, options)
        ):
            self._call("bootstrap", context)

    def _functions(self, text: str, context: Context) -> None:
        for name in _FUNCTION.findall(lexer.without_strings(text)) if "(" in text else ():
            if name.startswith("mm_"):
                self._need("lmoremata", context)
            if name == "rseed":
                self._call("set seed", context, (Computed(),))
            elif known.is_random_function(name):
                self._call(f"{name}()", context)

    def _call(
        self, name: str, context: Context, values: tuple[Value, ...] = (), named: tuple[tuple[str, Value], ...] = ()
    ) -> None:
        values = tuple(map(self._listed, values))
        call = Call(name.replace(" ", "_"), self._line, values, named, None, context.conditional, context.caught)
        self._scope.body.append(call)

    def _listed(self, value: Value) -> Value:
        """The value, with the calls in it given their line and their place in the body."""
        if isinstance(value, Call):
            self._scope.body.append(call := replace(value, line=self._line))
            return call
        parts = value.operands if isinstance(value, Computed) else value.parts if isinstance(value, Joined) else ()
        if any(isinstance(part, Call | Computed | Joined) for part in parts):
            parts = tuple(map(self._listed, parts))
            return Joined(parts) if isinstance(value, Joined) else Computed(parts)
        return value

    def _need(self, name: str, context: Context) -> None:
        if known.package_of(name) or not (known.is_official(name) or self._has_exited):
            use: Use = "unevaluated" if context.use == "unevaluated" else "guarded" if context.caught else "required"
            self.needs.append(Need(name, self._line, use))

    def _include(self, written: list[str]) -> None:
        self.includes += ((text, self._line) for word in written[:1] if word for text in self._macros.expand(word))

    def _search(self, written: list[str]) -> None:
        for word in written:
            self.search_paths += ((text, self._line) for text in self._macros.expand(word))
            self._call("adopath", self._blocks[-1], (text_value(word),))


def _under(context: Context, condition: str) -> Context:
    use: Use = "guarded" if "_rc" in condition or "c(rc)" in condition else "conditional"
    if condition.strip("() ") == "0":
        use = "unevaluated"
    return replace(context, use=use if context.use == "required" else context.use, conditional=True)


def _after_condition(text: str) -> tuple[str, str]:
    """A one-line `if` has no mark between its condition and its command: that starts where no operator joins words."""
    words = lexer.words(text)
    for at in range(1, len(words)):
        if not _OPERATOR.match(words[at - 1][-1]) and re.match(r"[A-Za-z_`$]|![a-z]", words[at]):
            return " ".join(words[:at]), " ".join(words[at:])
    return text, ""
