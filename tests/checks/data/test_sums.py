import hashlib
import json
import subprocess
import tracemalloc

import pytest

import reprolint
from tests.support import commit, needs, places

DATA = b"x\n1\n"
READ = {"a.R": 'read.csv("data/d.csv")'}
MD5, SHA1, SHA256, SHA512 = (hashlib.new(name, DATA).hexdigest() for name in ("md5", "sha1", "sha256", "sha512"))
LFS = f"version https://git-lfs.github.com/spec/v1\noid sha256:{SHA256}\nsize 4\n"
RECORDS = [
    ("SHA256SUMS", f"# made by hand\n\n{SHA256.upper()} *./data/d.csv\r\n"),
    ("data/MD5SUMS", f"MD5 (d.csv) = {MD5}\n"),
    ("data/checksums.txt", f"{SHA1}  data/d.csv\n"),
    ("data/d.csv.sha512", SHA512),
    ("manifest-md5.txt", f"{MD5} data\\d.csv\n"),
    ("data/registry.txt", f"d.csv sha256:{SHA256} https://example.org/d.csv\n"),
    ("data/d.csv.dvc", f"outs:\n- md5: {MD5}\n  path: d.csv\n"),
    ("dvc.lock", f"stages:\n  fit:\n    cmd: x\n    deps:\n    - path: data/d.csv\n      md5: {MD5}\n"),
    ("datapackage.json", json.dumps({"resources": [{"path": "data/d.csv", "hash": f"sha256:{SHA256}"}]}, indent="\t")),
    ("sha256sums.txt", f"{SHA256}  data/d.csv\r\n".encode("utf-16")),
]


@pytest.mark.parametrize(("path", "text"), RECORDS, ids=[path for path, _ in RECORDS])
def test_each_record_covers_an_absent_file_and_is_held_against_a_present_one(repository, path, text):
    root = repository({**READ, path: text})
    for content, status in ((None, "pinned"), (DATA, "pinned"), (b"x\n2\n", "exposed")):
        commit(root, {"data/d.csv": content})
        report = reprolint.audit(root)
        assert report.layer("data").status == status
        assert ("checksum-mismatch" in report.qualifiers) == (status == "exposed")
        assert places(report, "checksum-malformed") == []


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("data.dvc", f"outs:\n- md5: {MD5}.dir\n  path: data\n"),
        ("checksums.json", json.dumps({"files": [{"path": "data/d.csv", "sha256": SHA256}]})),
        ("data/manifest.csv", f"file,size,sha256\nd.csv,4,{SHA256}\n"),
    ],
)
def test_records_that_cover_without_being_verified(audited, path, text):
    assert audited({**READ, path: text}).layer("data").status == "pinned"


def test_a_hash_in_prose_or_for_a_namesake_does_not_count(audited):
    assert "unchecksummed-data" in audited({**READ, "README.md": f"{SHA256}  data/d.csv\n"}).qualifiers
    namesake = {"other/d.csv": DATA, "other/SHA256SUMS": f"{SHA256}  d.csv\n"}
    assert "unchecksummed-data" in audited({**READ, **namesake}).qualifiers


FETCH = {"get.sh": "curl -o data/d.csv https://example.org/d.csv\n"}
ZEROS = "0" * 64


@pytest.mark.parametrize("more", [{}, FETCH])
@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("other/SHA256SUMS", f"{SHA256}  d.csv\n"),
        ("SHA256SUMS", f"{SHA256}  old/data/d.csv\n"),
        ("other/d.csv.sha256", SHA256),
        ("other/checksums.json", json.dumps({"d.csv": SHA256})),
        ("old/data.dvc", f"outs:\n- md5: {MD5}.dir\n  path: data\n"),
        ("check.sh", f"echo '{SHA256}  d.csv' | sha256sum -c\n"),
        ("SHA256SUMS", f"{ZEROS}  data/d.csv\n"),
        ("data/d.csv.md5", "f" * 32),
        ("checksums.json", json.dumps({"data/d.csv": ZEROS})),
        ("data/d.csv.dvc", f"outs:\n- md5: '{ZEROS[:32]}'\n  path: d.csv\n"),
        ("check.sh", f"echo '{ZEROS}  data/d.csv' | sha256sum -c\n"),
        ("check.sh", f"sha256sum data/d.csv | grep {ZEROS}\n"),
        ("check.R", f"stopifnot(tools::md5sum('data/d.csv') == '{ZEROS[:32]}')\n"),
    ],
)
def test_the_hash_of_an_absent_namesake_or_a_placeholder_fixes_nothing(audited, path, text, more):
    assert "unchecksummed-data" in audited({**READ, **more, path: text}).qualifiers


@pytest.mark.parametrize(
    "files",
    [
        {"get.sh": f"aria2c --checksum=sha256={ZEROS} https://example.org/d.csv\n"},
        {"get.py": f"import pooch\npooch.retrieve('https://example.org/d.csv', known_hash='sha256:{ZEROS}')\n"},
        {"Dockerfile": f"FROM r-base\nADD --checksum=sha256:{ZEROS} https://example.org/d.csv data/\n", **READ},
    ],
)
def test_a_placeholder_in_a_download_fixes_nothing(audited, files):
    assert "unchecksummed-data" in audited(files).qualifiers
    real = {path: text.replace(ZEROS, SHA256) for path, text in files.items()}
    assert "unchecksummed-data" not in audited(real).qualifiers


