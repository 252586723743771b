"""What an attempt gives to those without reprolint: its own verifier, drafted records, and the ledger's feed."""

import json
import subprocess
import sys
import zipfile
from xml.etree import ElementTree

import pytest
import yaml

import reprolint
from tests.attempts.lab import claim
from tests.support import write, zipped

LOG = """\
. regress price mpg
------------------------------------------------------------------------------
       price | Coefficient  Std. err.      t    P>|t|     [95% conf. interval]
-------------+----------------------------------------------------------------
         mpg |  -238.8944   53.07669    -4.50   0.000    -344.7008   -133.0879
       _cons |   11253.06   1170.813     9.61   0.000     8919.088    13587.03
. esttab
                      (1)             (2)
                    price           price
--------------------------------------------
log wage            1.747**         3.465***
                   (2.72)          (5.49)
"""
LATEX = r"""\hline\hline
 &\multicolumn{2}{c}{Both}\\
 &\multicolumn{1}{c}{(1)}&\multicolumn{1}{c}{(2)}\\
\midrule log\_wage & 0.412\sym{***} & -0.120\\
"""


@pytest.mark.parametrize(
    ("table", "row", "column", "value"),
    [
        (LOG, "mpg", "Coefficient", "-238.8944"),
        (LOG, "_cons", "Std. err.", "1170.813"),
        (LOG, "mpg", "P>|t|", "0.000"),
        (LOG, "log wage", "(2)", "3.465"),
        (LOG + LOG, "mpg", "Coefficient", None),
        (LOG, "log wage", "price", None),
        (LATEX, "log_wage", "(2)", "-0.120"),
        (LATEX, "log_wage", "Both", None),
    ],
)
def test_a_cell_of_statas(lab, table, row, column, value):
    (lab.study / "table.txt").write_text(table)
    lab.start(claim("a", extract={"row": row, "column": column}))
    lab.play(["$ cat table.txt", "finish"])
    assert (lab.report()["claims"][0]["observed"], lab.do("verify").status) == (value, 0)


@pytest.mark.parametrize(("effect", "status"), [("−0.63", 0), ("0.63", 2), ("−6.3", 2)])
def test_a_quote_must_be_in_the_paper(lab, effect, status):
    write(lab.home, {"paper.txt": f"We ﬁnd that seed-\nlings in the shade grew by {effect} cm.\n"})
    plan = lab.plan(claim("a", source="Page 3: We find that seedlings in the shade grew by -0.63 cm"), claim("b"))
    assert (lab.do("start", "--plan", plan, "--paper", lab.home / "paper.txt").status, lab.folder.exists()) == (
        status,
        not status,
    )
    assert status or lab.report()["notes"][0].endswith("quoted for a. No words are quoted for b.")


def test_the_bundles_verifier_needs_only_python_and_sees_each_change(lab):
    head = lab.finished(title="Säm\u2028ling 🌱")["head"]
    with zipfile.ZipFile(lab.folder / "bundle.zip") as bundle:
        files = {name: bundle.read(name) for name in bundle.namelist()}
    write(lab.home, {"verify.py": files["verify.py"]})

    def status(changes, *more):
        (lab.home / "b.zip").write_bytes(zipped(files | changes))
        return subprocess.run([sys.executable, "-I", "-S", "verify.py", "b.zip", *more], cwd=lab.home).returncode

    assert (status({}), status({}, head), status({}, "0" * 64)) == (0, 0, 1)
    lines = files["log.jsonl"].splitlines(True)
    changes = [{name: b"x"} for name in files if name.startswith("artifacts/")]
    changes += [{"log.jsonl": b"".join(lines[:at] + lines[at + 1 :])} for at in range(len(lines))]
    changes += [{"log.jsonl": files["log.jsonl"].replace(b'"10"', b'"11"')}, {"report.json": b'{"head": ""}'}]
    assert {status(each) for each in changes} == {1}
    status({"verify.py": b"print('Verified')"})
    assert "do not run it" in lab.cli("attempt", "verify", lab.home / "b.zip").out


@pytest.mark.parametrize(("value", "result"), [(10, "confirmed"), (20, "failed")])
def test_a_drafted_replication_is_valid_once_its_gaps_are_filled(lab, value, result):
    lab.finished(value=value)
    draft = json.loads(lab.cli("claim", "draft", "replication", lab.folder).out)
    gaps = {"id": "first", "claim_id": "shade", "confidence": "high"}
    assert (draft["result"], {key for key in draft if draft[key] is None}) == (result, set(gaps))
    write(lab.home, {"replication.json": json.dumps(draft | gaps)})
    assert not reprolint.validate(lab.home / "replication.json").has_errors


def test_a_drafted_codecheck_file_lists_the_outputs_and_is_refused_with_its_gaps(lab, repository):
    root = repository({"fit.py": 'open("n.txt", "w").write("4")\n', "n.txt": "4"})
    lab.cli("rerun", root, "--engine", "local", "--no-sandbox", "--output", lab.home / "run.json")
    lab.cli("claim", "draft", "codecheck", lab.home / "run.json", "--output", root / "codecheck.yml")
    assert yaml.safe_load((root / "codecheck.yml").read_text())["manifest"] == [{"file": "n.txt"}]
    assert "placeholder" in lab.cli("validate", root / "codecheck.yml").out


def test_the_ledger_can_be_followed_and_cited(lab):
    report = lab.finished(title="A <b> & {c}")
    lab.release()
    write(lab.site, {".keep": ""})
    imprint = ("--publisher", "Example: Institute", "--url", "https://example.org/ledger", "--licence", "CC0-1.0")
    lab.cli("attempt", "ledger", lab.home / "attempts", "--output", lab.site, *imprint)
    entry = ElementTree.parse(lab.site / "feed.xml").find("{*}entry")
    assert entry.findtext("{*}title") == "A <b> & {c}: Reproduced"
    assert entry.find("{*}link").get("href").startswith("https://example.org/ledger/papers/")
    citation = yaml.safe_load((lab.site / "CITATION.cff").read_text())
    assert (citation["authors"], citation["license"]) == ([{"name": "Example: Institute"}], "CC0-1.0")
    page = next(lab.site.glob("papers/*.html")).read_text()
    assert all(each in page for each in (f"@misc{{attempt-{report['attempt']}", "not peer reviewed", "ledger/badges/"))
