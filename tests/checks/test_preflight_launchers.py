"""Which command is the run, and what it hands to the scripts that it starts."""

import pytest

from tests.support import notebook, only, zipped

JOB = "on: push\njobs:\n a:\n  runs-on: ubuntu-latest\n  steps:\n  - uses: actions/checkout@v4\n  - run: {}\n"


@pytest.mark.parametrize(
    ("files", "command"),
    [
        ({"Makefile": "site:\n\tcp -r dist/ docs\n", "fit.R": "print(1)\n"}, "Rscript fit.R"),
        ({"Makefile": "all: gone.csv\n\tRscript fit.R\n", "fit.R": "print(1)\n"}, "make"),
        ({"build.sh": "set -e\ncat fit.R gone.R > all.txt\n", "fit.R": "print(1)\n"}, "Rscript fit.R"),
        ({"lib/.format.py": "section(1)\n", "lib/ci/bench.py": "print(1)\n", "fit.py": "print(1)\n"}, "python fit.py"),
        (
            {
                "master.do": 'display "set the root"\nexit 1\ndo a.do\ndo b.do\n',
                **dict.fromkeys(("a.do", "b.do", "c.do"), "display 1\n"),
            },
            "stata -b do master.do",
        ),
        (
            {
                ".github/workflows/a.yml": JOB.format("python fit.py --smoke"),
                ".github/workflows/b.yml": JOB.format("python fit.py"),
                "fit.py": "print(1)\n",
            },
            "python fit.py",
        ),
    ],
)
def test_what_only_stands_beside_the_study_is_not_its_command(audited, files, command):
    assert audited(files).preflight.command == command


@pytest.mark.parametrize(
    ("files", "status"),
    [
        ({"run.sh": "sbatch --wait job.sh\n", "job.sh": "#!/bin/bash\npython a.py\n"}, "clear"),
        ({"run.sh": "qsub jobs/a.sh\n", "jobs/a.sh": "#!/bin/bash\npython a.py\n"}, "clear"),
        ({"run.sh": "sbatch ./job.sh\n", "job.sh": "./b.sh\n", "b.sh": "python a.py\n"}, "blocked"),
        ({"Makefile": "VPATH = data\nall: d.csv\n\tpython a.py\n", "data/d.csv": "1\n"}, "unknown"),
        ({"Makefile": "all: my\\ d.csv\n\tpython a.py\n", "my d.csv": "1\n"}, "unknown"),
        ({"Makefile": ".SECONDEXPANSION:\nall: $$(X)\n\tpython a.py\nX = a.py\n"}, "unknown"),
        ({"Makefile": "all: b\n\tpython a.py\n.DEFAULT:\n\ttouch $@\n"}, "unknown"),
        ({"Makefile": "all: sim\n\tpython a.py\n", "sim.c": "int main() {}\n"}, "unknown"),
        ({"run.py": "import runpy\nrunpy.run_path('b.py', {'n': 3})\nimport a\n", "b.py": "print(n)\n"}, "clear"),
        (
            {"run.sh": "Rscript -e \"sys.source('b.R', list2env(list(n=3)))\"\npython a.py", "b.R": "print(n)\n"},
            "clear",
        ),
        ({"run.sh": "sqlite3 d.db '.once o.csv' 'select 1'\npython b.py", "b.py": "import a\nopen('o.csv')"}, "clear"),
    ],
)
def test_what_a_launcher_supplies_is_no_blocker(audited, files, status):
    assert audited({**files, "a.py": "print(1)\n"}).preflight.status == status


@pytest.mark.parametrize(("option", "status"), [("", "clear"), ("--vanilla", "blocked")])
def test_r_in_batch_hands_its_variables_on(audited, option, status):
    files = {"run.sh": f"R CMD BATCH {option} a.R\nR CMD BATCH b.R\n", "a.R": "z <- 1\n", "b.R": "print(z)\n"}
    assert audited(files).preflight.status == status


@pytest.mark.parametrize(
    ("code", "status"),
    [
        ("import typer\ndef main(out):\n    open(out, 'w')\ntyper.run(main)\n", "clear"),
        ("import other_parser\nother_parser.parse().out.write('1')\n", "clear"),
        ("open('elsewhere.csv', 'w')\n", "blocked"),
    ],
)
def test_a_script_may_make_the_file_that_it_is_told_of(audited, code, status):
    files = {"run.sh": "python a.py --out=o.csv\npython b.py\n", "a.py": code, "b.py": "open('o.csv')\n"}
    assert audited(files).preflight.status == status


