"""Calls that compare, hash or assert, and those that end the program."""

from functools import partial

from reprolint.interpreter.actions.disk import read_paths
from reprolint.interpreter.events import Assert, Exit, Mark
from reprolint.interpreter.forks import branch, fail, jump, nothing
from reprolint.interpreter.functions import shared
from reprolint.interpreter.operators import joined_path, spread
from reprolint.interpreter.site import Action, Site
from reprolint.interpreter.values import (
    NOTHING,
    UNKNOWN,
    Arguments,
    Items,
    Made,
    Record,
    Scalar,
    Shared,
    Text,
    Unknown,
    Value,
    items,
    made_from,
    operator_of,
    plain,
    record,
    truth,
    unknown,
    worked_out,
)


def _exit(site: Site) -> Value:
    m, status = site.m, site.get("status") or NOTHING

    def succeed() -> Value:
        site.emit(Exit, False, m.settled_by)
        return jump(m, m.frame.target if site.row["of-file"] else m.process.target, NOTHING)

    if type(status) is Unknown and not status.term and any(each.subject for each in made_from(status, "status")):
        # As `wait` gives it, the status is a multiple of 256, and only its last eight bits are passed on.
        return succeed()
    if type(status) is Text and site.row["text-fails"]:
        return fail(m, site.line, function=site.name)
    if operator_of(status) not in ("", "if") and made_from(status, "file"):
        # A status has no fraction.
        status = worked_out("int", (status,))
    return branch(m, status, site.line, partial(fail, m, site.line, function=site.name), succeed)


def _sides(site: Site) -> tuple[Value, ...]:
    """With `of-files`, the contents of the files that the first two arguments name. Any tolerances come third."""
    owner = [site.owner] if site.row["with-owner"] and site.owner else []
    sides = tuple(map(plain, (*owner, *site.arguments.values)[:2]))
    if (names := site.get("within")) is not None:
        sides = tuple(spread(joined_path, (side, names), vectorised=True) for side in sides)
    if site.row["of-files"]:
        return tuple(Unknown(sources=read_paths(site, side)) for side in sides)
    return (*sides, *_tolerances(site))


def _tolerances(site: Site) -> list[Value]:
    """By keyword, or at the positions that the row notes."""
    keys = site.m.frame.unit.table.words("tolerances")
    passed = {key: plain(value) for key, value in (*site.arguments.named, *site.given()) if key in keys}
    given = [(key, Scalar(value.value)) for key, value in passed.items() if type(value) is Scalar]
    return [record(given)] if given else []


def _tolerate(site: Site) -> Value:
    value, tolerances = site.get("value") or UNKNOWN, _tolerances(site)
    return worked_out("tolerating", (value, *tolerances)) if tolerances and value.sources else value


def _assert(site: Site) -> None:
    m, holds = site.m, site.row["holds"] is not False
    if site.row["compares"]:
        tests: list[Value] = [worked_out(site.row["compares"], _sides(site))]
    else:
        tests = [plain(each) for each in site.every("test")]
        if m.frame.unit.semantics.vectorised:
            tests = [worked_out("all", (each,)) if type(each) is Items else each for each in tests]
    for test in tests:
        if type(test) is Record and (status := test.get(site.row["entry"])):
            test = status
        if truth(test) is (not holds) and made_from(test, "exists"):
            stop = partial(fail, m, site.line)
            branch(m, test, site.line, nothing if holds else stop, stop if holds else nothing)
        elif test.sources or (m.host.follows_comparisons and truth(test) is None):
            site.emit(Assert, test, holds)


def _compare(site: Site) -> Value:
    result = worked_out(site.row["operator"] or "==", _sides(site))
    if made_from(result, "file", "hash"):
        site.emit(Mark, "compares", arguments=Arguments((result,)))
    return result if (at := site.row["result"]) is None else items([*[UNKNOWN] * at, result, UNKNOWN])


def _digest(site: Site, algorithm: str, contents: Value) -> Unknown:
    """The algorithm is told only where nothing but reading stands between a file and the hash."""
    is_whole = type(contents) is Made or (type(contents) is Unknown and _is_as_read(contents))
    return Unknown(sources=contents.sources | site.source("hash", algorithm * is_whole))


def _is_as_read(contents: Unknown) -> bool:
    if contents.term is None:
        return bool(made_from(contents, "bytes"))
    return contents.term.operator == ".read" and [type(each) for each in contents.term.operands] == [Made]


def _hash(site: Site) -> Value:
    """Of the file at a `path`, or of `contents`. With `object`, more may be fed to it before it gives its digest."""
    algorithm = site.text("algorithm") or site.name.rpartition(".")[2].rpartition(":")[2].removesuffix("sum")
    path, contents = site.get("path"), site.get("contents") or UNKNOWN
    if type(path) is Scalar:
        # A flag that says whether the contents are the name of a file.
        path = contents if truth(path) else None
    if path is not None:
        contents = Unknown(sources=read_paths(site, path) | site.source("bytes"))
    digest = _digest(site, algorithm, contents)
    if (expected := site.get("expected")) is not None:
        result = worked_out("==", (digest, expected))
        site.emit(Mark, "compares", arguments=Arguments((result,)))
        return result
    return Made("hash", shared(site.m, digest), algorithm) if site.row["object"] else digest


def _feed(site: Site) -> None:
    if type(site.owner) is Made and type(state := site.owner.about) is Shared:
        site.m.store.set(state.cell, "", unknown([plain(state), *site.arguments.values]))


ACTIONS: dict[str, Action] = {
    "exit": _exit,
    "fail": lambda site: fail(site.m, site.line, function=site.name),
    "assert": _assert,
    "compare": _compare,
    "tolerate": _tolerate,
    "hash": _hash,
    "feed": _feed,
}
