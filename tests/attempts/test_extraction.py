import pytest

from reprolint.attempts import extraction

CELL = {"row": "shade", "column": "Estimate"}


def found(rule, text):
    data = text if isinstance(text, bytes) else text.encode()
    scores = extraction.scored({"a": rule}, {"<stdout>": {"sha256": ""}}, lambda _: data)
    return scores["gaps"].get("a") or (scores["values"]["a"]["value"], scores["values"]["a"]["excerpt"]["line"])


@pytest.mark.parametrize(
    ("rule", "text", "value", "line"),
    [
        ({"key": "fit.coef.1"}, '{"fit":\n{"coef": [1,\n0.410]}}', "0.410", 3),
        ({"key": "p.value"}, '{"p.value": [1e-5], "other": NaN}', "0.00001", 1),
        ({"key": "/a~1b/c"}, '{"a/b": {"c": 2}}'.encode("utf-16"), "2", 1),
        ({"key": "a"}, '{"a": NaN}', "NaN", 1),
        ({"pattern": r"E = (\S+)"}, "E = 6.3D-01", "0.63", 1),
        ({"pattern": r"gain: (\S+)"}, "start\r\ngain: −.41.\r\n", "-0.41", 2),
        ({"pattern": r"gain: (\S+)"}, "gain: \x1b[1m0.41***\x1b[0m", "0.41", 1),
        ({"pattern": r"^loss (\S+)", "occurrence": "last"}, "loss 3\nloss 2\n", "2", 2),
        ({"pattern": r"CI [\d.]+-([\d.]+)"}, "CI 0.2-0.4", "0.4", 1),
        ({"pattern": r"N = (\S+)", "decimal": "."}, "N = 1,234", "1234", 1),
        ({"pattern": r"N = (\S+)", "decimal": ","}, "N = 1,234", "1.234", 1),
        (CELL, '"","term","Estimate"\n"1","sun",3\n"2","shade",12.70\n', "12.70", 3),
        (CELL | {"decimal": ","}, "Table 2\n\nterm;Estimate\nshade;12,7\n".encode("utf-8-sig"), "12.7", 4),
        (CELL, "SE\tEstimate\nshade\t3\t12.7\n", "12.7", 2),
        (CELL, "| term | Estimate |\n|---|---|\n| shade | (12.7) |\n", "12.7", 3),
        (CELL, "term & Estimate \\\\ \\hline\nshade & $-12.7^{**}$ \\\\\n", "-12.7", 2),
        ({"row": "N", "column": "(1)"}, "&\\multicolumn{1}{c}{(1)}\\\\\n\\(N\\) & 74\\\\\n", "74", 2),
        ({"row": "R2", "column": "OLS"}, "& OLS\\\\\nR$^{2}$ & 0.4\\\\\n", "0.4", 2),
        (CELL, "| term | Estimate |\n|---|---|\n| **shade** | 12.7** |\n", "12.7", 3),
        (CELL, '="",="Estimate"\n="shade",="12.7**"\n', "12.7", 2),
    ],
)
def test_values(rule, text, value, line):
    assert found(rule, text) == (value, line)


@pytest.mark.parametrize(
    ("rule", "text", "reason"),
    [
        ({"key": "gain"}, '{"gains": 1}', 'did you mean "gains"'),
        ({"row": "n", "column": "(1)"}, "&\\multicolumn{1}{c}{(1)}\\\\\nN & 74\\\\\n", 'no rows with the cell "n"'),
        ({"key": "a"}, '{"a": true}', "not a number"),
        ({"key": "a"}, '{"a": 0, "a": 10}', "duplicate"),
        ({"key": "a"}, '{"a": 12,7}', "comma"),
        ({"key": "a"}, '{"a": 10, "b"', "not JSON"),
        ({"key": "a", "file": "out.json"}, "", "did not write out.json"),
        ({"pattern": r"loss (\S+)"}, "loss 3\nloss 2", "2 matches that differ"),
        ({"pattern": r"p=([\d.]+)"}, "p=1.5e-3", "longer number"),
        ({"pattern": r"(\d\.\d\d)"}, "0.6849", "longer number"),
        ({"pattern": r"([\d.]+) mm"}, "gain -12.7 mm", "longer number"),
        ({"pattern": r"b=(\d+)"}, "b=12,7", "longer number"),
        ({"pattern": r"N = (\S+)"}, "N = 1,234", "decimal mark"),
        ({"pattern": r"p (\S+)"}, "p <0.001", "not a plain number"),
        (CELL, "term,Estimate\nshade,12,7\n", "3 cells on line 2"),
        (CELL, "term,Estimate\nshade,1\nshade,2\n", "2 rows"),
        (CELL, "term,Estimate,Estimate\nshade,1,2\n", "2 columns"),
        (CELL, "term,Estimate\nshade,12 7\n", "not a plain number"),
        (CELL, "term,estimate\nshade,1\n", 'did you mean "estimate"'),
        (CELL, "term,b\nshade,1\n", "no table with the column"),
        (CELL, "term,Estimate\nsun,1\n\nterm,SE\nshade,2\n", "no rows"),
    ],
)
def test_what_could_be_misread_gives_no_value(rule, text, reason):
    assert reason in found(rule, text)


def test_a_pattern_that_never_ends_is_stopped(monkeypatch):
    monkeypatch.setattr(extraction, "PATTERN_SECONDS", 0.05)
    assert "too long" in found({"pattern": "(a+)+b"}, "a" * 80)


def test_a_pattern_that_cuts_off_a_fortran_exponent_finds_nothing():
    assert "a longer number" in found({"pattern": r"E = ([\d.]+)"}, "E = 6.3D-01")
