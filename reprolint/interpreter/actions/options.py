"""What a process is told from outside: its arguments and its options."""

from functools import partial

from msgspec.structs import replace

from reprolint.interpreter.actions.environment import as_given
from reprolint.interpreter.actions.texts import words_in
from reprolint.interpreter.command_lines import Form, taken_from
from reprolint.interpreter.events import Lacking
from reprolint.interpreter.forks import perhaps
from reprolint.interpreter.functions import shared
from reprolint.interpreter.operators import listed
from reprolint.interpreter.site import Action, Site
from reprolint.interpreter.state import State
from reprolint.interpreter.values import (
    FALSE,
    NOTHING,
    TRUE,
    UNKNOWN,
    Arguments,
    Class,
    Function,
    Library,
    Made,
    Record,
    Scalar,
    Source,
    Text,
    Value,
    as_text,
    derived_from,
    either,
    items,
    known_text,
    made_from,
    plain,
    record,
    texts_in,
    truth,
    whole_number,
)
from reprolint.interpreter.variables import member, set_variable
from reprolint.model.holes import HOLE

_CONSTANTS = {"store_true": True, "store_false": False}
_TAKE_NO_WORD = ("store_const", "append_const", "count")


def _option_source(name: str) -> frozenset[Source]:
    return frozenset({Source("option", name)})


def _told(m: State, given: Value | None = None) -> list[str]:
    """The words that the code gives in place of its command line, or else those of that."""
    given = given or m.process.cell.values.get(("arguments",))
    if given is None:
        return list(m.process.start.arguments)
    return [HOLE] if listed(given).open else [as_text(each) for each in listed(given).values]


def _set_arguments(site: Site) -> None:
    """The first word is the program's name."""
    words = listed(site.get("words") or UNKNOWN)
    site.m.store.set(site.m.process.cell, ("arguments",), items(words.values[not words.open :], words.open))


def _arguments(site: Site) -> Value:
    m = site.m
    m.single_out()
    if m.host.looks_everywhere:
        return items([UNKNOWN], open=True)
    before = [] if site.flag("trailing") else (site.row["before"] or "").replace("FILE", m.process.unit.file).split("|")
    words = [as_given(word, _option_source(word)) for word in (*filter(None, before), *_told(m))]
    is_open = any(HOLE in word.text and not made_from(word, "clock") for word in words)
    # Code that has looked at them before may have put in those that lack.
    is_unchecked = site.row["demanded"] and site.row not in m.process.met
    sources = _option_source("") | (site.source("unchecked-arguments") if is_unchecked else frozenset())
    sources |= site.source("padding", site.row["padded-with"]) if site.row["padded-with"] else frozenset()
    m.process.met.add(site.row)
    # Any of an open list may stand anywhere, and the program's own name is none of its arguments.
    return derived_from(items(words[is_open and len(before) == 1 and bool(before[0]) :], is_open), sources)


def _declare(site: Site) -> Value | None:
    """All the parsers of a process share one list of options."""
    m = site.m
    flags = [
        name
        for value in site.every("flags")
        for each in getattr(plain(value), "values", [value])
        if (name := known_text(each))
    ]
    m.outside += 1
    if not flags or getattr(site.get("count"), "name", "").endswith("REMAINDER"):
        m.store.set(m.process.cell, ("option", HOLE), UNKNOWN)
    if not flags:
        return None
    flags = [f"--{flag}" for flag in flags] if site.row["dashes"] else flags
    longest = next((flag for flag in flags if flag.startswith("--")), flags[0])
    name = site.text("dest") or longest.partition("/")[0].lstrip("-").replace("-", "_")
    action, default, opposites = site.text("action") or "store", site.get("default"), _opposites(site, flags)
    has_default, is_flag = default is not None, action in _CONSTANTS or site.flag("is-flag") is True or bool(opposites)
    is_positional = not longest.startswith("-") and default is None and site.raw("count") is None
    if default is None:
        is_demanded = site.flag("required") is not False or not longest.startswith("-") or site.arguments.partial
        default = Scalar(not _CONSTANTS.get(action, True)) if is_flag else UNKNOWN if is_demanded else NOTHING
    constant: Value = Scalar(_CONSTANTS.get(action, True)) if is_flag else NOTHING
    if action in _TAKE_NO_WORD or site.flag("counts"):
        constant = site.get("constant") or UNKNOWN
    facts = [
        *(("default", default), ("convert", site.raw("convert") or NOTHING), ("count", site.get("count") or NOTHING)),
        ("plain", Scalar(is_flag or (action == "store" and site.raw("count") is None))),
        ("required", Scalar(site.flag("required") is True or is_positional)),
    ]
    _keep(m, name, [flag.partition("/")[0].strip() for flag in flags], constant, facts, has_default=has_default)
    if opposites:
        _keep(m, name, opposites, FALSE, facts, has_default=False)
    return None


