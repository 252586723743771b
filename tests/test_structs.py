import pytest
from msgspec import Struct

from reprolint.remote.comments import Conversation
from reprolint.remote.forges import Server
from reprolint.screen.model import Submission
from reprolint.snapshot.fetching import Fetcher
from reprolint.support.structs import compared_without, shown_without


@compared_without("note")
class Point(Struct, frozen=True):
    x: int
    note: str = ""


def test_a_field_that_is_not_compared_does_not_matter():
    assert len({Point(1, "a"), Point(1, "b"), Point(2, "a")}) == 2
    assert (Point(1, "a") != Point(1, "b"), Point(1) != Point(2), Point(1) != 1) == (False, True, True)


def test_a_misspelt_field_is_refused():
    with pytest.raises(TypeError, match="no field tokn"):
        shown_without("tokn")(Point)


@pytest.mark.parametrize(
    "holder",
    [
        Conversation("https://forge.example", "lab/study", 1, "s3cret"),
        Server("github", "https://forge.example", (), "s3cret"),
        Fetcher(None, "https://forge.example", "lab/study", "s3cret"),
        Submission("study", "https://forge.example/study", "https://s3cret@forge.example/study"),
    ],
)
def test_no_repr_shows_a_token(holder):
    assert "forge.example" in repr(holder)
    assert "s3cret" not in repr(holder)
