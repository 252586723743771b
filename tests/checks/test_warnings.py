"""A finding is a warning where it rests on what was shown, and a note where it rests on a guess."""

import json

import pytest


def found(report, *rules):
    kept = (each for each in report.findings if each.rule in rules)
    return sorted((each.rule, str(each.location), each.severity) for each in kept)


def blockers(report):
    return [(each.rule, str(each.location)) for each in report.preflight.blockers]


def test_what_the_run_does_not_reach_is_a_note(audited):
    script = "setwd('C:/Users/ann')\nprint(runif(1))\nread.csv('https://example.org/a.csv')\n"
    report = audited({"Makefile": "all:\n\tRscript fit.R\n", "fit.R": script, "draft.R": script})
    assert found(report, "absolute-path", "unchecksummed-data", "unseeded-rng") == [
        ("absolute-path", "draft.R:1", "note"),
        ("absolute-path", "fit.R:1", "warning"),
        ("unchecksummed-data", "draft.R:3", "note"),
        ("unchecksummed-data", "fit.R:3", "warning"),
        ("unseeded-rng", "draft.R:2", "note"),
        ("unseeded-rng", "fit.R:2", "warning"),
    ]


@pytest.mark.parametrize(("first", "severity"), [("read.csv('a.csv')", "warning"), ("setwd('/home/ann/x')", "note")])
def test_a_missing_input_behind_a_guessed_root_is_a_note(audited, first, severity):
    report = audited({"fit.R": f"{first}\nread.csv('b.csv')\n"})
    assert ("missing-input", "fit.R:2", severity) in found(report, "missing-input")


@pytest.mark.parametrize(
    ("folder", "extra"),
    [("lib/tools-master", {}), ("lib/tools", {"lib/tools/LICENSE": "MIT"}), ("old_files", {}), ("code/archived", {})],
)
def test_what_is_left_over_does_not_start_the_study(audited, folder, extra):
    report = audited({"fit.R": "print(1)\n", f"{folder}/try.R": "read.csv('C:/x/a.csv')\n", **extra})
    assert (report.preflight.status, report.preflight.order) == ("unknown", ("fit.R",))
    assert f"{folder}/try.R was taken for no step" in report.preflight.reason
    assert audited({f"{folder}/try.R": "read.csv('C:/x/a.csv')\n", **extra}).preflight.status == "blocked"


@pytest.mark.parametrize("path", ["old_growth/fit2.R", "temp.R", "02_young_vs_old.R", "code/01-main/fit.R"])
def test_a_name_of_the_subject_is_not_left_over(audited, path):
    assert audited({"fit.R": "print(1)\n", path: "read.csv('a.csv')\n"}).preflight.status == "blocked"


@pytest.mark.parametrize("root", ["", "***", "[...]", "your_path_here"])
def test_a_root_to_fill_in_is_blamed_once(audited, root):
    master = f'global root "{root}"\nglobal code "$root/code"\ndo "$code/fit.do"\nlog using "$root/log.txt"\n'
    report = audited({"master.do": master, "code/fit.do": "display 1\n"})
    assert blockers(report) == [("absolute-path", "master.do:1")]


def test_the_folder_above_the_working_one_is_no_root(audited):
    script = "import os\nroot = os.path.dirname(os.getcwd())\nopen(root + '/data/a.csv')\n"
    report = audited({"scripts/fit.py": script, "data/a.csv": "1\n"})
    assert (report.preflight.status, report.preflight.command) == ("clear", "(cd scripts && python fit.py)")
    assert blockers(audited({"fit.py": script})) == [("missing-input", "fit.py:3")]


def test_the_folder_of_a_missing_input_comes_with_it(audited):
    script = "d <- read.csv('raw/a.csv')\nwrite.csv(d, 'raw/b.csv')\nwrite.csv(d, 'out/c.csv')\n"
    assert blockers(audited({"fit.R": script})) == [("missing-input", "fit.R:1"), ("missing-output-folder", "fit.R:3")]


def test_do_files_that_are_run_by_hand_may_share_their_globals(audited):
    files = {"fit.do": 'use "$data/a.dta"\n', "data/a.dta": "x"}
    assert audited(files).preflight.status == "blocked"
    assert audited({**files, "paths.do": 'global data "data"\n'}).preflight.status == "unknown"


