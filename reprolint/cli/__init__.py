"""The command line: arguments in, exit status out, and the one error boundary."""

import argparse
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from itertools import pairwise
from pathlib import Path

from reprolint.cli.output import complain
from reprolint.cli.parsing import Parser, refuse_long_dashes
from reprolint.model.wording import did_you_mean
from reprolint.support.collector import whole_process
from reprolint.support.errors import UsageError, is_debugging
from reprolint.support.signals import Terminated, endings_as_interrupts
from reprolint.version import VERSION

COMMANDS = {
    "check": "audit a folder, repository, archive or git URL (the default)",
    "explain": "describe a rule, gate, level, qualifier or layer, or list them",
    "fix": "print or apply the changes that climb the ladder",
    "rerun": "run the study from a clean copy, in a sandbox, and compare its outputs",
    "compare": "compare outputs with a baseline, with numbers within a tolerance",
    "statement": "write the reproducibility statement for a paper",
    "badge": "draw the level as an SVG badge or a shields.io endpoint",
    "history": "list the commits at which the level changed, and why",
    "screen": "audit many submissions, with a letter for each and an overview",
    "validate": "check claims, replications, manifests and other records",
    "claim": "draft a claim manifest, re-run it and compare the results",
    "attempt": "record a re-run so that others can verify it, and publish a ledger",
}
"""Each is a module of this package with `add_arguments(parser)` and `run(arguments) -> int`."""

UNUSABLE, FAULT, INTERRUPTED = 2, 3, 130


def main(argv: Sequence[str] | None = None) -> int:
    if argv is not None:
        return guarded(lambda: _run(list(argv)))
    with whole_process():
        return guarded(lambda: _run(sys.argv[1:]))


def guarded(work: Callable[[], int], tell: Callable[[str], None] = complain) -> int:
    """The status of `work`, with any fault told in one sentence."""
    try:
        with endings_as_interrupts():
            return work()
    except UsageError as error:
        tell(str(error))
        return UNUSABLE
    except Terminated as request:
        return request.status
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        if is_debugging():
            raise
        tell(
            f"a fault in reprolint itself, not in the audited files ({type(error).__name__}: {error}). "
            "Please report it; REPROLINT_DEBUG=1 prints the details."
        )
        return FAULT


def _run(words: list[str]) -> int:
    refuse_long_dashes(words)
    if words[:1] in (["help"], ["version"]) and not Path(words[0]).exists():
        words = [*words[1:], "--help"] if words[0] == "help" else ["--version"]
    first = words[0] if words else ""
    if first in ("-h", "--help", "--version"):
        _overview().parse_args([first])
    if first not in COMMANDS and first.isalpha() and not Path(first).exists() and did_you_mean(first, COMMANDS):
        raise UsageError(f'"{first}" is neither a command nor a folder{did_you_mean(first, COMMANDS)}')
    name = words.pop(0) if first in COMMANDS else "check"
    command = import_module(f"{__name__}.{name}")
    parser = Parser(prog=f"reprolint {name}", description=command.__doc__, allow_abbrev=False)
    command.add_arguments(parser)
    if first not in COMMANDS and (late := _late_command(words)):
        raise UsageError(f"The command goes first, as in `reprolint {late} {first}`.")
    status: int = command.run(parser.parse_args(words))
    return status


def _late_command(words: list[str]) -> str | None:
    """One that follows a target or a switch. After another flag, the word may be that flag's value."""
    for before, word in pairwise(words):
        is_value = before.startswith("--") and before not in ("--verbose", "--strict", "--online", "--staged")
        if word in COMMANDS and not is_value and not Path(word).exists():
            return word
    return None


def _overview() -> argparse.ArgumentParser:
    commands = "\n".join(f"  {name:<10} {purpose}" for name, purpose in COMMANDS.items())
    parser = Parser(
        prog="reprolint",
        usage="reprolint [COMMAND] [ARGUMENTS]",
        description="Tells how reproducible a research repository is. An audit runs none of its code.",
        epilog=f"commands:\n{commands}\n\n`reprolint COMMAND --help` describes one.\n"
        "Exit status: 0 no error, 1 errors, 2 an unusable call or target, 3 a fault in reprolint.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"reprolint {VERSION}")
    return parser
