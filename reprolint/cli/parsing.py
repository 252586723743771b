"""Reads the words of a command, and says what was probably meant by those that it cannot."""

import argparse
import glob
import os
import re
from collections.abc import Iterable, Iterator
from typing import Any, NoReturn

from reprolint.model.wording import did_you_mean, listed, nearest, suggestion
from reprolint.support.errors import UsageError


class Parser(argparse.ArgumentParser):
    _chosen: "Parser | None" = None

    def parse_args(self, args: Any = None, namespace: Any = None) -> Any:
        parsed, unknown = self.parse_known_args(args, namespace)
        if unknown:
            self._innermost()._refuse(unknown)
        return parsed

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}{self._choices_for(message)} (see `{self.prog} --help`)")

    def _check_value(self, action: argparse.Action, value: Any) -> None:
        if action.choices is not None and value not in action.choices:
            choices = list(action.choices)
            hint = did_you_mean(value, choices) or f"; choose from {listed(choices, conjunction='or')}"
            raise argparse.ArgumentError(action, f'invalid choice "{value}"{hint}')
        if isinstance(action.choices, dict) and isinstance(chosen := action.choices[value], Parser):
            self._chosen = chosen

    def _innermost(self) -> "Parser":
        """That of the subcommand, whose flags and help are the ones that apply."""
        return self._chosen._innermost() if self._chosen else self

    def _refuse(self, unknown: list[str]) -> NoReturn:
        hint = "; put quotes around a name or text that has spaces"
        if flag := next((word.partition("=")[0] for word in unknown if word.startswith("-")), None):
            # The dashes that all flags share would make any two look alike.
            flags = {name.lstrip("-"): name for action in self._actions for name in action.option_strings}
            near = nearest(flag.lstrip("-"), flags)
            hint = suggestion(near and flags[near])
        self.error(f"unrecognized arguments: {' '.join(unknown)}{hint}")

    def _choices_for(self, message: str) -> str:
        """Where a subcommand or a flag's value was left out."""
        for action in self._actions:
            name = "/".join(action.option_strings) or action.metavar
            if action.choices and (message.endswith(f"required: {name}") or f"{name}: expected one" in message):
                return f"; choose from {listed(action.choices, conjunction='or')}"
        return ""


def refuse_long_dashes(words: Iterable[str]) -> None:
    """Word processors and mail programs turn `--` into one long dash."""
    for word in words:
        if word == "--":
            return
        if (flag := re.fullmatch(r"[–—−]-?([a-z][a-z-]+)(=.*)?", word)) and not os.path.lexists(word):
            raise UsageError(f'"{word}" starts with a long dash; type two hyphens, as in --{flag[1]}.')


def expanded(paths: Iterable[str]) -> Iterator[str]:
    """The shells of Windows leave `*.zip` to the program."""
    for path in paths:
        is_pattern = "*" in path and not os.path.lexists(path)
        yield from (is_pattern and sorted(glob.glob(glob.escape(path).replace("[*]", "*")))) or [path]  # noqa: PTH207
