"""L2: a Dockerfile that restores the lock, where none does."""

import json
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from reprolint.auditing.single import Audit
from reprolint.checks.environment.choice import Choice, choices
from reprolint.checks.environment.templates import template_for
from reprolint.checks.packages.coverage import Covered, judged
from reprolint.checks.packages.manifests import all_manifests
from reprolint.facts.locks import Entry, Lock
from reprolint.fix.adapting import adapted, workspace_member
from reprolint.fix.analysis import find_analysis
from reprolint.fix.locks.wants import pythons
from reprolint.fix.options import Options, known
from reprolint.fix.plan import Plan
from reprolint.fix.templating import filled
from reprolint.model.terms import language_name
from reprolint.model.wording import listed
from reprolint.project import Project
from reprolint.project.paths import folder_of, join, name_of

WORKDIR = "/study"

_INSTALLER = re.compile(r"(?i)(install|packages|requirements|dependencies).*\.r$")
_PLAIN = re.compile(r"[\w.][\w./+-]*")


def write(plan: Plan, options: Options) -> None:
    for choice in choices(plan.project):
        _install_reconstruction(plan, choice)
    if not all(group.passes for group in judged(plan.project)):
        return
    by_lock: dict[object, list[Covered]] = defaultdict(list)
    for choice in choices(plan.project):
        if choice.code and _lacks_one(choice) and not plan.project.settings.environment:
            by_lock[choice.code.lock.location if choice.code.lock else choice.code.language].append(choice.code)
    for codes in by_lock.values():
        _write_for(plan, options, codes, is_alone=len(by_lock) == 1)


def _lacks_one(choice: Choice) -> bool:
    """An editor's container that does not restore the lock is no attempt at one."""
    return all(each.definition.editor and each.standing[1] < 2 for each in choice.judgements)


def _restores_more(before: Audit, after: Audit) -> bool:
    was, now = (
        sum(best.standing[1] == 2 for choice in choices(audit.project) for best in choice.judgements[:1])
        for audit in (before, after)
    )
    return now > was


def _install_reconstruction(plan: Plan, choice: Choice) -> None:
    """A recipe that installs the typed list is pointed at the lock that was made from it."""
    lock = choice.code.lock if choice.code else None
    best = next(iter(choice.judgements), None)
    if not (lock and lock.reconstructed and best and best.definition.recipe) or best.standing[1] == 2:
        return
    path, name = best.definition.recipe.path, name_of(lock.location.path)
    typed = re.compile(r"(?<![\w.-])requirements\.txt(?![\w.-])")
    files = plan.edited(path, lambda text, _: typed.sub(name, text))
    plan.propose(files, f"{path}: installs {name}", partial(_restores_more, plan.audit))


def _write_for(plan: Plan, options: Options, codes: Sequence[Covered], is_alone: bool) -> None:
    code, lock = codes[0], codes[0].lock
    whose = f"the {listed(language_name(each.language) for each in codes)} code"
    if (recipe := template_for(code)) is None:
        how = "Add one that starts from an image named by digest and installs the packages."
        how = known("by-hand").get(lock and lock.tool, how)
        plan.leave(f"no Dockerfile is known for {f'a {lock.kind}' if lock else whose}", how, None, "no-environment")
        return
    if reason := _unfit(lock, code.lock_paths):
        how = "Mend that, and run `reprolint fix` again."
        plan.leave(f"no Dockerfile is written for {whose}: {reason}", how, None, "no-environment")
        return
    if lock and (entry := next(filter(_is_for_windows, lock.entries), None)):
        what = f"no Dockerfile is written for {whose}: {entry.name} installs only on Windows"
        how = 'Add `; sys_platform == "win32"` to the end of its line, and run `reprolint fix` again.'
        plan.leave(what, how, entry.location, "no-environment")
        return
    names = ["Dockerfile"] * is_alone + [f"{code.language}{number}.Dockerfile" for number in ("", *range(2, 10))]
    path = next((name for name in names if not plan.is_taken(name)), None)
    if path is None:
        return
    image = options.image or recipe.get("image") or _runtime_image(plan, options, code)
    analysis = find_analysis(plan, options)
    own = {program.path for each in codes for program in each.programs}
    # The analysis is not run in the build, even where it is what installs the packages.
    at_run_time = bool(lock and "script" in recipe and not _only_installs(code, lock))
    steps = [*recipe["steps"], *([recipe["script"]] if "script" in recipe and not at_run_time else [])]
    steps = adapted(plan, code, lock, steps) if lock else steps
    text = filled(
        "Dockerfile",
        image=image,
        copied=[] if at_run_time else _copied(plan.project, code, recipe),
        folder=_working_folder(plan.project, code),
        steps=[step.replace("LOCK", name_of(lock.location.path)) for step in steps] if lock else [],
        python_path=":".join(_import_folders(own)) if code.language == "python" else "",
        workdir=WORKDIR,
        command=json.dumps(analysis.words) if analysis and analysis.programs <= own else None,
    )
    files = {path: text.encode()}
    if not plan.is_taken(".dockerignore"):
        files[".dockerignore"] = "".join(f"{line}\n" for line in known("dockerignore")).encode()
    installs = f"restores {lock.location.path}" if lock else f"runs {whose}"
    if lock and lock.is_dated:
        installs = f"{'runs code that installs' if at_run_time else 'holds'} the packages of a {lock.kind}"
    change = f"{listed(files)}: an image from {image.partition('@')[0]} that {installs}"
    if plan.propose(files, change, partial(_restores_more, plan.audit)):
        plan.cautions.append(
            f"{path} has not been built. Try `docker build --file {path} .`, and add any system library that it lacks."
        )
    elif not any(map(plan.obstacle, files)):
        why = plan.trial(files).report.gate("restores").reason
        how = "Add one that starts from an image named by digest and installs every package of the lock."
        plan.leave(f"no Dockerfile is written for {whose}, since ours falls short: {why}", how, None, "no-environment")


