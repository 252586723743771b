import subprocess
import sys

import pytest

from reprolint.checks.verification.comparer import fingerprint
from reprolint.checks.verification.tables import table
from reprolint.compare import one_file
from tests.support import CHECKOUT, places, write

SOURCE = one_file.script()
FIRST_SOURCE = (CHECKOUT / "tests/stored/comparer-1/compare_outputs.py.txt").read_text()


@pytest.fixture
def compared(cli, tmp_path):
    def run(name, old, new, *options):
        write(tmp_path, {f"old/{name}": old, f"new/{name}": new})
        return cli("compare", tmp_path / "old", tmp_path / "new", *options)

    return run


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("a.csv", "term,estimate\nage,0.12345678901\n", 'term,estimate\r\n"age",0.12345678902\r\n'),
        ("a.csv", "term;estimate\nage;0,12345678901\n", "\ufeffterm;estimate\nage;0,12345678902\n"),
        ("a.csv", "x\n1e-17\n", "x\n1.0000001e-17\n".encode("utf-16")),
        ("a.tsv", "x\ty\nNaN\t2\n", "x\ty\nNaN\t2.0000000001\n"),
        ("a.json", '{"a": [1, 0.30000000000000004], "b": NaN}', '{"b": NaN,\n "a": [1, 0.3]}'),
        ("a.txt", "slope:  1.0000000001 (p=0.03).\n", "slope: 1.0 (p=0.03).\n\n"),
        ("a.png", b"\0\1", b"\0\1"),
        ("a.csv", "n\n2500000\n", "n\n2.5e6\n"),
        ("a.csv", "x\n1e-400\n", "x\n1.0000001e-400\n"),
        ("a.txt", "id   a    b\nx  1.5  2.5\n", "id             a    b\nx  1.50000000001  2.5\n"),
    ],
)
def test_noise_agrees(compared, name, old, new):
    done = compared(name, old, new)
    assert (done.status, "1 of 1" in done.out) == (0, True)


@pytest.mark.parametrize(
    ("name", "old", "new", "told"),
    [
        ("a.csv", "x,y\n1,0.51\n", "x,y\n1,0.52\n", 'row 2, column 2 (y) was "0.51" and is "0.52"'),
        ("a.csv", "n\n20000001\n", "n\n20000002\n", "row 2, column 1"),
        ("a.csv", "1,20000001\n", "1,20000002\n", "row 1, column 2"),
        ("a.csv", "x\n1\n2\n", "x\n1\n", 'the number of rows was "3" and is "2"'),
        ("a.csv", "x\n1.5\n", "x\nNaN\n", '"NaN"'),
        ("a.csv", "x\n1.5\n", "x\n-1.5\n", '"-1.5"'),
        ("a.csv", "x\n1e999\n", "x\n1.0\n", "1e999"),
        ("a.csv", "x,y\n1\n", "x,y\n1,2\n", "column 2 (y) was absent"),
        ("a.json", '{"a": {"b": 1.0}}', '{"a": {"b": "1.0"}}', "/a/b"),
        ("a.json", '{"a": 1, "b": 2}', '{"a": 1}', "/b is missing"),
        ("a.json", '{"a": 1}', '{"a": ', "line 1"),
        ("a.txt", "rose by 3\n", "fell by 3\n", 'line 1 was "rose by 3"'),
        ("a.txt", "3\n", "", "line 1"),
        ("a.png", b"\0\1", b"\0\2", "the bytes differ"),
        ("a.csv", "p\n3e-13\n", "p\n8e-250\n", "8e-250"),
        ("a.csv", "p\n3e-400\n", "p\n8e-500\n", "8e-500"),
        ("a.csv", "x\n1e-17\n", "x\n-3e-16\n", "--absolute 1e-12"),
        ("a.csv", "n\n2500000.0\n", "n\n2500001.0\n", "2500001.0"),
        ("a.csv", "n\n2500000\n", "n\n2.500001e6\n", "2.500001e6"),
        ("a.json", '{"n": 2500000.0}', '{"n": 2500001.0}', "/n"),
        ("a.json", '{"n": 1, "n": 2}', '{"n": 3, "n": 2}', "/n"),
        ("a.csv", "zip\n01001\n", "zip\n1001\n", "01001"),
        ("a.csv", "x\n1\n\n2\n", "x\n1\n2\n\n", "row 3"),
        ("a.tab", "id\ta\tb\nx\t1.5\t\n", "id\ta\tb\nx\t\t1.5\n", "row 2, column 2 (a)"),
        ("a.txt", "id\ta\tb\nx\t1.5\t\n", "id\ta\tb\nx\t\t1.5\n", "line 2, column 2"),
        ("a.txt", "id  one  two\nx   1.5\n", "id  one  two\nx        1.5\n", "another column"),
        ("a.tex", "x & 1.5 & \\\\\n", "x & & 1.5 \\\\\n", "line 1"),
        ("a.csv", "x\n", None, "it is missing"),
    ],
)
def test_a_change_is_named(compared, name, old, new, told):
    done = compared(name, old, new)
    assert (done.status, told in done.out) == (1, True), done.out


