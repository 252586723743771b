"""Scripts that the run takes from the web, where they may change from one day to the next."""

import posixpath
from collections.abc import Iterator

from reprolint.analysis.runner import Ran
from reprolint.analysis.runs import study
from reprolint.commands.fetchers import checks_sums, fetches, lists_checked
from reprolint.commands.interpreters import is_an_interpreter
from reprolint.commands.model import Command
from reprolint.commands.paths import absolute
from reprolint.interpreter.events import Download, Event, Include
from reprolint.model.git import COMMIT
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.model.results import Finding
from reprolint.project import Project
from reprolint.support.patterns import deferred

REMEDY = "Commit a copy of the script and run that, or use an address that names a full commit id."
# A shell script from the web is as a rule a tool's installer too.
_INSTALLER = deferred(r"(?i)biocLite|install|get-p(ip|oetry)|ez_setup|\.(ba)?sh$")


def script_name(address: str) -> str:
    return posixpath.basename(address.partition("?")[0])


def is_an_installer(address: str) -> bool:
    return bool(_INSTALLER.search(script_name(address)))


def check_fetched_scripts(project: Project) -> Iterator[Finding]:
    for place, address in _fetched_and_run(project):
        if not (is_an_installer(address) or COMMIT.search(address)):
            message = "the script comes from an address with no commit id, and may need any package"
            yield Finding("called-code-absent", message, place, REMEDY, script_name(address))


def _fetched_and_run(project: Project) -> Iterator[tuple[Location, str]]:
    """Each with its address, unless a hash has been checked."""
    saved: dict[str, str] = {}
    for event in (event for event in study(project).run_events if not event.under("other-settings")):
        if type(event) is Ran and checks_sums(event.command):
            listed = _sums_given(project, event.command)
            saved = {path: address for path, address in saved.items() if script_name(path) not in listed}
        elif type(event) is Include and event.found != "shipped" and event.path.absolute in saved:
            yield event.place, saved[event.path.absolute]
        yield from ((event.place, address) for address in _run_unsaved(event))
        saved.update(pair for pair in _saved(project, event) if HOLE not in pair[0])


def _sums_given(project: Project, command: Command) -> str:
    piped = command.input_text.text if command.input_text else ""
    return "\n".join((piped, *(project.text(each.path) or "" for each in lists_checked(command))))


def _run_unsaved(event: Event) -> Iterator[str]:
    if type(event) is Download and event.is_run and not event.texts("hash"):
        yield event.name
    elif type(event) is Ran and is_an_interpreter(event.command) and not event.command.programs:
        feeding: list[Command] = [*filter(None, [event.command.piped_from]), *event.command.substituted]
        # An address with no file's name, as a tool's own site has, serves an installer.
        yield from (each.source for fed in feeding for each in fetches(fed) if each.source.count("/") > 3)


def _saved(project: Project, event: Event) -> Iterator[tuple[str, str]]:
    if type(event) is Download and not event.texts("hash"):
        yield from ((target.absolute, event.name) for target in event.targets)
    elif type(event) is Ran:
        for fetch in (each for each in fetches(event.command) if not each.hashes):
            folder = study(project).machine.folder_of(event.command)
            yield from ((absolute(file, folder), fetch.source) for file in fetch.saved_as(script_name(fetch.source)))
