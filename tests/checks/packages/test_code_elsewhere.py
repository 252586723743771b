"""Code that needs packages, and is not in a script or notebook of the usual kinds."""

import pytest

from tests.support import only, places

SCIPY = 'python -c "import scipy.stats; print(scipy.stats.t(3).ppf(0.9))"'
LOOK = 'python -c "import scipy; print(scipy.__version__)"'


@pytest.mark.parametrize(
    ("files", "place"),
    [
        ({"run.sh": f"python fit.py\n{SCIPY} > results/t.txt"}, "run.sh:2"),
        ({"run.sh": "python - <<EOF\nimport scipy.stats\nscipy.stats.t(3)\nEOF"}, "run.sh:2"),
        ({"Makefile": f"results/t.txt:\n\t{SCIPY} > $@"}, "Makefile:2"),
        ({"justfile": f"tables:\n    {SCIPY}"}, "justfile:2"),
        ({"Taskfile.yml": f"tasks:\n  tables:\n    cmds:\n      - {SCIPY}"}, "Taskfile.yml:4"),
        ({"run.bat": f"@echo off\r\n{SCIPY}\r\n"}, "run.bat:2"),
        ({"run.sh": f"set -e\n{LOOK}\npython fit.py"}, "run.sh:2"),
        ({"t.ipy": "%time 1\nimport scipy"}, "t.ipy:2"),
        ({"t.pmd": "Text\n\n```python\nimport scipy\n```"}, "t.pmd:4"),
        ({"t.org": "* Fit\n#+begin_src python :results output\nimport scipy\n#+end_src"}, "t.org:3"),
        (
            {"t.md": "---\njupyter:\n  kernelspec:\n    language: python\n---\n```python\nimport scipy\n```"},
            "t.md:7",
        ),
        ({"t.jl": 'pyimport("scipy")'}, "t.jl:1"),
        ({"t.R": 'reticulate::py_run_string("import scipy")'}, "t.R:1"),
        ({"t.R": 'reticulate::py_require("scipy")'}, "t.R:1"),
    ],
)
def test_an_import_there_must_be_locked(audited, files, place):
    report = audited(files, like=["python-l1"])
    assert report.level == "L0"
    assert place in places(report, "package-not-locked")


@pytest.mark.parametrize(
    "files",
    [
        {"run.sh": 'python -c "import numpy; print(numpy.ones(3).sum())"'},
        {"run.sh": LOOK},
        {"run.sh": f"{LOOK} || echo absent\npython fit.py"},
        {"setup.sh": SCIPY},
        {"Makefile": f"check-env:\n\t{SCIPY}"},
        {"Makefile": "style:\n\tRscript -e 'styler::style_dir()'\nall:\n\tRscript -e 'devtools::document()'"},
        {"README.org": "#+begin_src python\nimport scipy\n#+end_src"},
        {"t.org": "#+begin_src python :results output :eval never\nimport scipy\n#+end_src"},
        {"t.md": "---\ntitle: Notes\n---\n```python\nimport scipy\n```"},
    ],
)
def test_chores_and_code_that_is_only_shown_cost_nothing(audited, files):
    assert audited(files, like=["python-l1"]).level == "L1"


@pytest.mark.parametrize(
    ("files", "place"),
    [
        ({"run.sh": "Rscript -e 'lme4::lmer(y ~ (1 | g), d)'"}, "run.sh:1"),
        ({".Rprofile": "options(digits = 3)\nlibrary(lme4)"}, ".Rprofile:2"),
        ({"m.cpp": "// [[Rcpp::depends(RcppEigen)]]\nint one() { return 1; }"}, "m.cpp:1"),
        ({"t.Rtex": "Text\n% begin.rcode\n% library(lme4)\n% end.rcode\n"}, "t.Rtex:3"),
        ({"t.Rpres": "Slide\n===\n```{r}\nlibrary(lme4)\n```"}, "t.Rpres:4"),
        (
            {"go.R": "ProjectTemplate::load.project()", "config/global.dcf": "load_libraries: TRUE\nlibraries: lme4"},
            "config/global.dcf:2",
        ),
    ],
)
def test_an_r_package_there_must_be_locked(audited, files, place):
    report = audited(files, like=["r-l1"])
    assert report.level == "L0"
    assert place in places(report, "package-not-locked")


