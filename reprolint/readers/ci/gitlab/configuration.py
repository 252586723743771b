"""Puts a pipeline's files together as GitLab does: `include`, then `extends`, then `!reference`."""

import posixpath
import re
from collections.abc import Callable, Iterator, Mapping

from msgspec.structs import replace

from reprolint.facts.ci import Caveat
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.readers.ci import Load, Repository
from reprolint.readers.ci.gitlab.rules import Variables, expanded, possible_rules
from reprolint.readers.tree import ABSENT, Tree

MOST_INCLUDES = 150
MOST_NESTED = 11
MOST_ITEMS = 2000
"""In one list, with its references expanded."""

_INPUT = re.compile(r"\$\[\[\s*inputs\.([\w-]+)\s*(\|[^\]]*)?\]\]")
_SELF_CONTAINED = re.compile(r"(Jobs|Security)/|Code-Quality\.")
"""GitLab's templates of single jobs, which set nothing for the other jobs."""


class Node(Tree, frozen=True, eq=False):
    path: str = ""


def at(tree: Tree, *, key: bool = False) -> Location:
    return Location(tree.path if isinstance(tree, Node) else "", (key and tree.key_line) or tree.line)


def merged(under: Tree, over: Tree) -> Tree:
    """Mappings are merged key by key. Any other value replaces the one before it."""
    if not (isinstance(under.value, dict) and isinstance(over.value, dict)):
        return over
    return replace(over, value=under.value | {key: merged(under[key], item) for key, item in over.items()})


class Configuration:
    def __init__(self, path: str, load: Load, repository: Repository, variables: Variables) -> None:
        self._load, self._repository, self._variables = load, repository, variables
        self._included: set[tuple[str, str]] = set()
        self._extended: dict[str, Tree] = {}
        self.unread: list[Caveat] = []
        """The includes that are not followed, and may define or change any job."""
        self.root = self._file(path, ABSENT, (path,))

    def _file(self, path: str, given: Tree, chain: tuple[str, ...]) -> Tree:
        tree = self._load(path) or ABSENT
        inputs = {name: item["default"] for name, item in tree["spec"]["inputs"].items()} | dict(given.items())
        own = _placed(tree, path, inputs)
        whole: Tree = ABSENT
        for include in own["include"]:
            for other in self._paths(include):
                key = other, repr(include["inputs"].value)
                if other in chain or key in self._included:
                    continue
                self._included.add(key)
                if len(self._included) > MOST_INCLUDES:
                    self._pass_over(include, f"more than {MOST_INCLUDES} files are included")
                elif not self._load(other):
                    self._pass_over(include, f"the included {other} is absent or cannot be read")
                else:
                    whole = merged(whole, self._file(other, include["inputs"], (*chain, other)))
        return merged(whole, own)

    def _paths(self, include: Tree) -> list[str]:
        if include["rules"]:
            possible = list(possible_rules(include["rules"], self._variables, self._repository))
            if all(rule["when"].text == "never" for rule in possible):
                return []
        written = include.text or include["local"].text
        if not written or "://" in written:
            source = next(
                filter(None, (include[key].text for key in ("remote", "template", "project", "component"))), ""
            )
            if not _SELF_CONTAINED.match(include["template"].text):
                self._pass_over(include, f"the included {written or source or 'file'} is not in the repository")
            return []
        path = posixpath.normpath(expanded(written, self._variables)).lstrip("/")
        return self._repository.matching(path) if "*" in path else [path]

    def _pass_over(self, include: Tree, reason: str) -> None:
        self.unread.append(Caveat(reason, at(include)))

    def job(self, name: str, chain: tuple[str, ...] = ()) -> Tree:
        """With what it extends. A parent that cannot be had is left under `extends`."""
        if name not in self._extended:
            own = self.root[name]
            whole: Tree = ABSENT
            lost = []
            for parent in own["extends"]:
                if parent.text in (*chain, name) or len(chain) >= MOST_NESTED or not self.root[parent.text]:
                    lost.append(parent)
                else:
                    inherited = self.job(parent.text, (*chain, name))
                    whole, lost = merged(whole, inherited), [*lost, *inherited["extends"]][:1]
            whole = merged(whole, own)
            self._extended[name] = merged(whole, replace(whole, value={"extends": Tree(lost)})) if own.items() else own
        return self._extended[name]

    def resolved(self, tree: Tree) -> Tree:
        """What a `!reference` stands for. One that leads nowhere is returned as it is."""
        target = tree
        for _ in range(MOST_NESTED):
            if target.tag != "!reference":
                return target
            first, *keys = target.texts or ("",)
            target = self.job(first)
            for key in keys:
                target = target[key]
            if not target:
                break
        return tree

    def flattened(self, tree: Tree) -> list[Tree]:
        """The items of a list of lists. A reference that cannot be followed stays among them."""
        pending, items = [(tree, 0)], list[Tree]()
        for _ in range(MOST_ITEMS):
            if not pending:
                return items
            item, depth = pending.pop()
            found = self.resolved(item)
            if found.tag == "!reference" or depth > MOST_NESTED:
                items.append(replace(item, tag="!reference"))
            elif isinstance(found.value, list):
                pending += [(each, depth + 1) for each in reversed(found.value)]
            elif found:
                items.append(found)
        return [*items, replace(tree, tag="!reference")] if pending else items


def _placed(tree: Tree, path: str, inputs: Mapping[str, Tree]) -> Tree:
    """With the file noted in each node, and its inputs filled in. An alias is converted once."""
    done: dict[int, Tree] = {}
    fill: Callable[[re.Match[str]], str] = lambda match: (  # noqa: E731
        inputs[match[1]].text if match[1] in inputs and not match[2] else HOLE
    )

    def children(node: Tree) -> Iterator[tuple[str, Tree]]:
        return ((_INPUT.sub(fill, key), convert(item)) for key, item in node.items())

    def convert(node: Tree) -> Tree:
        if id(node) not in done:
            value = node.value
            if isinstance(value, str):
                whole = _INPUT.fullmatch(value)
                listed = inputs.get(whole[1], ABSENT) if whole else ABSENT
                value = (
                    _placed(listed, at(listed).path or path, {}).value
                    if isinstance(listed.value, list)
                    else _INPUT.sub(fill, value)
                )
            elif value is not None:
                value = list(map(convert, value)) if isinstance(value, list) else dict(children(node))
            done[id(node)] = Node(value, node.line, node.key_line, node.tag, path=path)
        return done[id(node)]

    return convert(tree)
