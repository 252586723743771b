"""Whether a definition could be meant for the analysis.

A database, a linter or the builder of a web site is no environment of the analysis, however well it is pinned.
"""

import re

from reprolint.analysis.codebase import codebase
from reprolint.checks.environment.definition import JOB_CONTAINER, Definition
from reprolint.checks.environment.profiles import is_for
from reprolint.checks.environment.sources import definitions
from reprolint.checks.environment.stock import is_server, known, stock_of
from reprolint.checks.packages.coverage import Covered, coverage
from reprolint.checks.profiles import holds_runtime
from reprolint.project import Project, derived
from reprolint.project.paths import folder_of, is_within

_NOT_FOR_THE_ANALYSIS = ("docs", "web", "vendored", "test", "shelved", "output")
_BACKUPS = (".bak", ".backup", ".old", ".orig", "_old", "-old")


def could_count(definition: Definition, code: Covered | None) -> bool:
    if definition.may_be_our_own and _has_a_recipe(definition.project):
        return False
    if definition.profile and code:
        installs = not code.nothing_to_pin and not (code.lock and (code.lock.is_dated or code.lock.tool == "Pluto"))
        is_meant = bool(definition.analysis) or (definition.declared and not _is_set_aside(definition, code))
        return is_meant and is_for(definition.profile, code.language, installs)
    languages = {program.language for command in definition.analysis for program in command.programs}
    if definition.analysis and (code is None or not languages or code.language in languages):
        return True
    if _is_set_aside(definition, code):
        return False
    if code is None:
        return definition.declared or definition.kind == JOB_CONTAINER or definition.profile is not None
    if definition.pulled and not _is_for_code(definition, code):
        return False
    if code.language in ("matlab", "sas"):
        return can_run(definition, code.language)
    if code.nothing_to_pin:
        return any(can_run(definition, each.language) for each in coverage(definition.project))
    is_general = definition.recipe is not None and not any(map(is_server, definition.images))
    return is_general or can_run(definition, code.language)


@derived
def _has_a_recipe(project: Project) -> bool:
    return any(definition.recipe for definition in definitions(project))


def _is_set_aside(definition: Definition, code: Covered | None) -> bool:
    path = definition.location.path
    if path.lower().endswith(_BACKUPS):
        return True
    holds_the_code = code and any(is_within(program.path, folder_of(path)) for program in code.programs)
    return codebase(definition.project).role(path) in _NOT_FOR_THE_ANALYSIS and not (holds_the_code and "/" in path)


def _is_for_code(definition: Definition, code: Covered) -> bool:
    """For a ready-made image that is not seen to run the analysis."""
    if definition.built or definition.editor or any(each.files for each in definition.starting):
        return True
    if not (definition.declared or definition.kind == JOB_CONTAINER):
        return False
    # With nothing to install, the digest alone would decide the rung, so the image must be known to fit.
    mounts = definition.container.mounts if definition.container and definition.declared else ()
    is_known = all(map(stock_of, definition.images)) or any(mount.source == "" for mount in mounts)
    return is_known or not code.nothing_to_pin


def can_run(definition: Definition, language: str) -> bool:
    """False only for a stock image without the language, to which nothing adds it."""
    if definition.profile:
        return holds_runtime(definition.profile, language)
    runtime = known("runtimes").get(language)
    bases = [stock_of(image) for image in definition.images]
    if runtime is None or any(base is None or language in base.languages for base in bases):
        return True
    copied = (link.target for link in definition.built.copies) if definition.built else ()
    words = (*(word for command in definition.build for word in command.words), *copied)
    if any(re.search(runtime.get("installer", "(?!)"), word) for word in words):
        return True
    return any(
        each.tool in runtime["tools"]
        or (each.ecosystem == "conda" and each.paths)
        or any(re.match(runtime["packages"], package.name or "") for package in each.packages)
        for each in (*definition.building, *definition.starting)
    )
