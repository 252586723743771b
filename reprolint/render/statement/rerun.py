"""The sentence that cites a run of `reprolint rerun`."""

from typing import Literal

from msgspec import Struct

from reprolint.model.terms import language_name
from reprolint.model.wording import counted, listed
from reprolint.render.statement.markup import Code, Line


class _Output(Struct):
    status: str


class _Environment(Struct):
    languages: dict[str, str]


class CitedRun(Struct):
    """The fields of schemas/rerun.schema.json that a statement uses."""

    schema_version: Literal[1]
    outcome: Literal["reproduced", "differs", "failed", "setup-failed", "nothing-compared"]
    commit: str | None
    command: str
    sandboxed: bool
    environment: _Environment
    outputs: list[_Output]
    network: bool = False
    notes: list[str] = []


def citation(run: CitedRun) -> Line:
    statuses = [each.status for each in run.outputs if each.status != "new"]
    count = f"{statuses.count('same'):,} of {counted(len(statuses), 'committed output')}"
    result = {
        "reproduced": f"reproduced {count}",
        "differs": f"gave the same results for only {count}",
        "failed": "did not come to its end",
        "setup-failed": "could not restore the environment",
        "nothing-compared": "came to its end, with no committed output to compare",
    }[run.outcome]
    versions = listed(f"{language_name(name)} {version}" for name, version in run.environment.languages.items())
    conditions = ["it ran with no sandbox"] if not run.sandboxed else ["it ran with the network"] * run.network
    remarks = f" ({'; '.join(said)})" if (said := [*conditions, *run.notes]) else ""
    setting = f" with {versions}" * bool(run.environment.languages)
    return ["A run of ", Code(run.command), f" from a clean copy{setting}, made outside CI, {result}{remarks}."]
