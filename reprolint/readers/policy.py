"""Reads a journal's policy. schemas/policy.schema.json says the same to editors."""

import re
from collections.abc import Iterable, Mapping
from typing import cast

from reprolint.model.policy import Demand, Policy
from reprolint.model.rules import Rule, catalogue
from reprolint.model.terms import LAYERS, QUALIFIERS, RUNGS, SEVERITIES, Severity
from reprolint.model.wording import clipped, did_you_mean, listed
from reprolint.readers.text import decode
from reprolint.readers.tree import ABSENT, Tree
from reprolint.readers.yaml_tree import read_yaml_documents
from reprolint.support.errors import MalformedError

KEYS = (
    *("version", "name", "min-level", "extends", "letter-opening", "letter-signature"),
    *("require-preflight", "refuse", "severities", "rules"),
)
TESTS = ("require-file", "forbid-file", "forbid-call", "forbid-package")
RULE_KEYS = ("id", "title", "severity", "why", "remedy", "layer", "languages", *TESTS)
LANGUAGES = ("python", "r", "julia", "stata", "matlab", "sas")
_MOST_CHOICES_SHOWN = 12
_SLIPS = {
    r"^```": "remove the lines of backticks around it",
    r"^ *\t": "indent with spaces, not tabs",
    r"[:,\[-] *\*": 'put a pattern that starts with * in quotes, as in "*.dta"',
    r"^[^:#]+: +[^\s\"'\[{][^#]*: ": "put text that holds a colon in quotes",
}
_TYPOGRAPHIC_QUOTES = re.compile(r"^[“„‘](.*)[”“’]$")


def read_policy(data: bytes) -> Policy:
    """Raises MalformedError. Nothing is passed over, since a demand that is lost lets submissions through."""
    text = decode(data).replace("\N{NO-BREAK SPACE}", " ")
    documents = _documents(text)
    if not documents:
        raise MalformedError("is empty; it needs at least `version: 1` and a `name`", 1)
    if len(documents) > 1:
        raise MalformedError("goes on after `---`; a file holds one policy", documents[1].line)
    root = documents[0]
    version = next((value for key, value in root.items() if _folded(key) == "version"), ABSENT)
    if version and version.text not in ("1", "1.0"):
        raise MalformedError("needs `version: 1`; a higher one needs a newer reprolint", version.line)
    fields = _fields(root, KEYS, required=("version", "name"))
    demands = _demands(fields["rules"])
    return Policy(
        name=_text(fields["name"], "`name`"),
        min_level=_choice(fields["min-level"], "level", RUNGS) if "min-level" in fields else None,
        refused=tuple(dict.fromkeys(_choice(item, "qualifier", QUALIFIERS) for item in fields["refuse"])),
        severities=_severities(fields["severities"], [demand.rule.id for demand in demands]),
        demands=demands,
        require_preflight=_is_on(fields["require-preflight"]) if "require-preflight" in fields else "extends" in fields,
        standard=_choice(fields["extends"], "standard", ["dcas"]) if "extends" in fields else None,
        opening=fields["letter-opening"].text.strip(),
        signature=fields["letter-signature"].text.strip(),
    )


def _documents(text: str) -> list[Tree]:
    try:
        return [document for document in read_yaml_documents(text, unique_keys=True) if document]
    except MalformedError as error:
        line = "".join(text.split("\n")[(error.line or 1) - 1 :][:1])
        for slip, advice in _SLIPS.items():
            if "not valid YAML" in error.message and re.search(slip, line):
                raise MalformedError(f"is not valid YAML: {advice}", error.line) from None
        raise


def _severities(tree: Tree, own: list[str]) -> Mapping[str, Severity]:
    if tree and not isinstance(tree.value, dict):
        raise MalformedError("must give `severities` as lines of the form `rule: error`", tree.line)
    severities: dict[str, Severity] = {}
    for key, value in tree.items():
        rule = _choice(Tree(key, value.key_line), "rule", [*catalogue(), *own])
        rule = _apart(rule) if _apart(rule) in own else rule
        if rule in severities:
            raise MalformedError(f"gives `{rule}` twice", value.key_line)
        severities[rule] = _severity(value)
        if rule == "below-min-level" and severities[rule] != "error":
            raise MalformedError("cannot soften `below-min-level`; lower `min-level` instead", value.line)
    return severities


