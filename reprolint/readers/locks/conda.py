"""Conda's own lists: environment files, explicit lists, and the output of `conda list`."""

import re

from msgspec.structs import replace

from reprolint.facts.locks import Entry, Lock, Manifest
from reprolint.model.location import Location
from reprolint.readers.documents import refuse_conflict
from reprolint.readers.locks.matchspec import from_archive, languages, platform_of, runtimes, specification
from reprolint.readers.locks.pep508 import requirement
from reprolint.readers.locks.requirements import read_lines
from reprolint.readers.locks.values import reconstruction_in
from reprolint.readers.text import decode, line_at
from reprolint.readers.tree import Tree
from reprolint.support.errors import MalformedError

_DEPENDENCIES = re.compile(r"""^ ?["']?dependencies["']? *:""", re.MULTILINE)
_SHOWS_CONDA = re.compile(
    r"""^ ?(?:channels|prefix) *:|(?:^ *- +|[\[,] *)["']?(?:[\w./:-]{1,200}::)?(?:python|r-base|pip)(?![\w.-])"""
    r"|(?:^ *- +|[\[,] *)[\w.:-]+[=<>]+\d",
    re.MULTILINE,
)
_EVIDENT_NAME = re.compile(r"(?:^|/)(?:environment|conda)(?:[._-][^/]*)?\.ya?ml$", re.IGNORECASE)
_RENDERED_NAME = re.compile(r"(?:^|/)conda-(?:linux|osx|win)-\w+\.lock$")
_SELECTOR = re.compile(r"#\s*\[(.+)\]\s*$")
_NO_BREAK = re.compile(r"^ *(?:\xa0[ \xa0]*-|-\xa0)", re.MULTILINE)
_YAML_KEY = re.compile(r"^[\w-]+:\s*$", re.MULTILINE)
_EXPLICIT = re.compile(r"^[ \t]*@EXPLICIT[ \t]*$", re.MULTILINE)
_TEXT_LIST = re.compile(
    r"^[\w.-]+=[^\s=]+=[\w.*+]+[ \t]*$|^# \$ conda create .*--file|\A(?![\s\S]*==)[\s\S]*^(?:python|r-base) ?=\d"
    r"|^[\w-]+::[\w-]+",
    re.MULTILINE,
)
_PRINTOUT = re.compile(r"^#? *Name +Version +Build\b|^# packages in environment at ", re.MULTILINE)
_PRINTED = re.compile(r"\s*(\w[\w.+-]*)\s+(\d\S*)\s+(\S+)(?:\s+\S+)*\s*")
_PLATFORM = re.compile(r"^# platform: (\S+)", re.MULTILINE)
_PLATFORM_SIGNS = re.compile(r"(?:ld_impl|binutils_impl|gcc_impl|sysroot|clang|libgfortran-devel)_(\w+-\w+)")
_SYSTEM_SIGNS = {
    "vc": "Windows",
    "vs2015_runtime": "Windows",
    "libgcc-ng": "Linux",
    "libgcc": "Linux",
    "libcxx": "macOS",
}
_INSTALLERS = frozenset({"python", "pip", "setuptools", "wheel"})
_THREE_NUMBERS = frozenset(
    {"python", "r-base", "openssl", "numpy", "scipy", "pandas", "matplotlib", "seaborn", "pytorch", "tensorflow"}
)
"""Their versions have three numbers, so two show that the line was typed."""


