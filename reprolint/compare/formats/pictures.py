"""Figures: PNG and JPEG by their pixels, and SVG without its date and generated ids."""

import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from reprolint.compare.core.judge import Judge, Picture, changed
from reprolint.compare.core.lines import line_differences
from reprolint.compare.core.stamps import STAMP

_LARGEST_SHOWN = (900, 900)
_ABOUT_THE_WRITER = re.compile(r"<dc:date>[^<]*</dc:date>|<dc:title>Matplotlib v[^<]*</dc:title>")
_ID = re.compile(r"""(\bid=["']|url\(#|href=["']#)([^"')]+)""")


def pixel_differences(old: Path | IO[bytes], new: Path | IO[bytes], judge: Judge, place: str = "") -> Iterator[str]:
    import numpy as np
    from PIL import Image

    def pixels(image: Any) -> Any:
        # Pillow would clip deeper samples to eight bits.
        return np.atleast_3d(np.asarray(image if image.mode.startswith(("I", "F")) else image.convert("RGBA")))

    with Image.open(old, formats=["PNG", "JPEG"]) as was, Image.open(new, formats=["PNG", "JPEG"]) as now:
        if getattr(was, "n_frames", 1) > 1 or getattr(now, "n_frames", 1) > 1:
            yield f"{place}the bytes of the animation differ"
        elif was.size != now.size:
            yield changed(f"{place}the size", *(f"{each.width} by {each.height}" for each in (was, now)))
        elif (unequal := (pixels(was) != pixels(now)).any(axis=2)).any():
            rows, columns = np.nonzero(unequal)
            marked = np.asarray(now.convert("L").convert("RGB")) // 4 + 191
            marked[unequal] = (200, 0, 0)
            judge.pictures.append(Picture(place, "image/png", _png(was), _png(now), _png(Image.fromarray(marked))))
            corners = f"({columns.min()}, {rows.min()}) and ({columns.max()}, {rows.max()})"
            yield f"{place}{len(rows):,} pixels differ, between {corners}"


def _png(image: Any) -> bytes:
    (small := image.convert("RGBA")).thumbnail(_LARGEST_SHOWN)
    small.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def svg_differences(old: Path, new: Path, judge: Judge) -> Iterator[str]:
    judge.passed_over[STAMP] += 1
    was, now = (svg_lines(path.read_text("utf-8", "surrogateescape")) for path in (old, new))
    return line_differences(was, now, judge)


def svg_lines(text: str) -> list[str]:
    """Ids are numbered in the order in which they first appear."""
    numbers: dict[str, int] = {}
    text = _ID.sub(lambda found: f"{found[1]}id{numbers.setdefault(found[2], len(numbers))}", text)
    return _ABOUT_THE_WRITER.sub("", text).splitlines()
