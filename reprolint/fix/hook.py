"""The entry in .pre-commit-config.yaml."""

import re
import textwrap
from functools import partial

from reprolint.fix.options import Options
from reprolint.fix.plan import Plan
from reprolint.fix.templating import filled
from reprolint.readers.text import decode
from reprolint.readers.yaml_tree import read_yaml
from reprolint.support.errors import MalformedError, UnreadableError

_PATH = ".pre-commit-config.yaml"
_FIRST_ITEM = re.compile(r"(?:\A|(?<=[\r\n]))repos:[ \t]*(?:#.*)?[\r\n]+((?:[ \t]*(?:#.*)?[\r\n])*( *)-)?")
_EMPTY_LIST = re.compile(r"^repos:[ \t]*\[[ \t]*\]", re.MULTILINE)


def add(plan: Plan, options: Options) -> None:
    before = _hooks(plan.project.text(_PATH) or "")
    if plan.snapshot.origin.prefix or plan.snapshot.history is None or "reprolint" in (before or ()):
        return
    entry = filled("pre-commit", source=options.source)
    files = plan.edited(_PATH, partial(_inserted, entry))
    if before is None or not files or _hooks(decode(files[_PATH])) != ["reprolint", *before]:
        how = "Add a hook that runs `reprolint check --staged`."
        plan.leave(f"{_PATH} is left as it is, because `repos` is not a plain list in it", how)
        return
    which = "reprolint" if options.source else "the reprolint that is on the PATH"
    plan.propose(files, f"{_PATH}: runs {which} before each commit, after `pre-commit install`")


def _inserted(entry: str, text: str, end: str) -> str:
    text = _EMPTY_LIST.sub("repos:", text) if text.strip() else "repos:"
    text += end * text.endswith("repos:")
    if not (match := _FIRST_ITEM.search(text)):
        return text
    at = match.start(1) if match[1] else match.end()
    return text[:at] + textwrap.indent(entry, match[2] if match[1] else "  ").replace("\n", end) + text[at:]


def _hooks(text: str) -> list[str] | None:
    try:
        return [hook["id"].text for repository in read_yaml(text)["repos"] for hook in repository["hooks"]]
    except (MalformedError, UnreadableError):
        return None
