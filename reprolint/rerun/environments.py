"""Gives a run its languages: from their locks where there are any, and else as they are installed."""

import json
import os
from collections.abc import Callable
from pathlib import Path

from reprolint.checks.packages.coverage import Judged, judged
from reprolint.facts.locks import Lock
from reprolint.model.terms import language_name
from reprolint.project.paths import folder_of
from reprolint.rerun.model import SetupError
from reprolint.rerun.programs import add_julia, add_r, how_to_get, installed, libraries_in
from reprolint.rerun.python import add_what_the_readme_installs, restore_python
from reprolint.rerun.restoring import Restorer

_RENV = """
if (!requireNamespace("renv", quietly = TRUE)) {{
  cran <- Sys.getenv("RENV_CONFIG_REPOS_OVERRIDE", utils::getCRANmirrors(local.only = TRUE)$URL[1])
  install.packages("renv", lib = {library}, repos = cran)
}}
renv::restore(project = tempdir(), lockfile = {lock}, library = {library}, prompt = FALSE)
"""


def restore(restorer: Restorer, reached: set[str], *, has_notebooks: bool) -> None:
    """`reached` are the files of the run. Of several locks for a language, the one that covers most of them counts."""
    groups = sorted(judged(restorer.project), key=lambda each: -sum(p.path in reached for p in each.programs))
    done: set[str] = set()
    for code in groups:
        if code.language in done or (reached and not any(each.path in reached for each in code.programs)):
            continue
        done.add(code.language)
        lock = code.candidate.lock if code.candidate and code.candidate.readable else None
        if lock and lock.tool in ("pip", "uv", "poetry", "pdm", "pipenv"):
            restore_python(restorer, code, has_notebooks=has_notebooks)
        elif lock and lock.tool in _RESTORERS:
            _RESTORERS[lock.tool](restorer, code, lock)
        elif not code.nothing_to_pin and not (lock and lock.tool == "ado"):
            why = f"a {lock.kind} is not restored" if lock else "there is no lock"
            restorer.notes.append(f"the {language_name(code.language)} packages are those installed here, since {why}")
    add_what_the_readme_installs(restorer)


def _key(restorer: Restorer, code: Judged, *more: str) -> list[str] | None:
    assert code.candidate
    lock = code.candidate.lock
    if any(entry.local_path for entry in lock.entries) or any("cellar/" in path for path in restorer.project.paths):
        return None
    texts = [restorer.project.text(path) or "" for path in code.candidate.paths]
    return None if any("file:" in text for text in texts) else [lock.tool, *more, *texts]


def _restore_renv(restorer: Restorer, code: Judged, lock: Lock) -> None:
    tools = restorer.tools
    add_r(tools)
    if "r" not in tools.languages:
        raise SetupError(how_to_get("Rscript"))
    usual = tools.variables["R_LIBS"]

    def build(folder: Path) -> None:
        script = _RENV.format(library=json.dumps(str(folder)), lock=json.dumps(str(restorer.copy / lock.location.path)))
        variables = {"R_LIBS": os.pathsep.join((str(folder), usual)), "RENV_CONFIG_CACHE_ENABLED": "FALSE"}
        restorer.run([installed("Rscript") or "", "--vanilla", "-e", script.strip()], folder, variables)

    folder = restorer.environment(lock.location.path, _key(restorer, code, tools.languages["r"], usual), build)
    # R's own library stays in sight, and the user's do not.
    tools.variables |= {"R_LIBS": str(folder), "R_LIBS_USER": str(folder), "R_LIBS_SITE": str(folder)}
    tools.packages |= dict(libraries_in([folder]))
    if (recorded := dict(lock.runtimes).get("r")) and recorded != tools.languages["r"]:
        restorer.notes.append(f"R {tools.languages['r']} was used, and the lock records R {recorded}")


def _restore_conda(restorer: Restorer, code: Judged, lock: Lock) -> None:
    tools, path = restorer.tools, lock.location.path
    name = "pixi" if lock.tool == "pixi" else "micromamba"
    if not (program := installed(name)):
        raise SetupError(how_to_get(name))
    tools.readable.append(Path(os.path.realpath(program)))

    def build(folder: Path) -> None:
        variables = {"MAMBA_ROOT_PREFIX": str(folder / "root"), "PIXI_CACHE_DIR": str(folder / "root")}
        creating = ["create", "--yes", "--quiet", "--no-rc", "--prefix", str(folder / "env"), "--file", path]
        installing = ["install", "--frozen", "--manifest-path", folder_of(path) or "."]
        restorer.run([os.path.realpath(program), *(installing if name == "pixi" else creating)], folder, variables)

    if name == "pixi":
        # pixi installs beside its manifest, so the environment is the copy's own.
        restorer.environment(path, None, build)
        prefix = restorer.copy / folder_of(path) / ".pixi/envs/default"
    else:
        prefix = restorer.environment(path, _key(restorer, code), build) / "env"
    tools.path.insert(0, str(prefix / "bin"))
    tools.variables |= {"CONDA_PREFIX": str(prefix), "PYTHONNOUSERSITE": "1"}
    tools.packages |= dict(each.stem.rsplit("-", 2)[:2] for each in prefix.glob("conda-meta/*-*-*.json"))
    for language, package in (("python", "python"), ("r", "r-base")):
        tools.languages |= {language: tools.packages[package]} if package in tools.packages else {}


def _restore_julia(restorer: Restorer, code: Judged, lock: Lock) -> None:
    tools, home = restorer.tools, restorer.copy / folder_of(lock.location.path)
    add_julia(tools)
    if "julia" not in tools.languages:
        raise SetupError(how_to_get("julia"))

    def build(folder: Path) -> None:
        words = ["julia", "--startup-file=no", f"--project={home}", "-e", "using Pkg; Pkg.instantiate()"]
        restorer.run(words, folder, {"JULIA_DEPOT_PATH": f"{folder}{os.pathsep}"})

    # Pkg builds the project's own package too.
    is_package = (home / "src").is_dir() or (home / "deps").is_dir()
    key = None if is_package else _key(restorer, code, tools.languages["julia"])
    depot = restorer.environment(lock.location.path, key, build)
    tools.variables |= {
        "JULIA_DEPOT_PATH": os.pathsep.join(("/tmp/julia-depot", str(depot), "")),
        "JULIA_PROJECT": str(home),
    }
    tools.packages |= {entry.name: entry.version for entry in lock.entries if entry.version}


_RESTORERS: dict[str, Callable[[Restorer, Judged, Lock], None]] = {
    "renv": _restore_renv,
    "conda": _restore_conda,
    "pixi": _restore_conda,
    "Pkg": _restore_julia,
}
