"""Repositories that look pinned and are not, each beside its twin that is."""

import json

import pytest

from tests.checks.packages.conda_files import ADDRESSES, BUILDS, CODE, EXPLICIT, EXPORT, SPACK
from tests.support import only, places, statuses

MIRROR = "https://packagemanager.posit.co/cran/2023-03-15"
LIVE = "https://cloud.r-project.org"
PROFILE = {".Rprofile": f'options(repos = "{MIRROR}")\n'}


@pytest.mark.parametrize(
    ("command", "package", "in_step"),
    [
        ("samtools sort in.bam | gzip", "samtools", "pass"),
        ("featureCounts in.bam", "subread", "pass"),
        ("hisat2-build ref.fa", "hisat2", "pass"),
        ("liftOver in.bed", "ucsc-liftover", "pass"),
        ("samtools sort in.bam", "bcftools", "fail"),
        ("featureCounts in.bam", "samtools", "fail"),
        ("callpeaks in.bam", "samtools", "unknown"),
    ],
)
def test_a_steps_environment_must_hold_its_program(audited, command, package, in_step):
    rule = f"rule count:\n    output: 'n.txt'\n    conda: 'envs/count.yaml'\n    shell: '{command}'\n"
    report = audited({"Snakefile": rule, "envs/count.yaml": f"{EXPORT}  - {package}=2.0.1=h0_0\n"})
    assert statuses(report, "in-step") == [in_step]


@pytest.mark.parametrize(("code", "missing"), [("import six\n", []), ("import numpy\nimport six\n", ["plot.py:2"])])
def test_a_file_runs_in_one_environment_of_a_pixi_lock(audited, code, missing):
    six = "https://example.org/lab/noarch/six-1.16.0-h0_0.conda"
    environments = {"default": ADDRESSES, "plots": [six, *(each for each in ADDRESSES if "numpy" not in each)]}
    lock = {
        "version": 6,
        "environments": {
            name: {"packages": {"linux-64": [{"conda": each} for each in held]}} for name, held in environments.items()
        },
        "packages": [{"conda": each} for each in (*ADDRESSES, six)],
    }
    report = audited({**CODE, "plot.py": code, "pixi.lock": json.dumps(lock, indent=1)})
    assert places(report, "package-not-locked") == missing
    assert report.level == ("L0" if missing else "L1")


def test_an_export_as_json_locks(audited):
    export = {"channels": ["conda-forge"], "dependencies": [f"{name}={version}=h0_0" for name, version in BUILDS]}
    assert audited({**CODE, "environment.json": json.dumps(export, indent=2)}).level == "L1"


@pytest.mark.parametrize(("package", "level"), [("yaml", "L0"), ("pyyaml", "L1")])
def test_a_c_library_is_not_the_python_module_of_its_name(audited, package, level):
    assert audited({"fit.py": "import yaml\n", "environment.yml": f"{EXPORT}  - {package}=6.0.2=h0_0\n"}).level == level


@pytest.mark.parametrize(("asked", "level"), [("numpy<2", "L0"), ("numpy>=2", "L1")])
def test_a_rendered_conda_lock_answers_to_its_environment_file(audited, asked, level):
    files = {"conda-linux-64.lock": EXPLICIT, "environment.yml": f"dependencies:\n  - {asked}\n"}
    assert audited(CODE | files).level == level


@pytest.mark.parametrize(
    ("files", "level"),
    [
        ({".Rprofile": f'options(repos = c(a = "{MIRROR}", b = "{LIVE}"))\n'}, "L0"),
        ({".Rprofile": f'options(repos = "{MIRROR}")\noptions(repos = "{LIVE}")\n'}, "L0"),
        ({".Rprofile": f'options(repos = "{LIVE}")\noptions(repos = "{MIRROR}")\n'}, "L1"),
        ({"more.R": f'install.packages("brms", repos = "{LIVE}")\nlibrary(brms)\nbrm(y ~ x)\n'}, "L0"),
        ({"more.R": 'install.packages("brms")\nlibrary(brms)\nbrm(y ~ x)\n'}, "L1"),
        ({"more.R": "library(DESeq2)\n"}, "L0"),
        ({"DESCRIPTION": "Package: study\nImports: lme4\nRemotes: example-lab/lme4@main\n"}, "L0"),
        ({"DESCRIPTION": "Package: study\nImports: lme4\nRemotes: example-lab/lme4@<commit>\n"}, "L1"),
    ],
)
def test_a_snapshot_covers_only_what_comes_from_it(audited, files, level):
    assert audited({"fit.R": "library(lme4)\nlmer(y ~ x)\n", **PROFILE, **files}).level == level


