"""Files that hold variables under their names, as R's `save()` writes and `load()` reads them."""

from reprolint.interpreter.site import Site
from reprolint.interpreter.state import State
from reprolint.interpreter.values import ABSENT, Source, Sources, Unknown, derived_from, made_from
from reprolint.interpreter.variables import find
from reprolint.ir import nodes


def note_saved(site: Site, path: str) -> None:
    """Once anything has put names there that cannot be seen, the file may hold any."""
    arguments = site.node.arguments if site.row["saves-names"] and type(site.node) is nodes.Call else ()
    names = {getattr(each, "id", "") for key, each in arguments if not key}
    is_plain = bool(names) and {"", "..."}.isdisjoint(names) and "list" not in dict(arguments)
    earlier = site.m.memory.get(key := (note_saved, path), {})
    site.m.memory[key] = (
        earlier | {name: find(site.m, name) for name in names} if is_plain and earlier is not None else None
    )


def load_workspace(m: State, sources: Sources) -> None:
    paths = [each.subject for each in sources if each.kind == "file"]
    held = [m.memory.get((note_saved, path)) if m.files.presence(path) == "made" else None for path in paths]
    m.outside += 1
    m.process.has_unseen_names |= not all(held) or not held or m.frame.function is not None
    files = frozenset(Source("workspace", m.host.inside(path) or "") for path in paths)
    for name, value in list(m.frame.scope.values.items()) if m.host.follows_comparisons and not all(held) else ():
        if made_from(value, "code"):
            # The file may hold a variable of the same name as one that has just been computed.
            m.store.set(m.frame.scope, name, derived_from(value, files))
    saved = {name: value for variables in held for name, value in (variables or {}).items()}
    for name in sorted(saved):
        if m.frame.scope.values.get(name, ABSENT) != saved[name]:
            m.store.set(m.frame.scope, name, Unknown(sources=sources))
