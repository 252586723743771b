"""SQLite databases by their tables."""

import sqlite3
import tracemalloc
from contextlib import closing

import pytest

from reprolint.compare import compare_file
from tests.compare.pairs import differences

KEYED = "CREATE TABLE r(id PRIMARY KEY, x); INSERT INTO r VALUES ('a', 0.41), ('b', NULL);"
PLAIN = "CREATE TABLE r(x); INSERT INTO r VALUES (2), (1);"


def database(path, script):
    with closing(sqlite3.connect(path)) as connection:
        # The comparison has neither, so it fails if it runs what uses them.
        connection.create_function("own", 1, abs, deterministic=True)
        connection.create_collation("backwards", lambda one, other: (one < other) - (one > other))
        connection.executescript(script)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (KEYED, KEYED + "INSERT OR REPLACE INTO r VALUES ('a', 0.41 + 1e-12);"),
        (KEYED, f"PRAGMA page_size = 512; PRAGMA encoding = 'UTF-16'; {KEYED} ANALYZE;"),
        (PLAIN, PLAIN + "CREATE INDEX i ON r(x); CREATE TRIGGER t AFTER INSERT ON r BEGIN SELECT own(1); END;"),
        (PLAIN, "CREATE TABLE r(x REAL); INSERT INTO r VALUES (2), (1);"),
        ("CREATE VIEW v AS SELECT own(1)", "CREATE VIEW v AS\n  SELECT own( 1 )"),
    ],
)
def test_the_same_rows_agree(tmp_path, old, new):
    assert not differences(tmp_path, "r.db", database, old, new)


@pytest.mark.parametrize(
    "script",
    [
        "CREATE TABLE r(x, y AS (own(x))); INSERT INTO r VALUES (1);",
        "CREATE TABLE r(x PRIMARY KEY COLLATE backwards); INSERT INTO r VALUES ('a'), ('b');",
        "CREATE TABLE r(x, y, PRIMARY KEY (y, x)) WITHOUT ROWID; INSERT INTO r VALUES (1, 2);",
        "CREATE VIRTUAL TABLE r USING fts5(x); INSERT INTO r VALUES ('a');",
        """CREATE TABLE "a ""b"("c ""d"); INSERT INTO "a ""b" VALUES (CAST(x'ff' AS TEXT));""",
    ],
)
def test_any_kind_of_table_is_read_without_its_code(tmp_path, script):
    assert not differences(tmp_path, "r #1?.sqlite", database, script, script + "VACUUM;")


@pytest.mark.parametrize(
    ("change", "found"),
    [
        ("UPDATE r SET x = 0.44 WHERE id = 'a'", 'table r, column x, row 1 was "0.41" and is "0.44"'),
        ("UPDATE r SET x = '' WHERE id = 'b'", 'table r, column x, row 2 was absent and is ""'),
        ("DELETE FROM r WHERE id = 'b'", 'table r, the number of rows was "2" and is "1"'),
        ("ALTER TABLE r RENAME x TO y", 'table r, the list of columns was "id, x" and is "id, y"'),
        ("ALTER TABLE r RENAME TO s", "table r is missing\ntable s is new"),
    ],
)
def test_a_change_is_named(tmp_path, change, found):
    assert differences(tmp_path, "r.db", database, KEYED, KEYED + change) == found


@pytest.mark.parametrize(
    ("script", "old", "new", "place"),
    [
        ("CREATE TABLE r(t DATETIME); INSERT INTO r VALUES (julianday('%s'))", "2020-01-01", "2020-01-02", "column t"),
        ("CREATE TABLE r(x); INSERT INTO r VALUES (%s)", "x'00'", "x'01'", "column x"),
        ("CREATE TABLE r(x); INSERT INTO r VALUES %s", "(1), (2)", "(2), (1)", "row 1"),
        ("CREATE TABLE r(x, y AS (x * %s))", 2, 3, "the definition of r"),
        ("CREATE VIEW v AS SELECT '%s'", "a b", "a  b", "the definition of v"),
        ("CREATE VIRTUAL TABLE r USING fts5(x); INSERT INTO r VALUES ('%s')", "a", "b", "r_content"),
    ],
)
def test_other_results_differ(tmp_path, script, old, new, place):
    assert place in differences(tmp_path, "r.db", database, script % old, script % new)


def test_nothing_is_written(tmp_path):
    paths = tmp_path / "old.db", tmp_path / "new.db"
    for path, ending in zip(paths, ("", "VACUUM;"), strict=True):
        database(path, f"PRAGMA journal_mode = WAL; {KEYED} {ending}")
    before = tmp_path.stat().st_mtime_ns, {path: path.read_bytes() for path in paths}
    assert compare_file("r.db", *paths).status == "same"
    assert (tmp_path.stat().st_mtime_ns, {path: path.read_bytes() for path in tmp_path.iterdir()}) == before


def test_memory_does_not_grow_with_the_rows(tmp_path):
    rows = "WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 50000) SELECT i, zeroblob(200) FROM n"
    script = f"CREATE TABLE r(id PRIMARY KEY, x); INSERT INTO r {rows};"
    tracemalloc.start()
    try:
        assert not differences(tmp_path, "r.db", database, script, script + "VACUUM;")
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 4 * 2**20


def test_a_file_of_another_kind_differs_with_the_reason(tmp_path):
    assert "not a database" in differences(
        tmp_path, "r.db", lambda path, byte: path.write_bytes(byte * 999), b"\0", b"\1"
    )


def test_rows_that_are_still_in_the_log_are_not_passed_over(tmp_path):
    paths = tmp_path / "old.db", tmp_path / "new.db"
    for path in paths:
        database(path, f"PRAGMA journal_mode = WAL; {KEYED}")
    with closing(sqlite3.connect(paths[1])) as writer:
        writer.executescript("UPDATE r SET x = 0.44")
        assert paths[0].read_bytes() == paths[1].read_bytes()
        assert "lies in new.db-wal" in compare_file("r.db", *paths).differences[0]


@pytest.mark.parametrize("mode", ["PERSIST", "TRUNCATE"])
def test_a_journal_that_is_done_with_is_no_obstacle(tmp_path, mode):
    assert not differences(tmp_path, "r.db", database, KEYED, f"PRAGMA journal_mode = {mode}; {KEYED} VACUUM;")
    assert (tmp_path / "new-r.db-journal").exists()
