"""What the preflight finds is mended, and the mended study is really run."""

import json
import subprocess

import pytest

import reprolint
from tests.fix.studies import committed, contents
from tests.support import needs, notebook

DATA = {"data/raw.csv": "x\n1\n"}
COPY = 'text = open({}).read()\nopen({}, "w").write(text)\n'
R, OCTAVE = needs("Rscript"), needs("octave")

BROKEN = {
    "a root, and a folder in another case": (
        {"main.py": COPY.format('"/Users/me/study/Data/raw.csv"', '"out.csv"')},
        'open("data/raw.csv")',
    ),
    "a test for a file, in another case": (
        {"main.py": 'import os\nif os.path.exists("Data/raw.csv"):\n    open("Data/raw.csv"), open("out.csv", "w")\n'},
        'exists("data/raw.csv")',
    ),
    "a test for a file on one machine": (
        {
            "main.py": 'import os\nP = "/Users/me/study/data/raw.csv"\nif os.path.exists(P):\n'
            '    open(P), open("out.csv", "w")\n'
        },
        'P = "data/raw.csv"',
    ),
    "a folder below one that the code makes": (
        {"main.py": 'import os\nos.mkdir("a")\n' + COPY.format('"data/raw.csv"', '"a/b/out.csv"')},
        'os.makedirs("a/b", exist_ok=True)',
    ),
    "a folder below one that the code makes if need be": (
        {"main.py": 'import os\nos.makedirs("a", exist_ok=True)\n' + COPY.format('"data/raw.csv"', '"a/b/out.csv"')},
        "keeps its folder",
    ),
    "a folder on one of two paths": (
        {"main.py": 'if open("data/raw.csv").read():\n    open("a/out.csv", "w")\nelse:\n    open("a/b", "w")\n'},
        "keeps its folder",
    ),
    "a committed step in between": (
        {
            "figure.py": COPY.format('"means.csv"', '"out.csv"'),
            "model.py": COPY.format('"data/raw.csv"', '"means.csv"'),
            "means.csv": "old",
        },
        "python model.py\npython figure.py",
    ),
    "a root": (
        {"main.py": 'ROOT = "/Users/me/study"\n' + COPY.format('ROOT + "/data/raw.csv"', '"out.csv"')},
        'ROOT = "."',
    ),
    "a whole path": ({"main.py": COPY.format(r'r"C:\Users\me\study\data\raw.csv"', '"out.csv"')}, 'r"data/raw.csv"'),
    "backslashes": (
        {"main.py": COPY.format(r'"data\\raw.csv".strip("\n")', '"out.csv"')},
        r'"data/raw.csv".strip("\n")',
    ),
    "case, twice": ({"main.py": COPY.format('"Data/Raw.CSV"', '"out.csv"')}, '"data/raw.csv"'),
    "case and a folder behind a root": (
        {"main.py": 'import os\nos.chdir("C:/Users/me/study")\n' + COPY.format('"data/Raw.csv"', '"a/out.csv"')},
        'os.chdir(".")\ntext = open("data/raw.csv")',
    ),
    "a root in each script": (
        {
            "1.py": 'import os\nos.chdir("C:/me/study")\n' + COPY.format('"data/raw.csv"', '"made/a.csv"'),
            "2.py": 'import os\nos.chdir("C:/me/study")\n' + COPY.format('"made/a.csv"', '"tables/out.csv"'),
        },
        'os.chdir(".")\ntext = open("made/a.csv")',
    ),
    "a root for each author": (
        {
            "1.py": COPY.format('"/Users/me/study/data/raw.csv"', '"a.csv"'),
            "2.py": COPY.format('"C:/Users/you/Documents/study/data/raw.csv"', '"out.csv"'),
        },
        'open("data/raw.csv")',
    ),
    "backslashes beside LaTeX": (
        {"main.py": r'open("out.csv", "w").write(open(r"data\raw.csv").read() + r"\input{data\x}"[:0])'},
        r'r"data/raw.csv").read() + r"\input{data\x}"',
    ),
    "a pattern with a backslash": (
        {"main.py": "import glob\n" + COPY.format(r'glob.glob("data\\*.csv")[0]', '"out.csv"')},
        '"data/*.csv"',
    ),
    "a folder": ({"main.py": COPY.format('"data/raw.csv"', '"a/b/out.csv"')}, "keeps its folder"),
    "an ignored folder": (
        {"main.py": COPY.format('"data/raw.csv"', '"a/b/out.csv"'), ".gitignore": "a/\n"},
        'import os\nos.makedirs("a/b", exist_ok=True)\nopen(',
    ),
    "setwd": pytest.param(
        {"main.R": 'setwd("~/Dropbox/study")\nwrite.csv(read.csv("data\\\\raw.csv"), "out.csv")\n'},
        'setwd(".")',
        marks=R,
    ),
    "an order": (
        {"b_clean.py": COPY.format('"data/raw.csv"', '"mid.csv"'), "a_fit.py": COPY.format('"mid.csv"', '"out.csv"')},
        "python b_clean.py\npython a_fit.py\n",
    ),
}


