import pytest

from reprolint.checks.environment.choice import is_the_environment
from reprolint.commands.jobs import job_traces
from reprolint.support.errors import UsageError
from tests.checks.environment.studies import L2, job
from tests.commands.tracing import project_in
from tests.support import places, statuses

PYTHON = "FROM python:3.12.8@<digest>\nWORKDIR /work\n"
R = "FROM rocker/r-ver:4.4.2@<digest>\nWORKDIR /work\n"
UV = {
    "requirements.txt": None,
    "pyproject.toml": '[project]\nname = "fit"\nversion = "1"\ndependencies = ["numpy"]\n',
    "uv.lock": 'version = 1\n[[package]]\nname = "numpy"\nversion = "2.2.1"\nsource = {registry = "https://example.org"}\n',
}
RENV = {".Rprofile": 'source("renv/activate.R")\n', "renv/activate.R": "renv::load()\n"}
PREBUILT = "services:\n  fit:\n    image: ghcr.io/example-lab/fit@<digest>\n    command: python fit.py\n"
BY_HAND = {"run.sh": "docker build -t a .\ndocker run a python fit.py\n"}


def test_a_pinned_recipe_that_installs_the_lock_is_l2(audited):
    report = audited(like=["python-l1", "python-image"])
    assert (report.level, report.layer("system").status, report.layer("runtime").status) == ("L2", "pinned", "pinned")
    assert [a.location.path for a in report.artifacts if a.role == "environment"] == ["Dockerfile"]


def test_with_no_definition_only_pinned_fails(audited):
    report = audited(like=["r-l1"])
    assert statuses(report, *L2) == ["fail", "unknown", "unknown"]
    assert (report.layer("system").status, report.layer("runtime").status) == ("exposed", "partial")


def test_pinned_is_judged_with_no_analysis_code(audited):
    assert statuses(audited({"Dockerfile": PYTHON}), *L2) == ["pass", "unknown", "unknown"]


def test_only_stages_that_the_image_needs_must_be_pinned(audited):
    recipe = "FROM node:22 AS site\nFROM alpine:3 AS tools\n" + PYTHON + "COPY --from=tools /a /a\n"
    assert places(audited({"Dockerfile": recipe}), "image-not-pinned") == ["Dockerfile:2"]


@pytest.mark.parametrize(
    ("steps", "files"),
    [
        ("COPY requirements.txt /tmp/pins.txt\nRUN pip install -r /tmp/pins.txt", {}),
        ("RUN --mount=type=bind,source=requirements.txt,target=/r.txt pip install -r /r.txt", {}),
        (
            "COPY . .\nRUN make deps",
            {"Makefile": "deps:\n\tsh deps.sh\n", "deps.sh": "pip install -r requirements.txt\n"},
        ),
        ("COPY . .\nRUN pip install -r dev.txt", {"dev.txt": "-r requirements.txt\npytest\n"}),
        ("COPY . .\nRUN pip install -r requirements.txt; rm -rf /tmp/x", {}),
        ("COPY . .\nRUN pip install -r requirements.txt || exit 1", {}),
        (
            "COPY . .\nRUN pip install -r requirements.txt && pip install -U numpy --dry-run",
            {},
        ),
        ("COPY . .\nRUN pip install -r requirements.txt && pip install -U pip && pip install 'numpy>=2'", {}),
        ("COPY . .\nRUN pip install -U numpy && pip install -r requirements.txt", {}),
        ("COPY . .\nRUN cat requirements.txt | xargs -n 1 pip install", {}),
        ("COPY . .\nRUN pip install $(cat requirements.txt)", {}),
        (
            "COPY . .\nRUN pip wheel -r requirements.txt -w /w\n"
            + PYTHON
            + "COPY --from=0 /w /w\nRUN pip install /w/*",
            {},
        ),
        ("COPY . .\nRUN uv export -o r.txt\n" + PYTHON + "COPY --from=0 /work/r.txt /\nRUN pip install -r /r.txt", UV),
        ("COPY . .\nRUN pip install -r requirements.txt\n" + PYTHON + "COPY --from=0 /usr/local /usr/local", {}),
        ("COPY . .\nRUN uv export -o /tmp/r.txt && pip install -r /tmp/r.txt", UV),
        ("COPY . .\nRUN uv export | uv pip install --system -r -", UV),
        ('COPY . .\nCMD ["uv", "run", "fit.py"]', UV),
        ("COPY . .\nRUN uv sync\n" + PYTHON + "COPY --from=0 /work/.venv /opt/venv", UV),
    ],
)
def test_ways_to_restore(audited, steps, files):
    assert audited({"Dockerfile": PYTHON + steps, **files}, like=["python-l1"]).level == "L2"


