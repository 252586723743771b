"""One command in a folder as it is, with nothing restored or deleted."""

import os
import platform
import re
from collections.abc import Sequence
from pathlib import Path

from reprolint.model.terms import language_name
from reprolint.rerun.process import Launch
from reprolint.rerun.programs import Tools, add_installed, installed
from reprolint.rerun.sandbox import View, launched

_LANGUAGES = {
    "python": r"python|\.py\b|jupyter",
    "r": r"\bR(script)?\b",
    "julia": "julia",
    "matlab": "matlab|octave",
    "stata": "stata",
}


def in_place(words: Sequence[str], view: View, scratch: Path, bubblewrap: str | None) -> tuple[Launch, str]:
    """With a description of the system and the languages. The command finds its programs on the caller's PATH."""
    tools, text = Tools(scratch, (Path.home(), scratch, view.folder)), " ".join(words)
    named = [language for language, sign in _LANGUAGES.items() if re.search(sign, text)]
    # A script or a Makefile may start either.
    add_installed(tools, named or ("python", "r"), re.findall(r"[\w.+-]+", text)[:40])
    # A program of the study's own is not asked for its version, which would run it unconfined.
    if (program := installed(words[0])) and not Path(program).is_relative_to(view.folder):
        tools.add(program)
    languages = (f"{language_name(name)} {version}" for name, version in tools.languages.items())
    how = "no sandbox" if bubblewrap is None else "sandboxed, with the network" if view.network else "sandboxed"
    if bubblewrap:
        view.readable += tools.readable
        view.variables |= {
            **tools.variables,
            "PATH": os.pathsep.join((str(scratch / "bin"), os.environ.get("PATH", ""), tools.search_path)),
        }
        # What the PATH has may be a version manager's stand-in, which does not work in the sandbox.
        name = Path(words[0]).name
        words = [name, *words[1:]] if (scratch / "bin" / name).exists() and installed(name) == words[0] else words
    return launched(words, view, bubblewrap), "; ".join((platform.platform(), *languages, how))
