import pytest

from reprolint.commands.model import File
from reprolint.commands.paths import CHECKOUT
from reprolint.commands.tracer import Tracer
from reprolint.model.location import Location
from tests.commands.tracing import lines, only, project_in, traced

CODE = {"fit.py": "", "lib/__main__.py": "", "fit.R": "", "paper.qmd": "```{r}\n1\n```\n", "tests/test_fit.py": ""}


@pytest.mark.parametrize(
    ("script", "path"),
    [
        ("python3.12 -u -W ignore fit.py --out x.py", "fit.py"),
        ("python -m lib", "lib/__main__.py"),
        ("cd tests && python ../fit.py", "fit.py"),
        ("Rscript --vanilla fit.R", "fit.R"),
        ("R CMD BATCH --no-save fit.R", "fit.R"),
        ("R --no-save < fit.R", "fit.R"),
        ("R -q -f fit.R", "fit.R"),
        ("quarto render --to html", "paper.qmd"),
        ("python -m pytest -k slow", "tests/test_fit.py"),
        ("sudo -u lab xvfb-run -a timeout 1h python fit.py", "fit.py"),
        ("uv run --with rich fit.py", "fit.py"),
        ("conda run -n study --cwd tests python ../fit.py", "fit.py"),
        ("nix-shell --pure --run 'Rscript fit.R'", "fit.R"),
        ("nix develop .#study -c Rscript fit.R", "fit.R"),
        ("guix time-machine -C channels.scm -- shell -m manifest.scm -- Rscript fit.R", "fit.R"),
        ("pixi run all", "fit.py"),
        ("bin/fit", "bin/fit"),
    ],
)
def test_finds_the_code_that_runs(tmp_path, script, path):
    pixi = '[tasks]\nfit = "python fit.py"\nall = { depends-on = ["fit"] }\n'
    trace = traced(tmp_path, script, {**CODE, "pixi.toml": pixi, "bin/fit": "#!/usr/bin/env Rscript\nx <- 1\n"})
    assert [program.path for command in trace for program in command.programs] == [path]
    assert not any(command.unfollowed or command.masked for command in trace)


def test_code_given_in_place_keeps_its_line(tmp_path):
    trace = traced(tmp_path, "echo start\npython - <<'END'\nimport numpy\nEND\nR -e 'library(lme4)'")
    needs = [(need.name, need.line) for command in trace for program in command.programs for need in program.needs]
    assert needs == [("numpy", 3), ("lme4", 5)]


def test_a_launcher_is_listed_before_its_command(tmp_path):
    trace = traced(tmp_path, "uv run --frozen python -m pip list")
    assert lines(trace) == ["uv run --frozen", "pip list"]
    assert trace[1].launchers == (("uv", "run", "--frozen"),)


@pytest.mark.parametrize(
    ("script", "line", "words"),
    [
        ("diff a b |\n  tee log", 1, "pipefail"),
        ("echo\ndiff a b \\\n  || echo changed", 3, "`||`"),
        ("diff a b && echo same\necho done", 1, "`&&`"),
        ("set +e\ndiff a b\necho done", 2, "`set -e` is not in force"),
        ("(diff a b || exit 1) \\\n || true", 2, "`||`"),
        ("if diff a b; then echo same; fi", 1, "condition"),
        ("! diff a b", 1, "`!`"),
        ("diff a b &", 1, "background"),
    ],
)
def test_says_where_a_failure_is_lost(tmp_path, script, line, words):
    cause = only(traced(tmp_path, script), "diff").masked
    assert cause.location == Location("job.yml", line)
    assert words in cause.reason


@pytest.mark.parametrize(
    ("script", "inverted"),
    [
        ('test -z "$(git status --porcelain)"', False),
        ('changes=$(git status --porcelain)\nif test -n "$changes"; then echo "$changes"; exit 1; fi', True),
    ],
)
def test_links_a_test_to_the_output_that_it_tests(tmp_path, script, inverted):
    trace = traced(tmp_path, script)
    test = only(trace, "test")
    assert test.piped_from is only(trace, "git")
    assert (test.masked, test.unfollowed, test.inverted) == (None, None, inverted)


@pytest.mark.parametrize(
    "script",
    [
        'if ! diff a b; then if [ "$STRICT" = 1 ]; then exit 1; fi; fi',
        "diff a b || exit $CODE",
        "diff a b &\nwait $!",
        "set +e; for f in $(ls); do diff $f b; done",
    ],
)
def test_a_failure_that_may_or_may_not_count_is_unfollowed(tmp_path, script):
    assert only(traced(tmp_path, script), "diff").unfollowed


@pytest.mark.parametrize(
    ("script", "skippable"),
    [
        ('[ -n "$FULL" ] && diff a b; true', True),
        ('if [ -n "$SKIP" ]; then exit 0; fi; diff a b', True),
        ("curl -f $URL || exit 0; diff a b", True),
        ("[ -f fit.py ] || diff a b", True),
        ("[ -f absent.csv ] || exit 1; diff a b", False),
        ("python fit.py && diff a b", False),
        ("make", True),
        ("rm fit.*; make", False),
        ('if [ -n "$FRESH" ]; then rm fit.R; fi; make', True),
        ("touch fit.py; make", False),
    ],
)
def test_says_whether_a_command_may_be_passed_over(tmp_path, script, skippable):
    trace = traced(tmp_path, script, {**CODE, "Makefile": "fit.R: fit.py\n\tdiff a b\n"})
    assert bool(only(trace, "diff").skippable) == skippable


@pytest.mark.parametrize(
    "script",
    [
        "$TOOL run",
        "./absent.sh",
        "python $SCRIPT",
        "curl $URL | sh",
        'eval "$LINE"',
        "if then fi (",
        "f() { f; f; }; f",
        "sh again.sh",
        "just verify",
        "make absent",
        "make again",
        "( " * 2000 + "x" + " )" * 2000,
    ],
    ids=lambda script: script[:20],
)
def test_what_cannot_be_followed_says_so(tmp_path, script):
    files = {"again.sh": "sh again.sh\n", "Makefile": "A = $(A)$(A)\nagain:\n\t$(MAKE) again\n"}
    assert any(command.unfollowed for command in traced(tmp_path, script, files))


def test_a_redirection_holds_in_the_script_that_it_is_given_to(tmp_path):
    sort = only(traced(tmp_path, "sh go.sh > out.csv", {"go.sh": "cd /tmp\nsort x\n"}), "sort")
    assert sort.file(sort.stdout) == File("out.csv")
    assert (sort.location, sort.via) == (Location("go.sh", 2), (Location("job.yml", 1),))


def test_exported_variables_reach_the_next_step(tmp_path):
    tracer = Tracer(project_in(tmp_path, CODE))
    tracer.run('echo "OUT=$PWD/results" >> "$GITHUB_ENV"', Location("job.yml", 1))
    assert lines(tracer.run("ls $OUT", Location("job.yml", 2))) == [f"ls {CHECKOUT}/results"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_reads_scripts_and_makefiles_as_windows_saves_them(tmp_path, encoding):
    texts = {"Makefile": "# café\nall:\n\t./go \\\n\t  x\n", "go": "#!/bin/sh -e\ndiff $1 b\necho done\n"}
    files = {name: text.replace("\n", "\r\n").encode(encoding) for name, text in texts.items()}
    diff = only(traced(tmp_path, "make", files), "diff")
    assert (diff.words, diff.location, diff.masked) == (("diff", "x", "b"), Location("go", 2), None)
