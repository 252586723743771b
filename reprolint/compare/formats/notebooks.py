"""Notebooks by their outputs, without the ids, counts and timings of cells."""

import io
import json
import re
from base64 import b64decode
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any

from reprolint.compare.core.judge import Judge, changed
from reprolint.compare.core.lines import line_differences
from reprolint.compare.formats.pictures import pixel_differences, svg_lines

_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]{6,}>")
_TIMING = re.compile(r"(?m)^(CPU times: |Wall time: ).*")


def differences(old: Path, new: Path, judge: Judge) -> Iterator[str]:
    was, now = (json.loads(path.read_bytes())["cells"] for path in (old, new))
    if len(was) != len(now):
        yield changed("the number of cells", len(was), len(now))
        return
    for number, cells in enumerate(zip(was, now, strict=True), 1):
        for before, after in zip_longest(*map(_shown, cells), fillvalue=(None, "")):
            if before[0] != after[0]:
                yield changed(f"cell {number}: an output", before[0], after[0])
                break
            if before != after:
                yield from _in_output(f"cell {number}: ", before[0] or "", before[1], after[1], judge)


def _shown(cell: dict[str, Any]) -> list[tuple[str | None, str]]:
    """Each by its kind. What was printed comes in pieces whose ends differ from run to run."""
    found: list[tuple[str | None, str]] = []
    printed: dict[str, str] = {}
    for output in cell.get("outputs", ()):
        if output["output_type"] == "stream":
            printed[output["name"]] = printed.get(output["name"], "") + "".join(output["text"])
        elif output["output_type"] == "error":
            found.append(("error", f"{output['ename']}: {output['evalue']}"))
        else:
            for kind, data in sorted(output.get("data", {}).items()):
                found.append((kind, json.dumps(data, indent=1) if kind.endswith("json") else "".join(data)))
    return [*sorted(printed.items()), *found]


def _in_output(place: str, kind: str, old: str, new: str, judge: Judge) -> Iterator[str]:
    if kind in ("image/png", "image/jpeg"):
        return pixel_differences(io.BytesIO(b64decode(old)), io.BytesIO(b64decode(new)), judge, place)
    texts = (_TIMING.sub(r"\1", _ADDRESS.sub(">", text)) for text in (old, new))
    was, now = (svg_lines(text) if "svg" in kind else text.splitlines() for text in texts)
    return (place + each for each in line_differences(was, now, judge))
