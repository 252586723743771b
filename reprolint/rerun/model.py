"""What a re-run is asked to do, and what came of it. schemas/rerun.schema.json describes the record."""

from pathlib import Path
from typing import Any, Literal

from msgspec import Struct, field

from reprolint.compare import Comparison, Options
from reprolint.model.plain import plain_header
from reprolint.model.wording import counted

Outcome = Literal["reproduced", "differs", "failed", "setup-failed", "nothing-compared"]
Status = Literal["same", "differs", "varies", "missing", "new", "not-run"]
ENGINES = ("auto", "docker", "podman", "apptainer", "local")


class SetupError(Exception):
    """The environment could not be restored. The message says why, and what to do."""


class Limits(Struct, frozen=True):
    seconds: float | None = None
    megabytes: int | None = None


class Request(Struct, frozen=True):
    command: str | None = None
    outputs: tuple[str, ...] = ()
    twice: bool = False
    engine: str = "auto"
    data: tuple[tuple[Path, str], ...] = ()
    """Each folder or file with its place in the copy."""
    network: bool = False
    sandbox: bool = True
    limits: Limits = Limits()
    keep: Path | None = None
    comparing: Options = Options()


class Failure(Struct, frozen=True):
    message: str
    script: str | None = None
    line: int | None = None
    last_words: str = ""


class Output(Struct, frozen=True):
    path: str
    status: Status
    comparison: Comparison | None = None

    @property
    def differences(self) -> tuple[str, ...]:
        return self.comparison.differences if self.comparison else ()


class Result(Struct):
    name: str
    commit: str | None
    command: str
    engine: str
    sandboxed: bool
    network: bool
    outcome: Outcome = "nothing-compared"
    seconds: float = 0
    failure: Failure | None = None
    os: str = ""
    languages: dict[str, str] = field(default_factory=dict)
    packages: dict[str, str] = field(default_factory=dict)
    outputs: list[Output] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """Clauses that qualify the outcome."""
    advice: list[str] = field(default_factory=list)

    @property
    def headline(self) -> str:
        statuses = [each.status for each in self.outputs if each.status != "new"]
        count = f"{statuses.count('same'):,} of {counted(len(statuses), 'output')}"
        details = {
            "reproduced": count,
            "differs": f"{count} came back the same",
            "nothing-compared": "the run came to its end, and wrote no committed output",
        }
        return f"{self.outcome}: {details.get(self.outcome) or (self.failure.message if self.failure else '')}"

    def to_dict(self) -> dict[str, Any]:
        failure = self.failure
        return {
            **plain_header(),
            "outcome": self.outcome,
            "commit": self.commit,
            "command": self.command,
            "engine": self.engine,
            "sandboxed": self.sandboxed,
            "network": self.network,
            "seconds": round(self.seconds, 2),
            "failure": failure and {key: getattr(failure, key) for key in failure.__struct_fields__},
            "environment": {"os": self.os, "languages": self.languages, "packages": self.packages},
            "outputs": [
                {"path": each.path, "status": each.status, "differences": list(each.differences)}
                for each in self.outputs
            ],
            "notes": self.notes,
        }
