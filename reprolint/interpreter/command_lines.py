"""Which words of a command line belong to which of a program's options."""

import argparse
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple, NoReturn, TypeVar

K = TypeVar("K")


class Form(NamedTuple):
    flags: tuple[str, ...]
    takes: int | str | None
    """How many words, as argparse's `nargs`. A subcommand takes none."""

    @property
    def dashed(self) -> list[str]:
        return [flag for flag in self.flags if flag.startswith("-") and flag.strip("-")]


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(message)


def taken_from(words: list[str], forms: Mapping[K, Form]) -> dict[K, list[str]] | None:
    """The words of each option that is given, which are taken out of the list. None if they cannot be told apart."""
    if (found := _of_flags(words, forms) if any(word[:1] == "-" for word in words) else {}) is None:
        return None
    for key, form in forms.items():
        free = [word for word in words if (word in form.flags if form.takes == 0 else word[:1] != "-")]
        if free and form.flags and not form.dashed:
            found[key] = (
                free
                if form.takes in ("*", "+")
                else free[: form.takes if type(form.takes) is int and form.takes else 1]
            )
            for word in found[key]:
                words.remove(word)
    return found


def _of_flags(words: list[str], forms: Mapping[K, Form]) -> dict[K, list[str]] | None:
    """In the order of their last use."""
    parser, found = _Parser(add_help=False, conflict_handler="resolve"), dict[K, list[str]]()

    class Noted(argparse.Action):
        def __call__(self, _: object, __: object, values: Any, flag: str | None = None) -> None:
            found.pop(self.const, None)
            found[self.const] = values if isinstance(values, list) else [values] * isinstance(values, str)

    with suppress(ValueError):
        for key, form in forms.items():
            if form.dashed:
                parser.add_argument(*form.dashed, action=Noted, nargs=form.takes, const=key, dest="option")
        _, words[:] = parser.parse_known_args(words)
        return found
    return None