@pytest.mark.parametrize(("name", "status"), [("sunspot.dat", "unknown"), ("moonspot.dat", "blocked")])
def test_matlab_brings_its_sample_data(audited, name, status):
    assert audited({"fit.m": f"load {name}\n"}).preflight.status == status


def test_a_timed_statement_is_no_syntax_error(audited):
    cell = {"cell_type": "code", "source": ["for n in (1, 2):\n", "    t = %timeit -o print(n)\n"], "outputs": []}
    notebook = {"cells": [cell], "metadata": {"kernelspec": {"language": "python"}}, "nbformat": 4}
    assert audited({"a.ipynb": json.dumps(notebook)}).preflight.status == "clear"


@pytest.mark.parametrize(("lines", "is_unseeded"), [("Random.seed!(1)\nNet()", False), ("Net()", True)])
def test_the_default_of_a_field_is_drawn_when_an_object_is_made(audited, lines, is_unseeded):
    script = f"using Random\nBase.@kwdef struct Net\n    w = randn(2)\nend\n{lines}\n"
    assert ("unseeded-rng" in audited({"fit.jl": script}).qualifiers) is is_unseeded


@pytest.mark.parametrize(("revision", "is_loose"), [("5a31" * 10, False), ("master", True)])
def test_a_commit_fixes_a_file_on_any_forge(audited, revision, is_loose):
    script = f"download.file('https://forge.example/lab/study/raw/{revision}/a.csv', 'a.csv')\n"
    assert ("unchecksummed-data" in audited({"get.R": script}).qualifiers) is is_loose


def test_messages_name_what_is_wrong(audited):
    long = "/home/ann/" + "folder/" * 12 + "wages.csv"
    files = {"fit.R": f"png('Figures/a.png')\nread.csv('{long}')\n", "figures/b.png": "x"}
    messages = [each.message for each in audited(files).findings]
    assert "Figures is named figures here, and Linux tells the two apart" in messages
    assert any(each.startswith("/home/ann/") and "wages.csv is a path" in each for each in messages)


def test_names_in_a_folder_that_is_not_there_share_its_blame(audited):
    script = 'global data "$root/study/data"\ncd "$data"\nsave one\nsave two\n'
    assert blockers(audited({"master.do": script})) == [("undefined-name", "master.do:1")]


def test_a_root_with_backslashes_is_one_fault(audited):
    report = audited({"fit.do": 'use "\\study\\data\\a.dta"\n', "data/a.dta": "x"})
    assert blockers(report) == [("absolute-path", "fit.do:1")]


def test_a_path_that_comes_back_by_the_name_of_the_clone_is_in_doubt(audited):
    files = {"code/fit.jl": 'include("../../study/code/tools.jl")\n', "code/tools.jl": "f() = 1\n"}
    assert audited(files).preflight.status == "unknown"


def test_load_all_looks_upwards_for_the_package(audited):
    files = {"DESCRIPTION": "Package: study\n", "R/f.R": "f <- function() read.csv('a.csv')\n"}
    report = audited({**files, "paper/paper.Rmd": "```{r}\ndevtools::load_all()\nf()\n```\n"})
    assert blockers(report) == [("missing-input", "R/f.R:1")]


def test_a_variable_of_another_script_leaves_the_run_in_doubt(audited):
    files = {"a.R": "library(dplyr)\nx <- wages\n", "b.R": "wages <- 1\nprint(wages)\n"}
    assert audited(files).preflight.status == "unknown"
    assert audited({"c.R": files["a.R"], "b.R": files["b.R"]}).preflight.status == "clear"


@pytest.mark.parametrize(("call", "severity"), [("rnaturalearth::ne_download()", "note"), ("WDI::WDI()", "warning")])
def test_the_backdrop_of_a_map_is_a_note(audited, call, severity):
    assert found(audited({"a.R": call}), "unchecksummed-data") == [("unchecksummed-data", "a.R:1", severity)]


