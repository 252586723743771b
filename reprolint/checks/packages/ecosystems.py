"""What differs between languages and between lock tools, as tables."""

from collections.abc import Callable

from msgspec import Struct

from reprolint.facts.code import Need
from reprolint.facts.locks import Lock
from reprolint.model.terms import language_name
from reprolint.project.paths import name_of
from reprolint.tables import names
from reprolint.tables.spelling import normalise
from reprolint.tables.stata import package_of


class Ecosystem(Struct, frozen=True):
    """Where the packages of a language come from."""

    id: str
    tool: str
    """The tool that we suggest when the repository shows no preference."""
    tooling: frozenset[str]
    """Installers and lock tools, which need no entry."""
    suffixes: tuple[str, ...]
    providers: Callable[[Need], tuple[tuple[str, tuple[str, ...]], ...]]
    """(what is loaded, the packages that can supply it). No packages means that we do not know."""
    is_bundled: Callable[[str], bool] = lambda _: False
    """Whether a package usually comes with the language, though it has a version of its own."""
    is_part_of_runtime: Callable[[str], bool] = lambda _: False
    """Whether a name in a list of dependencies stands for a part of the language itself."""

    def key(self, name: str) -> str:
        return normalise(name, self.id)


def _python_providers(need: Need) -> tuple[tuple[str, tuple[str, ...]], ...]:
    # In `from google.cloud import storage` only the member tells the distribution.
    modules = [f"{need.name}.{member}" for member, _ in need.members if member != "*"] or [need.name]
    others = tuple(each for module in need.instead for each in names.distributions_of(module) or (module,))
    return tuple((module, (*names.distributions_of(module), *others)) for module in modules)


ECOSYSTEMS = {
    "python": Ecosystem(
        "pypi",
        "pip",
        frozenset({"pip", "setuptools", "distribute", "wheel", "uv", "poetry", "pdm", "pipenv", "pip-tools"}),
        (".py",),
        _python_providers,
    ),
    "r": Ecosystem(
        "cran",
        "renv",
        frozenset({"renv", "packrat", "groundhog", "checkpoint"}),
        (".r", ".rmd", ".rnw", ".rhtml"),
        lambda need: ((need.name, (need.name, *need.instead)),),
        names.is_recommended,
        lambda name: names.is_standard(name, "r"),
    ),
    "julia": Ecosystem(
        "julia",
        "Pkg",
        frozenset(),
        (".jl",),
        lambda need: ((need.name, (need.name,)),),
        is_part_of_runtime=lambda name: names.is_standard(name, "julia"),
    ),
    "stata": Ecosystem(
        "ssc",
        "ado",
        frozenset({"ssc2", "github"}),
        (".do", ".doh", ".ado"),
        lambda need: ((need.name, tuple(filter(None, [package_of(need.name)]))),),
    ),
    # Neither has a registry, so nothing is known of a function that is not built in or committed.
    "matlab": Ecosystem("matlab", "", frozenset(), (".m", ".mlx"), lambda need: ((need.name, ()),)),
    "sas": Ecosystem("sas", "", frozenset(), (".sas",), lambda need: ((need.name, ()),)),
}


class Tool(Struct, frozen=True):
    """The advice for one tool. `{name}` is a package, `{lock}` the lock's path and `{source}` its manifest's."""

    add: str
    """Puts a package into the lock."""
    write: str
    """Writes the lock anew."""
    lock_name: str = ""
    start: str = ""
    """Makes a first lock, where that differs from `write`."""


_FREEZE = "run `pip freeze > {lock}` in the environment that ran the analysis"
_DATED = "install it from the snapshot, or at a full commit id"


def _exported(command: str, lock_name: str = "") -> Tool:
    write = f"run `{command}` in the environment that ran the analysis"
    return Tool(f"install {{name}} in the conda environment, then run `{command}`", write, lock_name)