@pytest.mark.parametrize(
    ("steps", "files", "rule", "line"),
    [
        ("COPY . .", {}, "lock-not-restored", 1),
        ("RUN pip install -r requirements.txt\nCOPY . .", {}, "lock-not-restored", 3),
        ("COPY . .\nRUN echo pip install -r requirements.txt", {}, "lock-not-restored", 1),
        (
            "COPY ci/requirements.txt .\nRUN pip install -r requirements.txt",
            {"ci/requirements.txt": "numpy\n"},
            "lock-not-restored",
            4,
        ),
        ("COPY . .\nRUN pip download -r requirements.txt", {}, "lock-not-restored", 1),
        (
            "COPY . .\nRUN pip install -r requirements.txt\n" + PYTHON + "COPY --from=0 /work/env.txt .",
            {},
            "lock-not-restored",
            4,
        ),
        ("COPY . .\nRUN pip install .", UV, "lock-not-restored", 4),
        ("COPY pyproject.toml .\nRUN uv sync\nCOPY . .", UV, "lock-not-restored", 4),
        ("COPY . .\nRUN uv sync --upgrade", UV, "lock-not-restored", 4),
        ("COPY . .\nRUN uv sync\n" + PYTHON + "COPY --from=0 /work/fit.py .", UV, "lock-not-restored", 4),
        ("COPY . .\nRUN uv lock --upgrade\nRUN uv sync", UV, "lock-overridden", 4),
        ("COPY . .\nRUN pip install -r requirements.txt\nRUN pip install NumPy==1.26.4", {}, "lock-overridden", 5),
        ("COPY . .\nRUN pip install -r requirements.txt\nRUN pip install 'numpy<2'", {}, "lock-overridden", 5),
        ("COPY . .\nRUN pip install -r requirements.txt || pip install numpy", {}, "restore-failure-ignored", 4),
    ],
)
def test_ways_not_to_restore(audited, steps, files, rule, line):
    report = audited({"Dockerfile": PYTHON + steps, **files}, like=["python-l1"])
    assert (report.gate("restores").status, places(report, rule)) == ("fail", [f"Dockerfile:{line}"])


@pytest.mark.parametrize(
    ("steps", "status"),
    [
        ("RUN Rscript env/setup.R", "pass"),
        ("RUN R -e 'renv::restore()' && install2.r --skipinstalled digest", "pass"),
        ("RUN R -e 'renv::restore()' && install2.r digest", "fail"),
        ("RUN R -e 'renv::restore(); update.packages(ask = FALSE)'", "fail"),
        ("RUN R -e 'try(renv::restore())'", "fail"),
        ("RUN . /etc/environment && R -e 'remotes::install_deps()'", "fail"),
        ("RUN R -e 'renv::restore(packages = \"renv\")'", "fail"),
        ("RUN sed -i s/0.6.37/0.6.36/ renv.lock && R -e 'renv::restore()'", "unknown"),
    ],
)
def test_restoring_in_r(audited, steps, status):
    files = {"env/setup.R": 'source("env/restore.R")\n', "env/restore.R": "renv::restore()\n"}
    assert audited({"Dockerfile": f"{R}COPY . .\n{steps}", **files}, like=["r-l1"]).gate("restores").status == status


