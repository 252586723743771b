"""Which files are code, as against the data and results that a run may well change."""

import re

_CODE = re.compile(
    r"""(\.(py|pyx|ipynb|r|rmd|qmd|rnw|do|ado|mata|jl|m|sas|sps|stan|bug|jags|sql|sh|bash|zsh|ps1|bat|cmd|pl|rb|js|ts
    |c|cc|cpp|h|hpp|cu|f|f90|rs|go|java|scala|wl|smk|nf|wdl|cwl|mk)
    |(^|/)((gnu)?makefile|snakefile|dockerfile|justfile|dvc\.yaml|nextflow\.config|\.rprofile))$""",
    re.IGNORECASE | re.VERBOSE,
)
_INSTALLED = re.compile(r"(^|/)(site-packages|node_modules|renv/library|\.?venv|\.pixi|\.snakemake)/")

IMPLIED = {
    "make": ("GNUmakefile", "Makefile", "makefile"),
    "snakemake": ("Snakefile", "workflow/Snakefile"),
    "nextflow": ("main.nf", "nextflow.config"),
    "dvc": ("dvc.yaml",),
    "just": ("justfile",),
    "Rscript": ("_targets.R",),
}
"""The files that a program reads though its command does not name them."""


def is_code(path: str) -> bool:
    return bool(_CODE.search(path)) and not _INSTALLED.search(path)
