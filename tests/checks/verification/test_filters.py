"""Comparisons in the filter of a comprehension."""

import pytest

from tests.support import statuses

WORKFLOW = """
on: push
jobs:
  verify:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: python fit.py
      - run: python tests/compare.py
"""


@pytest.mark.parametrize(
    ("test", "ending", "counts"),
    [
        ("not SAME", "if found:\n    sys.exit(f'differ: {found}')", True),
        ("not SAME", "assert not found", True),
        ("not SAME", "assert len(found) == 0", True),
        ("not SAME", "assert found", False),
        ("not SAME", "print(found)", False),
        ("SAME", "assert found", False),
    ],
)
def test_a_list_of_differences_must_be_empty(audited, test, ending, counts):
    test = test.replace("SAME", "filecmp.cmp(f'expected/{name}', f'results/{name}')")
    names = "names = ['table.csv', 'other.csv']"
    files = {
        ".github/workflows/verify.yml": WORKFLOW,
        "fit.py": "for name in ('table', 'other'):\n    open(f'results/{name}.csv', 'w').write('1')\n",
        "expected/table.csv": "1",
        "expected/other.csv": "1",
        "tests/compare.py": f"import filecmp, sys\n{names}\nfound = [name for name in names if {test}]\n{ending}\n",
    }
    assert (statuses(audited(files), "compares", "can-fail") == ["pass", "pass"]) == counts
