"""A small HTTP client in which everything is bounded, and a credential stays with the server that it is for."""

import json
import ssl
from collections.abc import Mapping
from email.message import Message
from email.utils import parsedate_to_datetime
from http.client import HTTPException, HTTPResponse, IncompleteRead
from time import monotonic, sleep, time
from typing import Any
from urllib.parse import urljoin, urlsplit
from urllib.request import HTTPHandler, HTTPSHandler, OpenerDirector, ProxyHandler, Request

from msgspec import Struct

from reprolint.support.structs import shown_without
from reprolint.version import VERSION

SECONDS = 20.0
"""For one answer."""
PATIENCE = 60.0
"""The seconds that one client may spend waiting between attempts, all told."""
FIRST_PAUSE = 1.0
ATTEMPTS = 3
MOST_BYTES = 16 * 2**20

_MOST_REDIRECTS = 5
_REDIRECTS = (301, 302, 303, 307, 308)
_PASSING_FAULTS = (500, 502, 503, 504)
_PAUSE_WHEN_THROTTLED = 60.0
_PORTS = {"http": 80, "https": 443}
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class HttpError(Exception):
    """No usable answer came. The message is a clause, and holds nothing that the server or a credential said."""


class _PassingError(HttpError):
    """Another attempt may succeed."""


@shown_without("headers", "body")
class Response(Struct, frozen=True):
    url: str
    """Where the answer came from, after redirects."""
    status: int
    headers: Message
    body: bytes

    def json(self) -> Any:
        try:
            return json.loads(self.body)
        except (ValueError, RecursionError):
            raise HttpError(f"the answer of {host_of(self.url)} is not JSON") from None


class Client:
    def __init__(self, *, may_change_server: bool = False) -> None:
        """With `may_change_server`, a redirect to another server is followed, without the credentials."""
        self._may_change_server = may_change_server
        self._patience = PATIENCE

    def request(
        self,
        url: str,
        *,
        method: str = "GET",
        headers: Mapping[str, str] | None = None,
        credentials: Mapping[str, str] | None = None,
        document: object = None,
    ) -> Response:
        """The answer, whatever its status. Raises HttpError.

        `credentials` are headers for this URL's server alone. A `document` is sent as JSON.
        """
        server, secret = _server(url), dict(credentials or {})
        body = None if document is None else json.dumps(document).encode()
        public = {"User-Agent": f"reprolint/{VERSION}", **({"Content-Type": "application/json"} if body else {})}
        if not all(value.isascii() and value.isprintable() for value in secret.values()):
            raise HttpError(f"the token for {host_of(url)} holds a character that no token has")
        for _ in range(_MOST_REDIRECTS + 1):
            response = self._persist(url, method, {**public, **(headers or {}), **secret}, body)
            if response.status not in _REDIRECTS or not response.headers["Location"]:
                return response
            url = _redirected(url, response.headers["Location"])
            if _server(url) != server:
                if not self._may_change_server or (server[0], _server(url)[0]) == ("https", "http"):
                    raise HttpError(f"{host_of(response.url)} redirected to another server, which is not followed")
                secret = {}
        raise HttpError(f"{host_of(url)} redirected more than {_MOST_REDIRECTS} times")

    def _persist(self, url: str, method: str, headers: dict[str, str], body: bytes | None) -> Response:
        attempt = 0
        while True:
            pause, attempt = FIRST_PAUSE * 2**attempt, attempt + 1
            # A POST that got no clear answer may have been carried out.
            may_repeat = method != "POST"
            try:
                response = _exchange(url, method, headers, body)
            except _PassingError as error:
                fault = str(error)
            else:
                if _is_throttled(response):
                    pause, may_repeat = _asked_pause(response, _PAUSE_WHEN_THROTTLED), True
                    fault = f"the rate limit of {host_of(url)} was reached, and lifts in {_duration(pause)}"
                elif response.status in _PASSING_FAULTS:
                    pause = _asked_pause(response, pause)
                    fault = f"{host_of(url)} answered with status {response.status}"
                else:
                    return response
            if attempt == ATTEMPTS or pause > self._patience or not may_repeat:
                raise HttpError(fault)
            self._patience -= pause
            sleep(pause)


def host_of(url: str) -> str:
    return urlsplit(url).netloc.rpartition("@")[2]


def _server(url: str) -> tuple[str, str, int]:
    try:
        parts = urlsplit(url)
        if parts.scheme in _PORTS and parts.hostname and "@" not in parts.netloc:
            return parts.scheme, parts.hostname, parts.port or _PORTS[parts.scheme]
    except ValueError:
        pass
    raise HttpError("the address is not a plain http or https URL")


def _redirected(url: str, location: str) -> str:
    try:
        return urljoin(url, location)
    except ValueError:
        raise HttpError(f"{host_of(url)} redirected to something that is not a URL") from None


def _exchange(url: str, method: str, headers: dict[str, str], body: bytes | None) -> Response:
    # With these handlers alone, urllib follows no redirect and opens no file.
    opener, host = OpenerDirector(), host_of(url)
    for handler in (ProxyHandler({} if _server(url)[1] in _LOOPBACK else None), HTTPHandler(), HTTPSHandler()):
        opener.add_handler(handler)
    deadline = monotonic() + SECONDS
    try:
        with opener.open(Request(url, body, headers, method=method), timeout=SECONDS) as answer:
            return Response(url, answer.status, answer.headers, _body(answer, deadline, host))
    except (OSError, HTTPException, ValueError) as error:
        cause = getattr(error, "reason", error)
        if isinstance(cause, TimeoutError):
            raise _PassingError(f"{host} did not answer within {SECONDS:g} seconds") from None
        if isinstance(cause, ssl.SSLCertVerificationError):
            raise HttpError(f"the certificate of {host} is not trusted (SSL_CERT_FILE names others to trust)") from None
        detail = getattr(cause, "strerror", None) or "the connection broke"
        raise _PassingError(f"{host} could not be reached ({detail})") from None


def _body(answer: HTTPResponse, deadline: float, host: str) -> bytes:
    body = bytearray()
    while piece := answer.read1(2**16):
        body += piece
        if len(body) > MOST_BYTES:
            raise HttpError(f"the answer of {host} is over the limit of {MOST_BYTES // 2**20} MB")
        if monotonic() > deadline:
            raise TimeoutError
    if answer.length:
        raise IncompleteRead(b"")
    return bytes(body)


def _is_throttled(response: Response) -> bool:
    if response.status != 403:
        return response.status == 429
    return "Retry-After" in response.headers or _is_used_up(response) or b"rate limit" in response.body.lower()


def _is_used_up(response: Response) -> bool:
    return "0" in (response.headers["X-RateLimit-Remaining"], response.headers["RateLimit-Remaining"])


def _asked_pause(response: Response, otherwise: float) -> float:
    headers = response.headers
    try:
        if after := headers.get("Retry-After", "").strip():
            return float(after) if after.isdigit() else max(parsedate_to_datetime(after).timestamp() - time(), 0)
        if _is_used_up(response):
            return max(int(headers["X-RateLimit-Reset"] or headers.get("RateLimit-Reset", "")) - time(), 0) + 1
    except (ValueError, OverflowError):
        pass
    return otherwise


def _duration(seconds: float) -> str:
    return f"{seconds:.0f} s" if seconds < 120 else f"{seconds / 60:.0f} min"
