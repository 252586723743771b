"""Sound studies are broken in one way each and run. The preflight must agree with the run."""

import random
import shutil
import subprocess
from pathlib import Path

import pytest

import reprolint
from tests.support import WORKFLOW, git, needs

LANGUAGES = {
    "py": {
        "command": [shutil.which("python3"), "main.py"],
        "opening": "import os, runpy",
        "call": "runpy.run_path('code/NAME.py')",
        "folder": "os.makedirs('NAME', exist_ok=True)",
        "enter": "os.chdir('NAME')",
        "read": ["text = open('NAME').read()", "import pathlib; text = pathlib.Path('NAME').read_text()"],
        "write": ["open('NAME', 'w').write(text)", "with open('NAME', 'w') as file: print(text, file=file)"],
        "undefined": "print(weights)",
        "syntax": "print((text)",
        "person": "answer = input('Go on?')",
    },
    "R": {
        "command": ["Rscript", "main.R"],
        "opening": "options(warn = 1)",
        "call": "source('code/NAME.R')",
        "folder": "dir.create('NAME')",
        "enter": "setwd('NAME')",
        "read": ["text <- readLines('NAME')", "text <- as.character(read.csv('NAME', header = FALSE)[[1]])"],
        "write": ["writeLines(text, 'NAME')", "write.csv(text, file = 'NAME')"],
        "undefined": "print(sample_weights)",
        "syntax": "print((text)",
        "person": "chosen <- rstudioapi::selectFile()",
    },
    "m": {
        "command": ["octave", "--no-gui", "--quiet", "main.m"],
        "opening": "addpath('code');",
        "call": "NAME;",
        "folder": "mkdir('NAME');",
        "enter": "cd('NAME');",
        "read": ["numbers = csvread('NAME');", "numbers = dlmread('NAME');"],
        "write": ["csvwrite('NAME', numbers);", "dlmwrite('NAME', numbers);"],
        "undefined": "disp(sample_weights);",
        "person": "answer = input('Go on?');",
    },
}
BREAKS = ["missing-input", "missing-script", "missing-output-folder", "data-path-case", "backslash-path"]
BREAKS += ["absolute-path", "wrong-order", "undefined", "syntax", "person"]


def study(suffix, fault, seed):
    words, choice = LANGUAGES[suffix], random.Random(seed).choice

    def line(kind, name=""):
        return (choice(form) if isinstance(form := words[kind], list) else form).replace("NAME", name)

    raw = {"data-path-case": "data/Raw.csv", "backslash-path": "data\\\\raw.csv"}.get(fault, "data/raw.csv")
    steps = {
        "prepare": [line("read", raw), line("write", "data/clean.csv")],
        "tabulate_fit": [line("read", "data/clean.csv"), line("write", "tables/fit.csv")],
    }
    if fault in words:
        steps[choice(list(steps))].insert(choice((1, 2)), line(fault))
    main = [line("opening"), *[line("enter", "/Users/me/study")] * (fault == "absolute-path")]
    main += [line("folder", "tables")] * (fault != "missing-output-folder")
    main += [line("call", name) for name in sorted(steps, reverse=fault == "wrong-order")]
    files = {f"main.{suffix}": main, "data/raw.csv": ["1", "2"], "data/codebook.txt": ["Counts"]}
    files |= {f"code/{name}.{suffix}": lines for name, lines in steps.items()}
    files.pop({"missing-input": "data/raw.csv", "missing-script": f"code/tabulate_fit.{suffix}"}.get(fault), None)
    return {name: "\n".join(lines) + "\n" for name, lines in files.items()}


CASES = [
    (suffix, fault)
    for suffix, words in LANGUAGES.items()
    for fault in (None, *BREAKS)
    if fault != "syntax" or fault in words
]


