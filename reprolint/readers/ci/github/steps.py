"""Turns a job's steps into shell text: its scripts, the repository's own actions, and the actions of our table."""

import posixpath
import re
import shlex
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import Any

from msgspec.structs import replace

from reprolint.facts.ci import Caveat, Step
from reprolint.model.location import Location
from reprolint.readers.ci.github.expressions import Open, StandIn, quoted, substitute
from reprolint.readers.ci.github.scope import Scope
from reprolint.readers.ci.github.signals import fails_for, signals_of
from reprolint.readers.tree import Tree
from reprolint.support.resources import library_table

MOST_NESTED = 10
MOST_STEPS = 1000
MOST_LOOKED_AHEAD = 40

# PowerShell and cmd go on after a program fails and end with the last one's status, as sh does without -e.
_NAMED_SHELLS = {"bash": "bash -e -o pipefail", "sh": "sh -e", "pwsh": "sh", "powershell": "sh", "cmd": "sh"}
_SHELLS = frozenset({"bash", "sh", "zsh", "dash"})
_INLINE_FLAGS = {"python": "-c", "python3": "-c", "Rscript": "-e", "julia": "-e"}
_BUILDER, _UNTAGGED = "docker/build-push-action@", "untagged-image"
_COMPARES = re.compile(r"diff|cmp|compare|sum|test|check|verify|status")
_ACTION_MOUNT = '-v "$GITHUB_WORKSPACE:/github/workspace" -w /github/workspace'


def read_steps(steps: Tree, scope: Scope, handed_on: str = "") -> Iterator[Step]:
    """`handed_on` is the text of the outputs that the job gives to others."""
    listed = _in_order(steps)
    for index, step in enumerate(listed):
        inner = _entered(step, scope)
        later = listed[index + 1 : index + MOST_LOOKED_AHEAD]
        if step["continue-on-error"] and (fails := fails_for(step, later, scope)) is not False:
            reason = "the step is allowed to fail, and a later one may or may not fail the job for it"
            doubt = None if fails else Caveat(reason, scope.at(step["continue-on-error"]))
            inner = replace(inner, masked=scope.masked, conditional=doubt or inner.conditional)
        if step["run"].text:
            yield replace(_script(step, inner), signals=signals_of(step, later, scope, handed_on))
        elif step["uses"].text:
            yield from _action(step, inner)
        if step["id"].text and step["uses"].text.lower().startswith(_BUILDER):
            image = StandIn(re.split(r"[,\n]", inner.text(step["with"]["tags"]).strip())[0] or _UNTAGGED)
            known = {**scope.context.get("steps", {}), step["id"].text: Open(outputs=Open(imageid=image))}
            scope = scope.knowing(steps=Open(known))


def _in_order(steps: Tree) -> list[Tree]:
    """A step in the background has ended only where it is waited for. Side by side, a comparison may come first."""
    listed: list[Tree] = []
    running: list[Tree] = []
    for step in steps:
        ended = [each for each in running if "wait-all" in step or each["id"].text in step["wait"].texts]
        cancelled = [each for each in running if each["id"].text in step["cancel"].texts]
        running = [each for each in running if all(each is not other for other in (*ended, *cancelled))]
        if step["background"].text not in ("", "false"):
            running.append(step)
        else:
            group = ended or list(step["parallel"]) or [step]
            listed += sorted(group, key=lambda each: not _COMPARES.search(each["run"].text))
    return listed + running


def _entered(step: Tree, scope: Scope) -> Scope:
    scope = scope.with_variables(step["env"]).tolerating(step, "step")
    listed = not scope.name
    if listed:
        first_line = (step["uses"].text or scope.text(step["run"])).strip().partition("\n")[0]
        scope = replace(scope, name=scope.text(step["name"]) or f"Run {first_line}")
    runs = scope.holds(step["if"])
    condition = " ".join(step["if"].text.split())
    if runs is False:
        return replace(scope, disabled=Caveat(f"the step is switched off by `if: {condition}`", scope.at(step["if"])))
    if runs is None:
        caveat = Caveat(f"the step runs only `if: {condition}`", scope.at(step["if"]), shown_by_run=listed)
        return replace(scope, conditional=(scope.conditional or caveat) if listed else caveat)
    return scope


def _script(step: Tree, scope: Scope) -> Step:
    script, location = scope.text(step["run"]), scope.at(step["run"])
    folder = scope.text(step["working-directory"]) or scope.folder
    written = scope.text(step["shell"]) or scope.shell
    words = _NAMED_SHELLS.get(written, written).replace("{0}", "").replace('"', "").split() or ["sh"]
    if posixpath.basename(words[0]) in _SHELLS:
        return scope.step(script, location, (posixpath.basename(words[0]), *words[1:]), folder)
    if words[0] in library_table("github-actions.yaml")["shells"]:
        return scope.step(script, location, ("bash", "-e", "-o", "pipefail"), folder)
    # The program that reads the script comes last, after any launcher: `nix develop -c bash -e {0}`.
    program = posixpath.basename(next((word for word in reversed(words) if _reads_scripts(word)), ""))
    if not program:
        return scope.opaque(words[0], f"its script is run by {words[0]}", location)
    return scope.step(shlex.join([*words, _INLINE_FLAGS.get(program, "-c"), script]), location, folder=folder)


