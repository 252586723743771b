"""One Stata command whose macros are filled in, as a call. Its file is argument 0, and its options are keywords."""

import re
from collections.abc import Iterator

from reprolint.interpreter.table import table_for
from reprolint.ir import nodes as ir
from reprolint.ir.building import assign, block, builtin, template
from reprolint.languages.stata import lexer
from reprolint.languages.stata.expressions import filled, has_macros, plain_expression
from reprolint.languages.stata.words import Command, search_folders
from reprolint.tables import stata as known

_FUNCTION = re.compile(r"(?<![\w.])(r[a-z][a-z0-9]+|uniform|jumble|unorder|_?mkdir|mm_\w+)\s*\(")
_SEED = re.compile(r"\b(?:r|rng)?seed\s*\(([^()]+)")
_SIGNATURE = re.compile(r"(r\((?:datasignature|checksum)\))['\" ]*==")
_NAMES_A_FILE = re.compile(r"\busing\b|\b(?:sav|saving|scheme)\s*\(|seed\s*\(|\blocal?\(")
_SAVING = re.compile(r"\bsav(?:ing|egraph)?\s*\(\s*\"?([^,()\"]+?)(?:\.gph)?\s*[,)\"]")
_EGEN = re.compile(r"=\s*(\w+)\s*\(")
_SCHEME = re.compile(r"\bscheme\(\s*\"?([\w-]+)")
_TEXT_OPTION = re.compile(r"(\w+)\(str\w*\)")
_SET_LOCALS = {"gettoken": 2, "unab": 1, "marksample": 1, "tempvar": 99, "tempname": 99}
_SET_ANY_LOCAL = frozenset({"syntax", "tokenize", "macro"})


def needs_its_text(name: str, rest: str) -> bool:
    """Most commands work on the data in memory, and what their macros hold is of no account here."""
    name = known.with_subcommand(name, rest)[0]
    first, table = name.partition(" ")[0], table_for("stata")
    is_listed = first in table.words("take-text") or not all(
        row.only_notes for row in table.rows(name.replace(" ", "_"))
    )
    return is_listed or not known.is_official(first) or bool(_NAMES_A_FILE.search(rest))


def draws_in(text: str, line: int) -> list[ir.Node]:
    names = _FUNCTION.findall(lexer.without_strings(text)) if "(" in text else []
    seeds = [builtin(line, "set_seed", ir.Opaque(line))] * ("rseed" in names)
    needs = [_needs("lmoremata", line)] * any(name.startswith("mm_") for name in names)
    return [*needs, *seeds, *(builtin(line, f"{name}()") for name in names if table_for("stata").rows(f"{name}()"))]


def _needs(file: str, line: int) -> ir.Node:
    return builtin(line, "<needs>", ir.Constant(line, file))


def lowered(name: str, rest: str, line: int) -> ir.Node:
    command = Command(*known.with_subcommand(name, rest), line)
    if command.name == "confirm" and command.words[:1] in (["file"], ["f"]):
        exists = builtin(line, "fileexists()", _text(" ".join(command.words[1:]), line))
        return ir.Branch(line, exists, ir.Block(line), ir.Raise(line))
    steps = [*_before(command), *draws_in(command.rest, line), _call(command), *_after(command)]
    return steps[0] if len(steps) == 1 else block(line, steps)


def _text(word: str, line: int) -> ir.Node:
    return filled(lexer.unquoted(word), line) if has_macros(word) else ir.Constant(line, lexer.unquoted(word))


def _before(command: Command) -> list[ir.Node]:
    """These options run `set seed`, so what is drawn afterwards is seeded too."""
    line, options = command.line, command.options
    seeds = _SEED.findall(lexer.split(command.rest, ",")[1] or "") if "seed" in command.rest else []
    steps: list[ir.Node] = [builtin(line, "set_seed", _text(seed, line)) for seed in seeds]
    if options.get("vce", "").startswith("boot") or (
        command.name != "bootstrap" and known.bootstraps(command.name, options)
    ):
        steps.append(builtin(line, "bootstrap"))
    if command.name == "egen" and (function := _EGEN.search(command.rest)):
        steps.append(_needs(f"_g{function[1]}", line))
    is_text = command.name in ("display", "label", "notes", "syntax")
    schemes = command.words[:1] if command.name == "set scheme" else [] if is_text else _SCHEME.findall(command.rest)
    steps += [_needs(f"scheme-{lexer.unquoted(scheme)}", line) for scheme in schemes]
    return steps


