"""Tables in Parquet and Feather, with what pandas keeps of them in the metadata."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from pyarrow import feather, parquet

from reprolint.compare.core.judge import Judge
from reprolint.compare.formats.tables import Column, column_differences
from reprolint.compare.formats.values import value_differences

_UNNAMED_INDEX = "(index)"


def differences(old: Path, new: Path, judge: Judge) -> Iterator[str]:
    was, now = _read(old), _read(new)
    yield from column_differences(_columns(was), _columns(now), judge)
    yield from value_differences("", _labels(was), _labels(now), judge)


def _read(path: Path) -> Any:
    with path.open("rb") as file:
        is_parquet = file.read(4) == b"PAR1"
    return parquet.ParquetFile(path).read() if is_parquet else feather.read_table(path)


def _columns(table: Any) -> list[Column]:
    """The index comes last, whether it is stored as columns or only described as a range."""
    described = table.schema.pandas_metadata or {}
    levels = described.get("index_columns", [])
    names = {each.get("field_name"): each["name"] for each in described.get("columns", [])}
    columns = []
    for field, column in zip(table.schema, table.columns, strict=True):
        name = _index_name(names.get(field.name)) if field.name in levels else field.name
        columns.append(Column(name, _values(column), ", ".join([*_extensions(field), *_order(column)])))
    for level in levels:
        # pandas drops a range that no longer fits, as after another program took rows out.
        if isinstance(level, dict) and len(steps := range(level["start"], level["stop"], level["step"])) == len(table):
            columns.append(Column(_index_name(level["name"]), np.arange(steps.start, steps.stop, steps.step)))
    return columns[:-1] if len(levels) == 1 and columns and _only_counts_rows(columns[-1]) else columns


def _index_name(name: Any) -> str:
    return _UNNAMED_INDEX if name is None else str(name)


def _only_counts_rows(column: Column) -> bool:
    is_plain = column.name == _UNNAMED_INDEX and not column.meaning
    return is_plain and np.array_equal(column.values, np.arange(len(column.values)))


def _values(column: Any) -> Any:
    if not column.null_count and (pa.types.is_floating(column.type) or pa.types.is_integer(column.type)):
        return column.to_numpy()
    return np.fromiter(column.to_pylist(), object, len(column))


def _extensions(field: Any) -> Iterator[str]:
    """Such as the frequency of periods. Arrow leaves them in the metadata unless pandas has registered their type."""
    kind, metadata = field.type, field.metadata or {}
    if isinstance(kind, pa.ExtensionType):
        yield _extension(kind.extension_name, kind.__arrow_ext_serialize__())
    elif isinstance(kind, pa.BaseExtensionType):
        yield str(kind)
    elif name := metadata.get(b"ARROW:extension:name"):
        yield _extension(name.decode(), metadata.get(b"ARROW:extension:metadata", b""))
    kind = getattr(kind, "storage_type", kind)
    if pa.types.is_dictionary(kind):
        yield from _extensions(pa.field("", kind.value_type))
    for at in range(kind.num_fields):
        yield from _extensions(kind.field(at))


def _extension(name: str, parameters: bytes) -> str:
    if name == "pandas.interval":
        # The width of the numbers at its ends is no part of the result.
        return f"{name} closed {json.loads(parameters)['closed']}"
    return f"{name} {parameters.decode(errors='backslashreplace')}"


def _order(column: Any) -> Iterator[str]:
    if pa.types.is_dictionary(column.type) and column.type.ordered:
        categories = (str(each) for chunk in column.chunks for each in chunk.dictionary.to_pylist())
        yield " < ".join(dict.fromkeys(categories))


def _labels(table: Any) -> dict[str, Any]:
    described = table.schema.pandas_metadata or {}
    # Older versions of pandas keep a frame's attrs only under a key of their own.
    attributes = described.get("attributes") or json.loads((table.schema.metadata or {}).get(b"PANDAS_ATTRS", "{}"))
    levels = enumerate(described.get("column_indexes", []))
    return {"attrs": attributes, "columns.names": {at: each["name"] for at, each in levels if each["name"] is not None}}
