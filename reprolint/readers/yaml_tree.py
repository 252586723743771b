"""Builds a tree from YAML events. PyYAML's own composer refuses a repeated anchor, which forges accept."""

from collections.abc import Iterator
from typing import Any

import yaml
from msgspec.structs import replace

from reprolint.readers.tree import ABSENT, Tree
from reprolint.support.errors import LimitError, MalformedError

MAX_DEPTH = 100
MAX_NODES = 2_000_000
"""Counted with aliases expanded, so that walking the tree is bounded too."""

_TOO_DEEP = f"is nested deeper than the limit of {MAX_DEPTH} levels"
_NULLS = frozenset({"", "~", "null", "Null", "NULL"})


def read_yaml(text: str) -> Tree:
    """The first document."""
    return next(read_yaml_documents(text), ABSENT)


def read_yaml_documents(text: str, *, unique_keys: bool = False) -> Iterator[Tree]:
    """Of a repeated key the last value counts, unless `unique_keys` makes that a fault."""
    try:
        events = yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        builder = _Builder(events, unique_keys)
        for event in events:
            if isinstance(event, yaml.DocumentStartEvent):
                yield builder.node(next(events), 0)
    except yaml.MarkedYAMLError as error:
        if "nesting depth" in str(error.problem):
            raise LimitError(_TOO_DEEP) from None
        line = error.problem_mark.line + 1 if error.problem_mark else None
        raise MalformedError(f"is not valid YAML: {error.problem}", line) from None
    except (yaml.YAMLError, UnicodeError):
        raise MalformedError("is not valid YAML: it holds characters that are not text") from None


class _Builder:
    def __init__(self, events: Iterator[Any], unique_keys: bool) -> None:
        self._unique_keys = unique_keys
        self._events = events
        self._anchors: dict[str, tuple[Tree, int]] = {}
        self._count = 0

    def node(self, event: Any, depth: int) -> Tree:
        line = event.start_mark.line + 1
        if isinstance(event, yaml.AliasEvent):
            return self._alias(str(event.anchor), line)
        if depth > MAX_DEPTH:
            raise LimitError(_TOO_DEEP)
        before = self._count
        self._count += 1
        if self._count > MAX_NODES:
            raise LimitError(f"holds more than the limit of {MAX_NODES:,} values")
        if isinstance(event, yaml.ScalarEvent):
            value = None if not event.style and event.value in _NULLS else event.value
            tree = Tree(value, line + (event.style in ("|", ">")), tag=event.tag, is_quoted=bool(event.style))
        elif isinstance(event, yaml.SequenceStartEvent):
            tree = Tree(list(self._children(depth)), line, tag=event.tag)
        else:
            tree = Tree(self._mapping(depth), line, tag=event.tag)
        if event.anchor:
            self._anchors[event.anchor] = tree, self._count - before
        return tree

    def _alias(self, anchor: str, line: int) -> Tree:
        if anchor not in self._anchors:
            raise MalformedError(f"is not valid YAML: the alias *{anchor} has no anchor", line)
        tree, size = self._anchors[anchor]
        self._count += size
        if self._count > MAX_NODES:
            raise LimitError(f"has aliases that expand past the limit of {MAX_NODES:,} values")
        return tree

    def _children(self, depth: int) -> Iterator[Tree]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield self.node(event, depth + 1)

    def _mapping(self, depth: int) -> dict[str, Tree]:
        mapping: dict[str, Tree] = {}
        written: set[str] = set()
        children = self._children(depth)
        for key, value in zip(children, children, strict=True):
            if key.text == "<<":
                for merged in value:
                    for name, item in merged.items():
                        mapping.setdefault(name, item)
            elif self._unique_keys and key.text in written:
                raise MalformedError(f"gives `{key.text}` twice", key.line)
            else:
                written.add(key.text)
                mapping[key.text] = replace(value, key_line=key.line)
        return mapping
