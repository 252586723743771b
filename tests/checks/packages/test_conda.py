import pytest

from tests.checks.packages.conda_files import (
    ADDRESSES,
    CODE,
    CONDA_LOCK,
    EXPLICIT,
    EXPORT,
    LIST,
    PIXI,
    SPACK,
    TYPED,
    pixi_lock,
    spack_lock,
)
from tests.support import L1_GATES, notebook, only, places, statuses

NO_BUILDS = EXPORT.replace("=h0_0", "")
PIP = "  - pip:\n"
UV_LOCK = 'version = 1\n[[package]]\nname = "numpy"\nversion = "2.2.1"\n'


@pytest.mark.parametrize(
    ("files", "platforms"),
    [
        ({"envs/gpu.yaml": EXPORT + "  - ld_impl_linux-64=2.43=h0\nprefix: /opt/envs/study\n"}, ("linux-64",)),
        ({"study.yml": NO_BUILDS}, ()),
        ({"environment.yml": EXPORT.replace("- ", "- conda-forge/linux-64::")}, ()),
        ({"environment.yml": EXPORT.replace("- numpy", "- conda-forge:numpy")}, ()),
        ({"environment.yml": EXPORT.encode("utf-16")}, ()),
        ({"environment.yml": EXPORT.replace("openssl", "vc").replace("libzlib", "vs2015_runtime")}, ("Windows",)),
        ({"requirements.txt": LIST}, ("linux-64",)),
        ({"packages.txt": f'List of packages in environment: "/opt/study"\n\n{LIST}'}, ("linux-64",)),
        ({"conda-linux-64.lock": EXPLICIT}, ("linux-64",)),
        ({"conda-lock.yml": CONDA_LOCK, "environment.yml": TYPED}, ("linux-64",)),
        ({"frozen.yml": CONDA_LOCK}, ("linux-64",)),
        (PIXI, ("linux-64",)),
        (SPACK, ("linux-debian12-zen2",)),
    ],
)
def test_each_form_locks_and_names_its_runtime_and_platforms(audited, files, platforms):
    report = audited({**CODE, **files})
    assert report.level == "L1"
    assert [(each.runtime, each.platforms) for each in report.artifacts] == [("3.12.8", platforms)]
    assert [(use.name, use.locked) for use in report.packages] == [("numpy", "2.2.1")]


@pytest.mark.parametrize(
    ("text", "rule", "line"),
    [
        (TYPED, "package-not-pinned", 3),
        ("dependencies:\n- python=3.12.8=h0\n- numpy==2.2.1\n", "dependencies-not-listed", 2),
        (NO_BUILDS.replace("2.2.1", "2.2"), "package-not-pinned", 4),
        (EXPORT + "  - tk=8.6=h0\n  - xarray=2025.1\n", "package-not-pinned", 9),
        (EXPORT.replace("python", "tk"), "dependencies-not-listed", 3),
        (EXPORT + "  - seaborn\n", "package-not-pinned", 8),
        (EXPORT + "  - sel(linux): jq\n", "package-not-pinned", 8),
        (EXPORT + PIP + "    - git+https://example.org/lab/tide.git@main\n", "package-not-pinned", 9),
        (EXPORT + PIP + "    - -r absent.txt\n", "lock-include-missing", 9),
        (EXPORT + PIP + "    - python-dateutil==2.9.0\n", "dependency-not-locked", 9),
        (EXPORT + "  - scikit-learn=1.6.0=h0\n", "dependency-not-locked", 8),
        (EXPORT + "  - install numpy first!\n", "lock-broken", 8),
        (EXPORT + "<<<<<<< HEAD\n", "lock-broken", 8),
    ],
)
def test_what_keeps_an_environment_file_from_locking(audited, text, rule, line):
    report = audited({**CODE, "environment.yml": text})
    assert report.level == "L0"
    assert f"environment.yml:{line}" in places(report, rule)


@pytest.mark.parametrize(
    ("module", "package", "level"),
    [
        ("torch", "pytorch=1.13.1=h0", "L1"),
        ("matplotlib.pyplot", "matplotlib-base=3.10.0=h0", "L1"),
        ("graphviz", "python-graphviz=0.20.3=h0", "L1"),
        ("graphviz", "graphviz=12.0.0=h0", "L0"),
        ("tide", "pip:\n    - git+https://example.org/lab/tide.git@<commit>", "L1"),
    ],
)
def test_conda_names_against_imports(audited, module, package, level):
    export = f"{EXPORT}  - python-dateutil=2.9.0=h0\n  - {package}\n"
    assert audited({"fit.py": f"import {module}\n", "environment.yml": export}).level == level


