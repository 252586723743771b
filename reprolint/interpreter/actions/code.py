"""Calls that run other code, load packages, or end the program."""

import posixpath
from functools import partial

from msgspec.structs import replace

from reprolint.interpreter.actions.disk import ADDRESS, on_the_search_path
from reprolint.interpreter.actions.folders import marked_above
from reprolint.interpreter.actions.names import any_named
from reprolint.interpreter.actions.steps import chosen_steps
from reprolint.interpreter.blocks import run_text
from reprolint.interpreter.events import (
    Condition,
    Download,
    Enter,
    Include,
    Mark,
    Path,
    Prompt,
    Shell,
)
from reprolint.interpreter.forks import fork, jump, one_of, perhaps
from reprolint.interpreter.functions import spread_out
from reprolint.interpreter.host import Start
from reprolint.interpreter.laziness import forced, function_name
from reprolint.interpreter.literals import PLACEHOLDER
from reprolint.interpreter.loading import include, run_process, units_in
from reprolint.interpreter.operators import joined_path, listed, shell_quoted, spread
from reprolint.interpreter.pending import as_a_task
from reprolint.interpreter.site import Action, Site
from reprolint.interpreter.values import (
    NOTHING,
    TRUE,
    UNKNOWN,
    Arguments,
    Bound,
    Class,
    Deferred,
    Function,
    Instance,
    Items,
    Library,
    Made,
    Record,
    Scalar,
    Scope,
    Source,
    Text,
    Unit,
    Unknown,
    Value,
    as_text,
    items,
    known_text,
    made_from,
    options,
    plain,
    present,
    record,
    text,
    truth,
    worked_out,
)
from reprolint.interpreter.variables import class_member, look_up, member
from reprolint.ir import nodes
from reprolint.model.holes import HOLE, TEMPORARY
from reprolint.support.patterns import deferred

_SCRIPT = deferred(r"(?i)\.(py|r|jl|m)(\?|$)")


def _include(site: Site) -> Value:
    m, value = site.m, site.get("path") or UNKNOWN
    if site.row["top-has"] and type(value) is Text and not (start := m.paths(value)[0]).foreign:
        value = Text(marked_above(m, start.absolute, [site.row["top-has"]]) or value.text, sources=value.sources)
    if site.row["below"]:
        value = spread(joined_path, [value, Text(site.row["below"])])
    if type(value) is not Text and _run_if_fetched(site, value):
        return UNKNOWN
    if type(value) is Made:
        value = value.about
    if site.row["from-folder"] and (folder := site.get("folder")) is not None:
        value = site.spread(partial(_from, as_text(folder)), value)
    if site.row["from-file"]:
        here = posixpath.dirname(m.frame.unit.file)
        value = site.spread(partial(_from, here), value)
    name = known_text(value) or ""
    if site.row["bare-name"] and name.isidentifier() and type(script := look_up(m, name, site.line)) is Made:
        value = script.about
    return one_of(m, site.line, [partial(_include_each, site, each) for each in options(value)])


def _from(folder: str, path: Value) -> Value:
    """A placeholder stands for a whole root."""
    return path if PLACEHOLDER.match(as_text(path)) else Text(posixpath.join(folder, as_text(path)))


def _include_each(site: Site, value: Value) -> Value:
    m = site.m
    result: Value = UNKNOWN
    for each in listed(value).values:
        name = as_text(each)
        if ADDRESS.match(name):
            _run_from(site, name)
            continue
        if site.row["suffix"] and "." not in posixpath.basename(name) and not name.endswith(HOLE):
            each = Text(name + site.row["suffix"], sources=each.sources)
        paths = [on_the_search_path(m, path) for path in m.paths(Text(as_text(each), sources=each.sources))]
        run = partial(one_of, m, site.line, [partial(_include_path, site, path) for path in paths])
        result = perhaps(m, "loop", site.line, run) if listed(value).open else run()
    return result


def _run_from(site: Site, address: str) -> None:
    site.mark(Download, name=address, is_run=True)
    site.m.give_up(f"code is run from {address}", site.line, hides_code=True)


def _run_if_fetched(site: Site, code: Value) -> bool:
    """Text from the web may as well be data that the call only parses, so the address must name a script."""
    addresses = [each.subject for each in made_from(code, "address") if _SCRIPT.search(each.subject)]
    for address in addresses:
        _run_from(site, address)
    return bool(addresses)


