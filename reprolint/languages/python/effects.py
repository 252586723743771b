"""Calls that reach outside the program: they import by name, extend the search path, or run a file or a shell."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterator, Mapping

from reprolint.facts.code import Call, Computed, Constant, Items, Name, Need, ShellLine, Use, Value
from reprolint.facts.texts import NOT_KNOWN, UNRESOLVED, Evaluator, Texts
from reprolint.support.patterns import deferred

_IMPORTERS = {"importlib.import_module", "__import__", "importlib.__import__", "runpy.run_module"}
_PATH_ADDERS = {"sys.path.append", "sys.path.insert", "sys.path.extend", "site.addsitedir", "os.sys.path.append"}
_RUNNERS = {"runpy.run_path", "execfile", "exec"}
_SUBPROCESS = ("run", "call", "check_call", "check_output", "Popen", "getoutput", "getstatusoutput")
_SHELLS = {"os.system", "os.popen", *(f"subprocess.{name}" for name in _SUBPROCESS)}
_PIPS = {"pip.main", "pip._internal.main", "pip._internal.main.main", "pip._internal.cli.main.main"}
_IPYTHON = {".system", ".getoutput", ".run_line_magic", ".magic"}
_R_IMPORTER = "rpy2.robjects.packages.importr"
WATCHED = frozenset({_R_IMPORTER} | _IMPORTERS | _PATH_ADDERS | _RUNNERS | _SHELLS | _PIPS | _IPYTHON)

_COMMAND_MAGICS = {"pip", "pip3", "conda", "mamba", "micromamba", "uv", "mkdir", "rm", "cp", "mv", "cat", "ls"}
_BUILT_IN_EXTENSIONS = {"autoreload", "storemagic"}
_MODULE = deferred(r"\.*[A-Za-z_][\w.]*")
_INTERPOLATION = deferred(r"(?<![${])\{([A-Za-z_][\w.]*)\}|\$([A-Za-z_][\w.]*)")
_SHELL_UNKNOWN = "${UNKNOWN}"


class _Variables(Evaluator):
    def __init__(self, path: str, assigned: Mapping[str, Value]) -> None:
        super().__init__()
        self._fixed = {"__file__": path, "sys.executable": "python"}
        self._assigned = assigned
        self._open: set[str] = set()

    def name(self, dotted: str) -> Texts:
        if dotted in self._fixed:
            return (self._fixed[dotted],)
        if dotted in self._open or len(self._open) > 20:
            return NOT_KNOWN
        self._open.add(dotted)
        texts = self.texts(self._assigned.get(dotted))
        self._open.remove(dotted)
        return texts

    def commands(self, value: Value | None) -> Texts:
        """Shell text for a command that is given as text or as a list of words."""
        if isinstance(value, Name) and isinstance(self._assigned.get(value.dotted), (Items, Computed)):
            value = self._assigned[value.dotted]
        if isinstance(value, Computed) and value.operator == "+":
            value = Items(value.operands)
        if not isinstance(value, Items):
            return self.texts(value)
        return (" ".join(_quoted(word) for word in self.words(value)),)

    def words(self, value: Value) -> Iterator[str]:
        """Where a word has several values, all are given: a loop that installs each package installs them all."""
        if isinstance(value, Computed) and value.operator == "+":
            value = Items(value.operands)
        for item in value.values if isinstance(value, Items) else ():
            yield from self.words(item)
        if not isinstance(value, Items):
            yield from self.texts(value)

    def expanded(self, command: str) -> str:
        """IPython puts Python variables into `{name}` and `$name`."""

        def fill(match: re.Match[str]) -> str:
            texts = self.name(match[1] or match[2])
            return " ".join(texts) if match[1] or texts != NOT_KNOWN else match[0]

        return _INTERPOLATION.sub(fill, command)


class Effects:
    def __init__(self, path: str) -> None:
        self._path = path
        self.needs: list[Need] = []
        self.unnamed: list[int] = []
        self.includes: list[tuple[str, int]] = []
        self.search_paths: list[tuple[str, int]] = []
        self.shell: list[ShellLine] = []

    def note(self, call: Call, use: Use, assigned: Mapping[str, Value]) -> list[Call]:
        """Record what the call does. Gives the ordinary calls that it amounts to."""
        variables = _Variables(self._path, assigned)
        first = call.argument(0, "name", "args", "command", "cmd")
        if call.function in _IPYTHON:
            return self._ipython(call, use, variables)
        if first is None:
            return []
        if call.function in _IMPORTERS:
            names = variables.texts(first)
            self._add_needs(names, call.line, use if isinstance(first, Constant) else "conditional")
            if names == NOT_KNOWN and use == "required" and not call.argument(1, "package"):
                self.unnamed.append(call.line)
        elif call.function == _R_IMPORTER:
            names = variables.texts(first)
            self.needs += [Need(name, call.line, use, language="r") for name in names if _MODULE.fullmatch(name)]
        elif call.function in _PATH_ADDERS:
            self.add_search_paths(call.arguments[-1] if call.arguments else first, call.line, assigned)
        elif call.function in _RUNNERS:
            file = _opened_file(first) if call.function == "exec" else first
            self.includes += [(text, call.line) for text in variables.texts(file) if UNRESOLVED not in text]
        else:
            prefix = "pip " if call.function in _PIPS else ""
            for command in variables.commands(first):
                self._add_shell(prefix + command, call.line, use)
        return []

    def add_search_paths(self, value: Value, line: int, assigned: Mapping[str, Value]) -> None:
        folders = _Variables(self._path, assigned).words(value)
        self.search_paths += [(folder, line) for folder in folders if UNRESOLVED not in folder]

    def _add_needs(self, names: Texts, line: int, use: Use) -> None:
        self.needs += [Need(name, line, use) for name in names if _MODULE.fullmatch(name)]

    def _add_shell(self, command: str, line: int, use: Use) -> None:
        if command.strip():
            self.shell.append(ShellLine(command.strip().replace(UNRESOLVED, _SHELL_UNKNOWN), line, use))

    def _ipython(self, call: Call, use: Use, variables: _Variables) -> list[Call]:
        if not (isinstance(call.receiver, Call) and call.receiver.function.endswith("get_ipython")):
            return []
        text = variables.expanded(" ".join(variables.words(Items(call.arguments))))
        magic, _, rest = text.lstrip("%").partition(" ")
        if call.function in (".system", ".getoutput") or magic in _COMMAND_MAGICS:
            self._add_shell(text, call.line, use)
        elif magic in ("sx", "system"):
            self._add_shell(rest, call.line, use)
        elif magic in ("load_ext", "reload_ext"):
            extensions = tuple(name for name in _words(rest)[:1] if name not in _BUILT_IN_EXTENSIONS)
            self._add_needs(extensions, call.line, use)
        elif magic == "pylab":
            self._add_needs(("numpy", "matplotlib"), call.line, use)
        elif magic == "run":
            self._run(_words(rest), call.line, use)
        elif magic == "cd":
            folder = Constant(" ".join(word for word in _words(rest) if word != "-q"))
            return [Call("os.chdir", call.line, (folder,), conditional=call.conditional)]
        return []

    def _run(self, words: list[str], line: int, use: Use) -> None:
        for index, word in enumerate(words):
            if word == "-m":
                self._add_needs(tuple(words[index + 1 : index + 2]), line, use)
                return
            if not word.startswith("-"):
                self.includes.append((word, line))
                return


def _opened_file(value: Value | None) -> Value | None:
    """The path in `open(path).read()` or `Path(path).read_text()`."""
    if isinstance(value, Call) and value.function == "compile":
        value = value.argument(0)
    if isinstance(value, Call) and value.function in (".read", ".read_text"):
        file = value.receiver
        return file.argument(0) if isinstance(file, Call) and file.function == "open" else file
    return None


def _words(text: str) -> list[str]:
    try:
        return shlex.split(text.replace("\\", "/"), comments=True)
    except ValueError:
        return text.split()


def _quoted(word: str) -> str:
    return UNRESOLVED.join(part and shlex.quote(part) for part in word.split(UNRESOLVED)) or "''"
