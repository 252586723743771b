"""Brings what a comparison needs into a CI job's shallow or partial checkout. An audit itself never fetches."""

import os
import subprocess
from base64 import b64encode

from msgspec import Struct

from reprolint.snapshot.clone import SECONDS, UNATTENDED
from reprolint.snapshot.git import complaint, environment, git_command
from reprolint.snapshot.repository import Repository
from reprolint.support.errors import UsageError
from reprolint.support.structs import shown_without

_DEPTHS = ("--deepen=50", "--deepen=1000", "--unshallow")
_FETCH = (
    "fetch",
    "--quiet",
    "--no-tags",
    "--no-recurse-submodules",
    "--no-auto-gc",
    "--no-write-fetch-head",
    "--stdin",
)


@shown_without("token")
class Fetcher(Struct, frozen=True):
    """Objects are asked for by id, so no branch moves. A UsageError's message is a clause."""

    repository: Repository
    server: str
    name: str
    token: str

    def commit(self, commit: str) -> str:
        """Make sure of a commit and of its files in the audited folder."""
        self._require(commit)
        # A partial clone can have a commit without its files, which would make the base look worse than it is.
        tree = f"{commit}:{self.repository.prefix}"
        while missing := self._missing_from(tree):
            self._fetch(missing)
            if self._missing_from(tree) == missing:
                raise UsageError("the server did not send its files")
        return commit

    def fork_point(self, base: str, head: str) -> str:
        """Where `head` left `base`, or `base` itself if they share no history."""
        self._require(base)
        for depth in _DEPTHS:
            if (fork := self._settled_fork(base, head)) or not self._is_shallow():
                return fork or base
            self._fetch([base, head], depth)
        return self.repository.merge_base(base, head) or base

    def _settled_fork(self, base: str, head: str) -> str | None:
        """A history that is cut off between the fork and either end could hide a later fork."""
        fork = self.repository.merge_base(base, head)
        ends = fork and self.repository.git.output("rev-list", "--max-parents=0", base, head, f"^{fork}", "--")
        return None if ends and self._is_shallow() else fork

    def _require(self, commit: str) -> None:
        if self.repository.resolve(commit) is None:
            self._fetch([commit], *(["--depth=1"] if self._is_shallow() else []))

    def _is_shallow(self) -> bool:
        return self.repository.git.output("rev-parse", "--is-shallow-repository").strip() == b"true"

    def _missing_from(self, tree: str) -> list[str]:
        listing = self.repository.git.answer("rev-list", "--objects", "--missing=print", tree, "--") or ""
        return [line[1:] for line in listing.splitlines() if line.startswith("?")]

    def _fetch(self, objects: list[str], *options: str) -> None:
        url = f"{self.server}/{self.name}"
        command = [*git_command(), "-C", str(self.repository.git.folder), *_FETCH, *options, url]
        wanted = "".join(f"{each}\n" for each in objects).encode()
        variables = environment(**UNATTENDED, **self._settings())
        try:
            done = subprocess.run(
                command, input=wanted, capture_output=True, env=variables, timeout=SECONDS, check=False
            )
        except subprocess.TimeoutExpired:
            raise UsageError(f"git did not finish in {SECONDS} seconds") from None
        if done.returncode:
            refused = b"terminal prompts disabled" in done.stderr
            raise UsageError("the token may not read the repository" if refused else complaint(done.stderr))

    def _settings(self) -> dict[str, str]:
        """As variables, so that the token is in no file and on no command line."""
        # After a redirect, git would send the header to the new server.
        settings = [("http.followRedirects", "false")]
        if self.repository.git.answer("config", "--get-regexp", r"^remote\..*\.promisor$"):
            # The server would take our commits for proof that we have their files.
            settings.append(("fetch.negotiationAlgorithm", "noop"))
        if token := self.token.strip():
            header, login = f"http.{self.server}/.extraHeader", b64encode(f"x-access-token:{token}".encode()).decode()
            # The empty value drops the header that the checkout may have kept. GitHub refuses two.
            settings += [("credential.helper", ""), (header, ""), (header, f"Authorization: Basic {login}")]
        first = int(os.environ.get("GIT_CONFIG_COUNT") or 0)
        variables = {"GIT_CONFIG_COUNT": str(first + len(settings))}
        for number, (key, value) in enumerate(settings, first):
            variables |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
        return variables
