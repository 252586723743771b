"""The formats that take more than Python's own library to read, or that are compared by what a reader sees."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from pathlib import Path

from reprolint.compare.core.judge import FormatError, Judge

_READERS = {
    "arrays:numpy_differences": ".npy .npz",
    "arrays:matlab_differences": ".mat",
    "arrays:hdf5_differences": ".h5 .hdf5 .hdf",
    "r_objects:differences": ".rds .rda .rdata",
    "arrow:differences": ".parquet .feather .arrow",
    "stata:differences": ".dta",
    "sqlite:differences": ".sqlite .sqlite3 .db .db3",
    "workbooks:differences": ".xlsx .xlsm",
    "packages:zip_differences": ".docx .pptx .zip .ods .odt",
    "pictures:pixel_differences": ".png .jpg .jpeg",
    "pictures:svg_differences": ".svg",
    "pdf:differences": ".pdf",
    "notebooks:differences": ".ipynb",
}


def _differences(reader: str, old: Path, new: Path, judge: Judge) -> Iterator[str]:
    module, function = reader.split(":")
    try:
        yield from getattr(import_module(f"{__name__}.{module}"), function)(old, new, judge)
    except ImportError:
        raise FormatError("to compare it by its values, run `pip install 'reprolint-ladder[compare]'`") from None
    except FormatError:
        raise
    except Exception as error:
        # Each library has errors of its own.
        raise FormatError(f"it cannot be read as what its name says ({str(error)[:100]})") from None


FORMATS: dict[str, Callable[[Path, Path, Judge], Iterator[str]]] = {
    suffix: partial(_differences, reader) for reader, suffixes in _READERS.items() for suffix in suffixes.split()
}
