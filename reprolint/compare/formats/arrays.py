"""NumPy's, MATLAB's and HDF5 files."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from reprolint.compare.core.judge import FormatError, Judge
from reprolint.compare.core.stamps import STAMP
from reprolint.compare.formats.times import Times
from reprolint.compare.formats.values import value_differences

# As in "days since 1970-01-01", by the conventions of netCDF.
_SINCE_AN_ORIGIN = re.compile(r"\w since +-?\d")


def numpy_differences(old: Path, new: Path, judge: Judge) -> Iterator[str]:
    def read(path: Path) -> Any:
        with path.open("rb") as file:
            loaded = np.load(file, allow_pickle=False)
            return loaded if isinstance(loaded, np.ndarray) else dict(loaded)

    return value_differences("", read(old), read(new), judge)


def matlab_differences(old: Path, new: Path, judge: Judge) -> Iterator[str]:
    import h5py
    from scipy.io import loadmat
    from scipy.sparse import issparse

    def read(path: Path) -> dict[str, Any]:
        variables = loadmat(path, appendmat=False)
        variables.pop("__header__", None)
        return {name: _sparse(value) if issparse(value) else value for name, value in variables.items()}

    judge.passed_over[STAMP] += 1
    if h5py.is_hdf5(old) and h5py.is_hdf5(new):
        return hdf5_differences(old, new, judge)
    return value_differences("", read(old), read(new), judge)


def _sparse(matrix: Any) -> dict[str, Any]:
    cells = matrix.tocoo()
    return {"shape": list(cells.shape), "rows": cells.row, "columns": cells.col, "values": cells.data}


def hdf5_differences(old: Path, new: Path, judge: Judge) -> Iterator[str]:
    import h5py

    def read(item: Any, depth: int) -> Any:
        if depth > 50:
            raise FormatError("its groups lie within one another without end")
        found = {f"@{name}": resolved(item, value) for name, value in item.attrs.items()}
        if isinstance(item, h5py.Dataset):
            if item.external or item.is_virtual:
                raise FormatError("its values lie in other files")
            values = resolved(item, item[()])
            if _SINCE_AN_ORIGIN.search(str(found.get("@units"))):
                values = Times(values)
            if labels := h5py.check_enum_dtype(item.dtype):
                found["labels"] = labels
            return {"values": values, **found} if found else values
        for name in item:
            link = item.get(name, getlink=True)
            # A link to another file is not followed.
            found[name] = read(item[name], depth + 1) if isinstance(link, h5py.HardLink) else repr(link)
        return found

    def resolved(item: Any, value: Any) -> Any:
        if isinstance(value, np.ndarray) and value.dtype.kind == "O":
            return [list(value.shape), *(resolved(item, each) for each in value.flat)]
        return (item.file[value].name if value else None) if isinstance(value, h5py.Reference) else value

    with h5py.File(old) as was, h5py.File(new) as now:
        yield from value_differences("", read(was, 0), read(now, 0), judge)
