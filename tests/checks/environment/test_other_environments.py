"""The lock is installed, and a later line, a variable or a launcher leads the analysis past it."""

import pytest

from tests.checks.environment.studies import ACTIVATED, INSTALL, POETRY, RESTORE, ROCKER, START, STUDY, UV, VIRTUAL
from tests.support import only, places

WITH_LOCK = "uv run --with-requirements requirements.txt"
SYNC = "RUN uv sync\n"


@pytest.mark.parametrize(
    ("files", "steps", "level"),
    [
        (POETRY, "RUN poetry install && poetry add numpy@latest", "L1"),
        (POETRY, "RUN poetry add numpy==1.26.4\nRUN poetry install", "L1"),
        (POETRY, "RUN poetry install && poetry add numpy==2.2.1 pytest", "L2"),
        (UV, SYNC + "RUN uv add 'numpy<2'\nCMD uv run fit.py", "L1"),
        (UV, SYNC + "CMD uv run --with numpy==1.26.4 fit.py", "L1"),
        (UV, SYNC + "CMD uv run -w numpy==1.26.4 fit.py && uv run pytest", "L1"),
        (UV, SYNC + "CMD uv run --with numpy==1.26.4 pytest && uv run fit.py", "L2"),
        (UV, SYNC + "RUN uv run --with numpy==1.26.4 pytest", "L2"),
        (UV, SYNC + "CMD uv run --with numpy --with rich fit.py", "L2"),
        (UV, "ENV UV_RESOLUTION=lowest-direct\n" + SYNC, "L1"),
        (UV, "ENV UV_RESOLUTION=lowest-direct\nRUN uv sync --frozen", "L2"),
        (UV, "ENV UV_RESOLUTION=lowest UV_LOCKED=1\n" + SYNC, "L2"),
        (UV, "ENV UV_NO_SYNC=1\nCMD uv run fit.py", "L1"),
        (UV, "ENV UV_NO_SYNC=0\nCMD uv run fit.py", "L2"),
        (UV, "ENV UV_NO_SYNC=1\n" + SYNC + "CMD uv run fit.py", "L2"),
        (STUDY, INSTALL + "ENV PIP_UPGRADE=1\nRUN pip install numpy", "L1"),
        (STUDY, "ENV PIP_TARGET=/opt/lib\n" + INSTALL + "CMD python fit.py", "L1"),
        (STUDY, "ENV PIP_CONSTRAINT=requirements.txt\n" + INSTALL + "RUN pip install -U numpy", "L2"),
        (STUDY, "RUN pip install -U -r requirements.txt pip", "L2"),
    ],
)
def test_what_changes_the_locked_versions(audit, files, steps, level):
    assert audit(files, {"Dockerfile": START + steps}).level == level


@pytest.mark.parametrize(
    ("files", "steps", "level"),
    [
        (STUDY, INSTALL + "CMD pixi exec -s numpy python fit.py", "L1"),
        (STUDY, INSTALL + "CMD uvx --with numpy python fit.py", "L1"),
        (STUDY, INSTALL + "CMD hatch run python fit.py", "L1"),
        (STUDY, INSTALL + "CMD pixi run python fit.py", "L1"),
        (STUDY, "RUN pixi run pip install -r requirements.txt\nCMD pixi run python fit.py", "L2"),
        (STUDY, f"CMD {WITH_LOCK} fit.py", "L2"),
        (STUDY, f"RUN {WITH_LOCK} python -V\nCMD uv run --with numpy fit.py", "L1"),
        (STUDY | {"plot.py": "import numpy\n"}, f"CMD {WITH_LOCK} fit.py && python plot.py", "L1"),
        (STUDY, INSTALL + "CMD uvx --from tools sh -c '/usr/local/bin/python fit.py'", "L2"),
        (STUDY, INSTALL + "CMD uvx ruff check && python fit.py", "L2"),
        (STUDY, INSTALL + "CMD uv run fit.py", "L2"),
        (STUDY | {"pyproject.toml": UV["pyproject.toml"]}, INSTALL + "CMD uv run fit.py", "L1"),
        (STUDY | {"pyproject.toml": UV["pyproject.toml"]}, INSTALL + "CMD uv run --no-project fit.py", "L2"),
        (STUDY | {"pyproject.toml": "[tool.ruff]\n"}, INSTALL + "CMD uv run fit.py", "L2"),
    ],
)
def test_a_launcher_may_bring_an_environment_of_its_own(audit, files, steps, level):
    assert audit(files, {"Dockerfile": START + steps}).level == level


