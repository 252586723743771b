"""Holds a claim manifest against the repository that it lies in."""

import re
from collections.abc import Iterator

from reprolint.analysis.codebase import codebase
from reprolint.analysis.randomness import randomness
from reprolint.checks.records.found import manifests, records
from reprolint.checks.records.subject import describes_this_code, names_this_repository
from reprolint.model.location import Location
from reprolint.model.results import Finding
from reprolint.project import Project, derived
from reprolint.project.paths import folder_of, join, name_of
from reprolint.records.document import Node, quoted
from reprolint.records.files import RecordFile, are_results_of
from reprolint.records.hashing import differs_in_line_ends, stored_sha256
from reprolint.records.history import Past
from reprolint.records.manifests import is_placeholder, leaves_its_folder
from reprolint.support.errors import UnreadableError
from reprolint.support.timing import time_limit

SEED_VARIABLE = re.compile(r"DOT(LAB|SCI)_SEED")

_COMMENT_LINE = re.compile(r"^[ \t]*#.*", re.MULTILINE)
_DRIVER = re.compile(r"(.*\.(sh|bash|mk|smk|nf|ya?ml|toml)|(gnu)?makefile|snakefile|justfile)", re.IGNORECASE)


def against_repository(project: Project, file: RecordFile, path: str) -> Iterator[Finding]:
    """`path` is the manifest's in the project. The findings' related places are the project's too."""
    root, is_ours = file.root, describes_this_code(project, file.root, path)
    for dataset in root["datasets"]:
        yield from _dataset(project, dataset, _copies(project, root, dataset, path, is_ours))
    if is_ours and codebase(project).analysis and not codebase(project).unreadable:
        code = f"{root['entrypoint']['command'].text}\n{_code_text(project)}"
        yield from _seed(project, root["environment"], code)
        yield from _unwritten(project, file, code)
    if (past := _past(project)) and root["targets"].value:
        yield from _commit(project, root["code"], past)
        is_alone = all(other.path == path for other in manifests(project))
        yield from past.findings(file, project.snapshot.origin.prefix + path, is_alone)


@derived
def _past(project: Project) -> Past | None:
    history, origin = project.snapshot.history, project.snapshot.origin
    if history is None or origin.commit is None:
        return None
    return Past(history, origin.commit, [origin.prefix + file.path for file in records(project)])


def _commit(project: Project, code: Node, past: Past) -> Iterator[Finding]:
    commit = code["commit"]
    if not commit.text or is_placeholder(commit.text) or not names_this_repository(project, code):
        return
    found = past.history.resolve(commit.text)
    if found and past.history.is_ancestor(found, past.head) is not False:
        return
    if past.history.shallow:
        yield commit.finding("history-hidden", f"this is a shallow clone, so commit {commit.text[:10]} cannot be found")
    else:
        yield commit.finding("commit-not-in-history", f"commit {commit.text[:10]} is not in this repository's history")


def _copies(project: Project, root: Node, dataset: Node, path: str, is_ours: bool) -> list[str]:
    """The committed files that the dataset could be, the likeliest first. A manifest does not name its data folder."""
    name = dataset["name"].text
    if not name or leaves_its_folder(name):
        return []
    homes = [folder_of(path), *((root["entrypoint"]["working_dir"].text or "", "") if is_ours else ())]
    near = [join(home, f"{folder}/{name}") for home in homes for folder in ("data", ".")]
    far = [each for each in project.paths if each.endswith(f"/{name}")] if is_ours else []
    far = [each for each in far if codebase(project).role(each) == "analysis"]
    return [each for each in dict.fromkeys((*near, *far)) if each and project.is_committed(each)]


def _dataset(project: Project, dataset: Node, copies: list[str]) -> Iterator[Finding]:
    node, chunks = dataset["sha256"], project.snapshot.chunks
    copies = [each for each in copies if project.snapshot.entries[each].kind == "file"]
    if not copies or not node.text or is_placeholder(node.text):
        return
    try:
        with time_limit(0):
            digests = [stored_sha256(chunks(each)) for each in copies]
            if node.text in digests:
                return
            in_line_ends = differs_in_line_ends(chunks(copies[0]), node.text)
        message = f"the SHA-256 of {copies[0]} starts with {digests[0][:12]}, not {node.text[:12]}"
        remedy = None
        if in_line_ends:
            message += "; only its line ends differ"
            remedy = "Mark the file `-text` in .gitattributes, so that git leaves its line ends alone."
    except UnreadableError:
        return
    yield node.finding("dataset-hash-differs", message, remedy, Location(copies[0]))


@derived
def _code_text(project: Project) -> str:
    """A name can reach results.json in too many ways to follow, so any mention outside a comment line counts."""
    code = codebase(project)
    paths = (path for path in project.paths if code.is_own_code(path) or _DRIVER.fullmatch(name_of(path)))
    texts = (project.text(path) or "" for path in paths if code.role(path) not in ("test", "ci", "docs"))
    return _COMMENT_LINE.sub("", "\n".join(texts))


def _seed(project: Project, environment: Node, code: str) -> Iterator[Finding]:
    seed, is_read = environment["seed"], SEED_VARIABLE.search(code)
    if seed.value is not None and not is_read:
        yield seed.finding("seed-not-read", f"the seed is {seed.value}, but no code reads DOTLAB_SEED")
    elif isinstance(environment.value, dict) and "seed" not in environment.value:
        if draw := next((use.draw.place for use in randomness(project).uses if use.status == "unseeded"), None):
            message = f"{draw} draws random numbers with no seed, and the manifest gives no `seed`"
            yield seed.finding("seed-not-given", message, None, draw)
        elif is_read:
            yield seed.finding("seed-not-given", f"the code reads {is_read[0]}, but the manifest gives no `seed`")


def _unwritten(project: Project, file: RecordFile, code: str) -> Iterator[Finding]:
    results = [each for each in records(project) if each.kind.name == "results"]
    seen = {name for each in results if are_results_of(each.document, file.document) for name in each.root.members()}
    for node in (target["name"] for target in file.root["targets"]):
        if node.text and node.text not in seen and not _may_write(code, node.text):
            yield node.finding("target-not-written", f"the code never names the target {quoted(node.text)}")


def _may_write(code: str, name: str) -> bool:
    """Whole, or put together from a fixed start or end: f"coef_{term}", paste0(term, "_se")."""
    cuts = [match.start() for match in re.finditer(r"[\W_]", name)]
    ways = [rf"(?<!\w){re.escape(name)}(?!\w)"]
    ways += [rf"""["']{re.escape(name[: cut + 1])}["'{{%$]""" for cut in cuts if cut]
    ways += [rf"""(["'}}]|%[sd]){re.escape(name[cut:])}\\?["']""" for cut in cuts if name[cut + 1 :]]
    return any(re.search(way, code) for way in ways)
