"""What languages and libraries supply, so that it stops no run."""

import pytest

from tests.support import notebook, only

RULE = "rule fit:\n    output: a='a.txt'\n    run:\n        open(output.a, 'w').write('1')\n"


@pytest.mark.parametrize(
    ("files", "status"),
    [
        (
            {"a.py": "def depth(t):\n    return 1 + max((depth(c) for c in t), default=0)\nprint(depth([[[[]]]]))"},
            "clear",
        ),
        ({"a.py": "def go(n):\n    open(f'{n}.txt', 'w')\n    go(n + 1) if n < 9 else 0\ngo(0)"}, "unknown"),
        ({"run.sh": 'python -c "print($(date +%Y))"\npython a.py\n', "a.py": "print(1)"}, "unknown"),
        ({"run.sh": 'Rscript -e "c($(date +%Y))"\nRscript a.R\n', "a.R": "print(1)"}, "unknown"),
        ({"a.jl": "z = [1.0 2.0]\nprintln(zeros(3, size(z, 2);))\n"}, "clear"),
        ({"a.Rmd": "```{r, error=TRUE}\nread.csv('gone.csv')\n```\n"}, "unknown"),
        ({"a.Rmd": "```{r, error=TRUE}\ntry(read.csv('gone.csv'))\nstop('shown')\n```\n"}, "clear"),
        ({"Snakefile": "include: 'fit.rules'\nrule all:\n    input: 'a.txt'\n", "fit.rules": RULE}, "clear"),
    ],
)
def test_doubt_is_kept_for_what_may_lose_a_result(audited, files, status):
    assert audited(files).preflight.status == status


@pytest.mark.parametrize(
    ("name", "code", "status"),
    [
        ("a.R", "`%nin%` <- Negate(`%in%`)\nprint(1 %nin% 2)\n", "clear"),
        ("a.R", "share <- ecdf(1:3)\nshare(2)\n", "clear"),
        ("a.R", "share <- 3\nshare(2)\n", "blocked"),
        ("a.R", "ggplot2::ggsave('out/a.png', create.dir = TRUE)\n", "clear"),
        ("a.R", "R.utils::mkdirs('out')\nwriteLines('a', 'out/a.txt')\n", "clear"),
        (
            "a.py",
            "from torch.utils.tensorboard import SummaryWriter\nSummaryWriter('out')\nopen('out/a', 'w')",
            "clear",
        ),
        ("a.R", "set.seed(1)\nsaved <- .Random.seed\n", "clear"),
        ("a.py", "import contextlib\nwith contextlib.suppress(FileNotFoundError):\n    open('a')\n", "clear"),
        ("a.py", "import contextlib\nwith contextlib.suppress(KeyError):\n    open('a')\n", "blocked"),
        ("a.ipynb", notebook("pwd", "mkdir -p out", "open('out/a', 'w')"), "clear"),
        ("a.ipynb", notebook("%%capture said\nprint(1)", "said.stdout"), "clear"),
        ("a.ipynb", notebook("%%capture\nprint(1)", "said.stdout"), "blocked"),
        ("a.py", "import joblib\njoblib.Memory(None)\nopen('out/a', 'w')", "blocked"),
        ("a.py", "def f(d):\n    return f(d - 1) if d else open('gone.csv')\nf(3)", "unknown"),
        ("a.ipynb", notebook("run = None", "run is None"), "clear"),
        ("a.py", "import sympy\nsympy.var('a b')\nprint(a)\n", "clear"),
        ("a.py", "import pandas\npandas.HDFStore('a.h5').put('a', 1)\npandas.read_hdf('a.h5')\n", "unknown"),
        ("a.py", "import pandas\npandas.HDFStore('a.h5', mode='r')\n", "blocked"),
        ("a.py", "import pandas\npandas.HDFStore('a.h5', 'w')\n", "clear"),
        ("a.py", "import zarr\nzarr.open('a.zarr', shape=(2,))\n", "unknown"),
        ("a.py", "import cv2\nprint(cv2.imread('a.png') is None)\n", "unknown"),
        ("a.R", "readr::read_csv(I('a,b'))\nreadr::read_csv(I(c('a,b', '1,2')))\n", "clear"),
    ],
)
def test_libraries_make_functions_folders_and_names(audited, name, code, status):
    assert audited({name: code}).preflight.status == status