def test_a_recipe_for_several_files_runs_once(audited):
    makefile = "all: a.csv b.csv\na.csv b.csv: fit.py\n\tpython fit.py\n\trm raw.csv\n"
    code = "open('raw.csv').read()\nopen('a.csv', 'w')\nopen('b.csv', 'w')\n"
    assert audited({"Makefile": makefile, "fit.py": code, "raw.csv": "1\n"}).preflight.status == "clear"


def test_an_input_that_a_step_has_removed_is_not_called_absent(audited):
    report = audited({"run.sh": "rm raw.csv\npython fit.py\n", "fit.py": "open('raw.csv').read()\n", "raw.csv": "1\n"})
    assert only(report, "missing-input").message == "raw.csv is read after run.sh:1 has moved or removed it"


@pytest.mark.parametrize(("option", "status"), [("-p rate 2", "clear"), ("", "blocked")])
def test_papermill_sets_a_name_that_has_no_default(audited, option, status):
    files = {"run.sh": f"papermill fit.ipynb out.ipynb {option}\n", "fit.ipynb": notebook("print(rate)")}
    assert audited(files).preflight.status == status


FIT = {"fit.py": "print(1)\n"}


@pytest.mark.parametrize(
    "files",
    [
        FIT | {"README.md": "```\npython fit.py\nmake pack\n```\n", "Makefile": "pack:\n\tmkdir a\n\tcp p.bbl a\n"},
        FIT
        | {"README.md": "```\nbash setup.sh\npython fit.py\n```\n", "setup.sh": "mkdir a\ncp /scratch/kim/d.csv a\n"},
        FIT | {"Makefile": "a.txt: data\n\tpython fit.py\ndata:\n\tpython fit.py\n", "data/a.csv": "1\n"},
        FIT | {"run.sh": "ln -s first.log latest.log\npython fit.py > first.log\n"},
        {"00_functions.R": "fit <- function() 1\n", "01_run.R": "print(fit())\n"},
    ],
)
def test_what_need_not_run_casts_no_doubt(audited, files):
    assert audited(files).preflight.status == "clear"


def test_a_snakefiles_own_code_excuses_only_the_files_that_it_names(audited):
    snakefile = "def check(): pass\ncheck()\nrule all:\n    shell: 'python fit.py'\n"
    assert audited({"Snakefile": snakefile, "fit.py": "open('survey.csv').read()\n"}).preflight.status == "blocked"


def test_a_master_that_the_readme_sources_comes_before_its_side_steps(audited):
    readme = '```r\nsource("run_all.R")\n```\nOptional:\n```bash\nRscript extra.R\n```\n'
    report = audited({"README.md": readme, "run_all.R": "read.csv('gone.csv')\n", "extra.R": "print(1)\n"})
    assert report.preflight.status == "blocked"


def test_the_commands_may_stand_in_the_readme_of_a_folder(audited):
    files = {"code/README.md": "```\nbash get.sh\npython fit.py\n```\n", "code/fit.py": "open('in/a.csv').read()\n"}
    report = audited(files | {"code/get.sh": "mkdir in\nwget -O in/a.csv https://example.org/a.csv\n"})
    assert report.preflight.command == "(cd code && bash get.sh) && (cd code && python fit.py)"
    assert report.preflight.status == "clear"


@pytest.mark.parametrize(("code", "status"), [("open('gone.csv').read()", "blocked"), ("print(1)", "clear")])
def test_the_readme_of_a_side_folder_is_not_the_run(audited, code, status):
    tool = {"tools/README.md": "```\npython convert.py\n```\n", "tools/convert.py": "print(1)\n"}
    report = audited(tool | {"main.py": f"{code}\n"})
    assert report.preflight.status == status
    assert "main.py" in report.preflight.command


def test_the_lines_of_a_folders_readme_start_in_one_place(audited):
    readme = "```\nmkdir -p out\npython code/fit.py\n```\n"
    assert audited({"code/README.md": readme, "code/fit.py": "open('out/a.csv', 'w')\n"}).preflight.status == "clear"


STEPS = {"Code/sims.py": "print(1)\n", "Code/plots.py": "print(2)\n"}
BY_MASTER = {"run_all.R": 'source("a.R")\nsource("b.R")\n', **dict.fromkeys(("a.R", "b.R", "c.R", "d.R"), "print(1)\n")}
IN_JULIA = {
    "run_all.jl": 'include("a.jl")\ninclude("b.jl")\n',
    **dict.fromkeys(("a.jl", "b.jl", "plot.jl"), "println(1)\n"),
}
RENDERING = "FROM rocker/verse:4.4.2\nCOPY . /study\nRUN Rscript -e \"rmarkdown::render('/study/paper.Rmd')\"\n"


