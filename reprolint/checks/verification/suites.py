"""Test suites, package checks and site builds: which a command runs, and when one stands in for a comparison."""

import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

from msgspec import Struct

from reprolint.analysis.codebase import codebase
from reprolint.analysis.codebase.scripts import runs_any_code
from reprolint.analysis.outputs import outputs
from reprolint.checks.verification.files import Files, Place
from reprolint.checks.verification.tables import is_one_of, names, split, table
from reprolint.commands.model import Cause, Command
from reprolint.facts.code import Program
from reprolint.interpreter.events import Mark
from reprolint.interpreter.values import truth
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.project import Project
from reprolint.project.modules import programs_at
from reprolint.project.paths import folder_of, is_within, join, name_of, parents
from reprolint.support.patterns import deferred

_PYTHON_TEST = re.compile(r"test_?.*\.py|.*_test\.py")
_R_TEST = re.compile(r"test.*\.[rR]")
_PYTEST_VALUED = (
    "-k",
    "-m",
    "-c",
    "-p",
    "-o",
    "-n",
    "-W",
    "--cov",
    "--cov-report",
    "--junitxml",
    "--ignore",
    "--deselect",
    "--tb",
)
_R_PACKAGE_FOLDERS = ("R", "src", "inst", "vignettes", "data-raw", "tests", "man", "demo", "exec", "tools")
_STUDY_FOLDERS = ("analysis", "analyses", "experiments", "paper", "scripts")
_RESULT = deferred(
    r"((paper|reports?|analysis)/)?(results?|outputs?|tables)/(?!.*(readme|\.git))(?!.*\.(py|r)$)", re.IGNORECASE
)
_WEBSITE = deferred(r"type: *\W?website")
_POSTS = ("posts", "_posts", "blog")
_PIPELINES = ("dvc.yaml", "Snakefile", "workflow/Snakefile", "_targets.R", "dodo.py")
_NOTEBOOK = re.compile(r".*\.ipynb")
_PYTEST_SETTINGS = ("pytest.ini", ".pytest.ini", "pytest.toml", "pyproject.toml", "tox.ini", "setup.cfg")
_ADDOPTS = deferred(r"(?m)^addopts\s*=\s*(?:\[([^\]]*)\]|(.*(?:\n[ \t]+.*)*))")
_SELECTS = deferred(r"pytest_(collection_modifyitems|runtest_setup)")


class Selection(Struct, frozen=True):
    """Which of a suite's tests are run."""

    narrowed: Cause | None = None
    """Why any of them may be left out."""
    by_marks: Cause | None = None
    """Why one with a mark of the project's own may be."""
    is_off_cran: bool = False

    def doubt(self, test: Mark) -> Cause | None:
        marks = set(test.texts("marks")) - names("functions", "harmless-marks")
        if skipping := sorted(marks & names("functions", "skip")):
            return Cause(f"the test is marked `{skipping[0]}`", test.place)
        return self.narrowed or (self.by_marks if marks else None)


class Suite(Struct, frozen=True):
    kind: Literal["tests", "check", "site", "notebooks"]
    language: str
    what: str
    folder: str
    """The folder that it is pointed at, from the repository's root."""
    tests: tuple[Program, ...] = ()
    masked: Cause | None = None
    selection: Selection = Selection()


def suite_of(project: Project, command: Command) -> Suite | None:
    here = command.file(".")
    if here is None:
        return None
    if command.name in ("pytest", "py.test", "unittest"):
        return _python_tests(project, command, here.path)
    if is_one_of(command, ["R CMD check"]):
        named = (command.file(word) for word in command.words[3:])
        folder = next((file.path for file in named if file and file.path in project.folders), here.path)
        return Suite("check", "r", "`R CMD check`", folder, _tests_in(project, [join(folder, "tests") or ""], _R_TEST))
    # The tracer knows which documents Quarto renders.
    if is_one_of(command, table("sites")["commands"]) and (command.programs or command.name != "quarto"):
        named = (command.file(word) for word in split(command.words[2:], ["--to", "-t", "--profile"]).operands)
        there = (file.path for file in named if file and (project.exists(file.path) or file.path in project.folders))
        target = next(there, here.path)
        return Suite("site", "", f"`{' '.join(command.words[:2])}`", target, masked=_goes_on(project, command, target))
    return None


def _goes_on(project: Project, command: Command, folder: str) -> Cause | None:
    """Jupyter Book 1 only warns of a notebook that fails."""
    settings = project.text(join(folder, "_config.yml") or "") or ""
    is_strict = {"-W", "--warningiserror"} & set(command.words) or re.search(r"(?i)raise_on_error:\s*true", settings)
    reason = "Jupyter Book only warns when a notebook fails, unless it is given `-W`"
    return None if command.name == "quarto" or is_strict else Cause(reason, command.location)


