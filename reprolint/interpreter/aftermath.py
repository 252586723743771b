"""What a library's call leaves of its object and its arguments, where a comparison may turn on that."""

from reprolint.interpreter.aliases import change_every_alias
from reprolint.interpreter.pending import await_, drained, rewind
from reprolint.interpreter.state import State
from reprolint.interpreter.values import Arguments, Made, Unknown, Value, worked_out
from reprolint.interpreter.variables import set_variable
from reprolint.ir import nodes


def as_called(m: State, owner: Value, name: str, arguments: Arguments, node: nodes.Node, *, is_listed: bool) -> Value:
    """A method's object. A method whose result is thrown away is called for what it does to that."""
    if not owner.sources:
        return owner
    table = m.frame.unit.table
    if name in table.words("await"):
        await_(m, owner, "method")
    if name in table.words("rewind"):
        rewind(m, owner)
    if m.frame.statement is node and type(owner) is Unknown and not is_listed:
        changed = worked_out(f"{name}!", (owner, *arguments.values), owner.maker)
        change_every_alias(m, owner, changed)
        if type(holder := getattr(getattr(node, "callee", None), "owner", None)) is nodes.Name:
            set_variable(m, holder.id, changed)
    return drained(m, owner) if name in table.words("drain") and not arguments.values else owner


def as_passed(m: State, name: str, arguments: Arguments) -> Arguments:
    filled = [value for key, value in arguments.named if key in m.frame.unit.table.words("filled-keywords")]
    for each in filled + list(arguments.positional[: name in m.frame.unit.table.words("fill-the-first")]):
        change_every_alias(m, each, worked_out(f"{name}!", arguments.values))
    if name in m.frame.unit.table.words("leave-lazy"):
        return arguments
    given = [each if type(each) is Made else drained(m, each) for each in arguments.positional]
    return Arguments(tuple(given), arguments.named, arguments.partial)
