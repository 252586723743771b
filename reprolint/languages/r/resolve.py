"""Works out the texts that a value can be, through variables, loops and the file's own functions."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, product

from msgspec import Struct
from msgspec.structs import replace

from reprolint.facts.code import Call, Computed, Constant, Items, Joined, Name, Use, Value
from reprolint.languages.r.literals import text_in
from reprolint.languages.r.sites import Binding, Scope, Site, weakest
from reprolint.languages.r.table import Entry, entry_for, lists
from reprolint.languages.r.walk import Walk

UNKNOWN = "\0"
"""Stands in a text for a part that cannot be worked out."""

_LIST_SEPARATOR = re.compile(r"(?:[\s,;|+*\[\]]|\\[snt]|\[:space:\])+")
"""Other separators, such as the one in `owner/name`, part things of different kinds."""
_MAX_DEPTH = 60
_MAX_STEPS = 5000
_MAX_COMBINATIONS = 200


class Text(Struct, frozen=True):
    text: str = UNKNOWN
    line: int | None = None
    """The line of the call that passed it to one of the file's functions."""
    use: Use = "required"
    """The use of that call."""


class _Place(Struct, frozen=True):
    scope: Scope
    step: int
    depth: int = 0
    quoted: bool = False
    """Inside `substitute()`, where the name that a caller wrote is itself the text."""


class Resolver:
    def __init__(self, walk: Walk) -> None:
        self._functions = walk.functions
        self._callers: dict[str, list[Site]] = defaultdict(list)
        for site in walk.sites:
            self._callers[site.call.function].append(site)
        self._attached = {package for site in walk.sites if (package := _attaches(site.call))}
        self._known: dict[tuple[Binding, bool], list[Text]] = {}
        self._steps = 0

    def entry(self, section: str, site: Site) -> Entry | None:
        """What the table says of a call, unless the file has its own function of that name."""
        function = site.call.function
        return None if function in self._functions else entry_for(section, function, self._attached)

    def texts(self, value: Value | None, site: Site) -> list[Text]:
        self._steps = 0
        return [] if value is None else list(dict.fromkeys(self._texts(value, _Place(site.context.scope, site.step))))

    def text(self, value: Value | None, site: Site) -> str | None:
        """The value's text, if it has exactly one."""
        found = {text.text for text in self.texts(value, site)}
        return found.pop() if len(found) == 1 and UNKNOWN not in "".join(found) else None

    def varies(self, name: str, site: Site) -> bool:
        """Whether the name is a loop's variable or a parameter."""
        bindings, owner = _lookup(name, _Place(site.context.scope, site.step))
        return owner is not None or any(binding.each for binding in bindings)

    def asks_what_is_installed(self, value: Value, site: Site) -> bool:
        pending, seen = [(value, _Place(site.context.scope, site.step))], set()
        while pending:
            value, place = pending.pop()
            if id(value) in seen:
                continue
            seen.add(id(value))
            if isinstance(value, Name):
                if _is_probe(value.dotted):
                    return True
                pending += [(found.value, _Place(found.scope, found.step)) for found in _lookup(value.dotted, place)[0]]
            elif isinstance(value, Call) and _is_probe(value.function):
                return True
            pending += [(part, place) for part in _parts(value)]
        return False

    def _texts(self, value: Value, place: _Place) -> Iterator[Text]:
        self._steps += 1
        if place.depth > _MAX_DEPTH or self._steps > _MAX_STEPS:
            yield Text()
            return
        place = replace(place, depth=place.depth + 1)
        match value:
            case Constant(constant):
                yield from () if constant is None else [Text(str(constant))]
            case Name(name):
                yield from self._variable(name, place)
            case Items(values) | Computed(values, "if" | "or" | "[<-"):
                for member in values:
                    yield from self._texts(member, place)
            case Computed((owner, *_), "["):
                yield from self._texts(owner, place)
            case Joined(parts):
                yield from self._joined(parts, place)
            case Call():
                yield from self._result(value, place)
            case _:
                yield Text()

    def _joined(self, parts: tuple[Value, ...], place: _Place) -> Iterator[Text]:
        choices = [list(dict.fromkeys(self._texts(part, place))) or [Text("")] for part in parts]
        for pieces in islice(product(*choices), _MAX_COMBINATIONS):
            passed = next((piece for piece in pieces if piece.line), Text())
            yield replace(passed, text="".join(piece.text for piece in pieces))

    def _result(self, call: Call, place: _Place) -> Iterator[Text]:
        if call.function.rpartition("::")[2] in ("strsplit", "str_split", "str_split_1"):
            separator = text_in(call.argument(1, "split", "pattern")) or ""
            if _LIST_SEPARATOR.fullmatch(separator):
                for whole in self._texts(call.argument(0, "x", "string") or Computed(), place):
                    yield from (replace(whole, text=part) for part in re.findall(r"[^\s,;|]+", whole.text))
                return
        entry = None if call.function in self._functions else entry_for("conduits", call.function)
        if entry is None:
            yield Text()
            return
        place = replace(place, quoted=place.quoted or entry.get("quotes", False))
        if entry.get("all"):
            yield from self._texts(Items(_parts(call)), place)
        else:
            passed = call.argument(entry.get("position", 0), *entry.get("names", ()))
            yield from self._texts(passed or call.argument(None, "**") or Constant(entry.get("default")), place)

    def _variable(self, name: str, place: _Place) -> Iterator[Text]:
        bindings, owner = _lookup(name, place)
        for binding in bindings:
            # Without this, each `if (x) wanted <- c(wanted, "y")` would double the work.
            if (binding, place.quoted) not in self._known:
                texts = self._texts(binding.value, replace(place, scope=binding.scope, step=binding.step))
                self._known[binding, place.quoted] = list(dict.fromkeys(texts))
            yield from self._known[binding, place.quoted]
        if owner is not None:
            yield from self._parameter(name, owner, place)
        elif not bindings:
            yield Text()

    def _parameter(self, name: str, function: Scope, place: _Place) -> Iterator[Text]:
        default = function.parameters[name]
        callers = [site for site in self._callers[function.function or ""] if site.context.scope is not function]
        if not callers:
            yield from self._texts(default or Computed(), replace(place, scope=function.parent or function))
        for site in callers:
            there = _Place(site.context.scope, site.step, place.depth)
            passed = _passed(site.call, name, list(function.parameters)) or [default or Constant(None)]
            for value in passed:
                quoted = place.quoted and isinstance(value, Name)
                for text in [Text(value.dotted)] if quoted and isinstance(value, Name) else self._texts(value, there):
                    yield Text(text.text, text.line or site.call.line, weakest(text.use, site.context.use))


