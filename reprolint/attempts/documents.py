"""The report of an attempt as JSON, Markdown and HTML."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from reprolint.attempts import Json, words
from reprolint.attempts.outcome import derive
from reprolint.attempts.state import Attempt
from reprolint.attempts.store import REPORTS, Store, json_bytes
from reprolint.render.escaping import markdown_code, markdown_prose
from reprolint.render.html.pages import render_page


def laid_out(report: Json) -> dict[str, bytes]:
    """The pages in this release's layout."""
    markdown = "\n\n".join(_markdown(report)) + "\n"
    return dict(zip(REPORTS[1:], (markdown.encode(), page("attempt.html", report=report)), strict=True))


def report_files(store: Store, attempt: Attempt) -> dict[str, bytes]:
    """Of a finished attempt, the same in every release: its pages are artifacts, so no layout has to be kept.

    A page names the head hash, which in turn covers the page. So the stored one has the hash before it in its place.
    """
    last = attempt.events[-1]
    return {REPORTS[0]: json_bytes(derive(attempt))} | {
        name: store.artifact(stored["sha256"]).replace(last["previous"].encode(), attempt.head.encode())
        for name, stored in last["data"]["pages"].items()
    }


def page(template: str, **context: Any) -> bytes:
    return render_page(template, folder=Path(__file__).parent / "templates", words=words, **context).encode()


def _markdown(report: Json) -> Iterator[str]:
    text = markdown_prose
    yield f"# {text(report['paper']['title'])}"
    yield f"**{text(words.verdict(report))}**"
    yield text(report["reason"])
    yield _list(
        [
            *(f"**{text(each['name'])}**: {text(each['detail'])}" for each in words.caveats(report)),
            f"Assurance: {report['assurance']}. {words.ASSURANCES[report['assurance']]}",
        ]
    )
    yield "## Claims"
    rows = [["Claim", "Published", "Tolerance", "Observed", "Result"], ["---"] * 5]
    for claim in report["claims"]:
        name = text(claim["id"]) + " (headline)" * claim["headline"]
        rows.append([name, claim["published"], words.tolerance(claim), claim["observed"] or "", claim["result"]])
    yield "\n".join(f"| {' | '.join(row)} |" for row in rows)
    for claim in report["claims"]:
        yield f"### {text(claim['id'])}"
        about = [f"Source: {claim['source']}", f"Tolerance: {claim['tolerance']['reason']}", *claim["remarks"]]
        yield _list([*map(text, about), *map(_value, claim["values"])])
    sections = {
        "Deviations": [
            text(f"Impact {each['impact']}: {each['text']}") + _files("changed", each["files"])
            for each in report["deviations"]
        ],
        "Runs": list(map(_run, report["runs"])),
        "Notes": list(map(text, report["notes"])),
        "Record": list(_record(report)),
    }
    for title, items in sections.items():
        yield from (f"## {title}", _list(items)) if items else ()
    yield f"{words.SHOWS} {words.DOES_NOT_SHOW}"
    yield words.SCOPE


def _list(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def _files(label: str, paths: list[str]) -> str:
    return f" ({label}: {', '.join(map(markdown_code, paths))})" if paths else ""


def _value(value: Json) -> str:
    line = f": {markdown_code(value['excerpt']['text'])}" if value["excerpt"] else ""
    verb = "Matched" if value["matches"] else "Missed"
    return f"{verb} with {value['value']} ({markdown_prose(words.origin(value))}){line}"


def _run(run: Json) -> str:
    kind = f"{run['code']} code" if run["code"] else "diagnostic"
    files = _files("not as committed", run["uncommitted"]) + _files("changed during the run", run["changed_in_run"])
    return f"Run {run['run']}, {kind}: {markdown_code(words.command(run))} {words.ending(run)}{files}"


def _record(report: Json) -> Iterator[str]:
    yield f"Attempt `{report['attempt']}`, by {markdown_prose(', '.join(report['actors']))}"
    yield f"Head `{report['head']}`"
    if address := words.address(report["paper"]):
        yield f"Paper: {markdown_code(address)}"
    for key, label in (("commit", "Primary code"), ("earlier_commit", "Earlier code")):
        yield from [f"{label}: `{report['code'][key]}`"] if key in (report["code"] or ()) else []
    if report["ladder"]:
        yield f"Ladder: {markdown_prose(words.ladder(report['ladder']))}"
    yield f"Most runs for each claim and commit: {report['most_runs']}"
