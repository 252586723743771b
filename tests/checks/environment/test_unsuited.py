"""The recipe names the lock, and the lock does not serve there."""

import pytest

from tests.checks.environment.studies import JULIA, RESTORE, ROCKER, STUDY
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


@pytest.mark.parametrize(
    ("files", "level"),
    [
        ({"renv/profile": "paper\n"}, "L2"),
        ({".Rprofile": 'Sys.setenv(RENV_PROFILE = "paper")\n'}, "L2"),
        ({}, "L1"),
    ],
)
def test_renv_restores_the_lock_of_its_profile(audited, files, level):
    lock = '{"Packages": {"digest": {"Package": "digest", "Version": "0.6.37", "Requirements": []}}}'
    study = {"fit.R": "library(digest)\n", "renv/profiles/paper/renv.lock": lock}
    assert audited(study | files | {"Dockerfile": f"{ROCKER}COPY . .\nRUN {RESTORE}"}).level == level


@pytest.mark.parametrize(("profile", "level"), [("default", "L2"), ("draft", "L1")])
def test_a_profile_that_an_earlier_step_activates_still_holds(audited, profile, level):
    lock = '{"Packages": {"digest": {"Package": "digest", "Version": "0.6.37", "Requirements": []}}}'
    recipe = f"{ROCKER}COPY . .\nRUN R -e \"renv::activate(profile = '{profile}')\"\nRUN {RESTORE}"
    assert audited({"fit.R": "library(digest)\n", "renv.lock": lock, "Dockerfile": recipe}).level == level


@pytest.mark.parametrize(("mounted", "level"), [("/home/jovyan/work", "L2"), ("/home/jovyan", "L1")])
def test_a_jupyter_image_starts_in_its_users_home(audited, mounted, level):
    recipe = "FROM jupyter/base-notebook@<digest>\nCOPY . ${HOME}\nRUN pip install --user -r requirements.txt\n"
    script = f'docker build -t study .\ndocker run -v "$PWD":{mounted} -w {mounted} study python fit.py\n'
    assert audited(STUDY | {"Dockerfile": recipe, "run.sh": script}).level == level


@pytest.mark.parametrize("folder", ["study", "~/study"])
def test_su_logs_in_at_the_users_home(audited, folder):
    install = f'RUN su - lab -c "cd {folder} && pip install --user -r requirements.txt"\n'
    recipe = f"FROM python:3.12@<digest>\nCOPY . /home/lab/study\n{install}USER lab\n"
    assert audited(STUDY | {"Dockerfile": recipe}).level == "L2"


def test_su_logs_in_at_the_home_that_the_recipe_gives(audited):
    install = 'RUN useradd -d /study lab\nRUN su - lab -c "pip install --user -r requirements.txt"\n'
    recipe = f"FROM python:3.12@<digest>\nCOPY . /study\n{install}USER lab\n"
    assert audited(STUDY | {"Dockerfile": recipe}).level == "L2"


@pytest.mark.parametrize("home", ["${HOME}", "/home/rstudio", "/home/jovyan"])
def test_binders_r_image_has_had_two_users(audited, home):
    lock = '{"Packages": {"digest": {"Package": "digest", "Version": "0.6.37", "Requirements": []}}}'
    recipe = f"FROM rocker/binder:4.4.2@<digest>\nCOPY . {home}\nRUN {RESTORE}"
    assert audited({"fit.R": "library(digest)\n", "renv.lock": lock, "Dockerfile": recipe}).level == "L2"


@pytest.mark.parametrize(
    ("category", "line", "level"),
    [
        ("dev", "conda-lock install", "L2"),
        ("dev", "conda-lock install --no-dev", "L1"),
        ("main", "conda-lock install --no-dev", "L2"),
        ("plots", "conda-lock install", "L1"),
        ("plots", "conda-lock install -E plots", "L2"),
        ("dev", "micromamba install -y -n base -f conda-lock.yml", "L1"),
        ("dev", "micromamba install -y -n base --category main --category dev -f conda-lock.yml", "L2"),
    ],
)
def test_the_category_of_a_conda_lock_must_be_asked_for(audited, category, line, level):
    lock = CONDA_LOCK.replace("name: numpy,", f"name: numpy, category: {category},")
    recipe = f"FROM mambaorg/micromamba:2@<digest>\nCOPY . .\nRUN {line}\n"
    assert audited(CODE | {"conda-lock.yml": lock, "Dockerfile": recipe}).level == level


@pytest.mark.parametrize(("removed", "status"), [("Manifest.toml", "unknown"), ("notes.txt", "pass")])
def test_a_script_may_remove_the_lock_before_it_restores(audited, removed, status):
    files = {
        "Dockerfile": "FROM julia:1.11.3@<digest>\nWORKDIR /study\nCOPY . .\nRUN julia --project=. setup.jl\n",
        "setup.jl": f'using Pkg\nrm("{removed}", force=true)\nPkg.instantiate()\n',
    }
    assert audited(JULIA | files).gate("restores").status == status


@pytest.mark.parametrize(
    ("script", "step", "level"),
    [
        ("anova.R", "", "L1"),
        ("anova.R", "RUN apt-get install -y r-base\n", "L2"),
        ("anova.R", "RUN apt-get install -y r-recommended\n", "L2"),
        ("anova.do", "", "L1"),
        ("anova.jl", "", "L1"),
        ("anova.jl", "RUN curl -L https://example.org/julia-1.11.3-linux-x86_64.tar.gz | tar xz\n", "L2"),
    ],
)
def test_a_language_that_needs_no_package_still_needs_its_interpreter(audited, script, step, level):
    recipe = f"FROM python:3.12.8-slim@<digest>\n{step}COPY . .\nRUN pip install -r requirements.txt\n"
    code = "summarize x\n" if script.endswith(".do") else "print(1)\n"
    assert audited({script: code, "Dockerfile": recipe}, like=["python-l1"]).level == level


@pytest.mark.parametrize(
    ("copied", "ignored", "level"), [(".", "", "L2"), (".", "ado/", "L1"), ("main.do", "", "L1"), ("", "", "L2")]
)
def test_an_image_that_takes_the_do_files_takes_their_commands(audited, copied, ignored, level):
    files = {"main.do": 'adopath ++ "ado"\nwinsor2 x\n', "ado/w/winsor2.ado": "program winsor2\nend\n"}
    recipe = "FROM dataeditors/stata18@<digest>\n" + f"COPY {copied} .\n" * bool(copied)
    assert audited(files | {"Dockerfile": recipe, ".dockerignore": ignored}).level == level
