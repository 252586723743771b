"""Dockerfiles and Containerfiles."""

import re
import shlex
from collections.abc import Callable, Mapping, Sequence
from fnmatch import fnmatchcase

from msgspec.structs import replace

from reprolint.facts.environments import Copy, ImageName, Instruction, Recipe, Run, Stage, User, Variable, Workdir
from reprolint.facts.images import parse_reference
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.readers.environments.dockerfile_syntax import Statement, shell_text, split_words, statements
from reprolint.readers.environments.substitution import image_name, substitute
from reprolint.readers.text import decode
from reprolint.support.errors import MalformedError
from reprolint.support.resources import library_table

_ABOUT_A_DOCKERFILE = re.compile(
    r"\.(dockerignore|md|rst|rd|html|py|r|rmd|qmd|sh|js|ts|go|json|ya?ml|toml|png|svg|pdf|log|j2|jinja2?|in|tm?pl|template)$",
    re.IGNORECASE,
)
_WITHOUT_EFFECT = {"EXPOSE", "HEALTHCHECK", "LABEL", "MAINTAINER", "ONBUILD", "STOPSIGNAL", "VOLUME"}
_HOME = re.compile(r"\bHOME\b")
_LONE_HEREDOC = re.compile(r"<<-?\s*\S+")
_SHELL_SHEBANG = re.compile(r"#!.*\b(ba|da|a|z)?sh\b(.*)")


def read(path: str, data: bytes) -> Recipe | None:
    return None if _ABOUT_A_DOCKERFILE.search(path) else parse(path, decode(data), {})


def parse(path: str, text: str, arguments: Mapping[str, str]) -> Recipe:
    """`arguments` are those of `--build-arg`."""
    builder = _Builder(path, list(statements(text)), arguments)
    return Recipe(path, "Containerfile" if "containerfile" in path.lower() else "Dockerfile", builder.build())


