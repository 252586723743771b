"""Runs one simple command of a shell: expands its words, then calls a function, a builtin or a program."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from reprolint.commands import effects
from reprolint.commands.model import Cause, Command
from reprolint.commands.outcome import Outcome, failure_of, in_turn, success_of
from reprolint.commands.paths import absolute
from reprolint.commands.session import MOST_STEPS, TOO_LONG
from reprolint.commands.shell import builtins, signals
from reprolint.commands.shell.conditions import as_checked_out, as_supposed, decide
from reprolint.commands.shell.expansion import Expander, parts_of
from reprolint.commands.shell.programs import TESTS, run_program
from reprolint.commands.shell.scope import INHERIT_ERREXIT
from reprolint.commands.shell.states import State, States, Status, Value
from reprolint.facts import shell as sh
from reprolint.facts.code import Snippet
from reprolint.model.holes import HOLE

if TYPE_CHECKING:
    from reprolint.commands.shell.flow import Shell

_DECLARATIONS = ("export", "local", "declare", "typeset", "readonly")
_PIPE_FILE = "/dev/fd/63"
_TIMED_OUT = "124"


def here(shell: Shell, line: int) -> Command:
    scope = shell.scope
    return replace(shell.setting, location=shell.at(line), cwd=scope.text("PWD"), variables=scope.environment())


def in_state(shell: Shell, expander: Expander, state: State) -> Expander:
    return Expander(partial(shell.scope.value_in, state), expander.outputs)


def substitute(
    shell: Shell, words: Iterable[sh.Word], keep: bool = False
) -> tuple[Expander, tuple[Command, ...], Outcome]:
    """Run the command substitutions. Gives the commands whose output the words hold and, to `keep`, their outcome."""
    outputs, sources, outcomes = {}, list[Command](), []
    for part in parts_of(words):
        if isinstance(part, sh.Substitution):
            errexit = part.as_file or not shell.is_bash or bool(shell.scope.value(INHERIT_ERREXIT))
            outcome, child = shell.apart(part.body, replace(shell.setting, stdout=None), errexit)
            outputs[part] = _PIPE_FILE if part.as_file else "".join(child.output).rstrip("\n")
            sources += [child.last] if child.last else []
            outcomes.append((outcome, child.last.location if child.last else shell.setting.location))
        elif isinstance(part, sh.Parameter):
            sources += shell.sources.get(part.name, ())
            if part.operator in (":=", "="):
                shell.scope.set(part.name, Expander(shell.scope.value, outputs).text((part,)))
    kept = outcomes.pop()[0] if keep and outcomes else Outcome()
    if outcomes:
        reason = "only its output is used, so its exit status is lost"
        remedy = "Assign the output in a line of its own, with no `local` or `export` before it."
        lost = in_turn(shell.ledger.ignored(outcome, Cause(reason, location, remedy)) for outcome, location in outcomes)
        shell.scope.states = shell.scope.states.alongside(lost)
    return Expander(shell.scope.value, outputs), tuple(sources[-8:]), kept


def redirected(shell: Shell, command: Command, redirects: Sequence[sh.Redirect], expander: Expander) -> Command:
    for redirect in redirects:
        text = expander.text(redirect.word)
        if redirect.operator == "<<":
            command = replace(command, input_text=Snippet(text, shell.at(redirect.line).line or 1), stdin=None)
        elif redirect.operator == "<":
            command = replace(command, stdin=text, input_text=None)
        else:
            command = replace(command, stdout=text, appends=redirect.operator == ">>")
    return command


def run(shell: Shell, node: sh.Simple) -> None:
    if not shell.session.spend():
        if shell.session.steps == MOST_STEPS + 1:
            last = replace(here(shell, node.line), words=(HOLE,))
            # Real scripts that loop over experiments get this far, and bear on a gate only in CI or a container.
            bears_on_a_gate = last.container or "CI" in last.variables
            (shell.session.stop_at_limit if bears_on_a_gate else shell.session.record)(last, TOO_LONG)
        shell.exited += shell.scope.states.undecided()
        shell.scope.states = States()
        return
    assigned = [word for assignment in node.assignments for word in assignment.words]
    words = [*assigned, *node.words, *(redirect.word for redirect in node.redirects)]
    expander, sources, outcome = substitute(shell, words, keep=not node.words)
    command = redirected(shell, here(shell, node.line), node.redirects, expander)
    is_test = bool(node.words) and expander.text(node.words[0]) in TESTS
    fields = expander.fields(node.words, None if is_test else partial(shell.session.glob, command))
    command = replace(command, words=fields, substituted=sources)
    if not fields or fields[0] in _DECLARATIONS:
        _declare(shell, node, command, expander)
        shell.take(outcome, either_way=shell.asking and bool(sources))
        if not fields and command.stdout:
            effects.apply(shell.session, replace(command, words=(":",)))
    else:
        own = {a.name: expander.text(a.words[0]) for a in node.assignments if a.words}
        _call(shell, node, replace(command, variables={**command.variables, **own}), expander)
    if node.redirects and command.stdout and fields in ((), (":",), ("true",)):
        # It cannot fail, but it empties the file.
        shell.ledger.add(replace(command, words=(":",)))
    shell.check(node.line)


def _call(shell: Shell, node: sh.Simple, command: Command, expander: Expander) -> None:
    def words_in(state: State) -> tuple[str, ...]:
        own = in_state(shell, expander, state)
        return tuple(map(own.text, node.words)) if command.name == "[[" else own.fields(node.words)

    if command.words[0] in shell.functions:
        builtins.call_function(shell, command)
    elif command.name in TESTS:
        _test(shell, command, {state: words_in(state) for state, _ in shell.scope.states})
    elif command.words[0] in builtins.BY_STATE:
        builtins.by_state(shell, {state: words_in(state) for state, _ in shell.scope.states})
    elif command.words[0] in builtins.BUILTINS:
        builtins.BUILTINS[command.words[0]](shell, command)
    else:
        if shell.signals and command.name in ("echo", "printf"):
            commands = {state: replace(command, words=words_in(state)) for state, _ in shell.scope.states}
            printed = {state: effects.output_of(shell.session, each) for state, each in commands.items()}
            command = replace(command, heeded=signals.note(shell.scope, shell.signals, command, printed))
        run_program(shell, command)
        if command.words[:3] == ("spack", "env", "activate") and command.words[3:]:
            # `spack` is a shell function, so that this can change the shell that calls it.
            shell.scope.set("SPACK_ENV", absolute(command.words[-1], command.cwd))
            shell.scope.exported.add("SPACK_ENV")


def _test(shell: Shell, command: Command, words: dict[State, tuple[str, ...]]) -> None:
    index = shell.ledger.add(command)
    shell.last = command
    shell.drop_status()
    entries = []
    usual, supposed = shell.scope.states.usual, shell.session.supposed
    of_files = (
        partial(as_supposed, lambda word: supposed(absolute(word, command.cwd)))
        if supposed
        else partial(as_checked_out, partial(shell.session.is_present, command))
    )
    for state, bits in shell.scope.states:
        operands = words[state][1 : None if command.name == "test" else -1]
        truth = decide(operands, of_files, patterns=command.name == "[[")
        # `$?` is taken to be 1 after a failure, but `timeout` has a status of its own.
        truth = None if _TIMED_OUT in operands and not state.plain else truth
        bits |= failure_of(index) if state.plain else 0
        if truth is not False:
            entries.append((state.ending(Status.OK), bits))
        if truth is not True:
            entries.append((state.ending(Status.FALSE), bits))
        if state in usual and not supposed and decide(operands, lambda _: None) is None:
            entries.append((State(False, Status.FAILED, state.values), failure_of(index)))
            entries.append((State(False, Status.OK, state.values), success_of(index)))
    shell.scope.states = States(entries)


def _declare(shell: Shell, node: sh.Simple, command: Command, expander: Expander) -> None:
    scope = shell.scope
    written = [word.partition("=") for word in command.words[1:] if not word.startswith("-")]
    names = [*(assignment.name for assignment in node.assignments), *(name for name, _, _ in written)]
    if command.name in ("local", "declare", "typeset") and shell.locals:
        for name in names:
            shell.locals[-1].setdefault(name, scope.value(name) or HOLE)
    if command.name == "export" or "-x" in command.words:
        scope.exported.update(names)
    for name, equals, value in written:
        if equals or command.name == "local":
            scope.set(name, value)
    for assignment in node.assignments:
        scope.assign(assignment.name, partial(_assigned, shell, assignment, command, expander))
        shell.sources[assignment.name] = command.substituted


def _assigned(shell: Shell, assignment: sh.Assignment, command: Command, expander: Expander, state: State) -> Value:
    own = in_state(shell, expander, state)
    old = (shell.scope.value_in(state, assignment.name) if assignment.append else None) or ()
    items = (old,) if isinstance(old, str) else old
    if assignment.array:
        return (*items, *own.fields(assignment.words, partial(shell.session.glob, command)))[:1000]
    return own.text(tuple(map(sh.Text, items)) + tuple(part for word in assignment.words for part in word))
