"""`if`, `||` and `&&`: what is conditional, what is an assertion, and what a test for a package guards."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from reprolint.facts.code import MAIN, MAX_GUARDS, Assertion, Call, Computed, Constant, Use, Value
from reprolint.languages.r import nodes
from reprolint.languages.r.sites import Context, Site, weakest
from reprolint.languages.r.table import entry_for, lists

if TYPE_CHECKING:
    from tree_sitter import Node

    from reprolint.languages.r.walk import Walk


def read_if(walk: Walk, node: Node, context: Context) -> Value:
    start = len(walk.sites)
    test = walk.value(node.child_by_field_name("condition"), context)
    probes = _probes(walk.sites[start:])
    arms = {True: node.child_by_field_name("consequence"), False: node.child_by_field_name("alternative")}
    if any(map(nodes.fails, arms.values())):
        walk.state(Assertion(test, walk.line(node), context.caught, nodes.fails(arms[False]), context.guards), context)
    values = []
    for outcome, arm in arms.items():
        start = len(walk.sites)
        if arm is not None:
            values.append(walk.value(arm, _arm(context, test, outcome, bool(probes))))
        if arm is not None and outcome and nodes.leaves(arm) and b"next" in (arm.text or b""):
            walk.state(Call("next", walk.line(arm), conditional=True, guards=(test,)), context)
        if outcome == _is_negated(test):
            _when_absent(probes, arm, walk.sites[start:], context)
    return Computed(tuple(values), "if", test)


def read_shortcut(walk: Walk, left: Value, node: Node, context: Context) -> Value:
    """The right side of `require(x) || install.packages("x")` or of `same || stop()`."""
    right, outcome = node.child_by_field_name("rhs"), nodes.operator_of(node) == "&&"
    probes = _probes([site for site in walk.sites[-1:] if _holds(left, site.call)])
    if nodes.fails(right):
        walk.state(Assertion(left, walk.line(node), context.caught, not outcome, context.guards), context)
    start = len(walk.sites)
    # The second test of `!require(a) || !require(b)` is as much needed as the first.
    inner = _arm(context, left, outcome, True) if probes else context
    value = walk.value(right, inner)
    for site in _probes(walk.sites[start:]) if probes else ():
        site.context = context
    if outcome == _is_negated(left):
        _when_absent(probes, right, walk.sites[start:], context)
    return value


def _holds(value: Value, call: Call) -> bool:
    return value is call or (isinstance(value, Computed) and any(operand is call for operand in value.operands))


def _probes(sites: list[Site]) -> list[Site]:
    probes = [site for site in sites if (entry_for("loaders", site.call.function) or {}).get("probe")]
    for probe in probes:
        probe.tested = True
    return probes


def _arm(context: Context, test: Value, outcome: bool, guarded: bool) -> Context:
    use: Use = "guarded" if guarded else "conditional"
    if isinstance(test, Constant):
        return context if bool(test.value) == outcome else replace(context, use="unevaluated")
    if _is_main_guard(test) and outcome:
        is_run = isinstance(test, Computed) and test.operator == "=="
        return replace(context, guards=(*context.guards, MAIN)) if is_run else context
    guards = (*context.guards[-MAX_GUARDS:], test if outcome else Computed((test,), "not"))
    return replace(
        context, use=weakest(context.use, use), conditional=True, tests=(*context.tests, test), guards=guards
    )


def _is_main_guard(test: Value) -> bool:
    """`sys.nframe() == 0` and `!interactive()` hold whenever the file is run as a script."""
    match test:
        case Computed((Call("sys.nframe"), Constant(0)), "==") | Computed((Call("interactive"),), "not"):
            return True
    return False


def _is_negated(test: Value) -> bool:
    match test:
        case Computed((operand,), "not") | Call("isFALSE", _, (operand,)):
            return not _is_negated(operand)
        case Computed((operand, Constant(bool(expected))), "==" | "!=" as operator):
            return _is_negated(operand) == (expected == (operator == "=="))
        case Computed(operands, "||" | "&&" | "|" | "&"):
            return any(map(_is_negated, operands))
        case Call("any" | "all" | "isTRUE" | "suppressWarnings" | "suppressMessages", _, (operand,)):
            return _is_negated(operand)
    return False


def _when_absent(probes: list[Site], arm: Node | None, sites: list[Site], context: Context) -> None:
    if not probes:
        return
    if nodes.fails(arm) or any(lists("installers", site.call.function) for site in sites):
        for probe in probes:
            probe.demanded = True
    elif nodes.leaves(arm):
        context.scope.exits.extend(probes)