@pytest.mark.parametrize("profile", ["if (interactive()) {\n  library(lme4)\n}", "library(devtools)"])
def test_what_a_profile_loads_for_the_console_costs_nothing(audited, profile):
    assert audited({".Rprofile": profile}, like=["r-l1"]).level == "L1"


@pytest.mark.parametrize(
    ("line", "level"),
    [("pip install -U numpy", "L0"), ("pip install numpy==1.26.4", "L0"), ("pip install -U pip", "L1")],
)
def test_a_script_that_installs_over_the_lock_before_the_analysis(audited, line, level):
    assert audited({"run.sh": f"{line}\npython fit.py"}, like=["python-l1"]).level == level


LINES = "total += step(1);\n" * 20


@pytest.mark.parametrize(
    ("files", "level"),
    [
        ({"simulate.js": "const fs = require('fs');\n" + LINES}, "L0"),
        ({"simulate.ts": "import { writeFileSync } from 'node:fs';\n" + LINES}, "L0"),
        ({"model.js": LINES, "run.sh": "node model.js"}, "L0"),
        ({"model.js": LINES, "main.js": "require('./model');\nconsole.log(1);"}, "L0"),
        ({"map.js": "var image = ee.Image('srtm');\n" + LINES}, "L0"),
        ({"page.js": "document.title = 1;\nconsole.log(1);\n" + LINES}, "L1"),
        ({"server.js": "const fs = require('fs');\nconst express = require('express');\n" + LINES}, "L1"),
        ({"static/tool.js": "const fs = require('fs');\n" + LINES}, "L1"),
        ({"model.slim": "initialize() {\n" + LINES}, "L0"),
        ({"view.slim": "doctype html\n" + LINES}, "L1"),
        ({"filter.lua": LINES}, "L1"),
    ],
)
def test_a_study_mostly_in_another_language_stays_at_l0(audited, files, level):
    assert audited(files, like=["python-l1"]).level == level


@pytest.mark.parametrize(
    ("files", "warns"),
    [
        ({"run.sh": "samtools index a.bam"}, True),
        ({"run.sh": "samtools index a.bam", "Dockerfile": "FROM debian:12\nRUN apt-get install samtools"}, False),
        ({"install.sh": "samtools --version"}, False),
        ({"run.sh": "jq . a.json"}, False),
    ],
)
def test_a_scientific_program_that_nothing_holds_only_warns(audited, files, warns):
    report = audited(files, like=["python-l1"])
    assert (report.level, bool(places(report, "program-not-locked"))) == ("L1", warns)


def test_an_extra_needs_its_packages_in_the_list(audited):
    pins = "numpy==2.2.1\npsycopg[binary]==3.2.3\ntyping-extensions==4.12.2\n"
    report = audited({"requirements.txt": pins}, like=["python-l1"])
    assert report.level == "L0"
    assert "psycopg[binary] needs psycopg-binary" in only(report, "dependency-not-locked").message
    mended = audited({"requirements.txt": pins + "psycopg-binary==3.2.3\n"}, like=["python-l1"])
    assert places(mended, "dependency-not-locked") == []


def test_an_extra_that_is_not_known_leaves_a_list_in_doubt(audited):
    report = audited({"requirements.txt": "numpy[more]==2.2.1\n"}, like=["python-l1"])
    assert report.gate("complete").status == "unknown"


