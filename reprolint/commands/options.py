"""Reads a command's options."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from msgspec import Struct


class Options(Struct, frozen=True):
    given: tuple[tuple[str, str], ...]
    """(option, value) in order. A switch has the value ""."""
    operands: tuple[str, ...]

    def has(self, *names: str) -> bool:
        return any(name in names and value != "false" for name, value in self.given)

    def all(self, *names: str) -> list[str]:
        return [value for name, value in self.given if name in names]

    def last(self, *names: str) -> str | None:
        return next(reversed(self.all(*names)), None)


def read_options(words: Sequence[str], valued: Collection[str], anywhere: bool = False) -> Options:
    """`valued` are the options that take a value. They end at the first operand, unless they may stand `anywhere`."""
    given: list[tuple[str, str]] = []
    operands: list[str] = []
    rest = iter(words)
    while (anywhere or not operands) and (word := next(rest, None)) is not None:
        if word == "--":
            break
        if not word.startswith("-") or word == "-":
            operands.append(word)
        elif word in valued:
            given.append((word, next(rest, "")))
        else:
            given += options_in(word, rest, valued)
    return Options(tuple(given), (*operands, *rest))


def options_in(word: str, rest: Iterator[str], valued: Collection[str]) -> Iterator[tuple[str, str]]:
    """`--name=value`, or a cluster such as `-qr`. A value that the word lacks is taken from `rest`."""
    if word.startswith("--"):
        option, equals, value = word.partition("=")
        yield option, next(rest, "") if option in valued and not equals else value
        return
    for index, letter in enumerate(word[1:], 2):
        if f"-{letter}" in valued:
            yield f"-{letter}", word[index:].removeprefix("=") or next(rest, "")
            return
        yield f"-{letter}", ""


def pairs(words: Sequence[str]) -> dict[str, str]:
    """The words of the form NAME=VALUE."""
    return {name: value for name, equals, value in (word.partition("=") for word in words) if equals}