@pytest.mark.parametrize(
    ("settings", "options", "status"),
    [
        ("A=1", '-v "$PWD:/work"', "fail"),
        ("A=1", '-it -v "$PWD:/work"', "fail"),
        ("A=1", '-v "$PWD/results:/work/results"', "pass"),
        ("A=1", '-v "$PWD:/work" -v /work/renv/library', "pass"),
        ("RENV_PATHS_LIBRARY=/opt/r", '-v "$PWD:/work"', "pass"),
        ("RENV_PATHS_LIBRARY=/opt/r RENV_PATHS_CACHE=/cache", '-v "$HOME/.cache:/cache"', "fail"),
        ("RENV_PATHS_CACHE=/cache RENV_CONFIG_CACHE_SYMLINKS=FALSE", '-v "$HOME/.cache:/cache"', "pass"),
    ],
)
def test_mounts_over_renv(audited, settings, options, status):
    files = {
        "Dockerfile": f"{R}ENV {settings}\nCOPY . .\nRUN R -e 'renv::restore()'\n",
        "run.sh": f"docker build -t fit .\ndocker run {options} fit Rscript fit.R\n",
    }
    assert audited(files | RENV, like=["r-l1"]).gate("not-shadowed").status == status


@pytest.mark.parametrize(
    ("files", "status"),
    [
        ({"run.sh": 'docker run -v "$PWD:/work" fit python fit.py\n'}, "fail"),
        ({"Makefile": "image:\n\tdocker build -t fit .\nrun:\n\tdocker run -v $(PWD):/work fit\n"}, "fail"),
        ({"compose.yaml": "services:\n  fit: {build: ., volumes: ['.:/work']}\n"}, "fail"),
        ({"compose.yaml": "services:\n  fit: {build: ., volumes: ['.:/work', /work/.venv]}\n"}, "pass"),
        ({"compose.yaml": "services:\n  lab: {build: ., volumes: ['.:/work'], command: jupyter lab}\n"}, "pass"),
        ({"shell.sh": 'docker build -t fit .\ndocker run -it -v "$PWD:/work" fit bash\n'}, "pass"),
    ],
)
def test_mounts_over_a_virtual_environment(audited, files, status):
    recipe = PYTHON + 'COPY . .\nRUN uv sync --locked\nCMD ["python", "fit.py"]\n'
    assert audited({"Dockerfile": recipe, **UV, **files}, like=["python-l1"]).gate("not-shadowed").status == status


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (job("python:3.12@<digest>", "pip install -r requirements.txt", "python fit.py"), ["pass", "pass"]),
        (job("python:3.12", "pip install -r requirements.txt", "python fit.py"), ["fail", "pass"]),
        (job("python:3.12@<digest>", "pip install numpy", "python fit.py"), ["pass", "fail"]),
        (job("ghcr.io/example-lab/fit@<digest>", "python fit.py"), ["pass", "unknown"]),
        ({"compose.yaml": PREBUILT}, ["pass", "unknown"]),
        (
            {
                ".devcontainer.json": '{"image": "python@<digest>", '
                '"postCreateCommand": "pip install -r requirements.txt"}'
            },
            ["pass", "pass"],
        ),
        ({"Dockerfile": "FROM ghcr.io/example-lab/base@<digest>\nCOPY . .\n"}, ["pass", "unknown"]),
    ],
)
def test_images_that_the_repository_does_not_build(audited, files, expected):
    assert statuses(audited(files, like=["python-l1"]), "pinned", "restores") == expected


def test_an_image_holds_what_the_recipe_that_publishes_it_installs(audited):
    files = {
        "base/Dockerfile": "FROM python:3.12\nCOPY requirements.txt .\nRUN pip install -r requirements.txt\n",
        "publish.sh": "docker build -f base/Dockerfile -t ghcr.io/example-lab/fit:1 .\n",
    }
    assert audited(files | {"compose.yaml": PREBUILT}, like=["python-l1"]).level == "L2"
    assert audited(files | {"Dockerfile": "FROM ghcr.io/example-lab/fit@<digest>\n"}, like=["python-l1"]).level == "L2"


