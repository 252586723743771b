"""Builds an environment from a lock, inside the sandbox, and keeps it where no study can change it."""

import hashlib
import platform
from collections.abc import Callable, Sequence
from pathlib import Path

from filelock import FileLock
from msgspec import Struct

from reprolint.cache.folder import own_folder
from reprolint.project import Project
from reprolint.rerun.copies import remove
from reprolint.rerun.indexes import access
from reprolint.rerun.model import Limits, SetupError
from reprolint.rerun.process import execute
from reprolint.rerun.programs import Tools
from reprolint.rerun.sandbox import View, launched

_LAST_LINES = 12


class Restorer(Struct):
    project: Project
    copy: Path
    tools: Tools
    bubblewrap: str | None
    limits: Limits
    tell: Callable[[str], None]
    notes: list[str]

    def environment(self, lock: str, key: Sequence[str] | None, build: Callable[[Path], None]) -> Path:
        """`key` is all that decides its contents. It is None where the study's own files go into the build."""
        caches = own_folder("environments") if key is not None else None
        if caches is None:
            folder = self.tools.scratch / f"environment-{len(self.tools.readable)}"
            self._build(lock, folder, build)
            return folder
        # An unconfined study could change what it runs in, so confined ones never get the same.
        whole = (*(key or ()), platform.platform(), str(self.bubblewrap is None))
        folder = caches / hashlib.sha256("\0".join(whole).encode(errors="replace")).hexdigest()[:24]
        with FileLock(folder.with_suffix(".lock")):
            if not (folder.with_suffix(".whole").exists() and folder.is_dir()):
                self._build(lock, folder, build)
                folder.with_suffix(".whole").touch()
        self.tools.readable.append(folder)
        return folder

    def _build(self, lock: str, folder: Path, build: Callable[[Path], None]) -> None:
        self.tell(f"Restoring {lock} ...")
        remove(folder)
        folder.mkdir(parents=True)
        try:
            build(folder)
        except BaseException:
            remove(folder)
            raise
        self.tools.readable.append(folder)

    def run(
        self, words: Sequence[str], into: Path, variables: dict[str, str] | None = None, *, runs_no_code: bool = False
    ) -> None:
        """A step of a build. Passwords are given only to one that `runs_no_code` of a package or of the study."""
        given, scratch = access(), self.tools.scratch
        variables = {**given.public, **(given.secret if runs_no_code else {}), **(variables or {})}
        variables = {"PATH": self.tools.search_path, **variables}
        readable = [*self.tools.readable, *given.files]
        view = View(self.copy, scratch / "restoring", [self.copy, into], readable, [], variables, network=True)
        launch, spools = launched(words, view, self.bubblewrap), [scratch / "restore.out", scratch / "restore.err"]
        if not runs_no_code:
            launch.variables.update(dict.fromkeys(given.secret.keys() & launch.variables.keys(), ""))
        ending = execute(launch, spools, str(scratch), self.limits, (None, None))
        if ending.status != 0:
            said = "".join(spool.read_text("utf-8", "replace") for spool in spools).strip().splitlines()
            cause = ending.over_limit or f"{Path(words[0]).name} could not restore the environment"
            raise SetupError(cause, "\n".join(said[-_LAST_LINES:]))
