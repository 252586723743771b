import pytest

import reprolint
from tests.support import git, notebook, only


def blockers(report):
    return [(each.rule, str(each.location)) for each in report.preflight.blockers]


SOUND = {
    "a checkpoint that a library's callback saves": {
        "main.py": "import keras\nclass Best(keras.callbacks.Callback):\n"
        "    def on_epoch_end(self, epoch, logs=None):\n        self.model.save('best.keras')\n"
        "keras.Sequential().fit(callbacks=[Best()])\nopen('best.keras')\n"
    },
    "a workbook on MATLAB's path": {"main.m": "addpath('data');\nx = xlsread('raw');\n", "data/raw.xlsx": "x"},
    "a table that load names": {"main.m": "load counts.txt\ndisp(counts(1));\n", "counts.txt": "1"},
    "what spshape2dta makes": {"main.do": "spshape2dta maps/zones.shp\nuse zones, clear\n", "maps/zones.shp": "x"},
    "a workbook that Julia writes": {
        "main.jl": 'using XLSX\nXLSX.openxlsx("a.xlsx", mode="w") do file\nend\nXLSX.readxlsx("a.xlsx")\n'
    },
    "a job script that is named as R": {
        "main.R": "print(1)\n",
        "old/job.R": "#!/bin/bash\nRscript - <<'EOF'\nprint(1)\nEOF\n",
    },
    "Python 2, where the README asks for it": {"README.md": "Needs Python 2.7.\n", "main.py": "print 1\n"},
    "a figure that is saved in the home folder": {"main.R": 'save_plot <- get("pdf")\nsave_plot("~/plot.pdf")\n'},
    "two masters, whose names are in the wrong order": {
        "master_figures.R": 'source("f1.R")\nsource("f2.R")\n',
        "master_tables.R": 'source("t1.R")\nsource("t2.R")\n',
        **{f"f{number}.R": f'read.csv("{number}.csv")\n' for number in (1, 2)},
        **{f"t{number}.R": f'write.csv(1, "{number}.csv")\n' for number in (1, 2)},
    },
    "a block on one line, as old Stata has it": {"main.do": 'version 6\nif 1 < 2 { local a `"%10.2f"\' }\ndisplay 1\n'},
    "a figure that Julia's FileIO saves": {"main.jl": 'using FileIO\nsave("out/a.png", 1)\n'},
    "MATLAB's parser of inputs": {"main.m": "p = inputParser;\naddParameter(p, 'n', 3);\nparse(p);\n"},
    "macOS's litter": {"main.R": "print(1)\n", "._main.R": b"\0\5\x16\7\0\2\0\0"},
    "a global of the master, in a script that it leaves out": {
        "master.do": 'global data "data"\ndo one.do\ndo two.do\n',
        "one.do": 'use "$data/a.dta"\n',
        "two.do": 'use "$data/a.dta"\n',
        "extra.do": 'use "$data/a.dta"\n',
        "data/a.dta": "x",
    },
}


@pytest.mark.parametrize("files", SOUND.values(), ids=SOUND)
def test_habits_that_raise_no_alarm(audited, files):
    rules = {each.rule for each in audited(files).findings if each.severity != "note" or each.rule == "needs-unknown"}
    assert rules == set()


def test_a_macro_that_nothing_sets_is_reported_once(audited):
    report = audited({"main.do": 'log using "$root/`stamp\'.log"\nuse "$root/a.dta"\n', "a.dta": "x"})
    assert blockers(report) == [("undefined-name", "main.do:1")]
    assert report.preflight.blockers[0].subject == "$root"


def test_a_root_is_reported_where_it_is_set_and_not_where_it_is_built_on(audited):
    code = 'global root = "/Users/someone/study"\nglobal data = "$root/data"\nuse $data/a.dta\n'
    assert blockers(audited({"main.do": code, "data/a.dta": "x"})) == [("absolute-path", "main.do:1")]


def test_a_folder_above_the_repository_is_blamed_once_and_is_no_absolute_path(audited):
    report = audited({"main.R": 'setwd("../../../../../../table")\nwrite.csv(1, "a.csv")\n'})
    assert blockers(report) == [("missing-input", "main.R:1")]


def test_a_root_hides_no_missing_folder(audited):
    code = 'root <- "~/me/study/"\nload(paste0(root, "a.RData"))\npdf(paste0(root, "plots/a.pdf"))\n'
    assert blockers(audited({"main.R": code, "a.RData": "x"})) == [
        ("absolute-path", "main.R:1"),
        ("missing-output-folder", "main.R:3"),
    ]


