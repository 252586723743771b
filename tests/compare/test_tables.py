"""What Parquet, Feather and Stata's files say of their values outside the cells."""

import subprocess
import sys

import pandas as pd
import pyarrow as pa
import pytest
from pyarrow import parquet

from tests.compare.pairs import differences


def frame(index=None, **columns):
    return pd.DataFrame(columns or {"gdp": [1.5, 2.5]}, index=index)


def arrow(path, table):
    getattr(table, f"to_{path.suffix[1:]}")(path)


def periods(frequency):
    return pd.PeriodIndex.from_ordinals([0, 1], freq=frequency)


def intervals(closed, ends=(0, 1, 2)):
    return pd.IntervalIndex.from_breaks(ends, closed=closed)


def with_attrs(**attrs):
    table = frame()
    table.attrs = attrs
    return table


def ranked(*order):
    return frame(a=pd.Categorical(["low", "high"], order, ordered=True))


NOON = pd.to_datetime(["2020-01-01 12:00"], utc=True)
CHANGES = {
    "range": (*(frame(pd.RangeIndex(year, year + 2, name="year")) for year in (2000, 2010)), "column year, row 1"),
    "step": (frame(pd.RangeIndex(0, 4, 2)), frame(pd.RangeIndex(0, 6, 3)), "column (index), row 2"),
    "shifted": (frame(), frame(pd.RangeIndex(1, 3)), "the list of columns"),
    "name": (*(frame(pd.RangeIndex(2, name=name)) for name in ("lag", "lead")), "the list of columns"),
    "period": (frame(periods("M")), frame(periods("Q")), "the type of column (index)"),
    "interval": (frame(a=intervals("left")), frame(a=intervals("right")), "the type of column a"),
    "order": (ranked("low", "high"), ranked("high", "low"), "low < high"),
    "zone": (frame(t=NOON), frame(t=NOON.tz_convert("Asia/Tokyo")), "column t, row 1"),
    "nanosecond": (frame(t=NOON + pd.Timedelta(1)), frame(t=NOON + pd.Timedelta(2)), "column t, row 1"),
    "heading": (frame().rename_axis(columns="men"), frame().rename_axis(columns="women"), "columns.names"),
    "attrs": (with_attrs(n=10), with_attrs(n=11), "attrs/n"),
}


@pytest.mark.parametrize("name", ["t.parquet", "t.feather"])
@pytest.mark.parametrize("change", CHANGES)
def test_a_change_in_the_metadata_differs(tmp_path, name, change):
    old, new, place = CHANGES[change]
    assert place in differences(tmp_path, name, arrow, old, new)


@pytest.mark.parametrize(
    ("table", "ways"),
    [
        (frame(), (None, False)),
        (frame(), (None, True)),
        (frame(pd.RangeIndex(2000, 2002, name="year")), (None, True)),
        (frame(pd.RangeIndex(5, 7)), (None, True)),
    ],
)
def test_how_an_index_is_stored_does_not_count(tmp_path, table, ways):
    assert not differences(tmp_path, "t.parquet", lambda path, way: table.to_parquet(path, index=way), *ways)


def test_another_writer_and_another_width_do_not_count(tmp_path):
    tables = pa.Table.from_pandas(frame()), pa.table({"gdp": pa.array([1.5, 2.5], pa.float32())})
    assert not differences(tmp_path, "t.parquet", lambda path, table: parquet.write_table(table, path), *tables)
    old, new = (frame(a=intervals("left", ends)) for ends in ([0, 1, 2], [0.0, 1.0, 2.0]))
    assert not differences(tmp_path, "t.parquet", arrow, old, new)


def test_types_count_where_pandas_has_not_registered_them(tmp_path):
    """Writing registers them, so the comparison needs a process of its own."""
    for side, frequency, right in (("old", "M", True), ("new", "Q", False)):
        (folder := tmp_path / side).mkdir()
        frame(periods(frequency)).to_parquet(folder / "periods.parquet")
        frame(periods("M")).to_parquet(folder / "same.parquet", compression="gzip" if right else None)
        frame(a=pd.cut([0.5, 1.5], [0, 1, 2], right=right)).to_feather(folder / "bins.feather")
    command = [sys.executable, "-m", "reprolint", "compare", tmp_path / "old", tmp_path / "new"]
    printed = subprocess.run(command, capture_output=True, text=True).stdout
    assert "periods.parquet: the type of column (index)" in printed
    assert "bins.feather: the type of column a" in printed
    assert "1 of 3" in printed


def test_the_unit_of_a_stata_date_counts(tmp_path):
    def write(path, variant):
        frame(a=pd.to_datetime([variant[0]])).to_stata(path, convert_dates={"a": variant[1]})

    found = differences(tmp_path, "t.dta", write, ("1960-01-06", "td"), ("1960-06-01", "tm"))
    assert found == 'the type of column a was "%td" and is "%tm"'


def formatted(path, variant):
    """pandas cannot choose a format, so its own is replaced in the field that holds it."""
    value, display_format = variant
    frame(a=[value]).to_stata(path, write_index=False)
    path.write_bytes(path.read_bytes().replace(b"%10.0g".ljust(20, b"\0"), display_format.encode().ljust(20, b"\0")))


@pytest.mark.parametrize(
    ("old", "new", "differs"),
    [
        ((1.9e12 + 0.5, "%tc"), (1.9e12 + 1000.5, "%tc"), True),
        ((5.0, "%td"), (5.0, "%9.0g"), True),
        ((5.0, "%tc"), (5.0, "%tC"), True),
        ((5.0, "%td"), (5.0, "%-tdDD/NN/CCYY"), False),
        ((5.0, "%td"), (5.0, "%dD_m_Y"), False),
        ((2020.0, "%ty"), (2020.0, "%9.0g"), False),
        ((0.25, "%9.2f"), (0.25, "%12.4fc"), False),
    ],
)
def test_of_a_stata_format_only_the_unit_counts(tmp_path, old, new, differs):
    found = differences(tmp_path, "t.dta", formatted, old, new)
    assert "column a" in found if differs else not found


def test_which_stata_labels_a_variable_has_counts(tmp_path):
    def write(path, attached):
        frame(aa=[1], bb=[1]).to_stata(path, version=118, value_labels={"aa": {1: "yes"}, "bb": {1: "no"}})
        head, tag, rest = path.read_bytes().partition(b"<value_label_names>")
        path.write_bytes(head + tag + rest.replace(b"aa", attached, 1))

    assert "labels/attached/aa" in differences(tmp_path, "t.dta", write, b"aa", b"bb")
