"""Describe a rule, gate, level, qualifier or layer. With no name, list them all."""

import argparse
import re

from reprolint.cli.output import emit, style_for
from reprolint.model.rules import catalogue
from reprolint.model.terms import GATES, LAYERS, QUALIFIERS, RUNGS
from reprolint.model.wording import did_you_mean
from reprolint.render import rule_pages
from reprolint.support.errors import UsageError

_LEVELS = {spelling: rung for rung, words in RUNGS.items() for spelling in (rung, words, f"{rung} {words}")}
_AS_PRINTED = _LEVELS | {words: name for name, words in QUALIFIERS.items()}
_BY_WORDS = {words.lower().replace(" ", "-"): name for words, name in _AS_PRINTED.items()}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="*", metavar="NAME", help="as a report prints it")
    parser.add_argument("--format", choices=("text", "markdown"), default="text", help="markdown prints every rule")
    parser.add_argument("--policy", metavar="FILE", help="describe this policy's own rules too")


def run(arguments: argparse.Namespace) -> int:
    given, style = " ".join(arguments.name), style_for(None)
    name = re.sub(r"[\s_]+", "-", given.strip("[]() ").lower())
    name = _BY_WORDS.get(name, name)
    rules = dict(catalogue())
    if arguments.policy is not None:
        from reprolint.auditing.policy import load_policy

        rules |= {demand.rule.id: demand.rule for demand in load_policy(arguments.policy).demands}
    terms = [*RUNGS, *QUALIFIERS, *LAYERS]
    if name and name not in [*rules, *GATES, *terms]:
        hint = did_you_mean(name, [*rules, *GATES, *terms]) or "; `reprolint explain` lists them."
        raise UsageError(f'"{given}" is neither a rule nor a gate{hint}')
    if arguments.format == "markdown":
        chosen = [rules[name]] if name in rules else rule_pages.bearing_on(name, rules.values())
        emit(rule_pages.reference(chosen), format="markdown")
    elif name in rules:
        emit(rule_pages.rule_page(rules[name], style))
    elif name in terms:
        emit(rule_pages.term_page(name, style))
    else:
        emit(rule_pages.gate_page(name, style) if name else rule_pages.index(list(rules.values()), style))
    return 0
