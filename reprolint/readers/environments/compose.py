"""Compose files."""

import posixpath
import re
import shlex
from collections.abc import Iterator, Mapping

from reprolint.facts.environments import Recipe, Service, Volume
from reprolint.model.location import Location
from reprolint.readers.environments import dockerfile
from reprolint.readers.environments.substitution import image_name, substitute
from reprolint.readers.text import decode
from reprolint.readers.tree import Tree
from reprolint.readers.yaml_tree import read_yaml
from reprolint.support.errors import MalformedError

_SHORT_VOLUME = re.compile(r"((?:[A-Za-z]:[\\/])?[^:]+):(/[^:]*)(?::.*)?")


def read(path: str, data: bytes) -> tuple[Service, ...] | None:
    return parse(path, decode(data), {}) or None


def parse(path: str, text: str, variables: Mapping[str, str]) -> tuple[Service, ...]:
    """`variables` are those of the caller and of the `.env` file."""
    document = read_yaml(text)
    # The first version of the format had its services at the top.
    services = document["services"] or document
    reader = _Reader(path, {"PWD": ".", **variables})
    return tuple(
        reader.service(name, service.key_line, _extended(service, services))
        for name, service in services.items()
        if services is not document or "image" in service or "build" in service
    )


def included(text: str) -> list[str]:
    return [path for item in read_yaml(text)["include"] for path in item["path"].texts or item.texts]


def _extended(service: Tree, services: Tree) -> Tree:
    """The service with what it inherits from others of the same file."""
    seen: set[str] = set()
    while (extends := service["extends"]) and "file" not in extends:
        name = extends.text or extends["service"].text
        if name in seen:
            raise MalformedError(f"has a service {name} that extends itself", extends.line)
        seen.add(name)
        service = _laid_over(services[name], Tree({key: value for key, value in service.items() if key != "extends"}))
    return service


def _laid_over(base: Tree, own: Tree, key: str = "", depth: int = 0) -> Tree:
    if key in ("volumes", "environment", "args") and isinstance(base.value, list) and isinstance(own.value, list):
        return Tree([*base, *own])
    if key == "build":
        base, own = (Tree({"context": each}) if each.text else each for each in (base, own))
    if depth > 2 or not (base.items() and isinstance(own.value, dict)):
        return own
    changed = {name: _laid_over(base[name], value, name, depth + 1) for name, value in own.items()}
    return Tree({**dict(base.items()), **changed})


class _Reader:
    def __init__(self, path: str, variables: Mapping[str, str]) -> None:
        self._path = path
        self._variables = variables

    def service(self, name: str, line: int | None, service: Tree) -> Service:
        build, image, extends = service["build"], service["image"], service["extends"]
        context = (self._text(build) or self._text(build["context"]) or ".") if build else None
        recipe = self._text(build["dockerfile"]) or self._text(service["dockerfile"]) or "Dockerfile"
        return Service(
            name,
            "Compose service",
            Location(self._path, line),
            image=image_name(image.text, self._text(image), Location(self._path, image.line)) if image else None,
            context=context,
            recipe=context and posixpath.normpath(posixpath.join(context, recipe)),
            target=self._text(build["target"]) or None,
            build_arguments=tuple(self._pairs(build["args"])),
            variables=tuple(self._pairs(service["environment"])),
            workdir=self._text(service["working_dir"]) or None,
            user=self._text(service["user"]) or None,
            entrypoint=self._words(service["entrypoint"]),
            command=self._words(service["command"]),
            volumes=tuple(map(self._volume, service["volumes"])),
            interactive=service["stdin_open"].text.lower() == "true",
            extends=((self._text(extends["file"]), extends["service"].text),) if extends else (),
            inline=self._inline(build),
        )

    def _inline(self, build: Tree) -> Recipe | None:
        if not (written := build["dockerfile_inline"]):
            return None
        text = "\n" * ((written.line or 1) - 1) + self._text(written)
        return dockerfile.parse(self._path, text, dict(self._pairs(build["args"])))

    def _text(self, tree: Tree) -> str:
        return substitute(tree.text, self._variables)

    def _pairs(self, tree: Tree) -> Iterator[tuple[str, str]]:
        yield from ((name, self._text(value)) for name, value in tree.items() if value)
        for name, equals, value in (self._text(item).partition("=") for item in tree):
            if equals:
                yield name, value

    def _words(self, tree: Tree) -> tuple[str, ...] | None:
        if not isinstance(tree.value, str):
            return tuple(map(self._text, tree)) if tree else None
        try:
            return tuple(shlex.split(self._text(tree)))
        except ValueError:
            raise MalformedError("has a command with a quotation mark that is not closed", tree.line) from None

    def _volume(self, tree: Tree) -> Volume:
        location = Location(self._path, tree.line)
        if not tree.text:
            source = self._text(tree["source"]) if tree["type"].text == "bind" else None
            return Volume(source, self._text(tree["target"]), location)
        if not (short := _SHORT_VOLUME.fullmatch(self._text(tree))):
            return Volume(None, self._text(tree), location)
        is_named = re.fullmatch(r"\w[\w.-]*", short[1])
        return Volume(None if is_named else short[1], short[2], location)
