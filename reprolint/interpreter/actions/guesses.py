"""What a function that no table knows may do with what it is given. Nearly every package has a reader of its own."""

import re
from functools import cache

from reprolint.interpreter.actions.disk import read_paths, write_paths
from reprolint.interpreter.actions.randomness import draw_from, generator_in, quality_of
from reprolint.interpreter.events import Seed
from reprolint.interpreter.site import Site
from reprolint.interpreter.state import State
from reprolint.interpreter.table import Table
from reprolint.interpreter.values import Made, OneOf, Text, Unknown, Value, made_from, options
from reprolint.model.holes import HOLE
from reprolint.support.patterns import deferred

EVERY_STREAM = "*"

_LIKE_A_PATH = deferred(rf"[\w{HOLE}./~\\:()+, -]{{1,300}}")
_ELSEWHERE = deferred(r"[A-Za-z]:[\\/]+\w|~/\w|/(?:home|Users|Volumes|media|mnt|scratch|gpfs|lustre)\w*/\w")
_SUFFIX = deferred(r"[^. ]\.[A-Za-z]\w{0,7}$")


@cache
def _pattern(table: Table, key: str) -> re.Pattern[str]:
    return re.compile(table.facts["guesses"][key], re.IGNORECASE | re.VERBOSE)


@cache
def _sense(table: Table, name: str) -> str:
    last = re.split(r"::|\.(?=\w+_\w+$)|\.(?=\w+$)(?<![a-z]\.)|^\.", name)[-1]
    if last in table.words("only-look") or last.rpartition(".")[2] in table.words("only-look"):
        return "looks"
    if _pattern(table, "seeding").search(last.rpartition(".")[2]) and name.partition(".")[0] not in table.libraries - {
        ""
    }:
        return "seeds"
    return (
        "saves"
        if _pattern(table, "saving").search(name)
        else "reads"
        if _pattern(table, "reading").search(last)
        else ""
    )


def may_seed(m: State, name: str) -> bool:
    return _sense(m.frame.unit.table, name) == "seeds"


def guess(site: Site) -> Value | None:
    table, arguments = site.m.frame.unit.table, site.arguments
    sense, result = _sense(table, site.name), None
    if sense == "looks":
        return None
    if sense == "seeds" and site.name != ".seed" and all(quality_of(each) != "none" for each in arguments.values):
        site.emit(Seed, EVERY_STREAM, "unknown")
    for at, (key, value) in enumerate((*(("", each) for each in arguments.positional), *arguments.named)):
        if type(value) in (Made, OneOf) and (generator := generator_in(value)):
            draw_from(site, generator)
        elif type(value) is Made and value.kind == "file":
            write_paths(site, value)
        elif type(first := options(value)[0]) is Text and _LIKE_A_PATH.fullmatch(first.text):
            result = _use_path(site, sense, key, value, first.text, at) or result
    return result


def _use_path(site: Site, sense: str, key: str, value: Value, written: str, at: int) -> Value | None:
    table = site.m.frame.unit.table
    has_suffix, is_saving_key = (
        bool(_SUFFIX.search(written)),
        bool(key and _pattern(table, "saving-keyword").search(key)),
    )
    if not (has_suffix or ("/" in written and " " not in written) or is_saving_key) or not written.strip(f"{HOLE}./ "):
        return None
    is_elsewhere = any(each.subject[:2] == written[:2] for each in made_from(value, "literal")) and _ELSEWHERE.match(
        written
    )
    if is_elsewhere and sense != "saves" and not is_saving_key:
        return Unknown(sources=read_paths(site, value, is_guess=True))
    if sense == "reads" and at == 0 and _pattern(table, "data-file").search(written):
        return Unknown(sources=read_paths(site, value, is_guess=True))
    if sense != "reads" and (sense == "saves" or is_saving_key) and (has_suffix or "/" in written):
        write_paths(site, value)
    elif sense != "reads" and not written.startswith(HOLE):
        for path in site.paths(value):
            if site.m.files.kind(path.absolute) == "absent":
                site.m.files.may_make(path.absolute + HOLE)
    return None
