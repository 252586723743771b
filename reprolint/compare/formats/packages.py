"""Files that are zip archives, member by member."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from reprolint.compare.core.files import packed_differences
from reprolint.compare.core.judge import Judge
from reprolint.compare.core.stamps import STAMP

_DATED = ("docProps/core.xml", "docProps/app.xml", "meta.xml")


def zip_differences(old: Path, new: Path, judge: Judge, only: str = "") -> Iterator[str]:
    with zipfile.ZipFile(old) as was, zipfile.ZipFile(new) as now:
        before, after = ({name for name in each.namelist() if re.match(only, name)} for each in (was, now))
        for name in sorted(before | after):
            if name in _DATED:
                judge.passed_over[STAMP] += 1
            elif name not in before or name not in after:
                yield f"{name} is {'missing' if name in before else 'new'}"
            else:
                with was.open(name) as one, now.open(name) as other:
                    yield from (f"{name}: {each}" for each in packed_differences(name, one, other, judge))
