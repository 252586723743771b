import pytest

from reprolint.facts.code import MAIN, Call, Computed, Name
from reprolint.languages import FORMATS


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (
            "a.py",
            "first()\nif __name__ == '__main__':\n  if quick:\n    yes()\n  else:\n    no()\nlast()\n",
        ),
        ("a.R", "first()\nif (sys.nframe() == 0) {\n  if (quick) yes() else no()\n}\nlast()\n"),
    ],
)
def test_a_call_keeps_the_tests_that_lead_to_it(path, text):
    (program,) = next(format for format in FORMATS if format.matches(path)).read(path, text.encode())
    guards = {call.function: call.guards for call in program.body if isinstance(call, Call)}
    assert guards["first"] == guards["last"] == ()
    assert guards["yes"] == (MAIN, Name("quick"))
    assert guards["no"] == (MAIN, Computed((Name("quick"),), "not"))
