"""The comparisons that a job's shell commands make, and what they pass to one another."""

import posixpath
import re
from collections.abc import Sequence

from msgspec.structs import replace

from reprolint.checks.environment.stock import known
from reprolint.checks.verification.comparer import VALUED, comparer_arguments
from reprolint.checks.verification.comparison import Comparison, made_by, of_pairs
from reprolint.checks.verification.files import Content, Files, Place, fits, has_wildcard, place_of
from reprolint.checks.verification.filters import output_of
from reprolint.checks.verification.git import Git, parts_of
from reprolint.checks.verification.printed import TESTS, judge_of, key_of
from reprolint.checks.verification.tables import is_idle, is_one_of, names, split, table
from reprolint.checks.verification.utilities import cause_of, change_files
from reprolint.commands.installs import installations
from reprolint.commands.model import Cause, Command, Trace
from reprolint.commands.options import Options
from reprolint.model.holes import HOLE
from reprolint.project import Project

_SUM = re.compile(r"^(?:\\?[0-9a-f]{32,} [ *]?(.+)|\w+ \((.+)\) = [0-9a-f]{32,})$", re.IGNORECASE | re.MULTILINE)
_CLAIM_OPTIONS = ("--results", "--data-dir", "--code-dir", "--image", "--output", "--job-id", "--role")