def test_one_export_serves_both_languages(audited):
    files = {**CODE, "environment.yml": EXPORT + "  - r-base=4.4.2=h0\n  - r-data.table=1.16.4=h0\n  - r-r6=2.5.1=h0\n"}
    assert audited({**files, "a.R": "library(data.table)\nlibrary(R6)\n"}).level == "L1"
    assert places(audited({**files, "a.R": "library(numpy)\n"}), "package-not-locked") == ["a.R:1"]
    assert places(audited({**files, "environment.yml": EXPORT, "a.R": "library(R6)\n"}), "lock-missing") == ["a.R:1"]


def test_a_list_that_only_brings_python_is_judged_by_its_pip_lines(audited):
    head = "dependencies:\n  - python=3.12\n  - pip\n" + PIP
    assert audited({**CODE, "environment.yml": head + "    - numpy==2.2.1\n"}).level == "L1"
    report = audited({**CODE, "environment.yml": head + "    - numpy==2.2.1\n    - pandas==2.2.3\n"})
    assert statuses(report, *L1_GATES) == ["pass", "fail", "pass"]


def test_other_yaml_is_no_lock_and_no_problem(audited):
    others = {
        "Chart.yaml": "dependencies:\n- name: redis\n",
        "roles.yml": "dependencies: [common]\n",
        "bad.yml": "a: [",
    }
    report = audited(others, like=["python-l1"])
    assert (report.level, report.qualifiers) == ("L1", ())
    assert not [each for each in report.findings if each.location and each.location.path in others]


@pytest.mark.parametrize(
    ("files", "rule", "place"),
    [
        ({**PIXI, "pixi.toml": '[dependencies]\nnumpy = "1.26.*"\n'}, "lock-out-of-date", "pixi.toml:2"),
        ({**PIXI, "pixi.toml": '[pypi-dependencies]\ntqdm = "*"\n'}, "package-not-locked", "pixi.toml:2"),
        (
            {**PIXI, "pixi.toml": '[feature.a.dependencies]\njq = "*"\n[environments]\nb = ["a"]\n'},
            "package-not-locked",
            "pixi.toml:2",
        ),
        (
            {"pixi.lock": pixi_lock(), "pyproject.toml": '[tool.pixi.dependencies]\npython = "<3.12"\n'},
            "lock-out-of-date",
            "pyproject.toml:2",
        ),
        ({"pixi.lock": pixi_lock("pypi: ../tide\n  name: tide")}, "package-not-pinned", "pixi.lock:19"),
        ({"pixi.lock": pixi_lock().rpartition("- conda")[0]}, "lock-broken", "pixi.lock:10"),
        (
            {"conda-lock.yml": CONDA_LOCK, "environment.yml": TYPED + "  - jq\n"},
            "package-not-locked",
            "environment.yml:5",
        ),
        ({**SPACK, "spack.yaml": "spack:\n  specs: [py-numpy@1.26]\n"}, "lock-out-of-date", "spack.yaml:2"),
        ({"spack.lock": spack_lock(py_numpy="main")}, "package-not-pinned", "spack.lock:4"),
        (
            {"requirements.txt": "numpy==2.2.1\n", "setup.py": 'A = ["numpy<2"]\nsetup(install_requires=A)\n'},
            "lock-out-of-date",
            "setup.py:1",
        ),
        (
            {
                "fit.py.lock": UV_LOCK,
                "fit.py": '# /// script\n# dependencies = [\n#   "rich",\n# ]\n# ///\nimport numpy\n',
            },
            "package-not-locked",
            "fit.py:3",
        ),
    ],
)
def test_a_solved_lock_against_its_manifest_and_sources(audited, files, rule, place):
    report = audited({**CODE, **files})
    assert (report.level, places(report, rule)) == ("L0", [place])


