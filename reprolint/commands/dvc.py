"""`dvc repro`."""

import re
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from msgspec.structs import replace

from reprolint.commands.model import Cause, Command
from reprolint.commands.options import read_options
from reprolint.commands.outcome import Outcome, in_turn
from reprolint.commands.paths import absolute, on_host
from reprolint.commands.session import Session
from reprolint.commands.shell import scripts
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.readers.ci import DEFINITION
from reprolint.readers.tree import Tree

_CHANGE_NOTHING = ("status", "config", "remote", "version", "dag", "doctor", "push", "metrics", "params", "--version")


def run(session: Session, command: Command) -> Outcome:
    options = read_options(command.words[2:], ())
    if "".join(command.words[1:2]) in _CHANGE_NOTHING or options.has("--dry", "-h", "--help"):
        return session.record(command)
    path = session.find(command, "dvc.yaml") if command.words[1:2] == ("repro",) else None
    stages = dict((session.project.read(path, DEFINITION) or Tree())["stages"].items()) if path else {}
    wanted = list(options.operands) or list(stages)
    is_plain = all(each["cmd"] and not each["matrix"] for each in stages.values())
    order = _in_order(stages, wanted) if is_plain and set(wanted) <= stages.keys() else []
    if not path or not order or options.has("-s", "--single-item", "--pull", "-i", "-k", "--ignore-errors"):
        return session.record(command, "what `dvc` runs or fetches here cannot be worked out")
    is_due = options.has("-f", "--force") or not session.find(command, "dvc.lock")
    own = session.record(replace(command, requires=tuple(_unmade(session, command, path, stages, order))))
    return in_turn((own, *(_run_stage(session, command, path, stages[name], is_due) for name in order)))


def _paths(entries: Tree) -> list[str]:
    return [entry.text or next((name for name, _ in entry.items()), "") for entry in entries]


def _made(stage: Tree) -> list[str]:
    return [path for key in ("outs", "metrics", "plots") for path in _paths(stage[key])]


def _overlap(one: str, other: str) -> bool:
    return f"{one}/".startswith(f"{other}/") or other.startswith(f"{one}/")


def _unmade(
    session: Session, command: Command, path: str, stages: dict[str, Tree], order: list[str]
) -> Iterator[tuple[str, Location]]:
    """What the stages that run depend on, and that neither a stage makes nor DVC keeps."""

    def placed(stage: Tree, name: str) -> str:
        return absolute(name, absolute(stage["wdir"].text or ".", command.cwd))

    made = [placed(stage, name) for stage in stages.values() for name in _made(stage)]
    made += [on_host(name.removesuffix(".dvc")) for name in session.project.paths if name.endswith(".dvc")]
    has_more_stages = sum(name.endswith("dvc.yaml") for name in session.project.paths) > 1
    if has_more_stages or any("${" in name for name in made):
        return
    for stage in (stages[name] for name in order if stages[name]["frozen"].text != "true"):
        for entry in stage["deps"]:
            wanted = placed(stage, entry.text)
            if not ("${" in wanted or "://" in entry.text or any(_overlap(wanted, each) for each in made)):
                yield wanted, Location(path, entry.line)


def _in_order(stages: dict[str, Tree], wanted: list[str]) -> list[str]:
    """With the stages that make what these depend on."""
    makers = {path: name for name, stage in stages.items() for path in _made(stage)}
    needs: dict[str, list[str]] = {}
    for name in wanted:
        if name not in needs:
            needs[name] = [
                maker
                for dependency in _paths(stages[name]["deps"])
                for path, maker in makers.items()
                if maker != name and _overlap(dependency, path)
            ]
            wanted += needs[name]
    try:
        return list(TopologicalSorter(needs).static_order())
    except CycleError:
        return []


def _run_stage(session: Session, command: Command, path: str, stage: Tree, is_due: bool) -> Outcome:
    outcomes = []
    for line in stage["cmd"] if stage["frozen"].text != "true" else ():
        setting = scripts.inside(command, Location(path, line.line))
        setting = replace(setting, cwd=absolute(stage["wdir"].text or ".", command.cwd))
        outcome = scripts.run_text(session, setting, re.sub(r"\$\{[^}]*\}", HOLE, line.text), ("sh",))
        cause = Cause("DVC may find the stage up to date, unless it is given `--force`", setting.location)
        outcomes.append(outcome if is_due else session.ledger.optional(outcome, cause))
    return in_turn(outcomes)