@pytest.mark.parametrize(
    ("files", "command"),
    [
        (
            BY_MASTER | {"README.md": "One-command reproduction:\n\n```\npython all.py\n```\n", "all.py": "print(1)\n"},
            "python all.py",
        ),
        (
            BY_MASTER | {"README.md": "For the map:\n\n```\npython map.py\n```\n", "map.py": "print(1)\n"},
            "Rscript run_all.R",
        ),
        (
            STEPS | {"README.md": "Start `setup.sh`.\n", "Code/setup.sh": "python sims.py\npython plots.py\n"},
            "cd Code && bash setup.sh",
        ),
        (
            BY_MASTER | {"README.md": "`cluster.sh` is for c.R.\n", "cluster.sh": "Rscript c.R\nRscript d.R\n"},
            "Rscript run_all.R",
        ),
        (STEPS | {"Code/execute_all.sh": "python sims.py\npython plots.py\n"}, "cd Code && bash execute_all.sh"),
        (
            IN_JULIA | {"README.md": 'julia> include("run_all.jl")\njulia> include("plot.jl")\n'},
            "julia --project run_all.jl && julia --project plot.jl",
        ),
        (
            IN_JULIA | {"README.md": 'Use `include("run_all.jl")`, or `include("a.jl")` for a part.\n'},
            "julia --project run_all.jl",
        ),
        (
            {"a/b/README.md": "```\nuv run python z.py\n```\n", "a/b/z.py": "print(1)\n", "a/b/y.py": "print(1)\n"},
            "(cd a/b && python z.py)",
        ),
        (
            {".github/workflows/a.yml": JOB.format("docker build ."), "Dockerfile": RENDERING}
            | {"paper.Rmd": "```{r}\n1\n```\n", "slides.R": "print(1)\n"},
            "Rscript -e 'rmarkdown::render(\"paper.Rmd\")'",
        ),
        (
            STEPS | {"README.md": "```\nuv run Code/sims.py\nuv run --frozen python Code/plots.py\n```\n"},
            "python Code/sims.py && python Code/plots.py",
        ),
        (
            STEPS | {"README.md": "`job.sh` is for a cluster.\n", "job.sh": "python Code/sims.py\n"},
            "python Code/plots.py && python Code/sims.py",
        ),
        (
            BY_MASTER | {"README.md": '```\nsource("run_all.R")\n# source("c.R")\nsource("d.R") # optional\n```\n'},
            "Rscript run_all.R",
        ),
        (
            {
                "a/one.py": "import tools\nprint(1)\n",
                "tools.py": "",
                "README.md": "export PYTHONPATH=$PWD\npython a/one.py\n",
            },
            "PYTHONPATH=. python a/one.py",
        ),
        ({"code/fit.jl": "y, = (1, 2)\n", "code/Project.toml": ""}, "julia --project=code code/fit.jl"),
        (
            {"code/main.jl": 'foreach(include, filter(f -> startswith(f, "fig"), readdir()))\n'}
            | dict.fromkeys(("code/fig1.jl", "code/fig2.jl"), "println(1)\n"),
            "(cd code && julia --project main.jl)",
        ),
        (
            {"code.jl": "plot() = println(1)\n", "README.md": 'julia> include("code.jl")\n\njulia> plot()\n'},
            "julia --project -e 'include(\"code.jl\"); plot()'",
        ),
        (
            {"1.R": "library(tools)\nprint(1)\n", "2.R": "if (runif(1) > 2) abort()\n"},
            "Rscript 1.R && Rscript 2.R",
        ),
        (
            {"1.R": "library(splines)\nprint(1)\n", "2.R": "print(ns(1:9, 2))\n"},
            "Rscript -e 'source(\"1.R\", print.eval = TRUE)' -e 'source(\"2.R\", print.eval = TRUE)'",
        ),
        (
            {"1.R": "library(dplyr)\nd <- cars\n", "2.R": "d %>% group_by(speed) %>% count()\n"},
            "Rscript -e 'source(\"1.R\", print.eval = TRUE)' -e 'source(\"2.R\", print.eval = TRUE)'",
        ),
        (
            STEPS
            | {"README.md": "export N=4;\npython Code/sims.py\n\nN=1 python Code/sims.py\n\nD=~ python Code/plots.py"},
            "N=4 python Code/sims.py && python Code/plots.py",
        ),
        (
            {"a.jl": "sim(n) = n\nsim(1)\n", "README.md": 'julia> include("a.jl")\njulia> n = 2\njulia> sim(n)\n'},
            "julia --project a.jl",
        ),
        (
            {
                "a.py": "open('p.txt'), open('fit.txt', 'w')\n",
                "b.py": "open('fit.txt'), open('p.txt', 'w')\n",
                "p.txt": "1",
            },
            "python a.py && python b.py",
        ),
        ({"run_all.m": "publish('one.m')\n", "one.m": "disp(1)\n"}, "matlab -batch 'run(\"run_all.m\")'"),
        (
            {"plots/one.py": "from tools.a import f\nf()\n", "tools/a.py": "def f(): ...\n"},
            "PYTHONPATH=. python plots/one.py",
        ),
    ],
)
def test_the_run_is_the_one_that_the_study_states(audited, files, command):
    assert audited(files).preflight.command == command