@pytest.mark.parametrize(("script", "status"), [("b.R", "clear"), ("fit/b.R", "blocked")])
def test_callr_starts_a_script_in_the_folder_that_it_is_given(audited, script, status):
    files = {"run.R": f"callr::rscript('{script}', wd = 'fit')\n", "fit/b.R": "read.csv('a.csv')\n", "fit/a.csv": "1\n"}
    assert audited(files | {"run.sh": "Rscript run.R\n"}).preflight.status == status


def test_papermill_s_parameters_replace_the_defaults(audited):
    code = "import papermill\npapermill.execute_notebook('a.ipynb', 'b.ipynb', parameters={'table': 'a.csv'})\n"
    files = {"run.py": code, "a.ipynb": notebook("table = 'gone.csv'", "open(table)"), "a.csv": "1\n"}
    assert audited(files).preflight.status == "clear"


def test_click_takes_its_arguments_from_the_top(audited):
    code = "import click\n@click.command()\n@click.argument('a')\n@click.argument('b')\n"
    code += "def main(a, b):\n    open(b, 'w').write(open(a).read())\nmain()\n"
    preflight = audited({"run.sh": "python a.py in.csv out.csv\n", "a.py": code, "in.csv": "1\n"}).preflight
    assert [(stage.reads, stage.writes) for stage in preflight.stages] == [(("in.csv",), ("out.csv",))]


def test_a_command_takes_no_words_for_one_that_it_imports(audited):
    command = "import click\n@click.command()\n@click.argument('{0}')\n{1}def main({0}, size=0):\n    open({0})\n"
    own = "import b\n" + command.format("table", "@click.argument('size')\n") + "main()\n"
    files = {"run.sh": "python a.py in.csv 4\n", "a.py": own, "b.py": command.format("other", ""), "in.csv": "1\n"}
    assert audited(files).preflight.status == "clear"


@pytest.mark.parametrize(
    ("code", "settings", "status"),
    [
        ("import omegaconf\nopen(omegaconf.OmegaConf.load('c.yaml').out, 'w')", "d: .\nout: ${d}/o.csv", "clear"),
        ("import hydra\n@hydra.main(config_name='c')\ndef m(c): open(c.out, 'w')\nm()", "out: o.csv", "unknown"),
        ("import hydra\n@hydra.main(config_name='c')\ndef m(c): open(c.out, 'w')\nm()", "raw: o.csv", "blocked"),
        ("import duckdb\nduckdb.sql(\"COPY t TO 'o.csv'\")", "", "unknown"),
    ],
)
def test_settings_and_queries_may_name_what_a_step_writes(audited, code, settings, status):
    assert audited({"1.py": code, "2.py": "open('o.csv')\n", "c.yaml": settings}).preflight.status == status


@pytest.mark.parametrize(
    ("files", "status"),
    [
        ({"a.m": 'for f = ["a.csv", "b.csv"]\nreadtable(f);\nend\n', "a.csv": "1", "b.csv": "1"}, "clear"),
        ({"a.m": 'for f = ["a.csv", "b.csv"]\nreadtable(f);\nend\n', "a.csv": "1"}, "blocked"),
        ({"a.m": 'name = "a";\ncsvread([name, ".csv"]);\n', "a.csv": "1"}, "clear"),
        ({"main.m": "addpath('lib');\nrun('fit.m')\n", "lib/fit.m": "disp(1)\n"}, "clear"),
        ({"a.R": "knitr::purl('doc/fit.Rmd')\nsource('fit.R')\n", "doc/fit.Rmd": "```{r}\n1\n```\n"}, "unknown"),
        ({"a.R": "read.csv(config::get()$raw)\n", "config.yml": "default:\n  raw: a.csv\n"}, "blocked"),
        ({"run.sh": "echo 1 > s.R\nfind . | while read f; do Rscript $f; done", "a.R": "source('s.R')\n"}, "unknown"),
        ({"Makefile": "include common.mk\nall:\n\tRscript a.R\n\t$(R) ./a.R\n", "a.R": "print(1)\n"}, "unknown"),
    ],
)
def test_a_path_or_a_program_that_comes_by_a_detour(audited, files, status):
    assert audited(files).preflight.status == status


