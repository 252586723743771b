"""Commands that change a committed lock or recipe, so that what is used is not what was audited."""

from reprolint.commands.model import Command
from reprolint.commands.options import read_options
from reprolint.support.patterns import deferred

_IN_PLACE = deferred(r"-[a-zA-Z]*i|--in-place")
_OUTPUT = ("-o", "--output", "--output-file", "-O", "--output-document", "--savepath")


def rewrites(command: Command, path: str) -> bool:
    words = (command.stdout or "", *_written(command, path))
    return any(_names(command, word, path) for word in words)


def _written(command: Command, path: str) -> tuple[str, ...]:
    name, arguments = command.name, command.words[1:]
    if name in ("rm", "tee") or (name in ("sed", "perl") and any(map(_IN_PLACE.match, arguments))):
        return arguments
    if name in ("cp", "mv") and len(arguments) > 1:
        return () if _names(command, arguments[-2], path) else arguments[-1:]
    if name in ("R", "Rscript"):
        return ("renv.lock",) if "renv::snapshot()" in " ".join(arguments) else ()
    is_compiler = name == "pip-compile" or command.words[:3] == ("uv", "pip", "compile")
    # A compiler keeps the pins that it finds, unless it is told to upgrade.
    relocks = name == "pipreqs" or (is_compiler and bool({"-U", "--upgrade"} & set(arguments)))
    if not relocks and name not in ("curl", "wget"):
        return ()
    named = tuple(read_options(arguments, _OUTPUT, anywhere=True).all(*_OUTPUT))
    return named or (("requirements.txt",) if relocks and name != "uv" else ())


def _names(command: Command, word: str, path: str) -> bool:
    file = command.file(word)
    return file is not None and file.path == path
