"""`nix`, `nix-shell`, `nix-build` and `devenv`: which environment they enter, and what they run in it."""

from __future__ import annotations

import re
from collections.abc import Sequence

from msgspec.structs import replace

from reprolint.commands import profiles
from reprolint.commands.effects import GITHUB_ENV
from reprolint.commands.model import Command
from reprolint.commands.options import Options, read_options
from reprolint.commands.outcome import Outcome
from reprolint.commands.session import Session
from reprolint.facts.profiles import Profile
from reprolint.model.holes import HOLE
from reprolint.project.paths import folder_of
from reprolint.project.profiles import nix_packages, nix_profiles

_VALUED = (
    *("-A", "--attr", "-I", "--include", "--run", "--command", "-f", "--file", "-o", "--out-link", "-j", "--max-jobs"),
    *("--cores", "-k", "--keep", "--profile", "--experimental-features", "--extra-experimental-features", "--system"),
    *("--extra-substituters", "--extra-trusted-public-keys", "--log-format", "--inputs-from", "--exclude"),
)
_PAIRED = ("--arg", "--argstr", "--option", "--override-input")
_REPINNING = ("--override-input", "--update-input", "--recreate-lock-file", "--arg", "-E", "--expr")
_GROUPS = {"develop": ("devShells", "packages"), "run": ("apps", "packages")}
_UNKNOWN = "the Nix environment that it names cannot be worked out from the repository"


def _options(words: Sequence[str]) -> Options:
    kept, rest = [], iter(words)
    for word in rest:
        kept.append(word)
        if word in _PAIRED:
            next(rest, None), next(rest, None)
    return read_options(kept, _VALUED, anywhere=True)


def _search_path(command: Command, options: Options) -> str:
    entries = " ".join((*options.all("-I", "--include"), command.variables.get("NIX_PATH", "")))
    named = re.search(r"\bnixpkgs=(\S+)", entries)
    return named[1] if named else ""


def _from_file(session: Session, command: Command, options: Options, word: str, names: Sequence[str]) -> Profile | None:
    path = next(filter(None, (session.find(command, each) for each in (word, *(f"{word}/{n}" for n in names)))), None)
    found = nix_profiles(session.project, path, _search_path(command, options)) if path else ()
    wanted = options.last("-A", "--attr")
    return next((each for each in found if wanted in (None, each.attribute) or not each.attribute), None)


def run_classic(session: Session, command: Command) -> Outcome:
    options = _options(command.words[1:])
    is_shell = command.name == "nix-shell"
    if options.has("-p", "--packages"):
        found = nix_packages(session.project, list(options.operands), command.location, _search_path(command, options))
        profile = next(iter(found), None)
    else:
        names = ("shell.nix", "default.nix") if is_shell else ("default.nix",)
        profile = _from_file(session, command, options, next(iter(options.operands), "."), names)
    profile = None if options.has(*_REPINNING) else profile
    if not is_shell:
        return profiles.build(session, command, profile, options.last("-o", "--out-link") or "result")
    script = options.last("--run", "--command")
    return profiles.enter(session, command, profile, ("bash", "-c", script) if script else ())


def run(session: Session, command: Command) -> Outcome:
    marks = (index for index, word in enumerate(command.words) if word in ("-c", "--command", "--"))
    cut = next(marks, len(command.words))
    options, inner = _options(command.words[1:cut]), command.words[cut + 1 :]
    action, *targets = options.operands or ("",)
    if action == "flake" and targets[:1] == ["update"] and (lock := command.file("flake.lock")):
        session.removed.append(lock)
    is_exported = action == "print-dev-env" and command.stdout == GITHUB_ENV
    action = "develop" if is_exported else action
    if action not in ("develop", "shell", "build", "run"):
        is_check = (action, *targets[:1]) == ("flake", "check")
        return session.record(command, "what `nix flake check` runs is not followed" if is_check else None)
    if file := options.last("-f", "--file"):
        chosen = replace(options, given=(*options.given, *(("-A", name) for name in targets[:1])))
        profile = _from_file(session, command, chosen, file, ("default.nix",))
    else:
        profile = _from_flake(session, command, action, targets or ["."])
    profile = None if options.has(*_REPINNING) else profile
    if action == "build":
        return profiles.build(session, command, profile, options.last("-o", "--out-link") or "result")
    if is_exported:
        return profiles.export(session, command, profile)
    if action != "run":
        return profiles.enter(session, command, profile, inner, with_hooks=action == "develop")
    if profile and profile.is_program:
        return profiles.run_program(session, command, profile, inner)
    return session.record(command, _UNKNOWN)


def _from_flake(session: Session, command: Command, action: str, targets: Sequence[str]) -> Profile | None:
    folder, _, name = targets[0].removeprefix("path:").partition("#")
    path = session.find(command, f"{folder or '.'}/flake.nix")
    # Without a path, Nix looks in the folders above.
    for depth in range(1, 4) if folder == "." else ():
        path = path or session.find(command, "../" * depth + "flake.nix")
    if path is None or len(targets) > 1 or HOLE in name:
        return None
    lock = f"{folder_of(path)}/flake.lock".lstrip("/")
    if any(gone.path == lock for gone in session.removed):
        return None
    found = {each.attribute: each for each in nix_profiles(session.project, path)}
    name = re.sub(r"\.\w+-(linux|darwin)\b", "", name) or "default"
    wanted = (name, *(f"{group}.{name}" for group in _GROUPS.get(action, ("packages",))))
    return next((found[each] for each in wanted if each in found), None)


def run_devenv(session: Session, command: Command) -> Outcome:
    action, *inner = read_options(command.words[1:], ()).operands or ("",)
    if action != "shell":
        return session.record(command, _UNKNOWN if action in ("test", "tasks", "up") else None)
    profile = _from_file(session, command, Options((), ()), "devenv.nix", ())
    return profiles.enter(session, command, profile, read_options(inner, ()).operands)
