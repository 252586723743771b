import asyncio
import csv
import hashlib
import io
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from datetime import timedelta
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from mcp import Client, StdioServerParameters

import reprolint
from reprolint.attempts import release
from tests.attempts.lab import claim, days_ago, files_of
from tests.browser import browser, chromium  # noqa: F401
from tests.manual.guides import steps
from tests.support import CHECKOUT, commit, git

HOSTILE = '=1+1,"<script>document.title=1</script><img src=x> [a](javascript:b) `c`\n# ::d \x07'


def everything(lab):
    """A bundle is not compressed, so its files show too."""
    return lab.said.encode() + b"".join(name.encode() + data for name, data in files_of(lab.site).items())


def assert_unnamed(lab, report, *more):
    for secret in (report["attempt"], report["head"], *more):
        assert secret.encode() not in everything(lab)


@pytest.mark.parametrize(
    ("value", "record", "listed"),
    [
        (10, {"notices": [0]}, True),
        (0, {"notices": [14]}, True),
        (0, {"notices": [13]}, False),
        (0, {"notices": [13, 40]}, False),
        (10, {"notices": [-1]}, False),
        (10, {"notices": []}, False),
        (10, {"notices": [52]}, True),
        (0, {"notices": [52]}, False),
        (0, {"notices": [52, 20]}, True),
        (10, {"reply": {"status": "declined", "date": days_ago(52)}}, True),
        (10, {"reply": {"status": "declined", "date": days_ago(-2)}}, False),
        (10, {"reply": {"status": "declined", "date": days_ago(20)}}, True),
        (10, {"day": -1}, False),
        (10, {"release_date": "01/02/2025"}, False),
        (10, {"release_version": 2}, False),
        (10, {"head": "1" * 64}, False),
        (10, {"reply": {"status": "received"}}, False),
        (10, {"reply": {"status": "received", "url": "javascript:alert(1)"}}, False),
        (10, None, False),
        ("nothing", {}, False),
    ],
)
def test_only_a_sound_release_record_lists_an_attempt(lab, value, record, listed):
    report = lab.finished("embargoed-folder", value, title="Embargoed title")
    if record is not None:
        lab.release(**record)
    ledger = lab.build()
    assert (len(ledger["papers"]), ledger["unreleased"]) == (listed, not listed)
    assert ("not listed, since" in lab.ok("verify").out) != listed
    if not listed:
        assert_unnamed(lab, report, "mbargo")


@pytest.mark.parametrize(("notices", "days", "listed"), [([0], 13, False), ([40, 0], 14, True)])
def test_the_days_count_from_the_latest_notice(lab, monkeypatch, notices, days, listed):
    lab.finished(value=0)
    lab.release(notices)
    later = release.today() + timedelta(days)
    monkeypatch.setattr(release, "today", lambda: later)
    assert len(lab.build()["papers"]) == listed


@pytest.mark.parametrize(("notices", "listed"), [([30], False), ([30, 20], True)])
def test_the_authors_are_told_once_the_outcome_is_known(lab, notices, listed):
    lab.start()
    lab.days_ago = 25
    lab.play(["$ echo a=0", "finish"])
    lab.release(notices)
    assert len(lab.build()["papers"]) == listed
    assert ("before the attempt was finished" in " ".join(lab.ok("verify").out.split())) != listed


def test_a_published_attempt_that_no_longer_verifies_is_withdrawn_only_on_purpose(lab):
    report = lab.finished(title="Embargoed title")
    lab.release()
    lab.build()
    (lab.site / "CNAME").write_text("example.org")
    published = everything(lab)
    assert report["attempt"].encode() in published
    (lab.folder / "artifacts" / report["runs"][0]["outputs"]["<stdout>"]).write_text("a=10.0\n")
    refused = lab.cli("attempt", "ledger", lab.home / "attempts", "--output", lab.site)
    assert (refused.status, everything(lab)) == (1, published)
    assert "fails verification" in refused.err

    lab.folder.rename(lab.home / "withdrawn")
    lab.build()
    assert_unnamed(lab, report, "mbargo")
    assert (lab.site / "CNAME").exists()


def test_a_correction_names_only_what_is_released_and_both_stay(lab):
    old = lab.finished("old", 0, paper={"title": "Seedlings", "doi": "10.5555/ABC"})
    old_folder = lab.folder
    new = lab.finished("new", paper={"title": "Seedlings, corrected", "doi": "https://doi.org/10.5555/abc"})
    lab.release(supersedes=old["attempt"])
    assert lab.build()["papers"][0]["attempts"][0]["supersedes"] is None
    assert_unnamed(lab, old)
    new_record, lab.folder = lab.folder / "release-record.json", old_folder
    lab.release()
    (paper,) = lab.build()["papers"]
    links = [(each["attempt"], each["supersedes"], each["superseded_by"]) for each in paper["attempts"]]
    assert links == [(new["attempt"], old["attempt"], []), (old["attempt"], None, [new["attempt"]])]
    assert "Reproduced; 1 of 1 headline claims held" in (lab.site / paper["badge"]).read_text()
    assert "Superseded report" in (lab.site / paper["page"]).read_text()
    new_record.write_text(new_record.read_text().replace(days_ago(0), days_ago(-1)))
    assert lab.build()["papers"][0]["attempts"][0]["superseded_by"] == []
    assert_unnamed(lab, new, "corrected")


