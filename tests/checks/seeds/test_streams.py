"""In each example, `# !` marks the lines that must be reported as unseeded draws, and no others may be."""

# ruff: noqa: E501

import pytest

from tests.support import audit_example, notebook, places

NP = "import numpy as np\n"
FLAG = NP + "import argparse\np = argparse.ArgumentParser()\n"
SK = "from sklearn.model_selection import KFold, train_test_split\n"
AUGMENT = "from torchvision import transforms\ncrop = transforms.RandomCrop(8)"
SAMPLER = (
    NP + "class S:\n  def __init__(self, seed=None):\n    self.rng = np.random.default_rng(seed)\n  def go(self):\n"
)

PYTHON = {
    "lambdas in a table": NP + "make = {'a': lambda: np.random.rand(), 'b': lambda: 1}\nnp.random.seed(1)\nmake[key]()",
    "lambdas with no seed": NP + "make = [lambda: np.random.rand()] # !\nmake[0]()",
    "augmentation in an evaluation": AUGMENT + "\nmodel.load_state_dict(saved)",
    "augmentation in fine-tuning": AUGMENT + " # !\nmodel.load_state_dict(saved)\nloss.backward()",
    "augmentation with no checkpoint": AUGMENT + " # !",
    "model that is only counted": "import torch\nnet = torch.nn.Linear(1, 2)\nnet.weight.numel()",
    "model that is counted and trained": "import torch\nnet = torch.nn.Linear(1, 2) # !\nnet.weight.numel()\ntorch.optim.SGD(net)",
    "probabilities never asked for": "from sklearn.svm import SVC\nSVC(probability=True).fit(x, y).predict(x)",
    "probabilities": "from sklearn.svm import SVC\nSVC(probability=True).fit(x, y).predict_proba(x) # !",
    "data set in an evaluation": NP + "class D:\n  def __getitem__(self, i):\n    np.random.rand()\nD()\nm.load_state_dict(s)",
    "preview": "import pandas as pd\ndf.sample(5)\nprint(df.sample(n=3))",
    "lots that are printed": "import random\nprint(random.sample(names, 3)) # !",
    "small sample that is kept": "import pandas as pd\nfew = df.sample(5) # !",
    "small sample that is saved": "import pandas as pd\ndf.sample(5).to_csv(path) # !",
    "small sample that is stored by key": "import pandas as pd\nfew[key] = df.sample(5) # !",
    "global draw": NP + "np.random.rand() # !",
    "seeded": NP + "np.random.seed(0)\nnp.random.rand()",
    "seed too late": NP + "np.random.rand() # !\nnp.random.seed(0)",
    "another library's seed": NP + "import random\nrandom.seed(1)\nnp.random.rand() # !",
    "seed undone": NP + "np.random.seed(1)\nnp.random.seed()\nnp.random.rand() # !",
    "star import": "from numpy.random import *\nnormal() # !",
    "never called": NP + "def f():\n  np.random.rand()",
    "generator": NP + "np.random.seed(1)\nrng = np.random.default_rng()\nrng.normal() # !",
    "bit generator": NP + "np.random.Generator(np.random.PCG64(3)).normal()",
    "generator seeded afterwards": "import random\nr = random.Random()\nr.seed(2)\nr.random()",
    "generator passed on": NP + "def f(rng):\n  rng.normal() # !\nf(np.random.default_rng())",
    "default of None": NP + "def f(seed=None):\n  np.random.default_rng(seed).normal() # !\nf()",
    "default overridden": NP + "def f(seed=None):\n  np.random.default_rng(seed).normal()\nf(seed=3)",
    "fallback seed": NP + "def f(seed=None):\n  if seed is None:\n    seed = 1\n  np.random.default_rng(seed).normal()\nf()",
    "fallback generator": NP + "def f(r=None):\n  r = r or np.random.default_rng()\n  r.normal()\nf(np.random.default_rng(1))",
    "optional reseed": NP + "def f(s=None):\n  if s is not None:\n    np.random.seed(s)\n  np.random.rand()\nnp.random.seed(1)\nf()",
    "branch not taken": NP + "def f(noise=False):\n  if noise:\n    np.random.rand()\nf()",
    "branch taken in a later round": NP + "warm = False\nfor i in x:\n  if warm:\n    np.random.rand() # !\n  warm = True",
    "attribute": SAMPLER + "    self.rng.normal() # !\nS().go()",
    "attribute seeded": SAMPLER + "    self.rng.normal()\nclass T(S):\n  def __init__(self):\n    super().__init__(4)\nT().go()",
    "flag without default": FLAG + "p.add_argument('--seed')\na = p.parse_args()\nnp.random.seed(a.seed)\nnp.random.rand() # !",
    "required flag": FLAG + "p.add_argument('--seed', required=True)\nnp.random.seed(p.parse_args().seed)\nnp.random.rand()",
    "flag that is off": FLAG + "p.add_argument('--seed', default=-1)\na = p.parse_args()\nif a.seed >= 0:\n  np.random.seed(a.seed)\nnp.random.rand() # !",
    "flag that overrides a file": FLAG + "p.add_argument('--seed')\nconfig = load()\nnp.random.seed(config.seed)\nnp.random.rand()",
    "flag filled in by a helper": FLAG + "p.add_argument('--seed')\ndef get():\n  a = p.parse_args()\n  if a.seed is None:\n    a.seed = 1\n  return a\nnp.random.seed(get().seed)\nnp.random.rand()",
    "time stamp beside the seed": NP + "import time\nc = {'seed': 1, 'at': time.time()}\nnp.random.seed(c['seed'])\nnp.random.rand()",
    "jitter by name": NP + "import seaborn\njitter = np.random.rand(9)",
    "jitter in the data": NP + "jitter = np.random.rand(9) # !",
    "self-test": NP + "def shapes_test():\n  assert np.random.rand(2).shape == (2,)\nshapes_test()",
    "parameter loaded": "import torch\np = torch.nn.Parameter(torch.randn(2))\nm.load_state_dict(saved)",
    "parameter": "import torch\np = torch.nn.Parameter(torch.randn(2)) # !",
    "data class": NP + "@dataclass\nclass C:\n  seed: int = None\nnp.random.default_rng(C().seed).normal() # !",
    "data class given a seed": NP + "@dataclass\nclass C:\n  seed: int = None\nnp.random.default_rng(C(seed=1).seed).normal()",
    "class's generator": NP + "class A:\n  rng = np.random.default_rng()\nA().rng.normal() # !",
    "data frame of unknown origin": "import pandas\nfew = load().sample(9) # !",
    "lambda called after the seed": NP + "f = lambda: np.random.rand()\nnp.random.seed(1)\nf()",
    "decorator that seeds": NP + "def fixed(f):\n  def w():\n    np.random.seed(1)\n    f()\n  return w\n@fixed\ndef g():\n  np.random.rand()\ng()",
    "state set afterwards": SK + "m = KFold(shuffle=True)\nm.set_params(random_state=1)",
    "random name by a variable": "import random, string\nletters = string.ascii_lowercase\nrandom.choice(letters)",
    "click": NP + "import click\n@click.command()\n@click.option('--seed')\ndef main(seed):\n  np.random.seed(seed)\n  np.random.rand() # !\nmain()",
    "fire": NP + "import fire\ndef main(seed=None):\n  np.random.seed(seed)\n  np.random.rand() # !\nfire.Fire(main)",
    "pool": NP + "def work(i):\n  np.random.rand() # !\npool.map(work, range(3))",
    "table of functions": NP + "def a():\n  np.random.rand() # !\nsteps = {'a': a}\nsteps[name]()",
    "recursion": NP + "def a():\n  b()\ndef b():\n  a()\n  np.random.rand() # !\na()",
    "folds in order": SK + "KFold(5)\ntrain_test_split(x, shuffle=False)",
    "folds shuffled": SK + "KFold(5, shuffle=True) # !",
    "own state": SK + "train_test_split(x, random_state=0)",
    "data frame": "import pandas as pd\nd = pd.read_csv('d.csv')\nfew = d[d.x > 1].sample(5) # !",
    "weights": "import torch\ntorch.nn.Linear(2, 2) # !",
    "weights loaded": "import torch\nm = torch.nn.Linear(2, 2)\nm.load_state_dict(torch.load('m.pt'))",
    "an agent's seed": NP + "from stable_baselines3 import PPO\nPPO('p', 'e', seed=1)\nnp.random.rand()",
    "seed everything": NP + "import lightning as L, torch\nL.seed_everything(1)\ntorch.rand(1)\nnp.random.rand()",
    "data set": NP + "class D(Base):\n  def __getitem__(self, i):\n    return np.random.rand() # !\nD()",
    "seed in the other arm": NP + "if a:\n  np.random.seed(1)\nelse:\n  np.random.rand() # !",
    "seed in both arms": NP + "if a:\n  np.random.seed(1)\nelse:\n  np.random.seed(2)\n  np.random.rand()",
    "GPU seed is not NumPy's": NP + "import torch\ntorch.cuda.manual_seed_all(1)\nnp.random.rand() # !",
    "stand-in for an argument": NP + "def f(x=None):\n  if x is None:\n    x = np.random.rand()\nf(load())",
    "random name": "import random, string\nrandom.choices(string.ascii_letters + string.digits, k=8)",
    "certain flip": "from torchvision import transforms\ntransforms.RandomHorizontalFlip(p=1.0)",
    "global state by default": "from sklearn.utils import check_random_state\ncheck_random_state(None).rand() # !",
    "commands": NP + "@cli.command()\ndef a():\n  np.random.seed(1)\n@cli.command()\ndef b():\n  np.random.rand() # !\ncli()",
    "jitter": NP + "import matplotlib.pyplot as plt\nplt.scatter(x + np.random.rand(9), y)",
}  # fmt: skip
R = {
    "draw": "sample(9) # !",
    "column named sample": "plot(d$sample)\nlapply(d, mean, sample)",
    "own function of that name": "sample <- function(x) x\nsample(9)",
    "package not loaded": "train(x)",
    "package loaded": "library(tidyverse)\nfew <- d |> slice_sample(n = 3) # !",
    "callback": "sim <- function(i) rnorm(1) # !\nsapply(1:3, sim)",
    "library function as callback": "lapply(1:3, rnorm) # !",
    "optional seed": "f <- function(seed = NULL) {\n if (!is.null(seed)) set.seed(seed)\n runif(1) # !\n}\nf()",
    "optional seed given": "f <- function(seed = NULL) {\n if (!is.null(seed)) set.seed(seed)\n runif(1)\n}\nf(2)",
    "with_seed": "withr::with_seed(1, runif(1))\nrunif(1) # !",
    "targets": "library(targets)\nf <- function() runif(1)\nlist(tar_target(a, f()))",
    "seed argument": "mice::mice(d, seed = 1)",
    "exact test": "chisq.test(x)\nfisher.test(x, simulate.p.value = TRUE) # !",
    "jitter": "library(ggplot2)\nggplot(d, aes(x + runif(9), y)) + geom_jitter()",
    "stored functions": "laws <- list(a = function(n) rnorm(n))\nset.seed(1)\nlaws$a(2)",
    "default that draws": "f <- function(seed = sample(9, 1)) set.seed(seed)\nf(1)",
    "S3 method": "f <- function(x) UseMethod('f')\nf.default <- function(x) runif(1) # !\nf(1)",
    "state restored": ".Random.seed <- readRDS('state.rds')\nrunif(1)",
    "another assignment": "assign(name, 1)\nrunif(1) # !",
    "seeded cluster": "library(parallel)\nclusterSetRNGStream(cl, 1)\nparLapply(cl, 1:2, function(i) runif(1))",
}
SEVERAL = {
    "helper seeds": {
        "lab/__init__.py": "from .util import fix",
        "lab/util.py": "import torch\ndef fix(s):\n  torch.manual_seed(s)",
        "a.py": "import torch, lab\nlab.fix(0)\ntorch.rand(1)",
    },
    "an import skips the main block": {
        "b.py": NP + "if __name__ == '__main__':\n  np.random.seed(1)",
        "a.py": NP + "import b\nnp.random.rand() # !",
    },
    "draw in a module": {"b.py": NP + "def f():\n  np.random.rand() # !", "a.py": "from b import f\nf()"},
    "caller seeds": {"run.R": "set.seed(1)\nsource('R/sim.R')", "R/sim.R": "rnorm(1)"},
    "caller seeds too late": {"run.R": "source('R/sim.R')\nset.seed(1)", "R/sim.R": "rnorm(1) # !"},
    "self-test of a module": {
        "b.py": NP + "def f(x): pass\nif __name__ == '__main__':\n  f(np.random.rand())",
        "a.py": "import b",
    },
    "module that is a program too": {
        "b.py": NP + "def main():\n  np.random.rand() # !\nif __name__ == '__main__':\n  main()",
        "a.py": "import b",
    },
    "own package's namesake": {"R/f.R": "simulate <- function() 1", "a.R": "devtools::load_all()\nsimulate()"},
    "document in a pipeline": {"_targets.R": "tarchetypes::tar_render(a, 'a.Rmd')", "a.Rmd": "```{r}\nrnorm(1)\n```"},
    "seed and source on one line": {"run.R": "set.seed(1); source('sim.R')", "sim.R": "rnorm(1)"},
    "rendered document": {"run.R": "set.seed(1)\nrmarkdown::render('a.Rmd')", "a.Rmd": "```{r}\nrnorm(1) # !\n```"},
    "package in a folder of its name": {
        "lab/lab/__init__.py": NP + "def f():\n  np.random.rand() # !",
        "a.py": "from lab import f\nf()",
    },
    "self-test of a model": {"models/net.py": "import torch\nif __name__ == '__main__':\n  Net()(torch.randn(2))"},
    "an absent helper runs no other script": {"run.R": "source('gone.R')\nset.seed(1)", "a.R": "rnorm(1) # !"},
    "preview in R": {"a.R": "library(dplyr)\nd %>% sample_n(10)", "b.R": "library(dplyr)\nd <- sample_n(d, 10) # !"},
    "self-test of a loader": {
        "b.py": "import torch\nif __name__ == '__main__':\n  torch.utils.data.DataLoader(d, shuffle=True)",
        "a.py": "import b",
    },
    "profile": {".Rprofile": "set.seed(1)", "a.R": "rnorm(1)"},
    "documents": {"a.Rmd": "```{r}\nset.seed(1)\n```", "b.Rmd": "```{r}\nrnorm(1) # !\n```"},
    "tests and shelved code": {"a.R": "x <- 1", "tests/t.R": "rnorm(1)", "old/b.R": "rnorm(1)"},
}
EXAMPLES = {
    **{f"Python: {name}": {"a.py": text} for name, text in PYTHON.items()},
    **{f"R: {name}": {"a.R": text} for name, text in R.items()},
    **SEVERAL,
}


