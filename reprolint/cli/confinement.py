"""The flags that confine a run, for every command that makes one."""

import argparse

from reprolint.rerun.model import Limits


def add_confinement(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--network", action="store_true", help="let the run connect")
    add("--no-sandbox", action="store_true", help="run unconfined, for code that you trust")
    add("--timeout", type=_positive, metavar="SECONDS", help="stop the run after this long")
    add("--max-memory", type=_positive, metavar="MB", help="stop the run if it takes more")


def limits_from(arguments: argparse.Namespace) -> Limits:
    return Limits(arguments.timeout, arguments.max_memory and max(int(arguments.max_memory), 1))


def _positive(text: str) -> float:
    if not text.replace(".", "", 1).isdecimal() or not float(text):
        raise argparse.ArgumentTypeError(f'"{text}" is not a number above 0')
    return float(text)
