"""The preflight of Snakemake, DVC and Nextflow."""

import pytest

FIT = "rule fit:\n    input: {}\n    output: 'fit.txt'\n    shell: 'python fit.py'\n"


@pytest.mark.parametrize(
    ("snakefile", "lacking"),
    [
        (FIT.format("'gone.csv'"), ["gone.csv"]),
        (FIT.format("expand('data/{n}.csv', n=['a', 'b'])"), ["data/b.csv"]),
        (FIT.format("'data/a.csv'") + "rule spare:\n    input: 'gone.csv'\n    output: 'b.txt'\n", []),
        (FIT.format("'raw/b.csv'") + "rule get:\n    output: directory('raw')\n    shell: 'python fit.py'\n", []),
        (FIT.format("storage('https://example.org/b.csv')"), []),
        (FIT.format("'a.log'") + "rule a:\n    log: 'a.log'\n    shell: 'python fit.py > {log}'\n", []),
        ("import prepare\nprepare.data()\n" + FIT.format("'gone.csv'"), []),
        ("configfile: 'gone.yaml'\n" + FIT.format("'data/a.csv'"), ["gone.yaml"]),
        (FIT.format("'data/a.csv'").replace("python fit.py", "spades.py; python fit.py"), []),
        ("include: 'gone.smk'\n" + FIT.format("'gone.csv'"), []),
    ],
)
def test_a_rule_that_runs_needs_its_inputs(audited, snakefile, lacking):
    report = audited({"Snakefile": snakefile, "fit.py": "print(1)\n", "data/a.csv": "1\n"})
    assert [each.subject for each in report.preflight.stopping if each.rule == "missing-input"] == lacking


STAGE = "stages:\n  fit:\n    cmd: python fit.py\n    deps: [fit.py, data/a.csv]\n"


@pytest.mark.parametrize(
    ("files", "status"),
    [
        ({"dvc.yaml": STAGE}, "blocked"),
        ({"dvc.yaml": STAGE, "data/a.csv": "1\n"}, "clear"),
        ({"dvc.yaml": STAGE, "data.dvc": "outs:\n- path: data\n"}, "clear"),
        ({"dvc.yaml": STAGE + "  get:\n    cmd: python fit.py\n    outs: [data]\n"}, "clear"),
    ],
)
def test_a_stage_needs_what_it_depends_on(audited, files, status):
    assert audited({**files, "fit.py": "print(1)\n"}).preflight.status == status


@pytest.mark.parametrize(("program", "code"), [("Rscript", "n <- ${x}\nread.csv('${x}.csv')"), ("python", "n = ${x}")])
def test_what_nextflow_fills_into_a_script_is_unknown_and_no_name(audited, program, code):
    process = f'process A {{\ninput: val x\nscript:\n"""\n#!/usr/bin/env {program}\n{code}\n"""\n}}\n'
    assert audited({"main.nf": process + "workflow { A(Channel.of(1)) }\n"}).preflight.status == "clear"


@pytest.mark.parametrize(
    ("files", "command"),
    [
        ({"README.md": "```\nsnakemake -n\nsnakemake -c 1 --config a=1\n```\n"}, "snakemake -c 1 --config a=1"),
        ({"run.sh": "snakemake -c 1 fit\n"}, "bash run.sh"),
        ({"README.md": "```\nsnakemake -n\n```\n"}, "snakemake --cores all --snakefile Snakefile"),
    ],
)
def test_a_workflow_is_started_as_its_authors_say(audited, files, command):
    study = {"Snakefile": FIT.format("'fit.py'"), "fit.py": "print(1)\n"}
    assert audited(study | files).preflight.command == command


def test_a_workflow_is_started_where_its_inputs_are(audited):
    files = {"fit/Snakefile": FIT.format("'a.csv'"), "fit/a.csv": "1\n", "fit/fit.py": "print(1)\n"}
    assert audited(files).preflight.command == "cd fit && snakemake --cores all --snakefile Snakefile"


def test_a_part_of_a_workflow_does_not_stand_for_the_whole(audited):
    rules = "rule all:\n    input: 'fit.txt', 'b.txt'\nrule b:\n    output: 'b.txt'\n    shell: 'python gone.py'\n"
    files = {"Snakefile": rules + FIT.format("'fit.py'"), "fit.py": "print(1)\n", "README.md": "snakemake -c1 fit.txt"}
    assert [each.rule for each in audited(files).preflight.stopping] == ["missing-script"]


def test_an_absent_script_is_no_installed_program(audited):
    report = audited({"run.sh": "python fit.py\nstep2.sh\n", "fit.py": "print(1)\n"})
    assert (report.level, report.preflight.status) == ("L0", "blocked")
