"""Pipelines that are written in the study's own language, as those of R's targets are."""

from functools import partial

from reprolint.interpreter.forks import perhaps
from reprolint.interpreter.laziness import forced
from reprolint.interpreter.site import Action, Site
from reprolint.interpreter.values import UNKNOWN, Deferred, Text, Value, items, texts_in
from reprolint.interpreter.variables import set_variable
from reprolint.ir import nodes
from reprolint.ir.listing import spelling

_CHOSEN = "<steps>"


def chosen_steps(site: Site) -> dict[str, Value]:
    """Parameters for the pipeline's process, where the call asks for only some of its steps."""
    choice = site.raw("steps")
    if type(choice) is not Deferred or getattr(choice.node, "value", "") is None:
        return {}
    return {_CHOSEN: items(map(Text, _named_in(site, choice.node)))}


def _named_in(site: Site, node: nodes.Node) -> list[str]:
    """Those that a selection surely holds."""
    if type(node) is nodes.Call and spelling(node.callee).rpartition(":")[2] in site.row["lists"].split():
        parts = [_named_in(site, part) for _, part in node.arguments]
        # A part that is no name may take others out again.
        return [name for part in parts for name in part] if all(parts) else []
    return [node.id] if type(node) is nodes.Name else [str(node.value)] if type(node) is nodes.Constant else []


def _step(site: Site) -> Value:
    """Later steps know its result by its name. One that was not asked for runs only if another needs it."""
    m, named = site.m, [*site.arguments.named] if site.row["keywords"] else []
    if type(name := site.raw("as")) is Deferred and type(name.node) is nodes.Name:
        named.append((name.node.id, site.raw("code") or UNKNOWN))
    # The pipeline puts its steps in order by itself.
    m.process.has_unseen_names = True
    chosen = m.process.start.parameters.get(_CHOSEN)
    for key, code in named:
        run = partial(forced, m, code)
        is_sure = chosen is None or key in texts_in(chosen)
        set_variable(m, key, run() if is_sure else perhaps(m, "callback", site.line, run), "global")
    return UNKNOWN


ACTIONS: dict[str, Action] = {"step": _step}
