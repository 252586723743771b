import json
import tracemalloc

import pytest

from reprolint.languages.notebook import read
from reprolint.support.errors import MalformedError, UnreadableError
from tests.support import notebook


def programs(text):
    return read("a.ipynb", text.encode())


def line_of(text, words):
    return text[: text.index(words)].count("\n") + 1


def located(program):
    return [(need.name, program.at(need.line).line, program.at(need.line).cell) for need in program.needs]


def test_facts_have_their_json_line_and_cell():
    document = json.loads(notebook("x = 1\nimport a", "import b"))
    document["cells"].insert(1, {"cell_type": "markdown", "source": ["import c"]})
    text = json.dumps(document, indent=1)
    (program,) = programs(text)
    assert located(program) == [("a", line_of(text, "import a"), 1), ("b", line_of(text, "import b"), 3)]
    assert (program.kind, [cell.execution_count for cell in program.cells]) == ("notebook", [1, 2])


def test_minified_json_keeps_cells_apart():
    (program,) = programs(json.dumps(json.loads(notebook("import a\nimport b", "import c"))))
    assert located(program) == [("a", 1, 1), ("b", 1, 1), ("c", 1, 2)]


def test_format_3_with_source_as_text():
    cell = {"cell_type": "code", "input": "print 1\nimport a", "prompt_number": 4}
    text = json.dumps({"worksheets": [{"cells": [cell]}], "nbformat": 3}, indent=1)
    (program,) = programs(text)
    assert (located(program), program.cells[0].execution_count) == ([("a", line_of(text, "import a"), 1)], 4)


@pytest.mark.parametrize(
    ("metadata", "language"),
    [
        ({"kernelspec": {"language": "R"}}, "r"),
        ({"kernelspec": {"name": "ir"}}, "r"),
        ({"language_info": {"name": "julia"}, "kernelspec": {"name": "python3"}}, "julia"),
        ({"kernelspec": {"name": "my-env"}}, "python"),
        (None, "python"),
    ],
)
def test_the_kernel_gives_the_language(metadata, language):
    text = json.dumps(json.loads(notebook("x")) | {"metadata": metadata})
    assert [program.language for program in programs(text)] == [language]


def test_cell_magics():
    text = notebook(
        "%%capture out\n%%time\nimport a",
        "%%bash\npip install b\n",
        "%%R -i x\nlibrary(lme4)",
        "%%sql\nimport d",
        "%%writefile notes.txt\nimport e",
        "%%script false\nimport f",
    )
    python, r = programs(text)
    assert located(python) == [("a", line_of(text, "import a"), 1)]
    assert located(r) == [("lme4", line_of(text, "library"), 3)]
    assert [(line.text, line.line) for line in python.shell] == [("pip install b", line_of(text, "pip install"))]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_encodings_and_line_ends(encoding, end):
    text = notebook("# here\nimport a").replace("here", "é")
    assert read("a.ipynb", text.replace("\n", end).encode(encoding)) == programs(text)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"outputs": []', '"outputs": [}', "not valid JSON"),
        ('"outputs": []', '"outputs": oops', "not valid JSON"),
        ('"import a"', '"import \\a"', "not valid JSON"),
        ('   "outputs"', '<<<<<<< HEAD\n   "outputs"', "merge conflict"),
    ],
)
def test_a_broken_notebook_is_malformed_at_its_line(old, new, message):
    text = notebook("import a")
    with pytest.raises(MalformedError, match=message) as raised:
        programs(text.replace(old, new))
    assert raised.value.line == line_of(text, old)


def test_every_truncation_is_malformed():
    text = notebook("import a")
    for end in range(len(text)):
        with pytest.raises(MalformedError):
            programs(text[:end])


def test_other_contents():
    assert programs(notebook()) == ()
    with pytest.raises(MalformedError, match="no list of cells"):
        programs("[1]")
    with pytest.raises(UnreadableError, match="LFS"):
        programs("version https://git-lfs.github.com/spec/v1\n")


def test_outputs_are_never_built():
    data = notebook("import a").replace("[]", json.dumps([{"text": ["a line 🙂\n"] * 100_000}])).encode()
    programs(notebook("import a"))
    tracemalloc.start()
    (program,) = read("a.ipynb", data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert program.needs[0].name == "a"
    assert peak < len(data) / 10