def _include_path(site: Site, path: Path) -> Value:
    m = site.m
    result: Value = UNKNOWN
    found = m.files.presence(path.absolute)
    site.emit(Include, path, found)
    m.meets(path.absolute)
    if site.row["compiles"]:
        m.process.has_unseen_names = True
        return result
    absolute = (
        path.absolute if found != "absent" else m.files.in_another_case(path.absolute) or _lone_namesake(site, path)
    )
    is_folder = m.files.is_folder(absolute)
    files = [each for glob in (site.row["globs"] or "").split() for each in m.files.matching(f"{absolute}/{glob}")]
    for file in files if is_folder else [absolute]:
        units = units_in(m, m.host.programs(file, m.frame.unit.program.language), file)
        for unit in units:
            result = _run_unit(site, unit) if m.live else result
        if not units and found == "absent":
            m.give_up(f"{path.written} is absent", site.line, hides_code=True)
        elif not units:
            what = "a file whose name cannot be worked out" if HOLE in file else posixpath.basename(file)
            what = "a temporary file" if file.startswith(TEMPORARY) else what
            m.give_up(f"it runs {what}, which is not followed", site.line, hides_code=not site.row["apart"])
    return result


def _lone_namesake(site: Site, path: Path) -> str:
    """What lies behind a wrong folder is found in the same pass."""
    named = site.m.host.named(posixpath.basename(path.absolute))
    return named[0] if len(named) == 1 else path.absolute


def _run_unit(site: Site, unit: Unit) -> Value:
    m, row = site.m, site.row
    own_folder, via = posixpath.dirname(unit.file), m.via
    if row["apart"] or unit.semantics is not m.frame.unit.semantics:
        folder = site.text("folder") or (own_folder if unit.program.kind != "script" else as_text(m.folder))
        given = site.get("settings")
        parameters = chosen_steps(site) | ({"params": replace(given, open=True)} if type(given) is Record else {})
        if type(variables := site.get("variables")) is Record:
            parameters = {str(name): value for name, value in variables.entries}
        start = Start(m.paths(Text(folder))[0].absolute, unit.file, (), m.process.start.variables, parameters)
        m.via = (*via, m.at(site.line))
        if len(m.via) < 12:
            run_process(
                m, unit, start, outer=m.frame.scope if row["inherits"] else None, is_tolerant=bool(row["tolerant"])
            )
        m.via = via
        m.process.has_unseen_names |= not row["apart"]
        return UNKNOWN
    scope = m.frame.scope if site.flag("local") or not row["global"] else m.frame.scope.globals
    scope = m.store.new(Scope(scope)) if row["own-scope"] else scope
    m.process.has_unseen_names |= site.raw("among") is not None
    before = m.folder if site.flag("enters") else None
    if before is not None:
        m.store.set(m.process.cell, "folder", Text(own_folder))
    result = include(m, unit, scope, site.line, Arguments(tuple(site.every("arguments"))))
    if before is not None:
        m.store.set(m.process.cell, "folder", before)
    return result


def _evaluate(site: Site) -> Value:
    """Text that was read from a file is that file's code."""
    m, code = site.m, site.get("code") or UNKNOWN
    if type(code) is Made and type(code.about) is Deferred:
        # The environment that it is given may hold any name.
        m.quoting += (is_elsewhere := site.raw("elsewhere") is not None)
        result = forced(m, code.about)
        m.quoting -= is_elsewhere
        return result
    if _run_if_fetched(site, code):
        return UNKNOWN
    if type(code) is not Text and len(files := made_from(code, "file")) == 1:
        return _include_path(site, m.paths(Text(files[0].subject))[0])
    if all(type(each) is Text and each.text.strip(HOLE) for each in options(code)):
        return run_text(m, code, site.line)
    if site.row["defines"]:
        m.process.has_unseen_names = True
    return worked_out(site.name, (code,))


