"""Walks the control flow of a shell script, in all of its states at once."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fnmatch import fnmatchcase

from msgspec import Struct, field
from msgspec.structs import replace

from reprolint.commands.model import Cause, Command
from reprolint.commands.outcome import Outcome
from reprolint.commands.session import Session
from reprolint.commands.shell import signals, simple
from reprolint.commands.shell.programs import is_question
from reprolint.commands.shell.scope import ARGUMENTS, BACKGROUND, ERREXIT, PIPED, PIPEFAIL, Scope
from reprolint.commands.shell.states import State, States, Status, Value
from reprolint.facts import shell as sh
from reprolint.facts.ci import Signal
from reprolint.facts.code import Snippet
from reprolint.model.holes import CHANGING, HOLE
from reprolint.model.location import Location

# Past either limit, the remaining items of a loop are taken together as one unknown item.
_MOST_ROUNDS = 60
_MOST_LOOP_STEPS = 150


class Jumps(Struct):
    """The states that have left by `break`, `continue` or `return`, until they are taken up again."""

    broken: States = field(default_factory=States)
    continued: States = field(default_factory=States)
    returned: States = field(default_factory=States)


def _leaves_quietly(node: sh.Node) -> bool:
    """`|| exit 0` shows that the command before it is a question, and may well say no."""
    match node:
        case sh.Block(nodes=(*_, last)):
            return _leaves_quietly(last)
        case sh.Simple(words=((sh.Text(text="exit" | "return"),), (sh.Text(text="0"),))):
            return True
    return False


class Shell:
    def __init__(self, session: Session, setting: Command, scope: Scope, is_bash: bool) -> None:
        self.session = session
        self.ledger = session.ledger
        self.setting = setting
        """What its commands inherit. Its location is where the text being run starts."""
        self.scope = scope
        self.is_bash = is_bash
        self.functions: dict[str, tuple[sh.Node, Location]] = {}
        self.traps: dict[str, tuple[sh.Node, Location]] = {}
        self.sources: dict[str, tuple[Command, ...]] = {}
        """The commands whose output each variable holds."""
        self.locals: list[dict[str, Value]] = []
        self.output: list[str] = []
        self.last: Command | None = None
        self.signals: Sequence[Signal] = ()
        self.exited = States()
        self.jumps = Jumps()
        self.tested = False
        """In a place where `set -e` does not apply."""
        self.asking = False
        """In the condition of an `if` or a loop."""
        self.deciding = 0
        """The suppositions about the conditions that led here."""
        self.excuse = Cause("nothing acts on its exit status", setting.location)
        """Why the present exit status is lost if another command follows."""

    def at(self, line: int) -> Location:
        start, (spliced, lines) = self.setting.location, self.session.spliced
        if start is spliced and line < len(lines):
            return lines[line]
        return Location(start.path, (start.line or 1) + line, start.cell)

    def finish(self, node: sh.Node) -> Outcome:
        """Run a whole script."""
        self.run(node)
        self.scope.states += self.exited + self.jumps.returned + self.jumps.broken + self.jumps.continued
        self.exited, self.jumps = States(), Jumps()
        if "EXIT" in self.traps:
            self._trap("EXIT")
        return signals.ended(self.scope, self.signals, self.scope.states + self.exited).outcome()

    def run(self, node: sh.Node) -> None:
        if not self.scope.states:
            return
        self.scope.forget_some()
        getattr(self, f"_run_{type(node).__name__.lower()}")(node)

    def apart(self, node: sh.Node, setting: Command | None = None, errexit: bool = True) -> tuple[Outcome, Shell]:
        """Run in a subshell."""
        values = self.scope.snapshot() | ({} if errexit else {ERREXIT: ""})
        child = Shell(self.session, setting or self.setting, Scope(values, set(self.scope.exported)), self.is_bash)
        child.functions, child.sources = dict(self.functions), dict(self.sources)
        child.tested, child.asking = self.tested, self.asking
        return child.finish(node), child

    def drop_status(self) -> None:
        self.ledger.lose(self.scope.states.supposing(Status.FAILED), self.excuse)

    def succeed(self) -> None:
        self.drop_status()
        self.scope.states = self.scope.states.map(lambda state: state.ending(Status.OK))

    def take(self, outcome: Outcome, either_way: bool = False) -> None:
        self.drop_status()
        self.scope.states = self.scope.states.after(outcome, either_way)

    def check(self, line: int) -> None:
        """What the shell does after each command: run the ERR trap, and stop under `set -e`."""
        if self.tested:
            return
        self.excuse = Cause(
            "the script goes on after a failure, because `set -e` is not in force",
            self.at(line),
            "Put `set -e` at the start of the script, or of the recipe's line.",
        )
        if "ERR" not in self.traps and self.scope.is_never_set(ERREXIT):
            return
        passed, failed = self.scope.states.by_status()
        if failed and "ERR" in self.traps:
            self.scope.states = failed
            with self.branch():
                self._trap("ERR")
            failed = self.scope.states
        stopped, going = failed.split(lambda state: bool(self.scope.value_in(state, ERREXIT)))
        self.exited += stopped
        self.scope.states = passed + going

    @contextmanager
    def branch(self, cause: Cause | None = None) -> Iterator[None]:
        start = len(self.ledger.commands)
        self.scope.branches += 1
        yield
        self.scope.branches -= 1
        if cause:
            self.ledger.skip(self.ledger.since(start), cause)

    @contextmanager
    def within(self, setting: Command) -> Iterator[None]:
        outer, self.setting = self.setting, setting
        yield
        self.setting = outer

    def _trap(self, signal: str) -> None:
        node, location = self.traps.pop(signal)
        finished = States()
        for status, states in zip((Status.OK, Status.FAILED), self.scope.states.by_status(), strict=True):
            self.scope.states = states
            with self.within(replace(self.setting, location=location)), self.branch():
                self.run(node)
            finished += States((state.ending(status), bits) for state, bits in self.scope.states)
        self.scope.states = finished
        self.traps[signal] = node, location

    def _test(self, node: sh.Node, asking: bool = False) -> None:
        outer = self.tested, self.asking
        self.tested, self.asking = True, asking or self.asking
        self.run(node)
        self.tested, self.asking = outer

    def _run_simple(self, node: sh.Simple) -> None:
        simple.run(self, node)

    def _run_unparsed(self, node: sh.Unparsed) -> None:
        command = replace(self.setting, words=(HOLE,), location=self.at(node.line))
        # It may hold anything, so a failure before it may or may not be acted on.
        doubtful = States((state.ending(Status.FAILED), bits) for state, bits in self.scope.states if not state.plain)
        self.exited += doubtful
        self.take(self.session.record(command, "this part of the script could not be parsed"))
        self.check(node.line)

    def _run_block(self, node: sh.Block) -> None:
        if not node.nodes:
            self.succeed()
        for child in node.nodes:
            self.run(child)

    def _run_function(self, node: sh.Function) -> None:
        self.functions[node.name] = node.body, self.setting.location
        self.succeed()

    def _run_redirected(self, node: sh.Redirected) -> None:
        expander, _, _ = simple.substitute(self, [redirect.word for redirect in node.redirects])
        with self.within(simple.redirected(self, self.setting, node.redirects, expander)):
            self.run(node.body)

    def _run_subshell(self, node: sh.Subshell) -> None:
        outcome, child = self.apart(node.body)
        self.output += child.output
        self.last = child.last
        self.take(outcome)
        if node.background:
            self.scope.states = self.scope.states.map(
                lambda state: state.setting(BACKGROUND, "1") if state.status is Status.FAILED else state
            )
            self.excuse = Cause(
                "it runs in the background (`&`), so its exit status is lost",
                self.at(node.line),
                "Take out the `&`, or follow it with `wait $!`.",
            )
            self.succeed()
        self.check(node.line)

    def _run_negation(self, node: sh.Negation) -> None:
        self._test(node.body)
        self.excuse = Cause("`!` turns its failure into success", self.at(node.line))
        self.drop_status()
        self.scope.states = self.scope.states.map(
            lambda state: state.ending(Status.FALSE if state.status is Status.OK else Status.OK)
        )

    def _run_chain(self, node: sh.Chain) -> None:
        self._test(
            node.first, asking=any(operator == "||" and _leaves_quietly(child) for operator, _, child in node.rest)
        )
        for index, (operator, line, child) in enumerate(node.rest, 1):
            passed, failed = self.scope.states.by_status()
            self.scope.states, aside = (passed, failed) if operator == "&&" else (failed, passed)
            if operator == "||":
                self.excuse = Cause(
                    "`||` lets the script go on when it fails",
                    self.at(line),
                    "End what follows `||` with `exit 1`. A variable that is set within a pipe is lost.",
                )
            cause = Cause(f"it runs only on the condition before `{operator}`", self.at(line))
            with self.branch(cause), self.session.tentatively(aside.has_plain or not self.scope.states.has_plain):
                self.run(child) if index == len(node.rest) else self._test(child)
            self.scope.states += aside
            if operator == "&&" and self.scope.value(ERREXIT):
                self.excuse = Cause(
                    "`set -e` ignores a failure before `&&`, and the script goes on",
                    self.at(line),
                    "Put what follows `&&` on a line of its own.",
                )

    def _run_pipeline(self, node: sh.Pipeline) -> None:
        setting, output = self.setting, HOLE
        for index, element in enumerate(node.nodes, 1):
            outcome, child = self.apart(element, replace(setting, stdout=None) if index < len(node.nodes) else setting)
            self.take(outcome, either_way=self.asking or is_question(child.last))
            self.scope.states = self.scope.states.map(
                lambda state: state.setting(PIPED, (*(state.value(PIPED) or ()), state.status.name))
            )
            self.scope.forget_some()
            self.excuse = Cause(
                "its exit status is lost in a pipe, because `pipefail` is not set",
                self.at(node.line),
                "Put `set -o pipefail` before this line.",
            )
            text = "".join(child.output)
            output = CHANGING if CHANGING in text else output
            known = None if HOLE in text[:1] else Snippet(text, self.at(node.line).line or 1)
            setting = replace(setting, piped_from=child.last, input_text=known, stdin=None)
            self.last = child.last
        self.output.append(output)
        self.scope.states = self.scope.states.map(self._after_pipe)
        self.check(node.line)

    def _after_pipe(self, state: State) -> State:
        statuses = [Status[name] for name in state.value(PIPED) or (state.status.name,)]
        counted = statuses if self.scope.value_in(state, PIPEFAIL) else statuses[-1:]
        status = next((status for status in (Status.FAILED, Status.FALSE) if status in counted), Status.OK)
        codes = tuple("0" if status is Status.OK else "1" for status in statuses)
        self.scope.shared["PIPESTATUS"] = ("0",) * len(codes)
        state = state.setting("PIPESTATUS", codes if Status.FAILED in statuses else None)
        return state.setting(PIPED, None).ending(status)

    def _ask(self, condition: sh.Node, line: int) -> tuple[States, States]:
        start = len(self.ledger.commands)
        self._test(condition, asking=True)
        yes, no = self.scope.states.by_status()
        self.deciding |= self.ledger.since(start) & (yes.suppositions ^ no.suppositions)
        self.excuse = Cause(
            "this command is only the condition of a branch, and no branch makes the script fail",
            self.at(line),
            "Add `exit 1` to the branch for a failure.",
        )
        return yes, no

    def _run_if(self, node: sh.If) -> None:
        outer = self.deciding
        arms = self._ask(node.condition, node.line)
        self._run_arms(list(zip(arms, (node.then, node.otherwise), strict=True)), node.line)
        self.deciding = outer

    def _run_arms(self, arms: Sequence[tuple[States, sh.Node]], line: int) -> None:
        finished, excuse = States(), self.excuse
        possible = sum(states.has_plain for states, _ in arms)
        for states, body in arms:
            self.scope.states, self.excuse = states, excuse
            is_certain = states.has_plain and possible == 1
            with (
                self.branch(Cause("it runs only on a condition", self.at(line))),
                self.session.tentatively(not is_certain),
            ):
                self.run(body)
            finished += self.scope.states
        self.scope.states = finished

    def _run_case(self, node: sh.Case) -> None:
        expander, _, _ = simple.substitute(self, [node.word])
        subjects = {state: simple.in_state(self, expander, state).text(node.word) for state, _ in self.scope.states}
        unmatched, arms = set(subjects), []
        for words, body in node.arms:
            patterns = [expander.text(word) for word in words]
            matched = {s for s in unmatched if any(fnmatchcase(subjects[s], pattern) for pattern in patterns)}
            possible = {s for s in unmatched if HOLE in subjects[s] + "".join(patterns)}
            arms.append((self.scope.states.split((matched | possible).__contains__)[0], body))
            unmatched -= matched
        self._run_arms([*arms, (self.scope.states.split(unmatched.__contains__)[0], sh.Block())], node.line)

    @contextmanager
    def _loop(self, line: int) -> Iterator[None]:
        outer, self.jumps = self.jumps, Jumps(returned=self.jumps.returned)
        with self.branch(Cause("it is in a loop that may not run", self.at(line))):
            yield
        self.scope.states += self.jumps.broken
        self.jumps = replace(outer, returned=self.jumps.returned)

    def _round(self, body: sh.Node) -> None:
        self.run(body)
        self.scope.states += self.jumps.continued
        self.jumps.continued = States()

    def _run_for(self, node: sh.For) -> None:
        expander, sources, _ = simple.substitute(self, node.words)
        items = expander.fields(node.words, lambda pattern: self.session.glob(simple.here(self, node.line), pattern))
        self.sources[node.name] = sources
        with self._loop(node.line):
            start = self.session.steps
            for count, item in enumerate(items):
                is_enough = count >= _MOST_ROUNDS or self.session.steps - start > _MOST_LOOP_STEPS
                self.scope.set(node.name, HOLE if is_enough and count < len(items) - 1 else item)
                self._round(node.body)
                if is_enough:
                    break
            if len(items) == 1 and (HOLE in items[0] or "*" in items[0]):
                self._maybe_again()

    def _maybe_again(self) -> None:
        """In a loop of unknown length, a later round that succeeds takes the place of a failure."""
        failed = self.scope.states.by_status()[1]
        self.ledger.lose(failed.supposing(Status.FAILED), self.excuse)
        self.scope.states += failed.map(lambda state: state.ending(Status.OK))

    def _run_while(self, node: sh.While) -> None:
        outer, done = self.deciding, States()
        with self._loop(node.line):
            for _ in range(_MOST_ROUNDS):
                self.scope.states, ended = self._ask(node.condition, node.line)
                self.ledger.lose(ended.supposing(Status.FAILED), self.excuse)
                done += ended.map(lambda state: state.ending(Status.OK))
                self._round(node.body)
                if done.has_plain or not self.scope.states.has_plain:
                    break
                if not self.scope.value(ARGUMENTS):
                    break
            self._maybe_again()
            self.scope.states += done
        self.deciding = outer