@pytest.mark.parametrize(
    ("line", "first", "status"),
    [
        ("python plots/one.py", "", "unknown"),
        ("python -m plots.one", "", "clear"),
        ("python plots/one.py", "import sys\nsys.path.append('.')\n", "clear"),
    ],
)
def test_python_looks_for_modules_beside_the_script(audited, line, first, status):
    files = {"plots/one.py": f"{first}from tools.a import f\nf()\n", "tools/a.py": "def f(): ...\n"}
    assert audited(files | {"README.md": f"```\n{line}\n```\n"}).preflight.status == status


@pytest.mark.parametrize(
    ("files", "status"),
    [
        ({"fit.py": "import sys\nprint(sys.argv[1])\n"}, "unknown"),
        ({"fit.py": "import sys\nprint(sys.argv[1])\n", "run.sh": "python fit.py 3\n"}, "clear"),
        ({"fit.py": "import sys\nprint(sys.argv[0], sys.argv[-1], sys.argv[1:])\n"}, "clear"),
        ({"fit.py": "import sys\nprint(sys.argv[1] if len(sys.argv) > 1 else 0)\n"}, "clear"),
        ({"fit.py": "import sys\ntry:\n    n = sys.argv[1]\nexcept IndexError:\n    n = 0\n"}, "clear"),
        ({"fit.jl": "println(ARGS[1])\n"}, "unknown"),
        ({"fit.jl": 'println(isempty(ARGS) ? "" : ARGS[1])\n'}, "clear"),
        ({"fit.jl": 'isempty(ARGS) && push!(ARGS, "1")\nprintln(ARGS[1])\n'}, "clear"),
        ({"run_all.m": "function run_all(n)\nif nargin < 1\nn = 1;\nend\ndisp(n)\nend\n"}, "clear"),
        ({"fit.R": "print(commandArgs(TRUE)[1])\n"}, "clear"),
        ({"run_all.m": "function run_all(name)\ndisp(name)\nend\n"}, "unknown"),
    ],
)
def test_a_script_must_get_the_arguments_that_it_takes(audited, files, status):
    assert audited(files).preflight.status == status


@pytest.mark.parametrize(("shipped", "status"), [({}, "clear"), ({"b.csv": "x\n"}, "blocked")])
def test_a_step_may_turn_on_which_files_are_found(audited, shipped, status):
    code = 'f <- Filter(file.exists, c("a.csv", "b.csv"))[1]\nif (!is.na(f)) read.csv("more.csv")\n'
    assert audited({"fit.R": code} | shipped).preflight.status == status


def test_a_document_does_not_see_a_scripts_variables(audited):
    files = {"01.R": "counts <- 1\n", "02.Rmd": "```{r}\nlibrary(dplyr)\nprint(counts)\n```\n"}
    assert audited(files).preflight.status == "unknown"


def test_a_draft_among_a_julia_packages_sources_is_no_step(audited):
    files = {
        "Project.toml": 'name = "Study"\n[deps]\n',
        "src/Study.jl": 'module Study\ninclude("a.jl")\nend\n',
        "src/a.jl": "",
    }
    report = audited(files | {"src/attempt.jl": 'read("/Users/me/x.csv")\n'})
    assert {each.aside for each in report.preflight.blockers} == {True}


