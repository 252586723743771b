import json

import pytest

from tests.support import notebook, places

NUMPY = "import numpy as np\n"
TORCH = "import torch\n"

LAYERS = [
    ("hardware", "exposed", {"a.py": TORCH + "x = torch.ones(3).to('cuda')\n"}),
    ("hardware", "exposed", {"a.py": TORCH + "device = 'mps' if torch.backends.mps.is_available() else 'cpu'\n"}),
    ("hardware", "exposed", {"a.py": "def fit(model, rank):\n    model.to(f'cuda:{rank}')\n"}),
    ("hardware", "exposed", {"a.py": "import cupy\n"}),
    ("hardware", "exposed", {"a.py": "x = 1\n", "src/Makevars": "PKG_CFLAGS = -march=native\n"}),
    ("hardware", "inert", {"a.py": TORCH + "torch.cuda.manual_seed_all(0)\nprint('cuda')\n"}),
    ("hardware", "inert", {"a.py": "x = 1\n", "Makefile": "# not -march=native\n"}),
    ("hardware", "inert", {"a.py": "x = 1\n", "tests/test_a.py": "import cupy\n"}),
    ("hardware", "partial", {"a.py": "x = 1\n", "Dockerfile": "FROM --platform=linux/amd64 python:3.12\n"}),
    ("hardware", "exposed", {"a.m": "y = gpuArray(x);\n"}),
    ("hardware", "unknown", {"a.f90": "program a\nend\n"}),
    ("numerics", "exposed", {"a.R": "fit <- survival::coxph(y ~ x, d)\n"}),
    ("numerics", "exposed", {"a.R": "y <- a %*% b\n"}),
    ("numerics", "exposed", {"a.py": NUMPY + "np.linalg.solve(a, b)\n"}),
    ("numerics", "exposed", {"a.py": NUMPY + "c = a @ b\n"}),
    ("numerics", "inert", {"a.R": "train <- function(x) x\ntrain(1)\n"}),
    ("numerics", "inert", {"a.py": NUMPY + "print(np.mean([1, 2]))\n"}),
    ("numerics", "partial", {"a.py": NUMPY + "import os\nos.environ['OMP_NUM_THREADS'] = '1'\nc = a @ b\n"}),
    ("numerics", "partial", {"a.py": NUMPY + "c = a @ b\n", "run.sh": "export MKL_NUM_THREADS=1\npython a.py\n"}),
    ("session", "exposed", {"a.R": "when <- as.POSIXct('2020-01-01 10:00')\n"}),
    ("session", "exposed", {"a.R": "set.seed(1)\nsample(9)\n"}),
    ("session", "exposed", {"a.py": "for name in set(names):\n    print(name)\n"}),
    ("session", "exposed", {"a.py": "import os\nos.environ['PYTHONHASHSEED'] = '0'\nnames = list(set(names))\n"}),
    ("session", "inert", {"a.R": "when <- as.POSIXct('2020-01-01 10:00', tz = 'UTC')\n"}),
    ("session", "inert", {"a.py": "names = sorted(list(set(names)))\nknown = set(names)\n"}),
    ("session", "partial", {"a.R": "sample(9)\n", ".Rprofile": "RNGkind('Mersenne-Twister')\n"}),
    ("session", "partial", {"a.R": "Sys.setenv(TZ = 'UTC')\nsort(names)\n"}),
    ("session", "pinned", {"a.R": "sort(names)\n", ".Renviron": "TZ=UTC\nLC_ALL=C\n"}),
    ("session", "pinned", {"a.R": "sort(names)\n", "Dockerfile": "FROM rocker/r-ver:4.4.1\nENV TZ=UTC LANG=C.UTF-8\n"}),
    ("nondeterminism", "exposed", {"a.py": "model.cuda()\n"}),
    ("nondeterminism", "partial", {"a.py": TORCH + "torch.use_deterministic_algorithms(True)\nmodel.cuda()\n"}),
    ("nondeterminism", "exposed", {"a.py": TORCH + "torch.use_deterministic_algorithms(False)\nmodel.cuda()\n"}),
    ("nondeterminism", "exposed", {"a.py": "rows = list(pool.imap_unordered(fit, parts))\n"}),
    ("nondeterminism", "inert", {"a.py": "import time\nstart = time.time()\nprint(time.time() - start)\n"}),
    ("nondeterminism", "inert", {"a.R": "name <- paste0('fit-', Sys.Date())\nlist.files('data')\n"}),
    ("code", "pinned", {"a.py": "print(1)\n"}),
]