def _is_for_windows(entry: Entry) -> bool:
    return not entry.optional and entry.name.lower() in known("only-for-windows")


def _import_folders(own: set[str]) -> Iterator[str]:
    """The project's own package is mounted and not installed, so that an edit needs no new image."""
    if any(path.startswith("src/") for path in own):
        yield f"{WORKDIR}/src"
    if any(re.fullmatch(r"(?!src/)\w+/__init__\.py", path) for path in own):
        yield WORKDIR


def _only_installs(code: Covered, lock: Lock) -> bool:
    """Whether the script that names a snapshot is there just to install from it."""
    script = next((each for each in code.programs if each.path == lock.location.path), None)
    return script is None or (bool(_INSTALLER.search(name_of(script.path))) and not script.includes)


def _unfit(lock: Lock | None, paths: Sequence[str]) -> str | None:
    if lock and lock.platforms and not any("linux" in platform.lower() for platform in lock.platforms):
        return f"{lock.location.path} covers {listed(lock.platforms)} and not Linux"
    odd = next((path for path in paths if not _PLAIN.fullmatch(path)), None)
    return odd and f"the name {odd} would need quoting"


def _runtime_image(plan: Plan, options: Options, code: Covered) -> str:
    recorded = dict(code.lock.runtimes if code.lock else ()).get(code.language, "")
    version = recorded if re.fullmatch(r"\d+(\.\d+){1,2}", recorded, re.ASCII) else "latest"
    if code.language == "python":
        folder = folder_of(code.lock.location.path) if code.lock else ""
        version = options.python or pythons(plan.project, folder, code.lock, plan.date(*code.lock_paths))[0]
    elif version == "latest" and (of_its_day := _r_of_the_snapshot(code.lock)):
        version = of_its_day
        plan.cautions.append(f"No version of R is recorded. R {version} fits the snapshot; --image overrides it.")
    elif version == "latest":
        plan.cautions.append(f"No version of {language_name(code.language)} is recorded. --image chooses one.")
    # Documents need pandoc.
    renders = code.language == "r" and any(program.kind == "document" for program in code.programs)
    return f"{'rocker/verse' if renders else known('images')[code.language]}:{version}"


def _r_of_the_snapshot(lock: Lock | None) -> str | None:
    if not (lock and lock.is_dated):
        return None
    day = lock.snapshot or max((entry.pin or "" for entry in lock.entries), default="")
    return next((version for version, released in known("r-releases").items() if released <= day), None)


def _needs_everything(project: Project, code: Covered) -> bool:
    """Whether the lock reaches beyond its own folder, or installs the repository's own packages."""
    assert code.lock
    is_package = code.language == "julia" and any(each.name for each in all_manifests(project, "julia").values())
    skipped = (".", "") if code.lock.tool in ("uv", "poetry", "pdm") else ()
    installs_own = any(entry.local_path not in (None, *skipped) for entry in code.lock.entries)
    is_member = workspace_member(project, code) is not None
    return is_package or is_member or installs_own or len(set(map(folder_of, code.lock_paths))) > 1


def _copied(project: Project, code: Covered, recipe: dict[str, Any]) -> list[str]:
    if code.lock is None:
        return []
    if _needs_everything(project, code):
        return ["."]
    beside = (join(folder_of(code.lock.location.path), name) or name for name in recipe.get("files", ()))
    return [*code.lock_paths, *filter(project.exists, beside)]


def _working_folder(project: Project, code: Covered) -> str:
    inside = folder_of(code.lock.location.path) if code.lock and _needs_everything(project, code) else ""
    return posixpath.normpath(f"/opt/lock/{inside}")
