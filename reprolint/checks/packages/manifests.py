"""The manifests of the repository's own projects."""

from collections.abc import Iterator

from reprolint.analysis.codebase import codebase
from reprolint.checks.packages.ecosystems import ECOSYSTEMS
from reprolint.facts.locks import Lock, Manifest
from reprolint.project import Project, derived
from reprolint.project.paths import join
from reprolint.readers.locks import MANIFESTS_FOR, MANIFESTS_OF


def manifests_in(project: Project, language: str, folder: str, lock: Lock) -> Iterator[Manifest]:
    """The manifests in a folder that a lock can be made from, best first."""
    paths = filter(None, (join(folder, name) for name in lock.manifests))
    yield from project.read_all((*MANIFESTS_FOR.get(lock.tool, ()), *MANIFESTS_OF.get(language, ())), paths).values()


@derived
def all_manifests(project: Project, language: str) -> dict[str, Manifest]:
    formats, code = MANIFESTS_OF.get(language, ()), codebase(project)
    paths = project.matching(formats)
    own = (path for path in paths if code.role(path) not in ("vendored", "test", "output"))
    return project.read_all(formats, own)


@derived
def own_names(project: Project, language: str) -> frozenset[str]:
    """The packages whose source is this repository."""
    manifests = all_manifests(project, language).values()
    return frozenset(ECOSYSTEMS[language].key(each.name) for each in manifests if each.name)
