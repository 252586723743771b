"""Whether a file is there to be run, or only defines things."""

from collections.abc import Iterator

from reprolint.facts.code import Program
from reprolint.ir import nodes
from reprolint.languages import semantics_of
from reprolint.support.patterns import deferred

MASTER = deferred(
    r"(?i)(^|[-_. ])(master|main|run|do|make|build|replicate|replication|reproduce|runme|runall|doall|driver|pipeline)"
    r"([-_. ](all|everything|project|analysis|script|file|paper|results|full\w*|me))?\.\w+$"
    r"|^(?!create|generate|build|merge).*master|metafile|^_?0+[-_. ]?(run|main|all)|(run|execute)[-_ ]?all"
)
"""The name of a script that starts the others."""
_DEFINING = (nodes.Import, nodes.Function, nodes.Class, nodes.Constant, nodes.Opaque)


def does_something(program: Program) -> bool:
    """A file that only defines things is no script. A function with no parameters in a file of its own may be."""

    def acts(node: nodes.Node) -> bool:
        if isinstance(node, (nodes.Block, nodes.Sequence)):
            return any(map(acts, node.body if isinstance(node, nodes.Block) else node.items))
        if type(node) is nodes.Assign:
            return type(node.target) is not nodes.Name or acts(node.value)
        # A decorator with arguments may make a command of the function.
        return not isinstance(node, _DEFINING) or nodes.Call in map(type, getattr(node, "decorators", ()))

    is_a_command = (own := own_function(program)) is not None and not own.parameters
    return program.code is not None and not program.path.endswith(".ado") and (is_a_command or acts(program.code))


def runs_any_code(document: Program) -> bool:
    """Other than chunks that are turned off, and what marks their ends."""

    def is_idle(node: nodes.Node) -> bool:
        is_off = type(node) is nodes.Branch and getattr(node.test, "value", None) is False
        return is_off or getattr(getattr(node, "callee", None), "name", "") == "<end-of-chunk>"

    return document.code is None or not all(map(is_idle, document.code.body))


def own_function(program: Program) -> nodes.Function | None:
    """The one that a file stands for, in a language where each has a file of its own."""
    first = getattr(next(iter(program.code.body), None), "value", None) if program.code else None
    semantics = semantics_of(program.language)
    return first if type(first) is nodes.Function and semantics and semantics.brackets_call else None


def only_sets_up(node: nodes.Node | None) -> bool:
    if type(node) is nodes.Block:
        return all(map(only_sets_up, node.body))
    if type(node) is nodes.Try:
        return only_sets_up(node.body)
    if type(node) is nodes.Branch:
        return only_sets_up(node.then) and only_sets_up(node.otherwise) and not _tests_for_main(node)
    return node is None or isinstance(node, (*_DEFINING, nodes.Assign, nodes.Raise))


def functions_in(node: nodes.Node | None) -> Iterator[nodes.Function]:
    """Those of the top level and of its classes."""
    if type(node) is nodes.Function and node.name:
        yield node
    for inner in (
        node.body
        if type(node) is nodes.Block
        else (getattr(node, "value", None), node.body if type(node) is nodes.Class else None)
    ):
        yield from functions_in(inner) if isinstance(inner, nodes.Node) else ()


def has_a_main_block(program: Program) -> bool:
    return any(map(_tests_for_main, program.code.body if program.code else ()))


def _tests_for_main(node: nodes.Node) -> bool:
    operands = getattr(node.test, "operands", ()) if type(node) is nodes.Branch else ()
    return any(getattr(operand, "id", "") == "__name__" for operand in operands)