CHUNK = "```{r}\nread.csv('data/a.csv')\n```\n"
CLEAR = {
    "a slash within here()": {"fit.R": "read.csv(here::here('data', '/a.csv'))\n"},
    "Quarto runs in the project's folder": {"_quarto.yml": "project:\n  execute-dir: project\n", "paper/a.qmd": CHUNK},
    "and so it does when make starts it": {
        "_quarto.yml": "project:\n  execute-dir: project\n",
        "paper/a.qmd": CHUNK,
        "Makefile": "all:\n\tquarto render paper/a.qmd\n",
    },
    "Snakemake makes the folders of outputs and logs": {
        "Snakefile": "rule fit:\n  output: 'out/a.txt'\n  log: 'logs/a.log'\n"
        "  shell: 'python fit.py > {output} 2> {log}'\n",
        "fit.py": "open('logs/more.log', 'w')\n",
    },
    "Stata lists bare names": {
        "fit.do": 'local all : dir "data" files "*.csv"\nforeach f of local all {\nimport delimited "data/`f\'"\n}\n'
    },
    "what seems left over makes an input": {
        "get_old.py": "open('b.csv', 'w')\n",
        "fit.py": "open('b.csv')\n",
    },
    "a folder above the repository that the run has made": {
        "fit.py": "import os\nos.makedirs('../out')\nopen('../out/a.csv', 'w')\nopen('../out/a.csv')\n"
    },
}


@pytest.mark.parametrize("name", CLEAR)
def test_what_only_looks_like_a_stop(audited, name):
    assert audited({"data/a.csv": "1\n", **CLEAR[name]}).preflight.status == "clear"


def test_a_file_outside_that_a_later_name_writes_is_not_missing(audited):
    report = audited({"analysis.do": 'use "../use/a.dta"\n', "create.do": 'save "../use/a.dta"\n'})
    assert blockers(report) == [("missing-output-folder", "create.do:1")]


def test_a_checkpoint_is_no_archive(audited):
    files = {"fit.py": "print(1)\n"}
    assert not found(audited({**files, "net.pth.tar": b"\x80\x02"}), "file-unreadable", "file-skipped")
    assert found(audited({**files, "net.tar": b"\x80\x02"}), "file-unreadable", "file-skipped")


@pytest.mark.parametrize("path", ["os.path.abspath('../a.csv')", "(Path(__file__).parent / '../a.csv').resolve()"])
def test_a_path_that_climbs_out_is_no_root(audited, path):
    script = f"import os\nfrom pathlib import Path\nopen({path})\n"
    assert blockers(audited({"fit.py": script})) == [("missing-input", "fit.py:3")]


def test_a_command_shares_the_blame_of_its_root(audited):
    script = 'global root "/Users/ann/study"\n!mkdir "$root/out"\n!unzip "$root/a.zip"\n'
    assert ("absolute-path", "fit.do:1") in (stops := blockers(audited({"fit.do": script})))
    assert [rule for rule, _ in stops].count("absolute-path") == 1


def test_a_namesake_elsewhere_does_not_hide_a_missing_script(audited):
    files = {"code/master.do": 'do "/Users/ann/study/code/fit.do"\n', "code/old/fit.do": "display 1\n"}
    assert ("missing-script", "code/master.do:1") in blockers(audited(files))


@pytest.mark.parametrize(("path", "severity"), [("/home/ann/b.csv", "warning"), ("/data/b.csv", "note")])
def test_a_later_root_is_a_warning_where_it_is_plainly_somebodys(audited, path, severity):
    report = audited({"fit.R": f"read.csv('C:/a.csv')\nread.csv('{path}')\n"})
    assert ("absolute-path", "fit.R:2", severity) in found(report, "absolute-path")


def test_an_input_that_a_makefile_can_make_is_in_doubt(audited):
    files = {"Makefile": "README.md:\n\techo > $@\nb.csv:\n\ttool > $@\n", "fit.R": "read.csv('b.csv')\n"}
    assert audited(files).preflight.status == "unknown"


def test_a_shell_master_starts_where_its_scripts_are(audited):
    report = audited({"src/run_all.sh": "python fit.py\n", "src/fit.py": "print(1)\n"})
    assert (report.preflight.status, report.preflight.command) == ("clear", "cd src && bash run_all.sh")