@pytest.mark.parametrize(("archive", "level"), [("main.zip", "L0"), ("tally_1.2.tar.gz", "L1"), ("<commit>.zip", "L1")])
def test_an_renv_record_from_an_address_needs_a_fixed_one(audited, archive, level):
    record = {"Version": "1.2", "Source": "URL", "RemoteUrl": f"https://example.org/{archive}", "Requirements": []}
    assert (
        audited({"fit.R": "library(tally)\n", "renv.lock": json.dumps({"Packages": {"tally": record}})}).level == level
    )


@pytest.mark.parametrize(
    "files",
    [
        {"fit.py": "import importlib, sys\nimportlib.import_module(sys.argv[1])\n"},
        {"fit.R": 'x <- 1\nsource("https://example.org/helpers.R")\n'},
    ],
)
def test_code_that_loads_what_cannot_be_seen_is_not_free_of_packages(audited, files):
    report = audited(files)
    assert (report.level, places(report, "needs-unknown")) == ("L0", [f"{next(iter(files))}:2"])


def test_r_packages_that_python_loads_need_an_r_lock(audited):
    report = audited({"fit.py": "from rpy2.robjects.packages import importr\nimportr('lme4')\n"})
    assert ("lme4", "r") in [(package.name, package.language) for package in report.packages]


@pytest.mark.parametrize(("is_committed", "level"), [(True, "L1"), (False, "L0")])
def test_a_committed_wheel_pins_its_package(audited, is_committed, level):
    wheel = "wheels/numpy-2.2.1-py3-none-any.whl"
    assert audited({**CODE, "requirements.txt": f"./{wheel}\n", wheel: b"PK" if is_committed else None}).level == level


@pytest.mark.parametrize(
    ("files", "lines"),
    [
        ({"run.sh": "set -e\npython <<EOF\nx = 1\nimport scipy\nprint(x)\nEOF\n"}, ["run.sh:4"]),
        ({"run.sh": "Rscript -e 'library(lme4)\nx <- 1\nprint(x)'\n"}, ["run.sh:1"]),
        ({"run.sh": "python -c 'import torch; print(torch.__version__)'\n"}, []),
        ({"tests/run.sh": "python <<EOF\nx = 1\nimport scipy\nprint(x)\nEOF\n"}, []),
    ],
)
def test_code_inside_a_shell_script_is_named_where_no_lock_covers_it(audited, files, lines):
    report = audited(files, like=["python-l1"])
    assert (report.level, places(report, "inline-code-not-locked")) == ("L1", lines)
    assert ("uncovered-code" in report.qualifiers) == bool(lines)


@pytest.mark.parametrize("code", ["script: 'fit.R'", "shell: 'Rscript fit.R'"])
@pytest.mark.parametrize(("added", "level"), [("", "L0"), ("  - r-base=4.4.1=h0_0\n", "L1")])
def test_a_steps_environment_must_hold_its_interpreter(audited, code, added, level):
    rule = f"rule fit:\n    output: 'n.txt'\n    conda: 'envs/fit.yaml'\n    {code}\n"
    report = audited({"Snakefile": rule, "envs/fit.yaml": EXPORT + added, "fit.R": "print(1)\n"})
    assert report.level == level
    assert places(report, "step-packages-unknown") == ([] if added else ["Snakefile:1"])


@pytest.mark.parametrize(
    ("name", "lock", "level"),
    [
        ("study", {"environment.yml": EXPORT}, "L1"),
        ("study", {"conda-linux-64.lock": EXPLICIT}, "L1"),
        ("other", {"environment.yml": EXPORT}, "L0"),
        ("study", {"requirements.txt": "numpy==2.2.1\n"}, "L0"),
    ],
)
def test_an_environment_that_a_step_names_must_be_the_locked_one(audited, name, lock, level):
    rule = f"rule fit:\n    output: 'n.txt'\n    conda: '{name}'\n    script: 'fit.py'\n"
    assert audited({"Snakefile": rule, **CODE, **lock}).level == level


@pytest.mark.parametrize(("package", "complete"), [("jsonlite=1.8.9", "pass"), ("dplyr=1.1.4", "fail")])
def test_an_r_package_added_to_an_export_needs_its_dependencies(audited, package, complete):
    export = f"{EXPORT}  - r-base=4.4.1=h0_0\n  - r-{package}=r44_0\n"
    report = audited({"environment.yml": export, "fit.R": f"library({package.partition('=')[0]})\n"})
    assert statuses(report, "complete") == [complete]