def _reads_scripts(word: str) -> bool:
    return posixpath.basename(word) in _SHELLS or posixpath.basename(word) in _INLINE_FLAGS


def _action(step: Tree, scope: Scope) -> Iterator[Step]:
    uses, location = scope.text(step["uses"]).strip(), scope.at(step["uses"])
    inputs = {name.lower(): scope.text(value) for name, value in step["with"].items()}
    if step["id"].text and uses.lower().startswith(_BUILDER) and not inputs.get("tags"):
        inputs["tags"] = _UNTAGGED
    if uses.startswith("docker://"):
        image = uses.removeprefix("docker://")
        yield scope.step(_container_run(image, inputs.get("entrypoint"), inputs.get("args", ""), scope), location)
    elif uses.startswith(("./", "$/")):
        yield from _local_action(posixpath.normpath(uses[2:]), inputs, scope, location)
    else:
        yield from _published_action(uses.partition("@")[0].lower(), inputs, step, scope)


def _container_run(image: str, entrypoint: str | None, arguments: str, scope: Scope) -> str:
    options = [f"--entrypoint {quoted(entrypoint)}"] if entrypoint else []
    options += [f"-e {quoted(name)}" for name in scope.variables]
    try:
        # No shell reads the arguments, so `&&` or `|| true` among them is only text.
        arguments = " ".join(map(quoted, shlex.split(arguments)))
    except ValueError:
        arguments = quoted(arguments)
    return " ".join(["docker run", _ACTION_MOUNT, *options, quoted(image), arguments])


def _local_action(folder: str, given: dict[str, str], scope: Scope, location: Location) -> Iterator[Step]:
    candidates = (posixpath.normpath(f"{folder}/action.{ending}") for ending in ("yml", "yaml"))
    path, action = next(((path, tree) for path in candidates if (tree := scope.load(path))), ("", Tree()))
    runs = action["runs"]
    # An action that uses itself would never end.
    nested = len(scope.via) >= MOST_NESTED or path in {place.path for place in (*scope.via, location)}
    if nested or runs["using"].text not in ("composite", "docker"):
        yield scope.opaque(
            folder, f"the action in {folder} is absent, uses itself or is written in JavaScript", location
        )
        return
    inputs = {name.lower(): scope.text(item["default"]) for name, item in action["inputs"].items()} | given
    home = f"${{GITHUB_WORKSPACE}}/{folder}"
    inner = replace(scope, path=path, folder="", via=(*scope.via, location))
    inner = replace(inner, variables=scope.variables | {"GITHUB_ACTION_PATH": home})
    inner = inner.knowing(inputs=inputs, github=Open(scope.context["github"], action_path=home))
    if runs["using"].text == "composite":
        yield from read_steps(
            runs["steps"], inner, "\n".join(each["value"].text for _, each in action["outputs"].items())
        )
    else:
        yield from _container_action(folder, runs, inner.with_variables(runs["env"]))


def _container_action(folder: str, runs: Tree, scope: Scope) -> Iterator[Step]:
    image, location = scope.text(runs["image"]), scope.at(runs["image"])
    if image.startswith("docker://"):
        image = image.removeprefix("docker://")
    else:
        recipe, image = posixpath.normpath(f"{folder}/{image}"), "local-action"
        context = posixpath.dirname(recipe) or "."
        yield scope.step(f"docker build -t {image} -f {quoted(recipe)} {quoted(context)}", location)
    arguments = shlex.join(scope.text(argument) for argument in runs["args"])
    yield scope.step(_container_run(image, scope.text(runs["entrypoint"]), arguments, scope), location)


def _published_action(name: str, given: dict[str, str], step: Tree, scope: Scope) -> Iterator[Step]:
    table, location = library_table("github-actions.yaml"), scope.at(step["uses"])
    entry: dict[str, Any] | None = table["actions"].get(name)
    if entry is None:
        if not any(fnmatchcase(name, pattern) for pattern in table["inert"]):
            yield scope.opaque(name, f"reprolint does not know the action {name}", location)
        return
    if source := step["with"][entry.get("script", "")]:
        location = scope.at(source)
    context = {"inputs": entry.get("defaults", {}) | {key: value for key, value in given.items() if value}}
    folder = substitute(entry.get("folder", ""), context)
    for template in entry["run"]:
        if script := substitute(template, context).strip():
            yield scope.step(script, location, ("bash", "-e"), folder)