@pytest.mark.parametrize("path", ["data/a.csv", "b.csv"])
def test_here_may_or_may_not_know_a_quarto_project(audited, path):
    files = {"paper/_quarto.yml": "", "paper/a.qmd": f"```{{r}}\nread.csv(here::here('{path}'))\n```\n"}
    assert audited({**files, "data/a.csv": "1\n", "paper/b.csv": "1\n"}).preflight.status == "clear"


@pytest.mark.parametrize(("position", "is_from_the_clock"), [(0, False), (1, True)])
def test_one_item_is_not_made_from_the_others(audited, position, is_from_the_clock):
    script = f"import random, time\njob = (1, time.time())\nrandom.seed(job[{position}])\nprint(random.random())\n"
    assert bool(found(audited({"fit.py": script}), "clock-seed")) is is_from_the_clock


@pytest.mark.parametrize("above", ["..", "`c(pwd)'/.."])
def test_a_script_that_goes_up_a_folder_starts_in_its_own(audited, above):
    script = f'cd "{above}"\nlocal here : pwd\ndo "`here\'/code/fit.do"\n'
    report = audited({"code/main.do": script, "code/fit.do": 'use "a.dta"\n', "a.dta": "x"})
    assert (report.preflight.status, report.preflight.command) == ("clear", "(cd code && stata -b do main.do)")


def test_what_is_moved_may_have_been_made_out_of_sight(audited):
    files = {"run_all.sh": 'mothur "#set.dir(output=work)"\nmv work/a.txt b.txt\npython fit.py\n', "fit.py": "print(1)"}
    assert audited(files).preflight.status == "unknown"


@pytest.mark.parametrize(("default", "severity"), [("linear", "note"), ("forest", "warning")])
def test_a_draw_under_another_option_is_a_note(audited, default, severity):
    script = (
        f"import argparse, random\np = argparse.ArgumentParser()\np.add_argument('--model', default='{default}')\n"
        "if p.parse_args().model == 'forest':\n    print(random.random())\n"
    )
    assert found(audited({"fit.py": script}), "unseeded-rng") == [("unseeded-rng", "fit.py:5", severity)]


@pytest.mark.parametrize(("host", "severity"), [("zenodo.org/records/1", "note"), ("example.org", "warning")])
def test_a_deposited_file_with_no_checksum_is_a_note(audited, host, severity):
    report = audited({"a.R": f"read.csv('https://{host}/files/a.csv')\n"})
    assert found(report, "unchecksummed-data") == [("unchecksummed-data", "a.R:1", severity)]


def test_local_files_of_a_kind_that_is_not_known_are_no_download(audited):
    script = "import datasets, kinds\ndatasets.load_dataset(kinds.of('a.csv'), data_files='a.csv')\n"
    assert not found(audited({"fit.py": script, "a.csv": "1\n"}), "unchecksummed-data")


def test_a_read_in_another_case_than_its_write_is_named_so(audited):
    report = audited({"fit.do": 'save "output/a.dta"\nuse "Output/a.dta"\n'})
    assert blockers(report) == [("missing-output-folder", "fit.do:1"), ("data-path-case", "fit.do:2")]


def test_matlab_may_find_a_bare_name_in_another_folder(audited):
    assert audited({"fit.m": "load('a.mat')\n", "inputs/a.mat": "x"}).preflight.status == "unknown"


def test_a_readme_may_join_its_commands_itself(audited):
    files = {"README.md": "```\npython a.py &&\npython b.py\n```\n", "a.py": "print(1)\n", "b.py": "print(2)\n"}
    assert audited(files).preflight.command == "python a.py && python b.py"


@pytest.mark.parametrize(("maker", "is_unseeded"), [("nimble::nimbleFunction", False), ("other::apply_it", True)])
def test_a_function_that_is_only_compiled_draws_nothing(audited, maker, is_unseeded):
    report = audited({"fit.R": f"{maker}(run = function() runif(1))\n"})
    assert ("unseeded-rng" in report.qualifiers) is is_unseeded


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("pyproject.toml", '[tool.setuptools]\npackage-dir = {tools_x = "code"}\n'),
        ("setup.py", "from setuptools import setup\nsetup(package_dir={'tools_x': 'code'})\n"),
    ],
)
def test_a_package_may_lie_in_a_folder_of_another_name(audited, path, text):
    files = {"fit.py": "from tools_x.io import load\nload()\n", "code/io.py": "def load():\n    open('a.csv')\n"}
    assert blockers(audited({**files, "code/__init__.py": "", path: text})) == [("missing-input", "code/io.py:2")]


