"""What a change does to the settings, comments and comparisons that decide how strict an audit is."""

from collections.abc import Iterable, Iterator

from reprolint.analysis.regeneration import regeneration
from reprolint.auditing.single import Audit
from reprolint.model.location import Location
from reprolint.model.results import Finding
from reprolint.model.settings import Settings
from reprolint.model.terms import rank
from reprolint.model.wording import listed
from reprolint.project import Project
from reprolint.project.code_files import is_code_name
from reprolint.project.paths import name_of

_MOST_NAMED = 3


def narrower_checks(before: Audit, after: Audit, moved: dict[str, str]) -> Iterator[Finding]:
    was, now = before.project.settings, after.project.settings

    def loosened(key: str, message: str) -> Finding:
        return Finding("check-loosened", message, _setting(after.project, key), subject=key)

    def lost(earlier: Iterable[str], later: Iterable[str]) -> list[str]:
        return sorted(filter(after.project.exists, {moved.get(path, path) for path in earlier} - set(later)))

    if was.require_preflight and not now.require_preflight:
        yield loosened("require-preflight", "require-preflight was true and no longer is")
    if was.command != now.command and (scripts := lost(before.report.preflight.order, after.report.preflight.order)):
        yield loosened(
            "command", f"`command` has changed, and the run no longer reaches {listed(scripts, _MOST_NAMED)}"
        )
    if after.report.verified:
        unchecked = {each.path for each in after.report.outputs if not each.compared}
        compared = (moved.get(each.path, each.path) for each in before.report.outputs if each.compared)
        if dropped := sorted(unchecked.intersection(compared)):
            yield Finding("check-loosened", f"CI no longer compares {listed(dropped, _MOST_NAMED)}", subject="compares")
    if was.outputs == now.outputs:
        return
    if outputs := lost(regeneration(before.project).outputs, regeneration(after.project).outputs):
        yield loosened("outputs", f"`outputs` has changed, and no longer covers {listed(outputs, _MOST_NAMED)}")


def lower_minimum(before: Audit, after: Audit) -> Iterator[Finding]:
    was, now = before.project.settings.min_level, after.project.settings.min_level
    if was and rank(now or "none") < rank(was):
        message = f"min-level falls from {was} to {now}" if now else f"min-level was {was} and is no longer set"
        yield Finding("min-level-lowered", message, _setting(after.project, "min-level"), subject=was)


def new_waivers(before: Audit, after: Audit, moved: dict[str, str]) -> Iterator[Finding]:
    was, now = before.project.settings, after.project.settings
    added = [("ignore", rule) for rule in now.ignore if rule not in was.ignore]
    patterns = [pattern for pattern in now.exclude if pattern not in was.exclude and pattern[:1] != "!"]
    was_out, is_out = _left_out(before), _left_out(after)
    has_only_moved = is_out and is_out == {moved.get(path, path) for path in was_out}
    added += [] if has_only_moved and len(now.exclude) == len(was.exclude) else [("exclude", each) for each in patterns]
    added += [("environment", now.environment)] if now.environment and now.environment != was.environment else []
    for key, value in added:
        message = f"the settings now have `{key}` {value}"
        yield Finding("waiver-added", message, _setting(after.project, key), subject=f"{key} {value}")
    if any(pattern[:1] == "!" and pattern not in now.exclude for pattern in was.exclude) and now.exclude:
        yield Finding("waiver-added", "`exclude` has lost an exception", _setting(after.project, "exclude"))
    elif set(was.exclude) == set(now.exclude) and (hidden := _newly_excluded(before, after)):
        message = f"in its new order, `exclude` leaves out {listed(hidden, _MOST_NAMED)}"
        yield Finding("waiver-added", message, _setting(after.project, "exclude"))
    elif not patterns and (hidden := _moved_out_of_sight(before, after, is_out - was_out)):
        message = f"{listed(hidden, _MOST_NAMED)} went to where `exclude` leaves code out"
        yield Finding("waiver-added", message, _setting(after.project, "exclude"))
    comments = [
        (waiver.what, moved.get(waiver.location.path, waiver.location.path))
        for waiver in before.report.waivers
        if waiver.location and waiver.location != was.source
    ]
    for waiver in after.report.waivers:
        if waiver.location is None or waiver.location == now.source:
            continue
        if (waiver.what, waiver.location.path) in comments:
            comments.remove((waiver.what, waiver.location.path))
        else:
            effect = f", which changes {listed(waiver.changed)}" if waiver.changed else ""
            yield Finding("waiver-added", f"a comment now says to {waiver.what}{effect}", waiver.location)


def _left_out(audit: Audit) -> set[str]:
    project = audit.project
    return set(project.under(Settings()).paths) - set(project.paths) if project.settings.exclude else set()


def _moved_out_of_sight(before: Audit, after: Audit, newly_out: set[str]) -> list[str]:
    """By its name, since an excluded file is not read."""
    gone = {name_of(path) for path in before.project.paths if is_code_name(path) and not after.project.exists(path)}
    gone.discard("__init__.py")
    return sorted(path for path in newly_out if name_of(path) in gone)


def _newly_excluded(before: Audit, after: Audit) -> list[str]:
    was = before.project.settings
    if was.exclude == after.project.settings.exclude:
        return []
    return sorted(set(after.project.under(was).paths) - set(after.project.paths))


def _setting(project: Project, key: str) -> Location | None:
    source = project.settings.source
    if source is None:
        return None
    lines = enumerate((project.text(source.path) or "").split("\n"), 1)
    found = (number for number, line in lines if number >= (source.line or 1) and line.strip(" \t\"'").startswith(key))
    return Location(source.path, next(found, source.line))