def test_an_attempt_that_mentions_an_unreleased_one_or_has_a_twin_waits(lab):
    hidden = lab.finished("hidden", 0)
    lab.start(name="telling")
    lab.play(["$ echo a=10", f"add note 'Unlike {hidden['attempt']}'", "finish"])
    lab.release()
    lab.finished("twin")
    lab.release()
    shutil.copytree(lab.folder, lab.folder.with_name("copy"))
    assert (lab.build()["papers"], lab.build()["unreleased"]) == ([], 4)
    assert_unnamed(lab, hidden)


def test_a_folder_that_is_no_ledger_is_left_alone(lab):
    lab.finished()
    before = files_of(lab.study)
    for site in (lab.study, lab.home, lab.folder / "site", lab.study / "README.md"):
        assert lab.cli("attempt", "ledger", lab.home / "attempts", "--output", site).status == 2
    assert files_of(lab.study) == before


def test_the_data_files_are_valid_listed_and_verifiable(lab):
    report = lab.finished()
    lab.release(day=60)
    (paper,) = lab.build()["papers"]
    files = files_of(lab.site)
    hashes = json.loads(files.pop("release.json"))["released_files"]
    assert hashes == {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    assert files[paper["attempts"][0]["bundle"]] == (lab.folder / "bundle.zip").read_bytes()
    assert paper["attempts"][0]["released"] == paper["attempts"][0]["notices"][0]["date"]
    assert report["head"] in paper["attempts"][0]["citation"]
    checked = reprolint.validate(lab.site)
    assert [file.kind for file in checked.files] == ["attempt", "ledger-claims", "ledger", "ledger-files"]
    assert checked.findings == ()


@pytest.fixture
def hostile(lab):
    paper = {"title": HOSTILE, "authors": [HOSTILE], "url": "javascript:alert(1)"}
    code = {"commit": "HEAD", "repository": "javascript:alert(1)"}
    lab.start(
        claim("a", -10, source=HOSTILE), claim("b", id=HOSTILE), paper=paper, code=code, flags=["--actor", HOSTILE]
    )
    lab.ok("run", "--", "echo", "a=-10.5", HOSTILE)
    for words in (["note"], ["qualifier"], ["deviation", "--impact", "material"], ["untested", HOSTILE]):
        lab.ok("add", *words, HOSTILE)
    lab.ok("finish")
    lab.release(reply={"status": "received", "text": f"{HOSTILE}\n{'long ' * 900}end"})
    return lab.build()["papers"][0]


def test_users_text_stays_text_in_data_files(lab, hostile):
    files = files_of(lab.site)
    ledger, claims = (
        list(csv.DictReader(io.StringIO(files[f"{name}.csv"].decode("utf-8-sig")))) for name in ("ledger", "claims")
    )
    assert (ledger[0]["title"][:5], claims[0]["source"][:5], claims[0]["observed"]) == ("'=1+1", "'=1+1", "-10.5")
    assert ledger[0]["qualifiers"].startswith("partly untested;' =1+1")
    badge = ElementTree.fromstring(files[hostile["badge"]])
    assert {node.tag.partition("}")[2] for node in badge.iter()} == {"svg", "title", "clipPath", "rect", "g", "text"}
    assert "partly untested, =1+1" in "".join(badge.itertext())
    for text in (files["llms.txt"].decode(), (lab.folder / "report.md").read_text()):
        html = MarkdownIt("gfm-like", {"linkify": False}).render(text)
        assert (html.count("<h1>"), re.search('<script|<img|href="javas', html)) == (1, None)
        assert "&lt;script&gt;" in html


def test_users_text_stays_text_in_pages(lab, hostile, browser):  # noqa: F811
    for path in (lab.site / "index.html", lab.folder / "report.html", lab.site / hostile["page"]):
        for scheme, width in (("light", 1200), ("dark", 380)):
            browser.open(path, scheme=scheme, width=width)
            assert "<script>document.title=1</script>" in browser.text()
            assert (browser.find("script, img"), browser.complaints(), browser.faint_text()) == ([], [], [])
            assert not browser.scrolls_sideways()
        for link in browser.run("return [...document.links].map(link => link.href)"):
            assert os.path.isfile(link.removeprefix("file://").partition("#")[0])  # noqa: PTH113
    assert browser.text(".reply blockquote").endswith("long " * 900 + "end")


def test_a_real_mcp_client_gets_answers(lab):
    hidden = lab.finished("hidden", title="Embargoed title")
    report = lab.finished(value=0, paper={"title": "Seedlings in shade", "doi": "10.5555/abc"})
    lab.release()
    lab.build()
    before, words = files_of(lab.site), ["-m", "reprolint", "attempt", "serve", str(lab.site)]

    async def talk():
        async with Client(StdioServerParameters(command=sys.executable, args=words, cwd=CHECKOUT)) as client:

            async def ask(tool, **arguments):
                result = await client.call_tool(tool, arguments)
                return result.content[0].text if result.is_error else result.structured_content

            assert [tool.annotations.read_only_hint for tool in (await client.list_tools()).tools] == [True] * 3
            for name in ("https://doi.org/10.5555/ABC", "seedlings in  shade."):
                answer = await ask("does_it_reproduce", paper=name)
                assert answer["answer"] == "Could not reproduce; 0 of 1 headline claims held."
                assert answer["attempts"][0]["head"] == report["head"]
            near = await ask("does_it_reproduce", paper="Seedlings")
            assert (near["found"], near["candidates"][0]["title"]) == (False, "Seedlings in shade")
            absent = await ask("does_it_reproduce", paper="Embargoed title")
            assert absent == await ask("does_it_reproduce", paper="Never heard of")
            assert "That is not an outcome" in absent["answer"]
            assert (await ask("list_papers"))["total"] == 1
            assert (await ask("get_report", attempt=report["attempt"]))["claims"] == report["claims"]
            for name in (hidden["attempt"], "../../attempts/hidden"):
                assert "no report with this id" in await ask("get_report", attempt=name)
            assert files_of(lab.site) == before
            (lab.site / "ledger.json").write_bytes(before["ledger.json"].replace(b"Could not reproduce", b"Reproduced"))
            assert "does not have the hash" in await ask("does_it_reproduce", paper="10.5555/abc")

    asyncio.run(talk())


def test_serve_says_what_it_lacks(lab, monkeypatch):
    assert "is not a whole ledger" in lab.cli("attempt", "serve", lab.study).err
    monkeypatch.delitem(sys.modules, "reprolint.attempts.server")
    monkeypatch.setitem(sys.modules, "mcp.server", None)
    done = lab.cli("attempt", "serve", lab.study)
    assert (done.status, done.err.count("\n"), "needs the `mcp` extra" in done.err) == (2, 1, True)


def test_the_documented_commands_take_the_example_from_plan_to_ledger_page(tmp_path, cli, monkeypatch, browser):  # noqa: F811
    study = shutil.copytree(
        CHECKOUT / "examples/shade-claim", tmp_path / "examples/shade-claim", ignore=lambda *_: ["out"]
    )
    git(tmp_path, "init", "-q")
    commit(tmp_path)
    monkeypatch.chdir(study)
    monkeypatch.setenv("PATH", os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]]))  # noqa: PTH120
    for command, *_ in steps("records.md"):
        if command.startswith("reprolint "):
            done = cli(*shlex.split(command)[1:])
            assert done.status == 0, done.err
        else:
            subprocess.run(["sh", "-c", command], check=True)
    head = json.loads((study / "attempts/shade/report.json").read_bytes())["head"]
    browser.open(study / "site/index.html").find("tbody a")[0].click()
    assert browser.text(".verdict strong") == "Reproduced"
    assert head in browser.text(".citation")
    assert "This reply is an example" in browser.text(".reply")