def test_a_script_is_started_where_its_paths_stay_in_the_repository(audited):
    report = audited({"src/fit.R": 'read.csv("../data/a.csv")\nwrite.csv(1, "../out/b.csv")\n'})
    assert report.preflight.command == "(cd src && Rscript fit.R)"


def test_a_notebook_that_imports_helpers_is_no_master(audited):
    files = {"pipeline.ipynb": notebook("import helpers"), "helpers.py": 'open("a.csv")\n', "a.csv": "1"}
    files |= {f"figure-{n}.ipynb": notebook('open("figures/a.png", "w")') for n in range(3)}
    assert audited(files).preflight.status == "blocked"


def test_what_lies_behind_a_placeholder_that_is_entered_is_found(audited):
    report = audited({"main.do": 'cd "###INSERT PATH HERE###/study"\nuse data/a\n', "study/data/a.dta": "x"})
    assert blockers(report) == [("absolute-path", "main.do:1")]


def test_a_readme_may_be_a_web_page(audited):
    report = audited({"main.R": "print(1)\n", "readme.html": "<p>It needs <b>R</b> 4.3.</p>"})
    assert report.readme.stated == ("software",)


@pytest.mark.parametrize(("command", "status"), [("labtool run", "unknown"), ("python fit.py", "clear")])
def test_a_command_that_starts_no_script_shows_nothing(audited, command, status):
    files = {".reprolint.toml": f'command = "{command}"\n', "fit.py": "print(1)\n", "plot.py": 'open("absent.csv")\n'}
    assert audited(files).preflight.status == status


@pytest.mark.parametrize("entering", ['cd "$root"\n', ""])
def test_a_root_that_is_left_blank_is_one_blocker(audited, entering):
    master = f'global root " "\n{entering}do "$root/code/fit.do"\n'
    report = audited({"master.do": master, "code/fit.do": 'use "$root/data/a"\n', "data/a.dta": "x"})
    assert blockers(report) == [("absolute-path", "master.do:1")]


@pytest.mark.parametrize(
    ("drawing", "stops"),
    [
        ("twoway (line mpg price), saving(a.gph, replace)", []),
        ("tw (line mpg price, saving(a))", []),
        ("sts graph, saving(a, replace)", []),
        ('rdplot mpg price, graph_options(title(x) saving("a", replace))', []),
        ("scatter mpg price\ngraph save Graph a.gph", []),
        ("foreach n in a b {\nqnorm mpg, saving(`n', replace)\n}", []),
        ("twoway (line mpg price), saving(a-new.gph, replace)", [("missing-input", "main.do:3")]),
    ],
)
def test_graphs_that_are_combined_must_have_been_saved(audited, drawing, stops):
    assert blockers(audited({"main.do": f"sysuse auto\n{drawing}\ngraph combine a.gph, col(1)\n"})) == stops


PARSER = "import argparse\nparser = argparse.ArgumentParser()\n"
NEEDS_INPUT = f"{PARSER}parser.add_argument('--input', required=True)\nparser.parse_args()"


@pytest.mark.parametrize(
    ("code", "command", "lack"),
    [
        (NEEDS_INPUT, "", "fit.py is not given its argument --input"),
        (NEEDS_INPUT, "--input a.csv", None),
        (f"{PARSER}parser.add_argument('input', nargs='?')\nparser.parse_args()", "", None),
        ("import os\nos.environ['DATA']", "", "nothing sets the environment variable DATA"),
        ("import os\nos.environ.setdefault('DATA', '.')\nos.environ['DATA'], os.environ['HOME']", "", None),
        ("import glob\nglob.glob('raw/*.csv')", "", "no file fits raw/*.csv"),
        ("import glob\nglob.glob('*.csv')", "", None),
        ("from helpers import load_data", "", "helpers.py was not seen to define load_data"),
        ("import helpers\nhelpers.load_data()", "", "helpers.py was not seen to define load_data"),
        ("import helpers\nhelpers.load(), helpers.__file__", "", None),
        ("import shutil\nshutil.make_archive('all', 'zip')\nopen('all.zip')", "", None),
    ],
)
def test_what_the_code_demands_and_was_not_seen_to_get_is_not_clear(audited, code, command, lack):
    files = {"fit.py": f"{code}\n", "helpers.py": "def load(): ...\n", "a.csv": "1"}
    preflight = audited(files | {".reprolint.toml": f'command = "python fit.py {command}"\n'}).preflight
    assert (preflight.status, preflight.reason.partition(": ")[2]) == (("unknown", lack) if lack else ("clear", ""))


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("save clean", "unknown"),
        ("save clean, replace", "clear"),
        ("capture save clean", "clear"),
        ("erase clean.dta\nsave clean", "clear"),
        ("log using run.log, text", "unknown"),
        ("log using run.log, append text", "clear"),
    ],
)
def test_stata_writes_over_a_committed_file_only_when_told_to(audited, line, status):
    assert audited({"main.do": f"sysuse auto\n{line}\n", "clean.dta": "1", "run.log": "1"}).preflight.status == status


