"""Scripts that the run takes from the web, where they may change from one day to the next."""

from collections.abc import Iterator

from reprolint.analysis.runs import study
from reprolint.interpreter.events import Download, Include
from reprolint.model.git import COMMIT
from reprolint.model.location import Location
from reprolint.model.results import Finding
from reprolint.project import Project
from reprolint.project.paths import name_of
from reprolint.support.patterns import deferred

# A shell script from the web is as a rule a tool's installer too.
_INSTALLER = deferred(r"(?i)biocLite|install|get-pip|\.(ba)?sh$")


def check_fetched_scripts(project: Project) -> Iterator[Finding]:
    for place, download in _fetched_and_run(project):
        name = name_of(download.name.partition("?")[0])
        if not (_INSTALLER.search(name) or COMMIT.search(download.name) or download.texts("hash")):
            message = "the script comes from an address with no commit id, and may need any package"
            remedy = "Commit a copy of the script and run that, or use an address that names a full commit id."
            yield Finding("called-code-absent", message, place, remedy, name)


def _fetched_and_run(project: Project) -> Iterator[tuple[Location, Download]]:
    saved: dict[str, Download] = {}
    for event in (event for event in study(project).run_events if not event.under("other-settings")):
        if type(event) is Download and event.row and event.row.does == "include":
            yield event.place, event
        elif type(event) is Download:
            saved |= {target.absolute: event for target in event.targets}
        elif type(event) is Include and event.found != "shipped" and event.path.absolute in saved:
            yield event.place, saved[event.path.absolute]
