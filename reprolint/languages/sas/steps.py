"""One SAS statement whose macro variables are filled in, as the calls that it amounts to."""

import re
from collections.abc import Iterator

from reprolint.ir import nodes as ir
from reprolint.ir.building import assign, builtin, template
from reprolint.model.holes import HOLE

_NAME = rf"[\w{HOLE}]+"
_FILE = rf"""(?:"([^"]*)"|'([^']*)'|({_NAME}))"""
_STORED = re.compile(rf"(?<![\w.])({_NAME})\.({_NAME})")
_OPTION = re.compile(
    rf"(?i)\b(data|base|out|outest|outstat|datafile|outfile|file|log|print|gpath|path)\s*=\s*(?:({_NAME}\.{_NAME})|{_FILE})"
)
_QUERY = re.compile(rf"(?i)\b(create\s+(?:table|view)|from|join)\s+({_NAME}\.{_NAME})")
_BRACKETS = re.compile(r"\((?:[^()]|\((?:[^()]|\([^()]*\))*+\))*+\)")
_FUNCTION = re.compile(r"(?i)\b(ran[a-z]{1,7}|uniform|normal|streaminit)\s*\(\s*(-?\d*)")
_SEED = re.compile(r"(?i)\bseed\s*=\s*(-?\d*)")
_SETS_A_VARIABLE = re.compile(r"""(?i)symputx?\s*\(\s*["'](\w+)|(?:\binto|,)\s*:\s*(\w+)""")
_SETS_ANY_VARIABLE = re.compile(r"""(?i)symputx?\s*\(\s*(?!\s|["']\w+["']\s*,)|:\s*\w+\s*-|\b(?:lib|file)name\s*\(""")
_STRING = re.compile(r""""[^"]*"|'[^']*'""")
_DCREATE = re.compile(r"(?i)\bdcreate\s*\(([^,()]*),?([^()]*)")
_CREATES = "$option dlcreatedir"
_BUILT_IN_LIBRARIES = ("work", "sashelp", "sasuser", "dictionary", "first", "last", "maps")
_WRITING = ("out", "outest", "outstat", "outfile", "file", "log", "print", "base")
_NO_FILES = ("datalines", "cards", "print", "log", "clear", "list", "temp")


def lowered(text: str, line: int) -> list[ir.Node]:
    first, _, rest = text.replace("\n", " ").replace("\t", " ").partition(" ")
    first, rest = first.lower(), rest.strip()
    if first in ("libname", "filename"):
        return _reference(first, rest, line)
    if first in ("options", "option") and "dlcreatedir" in rest.lower().split():
        return [assign(line, _CREATES, ir.Constant(line, True))]
    steps = [*_variables(text, line), *_folders(text, line), *_random(first, rest, _STRING.sub('""', text), line)]
    if first in ("%include", "%inc", "infile", "file", "x") and (found := re.match(_FILE, rest)):
        if (found[3] or "").lower() not in _NO_FILES and not (first == "x" and found[3]):
            steps.append(builtin(line, first.replace("%inc", "%include")[:8], _file(found.groups(), line)))
    elif first in ("data", "set", "merge", "update", "modify") and not rest.startswith("="):
        names = _STORED.finditer(_BRACKETS.sub(" ", rest).partition("/")[0])
        steps += [step for name in names for step in _dataset(name[0], first == "data", line)]
    elif first in ("proc", "ods", "output"):
        steps += _options(rest, line)
    elif first in ("create", "select", "insert"):
        found_in = sorted(_QUERY.findall(text), key=lambda pair: pair[0][0] in "cC")
        steps += [step for verb, name in found_in for step in _dataset(name, verb[0] in "cC", line)]
    return steps


def _reference(kind: str, rest: str, line: int) -> list[ir.Node]:
    """A library or a file reference is a variable that holds its path."""
    name, _, more = rest.partition(" ")
    found = re.match(rf"(?:(?:base|v\d|xlsx|xport|disk|url)\s+)?\(?\s*{_FILE}", more.strip(), re.IGNORECASE)
    is_path = found and found[3] is None and not re.search(r"(?i)\bserver\s*=", more)
    value = _file(found.groups(), line) if found and is_path else ir.Opaque(line)
    if kind == "libname" and isinstance(value, ir.Constant) and re.search(r"(?i)\.(xlsx?|xpt)$", str(value.value)):
        value = ir.Opaque(line)
    made = ir.Branch(line, builtin(line, "<is-set>", ir.Constant(line, _CREATES)), builtin(line, "dcreate", value))
    return [assign(line, f"${kind} {name.lower()}", value), *[made] * (kind == "libname" and bool(is_path))]


def _folders(text: str, line: int) -> Iterator[ir.Node]:
    for name, parent in _DCREATE.findall(text):
        parts = [each[1:-1] if each[:1] in ("'", '"') else HOLE for each in (parent.strip() or '"."', name.strip())]
        yield builtin(line, "dcreate", ir.Constant(line, "/".join(parts)))


def _file(groups: tuple[str | None, ...], line: int) -> ir.Node:
    double, single, reference = groups[-3:]
    return ir.Name(line, f"$filename {reference.lower()}") if reference else ir.Constant(line, double or single or "")


def _dataset(name: str, writes: bool, line: int) -> list[ir.Node]:
    """On Linux the file of a data set has a name in lower case."""
    library, _, member = name.lower().partition(".")
    if library in _BUILT_IN_LIBRARIES or library.isdecimal():
        return []
    path = template(line, [ir.Name(line, f"$libname {library}"), f"/{member}.sas7bdat"])
    return [builtin(line, "<write-data>" if writes else "<read-data>", path)]


def _options(rest: str, line: int) -> Iterator[ir.Node]:
    found = sorted(_OPTION.finditer(rest), key=lambda each: each[1].lower() in _WRITING)
    has_folder = any(each[1].lower() == "path" for each in found)
    for option in found:
        key = option[1].lower()
        if option[2]:
            yield from _dataset(option[2], key in _WRITING, line)
        elif (
            key in ("datafile", "outfile", "file", "log", "print")
            and not has_folder
            and (option[5] or "").lower() not in _NO_FILES
        ):
            yield builtin(line, "file" if key in _WRITING else "infile", _file(option.groups(), line))


def _variables(text: str, line: int) -> Iterator[ir.Node]:
    for found in _SETS_A_VARIABLE.finditer(text) if ":" in text or "ymput" in text.lower() else ():
        yield ir.Assign(line, ir.Name(line, f"&{(found[1] or found[2]).lower()}"), ir.Opaque(line), "outer")
    if _SETS_ANY_VARIABLE.search(text):
        yield builtin(line, "<defines-names>")


def _random(first: str, rest: str, plain: str, line: int) -> Iterator[ir.Node]:
    """A seed of zero or less means the clock."""

    def seed(digits: str) -> ir.Node:
        return (
            ir.Opaque(line)
            if not digits.strip("-")
            else ir.Constant(line, int(digits[:12]) if int(digits[:12]) > 0 else None)
        )

    if first == "data":
        yield builtin(line, "<data-step>")
    if first == "proc" and (name := re.match(r"\w+", rest)):
        given = _SEED.search(plain)
        yield builtin(line, f"proc_{name[0].lower()}", **({"seed": seed(given[1])} if given else {}))
    for function, digits in _FUNCTION.findall(plain):
        yield builtin(line, function.lower(), seed(digits))