@pytest.mark.parametrize("line", ["", "addpath lib", "addpath(genpath(pwd));", "path(path, 'lib');", "cd lib"])
def test_a_matlab_function_must_be_on_the_path(audited, line):
    report = audited({"main.m": f"{line}\nx = twice(1);\n", "lib/twice.m": "function y = twice(x)\ny = 2 * x;\nend\n"})
    assert report.preflight.status == ("clear" if line else "unknown")


def test_r_looks_the_data_of_a_model_up_where_the_call_stands(audited):
    assert blockers(audited({"fit.R": "lm(mpg ~ wt, data = mtcars)\nlm(y ~ x, data = clean)\n"})) == [
        ("undefined-name", "fit.R:2")
    ]


def test_a_temporary_folder_is_there_to_be_written_in(audited):
    files = {
        "run.sh": 'out=$(mktemp -d)\npython fit.py "$out/a.csv"\n',
        "fit.py": "import sys\nopen(sys.argv[1], 'w')\n",
    }
    assert audited(files).preflight.status == "clear"


@pytest.mark.parametrize("entry", ["['files']['survey']", ".get('files', 'survey')", "['files'].get('survey')"])
@pytest.mark.parametrize(
    ("name", "rules"), [("data/a.csv", []), ("data/A.csv", ["data-path-case"]), ("%(top)s/a", []), ("a  # b", [])]
)
def test_a_path_is_followed_out_of_an_ini_file(audited, entry, name, rules):
    code = f"import configparser\nsaid = configparser.ConfigParser()\nsaid.read('study.ini')\nopen(said{entry})\n"
    report = audited({"fit.py": code, "study.ini": f"[files]\nsurvey = {name}\n", "data/a.csv": "1"})
    assert [rule for rule, _ in blockers(report)] == rules


@pytest.mark.parametrize(
    ("code", "stops"),
    [
        ("sapply(cars, error)\nerror <- function(x) sd(x)", ["undefined-name"]),
        ("error <- function(x) sd(x)\nsapply(cars, error)", []),
        ("lapply(list(cars), subset, speed > 5)\nsapply(cars, stats::sd)\nsapply(cars, `[`, 1)", []),
        ("fit <- 1\nsave(fit, file = 'a.RData')\nload('a.RData')\nsummary(model)", ["undefined-name"]),
        ("local({ fit <- 1; save(fit, file = 'a.RData') })\nload('a.RData')\nsummary(fit)", []),
        ("save(list = ls(), file = 'a.RData')\nload('a.RData')\nsummary(model)", []),
        ("at <- function(dir, code) { setwd(dir); force(code) }\nat('data', read.csv('a.csv'))", []),
        ("at <- function(dir, code) { setwd(dir); force(code) }\nat('data', read.csv('b.csv'))", ["missing-input"]),
    ],
)
def test_r_finds_names_and_files_when_it_would(audited, code, stops):
    assert [rule for rule, _ in blockers(audited({"fit.R": f"{code}\n", "data/a.csv": "1"}))] == stops


READ_FROM = "import os\nopen(os.environ.get('DATA', '/home/ann') + '/a.csv')\n"
GENERIC = "out <- function(x) UseMethod('out')\nout.default <- function(x) saveRDS(x, 'no/x.rds')\n"


