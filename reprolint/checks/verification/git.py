"""What git commands do to a job's files, and what `git diff` then compares."""

import posixpath
from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec.structs import replace

from reprolint.checks.verification.comparison import Comparison, made_by, of_pairs
from reprolint.checks.verification.files import Content, Files, Place, covers, has_wildcard, place_of
from reprolint.checks.verification.tables import names, split
from reprolint.commands.model import Cause, Command
from reprolint.commands.options import Options
from reprolint.model.holes import HOLE

_GLOBAL_VALUED = ("-C", "-c", "--git-dir", "--work-tree")
_VALUED = ("-m", "--message", "-b", "-B", "-I", "-G", "-S", "--source", "--author", "--diff-filter")
_DIFFS = ("diff", "diff-index", "diff-files")
_MOVES = ("switch", "pull", "merge", "rebase", "cherry-pick", "apply", "am", "revert", "clone")
_OWN_COMMIT = ("HEAD", "@", "this-commit")
_EXCLUDES = (":!", ":^", ":(exclude)")


class Git:
    """The index and HEAD, where they differ from the audited commit."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._index: dict[Place, Content] = {}
        self._head: dict[Place, Content] = {}
        self._stash: dict[Place, Content] = {}
        self.moved: Cause | None = None
        """Why the files may no longer be the audited commit's."""
        self.discarded: Cause | None = None
        """The last command that threw regenerated outputs away."""

    def run(self, command: Command) -> Comparison | None:
        """`git status` and a plain `git diff` give a comparison too: the caller sees whether anything tests it."""
        command, verb, words = parts_of(command)
        arguments = split(words, _VALUED)
        if verb in _DIFFS or verb == "status" or (verb == "ls-files" and arguments.has("-m", "--modified")):
            return self._compare(command, verb, arguments)
        cause = Cause(f"`git {verb}`", command.location)
        if verb in ("add", "stage", "rm", "update-index") and not arguments.has("-N", "--intent-to-add", "--refresh"):
            self._stage(command, arguments.operands, cause, hide=verb in ("rm", "update-index"))
        elif verb == "commit":
            if arguments.has("-a", "--all") or arguments.operands:
                self._stage(command, arguments.operands, cause)
            self._head |= {place: replace(content, written=cause) for place, content in self._index.items()}
        elif verb == "stash" and arguments.operands[:1] in (("pop",), ("apply",)):
            self._files.changed.update(self._stash)
        elif verb in ("checkout", "restore", "reset", "stash"):
            self._restore(command, verb, arguments, cause)
        elif verb in _MOVES and (verb != "clone" or arguments.operands[-1:] == (".",)):
            self._move(cause)
        return None

    def _move(self, cause: Cause) -> None:
        self.moved = replace(cause, reason=f"{cause.reason} may change the files to those of another commit")

    def _stage(self, command: Command, paths: Sequence[str], cause: Cause, hide: bool = False) -> None:
        for place in list(self._selected(command, paths)):
            self._index[place] = replace(self._files.changed[place], written=cause)
        # git overlooks a file that it was told to forget or to assume unchanged, also when it is written later.
        for named in filter(None, (place_of(command, path) for path in paths if hide)):
            hidden = dict.fromkeys(self._files.within(named), Content(written=cause))
            self._index |= hidden
            self._head |= hidden

    def _restore(self, command: Command, verb: str, arguments: Options, cause: Cause) -> None:
        paths = [] if verb == "stash" else [word for word in arguments.operands if word not in _OWN_COMMIT]
        if arguments.has("-b", "-B") and not paths:
            return
        may_be_revision = paths and paths[0] in takewhile(lambda word: word != "--", command.words[2:])
        if (
            any(word.startswith(HOLE) for word in paths)
            or arguments.has("--source")
            or (may_be_revision and not self._is_path(command, paths[0]))
        ):
            self._move(cause)
        elif (verb == "reset" and not arguments.has("--hard")) or arguments.has("--staged"):
            for place in list(self._selected(command, paths)):
                self._index.pop(place, None)
        else:
            from_index = verb in ("checkout", "restore") and len(paths) == len(arguments.operands)
            self._discard(list(self._selected(command, paths)), cause, self._index if from_index else self._head)

    def _discard(self, places: list[Place], cause: Cause, source: dict[Place, Content]) -> None:
        self._stash = {place: self._files.changed[place] for place in places if self._files.original(place)}
        for place, content in self._stash.items():
            self.discarded = cause if content.makers else self.discarded
            del self._files.changed[place]
            if place in source:
                self._files.changed[place] = source[place]
            else:
                self._index.pop(place, None)

    def _is_path(self, command: Command, word: str) -> bool:
        place = place_of(command, word)
        return word.startswith(":") or bool(
            place and (has_wildcard(word) or self._files.is_folder(place) or self._files.within(place))
        )

    def _selected(self, command: Command, paths: Sequence[str]) -> Iterator[Place]:
        """The changed files that this git sees, and that its pathspecs select."""
        home = command.file(".")
        if home is None:
            return
        wanted = [word.removeprefix(":/") or "." for word in paths if not word.startswith(_EXCLUDES)]
        unwanted = [word.removeprefix(mark) for word in paths for mark in _EXCLUDES if word.startswith(mark)]
        for place in self._files.changed:
            relative = posixpath.relpath(f"/{place.path}", f"/{home.path}")
            if place.path.startswith("/") or place_of(command, relative) != place:
                continue
            if (not wanted or _selects(command, wanted, place)) and not _selects(command, unwanted, place):
                yield place

    def _compare(self, command: Command, verb: str, arguments: Options) -> Comparison:
        comparison = made_by(command, f"`git {verb}`")
        before_paths = split(command.words[: command.words.index("--")] if "--" in command.words else command.words)
        revisions = [
            word
            for word in arguments.operands
            if word in before_paths.operands and (word in _OWN_COMMIT or not self._is_path(command, word))
        ]
        paths = [word for word in arguments.operands if word not in revisions]
        cached = arguments.has("--cached", "--staged")
        older = self._head if cached or revisions or verb == "status" else self._index
        pairs = [
            (
                older.get(place) or self._files.original(place),
                self._index.get(place) if cached else self._files.at(place),
            )
            for place in self._selected(command, paths)
        ]
        if any(HOLE in word for word in arguments.operands) or arguments.has(*names("commands", "lenient")):
            reason = f"which differences `git {verb}` looks at cannot be worked out"
            comparison = replace(comparison, doubt=Cause(reason, command.location))
        elif len(revisions) > 1 or (revisions and revisions[0] not in _OWN_COMMIT):
            reason = f"`git {verb}` is given {revisions[-1]}, which is neither this commit nor one of its files"
            return replace(comparison, fault=("baseline-not-committed", Cause(reason, command.location)))
        return of_pairs(comparison, pairs)


def parts_of(command: Command) -> tuple[Command, str, Sequence[str]]:
    """The command without git's own options, its verb, and the words after that."""
    words, cwd = list(command.words[1:]), command.cwd
    while words and words[0].startswith("-"):
        option = words.pop(0)
        value = words.pop(0) if option in _GLOBAL_VALUED and words else ""
        cwd = posixpath.normpath(posixpath.join(cwd, value)) if option == "-C" else cwd
    return replace(command, words=("git", *words), cwd=cwd), "".join(words[:1]), words[1:]


def _selects(command: Command, paths: Sequence[str], place: Place) -> bool:
    named = filter(None, (place_of(command, path) for path in paths))
    return any(covers(replace(outer, owner=place.owner), place) for outer in named)
