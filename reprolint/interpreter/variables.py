"""Reading and setting variables, and reading attributes and items."""

import re
from itertools import cycle

from reprolint.interpreter.events import Lacking, LoadPackage, Undefined
from reprolint.interpreter.loading import load_function_file, member_of, member_of_package
from reprolint.interpreter.operators import key_of, known_slice, listed, spread
from reprolint.interpreter.rounds import SOME_ROWS
from reprolint.interpreter.state import State
from reprolint.interpreter.values import (
    ABSENT,
    ABSENT_ARGUMENT,
    CALLABLE,
    ROUNDS,
    UNKNOWN,
    Arguments,
    Bound,
    Class,
    Function,
    Instance,
    Items,
    Library,
    Made,
    Method,
    Module,
    OneOf,
    Record,
    Scalar,
    Scope,
    Shared,
    Source,
    Text,
    Unknown,
    Value,
    derived_from,
    either,
    is_a_list,
    items,
    keywords_of,
    known_text,
    made_from,
    operator_of,
    options,
    plain,
    present,
    sources_of,
    term_of,
    throughout,
    truth,
    unknown,
    whole_number,
    worked_out,
)
from reprolint.model.holes import HOLE
from reprolint.tables.toolboxes import supplier_of

DATA = (Text, Scalar, Items, Record, Unknown)


def find(m: State, name: str, *, is_called: bool = False) -> Value | None:
    """None if no scope has it."""
    scope: Scope | None = m.frame.scope
    semantics = m.frame.unit.semantics
    if semantics.global_prefix and name.startswith(semantics.global_prefix):
        return m.process.scope.values.get(name)
    while scope is not None:
        if (value := scope.values.get(name)) is not None:
            is_hidden = semantics.closed_scopes and scope is not m.frame.scope and _is_hidden(m, value)
            is_data = is_called and semantics.functions_apart and isinstance(options(present(value))[0], DATA)
            if not is_hidden and not (is_data and not _is_parameter(m, name, value)):
                return value
        scope = scope.parent
    return None


def _is_hidden(m: State, value: Value) -> bool:
    """Only a function with no name sees the variables around it."""
    is_anonymous = m.frame.function is not None and not m.frame.function.node.name
    return not is_anonymous and type(options(present(value))[0]) is not Function


def _is_parameter(m: State, name: str, value: Value) -> bool:
    function = m.frame.function
    return type(value) is Unknown and bool(function and any(each.name == name for each in function.node.parameters))


def look_up(m: State, name: str, line: int, *, is_called: bool = False) -> Value:
    semantics, value = m.frame.unit.semantics, find(m, name, is_called=is_called)
    if semantics.macro_prefixes and name.startswith(semantics.macro_prefixes):
        if value is None:
            return m.library(name, line) or _unset(m, name, line)
        return either(Text("") if each is ABSENT else each for each in options(value))
    if value is not None:
        return present(value) if type(value) is OneOf else value
    if not is_called and name in m.frame.unit.table.words("only-called"):
        _note_undefined(m, name, line, is_called=False)
        return UNKNOWN
    if found := m.library(name, line) or (semantics.function_suffix and load_function_file(m, name, line)):
        return found
    process, table = m.process, m.frame.unit.table
    if m.host.looks_everywhere and is_called and semantics.function_suffix:
        m.emit(LoadPackage, line, "command", name=name)
    for library in process.open_libraries:
        if table.rows(f"{library}.{name}"):
            return Library(f"{library}.{name}")
    if (kinds := table.facts.get("must-be-declared")) and re.match(kinds, name) and not process.has_unseen_names:
        return Unknown(sources=frozenset({Source("undeclared", name, m.at(line))}))
    _note_unloaded(m, name, line)
    names, language = table.words("names"), m.frame.unit.program.language
    is_strange = (
        name not in names if names else table.facts.get("has-toolboxes") and supplier_of(name, language) is None
    )
    # A variable whose value is not known may hold a function, as one that `Negate` or `ecdf` has made.
    held = find(m, name) if is_strange and is_called else None
    is_strange = is_strange and not (held and Unknown in map(type, options(held)))
    if is_strange:
        _note_undefined(m, name, line, is_called=is_called)
    return m.named(name)


def _note_undefined(m: State, name: str, line: int, *, is_called: bool) -> None:
    process, unit = m.process, m.frame.unit
    if not (process.has_unseen_names or process.open_libraries or m.quoting):
        attached = tuple(sorted(process.attached - unit.table.attached_with(())))
        is_sure = bool(unit.table.words("names"))
        m.emit(Undefined, line, name, is_called, attached, unit.program.language, is_sure, process.removed.get(name))


