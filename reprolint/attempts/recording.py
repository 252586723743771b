"""Starts an attempt, adds to it, and finishes it."""

import copy
import os
from collections.abc import Callable
from pathlib import Path

from reprolint.attempts import Json, documents
from reprolint.attempts.checkout import Checkout
from reprolint.attempts.extraction import located
from reprolint.attempts.numbers import NoValueError, number
from reprolint.attempts.outcome import derive
from reprolint.attempts.plan import portable
from reprolint.attempts.running import close_killed_run
from reprolint.attempts.state import Attempt, RefusedError
from reprolint.attempts.store import BUNDLE, contents, json_bytes, write_bundle
from reprolint.attempts.verification import Verification, verify_evidence
from reprolint.attempts.writer import SCRATCH, Writer
from reprolint.model.wording import did_you_mean, listed
from reprolint.records.disk import chunks
from reprolint.support.errors import UnreadableError, UsageError
from reprolint.version import VERSION


def start(
    writer: Writer, plan: Json, source: str, audit: Callable[[str | None], Json | None], *, sealed: bool = True
) -> Attempt:
    """`audit` gives the ladder report of the current folder, at a commit if it has any."""
    folder, ladder = writer.store.path, None
    if os.path.lexists(folder) and (not folder.is_dir() or any(each.name != SCRATCH for each in folder.iterdir())):
        raise UsageError(f"{folder} exists already; name a new folder for the attempt.")
    checkout = Checkout(folder)
    if "code" in plan:
        plan = plan | {"code": checkout.resolve(plan["code"])}
        if report := audit(plan["code"]["commit"] if checkout.root else None):
            kept = writer.keep([json_bytes(report)])
            ladder = {"level": report["level"], "qualifiers": report["qualifiers"], "report": kept}
    data = {"plan": plan, "sealed": sealed, "source": writer.keep(chunks(source)), "ladder": ladder, "tool": VERSION}
    return writer.begin(data)


def add(writer: Writer, kind: str, data: Json) -> Attempt:
    with writer.locked() as attempt:
        if kind == "deviation" and "files" not in data:
            state = Checkout(writer.store.path).state()
            is_planned = state and attempt.code_at(state["commit"])
            data = data | {"files": state["changed"] | state["untracked"] if state and is_planned else {}}
        writer.append(attempt, kind, data)
    return attempt


def add_claims(writer: Writer, plan: Json) -> Attempt:
    """Those claims of a plan that are not registered yet."""
    with writer.locked() as attempt:
        known = {name: claim.plan for name, claim in attempt.claims.items()}
        if altered := [claim["id"] for claim in plan["claims"] if known.get(claim["id"], claim) != claim]:
            raise RefusedError(f"the plan alters {listed(altered, 3)}, and a registered claim cannot be changed")
        if not (new := [claim for claim in plan["claims"] if claim["id"] not in known]):
            raise RefusedError("every claim of that plan is registered already")
        for claim in new:
            writer.append(attempt, "claim", {"claim": claim})
    return attempt


def add_value(
    writer: Writer,
    claim: str,
    written: str,
    reason: str,
    *,
    run: int | None = None,
    file: str | None = None,
    line: int | None = None,
    by_eye: bool = False,
    earlier: bool = False,
) -> Attempt:
    try:
        value = number(written)
    except NoValueError:
        raise UsageError(f'"{written}" is not a number; write a decimal point, and no unit or comma.') from None
    data: Json = {"claim": claim, "value": str(value), "run": run, "reason": reason}
    with writer.locked() as attempt:
        attempt.claim(claim)
        if run is not None:
            cited = attempt.scored_run(run)
            data["code"], outputs = "earlier" if earlier else cited.code, cited.outputs
            if file and portable(file) not in outputs:
                hint = did_you_mean(file, outputs) or "; `run --keep FILE` stores a file that no rule names"
                raise RefusedError(f"run {run} did not store {file}{hint}")
            outputs = {portable(file): outputs[portable(file)]} if file else outputs
        elif attempt.sealed:
            raise RefusedError("--run must say which run the value comes from")
        elif not file or by_eye:
            raise RefusedError("an imported value needs --file, with the output in which it stands")
        else:
            data |= {"code": "earlier" if earlier else "primary", "evidence": _imported(writer, file)}
            outputs = {Path(file).name: data["evidence"]}
        if not by_eye:
            data["excerpt"] = _only_place(writer, data["value"], outputs, line)
        writer.append(attempt, "value", data)
    return attempt


def _imported(writer: Writer, file: str) -> Json:
    try:
        return writer.keep(chunks(file))
    except UnreadableError as error:
        raise RefusedError(f"{file} {error if os.path.lexists(file) else 'does not exist'}") from None


def _only_place(writer: Writer, value: str, outputs: dict[str, Json], line: int | None) -> Json:
    places = []
    for name, output in outputs.items():
        try:
            places += located(number(value), name, output, writer.store.artifact, line)
        except NoValueError:
            continue
    if not places:
        raise RefusedError(f"{value} is not in {listed(outputs, 3, 'or')}; give it with every digit that was printed")
    if len(places) > 1:
        where = listed((f"{place['name']}:{place['line']}" for place in places), 4)
        raise RefusedError(f"{value} is at {where}; choose with --file and --line")
    return places[0]


def finish(writer: Writer) -> Verification:
    """Evidence with a fault leaves the attempt open and writes nothing. A second call writes the same files again."""
    store = writer.store
    with writer.alone(), writer.locked() as attempt:
        close_killed_run(writer, attempt)
        if not attempt.finished:
            if (checked := verify_evidence(store)).faults:
                return checked
            writer.append(attempt, "finished", {"tool": VERSION, "pages": _pages(writer, attempt)})
        checked = verify_evidence(store)
        if not checked.faults and (report := checked.report):
            for name, data in documents.report_files(store, attempt).items():
                writer.replace(name, data)
            write_bundle(store, contents(store, report, checked.artifacts), writer.scratch / BUNDLE)
            (writer.scratch / BUNDLE).replace(store.path / BUNDLE)
    return checked


def _pages(writer: Writer, attempt: Attempt) -> Json:
    """Stores the pages of the attempt as it will be once it is finished, with the present head as their head."""
    ended = copy.copy(attempt)
    ended.events = [*attempt.events, writer.event(attempt, "finished", {}) | {"hash": attempt.head}]
    return {name: writer.keep([data]) for name, data in documents.laid_out(derive(ended)).items()}