class Shell:
    def __init__(self, project: Project, files: Files, trace: Trace) -> None:
        self._project = project
        self.files = files
        self._trace = trace
        self._printed: dict[object, Content] = {}
        self._heard = {key_of(source) for each in trace for source in (each.piped_from, *each.substituted) if source}
        self.git = Git(files)

    def over(self, trace: Trace) -> "Shell":
        """For other commands that work on the same files."""
        shell = Shell(self._project, self.files, trace)
        shell.git = self.git
        return shell

    def prints(self, command: Command, content: Content) -> None:
        """Send a command's output on to its pipe or its file."""
        self._printed[key_of(command)] = content
        if command.stdout and (place := place_of(self._redirector(command), command.stdout)):
            content = replace(content, written=cause_of(command))
            if command.appends and content.makers:
                self.files.append(place, content, command.location)
            else:
                self.files.write(place, content)

    def _redirector(self, command: Command) -> Command:
        """In `docker run image python fit.py > /tmp/out`, the file is the host's."""
        if not command.container:
            return command
        starters = (each for each in self._trace if command.container in each.started and each.location in command.via)
        return next((each for each in starters if each.stdout == command.stdout), command)

    def run(self, index: int, *, changes: bool) -> Comparison | None:
        """Without `changes` the command never runs, and all that matters is whether it would have compared."""
        command = self._trace[index]
        if not changes:
            is_reading = command.name != "git" or parts_of(command)[1].startswith(("diff", "status", "ls-files"))
            return self._comparison(index) if is_reading else None
        comparison = None if is_idle(command) else self._comparison(index)
        if comparison is None:
            change_files(self.files, command, self._input)
        if command.stdout or key_of(command) in self._heard:
            self.prints(command, self._output(command))
        return comparison

    def _comparison(self, index: int) -> Comparison | None:
        command = self._trace[index]
        tool, pairwise = command.name, table("commands")["pairwise"]
        if tool == "git":
            found = self._git(index)
            return replace(found, command=command) if found else None
        if tool in pairwise:
            found = self._pairwise(command, f"`{tool}`", split(command.words[1:], pairwise[tool].split()))
            return self._unless_judged_later(found, index)
        if tool in names("commands", "sums") and (arguments := split(command.words[1:], ["-a"])).has("-c", "--check"):
            return self._sums_check(command, arguments)
        if tool in TESTS:
            return self._same_text(command)
        if is_one_of(command, table("commands")["verifiers"]):
            return self._verifier(command)
        if (words := comparer_arguments(self._project, command)) is not None:
            return self._within_tolerance(command, split(words, VALUED))
        return self._unknown_comparer(command) if re.search(table("commands")["named-like"], tool) else None

    def _unknown_comparer(self, command: Command) -> Comparison | None:
        held = [content for word in split(command.words[1:]).operands for content in self._side(command, word).values()]
        if not any(content.makers for content in held):
            return None
        return _doubted(made_by(command, f"`{command.name}`"), f"what `{command.name}` compares is not known")

    def _unless_judged_later(self, comparison: Comparison, index: int) -> Comparison:
        """A lost exit status is no mask where the job goes by what was printed: `diff a b > d || true; test ! -s d`."""
        judge = judge_of(comparison.command, self._trace[index + 1 :]) if comparison.masked else None
        if judge is None or judge[0].masked:
            return comparison
        reason = f"the exit status of {comparison.what} is lost, and a later test may or may not stand in for it"
        return replace(comparison, masked=None, skippable=Cause(reason, judge[0].location))

    def _git(self, index: int) -> Comparison | None:
        command, verb, words = parts_of(self._trace[index])
        if verb == "diff" and "--no-index" in words:
            return self._pairwise(command, "`git diff`", split(words))
        comparison = self.git.run(self._trace[index])
        if comparison is None or {"--exit-code", "--quiet"} & set(words):
            return comparison and self._unless_judged_later(comparison, index)
        if judge := judge_of(self._trace[index], self._trace[index + 1 :]):
            test, succeeds_on_output = judge
            # The job must fail when git prints anything: `test -z "$(git status --porcelain)"`.
            if command.masked and _lacks_git(command, self._trace[:index]):
                reason = "this image was not seen to hold git, and without it no difference is printed"
                return _doubted(replace(comparison, masked=test.masked), reason)
            if succeeds_on_output == test.inverted and _is_terse(verb, words):
                return replace(comparison, masked=test.masked, skippable=test.skippable)
            return _doubted(replace(comparison, masked=test.masked), "how the job judges git's output is not clear")
        if verb == "ls-files":
            # A list of files serves other ends as often.
            return None
        reason = f"`git {verb}` only prints the differences, and succeeds whether or not there are any"
        remedy = "Use `git diff --exit-code`."
        return replace(comparison, fault=("difference-not-tested", Cause(reason, command.location, remedy)))

    def _same_text(self, test: Command) -> Comparison | None:
        """`[ "$before" = "$after" ]`, where each side is a file's text or its sum."""
        words = [word for word in test.words[1:] if word not in ("]", "]]")]
        piped = {key_of(source.piped_from) for source in test.substituted}
        sides = [self._printed.get(key_of(source)) for source in test.substituted if key_of(source) not in piped]
        wanted = ("!=",) if test.inverted else ("=", "==")
        if (
            len(words) != 3
            or words[1] not in wanted
            or len(sides) != 2
            or not any(side and side.makers for side in sides)
        ):
            return None
        return of_pairs(made_by(test, "the test"), [(sides[0], sides[1])])

    def _pairwise(self, command: Command, what: str, arguments: Options) -> Comparison:
        comparison = made_by(command, what)
        unknown = [word for word in arguments.operands if word.startswith((HOLE, "/dev/fd"))]
        # In `diff <(sort a) <(sort b)`, each operand is what a command printed.
        sources = [source for source in command.substituted if unknown and not source.programs]
        printed = [self._printed.get(key_of(source), Content()) for source in sources]
        if len(arguments.operands) != 2 or len(printed) != len(unknown) or HOLE in "".join(unknown):
            return _doubted(comparison, f"which files {what} compares cannot be worked out")
        if arguments.has(*names("commands", "lenient"), *table("commands")["lenient-in"].get(command.name, "").split()):
            comparison = _doubted(comparison, f"{what} is told to overlook some differences")
        one, other = (
            {"": printed.pop(0)} if word in unknown else self._side(command, word) for word in arguments.operands
        )
        # Given a file and a folder, diff looks for the file's name in the folder.
        for file, folder, word in ((one, other, arguments.operands[0]), (other, one, arguments.operands[1])):
            if list(file) == [""] and (name := posixpath.basename(word)) in folder:
                file[name] = file.pop("")
        excluded = arguments.all("-x", "--exclude")
        shared = [name for name in one | other if not _is_excluded(name, excluded)]
        if not arguments.has("-r", "--recursive") and command.name != "git":
            shared = [name for name in shared if "/" not in name]
        judged = of_pairs(comparison, [(_lookup(one, name), _lookup(other, name)) for name in shared])
        if (one and other) or judged.fault or not any(word.startswith("/") for word in arguments.operands):
            return judged
        return _doubted(judged, f"what {what} finds outside the repository cannot be worked out")

    def _within_tolerance(self, command: Command, arguments: Options) -> Comparison:
        what, rev = "`reprolint compare`", arguments.last("--rev")
        comparison = made_by(command, what)
        if arguments.has("--ignore"):
            comparison = _doubted(comparison, f"{what} is told to overlook some differences")
        if rev is not None:
            words = ("git", "diff", rev, "--", *arguments.operands)
            found = self.git.run(replace(command, words=words)) or comparison
            return replace(found, command=command, what=what, doubt=found.doubt or comparison.doubt)
        if len(arguments.operands) != 2 or any(word.startswith(HOLE) for word in arguments.operands):
            return _doubted(comparison, f"which files {what} compares cannot be worked out")
        old, new = (self._side(command, word) for word in arguments.operands)
        if list(old) == [""] and "" not in new:
            old = {posixpath.basename(arguments.operands[0]): old[""]}
        # Only the files of the first operand are looked at.
        return of_pairs(comparison, [(content, _lookup(new, name)) for name, content in old.items()])

    def _side(self, command: Command, word: str) -> dict[str, Content]:
        """What an operand holds, by each file's path within it."""
        if word == "-":
            return {"": self._input(command)}
        place = place_of(command, word)
        found = self.files.within(place) if place else {}
        if place is None or has_wildcard(place.path):
            return {posixpath.basename(other.path): content for other, content in found.items()}
        return {other.path.removeprefix(place.path).strip("/"): content for other, content in found.items()}

    def _sums_check(self, command: Command, arguments: Options) -> Comparison:
        comparison = made_by(command, f"`{command.name} -c`")
        pairs: list[tuple[Content | None, Content | None]] = []
        for word in arguments.operands or (command.stdin or "-",):
            typed = command.piped_from if word == "-" else None
            if typed and typed.name == "echo":
                listed = self._listed(command, " ".join(typed.words[1:]))
                pairs += [(Content(typed.location.path), self.files.at(place)) for place in listed]
            elif word.startswith(HOLE) or (word == "-" and not typed):
                return _doubted(comparison, f"which sums {comparison.what} checks cannot be worked out")
            for sums in self._side(command, word).values():
                places = sums.sums_of or self._listed(command, self._project.text(sums.committed or "") or "")
                pairs += [(sums, self.files.at(place)) for place in places]
                comparison = replace(comparison, checked=(*comparison.checked, *places))
        return of_pairs(comparison, pairs)

    def _listed(self, command: Command, sums: str) -> list[Place]:
        return list(filter(None, (place_of(command, match[1] or match[2]) for match in _SUM.finditer(sums))))

    def _verifier(self, command: Command) -> Comparison:
        """A claim's results are held against its manifest. zzc looks at the project around it."""
        is_claim = command.name == "reprolint"
        comparison = made_by(command, f"`{' '.join(command.words[: 3 if is_claim else 2])}`")
        old = new = "."
        if is_claim:
            arguments = split(command.words[3:], _CLAIM_OPTIONS)
            old, new = next(iter(arguments.operands), ""), arguments.last("--results") or ""
        held = list(self._side(command, old).values())
        baseline = next((content for content in held if content.is_baseline), None)
        return of_pairs(comparison, [(baseline, content) for content in self._side(command, new).values()])

    def _input(self, command: Command) -> Content:
        if place := place_of(command, command.stdin or ""):
            return self.files.at(place) or Content()
        return self._printed.get(key_of(command.piped_from), Content())

    def _output(self, command: Command) -> Content:
        if command.name == "git" and (shown := re.search(r" show (?:HEAD|@):(?:\./)?(\S+)", " ".join(command.words))):
            return (None if self.git.moved else self.files.original(Place(shown[1]))) or Content()
        return output_of(self.files, command, self._input(command))


def _lookup(side: dict[str, Content], name: str) -> Content | None:
    return side.get(name) or next((side[other] for other in side if HOLE in other and fits(name, other)), None)


def _is_excluded(name: str, patterns: Sequence[str]) -> bool:
    return any(fits(part, pattern) for part in name.split("/") for pattern in patterns)


def _lacks_git(command: Command, earlier: Trace) -> bool:
    if not command.container:
        return False
    image = command.container.image
    names = [each.resolved or "" for each in (image.draws_on if image.recipe else filter(None, [image.name]))]
    installs = (install for each in (*image.build, *earlier) for install in installations(each))
    is_installed = any(package.name in ("git", None) for each in installs for package in each.packages)
    return bool(names) and all(re.search(known("without-git"), each) for each in names) and not is_installed


def _is_terse(verb: str, words: Sequence[str]) -> bool:
    return verb != "status" or split(words).has("-s", "--short", "--porcelain")


def _doubted(comparison: Comparison, reason: str) -> Comparison:
    return replace(comparison, doubt=comparison.doubt or Cause(reason, comparison.location))