def read(path: str, data: bytes) -> Lock | None:
    """Any of the forms, told apart by the contents."""
    text = decode(data)
    if path.lower().endswith(".json"):
        return _environment(path, text) if '"channels"' in text and '"dependencies"' in text else None
    # YAML can quote a list in a block of text.
    if _EXPLICIT.search(text) and not _YAML_KEY.search(text):
        return _explicit(path, text)
    if "content_hash:" in text and not _DEPENDENCIES.search(text):
        from reprolint.readers.locks.conda_solved import read_conda_lock

        return read_conda_lock(path, data)
    if _DEPENDENCIES.search(text) or (_EVIDENT_NAME.search(path) and not text.strip()):
        is_conda = _EVIDENT_NAME.search(path) or _SHOWS_CONDA.search(text)
        return _environment(path, text) if is_conda else None
    if _PRINTOUT.search(text):
        return _printout(path, text)
    return _text_list(path, text) if _TEXT_LIST.search(text) and not path.lower().endswith((".yml", ".yaml")) else None


def read_declared(path: str, data: bytes) -> Lock | None:
    """A file that a workflow names as a conda environment, so that it needs no other sign of being one."""
    text = decode(data)
    if lock := read(path, data):
        return lock
    return _environment(path, text) if path.endswith((".yml", ".yaml")) else _text_list(path, text)


def read_manifest(path: str, data: bytes) -> Manifest | None:
    """An environment file that conda-lock solves."""
    lock = read(path, data)
    return Manifest(Location(path), lock.languages[0], entries=lock.entries, tool="conda-lock") if lock else None


def _environment(path: str, text: str) -> Lock | None:
    from reprolint.readers.yaml_tree import read_yaml

    refuse_conflict(text)
    if odd := _NO_BREAK.search(text):
        message = "has a no-break space where conda needs a plain one, as text copied from a web page often does"
        raise MalformedError(message, line_at(text, odd.start()))
    listed = read_yaml(text)["dependencies"]
    if isinstance(listed.value, dict):
        return None
    lines = text.split("\n")
    entries, for_pip = [], []
    for item in listed:
        for_pip += [(each.line or 1, each.text) for each in item["pip"]]
        # mamba writes a condition as `sel(linux): package`, and conda-lock as a comment.
        chosen = [(key[4:-1], value) for key, value in item.items() if key.startswith("sel(")]
        comment = _SELECTOR.search("".join(lines[(item.line or 1) - 1 : item.line]))
        for selector, each in chosen or ([(comment[1] if comment else "", item)] if item.text else []):
            entries.append(replace(_specified(path, each), optional=bool(selector), only_on=selector))
    pip = replace(read_lines(path, for_pip), reconstructed=reconstruction_in(path, text))
    if (pip.entries or pip.includes) and all(each.name.lower() in _INSTALLERS for each in entries):
        # Conda brings only Python and pip, so the packages stand or fall as a requirements file does.
        kind, projects = "conda environment file", _projects(pip.entries)
        return replace(
            pip, kind=kind, tool="conda", writer="conda typed", runtimes=runtimes(entries), manifests=projects
        )
    lock = _listing(path, "conda environment file", [*entries, *pip.entries], "conda")
    return replace(
        lock,
        includes=pip.includes,
        constraints=pip.constraints,
        manifests=_projects(pip.entries),
        reconstructed=pip.reconstructed,
    )


def _projects(entries: tuple[Entry, ...]) -> tuple[str, ...]:
    return ("pyproject.toml", "setup.cfg", "setup.py") if any(each.local_path is not None for each in entries) else ()


def _specified(path: str, item: Tree) -> Entry:
    if entry := specification(item.text, Location(path, item.line)):
        return entry
    raise MalformedError(f'has a line that conda cannot read: "{item.text[:60]}"', item.line)


def _listing(path: str, kind: str, entries: list[Entry], writer: str) -> Lock:
    lock = Lock(Location(path), kind, "conda", languages(entries), tuple(entries), runtimes=runtimes(entries))
    names = {each.name.lower() for each in entries if each.ecosystem == "conda" and (each.constraint or each.version)}
    if not _is_export(names):
        return replace(lock, closure="requested", writer="conda typed")
    built_for = [match[1] for name in sorted(names) if (match := _PLATFORM_SIGNS.fullmatch(name))]
    built_for += [system for name, system in _SYSTEM_SIGNS.items() if name in names]
    kind = "conda export" if writer == "conda" else kind
    short = [each for each in entries if re.fullmatch(r"=[^.]+(\.[^.]+)?", each.constraint)]
    # Where most lines have a build, one without was typed.
    has_builds = 2 * sum(bool(each.pin) for each in short) > len(short)
    pinned = tuple(entries if has_builds else map(_as_exported, entries))
    return replace(lock, kind=kind, entries=pinned, closure="recorded", writer=writer, platforms=tuple(built_for[:1]))


