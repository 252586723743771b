import shutil
import subprocess

from tests.support import zipped


def test_a_plain_folder_is_sealed_by_its_contents(lab):
    shutil.rmtree(lab.study / ".git")
    listing = "sha256sum README.md committed.json data.csv fit.sh | sha256sum"
    digest = subprocess.run(listing, shell=True, capture_output=True, text=True, check=True).stdout.split()[0]
    lab.start(code={"commit": "HEAD"})
    (lab.study / "data.csv").write_text("2\n")
    assert "data.csv" in lab.shell("sh fit.sh").err
    (lab.study / "data.csv").write_text("1\n")
    lab.ok("run", "--", "sh", "fit.sh")
    lab.ok("finish")
    assert (lab.report()["outcome"], lab.report()["code"]["commit"]) == ("Reproduced", digest)
    lab.ok("verify")


def test_an_archive_is_unpacked_and_sealed(lab, monkeypatch):
    monkeypatch.chdir(lab.home)
    (lab.home / "deposit.zip").write_bytes(zipped({"fit.sh": "echo a=10\n"}))
    assert "The study is in deposit" in lab.start(code={"commit": "HEAD"}, flags=["--archive", "deposit.zip"]).out
    assert "not the folder" in lab.shell("echo a=10").err
    monkeypatch.chdir(lab.home / "deposit")
    lab.ok("run", "--", "sh", "fit.sh")
    lab.ok("finish")
    assert lab.report()["outcome"] == "Reproduced"
