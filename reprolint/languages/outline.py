"""What one file loads, runs and searches, from the events of its survey. Each language adds what is its own."""

import posixpath
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from reprolint.facts.code import Need, Program, ShellLine, Snippet, Use, weakest
from reprolint.interpreter.events import (
    Assert,
    Condition,
    Download,
    Event,
    Exit,
    GaveUp,
    Include,
    Install,
    LoadPackage,
    Mark,
    Path,
    SearchPath,
    Shell,
)
from reprolint.interpreter.survey import TOP, survey
from reprolint.interpreter.values import NO_SOURCES, Sources, made_from, sources_of
from reprolint.ir import nodes
from reprolint.ir.building import block, builtin, caught
from reprolint.ir.semantics import Semantics
from reprolint.model.holes import HOLE


def lowered(snippets: Sequence[Snippet], lower: Callable[[Snippet], nodes.Block]) -> nodes.Block:
    """Pieces of code that run one after another."""
    body: list[nodes.Node] = []
    for snippet in snippets:
        line = snippet.line
        code = builtin(line, snippet.runs_as, nodes.Constant(line, snippet.text)) if snippet.runs_as else lower(snippet)
        node: nodes.Node = caught(code, "chunk") if snippet.caught else code
        if snippet.use in ("unevaluated", "conditional"):
            node = nodes.Branch(
                line, nodes.Constant(line, False) if snippet.use == "unevaluated" else nodes.Opaque(line), node
            )
        body += node.body if isinstance(node, nodes.Block) else [node]
        body += [builtin(line, snippet.ends_with)] if snippet.ends_with else []
    return block(1, body)


def refused(snippet: Snippet, line: int, reason: str) -> nodes.Unreadable:
    """Code that a command puts together may be sound once its unknown parts are filled in."""
    if HOLE in snippet.text:
        return nodes.Unreadable(line, "a part of the code is only known when it runs")
    return nodes.Unreadable(line, reason, is_refused=True)


def lines_of_code(snippets: Sequence[Snippet], comments: tuple[str, ...], block: tuple[str, str] | None = None) -> int:
    """`comments` start a line that is one, and `block` opens and closes a comment of any length."""
    texts = [snippet.text for snippet in snippets if not snippet.runs_as]
    if block:
        opening, closing = map(re.escape, block)
        texts = [re.sub(rf"(?ms)^[ \t]*+{opening}.*?(?:{closing}|\Z)", "", text) for text in texts]
    lines = (line.lstrip() for text in texts for line in text.split("\n"))
    return sum(1 for line in lines if line and not line.startswith(comments))


def use_of(event: Event, package: str = "", *, is_demanded: bool = False) -> Use:
    """How surely a line runs. An early exit weakens what follows only if it is for want of this very package."""
    return weakest("required", *(_use_under(each, package, is_demanded) for each in event.doubts))


def _use_under(condition: Condition, package: str, is_demanded: bool) -> Use:
    probed = [source.subject for source in made_from(condition.test, "installed")]
    if condition.kind == "dead":
        return "unevaluated"
    if condition.until is not None:
        return "guarded" if package in probed else "required"
    if probed:
        return "required" if is_demanded else "guarded"
    if condition.kind in ("try", "handler"):
        return "required" if condition.tag else "guarded"
    return "conditional" if condition.kind in ("branch", "other-settings") else "required"


class Outline:
    def __init__(self, events: Sequence[Event]) -> None:
        self.events = events
        self.loads = [event for event in events if type(event) is LoadPackage]
        self.installs = [event for event in events if type(event) is Install]

    @classmethod
    def of(
        cls, program: Program, semantics: Semantics, is_worth_it: Callable[[nodes.Function], bool] = bool
    ) -> "Outline":
        return cls(survey(program, semantics, is_worth_it))

    def filled(self, program: Program, needs: Sequence[Need] = ()) -> Program:
        """With what all languages work out alike."""
        events, own = self.events, posixpath.dirname(program.path)
        run = [event for event in events if not event.under("dead")]
        includes = [(_written(each.path, own), line_of(each)) for each in run if type(each) is Include]
        includes += [(each.name, line_of(each)) for each in run if type(each) is Download and each.is_run]
        searched = ((_written(each.path, own), line_of(each)) for each in run if type(each) is SearchPath)
        shell = (ShellLine(each.text.strip(), line_of(each), use_of(each)) for each in events if type(each) is Shell)
        marks = (each for each in run if type(each) is Mark and each.says("outlined"))
        return replace(
            program,
            needs=tuple(sorted(dict.fromkeys(needs), key=lambda need: need.line)),
            includes=tuple(dict.fromkeys(includes)),
            search_paths=tuple(dict.fromkeys(searched)),
            shell=tuple(dict.fromkeys(line for line in shell if line.text.strip(HOLE))),
            marks=tuple(dict.fromkeys((m.mark, text, line_of(m)) for m in marks for text in m.texts("text") or [""])),
            unnamed_needs=tuple(sorted({*program.unnamed_needs, *self._unnamed()})),
        )

    def needs(self) -> Iterator[tuple[LoadPackage, Need]]:
        """Each under the name that the code gives it."""
        for event in self.loads:
            if HOLE not in event.name and event.name:
                name, *others = event.name.split("|")
                language, since = event.says("language"), event.says("since") or ""
                need = Need(name, line_of(event), self.use(event), (), language, tuple(others), since)
                yield event, replace(need, is_engine=event.says("does") == "engine")

    def use(self, event: LoadPackage) -> Use:
        is_demanded = not event.answer.isdisjoint(self._demanded)
        only_asks = event.says("probe") == "always" or not event.answer.isdisjoint(self._tested)
        own: Use = "guarded" if only_asks and not is_demanded else event.says("use") or "required"
        return weakest(own, use_of(event, event.name, is_demanded=is_demanded))

    def _unnamed(self) -> Iterator[int]:
        """Also the start of a file that was not followed to its end."""
        named = {event.place for event in self.loads if HOLE not in event.name}
        for event in self.loads:
            must_be_named = not event.row or event.says("must-be-named")
            is_spare = event.under("uncalled") and event.place in named
            if HOLE in event.name and must_be_named and not is_spare and self.use(event) == "required":
                yield line_of(event)
        yield from (line_of(event) for event in self.events if type(event) is GaveUp and event.is_limit)

    @cached_property
    def _tested(self) -> Sources:
        tests = (event for event in self.events if type(event) is Mark and event.mark == "tests")
        return NO_SOURCES.union(*(sources_of(event.arguments.values) for event in tests))

    @cached_property
    def _demanded(self) -> Sources:
        """The answers on which the code stops, or installs."""
        found = NO_SOURCES
        for event in self.events:
            if type(event) is Assert:
                found |= event.test.sources
            elif type(event) is Install or (type(event) is Exit and event.fails and not event.under("other-settings")):
                found = found.union(*(each.test.sources for each in event.conditions if each.until is None))
        return found


def line_of(event: Event) -> int:
    return event.place.line or 1


def _written(path: Path, own_folder: str) -> str:
    """One that is built from the file's own place, or from the project's, starts at the nearer of the two."""
    if not path.written.startswith(TOP) or path.inside is None:
        return path.written
    return f"{path.inside}/".removeprefix(f"{own_folder}/").rstrip("/") or "."
