"""One comment on a GitHub pull request, which each run brings up to date."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct, field

from reprolint.remote.api import PAGE_SIZE
from reprolint.remote.github import HEADERS
from reprolint.remote.http import Client, HttpError, Response, host_of
from reprolint.support.structs import shown_without

MOST_PAGES = 50


class RefusedError(HttpError):
    """The token may not do this."""


@shown_without("token")
class Conversation(Struct, frozen=True):
    api: str
    repository: str
    number: int
    token: str
    _client: Client = field(default_factory=Client)

    def keep(self, marker: str, text: str) -> None:
        """Write or rewrite our comment that starts with `marker`. Raises HttpError."""
        body, issues = f"{marker}\n\n{text}", f"/repos/{self.repository}/issues"
        marked = [each for each in self._comments(f"{issues}/{self.number}/comments") if each.body.startswith(marker)]
        login = self._login() if marked else None
        own = next((each for each in marked if (each.login == login if login else each.is_of_a_bot)), None)
        if own is None:
            self._ask("POST", f"{issues}/{self.number}/comments", {"body": body})
        elif own.body.strip() != body.strip():
            self._ask("PATCH", f"{issues}/comments/{own.id}", {"body": body})

    def _comments(self, path: str) -> Iterator["_Comment"]:
        for number in range(1, MOST_PAGES + 1):
            response = self._ask("GET", f"{path}?per_page={PAGE_SIZE}&page={number}")
            if not isinstance(page := response.json(), list):
                raise HttpError(f"the answer of {host_of(self.api)} is not a list of comments")
            for item in page:
                match item:
                    case {"id": int(id), "body": str(body), "user": {"login": str(login), "type": kind}}:
                        yield _Comment(id, body, login, kind == "Bot")
            if 'rel="next"' not in response.headers.get("Link", ""):
                return
        raise HttpError(f"the pull request has more than {MOST_PAGES * PAGE_SIZE:,} comments")

    def _login(self) -> str | None:
        """None for the token of a workflow or an app, which may not ask, and which comments as a bot."""
        try:
            user = self._ask("GET", "/user").json()
        except RefusedError:
            return None
        return user.get("login") if isinstance(user, dict) else None

    def _ask(self, method: str, path: str, document: Any = None) -> Response:
        credentials = {"Authorization": f"Bearer {self.token}"}
        response = self._client.request(
            self.api + path, method=method, headers=HEADERS, credentials=credentials, document=document
        )
        if response.status not in (200, 201):
            kind = RefusedError if response.status in (403, 404) else HttpError
            raise kind(f"{host_of(self.api)} answered with status {response.status}")
        return response


class _Comment(Struct, frozen=True):
    id: int
    body: str
    login: str
    is_of_a_bot: bool
