"""How a later step turns what an earlier one reports into a failure of the job."""

import re
from collections.abc import Iterator, Sequence

from reprolint.facts.ci import Signal
from reprolint.readers.ci.github.expressions import Open
from reprolint.readers.ci.github.scope import Scope
from reprolint.readers.tree import Tree
from reprolint.support.patterns import deferred

_ALWAYS_FAILS = deferred(r"((echo|cat|printf|git) [^\n]*\n\s*)*(echo [^\n|]*(&&|;) *)?(exit [1-9]\d?|false)")
_MAY_FAIL = deferred(r"\bexit +[^0\s]|setFailed|^\s*(test|false|\[\[?)(\s|$)", re.MULTILINE)
_LITERAL = deferred(r"'([^']*)'|(?<![\w.-])(\d+)")
_ANOTHER = "another value"


def fails_for(step: Tree, later: Sequence[Tree], scope: Scope) -> bool | None:
    """Whether the job fails whenever this step has failed, though it was let through."""
    name = step["id"].text
    readers = [each for each in later if name and f"steps.{name}.outcome" in _text_of(each)]
    return _verdict(readers, scope.knowing(steps=Open({name: Open(outcome="failure", conclusion="success")})))


def signals_of(step: Tree, later: Sequence[Tree], scope: Scope, handed_on: str) -> tuple[Signal, ...]:
    """`handed_on` is the text of the outputs that the job gives to others."""
    if not step["id"].text and "GITHUB_ENV" not in step["run"].text:
        return ()
    texts = [(each, _text_of(each)) for each in later]
    found = (*_outputs(step["id"].text, texts, scope, handed_on), *_variables(step["run"].text, texts, scope))
    return tuple(each for each in found if {each.otherwise, *dict(each.verdicts).values()} != {False})


def _outputs(step: str, texts: list[tuple[Tree, str]], scope: Scope, handed_on: str) -> Iterator[Signal]:
    prefix = f"steps.{step}.outputs."
    everything = "\n".join([handed_on, *(text for _, text in texts)])
    for name in dict.fromkeys(re.findall(rf"{re.escape(prefix)}([\w-]+)", everything)):
        readers = [each for each, text in texts if prefix + name in text]
        rest = None if prefix + name in handed_on else False
        verdicts = {
            value: _verdict(readers, scope.knowing(steps=Open({step: Open(outputs=Open({name: value}))})), rest)
            for value in _values(readers)
        }
        yield Signal("GITHUB_OUTPUT", name, verdicts.pop(_ANOTHER), tuple(verdicts.items()))


def _variables(script: str, texts: list[tuple[Tree, str]], scope: Scope) -> Iterator[Signal]:
    for name in dict.fromkeys(
        re.findall(r"""(?:echo|printf) +["']?(\w+)=""", script) if "GITHUB_ENV" in script else ()
    ):
        readers = [each for each, text in texts if re.search(rf"\b{name}\b", text)]
        verdicts = {
            value: _verdict(readers, scope.knowing(env=Open({name: value or scope.variables.get(name, "")})))
            for value in _values(readers)
        }
        if any(f"{name}=" in each["run"].text for each in readers):
            # Another step sets it too.
            verdicts = {value: False if verdict is False else None for value, verdict in verdicts.items()}
        yield Signal("GITHUB_ENV", name, verdicts.pop(_ANOTHER), tuple(verdicts.items()))


def _values(readers: Sequence[Tree]) -> list[str]:
    """One of each kind that the conditions can tell apart."""
    named = (text or number for each in readers for text, number in _LITERAL.findall(each["if"].text))
    return ["", _ANOTHER, *map(str.lower, named)]


def _verdict(readers: Sequence[Tree], scope: Scope, otherwise: bool | None = False) -> bool | None:
    for step in readers:
        runs = scope.holds(step["if"])
        if runs is False or step["continue-on-error"].text.lower() == "true":
            continue
        if runs and not step["continue-on-error"] and _ALWAYS_FAILS.fullmatch(step["run"].text.strip()):
            return True
        otherwise = None if _MAY_FAIL.search(_text_of(step)) else otherwise
    return otherwise


def _text_of(step: Tree) -> str:
    given = (value.text for key in ("env", "with") for _, value in step[key].items())
    return "\n".join([step["if"].text, step["run"].text, *given])