def _shell(site: Site) -> Value:
    m, row = site.m, site.row
    parts = [plain(each) for field in ("command", "arguments") for each in site.every(field)]

    def line(*given: Value) -> Value:
        words = [
            (as_text(word), type(part) is Items and not row["unquoted"]) for part in given for word in _words(part)
        ]
        return text(
            " ".join(
                [*(row["program"] or "").split(), *(shell_quoted(word) if quote else word for word, quote in words)]
            )
        )

    variables = {key[1]: as_text(value) for key, value in m.process.cell.values.items() if key[0] == "variable"}
    if type(given := site.get("variables")) is Record:
        variables |= {str(name): as_text(present(value)) for name, value in given.entries}
    m.single_out()
    is_status = site.flag("captures") is False and truth(site.get("waits") or TRUE)
    source = Source("status", "waited" * bool(row["waited"]), m.at(site.line), m.store.tick())
    status = Unknown(sources=frozenset({source} if is_status else ()))
    for command in site.each(spread(line, parts or [UNKNOWN])):
        folder = site.get("folder")
        start = m.paths(Text(as_text(folder) if folder is not None and type(folder) is not Scalar else "."))[0]
        written, is_checked = as_text(command), site.flag("check") is True
        line_ = site.line_naming(written.partition(" ")[0])
        m.emit(Shell, line_, written, start.absolute, is_checked, command.sources, status.sources, function=site.name)
        m.shell(written, start.absolute, m.at(site.line), variables)
        m.meets(written)
    return record([(row["status"], status)], open=True) if row["status"] else status


def _words(value: Value) -> tuple[Value, ...]:
    found = listed(value)
    return found.values if not found.open or all(type(each) is Text for each in found.values) else (UNKNOWN,)


def _call(site: Site) -> Value:
    """The function is called now. `arguments` holds lists or mappings of its arguments, and `more` single ones."""
    m, function = site.m, site.get("function") or UNKNOWN
    if site.row["method"]:
        function = member(m, getattr(site.owner, "about", UNKNOWN), site.row["method"], site.line, is_called=True)
    elif name := function_name(m, function):
        function = look_up(m, name, site.line, is_called=True)
    elif type(function) is Text:
        function = any_named(site, None, function)
    positional, named = list(site.every("more")), list(site.arguments.named if site.row["passes-keywords"] else ())
    is_partial = any([spread_out(plain(each), positional, named) for each in site.every("arguments")])  # noqa: C419
    arguments = Arguments(tuple(positional), tuple(named), is_partial or bool(site.row["unseen"]))
    if site.row["task"]:
        return as_a_task(m, site.line, partial(m.call, function, arguments, site.line), site.row["task"])
    return Bound(function, arguments) if site.row["later"] else m.call(function, arguments, site.line)


def _run(site: Site) -> Value:
    """It evaluates the code that it is given, once or any number of times, now or when the function returns."""
    m, codes = site.m, site.every("code")

    def run() -> Value:
        results = [forced(m, code) for code in codes]
        return results[-1] if results else NOTHING

    m.process.attached.update((site.row["attaches"] or "").split())
    if site.row["at-exit"]:
        m.frame.at_exit = (*(m.frame.at_exit if site.flag("adds") is not False else ()), run)
        return NOTHING
    if site.row["own-scope"]:
        body = nodes.Block(site.line, tuple(code.node for code in codes if type(code) is Deferred))
        function = nodes.Function(site.line, "", (), body, returns_last=True)
        return m.call(Function(function, m.frame.unit, m.frame.scope), Arguments(), site.line)
    if site.row["masks"]:
        return _among(site, codes)
    result = run()
    return items([result], open=True) if site.row["repeats"] else result


def _among(site: Site, codes: list[Value]) -> Value:
    """The code has variables of its own, and sees the entries or columns of `data` first."""
    m, data = site.m, site.get("data")
    scope = m.store.new(Scope(m.frame.scope))
    scope.values |= {name: entry for name, entry in getattr(data, "entries", ()) if isinstance(name, str)}
    m.quoting += 1
    results = [forced(m, replace(code, scope=scope)) for code in codes if type(code) is Deferred]
    m.quoting -= 1
    if site.row["repeats"]:
        return items(results, open=True)
    return results[-1] if results and type(data) is Record else worked_out(site.name, (data or UNKNOWN, *results))


