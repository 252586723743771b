"""Asks an image registry which digest a tag stands for. No credential of the user's is sent."""

import hashlib
import re
from urllib.parse import urlencode, urlsplit

from msgspec import Struct

from reprolint.facts.images import DOCKER_HUB, Reference, is_pinned
from reprolint.remote.http import Client, HttpError, Response, host_of

_INDEXES = ("application/vnd.oci.image.index.v1+json", "application/vnd.docker.distribution.manifest.list.v2+json")
_MANIFESTS = ("application/vnd.oci.image.manifest.v1+json", "application/vnd.docker.distribution.manifest.v2+json")
_ACCEPT = {"Accept": ", ".join((*_INDEXES, *_MANIFESTS))}
_HOST = re.compile(r"([A-Za-z0-9][A-Za-z0-9.-]*)(?::\d{1,5})?")
_PARAMETER = re.compile(r'(\w+)=(?:"([^"]*)"|([^\s,]+))')


class Resolved(Struct, frozen=True):
    digest: str
    is_index: bool
    """It lists an image for each platform, and is not the image of one."""


class Registries:
    def __init__(self, hub_mirror: str | None = None) -> None:
        self._hub = (hub_mirror or "https://registry-1.docker.io").rstrip("/")
        self._client = Client(may_change_server=True)

    def address(self, reference: Reference) -> str:
        """As with Docker, only a registry on this computer is spoken to without TLS. Raises HttpError."""
        if reference.host == DOCKER_HUB:
            return self._hub
        if not (host := _HOST.fullmatch(reference.host)):
            raise HttpError(f"{reference.host} is not the name of a server")
        return f"{'http' if host[1] in ('localhost', '127.0.0.1') else 'https'}://{reference.host}"

    def resolve(self, reference: Reference) -> Resolved:
        """Raises HttpError."""
        url = f"{self.address(reference)}/v2/{reference.path}/manifests/{reference.tag or 'latest'}"
        credentials: dict[str, str] = {}
        # Docker Hub counts a GET as a pull, so that comes last.
        for method in ("HEAD", "GET"):
            answer = self._client.request(url, method=method, headers=_ACCEPT, credentials=credentials)
            if answer.status == 401 and not credentials:
                credentials = self._token(answer, reference)
                answer = self._client.request(url, method=method, headers=_ACCEPT, credentials=credentials)
            if answer.status in (401, 403):
                raise _needs_login(url)
            if answer.status == 404:
                raise HttpError(f"{host_of(url)} has no such image or tag")
            named = answer.headers.get("Docker-Content-Digest", "").strip()
            digest = named if method == "HEAD" else f"sha256:{hashlib.sha256(answer.body).hexdigest()}"
            kind = answer.headers.get_content_type()
            if answer.status == 200 and kind in (*_INDEXES, *_MANIFESTS) and is_pinned(f"@{digest}"):
                return Resolved(digest, kind in _INDEXES)
        raise HttpError(f"{host_of(url)} sent no image manifest (status {answer.status})")

    def _token(self, refusal: Response, reference: Reference) -> dict[str, str]:
        challenges = refusal.headers.get_all("WWW-Authenticate", [])
        bearer = next((each for each in challenges if each.lower().startswith("bearer ")), "")
        asked = {name.lower(): quoted or bare for name, quoted, bare in _PARAMETER.findall(bearer)}
        realm = asked.get("realm")
        if not realm:
            raise _needs_login(refusal.url)
        if not realm.startswith(("https://", f"{urlsplit(refusal.url).scheme}://")):
            raise HttpError(f"{host_of(refusal.url)} names a token service without TLS, which is not asked")
        query = {"service": asked.get("service"), "scope": asked.get("scope", f"repository:{reference.path}:pull")}
        answer = self._client.request(
            realm + ("&" if "?" in realm else "?") + urlencode({key: text for key, text in query.items() if text})
        )
        granted = answer.json() if answer.status == 200 else None
        token = (granted.get("token") or granted.get("access_token")) if isinstance(granted, dict) else None
        if not token or not isinstance(token, str):
            raise _needs_login(refusal.url)
        return {"Authorization": f"Bearer {token}"}


def _needs_login(url: str) -> HttpError:
    return HttpError(f"{host_of(url)} has no such image, or shows it only after a login")