def test_tolerances(compared):
    assert compared("a.txt", "100.0", "100.9", "--relative", "0.01").status == 0
    assert compared("a.txt", "100.0", "101.1", "--relative", "0.01").status == 1
    assert compared("a.txt", "0.0", "0.04", "--absolute", "0.05").status == 0
    assert compared("a.txt", "1.0", "2.0", "--relative", "5").status == 2
    assert compared("a.txt", "1.0", "2.0", "--absolute", "nan").status == 2


def test_nothing_compared_is_no_pass(cli, tmp_path):
    write(tmp_path, {"new/a.csv": "1\n"})
    (tmp_path / "empty").mkdir()
    assert [cli("compare", tmp_path / old, tmp_path / "new").status for old in ("empty", "absent", "new")] == [2, 2, 2]


def test_against_a_commit(cli, repository, monkeypatch):
    root = repository({"results/a.csv": "0.1\n", "results/b.csv": "0.2\n", "notes.txt": "1\n"})
    monkeypatch.chdir(root)
    write(root, {"results/a.csv": "0.1000000001\n", "notes.txt": "2\n"})
    assert cli("compare", "--rev", "HEAD", "results").status == 0
    write(root, {"results/b.csv": None})
    assert "results/b.csv: it is missing" in cli("compare", "--rev", "HEAD", "results").out
    assert "no baseline" in cli("compare", "--rev", "HEAD", "figures").err


def test_links_are_followed(cli, repository, monkeypatch):
    files = {"store/t.csv": "5\n", "new/tables/t.csv": "99\n"}
    monkeypatch.chdir(root := repository(files, links={"old/tables": "../store", "old/loop": "."}))
    assert 'new/tables/t.csv: row 1, column 1 was "5"' in cli("compare", "old", "new").out
    assert cli("compare", "--rev", "HEAD", "old").status == 0
    write(root, {"store/t.csv": "6\n"})
    assert 'old/tables/t.csv: row 1, column 1 was "5"' in cli("compare", "--rev", "HEAD", "old").out
    (root / "linked").mkdir()
    (root / "linked/t.csv").symlink_to("../store/t.csv")
    assert "one file, through a link" in cli("compare", "store", "linked").out


def test_a_copy_runs_alone_and_is_known(tmp_path):
    write(tmp_path, {"compare.py": SOURCE.encode(), "a.txt": "1.0", "b.txt": "1.1"})
    done = subprocess.run([sys.executable, "-IS", "compare.py", "a.txt", "b.txt"], cwd=tmp_path, capture_output=True)
    assert (done.returncode, b'was "1.0"' in done.stdout) == (1, True)
    assert fingerprint(SOURCE) == table("commands")["comparer-copies"][0]


@pytest.mark.parametrize(
    ("line", "copy", "counts"),
    [
        ("reprolint compare /tmp/old results", SOURCE, True),
        ("reprolint compare --relative 0.01 /tmp/old/means.csv results", SOURCE, True),
        ("reprolint compare --rev HEAD results", SOURCE, True),
        ("python3 -m reprolint compare --rev=HEAD results", SOURCE, True),
        ("python3 .github/compare.py /tmp/old results", SOURCE, True),
        ("python3 .github/compare.py /tmp/old results", SOURCE.replace("return int(differ)", "return 0"), False),
        ("python3 .github/compare.py --absolute 1e-12 /tmp/old results", FIRST_SOURCE, True),
        ("reprolint compare --ignore '^[0-9]' --rev HEAD results", SOURCE, False),
        ("reprolint compare --rev HEAD fit.py", SOURCE, False),
        ("reprolint compare --rev HEAD~1 results", SOURCE, False),
        ("reprolint compare results results", SOURCE, False),
        ("reprolint compare --help /tmp/old results", SOURCE, False),
        ("cp results/means.csv /tmp/old/ && reprolint compare /tmp/old results", SOURCE, False),
    ],
    ids=lambda value: str(value)[:70],
)
def test_it_counts_for_l3(audited, line, copy, counts):
    steps = {
        "- run: docker build": "- run: cp -r results /tmp/old && docker build",
        "git diff --exit-code results": line,
    }
    report = audited(
        {".github/compare.py": copy.encode()},
        like=["python-l1", "python-image", "python-workflow"],
        edits={".github/workflows/verify.yml": steps},
    )
    assert (report.gate("compares").status == "pass") == counts, report.gate("compares").reason
    assert places(report, "comparer-outdated") == [".github/compare.py:1"] * (copy == FIRST_SOURCE)