@pytest.mark.parametrize(("layer", "status", "files"), LAYERS)
def test_a_layer_has_the_status_that_the_code_shows(audited, layer, status, files):
    found = audited(files).layer(layer)
    assert found.status == status, found.reason
    assert bool(found.evidence) or status in ("inert", "unknown") or layer == "code"


def test_a_pinned_environment_secures_the_session_in_part(audited):
    files = {"names.py": "for name in set('ab'):\n    print(name)\n"}
    assert audited(files, like=["python-l1"]).layer("session").status == "exposed"
    assert audited(files, like=["python-l1", "python-image"]).layer("session").status == "partial"


def test_code_that_is_not_versioned_is_exposed(audited):
    assert audited({"a.py": "print(1)\n"}, git=False).layer("code").status == "exposed"


@pytest.mark.parametrize(
    ("code", "warns"),
    [
        ("for name in os.listdir(d):\n    read(name)", True),
        ("files = glob.glob('*.csv')\ntrain = files[:9]", True),
        ("files = [p for p in Path(d).iterdir()]", True),
        ("files = sorted(p for p in Path(d).iterdir() if p.suffix)", False),
        ("files = sorted(\n    glob.glob('*.csv')\n)", False),
        ("files = os.listdir(d)\nfiles.sort()", False),
        ("files = os.listdir(d)\nfor name in sorted(files):\n    read(name)", False),
        ("found = []\nfor name in os.listdir(d):\n    found.append(name)\nfound.sort()", False),
        ("print(len(os.listdir(d)))", False),
        ("if not os.listdir(d):\n    fetch()", False),
        ("for name in glob.glob('*.tmp'):\n    os.remove(name)", False),
    ],
)
def test_a_listing_warns_only_when_its_order_is_kept(audited, code, warns):
    report = audited({"a.py": f"import glob, os\nfrom pathlib import Path\n{code}\n"})
    assert bool(places(report, "unsorted-listing")) == warns


@pytest.mark.parametrize(
    ("name", "code", "warns"),
    [
        ("a.R", 'read.csv("~/Dropbox/study/d.csv")', True),
        ("a.R", 'root <- "D:\\\\study\\\\data"; setwd(root)', True),
        ("a.py", "import os\nopen(os.path.join('/home/lab/study', 'd.csv'))", True),
        (
            "a.py",
            "parser.add_argument('--data', default='/scratch/lab/imagenet')\nopen(parser.parse_args().data)",
            True,
        ),
        ("a.py", "def load(folder='/mnt/disk/data'):\n    open(folder)\nload()", True),
        ("a.py", "parser.add_argument('--data', help='/home/lab/data')", False),
        ("a.py", "print('/home/lab/data')", False),
        ("a.py", "path = root + '/data/d.csv'\nother = f'{root}/data/e.csv'", False),
        ("a.py", "cache = '~/.cache/study'\nscratch = '/tmp/study'\nsink = '/dev/null'", False),
        ("a.R", 'setwd("/home/rstudio/project")', True),
        ("legacy/a.R", 'setwd("C:/Users/lab")', True),
        ("a.R", 'unused <- "C:/Users/lab"', False),
    ],
)
def test_a_path_of_one_machine_warns(audited, name, code, warns):
    assert bool(places(audited({name: f"{code}\n", "main.py": "x = 1\n"}), "absolute-path")) == warns


def test_a_folder_that_a_container_may_mount_does_not_warn(audited):
    report = audited({"a.py": "open('/data/d.csv')\n", "Dockerfile": "FROM python:3.12\n"})
    assert not places(report, "absolute-path")


def test_the_first_cell_that_was_run_out_of_order_is_named(audited):
    book = json.loads(notebook("a = 1", "b = 2", "c = 3", "d = 4"))
    for cell, count in zip(book["cells"], (1, None, 7, 3), strict=True):
        cell["execution_count"] = count
    report = audited({"a.ipynb": json.dumps(book, indent=1)})
    (finding,) = (finding for finding in report.findings if finding.rule == "notebook-out-of-order")
    assert finding.location.cell == 4
    assert finding.message == "this cell was run as number 3, and cell 3 above it as number 7"