CONDA = "FROM condaforge/miniforge3@<digest>\nWORKDIR /study\nCOPY . .\nRUN conda create -n study python=3.12\n"
IN_STUDY = "CMD conda run -n study python fit.py"


@pytest.mark.parametrize(
    ("steps", "level"),
    [
        (INSTALL + IN_STUDY, "L1"),
        (INSTALL + "RUN conda create -n old numpy=1.26\nENV PATH=/opt/conda/envs/old/bin:$PATH", "L1"),
        (INSTALL + "CMD python fit.py", "L2"),
        ("RUN conda activate study\n" + INSTALL + IN_STUDY, "L1"),
        ("RUN conda run -n study pip install -r requirements.txt\nCMD python fit.py", "L1"),
        ("RUN conda run -n study pip install -r requirements.txt\n" + IN_STUDY, "L2"),
        ("RUN . /opt/conda/bin/activate study && pip install -r requirements.txt\n" + IN_STUDY, "L2"),
        ("RUN conda activate study && pip install -r requirements.txt\n" + IN_STUDY, "L2"),
        ("RUN /opt/conda/envs/study/bin/pip install -r requirements.txt\n" + IN_STUDY, "L2"),
        ("ENV PATH=/opt/conda/envs/study/bin:$PATH\n" + INSTALL + IN_STUDY, "L2"),
        ('SHELL ["conda", "run", "-n", "study", "bash", "-c"]\n' + INSTALL + IN_STUDY, "L2"),
    ],
)
def test_pip_fills_the_conda_environment_that_it_runs_in(audit, steps, level):
    assert audit(STUDY, {"Dockerfile": CONDA + steps}).level == level


@pytest.mark.parametrize(
    ("first_line", "steps", "level"),
    [
        ("/usr/bin/python3", INSTALL, "L1"),
        ("/usr/bin/env python3", INSTALL, "L2"),
        ("/usr/local/bin/python", INSTALL, "L2"),
        ("/opt/venv/bin/python", VIRTUAL, "L2"),
        ("/usr/bin/env python", VIRTUAL + "ENV PATH=/opt/venv/bin:$PATH\n", "L2"),
        ("/usr/local/bin/python", VIRTUAL + "ENV PATH=/opt/venv/bin:$PATH\n", "L1"),
    ],
)
def test_a_scripts_first_line_chooses_its_python(audit, first_line, steps, level):
    report = audit(
        STUDY, {"fit.py": f"#!{first_line}\nimport numpy\n", "Dockerfile": f'{START}{steps}CMD ["./fit.py"]'}
    )
    last_line = f"Dockerfile:{4 + steps.count(chr(10))}"
    assert (report.level, places(report, "analysis-in-other-interpreter")) == (level, [last_line] * (level == "L1"))


def runs(*lines):
    return {"run.sh": "\n".join(("docker build -t study .", *lines, ""))}


UPGRADE = "docker run study sh -c 'pip list --outdated | cut -d= -f1 | xargs pip install -U; python fit.py'"
STAGES = f"FROM python:3.12@<digest> AS dev\nWORKDIR /study\nCOPY . .\nRUN pip install numpy\n{START}{INSTALL}"
DEV, IN_N = "docker build --target dev -t dev .", "docker run n python fit.py"
ON_ANY_BASE = "ARG BASE=python:3.12@<digest>\nFROM $BASE\nCOPY . .\n" + INSTALL
DEFINITION = """
    Bootstrap: docker
    From: python:3.12@<digest>
    %files
        requirements.txt /opt
    %post
        python -m venv /opt/venv
        . /opt/venv/bin/activate
        pip install -r /opt/requirements.txt
"""
TWO_ENVIRONMENTS = DEFINITION + "        python -m venv /opt/other\n"
JOBS = """\
default: {image: "python:3.12@<digest>", before_script: [pip install -r requirements.txt]}
lint: {script: [ruff check]}
fit:
  script: [python fit.py]
"""
APPTAINER = {"study.def": DEFINITION, "run.sh": "apptainer build s.sif study.def\napptainer exec s.sif python fit.py"}


