"""Locks from what is at hand, and for R, conda and Stata. Each is then restored by `--verify`, where that can run."""

import json
import subprocess

import pytest

from tests.fix.channels import conda_channel, packed, r_package
from tests.fix.servers import wheel
from tests.fix.studies import PYTHON_STUDY, committed, contents
from tests.support import needs, write

RECONSTRUCTED = ("L1", ("reconstructed-lock",))
SIX = {"fit.py": "import six\nopen('v.txt', 'w').write(six.VERSION)\n", "v.txt": "old"}
SIX["environment.yml"] = "channels: [conda-forge]\ndependencies:\n  - python=3.12\n  - six\n"
R_STUDY = {"fit.R": 'writeLines(format(heights::middle(1:2)), "m.txt")\n', "m.txt": "1.5\n"}


def grade(root):
    report = committed(root)
    return report.level, report.qualifiers


def environment(**versions):
    site = ".venv/lib/python3.11/site-packages"
    return {f"{site}/{name}-{v}.dist-info/METADATA": f"Name: {name}\nVersion: {v}\n" for name, v in versions.items()}


def test_the_authors_own_versions_come_first(repository, fix):
    root = repository(PYTHON_STUDY | {".gitignore": ".venv\n"}, uncommitted=environment(tabulate="3.0", unused="1"))
    assert "for Python 3.11, as they are installed here" in fix(root, "--only", "lock").said
    lock = (root / "requirements.txt").read_text()
    assert ("tabulate==3.0" in lock, "unused" in lock, grade(root)) == (True, False, RECONSTRUCTED)


def test_a_package_that_the_author_took_from_git_is_not_taken_from_the_index(repository, fix):
    held = environment(tabulate="3.0")
    held[next(iter(held)).replace("METADATA", "direct_url.json")] = '{"url": "https://example.org/t", "vcs_info": {}}'
    root = repository(PYTHON_STUDY | {".gitignore": ".venv\n"}, uncommitted=held)
    assert "tabulate is left out of the lock" in fix(root, "--only", "lock").said
    assert not (root / "requirements.txt").exists()


@pytest.mark.parametrize(
    ("needs", "is_locked"), [({"emcee.egg-info/requires.txt": "wcwidth\n[x]\nnumpy\n"}, True), ({}, False)]
)
def test_a_package_with_no_wheel_is_locked_from_its_metadata(repository, fix, index, needs, is_locked):
    files = {"PKG-INFO": "Metadata-Version: 1.1\nName: emcee\n", "setup.py": "raise SystemExit(1)\n", **needs}
    for day, version in (("2020-01-01", "0.0.1"), ("2025-01-01", "0.0.2")):
        index.publish(day, f"emcee-{version}.tar.gz", packed({f"emcee/{name}": text for name, text in files.items()}))
    done = fix(root := repository({"fit.py": "import emcee\n"}), "--only", "lock")
    assert (root / "requirements.txt").exists() == is_locked, done.said
    if is_locked:
        assert (root / "requirements.txt").read_text().endswith("emcee==0.0.1\nwcwidth==0.1\n")


def test_no_old_version_is_taken_for_the_sake_of_its_wheels(repository, fix, index):
    index.publish("2019-01-01", *wheel("emcee", "1.0", ""))
    index.publish("2022-01-01", *wheel("emcee", "3.0", "", ["plain"]))
    index.publish("2020-01-01", "plain-1.tar.gz", packed({"plain/plain.egg-info/SOURCES.txt": "setup.py"}))
    fix(root := repository({"fit.py": "import emcee\n"}), "--only", "lock")
    assert (root / "requirements.txt").read_text().endswith("emcee==3.0\nplain==1\n")


@needs("bwrap")
@pytest.mark.parametrize(("change", "told"), [({}, "reproduced: 1 of 1"), ({"results/mean.csv": "3,40\n"}, "differs")])
def test_verify_writes_only_what_gave_the_results_again(repository, fix, change, told):
    before = contents(root := repository(PYTHON_STUDY | change))
    done = fix(root, "--only", "lock", "--verify")
    assert (told in done.said, done.status, contents(root) == before) == (True, bool(change), bool(change)), done.said