@pytest.mark.parametrize(
    "files",
    [
        {"code.zip": zipped({"out/": "", "fit.R": 'write.csv(cars, "out/a.csv")\n'})},
        {"data.zip": zipped({"out/": "", "a.csv": "x"}), "fit.R": 'unzip("data.zip")\nwrite.csv(cars, "out/a.csv")\n'},
    ],
)
def test_an_archive_keeps_its_empty_folders(audited, files):
    assert audited(files).preflight.status == "clear"


def test_a_readmes_example_does_not_clear_the_later_steps(audited):
    files = {
        "01_clean.py": "print(1)\n",
        "02_fit.py": "open('gone.csv')\n",
        "README.md": "```\npython 01_clean.py\n```\n",
    }
    assert audited(files).preflight.status == "unknown"


@pytest.mark.parametrize(
    "files",
    [
        {"fit.jl": "y, = (1, 2)\nprintln(y)\n"},
        {"fit.R": "cars |> tidyr::nest(data = -speed)\n"},
        {"fit.R": "library(dplyr)\nstarwars %>% count(sex)\nstarwars <- starwars %>% filter(mass > 1)\n"},
        {"fit.R": 'system("rb fit.Rev")\nreadLines("tree.txt")\n', "fit.Rev": 'write(1, filename="tree.txt")\n'},
        {
            "_targets.R": 'library(tarchetypes)\nlist(tar_render(report, "doc/a.Rmd"))\n',
            "doc/a.Rmd": '```{r}\nsource("R/b.R")\nknitr::opts_chunk$set(fig.path = "f/")\npng("doc/f/a.png")\n```\n',
            "R/b.R": "b <- 1\n",
        },
    ],
)
def test_what_only_looks_like_a_stop_is_none(audited, files):
    assert audited(files).preflight.status == "clear"


@pytest.mark.parametrize(
    ("told", "command"),
    [
        ("```\npython a.py --n 9\n```\nFor a quick test:\n```\npython a.py --n 1\n```", "python a.py --n 9"),
        ("```\npython a.py --quick\nuv run a.py  # paper\n```", "python a.py"),
        ("```\npython a.py\n# With your own data\npython a.py x.csv\n```", "python a.py"),
        ("Quick start:\n```\npython a.py 1\npython a.py 2\n```", "python a.py 1 && python a.py 2"),
        ("Quick start:\n```\npython a.py\n```\nOptions:\n```\npython a.py --help\n```", "python a.py"),
        ("```\npython a.py demo.csv\npython a.py toy\n```", "python a.py demo.csv && python a.py toy"),
        ("```\npython a.py\nWAVE=2 python a.py\n```", "python a.py && WAVE=2 python a.py"),
        ("```\nQUICK=1 python a.py\npython a.py\n```", "python a.py"),
        ('```\nN=1; SEP=";" python a.py $N\n```', 'SEP=";" python a.py 1'),
        ("```\nexport D=$(pwd)/data\npython a.py\n```", "D=$PWD/data python a.py"),
        ("```\npython a.py\nD=new.csv # replace this\npython a.py $D\n```", "python a.py"),
        (
            "```\nfor m in x test; do\nfor s in 1; do\npython a.py $m$s\ndone\npython a.py $m\ndone\n```",
            "python a.py x1 && python a.py x && python a.py test1 && python a.py test",
        ),
        ("```\npython a.py \\\n    --n 1 \\\n    --m 'x  y'\n```", "python a.py --n 1 --m 'x  y'"),
        ("`python a.py`\\\n`python code/b.py`", "python a.py && python code/b.py"),
        ("```\nD=data\nF=$D/x.csv\npython a.py $F ${F%.csv}\n```", "python a.py data/x.csv data/x"),
        ("```\nexport N=2\n```\nThen:\n```\npython a.py $N\n```", "python a.py 2"),
        ("```\nexport N=2\npython a.py\n```\n```\npython code/b.py\n```", "N=2 python a.py && python code/b.py"),
        ("```\nfor f in data/*.csv; do python a.py $f; done\n```", "python a.py data/x.csv"),
        ("```\nfor n in $(seq 2); do python a.py $n; done\n```", "python a.py 1 && python a.py 2"),
        ("```\nfor n in {1..2}\ndo\n  python a.py $n\ndone\n```", "python a.py 1 && python a.py 2"),
        ("```\nN=1 nohup python a.py &\ntime python code/b.py\n```", "N=1 python a.py && python code/b.py"),
        ("```\nconda run -n study python a.py < data/x.csv\n```", "python a.py < data/x.csv"),
        ("```\npython a.py\nsrun --mem 1 \\\n  python code/b.py\n```", "python a.py && python code/b.py"),
        ('```\nM="y ~ x * z"\npython a.py "$M"\n```', 'python a.py "y ~ x * z"'),
        ("```\npython a.py\n```\nOr in the background:\n```\nnohup python a.py > l/a &\n```", "python a.py"),
        ("```\npython a.py\npython a.py < input file >\n```", "python a.py"),
        ("```\ncd code\nfor f in *.py; do python $f; done\n```", "(cd code && python b.py)"),
        ("python a.py 1 \\\npython code/b.py", "python a.py 1 && python code/b.py"),
        ("`python a.py 1` \\\n`python code/b.py`", "python a.py 1 && python code/b.py"),
        ('N="1" ' * 60 + "x\n\npython a.py 1", "python a.py 1"),
        ('python a.py "#f00" \\\n  --n 1', 'python a.py "#f00" --n 1'),
        ("```\npython a.py 1\n# OR models\npython a.py 2\n```", "python a.py 1 && python a.py 2"),
        ("mkdir -p out \\\n  figs\npython a.py", "mkdir -p out figs && python a.py"),
        ("python a.py 1 \\\nThis takes an hour (or two).", "python a.py 1"),
        ("python a.py 1 | \\\npython code/b.py", "python a.py 1 | python code/b.py"),
        ("```\npython a.py 1\n# OR\npython a.py 2\n```", "python a.py 1"),
        ("Install it (e.g. with pip), then:\n```\npython a.py\n```", "python a.py"),
        ("```\nSEED=42\npython a.py --seed ${SEED}\n```", "python a.py --seed 42"),
        (
            "```\nfor m in x y; do\n  python a.py $m\ndone\npython a.py $m\n```",
            "python a.py x && python a.py y",
        ),
        (
            "```\npython a.py\ncd code\n```\nThen:\n```\npython b.py\n```",
            "python a.py && (cd code && python b.py)",
        ),
        ("```\ncd data\n\ncd code\npython b.py\n```", "(cd code && python b.py)"),
        ("Run each in turn, for example:\n```\nuv run a.py\n```", "python a.py && python code/b.py"),
        ("Run a.py and b.py. On our cluster we used `job.sh`.", "python a.py && python code/b.py"),
        ("Run a.py and b.py. `job.sh` is a quick check.", "python a.py && python code/b.py"),
        ("For a quick look see a.py. The results come from `job.sh`.", "bash job.sh"),
    ],
)
def test_a_readme_is_read_as_its_reader_would(audited, told, command):
    scripts = dict.fromkeys(("a.py", "code/b.py"), "print(1)\n") | {"job.sh": "python a.py\npython code/b.py\n"}
    assert audited(scripts | {"README.md": told + "\n", "data/x.csv": "1"}).preflight.command == command


