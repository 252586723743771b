"""What a command prints of the files that it is given, and whether every difference between two of them survives."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from reprolint.checks.verification.files import Content, Files, merged, place_of
from reprolint.checks.verification.tables import names, split, table
from reprolint.commands.model import Cause, Command
from reprolint.model.holes import HOLE


def output_of(files: Files, command: Command, stdin: Content) -> Content:
    words = () if command.name == "tee" else operands_of(command)
    places = filter(None, (place_of(command, word) for word in words))
    found = {at: held for place in places for at, held in files.within(place).items()}
    content = filtered(command, merged([*found.values(), stdin]))
    if any(word.startswith(HOLE) for word in words) and command.name not in ("echo", "printf"):
        unknown = Cause(f"which files `{command.name}` reads cannot be worked out", command.location)
        content = replace(content, partial=unknown)
    return replace(content, sums_of=tuple(found)) if command.name in names("commands", "sums") else content


def filtered(command: Command, content: Content) -> Content:
    """What is left of the content once it has been through the command."""
    if content.partial or not (content.makers or content.committed) or _keeps(command, content):
        return content
    reason = f"`{command.name}` may leave out what differs before it is compared"
    return replace(content, partial=Cause(reason, command.location))


def operands_of(command: Command) -> Sequence[str]:
    """The words that may name its files."""
    entry = table("filters").get(command.name, {})
    options = split(command.words[1:], entry.get("valued", "").split())
    has_script = entry.get("script") and not options.has("-e", "-f")
    return options.operands[1:] if has_script else options.operands


def _keeps(command: Command, content: Content) -> bool:
    if command.name in names("commands", "sums") or command.name == "tee":
        return True
    entry = table("filters").get(command.name, {})
    operands = operands_of(command)
    arguments = " ".join(word for word in command.words[1:] if word not in operands)
    forms = [*entry.get("keeps", ()), *(entry.get("keeps-sums", ()) if content.sums_of else ())]
    return any(re.fullmatch(form, arguments) for form in forms)
