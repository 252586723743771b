import pytest
from msgspec.structs import replace

from reprolint.languages.python import outline
from reprolint.languages.python.effects import WATCHED
from reprolint.languages.scripts import read_python

TAILS = [
    "def fit():\n    return 1\n",
    "def fit():\n    import scipy\n\ndef plot(): pass\n",
    'TEXT = """\nimport nothing\ndef fit(): pass\n"""\n',
    "def fit():\n    print 'old'\n",
    "class Model:\n    def fit(self): pass\n    def plot(self):\n        from scipy import (\n stats)\nimport xarray",
    "def fit(:\n    pass\n",
    "def fit(): pass\n!conda install scipy\n",
    "def fit(): pass\n%load_ext rpy2\n",
    "def fit(): pass\nfiles = !ls\n",
    "from sys import path\ndef fit(): pass\npath.append('lib')\n",
    "from os import system as call\ndef fit(): call(WORDS)\nWORDS = 'git clone x'\n",
    *(f"def fit():\n    {'get_ipython()' * name.startswith('.')}{name}('thing')\n" for name in sorted(WATCHED)),
]


@pytest.mark.parametrize("tail", TAILS)
def test_an_outline_loads_and_runs_what_the_whole_file_does(tail):
    data = f"import numpy\ntry:\n    import torch\nexcept ImportError:\n    pass\n{tail}".encode()
    (whole,), (outlined,) = read_python("old.py", data), outline.read("old.py", data)
    assert outlined == (whole if whole.shell else replace(whole, body=(), definitions=()))