def _attaches(call: Call) -> str | None:
    if call.function in ("module", "modules::module"):
        return "modules"
    package = call.argument(0) if call.function in ("library", "require") else None
    return package.dotted if isinstance(package, Name) else text_in(package)


def _lookup(name: str, place: _Place) -> tuple[list[Binding], Scope | None]:
    """The assignments that may have given a name its value, and the function whose argument it may still be."""
    found: list[Binding] = []
    scope: Scope | None = place.scope
    deferred = False
    while scope is not None:
        for binding in reversed(scope.bindings.get(name, ())):
            # A function runs later than it is written, so it may see what is assigned below it.
            if binding.step < place.step or deferred:
                found.append(binding)
                if not binding.conditional and binding.step < place.step:
                    return found[::-1], None
        if name in scope.parameters:
            return found[::-1], scope
        deferred = deferred or scope.function is not None
        scope = scope.parent
    return found[::-1], None


def _passed(call: Call, name: str, parameters: list[str]) -> list[Value]:
    keywords = dict(call.keywords)
    if name in keywords:
        return [keywords[name]]
    position = [parameter for parameter in parameters if parameter not in keywords].index(name)
    if name == "...":
        return [*call.arguments[position:], *(value for key, value in call.keywords if key == "**")]
    return [] if "..." in parameters[:position] else list(call.arguments[position : position + 1])


def _parts(value: Value) -> tuple[Value, ...]:
    match value:
        case Items(parts) | Joined(parts) | Computed(parts):
            return parts
        case Call():
            return value.given
    return ()


def _is_probe(function: str) -> bool:
    return lists("inventories", function) or bool((entry_for("loaders", function) or {}).get("probe"))
