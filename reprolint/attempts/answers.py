"""Answers questions from a built ledger, which is read anew each time so that a withdrawn report is not served."""

import hashlib
import json
import re
from pathlib import Path
from urllib.parse import unquote

from reprolint.attempts import Json, words
from reprolint.attempts.ledger import FILES
from reprolint.attempts.store import Store
from reprolint.support.errors import UnreadableError, UsageError

_PAGE = 50


class Ledger:
    def __init__(self, site: Path) -> None:
        self._store = Store(site)
        self.papers()

    def papers(self) -> list[Json]:
        ledger = self._read("ledger.json")
        if ledger.get("ledger_version") != 1:
            raise UsageError("The ledger is in a version of the format that this reprolint does not know.")
        return list(ledger["papers"])

    def answer(self, query: str) -> Json:
        """Only a DOI, an address, an id or the whole title gets an outcome. A likeness might be another paper."""
        papers = self.papers()
        wanted = _folded(words.doi(unquote(query)) or query)
        found = [each for each in papers if wanted and wanted in _names(each)]
        if len(found) != 1:
            near = [_named(each) for each in found or _containing(papers, query)[:10]] if wanted else []
            choose = " If one of the candidates is meant, ask again with its id." * bool(near)
            answer = (
                "Several papers have this name." if found else f"The ledger has no report by this name. {words.ABSENT}"
            )
            return {"found": False, "answer": answer + choose, "candidates": near}
        verdicts = [f"{words.verdict(each)}; {words.held(each)}." for each in _standing(found[0])]
        answer = (
            verdicts[0] if len(verdicts) == 1 else f"{len(verdicts)} reports, the latest first. {' '.join(verdicts)}"
        )
        return {"found": True, "answer": answer, "scope": words.SCOPE, **found[0]}

    def listing(self, query: str, offset: int) -> Json:
        papers = _containing(self.papers(), query)
        rows = [_named(each) | {"outcomes": list(map(words.verdict, _standing(each)))} for each in papers]
        return {"total": len(rows), "papers": rows[max(offset, 0) :][:_PAGE], "note": words.ABSENT}

    def report(self, attempt: str) -> Json:
        for entry in (entry for paper in self.papers() for entry in paper["attempts"]):
            if entry["attempt"] == attempt.strip() and re.fullmatch(r"[0-9a-f-]+", entry["attempt"]):
                report = self._read(f"attempts/{entry['attempt']}/report.json")
                return report | {key: entry[key] for key in ("superseded_by", "reply", "citation")}
        raise UsageError("The ledger has no report with this id.")

    def _read(self, name: str) -> Json:
        try:
            listed, data = json.loads(self._store.read(FILES))["released_files"][name], self._store.read(name)
            if hashlib.sha256(data).hexdigest() == listed:
                return dict(json.loads(data))
        except (UnreadableError, ValueError, KeyError, TypeError):
            raise UsageError(f"{self._store.path} is not a whole ledger; `attempt ledger` builds one.") from None
        raise UsageError(f"{name} does not have the hash that {FILES} gives; build the ledger again.")


def _folded(text: str) -> str:
    return " ".join(text.casefold().split()).rstrip("./")


def _names(listed: Json) -> set[str]:
    paper = listed["paper"]
    names = (listed["id"], paper["title"], paper.get("doi", ""), paper.get("url", ""))
    return {_folded(words.doi(name) or name) for name in names}


def _containing(papers: list[Json], query: str) -> list[Json]:
    return [each for each in papers if all(word in " ".join(_names(each)) for word in _folded(query).split())]


def _named(listed: Json) -> Json:
    return {"id": listed["id"], "title": listed["paper"]["title"], "doi": listed["paper"].get("doi")}


def _standing(listed: Json) -> list[Json]:
    return [entry for entry in listed["attempts"] if not entry["superseded_by"]]
