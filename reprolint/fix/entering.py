"""The shell lines with which a CI job enters the project's environment and runs the analysis."""

import posixpath
import re
import shlex
from collections.abc import Iterator

from msgspec import Struct

from reprolint.checks.environment.choice import choices
from reprolint.checks.environment.definition import Definition, short_name
from reprolint.commands.model import Image
from reprolint.facts.profiles import Profile
from reprolint.fix.analysis import Analysis, is_one_line
from reprolint.fix.options import known
from reprolint.fix.plan import Plan
from reprolint.project.paths import folder_of, name_of, parents

_TAG = "analysis"


class Entrance(Struct, frozen=True):
    runs: list[list[str]]
    """Ways to run the analysis, best first."""
    build: str = ""
    is_nix: bool = False


def entrance(plan: Plan, analysis: Analysis) -> Entrance | None:
    for choice in choices(plan.project):
        holds = {program.path for program in choice.code.programs} if choice.code else set()
        is_its_own = choice.judgements and (holds & analysis.programs or not analysis.programs)
        if is_its_own and (found := _into(plan, choice.judgements[0].definition, analysis)):
            return found if all(is_one_line(line) for run in found.runs for line in run) else None
    return None


def _into(plan: Plan, definition: Definition, analysis: Analysis) -> Entrance | None:
    image, profile = definition.built, definition.profile
    if profile:
        line = _nix_line(profile, analysis)
        return Entrance([[line]], is_nix=True) if line else None
    if image and image.recipe and image.recipe.kind == "Dockerfile":
        runs = list(_runs(image, analysis, _runs_as_root(plan, image)))
        return Entrance(runs, _build(image)) if is_one_line(shlex.quote(image.recipe.path)) else None
    if definition.pulled and definition.name and (name := definition.name.resolved) and not name.startswith("-"):
        words = shlex.join(("--workdir", "/study", name, *analysis.words))
        return Entrance([["chmod -R a+rwX .", f'docker run --rm --volume "$PWD":/study {words}']])
    return None


def _nix_line(profile: Profile, analysis: Analysis) -> str | None:
    path = profile.location.path
    if profile.tool != "nix" or profile.is_program or name_of(path) == "devenv.nix":
        return None
    if name_of(path) != "flake.nix":
        return shlex.join(("nix-shell", f"./{path}", "--run", analysis.command))
    shell = profile.attribute.rpartition(".")[2]
    flake = f"./{folder_of(path)}".rstrip("/") + ("" if shell in ("", "default", "devShell") else f"#{shell}")
    return shlex.join(("nix", "develop", flake, "--command", *analysis.words))


def _build(image: Image) -> str:
    """From the folder that the audit took for its context."""
    assert image.recipe
    path = image.recipe.path
    sources = [link.source for link in image.copies if link.source is not None]
    above = (folder for folder in parents(path) if all(f"{each}/".startswith(f"{folder}/") for each in sources))
    context = next(above, "")
    file = () if path == "Dockerfile" else ("--file", path)
    return shlex.join(("docker", "build", *file, "--tag", _TAG, f"./{context}" if context else "."))


def _runs_as_root(plan: Plan, image: Image) -> bool:
    """Sure only for an image that starts as `reprolint fix` starts them, and names no user."""
    assert image.recipe
    bases = {short_name(base).partition(":")[0] for base in image.draws_on}
    names_one = re.search(r"^\s*USER\b", plan.project.text(image.recipe.path) or "", re.IGNORECASE | re.MULTILINE)
    return not names_one and bases <= set(known("images").values())


def _runs(image: Image, analysis: Analysis, is_root: bool) -> Iterator[list[str]]:
    """With the whole checkout mounted or, where that would hide the packages, only the folders of outputs."""
    home = image.workdir if image.workdir != "/" and image.workdir.startswith("/") else "/study"
    # An entry point that ends in a wrapper, such as `conda run`, sets the environment up and must stay.
    is_wrapper = any(word in ("run", "--") or "entrypoint" in name_of(word) for word in image.entrypoint)
    own = ("--entrypoint", "") if image.entrypoint and not is_wrapper else ()
    folders = sorted(set(map(folder_of, analysis.outputs)))
    for mounted in dict.fromkeys([("",), tuple(folders)]):
        pairs = ((f"/{folder}".rstrip("/"), posixpath.join(home, folder).rstrip("/")) for folder in mounted)
        volumes = " ".join(f'--volume "$PWD"{shlex.quote(f"{here}:{there}")}' for here, there in pairs)
        run = f"docker run --rm {volumes} {shlex.join((*own, '--workdir', home, _TAG, *analysis.words))}"
        # The image's user may be another than the runner's.
        yield [run] if is_root else ["chmod -R a+rwX .", run]
