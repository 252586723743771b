"""Code that the run takes from the web."""

import pytest

SCRIPT = "https://example.org/main/h.py"


@pytest.mark.parametrize(
    ("code", "status"),
    [
        ('source("https://example.org/main/h.R")', "unknown"),
        ('source_url("https://example.org/main/h.R")', "unknown"),
        ('download.file("https://example.org/main/h.R", "h.R"); source("h.R")', "unknown"),
        ('eval(parse(text = readLines("https://example.org/main/h.R")))', "unknown"),
        ('eval(parse("https://example.org/main/h.R"))', "unknown"),
        ('source(textConnection(readLines("https://example.org/main/h.R")))', "unknown"),
        ('eval(parse(text = readLines("https://example.org/main/formula.txt")))', "pass"),
        ('source("https://example.org/<commit>/h.R")', "pass"),
        ('source_url("https://example.org/main/h.R", sha1 = "<commit>")', "pass"),
        ('download.file("https://example.org/main/h.R", "h.R")', "pass"),
    ],
)
def test_a_script_from_the_web_must_be_fixed(audited, code, status):
    assert audited({"model.R": f"{code}\n"}, like=["r-l1"]).gate("in-step").status == status


@pytest.mark.parametrize("like", [["python-l1"], []])
@pytest.mark.parametrize(
    ("lines", "status"),
    [
        (f"curl -O {SCRIPT}\npython h.py", "unknown"),
        (f"mkdir tools\nwget -P tools {SCRIPT}\npython tools/h.py", "unknown"),
        (f"curl {SCRIPT} > other.py\npython other.py", "unknown"),
        (f"curl -s {SCRIPT} | python -", "unknown"),
        (f"curl -O {SCRIPT}\necho '<commit>  h.py' | sha1sum -c\npython h.py", "pass"),
        (f"curl -O {SCRIPT.replace('main', '<commit>')}\npython h.py", "pass"),
        (f"curl -O {SCRIPT}\necho '<commit>  a.csv' | sha1sum -c\npython h.py", "unknown"),
        (f"curl -O {SCRIPT}", "pass"),
        ("curl -O https://example.org/get-pip.py\npython get-pip.py", "pass"),
        ("curl -s https://example.org | python -", "pass"),
        ("curl -s https://example.org/main/rows.json | python fit.py", "pass"),
    ],
)
def test_so_must_one_that_a_shell_fetches(audited, lines, status, like):
    files = {"run.sh": f"{lines}\npython fit.py\n", "fit.py": "import numpy\n" if like else "print(1)\n"}
    assert audited(files, like=like).gate("in-step").status == status


def test_text_from_the_web_that_python_executes_is_not_followed(audited):
    code = f"from urllib.request import urlopen\nexec(urlopen('{SCRIPT}').read())\n"
    report = audited({"fit.py": code}, like=["python-l1"])
    assert (report.gate("in-step").status, report.preflight.status) == ("unknown", "unknown")
