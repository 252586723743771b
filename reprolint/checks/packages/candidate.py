"""A lock as the gates see it: with its includes, its manifests and the code that it governs."""

from collections import defaultdict
from functools import cached_property
from itertools import accumulate

from msgspec import Struct

from reprolint.checks.packages.ecosystems import ECOSYSTEMS, Ecosystem, sentence, tool_of
from reprolint.checks.packages.foreign import supplied
from reprolint.checks.packages.uses import Loaded
from reprolint.facts.locks import Entry, Lock, Manifest
from reprolint.model.results import Finding
from reprolint.project.paths import is_within
from reprolint.tables.names import distributions_of, resembles
from reprolint.tables.spelling import folded


class Candidate(Struct, frozen=True, eq=False, dict=True):
    lock: Lock
    language: str
    paths: tuple[str, ...]
    """The lock and what it includes."""
    folder: str
    """The folder that it governs."""
    also_for: frozenset[str] = frozenset()
    """Files that it governs outside that folder."""
    manifests: tuple[Manifest, ...] = ()
    faults: tuple[Finding, ...] = ()
    """What went wrong in reading it and its includes."""
    readable: bool = True
    parts: frozenset[str] = frozenset()
    """Its manifests and constraints, which are no locks of their own."""
    name: str = ""
    """What to call it, if it is not one file."""

    @property
    def path(self) -> str:
        return self.lock.location.path

    @property
    def title(self) -> str:
        """What messages call it."""
        return self.name or (f"the snapshot in {self.path}" if self.lock.is_dated else self.path)

    @property
    def ecosystem(self) -> Ecosystem:
        return ECOSYSTEMS[self.language]

    def governs(self, path: str) -> bool:
        if self.lock.only_for:
            return path in self.lock.only_for
        return is_within(path, self.folder) or path in self.also_for

    @cached_property
    def index(self) -> dict[str, list[Entry]]:
        """Its entries by their names in the language. One package can have several, for different platforms."""
        index = defaultdict(list)
        for entry in self.lock.entries:
            for name in supplied(entry, self.ecosystem.id):
                is_foreign = entry.ecosystem != self.ecosystem.id
                index[folded(name) if is_foreign else self.ecosystem.key(name)].append(entry)
        return dict(index)

    def entries(self, name: str) -> list[Entry]:
        if found := self.index.get(self.ecosystem.key(name)):
            return found
        return [entry for entry in self.index.get(folded(name), ()) if entry.ecosystem != self.ecosystem.id]

    def matching(self, wanted: Entry) -> list[Entry]:
        """The entries for what a manifest asks for, which may be a package of another ecosystem."""
        if wanted.ecosystem == self.ecosystem.id:
            return self.entries(wanted.name)
        name = folded(wanted.name)
        return [each for each in self.lock.entries if name in map(folded, supplied(each, wanted.ecosystem))]

    def supplier(self, loaded: Loaded) -> Entry | None:
        """The entry that supplies what the code loads."""
        if loaded.module not in self._suppliers:
            self._suppliers[loaded.module] = next((self.entries(name)[0] for name in self._offers(loaded)), None)
        return self._suppliers[loaded.module]

    @cached_property
    def _suppliers(self) -> dict[str, Entry | None]:
        return {}

    def _offers(self, loaded: Loaded) -> list[str]:
        if known := [name for name in loaded.providers if self.entries(name)]:
            return known
        if loaded.language != "python":
            return [] if loaded.providers else list(filter(self.entries, [loaded.module]))
        # The table cannot list every distribution that is named after its module.
        if self.entries(loaded.top) and loaded.providers == distributions_of(loaded.top):
            return [loaded.top]
        if loaded.providers:
            return []
        # In a namespace the distribution is named after more of the path: swh-graph has swh.graph.grpc.
        prefixes = accumulate(loaded.module.split("."), lambda above, part: f"{above}.{part}")
        return [*filter(self.entries, prefixes), *(name for name in self.index if resembles(loaded.module, name))]

    def how_to_add(self, name: str) -> str:
        return self._advice(tool_of(self.lock).add, name)

    def how_to_write(self, name: str = "") -> str:
        return self._advice(tool_of(self.lock).write, name)

    def _advice(self, advice: str, name: str) -> str:
        source = self.manifests[0].location.path if self.manifests else "requirements.in"
        return sentence(advice, name=name, lock=self.path, source=source, script=self.path.removesuffix(".lock"))