def test_a_material_deviation_goes_wherever_the_outcome_goes(lab):
    lab.start(claim("a"))
    lab.shell("echo a=10")
    lab.ok("add", "deviation", "Other data were used.", "--impact", "material")
    assert "(material deviation)" in lab.ok("finish").out
    lab.release()
    (paper,) = lab.build()["papers"]
    for name in ("index.html", "ledger.json", "ledger.csv", "claims.csv", "llms.txt", paper["page"], paper["badge"]):
        assert "material deviation" in (lab.site / name).read_text(), name


def test_a_published_report_outlives_a_change_to_its_log(lab, cli):
    lab.finished()
    lab.release()
    lab.build()
    before = files_of(lab.site)
    lab.log.write_bytes(lab.log.read_bytes().replace(b"Seedlings", b"Saplings", 1))
    done = cli("attempt", "ledger", lab.log.parent.parent, "--output", lab.site)
    assert (done.status, files_of(lab.site)) == (1, before)
    assert "fails verification" in done.err

    done = cli("attempt", "ledger", lab.log.parent.parent, "--output", lab.site.with_name("new"))
    assert (done.status, "failed verification" in done.out) == (1, True)
    assert "failed verification" in (lab.site.with_name("new") / "index.html").read_text()


def test_a_build_leaves_what_it_did_not_write(lab):
    lab.finished()
    lab.release()
    lab.build()
    (own := lab.site / "papers" / "accepted.pdf").write_text("ours")
    lab.build()
    assert own.read_text() == "ours"


def test_a_report_is_not_taken_off_the_site_unsaid(lab):
    lab.finished()
    lab.release()
    lab.build()
    lab.release(release_date="02.01.2020")
    assert not lab.build()["papers"]
    assert f"taken off the site: {lab.folder}, since release-record.json" in " ".join(lab.said.split())