@pytest.mark.parametrize(
    ("call", "severities"),
    [
        ("install.packages('remotes')", ["note"]),
        ("remotes::install_github('rstudio/renv')", ["warning"]),
    ],
)
def test_a_tool_with_no_version(audited, call, severities):
    recipe = f'FROM rocker/r-ver:4.4.1\nRUN R -e "{call}"\nCOPY . .\nRUN R -e "renv::restore()"\n'
    lock = {
        "R": {"Version": "4.4.1"},
        "Packages": {"here": {"Package": "here", "Version": "1.0.1", "Source": "Repository"}},
    }
    report = audited({"Dockerfile": recipe, "renv.lock": json.dumps(lock), "fit.R": "library(here)\n"})
    assert [severity for *_, severity in found(report, "tool-not-pinned")] == severities


@pytest.mark.parametrize(
    "code",
    ["foreach(i = 1:2) %dopar% { return(i) }", "replicate(2, { return(1) })", "clusterEvalQ(cl, { return(1) })"],
)
@pytest.mark.parametrize("around", ["{}", "f <- function() {{ {} }}\nf()"])
def test_a_return_in_code_that_a_library_evaluates_ends_only_that(audited, code, around):
    script = "library(foreach)\n" + around.format(f"{code}; read.csv('a.csv')") + "\n"
    assert ("missing-input", "fit.R:2") in blockers(audited({"fit.R": script}))


def test_a_return_passes_through_what_only_quiets_it(audited):
    script = "f <- function() { suppressWarnings({ return(1) }); read.csv('a.csv') }\nf()\n"
    assert not blockers(audited({"fit.R": script}))


def test_each_file_that_stata_appends_gets_its_suffix(audited):
    assert audited({"fit.do": "append using a b\n", "a.dta": "x", "b.dta": "x"}).preflight.status == "clear"


@pytest.mark.parametrize(
    ("other", "severity"), [("docs/wages.pdf", "warning"), ("wages.xlsx", "note"), ("raw/wages.csv", "note")]
)
def test_a_missing_input_with_a_namesake_is_a_note(audited, other, severity):
    report = audited({"fit.R": "read.csv('wages.csv')\n", other: "x"})
    assert found(report, "missing-input") == [("missing-input", "fit.R:1", severity)]


def test_a_text_names_a_function_to_map_only_where_the_language_allows(audited):
    assert not blockers(audited({"fit.py": "import tkinter.ttk\ntkinter.ttk.Style().map('TButton', [1])\n"}))
    assert blockers(audited({"fit.R": "lapply('a.csv', 'read.csv')\n"})) == [("missing-input", "fit.R:1")]


LISTED = {**{f"code/{name}.R": "print(1)\n" for name in "abc"}, "README.md": "Run a.R, b.R and c.R.\n"}
STOPS = {
    "a folder that the README leaves out": ("unknown", {**LISTED, "other/fit.R": "read.csv('gone.csv')\n"}),
    "a purled twin": (
        "unknown",
        {"paper.Rmd": "```{r}\n1 + 1\n```\n", "paper.R": "## ----a----\nread.csv('gone.csv')\n"},
    ),
    "a script that the README names": (
        "blocked",
        {"README.md": "Run fit_old.R.\n", "fit.R": "print(1)\n", "fit_old.R": "read.csv('gone.csv')\n"},
    ),
    "an empty pipeline beside scripts": (
        "blocked",
        {"_targets.R": "library(targets)\nlist()\n", **{f"{at}.R": "read.csv('gone.csv')\n" for at in range(5)}},
    ),
    "a namesake inside of a file outside": ("blocked", {"fit.py": "open('a.csv', 'w')\nopen('../a.csv')\n"}),
    "a doubtful input in the missing folder of an output": (
        "blocked",
        {"fit.py": "import tool\nif tool.on():\n    open('out/a.csv')\nopen('out/b.csv', 'w')\n"},
    ),
    "a promise that sets its caller's variable": (
        "blocked",
        {
            "fit.R": "timed <- function(code) code\nf <- function() {\n"
            "timed({ p <- 'a.csv'; if (FALSE) return(1) })\nread.csv(p) }\nf()\n"
        },
    ),
    "the default of a field": (
        "blocked",
        {"fit.jl": 'Base.@kwdef struct C\n    p = joinpath("d", "a.csv")\nend\nread(C().p)\n'},
    ),
}


