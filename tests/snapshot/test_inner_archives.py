import gzip
import io
import re
import tarfile

import pytest

import reprolint
from reprolint.project import archives
from reprolint.snapshot import archive, open_snapshot
from tests.support import commit, git, only, places, statuses, write, zipped

CLEAN = {"count.py": "print(1)\n"}
LOCKED = {**CLEAN, "requirements.txt": "numpy==2.1.3\n"}


def tarred(files):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w") as packed:
        for name, text in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(text)
            packed.addfile(info, io.BytesIO(text.encode()))
    return gzip.compress(data.getvalue())


def audit(root, files, **options):
    git(root, "init", "-q")
    commit(root, files)
    return reprolint.audit(root, **options)


def test_members_are_files_that_know_their_archive(tmp_path):
    write(tmp_path, {**CLEAN, "a/all.zip": zipped({"top/x.csv": "1", "top/more.tgz": tarred({"b.R": "2"})})})
    with open_snapshot(tmp_path) as plain:
        snapshot = archives.with_inner_archives(plain)
        assert {path: entry.archive for path, entry in snapshot.entries.items()} == {
            "a/all.zip": None,
            "a/all.zip/top/more.tgz": "a/all.zip",
            "a/all.zip/top/more.tgz/b.R": "a/all.zip/top/more.tgz",
            "a/all.zip/top/x.csv": "a/all.zip",
            "count.py": None,
        }
        assert snapshot.read("a/all.zip/top/more.tgz/b.R", 9) == b"2"


def test_more_archives_than_stay_open_are_all_read(tmp_path):
    write(tmp_path, {f"{number}.tgz": tarred({"a": str(number)}) for number in range(20)})
    with open_snapshot(tmp_path) as plain:
        snapshot = archives.with_inner_archives(plain)
        assert [int(snapshot.read(f"{number}.tgz/a", 9)) for number in range(20)] == list(range(20))


@pytest.mark.parametrize("options", [{}, {"rev": "HEAD"}, {"staged": True}])
@pytest.mark.parametrize(("name", "pack"), [("code.zip", zipped), ("data/raw.tar.gz", tarred)])
def test_packed_code_is_judged_like_other_code(tmp_path, name, pack, options):
    report = audit(tmp_path, {**LOCKED, name: pack({"model.py": "import numpy\nimport torch\n"})}, **options)
    assert report.level == "L0"
    assert f"{name}/model.py:2" in places(report, "package-not-locked")


def test_a_lock_in_the_archive_counts(tmp_path):
    assert audit(tmp_path, {"code.zip": zipped({**LOCKED, "a.py": "import numpy\n"})}).level == "L1"


@pytest.mark.parametrize(
    "files",
    [
        {"survey.zip": zipped({"a.csv": "1", "requirements.txt": "torch"})},
        {"tests.zip": zipped({"a.py": "import torch"})},
        {"fit_1.0.tar.gz": tarred({"fit/NAMESPACE": "", "fit/R/a.R": "library(sf)"})},
        {"fit-1.0.tar.gz": tarred({"fit-1.0/PKG-INFO": "", "fit-1.0/a.py": "import torch"})},
        {"__MACOSX/._count.py": b"\0\5\26\7", "._count.py": b"\0\5\26\7", "__MACOSX/._code.zip": b"\0\5\26\7"},
        {"fit.R": gzip.compress(b"RDX3\nX\n" + bytes(range(256))), "module.mod": bytes(range(256))},
    ],
)
def test_what_is_no_analysis_code_costs_nothing(tmp_path, files):
    report = audit(tmp_path, {**CLEAN, **files})
    assert (report.level, report.qualifiers) == ("L1", ())
    assert not places(report, "file-skipped")


def test_code_that_also_lies_unpacked_is_reported_once(tmp_path):
    files = {"code/a.py": "import torch\n"}
    report = audit(tmp_path, {**LOCKED, **files, "code.zip": zipped(files)})
    assert "code.zip" not in str(report.findings)


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("code.7z", b"7z\xbc\xaf\x27\x1c", "damaged"),
        ("data_and_code.rar", b"Rar!", "only zip, tar and 7z"),
        ("code.zip", zipped(CLEAN)[:40], "damaged"),
        ("code.zip", b"version https://git-lfs.github.com/spec/v1\n", "pointer"),
        ("a.zip", zipped({"b.zip": zipped({"c.zip": zipped({"d.zip": zipped(CLEAN)})})}), "within 3"),
        ("code.zip", zipped({"../a.py": "import torch"}), "outside"),
        ("code.tgz", tarred({"a.py": "#" * 900_000}), "expands"),
        *((f"a.{suffix}", bytes(range(256)), "not text") for suffix in ("py", "R", "do", "jl", "m", "sas", "Rmd", "c")),
        ("a.do", bytes(range(128, 256)), "not text"),
        ("a.py", b"\xff\xfe\x00\x01junk", "not text"),
        ("run.sh", bytes(range(256)), "not text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unread_code_earns_no_level(tmp_path, monkeypatch, name, content, reason):
    monkeypatch.setattr(archive, "ALWAYS_ALLOWED", 1000)
    report = audit(tmp_path, {**LOCKED, name: content})
    assert (report.level, statuses(report, "in-step")) == ("L0", ["unknown"])
    assert re.search(reason, only(report, "file-unreadable").message)


def test_unopened_data_is_named_and_changes_no_gate(tmp_path):
    report = audit(tmp_path, {**CLEAN, "data/survey.7z": b"7z"})
    assert (report.level, places(report, "file-skipped")) == ("L1", ["data/survey.7z:None"])


def test_a_changed_archive_is_one_changed_file(tmp_path):
    audit(tmp_path, {"code.zip": zipped(CLEAN)})
    write(tmp_path, {"code.zip": zipped({**CLEAN, "b.py": "print(2)"})})
    assert "in 1 file" in only(reprolint.audit(tmp_path), "dirty-tree").message
