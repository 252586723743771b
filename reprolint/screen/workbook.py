"""An editor's list in an Excel workbook."""

import csv
import io
from typing import Any

from reprolint.support.errors import MalformedError

_OTHERWISE = 'in the spreadsheet choose Save As and "CSV UTF-8", and give that file'


def as_csv(data: bytes) -> bytes:
    """The sheet that was open when it was saved, as Save As would write it."""
    try:
        import openpyxl
    except ImportError:
        raise MalformedError(f"is a workbook; install reprolint's extra `editors`, or {_OTHERWISE}") from None
    try:
        rows = list(openpyxl.load_workbook(io.BytesIO(data), data_only=True).active.iter_rows())
    except Exception:
        # A damaged file makes openpyxl raise errors of any kind.
        raise MalformedError(f"is a workbook that cannot be read; {_OTHERWISE}") from None
    text = io.StringIO()
    csv.writer(text).writerows(map(_shown, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _shown(cell: Any) -> str:
    is_padded = type(cell.value) is int and set(cell.number_format) == {"0"}
    text = "" if cell.value is None else str(cell.value).removesuffix(" 00:00:00")
    return text.zfill(len(cell.number_format)) if is_padded else text