def _after(command: Command) -> list[ir.Node]:
    line, options, words = command.line, command.options, command.words
    saved = [lexer.split(text, ",")[0] for text in filter(None, map(options.get, ("saving", "sav")))]
    kind = "<saving-graph>" if command.name.partition(" ")[0] in known.table()["graphs"].split() else "saving"
    steps: list[ir.Node] = [builtin(line, kind, _text(name, line)) for name in saved]
    # Many more commands draw a graph than are listed, and some take its options inside their own.
    steps += [builtin(line, "<may-save>", _text(f"{name}.gph", line)) for name in _SAVING.findall(command.rest)]
    if command.name in ("etable", "dtable") and "export" in options:
        steps.append(builtin(line, "<export>", _text(lexer.split(options["export"], ",")[0], line)))
    steps += [builtin(line, "adopath", _text(folder, line)) for folder in search_folders(command)]
    if command.name == "graph" and words[:1] == ["combine"]:
        steps += [
            builtin(line, "<graph-file>", _text(word, line)) for word in words[1:] if ".gph" in word or word[0] == '"'
        ]
    if command.name == "assert" and (compared := _SIGNATURE.search(command.rest)):
        steps.append(builtin(line, compared[1]))
    names = [word.rstrip(":") for word in words[: _SET_LOCALS.get(command.name, 0)]]
    names += [
        *filter(None, map(options.get, ("local", "loc", "l", "generate" * (command.name == "levels")))),
        *words[2:3] * (words[:1] == ["read"]),
    ]
    names += map(str, range(1, 10)) if command.name == "tokenize" else ()
    steps += [assign(line, f"`{name}", ir.Opaque(line)) for name in names]
    steps += [builtin(line, "<any-local>")] * (command.name in _SET_ANY_LOCAL)
    steps += _declared_by_syntax(command) if command.name == "syntax" else ()
    steps += [assign(line, f"`{name}", builtin(line, "<tempfile>")) for name in words if command.name == "tempfile"]
    return steps


def _declared_by_syntax(command: Command) -> Iterator[ir.Node]:
    """The file after `using` and the options that take a text become local macros of the program."""
    line = command.line
    for name in (*map(str.lower, _TEXT_OPTION.findall(command.rest)), *["using"] * ("using/" in command.rest)):
        yield assign(line, f"`{name}", builtin(line, "<option>", ir.Constant(line, name)))
    if re.search(r"(?<!\[)\busing\b(?![/\]])", command.rest):
        given = builtin(line, "<option>", ir.Constant(line, "using"))
        yield assign(line, "`using", template(line, ['using "', given, '"']))


def _call(command: Command) -> ir.Node:
    line, name, words = command.line, command.name, command.words
    options = [(key, _text(text, line)) for key, text in command.options.items() if not has_macros(text)]
    if name in ("cd", "chdir"):
        words = [command.rest] if command.rest else []
    elif name == "args":
        words = [f"`{word}" for word in words]
        return builtin(line, "args", *(ir.Constant(line, word) for word in words))
    elif name == "set seed":
        return builtin(line, "set_seed", plain_expression(command.rest, line))
    if files := command.using:
        several = ir.Sequence(line, tuple(_text(file, line) for file in files))
        options.append(("using", several if len(files) > 1 and name in ("append", "merge") else several.items[0]))
    elif name in ("merge", "append", "joinby"):
        words = []
    given = [("", _text(word, line)) for word in words[:32] if not has_macros(word) and word != "using"]
    is_own = not known.is_official(name.partition(" ")[0])
    first = name.partition(" ")[0]
    callee = ir.Name(line, name) if is_own and name == first else ir.Builtin(line, name.replace(" ", "_"))
    call = ir.Call(line, callee, (*given, *options))
    is_apart = known.package_of(first) if not is_own else name != first
    return block(line, [_needs(first, line), call]) if is_apart else call
