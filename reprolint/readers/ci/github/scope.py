"""What a job or step inherits from the workflow, job or action around it."""

from __future__ import annotations

import posixpath
import re
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from reprolint.facts.ci import Caveat, Step
from reprolint.model.location import Location
from reprolint.readers.ci import Load, Repository
from reprolint.readers.ci.github.expressions import Context, Open, holds, substitute, truth
from reprolint.readers.ci.github.matrix import plain
from reprolint.readers.tree import Tree
from reprolint.support.patterns import deferred

# Whether a source file is there is settled by the commit. An output may come and go as the job runs.
_HASHED_SOURCE = deferred(
    r"hashFiles\('([^']*(?:\.(?:[qR]md|R|py|jl|nix|toml|lock)|_quarto\.yml|Dockerfile|DESCRIPTION))'\)"
)


class Scope(Struct, frozen=True):
    path: str
    load: Load
    context: Context
    shell: str = ""
    folder: str = ""
    variables: dict[str, str] = field(default_factory=dict)
    via: tuple[Location, ...] = ()
    name: str = ""
    """The job's own step that this lies within: the only one that GitHub lists."""
    masked: Caveat | None = None
    disabled: Caveat | None = None
    conditional: Caveat | None = None
    repository: Repository | None = None

    def at(self, tree: Tree) -> Location:
        return Location(self.path, tree.line)

    def text(self, tree: Tree) -> str:
        return substitute(tree.text, self.context)

    def knowing(self, **contexts: Any) -> Scope:
        return replace(self, context={**self.context, **contexts})

    def with_variables(self, env: Tree) -> Scope:
        if not env:
            return self
        variables = self.variables | {name: self.text(value) for name, value in env.items()}
        return replace(self, variables=variables).knowing(env=Open(variables))

    def with_defaults(self, defaults: Tree) -> Scope:
        shell, folder = (self.text(defaults["run"][key]) for key in ("shell", "working-directory"))
        return replace(self, shell=shell or self.shell, folder=folder or self.folder)

    def tolerating(self, owner: Tree, noun: str) -> Scope:
        """Under the `continue-on-error` of a job or step."""
        setting = owner["continue-on-error"]
        tolerant = truth(plain(setting, self.context)) if setting.text.lower() != "false" else False
        if tolerant is False:
            return self
        if tolerant is None:
            reason = f"the {noun} may be allowed to fail (`continue-on-error`)"
            return replace(self, conditional=Caveat(reason, self.at(setting)))
        return replace(self, masked=Caveat(f"the {noun} is allowed to fail (`continue-on-error`)", self.at(setting)))

    def holds(self, condition: Tree) -> bool | None:
        return holds(_HASHED_SOURCE.sub(self._hash, condition.text), self.context) if condition.text else True

    def _hash(self, call: re.Match[str]) -> str:
        if self.repository is None:
            return call[0]
        if self.repository.matching(posixpath.normpath(call[1])):
            return "'a-hash'"
        # The repository may have been checked out into a folder.
        return call[0] if "*" in call[1] or call[1].partition("/")[2] in self.repository.paths else "''"

    def step(self, script: str, location: Location, shell: tuple[str, ...] = ("sh", "-e"), folder: str = "") -> Step:
        variables = tuple(self.variables.items())
        return Step(
            script,
            location,
            self.name,
            shell,
            folder,
            variables,
            self.via,
            self.masked,
            self.disabled,
            self.conditional,
        )

    def opaque(self, name: str, reason: str, location: Location) -> Step:
        """A step whose commands are out of sight."""
        return replace(self.step(name, location), unfollowed=Caveat(reason, location))