def test_pixi_needs_no_unused_feature_and_takes_names_from_the_lock(audited):
    record = "conda: https://example.org/lab/noarch/odd-name-1.0-0.conda\n  purls: [pkg:pypi/seaborn?source=mapping]"
    files = {"pixi.lock": pixi_lock(record), "pixi.toml": PIXI["pixi.toml"] + '[feature.a.dependencies]\njq = "*"\n'}
    assert audited({"fit.py": "import seaborn\n", **files}).level == "L1"


def test_spack_supplies_r(audited):
    lock = spack_lock(r="4.4.2", r_data_table="1.16.4")
    assert audited({"a.R": "library(data.table)\n", "spack.lock": lock}).level == "L1"


@pytest.mark.parametrize(
    ("files", "remedy"),
    [
        ({"pixi.toml": PIXI["pixi.toml"]}, "Run `pixi lock`, and commit pixi.lock."),
        (
            {"fit.py": '# /// script\n# dependencies = ["numpy==2.2.1"]\n# ///\nimport numpy\n'},
            "Run `uv lock --script fit.py`, and commit fit.py.lock.",
        ),
    ],
)
def test_a_manifest_alone_is_no_lock_and_names_its_tool(audited, files, remedy):
    assert only(audited({**CODE, **files}), "lock-missing").remedy == remedy


def test_the_typed_list_beside_an_export_is_no_fault(audited):
    report = audited({**CODE, "environment.yml": TYPED, "environment.lock.yml": EXPORT})
    assert report.level == "L1"
    assert not [each for each in report.findings if each.location and each.location.path == "environment.yml"]


def test_a_package_that_only_the_recipe_installs_is_not_locked(audited):
    recipe = "FROM condaforge/miniforge3\nRUN pip install tidefit==1.0\n"
    report = audited({"fit.py": "import tidefit\n", "environment.yml": EXPORT, "Dockerfile": recipe})
    assert [str(place) for place in only(report, "package-not-locked").related] == ["Dockerfile:2"]


@pytest.mark.parametrize(("listed", "level"), [("more.yml", "L0"), ("environment.yml", "L1")])
def test_a_notebook_that_updates_its_environment(audited, listed, level):
    files = {"environment.yml": EXPORT, "more.yml": "dependencies: [python, seaborn]\n"}
    assert audited({**files, "a.ipynb": notebook(f"!conda env update -f {listed}", "import numpy")}).level == level


@pytest.mark.parametrize("name", ["install.R", "postBuild"])
@pytest.mark.parametrize(("reference", "level"), [("main", "L0"), ("<commit>", "L1")])
def test_binders_date_does_not_cover_github(audited, name, reference, level):
    call = f'remotes::install_github("example-lab/tide@{reference}")'
    script = call if name == "install.R" else f"#!/bin/bash\nRscript -e '{call}'\n"
    files = {"a.R": "library(tide)\n", ".binder/runtime.txt": "r-4.4-2025-01-01\n", f".binder/{name}": script}
    assert audited(files).level == level


def test_yaml_that_quotes_an_explicit_list_is_no_lock(audited):
    report = audited({"notes.yaml": "example:\n  text: |\n    @EXPLICIT\n    address\n"}, like=["python-l1"])
    assert [finding.rule for finding in report.findings if finding.rule == "lock-broken"] == []


@pytest.mark.parametrize(("target", "level"), [("linux-64", "L0"), ("unix", "L0"), ("win-64", "L1")])
def test_what_pixi_asks_for_on_a_listed_platform_is_required(audited, target, level):
    manifest = f'[workspace]\nplatforms = ["linux-64"]\n[target.{target}.dependencies]\njq = "*"\n'
    assert audited({**CODE, **PIXI, "pixi.toml": manifest}).level == level


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("scipy  # [linux]", "fail"),
        ("sel(unix): scipy", "fail"),
        ("scipy  # [win]", "pass"),
        ("readline=*=*mkl", "fail"),
        ("readline=*=h0*", "pass"),
        ("bioconda::readline", "fail"),
        ("conda-forge::readline", "pass"),
        ("conda-forge/linux-64::readline", "pass"),
    ],
)
def test_the_lock_must_meet_selectors_builds_and_channels(audited, line, status):
    address = ADDRESSES[-1].replace("/lab/", "/conda-forge/")
    lock = CONDA_LOCK.replace("name: readline,", f"name: readline, url: '{address}',")
    files = {"conda-lock.yml": lock, "environment.yml": f"{TYPED}  - {line}\n"}
    assert audited(CODE | files).gate("in-step").status == status
