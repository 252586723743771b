"""A plan as a patch for `git apply`, and on disk."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from difflib import diff_bytes, unified_diff
from pathlib import Path, PurePosixPath

from reprolint.fix.plan import Plan
from reprolint.support.errors import UsageError
from reprolint.support.signals import uninterrupted
from reprolint.support.writing import DRAFTS, drafted

_LINE = re.compile(rb"[^\n]*\n|[^\n]+")


def as_patch(plan: Plan) -> bytes:
    """Its paths start at the repository's root, which is where git looks for them from any folder."""
    prefix = plan.snapshot.origin.prefix
    return b"".join(
        line for path, new in plan.files.items() for line in _file_patch(prefix + path, plan.originals[path], new)
    )


def is_ours(text: str) -> bool:
    """Git's own patches have an `index` line for each file."""
    return bool(re.match(r"diff --git .*\n(new file mode 100644\n)?--- ", text)) and "\nindex " not in text


def _file_patch(path: str, old: bytes | None, new: bytes) -> Iterator[bytes]:
    before, after = _quoted(f"a/{path}"), _quoted(f"b/{path}")
    yield b"diff --git %s %s\n" % (before, after)
    if old is None:
        yield b"new file mode 100644\n"
    lines = _LINE.findall(old or b""), _LINE.findall(new)
    for line in diff_bytes(unified_diff, *lines, b"/dev/null" if old is None else before, after):
        yield line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"


def _quoted(path: str) -> bytes:
    escaped = re.sub(rb"[^\w./+-]", lambda match: b"\\%03o" % match[0][0], name := os.fsencode(path))
    return name if escaped == name else b'"%s"' % escaped


def write(plan: Plan) -> None:
    """Every file or none. All are written beside their places first, and then moved in. Raises UsageError."""
    path = ""
    try:
        with uninterrupted(), ExitStack() as undo, ExitStack() as litter:
            for path in plan.snapshot.entries:
                if PurePosixPath(path).match(DRAFTS) and plan.snapshot.entries[path].state != "committed":
                    (plan.root / path).unlink(missing_ok=True)
            staged = {}
            for path, data in plan.files.items():
                target, old = plan.root / path, plan.originals[path]
                if plan.obstacle(path) or (old is not None and target.read_bytes() != old):
                    raise UsageError(f"{path} changed while the fixes were worked out, so nothing was written.")
                for folder in reversed([folder for folder in target.parents if not folder.exists()]):
                    folder.mkdir()
                    undo.callback(_remove_folder, folder)
                staged[path] = _beside(target, data, litter), None if old is None else _beside(target, old, litter)
            with ExitStack() as moves:
                for path in plan.order:
                    fresh, spare = staged[path]
                    target = fresh.replace(plan.root / path)
                    moves.callback(_put_back, target, spare)
                moves.pop_all()
            undo.pop_all()
    except OSError as error:
        raise UsageError(f"{path} cannot be written ({error.strerror}), so nothing was changed.") from None


def _beside(target: Path, data: bytes, litter: ExitStack) -> Path:
    path = litter.enter_context(drafted(target.parent, [data]))
    if target.exists():
        shutil.copymode(target, path)
    return path


def _put_back(target: Path, spare: Path | None) -> None:
    if spare:
        spare.replace(target)
    else:
        target.unlink()


def _remove_folder(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
