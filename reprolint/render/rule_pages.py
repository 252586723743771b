"""The catalogue for people: `reprolint explain` and the rule reference in the docs."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from reprolint.model.rules import Rule, catalogue, own_files
from reprolint.model.terms import GATES, LAYERS, QUALIFIERS, RUNGS, gates_of
from reprolint.model.wording import listed
from reprolint.render import Style
from reprolint.render.page import Page
from reprolint.support.resources import RULES, load

_WAIVED = "A setting or comment in the repository changed a gate or removed a qualifier. `--strict` ignores those."
_CIRCUMSTANCES = {
    "git": "a plain folder, not under git",
    "remote": "no remote",
    "shallow": "a shallow clone",
    "links": "links {}",
    "submodules": "submodules {}",
    "run": "a run of the job that ended in {}",
    "options": "audited with {}",
}


def index(rules: Sequence[Rule], style: Style) -> str:
    page = Page(style)
    page.heading("Gates")
    for gate, rung in GATES.items():
        page.row(f"  {rung} {gate:<16}", _gate_text(gate))
    for family, members in _families(rules).items():
        page.heading(family)
        _list(page, members)
    page.blank()
    page.row("", "`reprolint explain NAME` describes one, or a level, qualifier or layer.")
    return str(page)


def gate_page(gate: str, style: Style) -> str:
    page = Page(style)
    page.heading(f"{gate}: a gate of {GATES[gate]} {RUNGS[GATES[gate]]}")
    page.row("  ", _gate_text(gate))
    rules = [rule for rule in catalogue().values() if gate in rule.gates]
    for title, blocks in (("It fails on", "fail"), ("It is unknown on", "unknown"), ("It stands despite", None)):
        if chosen := [rule for rule in rules if rule.blocks == blocks and (blocks or rule.severity != "error")]:
            page.heading(title)
            _list(page, chosen)
    return str(page)


def term_page(name: str, style: Style) -> str:
    """A level, a qualifier or a layer."""
    from reprolint.render.html import words

    page = Page(style)
    if name in RUNGS:
        page.heading(f"{name} {RUNGS[name]}")
        page.row("  ", words.LEVELS[name])
        page.heading("Its gates" if name == "L0" else "Its gates, on top of those of the levels below")
        for gate in gates_of(name):
            page.row(f"  {gate:<16}", _gate_text(gate))
    elif name in QUALIFIERS:
        page.heading(f'{name}: the qualifier "{QUALIFIERS[name]}"')
        page.row("  ", _WAIVED if name == "waived" else "It is printed beside the level, and does not change it.")
        if rules := bearing_on(name, catalogue().values()):
            page.heading("It is added by")
            _list(page, rules)
    else:
        page.heading(f"{name}: the layer of the {LAYERS[name]}")
        page.row("  ", f"It is one of nine on which a result rests, and {words.LAYERS[name][1]}.")
        page.heading("A report gives it as")
        for _, label, meaning in words.LAYER_STATES.values():
            page.row(f"  {label.lower():<16}", meaning)
    return str(page)


def bearing_on(name: str, rules: Iterable[Rule]) -> list[Rule]:
    """The rules of a gate, level, qualifier or layer. With no name, all."""
    gates = {name, *gates_of(name)}
    return [rule for rule in rules if name in ("", rule.qualifier, rule.layer) or gates.intersection(rule.gates)]


def rule_page(rule: Rule, style: Style) -> str:
    page = Page(style)
    page.heading(f"{rule.id}: {rule.title}")
    for title, text in (("", _effect(rule)), ("Why it matters", rule.why), ("What to do", rule.remedy)):
        if title:
            page.heading(title)
        page.row("  ", text)
    for title, example in _examples(rule):
        page.heading(title)
        page.verbatim("  ", _example_text(example))
    return str(page)


def reference(rules: Sequence[Rule]) -> str:
    """Markdown. Only a rule that stands alone comes with its examples."""
    lines = [
        "# Rules",
        "",
        "`reprolint explain RULE` also shows an example in which the rule is found, and one in which it is not.",
        "This page is generated from `rules/catalogue/`.",
    ]
    for family, members in _families(rules).items():
        lines += ["", f"## {family}"]
        for rule in members:
            lines += ["", f"### {rule.id}", "", f"**{rule.title}.** {_effect(rule)} {rule.why.strip()}"]
            lines += ["", f"What to do: {rule.remedy.strip()}"]
            for title, example in _examples(rule) if len(rules) == 1 else ():
                lines += ["", f"{title}:", "", "````text", _example_text(example), "````"]
    return "\n".join(lines) + "\n"


def _gate_text(gate: str) -> str:
    return str(load(RULES / "gates.yaml")[gate])


def _families(rules: Sequence[Rule]) -> dict[str, list[Rule]]:
    families: dict[str, list[Rule]] = {}
    for rule in rules:
        family = load(RULES / "catalogue" / f"{rule.family}.yaml") if rule.id in catalogue() else {"title": "Policy"}
        families.setdefault(family["title"], []).append(rule)
    # Up the ladder, and then the families that bear on no gate.
    return dict(sorted(families.items(), key=lambda item: GATES.get(next(iter(item[1][0].gates), ""), "L9")))


def _list(page: Page, rules: list[Rule]) -> None:
    width = max(len(rule.id) for rule in rules) + 2
    for rule in rules:
        page.row(f"  {rule.id:<{width}}", rule.title)


def _effect(rule: Rule) -> str:
    gates = listed(f"`{gate}`" for gate in rule.gates)
    parts = (
        f"{'An' if rule.severity == 'error' else 'A'} {rule.severity}.",
        {"fail": f"It fails {gates}.", "unknown": f"It leaves {gates} unknown.", None: ""}[rule.blocks],
        rule.layer and f"It bears on the `{rule.layer}` layer.",
        rule.qualifier and f"It adds `{rule.qualifier}` to the level.",
        "" if rule.waivable else "It cannot be waived.",
    )
    return " ".join(filter(None, parts))


def _examples(rule: Rule) -> tuple[tuple[str, Mapping[str, Any]], ...]:
    return (("Found in", rule.failing), ("Not found in", rule.passing)) if rule.id in catalogue() else ()


def _example_text(example: Mapping[str, Any]) -> str:
    """What the example adds to its starting points, or those themselves when it adds no file."""
    bases = load(RULES / "example-bases.yaml")
    base = {name: text for like in example.get("like", ()) for name, text in bases[like].items()}
    own = own_files(example)
    circumstances = [words.format(json.dumps(example[key])) for key, words in _CIRCUMSTANCES.items() if key in example]
    if own and (beside := [name for name in base if name not in own]):
        circumstances.append(f"beside {listed(beside)}")
    lines = [f"({'; '.join(circumstances)})"] if circumstances else []
    lines += _file_lines(own or base, "")
    for files in example.get("later", ()):
        lines += _file_lines(files, " (in a later commit)")
    lines += _file_lines(example.get("uncommitted", {}), " (not committed)")
    return "\n".join(lines)


def _file_lines(files: Mapping[str, str | None], remark: str) -> Iterator[str]:
    for name, text in files.items():
        yield f"{name}{remark}" + (": removed" if text is None else "")
        yield from (f"    {line}".rstrip() for line in (text or "").splitlines())
