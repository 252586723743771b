"""Whether what Nix fetches is fixed: by a commit or a hash, by flake.lock, or by niv or npins."""

import json
import posixpath
import re
from typing import Any

from reprolint.facts.profiles import Source
from reprolint.model.git import COMMIT
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.readers.documents import table
from reprolint.readers.profiles import Load
from reprolint.readers.profiles.nix.values import Attrs, Outside, Text, Value, known
from reprolint.readers.text import line_at

_HASH = re.compile(r"(sha(256|512)[-:])?(?!0{40}|A{40})[\w+/]{43,128}={0,2}")
_DATED = re.compile(r"rstats-on-nix/nixpkgs/(?:archive/)?(?:refs/heads/)?(\d{4}-\d\d-\d\d)(\.tar\.gz)?$")
_FORGE = re.compile(r"(?:github|gitlab):([^/?]+)/([^/?]+)(?:/([^?]+))?")
_NAME_A_COMMIT = "Name a full commit id of 40 characters there, or add the `sha256` of the contents."


def of_address(name: str, address: str, at: Location, hashes: tuple[str, ...] = ()) -> Source:
    if commit := COMMIT.search(address):
        return Source(name, at, commit[0])
    if content := next(filter(_HASH.fullmatch, hashes), None):
        return Source(name, at, content)
    if dated := _DATED.search(address):
        return Source(name, at, dated[1], dated=True)
    how = "an address that is worked out as Nix runs" if HOLE in address else "a branch or tag, which can move"
    return Source(name, at, fault=f"{name} is fetched from {how}", remedy=_NAME_A_COMMIT)


def of_fetch(fetcher: str, argument: Value, at: Location) -> Source:
    attrs = argument if isinstance(argument, Attrs) else Attrs({"url": known(argument)})
    url = attrs.text("url") or "/".join(filter(None, (attrs.text("owner"), attrs.text("repo", "pname")))) or HOLE
    address = "/".join(filter(None, (url, attrs.text("rev", "ref", "tag"))))
    hashes = tuple(attrs.text(name) for name in ("sha256", "hash", "narHash", "sha512"))
    return of_address(_name_in(url) or f"what {fetcher} gets", address, at, hashes)


def _name_in(url: str) -> str:
    if "nixpkgs" in url.lower() or "nixos.org" in url:
        return "nixpkgs"
    name = re.split("/archive/|/tarball/|[?#]", url)[0].rstrip("/").rpartition("/")[2].removesuffix(".git")
    return "" if HOLE in name or "@" in name else name


def of_search_path(written: str, given: str, at: Location) -> Source:
    if given and written == "<nixpkgs>":
        return of_address("nixpkgs", given, at)
    remedy = 'Write `(fetchTarball "https://github.com/NixOS/nixpkgs/archive/COMMIT.tar.gz")` in its place.'
    return Source(written, at, fault=f"{written} is whichever version the machine happens to have", remedy=remedy)


def _document(load: Load, path: str) -> tuple[dict[str, Any], str]:
    text = load(path) or "{}"
    return table(json.loads(text, strict=False)), text


def of_pinning_tool(load: Load, path: str) -> Attrs | None:
    """What the file that niv or npins generates stands for."""
    folder, name = posixpath.split(path)
    if name != "sources.nix" and not path.endswith("npins/default.nix"):
        return None
    listing = posixpath.join(folder, "sources.json")
    document, text = _document(load, listing)
    items = {}
    for name, pin in table(document.get("pins", document)).items():
        at = Location(listing, line_at(text, max(text.find(f'"{name}":'), 0)))
        address, *hashes = (str(table(pin).get(key, "")) for key in ("url", "sha256", "hash"))
        commit = table(pin).get("rev") or table(pin).get("revision") or ""
        items[name] = known(Outside(of_address(name, f"{address}/{commit}", at, tuple(hashes)), at))
    return Attrs(items) if items else None


class FlakeLock:
    def __init__(self, load: Load, path: str, command: str) -> None:
        document, _ = _document(load, path)
        self._path, self._command = path, command
        self._nodes = table(document.get("nodes"))
        self._root = str(document.get("root", "root"))

    def _node(self, route: list[Any], depth: int = 0) -> str | None:
        """An input is a node's id, or the route from the root that it follows."""
        node: object = self._root
        for name in route:
            node = table(table(self._nodes.get(str(node))).get("inputs")).get(str(name))
            if isinstance(node, list):
                node = self._node(node, depth + 1) if depth < 8 and len(node) < 5 else None
        return node if isinstance(node, str) else None

    def source(self, name: str, declared: Value, at: Location) -> Source:
        attrs = declared if isinstance(declared, Attrs) else Attrs({})
        written = attrs.get("url") or attrs.get("follows")
        at = written.location or at if isinstance(written, Text) else at
        url, follows = attrs.text("url"), attrs.text("follows")
        node = table(self._nodes.get(self._node(follows.split("/") if follows else [name]) or ""))
        locked = table(node.get("locked"))
        pin = str(locked.get("rev") or locked.get("narHash") or "")
        if locked.get("type") == "path" and str(locked.get("path")).startswith(("/", "..")):
            fault = f"the input {name} is a folder outside the repository"
            return Source(name, at, fault=fault, remedy="Name a git repository there, or commit the folder.")
        is_stale = _differs(url, table(node.get("original")))
        if not is_stale and (COMMIT.fullmatch(pin) or _HASH.fullmatch(pin)):
            return Source(name, at, pin)
        if (own := of_address(name, url + attrs.text("rev"), at)).pin:
            return own
        if not self._nodes:
            fault = f"the input {name} can move, because no usable {self._path} is committed"
        else:
            fault = f"the input {name} " + (
                f"has changed since {self._path} was written" if is_stale else f"is not fixed in {self._path}"
            )
        return Source(name, at, fault=fault, remedy=f"Run `{self._command}` and commit {self._path}.")


def _differs(url: str, original: dict[str, Any]) -> bool:
    """Nix locks an input anew when its address is no longer the one that was locked."""
    forge = _FORGE.match(url)
    if not forge or "owner" not in original or HOLE in url:
        return False
    asked = re.search(r"[?&](?:ref|rev)=([^&]+)", url)
    ours = forge[1], forge[2], forge[3] or (asked[1] if asked else "")
    theirs = original["owner"], original.get("repo"), original.get("rev") or original.get("ref") or ""
    return [part.lower().strip("/") for part in ours] != [str(part).lower() for part in theirs]
