"""Chooses the forge to ask. The repository says which one it is on; only the user's environment says where that is.

A server that the repository alone names is never asked: it would get the token, and it could answer what it liked.
"""

import os
import re
from collections.abc import Iterator, Mapping
from urllib.parse import urlsplit

from msgspec import Struct

from reprolint.facts.runs import CurrentRun
from reprolint.model.git import parse_remote
from reprolint.readers.ci.runs import current_run
from reprolint.remote import github, gitlab
from reprolint.remote.source import Forge, OnlineRuns
from reprolint.support.errors import UsageError
from reprolint.support.structs import shown_without

_GITHUB_API, _GITLAB_API = "https://api.github.com", "https://gitlab.com/api/v4"
_PLAIN_NAME = re.compile(r"[\w.-]+(?:/(?!\.+(?:/|$))[\w.-]+){2,}", re.ASCII)
"""A host and a path that can go into the API's addresses as they are."""
_ALIASES = {"www.github.com": "github.com", "ssh.github.com": "github.com", "altssh.gitlab.com": "gitlab.com"}


@shown_without("token")
class Server(Struct, frozen=True):
    kind: str
    api: str
    hosts: tuple[str, ...]
    """Those that a remote on it may name."""
    token: str = ""
    folder: str = ""
    """GitLab can be installed below the root of its host."""


def runs_online(remote: str | None) -> OnlineRuns:
    """Nothing is asked until a check wants runs."""
    variables = _set_in(os.environ)
    if remote is None:
        return OnlineRuns(None, "the repository has no remote, so there is no forge to ask")
    found = parse_remote(remote)
    if found is None or not _PLAIN_NAME.fullmatch(f"{found.host}/{found.path}"):
        return OnlineRuns(None, "the remote is not the address of a repository on a forge")
    host = found.host.lower()
    server = next((each for each in servers(variables) if _ALIASES.get(host, host) in each.hosts), None)
    if server is None:
        return OnlineRuns(None, f"{host} is not a known forge; name it in GITHUB_SERVER_URL or GITLAB_HOST to trust it")
    repository = found.path.removeprefix(server.folder) if remote.startswith("http") else found.path
    return OnlineRuns(_connect(server, repository, variables))


def github_server(environment: Mapping[str, str]) -> Server:
    return next(server for server in servers(_set_in(environment)) if server.kind == "github")


def _set_in(environment: Mapping[str, str]) -> dict[str, str]:
    return {name: value.strip() for name, value in environment.items() if value.strip()}


def servers(variables: Mapping[str, str]) -> Iterator[Server]:
    """The configured ones, which get the tokens, and then the public ones."""
    site, api = _url(variables, "GITHUB_SERVER_URL"), _url(variables, "GITHUB_API_URL")
    hosts = (_host(site),) if site else _hosts_behind(api, "github.com")
    api = api or _github_api(site or "https://github.com")
    yield Server("github", api, hosts, variables.get("GITHUB_TOKEN") or variables.get("GH_TOKEN", ""))
    own_api = None if "GITLAB_HOST" in variables else _url(variables, "CI_API_V4_URL")
    site = _url(variables, "GITLAB_HOST") or _url(variables, "CI_SERVER_URL")
    hosts = (_host(site),) if site else _hosts_behind(own_api, "gitlab.com")
    api = own_api or (f"{site}/api/v4" if site else _GITLAB_API)
    folder = urlsplit(f"{site or ''}/").path.removeprefix("/")
    yield Server("gitlab", api, hosts, variables.get("GITLAB_TOKEN", ""), folder)
    yield Server("github", _GITHUB_API, ("github.com",))
    yield Server("gitlab", _GITLAB_API, ("gitlab.com",))


def _connect(server: Server, repository: str, variables: Mapping[str, str]) -> Forge:
    if server.kind == "github":
        current = _current(variables, "GITHUB_", "GITHUB_REPOSITORY", repository)
        return github.connect(server.api, repository, server.token, current)
    current = _current(variables, "CI_", "CI_PROJECT_PATH", repository)
    # A job's token is for the server that issued it, whichever one has a project of the same name.
    issuer = _url(variables, "CI_API_V4_URL")
    job = variables if current and server.api == issuer else {}
    return gitlab.connect(server.api, repository, server.token, current, job)


def _current(variables: Mapping[str, str], family: str, name: str, repository: str) -> CurrentRun | None:
    """A job can audit a repository other than its own."""
    own = variables.get(name, repository).lower() == repository.lower()
    return current_run({key: value for key, value in variables.items() if key.startswith(family)}) if own else None


def _github_api(site: str) -> str:
    host = _host(site)
    return f"https://api.{host}" if host == "github.com" or host.endswith(".ghe.com") else f"{site}/api/v3"


def _hosts_behind(api: str | None, public: str) -> tuple[str, ...]:
    """An API with no site named beside it is an installation of its own, or stands in for the public one."""
    return (_host(api), _host(api).removeprefix("api."), public) if api else (public,)


def _host(url: str) -> str:
    return urlsplit(url).hostname or ""


def _url(variables: Mapping[str, str], name: str) -> str | None:
    if name not in variables:
        return None
    url = (variables[name] if "://" in variables[name] else f"https://{variables[name]}").rstrip("/")
    if not re.fullmatch(r"https?://([\w.-]+|\[::1\])(:\d{1,5})?(/[\w./~-]*)?", url, re.ASCII):
        raise UsageError(f"{name} must be an address such as https://git.example.org, with no password in it.")
    return url
