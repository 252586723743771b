"""Shell text to a tree of commands."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec.structs import replace

from reprolint.facts import shell as sh
from reprolint.readers import syntax
from reprolint.readers.shell_words import WordReader
from reprolint.readers.syntax import text_of
from reprolint.support.errors import LimitError
from reprolint.support.patterns import deferred

if TYPE_CHECKING:
    from tree_sitter import Node

_Token = sh.Node | tuple[str, int]
"""A command, or an operator with its line."""

_OPERATORS = {"&&": "&&", "||": "||", "|": "|", "|&": "|", "!": "!"}
_JOINED = {"list", "pipeline", "negated_command"}
_REDIRECTS = {"file_redirect", "heredoc_redirect", "herestring_redirect"}
_OUTPUT = {">": ">", ">|": ">", "&>": ">", ">>": ">>", "&>>": ">>"}
# Shells need no `;` between `fi` and `done`, but the grammar does.
_ADJOINING_KEYWORDS = deferred(r"(?<=[;\s])(fi|done|esac|\})(?=(?:[ \t]|\\\n)+(?:fi|done|esac|else|elif|\})(?!\w))")
MOST_PIPES = 1000
_RUNS_ON = deferred(r"(?<=[|\\])\s+")
_BARE_NAME = re.compile(rb"(?<!\$)\$([A-Za-z_]\w*|\d)")
_WITHIN_A_WORD = re.compile(rb"(?<=[-/:.,+@%*])\$\w[-\w/:.,+@=%*$]*")
_ASSIGNMENT = deferred(r"([A-Za-z_]\w*)(\[[^]]*\])?(\+?)=")


@lru_cache(maxsize=1024)
def parse(text: str, line: int = 0) -> sh.Node:
    """What cannot be parsed becomes an `Unparsed` node, so this never raises."""
    # The grammar's time and memory grow with the square of a pipeline's length.
    if text.count("|") > MOST_PIPES and any(
        line.count("|") > MOST_PIPES for line in _RUNS_ON.sub("", text).split("\n")
    ):
        return sh.Unparsed(line)
    try:
        root = syntax.parse("bash", text + "\n")
        if (braced := _with_braces(text, root)) != text:
            root = syntax.parse("bash", (text := braced) + "\n")
        if root.has_error:
            root = syntax.parse("bash", _ADJOINING_KEYWORDS.sub(r"\1;", text) + "\n")
        return sh.Unparsed(line) if root.type == "ERROR" else _Reader(line).block(root.children)
    except (LimitError, RecursionError):
        return sh.Unparsed(line)


def _with_braces(text: str, root: Node) -> str:
    """The grammar ends a word such as `$a/$b/c` at its second `$`. It reads `${a}/${b}/c` as one."""
    data = text.encode(errors="replace")

    def braced(found: re.Match[bytes]) -> bytes:
        sign = root.descendant_for_byte_range(found.start(), found.start() + 1)
        return _BARE_NAME.sub(rb"${\1}", found[0]) if sign is not None and sign.type in ("word", "$") else found[0]

    mended = _WITHIN_A_WORD.sub(braced, data)
    return text if mended == data else mended.decode()


def _literal(text: str) -> sh.Word:
    return (sh.Text(text, quoted=True),)


class _Reader:
    def __init__(self, first_line: int) -> None:
        self._first_line = first_line

    def block(self, nodes: Iterable[Node]) -> sh.Block:
        found: list[sh.Node] = []
        for node in nodes:
            if node.type == "&" and found:
                found[-1] = sh.Subshell(self._line(node), found[-1], background=True)
            elif node.is_named and node.type != "comment":
                found.append(_chain(self._tokens(node)))
        return sh.Block(tuple(found))

    def _line(self, node: Node) -> int:
        return self._first_line + node.start_point[0]

    def _tokens(self, node: Node) -> list[_Token]:
        """The grammar binds redirections and `!` more loosely than a shell does, so lists are taken apart."""
        if node.type in _OPERATORS:
            return [(_OPERATORS[node.type], self._line(node))]
        if node.type in _JOINED:
            return [token for child in node.children if child.type != "comment" for token in self._tokens(child)]
        if node.type != "redirected_statement":
            return [self._command(node)]
        body = node.child_by_field_name("body")
        tokens: list[_Token] = self._tokens(body) if body else [sh.Simple(self._line(node))]
        for child in node.children:
            if child.type in _REDIRECTS:
                self._redirect(child, tokens)
        return tokens

    def _redirect(self, node: Node, tokens: list[_Token]) -> None:
        last = tokens[-1]
        if isinstance(last, tuple):
            return
        redirects, words = self._redirection(node)
        if isinstance(last, sh.Simple):
            tokens[-1] = replace(last, words=last.words + words, redirects=last.redirects + redirects)
        else:
            tokens[-1] = sh.Redirected(last, redirects)
        if node.type == "heredoc_redirect":
            for index, child in enumerate(node.children):
                if child.type in _REDIRECTS:
                    self._redirect(child, tokens)
                elif child.type == "pipeline" or node.field_name_for_child(index) in ("operator", "right"):
                    tokens += self._tokens(child)

    def _redirection(self, node: Node) -> tuple[tuple[sh.Redirect, ...], tuple[sh.Word, ...]]:
        """The redirection, and the command's words that the grammar files under it."""
        if node.type == "heredoc_redirect":
            return (self._heredoc(node),), self._words(node.children_by_field_name("argument"))
        descriptor = text_of(node.child_by_field_name("descriptor"))
        operator = next((child.type for child in node.children if not child.is_named), "")
        words = self._words(child for child in node.named_children if child.type != "file_descriptor")
        kept = {"<": "<", "<<<": "<<", **_OUTPUT}.get(operator) if descriptor in ("", "0", "1") else None
        return ((sh.Redirect(kept, words[0], self._line(node)),) if kept and words else ()), words[1:]

    def _heredoc(self, node: Node) -> sh.Redirect:
        parts = {child.type: child for child in node.children}
        body = parts.get("heredoc_body")
        text, line = text_of(body), self._line(body or node)
        if body and "<<-" not in parts:
            text = " " * body.start_point[1] + text
        if "<<-" in parts:
            text = re.sub(r"(?m)^\t+", "", text)
        is_literal = re.search(r"""['"\\]""", text_of(parts.get("heredoc_start")))
        return sh.Redirect("<<", _literal(text) if is_literal else WordReader(text, line, parse).quoted(), line)

    def _word(self, text: str, node: Node) -> sh.Word:
        return WordReader(text, self._line(node), parse).word()

    def _words(self, nodes: Iterable[Node]) -> tuple[sh.Word, ...]:
        return self._as_words(_touching(nodes))

    def _as_words(self, pieces: Iterable[tuple[str, Node]]) -> tuple[sh.Word, ...]:
        return tuple(word for text, node in pieces if (word := self._word(text.lstrip(), node)))

    def _command(self, node: Node) -> sh.Node:
        reader = getattr(self, f"_read_{node.type}", None)
        if reader is None or any(child.is_error or child.is_missing for child in node.children):
            return sh.Unparsed(self._line(node))
        command: sh.Node = reader(node)
        return command

    def _read_command(self, node: Node) -> sh.Node:
        if (inner := next((child for child in node.children if child.type == "subshell"), None)) is not None:
            return self._command(inner)
        if text_of(node).startswith("((") and text_of(node).endswith("))"):
            return self._arithmetic(node)
        children = [node] if node.type == "variable_assignment" else node.children
        pieces = _touching(child for child in children if child.type not in _REDIRECTS)
        assignments = tuple(self._assignment(*each) for each in pieces if each[1].type == "variable_assignment")
        words = self._as_words(each for each in pieces if each[1].type != "variable_assignment")
        tokens: list[_Token] = [sh.Simple(self._line(node), words, assignments)]
        for child in children:
            if child.type in _REDIRECTS:
                self._redirect(child, tokens)
        return _chain(tokens)

    _read_declaration_command = _read_unset_command = _read_command
    _read_variable_assignment = _read_variable_assignments = _read_command

    def _assignment(self, text: str, node: Node) -> sh.Assignment:
        value = node.child_by_field_name("value")
        if not (match := _ASSIGNMENT.match(text)):
            return sh.Assignment("", ())
        if value is not None and value.type == "array":
            return sh.Assignment(match[1], self._words(value.named_children), array=True, append=bool(match[3]))
        word = self._word(text[match.end() :], node)
        return sh.Assignment(match[1], (word,), array=bool(match[2]), append=bool(match[2] or match[3]))

    def _read_test_command(self, node: Node) -> sh.Node:
        if text_of(node).startswith("(("):
            return self._arithmetic(node)
        return sh.Simple(self._line(node), self._words(_leaves(node)))

    def _arithmetic(self, node: Node) -> sh.Node:
        expression = WordReader(text_of(node)[2:-2], self._line(node), parse).quoted()
        return sh.Simple(self._line(node), (_literal("let"), expression))

    def _read_compound_statement(self, node: Node) -> sh.Node:
        return self._arithmetic(node) if node.children[0].type == "((" else self.block(node.children)

    _read_do_group = _read_compound_statement

    def _read_subshell(self, node: Node) -> sh.Node:
        return sh.Subshell(self._line(node), self.block(node.children))

    def _read_if_statement(self, node: Node) -> sh.Node:
        clauses = [child for child in node.children if child.type in ("elif_clause", "else_clause")]
        result: sh.Node = sh.Block()
        for clause in reversed([node, *clauses]):
            children = [child for child in clause.children if child not in clauses]
            then = next((index for index, child in enumerate(children) if child.type == "then"), None)
            if then is None:
                result = self.block(children)
            else:
                result = sh.If(self._line(clause), self.block(children[:then]), self.block(children[then:]), result)
        return result

    def _body(self, node: Node) -> sh.Node:
        body = node.child_by_field_name("body")
        return self._command(body) if body else sh.Unparsed(self._line(node))

    def _read_for_statement(self, node: Node) -> sh.Node:
        listed = any(child.type == "in" for child in node.children)
        words = self._words(node.children_by_field_name("value")) if listed else ((sh.Parameter("@", True),),)
        return sh.For(self._line(node), text_of(node.child_by_field_name("variable")), words, self._body(node))

    def _read_c_style_for_statement(self, node: Node) -> sh.Node:
        name = _ASSIGNMENT.search(text_of(node))
        unknown = (sh.Parameter("", operator="unknown"),)
        return sh.For(self._line(node), name[1] if name else "", (unknown,), self._body(node))

    def _read_while_statement(self, node: Node) -> sh.Node:
        condition: sh.Node = self.block(node.children[:-1])
        if node.children[0].type == "until":
            condition = sh.Negation(self._line(node), condition)
        return sh.While(self._line(node), condition, self._body(node))

    def _read_case_statement(self, node: Node) -> sh.Node:
        arms = []
        for item in node.children:
            if item.type == "case_item":
                patterns = item.children_by_field_name("value")
                arms.append((self._words(patterns), self.block(c for c in item.children if c not in patterns)))
        return sh.Case(self._line(node), self._word(text_of(node.child_by_field_name("value")), node), tuple(arms))

    def _read_function_definition(self, node: Node) -> sh.Node:
        return sh.Function(text_of(node.child_by_field_name("name")), self._body(node))