def _demands(tree: Tree) -> tuple[Demand, ...]:
    demands: dict[str, Demand] = {}
    for entry in tree:
        demand = _demand(entry)
        if (id := demand.rule.id) in demands:
            raise MalformedError(
                f'gives a rule the id "{id}", which another of its rules has; choose another', entry.line
            )
        demands[id] = demand
    return tuple(demands.values())


def _apart(id: str) -> str:
    """A later release may add a rule with the id that a stored policy chose. Both rules then hold."""
    return f"policy-{id}" if id in catalogue() else id


def _demand(entry: Tree) -> Demand:
    fields = _fields(entry, RULE_KEYS, required=("id", "title", "why", "remedy"))
    id = _text(fields["id"], "`id`").lower()
    if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", id):
        raise MalformedError(f'has the id "{id}"; use letters, digits and hyphens: readme-missing', fields["id"].line)
    tests = [test for test in TESTS if test in fields]
    if len(tests) != 1:
        choices = listed((f"`{test}`" for test in TESTS), conjunction="or")
        raise MalformedError(f'must give the rule "{id}" exactly one of {choices}', entry.line)
    test = tests[0]
    if test.endswith("file") and fields["languages"]:
        raise MalformedError("has `languages` in a rule about files, where it means nothing", fields["languages"].line)
    rule = Rule(
        id=_apart(id),
        title=_text(fields["title"], "`title`").rstrip("."),
        severity=_severity(fields["severity"]) if "severity" in fields else "error",
        why=_text(fields["why"], "`why`"),
        remedy=_text(fields["remedy"], "`remedy`"),
        family="policy",
        layer=_choice(fields["layer"], "layer", LAYERS) if fields["layer"] else None,
        waivable=False,
    )
    patterns = tuple(_pattern(item, test) for item in list(fields[test]) or [fields[test]])
    return Demand(rule, test, patterns, tuple(_choice(item, "language", LANGUAGES) for item in fields["languages"]))


def _pattern(tree: Tree, test: str) -> str:
    text = _text(tree, f"`{test}`")
    if ", " in text:
        raise MalformedError(f"has several names in one; write them as a list: [{clipped(text, 60)}]", tree.line)
    if test.endswith("file"):
        return re.sub(r"^\./", "/", text.replace("\\", "/"))
    name = text.removesuffix("()")
    if not re.fullmatch(r"[\w.:!@* -]+", name):
        raise MalformedError(f'has "{clipped(text, 60)}" in `{test}`, which takes names alone', tree.line)
    return name


def _fields(tree: Tree, keys: tuple[str, ...], required: tuple[str, ...]) -> Tree:
    if not isinstance(tree.value, dict):
        raise MalformedError(f"must have lines of the form `key: value` here, such as `{keys[0]}: ...`", tree.line)
    fields: dict[str, Tree] = {}
    for written, value in tree.items():
        key = _choice(Tree(written, value.key_line), "key", keys)
        if key in fields:
            raise MalformedError(f"gives `{key}` twice", value.key_line)
        fields[key] = value
    if absent := [f"`{key}`" for key in required if key not in fields]:
        raise MalformedError(f"lacks {listed(absent)}", tree.line)
    return Tree(fields)


def _is_on(tree: Tree) -> bool:
    return _choice(tree, "answer", ("true", "false", "yes", "no")) in ("true", "yes")


def _severity(tree: Tree) -> Severity:
    return cast(Severity, _choice(tree, "severity", SEVERITIES))


def _choice(tree: Tree, noun: str, choices: Iterable[str]) -> str:
    known = {_folded(choice): choice for choice in choices}
    word = _text(tree, f"the {noun}")
    if _folded(word) in known:
        return known[_folded(word)]
    hint = f"; it must be {listed(known.values(), conjunction='or')}"
    if len(known) > _MOST_CHOICES_SHOWN:
        hint = "; `reprolint explain` lists them"
    # "L4" is as near to one level as to another.
    if noun != "level":
        hint = did_you_mean(word, known.values()) or hint
    if "," in word and noun in ("qualifier", "language"):
        hint = f"; write several as a list: [{clipped(word, 60)}]"
    raise MalformedError(f'has the unknown {noun} "{clipped(word, 60)}"{hint}', tree.line)


def _text(tree: Tree, what: str) -> str:
    if not tree.text.strip():
        fault = f"must give {what} as plain text" if tree.value and not tree.text else f"leaves {what} empty"
        raise MalformedError(fault, tree.key_line or tree.line)
    return _TYPOGRAPHIC_QUOTES.sub(r"\1", " ".join(tree.text.split()))


def _folded(word: str) -> str:
    return re.sub(r"[_ ]", "-", word.strip().lower())
