"""The languages and tools of this machine that a run may use, wherever they are installed."""

import json
import os
import re
import shlex
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec import Struct, field

from reprolint.rerun.process import Launch, answer

_HOW_TO_GET = {
    "python": "Install Python from python.org, or with `uv python install`",
    "Rscript": "Install R from CRAN, or with `apt install r-base`",
    "julia": "Install Julia with juliaup",
    "matlab": "Put MATLAB's `bin` folder on the PATH, or install Octave to stand in for it",
    "stata": "Put the folder of `stata-mp`, `stata-se` or `stata` on the PATH",
    "sas": "Put the folder of `sas` on the PATH",
    "jupyter": "Install it with `pip install nbclient ipykernel`, or give the study a lock",
    "quarto": "Install it from quarto.org",
    "uv": "Install it with `pip install 'reprolint-ladder[fix]'`",
    "micromamba": "Install micromamba, which restores conda's locks",
}
_USUAL = ("Rscript", "R", "julia", "octave", "quarto", "pandoc", "pdflatex", "make", "just", "jupyter", "snakemake")
_ASK_PYTHON = (
    "import sys; del sys.path[0]; import json, site, platform, importlib.metadata as m; "
    "print(json.dumps([sys.executable, sys.prefix, sys.base_prefix, sys.path, site.getuserbase(), "
    "platform.python_version(), {d.metadata['Name']: d.version for d in m.distributions() if d.metadata['Name']}]))"
)
_ASK_R = 'cat(paste(getRversion()), R.home(), .libPaths(), sep = "\\n")'
_AS_MATLAB = """while [ $# -gt 0 ]; do case "$1" in -batch|-r) code=$2; shift;; esac; shift; done
exec {} --no-gui --no-window-system --norc --quiet --eval "$code"
"""


class Tools(Struct):
    """What a run needs to see, and to be told, to find its programs."""

    scratch: Path
    """Ours, and empty of the study's code."""
    hidden: tuple[Path, ...]
    """The folders that no installation may bring into sight."""
    path: list[str] = field(default_factory=list)
    readable: list[Path] = field(default_factory=list)
    variables: dict[str, str] = field(default_factory=dict)
    languages: dict[str, str] = field(default_factory=dict)
    packages: dict[str, str] = field(default_factory=dict)

    @property
    def search_path(self) -> str:
        return os.pathsep.join(dict.fromkeys([str(self.scratch / "bin"), *self.path, "/usr/local/bin", os.defpath]))

    def has(self, name: str) -> bool:
        return shutil.which(name, path=self.search_path) is not None

    def add(self, program: str) -> None:
        """With the installation around it, and that of the file which it links to."""
        self.path.append(str(Path(program).parent))
        for file in (Path(program), Path(os.path.realpath(program))):
            self.show(file.parent.parent if file.parent.name in ("bin", "Scripts") else file.parent)

    def show(self, folder: Path) -> None:
        is_wider = folder.name == ".local" or any(each.is_relative_to(folder) for each in self.hidden)
        self.readable += [folder / name for name in ("bin", "lib")] if is_wider else [folder]

    def stand_in(self, name: str, script: str) -> None:
        (folder := self.scratch / "bin").mkdir(exist_ok=True)
        (folder / name).write_text(f"#!/bin/sh\n{script}\n", encoding="utf-8")
        (folder / name).chmod(0o755)
        self.readable.append(folder)

    def ask(self, *words: str) -> str | None:
        """Only of a program that the user has installed, and in a folder that holds no code."""
        return answer(Launch(list(words), dict(os.environ), self.scratch))


def installed(*names: str) -> str | None:
    """Never one in the current folder, which may be the study's."""
    found = (shutil.which(name) for name in names)
    return next((path for path in found if path and Path(path).is_absolute()), None)


def how_to_get(name: str) -> str:
    key = {"python3": "python", "R": "Rscript"}.get(name, re.sub(r"^x?stata.*", "stata", name))
    return f"`{name}` is not installed. {_HOW_TO_GET.get(key, 'Install it, and put it on the PATH')}"


