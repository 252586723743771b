"""The signs that the code shows: the marks of rules/languages/*/exposures.yaml, and what follows from them."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from msgspec import Struct

from reprolint.analysis.codebase import codebase
from reprolint.analysis.processes import Process
from reprolint.analysis.runs import study
from reprolint.facts.code import Program
from reprolint.interpreter.events import Mark
from reprolint.interpreter.table import table_for
from reprolint.interpreter.values import Source, Unknown, Value, made_from, plain
from reprolint.model.location import Location
from reprolint.model.wording import called
from reprolint.project import Project
from reprolint.support.resources import library_table

_ARITHMETIC = ("-", "<", ">", "<=", ">=")

_UNDOING = ("sorts", "counts")


class Sighting(Struct, frozen=True):
    sign: str
    what: str
    """As a message names it: `glm()`, `"cuda"`."""
    location: Location


@cache
def sign_of_variable() -> dict[str, str]:
    return {
        name: sign for sign, names in library_table("exposures.yaml")["variables"].items() for name in names.split()
    }


def in_code(project: Project) -> list[Sighting]:
    """In the order of their places."""
    processes = [process for _, process in study(project).processes]
    # A summary carries a listing into another process without all that was done to it.
    undone = {source for process in processes for source in _put_in_order(process)}
    found = {each for process in processes for each in _of_process(process, undone)}
    for program in codebase(project).analysis:
        found.update(_of_packages(program), _disorder(program))
    return sorted(found, key=lambda each: (each.location.order, each.sign, each.what))


@cache
def _signs_of_packages(language: str) -> dict[str, str]:
    written = table_for(language).facts.get("signs-of-packages", {})
    return {name: sign for sign, names in written.items() for name in names.split()}


def _of_packages(program: Program) -> Iterator[Sighting]:
    for need in program.needs if program.code else ():
        if sign := _signs_of_packages(program.language).get(need.name.partition(".")[0] or need.name):
            yield Sighting(sign, need.name, program.at(need.line))


def _disorder(program: Program) -> Iterator[Sighting]:
    run = [(cell.execution_count, cell) for cell in program.cells if cell.execution_count is not None]
    for (before, above), (count, cell) in pairwise(run):
        if count <= before:
            what = f"this cell was run as number {count}, and cell {above.number} above it as number {before}"
            yield Sighting("out-of-order", what, program.at(cell.line))
            return


def _put_in_order(process: Process) -> Iterator[Source]:
    for mark in (each for each in process.events if type(each) is Mark and each.mark in _UNDOING and each.is_sure):
        yield from (each for each in _unordered(mark) if mark.mark == "sorts" or _is_at_once(mark, each))


def _of_process(process: Process, undone: set[Source]) -> Iterator[Sighting]:
    language = process.program.language
    kept: set[Source] = set()
    for mark in (each for each in process.events if type(each) is Mark and each.is_sure):
        if mark.mark == "keeps-order":
            kept.update(_unordered(mark))
        elif mark.mark == "compares":
            dates = (made_from(side, "today") for side in _sides(mark) if type(side) is Unknown and not side.term)
            yield from (
                Sighting("date-arithmetic", called(each.subject, language), mark.place)
                for found in dates
                for each in found
            )
        elif mark.mark == "sets-variable":
            names = set(mark.texts("name")) - set(library_table("exposures.yaml")["read-at-start"].split())
            yield from (
                Sighting(sign_of_variable()[name], name, mark.place) for name in names & sign_of_variable().keys()
            )
        elif mark.mark not in _UNDOING:
            yield Sighting(mark.mark, _named(mark.function, language), mark.place)
    for source in kept - undone:
        sign = "hash-order" if source.subject in ("set", "frozenset") else "unsorted-listing"
        yield Sighting(sign, called(source.subject, language), source.place or Location(""))


def _unordered(mark: Mark) -> list[Source]:
    values = (*mark.arguments.values, *(value for _, value in mark.given))
    return [source for value in values for source in made_from(plain(value), "unordered")]


def _is_at_once(mark: Mark, source: Source) -> bool:
    """A count undoes the order only of what is listed for it, and not of a list that is kept."""
    place = source.place or mark.place
    return mark.place.path == place.path and mark.place.order <= place.order and source.subject != mark.function


def _sides(mark: Mark) -> tuple[Value, ...]:
    result = mark.arguments.positional[0]
    return result.term.operands if mark.function in _ARITHMETIC and type(result) is Unknown and result.term else ()


def _named(function: str, language: str) -> str:
    if function.startswith('"') or function.endswith("="):
        return function.removesuffix("=")
    return called(function, language) if any(map(str.isalpha, function)) else f"the operator {function}"
