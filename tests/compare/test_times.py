"""A point in time gets no share of its size as an allowance, and counts with its unit."""

import h5py
import numpy as np
import pytest

from tests.compare.pairs import differences, run_r

NEW_YEAR = "as.POSIXct('2020-01-01', tz = 'UTC')"


def rds(path, expression):
    run_r(f"saveRDS({expression}, '{path}')")


@pytest.mark.parametrize(
    ("template", "old", "new"),
    [
        (f"data.frame(t = {NEW_YEAR} + c(NA, %s))", 0.5, 1200.5),
        (f"{NEW_YEAR} + %s", 0.5, 0.500001),
        ("as.Date('2020-01-01') + %s", 0.5, 0.51),
        ("structure(1, index = structure(1577836800 + %s, tclass = c('POSIXct', 'POSIXt')))", 0.5, 60.5),
        ("ts(1:3, start = c(2020, %s), frequency = 8760)", 2, 3),
        ("structure(%s * 2^-1074, class = 'integer64')", 123456789, 123456790),
    ],
)
def test_times_in_r_differ(tmp_path, template, old, new):
    assert " was " in differences(tmp_path, "t.rds", rds, template % old, template % new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (f"{NEW_YEAR} + 0.5", f"{NEW_YEAR} + 0.5 + 2^-22"),
        (".Date(c(NA, 18262))", ".Date(c(NA, 18262L))"),
        ("as.difftime(1.5, units = 'days')", "as.difftime(1.5 + 1e-9, units = 'days')"),
        (f"data.frame(t = {NEW_YEAR}, b = 0.41)", f"data.frame(t = {NEW_YEAR}, b = 0.41 + 1e-9)"),
    ],
)
def test_rounding_in_r_is_allowed(tmp_path, old, new):
    assert not differences(tmp_path, "t.rds", rds, old, new)


@pytest.mark.parametrize(("units", "differs"), [("seconds since 1970-01-01", True), ("metres", False)])
@pytest.mark.parametrize("stored", [str, np.bytes_])
def test_hdf5_tells_times_by_their_units(tmp_path, units, differs, stored):
    def write(path, value):
        with h5py.File(path, "w") as file:
            file.create_dataset("t", data=[value]).attrs["units"] = stored(units)

    assert ("t/values[0]" in differences(tmp_path, "t.h5", write, 1577836800.5, 1577838000.5)) is differs


def test_the_labels_of_an_hdf5_enumeration_count(tmp_path):
    def write(path, labels):
        with h5py.File(path, "w") as file:
            file.create_dataset("month", data=[0, 1], dtype=h5py.enum_dtype(labels))

    assert "month/labels" in differences(tmp_path, "t.h5", write, {"May": 0, "June": 1}, {"May": 1, "June": 0})


@pytest.mark.parametrize(
    ("old", "new", "differs"),
    [
        (np.array([5], "m8[M]"), np.array([5], "m8[Y]"), True),
        (np.array([5], "M8[ns]"), np.array([5]), True),
        (np.array(["2020-01-01", "NaT"], "M8[D]"), np.array(["2020-01-01", "NaT"], "M8[ns]"), False),
    ],
)
def test_numpy_times_count_with_their_unit(tmp_path, old, new, differs):
    assert differences(tmp_path, "t.npy", np.save, old, new)[:3] == "[0]" * differs
