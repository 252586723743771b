"""Each format as its real library writes it: twice alike, once within the tolerance, and once with another value."""

import json
import sys
from datetime import datetime

import pytest

from reprolint.compare import compare_file
from tests.compare.pairs import run_r


def table(value):
    import pandas as pd

    return pd.DataFrame({"name": ["a", "b"], "n": [1, 2], "b": [float("nan"), value]})


def workbook(path, value, year):
    import pandas as pd

    with pd.ExcelWriter(path) as writer:
        table(value).to_excel(writer, index=False)
        writer.book.properties.created = datetime(year, 1, 1)


def figure(path, value, year):
    from matplotlib.figure import Figure

    (drawn := Figure(figsize=(2, 2))).add_subplot(ylim=(0, 1)).plot([0, round(value, 3)], marker="o")
    dated = {".pdf": {"CreationDate": datetime(year, 1, 1)}, ".svg": {"Date": str(year)}, ".png": {"Title": str(year)}}
    drawn.savefig(path, metadata=dated[path.suffix])


def matlab(path, value, _):
    from scipy.io import savemat

    savemat(path, {"fit": {"b": [0.1, value], "name": "a"}})


def hdf5(path, value, year):
    import h5py

    with h5py.File(path, "w") as file:
        file.create_dataset("fit/b", data=[0.1, value], track_times=bool(year % 2)).attrs["unit"] = "mm"


def arrays(path, value, _):
    import numpy as np

    np.save(path, [[0.1, value]]) if path.suffix == ".npy" else np.savez_compressed(path, b=[0.1, value])


def notebook(path, value, year):
    outputs = [{"output_type": "stream", "name": "stdout", "text": [f"b = {value}\n", f"<Axes at 0x7f00{year}>"]}]
    path.write_text(json.dumps({"cells": [{"id": str(year), "execution_count": year, "outputs": outputs}]}))


def by_r(path, value, year):
    saving = "saveRDS(fit, file" if path.suffix == ".rds" else "save(fit, file"
    fit = f"list(t = data.frame(g = factor(1:2), b = c(NA, {value!r})), f = y ~ x)"
    code = f"fit <- {fit}; {saving} = '{path}', compress = '{'xz' if year % 2 else 'gzip'}')"
    run_r(code)


WRITERS = {
    "t.xlsx": (workbook, "cell C3"),
    "t.parquet": (lambda path, value, _: table(value).to_parquet(path), "column b, row 2"),
    "t.feather": (lambda path, value, _: table(value).to_feather(path), "column b, row 2"),
    "t.dta": (
        lambda path, value, year: table(value).to_stata(path, time_stamp=datetime(year, 1, 1)),
        "column b, row 2",
    ),
    "a.npy": (arrays, "[0, 1]"),
    "a.npz": (arrays, "b[1]"),
    "a.mat": (matlab, "fit/b"),
    "a.h5": (hdf5, "fit/b"),
    "a.rds": (by_r, "/b[1]"),
    "a.RData": (by_r, "/b[1]"),
    "f.png": (figure, "pixels differ"),
    "f.svg": (figure, "line "),
    "f.pdf": (figure, "page 1"),
    "n.ipynb": (notebook, "cell 1"),
}


@pytest.mark.parametrize("name", WRITERS)
def test_only_a_changed_result_differs(tmp_path, name):
    writer, place = WRITERS[name]
    paths = [tmp_path / f"{number}{name}" for number in range(4)]
    for year, (path, value) in enumerate(zip(paths, (0.41, 0.41, 0.41 + 1e-12, 0.44), strict=True), 2020):
        writer(path, value, year)
    *same, other = (compare_file(name, paths[0], path) for path in paths[1:])
    assert [each.differences for each in same] == [(), ()]
    assert other.status == "differs"
    assert place in other.differences[0]


def test_a_pickle_inside_an_array_is_not_loaded(tmp_path):
    import numpy as np

    for number in (1, 2):
        np.save(tmp_path / f"{number}.npy", np.array([{"a": number}]))
    assert "the bytes differ" in compare_file("a.npy", tmp_path / "1.npy", tmp_path / "2.npy").differences[0]


def test_without_the_extra_a_file_fails_with_the_install_line(tmp_path, monkeypatch):
    for number in (1, 2):
        hdf5(tmp_path / f"{number}.h5", 0.41 + number * 1e-12, number)
    monkeypatch.setitem(sys.modules, "h5py", None)
    assert "reprolint-ladder[compare]" in compare_file("a.h5", tmp_path / "1.h5", tmp_path / "2.h5").differences[0]
