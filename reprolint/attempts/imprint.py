"""Who publishes the ledger, and the files by which it is followed, cited and reused."""

import json
from collections.abc import Iterator
from xml.etree import ElementTree

from msgspec import Struct

from reprolint.attempts import Json, words
from reprolint.model.wording import printable

TITLE = "Ledger of re-runs"
_TEX = {**{each: f"\\{each}" for each in "#$%&_"}, "{": "(", "}": ")", "\\": "/", "~": " ", "^": " "}


class Imprint(Struct, frozen=True):
    publisher: str = "The publisher of the ledger"
    url: str = ""
    """Ends in a slash."""
    licence: str = ""

    @property
    def terms(self) -> str:
        given = (
            f"are under the licence {self.licence}"
            if self.licence
            else "come with no licence, so ask before you reuse them"
        )
        return f"The ledger's pages and data files {given}. Replies and the contents of bundles keep their own terms."

    def files(self, ledger: Json) -> Iterator[tuple[str, bytes]]:
        yield "feed.xml", self._feed(ledger)
        yield "LICENSE.txt", f"{self.terms}\n".encode()
        about = {"cff-version": "1.2.0", "message": "Cite a report by its attempt id and head hash.", "type": "dataset"}
        more = {"title": TITLE, "authors": [{"name": self.publisher}], "date-released": ledger["built_on"]}
        fields = about | more | {"url": self.url, "license": self.licence}
        yield "CITATION.cff", "".join(f"{key}: {json.dumps(each)}\n" for key, each in fields.items() if each).encode()

    def bibtex(self, paper: Json, entry: Json) -> list[str]:
        fields = {
            "author": f"{{{_tex(self.publisher)}}}",
            "title": _tex(f'Re-run of "{paper["paper"]["title"]}": {words.verdict(entry)}'),
            "year": entry["released"][:4],
            "note": f"Attempt {entry['attempt']}, head {entry['head']}",
            "url": self.url and self.url + paper["page"],
        }
        return [
            f"@misc{{attempt-{entry['attempt']},",
            *(f"  {key} = {{{text}}}," for key, text in fields.items() if text),
            "}",
        ]

    def snippet(self, paper: Json) -> str:
        base = self.url or "LEDGER-ADDRESS/"
        return f"[![The outcome of a re-run]({base}{paper['badge']})]({base}{paper['page']})"

    def _feed(self, ledger: Json) -> bytes:
        """Atom. The ledger's id is that of its first report."""
        entries = sorted(
            ((paper, each) for paper in ledger["papers"] for each in paper["attempts"]),
            key=lambda pair: (pair[1]["released"], pair[1]["attempt"]),
        )
        feed = ElementTree.Element("feed", xmlns="http://www.w3.org/2005/Atom")
        first = entries[0][1]["head"] if entries else "empty"
        _add(
            feed, title=TITLE, id=self.url or f"urn:reprolint:ledger:{first}", updated=f"{ledger['built_on']}T00:00:00Z"
        )
        _add(ElementTree.SubElement(feed, "author"), name=self.publisher)
        for paper, entry in reversed(entries):
            item = ElementTree.SubElement(feed, "entry")
            replaced = " It is superseded." * bool(entry["superseded_by"])
            _add(item, title=f"{paper['paper']['title']}: {words.verdict(entry)}", id=f"urn:sha256:{entry['head']}")
            _add(
                item,
                updated=f"{entry['released']}T00:00:00Z",
                summary=f"{words.held(entry)}.{replaced} {words.UNREVIEWED}",
            )
            ElementTree.SubElement(item, "link", href=f"{self.url}{paper['page']}#{entry['attempt']}")
        return bytes(ElementTree.tostring(feed, "utf-8", xml_declaration=True))


def _add(parent: ElementTree.Element, **texts: str) -> None:
    for tag, text in texts.items():
        ElementTree.SubElement(parent, tag).text = printable(text)


def _tex(text: str) -> str:
    return printable(text).translate(str.maketrans(_TEX))
