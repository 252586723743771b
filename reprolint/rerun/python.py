"""Restores every kind of Python lock with uv."""

import json
import os
import re
import shlex
from collections import Counter
from pathlib import Path

from reprolint.analysis.readme import readme
from reprolint.checks.packages.coverage import Judged
from reprolint.checks.packages.uses import loaded_by
from reprolint.facts.locks import Entry, Lock
from reprolint.project.paths import folder_of, join
from reprolint.rerun.indexes import access
from reprolint.rerun.model import SetupError
from reprolint.rerun.programs import add_python, how_to_get, installed
from reprolint.rerun.restoring import Restorer
from reprolint.support.programs import find_uv

_OWN_FILES = re.compile(
    r"(?m)^\s*(-e|--editable|-f|--find-links|\.)|file:|index-url[ =]+(?!https?:)|\.(whl|zip|tar\.gz)\b"
)
_INSTALLS_ITSELF = re.compile(
    r"""pip3? install (-e |--editable )?["']?\.(?![\w.])|\b(uv|poetry|pdm) (run|sync|install)\b"""
)
_FOR_NOTEBOOKS = ("nbclient", "ipykernel")


def restore_python(restorer: Restorer, code: Judged, *, has_notebooks: bool) -> None:
    assert code.candidate
    lock, tools, project = code.candidate.lock, restorer.tools, restorer.project
    if not (uv := find_uv()):
        raise SetupError(how_to_get("uv"))
    tools.readable.append(Path(uv))
    python, version, absent = _interpreter(restorer, uv, lock)
    add_python(tools, python, with_packages=False)
    texts = [project.text(path) or "" for path in code.candidate.paths]
    wanted = _wanted(restorer, code)
    added = [name for name in _FOR_NOTEBOOKS if has_notebooks and not code.candidate.entries(name)]
    is_own = any(entry.local_path not in (None, ".") for entry in lock.entries) or (
        lock.tool == "pip" and lock.writer != "pylock" and any(map(_OWN_FILES.search, texts))
    )
    # With a password at hand, no package's own build may run.
    sealed = ["--no-build"] * bool(access().secret)

    def build(folder: Path) -> None:
        def run(*words: str) -> None:
            variables = {"UV_NO_CONFIG": "1", "UV_NO_CACHE": "1", "UV_PYTHON_DOWNLOADS": "never", "UV_NO_PROGRESS": "1"}
            restorer.run([uv, *words], folder, variables, runs_no_code=bool(sealed))

        run("venv", "--no-project", "--allow-existing", "--python", python, str(folder))
        install = ("pip", "install", "--python", str(folder), *sealed)
        pins = folder / "pins.txt"
        pins.write_text("\n".join(_pins(lock)), encoding="utf-8")
        if lock.tool == "uv":
            home, listed = folder_of(lock.location.path) or ".", str(folder / "exported.txt")
            scope = (
                ("--script", lock.only_for[0]) if lock.only_for else ("--project", home, "--all-extras", "--all-groups")
            )
            run(
                "export",
                "--frozen",
                "--python",
                python,
                *scope,
                *["--no-emit-project"] * (not lock.only_for),
                "-o",
                listed,
            )
            run(*install, "--no-deps", "--directory", home, "-r", listed)
        elif lock.tool == "pip":
            # A lock that is whole must do alone, so that what it lacks shows.
            run(*install, *["--no-deps"] * code.passes, "-r", lock.location.path)
        elif wanted:
            run(*install, "--constraints", str(pins), *wanted)
        if added:
            run(*install, "--constraints", str(pins), *added)

    key = None if is_own else ["python", python, version, str(code.passes), *texts, *wanted, *added]
    try:
        folder = restorer.environment(lock.location.path, key, build)
    except SetupError as error:
        message, *words = error.args
        advice = f". It may fit only its own Python, which `uv python install {shlex.quote(absent)}` installs"
        raise SetupError(message + advice if absent else message, *words) from None
    restorer.notes += [f"{' and '.join(added)}, which run notebooks, are not in {lock.location.path}"] * bool(added)
    restorer.notes += [f"{lock.location.path} does not pin every package"] * (not code.passes)
    _enter(restorer, folder, lock)
    tools.languages["python"] = version


