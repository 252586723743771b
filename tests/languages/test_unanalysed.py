import pytest

from reprolint.languages import FORMATS


def read(path, text):
    return next(entry for entry in FORMATS if entry.matches(path)).read(path, text.encode())


@pytest.mark.parametrize(
    ("path", "text", "language", "size"),
    [
        ("fit.m", "(* about *)\nf[x_] := x\n", "mathematica", 1),
        ("src/Model.CPP", "/* a\n * b\n */\nint main() {}\n", "c++", 1),
        ("ants.nlogo", "to go\nend\n@#$#@#$#@\nGRAPHICS-WINDOW\n", "netlogo", 2),
        ("model.mod", "var y;\nvarexo e;\n", "dynare", 2),
    ],
)
def test_a_language_is_named_and_measured(path, text, language, size):
    (program,) = read(path, text)
    assert (program.language, program.size, program.analysed) == (language, size, False)


@pytest.mark.parametrize(("path", "text"), [("go.mod", "module study\n"), ("a.m", "% empty\n"), ("a.f", "ab\0\0cd\0e")])
def test_other_files_with_such_a_suffix_are_no_program(path, text):
    assert read(path, text) == ()


@pytest.mark.parametrize("path", ["run.sh", "query.sql", "model.stan", "paper.tex", "site.js"])
def test_what_is_no_language_of_analysis(path):
    assert not any(entry.matches(path) for entry in FORMATS)