def _opposites(site: Site, flags: list[str]) -> list[str]:
    """The flags that turn a switch off, as in `--plot/--no-plot`."""
    if getattr(site.get("action"), "name", "").endswith("BooleanOptionalAction"):
        return [f"--no-{flag[2:]}" for flag in flags if flag.startswith("--")]
    return [flag.partition("/")[2].strip() for flag in flags if "/" in flag]


def _keep(
    m: State, name: str, flags: list[str], constant: Value, facts: list[tuple[str, Value]], *, has_default: bool
) -> None:
    """Options with other flags may set the same name. The default is then that of the first."""
    key: tuple[str, ...] = ("option", name)
    if type(earlier := m.process.cell.values.get(key)) is Record:
        if (others := _form(earlier).flags) and set(others).isdisjoint(flags):
            key = (*key, flags[0])
        elif not (others or has_default):
            facts = [*facts, ("default", earlier.get("default") or UNKNOWN)]
    m.store.set(m.process.cell, key, record((("flags", items(map(Text, flags))), ("constant", constant), *facts)))


def _subcommands(site: Site) -> Value:
    """The one that is meant is the first word that the options so far leave over."""
    _declare(site)
    words = _told(site.m)
    _parsed(site.m, site.line, words)
    is_known = words and not words[0].startswith("-") and HOLE not in words[0]
    return Made("subcommands", Text(words[0]) if is_known else UNKNOWN, site.text("dest") or "")


def _subcommand(site: Site) -> Value:
    """Where the command line names another, what is declared for this one has no effect."""
    names, meant = [*site.texts("name"), *site.texts("aliases")], known_text(getattr(site.owner, "about", None))
    site.m.single_out()
    if meant in names:
        facts = ("flags", items([Text(meant)])), ("constant", Text(meant))
        site.m.store.set(site.m.process.cell, ("option", getattr(site.owner, "detail", "") or meant), Record(facts))
    return Made("idle-parser", UNKNOWN) if meant and meant not in names and HOLE not in "".join(names) else UNKNOWN


def _set_defaults(site: Site) -> None:
    """Keywords that cannot be seen may name any option."""
    cell = site.m.process.cell
    known = {key: facts for key, facts in cell.values.items() if key[0] == "option" and type(facts) is Record}
    defaults = {key: either((known[key].get("default") or UNKNOWN, UNKNOWN)) for key in known if site.arguments.partial}
    for key, value in (defaults | {("option", name): value for name, value in site.arguments.named}).items():
        facts = known[key].entries if key in known else (("flags", items([])),)
        site.m.store.set(cell, key, record((*facts, ("default", value))))
    site.m.outside += 1


def _parsed(m: State, line: int, words: list[str] | None = None) -> Record:
    """Takes what it uses out of `words`."""
    declared = {key[1:]: value for key, value in m.process.cell.values.items() if key[0] == "option"}
    known = {key: facts for key, facts in declared.items() if type(facts) is Record}
    words = _told(m) if words is None else words
    may_lack = m.host.knows_environment and (HOLE,) not in declared and not any(HOLE in word for word in words)
    m.single_out()
    given = taken_from(words, {key: _form(facts) for key, facts in known.items()})
    found: dict[str, Value] = {key[0]: UNKNOWN for key in declared}
    if given is not None and HOLE not in words:
        left_out = [key for key in known if len(key) == 1 and key not in given]
        for key in (*left_out, *given):
            found[key[0]] = _value_of(m, known[key], given.get(key), line)
        for facts in (known[key] for key in left_out if may_lack and known[key].get("required") == TRUE):
            m.emit(Lacking, line, f"{m.process.unit.program.path} is not given its argument {_form(facts).flags[-1]}")
    return record(((name, derived_from(value, _option_source(name))) for name, value in found.items()), open=True)


def _form(facts: Record) -> Form:
    flags, count = tuple(texts_in(facts.get("flags") or NOTHING)), facts.get("count") or NOTHING
    if facts.get("constant") not in (None, NOTHING):
        return Form(flags, 0)
    return Form(flags, None if count == NOTHING else whole_number(count) or known_text(count) or "*")


def _value_of(m: State, facts: Record, words: list[str] | None, line: int) -> Value:
    value, convert = facts.get("default") or UNKNOWN, facts.get("convert")
    if words is not None:
        if (constant := facts.get("constant")) and constant != NOTHING:
            return constant
        value = as_given(words[0]) if len(words) == 1 and truth(facts.get("plain") or UNKNOWN) else UNKNOWN
    is_converted = type(value) is Text and isinstance(convert, (Library, Function))
    return m.call(convert, Arguments((value,)), line) if convert and is_converted else value