@pytest.fixture
def audit(tmp_path):
    return lambda files: audit_example(
        tmp_path / "study", {"files": files, "git": False, "options": {"locator": "10.5555/0001"}}
    )


@pytest.mark.parametrize("files", EXAMPLES.values(), ids=EXAMPLES)
def test_unseeded_draws(audit, files):
    lines = [(path, *numbered) for path, text in files.items() for numbered in enumerate(text.split("\n"), 1)]
    marked = [f"{path}:{number}" for path, number, line in lines if line.endswith("# !")]
    report = audit(files)
    assert places(report, "unseeded-rng") == marked
    assert ("unseeded-rng" in report.qualifiers) == bool(marked)


@pytest.mark.parametrize(
    ("code", "exposed"),
    [
        ("set.seed(1); mclapply(1:2, function(i) runif(1))", True),
        ("mclapply(1:2, function(i) {set.seed(i); runif(1)})", False),
        ('set.seed(1, kind = "L\'Ecuyer-CMRG"); mclapply(1:2, function(i) runif(1))', False),
        ("set.seed(1); mclapply(1:2, function(i) runif(1), mc.cores = 1)", False),
        ("set.seed(1); x <- runif(2); mclapply(x, sqrt)", False),
        ("f <- function(i) runif(1); set.seed(1); parLapply(cl, 1:2, f)", True),
        ("set.seed(1); foreach(i = 1:2) %dopar% runif(1)", True),
        ("set.seed(1); foreach(i = 1:2) %dorng% runif(1)", False),
        ("doRNG::registerDoRNG(1); foreach(i = 1:2) %dopar% runif(1)", False),
        ("set.seed(1); future_map(1:2, ~ runif(1))", True),
        ("future_map(1:2, ~ runif(1), .options = furrr_options(seed = 1))", False),
        ("set.seed(1); future.apply::future_lapply(1:2, runif, future.seed = TRUE)", False),
    ],
)
def test_workers(audit, code, exposed):
    report = audit({"a.R": f"library(doParallel); library(furrr)\n{code}\n"})
    assert places(report, "parallel-rng") == ["a.R:2"] * exposed
    assert ("unseeded-rng" in report.qualifiers) == exposed


