"""The packages from outside the repository that code loads."""

from collections.abc import Iterator

from msgspec import Struct

from reprolint.analysis.codebase import codebase
from reprolint.analysis.codebase.steps import identity, steps_running
from reprolint.analysis.in_context import named_elsewhere
from reprolint.analysis.inline import inline_programs
from reprolint.checks.packages.ecosystems import ECOSYSTEMS
from reprolint.checks.packages.manifests import own_names
from reprolint.facts.code import Need, Program, Use
from reprolint.model.location import Location
from reprolint.project import Project, derived
from reprolint.project.modules import local_modules
from reprolint.project.paths import name_of
from reprolint.tables.names import is_standard


class Loaded(Struct, frozen=True):
    module: str
    """As the code names it, at its fullest."""
    providers: tuple[str, ...]
    """The packages that can supply it, likeliest first. Empty when we do not know it."""
    language: str
    use: Use
    location: Location
    since: str = ""
    is_engine: bool = False

    @property
    def top(self) -> str:
        return self.module.partition(".")[0] if self.language == "python" else self.module

    @property
    def name(self) -> str:
        return self.providers[0] if self.providers else self.top

    @property
    def calls_for_lock(self) -> bool:
        """Whether it may run as part of the analysis, so that the code is not provably free of packages."""
        return self.use not in ("type-only", "render")


def loaded_by(project: Project, program: Program) -> tuple[Loaded, ...]:
    return _loaded(project).get(identity(program), ())


@derived
def _loaded(project: Project) -> dict[object, tuple[Loaded, ...]]:
    code = codebase(project)
    return {
        identity(program): tuple(
            dict.fromkeys(
                loaded
                for need in (*program.needs, *named_elsewhere(project, program))
                for loaded in _outside(project, program, need)
            )
        )
        for program in (*code.analysis, *code.shelved, *inline_programs(project))
    }


def _outside(project: Project, program: Program, need: Need) -> Iterator[Loaded]:
    language = need.language or program.language
    if language not in ECOSYSTEMS or need.name.startswith(".") or is_standard(need.name, language):
        return
    if local_modules(project, program, need) is not None:
        return
    # Snakemake puts its own modules in reach of the scripts that it runs.
    if need.name.partition(".")[0] == "snakemake" and None not in steps_running(project, program):
        return
    ecosystem = ECOSYSTEMS[language]
    for module, providers in ecosystem.providers(need):
        loaded = Loaded(module, providers, language, need.use, program.at(need.line), need.since, need.is_engine)
        key = ecosystem.key(loaded.name)
        # A project can map its name to any folder, and a script can import itself.
        is_own = not providers and (key in own_names(project, language) or name_of(program.path) == f"{loaded.top}.py")
        if key not in ecosystem.tooling and not is_own:
            yield loaded
