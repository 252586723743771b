"""`guix`: which channels and packages a command names, and what it runs with them."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from reprolint.commands import profiles
from reprolint.commands.model import Command
from reprolint.commands.options import Options, read_options
from reprolint.commands.outcome import Outcome
from reprolint.commands.session import Session
from reprolint.facts.profiles import Profile, Source
from reprolint.project.profiles import channel_files, guix_channels, guix_file, guix_packages, on_channels

_FILES = ("-m", "--manifest", "-f", "--file", "-l", "--load")
_VALUED = (
    *_FILES,
    "-L",
    "--load-path",
    "-E",
    "--preserve",
    "-e",
    "--expression",
    "-r",
    "--root",
    "-S",
    "--symlink",
    "-p",
)
_TRANSFORMING = ("--with-latest", "--with-branch", "--with-git-url", "--with-source", "-e", "--expression")
_CHANNEL_OPTIONS = ("-C", "--channels", "--commit", "--branch", "--url")


def run(session: Session, command: Command) -> Outcome:
    words, channels = command.words[1:], session.channels
    if words[:1] in (("time-machine",), ("pull",)):
        options = read_options(words[1:], _CHANNEL_OPTIONS)
        channels = _channels(session, command, options)
        if words[0] == "pull":
            session.channels = channels
        words = options.operands
    if words[:1] not in (("shell",), ("environment",), ("pack",)):
        return session.record(command)
    cut = words.index("--") if "--" in words else len(words)
    # For `guix pack`, -f and -C name the archive's format.
    options = read_options(words[1:cut], (*_VALUED, "-C") if words[0] == "pack" else _VALUED, anywhere=True)
    profile = None if options.has(*_TRANSFORMING) else _profile(session, command, words[0], options)
    return profiles.enter(session, command, profile and on_channels(profile, channels), words[cut + 1 :])


def _channels(session: Session, command: Command, options: Options) -> tuple[Source, ...]:
    from reprolint.readers.profiles.guix import at_commit

    path = session.find(command, options.last("-C", "--channels") or "")
    listed = guix_channels(session.project, path) if path else ()
    if (commit := options.last("--commit")) is None:
        return () if options.has("--branch") else listed
    # A short id will do where a committed list of channels spells it out.
    recorded = (source for found in channel_files(session.project).values() for source in found)
    same = next((each for each in recorded if len(commit) > 6 and (each.pin or "").startswith(commit)), None)
    return same or at_commit("guix", commit, command.location), *listed[1:]


def _profile(session: Session, command: Command, action: str, options: Options) -> Profile | None:
    words = options.all(*(_FILES[:2] if action == "pack" else _FILES))
    if not words and not options.operands:
        words = [name for name in ("manifest.scm", "guix.scm") if session.find(command, name)][:1]
    develop = options.has("-D", "--development", "-l", "--load") or not options.has(*_FILES)
    parts = [guix_file(session.project, path, develop) if (path := session.find(command, w)) else None for w in words]
    if options.operands:
        parts.append(guix_packages(session.project, options.operands, command.location))
    return _joined([part for part in parts if part]) if parts and all(parts) else None


def _joined(parts: Sequence[Profile]) -> Profile:
    return replace(
        parts[0],
        paths=tuple(dict.fromkeys(path for part in parts for path in part.paths)),
        sources=tuple(source for part in parts for source in part.sources),
        packages=tuple(package for part in parts for package in part.packages),
        unread=next((part.unread for part in parts if part.unread), None),
    )
