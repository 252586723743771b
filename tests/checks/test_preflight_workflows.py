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


def rule(name, inputs, outputs, code="shell: 'cat {input} > {output}'"):
    return f"rule {name}:\n    input: {inputs}\n    output: {outputs}\n    {code}\n"


ALL = "rule all:\n    input: 'end.txt'\n"
COPY = rule("copy", "'data/a.csv'", "'end.txt'")
GONE = rule("copy", "'raw/b.csv'", "'end.txt'")
SET = rule("copy", "config['table']", "'end.txt'")
PLOT = rule("plot", "'data/a.csv'", "'end.txt'", "shell: 'cat {input} > {output}; cat {input} > figs/a.txt'")


def status_of(audited, snakefile, files=None):
    return audited({"Snakefile": snakefile, "data/a.csv": "1\n", **(files or {})}).preflight.status


@pytest.mark.parametrize(
    ("snakefile", "status"),
    [
        ("open('raw/b.csv', 'w').write('1')\n" + GONE, "unknown"),
        ("shell('bash fetch.sh')\n" + GONE.replace("cat", "bwa"), "unknown"),
        ("with open('raw/b.csv', 'w') as f:\n    print(1, file=f)\n" + GONE, "unknown"),
        ("include: 'gone.smk'\n" + GONE, "unknown"),
        ("with open('data/a.csv') as f:\n    rows = f.readlines()\n" + GONE, "blocked"),
        ("import os\nos.makedirs('logs', exist_ok=True)\n" + GONE, "blocked"),
        (PLOT, "blocked"),
        ("import os\nif not os.path.isdir('figs'):\n    os.mkdir('figs')\n" + PLOT, "clear"),
        ("Path('figs').mkdir()\n" + PLOT, "clear"),
        ("onstart:\n    shell('mkdir -p logs figs')\n" + PLOT, "clear"),
        ("import os\nos.chdir('data')\n" + COPY.replace("data/", ""), "clear"),
        ("import os\nos.chdir(os.environ['AT'])\n" + GONE, "unknown"),
    ],
)
def test_a_snakefile_s_own_python_comes_first(audited, snakefile, status):
    assert status_of(audited, snakefile) == status


@pytest.mark.parametrize(
    ("settings", "code", "status"),
    [
        ("table: gone.csv", "update_config(config, {'table': 'data/a.csv'})\n" + SET, "clear"),
        ("table: gone.csv", "update_config(config, load())\n" + SET, "clear"),
        ("table: data/a.csv", "update_config(config, {'table': 'gone.csv'})\n" + SET, "blocked"),
        ("tabel: data/a.csv", SET, "unknown"),
        ("a: {b: 1}", "N = config['a']['c']\n" + COPY, "unknown"),
        ("a: 1", "validate(config, 'schema.yaml')\n" + SET, "clear"),
        ("a: 1", "config.setdefault('table', 'data/a.csv')\n" + SET, "clear"),
        ("a: 1", "N = config['n'] if 'n' in config else 1\nif 'm' in config:\n    M = config['m']\n" + COPY, "clear"),
        ("n: [0.10, 1.0e-1]", rule("copy", "expand('{n}.csv', n=config['n'])", "'end.txt'"), "clear"),
        ("n: ['0.10']", rule("copy", "expand('{n}.csv', n=config['n'])", "'end.txt'"), "blocked"),
    ],
)
def test_settings_are_as_snakemake_has_them(audited, settings, code, status):
    assert status_of(audited, "configfile: 'c.yaml'\n" + code, {"c.yaml": settings, "0.1.csv": "1\n"}) == status


@pytest.mark.parametrize("options", ["", "--forceall"])
def test_a_committed_result_needs_no_raw_input(audited, options):
    snakefile = ALL + rule("copy", "'data/a.csv'", "'end.txt'") + rule("clean", "'mid.csv'", "'data/a.csv'")
    files = {"Snakefile": snakefile + rule("get", "'raw.csv'", "'mid.csv'"), "data/a.csv": "1\n"}
    preflight = audited(files | {"README.md": f"snakemake -c1 {options}"}).preflight
    assert preflight.status == "clear"


def test_a_target_needs_its_inputs_though_it_is_committed(audited):
    assert status_of(audited, GONE.replace("cat", "bwa"), {"end.txt": "1\n"}) == "blocked"


