"""Who installs the packages, and who runs the analysis."""

import pytest

from tests.checks.environment.studies import INSTALL, START, STUDY

FOR_ITS_USER = "RUN pip install --user -r requirements.txt\n"
RUNS = 'CMD ["python", "fit.py"]\n'


def started(options):
    return {"run.sh": f"docker build -t study .\ndocker run {options} study python fit.py\n"}


@pytest.mark.parametrize(
    ("install", "files", "level"),
    [
        (FOR_ITS_USER, started('--user "$(id -u):$(id -g)"'), "L1"),
        (FOR_ITS_USER, started("-u lab"), "L1"),
        (
            FOR_ITS_USER,
            {"compose.yaml": "services:\n fit:\n  build: .\n  user: '1000'\n  command: python fit.py\n"},
            "L1",
        ),
        (FOR_ITS_USER, started("--user 0:0"), "L2"),
        (FOR_ITS_USER, started("-e HOME=/home/lab"), "L1"),
        (INSTALL, started("-u lab"), "L2"),
    ],
)
def test_only_root_can_read_roots_home(audited, install, files, level):
    assert audited(STUDY | {"Dockerfile": START + install} | files).level == level


@pytest.mark.parametrize(
    ("steps", "level"),
    [
        (f"USER lab\n{FOR_ITS_USER}USER root\n", "L1"),
        (f"USER lab\n{INSTALL}USER root\n", "L1"),
        ('RUN su lab -c "pip install --user -r requirements.txt"\n', "L1"),
        ('RUN su lab -c "pip install --user -r requirements.txt"\nUSER lab\n', "L2"),
        (f"USER lab\n{FOR_ITS_USER}USER root\nUSER lab\n", "L2"),
        (f"ENV HOME=/home/lab\nUSER lab\n{FOR_ITS_USER}USER root\n", "L2"),
        ("USER lab\nRUN sudo pip install -r requirements.txt\nUSER root\n", "L2"),
    ],
)
def test_root_does_not_look_in_anothers_home(audited, steps, level):
    assert audited(STUDY | {"Dockerfile": START + steps + RUNS}).level == level


@pytest.mark.parametrize(("steps", "level"), [(f"USER lab\n{INSTALL}", "L1"), (f"{INSTALL}USER lab\n", "L2")])
def test_pip_falls_back_on_the_home_folder(audited, steps, level):
    files = STUDY | {"Dockerfile": START + steps} | started('-v "$PWD":/home/lab -w /home/lab')
    assert audited(files).level == level
