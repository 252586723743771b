from reprolint.snapshot import open_snapshot
from reprolint.support.errors import UnreadableError
from tests.support import git


def contents(snapshot):
    """Each entry's text, or why it cannot be read."""
    found = {}
    for path in snapshot.entries:
        try:
            found[path] = snapshot.read(path, 2**20).decode()
        except UnreadableError as error:
            found[path] = f"! {error}"
    return found


def files(target, **options):
    with open_snapshot(target, **options) as snapshot:
        return contents(snapshot)


def states(target, **options):
    with open_snapshot(target, **options) as snapshot:
        return {path: entry.state for path, entry in snapshot.entries.items()}


def origin(target, **options):
    with open_snapshot(target, **options) as snapshot:
        return snapshot.origin


def clone(source, name, *options):
    git(source, "config", "uploadpack.allowFilter", "true")
    git(source.parent, "clone", "-q", *options, source.as_uri(), name)
    return source.parent / name