def _note_unloaded(m: State, name: str, line: int) -> None:
    """A name of the standard library whose module is not loaded. Any other package might pass it on."""
    modules = m.frame.unit.table.facts.get("exported-by")
    if modules and not m.process.has_unseen_names and m.process.attached <= modules.keys() | {""}:
        for module in (each for each, names in modules.items() if name in (each, *names.split())):
            if module not in m.process.attached:
                m.emit(Lacking, line, f"{name} is used, and nothing was seen to load {module}")


def _unset(m: State, name: str, line: int) -> Value:
    """The caller of a function that nothing calls, or code that was not followed, may have set it."""
    is_global = name.startswith(m.frame.unit.semantics.global_prefix)
    if m.process.has_unseen_names if is_global else "" in m.frame.scope.values:
        return UNKNOWN
    return Text("", sources=frozenset({Source("unset", name, m.at(line))}))


def class_member(kind: Class, name: str, after: Class | None = None) -> Value | None:
    cells = kind.lineage
    for cell in cells[cells.index(after.cell) + 1 :] if after and after.cell in cells else cells:
        if name in cell.values:
            return cell.values[name]
    return None


def operator_method(m: State, operator: str, operands: list[Value]) -> Bound | None:
    names = m.frame.unit.table.facts.get("operator-methods", {}).get(operator, ())
    for name, given in zip(names, (operands, operands[::-1]), strict=False):
        if type(owner := given[0]) is Instance and (method := class_member(owner.kind, name)):
            return Bound(method, Arguments(tuple(given)))
    return None


def member(m: State, owner: Value, name: str, line: int, *, is_called: bool = False) -> Value:
    if type(owner) is Library:
        whole = f"{owner.name}{m.frame.unit.semantics.member_sign}{name}"
        return m.library(whole, line) or m.named(whole)
    if type(owner) is Instance or type(owner) is Class:
        found = _of_object(m, owner, name, line)
    elif type(owner) is Function and name == m.frame.unit.table.facts.get("own-name"):
        # One that another function makes is often renamed, as by `functools.wraps`.
        found = Text(owner.node.name) if owner.scope is owner.scope.globals else None
    elif type(owner) is Module:
        found = member_of(m, owner, name, line)
    elif type(owner) is Made and owner.kind == "package":
        found = member_of_package(m, owner, name, line)
    elif type(owner) is OneOf:
        alive = [each for each in owner.options if not (type(each) is Scalar and each.value is None)]
        return either([member(m, each, name, line, is_called=is_called) for each in alive])
    else:
        found = _of_data(m, owner, name, line, is_called)
    if found is not None:
        return present(found)
    return Method(owner, name) if is_called else worked_out(f"${name}", (owner,), getattr(owner, "maker", ""))


def _of_object(m: State, owner: Instance | Class, name: str, line: int) -> Value | None:
    if isinstance(owner, Instance) and owner.after is None and name in owner.cell.values:
        return owner.cell.values[name]
    kind = owner.kind if isinstance(owner, Instance) else owner
    found = class_member(kind, name, owner.after if isinstance(owner, Instance) else None)
    if found is None:
        return m.library(f"<object>.{name}", line, owner) or _made_up(m, owner, name, line)
    if type(found) is not Function or found.kind == "static":
        return found
    if found.kind == "class":
        return Bound(found, Arguments((kind,)))
    if not isinstance(owner, Instance):
        return found
    itself = Arguments((Instance(owner.kind, owner.cell) if owner.after else owner,))
    return m.call(found, itself, line) if found.kind == "property" else Bound(found, itself)


def _made_up(m: State, owner: Instance | Class, name: str, line: int) -> Value | None:
    """By `__getattr__`. A library's base class may have the name itself."""
    if type(owner) is not Instance or not (method := class_member(owner.kind, "__getattr__")):
        return None
    is_own = all(base == Library("object") for base in owner.kind.foreign_bases)
    return either((m.call(method, Arguments((owner, Text(name))), line), UNKNOWN)) if is_own else None


def _of_data(m: State, owner: Value, name: str, line: int, is_called: bool) -> Value | None:
    contents = plain(owner)
    if not is_called and (column := _column_put_in(m, contents, name, is_a_column=m.frame.unit.semantics.vectorised)):
        return column
    if type(contents) is Record and (entry := _entry(m, contents, name, is_called)) is not None:
        return None if is_called and isinstance(plain(present(entry)), DATA) else entry
    if type(contents) is Items and contents.values and all(type(each) is Record for each in contents.values):
        return None if is_called else items((member(m, each, name, line) for each in contents.values), contents.open)
    return None if is_called else m.library(f"<{kind_of(contents)}>.{name}", line, owner)