class _Builder:
    def __init__(self, path: str, lines: list[Statement], arguments: Mapping[str, str]) -> None:
        self._path = path
        self._lines = lines
        self._arguments = arguments
        self._names = [_stage_name(line.words({})) for line in lines if line.keyword == "FROM"]
        self._globals: dict[str, str] = {}
        self._stages: list[Stage] = []
        self._instructions: list[list[Instruction]] = []
        self._scopes: list[dict[str, str]] = []
        self._shells: list[tuple[str, ...]] = []

    def build(self) -> tuple[Stage, ...]:
        readers: dict[str, Callable[[Statement, Location], None]] = {
            "FROM": self._from,
            "ARG": self._arg,
            "ENV": self._env,
            "WORKDIR": self._workdir,
            "USER": self._user,
            "COPY": self._copy,
            "ADD": self._copy,
            "RUN": self._run,
            "SHELL": self._shell,
            "CMD": self._start,
            "ENTRYPOINT": self._start,
        }
        for line in self._lines:
            if line.keyword not in readers and line.keyword not in _WITHOUT_EFFECT:
                raise MalformedError(f"cannot be built: {line.keyword[:40]} is not a Dockerfile instruction", line.line)
            if not self._stages and line.keyword not in ("FROM", "ARG"):
                raise MalformedError(f"cannot be built: {line.keyword} comes before any FROM line", line.line)
            if line.keyword in readers:
                readers[line.keyword](line, Location(self._path, line.line))
        if not self._stages:
            raise MalformedError("cannot be built: it has no FROM line", 1)
        return tuple(
            replace(stage, instructions=tuple(steps))
            for stage, steps in zip(self._stages, self._instructions, strict=True)
        )

    def _from(self, line: Statement, location: Location) -> None:
        words = line.words(self._globals)
        if len(words) != 1 and not _stage_name(words):
            raise MalformedError("cannot be built: FROM takes an image, and may end in AS and a name", line.line)
        earlier = self._names[: len(self._stages)]
        # A recipe can have a stage for each processor. The usual one is followed.
        usual = line.words({"TARGETOS": "linux", "TARGETARCH": "amd64", **self._globals})
        words = usual if usual and usual[0].lower() in earlier else words
        parent = earlier.index(words[0].lower()) if words[0].lower() in earlier else None
        outside = parent is None and words[0] != "scratch"
        image = image_name(line.text.split()[0], words[0], location) if outside else None
        platform = substitute(line.flag("platform") or "", self._globals) or None
        self._stages.append(Stage(location, _stage_name(words), image, parent, platform))
        self._instructions.append([])
        self._scopes.append({"HOME": "/root"} if parent is None else dict(self._scopes[parent]))
        self._shells.append(("sh", "-c") if parent is None else self._shells[parent])
        if user := _own_user(image, self._lines):
            given = {"HOME": f"/home/{user}", "NB_USER": user}
            self._scopes[-1] |= given
            self._instructions[-1] += (Variable(name, value, location) for name, value in given.items())
            self._instructions[-1] += (User(user, location), Workdir(given["HOME"], location))

    def _arg(self, line: Statement, location: Location) -> None:
        scope = self._scopes[-1] if self._stages else self._globals
        for word in line.words(scope):
            name, equals, default = word.partition("=")
            value = self._arguments.get(name, default if equals else self._globals.get(name))
            if value is not None:
                scope[name] = value
                if self._stages:
                    self._instructions[-1].append(Variable(name, value, location, build_only=True))

    def _env(self, line: Statement, location: Location) -> None:
        words = line.words(self._scopes[-1])
        if words and "=" not in words[0]:
            words = [f"{words[0]}={' '.join(words[1:])}"]
        for name, _, value in (word.partition("=") for word in words):
            self._scopes[-1][name] = value
            self._instructions[-1].append(Variable(name, value, location))

    def _user(self, line: Statement, location: Location) -> None:
        """Commands get the user's usual home folder, unless the recipe sets or builds on `$HOME` itself."""
        name = "".join(line.words(self._scopes[-1])[:1]).partition(":")[0]
        self._instructions[-1].append(User(name, location))
        is_set = self._scopes[-1]["HOME"] != "/root" or any(_HOME.search(each.text) for each in self._lines)
        if not is_set and re.fullmatch(r"[a-z][\w-]*|\d+", name):
            home = "/root" if name in ("root", "0") else f"/home/{HOLE if name.isdecimal() else name}"
            self._instructions[-1].append(Variable("HOME", home, location))

    def _workdir(self, line: Statement, location: Location) -> None:
        self._instructions[-1].append(Workdir(_image_path(" ".join(line.words(self._scopes[-1]))), location))

    def _copy(self, line: Statement, location: Location) -> None:
        scope = self._scopes[-1]
        words = [substitute(word, scope) for word in line.exec_form] if line.exec_form else line.words(scope)
        if len(words) < 2:
            raise MalformedError(f"cannot be built: {line.keyword} needs a source and a destination", line.line)
        stage, image = self._source(line.flag("from"), location)
        sources = tuple(word for word in words[:-1] if not word.startswith("<<"))
        self._instructions[-1].append(
            Copy(sources, _image_path(words[-1]), location, stage, image, line.flag("checksum"))
        )
        for body in line.heredocs:
            target = shlex.quote(words[-1] + body.name if words[-1].endswith("/") else words[-1])
            self._instructions[-1].append(Run(f"cat > {target} <<'{body.name}'\n{body.text}{body.name}", location))

    def _source(self, name: str | None, location: Location) -> tuple[int | None, ImageName | None]:
        if not name or name == "scratch":
            return None, None
        if name.lower() in self._names:
            return self._names.index(name.lower()), None
        if name in map(str, range(len(self._names))):
            return int(name), None
        # The builder refuses a variable here, so none is substituted.
        return None, image_name(name, name, location)

    def _run(self, line: Statement, location: Location) -> None:
        mounts = [_mount_options(value) for flag, value in line.flags if flag == "mount"]
        binds = tuple(bind for options in mounts for bind in self._mount(options, location))
        fleeting = (_mount_target(options) for options in mounts if options.get("type") in ("cache", "tmpfs"))
        caches = tuple(substitute(target, self._scopes[-1]) for target in fleeting if target)
        shell = self._shells[-1]
        if line.exec_form is not None:
            script = shlex.join(line.exec_form)
        elif line.heredocs and _LONE_HEREDOC.fullmatch(line.text):
            body = line.heredocs[0]
            script = "\n" * (body.line - line.line) + body.text
            if shebang := _SHELL_SHEBANG.match(body.text):
                shell = ("bash", *shebang[2].split(), "-c")
            elif body.text.startswith("#!"):
                interpreter = body.text[2:].partition("\n")[0]
                script = f"{interpreter} <<'{body.name}'{script}{body.name}\n"
        else:
            script = shell_text(line.pieces) + "".join(f"\n{body.text}{body.name}" for body in line.heredocs)
        self._instructions[-1].append(Run(script, location, shell, binds, caches))

    def _mount(self, options: Mapping[str, str], location: Location) -> list[tuple[str, str]]:
        """Notes a stage or image that is mounted, and returns what is bound from the build context."""
        index, image = self._source(options.get("from"), location)
        stage = self._stages[-1]
        if index is not None:
            self._stages[-1] = replace(stage, mounted_stages=(*stage.mounted_stages, index))
        elif image:
            self._stages[-1] = replace(stage, mounted_images=(*stage.mounted_images, image))
        elif options.get("type", "bind") == "bind":
            source = options.get("source") or options.get("src") or "."
            target = _mount_target(options) or "."
            return [(substitute(source, self._scopes[-1]), _image_path(substitute(target, self._scopes[-1])))]
        return []

    def _shell(self, line: Statement, _: Location) -> None:
        self._shells[-1] = line.exec_form or tuple(split_words(line.text, {}))

    def _start(self, line: Statement, location: Location) -> None:
        words = (*self._shells[-1], line.text) if line.exec_form is None else line.exec_form
        stage = replace(self._stages[-1], start=location)
        self._stages[-1] = replace(stage, command=words) if line.keyword == "CMD" else replace(stage, entrypoint=words)


def _stage_name(words: list[str]) -> str | None:
    return words[2].lower() if len(words) == 3 and words[1].lower() == "as" else None


def _mount_options(flag: str) -> dict[str, str]:
    return {key: value for key, _, value in (option.partition("=") for option in flag.split(","))}


def _mount_target(options: Mapping[str, str]) -> str | None:
    return options.get("target") or options.get("dst") or options.get("destination")


def _image_path(path: str) -> str:
    """A variable of the outside image that starts a path, such as `$CONDA_DIR`, names an absolute one."""
    return f"/{path}" if path.startswith("${") else path


def _own_user(image: ImageName | None, lines: Sequence[Statement]) -> str | None:
    reference = parse_reference(image.resolved) if image else None
    known: dict[str, list[str]] = library_table("images.yaml")["own-user"]
    users = [user for name, each in known.items() if reference and fnmatchcase(reference.path, name) for user in each]
    named = (user for user in users if any(f"/home/{user}" in line.text for line in lines))
    return next(named, users[0] if users else None)
