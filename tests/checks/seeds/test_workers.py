"""Draws that a seed at the top of the program does not reach: in workers, and in compiled functions."""

import pytest

CLUSTER = "library(parallel)\ncl <- makeCluster(2)\n"
STREAMS, WORK = "clusterSetRNGStream(cl, 1)\n", "parSapply(cl, 1:4, function(i) runif(1))\n"
NUMBA = "import numba, numpy as np\n@numba.{}\ndef f():\n    {}\n    return np.random.normal()\nnp.random.seed(1)\nf()"
DISTRIBUTED = "using Distributed, Random\nRandom.seed!(1)\n"


@pytest.mark.parametrize(
    ("name", "code", "is_seeded"),
    [
        ("a.R", CLUSTER + STREAMS + WORK, True),
        ("a.R", CLUSTER + WORK + STREAMS, False),
        ("a.R", CLUSTER + STREAMS + WORK + CLUSTER + WORK, False),
        ("a.R", CLUSTER + STREAMS + WORK + CLUSTER + STREAMS + WORK, True),
        ("a.R", CLUSTER + "clusterSetRNGStream(cl)\n" + WORK, False),
        ("a.R", CLUSTER + "set.seed(1)\nclusterSetRNGStream(cl)\n" + WORK, True),
        ("a.R", CLUSTER + STREAMS + WORK.replace("Sapply", "SapplyLB"), False),
        ("a.m", "rng(1);\nparfor i = 1:9\nr(i) = randn;\nend\n", False),
        ("a.m", "parfor i = 1:9\nrng(i);\nr(i) = randn;\nend\ndisp(r)\n", True),
        ("a.m", "rng(str2double(getenv('TASK')));\nrand(3)\n", True),
        ("a.m", "RandStream.setGlobalStream(RandStream('mt19937ar', 'Seed', 1));\nrand(3)\n", True),
        ("a.m", "rng('shuffle');\nrand(3)\n", False),
        ("a.jl", DISTRIBUTED + "pmap(i -> rand(), 1:3)\n", False),
        ("a.jl", DISTRIBUTED + "pmap(i -> rand(Xoshiro(i)), 1:3)\n", True),
        ("a.jl", DISTRIBUTED + "@distributed (+) for i in 1:3\nrand()\nend\n", False),
        ("a.jl", "using Random\nRandom.seed!(Random.default_rng(), 1)\nrand()\n", True),
        ("a.py", NUMBA.format("njit", "pass"), False),
        ("a.py", NUMBA.format("jit(nopython=True)", "pass"), False),
        ("a.py", NUMBA.format("njit(cache=True)", "np.random.seed(2)"), True),
    ],
)
def test_a_seed_must_reach_the_place_of_the_draw(audited, name, code, is_seeded):
    assert ("unseeded-rng" not in audited({name: code}).qualifiers) is is_seeded


@pytest.mark.parametrize(
    ("files", "remedy"),
    [
        ({"a.py": "import torch\ntorch.nn.Linear(4, 1)\n"}, "Put `torch.manual_seed(1)` at the top of a.py."),
        ({"a.py": "import optuna\noptuna.create_study()\n"}, "Pass `sampler=optuna.samplers.TPESampler(seed=1)`."),
        ({"a.R": "set.seed(sample.int(99, 1))\n"}, "Put `set.seed(1)` at the top of a.R."),
    ],
)
def test_the_remedy_can_be_followed(audited, files, remedy):
    assert [each.remedy for each in audited(files).findings if each.rule == "unseeded-rng"] == [remedy]
