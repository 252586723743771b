import dataclasses
import pickle
from functools import cached_property

import pytest

from reprolint.support.frozen import frozen


@frozen
class Point:
    x: int
    y: int = 2
    tags: tuple = dataclasses.field(default_factory=tuple)
    note: str = dataclasses.field(default="", compare=False, repr=False)

    def __post_init__(self):
        if self.x < 0:
            raise ValueError(self.x)


@frozen
class Single:
    x: int


@frozen(slots=False, eq=False)
class Wider(Point):
    z: int = 0

    @cached_property
    def total(self):
        return self.x + self.y + self.z


@frozen(eq=False)
class Identity:
    x: int


def test_it_is_built_like_a_dataclass():
    assert dataclasses.astuple(Point(1)) == (1, 2, (), "")
    assert dataclasses.replace(Point(1, tags=("a",)), y=5) == Point(1, 5, ("a",))
    assert repr(Point(1, note="n")) == "Point(x=1, y=2, tags=())"
    assert Wider(1, z=4).total == 7
    with pytest.raises(TypeError):
        Point()
    with pytest.raises(ValueError, match="-1"):
        Point(-1)


def test_equality_follows_class_and_compared_fields():
    assert {Point(1, note="a"), Point(1, note="b"), Point(2), Single(1)} == {Point(1), Point(2), Single(1)}
    assert Point(1) != Point(1, 3)
    assert Single(1) != Identity(1)
    assert Identity(1) != Identity(1)


@pytest.mark.parametrize("instance", [Point(1, 3, ("a",), "n"), Single(1), Wider(1, z=4)])
def test_it_cannot_change_and_survives_pickling(instance):
    with pytest.raises(dataclasses.FrozenInstanceError):
        instance.x = 2
    with pytest.raises(dataclasses.FrozenInstanceError):
        del instance.x
    assert dataclasses.astuple(pickle.loads(pickle.dumps(instance))) == dataclasses.astuple(instance)
