"""Methods of the repository's classes that no line calls, and that the language or a library calls by itself."""

import re
from functools import partial

from reprolint.interpreter.forks import perhaps
from reprolint.interpreter.state import State
from reprolint.interpreter.values import Arguments, Function, Instance
from reprolint.interpreter.variables import class_member, find


def call_hooks(m: State, instance: Instance, line: int) -> None:
    """Of a new object, since it cannot be seen when they are called."""
    table, kind = m.frame.unit.table, instance.kind
    has_a_caller = any(getattr(base, "name", "") not in table.words("idle-bases") for base in kind.foreign_bases)
    own = (name for cell in kind.lineage for name in cell.values) if has_a_caller else ()
    hooks = {name: "" for name in own if re.fullmatch(table.facts["hooks-of-bases"], name)} | table.facts.get(
        "hooks", {}
    )
    for name, tag in hooks.items():
        if m.live and type(hook := class_member(kind, name)) is Function:
            perhaps(m, "callback", line, partial(m.call, hook, Arguments((instance,)), line), tag)


def call_methods_of(m: State, generic: str, arguments: Arguments, line: int) -> None:
    """`print.fit` may serve a library's `print`, once the code has given some value the class `fit`."""
    for name in [f"{generic.rpartition(':')[2]}.{each}" for each in m.process.classes]:
        # Once tells what such a method may do.
        if m.live and type(method := find(m, name)) is Function and method.node not in m.process.met:
            m.process.met.add(method.node)
            perhaps(m, "namesake", line, partial(m.call, method, arguments, line))