@needs("Rscript", "bwrap")
def test_r_from_the_snapshot_of_the_last_commit(repository, fix, index):
    contrib = "cran/2024-06-01/src/contrib"
    listing = "Package: heights\nVersion: 1.0\nImports: stats,\n  units2\n\nPackage: units2\nVersion: 1.0\n"
    index.files |= {f"{contrib}/PACKAGES": listing.encode(), f"{contrib}/units2_1.0.tar.gz": r_package("units2")}
    index.files |= {f"{contrib}/heights_1.0.tar.gz": r_package(more="Imports: stats, units2\n")}
    root = repository(R_STUDY)
    assert ("`reprolint fix --online` takes" in fix(root, "--only", "lock").said, index.calls) == (True, [])
    done = fix(root, "--only", "lock", "--online", "--verify")
    assert ("reproduced: 1 of 1" in done.said, grade(root)) == (True, RECONSTRUCTED), done.said
    assert list(json.loads((root / "renv.lock").read_text())["Packages"]) == ["heights", "units2"]


@needs("Rscript")
@pytest.mark.parametrize(("origin", "is_locked"), [("Repository: CRAN\n", True), ("", False)])
def test_r_from_the_installed_library(repository, fix, tmp_path, monkeypatch, origin, is_locked):
    write(tmp_path, {"heights.tar.gz": r_package(more=origin), "library/.keep": ""})
    monkeypatch.setenv("R_LIBS", str(tmp_path / "library"))
    subprocess.run(["R", "CMD", "INSTALL", "heights.tar.gz"], cwd=tmp_path, check=True, capture_output=True)
    fix(root := repository(R_STUDY | {".Rprofile": 'file.create("ran")\n'}), "--only", "lock")
    assert (grade(root) == RECONSTRUCTED, (root / "ran").exists()) == (is_locked, False)


@needs("micromamba")
def test_a_typed_conda_list_is_solved_as_of_the_last_commit(repository, fix, index):
    index.files |= conda_channel()
    done = fix(root := repository(SIX), "--only", "lock")
    assert ("six=1.16.0=0" in (root / "environment.lock.yml").read_text(), grade(root)) == (True, RECONSTRUCTED), (
        done.said
    )
    assert "Nothing to change" in fix(root, "--only", "lock").said


def test_what_a_conda_export_lacks_is_added_and_nothing_moves(repository, fix):
    export = "dependencies:\n  - openssl=3.2.0=0\n  - python=3.12.1=0\n  - zlib=1.3=0\n  - example-cells=0.0.5=0\n"
    fix(root := repository(PYTHON_STUDY | {"environment.yml": export}), "--only", "lock")
    assert (
        (root / "environment.lock.yml")
        .read_text()
        .endswith("- example-cells=0.0.5=0\n- pip\n- pip:\n  - tabulate==2.0\n")
    )
    assert grade(root) == RECONSTRUCTED


def test_stata_commands_are_copied_with_what_they_need(repository, fix, tmp_path):
    packages = {
        "reghdfe": ["r/reghdfe.ado", "r/reghdfe.sthlp"],
        "ftools": ["f/ftools.ado", "l/lftools.mlib"],
        "other": ["o/other.ado"],
    }
    record = "".join(
        f"S x\nN {name}.pkg\nd about\n{''.join(f'f {f}{chr(10)}' for f in files)}e\n"
        for name, files in packages.items()
    )
    write(
        tmp_path / "home/ado/plus",
        {"stata.trk": record} | {f: "*! 6\nprogram x\nend\n" for files in packages.values() for f in files},
    )
    done = fix(root := repository({"main.do": "clear all\nreghdfe y x, absorb(id)\n"}), "--only", "lock")
    assert sorted(path.name for path in root.glob("ado/plus/*/*")) == [
        "ftools.ado",
        "lftools.mlib",
        "reghdfe.ado",
        "reghdfe.sthlp",
    ], done.said
    assert (
        (root / "main.do").read_text().startswith('clear all\nadopath ++ "`c(pwd)\'/ado/plus"\nmata: mata mlib index\n')
    )
    assert (grade(root), "Nothing to change" in fix(root, "--only", "lock").said) == (("L1", ()), True)