@pytest.mark.parametrize(("files", "text"), BROKEN.values(), ids=BROKEN)
def test_the_mended_study_runs(repository, fix, files, text):
    done = fix(root := repository(DATA | files), "--only", "paths,run-all")
    mended = contents(root)
    assert any(text.encode() in (data or b"") for data in mended.values()), (done.said, mended)
    assert "Nothing to change" in fix(root, "--only", "paths,run-all").said
    preflight = committed(root).preflight
    assert preflight.status == "clear"
    subprocess.run(preflight.command, shell=True, cwd=root, check=True)
    assert len(list(root.rglob("out.csv"))) == 1


def test_a_stata_root_outlasts_a_change_of_folder_and_keeps_its_encoding(repository, fix):
    code = '* données\r\nglobal root "C:\\Users\\me\\study"\r\ncd "$root/data"\r\nuse "$root\\data\\a.dta"\r\n'
    fix(root := repository({"master.do": code.encode("cp1252"), "data/a.dta": "x"}), "--only", "paths")
    mended = code.replace("C:\\Users\\me\\study", "`c(pwd)'").replace("\\", "/")
    assert (root / "master.do").read_bytes() == mended.encode("cp1252")


def test_a_notebook_stays_json(repository, fix):
    fix(
        root := repository(DATA | {"a.ipynb": notebook('print(1)\nopen("D:\\\\me\\\\data\\\\raw.csv")\n')}),
        "--only",
        "paths",
    )
    assert json.loads((root / "a.ipynb").read_text())["cells"][0]["source"][1] == 'open("data/raw.csv")\n'


@pytest.mark.parametrize(
    "files",
    [
        {"main.py": 'open("/mnt/restricted/census.csv")\n'},
        {"main.R": 'setwd("/mnt/restricted")\nread.csv("census.csv")\n'},
        {"main.py": 'import glob\nfor f in glob.glob("/Users/me/study/data/*.csv"):\n    open(f), f.split("/")[5]\n'},
        {
            "1_fit.py": "import argparse\np = argparse.ArgumentParser()\np.add_argument('--g', default='a')\n"
            "open(p.parse_args().g + '.csv', 'w')\n",
            "2_plot.py": "print(1)\n",
            "README.md": "Run 1_fit.py once for each group.\n",
        },
        {"main.py": 'import os\nprint(9 if os.path.exists("/home/me/study/data/raw.csv") else 1)\n'},
        {"train.py": "print(1)\n", "demo.py": "print(2)\n"},
        {"main.py": COPY.format('"C:/Users/me/raw/data/raw.csv"', '"C:/Users/me/clean/data/raw.csv"')},
        {"main.py": COPY.format('"data/raw.csv"', '"C:/Users/me/paper/data/raw.csv"')},
        {"main.py": COPY.format('"data/raw.csv"', '"/scratch/me/data/part.csv"')},
        {"main.py": 'open("data/raw.csv")\nopen("C:/Users/me/old/data/raw.csv")\n'},
        {"main.py": 'open("t/a.csv", "w")\nopen("C:/Users/me/slides/t/a.csv", "w")\n', "t/a.csv": "1"},
        {"main.py": 'import shutil\nW = "/scratch/job"\nopen(W + "/data/raw.csv")\nshutil.rmtree(W)\n'},
        {"main.py": 'import os\nfor k in (1, 2):\n    os.chdir("/Users/me/study/data")\n    open("raw.csv")\n'},
        {"main.py": 'import glob\nfor f in glob.glob("data\\\\*.csv"):\n    open(f.split("\\\\")[-1], "w")\n'},
        {"main.py": 'import json\nopen(json.load(open("c.json"))["a"])\n', "c.json": '{"a": "/home/me/data/raw.csv"}'},
        {"main.py": 'open("t/a.csv", "w")\nopen("/Users/me/2019/t/a.csv")\n', "t/a.csv": "1"},
        {"main.py": 'import os\nW = "/scratch/job"\nopen(W + "/data/raw.csv")\nos.system(f"find {W} -delete")\n'},
        {"1_fit.py": 'open("t.csv", "w")\n', "2_fit_earlier.py": 'open("t.csv", "w")\n'},
        {"main.py": 'open("C:/Users/me/2019/data/raw.csv")\nopen("C:/Users/me/2021/data/raw.csv")\n'},
        {"main.do": 'global a "D:/old"\nglobal b "C:/new"\nuse "$a/s.dta"\nsave "$b/s.dta", replace\n', "s.dta": "x"},
    ],
)
def test_what_has_no_one_answer_is_left(repository, fix, files):
    before = contents(root := repository(DATA | files))
    fix(root, "--only", "paths,run-all")
    assert contents(root) == before


def test_numbered_do_files_get_a_master(repository, fix):
    fix(root := repository({"2_fit.do": "display 2\n", "10_plot.do": "display 3\n"}), "--only", "run-all")
    assert reprolint.audit(root).preflight.order == ("master.do", "2_fit.do", "10_plot.do")


@pytest.mark.parametrize(("last", "is_shared"), [("print(d)", True), ("print(1)", False)])
def test_scripts_of_one_session_do_not_both_step_into_a_folder(repository, fix, last, is_shared):
    start = 'setwd("C:/me/study/data")\n'
    root = repository(
        DATA | {"1.R": f'{start}d <- read.csv("raw.csv")\n', "2.R": f'{start}read.csv("raw.csv")\n{last}\n'}
    )
    assert ("start each in a new session" in fix(root, "--only", "paths").said) != is_shared
    assert [start in (root / name).read_text() for name in ("1.R", "2.R")] == [False, is_shared]