def _is_export(names: set[str]) -> bool:
    lacks_r = "r-base" not in names and any(name.startswith("r-") for name in names)
    if lacks_r or ("python" not in names and names & {"pip", "numpy"}):
        return False
    # On Windows, Python long came with its own zlib and OpenSSL.
    on_windows = "vc" in names and bool(names & {"vs2015_runtime", "ucrt"})
    return on_windows or ("openssl" in names and bool(names & {"zlib", "libzlib"}))


def _as_exported(entry: Entry) -> Entry:
    """`--no-builds` writes each whole version after one `=`."""
    whole = re.fullmatch(r"=(\w[\w.+!]*)", entry.constraint)
    if entry.pin or not whole or entry.ecosystem != "conda" or entry.name.lower() in _THREE_NUMBERS:
        return entry
    return replace(entry, pin=whole[1], version=whole[1])


def _text_list(path: str, text: str) -> Lock | None:
    entries, faults = [], []
    for number, line in enumerate(text.split("\n"), 1):
        # micromamba begins with a title that it does not mark as a comment.
        if not (words := line.partition("#")[0].strip()) or words.startswith("List of packages in "):
            continue
        if not (entry := specification(words, Location(path, number))):
            faults.append((number, words))
        else:
            entries.append(replace(entry, ecosystem="pypi") if words.endswith(("=pypi_0", "=dev_0")) else entry)
    if len(faults) >= len(entries) or (faults and not _PLATFORM.search(text)):
        return None
    if faults:
        raise MalformedError(f'has a line that conda cannot read: "{faults[0][1][:60]}"', faults[0][0])
    lock = _listing(path, "conda package list", entries, "conda list")
    return replace(lock, platforms=tuple(_PLATFORM.findall(text)) or lock.platforms)


def _printout(path: str, text: str) -> Lock | None:
    entries = [
        Entry(row[1], "pypi" if row[3] in ("pypi_0", "<pip>", "dev_0") else "conda", Location(path, n), row[2], row[2])
        for n, line in enumerate(text.split("\n"), 1)
        if (row := _PRINTED.fullmatch(line))
    ]
    lock = _listing(path, "output of `conda list`", entries, "conda typed")
    return replace(lock, installable=False) if entries else None


def _explicit(path: str, text: str) -> Lock:
    entries, platforms = [], _PLATFORM.findall(text)
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        location = Location(path, number)
        if line.startswith("# pip ") and (entry := requirement(line.removeprefix("# pip "), location)):
            entries.append(entry)
        elif line and not line.startswith(("#", "@EXPLICIT")):
            if not (entry := from_archive(line.split()[0], location)):
                raise MalformedError(f'has a line that is not the address of a conda package: "{line[:60]}"', number)
            entries.append(entry)
            platforms += filter(None, [platform_of(line)])
    by_conda_lock = "Generated by conda-lock" in text
    writer = "conda-lock explicit" if by_conda_lock else "conda explicit"
    # Conda installs these archives and no others, so nothing is left to be chosen.
    lock = _listing(path, "explicit conda list", entries, writer)
    lock = replace(lock, closure="recorded", writer=writer, platforms=tuple(platforms[:1]))
    if by_conda_lock or _RENDERED_NAME.search(path):
        lock = replace(lock, manifests=("environment.yml", "environment.yaml"))
    return replace(lock, closure="solved") if by_conda_lock else lock