def _entry(m: State, whole: Record, name: str, is_called: bool) -> Value | None:
    """R takes the start of a name for the name, and gives null for one that is not there."""
    entry = whole.get(name)
    if is_called or not m.frame.unit.semantics.members_are_entries or (entry is None and whole.open):
        return entry
    if entry is None:
        longer = [value for key, value in whole.entries if str(key).startswith(name)]
        entry = longer[0] if len(longer) == 1 else ABSENT
    lacking = UNKNOWN if whole.open else Scalar(None, sources=whole.sources)
    return either(lacking if each is ABSENT else each for each in options(entry)) if ABSENT in options(entry) else entry


def _column_put_in(m: State, table: Value, name: str | None, *, is_a_column: bool = True) -> Value | None:
    """What the code has given a table under a name, where comparisons are followed."""
    term = term_of(table) if name and m.host.follows_comparisons else None
    if term and term.operator == "[]=" and (key := known_text(term.operands[1])):
        whole, _, value = term.operands
        if key == name:
            return value
        # `table.loc[...] = x` may change any column.
        is_apart = is_a_column and operator_of(value) != "[]="
        return (_column_put_in(m, whole, name) or _item(m, whole, Text(name or ""))) if is_apart else None
    if term and term.operator.rpartition(":")[2] in m.frame.unit.table.words("make-tables"):
        return keywords_of(term).get(name or "")
    return None


def kind_of(value: Value) -> str:
    """As a table names the owners of methods."""
    if type(value) is Made:
        return value.kind
    if type(value) is Function and value.kind:
        return value.kind
    if type(value) is OneOf and is_a_list(value):
        return "list"
    return {Text: "text", Items: "list", Record: "mapping"}.get(type(value), "unknown")


def index(m: State, owner: Value, keys: list[Value], line: int) -> Value:
    if type(owner) is Instance and (getter := class_member(owner.kind, "__getitem__")):
        return m.call(getter, Arguments((owner, *keys)), line)
    if len(keys) != 1:
        return worked_out("[]", (owner, *keys), getattr(owner, "maker", ""))
    if type(owner) is Instance and m.frame.unit.semantics.members_are_entries and (key := known_text(keys[0])):
        # In R, `object[["name"]]` is `object$name`.
        return member(m, owner, key, line)
    if type(owner) is Made and m.frame.unit.table.rows(f"<{owner.kind}>.[]"):
        return m.call(Method(owner, "[]"), Arguments((keys[0],)), line)
    if m.host.follows_comparisons:
        name = known_text(keys[0])
        if column := _column_put_in(m, owner, name):
            return column
        if name is None and (row := _any_row(plain(owner))):
            return worked_out("[]", (row, keys[0]), row.maker)
        if type(owner) is Unknown:
            # One result for each alternative of the key would lose its term where they meet.
            return worked_out("[]", (owner, keys[0]), owner.maker)
    if entry := _known_entry(m, owner, keys[0]):
        whole = plain(owner)
        # One entry is not made from the others.
        others = sources_of(listed(whole).values) if whole.sources else whole.sources
        return derived_from(present(entry), (whole.sources - others) | keys[0].sources)
    _note_absent_setting(m, whole := plain(owner), keys[0], line)
    if (padding := made_from(whole, "padding")) and _is_past_the_end(m, whole, keys[0]):
        return Library(padding[0].subject, sources=owner.sources | {Source(ABSENT_ARGUMENT)})
    found = spread(lambda one, key: _item(m, one, key), (owner, keys[0]))
    rounds = made_from(keys[0], *ROUNDS, SOME_ROWS) if type(found) is Shared else ()
    return throughout(found, frozenset(rounds)) if rounds else found


def _note_absent_setting(m: State, whole: Value, key: Value, line: int) -> None:
    if type(whole) is Record and not whole.open and m.frame.unit.table.facts.get("demands-keys"):
        files = [path for each in made_from(whole, "option") if (path := m.host.inside(each.subject))]
        if files and (name := known_text(key)) is not None:
            m.emit(Lacking, line, f"{files[0]} was not seen to hold the key {name}")
    elif made_from(whole, "unchecked-arguments") and _is_past_the_end(m, whole, key):
        m.emit(Lacking, line, f"{m.process.unit.program.path} is not given the argument that it takes here")