TOOLS = {
    "uv": Tool("run `uv add {name}`", "run `uv lock`", "uv.lock"),
    "uv script": Tool("run `uv add --script {script} {name}`", "run `uv lock --script {script}`"),
    "poetry": Tool("run `poetry add {name}`", "run `poetry lock`", "poetry.lock"),
    "pdm": Tool("run `pdm add {name}`", "run `pdm lock`", "pdm.lock"),
    "pipenv": Tool("run `pipenv install {name}`", "run `pipenv lock`", "Pipfile.lock"),
    "pip": Tool("run `pip install {name}`, then `pip freeze > {lock}`", _FREEZE, "requirements.txt"),
    "pip-compile": Tool(
        "add {name} to {source} and run `pip-compile {source} -o {lock}`",
        "run `pip-compile {source} -o {lock}`",
        "requirements.txt",
    ),
    "uv pip compile": Tool(
        "add {name} to {source} and run `uv pip compile {source} -o {lock}`", "run `uv pip compile {source} -o {lock}`"
    ),
    "reprolint fix": Tool("add {name} to {source} and run `reprolint fix --write`", "run `reprolint fix --write`"),
    "uv export": Tool("run `uv add {name}`, then `uv export -o {lock}`", "run `uv export -o {lock}`"),
    "pylock": Tool("add {name} to the project and run `pip lock -o {lock} .`", "run `pip lock -o {lock} .`"),
    "renv": Tool(
        'run `renv::install("{name}")`, then `renv::snapshot()`',
        "run `renv::snapshot()`",
        "renv.lock",
        "run `renv::init()` in R",
    ),
    "packrat": Tool(
        'run `install.packages("{name}")`, then `packrat::snapshot()`', "run `packrat::snapshot()`", "packrat.lock"
    ),
    "pak": Tool(
        "add {name} to DESCRIPTION and run `pak::lockfile_create()`", "run `pak::lockfile_create()`", "pkg.lock"
    ),
    "rv": Tool("run `rv add {name}`", "run `rv sync`", "rv.lock"),
    "groundhog": Tool(
        'load it with `groundhog.library("{name}", "YYYY-MM-DD")`',
        'give groundhog a fixed date, as in `groundhog.library("{name}", "YYYY-MM-DD")`',
    ),
    "Pkg": Tool(
        'run `Pkg.add("{name}")` with the project active, and commit {lock}',
        "run `Pkg.resolve()` with the project active, and commit {lock}",
        "Manifest.toml",
        'start `julia --project=.`, add each package with `Pkg.add("Name")`',
    ),
    "Pluto": Tool("open {lock} in Pluto, run it and save it", "open {lock} in Pluto, run it and save it"),
    "ado": Tool(
        "install {name} into the repository's ado folder, and commit the files",
        "point `sysdir set PLUS` to the repository's folder, run `ssc install` for each package, and commit the files",
        "the folder ado/",
        'put `sysdir set PLUS "ado"` at the top of the main do-file, install each package once more',
    ),
    "nix": Tool("add {name} to the packages that {lock} lists", "list the packages in {lock}"),
    "guix": Tool("add Guix's package of {name} to {lock}", "list the packages in {lock}"),
    "cran-snapshot": Tool(_DATED, _DATED),
    "apt": Tool("install Debian's package of {name} in {lock}", "install Debian's package of {name} in {lock}"),
    "binder": Tool(_DATED, _DATED),
    "conda": _exported("conda env export > {lock}", "environment.yml"),
    "conda typed": _exported("conda env export > environment.lock.yml"),
    "conda list": _exported("conda list --export > {lock}"),
    "conda explicit": _exported("conda list --explicit --md5 > {lock}"),
    "snakemake": Tool(
        "add {name} to the step's environment file and run `snakedeploy pin-conda-envs` on it",
        "run `snakedeploy pin-conda-envs` on the step's environment file, and commit the .pin.txt file that it writes",
    ),
    "nextflow": Tool(
        "add {name} to the process's environment and list that again with `conda list --explicit`",
        "save the output of `conda list --explicit` as a .txt file, and name that in the process's `conda` directive",
    ),
    "conda-lock": Tool("add {name} to {source} and run `conda-lock`", "run `conda-lock`", "conda-lock.yml"),
    "conda-lock explicit": Tool(
        "add {name} to environment.yml and run `conda-lock --kind explicit`", "run `conda-lock --kind explicit`"
    ),
    "pixi": Tool("add {name} with `pixi add`", "run `pixi lock`", "pixi.lock"),
    "spack": Tool(
        "add {name} with `spack add`, then run `spack concretize`", "run `spack concretize --force`", "spack.lock"
    ),
}


NOT_INSTALLABLE = {
    "google-colab": "It exists only on Google Colab. The analysis must be able to run without it, as under `try`."
}
"""Advice for packages that no lock can supply."""


FIND_COMMAND = {
    "stata": "Run `which {name}` in Stata. If the file is not under Stata's own folder, commit it with the code.",
    "matlab": "Run `which {name}` in MATLAB. If the file is not under MATLAB's own folder, commit it with the code.",
    "sas": "If the macro {name} is not one of SAS's own, commit its file and `%include` it.",
}
"""For the languages whose packages are committed with the code."""


def unknown_command(name: str, language: str) -> str:
    return f"{name} is not in the repository, and is not known to come with {language_name(language)}"


def tool_of(lock: Lock) -> Tool:
    return TOOLS[lock.writer or lock.tool]


def tool_that_writes(path: str, language: str) -> str:
    """A guess from the name, for a lock whose contents cannot be read."""
    name = name_of(path).lower()
    named = (id for id, tool in TOOLS.items() if tool.lock_name and name.endswith(tool.lock_name.lower()))
    by_suffix = {"txt": "pip", "yml": "conda", "yaml": "conda"}
    return next(named, by_suffix.get(name.rpartition(".")[2], ECOSYSTEMS[language].tool))


def sentence(advice: str, **values: str) -> str:
    text = advice.format(**values)
    return f"{text[0].upper()}{text[1:]}."