@pytest.mark.parametrize(
    ("files", "level"),
    [
        ({"Dockerfile": START + INSTALL} | runs(UPGRADE), "L1"),
        ({"Dockerfile": START + INSTALL} | runs(UPGRADE, "docker run study python fit.py"), "L2"),
        ({"Dockerfile": START + VIRTUAL} | runs("docker run study python fit.py"), "L1"),
        ({"Dockerfile": START + VIRTUAL} | runs("docker run study /opt/venv/bin/python fit.py"), "L2"),
        ({"Dockerfile": STAGES} | runs(DEV, "docker run dev python fit.py"), "L1"),
        ({"Dockerfile": STAGES} | runs(DEV, "docker run -it dev bash"), "L2"),
        (APPTAINER, "L1"),
        (APPTAINER | {"study.def": DEFINITION + "    %environment\n        . /opt/venv/bin/activate\n"}, "L2"),
        (APPTAINER | {"study.def": TWO_ENVIRONMENTS + "    %environment\n        . /opt/other/bin/activate\n"}, "L1"),
        ({"Dockerfile": STAGES, "a.py": "import csv\n"} | runs(DEV, "docker run dev python a.py"), "L2"),
        ({"Dockerfile": ON_ANY_BASE} | runs("docker build --build-arg BASE=python -t n .", IN_N), "L2"),
        ({"study.def": DEFINITION + "    %runscript\n        exec python fit.py\n"}, "L1"),
        ({"study.def": DEFINITION + "    %runscript\n        exec /opt/venv/bin/python fit.py\n"}, "L2"),
        ({".gitlab-ci.yml": JOBS + "  image: python:3.12\n"}, "L1"),
        ({".gitlab-ci.yml": JOBS}, "L2"),
        (APPTAINER | {"study.def": DEFINITION + "    %environment\n        export PATH=/opt/venv/bin:$PATH\n"}, "L2"),
    ],
)
def test_a_recipe_is_judged_as_the_repository_runs_the_analysis_in_it(audit, files, level):
    assert audit(STUDY, files).level == level


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ("-v ~/lib:/host -e PYTHONPATH=/host", "unknown"),
        ("-v /shared/python:/host -e PYTHONPATH=/study:/host/lib", "unknown"),
        ("-v ./src:/host -e PYTHONPATH=/host", "pass"),
        ("-v ~/data:/data -e PYTHONPATH=/study", "pass"),
    ],
)
def test_a_folder_of_the_host_is_searched_before_the_images_packages(audit, options, status):
    report = audit(STUDY, {"Dockerfile": START + INSTALL} | runs(f"docker run {options} study python fit.py"))
    assert report.gate("not-shadowed").status == status


@pytest.mark.parametrize(
    ("lines", "warned"),
    [
        (["docker run study python fit.py && python plot.py"], ["run.sh:2"]),
        (["docker run -it study bash", "python fit.py"], ["run.sh:3"]),
        (["docker run study sh -c 'python fit.py && python plot.py'"], []),
        (["docker run study python fit.py", "python count.py"], []),
        (["docker run -d postgres", "python fit.py"], []),
        (['if [ -n "$NATIVE" ]; then python fit.py; else docker run study python fit.py; fi'], []),
    ],
)
def test_a_script_that_leaves_its_container_is_warned_of(audit, lines, warned):
    code = {"plot.py": "import numpy\n", "count.py": "import csv\n", "Dockerfile": START + INSTALL}
    report = audit(STUDY, code, runs(*lines))
    assert (report.level, places(report, "analysis-after-container")) == ("L2", warned)


def test_packages_that_are_packed_for_another_stage_may_arrive(audit):
    building = (
        f"{START}{VIRTUAL}RUN tar -C /opt/venv -cf /tmp/all.tar . && mkdir /out && tar -C /out -xf /tmp/all.tar\n"
    )
    report = audit(STUDY, {"Dockerfile": f"{building}{START}COPY --from=0 /out /out\n"})
    assert report.gate("restores").status == "unknown"
    assert only(report, "restore-not-followed").location.line == 5


@pytest.mark.parametrize(
    ("step", "level"),
    [("Rscript -e 'renv::deactivate()'", "L1"), ("rm .Rprofile", "L1"), ("Rscript -e 'renv::isolate()'", "L2")],
)
def test_renv_must_still_be_active_for_the_analysis(audited, step, level):
    recipe = f"{ROCKER}COPY . .\nRUN {RESTORE}RUN {step}\nCMD Rscript fit.R"
    assert audited({**ACTIVATED, "Dockerfile": recipe}, like=["r-l1"]).level == level


def test_an_image_that_does_not_count_still_warns(audit):
    report = audit(STUDY, {".gitlab-ci.yml": JOBS.replace("lint: {", "lint: {image: python, ")})
    assert (report.level, places(report, "image-not-pinned")) == ("L2", [".gitlab-ci.yml:2"])


def test_the_line_that_keeps_the_lock_out_of_the_image_is_named(audit):
    report = audit(UV, {"Dockerfile": START + SYNC, ".dockerignore": ".git\n*.lock\n"})
    assert places(report, "lock-not-restored") == [".dockerignore:2"]
