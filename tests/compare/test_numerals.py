"""What looks like a number in a text, and is not a quantity."""

import pandas as pd
import pytest
from matplotlib.figure import Figure

from tests.compare.pairs import differences


def test_a_colour_in_a_figure_counts(tmp_path):
    def write(path, colour):
        Figure(figsize=(1, 1), facecolor=colour).savefig(path)

    assert "#0000e0" in differences(tmp_path, "f.svg", write, "#0000e0", "#00e000")


def cell(path, text):
    table = pd.DataFrame({"a": [text]})
    {".csv": table.to_csv, ".html": table.to_html, ".parquet": table.to_parquet, ".xlsx": table.to_excel}[path.suffix](
        path
    )


@pytest.mark.parametrize("name", ["t.csv", "t.html", "t.parquet", "t.xlsx"])
@pytest.mark.parametrize(
    ("old", "new", "differs"),
    [
        ("#1e2", "#100", True),
        ("{0E0000}", "{0E0001}", True),
        ("1000e01", "100e002", True),
        ("2020-01-01 12:00:59.123456", "2020-01-01 12:00:59.123457", True),
        ("12:34:56.78900000001", "12:34:56.789", False),
        ("12:00:59.5", "12:00:59.500", False),
        ("1e5", "100000", False),
        ("1.2345e10", "12345e+06", False),
        ("#0.41", "#0.41000001", False),
    ],
)
def test_codes_and_times_of_day_get_no_allowance(tmp_path, name, old, new, differs):
    found = differences(tmp_path, name, cell, old, new)
    assert " was " in found if differs else not found