def add_installed(tools: Tools, languages: Iterable[str], programs: Iterable[str]) -> None:
    """For the languages of the study that nothing has restored, and the programs that its commands name."""
    for language in languages:
        if language not in tools.languages and language in _FINDERS:
            _FINDERS[language](tools)
    for name in (*programs, *_USUAL):
        if "/" not in name and not tools.has(name) and (program := installed(name)):
            tools.add(program)


def add_python(tools: Tools, program: str | None = None, *, with_packages: bool = True) -> None:
    """The program is asked, since what is on the PATH may be a version manager's stand-in."""
    program = program or installed("python3", "python")
    if not program or not (said := tools.ask(program, "-c", _ASK_PYTHON)):
        return
    executable, prefix, base, folders, user_base, version, packages = json.loads(said)
    tools.add(executable)
    for folder in (prefix, base):
        tools.show(Path(folder))
    if with_packages:
        tools.readable += [Path(folder) for folder in folders if folder.endswith("-packages")]
        tools.variables["PYTHONUSERBASE"] = user_base
        tools.languages["python"], tools.packages = version, tools.packages | packages
        for name in ("python", "python3") if os.name == "posix" else ():
            tools.stand_in(name, f'exec {shlex.quote(executable)} "$@"')


def add_r(tools: Tools) -> None:
    if (program := installed("Rscript")) and (said := tools.ask(program, "--vanilla", "-e", _ASK_R)):
        tools.languages["r"], home, *libraries = said.splitlines()
        tools.add(program)
        tools.readable += map(Path, (home, *libraries))
        # The project's .Rprofile would have renv fetch itself, and hide these libraries.
        tools.variables |= {"R_LIBS": os.pathsep.join(libraries), "RENV_CONFIG_AUTOLOADER_ENABLED": "FALSE"}
        tools.variables |= {"RENV_ACTIVATE_PROJECT": "FALSE"}


def add_julia(tools: Tools) -> None:
    question = "println.([VERSION, Sys.BINDIR, DEPOT_PATH[1]])"
    if (program := installed("julia")) and (said := tools.ask(program, "--startup-file=no", "-e", question)):
        tools.languages["julia"], folder, depot = said.splitlines()[:3]
        tools.add(f"{folder}/julia")
        tools.readable += [Path(depot, name) for name in ("packages", "artifacts", "compiled", "environments")]
        tools.variables["JULIA_DEPOT_PATH"] = os.pathsep.join(("/tmp/julia-depot", depot, ""))


def _add_matlab(tools: Tools) -> None:
    if program := installed("matlab"):
        tools.add(program)
        tools.languages["matlab"] = Path(os.path.realpath(program)).parent.parent.name
    elif (program := installed("octave-cli", "octave")) and (said := tools.ask(program, "--version")):
        tools.add(program)
        tools.stand_in("matlab", _AS_MATLAB.format(shlex.quote(program)))
        tools.languages["octave"] = next(iter(re.findall(r"\d+\.[\d.]+", said)), "")
        if (home := Path(program).parent.parent).joinpath("conda-meta").is_dir():
            tools.variables["OCTAVE_HOME"] = str(home)


def _add_stata(tools: Tools) -> None:
    if program := installed("stata-mp", "stata-se", "stata"):
        tools.add(program)
        tools.stand_in("stata", f'exec {shlex.quote(program)} "$@"')
        tools.languages["stata"] = Path(os.path.realpath(program)).parent.name


def _add_sas(tools: Tools) -> None:
    if program := installed("sas"):
        tools.add(program)
        # SAS exits with 1 after a mere warning.
        tools.stand_in("sas", f'{shlex.quote(program)} "$@"; status=$?; [ $status -le 1 ] || exit $status')
        tools.languages["sas"] = Path(os.path.realpath(program)).parent.name


def libraries_in(folders: Iterable[Path]) -> Iterator[tuple[str, str]]:
    """The R packages that these hold, with their versions."""
    for path in (path for folder in folders for path in folder.glob("*/DESCRIPTION")):
        if version := re.search(rb"(?m)^Version: *(\S+)", path.read_bytes()):
            yield path.parent.name, version[1].decode(errors="replace")


_FINDERS = {
    "python": add_python,
    "r": add_r,
    "julia": add_julia,
    "matlab": _add_matlab,
    "stata": _add_stata,
    "sas": _add_sas,
}
