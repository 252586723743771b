"""Replays a log. Writing and verifying share these rules of what may follow what."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal

from msgspec import Struct

from reprolint.attempts import Json
from reprolint.attempts.log import Event
from reprolint.attempts.sources import is_code
from reprolint.model.wording import did_you_mean, listed
from reprolint.records.document import quoted
from reprolint.records.tolerance import Target, Tolerance


class RefusedError(Exception):
    """An event cannot follow those before it. The message is a clause."""


@dataclass(slots=True)
class Run:
    start: Event
    code: str | None
    """ "primary" or "earlier"; None for a diagnostic."""
    end: Event | None = None

    @property
    def number(self) -> int:
        return int(self.start["data"]["run"])

    @property
    def status(self) -> int | None:
        return self.end["data"]["status"] if self.end else None

    @property
    def outputs(self) -> dict[str, Json]:
        return outputs_of(self.end["data"]) if self.end else {}

    @property
    def changed(self) -> list[str]:
        """The code that was not the same at the end. A new untracked file is something that the run made."""
        before, after = self.start["data"]["checkout"], self.end and self.end["data"]["checkout"]
        if not before or not after:
            return ["the checkout"] if before and self.status is not None else []
        tracked = (path for path in {*before["changed"], *after["changed"]} if is_code(path))
        groups = {"changed": tracked, "untracked": before["untracked"], "drivers": before["drivers"]}
        paths = {p for key, group in groups.items() for p in group if before[key].get(p, "") != after[key].get(p, "")}
        return ["the commit"] * (before["commit"] != after["commit"]) + sorted(paths)


def outputs_of(end: Json) -> dict[str, Json]:
    return {**end["files"], "<stdout>": end["stdout"], "<stderr>": end["stderr"]}


class Value(Struct, frozen=True):
    text: str
    code: str
    run: Run | None
    excerpt: Json | None
    picked: str | None = None
    """The reason, for a value that no rule found."""


@dataclass(slots=True)
class Claim:
    plan: Json
    registered: int
    """The number of its event."""
    headline: bool
    late: bool
    values: list[Value] = field(default_factory=list)
    gap: str | None = None
    withdrawn: str | None = None
    untested: str | None = None

    @property
    def id(self) -> str:
        return str(self.plan["id"])

    @property
    def is_bound(self) -> bool:
        return self.plan["tolerance"]["type"] in ("at_most", "at_least")

    def admits(self, value: Value) -> bool:
        number, kind = Decimal(value.text), self.plan["tolerance"]["type"]
        limit = Decimal(self.plan["tolerance"]["value"])
        if self.is_bound:
            return number.is_finite() and (number <= limit if kind == "at_most" else number >= limit)
        return Target(self.id, Decimal(self.plan["published"]), Tolerance(kind, limit)).matches(number)


class Attempt:
    def __init__(self, first: Event) -> None:
        if first["type"] != "started":
            raise RefusedError("the log does not start with a plan")
        self.events = [first]
        self.id = f"{first['time'][:10]}-{first['hash'][:12]}"
        self.plan: Json = first["data"]["plan"]
        self.sealed: bool = first["data"]["sealed"]
        self.claims: dict[str, Claim] = {}
        self.runs: list[Run] = []
        for claim in self.plan["claims"]:
            self._register(claim, 1)

    @property
    def head(self) -> str:
        return str(self.events[-1]["hash"])

    @property
    def finished(self) -> bool:
        return bool(self.events[-1]["type"] == "finished")

    @property
    def open_run(self) -> Run | None:
        return self.runs[-1] if self.runs and not self.runs[-1].end else None

    def said(self, kind: str) -> list[Json]:
        return [event["data"] for event in self.events if event["type"] == kind]

    def artifacts(self) -> Iterator[Json]:
        start = self.events[0]["data"]
        yield start["source"]
        yield from [start["ladder"]["report"]] if start["ladder"] else []
        for run in self.runs:
            yield from (*run.start["data"]["copies"], *run.outputs.values())
        yield from (data["evidence"] for data in self.said("value") if "evidence" in data)
        yield from (data["torn"] for data in self.said("recovered"))
        yield from (page for data in self.said("finished") for page in data["pages"].values())

    def code_at(self, commit: str | None) -> str | None:
        code = self.plan.get("code", {})
        return {code.get("earlier_commit"): "earlier", code.get("commit"): "primary"}.get(commit) if commit else None

    def claim(self, name: str) -> Claim:
        if name not in self.claims:
            hint = did_you_mean(name, self.claims) or f"; the claims are {listed(self.claims, 8)}"
            raise RefusedError(f"there is no claim {quoted(name)}{hint}")
        if self.claims[name].withdrawn:
            raise RefusedError(f"the claim {quoted(name)} was withdrawn")
        return self.claims[name]

    def scored_run(self, number: int) -> Run:
        if not 1 <= number <= len(self.runs):
            raise RefusedError(f"there is no run {number}")
        run = self.runs[number - 1]
        if run.code is None or run.status != 0:
            raise RefusedError(
                f"run {number} {'did not succeed' if run.code else 'is a diagnostic'} and scores nothing"
            )
        return run

    def apply(self, event: Event) -> None:
        kind, data = event["type"], event["data"]
        if self.finished:
            raise RefusedError("the attempt is finished, and a correction is a new attempt")
        if kind == "started":
            raise RefusedError("the plan is sealed already")
        if kind in ("run-started", "finished") and self.open_run:
            raise RefusedError(f"run {self.open_run.number} has not ended")
        if kind == "claim":
            self._register(data["claim"], event["seq"])
        elif kind == "withdrawal":
            self.claim(data["claim"]).withdrawn = data["text"]
        elif kind == "untested":
            if self.claim(data["claim"]).values:
                raise RefusedError(f"the claim {quoted(data['claim'])} has been tested")
            self.claim(data["claim"]).untested = data["text"]
        elif step := {"run-started": self._start, "run-ended": self._end, "value": self._pick}.get(kind):
            step(event)
        self.events.append(event)

    def _register(self, plan: Json, seq: int) -> None:
        if plan["id"] in self.claims:
            raise RefusedError(f"the claim {quoted(plan['id'])} is registered already")
        # Going by the sealed claims alone, so that a late headline cannot push them aside.
        headline = plan.get("headline", False) or not any(each.get("headline") for each in self.plan["claims"])
        self.claims[plan["id"]] = Claim(plan, seq, headline, late=bool(self.runs))

    def _start(self, event: Event) -> None:
        data = event["data"]
        if data["run"] != len(self.runs) + 1:
            raise RefusedError("the runs are not numbered in order")
        claims = [self.claim(name) for name in data["claims"]]
        code = self.code_at(data["checkout"] and data["checkout"]["commit"]) if claims else None
        if claims and not code:
            raise RefusedError("a scored run is of a commit that the plan does not name")
        self.runs.append(Run(event, code))

    def _end(self, event: Event) -> None:
        data, run = event["data"], self.open_run
        if run is None or run.number != data["run"]:
            raise RefusedError(f"run {data['run']} is not in progress")
        if sorted([*data["values"], *data["gaps"]]) != sorted(
            run.start["data"]["claims"] if data["status"] == 0 else []
        ):
            raise RefusedError(f"run {run.number} does not account for the claims that it could score")
        run.end = event
        for name, found in data["values"].items():
            self.claims[name].values.append(Value(found["value"], str(run.code), run, found["excerpt"]))
        for name, gap in data["gaps"].items():
            self.claims[name].gap = f"In run {run.number}, {gap}."

    def _pick(self, event: Event) -> None:
        data = event["data"]
        run = None if data["run"] is None else self.scored_run(data["run"])
        if run is None and (self.sealed or "evidence" not in data or "excerpt" not in data):
            raise RefusedError("a value cites neither a run nor imported output")
        if run and run.code != data["code"]:
            raise RefusedError(f"run {run.number} was not of the {data['code']} code")
        if data["code"] == "earlier" and "earlier_commit" not in self.plan.get("code", {}):
            raise RefusedError("the plan declares no earlier commit")
        self.claim(data["claim"]).values.append(
            Value(data["value"], data["code"], run, data.get("excerpt"), data["reason"])
        )


def replay(events: list[Event]) -> tuple[Attempt | None, str | None]:
    """The attempt as far as its events make sense, and what is wrong with the next."""
    attempt = None
    for event in events:
        try:
            if attempt:
                attempt.apply(event)
            else:
                attempt = Attempt(event)
        except RefusedError as error:
            return attempt, f"line {event['seq']} of the log cannot stand there: {error}"
    return attempt, None if attempt else "the log holds no event"