def _touching(nodes: Iterable[Node]) -> list[tuple[str, Node]]:
    """Pieces that touch are one word, whatever the grammar makes of them. Each has its first node."""
    pieces: list[tuple[str, Node]] = []
    end = -1
    for node in nodes:
        if node.start_byte == end:
            pieces[-1] = pieces[-1][0] + text_of(node), pieces[-1][1]
        elif node.type != "comment":
            pieces.append((text_of(node), node))
        end = node.end_byte
    return pieces


def _leaves(node: Node) -> Iterator[Node]:
    for child in node.children:
        if child.type in ("binary_expression", "unary_expression", "parenthesized_expression"):
            yield from _leaves(child)
        else:
            yield child


def _chain(tokens: list[_Token]) -> sh.Node:
    groups: list[tuple[str, int, list[_Token]]] = [("", 0, [])]
    for token in tokens:
        if isinstance(token, tuple) and token[0] in ("&&", "||"):
            groups.append((*token, []))
        else:
            groups[-1][2].append(token)
    first, *rest = ((operator, line, _pipeline(group)) for operator, line, group in groups)
    return sh.Chain(first[2], tuple(rest)) if rest else first[2]


def _pipeline(tokens: list[_Token]) -> sh.Node:
    nodes = tuple(token for token in tokens if not isinstance(token, tuple))
    lines = dict(reversed([token for token in tokens if isinstance(token, tuple)]))
    node = nodes[0] if len(nodes) == 1 else sh.Pipeline(lines.get("|", 0), nodes)
    return sh.Negation(lines["!"], node) if "!" in lines else node
