"""The events of a few files, for tests of what the interpreter makes of code."""

from reprolint.analysis.runs import study
from reprolint.model.holes import HOLE
from reprolint.model.settings import Settings
from reprolint.project import Evidence, Project
from reprolint.snapshot.folder import FolderSnapshot
from tests.support import write


def study_of(folder, files):
    write(folder, files)
    return study(Project(FolderSnapshot(folder), Settings(), Evidence()))


def events_of(folder, files, *kinds):
    """Those of the first file's lines, in whatever step they happen."""
    events = study_of(folder, files).events_in(next(iter(files)))
    return [event for event in events if isinstance(event, kinds)]


def shown(path):
    """From the top, with ? for a part that is not known."""
    return (path.written if path.inside is None else path.inside or ".").replace(HOLE, "?")