@pytest.mark.parametrize(("suffix", "fault"), CASES)
def test_the_preflight_agrees_with_the_run(repository, monkeypatch, suffix, fault):
    if not shutil.which((command := LANGUAGES[suffix]["command"])[0]):
        pytest.skip(f"{command[0]} is not installed")
    if suffix == "m":
        monkeypatch.setenv("OCTAVE_HOME", str(Path(shutil.which("octave")).parent.parent))
    root = repository(study(suffix, fault, seed=f"{suffix} {fault}"))
    preflight = reprolint.audit(root).preflight
    done = subprocess.run(command, cwd=root, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    assert (done.returncode != 0) == (fault is not None), done.stderr
    # A name that we do not know may be a function of one of MATLAB's toolboxes.
    expected = ("unknown", 0) if suffix == "m" and fault in ("missing-script", "undefined") else ("blocked", 1)
    assert (preflight.status, len(preflight.stopping)) == (expected if fault else ("clear", 0)), preflight


READER = "open('rows.csv').read()\n"
OPTIONS = "import argparse\np = argparse.ArgumentParser()\np.add_argument('--degree')\np.parse_args()\n"
PACKAGE = {"study/io.py": "", "study/fit.py": "from . import io\n"}
LOOP = "best = 0\nfor x in 1:3\n{}    if x > best\n        best = x\n    end\nend\n"
FIRST = {"a.R": "library(tools)\nd <- 1\nsave(d, file = 'd.RData')\nfit <- 2\n"}
PROFILED = {".Rprofile": "root <- 1\n", "b.R": "print(root)\n"}
EACH_MODEL = {
    "all.sh": "mkdir fits\nfor m in $(cat models.txt); do python3 a.py $m; done\n",
    "a.py": "import sys\nopen(f'fits/{sys.argv[1]}.json', 'w')\n",
    "models.txt": "linear\n",
}
SETTINGS = "import json\nc = json.load(open('c.json'))\nprint(c['n'])\n"
TWO_GOALS = {
    "Makefile": "help:\n\t@echo See the README\ndata:\n\tpython3 a.py\nresults:\n\tpython3 fit.py\n",
    "a.py": "open('rows.csv', 'w')\n",
    "fit.py": READER,
}
S4 = """\
setGeneric("keep", function(fit, file) standardGeneric("keep"))
setMethod("keep", "numeric", function(fit, file) saveRDS(fit, file))
keep(1, "fit.rds")
"""
NAMED_LIKE_A_FOLDER = TWO_GOALS | {"Makefile": "all: data\n\tpython3 fit.py\ndata:\n\tpython3 a.py\n", "data/a.csv": ""}
EITHER_ROOT = "if [ -d /no/scratch ]; then OUT=/no/scratch; else OUT=out; fi\nmkdir -p $OUT/full\npython3 a.py\n"
TWO_SCRIPTS = "Rscript a.R\nRscript b.R"
CLEARED = "gain = 2;\nx = 1;\nsave('x.mat', 'x');\n{}\nS = load('x.mat');\ndisp(gain);\n"


IMPORTS_FROM_SRC = {"s/a.py": "import own\nown.go()\n", "src/own.py": "def go(): pass\n"}


def reading_its_argument(line):
    return {"b.R": f"args <- commandArgs(TRUE)\nfile <- args[1]\n{line}\nread.csv(file)\n", "x.csv": "a\n1\n"}


EACH_GROUP = "for name in open('data/x.csv').read().split():\n    {}\n    open(f'data/{{name}}/t.csv', 'w')"
FROM_SECTIONS = "import configparser\nc = configparser.ConfigParser()\n{}\nc.read('own.ini')\nprint(c['s']['k'])\n"
FROM_A_FILE = "readRenviron('own.env')\nread.csv(file.path(Sys.getenv('OWN_ROOT'), 'x.csv'))\n"
WRAPPED = """
    import functools
    def timed(function):
        @functools.wraps(function)
        def inner(): function()
        return inner
    @timed
    def ols(): pass
    open(f"{ols.__name__}.csv", "w")
    open("ols.csv")
"""
BY_OWN_NAMES = """
    import argparse
    def good(): pass
    def bad(): open("absent.csv")
    parser = argparse.ArgumentParser()
    commands = parser.add_subparsers()
    for function in (good, bad):
        commands.add_parser(function.__name__).set_defaults(work=function)
    parser.parse_args().work()
"""


def changing_files(line):
    return {"a.py": f"import contextlib, os, pathlib, shutil\n{line}\n", "data/x.csv": "1"}


def linking(operands):
    script = f"mkdir in\nln -s {operands}\npython3 a.py\n"
    return {"all.sh": script, "a.py": "open('in/rows.csv')\n", "data/raw.csv": "1\n", "data/rows.csv": "1\n"}


@pytest.mark.parametrize(
    ("lines", "files", "status"),
    [
        ("python3 clean.py\npython3 fit.py", {"clean.py": "open('rows.csv', 'w')\n", "fit.py": READER}, "clear"),
        ("python3 a.py test.csv\npython3 fit.py", {"a.py": "open('rows.csv', 'w')\n", "fit.py": READER}, "clear"),
        ("python3 fit.py --degree 2", {"fit.py": OPTIONS}, "clear"),
        ("python3 fit.py --deg=2", {"fit.py": OPTIONS}, "clear"),
        ("python3 fit.py --order 2", {"fit.py": OPTIONS}, "unknown"),
        ("python3 -m study.fit", PACKAGE, "clear"),
        ("python3 -um study.fit", PACKAGE, "clear"),
        ("python3 fit.py a --x", {"fit.py": OPTIONS.replace("'--degree'", "'b', nargs=argparse.REMAINDER")}, "clear"),
        ("julia a.jl", {"a.jl": "x\u0304 = 1\nfor i in 1:3\n    x\u0304 = i\n    println(x\u0304)\nend\n"}, "clear"),
        ("python3 study/fit.py", PACKAGE, "unknown"),
        (TWO_SCRIPTS, FIRST | {"b.R": "load('d.RData')\ncapture.output(summary(d))\n"}, "clear"),
        (TWO_SCRIPTS, FIRST | {"b.R": "load('d.RData')\ncapture.output(summary(fit))\n"}, "blocked"),
        (TWO_SCRIPTS, FIRST | {"b.R": "library(splines)\nns(1:9, df = 2)\n"}, "clear"),
        (TWO_SCRIPTS, FIRST | {"b.R": "ns(1:9, df = 2)\n"}, "blocked"),
        ("Rscript --default-packages=splines,stats b.R", {"b.R": "ns(1:9, df = 2)\n"}, "clear"),
        ("Rscript b.R", {"b.R": "own <- sd\ntapply(1:4, c(1, 1, 2, 2), own)\n"}, "clear"),
        ("Rscript b.R", {"b.R": "own <- sd\ntapply(1:4, c(1, 1, 2, 2), std_err)\n"}, "blocked"),
        ("python3 a.py", {"a.py": "import os\nos.listdir('fits')\n"}, "blocked"),
        ("python3 a.py", {"a.py": "import os\nos.makedirs('fits')\nos.listdir('fits')\n"}, "clear"),
        ("python3 a.py", {"a.py": SETTINGS, "c.json": '{"n": 1}'}, "clear"),
        ("python3 a.py", {"a.py": SETTINGS, "c.json": '{"n": 1,}'}, "unknown"),
        ("python3 a.py", {"a.py": SETTINGS, "c.json": '{"m": 1}'}, "unknown"),
        ("python3 a.py", {"a.py": SETTINGS.replace("print", "c.setdefault('n', 2); print"), "c.json": "{}"}, "clear"),
        ("python3 a.py", {"a.py": SETTINGS.replace("print", "c.update(n=2); print"), "c.json": '{"m": 1}'}, "clear"),
        ("sh all.sh", EACH_MODEL, "clear"),
        (
            "python3 a.py",
            {"a.py": "import sys\nsys.path.append('/home/me/s/lib')\nimport own\n", "lib/own.py": ""},
            "unknown",
        ),
        ("python3 a.py", changing_files("os.makedirs('data')"), "unknown"),
        ("python3 a.py", changing_files("os.makedirs('data', exist_ok=True); os.mkdir('out')"), "clear"),
        ("python3 a.py", changing_files("os.path.isdir('data') or os.mkdir('data')"), "clear"),
        ("python3 a.py", changing_files("pathlib.Path('data').mkdir(parents=True)"), "unknown"),
        ("python3 a.py", changing_files("shutil.rmtree('out')"), "unknown"),
        ("python3 a.py", changing_files("shutil.rmtree('out', ignore_errors=True)"), "clear"),
        ("python3 a.py", changing_files("shutil.rmtree('data'); os.mkdir('data')"), "clear"),
        ("python3 a.py", changing_files("os.mkdir('t'); os.rmdir('t'); os.mkdir('t')"), "clear"),
        ("python3 a.py", changing_files("pathlib.Path('t.csv').unlink(True)"), "clear"),
        ("python3 a.py", changing_files("os.remove('t.csv')"), "unknown"),
        ("python3 a.py", changing_files("pathlib.Path('t.csv').unlink(missing_ok=True)"), "clear"),
        ("python3 a.py", changing_files("with contextlib.suppress(OSError): os.remove('t.csv')"), "clear"),
        ("python3 a.py", changing_files("open(os.path.join(os.getenv('NO_ROOT'), 'data/x.csv'))"), "unknown"),
        ("python3 a.py", changing_files("open(os.path.join(os.getenv('NO_ROOT') or '.', 'data/x.csv'))"), "clear"),
        ("python3 a.py", changing_files("open(os.getenv('NO_ROOT', '') + 'data/x.csv')"), "clear"),
        ("python3 a.py", changing_files("import datetime; open(f'data/{datetime.date.today()}.csv')"), "unknown"),
        ("python3 a.py", changing_files(EACH_GROUP.format("pass")), "unknown"),
        ("python3 a.py", changing_files(EACH_GROUP.format("os.mkdir(f'data/{name}')")), "clear"),
        ("python3 a.py", changing_files("get_ipython().run_line_magic('matplotlib', 'inline')"), "unknown"),
        ("python3 a.py", changing_files("display(1)"), "unknown"),
        ("python3 a.py", changing_files("def display(x): pass\ndisplay(1)"), "clear"),
        ("python3 a.py", {"a.py": "import helpers\nhelpers.f()\n", "Helpers.py": "def f(): pass\n"}, "unknown"),
        ("python3 a.py", {"a.py": "import config\nprint(1)\n", ".gitignore": "config.py\n"}, "unknown"),
        ("python3 a.py", {"a.py": FROM_SECTIONS.format("pass")}, "unknown"),
        ("python3 a.py", {"a.py": FROM_SECTIONS.format("c.read_dict({'s': {'k': 1}})")}, "clear"),
        ("python3 a.py", changing_files("open(os.path.join(os.getenv('NO_ROOT', ''), 'data/x.csv'))"), "clear"),
        ("python3 a.py", {"a.py": FROM_SECTIONS.replace("c['s']['k']", "c.get('s', 'k', fallback=1)")}, "clear"),
        ("python3 a.py", {"a.py": WRAPPED}, "clear"),
        ("python3 a.py", {"a.py": "import json, numpy\nprint(1)\n", "numpy_example.py": ""}, "clear"),
        ("Rscript b.R", {"b.R": FROM_A_FILE, "own.env": "OWN_ROOT=data\n", "data/x.csv": "a\n1\n"}, "clear"),
        ("python3 a.py good", {"a.py": BY_OWN_NAMES}, "clear"),
        ("python3 a.py bad", {"a.py": BY_OWN_NAMES}, "blocked"),
        ("sh all.sh", {"all.sh": b"python3 a.py\r\n", "a.py": "print(1)\n"}, "unknown"),
        ("Rscript b.R", {"b.R": "mean(data$x)\n"}, "unknown"),
        ("Rscript b.R", {"b.R": "df <- df[df$x > 1, ]\n"}, "unknown"),
        ("Rscript b.R", {"b.R": "data(cars)\ndf <- cars\nlm(dist ~ speed, data = df)\n"}, "clear"),
        ("Rscript b.R", {"b.R": "windows()\n"}, "unknown"),
        ("Rscript b.R", {"b.R": "if (.Platform$OS.type == 'windows') windows()\n"}, "clear"),
        ("Rscript b.R", {"b.R": "if (interactive()) View(cars)\n"}, "clear"),
        ("Rscript b.R", {"b.R": "read.csv(file.path(Sys.getenv('NO_ROOT'), 'x.csv'))\n", "x.csv": "a\n1\n"}, "unknown"),
        ("julia a.jl", {"a.jl": 'cd(() -> read("x.csv"), "data")\nread("data/x.csv")\n', "data/x.csv": "1"}, "clear"),
        ("julia a.jl", {"a.jl": 'mkdir("data")\n', "data/x.csv": "1"}, "unknown"),
        ("julia a.jl", {"a.jl": 'rm("t.csv"; force=true)\n'}, "clear"),
        ("PYTHONPATH=src python3 s/a.py", IMPORTS_FROM_SRC, "clear"),
        ("PYTHONPATH=lib:./src/ python3 s/a.py", IMPORTS_FROM_SRC, "clear"),
        ("PYTHONPATH=. python3 s/a.py", IMPORTS_FROM_SRC, "unknown"),
        ("Rscript b.R x.csv", reading_its_argument(""), "clear"),
        ("Rscript b.R", reading_its_argument(""), "unknown"),
        ("Rscript b.R", reading_its_argument("file <- paste0(file, '.csv')"), "unknown"),
        ("Rscript b.R", reading_its_argument("if (is.na(file)) file <- 'x.csv'"), "clear"),
        ("Rscript b.R", reading_its_argument("file <- ifelse(is.na(file), 'x.csv', file)"), "clear"),
        ("Rscript b.R", reading_its_argument("if (is.na(file)) file <- 'y.csv'"), "blocked"),
        ("sh all.sh", {"all.sh": "sort x -o t\npython3 a.py\n", "a.py": "open('t')\n", "x": "1"}, "clear"),
        ("make data\nmake results", TWO_GOALS, "clear"),
        ("Rscript b.R", PROFILED, "clear"),
        ("Rscript --vanilla b.R", PROFILED, "blocked"),
        ("Rscript b.R --vanilla", PROFILED, "clear"),
        ("julia a.jl", {"a.jl": LOOP.format("    global best\n")}, "clear"),
        ("julia a.jl", {"a.jl": LOOP.format("")}, "blocked"),
        ("julia a.jl", {"a.jl": "for x in 1:3\n    y = x\n    z = y + 1\n    y = z\nend\n"}, "clear"),
        ("julia a.jl", {"a.jl": "using Statistics\nprintln(mean([1, 2]))\n"}, "clear"),
        ("julia a.jl", {"a.jl": "using Printf\nprintln(mean([1, 2]))\n"}, "unknown"),
        ("octave a.m", {"a.m": CLEARED.format("")}, "clear"),
        ("octave a.m", {"a.m": CLEARED.format("clear all")}, "unknown"),
        ("Rscript b.R", {"b.R": S4 + "readRDS('fit.rds')\n"}, "clear"),
        ("Rscript b.R", {"b.R": S4 + "readRDS('other.rds')\n"}, "blocked"),
        ("Rscript b.R", {"b.R": "library(splines)\nfit(1)\n", "R/fit.R": "fit <- function(x) x\n"}, "unknown"),
        ("julia a.jl", {"a.jl": "Random.seed!(1)\n"}, "unknown"),
        ("julia a.jl", {"a.jl": "import Random\nRandom.seed!(1)\n"}, "clear"),
        ("make", NAMED_LIKE_A_FOLDER, "unknown"),
        ("make", NAMED_LIKE_A_FOLDER | {"Makefile": NAMED_LIKE_A_FOLDER["Makefile"] + ".PHONY: data\n"}, "clear"),
        ("sh all.sh", linking("../data/raw.csv in/rows.csv"), "clear"),
        ("sh all.sh", linking("../data/rows.csv in"), "clear"),
        ("sh all.sh", linking("data/raw.csv in/rows.csv"), "unknown"),
        ("sh all.sh", {"all.sh": EITHER_ROOT, "a.py": "open('out/t.csv', 'w')\n"}, "clear"),
    ],
)
def test_only_a_study_that_runs_by_its_readme_is_clear(repository, monkeypatch, lines, files, status):
    if not (program := shutil.which(name := next(word for word in lines.split() if "=" not in word))):
        pytest.skip(f"{name} is not installed")
    monkeypatch.setenv("OCTAVE_HOME", str(Path(program).parent.parent))
    root = repository(files | {"README.md": f"```\n{lines}\n```\n"})
    preflight = reprolint.audit(root).preflight
    done = subprocess.run(["sh", "-ec", lines], cwd=root, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    assert (done.returncode == 0, preflight.status) == (status == "clear", status), done.stderr


@pytest.mark.parametrize(
    ("lines", "mode", "status"),
    [
        ("./run.sh", "+x", "clear"),
        ("./run.sh", "-x", "blocked"),
        ("sh run.sh", "-x", "clear"),
        ("chmod +x run.sh\n./run.sh", "-x", "clear"),
        ("chmod u+x *.sh\n./run.sh", "-x", "clear"),
        ("chmod +x fit.py\n./run.sh", "-x", "blocked"),
    ],
)
@pytest.mark.parametrize("options", [{}, {"rev": "HEAD"}, {"staged": True}])
def test_a_clone_starts_a_script_only_with_the_right_to(repository, tmp_path, lines, mode, status, options):
    root = repository({"README.md": f"```\n{lines}\n```\n", "run.sh": "#!/bin/sh\npython3 fit.py\n", "fit.py": "id(1)"})
    git(root, "update-index", f"--chmod={mode}", "run.sh")
    git(root, "commit", "--allow-empty", "-m", "Set the mode")
    git(root, "clone", ".", str(clone := tmp_path / "clone"))
    done = subprocess.run(["sh", "-ec", lines], cwd=clone, capture_output=True, check=False)
    assert (done.returncode == 0, reprolint.audit(root, **options).preflight.status) == (status == "clear", status)


READS_X = {"b.py": "open('x.txt')\n"}
PRINTS = {"a.py": "print(1)\n"}


@pytest.mark.parametrize(
    ("steps", "files", "command"),
    [
        (["mkdir out", "python3 a.py"], {"a.py": "open('out/x.txt', 'w')\n"}, "mkdir -p out && python3 a.py"),
        (["mkdir logs", "python3 a.py"], PRINTS, "python3 a.py"),
        (["python3 a.py > x.txt", "python3 b.py"], PRINTS | READS_X, "python3 a.py > x.txt && python3 b.py"),
        (["python3 a.py | sort | tee x.txt"], PRINTS, "python3 a.py | sort | tee x.txt"),
        (["python3 a.py | diff - x.txt"], PRINTS | {"x.txt": "1\n"}, "python3 a.py"),
        (["cp x.example x.txt", "python3 b.py"], READS_X | {"x.example": "1"}, "cp x.example x.txt && python3 b.py"),
        (["sh get.sh", "python3 b.py"], READS_X | {"get.sh": "echo 1 > x.txt\n"}, "sh get.sh && python3 b.py"),
        (["cat x.txt | python3 b.py"], {"b.py": "input()\n", "x.txt": "y\n"}, "cat x.txt | python3 b.py"),
        (["for k in 1 2; do python3 a.py $k; done > t"], PRINTS, "python3 a.py 1 > t && python3 a.py 2 >> t"),
        (["python3 a.py > t", "python3 a.py > t"], PRINTS, "python3 a.py > t"),
        (["SEED=3 python3 a.py", "git diff"], {"a.py": "import os\nprint(os.getenv('SEED'))\n"}, "SEED=3 python3 a.py"),
        (["DRAWS=10 python3 a.py"], {"a.py": "import os\nprint(os.getenv('DRAWS', 1000))\n"}, "python3 a.py"),
        (
            ["PYTHONPATH=$PWD:$PWD/src python3 s/a.py"],
            {"s/a.py": "import own\nown.go()\n", "src/own.py": "def go(): pass\n"},
            "PYTHONPATH=.:src python3 s/a.py",
        ),
        (
            ["mkdir out", "cp saved.txt x.txt", "python3 a.py"],
            {"a.py": "open('x.txt', 'w'); open('out/y.txt', 'w')\n", "saved.txt": "1"},
            "mkdir -p out && python3 a.py",
        ),
        (["python3 b.py < x.txt"], {"b.py": "input()\n", "x.txt": "y\n"}, "python3 b.py < x.txt"),
        (
            ["export UNUSED=1 DATA=$PWD/d; python3 b.py"],
            {"b.py": "import os\nopen(os.environ['DATA'] + '/x.txt')\n", "d/x.txt": "1"},
            "DATA=d python3 b.py",
        ),
        (
            ["curl -f https://example.org/tool | sh", "cp x.txt old.txt", "mkdir out", "python3 a.py"],
            {"a.py": "open('x.txt', 'w'); open('out/y.txt', 'w')\n", "x.txt": "1"},
            "mkdir -p out && python3 a.py",
        ),
    ],
)
def test_the_command_that_is_taken_from_a_job_runs_in_a_clean_copy(repository, steps, files, command):
    root = repository(files | job(steps))
    preflight = reprolint.audit(root).preflight
    assert (preflight.status, preflight.command) == ("clear", command)
    subprocess.run(["sh", "-c", command], cwd=root, stdin=subprocess.DEVNULL, capture_output=True, check=True)


@pytest.mark.parametrize(
    ("steps", "status"),
    [
        (["curl -o x.txt https://example.org/x.txt", "python3 b.py"], "clear"),
        (["curl -o x.txt ${{ secrets.ADDRESS }}", "python3 b.py"], "unknown"),
        (["cp tests/tiny.txt x.txt", "python3 b.py"], "unknown"),
        (["python3 b.py", "touch x.txt"], "blocked"),
    ],
)
def test_only_an_earlier_step_of_a_job_supplies_a_file(repository, steps, status):
    assert reprolint.audit(repository(READS_X | job(steps))).preflight.status == status


def job(steps):
    start = "on: push\njobs:\n  run:\n    runs-on: ubuntu-latest\n    steps:\n      - uses: actions/checkout@v4\n"
    return {WORKFLOW: start + "".join(f"      - run: {step}\n" for step in steps)}


@needs("Rscript")
@pytest.mark.parametrize(
    "files",
    [
        {"1_load.R": "d <- 1:3\n", "2_fit.R": "m <- mean(d)\n", "3_report.R": "print(m)\n"},
        {
            "README.md": "a.R shows how we drew the extract; you do not need to run it.\n",
            "a.R": "print(1)\n",
            "b.R": "print(2)\n",
        },
    ],
)
def test_the_command_of_a_clear_study_runs(repository, files):
    preflight = reprolint.audit(root := repository(files)).preflight
    done = subprocess.run(["sh", "-c", preflight.command], cwd=root, capture_output=True, check=False)
    assert (preflight.status, done.stdout) == ("clear", b"[1] 2\n")
