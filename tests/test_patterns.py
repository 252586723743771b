import importlib
import pickle
import pkgutil
import re

import pytest

import reprolint
from reprolint.support.patterns import deferred, glob_expression


def test_it_matches_as_a_compiled_pattern_does():
    pattern = deferred(r"(a+)", re.IGNORECASE)
    assert (pattern.match("Aab")[1], pattern.sub("-", "bab"), pattern.pattern) == ("Aa", "b-b", "(a+)")
    assert pickle.loads(pickle.dumps(deferred(b"a"))).fullmatch(b"a")


def test_every_deferred_pattern_of_the_package_compiles():
    names = (module.name for module in pkgutil.walk_packages(reprolint.__path__, "reprolint."))
    modules = [importlib.import_module(name) for name in names if not name.endswith("__main__")]
    patterns = [value for module in modules for value in vars(module).values() if type(value) is type(deferred(""))]
    assert patterns
    assert all(pattern.groups >= 0 for pattern in patterns)


@pytest.mark.parametrize(
    ("glob", "classes", "wanted"),
    [
        ("*.R", False, ["a.R"]),
        ("**/?.R", False, ["a.R", "R/b.R"]),
        ("R/**", False, ["R/b.R"]),
        ("[a-c].R", True, ["a.R"]),
        ("[c-a].R", True, []),
        ("[a]", False, ["[a]"]),
    ],
)
def test_a_glob_matches_whole_paths(glob, classes, wanted):
    assert list(filter(re.compile(glob_expression(glob, classes=classes)).fullmatch, ["a.R", "R/b.R", "[a]"])) == wanted
