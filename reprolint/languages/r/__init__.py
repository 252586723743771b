"""The reader of R. It walks the syntax tree once, then asks of each call what it loads, installs or runs."""

from collections.abc import Sequence

from reprolint.facts.code import Need, Program, Snippet
from reprolint.languages.r.commands import includes_of, shell_of
from reprolint.languages.r.installs import installs_of
from reprolint.languages.r.needs import needs_of, unnamed_of
from reprolint.languages.r.resolve import Resolver
from reprolint.languages.r.walk import Walk
from reprolint.support.errors import LimitError

_REPORT_HEADER = "#' ---"
"""Opens a script that knitr spins into a report."""


def read_snippets(path: str, snippets: Sequence[Snippet]) -> Program:
    try:
        return _read(path, snippets)
    except RecursionError:
        raise LimitError("is nested deeper than the limit for R code") from None


def _read(path: str, snippets: Sequence[Snippet]) -> Program:
    walk = Walk()
    faults = [(walk.read(snippet), snippet) for snippet in snippets]
    resolver = Resolver(walk)
    needs = dict.fromkeys(need for site in walk.sites + walk.namespaces for need in needs_of(site, resolver))
    if snippets and snippets[0].line == 1 and snippets[0].text.startswith(_REPORT_HEADER):
        needs |= dict.fromkeys(Need(tool, 1, "render") for tool in ("rmarkdown", "knitr"))
    return Program(
        path,
        "r",
        size=sum(line.lstrip()[:1] not in ("", "#") for snippet in snippets for line in snippet.text.split("\n")),
        needs=tuple(sorted(needs, key=lambda need: need.line)),
        unnamed_needs=tuple(sorted({line for site in walk.sites for line in unnamed_of(site, resolver)})),
        installs=tuple(dict.fromkeys(found for site in walk.sites for found in installs_of(site, resolver))),
        includes=tuple(dict.fromkeys(found for site in walk.sites for found in includes_of(site, resolver))),
        shell=tuple(found for site in walk.sites for found in shell_of(site, resolver)),
        body=tuple(walk.file.body),
        definitions=tuple(sorted(walk.definitions, key=lambda definition: definition.line)),
        unparsed_line=next((line for line, snippet in faults if line and snippet.use != "unevaluated"), None),
    )