@pytest.mark.parametrize(
    ("snakefile", "status"),
    [
        (
            rule("b", "'a.log'", "'end.txt'") + rule("a", "[]", "'a'", "log: 'a.log'\n    shell: 'date > a 2> {log}'"),
            "clear",
        ),
        (rule("b", "'a.done'", "'end.txt'") + rule("a", "[]", "touch('a.done')", "shell: 'date > day.txt'"), "clear"),
        (rule("b", "'data/a.s.s.csv'", "'end.txt'") + rule("a", "'{x}.csv'", "'{x}.s.csv'"), "clear"),
        (rule("b", "'data/b.s.s.csv'", "'end.txt'") + rule("a", "'{x}.csv'", "'{x}.s.csv'"), "blocked"),
        (rule("a", "'data/{x}.csv'", "'{x}.txt'") + ALL, "unknown"),
    ],
)
def test_jobs_are_found_as_snakemake_finds_them(audited, snakefile, status):
    assert status_of(audited, snakefile) == status


@pytest.mark.parametrize(
    ("before", "line", "status"),
    [
        ("", "open(outputs[0], 'w')", "blocked"),
        ("", "os.makedirs('a'); open('a/b', 'w'); open(output[0], 'w'); logger.info(wildcards, threads)", "clear"),
        ("import pandas as pd\ndef name(): pass\nN = 1\n", "pd.DataFrame([N]).to_csv(name())", "clear"),
        ("include: 'common.smk'\n", "open(NAME, 'w')", "clear"),
        ("from helpers import *\n", "open(NAME, 'w')", "clear"),
        ("globals().update(config)\n", "open(NAME, 'w')", "clear"),
    ],
)
def test_a_run_block_has_the_names_of_the_workflow_and_its_engine(audited, before, line, status):
    snakefile = before + rule("a", "[]", "'end.txt'", f"run:\n        {line}")
    files = {"common.smk": "NAME = 'end.txt'\n"} if "include" in before else {"snakemake/README.md": "Profiles\n"}
    assert status_of(audited, snakefile, files) == status


@pytest.mark.parametrize(
    ("code", "script", "status"),
    [
        ("shell: 'cat {input} > other.txt'", "", "unknown"),
        ("shell: 'python fit.py'", "open('other.txt', 'w')", "unknown"),
        ("shell: 'python fit.py'", "open('en' + 'd.txt', 'w')", "clear"),
        ("shell: 'python fit.py'", "import lib\nopen('other.txt', 'w')\nlib.keep('end')", "clear"),
        ("script: 'fit.py'", "import lib\nopen('other.txt', 'w')\nlib.keep(snakemake.output[0])", "clear"),
        ("shell: 'bwa {input} > other.txt'", "", "clear"),
    ],
)
def test_a_rule_must_write_what_it_declares(audited, code, script, status):
    files = {"fit.py": script} if script else {}
    assert status_of(audited, rule("a", "'data/a.csv'", "'end.txt'", code), files) == status


GET = "mkdir -p raw; cp data/a.csv raw/b.csv"


@pytest.mark.parametrize(
    ("first", "files", "status"),
    [
        ("bash get.sh", {"get.sh": GET}, "clear"),
        ("bash setup.sh", {"setup.sh": GET}, "clear"),
        ("snakemake -c1 setup", {}, "clear"),
        ("bash reset.sh", {"reset.sh": "rm -r data; mkdir data", "raw/b.csv": "1\n"}, "clear"),
        ("bash setup.sh", {"setup.sh": f"pip install snakemake; {GET}"}, "unknown"),
        ("bash setup.sh", {"setup.sh": "pip install snakemake; mkdir -p raw"}, "blocked"),
        ("Rscript setup.R", {"setup.R": "dir.create('raw')\nwrite.csv(cars, 'raw/b.csv')\n"}, "unknown"),
    ],
)
def test_the_readme_s_preparation_comes_first(audited, first, files, status):
    snakefile = FIT.format("'raw/b.csv', 'data/a.csv'") + rule("setup", "[]", "touch('done')", f"shell: '{GET}'")
    files = files | {"fit.py": "print(1)\n"}
    assert status_of(audited, snakefile, files | {"README.md": f"```\n{first}\nsnakemake -c1\n```\n"}) == status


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
