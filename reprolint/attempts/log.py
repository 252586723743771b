"""The hash chain: one event a line, each in its RFC 8785 form."""

import hashlib
import json
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

import rfc8785

from reprolint.records.document import Document
from reprolint.records.kinds import KINDS
from reprolint.records.schema import schema_faults

Event = dict[str, Any]

VERSION = 1


@dataclass(slots=True)
class Log:
    events: list[Event] = field(default_factory=list)
    """Up to the first fault."""
    fault: str | None = None
    torn: bytes = b""
    """What follows the last line end."""


def hash_of(event: Event) -> str:
    return hashlib.sha256(rfc8785.dumps({key: value for key, value in event.items() if key != "hash"})).hexdigest()


def line_of(event: Event) -> bytes:
    return rfc8785.dumps(event) + b"\n"


def next_event(before: Event | None, actor: str, kind: str, data: Event) -> Event:
    event: Event = {
        "log_version": VERSION,
        "seq": before["seq"] + 1 if before else 1,
        "time": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ"),
        "actor": actor,
        "type": kind,
        "data": data,
        "previous": before["hash"] if before else None,
    }
    # A command's words and a file's name may hold bytes that are no text, which RFC 8785 refuses.
    event = dict(json.loads(json.dumps(event, ensure_ascii=False).encode(errors="replace")))
    return event | {"hash": hash_of(event)}


def read_log(data: bytes) -> Log:
    *lines, torn = data.split(b"\n")
    log = Log(torn=torn)
    for number, line in enumerate(lines, 1):
        event, fault = _read_line(line)
        if fault := fault or link_fault(event, log.events[-1] if log.events else None):
            log.fault = f"line {number} of the log {fault}"
            break
        log.events.append(event)
    return log


def form_fault(event: Any) -> str | None:
    faults = schema_faults(Document("", event), KINDS["log"].schema)
    return faults[0].message if faults else None


def link_fault(event: Event, before: Event | None) -> str | None:
    try:
        if hash_of(event) != event["hash"]:
            return "does not have the hash that it states, so it was edited"
    except ValueError:
        return "has no RFC 8785 form"
    if (event["seq"], event["previous"]) != ((before["seq"] + 1, before["hash"]) if before else (1, None)):
        return "does not follow the one before it, so an event was removed, added, moved or replaced"
    return None


def _read_line(line: bytes) -> tuple[Any, str | None]:
    if line.endswith(b"\r"):
        return None, "has a Windows line end, which an editor or git put there"
    try:
        event = json.loads(line, parse_float=str)
        if not isinstance(event, dict) or line_of(event) != line + b"\n":
            return None, "is not an event in canonical form, so it was edited"
        if type(event.get("log_version")) is int and event["log_version"] > VERSION:
            return None, f"has version {event['log_version']} of the format, which needs a later reprolint"
        fault = form_fault(event)
    except (ValueError, RecursionError):
        return None, "is not JSON that an event could be"
    return event, fault and f"is not a valid event: {fault}"