@pytest.mark.parametrize(
    "files",
    [
        {"compose.yaml": "services:\n  db:\n    image: postgres@<digest>\n"},
        {"compose.yaml": "services:\n  index:\n    image: qdrant/qdrant@<digest>\n"},
        {"Dockerfile": "FROM nginx@<digest>\n"},
        {"docs/Dockerfile": PYTHON},
        job("hadolint/hadolint@<digest>", "hadolint Dockerfile"),
    ],
)
def test_a_container_for_something_else_is_not_the_environment(audited, files):
    assert audited({"fit.py": "print(1)\n", **files}).level == "L1"


def test_each_language_needs_an_environment(audited):
    assert audited(like=["python-l1", "r-l1", "python-image"]).level == "L1"
    files = {"r.Dockerfile": R + "COPY renv.lock .\nRUN R -e 'renv::restore()'\n"}
    assert audited(files, like=["python-l1", "r-l1", "python-image"]).level == "L2"


def test_other_definitions_only_warn_unless_the_setting_names_them(audited):
    files = {"Dockerfile.gpu": "FROM pytorch/pytorch:latest\n"}
    report = audited(files, like=["python-l1", "python-image"])
    assert (report.level, [f.severity for f in report.findings if f.rule == "image-not-pinned"]) == ("L2", ["warning"])
    files[".reprolint.toml"] = 'environment = "Dockerfile.gpu"\n'
    assert audited(files, like=["python-l1", "python-image"]).level == "L1"


def test_naming_an_image_of_unknown_contents_is_a_waiver(audited):
    files = {"compose.yaml": PREBUILT, ".reprolint.toml": 'environment = "ghcr.io/example-lab/fit"\n'}
    report = audited(files, like=["python-l1"])
    assert (report.level, "waived" in report.qualifiers) == ("L2", True)
    assert audited(files, like=["python-l1"], options={"strict": True}).level == "L1"


def test_a_setting_that_names_nothing_is_refused(audited):
    with pytest.raises(UsageError, match='did you mean "Dockerfile"'):
        audited({".reprolint.toml": 'environment = "Dockerfiel"\n'}, like=["python-l1", "python-image"])


@pytest.mark.parametrize(
    ("step", "status"),
    [
        ("RUN apt-get install -y git", "partial"),
        ("RUN apt-get install -y git=1:2.39.5-0", "pinned"),
        ("RUN curl -L https://user:secret@example.org/i.sh | bash", "partial"),
        ("RUN wget https://example.org/a.tgz && sha256sum -c sums", "pinned"),
        ("ADD https://example.org/a.tgz /", "partial"),
        ("RUN pip install ruff", "partial"),
        ("RUN pip install ruff==0.8.4", "pinned"),
    ],
)
def test_loose_ends_leave_the_level_and_mark_the_system_layer(audited, step, status):
    report = audited(
        {"Dockerfile": f"{PYTHON}COPY . .\nRUN pip install -r requirements.txt\n{step}\n"}, like=["python-l1"]
    )
    assert (report.level, report.layer("system").status) == ("L2", status)
    assert "secret" not in str(report.to_dict())


def test_the_stage_that_the_repository_builds_counts(audited):
    recipe = "FROM python:3.12@<digest> AS fit\nCOPY . .\nRUN pip install -r requirements.txt\nFROM nginx\n"
    assert audited({"Dockerfile": recipe}, like=["python-l1"]).level == "L1"
    assert (
        audited({"Dockerfile": recipe, "build.sh": "docker build --target fit .\n"}, like=["python-l1"]).level == "L2"
    )


