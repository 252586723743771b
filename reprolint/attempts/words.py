"""The wording that the terminal, the reports, the ledger and its server share."""

import re
import shlex
import textwrap
from decimal import Decimal
from urllib.parse import quote

from reprolint.attempts import Json
from reprolint.model.secrets import without_secrets
from reprolint.model.terms import QUALIFIERS
from reprolint.records.tolerance import Tolerance
from reprolint.render.summary import level_name

SHOWS = (
    "Verification shows that the log matches its head hash, that the artifacts are the ones it names, "
    "and that the report follows from the log."
)
DOES_NOT_SHOW = (
    "It does not show when anything happened, that the output was honest, or that this was the only attempt."
)
SCOPE = (
    "An outcome says whether a re-run gave the published values under a stated plan. "
    "It does not say whether a paper is right, and says nothing of its authors."
)
UNREVIEWED = "The reports are not peer reviewed."
ABSENT = "A paper that is absent has no report. That is not an outcome."

ASSURANCES = {
    "legacy": "The attempt was imported, and no plan was sealed.",
    "partial": "The runs were recorded, but a claim was registered only after the run that it cites.",
    "sealed plan": "Every result cites a run that started after its claim was sealed.",
    "sealed and bound": "Each value is tied to a line of the output of a run that started after the seal.",
    "sealed, bound and re-derived": "Every value came by a sealed rule, and the report was rebuilt from the log.",
}
REPLIES = {
    "none": "No reply is on record.",
    "awaited": "A reply is awaited.",
    "received": "A reply was received.",
    "declined": "The offer to reply was declined.",
}
_TONES = {
    "good": ("Reproduced", "held"),
    "warn": ("Reproduced only with earlier code", "Partially reproduced", "held with earlier code"),
    "bad": ("Could not reproduce", "did not hold", "Not verified: evidence incomplete"),
}
_LONGEST_PIECE = 1500


def tone(result: str) -> str:
    return next((name for name, results in _TONES.items() if result in results), "quiet")


def caveats(report: Json) -> list[Json]:
    """A report's qualifiers, and its material deviations as one more: an outcome misleads without either."""
    material = [each["text"] for each in report.get("deviations", ()) if each["impact"] == "material"]
    return [
        *report["qualifiers"],
        *([{"name": "material deviation", "detail": " ".join(material)}] if material else []),
    ]


def qualifiers(report: Json) -> list[str]:
    return [each["name"] for each in caveats(report)]


def verdict(report: Json) -> str:
    """The outcome with its qualifiers, which go wherever it goes."""
    return f"{report['outcome']}{' (' + ', '.join(qualifiers(report)) + ')' if qualifiers(report) else ''}"


def held(report: Json) -> str:
    return "{held} of {total} headline claims held".format(**report["headline"])


def tolerance(claim: Json) -> str:
    kind, value = claim["tolerance"]["type"], claim["tolerance"]["value"]
    return f"{kind.replace('_', ' ')} {value}" if kind.startswith("at_") else f"+/- {Tolerance(kind, Decimal(value))}"


def ladder(report: Json) -> str:
    names = ", ".join(QUALIFIERS.get(name, name) for name in report["qualifiers"])
    return level_name(report["level"]) + (f" ({names})" if names else "")


def command(run: Json) -> str:
    return without_secrets(shlex.join(run["command"]))


def ending(run: Json) -> str:
    if run["status"] is None:
        return "was interrupted" if run["ended"] else "has not ended"
    return f"failed with status {run['status']}" if run["status"] else "succeeded"


def origin(value: Json) -> str:
    """Where a value comes from."""
    run = f"run {value['run']}" if value["run"] else "imported output"
    place = "{name}, line {line}".format(**value["excerpt"]) if value["excerpt"] else "read by eye"
    return f"{run}, {value['code']} code, {place}" + (f"; picked: {value['reason']}" if value["reason"] else "")


def doi(text: str) -> str | None:
    found = re.fullmatch(r"(?:(?:https?://)?(?:dx\.|www\.)?doi\.org/|doi:?\s*)?(10\.\d{4,9}/\S+)", text.strip(), re.I)
    return found[1].lower() if found else None


def web(address: str) -> str | None:
    """The address, if it is one to link to."""
    return address if re.fullmatch(r"https?://[^\s/@\\]+([/?#]\S*)?", address, re.IGNORECASE) else None


def address(paper: Json) -> str | None:
    name = doi(paper.get("doi", ""))
    return f"https://doi.org/{quote(name)}" if name else web(paper.get("url", ""))


def citation(report: Json) -> str:
    return f'Attempt {report["attempt"]} on "{report["paper"]["title"]}": {verdict(report)}. Head {report["head"]}.'


def paragraphs(text: str) -> list[list[str]]:
    """Each in pieces, since a page clips any one long value."""
    return [textwrap.wrap(line, _LONGEST_PIECE, break_on_hyphens=False) for line in text.splitlines() if line.strip()]
