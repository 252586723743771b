import gzip
import io
import random
import stat
import tarfile
import unicodedata
import zipfile

import pytest

from reprolint.snapshot import archive, open_snapshot
from reprolint.support.errors import UsageError
from tests.snapshot.helpers import files, origin
from tests.support import git

FORMATS = ["zip", "tar", "tar.gz", "tar.bz2", "tar.xz"]


def pack(folder, suffix, members):
    path = folder / f"deposit.{suffix}"
    if suffix == "zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as packed:
            for name, text in members.items():
                packed.writestr(name, text)
        return path
    with tarfile.open(path, f"w:{suffix[4:]}") as packed:
        for name, text in members.items():
            info = tarfile.TarInfo(name)
            info.size = len(text)
            packed.addfile(info, io.BytesIO(text.encode()))
    return path


@pytest.mark.parametrize("suffix", FORMATS)
def test_the_top_folder_and_litter_are_dropped(tmp_path, suffix):
    litter = ["__MACOSX/study/._a.py", "._study", ".DS_Store", "study/.git/HEAD", "study/lib/.git"]
    path = pack(tmp_path, suffix, {"study/b/c.R": "2", "./study/a.py": "1"} | dict.fromkeys(litter, ""))
    assert list(files(path).items()) == [("a.py", "1"), ("b/c.R", "2")]
    assert (origin(path).name, origin(path).kind, origin(path).versioned) == ("deposit", "archive", False)
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("suffix", ["zip", "tar.gz"])
def test_what_git_archive_writes(repository, tmp_path, suffix):
    root = repository({"a.py": "1", "données/b.R": "2"}, links={"c": "a.py"})
    git(root, "archive", "--prefix=study-main/", "-o", tmp_path / f"main.{suffix}", "HEAD")
    assert files(tmp_path / f"main.{suffix}") == files(root)


@pytest.mark.parametrize("suffix", ["zip", "tar"])
def test_members_that_point_outside_are_left_out(tmp_path, suffix):
    path = pack(tmp_path, suffix, dict.fromkeys(["a.py", "code\\b.py", "../up", "/root", "c/../../d", "C:\\e"], "1"))
    assert list(files(path)) == ["a.py", "code/b.py"]
    assert origin(path).left_out == ("../up", "/root", "C:/e", "c/../../d")


@pytest.mark.parametrize("spelling", ["é".encode(), "é".encode("cp437"), unicodedata.normalize("NFD", "é").encode()])
def test_zip_names_without_a_stated_encoding(tmp_path, spelling):
    path = pack(tmp_path, "zip", {"Q" * len(spelling) + "tude.R": "1"})
    path.write_bytes(path.read_bytes().replace(b"Q" * len(spelling) + b"tude", spelling + b"tude"))
    assert files(path) == {"étude.R": "1"}


def test_tar_links_pipes_and_odd_names(tmp_path):
    path = pack(tmp_path, "tar", {"a": "1", "caf\udce9": "2"})
    special = [("hard", tarfile.LNKTYPE, "a"), ("soft", tarfile.SYMTYPE, "../b"), ("pipe", tarfile.FIFOTYPE, "")]
    with tarfile.open(path, "a") as packed:
        for name, kind, target in special:
            info = tarfile.TarInfo(name)
            info.type, info.linkname = kind, target
            packed.addfile(info)
    pipe = "! is a pipe, socket or device, not a file"
    assert files(path) == {"a": "1", "caf\\xe9": "2", "hard": "1", "pipe": pipe, "soft": "../b"}


def test_a_zip_link_is_a_link(tmp_path):
    info = zipfile.ZipInfo("a.py")
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    with open_snapshot(pack(tmp_path, "zip", {info: "../b.py"})) as snapshot:
        assert snapshot.entries["a.py"].kind == "link"


def test_one_damaged_member_spoils_no_other(tmp_path):
    path = pack(tmp_path, "zip", {zipfile.ZipInfo("a"): "first", "b": "2"})
    path.write_bytes(path.read_bytes().replace(b"first", b"worst"))
    assert files(path)["a"].startswith("! cannot be read from the archive")
    assert files(path)["b"] == "2"


@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize("kept", [0, 30, 1024, 1100])
def test_an_archive_cut_short_is_refused(tmp_path, suffix, kept):
    path = pack(tmp_path, suffix, {name: random.Random(name).randbytes(250).hex() for name in "abcdefgh"})
    path.write_bytes(path.read_bytes()[:kept])
    with pytest.raises(UsageError, match="is damaged"):
        open_snapshot(path)


@pytest.mark.parametrize("suffix", FORMATS)
def test_any_damage_is_a_message_and_never_a_crash(tmp_path, suffix):
    path = pack(tmp_path, suffix, {"a.py": "1", "é" * 60: "2"})
    whole, chance, refused = path.read_bytes(), random.Random(1), 0
    for _ in range(150):
        place = chance.randrange(min(len(whole), 3000))
        path.write_bytes(whole[:place] + chance.randbytes(1) + whole[place + 1 :])
        try:
            files(path)
        except UsageError:
            refused += 1
    assert refused


def test_a_compressed_file_that_is_no_tar(tmp_path):
    (tmp_path / "data.csv.gz").write_bytes(gzip.compress(b"1,2\n" * 999))
    with pytest.raises(UsageError, match="is a single file"):
        open_snapshot(tmp_path / "data.csv.gz")


@pytest.mark.parametrize("suffix", ["zip", "tar.gz"])
def test_the_limits_are_stated(tmp_path, monkeypatch, suffix):
    monkeypatch.setattr(archive, "ALWAYS_ALLOWED", 2**20)
    monkeypatch.setattr(archive, "MOST_MEMBERS", 2)
    with pytest.raises(UsageError, match="expands to over 1 MB"):
        open_snapshot(pack(tmp_path, suffix, {"a": "0" * 2**22}))
    with pytest.raises(UsageError, match="holds over 2 files"):
        open_snapshot(pack(tmp_path, suffix, dict.fromkeys("abc", "")))
