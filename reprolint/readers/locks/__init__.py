"""Readers of locks and manifests. A new format is a reader and a line in one of these tables."""

from collections.abc import Mapping

from reprolint.facts.locks import Lock, Manifest
from reprolint.readers.formats import MEGABYTE, Format

_LIMIT = 64 * MEGABYTE

REQUIREMENTS: Format[Lock] = Format(
    "readers.locks.requirements:read",
    ("*requirement*.txt", "*requirement*.lock", "*requirement*.pip", "requirements/*.txt", "requirements/*/*.txt"),
)
"""Also reads whatever such a file includes, under any name."""

_PIN_LIST_WORDS = "req freeze frozen constraint lock pip pins pinned packages dependenc deps env libraries versions"
_PIN_LIST_FOLDERS = ("req*", "*env*", "dep*", "*lock*", "pip*", "*constraints", "binder", "docker")

CONDA_FILE: Format[Lock] = Format(
    "readers.locks.conda:read",
    (
        *("*.yml", "*.yaml", "*conda*.lock", "env*.lock", "*-64.lock", "*-arm64.lock", "*-aarch64.lock", "*.explicit"),
        *(f"*{word}*.txt" for word in f"{_PIN_LIST_WORDS} conda spec explicit package linux osx win-64".split()),
        *(f"{folder}/*.txt" for folder in (*_PIN_LIST_FOLDERS, "*conda*")),
        *("environment", "requirements", "*.conda", "*.yml.lock", "*.yaml.lock", "env*.json", "conda*.json"),
    ),
)
"""An environment file or a list of conda packages. Few files of these names are one, so the contents decide."""

_OF_ANY_LANGUAGE: tuple[Format[Lock], ...] = (
    Format("readers.locks.conda_solved:read_pixi", ("pixi.lock",), _LIMIT),
    Format("readers.locks.conda_solved:read_conda_lock", ("*conda-lock.yml", "*conda-lock.yaml"), _LIMIT),
    Format("readers.locks.spack:read_lock", ("spack.lock",), _LIMIT),
    CONDA_FILE,
)

LOCKS_OF: Mapping[str, tuple[Format[Lock], ...]] = {
    "python": (
        Format("readers.locks.python_toml:read_uv", ("uv.lock", "*.py.lock"), _LIMIT),
        Format("readers.locks.python_toml:read_poetry", ("poetry.lock",), _LIMIT),
        Format("readers.locks.python_toml:read_pdm", ("pdm.lock", "pdm*.lock", "*.pdm.lock"), _LIMIT),
        Format("readers.locks.python_toml:read_pylock", ("pylock.toml", "pylock.*.toml"), _LIMIT),
        Format("readers.locks.pipenv:read_lock", ("Pipfile.lock",), _LIMIT),
        *_OF_ANY_LANGUAGE,
        REQUIREMENTS,
        Format(
            "readers.locks.requirements:read_if_pins",
            (
                *(f"*{word}*.txt" for word in _PIN_LIST_WORDS.split()),
                *(f"{folder}/*.txt" for folder in _PIN_LIST_FOLDERS),
                *("requirements", "requirements.in", "requirements.txt.*", "*.freeze", "*.frozen", "*.pip"),
            ),
        ),
    ),
    "r": (
        Format("readers.locks.renv:read", ("renv.lock", "renv*.lock", "*renv.lock"), _LIMIT),
        Format("readers.locks.pak:read", ("pkg.lock",), _LIMIT),
        Format("readers.locks.packrat:read", ("packrat.lock",)),
        Format("readers.locks.rv:read_lock", ("rv.lock",)),
        Format("readers.locks.snapshots:read_binder", ("runtime.txt",)),
        Format(
            "readers.locks.snapshots:read_site_profile", ("Rprofile.site", "Rprofile", ".Renviron", "Renviron.site")
        ),
        *_OF_ANY_LANGUAGE,
    ),
    "julia": (
        Format(
            "readers.locks.julia:read_manifest",
            ("Manifest.toml", "JuliaManifest.toml", "Manifest-v*.toml", "JuliaManifest-v*.toml"),
            _LIMIT,
        ),
        Format("readers.locks.julia:read_pluto", ("*.jl",)),
    ),
}
"""By the language that they can lock, so that a file is not read for a language that has no code."""

FORMATS: tuple[Format[Lock], ...] = tuple(dict.fromkeys(each for formats in LOCKS_OF.values() for each in formats))

SCRIPT_HEADER: Format[Manifest] = Format("readers.locks.python_source:read_script", ("*.py",))
_PIXI: Format[Manifest] = Format("readers.locks.pixi_manifest:read", ("pixi.toml",))
_SPACK: Format[Manifest] = Format("readers.locks.spack:read_manifest", ("spack.yaml",))

MANIFESTS_OF: Mapping[str, tuple[Format[Manifest], ...]] = {
    "python": (
        Format("readers.locks.pyproject:read", ("pyproject.toml",)),
        Format("readers.locks.pipenv:read_pipfile", ("Pipfile",)),
        Format("readers.locks.setup_cfg:read", ("setup.cfg",)),
        Format("readers.locks.python_source:read_setup", ("setup.py",)),
        _PIXI,
        _SPACK,
        Format("readers.locks.requirements:read_manifest", ("*req*.in", "req*/*.in", "constraints.in")),
    ),
    "r": (
        Format("readers.locks.description:read", ("DESCRIPTION",)),
        Format("readers.locks.rv:read_project", ("rproject.toml",)),
        _PIXI,
        _SPACK,
    ),
    "julia": (Format("readers.locks.julia:read_project", ("Project.toml", "JuliaProject.toml")),),
}

MANIFESTS_FOR: Mapping[str, tuple[Format[Manifest], ...]] = {
    "conda": (Format("readers.locks.conda:read_manifest", ("*.yml", "*.yaml")),),
    "pixi": (Format("readers.locks.pixi_manifest:read_pyproject", ("pyproject.toml",)),),
    "uv": (SCRIPT_HEADER,),
    "pip": (Format("readers.locks.requirements:read_manifest", ("*.txt",)),),
}
"""By `Lock.tool`: what only that tool's locks are made from. These come before the language's own."""
