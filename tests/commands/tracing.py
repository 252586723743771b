"""Traces shell text in a real repository."""

from reprolint.commands.tracer import Tracer
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.model.settings import Settings
from reprolint.project import Evidence, Project
from reprolint.snapshot import open_snapshot
from tests.support import write


def project_in(root, files):
    write(root, files)
    return Project(open_snapshot(root), Settings(), Evidence())


def traced(root, script, files=None, shell=("bash", "-e")):
    return Tracer(project_in(root, files or {})).run(script, Location("job.yml", 1), shell=shell)


def lines(trace):
    return [" ".join(command.words).replace(HOLE, "?") for command in trace]


def only(trace, name):
    (command,) = [command for command in trace if command.name == name]
    return command
