"""The analysis must start where the lock was installed, and the packages must still be there."""

import textwrap

import pytest

from tests.checks.environment.studies import ACTIVATED, INSTALL, JULIA, POETRY, RESTORE, ROCKER, START, STUDY
from tests.support import places

UBUNTU = "FROM ubuntu:22.04@<digest>\nWORKDIR /study\nCOPY . .\nRUN apt-get install -y python3-pip python3.11\n"


@pytest.mark.parametrize(
    ("recipe", "level"),
    [
        (START + INSTALL + "CMD /usr/bin/python3 fit.py", "L1"),
        (START + "RUN /usr/bin/python3 -m pip install -r requirements.txt\nCMD python fit.py", "L1"),
        (START + INSTALL + "CMD python3.12 fit.py", "L2"),
        (START + INSTALL + "CMD /usr/local/bin/python3 fit.py", "L2"),
        (UBUNTU + INSTALL + "CMD python3.11 fit.py", "L1"),
        (UBUNTU + INSTALL + "CMD python3.10 fit.py", "L2"),
        (UBUNTU + INSTALL + "CMD /usr/bin/python3 fit.py", "L2"),
        (UBUNTU + "RUN python3.11 -m pip install -r requirements.txt\nCMD python3 fit.py", "L1"),
        (UBUNTU + "RUN python3.11 -m pip install -r requirements.txt\nCMD python3.11 fit.py", "L2"),
        (UBUNTU + INSTALL + "RUN ln -s /usr/bin/python3.11 /usr/bin/python\nCMD python fit.py", "L1"),
        (UBUNTU + "RUN ln -sf /usr/bin/python3.11 /usr/bin/python3\n" + INSTALL + "CMD python3.11 fit.py", "L2"),
        (
            UBUNTU
            + "RUN update-alternatives --install /usr/bin/python3 python3 /usr/bin/python3.11 1\n"
            + INSTALL
            + "CMD python3.11 fit.py",
            "L2",
        ),
        (UBUNTU + "RUN python3.11 get-pip.py\n" + INSTALL + "CMD python3.11 fit.py", "L2"),
        (START + "RUN pip install --user -r requirements.txt\nRUN useradd -m a\nUSER a\nCMD python fit.py", "L1"),
        (START + "RUN useradd -m a\nUSER a\nRUN pip install --user -r requirements.txt\nCMD python fit.py", "L2"),
        (START + INSTALL + "RUN pip install -U $(cat /etc/extra)", "L1"),
        (START + INSTALL + "RUN pip install -U $(list-outdated)", "L1"),
        (START + INSTALL + "RUN pip install -U -c requirements.txt $(list-outdated)", "L2"),
        (START + INSTALL + "RUN pip install pip-review && pip-review --auto", "L1"),
        (START + "RUN --mount=type=cache,target=/root/.cache/pip pip install -r requirements.txt", "L2"),
        (START + "RUN --mount=type=cache,target=/o pip install --target /o -r requirements.txt", "L1"),
    ],
)
def test_which_python_holds_the_lock(audit, recipe, level):
    assert audit(STUDY, {"Dockerfile": recipe}).level == level


@pytest.mark.parametrize(
    ("steps", "level"),
    [
        ("RUN poetry install\nCMD python fit.py", "L1"),
        ("RUN poetry install\nCMD poetry run python fit.py", "L2"),
        ("RUN poetry config virtualenvs.create false && poetry install\nCMD python fit.py", "L2"),
        ("ENV POETRY_VIRTUALENVS_CREATE=false\nRUN poetry install\nCMD python fit.py", "L2"),
        ("RUN poetry install --only=docs\nCMD poetry run python fit.py", "L1"),
    ],
)
def test_poetry_makes_an_environment_of_its_own(audit, steps, level):
    assert audit(POETRY, {"Dockerfile": f"{START}RUN pip install poetry==1.8.5\n{steps}"}).level == level


CACHED = "RUN --mount=type=cache,target=/root/.cache/R "


@pytest.mark.parametrize(
    ("steps", "level"),
    [
        (f"COPY . .\nRUN {RESTORE}CMD Rscript fit.R", "L2"),
        (f"COPY . .\nRUN {RESTORE}CMD Rscript --vanilla fit.R", "L1"),
        (f"COPY . .\nRUN {RESTORE}WORKDIR /\nCMD Rscript study/fit.R", "L1"),
        (f"COPY renv.lock .\nRUN {RESTORE}COPY . .\nCMD Rscript fit.R", "L1"),
        (f"COPY renv.lock .\nRUN {RESTORE}COPY fit.R .\nCMD Rscript fit.R", "L2"),
        (f"COPY renv.lock .\nRUN {RESTORE}COPY . .\nCMD Rscript --vanilla fit.R", "L2"),
        (f"COPY . .\n{CACHED}{RESTORE}CMD Rscript fit.R", "L1"),
        (f"COPY . .\nENV RENV_CONFIG_CACHE_SYMLINKS=FALSE\n{CACHED}{RESTORE}CMD Rscript fit.R", "L2"),
    ],
)
def test_which_r_library_holds_the_lock(audited, steps, level):
    assert audited({**ACTIVATED, "Dockerfile": ROCKER + steps}, like=["r-l1"]).level == level


