"""Where the reads and writes of a running program land, given the command that started it."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from reprolint.checks.verification.files import Files, Place, place_of
from reprolint.commands.model import Command
from reprolint.facts.code import Program
from reprolint.facts.texts import UNRESOLVED
from reprolint.project import Project

_OUTPUT_OPTION = re.compile(r"-o|--?(out(put)?|results?|dest(ination)?|save)([-_]?(dir|file|path|folder|to|csv|json))?")
_OUTPUT_FOLDER = re.compile(r"(^|/)(results?|out(puts?)?|figures?|figs|tables)(/|$)", re.IGNORECASE)
_OUTPUT_VARIABLE = re.compile(r"OUT|RESULT|DEST")
_ANCHORED = re.compile(r"__file__|\bhere\(")


class Paths:
    def __init__(self, project: Project, files: Files, command: Command) -> None:
        self._project = project
        self._files = files
        self._command = command
        scripts = {program.path for program in command.programs}
        words = [part for word in command.words[1:] for part in (word.split("=", 1) if word[:1] == "-" else [word])]
        self._given = [value for option, value in pairwise(words) if _OUTPUT_OPTION.fullmatch(option)]
        self._operands = [
            word
            for word in words
            if word[:1] != "-"
            and word not in self._given
            and (place := place_of(command, word))
            and place.path not in scripts
        ]
        self._unread = iter(self._operands)

    def place(self, program: Program, folder: str, written: str) -> Place | None:
        """`folder` is the working folder of the code, relative to that of the command."""
        if written.startswith(UNRESOLVED):
            return None
        place = place_of(self._command, posixpath.join(folder, written))
        here = self._command.file(folder or ".")
        if not (place and here and here.path) or self._files.is_folder(
            Place(posixpath.dirname(place.path), place.owner)
        ):
            return place
        # Paths built from the script's own place or from the project's root are given from the root.
        if _ANCHORED.search(self._project.text(program.path) or ""):
            return place_of(self._command, posixpath.join(folder, posixpath.relpath("/", f"/{here.path}"), written))
        return place

    def read(self, program: Program, folder: str, paths: Sequence[str]) -> list[Place]:
        """A path that the code does not give is taken to be the command's next argument that names a file."""
        if tuple(paths) == (UNRESOLVED,):
            places = (place_of(self._command, word) for word in self._unread)
            return next(([place] for place in places if place and self._files.at(place)), [])
        return list(filter(None, (self.place(program, folder, path) for path in paths)))

    def written(self, program: Program, folder: str, paths: Sequence[str]) -> Iterator[tuple[Place | None, bool]]:
        """Each place, and whether it is certain. None stands for a place that cannot be worked out."""
        for path in paths:
            yield from self._claim_results(program, path)
            targets = self._given or (self._last_operand() if path.startswith(UNRESOLVED) else [])
            for target in targets:
                yield self._redirected(target, path), True
            if not targets or not path.startswith(UNRESOLVED):
                # What the code says may be a default that the command overrides.
                is_plain = UNRESOLVED not in posixpath.dirname(path) and not self._is_overridden(program)
                yield self.place(program, folder, path), is_plain and not targets

    def _claim_results(self, program: Program, path: str) -> Iterator[tuple[Place | None, bool]]:
        """A claim's code is told by a variable where its results.json goes."""
        for name in ("DOTLAB_OUT_DIR", "DOTSCI_OUT_DIR") if posixpath.basename(path) == "results.json" else ():
            if name in self._command.variables and name in (self._project.text(program.path) or ""):
                target = posixpath.join(self._command.variables[name], "results.json")
                yield place_of(self._command, target), posixpath.dirname(path) == UNRESOLVED

    def _last_operand(self) -> list[str]:
        return [word for word in self._operands[-1:] if _OUTPUT_FOLDER.search(word)]

    def _redirected(self, target: str, path: str) -> Place | None:
        place = place_of(self._command, target)
        return place if place is None or posixpath.splitext(target)[1] else place.below(posixpath.basename(path))

    def _is_overridden(self, program: Program) -> bool:
        variables = [name for name in self._command.variables if _OUTPUT_VARIABLE.search(name)]
        text = (self._project.text(program.path) or "") if variables or self._operands else ""
        by_argument = any(word.startswith("/") for word in self._operands) and re.search(
            r"argv|argparse|commandArgs", text
        )
        return bool(by_argument) or any(name in text for name in variables)