def _is_past_the_end(m: State, whole: Value, key: Value) -> bool:
    at = whole_number(key) if type(whole) is Items and not whole.open else None
    return at is not None and at - m.frame.unit.semantics.first_index >= len(listed(whole).values)


def _any_row(whole: Value) -> Unknown | None:
    """Of a mapping that was filled from a file, under keys that are not known."""
    is_filled = type(whole) is Record and [key for key, _ in whole.entries] == [HOLE]
    row = present(whole.entries[0][1]) if type(whole) is Record and is_filled else None
    return row if type(row) is Unknown and made_from(row, "file") else None


def _known_entry(m: State, owner: Value, key: Value) -> Value | None:
    """A list that can be changed in place may have been put in another order out of sight."""
    if type(whole := plain(owner)) is Record and type(key) is Text:
        return whole.get(key.text)
    position = whole_number(key) if type(owner) is Items and owner.sources and not owner.open else None
    at = -1 if position is None else position - m.frame.unit.semantics.first_index
    return owner.values[at] if type(owner) is Items and 0 <= at < len(owner.values) else None


def _item(m: State, owner: Value, key: Value) -> Value:
    semantics, position = m.frame.unit.semantics, whole_number(key)
    name = key_of(key)
    entry = owner.get(name) if type(owner) is Record and not (type(name) is int and semantics.counts_entries) else None
    if entry is not None:
        return present(entry)
    if type(owner) is Record and (type(key) is not Text or HOLE in key.text) and owner.entries:
        owner = (
            listed(owner) if semantics.counts_entries else items((*listed(owner).values, *[UNKNOWN] * owner.open), True)
        )
    if type(owner) is Text and semantics.vectorised and (position == 1 or type(key) is not Text):
        return owner if position == 1 else items([owner], open=True)
    if type(key) is Made and key.kind == "slice":
        return _sliced(owner, key)
    if type(owner) is Items and not (operator_of(key) in ("==", "!=", "<", ">", "not") and made_from(key, "file")):
        return _of_sequence(owner, key, semantics.first_index, semantics.vectorised)
    return worked_out("[]", (owner, key), getattr(owner, "maker", ""))


def _of_sequence(owner: Items, key: Value, first: int, vectorised: bool) -> Value:
    position, count = whole_number(key), len(owner.values)
    if type(key) is Items and not key.open and not owner.open:
        if all(type(each) is Scalar and type(each.value) is bool for each in key.values):
            return items(value for value, kept in zip(owner.values, cycle(key.values), strict=False) if truth(kept))
        if all((whole_number(each) or 0) >= first for each in key.values):
            return items(_of_sequence(owner, each, first, vectorised) for each in key.values)
    left_out = [-(whole_number(each) or 0) for each in listed(key).values] if vectorised else []
    if left_out and min(left_out) > 0 and not (owner.open or listed(key).open):
        return items(value for at, value in enumerate(owner.values, first) if at not in left_out)
    if position is not None and not owner.open and (position >= first or not first):
        return owner.values[position - first] if -count <= position - first < count else unknown([owner])
    if vectorised and (type(key) is Items or (position or 0) < 0):
        return items(owner.values, open=True)
    return either(owner.values) if owner.values else unknown([owner])


def _sliced(owner: Value, key: Made) -> Value:
    part = known_slice(listed(key.about).values)
    if type(owner) is Items:
        return items(owner.values[part]) if part and not owner.open else items(owner.values, True)
    if type(owner) is Text:
        return Text(owner.text[part] if part and HOLE not in owner.text else HOLE)
    return worked_out("[]", (owner, key), getattr(owner, "maker", ""))


def set_variable(m: State, name: str, value: Value, where: str = "local") -> None:
    scope, semantics = m.frame.scope, m.frame.unit.semantics
    if semantics.global_prefix and name.startswith(semantics.global_prefix):
        scope = m.process.scope
    elif where == "global":
        scope = scope.globals
    elif where == "outer":
        scope = scope.parent or scope
        while name not in scope.values and scope.parent and scope is not scope.globals:
            scope = scope.parent
    if (
        semantics.overloads
        and type(value) is Function
        and isinstance(options(scope.values.get(name, ABSENT))[0], CALLABLE)
    ):
        value = either((scope.values[name], value))
    for attempt in m.attempts:
        attempt.note(scope, name, value)
    m.store.set(scope, name, m.process.start.parameters.get(name, value) if scope is m.process.scope else value)
