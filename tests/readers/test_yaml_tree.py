import pytest

from reprolint.readers.yaml_tree import read_yaml
from reprolint.support.errors import LimitError, MalformedError


def test_scalars_stay_text_and_keep_their_lines():
    tree = read_yaml("on: push\npython: 3.10\nrun: |\n  make\nempty:\n")
    assert (tree["on"].text, tree["python"].text, bool(tree["empty"])) == ("push", "3.10", False)
    assert (tree["run"].key_line, tree["run"].line) == (3, 4)


def test_the_latest_anchor_counts_and_own_keys_outrank_merged_ones():
    tree = read_yaml("a: &x {k: 1}\nb: &x {k: 2, m: 3}\nc: {m: 4, <<: *x}\n")
    assert (tree["c"]["k"].text, tree["c"]["m"].text) == ("2", "4")


def test_a_fault_has_its_line():
    with pytest.raises(MalformedError) as raised:
        read_yaml("a: 1\nb: *missing\n")
    assert raised.value.line == 2


@pytest.mark.parametrize(
    "text",
    ["[" * 500 + "]" * 500, "a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(9))],
    ids=["nesting", "aliases"],
)
def test_limits_are_named(text):
    with pytest.raises(LimitError, match="limit"):
        read_yaml(text)