def _python_tests(project: Project, command: Command, here: str) -> Suite:
    options = split([*_added_options(project, command, here), *command.words[1:]], _PYTEST_VALUED)
    files = (command.file(word.partition("::")[0]) for word in options.operands if word != "discover")
    named = [file.path for file in files if file] or [here]
    ignored = [file.path for word in options.all("--ignore") if (file := command.file(word))]
    pattern = _NOTEBOOK if options.has("--nbval") else _PYTHON_TEST
    tests = tuple(
        test for test in _tests_in(project, named, pattern) if not any(is_within(test.path, path) for path in ignored)
    )
    if options.has("--nbval"):
        return Suite("notebooks", "python", "nbval", here, tuple(test for test in tests if test.kind == "notebook"))
    told = Cause(f"{command.name} is told to run only some of the tests", command.location)
    only_drops_marks = all(re.fullmatch(r"not \w+( and not \w+)*", each) for each in options.all("-m"))
    is_narrowed = options.has("-k", "--deselect", "--lf") or any("::" in word for word in options.operands)
    hooks = (
        helper.path
        for test in tests
        for helper in helpers_of(project, test)
        if _SELECTS.search(project.text(helper.path) or "")
    )
    hooked = next((Cause(f"{path} may skip the tests that have a mark", Location(path, 1)) for path in hooks), None)
    selection = Selection(told if is_narrowed or not only_drops_marks else None, told if options.has("-m") else hooked)
    return Suite("tests", "python", command.name, here, tests, selection=selection)


def _added_options(project: Project, command: Command, here: str) -> list[str]:
    texts = (project.text(join(here, name) or "") or "" for name in _PYTEST_SETTINGS)
    written = next((found[1] or found[2] for text in texts if (found := _ADDOPTS.search(text))), "")
    with suppress(ValueError):
        words = shlex.split(f"{written} {command.variables.get('PYTEST_ADDOPTS', '')}")
        # In TOML the whole is one text, or a list of them.
        words = [word.rstrip(",") for word in words if word != ","]
        return [part for word in words for part in (shlex.split(word) if word[:1] == "-" else [word])]
    return ["-k", HOLE]


def suite_called(project: Project, command: Command, call: Mark, masked: Cause | None) -> Suite:
    """One that R code runs."""
    name, here = call.function.rpartition("::")[2], command.file(".")
    file = command.file(call.texts("path")[0]) if len(call.texts("path")) == 1 else None
    is_there = file and (file.path in project.folders or project.exists(file.path))
    target = file.path if file and is_there else here.path if here else ""
    if call.says("kind") == "site":
        is_a_chapter = name == "render_book" and project.exists(target)
        return Suite("site", "", f"{name}()", folder_of(target) if is_a_chapter else target, masked=masked)
    stops = call.says("stops") or (call.says("kind") == "check" and "RCMDCHECK_ERROR_ON" in command.variables)
    if (flag := call.get("stop")) is not None or call.texts("level"):
        stops = truth(flag) if flag is not None else call.texts("level") != ["never"]
    masked = masked or (
        None if stops else Cause(f"{name}() reports a failure but lets R end without an error", call.place)
    )
    narrowed = Cause(f"{name}() is told to run only some of the tests", call.place) if call.texts("filter") else None
    selection = Selection(narrowed, None, call.says("not-cran") or command.variables.get("NOT_CRAN") == "true")
    if call.says("kind") == "check":
        return Suite(
            "check",
            "r",
            f"{name}()",
            target,
            _tests_in(project, [join(target, "tests") or ""], _R_TEST),
            masked,
            selection,
        )
    return Suite(
        "tests", "r", f"{name}()", here.path if here else "", _tests_in(project, [target], _R_TEST), masked, selection
    )


def _tests_in(project: Project, places: list[str], pattern: re.Pattern[str]) -> tuple[Program, ...]:
    paths = (
        path
        for path in project.paths
        if path in places or (pattern.fullmatch(name_of(path)) and any(is_within(path, place) for place in places))
    )
    own = filter(codebase(project).is_own_code, paths)
    return tuple(program for path in own if name_of(path) != "testthat.R" for program in programs_at(project, path))