def test_a_script_that_only_writes_the_environment_and_its_workflow_is_no_analysis(audited):
    files = {"define_env.R": 'library(rix)\nrix(r_ver = "4.3.1")\ntar_nix_ga()\n'}
    report = audited(files, like=["r-l1"], links={".#define_env.R": "lab@host.1234"})
    assert (report.level, report.qualifiers) == ("L1", ())


def test_constraints_on_the_line_of_an_editable_package_are_ignored_as_pip_ignores_them(audited):
    files = {"requirements.txt": "numpy\n-c pins.txt -e .\n", "pins.txt": "numpy==2.2.1\n"}
    report = audited(files, like=["python-l1"])
    assert (places(report, "lock-include-missing"), places(report, "package-not-pinned")) == (
        [],
        ["requirements.txt:1"],
    )


def test_of_the_files_that_no_lock_governs_the_uppermost_is_named(audited):
    files = {"a/b/c.py": "import scipy", "train.py": "import torch", "d/e.py": "import numpy"}
    assert places(audited(files | {"d/requirements.txt": "numpy==2.2.1"}), "lock-missing") == ["train.py:1"]


def test_r_code_that_python_hands_to_rscript_needs_an_r_lock(audited):
    code = "import subprocess\nsubprocess.run(['Rscript', '-e', 'library(lme4); lmer(y ~ x)'])\n"
    assert audited({"more.py": code}, like=["python-l1"]).level == "L0"


def test_an_upgrade_in_a_sourced_helper_counts(audited):
    files = {"run_all.sh": ". ./common.sh\nget\npython fit.py\n", "common.sh": "get() {\n  pip install -U numpy\n}\n"}
    assert places(audited(files, like=["python-l1"]), "install-overrides-lock") == ["common.sh:2"]


@pytest.mark.parametrize(("first", "level"), [("", "L1"), ("source('install.R')\n", "L0")])
def test_the_script_that_an_image_installs_with_is_no_analysis(audited, first, level):
    files = {
        "Dockerfile": "FROM rocker/r-ver:4.4.2\nCOPY . .\nRUN Rscript install.R\n",
        "install.R": "install.packages('jsonlite')\njsonlite::fromJSON('renv.lock')\nrenv::restore()\n",
        "more.R": f"{first}print(1)\n",
    }
    assert audited(files, like=["r-l1"]).level == level


def test_an_install_script_that_also_analyses_stays_analysis(audited):
    recipe = "FROM rocker/r-ver:4.4.2\nCOPY . .\nRUN Rscript install.R\n"
    code = "install.packages('renv')\nrenv::restore()\nlibrary(lme4)\nlmer(y ~ x)\n"
    assert audited({"Dockerfile": recipe, "install.R": code}, like=["r-l1"]).level == "L0"


def test_another_language_that_a_helper_starts_needs_its_lock(audited):
    helper = "import subprocess\ndef r(code):\n    subprocess.run(['Rscript', '-e', code])\n"
    files = {"helper.py": helper, "more.py": "from helper import r\nr('library(lme4); lmer(y ~ x)')\n"}
    assert audited(files, like=["python-l1"]).level == "L0"


@pytest.mark.parametrize(("module", "needs_python"), [("sklearn", True), ("json", False)])
def test_so_does_a_module_that_a_helper_imports(audited, module, needs_python):
    files = {"h.R": "py <- function(name) reticulate::import(name)\n", "go.R": f"source('h.R')\npy('{module}')\n"}
    assert (
        "python" in {each.language for each in audited(files).findings if each.rule == "lock-missing"}
    ) == needs_python


@pytest.mark.parametrize(
    "files",
    [
        {"_targets_packages.R": "# Generated by targets::tar_renv()\nlibrary(bs4Dash)\n"},
        {"env.R": "rix::rix(r_ver = '4.4.2', project_path = here::here())\n"},
    ],
)
def test_what_only_feeds_the_environment_needs_no_lock(audited, files):
    assert audited(files, like=["r-l1"]).level == "L1"