@pytest.mark.parametrize("run", ["Pool().map(work, tasks)", "Parallel(2)(delayed(work)(i) for i in tasks)"])
@pytest.mark.parametrize(("first", "exposed"), [("pass", True), ("np.random.seed(i)", False)])
def test_python_workers(audit, run, first, exposed):
    imports = NP + "from multiprocessing import Pool\nfrom joblib import Parallel, delayed\n"
    report = audit({"a.py": f"{imports}def work(i):\n  {first}\n  np.random.rand()\nnp.random.seed(1)\n{run}\n"})
    assert places(report, "parallel-rng") == ["a.py:8"] * exposed


def test_a_clock_seed_exposes_nondeterminism(audit):
    report = audit({"a.R": "seed <- as.integer(Sys.time()) %% 1000\nset.seed(seed)\nrunif(1)\n"})
    assert (places(report, "clock-seed"), places(report, "unseeded-rng")) == (["a.R:2"], ["a.R:3"])
    assert report.layer("nondeterminism").status == "exposed"


def test_the_finding_says_which_seed_to_put_where(audit):
    report = audit({"lib.py": NP + "def f():\n  np.random.rand()\n", "run.ipynb": notebook("import lib", "lib.f()")})
    (finding,) = (finding for finding in report.findings if finding.rule == "unseeded-rng")
    assert finding.remedy == "Put `numpy.random.seed(1)` at the top of run.ipynb."