def _frames(site: Site) -> Value:
    """How many calls and included files lie around this line, or the outermost of them."""
    frames = list(site.m.frame.outwards())[:-2]
    if not site.row["is-this-file"]:
        return Scalar(len(frames))
    if not frames:
        site.emit(Prompt)
    return record([(site.row["is-this-file"], Text(site.m.frame.unit.file))], open=True)


def _which(site: Site) -> Value:
    name = site.text("name") or ""
    found = site.m.host.named(name if "." in name else name + site.m.frame.unit.semantics.function_suffix)
    return Text(found[0]) if len(found) == 1 else UNKNOWN


def _super(site: Site) -> Value:
    frame = site.m.frame
    kind = site.m.memory.get((frame.function.node, Class)) if frame.function else None
    itself = frame.arguments.positional[0] if frame.arguments.positional else None
    return Instance(itself.kind, itself.cell, kind) if type(itself) is Instance and kind else UNKNOWN


def _dispatch(site: Site) -> Value:
    """A generic function calls one of the functions that are named after it."""
    m, prefix = site.m, f"{site.text('generic')}."
    methods = [
        value for name, value in m.process.scope.values.items() if name.startswith(prefix) and type(value) is Function
    ]
    runs = [partial(m.call, each, m.frame.arguments, site.line) for each in methods[:8]]
    if len(runs) < 2:
        result = runs[0]() if runs else UNKNOWN
    else:
        # The class is not known, so that one of the methods would stop does not show that the run does.
        result = fork(m, [(Condition("branch", m.at(site.line)), run) for run in runs])
    return jump(m, m.frame.target, result, m.frame.ending) if m.live and m.frame.function else result


def _decorate(site: Site) -> Value | None:
    function, owner = site.get("function"), site.owner
    kind = owner.detail if type(owner) is Made else site.row["kind"]
    if type(function) is not Function:
        return None
    function = replace(function, kind=kind)
    if kind == "command":
        site.m.process.commands.append(function)
        site.m.outside += 1
    return function


def _prompt(site: Site) -> Value | None:
    if not (site.row["reads-input"] and site.m.process.start.has_input):
        site.emit(Prompt)
    if not site.row["is-this-file"]:
        return None
    file = Text(site.m.frame.unit.file)
    return file if site.row["is-this-file"] is True else record([(site.row["is-this-file"], file)], open=True)


def _note(kind: type[Mark], site: Site) -> None:
    """With `of-values`, only a call that is given a value with such a source is worth noting."""
    given = (*site.arguments.values, site.owner or UNKNOWN)
    if not site.row["of-values"] or any(made_from(plain(each), site.row["of-values"]) for each in given):
        site.mark(kind)


def _quote(site: Site) -> Value:
    """The name that a caller wrote is the text, where nothing defines it."""
    value = site.raw("code") or UNKNOWN
    if site.row["substitutes"] and type(getattr(value, "node", None)) is nodes.Name:
        found = forced(site.m, value)
        return Text(found.name) if type(found) is Library else found
    return Made("code", value)


def _is_instance(site: Site) -> Value:
    value, wanted = site.get("value") or UNKNOWN, listed(site.get("kind-of") or UNKNOWN).values
    kinds = {Text: {"str", "pathlib.Path"}, Items: {"list", "tuple", "set"}, Record: {"dict"}}
    names = {each.name if type(each) is Library else "" for each in wanted}
    possible = kinds.get(type(value))
    if possible and names <= {name for each in kinds.values() for name in each}:
        return Scalar(False) if possible.isdisjoint(names) else Scalar(True) if possible <= names else UNKNOWN
    is_own = type(value) is Instance and any(
        type(each) is Class and class_member(value.kind, "__class__") == each for each in wanted
    )
    is_asked_about = site.m.host.follows_comparisons and made_from(value, "file")
    return Scalar(True) if is_own else worked_out("isinstance", (value, items(wanted))) if is_asked_about else UNKNOWN


ACTIONS: dict[str, Action] = {
    "include": _include,
    "evaluate": _evaluate,
    "shell": _shell,
    "call": _call,
    "run": _run,
    "frames": _frames,
    "which": _which,
    "super": _super,
    "dispatch": _dispatch,
    "decorate": _decorate,
    "prompt": _prompt,
    "mark": partial(_note, Mark),
    "enter": partial(_note, Enter),
    "quote": _quote,
    "is-instance": _is_instance,
    "nothing": lambda _: None,
}
