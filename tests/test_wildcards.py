import random
import re

from reprolint.support.wildcards import Haystack, Patterns, fits


def test_the_indexes_find_what_trying_each_pair_finds():
    chance = random.Random(0)

    def words(letters, count):
        return list(dict.fromkeys("".join(chance.choices(letters, k=chance.randrange(6))) for _ in range(count)))

    names, patterns = words("ab/", 80), words("ab/*", 200)
    haystack, index = Haystack(names), Patterns([*patterns, "z*"])
    index.discard("z*")
    pairs = {(n, p) for n in names for p in patterns if re.fullmatch(p.replace("*", ".*"), n)}
    assert {(n, p) for n in names for p in patterns if fits(n, p)} == pairs
    assert all([names[at] for at in haystack.fitting(p)] == [n for n in names if (n, p) in pairs] for p in patterns)
    assert all(index.fitted_by(n) == [p for p in patterns if (n, p) in pairs] for n in [*names])
