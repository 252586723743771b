"""A lock that a recipe copies with `cp` before it installs it."""

import pytest


@pytest.mark.parametrize(
    ("commands", "level"),
    [
        ("cp /src/requirements.txt r.txt && pip install -r r.txt", "L2"),
        ("cp /src/requirements.txt r.txt && sed -i 's/==.*//' r.txt && pip install -r r.txt", "L1"),
        ("sed -i 's/==.*//' /src/requirements.txt && cp /src/requirements.txt r.txt && pip install -r r.txt", "L1"),
        ("pip install -r r.txt && cp /src/requirements.txt r.txt", "L1"),
    ],
)
def test_only_an_untouched_copy_counts(audited, commands, level):
    recipe = f"FROM python:3.12@<digest>\nWORKDIR /study\nCOPY . /src\nRUN {commands}\n"
    assert audited({"Dockerfile": recipe}, like=["python-l1"]).level == level


@pytest.mark.parametrize(("ignored", "level"), [("*.txt\n", "L1"), ("*\n!requirements.txt\n", "L2"), ("data\n", "L2")])
def test_a_wildcard_passes_over_an_ignored_lock(audited, ignored, level):
    recipe = "FROM python:3.12@<digest>\nWORKDIR /study\nCOPY requirements* ./\nRUN pip install -r requirements.txt\n"
    assert audited({"Dockerfile": recipe, ".dockerignore": ignored}, like=["python-l1"]).level == level
