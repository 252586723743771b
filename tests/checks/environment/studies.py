"""Pieces of the repositories that these tests audit."""

import json

R = {"fit.R": 'library(data.table)\nwriteLines("1", "results/fit.txt")\n', "results/fit.txt": "1\n"}
L2 = ("pinned", "restores", "not-shadowed")
STUDY = {"fit.py": "import numpy\n", "requirements.txt": "numpy==2.2.1\n"}
START = "FROM python:3.12@<digest>\nWORKDIR /study\nCOPY . .\n"
INSTALL = "RUN pip install -r requirements.txt\n"
VIRTUAL = "RUN python -m venv /opt/venv && /opt/venv/bin/pip install -r requirements.txt\n"
ROCKER = "FROM rocker/r-ver:4.4.2@<digest>\nWORKDIR /study\n"
RESTORE = "Rscript -e 'renv::restore()'\n"
ACTIVATED = {".Rprofile": 'source("renv/activate.R")\n', "renv/activate.R": "local({})\n"}
POETRY = {
    "fit.py": "import numpy\n",
    "pyproject.toml": '[tool.poetry.dependencies]\nnumpy = "2.2.1"\n',
    "poetry.lock": '[[package]]\nname = "numpy"\nversion = "2.2.1"\n[metadata]\nlock-version = "2.0"\n',
}
UV = {
    "fit.py": "import numpy\n",
    "pyproject.toml": '[project]\nname = "study"\ndependencies = ["numpy"]\n',
    "uv.lock": 'version = 1\n[[package]]\nname = "numpy"\nversion = "2.2.1"\nsource = { registry = "index" }',
}
JULIA = {
    "fit.jl": "using Example\n",
    "Project.toml": '[deps]\nExample = "7876af07-990d-54b4-ab0e-23690620f79a"\n',
    "Manifest.toml": """
        manifest_format = "2.0"
        [[deps.Example]]
        git-tree-sha1 = "<commit>"
        uuid = "7876af07-990d-54b4-ab0e-23690620f79a"
        version = "0.5.3"
    """,
}


def workflow(*lines):
    steps = "".join(f"      - run: {json.dumps(line)}\n" for line in (*lines, "git diff --exit-code results"))
    head = "on: push\njobs:\n  verify:\n    runs-on: ubuntu-24.04\n    steps:\n      - uses: actions/checkout@v4\n"
    return {".github/workflows/verify.yml": head + steps}


def job(image, *lines):
    steps = "".join(f"      - run: {line}\n" for line in lines)
    head = f"on: push\njobs:\n  fit:\n    runs-on: ubuntu-24.04\n    container: {image}\n"
    return {".github/workflows/fit.yml": f"{head}    steps:\n      - uses: actions/checkout@v4\n{steps}"}
