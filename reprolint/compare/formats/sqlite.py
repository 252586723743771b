"""SQLite databases by their tables, one row at a time. Views, triggers and computed columns are never run."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from reprolint.compare.core.judge import Judge, changed
from reprolint.compare.formats.times import for_times

_LONGEST_VALUE = 2**27
_COMPUTED_ON_READING = 2
_TYPE_OF_TIMES = re.compile("DATE|TIME", re.IGNORECASE)
_SQL_TOKEN = re.compile(r"""'[^']*'|"[^"]*"|\w+|\S""")


class _Column(NamedTuple):
    name: str
    declared_type: str
    place_in_key: int
    hidden: int


class _Schema(NamedTuple):
    tables: dict[str, list[_Column]]
    """With the columns whose values are stored."""
    definitions: dict[str, str]
    """The SQL of whatever has values only when it is run."""


def differences(old: Path, new: Path, judge: Judge) -> Iterator[str]:
    with _opened(old) as was, _opened(new) as now:
        before, after = _schema(was), _schema(now)
        names = [{*each.tables, *each.definitions} for each in (before, after)]
        for name in sorted(names[0] | names[1]):
            definitions = before.definitions.get(name), after.definitions.get(name)
            if name not in names[0] or name not in names[1]:
                yield f"table {name} is {'missing' if name in names[0] else 'new'}"
            elif _SQL_TOKEN.findall(definitions[0] or "") != _SQL_TOKEN.findall(definitions[1] or ""):
                yield changed(f"the definition of {name}", *definitions)
            elif name in before.tables:
                found = _table_differences(name, was, now, before.tables[name], after.tables[name], judge)
                yield from (f"table {name}, {each}" for each in found)


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    # Were it only read-only, SQLite would still make -wal and -shm files beside it.
    with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro&immutable=1", uri=True)) as database:
        database.text_factory = lambda text: text.decode(errors="surrogateescape")
        database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _LONGEST_VALUE)
        # The file can ask for a cache of any size, which would also bound a sort.
        for setting in ("trusted_schema = OFF", "cell_size_check = ON", "temp_store = FILE", "cache_size = -8192"):
            database.execute(f"PRAGMA {setting}")
        database.set_authorizer(_only_stored_values)
        yield database


def _only_stored_values(
    action: int, _table: str | None, detail: str | None, _schema: str | None, view: str | None
) -> int:
    is_reading = action in (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_PRAGMA)
    is_counting = action == sqlite3.SQLITE_FUNCTION and detail == "count"
    return sqlite3.SQLITE_OK if view is None and (is_reading or is_counting) else sqlite3.SQLITE_DENY


def _schema(database: sqlite3.Connection) -> _Schema:
    """Indexes, triggers and SQLite's own tables hold no results."""
    found = _Schema({}, {})
    listing = "SELECT name, rootpage, sql FROM sqlite_master WHERE type IN ('table', 'view')"
    for name, first_page, sql in database.execute(listing).fetchall():
        # Views and virtual tables have no page.
        if not first_page:
            found.definitions[name] = sql
        elif not name.startswith("sqlite_"):
            described = database.execute(f"PRAGMA table_xinfo({_quoted(name)})")
            columns = [_Column(column, kind, key, hidden) for _, column, kind, _, _, key, hidden in described]
            found.tables[name] = [each for each in columns if each.hidden != _COMPUTED_ON_READING]
            if found.tables[name] != columns:
                found.definitions[name] = sql
    return found


def _table_differences(
    table: str,
    old: sqlite3.Connection,
    new: sqlite3.Connection,
    columns: list[_Column],
    new_columns: list[_Column],
    judge: Judge,
) -> Iterator[str]:
    names = [[column.name for column in side] for side in (columns, new_columns)]
    counts = [each.execute(f"SELECT count(*) FROM {_quoted(table)}").fetchone()[0] for each in (old, new)]
    if names[0] != names[1]:
        yield changed("the list of columns", *(", ".join(side) for side in names))
    elif counts[0] != counts[1]:
        yield changed("the number of rows", *counts)
    else:
        query = _rows_in_order(table, columns if any(each.place_in_key for each in columns) else new_columns)
        judges = [for_times(judge) if _TYPE_OF_TIMES.search(each.declared_type) else judge for each in columns]
        for row, (before, after) in enumerate(zip(old.execute(query), new.execute(query), strict=True), 1):
            if before != after:
                for name, was, now, fitting in zip(names[0], before, after, judges, strict=True):
                    if not _is_same(was, now, fitting):
                        yield changed(f"column {name}, row {row}", was, now)


def _rows_in_order(table: str, columns: list[_Column]) -> str:
    """By the primary key. Without one, a row is known only by its place, as in any other table."""
    key = sorted((each.place_in_key, each.name) for each in columns if each.place_in_key)
    # A column's own collation may be one that only its writer has. An index would bring the rows in its own order.
    order = "ORDER BY " + ", ".join(f"{_quoted(name)} COLLATE BINARY" for _, name in key) if key else "NOT INDEXED"
    return f"SELECT {', '.join(_quoted(each.name) for each in columns)} FROM {_quoted(table)} {order}"


def _is_same(old: Any, new: Any, judge: Judge) -> bool:
    kinds = {type(old), type(new)}
    if kinds <= {int, float}:
        return judge.same_number(old, new)
    return judge.same_text(old, new) if kinds == {str} else bool(old == new)


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
