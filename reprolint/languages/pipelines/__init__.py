"""Readers of workflows. A workflow draws on other files, so each reader is given a way to them."""

from collections.abc import Sequence
from importlib import import_module
from typing import Protocol

from reprolint.facts.pipelines import Launch, Pipeline

_SNAKEMAKE_SUFFIXES = ("smk", "snakefile", "snake", "snakemake", "snmk", "rules")
SNAKEMAKE_FILES = (
    "snakefile",
    *(f"*.{each}" for each in _SNAKEMAKE_SUFFIXES),
    "snakefile-*",
    "snakefile_*",
    "snakefile.*",
)
NEXTFLOW_FILES = ("*.nf",)
MOST_FILES = 1000


class Source(Protocol):
    @property
    def paths(self) -> Sequence[str]: ...

    def exists(self, path: str) -> bool: ...

    def text(self, path: str) -> str | None: ...


def read_pipeline(system: str, launch: Launch, source: Source) -> Pipeline:
    pipeline: Pipeline = import_module(f"{__name__}.{system}.workflow").read(launch, source)
    return pipeline