def test_a_placeholder_is_reported_at_its_line(audited):
    assert places(audited({**READ, "SHA256SUMS": f"{ZEROS}  data/d.csv\n"}), "checksum-malformed") == ["SHA256SUMS:1"]


@pytest.mark.parametrize(
    "files",
    [
        {**READ, "SHA256SUMS": f"{SHA256}  d.csv\n", "check.sh": "cd data && sha256sum -c ../SHA256SUMS\n"},
        {**READ, "SHA256SUMS": f"{SHA256}  d.csv\n"},
        {**READ, "checksums/data.sha256": f"{SHA256}  d.csv\n"},
        {**READ, "SHA256SUMS": f"{SHA256}  /home/ann/study/data/d.csv\n"},
        {"R/a.R": 'read.csv("../data/d.csv")', "data/SHA256SUMS": f"{SHA256}  d.csv\n"},
        {"R/a.R": 'read.csv("data/d.csv")', "SHA256SUMS": f"{SHA256}  data/d.csv\n"},
        {"R/a.R": 'read.csv("data/d.csv")', "R/SHA256SUMS": f"{SHA256}  data/d.csv\n"},
        {"a.R": 'read.csv("D:/private/d.csv")', "data/SHA256SUMS": f"{SHA256}  d.csv\n"},
        {"a.R": 'read.csv(file.path(Sys.getenv("DATA"), "d.csv"))', "data/SHA256SUMS": f"{SHA256}  d.csv\n"},
    ],
)
def test_a_hash_counts_from_any_folder_that_may_be_meant(audited, files):
    assert "unchecksummed-data" not in audited(files).qualifiers


@needs("sha256sum")
@pytest.mark.parametrize("options", [[], ["--tag"], ["--binary"]])
def test_what_the_real_tool_writes(repository, options):
    root = repository({"a b (1).csv": DATA, "é.csv": DATA})
    made = subprocess.run(["sha256sum", *options, "a b (1).csv", "é.csv"], cwd=root, capture_output=True, check=True)
    commit(root, {"SHA256SUMS": made.stdout, "a b (1).csv": b"changed", "é.csv": b"changed"})
    (finding,) = (finding for finding in reprolint.audit(root).findings if finding.rule == "checksum-mismatch")
    assert finding.message == "a b (1).csv and é.csv do not match their hashes in SHA256SUMS"


@pytest.mark.parametrize(
    ("summed", "stored", "differs"),
    [(b"a\nb\n", b"a\r\nb\r\n", False), (b"a\r\nb\r\n", b"a\nb\n", False), (b"\0\n", b"\0\r\n", True)],
)
def test_line_ends_of_text_are_no_mismatch(audited, summed, stored, differs):
    report = audited({"d.csv": stored, "SHA256SUMS": f"{hashlib.sha256(summed).hexdigest()}  d.csv\n"})
    assert ("checksum-mismatch" in report.qualifiers) == differs


def test_a_pointer_is_compared_by_its_hash(audited):
    files = {**READ, "data/d.csv": LFS, ".gitattributes": "*.csv filter=lfs\n"}
    report = audited({**files, "SHA256SUMS": f"{SHA256}  data/d.csv\n", "MD5SUMS": f"{MD5}  data/d.csv\n"})
    assert ([data.checksum for data in report.inputs], report.layer("data").status) == (["Git LFS"], "pinned")
    assert "checksum-mismatch" in audited({**files, "SHA256SUMS": f"{SHA512[:64]}  data/d.csv\n"}).qualifiers


@pytest.mark.parametrize(("key", "status"), [(f"SHA256E-s4--{SHA256}.csv", "pinned"), ("WORM-s4-m1--d.csv", "exposed")])
def test_an_annex_key_counts_if_it_holds_a_hash(audited, key, status):
    report = audited(READ, links={"data/d.csv": f"../.git/annex/objects/Xx/Yy/{key}/{key}"})
    assert report.layer("data").status == status


def test_a_list_that_came_with_a_download_does_not_mean_our_own_files(audited):
    assert "checksum-mismatch" not in audited({"README.md": "Ours", "data/MD5SUMS": f"{MD5}  README.md\n"}).qualifiers


def test_malformed_records_are_reported_at_their_line(audited):
    files = {"SHA256SUMS": f"{SHA256}  data/d.csv\n{SHA256[:-1]}  e.csv\n", "e.dvc": "outs:\n- a: b: c\n"}
    report = audited({**READ, **files, "manifest.txt": "Any words\n", "f.dvc": f"outs:\n- md5: {MD5}\n"})
    assert places(report, "checksum-malformed") == ["SHA256SUMS:2", "e.dvc:2", "f.dvc:2"]
    assert report.layer("data").status == "pinned"


def test_a_large_file_is_not_loaded_whole(repository):
    root = repository({"SHA256SUMS": f"{SHA256}  big.bin\n"}, git=False)
    with (root / "big.bin").open("wb") as file:
        file.truncate(200 * 2**20)
    tracemalloc.start()
    report = reprolint.audit(root)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "checksum-mismatch" in report.qualifiers
    assert peak < 50 * 2**20


def test_a_list_in_a_folder_of_lists_is_held_against_the_folder_above(audited):
    files = {**READ, "data/d.csv": "changed", "data/checksums/SHA256SUMS": f"{SHA256}  d.csv\n"}
    assert "checksum-mismatch" in audited(files).qualifiers
