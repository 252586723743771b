"""What looks like a number in a text, and is not a quantity."""

import pandas as pd
import pytest
from matplotlib.figure import Figure

from reprolint.compare import compare_file
from reprolint.compare.core.judge import Options
from reprolint.compare.core.tolerance import Tolerance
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


@pytest.mark.parametrize(
    ("name", "old", "new", "differs"),
    [
        ("t.rtf", r"{\info {\creatim\yr2025\min11}} 0.4", r"{\info {\creatim\yr2026\min2}} 0.4", False),
        ("t.rtf", r"{\info {\creatim\yr2025\min11}} 0.4", r"{\info {\creatim\yr2026\min2}} 0.5", True),
        (
            "a.Rout",
            "> proc.time()\n user\n 0.3 0.1 0.4",
            "> proc.time()\n user\n 1 2 3",
            False,
        ),
        ("a.Rout", "> coef(fit)\n a b c\n 0.3 0.1 0.4", "> coef(fit)\n a b c\n 1 2 3", True),
        ("a.Rout", "> proc.time() -> t\n> x\n 0.3 0.1 0.4", "> proc.time() -> t\n> x\n 1 2 3", True),
        ("t.tex", "a & $-$0.000", "a & 0.000", False),
        ("t.tex", "a & $-$0.400", "a & 0.400", True),
        ("t.md", "| −0.4 |", "| 0.4 |", True),
        ("t.md", "| a |\n|---|\n| 1 |", "| a   |\n|-----|\n| 1   |", False),
    ],
)
def test_how_a_table_is_typeset_is_no_result(tmp_path, name, old, new, differs):
    assert bool(differences(tmp_path, name, lambda path, text: path.write_text(text, "utf-8"), old, new)) == differs


@pytest.mark.parametrize(("estimate", "status"), [("0,412", "differs"), ("0.412", "same")])
def test_beside_decimal_commas_a_point_marks_thousands(tmp_path, estimate, status):
    for name, count in (("old.csv", "12.198"), ("new.csv", "12.199")):
        (tmp_path / name).write_text(f"b;{estimate}\nN;{count}\n")
    options = Options(Tolerance(absolute=0.0011))
    assert compare_file("t.csv", tmp_path / "old.csv", tmp_path / "new.csv", options).status == status