@pytest.mark.parametrize(
    ("pins", "complete"),
    [
        ("networkx==3.4.2\n", "pass"),
        ("networkx[default]==3.4.2\n", "unknown"),
        ("networkx[default]==3.4.2\nnumpy==2.2.1\n    # via networkx\n", "pass"),
    ],
)
def test_what_an_extra_needs_is_unknown_in_a_typed_list(audited, pins, complete):
    assert statuses(audited({"fit.py": "import networkx\n", "requirements.txt": pins}), "complete") == [complete]


@pytest.mark.parametrize(("day", "locked"), [("2023-03-15", "pass"), ("2203-03-15", "fail")])
def test_a_date_that_is_yet_to_come_pins_nothing(audited, day, locked):
    report = audited({"fit.R": f'groundhog::groundhog.library("jsonlite", "{day}")\n'})
    assert statuses(report, "locked") == [locked]


MYST = "---\nkernelspec: {name: python3}\n---\n"
CELL = "```{code-cell} ipython3\n:tags: [hide-input]\n%matplotlib inline\nimport scipy\n```\n"


@pytest.mark.parametrize(
    ("text", "missing"),
    [
        (MYST + CELL, ["fit.md:7"]),
        (MYST + CELL.replace(":tags: [hide-input]", "---\ntags: [hide-input]\n---"), ["fit.md:9"]),
        (MYST + CELL.replace("hide-input", "skip-execution"), []),
        (f"{MYST}````md\n{CELL}````\n", []),
        (CELL, []),
    ],
)
def test_the_cells_of_a_myst_notebook_are_code(audited, text, missing):
    assert places(audited({"fit.md": text}, like=["python-l1"]), "package-not-locked") == missing


@pytest.mark.parametrize(
    ("text", "missing"),
    [
        ("<!--begin.rcode fit\nlibrary(lme4)\nend.rcode-->\n<p>@</p>\n", ["fit.Rhtml:2"]),
        ("<p><!--rinline lme4::lmer(y) --></p>\n", ["fit.Rhtml:1"]),
        ("<!--begin.rcode fit, eval=FALSE\nlibrary(lme4)\nend.rcode-->\n", []),
    ],
)
def test_the_chunks_of_an_html_document_are_code(audited, text, missing):
    assert places(audited({"fit.Rhtml": text}, like=["r-l1"]), "package-not-locked") == missing


@pytest.mark.parametrize(
    ("listing", "missing"),
    [
        ('strsplit("stats lme4", " ")[[1]]', ["fit.R:2"]),
        (r'unlist(strsplit("stats, lme4", ",\\s*"))', ["fit.R:2"]),
        ('strsplit("stats utils", " ")[[1]]', []),
        ('strsplit("owner/stats", "/")[[1]][2]', []),
        ('readLines("wanted.txt")', ["fit.R:2"]),
        ('scan("wanted.txt", what = "")', ["fit.R:2"]),
        ('readLines("absent.txt")', []),
    ],
)
def test_a_list_of_r_packages_is_followed_into_a_text(audited, listing, missing):
    code = f"wanted <- {listing}\nlapply(wanted, library, character.only = TRUE)\n"
    report = audited({"fit.R": code, "wanted.txt": "# models\nstats\n\nlme4\n"}, like=["r-l1"])
    assert places(report, "package-not-locked") == missing


@pytest.mark.parametrize(
    ("line", "level"),
    [
        ("@python examples/fit.py {{flags}}", "L0"),
        ("cd examples && python fit.py", "L0"),
        ("cat examples/fit.py", "L1"),
    ],
)
def test_shelved_code_that_a_justfile_runs_is_analysis_code(audited, line, level):
    files = {"justfile": f"all:\n    {line}\n", "examples/fit.py": "import scipy\n"}
    assert audited(files, like=["python-l1"]).level == level


@pytest.mark.parametrize("start", ["\xa0\xa0- ", "  -\xa0"])
def test_a_no_break_space_in_an_environment_file_is_named(audited, start):
    report = audited({"environment.yml": EXPORT.replace("  - ", start), **CODE})
    assert places(report, "lock-broken") == ["environment.yml:3"]
    assert "no-break space" in report.gate("locked").reason


@pytest.mark.parametrize(
    ("files", "offered"),
    [({"environment.yml": EXPORT, **CODE}, True), ({**SPACK, **CODE}, False), ({"fit.do": "regress y x\n"}, False)],
)
def test_fix_is_offered_only_where_it_can_write_a_dockerfile(audited, files, offered):
    assert ("reprolint fix" in only(audited(files), "no-environment").remedy) == offered