@pytest.mark.parametrize("name", STOPS)
def test_no_guess_makes_a_run_clear(audited, name):
    status, files = STOPS[name]
    assert audited(files).preflight.status == status


@pytest.mark.parametrize(
    ("path", "script"),
    [
        ("fit.py", "import random, time\nrandom.seed(sorted([time.time(), 1])[1])\nprint(random.random())\n"),
        ("fit.py", "import pymc\npymc.sample_posterior_predictive(1, var_names=['y'])\n"),
        ("fit.jl", "using Random\nBase.@kwdef struct C\n    s = time_ns()\nend\nRandom.seed!(C().s)\nrand(3)\n"),
    ],
)
def test_no_guess_makes_a_draw_seeded(audited, path, script):
    assert "unseeded-rng" in audited({path: script}).qualifiers


@pytest.mark.parametrize("setup", ["setup.py", "vendor/x/setup.py"])
def test_a_renamed_folder_hides_no_known_package(audited, setup):
    folder = setup.removesuffix("setup.py")
    files = {setup: "import setuptools\nsetuptools.setup(package_dir={'scipy': 'lib'})\n", f"{folder}lib/a.py": ""}
    assert audited({**files, "fit.py": "import scipy.stats\nprint(1)\n"}).level == "L0"


def test_a_generator_that_is_put_into_a_distribution_may_seed_it(audited):
    script = "import numpy, scipy.stats\nnoise = scipy.stats.norm()\n{}print(noise.rvs(3))\n"
    assert "unseeded-rng" in audited({"fit.py": script.format("")}).qualifiers
    seeded = script.format("noise.random_state = numpy.random.default_rng(1)\n")
    assert "unseeded-rng" not in audited({"fit.py": seeded}).qualifiers


def test_a_call_of_own_code_by_a_name_that_is_not_known_blocks_nothing(audited):
    steps = "class Steps:\n    def make(self): open('a.csv', 'w').close()\n"
    script = steps + "import random\ngetattr(Steps(), random.choice(dir(Steps)))()\nopen('a.csv')\n"
    assert audited({"fit.py": script}).preflight.status == "unknown"


@pytest.mark.parametrize("typed", ["cd code && python fit.py b.csv", "cd study\ncd code\npython fit.py b.csv"])
def test_a_readme_may_enter_a_folder_first(audited, typed):
    files = {"README.md": f"```\n{typed}\n```\n", "code/fit.py": "import sys\nopen(sys.argv[1])\n", "b.csv": "1\n"}
    preflight = audited(files).preflight
    assert (preflight.status, preflight.command) == ("blocked", "(cd code && python fit.py b.csv)")
    assert audited(files | {"code/b.csv": "1\n"}).preflight.status == "clear"


@pytest.mark.parametrize(("count", "status"), [("0 2", "clear"), ("2 -1 0", "clear"), ("3", "blocked")])
def test_a_shell_loop_over_seq_makes_those_files_and_no_others(audited, count, status):
    files = {
        "Makefile": "all:\n\tbash steps.sh\n",
        "steps.sh": f"for seed in $(seq {count}); do python fit.py $seed; done\npython plot.py\n",
        "fit.py": "import sys\nopen(f'seed_{sys.argv[1]}.csv', 'w')\n",
        "plot.py": "open('seed_0.csv')\n",
    }
    assert audited(files).preflight.status == status


@pytest.mark.parametrize(
    ("draw", "is_unseeded"),
    [
        ("pandas.DataFrame([1]).sample(1)", False),
        ("eval('table').sample(1, random_state=1)", False),
        ("eval('noise').sample(1)", True),
    ],
)
def test_a_method_is_not_taken_for_torchs_where_the_call_points_to_pandas(audited, draw, is_unseeded):
    script = f"import numpy, pandas, torch\nnumpy.random.seed(1)\nresult = {draw}\n"
    assert ("unseeded-rng" in audited({"fit.py": script}).qualifiers) == is_unseeded