def test_a_seeded_stream_names_its_seed(audit):
    (stream,) = audit({"a.R": "x <- 1\nset.seed(4)\nrunif(1)\n"}).streams
    assert (stream.status, stream.seed.line, stream.draw.line) == ("seeded", 2, 3)


@pytest.mark.parametrize(
    "files",
    [
        {"a.R": "source(Sys.getenv('SETUP'))\nrunif(1)\n"},
        {"a.py": NP + "from labtools import set_all_seeds\nset_all_seeds(1)\nnp.random.rand()\n"},
        {"a.py": SK + "train_test_split(x, **options)\n"},
        {"a.py": NP + SK + "folds = KFold(shuffle=True)\nnp.random.seed(1)\n"},
    ],
)
def test_what_cannot_be_followed_is_unknown(audit, files):
    report = audit(files)
    assert [stream.status for stream in report.streams] == ["unknown"]
    assert report.layer("code").status == "unknown"
    assert "unseeded-rng" not in report.qualifiers


def test_a_deep_and_branching_chain_ends(audit):
    chain = "".join(f"def f{n}(x):\n  f{n + 1}('a{n}')\n  f{n + 1}(x)\n" for n in range(2000))
    report = audit({"a.py": f"{NP}{chain}def f2000(x):\n  np.random.rand()\nf0(1)\n"})
    assert report.layer("code").status == "unknown"


