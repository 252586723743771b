import pytest

SCIPY = "import scipy\nscipy.show_config()\n"

ASIDE = {
    "vendored": {"third_party/lib/a.py": SCIPY},
    "virtual environment": {"myenv/pyvenv.cfg": "home = /usr\n", "myenv/bin/a.py": SCIPY},
    "checkpoint": {".ipynb_checkpoints/a.py": SCIPY},
    "tests folder": {"tests/helpers.py": SCIPY},
    "test beside the code": {"test_fit.py": "import scipy\ndef test_fit():\n    assert scipy\n"},
    "packaging": {"setup.py": "import scipy\nfrom setuptools import setup\nsetup()\n"},
    "CI helper": {".github/scripts/a.py": SCIPY},
    "documentation site": {"docs/conf.py": "", "docs/figures/a.py": SCIPY},
    "environment generator": {"make_env.R": 'library(rix)\nrix(date = "2025-01-14", r_pkgs = c("dplyr"))\n'},
    "shelved, run by a shelved script": {"_Old/a.py": SCIPY, "_Old/run.sh": "python a.py\n"},
    "tool with no suffix": {"ci/release": f"#!/usr/bin/python\n{SCIPY}", "bin/notes": SCIPY},
    "tests run by make": {"tests/test_a.py": SCIPY, "Makefile": "test:\n\tpytest tests/test_a.py\n"},
}
COUNTED = {
    "evaluation script named like a test": {"test_model.py": SCIPY},
    "setup of an experiment": {"setup.py": SCIPY},
    "report in docs": {"docs/figures.py": SCIPY},
    "shelved but imported": {"legacy/a.py": SCIPY, "main.py": "from legacy import a\n"},
    "vendored but imported": {"vendor/a.py": SCIPY, "main.py": "import vendor.a\n"},
    "shelved but run by make": {"examples/a.py": SCIPY, "Makefile": "all:\n\tpython examples/a.py\n"},
    "shelved but run by a script": {"demo/a.py": SCIPY, "run.sh": "cd demo && python a.py\n"},
    "shelved but run by code": {"demo/a.py": SCIPY, "main.py": "import os\nos.system('python demo/a.py')\n"},
    "shelved but run by DVC": {
        "demo/a.py": SCIPY,
        "dvc.yaml": "stages:\n  fit:\n    wdir: demo\n    cmd: python a.py\n",
    },
    "shelved but included in a document": {
        "notes/_fit.qmd": f"```{{python}}\n{SCIPY}```\n",
        "paper.qmd": "{{< include notes/_fit.qmd >}}\n",
    },
    "script with no suffix": {"bin/fit": f"#!/usr/bin/env python3\n{SCIPY}"},
    "only tests": {"fit.py": None, "tests/test_a.py": SCIPY},
    "only examples beside an empty package": {"fit.py": None, "study/__init__.py": "", "examples/a.py": SCIPY},
}


@pytest.mark.parametrize("files", ASIDE.values(), ids=ASIDE)
def test_code_outside_the_analysis_fails_no_gate(audited, files):
    assert audited(files, like=["python-l1"]).level == "L1"


@pytest.mark.parametrize("files", COUNTED.values(), ids=COUNTED)
def test_analysis_code_counts_wherever_it_lies(audited, files):
    assert audited(files, like=["python-l1"]).gate("in-step").status == "fail"


def test_sourcing_promotes_shelved_r_code(audited):
    files = {"old/model.R": "library(lme4)\n", "run.R": 'source("old/model.R")\n'}
    assert audited(files, like=["r-l1"]).gate("in-step").status == "fail"


@pytest.mark.parametrize(
    ("path", "others", "level"), [("tools/go", 0, "L0"), ("bin/go", 201, "L0"), ("tools/go", 201, "L1")]
)
@pytest.mark.parametrize("interpreter", ["/usr/bin/env python3", "/usr/bin/env -S uv run --script"])
def test_a_script_with_no_suffix_is_known_by_its_first_line(audited, interpreter, path, others, level):
    data = {f"data/part{number}": "1\n" for number in range(others)}
    assert audited({path: f"#!{interpreter}\nimport scipy\n", **data}, like=["python-l1"]).level == level