@pytest.mark.parametrize(
    ("lines", "status"),
    [
        ("python b.py <file>", "unknown"),
        ("python b.py $FILE", "unknown"),
        ("FILE=/path/to/x.csv\npython b.py $FILE", "unknown"),
        ("for f in made/*.csv; do python b.py $f; done", "unknown"),
        ("for n in $(seq 100); do python b.py $n; done", "unknown"),
        ("python b.py --help", "clear"),
        ("# With your own data\npython b.py <file>", "clear"),
        ("python a.py <file>", "clear"),
        ("```\nTo plot one run:\n```\npython b.py <run>", "clear"),
    ],
)
def test_a_step_whose_line_has_a_blank_is_not_dropped_unsaid(audited, lines, status):
    files = dict.fromkeys(("a.py", "b.py"), "print(1)\n") | {"README.md": f"```\npython a.py\n{lines}\n```\n"}
    preflight = audited(files).preflight
    assert (preflight.command, preflight.status) == ("python a.py", status)


def test_what_a_step_with_a_blank_makes_is_not_called_missing(audited):
    files = {"a.py": "open('t.csv', 'w')\n", "b.py": "open('t.csv')\n", "README.md": "python a.py <n>\npython b.py\n"}
    assert audited(files).preflight.status == "unknown"


@pytest.mark.parametrize(("setting", "status"), [("", "unknown"), ("PYTHONPATH=src ", "clear")])
def test_python_does_not_look_in_src_by_itself(audited, setting, status):
    files = {"scripts/run.py": "import growth\n", "src/growth/__init__.py": "N = 1\n"}
    assert audited(files | {"README.md": f"```\n{setting}python scripts/run.py\n```\n"}).preflight.status == status