def _parse(site: Site) -> Value:
    given = site.get("words")
    m, words = site.m, _told(site.m, None if type(given) is Scalar else given)
    parsed = _parsed(m, site.line, words)
    is_strict = not site.row["and-the-rest"] and m.host.knows_environment and HOLE not in dict(parsed.entries)
    if is_strict and (word := next((each for each in words if each.startswith("--") and HOLE not in each), None)):
        m.emit(Lacking, site.line, f"{m.process.unit.program.path} is given {word}, and was not seen to take it")
    value = shared(site.m, parsed) if site.m.frame.unit.semantics.has_modules else parsed
    return items([value, UNKNOWN]) if site.row["and-the-rest"] else value


def _command(site: Site) -> Value:
    """A function whose parameters are the options."""
    m, function = site.m, site.get("function") or UNKNOWN
    if type(function) is Class:
        instance = m.call(function, Arguments(), site.line)
        for name in [
            name for name, value in function.cell.values.items() if type(value) is Function and name[0] != "_"
        ]:
            method = member(m, instance, name, site.line, is_called=True)
            perhaps(m, "callback", site.line, partial(m.call, method, Arguments(), site.line), "command")
    if type(function) is not Function:
        return UNKNOWN
    m.process.commands[:] = [each for each in m.process.commands if each.node is not function.node]
    names = {parameter.name for parameter in function.node.parameters}
    declared = {key[1]: each for key, each in m.process.cell.values.items() if key[0] == "option"}
    in_place = {name for name, each in declared.items() if type(each) is Record and _is_in_place(_form(each))}
    # Another command's arguments would take this one's words, and are not missed.
    words = [*_told(m), *sorted(in_place - names)]
    unsure = in_place if in_place - names else ()
    found = ((str(name), value) for name, value in _parsed(m, site.line, words).entries if name in names)
    given = tuple((name, UNKNOWN if name in unsure else value) for name, value in found)
    is_told = bool(m.process.start.arguments) and not given and len(m.process.start.arguments) > 1
    return m.call(replace(function, kind=""), Arguments((), given, is_told), site.line)


def _is_in_place(form: Form) -> bool:
    return bool(form.flags) and not any(flag.startswith("-") for flag in form.flags)


def _start_commands(site: Site) -> Value | None:
    """With no function of its own to run, it makes commands of those that the file defines."""
    m = site.m
    if site.raw("function") is not None:
        return _command(site)
    if site.row["function"] is not None:
        own = [
            value for value in m.frame.scope.values.values() if type(value) is Function and value.unit is m.frame.unit
        ]
        m.process.commands += own
    chosen = [each for each in m.process.commands if each.node.name.replace("_", "-") in m.process.start.arguments[:1]]
    if len(found := chosen or m.process.commands) == 1:
        function, m.process.commands[:] = found[0], []
        return m.call(Library("<command>"), Arguments((function,)), site.line)
    return None


def _name_arguments(site: Site) -> None:
    """In a macro language, each name takes the next word of what the caller gave."""
    m = site.m
    given = m.frame.arguments
    words = [Text(word, sources=each.sources) for each in given.positional for word in words_in(as_text(each))]
    is_open = given.partial or any(HOLE in word.text for word in words)
    for at, name in enumerate(site.every("variables")):
        value = words[at] if at < len(words) else UNKNOWN if is_open else Text("", sources=_option_source(""))
        set_variable(m, as_text(name), UNKNOWN if site.row["unseen"] else value)
    if site.row["unseen"]:
        m.store.set(m.frame.scope, "", UNKNOWN)


def _keyword_argument(site: Site) -> Value:
    """One that is not found may have been abbreviated."""
    return dict(site.m.frame.arguments.named).get(site.text("name") or "", UNKNOWN)


def _count_arguments(site: Site) -> Value:
    given = site.m.frame.arguments
    return UNKNOWN if given.partial else Scalar(len(given.values))


ACTIONS: dict[str, Action] = {
    "arguments": _arguments,
    "set-arguments": _set_arguments,
    "declare-option": _declare,
    "subcommands": _subcommands,
    "subcommand": _subcommand,
    "set-defaults": _set_defaults,
    "parse-options": _parse,
    "command": _command,
    "start-commands": _start_commands,
    "name-arguments": _name_arguments,
    "keyword-argument": _keyword_argument,
    "count-arguments": _count_arguments,
}