@pytest.mark.parametrize(
    ("files", "status"),
    [
        ({"main.R": "print(sapply(list(list(p = 1)), `[[`, 'p'))\n"}, "clear"),
        ({"main.R": GENERIC + "out(cars)\n"}, "blocked"),
        ({"main.py": "import functools\n@functools.singledispatch\ndef f(x): open('no.csv')\nf(1)\n"}, "unknown"),
        ({"main.py": "import operator\noperator.methodcaller('save')(object())\nopen('a.csv')\n"}, "unknown"),
        ({"main.R": GENERIC + "out.lm <- function(x) print(x)\nout(lm(dist ~ speed, cars))\n"}, "unknown"),
        ({"main.R": "read.csv(file.path(getOption('data', 'C:/data'), 'a.csv'))\n"}, "blocked"),
        ({"main.R": "options(data = 'data')\nread.csv(file.path(getOption('data', 'C:/data'), 'a.csv'))\n"}, "clear"),
        ({"main.R": "lapply(setNames(c('data/a.csv', 'data/b.csv'), 1:2), read.csv)\n"}, "blocked"),
        ({"main.R": "error(1:3)\nsource('helpers.R')\n", "helpers.R": "error <- function(x) sd(x)\n"}, "blocked"),
        ({"main.py": "DATA = 'D:/a.csv'\nglobals().update(DATA='data/a.csv')\nopen(DATA)\n"}, "clear"),
        ({"fit.py": "print(input())\n", "run.sh": "python fit.py\n"}, "blocked"),
        ({"fit.py": "print(input())\n", "run.sh": "echo 1 | python fit.py\n"}, "clear"),
        ({"fit.py": "open('data/a.csv')\n", "run.sh": 'cd "${0%/*}" || true\npython fit.py\n'}, "clear"),
        *(
            (
                {
                    "fit.py": READ_FROM,
                    "main.py": f"import os, subprocess\nsubprocess.run(['python', 'fit.py']{more})\n",
                },
                is_,
            )
            for more, is_ in (("", "blocked"), (", env=dict(os.environ, DATA='data')", "clear"))
        ),
    ],
)
def test_what_a_caller_or_a_setting_supplies_is_no_blocker(audited, files, status):
    assert audited(files | {"data/a.csv": "1"}).preflight.status == status


def test_a_device_numbers_its_pages(audited):
    report = audited({"plot.R": "png('p%02d.png')\nplot(cars)\n", "p01.png": "1"})
    assert [(each.path, each.committed) for each in report.outputs] == [("p01.png", True)]


def test_julia_pipes_each_item(audited):
    assert not blockers(audited({"fit.jl": '["tables", "figures"] .|> mkpath\nwrite("tables/a.txt", "1")\n'}))


def test_the_remedy_names_a_script_outside_the_run_that_writes_the_missing_input(audited):
    files = {
        "README.md": "```\npython fit.py\n```\n",
        "fit.py": "open('clean.csv').read()\n",
        "prepare.py": "open('clean.csv', 'w').write('1')\n",
    }
    (finding,) = (each for each in audited(files).findings if each.rule == "missing-input")
    assert finding.remedy.startswith("prepare.py writes it, and is no part of the run.")


def test_a_script_that_clears_results_away_is_no_step(audited):
    readme = "To start afresh:\n\n    python clean.py\n\nThen:\n\n    python fit.py\n"
    code = {"clean.py": "import shutil\nshutil.rmtree('out')\n", "fit.py": "open('out/a.txt', 'w')\n", "out/a.txt": ""}
    preflight = audited(code | {"README.md": readme}).preflight
    assert (preflight.status, preflight.command) == ("clear", "python fit.py")


@pytest.mark.parametrize(
    ("name", "text", "reading", "line"),
    [
        ("a.json", '{\n"n": 1,\n"data": "/Users/ann/study/d"\n}', "import json; c = json.load(open('a.json'))", 3),
        ("a.json", '{\n"data": "C:\\\\Users\\\\ann\\\\d"\n}', "import json; c = json.load(open('a.json'))", 2),
        ("a.yml", "# data: /home/ann/d\ndata: /home/ann/d\n", "import yaml; c = yaml.safe_load(open('a.yml'))", 2),
    ],
)
def test_a_root_in_a_settings_file_is_reported_there(audited, name, text, reading, line):
    code = f"{reading}\nopen(c['data'] + '/a.csv')\nopen(c['data'] + '/b.csv')\n"
    report = audited({name: text, "main.py": code, "d/a.csv": "1", "d/b.csv": "1"})
    assert blockers(report) == [("absolute-path", f"{name}:{line}")]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (
            {"fit.R": 'read.csv("data/raw.csv")\n', ".gitignore": "# Large\n\n*.log\ndata/\n"},
            ".gitignore:4 keeps it out",
        ),
        ({"fit.R": 'read.csv("data/raw.csv")\n', "data/.gitignore": "/*.csv\n"}, "data/.gitignore:1 keeps it out"),
        ({"fit.R": 'read.csv("raw.csv")\n', ".gitignore": "*.csv\n!raw.csv\n"}, "Add the file"),
        (
            {"main.R": 'k <- 1\nsource("a.R")\nprint(k)\n', "a.R": "rm(list = ls())\n"},
            "k is used after a.R:1 has removed",
        ),
        ({"Makefile": "all:\n\tcd code\n\tRscript a.R\n", "code/a.R": "print(1)\n"}, "the `cd` at Makefile:2 does not"),
        ({"main.do": "use data/raw/a.dta\n", "data.zip": "x"}, "If it is in data.zip"),
        (
            {"main.do": 'if c(username) == "ann" global root "/a"\nuse "$root/a.dta"\n', "a.dta": "x"},
            "global root : pwd",
        ),
    ],
)
def test_a_blocker_names_its_cause(audited, files, cause):
    report = audited(files)
    finding = only(report, report.preflight.blockers[0].rule)
    assert cause in f"{finding.message} {finding.remedy}"


