import pytest

from reprolint.support.writing import drafted


def test_a_draft_that_is_moved_stays(tmp_path):
    with drafted(tmp_path, [b"a", b"b"]) as draft:
        draft.replace(tmp_path / "whole")
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("whole", b"ab")]


def test_a_draft_that_cannot_be_finished_leaves_nothing(tmp_path):
    def pieces():
        yield b"a"
        raise OSError("full")

    with pytest.raises(OSError, match="full"), drafted(tmp_path, pieces()) as draft:
        draft.replace(tmp_path / "whole")
    assert not list(tmp_path.iterdir())
