"""What a sheet says counts, and how it looks does not."""

from datetime import date

import pytest
from openpyxl import Workbook
from openpyxl.formatting.rule import Rule
from openpyxl.styles import Font
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.styles.numbers import BUILTIN_FORMATS, NumberFormat
from openpyxl.worksheet.formula import ArrayFormula

from tests.compare.pairs import differences


def edited(folder, edit, old, new):
    def write(path, variant):
        book = Workbook()
        edit(book.active, variant)
        book.save(path)

    return differences(folder, "t.xlsx", write, old, new)


def reformatted(folder, value, old, new):
    def edit(sheet, number_format):
        sheet.cell(1, 1, value).number_format = number_format

    return edited(folder, edit, old, new)


@pytest.mark.parametrize(
    ("value", "old", "new"),
    [
        (0.25, '0.00"***"', "0.00"),
        (0.25, r"0.00\*\*", r"0.00\*"),
        (0.25, "(0.00)", "0.00"),
        (0.25, '0.00" mg"', '0.00" kg"'),
        (0.25, "[$€-407]0.00", "[$£-809]0.00"),
        (-0.25, '0.00;-0.00"*"', "0.00;-0.00"),
        (0, '0;-0;"n/a"', "0"),
        (0.03, '[<0.05]0.00"*";0.00', '[<0.01]0.00"*";0.00'),
        ("0.25", '@"*"', "@"),
        ("=1/4", '0.00"*"', "0.00"),
    ],
)
def test_what_a_number_format_adds_counts(tmp_path, value, old, new):
    assert "the number format of cell A1" in reformatted(tmp_path, value, old, new)


@pytest.mark.parametrize(
    ("value", "old", "new"),
    [
        (0.25, "General", "0.0000"),
        (0.25, "0.00", "0.0%"),
        (0.25, "0.00", "+0.00;-0.00"),
        (0.25, '0.00"**"', r"0.000\ \*\*"),
        (0.25, '0.00;-0.00"*"', "0.00"),
        (0.25, '[<0.05]0.00"*";0.00', "0.00"),
        (1234.5, "#,##0.00", "0.00E+00"),
        (-0.25, "0.00", "0.00_);[Red](0.00)"),
        (-0.25, "(0.00)", "(0.00);(-0.00)"),
        (0, "0", BUILTIN_FORMATS[43]),
        ("text", '0.00"*"', "@"),
        (None, '0.00"*"', "0.00"),
        ("=1/4", "0.00", "0.000;[Red]-0.000"),
        (date(2020, 1, 2), "yyyy-mm-dd", 'd" of "mmmm yyyy'),
    ],
)
def test_how_a_value_is_laid_out_does_not_count(tmp_path, value, old, new):
    assert not reformatted(tmp_path, value, old, new)


def test_fonts_widths_and_empty_merged_cells_do_not_count(tmp_path):
    def edit(sheet, size):
        sheet.cell(1, 1, 0.25).font = Font(size=size)
        sheet.column_dimensions["A"].width = size
        sheet.merge_cells(f"B2:B{size}")

    assert not edited(tmp_path, edit, 10, 14)


@pytest.mark.parametrize("span", ["A1:C1", "A1"])
def test_the_columns_under_a_heading_count(tmp_path, span):
    def edit(sheet, merged):
        sheet.append(["Men"])
        sheet.append([1, 2, 3])
        sheet.merge_cells(merged)

    assert edited(tmp_path, edit, "A1:B1", span) == f'sheet Sheet, the span of cell A1 was "A1:B1" and is "{span}"'


@pytest.mark.parametrize(("number_format", "differs"), [('0.00"*"', True), ("0.000", False)])
def test_a_conditional_format_counts_if_it_adds_something(tmp_path, number_format, differs):
    def edit(sheet, level):
        sheet.append([0.03])
        style = DifferentialStyle(font=Font(bold=True), numFmt=NumberFormat(200, number_format))
        sheet.conditional_formatting.add("A1", Rule("cellIs", operator="lessThan", formula=[level], dxf=style))

    found = edited(tmp_path, edit, "0.05", "0.01")
    assert "a conditional format" in found if differs else not found


def test_an_array_formula_counts(tmp_path):
    def edit(sheet, formula):
        sheet["A1"] = ArrayFormula("A1:A2", formula)

    assert "cell A1" in edited(tmp_path, edit, "=B1:B2*2", "=B1:B2*3")