@pytest.mark.parametrize(("target", "status"), [("/Users/kim/Dropbox", "blocked"), (".git/annex/objects/ab", "clear")])
def test_a_committed_link_may_lead_to_one_machine(audited, target, status):
    assert audited({"a.R": "read.csv('data/a.csv')\n"}, links={"data": target}).preflight.status == status


def test_gzip_writes_no_file_of_its_own_where_it_prints(audited):
    report = audited({"run.sh": "gzip -c a.csv > b.gz\npython a.py\n", "a.py": "print(1)\n", "a.csv": "1\n"})
    assert [each.path for each in report.outputs] == ["b.gz"]


@pytest.mark.parametrize(("name", "status"), [("a.txt", "clear"), ("b.txt", "blocked")])
def test_julia_opens_a_file_for_a_function(audited, name, status):
    code = f'path = "a.txt"\nopen(io -> write(io, "1"), path, "w")\nopen(readlines, "{name}")\n'
    assert audited({"a.jl": code}).preflight.status == status


@pytest.mark.parametrize(
    ("name", "code", "status"),
    [
        ("a.do", "tokenize auto\nuse `1'", "clear"),
        ("a.do", "sysuse auto\nlabel save using labels\ndo labels.do", "unknown"),
        ("a.sas", 'options dlcreatedir; libname made "out"; ods pdf file="out/a.pdf";', "clear"),
        ("a.sas", 'options nodlcreatedir; libname made "out"; ods pdf file="out/a.pdf";', "blocked"),
        ("a.sas", 'libname made "out"; ods pdf file="out/a.pdf";', "blocked"),
        ("a.sas", 'data _null_; made = dcreate("out", "."); run; ods pdf file="out/a.pdf";', "clear"),
        ("a.jl", 'close(open("a.txt", write=true))\nreadlines("a.txt")', "clear"),
        ("a.jl", 'close(open("a.txt", write=false))', "blocked"),
        ("a.m", "spmd\nreadtable('a.csv');\nend", "blocked"),
    ],
)
def test_rarer_ways_to_name_and_make_files(audited, name, code, status):
    assert audited({name: f"{code}\n"}).preflight.status == status


def test_stata_is_told_to_make_each_level_of_a_folder(audited):
    report = audited({"a.do": "sysuse auto\nsave out/fits/a\n"})
    assert "each level of out/fits" in only(report, "missing-output-folder").remedy


def test_a_folder_that_is_made_at_home_does_not_hold_the_scripts(audited):
    report = audited({"main.R": "dir.create('~/study')\nsource('~/study/fit.R')\n", "fit.R": "print(1)\n"})
    assert only(report, "absolute-path").location.line == 2


@pytest.mark.parametrize(
    ("name", "code", "status"),
    [
        ("a.R", "print(1\u3000+ 2)", "clear"),
        ("a.R", "print(1\xa0+ 2)", "blocked"),
        ("a.jl", "println([\xa0n for n in 1:3])", "clear"),
        ("a.py", "import json\njson.loads('[19, 38]')", "clear"),
    ],
)
def test_what_the_language_itself_accepts(audited, name, code, status):
    assert audited({name: f"{code}\n"}).preflight.status == status


def test_a_blank_global_of_any_name_is_one_root(audited):
    report = audited({"a.do": 'global Driving ""\nuse "$Driving/data/a"\nuse "$Driving/data/a"\n', "data/a.dta": "1"})
    assert only(report, "absolute-path").location.line == 1
