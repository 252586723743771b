"""The reader of Julia. A call is named as written, without the dot of a broadcast: `CSV.read`, `seed!`, `@load`."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from reprolint.facts.code import Definition, Program, Snippet
from reprolint.languages.julia.effects import Effects
from reprolint.languages.julia.walk import Walk
from reprolint.support.errors import LimitError

_PLUTO_ENVIRONMENT = re.compile(r'^PLUTO_\w+_TOML_CONTENTS = """.*?^"""', re.MULTILINE | re.DOTALL)


def read_snippets(path: str, snippets: Sequence[Snippet]) -> Program:
    walk = Walk()
    try:
        faults = [walk.read(snippet) for snippet in snippets]
    except RecursionError:
        raise LimitError("is nested deeper than the limit for Julia code") from None
    effects = Effects(path, walk)
    lines = (line for snippet in snippets for line in _PLUTO_ENVIRONMENT.sub("", snippet.text).split("\n"))
    own = (need for need in walk.needs if need.name not in walk.modules)
    return Program(
        path,
        "julia",
        size=sum(line.lstrip()[:1] not in ("", "#") for line in lines),
        needs=tuple(dict.fromkeys((*own, *effects.foreign_needs()))),
        unnamed_needs=tuple(walk.unnamed),
        installs=tuple(dict.fromkeys(effects.installs())),
        includes=tuple(dict.fromkeys(effects.includes())),
        search_paths=tuple(dict.fromkeys(effects.environments())),
        shell=tuple(effects.shell()),
        body=tuple(walk.body),
        definitions=_as_functions(walk.definitions),
        unparsed_line=next(filter(None, faults), None),
    )


def _as_functions(methods: list[Definition]) -> tuple[Definition, ...]:
    """Which method a call picks depends on types that cannot be seen, so the longest stands for them all."""
    functions: dict[str, Definition] = {}
    for method in sorted(methods, key=lambda method: -len(method.parameters)):
        first = functions.get(method.name)
        functions[method.name] = replace(first, body=first.body + method.body) if first else method
    return tuple(sorted(functions.values(), key=lambda function: function.line))
