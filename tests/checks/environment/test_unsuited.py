"""The recipe names the lock, and the lock does not serve there."""

import pytest

from tests.checks.environment.studies import JULIA
from tests.checks.packages.conda_files import CODE, CONDA_LOCK

INSTANTIATE = "WORKDIR /study\nCOPY . .\nRUN julia --project=. -e 'using Pkg; Pkg.instantiate()'\n"


@pytest.mark.parametrize(("platform", "level"), [("linux-64", "L2"), ("osx-arm64", "L1")])
def test_a_conda_lock_must_cover_linux(audited, platform, level):
    recipe = "FROM mambaorg/micromamba:2@<digest>\nCOPY . .\nRUN micromamba install -y -n base -f conda-lock.yml\n"
    files = CODE | {"conda-lock.yml": CONDA_LOCK.replace("linux-64", platform), "Dockerfile": recipe}
    assert audited(files).level == level


@pytest.mark.parametrize(("version", "level"), [("1.11.3", "L2"), ("1.12.1", "L1")])
def test_julia_reads_only_its_own_versions_manifest(audited, version, level):
    files = {name.replace("Manifest", "Manifest-v1.11"): text for name, text in JULIA.items()}
    assert audited(files | {"Dockerfile": f"FROM julia:{version}@<digest>\n{INSTANTIATE}"}).level == level


@pytest.mark.parametrize(("folder", "level"), [(".", "L2"), ("scripts", "L1")])
def test_the_analysis_must_run_in_the_project_that_is_locked(audited, folder, level):
    files = {
        "Dockerfile": f"FROM julia:1.11.3@<digest>\n{INSTANTIATE}",
        "scripts/Project.toml": JULIA["Project.toml"],
        "fit.jl": "using Pkg\nPkg.instantiate()\nusing Example\n",
        "run.sh": f"docker build -t study .\ndocker run study julia --project={folder} fit.jl\n",
    }
    assert audited(JULIA | files).level == level