def test_a_lock_that_the_build_ignores_does_not_reach_the_image(audited):
    files = {"Dockerfile": PYTHON + "COPY . .\nRUN uv sync\n", **UV}
    assert audited(files | {".dockerignore": "*.lock\n"}, like=["python-l1"]).gate("restores").status == "fail"
    assert audited(files | {".dockerignore": "*.lock\n!uv.lock\n"}, like=["python-l1"]).level == "L2"


def test_either_of_two_passing_locks_will_do(audited):
    files = UV | {"requirements.txt": "numpy==2.2.1\n"}
    assert audited(files, like=["python-l1", "python-image"]).level == "L2"


def test_a_dated_mirror_is_restored_by_installing_from_it(audited):
    mirror = "https://packagemanager.posit.co/cran/2024-11-01"
    recipe = f"{R}RUN R -e \"install.packages('digest', repos = '{mirror}')\"\n"
    assert audited({"Dockerfile": recipe, "renv.lock": None}, like=["r-l1"]).level == "L2"


def test_an_image_that_only_a_readme_builds_is_taken_for_the_recipe(audited):
    report = audited({"Dockerfile": PYTHON, "run.sh": "docker run fit python fit.py\n"}, like=["python-l1"])
    assert (statuses(report, "pinned", "restores"), places(report, "image-not-pinned")) == (["pass", "fail"], [])


def test_naming_a_recipe_does_not_vouch_for_its_base(audited):
    files = {
        "Dockerfile": "FROM ghcr.io/example-lab/base@<digest>\n",
        ".reprolint.toml": 'environment = "Dockerfile"\n',
    }
    assert audited(files, like=["python-l1"]).gate("restores").status == "unknown"


def test_a_broken_recipe_is_named_as_the_cause(audited):
    gate = audited({"Dockerfile": PYTHON + "RUN a\n && b\n"}, like=["python-l1"]).gate("pinned")
    assert (gate.status, [str(place) for place in gate.evidence]) == ("fail", ["Dockerfile:4"])


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (job("python:3.12@<digest>", "pip install -r requirements.txt", "python fit.py"), True),
        (job("python:3.12", "pip install -r requirements.txt", "python fit.py"), False),
        (job("python:3.12", "pip install -r requirements.txt", "python fit.py") | {"Dockerfile": None}, True),
        (job("python:3.12@<digest>", "pip install numpy", "python fit.py"), False),
        (job("''", "docker build -t a .", "docker run a python fit.py"), True),
        (job("''", "docker build -t a .", "docker run a sh -c 'pip install -U numpy; python fit.py'") | BY_HAND, False),
        (job("''", "docker build -t a .", "python fit.py"), False),
    ],
)
def test_which_commands_run_in_the_environment(repository, files, expected):
    project = project_in(repository(files, like=["python-l1", "python-image"]), {})
    ((_, trace),) = job_traces(project)
    assert is_the_environment(project, next(c for c in trace if c.words == ("python", "fit.py"))) is expected


@pytest.mark.parametrize(
    ("steps", "status"),
    [
        ("python -m venv e && . e/bin/activate && pip install -r requirements.txt", "fail"),
        ("python -m venv e && e/bin/python -m pip install -r requirements.txt", "fail"),
        ("python -m venv tools && pip install -r requirements.txt", "pass"),
    ],
)
def test_only_the_virtual_environment_that_pip_fills_can_be_hidden(audited, steps, status):
    files = {"Dockerfile": f"{PYTHON}COPY . .\nRUN {steps}\n", "run.sh": "docker run -v .:/work fit python fit.py\n"}
    assert audited(files, like=["python-l1"]).gate("not-shadowed").status == status


def test_packages_do_not_outlive_their_container(audited):
    start = "docker run -v .:/work -w /work python@<digest>"
    together = f"{start} sh -c 'pip install -r requirements.txt && python fit.py'\n"
    apart = f"{start} pip install -r requirements.txt\n{start} python fit.py\n"
    assert [audited({"run.sh": script}, like=["python-l1"]).level for script in (together, apart)] == ["L2", "L1"]
