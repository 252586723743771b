import json
import re
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from msgspec.structs import replace

from reprolint.ladder import settled
from reprolint.model.location import Location
from reprolint.model.results import Finding
from reprolint.render import FORMATS, LIST_FORMATS, Style, render, render_findings
from reprolint.render.escaping import markdown_prose
from tests.support import commit

SARIF = json.loads((Path(__file__).parent / "sarif" / "sarif-schema-2.1.0.json").read_text(encoding="utf-8"))
WAIVED = {"plot.py": "import scipy  # reprolint: ignore[package-not-locked] optional plot\n"}
HOSTILE = "::error::a\n::stop-commands::b ##[error]c <img src=x> [d](e) `|` @lab #1 100%0A, {0}"
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def sarif_run(text):
    document = json.loads(text)
    jsonschema.Draft4Validator(SARIF).validate(document)
    [run] = document["runs"]
    rules = run["tool"]["driver"]["rules"]
    for result in run["results"]:
        rule = rules[result["ruleIndex"]]
        assert rule["id"] == result["ruleId"]
        assert all(0 < len(rule[key]["text"]) <= 1024 for key in ("shortDescription", "fullDescription", "help"))
        assert result["locations"][0]["physicalLocation"]["region"]["startLine"] >= 1
    fingerprints = [result["partialFingerprints"] for result in run["results"]]
    assert all(list(each) == ["reprolintFinding/v1"] for each in fingerprints)
    assert len({each["reprolintFinding/v1"] for each in fingerprints}) == len(fingerprints)
    return run


@pytest.mark.parametrize("format", FORMATS)
def test_level_qualifiers_and_waivers_are_in_every_format(repository, cli, format):
    out = " ".join(cli(repository(WAIVED, like=["python-l1"]), "--format", format).out.split())
    assert all(words in out for words in ("L1", "waived", "ignore package-not-locked", "optional plot"))


def test_paths_start_at_the_root_and_what_has_no_file_goes_to_the_readme(repository, cli):
    root = repository({"my part/a b.py": "import scipy\n", "my part/README.md": "# Part\n"}, remote=False) / "my part"
    results = sarif_run(cli(root, "--format", "sarif").out)["results"]
    uris = {each["ruleId"]: each["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] for each in results}
    assert uris["no-remote"] == "my%20part/README.md"
    assert set(uris.values()) == {"my%20part/README.md", "my%20part/a%20b.py"}
    issues = json.loads(cli(root, "--format", "gitlab").out)
    assert {issue["location"]["path"] for issue in issues} == {"my part/README.md", "my part/a b.py"}
    assert "::notice file=my part/a b.py,line=1,title=reprolint " in cli(root, "--format", "github").out


def test_fingerprints_survive_moved_lines(repository, cli):
    root = repository({"plot.py": "import scipy\nimport seaborn\n"}, like=["python-l1"])
    before = json.loads(cli(root, "--format", "gitlab").out)
    commit(root, {"plot.py": "\n\nimport seaborn\nimport scipy\n"})
    after = json.loads(cli(root, "--format", "gitlab").out)
    assert before != after
    names = [{issue["fingerprint"]: issue["description"] for issue in issues} for issues in (before, after)]
    assert names[0] == names[1]
    assert len(names[0]) == len(before)


@pytest.mark.parametrize("format", FORMATS)
def test_names_and_messages_stay_text(audited, format):
    report = audited(WAIVED, like=["python-l1"])
    hostile = Finding("no-remote", HOSTILE, Location(HOSTILE, 1), HOSTILE)
    report = replace(
        report,
        subject=replace(report.subject, name=HOSTILE),
        gates=tuple(replace(gate, reason=HOSTILE) for gate in report.gates),
        waivers=(replace(report.waivers[0], reason=HOSTILE),),
        findings=settled([hostile]),
    )
    out = render(report, format, Style(verbose=True))
    commands = [line for line in out.splitlines() if line.lstrip().startswith("::")]
    assert "##[" not in out
    assert len(commands) == (3 if format == "github" else 0)
    for command in commands:
        assert re.fullmatch(r"::(notice|warning) (file=[^:,]+,line=1,)?title=[^:,]+::.*", command)
        assert "%0A" not in command
    if format == "json":
        assert json.loads(out)["findings"][0]["message"] == HOSTILE
    if format == "sarif":
        assert r"\[d\](e)" in sarif_run(out)["results"][0]["message"]["text"]
    if format == "markdown":
        html = re.sub(r"<code>.*?</code>", "", MARKDOWN.render(out))
        assert not re.search(r'<img|href="e"|@lab|#1', html)
        assert html.count("<td>") == 3 * (4 + 12 + 9)


@given(st.lists(st.sampled_from([*"`\\|<>*_[]()!&~#-+1. a\n", "<b>", "``", "](x)"])).map("".join))
def test_any_text_renders_as_itself(text):
    html = MARKDOWN.render(f"- {markdown_prose(text)}\n\n| a |\n| --- |\n| {markdown_prose(text)} |")
    tags = [tag for tag in re.findall(r"<(\w+)", html) if tag != "code"]
    assert tags == ["ul", "li", "table", "thead", "tr", "th", "tbody", "tr", "td"]


def test_markdown_fits_a_comment_and_counts_what_it_leaves_out(audited):
    many = [Finding("no-remote", "界*" * 900, Location(f"{number}{'é' * 900}.py", 1)) for number in range(2000)]
    out = render(replace(audited(like=["python-l1"]), findings=settled(many)), "markdown", Style())
    assert len(out.encode()) <= 60_000
    assert (
        out.count("  - [`") + out.count("  - `") + int(re.search(r"and ([\d,]+) more", out)[1].replace(",", "")) == 2000
    )


@pytest.mark.parametrize("format", LIST_FORMATS)
def test_findings_without_a_level(format):
    findings = settled([Finding("no-remote", "it is lost", Location("claim.json", 4), pointer="/source")] * 2)
    out = render_findings(findings, format, title="1 record", prefix="records/")
    assert all(words in out for words in ("claim.json", "/source", "it is lost"))
    assert "L0" not in out
    if format == "sarif":
        assert len(sarif_run(out)["results"]) == 2
        assert sarif_run(render_findings([], format, title="1 record"))["results"] == []


def test_markdown_fits_even_when_escapes_swell_every_line(audited):
    report, long = audited(like=["python-l1"]), "@𠀀" * 400
    gates, layers = ([replace(each, reason=long) for each in items] for items in (report.gates, report.layers))
    out = render(replace(report, gates=tuple(gates), layers=tuple(layers)), "markdown", Style())
    assert len(out.encode()) <= 60_000
    assert "The rest does not fit" in out
