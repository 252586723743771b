"""Whether `rules`, `only` and `except` let a job run. None stands for "only GitLab knows"."""

import re
from collections.abc import Iterable, Iterator, Mapping

from msgspec import Struct

from reprolint.model.holes import HOLE
from reprolint.readers.ci import Repository
from reprolint.readers.tree import Tree

Truth = bool | None

_VARIABLE = re.compile(r"\$\$|\$\{(\w+)\}|\$(\w+)")
_TOKEN = re.compile(r"""\s*(\$\{?\w+\}?|"[^"]*"|'[^']*'|/(?:\\.|[^/\\])*/[a-z]*|null|[=!][=~]|&&|\|\||[()!])""")
_PLAIN_PATTERN = re.compile(r"(?:[\w\s|()^$/-]|\\\W){0,200}")
"""Names and alternatives. Other patterns could take any time to match."""
_SOURCES = {
    **{"pushes": "push", "schedules": "schedule", "merge_requests": "merge_request_event", "triggers": "trigger"},
    **{"pipelines": "pipeline", "external_pull_requests": "external_pull_request_event"},
    **{name: name for name in ("web", "api", "chat", "external")},
}


class Variables(Struct, frozen=True):
    known: Mapping[str, str | None]
    """None for one that is not set. A value that holds HOLE is set, to something."""
    from_settings: bool = False
    """Whether to allow for variables that are set in the project's settings or in a schedule."""

    def adding(self, values: Mapping[str, str]) -> "Variables":
        known = dict(self.known)
        # A value can use one that is defined after it.
        for _ in range(3):
            so_far = Variables({**known, **{name: self.known[name] for name in values if name in self.known}})
            known |= {
                name: expanded(value, so_far if f"${name}" in value else Variables(known))
                for name, value in values.items()
            }
        return Variables(known, self.from_settings)

    def may_be_set(self, name: str) -> bool:
        return name not in self.known and (self.from_settings or name.startswith(("CI_", "GITLAB_")))


def expanded(text: str, variables: Variables) -> str:
    def value(match: re.Match[str]) -> str:
        return "$" if match[0] == "$$" else variables.known.get(match[1] or match[2], HOLE) or ""

    result = _VARIABLE.sub(value, text)
    return result if len(result) < 10_000 else HOLE


def every(truths: Iterable[Truth]) -> Truth:
    found = set(truths)
    return False if False in found else None if None in found else True


def some(truths: Iterable[Truth]) -> Truth:
    return _negated(every(map(_negated, truths)))


def _negated(truth: Truth) -> Truth:
    return None if truth is None else not truth


def possible_rules(rules: Iterable[Tree], variables: Variables, repository: Repository) -> Iterator[Tree]:
    """Each rule that may be the first to match."""
    for rule in rules:
        truths = [holds(rule["if"].text, variables)] if rule["if"] else []
        truths += [None] if rule["changes"] or rule.tag == "!reference" else []
        if exists := rule["exists"]:
            paths = [expanded(path, variables) for path in (exists["paths"] or exists).texts]
            is_plain = not exists["project"] and not re.search(f"[{{[?{HOLE}]|/$", " ".join(paths))
            truths.append(any(map(repository.matching, paths)) if is_plain else None)
        if (truth := every(truths)) is not False:
            yield rule
        if truth:
            return


def is_selected(only: Tree, excepted: Tree, variables: Variables) -> Truth:
    refs = only["refs"] or (only if not only.items() else Tree())
    wanted = [some(_is_ref(ref, variables) for ref in refs.texts)] if refs else []
    barred = [_is_ref(ref, variables) for ref in (excepted["refs"] or excepted).texts]
    if only["variables"]:
        wanted.append(some(holds(text, variables) for text in only["variables"].texts))
    barred += [holds(text, variables) for text in excepted["variables"].texts]
    return every([*wanted, _negated(some(barred))])


def _is_ref(ref: str, variables: Variables) -> Truth:
    source = variables.known["CI_PIPELINE_SOURCE"]
    if ref in _SOURCES:
        return source == _SOURCES[ref]
    if source == "merge_request_event":
        return False
    return (ref == "tags") == bool(variables.known["CI_COMMIT_TAG"]) if ref in ("tags", "branches") else None


def holds(expression: str, variables: Variables) -> Truth:
    tokens = _TOKEN.findall(expression)
    if _TOKEN.sub("", expression).strip():
        return None
    try:
        return _Parser(tokens, variables).alternatives()
    except (IndexError, RecursionError):
        return None


class _Parser:
    def __init__(self, tokens: list[str], variables: Variables) -> None:
        self._rest, self._variables = tokens[::-1], variables

    def _takes(self, *tokens: str) -> str:
        return self._rest.pop() if self._rest and self._rest[-1] in tokens else ""

    def alternatives(self) -> Truth:
        groups = [[self._term()]]
        while operator := self._takes("&&", "||"):
            groups += [[]] if operator == "||" else []
            groups[-1].append(self._term())
        return some(map(every, groups))

    def _term(self) -> Truth:
        if self._takes("!"):
            return _negated(self._term())
        if self._takes("("):
            truth = self.alternatives()
            self._takes(")")
            return truth
        left = self._rest.pop()
        if not (operator := self._takes("==", "!=", "=~", "!~")):
            return None if self._is_open(left) else bool(self._value(left))
        right = self._rest.pop()
        if self._is_open(left) or self._is_open(right):
            return None
        truth = (_equals if operator[1] == "=" else _matches)(self._value(left), self._value(right))
        return truth if operator[0] == "=" else _negated(truth)

    def _is_open(self, token: str) -> bool:
        return token[0] == "$" and self._variables.may_be_set(token.strip("${}"))

    def _value(self, token: str) -> str | None:
        if token[0] == "$":
            return self._variables.known.get(token.strip("${}"))
        return None if token == "null" else token[1:-1] if token[0] in "'\"" else token


def _equals(left: str | None, right: str | None) -> Truth:
    return None if left and right and HOLE in left + right else left == right


def _matches(text: str | None, pattern: str | None) -> Truth:
    body, _, flags = (pattern or "")[1:].rpartition("/")
    if HOLE in (text or "") or not body or (text and not _PLAIN_PATTERN.fullmatch(body)):
        return None
    try:
        return bool(re.search(body, text or "", re.IGNORECASE if "i" in flags else 0))
    except re.error:
        return None