@pytest.mark.parametrize(
    ("steps", "level"),
    [
        ("CMD julia fit.jl", "L1"),
        ("CMD julia --project fit.jl", "L2"),
        ("ENV JULIA_PROJECT=@.\nCMD julia fit.jl", "L2"),
    ],
)
def test_julia_must_be_given_its_project(audit, steps, level):
    start = (
        "FROM julia:1.11.2@<digest>\nWORKDIR /study\nCOPY . .\nRUN julia --project -e 'using Pkg; Pkg.instantiate()'\n"
    )
    assert audit(JULIA, {"Dockerfile": start + steps}).level == level


MIRROR = "https://packagemanager.posit.co/cran/2024-06-03"
SET_MIRROR = f"""RUN echo 'options(repos = "{MIRROR}")' >> /usr/local/lib/R/etc/Rprofile.site\n"""


@pytest.mark.parametrize(
    ("steps", "level", "lines"),
    [
        (SET_MIRROR + "RUN install2.r digest", "L2", []),
        (f"RUN install2.r -r {MIRROR} digest", "L2", []),
        ("RUN install2.r digest\n" + SET_MIRROR, "L0", ["Dockerfile:3"]),
        (f"RUN install2.r -r {MIRROR} rlang\nRUN install2.r digest", "L0", ["Dockerfile:4"]),
        (f"""RUN R -e 'options(repos = "{MIRROR}")'\nRUN install2.r digest""", "L0", ["Dockerfile:4"]),
        (SET_MIRROR + "RUN install2.r rlang", "L1", ["Dockerfile:3"]),
    ],
)
def test_the_packages_must_come_from_the_dated_mirror(audit, steps, level, lines):
    report = audit({"fit.R": "library(digest)\n", "Dockerfile": ROCKER + steps})
    found = places(report, "package-not-locked"), places(report, "restore-not-followed")
    assert (report.level, found) == (level, (lines, []) if level == "L0" else ([], lines))


def test_a_backup_of_a_recipe_earns_nothing(audit):
    assert audit(STUDY, {"Dockerfile.bak": START + INSTALL}).level == "L1"


@pytest.mark.parametrize(
    ("start", "end", "level"),
    [
        ("", "", "L2"),
        ("", "USER app\n", "L1"),
        ("", "RUN chmod -R a+rX /root\nENV PYTHONUSERBASE=/root/.local\nUSER app\n", "L2"),
        ("", "USER 1000\n", "L1"),
        ("", "RUN chmod 700 /root\nUSER app\n", "L1"),
        ("USER app\n", "", "L2"),
    ],
)
def test_only_root_reaches_packages_in_its_home(audit, start, end, level):
    recipe = f"{START}{start}RUN pip install --user -r requirements.txt\n{end}CMD python fit.py\n"
    assert audit(STUDY, {"Dockerfile": recipe}).level == level


@pytest.mark.parametrize(
    ("base", "more", "status"),
    [
        ("python:3.12", "", "pass"),
        ("debian:12", "", "unknown"),
        ("debian:12", "COPY --from=0 /python /python\n", "pass"),
    ],
)
def test_the_python_that_uv_downloads_must_be_copied_too(audit, base, more, status):
    start = f"FROM {base}@<digest>\nWORKDIR /study\nENV UV_PYTHON_INSTALL_DIR=/python\n"
    recipe = f"{start}COPY . .\nRUN uv sync --locked\n{start}COPY --from=0 /study /study\n{more}"
    lock = (
        'version = 1\n[[package]]\nname = "numpy"\nversion = "2.2.1"\nsource = { registry = "https://example.org" }\n'
    )
    report = audit({"fit.py": "import numpy\n", "uv.lock": lock, "Dockerfile": recipe})
    assert report.gate("restores").status == status


OWN_PACKAGE = {
    "fit.jl": "using Own\n",
    "Project.toml": '[deps]\nOwn = "u"\n',
    "Manifest.toml": textwrap.dedent(JULIA["Manifest.toml"]) + '[[deps.Own]]\npath = "Own"\nuuid = "u"\n',
    "Own/Project.toml": 'name = "Own"\n',
    "Own/src/Own.jl": "module Own\nusing Example\nend\n",
}


@pytest.mark.parametrize(
    ("copies", "status"),
    [("COPY . .", "pass"), ("COPY *.toml ./", "fail"), ("COPY *.toml ./\nCOPY Own /opt/Own", "fail")],
)
def test_a_julia_package_that_is_taken_by_its_path_must_be_in_the_image(audit, copies, status):
    recipe = f"FROM julia:1.11@<digest>\nWORKDIR /s\n{copies}\nRUN julia --project -e 'using Pkg; Pkg.instantiate()'\n"
    assert audit(OWN_PACKAGE, {"Dockerfile": recipe}).gate("restores").status == status


@pytest.mark.parametrize(
    ("base", "place", "status"),
    [
        ("jupyter/scipy-notebook", "${HOME}", "pass"),
        ("jupyter/scipy-notebook", "/home/jovyan", "pass"),
        ("pytorch/pytorch", "/workspace", "unknown"),
        ("library/python", "/study", "fail"),
    ],
)
def test_a_recipe_with_no_working_folder_may_start_in_any(audit, base, place, status):
    recipe = f"FROM {base}:3.12@<digest>\nCOPY . {place}\n{INSTALL}"
    assert audit(STUDY, {"Dockerfile": recipe}).gate("restores").status == status