SIMULATION = """import argparse, numpy
def main(seed):
    print(numpy.random.default_rng(seed).normal())
if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--seed", type=int)
    main(parser.parse_args().seed)
"""
GUARDED = (
    "import numpy, yaml\nseed = yaml.safe_load(open('a.yaml'))['seed']\nif seed >= 0:\n    numpy.random.seed(seed)\n"
)
UNDER_A_SEED = "under <- function(seed, expr) {{ {}; expr }}\nprint(under(1, rnorm(1)))\n"


@pytest.mark.parametrize(
    ("files", "is_unseeded"),
    [
        ({"a.py": SIMULATION, "Makefile": "all:\n\tpython a.py --seed 1\n"}, False),
        ({"a.py": SIMULATION, "Makefile": "all:\n\tpython a.py\n"}, True),
        ({"a.py": GUARDED + "print(numpy.random.rand())\n", "a.yaml": "seed: 1\n"}, False),
        ({"a.py": GUARDED + "print(numpy.random.rand())\n", "a.yaml": "seed: -1\n"}, True),
        ({"a.R": UNDER_A_SEED.format("set.seed(seed)")}, False),
        ({"a.R": UNDER_A_SEED.format("print(seed)")}, True),
    ],
)
def test_a_seed_that_comes_by_a_way_round(audit, files, is_unseeded):
    assert ("unseeded-rng" in audit(files).qualifiers) == is_unseeded


@pytest.mark.parametrize(
    ("name", "code", "is_unseeded"),
    [
        ("a.R", "set.seed(1)\nrm(list = ls(all.names = TRUE))\nprint(rnorm(1))\n", True),
        ("a.R", "set.seed(1)\nrm(list = ls())\nprint(rnorm(1))\n", False),
        ("a.R", "rm(list = ls(all = TRUE))\nset.seed(1)\nprint(rnorm(1))\n", False),
        ("a.py", "from numpy.random import *\nprint(default_rng(SeedSequence().spawn(2)[0]).normal())\n", True),
        ("a.py", "from numpy.random import *\nprint(default_rng(SeedSequence(1).spawn(2)[0]).normal())\n", False),
    ],
)
def test_a_seed_must_still_be_there_at_the_draw(audited, name, code, is_unseeded):
    assert ("unseeded-rng" in audited({name: code}).qualifiers) is is_unseeded
