"""What a recipe fetches without a pin. The built image is fixed all the same, but a rebuild is not."""

import re
from collections.abc import Iterator

from reprolint.checks.environment.definition import Definition
from reprolint.checks.environment.stock import is_lock_tool
from reprolint.commands.installs import Installation
from reprolint.commands.model import Command, Trace
from reprolint.facts.environments import Copy
from reprolint.facts.images import is_pinned
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.model.results import Finding
from reprolint.model.wording import listed
from reprolint.support.patterns import deferred
from reprolint.support.resources import library_table

_COMMIT = deferred(r"\b[0-9a-f]{7,40}\b")
_DOWNLOADERS = ("curl", "wget")
_INTERPRETERS = ("sh", "bash", "zsh", "dash", "python", "python3", "perl", "Rscript")
_SUM_CHECKERS = ("sha256sum", "sha512sum", "sha1sum", "shasum", "md5sum", "gpg", "cosign")
_DATED_MIRRORS = ("snapshot.debian.org/archive/", "snapshot.ubuntu.com/ubuntu/", "APT::Snapshot", "--snapshot")


def loose_ends(definition: Definition, locked: frozenset[str]) -> Iterator[Finding]:
    """`locked` holds the names that a lock pins, in lower case."""
    build = () if definition.pulled else definition.build
    commands = (*build, *definition.session)
    dated = any(mark in word for command in commands for word in command.words for mark in _DATED_MIRRORS)
    for installation in (*(definition.building if build else ()), *definition.starting):
        if not installation.system:
            yield from _tools(installation, locked)
        elif not dated:
            yield from _system_packages(installation)
    yield from _downloads(build)
    yield from _clones(build)
    piped = [each for each in definition.session if each.name in _INTERPRETERS and each.piped_from]
    yield from _downloads(tuple(command for each in piped for command in (each.piped_from, each) if command))
    for feature in definition.features:
        if not is_pinned(feature.resolved):
            message = f"the feature {feature.written} is added with no digest"
            yield Finding("tool-not-pinned", message, feature.location, subject=feature.written)
    for stage in definition.recipe.stages if definition.recipe and not definition.pulled else ():
        for step in stage.instructions:
            if isinstance(step, Copy) and not step.checksum:
                yield from (_download(url, step.location) for url in step.sources if "://" in url)


def _system_packages(installation: Installation) -> Iterator[Finding]:
    names = [package.name or "a package" for package in installation.packages if not package.exact]
    if names or installation.resolves:
        message = f"{listed(names, 3)} {_is(names)} installed with no version"
        message = message if names else "the system's packages are upgraded to whatever is newest"
        yield Finding("system-package-unversioned", message, installation.location, subject=" ".join(names))


def _tools(installation: Installation, locked: frozenset[str]) -> Iterator[Finding]:
    named = (package.name or "a package" for package in installation.packages if not package.exact)
    names = [name for name in named if name.lower() not in locked or is_lock_tool(name)]
    if names and not installation.constraints:
        is_ranged = any(package.specifier for package in installation.packages if package.name in names)
        message = f"{listed(names, 3)} {_is(names)} installed with no {'exact ' * is_ranged}version"
        is_minor = set(names) <= set(library_table("installers.yaml")["only-install"])
        yield Finding("tool-not-pinned", message, installation.location, subject=" ".join(names), is_minor=is_minor)


def _is(names: list[str]) -> str:
    return "is" if len(names) == 1 else "are"


def _downloads(build: Trace) -> Iterator[Finding]:
    run = {id(command.piped_from) for command in build if command.name in _INTERPRETERS}
    last_check = max((index for index, command in enumerate(build) if command.name in _SUM_CHECKERS), default=-1)
    for index, command in enumerate(build):
        if command.name not in _DOWNLOADERS:
            continue
        url = _address(command)
        if id(command) in run:
            message = f"a script is fetched from {url} and run unchecked"
            yield Finding("recipe-download-unchecked", message, command.location, subject=url)
        elif index > last_check and _is_kept(command, build):
            yield _download(url, command.location)


def _is_kept(command: Command, build: Trace) -> bool:
    """By itself, curl only prints what it gets."""
    is_saved = re.search(r" (-[a-zA-Z]*[oO]|--output|--remote-name)", " ".join(command.words)) or command.stdout
    heard = (source for each in build for source in (each.piped_from, *each.substituted) if source)
    return command.name != "curl" or bool(is_saved) or any(source.words == command.words for source in heard)


def _clones(build: Trace) -> Iterator[Finding]:
    gits = [command for command in build if command.name == "git"]
    for index, command in enumerate(gits):
        if "clone" in command.words and not any(_COMMIT.search(" ".join(each.words)) for each in gits[index:]):
            url = _address(command)
            yield Finding(
                "recipe-download-unchecked", f"{url} is cloned at no fixed commit", command.location, subject=url
            )


def _address(command: Command) -> str:
    url = next((word for word in command.words if "://" in word), "the network")
    scheme, slashes, rest = url.replace(HOLE, "...").partition("://")
    host, slash, path = rest.partition("/")
    # A password or token in the address must not reach a report.
    return scheme + slashes + host.rpartition("@")[2] + slash + path.partition("?")[0]


def _download(url: str, location: Location) -> Finding:
    url = _address(Command((url,), location))
    return Finding("recipe-download-unchecked", f"a download from {url} has no checksum", location, subject=url)