def add_what_the_readme_installs(restorer: Restorer) -> None:
    told = readme(restorer.project)
    if told and _INSTALLS_ITSELF.search(told.text) and not restorer.tools.variables.get("PYTHONPATH"):
        _add_the_project(restorer, folder_of(told.path))


def _add_the_project(restorer: Restorer, folder: str) -> None:
    """Its source stands in for installing it, so that no build of it need run."""
    home = restorer.copy / folder
    restorer.tools.variables["PYTHONPATH"] = os.pathsep.join(map(str, (home, home / "src")))


def _interpreter(restorer: Restorer, uv: str, lock: Lock) -> tuple[str, str, str]:
    """The program, its version, and the version that the lock asks for if that is not installed."""
    tools, home = restorer.tools, folder_of(lock.location.path)
    named = (restorer.project.text(join(home, ".python-version") or "") or "").strip()
    allowed = re.search(
        r'(?m)^(?:requires-python|python-versions) = "([^"]+)"', restorer.project.text(lock.location.path) or ""
    )
    recorded = re.match(r"\d\.\d+", named or dict(lock.runtimes).get("python", ""))
    wanted = recorded[0] if recorded else allowed[1] if allowed and re.fullmatch(r"[<>=!~\d.*, ]+", allowed[1]) else ""
    found = wanted and tools.ask(uv, "python", "find", "--no-project", "--no-config", "--system", wanted)
    program = (found or "").strip() or installed("python3", "python")
    question = "import json, platform, sys; print(json.dumps([sys._base_executable, platform.python_version()]))"
    if not program or not (said := tools.ask(program, "-I", "-c", question)):
        raise SetupError(how_to_get("python"))
    executable, version = json.loads(said)
    if is_absent := bool(wanted) and not found and not version.startswith(f"{wanted}."):
        restorer.notes.append(f"Python {version} was used, since Python {wanted} is not installed")
    return executable, version, wanted if is_absent else ""


def _pins(lock: Lock) -> list[str]:
    """A package with a version for each platform is left to the solver."""
    counts = Counter(entry.name for entry in lock.entries)
    return [_requirement(each) for each in lock.entries if each.pin and each.version and counts[each.name] == 1]


def _requirement(entry: Entry) -> str:
    if entry.remote and entry.pin and "://" in entry.constraint:
        address = re.split(r"[?#]", entry.constraint.removeprefix("git+"))[0]
        return f"{entry.name} @ git+{address}@{entry.pin}"
    return f"{entry.name}=={entry.version}"


def _wanted(restorer: Restorer, code: Judged) -> list[str]:
    """For a lock that uv cannot read: what is asked for or loaded. Its own needs come at their locked versions."""
    candidate = code.candidate
    if candidate is None or candidate.lock.tool in ("uv", "pip"):
        return []
    asked = (each for manifest in candidate.manifests for each in manifest.entries if not each.optional)
    names = [each.with_extras for each in asked if each.local_path is None and candidate.entries(each.name)]
    loaded = (each for program in code.programs for each in loaded_by(restorer.project, program))
    names += [entry.name for each in loaded if (entry := candidate.supplier(each)) and entry.local_path is None]
    return sorted(name for name in set(names) if re.fullmatch(r"\w[\w.,\[\]-]*", name))


def _enter(restorer: Restorer, folder: Path, lock: Lock) -> None:
    tools = restorer.tools
    tools.path.insert(0, str(folder / ("Scripts" if os.name == "nt" else "bin")))
    tools.variables |= {"VIRTUAL_ENV": str(folder), "UV_PROJECT_ENVIRONMENT": str(folder), "UV_NO_SYNC": "1"}
    tools.variables |= {"PYTHONNOUSERSITE": "1", "PYTHONPATH": ""}
    if lock.tool != "pip":
        _add_the_project(restorer, folder_of(lock.location.path))
    for path in folder.glob("[lL]ib/**/site-packages/*.dist-info"):
        name, _, version = path.stem.partition("-")
        tools.packages[name] = version