def helpers_of(project: Project, test: Program) -> Iterator[Program]:
    """What a test runner loads before a test file."""
    if test.language == "python":
        paths = [path for folder in parents(test.path) if (path := join(folder, "conftest.py"))]
    else:
        home = next(
            (folder for folder in parents(test.path) if project.exists(join(folder, "DESCRIPTION") or "")), None
        )
        paths = [
            path
            for path in project.paths
            if (home is not None and folder_of(path) == join(home, "R"))
            or (folder_of(path) == folder_of(test.path) and name_of(path).startswith(("helper", "setup")))
        ]
    return (program for path in paths for program in programs_at(project, path))


def stands_for(project: Project, suite: Suite) -> str | None:
    """What the suite does, in words, if the repository has no analysis beside what it covers."""
    analysis = codebase(project).analysis
    if not analysis:
        return None
    if suite.kind == "site":
        return "builds the site" if _is_site(project, suite.folder, analysis) else None
    if suite.kind == "tests" and not suite.tests:
        return None
    is_package = _is_r_package if suite.language == "r" else _is_python_package
    if not is_package(project, suite.folder, analysis) or _keeps_results(project, suite.folder):
        return None
    return "checks the package" if suite.kind == "check" else "runs the package's tests"


def _keeps_results(project: Project, folder: str) -> bool:
    """A study may be laid out as a package, and its tests then say nothing of its results."""
    if "[tool.pytask" in (project.text(join(folder, "pyproject.toml") or "") or ""):
        return True
    return any(project.exists(join(folder, name) or "") for name in _PIPELINES) or any(
        _RESULT.match(path.removeprefix(folder).lstrip("/")) for path in project.paths if is_within(path, folder)
    )


def _is_r_package(project: Project, folder: str, analysis: tuple[Program, ...]) -> bool:
    if not re.search(r"^Package:", project.text(join(folder, "DESCRIPTION") or "") or "", re.MULTILINE):
        return False
    inside = [join(folder, name) or "" for name in _R_PACKAGE_FOLDERS]
    return any(is_within(program.path, inside[0]) for program in analysis) and all(
        name_of(program.path).lower().startswith("readme.") or any(is_within(program.path, each) for each in inside)
        for program in analysis
    )


def _is_python_package(project: Project, folder: str, analysis: tuple[Program, ...]) -> bool:
    if not any(project.exists(join(folder, name) or "") for name in ("pyproject.toml", "setup.py", "setup.cfg")):
        return False
    return all(
        program.kind == "script"
        and program.path.removeprefix(folder).lstrip("/").partition("/")[0].lower() not in _STUDY_FOLDERS
        and any(parent and project.exists(f"{parent}/__init__.py") for parent in parents(program.path))
        for program in analysis
    )


def _is_site(project: Project, folder: str, analysis: tuple[Program, ...]) -> bool:
    markers = table("sites")["markers"].items()
    texts = ((project.text(join(folder, name) or ""), pattern) for name, pattern in markers)
    if not any(text is not None and re.search(pattern, text) for text, pattern in texts):
        return False
    pages = [program for program in analysis if program.kind != "script" and is_within(program.path, folder)]
    return 2 * len(pages) >= len(analysis) and not _presents_a_study(project, folder)


def _presents_a_study(project: Project, folder: str) -> bool:
    """A website that is no blog, whose code writes results that are committed."""
    is_a_website = _WEBSITE.search(project.text(join(folder, "_quarto.yml") or "") or "")
    if not is_a_website or any(name_of(each) in _POSTS for each in project.folders):
        return False
    return any(_RESULT.match(path) and project.is_committed(path) for path in outputs(project))


def may_use_stored_results(project: Project, files: Files, command: Command, suite: Suite) -> Cause | None:
    """Why a site may be built from stored results, without running its code."""
    here = command.file(".")
    owner = here.private_to if here else None
    for store in ("_freeze", "_build/.jupyter_cache"):
        if files.within(Place(join(suite.folder, store) or store, owner)):
            return Cause(f"the build may take its results from the committed folder {store}", command.location)
    settings = "\n".join(project.text(join(suite.folder, name) or "") or "" for name in ("_quarto.yml", "_config.yml"))
    pages = [program for program in codebase(project).analysis if program.kind != "script"]
    if not any(map(runs_any_code, pages)):
        return Cause("the code of every page is turned off, so the build runs none", command.location)
    notebooks = any(program.kind == "notebook" for program in pages)
    runs_notebooks = "--execute" in command.words or re.search(
        r"execute_notebooks:\s*\W?(force|cache)|enabled:\s*true", settings
    )
    if re.search(r"execute_notebooks:\s*\W?(off|false)|^\s*(eval|enabled):\s*false", settings, re.MULTILINE) or (
        notebooks and not runs_notebooks
    ):
        return Cause("the build may show stored outputs without running the code", command.location)
    return None
