"""Drafts a codecheck.yml or a replication record from a re-run or an attempt. What neither shows is left open."""

import json
from pathlib import Path
from typing import Literal

import msgspec
import yaml
from msgspec import Struct

from reprolint.attempts import Json, words
from reprolint.attempts.verification import verify
from reprolint.model.terms import language_name
from reprolint.model.wording import counted, listed
from reprolint.readers.text import decode
from reprolint.snapshot.suggestions import unopened
from reprolint.support.errors import UsageError

_OPEN = "TODO"
_NO_DIVERGENCE = "No divergence detected."
_RESULTS = {"Reproduced": "confirmed", "Could not reproduce": "failed", "reproduced": "confirmed"}
_RESULTS |= dict.fromkeys(("Partially reproduced", "Reproduced only with earlier code"), "partially-confirmed")


class _Output(Struct):
    path: str
    status: str
    differences: list[str] = []


class _Environment(Struct):
    os: str
    languages: dict[str, str]
    packages: dict[str, str]


class _Rerun(Struct):
    schema_version: Literal[1]
    outcome: str
    commit: str | None
    command: str
    environment: _Environment
    outputs: list[_Output]


class Check(Struct, frozen=True):
    """What both kinds of source tell."""

    method: str
    result: str
    divergence: str
    outputs: list[str]
    commit: str | None
    environment: dict[str, str | None]
    paper: Json = {}
    checker: str | None = None
    day: str | None = None


def check_in(path: Path) -> Check:
    if path.suffix.lower() != ".json":
        return _of_an_attempt(path)
    try:
        return _of_a_rerun(msgspec.json.decode(decode(path.read_bytes()), type=_Rerun))
    except OSError as error:
        raise UsageError(f"{path} {unopened(path, error)}") from None
    except msgspec.DecodeError:
        raise UsageError(f"{path} is neither an attempt nor what `reprolint rerun --format json` writes.") from None


def _of_a_rerun(run: _Rerun) -> Check:
    compared = [each for each in run.outputs if each.status != "new"]
    moved = [f"{each.path}: {next(iter(each.differences), each.status)}" for each in compared if each.status != "same"]
    partly = "partially-confirmed" if len(moved) < len(compared) else "failed"
    result = partly if run.outcome == "differs" else _RESULTS.get(run.outcome, "inconclusive")
    found = run.environment
    runtime = ", ".join(f"{language_name(name)} {version}" for name, version in found.languages.items())
    packages = ", ".join(f"{name} {version}" for name, version in found.packages.items())
    return Check(
        f"Ran `{run.command}` from a clean copy with `reprolint rerun`, "
        f"and compared {counted(len(compared), 'committed output')}.",
        result,
        _NO_DIVERGENCE if result == "confirmed" else "; ".join(moved) or f"The outcome of the run was {run.outcome}.",
        [each.path for each in run.outputs if each.status in ("same", "differs", "varies", "new")],
        run.commit,
        {"runtime": runtime or None, "os": found.os or None} | ({"packages": packages} if packages else {}),
    )


def _of_an_attempt(path: Path) -> Check:
    checked = verify(path)
    if checked.faults or not (report := checked.report) or not report["finished"]:
        raise UsageError(f"{path} is not a finished attempt that verifies; `reprolint attempt verify` says why.")
    runs = [each for each in report["runs"] if each["code"] and each["status"] == 0]
    system, *languages = runs[-1]["platform"].split("; ") if runs else [""]
    missed = [
        f"{each['id']}: {each['result']}" + f", {each['observed']} for {each['published']}" * bool(each["observed"])
        for each in report["claims"]
        if each["result"] != "held"
    ]
    commands = listed(dict.fromkeys(f"`{words.command(each)}`" for each in runs))
    result = _RESULTS.get(report["outcome"], "inconclusive")
    result = "partially-confirmed" if result == "confirmed" and (missed or words.caveats(report)) else result
    deviations = "".join(f" Deviation (impact: {each['impact']}): {each['text']}" for each in report["deviations"])
    return Check(
        f"Ran {commands or 'nothing'}.{deviations} {words.citation(report)}",
        result,
        _NO_DIVERGENCE
        if result == "confirmed"
        else "; ".join([*missed, *(each["detail"] for each in words.caveats(report))]) or report["reason"],
        list(dict.fromkeys(name for each in runs for name in each["outputs"] if name[0] != "<")),
        (report["code"] or {}).get("commit"),
        {"runtime": ", ".join(each for each in languages if "sandbox" not in each) or None, "os": system or None},
        report["paper"],
        ", ".join(report["actors"]),
        report["finished"][:10],
    )


def replication(check: Check) -> str:
    record = dict.fromkeys(("id", "claim_id")) | {"replicator": check.checker, "replication_date": check.day}
    record |= {
        "method": check.method,
        "input_hash": check.commit,
        "result": check.result,
        "divergence": check.divergence,
    }
    return (
        json.dumps({**record, "environment": check.environment, "confidence": None}, indent=2, ensure_ascii=False)
        + "\n"
    )


def codecheck(check: Check) -> str:
    paper = check.paper
    authors = [{"name": name, "ORCID": _OPEN} for name in paper.get("authors") or [_OPEN]]
    record = {
        "version": "https://codecheck.org.uk/spec/config/2.0/",
        "manifest": [{"file": path} for path in check.outputs or [_OPEN]],
        "paper": {"title": paper.get("title", _OPEN), "authors": authors, "reference": words.address(paper) or _OPEN},
        "codechecker": [{"name": check.checker or _OPEN, "ORCID": _OPEN}],
        "summary": f"{check.method} {check.divergence}",
        "check_time": check.day or _OPEN,
        "certificate": _OPEN,
        "report": _OPEN,
    }
    return yaml.safe_dump(record, sort_keys=False, allow_unicode=True, explicit_start=True)
