"""One script that runs the others, where their numbers or their files give the order."""

import re
from functools import partial
from itertools import combinations

from reprolint.analysis.launching import launch_in
from reprolint.analysis.readme import readme_text
from reprolint.analysis.runs import Study, study
from reprolint.analysis.steps import is_numbered
from reprolint.auditing.single import Audit
from reprolint.fix.options import Options
from reprolint.fix.plan import Plan
from reprolint.interpreter.events import Write
from reprolint.model.preflight import Preflight
from reprolint.model.wording import counted
from reprolint.project.paths import name_of

_MOST_SCRIPTS = 60


def write(plan: Plan, _: Options) -> None:
    found, preflight = study(plan.project), plan.report.preflight
    scripts = [step for step in found.run if step.program]
    if (
        found.plan
        or preflight.status != "clear"
        or not 1 < len(scripts) <= _MOST_SCRIPTS
        or not _has_an_order(found, preflight)
        or _has_rivals(preflight)
        or _may_need_arguments(plan, found)
    ):
        return
    if all(step.path.endswith(".do") and not step.folder and re.fullmatch(r"[\w ./-]+", step.path) for step in scripts):
        path, lines = "master.do", ["* Runs the whole study. Start Stata in this folder."]
        lines += [line for step in scripts for line in ("clear all", f'do "{step.path}"')]
    else:
        path, lines = "run_all.sh", ["#!/usr/bin/env bash", "# Runs the whole study.", "set -e", 'cd "$(dirname "$0")"']
        lines += [launch_in(plan.project, step.program, step.folder) for step in scripts if step.program]
    if not plan.is_taken(path):
        change = (
            f"{path}: runs {counted(len(scripts), 'script')} in order, from {scripts[0].path} to {scripts[-1].path}"
        )
        plan.propose({path: "\n".join((*lines, "")).encode()}, change, partial(_runs_alike, path, preflight))


def _has_an_order(found: Study, preflight: Preflight) -> bool:
    """Scripts with no number, of which none needs another, may as well be alternatives."""
    stages = preflight.stages
    is_chained = any(set(one.writes) & set(later.reads) for one, later in combinations(stages, 2))
    return is_chained or all(is_numbered(step.path) for step in found.run)


def _has_rivals(preflight: Preflight) -> bool:
    """Of two scripts that write one file, and do not build on each other's, one may be an older version."""
    pairs = combinations(preflight.stages, 2)
    return any(
        "*" not in path for one, later in pairs for path in set(one.writes) & set(later.writes) - set(later.reads)
    )


def _may_need_arguments(plan: Plan, found: Study) -> bool:
    """A script whose arguments name its output may be meant to run several times, as the README may say."""
    told = readme_text(plan.project)
    writes = (each for step in found.run if name_of(step.path) in told for each in step.events if type(each) is Write)
    return any(source.kind == "option" for each in writes for source in each.path.sources)


def _runs_alike(path: str, before: Preflight, audit: Audit) -> bool:
    now = audit.report.preflight
    return (now.status, now.entry, [each for each in now.order if each != path]) == ("clear", path, list(before.order))
