"""What shell scripts, Makefiles, recipes and shell lines in code download, unpack and write."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from reprolint.analysis.codebase import codebase
from reprolint.analysis.runs import study
from reprolint.checks.data.code import in_process
from reprolint.checks.data.model import Download, Event, Unpacking, Write
from reprolint.checks.data.names import is_url, is_vague, pattern, shown, suffix_of, tail
from reprolint.checks.data.sums import is_a_hash, places_meant
from reprolint.checks.environment.sources import definitions
from reprolint.commands import make
from reprolint.commands.entry import local_traces, makefile_at, trace_shell_lines
from reprolint.commands.fetchers import SUM_TOOL, Fetch, checks_sums, fetcher_of, fetches, lists_checked
from reprolint.commands.model import Command, Trace
from reprolint.commands.options import read_options
from reprolint.facts.data import Checksum
from reprolint.facts.environments import Copy
from reprolint.model.git import COMMIT
from reprolint.model.holes import HOLE
from reprolint.project import Project
from reprolint.project.paths import name_of
from reprolint.readers.data.sums import parse
from reprolint.records.manifests import is_placeholder
from reprolint.support.patterns import deferred

_INTERPRETER = deferred(r"(ba|z|da)?sh|python[\d.]*|perl|Rscript|apt-key|gpg")
_PACKED = deferred(r"\.(gz|bz2|xz|zst)$")


def in_commands(project: Project) -> Iterator[Event]:
    code = codebase(project)
    traces = [trace for trace in local_traces(project) if code.role(_start(trace[0])) == "analysis"]
    traces += [trace_shell_lines(project, program) for program in code.analysis if program.shell]
    for definition in definitions(project):
        if definition.recipe and definition.built and code.role(definition.recipe.path) in ("analysis", "ci"):
            traces.append(definition.built.build)
            steps = (step for stage in definition.recipe.stages for step in stage.instructions)
            yield from (download for step in steps if isinstance(step, Copy) for download in _added(step))
    for trace in traces:
        yield from in_trace(project, trace)
    for path in project.paths:
        if name_of(path) in make.NAMES and code.role(path) == "analysis":
            yield from _targets(project, path)


def _start(command: Command) -> str:
    return (*command.via, command.location)[0].path


def in_trace(project: Project, trace: Trace) -> Iterator[Event]:
    are_run = {id(command.piped_from) for command in trace if _INTERPRETER.fullmatch(command.name)}
    for command in trace:
        if fetcher_of(command):
            fetched = () if id(command) in are_run else fetches(command)
            yield from (event for fetch in fetched for event in _downloads(command, fetch, trace))
            continue
        yield from _files(command)
        yield from _compared(command)
        yield from _checked_lists(project, command)
        for program in command.programs:
            if not codebase(project).is_own_code(program.path) and program.analysed:
                yield from (
                    event for each in study(project).alone(command, program) for event in in_process(project, each)
                )


def _added(step: Copy) -> Iterator[Download]:
    for url in filter(is_url, step.sources):
        target = step.target + name_of(shown(url)) if step.target.endswith(("/", ".")) else step.target
        checksum = "ADD --checksum" if step.checksum and not is_placeholder(step.checksum) else None
        yield Download(url, step.location, (target,), checksum, maybe_software=not _is_data(url, target))


def _targets(project: Project, path: str) -> Iterator[Write]:
    makefile = makefile_at(project, path)
    explicit = ((target, rule) for target, rules in makefile.rules.items() for rule in rules)
    for target, rule in (*explicit, *makefile.patterns):
        if rule.steps and (suffix_of(target) or "/" in target):
            yield Write(target.replace("%", "*"), rule.location)


def _is_data(*names: str) -> bool:
    return any(pattern("data").search(shown(name)) for name in names)


def _downloads(command: Command, fetch: Fetch, trace: Trace) -> Iterator[Event]:
    source, folder, row, checksum = fetch.source, fetch.folder, fetch.row, _own_checksum(fetch)
    name = f"{shown(source)} ({row['from']})" if "from" in row and not is_url(source) else source
    saved = fetch.saved_as(name_of(shown(source)))
    if folder and (row.get("copies") or "from" in row):
        saved.append(folder)
    is_software = _may_be_software(command, source, saved)
    if row.get("clones"):
        # Repositories that are cloned one after another from a list are the object of study.
        is_software = is_software or not (_is_data(source) or _is_from_a_list(command, source))
        saved = [folder or saved[0].removesuffix(".git")]
        checksum = "a commit as its revision" if any(map(_checks_out_a_commit, trace)) else None
    targets = tuple(_from_root(command, file) for file in saved)
    yield Download(name, command.location, targets, checksum, None, bool(command.skippable), is_software)
    if "from" in row and not fetch.files:
        yield Unpacking(HOLE, _from_root(command, folder or "."), command.location)


def _own_checksum(fetch: Fetch) -> str | None:
    if any(map(is_a_hash, fetch.hashes)):
        return "a hash in the command"
    return "a commit as its revision" if any(map(COMMIT.fullmatch, fetch.revisions)) else None


def _is_from_a_list(command: Command, source: str) -> bool:
    return HOLE in name_of(source) and command.skippable is not None


def _checks_out_a_commit(command: Command) -> bool:
    moves = command.name == "git" and not {"checkout", "reset", "switch"}.isdisjoint(command.words)
    return moves and any(map(COMMIT.fullmatch, command.words))


def _may_be_software(command: Command, source: str, saved: list[str]) -> bool:
    sets_up = (command.container and command.container.building) or pattern("installer").search(command.location.path)
    return bool(sets_up) and not _is_data(source, *saved)


def _from_root(command: Command, word: str) -> str:
    file = command.file(word)
    return (file.path or ".") if file else word


def _files(command: Command) -> Iterator[Event]:
    location, words = command.location, command.words
    written = [command.stdout] if command.stdout else []
    operands = [word for word in words[1:] if not word.startswith("-")]
    match command.name:
        case "cp" | "mv" | "ln" | "rsync" if len(operands) > 1:
            *sources, target = operands
            written += [target] if suffix_of(target) else [f"{target}/{name_of(source)}" for source in sources]
            written += [target] if len(sources) == 1 and not suffix_of(sources[0]) else []
        case "tee" | "touch":
            written += operands
        case "gunzip" | "bunzip2" | "unxz" | "unzstd" | "gzip" | "bzip2" | "xz" | "zstd" | "pigz":
            written += [_PACKED.sub("", word) if _PACKED.search(word) else f"{word}.*" for word in operands]
        case "unzip" | "tar" | "7z" | "7za" | "unrar" | "bsdtar":
            yield from _unpacked(command)
        case _:
            # A script is most often given its output last.
            is_script = command.programs and len(operands) > 1 and not words[-2].startswith("-")
            written += filter(pattern("data-file").search, words[-1:]) if is_script else ()
            for word, following in zip(words, (*words[1:], ""), strict=False):
                flag, equals, value = word.partition("=")
                if pattern("saving-option").fullmatch(flag):
                    written.append(value if equals else following)
    yield from (Write(_from_root(command, word), location) for word in written if word)


def _unpacked(command: Command) -> Iterator[Unpacking]:
    words = command.words[1:]
    if command.name.endswith("tar") and not any(
        re.fullmatch(r"-?[a-zA-Z]*x[a-zA-Z]*|--extract", word) for word in words
    ):
        return
    folder = read_options(words, ("-d", "-C", "--directory"), anywhere=True).last("-d", "-C", "--directory")
    archive = next((word for word in words if pattern("archive").search(word)), HOLE)
    yield Unpacking(_from_root(command, archive), _from_root(command, folder or "."), command.location)


def _checked_lists(project: Project, command: Command) -> Iterator[Checksum]:
    """`cd data && sha256sum -c ../SHA256SUMS` shows where the paths of that list start."""
    for file in lists_checked(command):
        text = project.text(file.path) if project.exists(file.path) else None
        for checksum in parse(text or "", file.path).checksums:
            if (path := _from_root(command, checksum.path)) not in places_meant(checksum):
                yield replace(checksum, path=path, location=command.location, algorithm=None)


def _compared(command: Command) -> Iterator[Checksum]:
    """`echo "HASH  file" | sha256sum -c`, `[ "$(md5sum file)" = HASH ]` and `sha256sum file | grep HASH`."""
    source = "a hash in the script"
    if command.input_text and checks_sums(command):
        for checksum in parse(command.input_text.text, command.location.path).checksums:
            path = _from_root(command, checksum.path)
            algorithm = checksum.algorithm if command.file(checksum.path) else None
            yield replace(checksum, path=path, location=command.location, source=source, algorithm=algorithm)
    elif command.name in ("[", "[[", "test", "grep") and any(
        is_a_hash(word.lstrip("^")[:128].partition(" ")[0]) for word in command.words
    ):
        feeding: list[Command | None] = [*command.substituted, command.piped_from]
        for each in feeding:
            if each and SUM_TOOL.fullmatch(each.name):
                paths = (word for word in (*each.words[1:], each.stdin or "") if not is_vague(tail(word)))
                yield from (Checksum(_from_root(each, path), command.location, source) for path in paths)
            elif each:
                feeding.append(each.piped_from)
