"""Which command is the run, and what it hands to the scripts that it starts."""

import pytest

from tests.support import notebook, only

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
