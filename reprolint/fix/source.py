"""Where a workflow or a hook can get reprolint. The package of that name on PyPI is somebody else's."""

import json
import re
from importlib import metadata

from msgspec import Struct

from reprolint.snapshot import without_credentials

_SOURCE = re.compile(r"(?:git\+)?(https://[\w.-]+(?::\d+)?/[\w./~-]+?)(?:\.git)?/?@([0-9a-f]{40})", re.ASCII)


class Source(Struct, frozen=True):
    url: str
    commit: str

    @property
    def requirement(self) -> str:
        return f"git+{self.url}.git@{self.commit}"

    @property
    def action(self) -> str | None:
        slug = re.fullmatch(r"https://github\.com/([^/]+/[^/]+)", self.url)
        return f"{slug[1]}@{self.commit}" if slug else None


def parse_source(text: str) -> Source | None:
    match = _SOURCE.fullmatch(text)
    return Source(match[1], match[2]) if match else None


def installed_from() -> Source | None:
    """Known only when pip took this copy from a git repository over https."""
    try:
        record = json.loads(metadata.distribution("reprolint-ladder").read_text("direct_url.json") or "")
        return parse_source(f"{without_credentials(record['url'])}@{record['vcs_info']['commit_id']}")
    except (metadata.PackageNotFoundError, ValueError, KeyError, TypeError):
        return None
