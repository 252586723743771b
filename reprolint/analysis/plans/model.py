"""A command that may be the run of a study."""

from typing import Literal

from msgspec import Struct

from reprolint.analysis.job_commands import JobCommands
from reprolint.commands.model import Trace
from reprolint.commands.tracer import Tracer
from reprolint.model.location import Location
from reprolint.project import Project

ENGINES = ("snakemake", "nextflow")


Origin = Literal["setting", "workflow", "readme", "one-command", "named", "other"]
"""
readme       it is made of a README's lines
one-command  the README says that its one line does it all
named        the README only names the script, or gives it as an example, so it may be a side step
"""


class Plan(Struct, frozen=True):
    command: str
    """To be typed at the top of the repository."""
    source: Location
    """What gives it."""
    trace: Trace
    origin: Origin = "other"
    job: JobCommands | None = None


def traced(project: Project, command: str, source: Location, origin: Origin = "other") -> Plan:
    return Plan(command, source, Tracer(project).run(command, source, shell=("bash", "-e")), origin)


def starts_a_workflow(trace: Trace) -> bool:
    """A dry run starts no step."""
    starts = {each.location for each in trace if each.name in ENGINES}
    return any(each.requires or starts.intersection(each.via) for each in trace) and bool(starts)