@pytest.mark.parametrize(
    ("line", "level"),
    [("y = gdp(:, 1);", "L1"), ("y = gdp(2:end - 1);", "L1"), ("y = gdp(2);", "L0"), ("x = 1:3; x(gdp(end));", "L0")],
)
def test_what_matlab_indexes_as_only_a_variable_can_be_is_no_function(audited, line, level):
    assert audited({"main.m": f"load('d.mat');\n{line}\n", "d.mat": "x"}).level == level


@pytest.mark.parametrize(
    ("files", "status", "rules"),
    [
        ({"main.m": "global rate\nrate = 2;\ndisp(rate)\n"}, "clear", []),
        ({"get.sh": "curl -o d.csv https://example.org/d.csv\n", "a.R": 'read.csv("d.csv")\n'}, "unknown", []),
        (
            {"get.sh": "curl -o e.csv https://example.org/e.csv\n", "a.R": 'read.csv("d.csv")\n'},
            "blocked",
            ["missing-input"],
        ),
        ({"sim/a.R": 'setwd("Tables")\n', "sim/tables/t.csv": "1"}, "blocked", ["data-path-case"]),
        ({"a.R": "dotenv::load_dot_env()\n"}, "blocked", ["missing-input"]),
        (
            {"Snakefile": "import own\nrule a:\n    script: own.HOME / 'a.R'\n", "a.R": "print(1)\n"},
            "unknown",
            [],
        ),
    ],
)
def test_what_stops_a_run_that_nothing_declares(audited, files, status, rules):
    preflight = audited(files).preflight
    assert (preflight.status, [each.rule for each in preflight.stopping]) == (status, rules)


@pytest.mark.parametrize(
    ("sentence", "is_run"),
    [
        ("Do not run `a.py`: it overwrites the data.", False),
        ("You do not\nneed to run `python a.py`.", False),
        ("a.py shows how we drew the sample, and need not be run.", False),
        ("Do not run `a.py` before the data are there.", True),
        ("Do not run `archive/a.py`.", True),
        ("You do not need to run anything else: `a.py` makes the table.", True),
    ],
)
def test_a_readme_can_rule_a_script_out(audited, sentence, is_run):
    report = audited({"README.md": sentence, "a.py": "print(1)\n", "b.py": "print(2)\n"})
    assert ("a.py" in report.preflight.order) is is_run


def test_a_remedy_does_not_repeat_the_path_of_one_machine(audited):
    report = audited({"main.do": 'global root "C:/Users/ann/p"\nuse "$root/a.dta"\nsave "$root/out/b"\n', "a.dta": "x"})
    assert only(report, "missing-output-folder").remedy.startswith("Add the folder out/ to the repository")


def test_a_missing_input_brings_every_folder_above_it(audited):
    report = audited({"main.do": "use data/raw/a.dta\nsave data/clean.dta\n"})
    assert [each.rule for each in report.preflight.blockers] == ["missing-input"]


@pytest.mark.parametrize(("code", "status"), [("print(__file__)", "unknown"), ("display(1)", "clear")])
def test_a_notebook_has_other_names_than_a_script(audited, code, status):
    assert audited({"a.ipynb": notebook(code)}).preflight.status == status


def test_line_ends_that_git_puts_in_at_checkout_stop_nothing(repository):
    root = repository({"run_all.sh": "python a.py\n", "a.py": "print(1)\n"})
    git(root, "config", "core.autocrlf", "true")
    (root / "run_all.sh").write_bytes(b"python a.py\r\n")
    assert reprolint.audit(root).preflight.status == "clear"


def test_a_notebook_is_not_told_to_use_the_name_of_its_file(audited):
    report = audited({"a.ipynb": notebook("open('/Users/me/study/x.csv')"), "x.csv": "1"})
    assert "the notebook's own folder" in only(report, "absolute-path").remedy
