"""Test suites, package checks and site builds: which a command runs, and when one stands in for a comparison."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from reprolint.checks.codebase import codebase
from reprolint.checks.verification.code.definitions import last_name
from reprolint.checks.verification.files import Files, Place
from reprolint.checks.verification.tables import is_one_of, names, split, table
from reprolint.commands.model import Cause, Command
from reprolint.facts.code import Call, Constant, Name, Program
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
_R_OWNERS = ("", "testthat", "devtools", "tinytest", "rcmdcheck")


class Suite(Struct, frozen=True):
    kind: Literal["tests", "check", "site"]
    language: str
    what: str
    folder: str
    """The folder that it is pointed at, from the repository's root."""
    tests: tuple[Program, ...] = ()
    masked: Cause | None = None
    narrowed: Cause | None = None
    """Why some of the tests may be left out."""


def suites_of(project: Project, command: Command) -> Iterator[Suite]:
    here = command.file(".")
    if here is None:
        return
    if command.name in ("pytest", "py.test", "unittest"):
        yield _python_tests(project, command, here.path)
    elif is_one_of(command, ["R CMD check"]):
        named = (command.file(word) for word in command.words[3:])
        folder = next((file.path for file in named if file and file.path in project.folders), here.path)
        yield Suite("check", "r", "`R CMD check`", folder, _tests_in(project, [join(folder, "tests") or ""], _R_TEST))
    elif is_one_of(command, table("sites")["commands"]):
        named = (command.file(word) for word in split(command.words[2:], ["--to", "-t", "--profile"]).operands)
        target = next(
            (file.path for file in named if file and (project.exists(file.path) or file.path in project.folders)),
            here.path,
        )
        yield Suite("site", "", f"`{' '.join(command.words[:2])}`", target)
    for program in command.programs:
        for call in program.body if program.language == "r" else ():
            if (
                isinstance(call, Call)
                and not call.conditional
                and (suite := _r_suite(project, command, program, call, here.path))
            ):
                yield suite


def _python_tests(project: Project, command: Command, here: str) -> Suite:
    options = split(command.words[1:], _PYTEST_VALUED)
    named = [
        file.path for word in options.operands if word != "discover" and (file := command.file(word.partition("::")[0]))
    ]
    ignored = [file.path for word in options.all("--ignore") if (file := command.file(word))]
    tests = [
        test
        for test in _tests_in(project, named or [here], _PYTHON_TEST)
        if not any(is_within(test.path, path) for path in ignored)
    ]
    narrowed = None
    if options.has("-k", "-m", "--deselect", "--lf") or any("::" in word for word in options.operands):
        narrowed = Cause(f"{command.name} is told to run only some of the tests", command.location)
    return Suite("tests", "python", command.name, here, tuple(tests), narrowed=narrowed)


def _r_suite(project: Project, command: Command, program: Program, call: Call, here: str) -> Suite | None:
    name, place = last_name(call.function, "r"), program.at(call.line)
    if call.function.rpartition("::")[0] not in _R_OWNERS and name not in names("sites", "functions"):
        return None
    given = call.argument(0, "path", "pkg", "input")
    file = command.file(given.value) if isinstance(given, Constant) and isinstance(given.value, str) else None
    target = file.path if file and (file.path in project.folders or project.exists(file.path)) else here
    ignores = Cause(f"{name}() reports a failure but lets R end without an error", place)
    caught = Cause("an error here is caught, and R goes on", place) if call.caught else None
    if name in names("sites", "functions"):
        return Suite(
            "site",
            "",
            f"{name}()",
            folder_of(target) if name == "render_book" and file and project.exists(target) else target,
            masked=caught,
        )
    if name in table("r-checks"):
        level = call.argument(None, "error_on")
        stops = (
            table("r-checks")[name] or "RCMDCHECK_ERROR_ON" in command.variables
            if level is None
            else level != Constant("never")
        )
        tests = _tests_in(project, [join(target, "tests") or ""], _R_TEST)
        return Suite("check", "r", f"{name}()", target, tests, caught or (None if stops else ignores))
    if name in table("r-tests"):
        flag = call.argument(None, "stop_on_failure")
        stops = table("r-tests")[name] if flag is None else flag in (Constant(True), Name("T"))
        narrowed = (
            Cause(f"{name}() is told to run only some of the tests", place) if call.argument(None, "filter") else None
        )
        return Suite(
            "tests",
            "r",
            f"{name}()",
            here,
            _tests_in(project, [target], _R_TEST),
            caught or (None if stops else ignores),
            narrowed,
        )
    return None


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
    return any(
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
    return 2 * len(pages) >= len(analysis)


def may_use_stored_results(project: Project, files: Files, command: Command, suite: Suite) -> Cause | None:
    """Why a site may be built from stored results, without running its code."""
    here = command.file(".")
    owner = here.private_to if here else None
    for store in ("_freeze", "_build/.jupyter_cache"):
        if files.within(Place(join(suite.folder, store) or store, owner)):
            return Cause(f"the build may take its results from the committed folder {store}", command.location)
    settings = "\n".join(project.text(join(suite.folder, name) or "") or "" for name in ("_quarto.yml", "_config.yml"))
    notebooks = any(program.kind == "notebook" for program in codebase(project).analysis)
    runs_notebooks = "--execute" in command.words or re.search(
        r"execute_notebooks:\s*\W?(force|cache)|enabled:\s*true", settings
    )
    if re.search(r"execute_notebooks:\s*\W?(off|false)|^\s*(eval|enabled):\s*false", settings, re.MULTILINE) or (
        notebooks and not runs_notebooks
    ):
        return Cause("the build may show stored outputs without running the code", command.location)
    return None
