"""Snakemake and Nextflow, from L1 to L3."""

import textwrap

import pytest

from tests.checks.verification.jobs import DIFF, in_python, outcome, workflow
from tests.support import L1_GATES, audit_example, places, statuses

BASE = "docker://condaforge/miniforge3:24.9.2-0@<digest>"


def pins(*names):
    return "@EXPLICIT\n" + "".join(
        f"https://conda.example.org/conda-forge/linux-64/{name}-1.2.3-0.conda\n" for name in names
    )


def environment(name, *packages):
    return {
        f"workflow/envs/{name}.yaml": f"dependencies: [{', '.join(packages)}]\n",
        f"workflow/envs/{name}.linux-64.pin.txt": pins(*packages),
    }


def rule(name, *lines):
    return f"rule {name}:\n" + "".join(f"    {line}\n" for line in lines)


FIT = rule("fit", "output: 'results/means.csv'", "conda: 'envs/fit.yaml'", "script: 'scripts/fit.py'")
PLOT = rule(
    "plot",
    "input: rules.fit.output",
    "output: 'results/plot.pdf'",
    "conda: 'envs/plot.yaml'",
    "script: 'scripts/plot.R'",
)
STUDY = {
    "workflow/Snakefile": FIT + PLOT,
    "workflow/scripts/fit.py": "import numpy\nfrom snakemake.script import snakemake\n",
    "workflow/scripts/plot.R": "library(ggplot2)\n",
    **environment("fit", "python", "numpy"),
    **environment("plot", "r-base", "r-ggplot2"),
}


@pytest.fixture
def audit(tmp_path):
    return lambda files, **keys: audit_example(tmp_path / "study", {"files": files, **keys})


def blockers(report, rung="L1"):
    gates = L1_GATES if rung == "L1" else ("pinned", "restores", "not-shadowed")
    found = (each for each in report.findings if set(each.blocked_gates) & set(gates))
    return sorted(
        {f"{each.rule} {each.location.path}:{each.location.line}" if each.location else each.rule for each in found}
    )


def test_each_script_is_governed_by_its_rules_pins(audit):
    report = audit(STUDY)
    assert (report.level, blockers(report)) == ("L1", [])


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        (
            {
                "workflow/scripts/fit.py": "import shared\n",
                "workflow/scripts/shared.py": "import scipy\n",
                "requirements.txt": "scipy==1.14.1\nnumpy==2.2.1\n",
            },
            "package-not-locked workflow/scripts/shared.py:1",
        ),
        (
            {"workflow/Snakefile": FIT + PLOT + rule("again", "script: 'scripts/fit.py'")},
            "lock-missing workflow/scripts/fit.py:1",
        ),
        (
            {
                "workflow/Snakefile": FIT
                + PLOT
                + rule("again", "conda: 'envs/plot.yaml'", "shell: 'python workflow/scripts/fit.py'")
            },
            "package-not-locked workflow/scripts/fit.py:1",
        ),
        ({"workflow/Snakefile": "import numpy\n" + FIT + PLOT}, "lock-missing workflow/Snakefile:1"),
        (
            {"workflow/Snakefile": FIT + PLOT + rule("sum", "run:", "    import numpy")},
            "lock-missing workflow/Snakefile:12",
        ),
        (
            {"workflow/Snakefile": FIT + PLOT + rule("index", "shell: 'samtools index a.bam'")},
            "step-not-locked workflow/Snakefile:10",
        ),
        (
            {"workflow/Snakefile": FIT + PLOT + rule("index", "wrapper: 'master/bio/bwa'")},
            "step-not-locked workflow/Snakefile:11",
        ),
        ({"workflow/Snakefile": FIT.replace("fit.yaml", "gone.yaml") + PLOT}, "step-not-locked workflow/Snakefile:3"),
        (
            {"workflow/Snakefile": FIT.replace("'envs/fit.yaml'", "pick()") + PLOT},
            "step-packages-unknown workflow/Snakefile:3",
        ),
        (
            {"workflow/Snakefile": FIT + PLOT + "module m:\n    snakefile: github('lab/m', tag='v1')\n"},
            "step-packages-unknown workflow/Snakefile:10",
        ),
    ],
)
def test_no_step_borrows_the_lock_of_another(audit, changes, expected):
    assert blockers(audit(STUDY | changes)) == [expected]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"e.yaml": "dependencies: [bwa]", "e.linux-64.pin.txt": pins("bwa")}, []),
        ({"e.yaml": "dependencies: [bwa>=2]", "e.linux-64.pin.txt": pins("bwa")}, ["lock-out-of-date"]),
        ({"e.yaml": "dependencies: [bwa, star]", "e.linux-64.pin.txt": pins("bwa")}, ["package-not-locked"]),
        ({"e.yaml": "dependencies: []"}, ["lock-empty"]),
        ({"e.yaml": "dependencies: [bwa"}, ["lock-broken"]),
        ({"requirements.txt": ""}, ["lock-empty"]),
        ({"requirements.txt": "numpy==2.2.1"}, ["step-packages-unknown"]),
    ],
)
def test_the_lock_of_a_step_that_runs_only_outside_programs(audit, files, expected):
    snakefile = rule("align", "conda: 'e.yaml'" if "e.yaml" in files else "", "shell: 'bwa mem a b'")
    assert [each.split()[0] for each in blockers(audit({"Snakefile": snakefile, **files}))] == expected


def test_an_undeclared_step_falls_back_on_the_folders_lock(audit):
    files = {"Snakefile": rule("fit", "output: 'results/means.csv'", "shell: 'python fit.py && gzip -k {output}'")}
    assert audit(files, like=["python-l1"]).level == "L1"


def test_includes_modules_and_configuration_are_followed(audit):
    main = """\
        configfile: "config/config.yaml"
        include: "rules/plot.smk"
        module other:
            snakefile: "other.smk"
            config: config
        use rule * from other as other_*
        """
    files = STUDY | {
        "workflow/Snakefile": main,
        "config/config.yaml": "envs: {fit: envs/plot.yaml}\n",
        "workflow/other.smk": FIT.replace("'envs/fit.yaml'", "config['envs']['fit']"),
        "workflow/rules/plot.smk": rule(
            "plot", "conda:", "    '../envs/plot.yaml'  # R", "script:", "    '../scripts/plot.R'"
        ),
    }
    assert blockers(audit(files)) == ["package-not-locked workflow/scripts/fit.py:1"]


@pytest.mark.parametrize(
    ("snakefile", "expected"),
    [
        (f"container: '{BASE}'\n{FIT}{PLOT}", []),
        (
            f"container: '{BASE}'\n{FIT}{PLOT}    singularity: 'docker://rocker/r-ver:4.4.2'\n",
            ["image-not-pinned workflow/Snakefile:11"],
        ),
        (f"{FIT}    container: '{BASE}'\n{PLOT}", ["no-environment"]),
        (f"containerized: 'docker://lab/study@<digest>'\n{FIT}{PLOT}", ["image-contents-unknown workflow/Snakefile:1"]),
    ],
)
def test_every_step_needs_a_pinned_image(audit, snakefile, expected):
    report = audit(STUDY | {"workflow/Snakefile": snakefile})
    assert (report.level, blockers(report, "L2")) == ("L1" if expected else "L2", expected)


@pytest.mark.parametrize(("options", "level"), [("--use-conda", "L3"), ("", "L1")])
def test_a_recipe_restores_the_steps_pins_by_running_snakemake(audit, options, level):
    recipe = "FROM condaforge/miniforge3@<digest>\nRUN conda install -y snakemake\nWORKDIR /work\nCOPY . .\n"
    line = f'docker run -v "$PWD/results:/work/results" study snakemake -c1 -F {options} plot'
    files = STUDY | {"Dockerfile": recipe, "results/means.csv": "1\n"} | workflow("docker build -t study .", line, DIFF)
    assert audit(files, run="success").level == level


def test_rules_do_not_outweigh_a_language_that_cannot_be_analysed(audit):
    snakefile = rule("fit", "input: 'fit.sps'", "output: 'a.csv'", "shell: 'pspp fit.sps'")
    report = audit({"Snakefile": snakefile, "fit.sps": "FREQUENCIES x.\nFREQUENCIES y.\n"})
    assert places(report, "main-language-not-analysed") == ["fit.sps:None"]


def test_inputs_are_produced_or_missing(audit):
    snakefile = rule("a", "input: 'data/raw.csv'", "output: 'clean/{x}.csv'", "shell: 'sort {input} > {output}'")
    snakefile += rule(
        "b", "input: expand('clean/{x}.csv', x=['one'])", "output: 'n.txt'", "shell: 'wc {input} > {output}'"
    )
    report = audit({"Snakefile": snakefile})
    assert {each.name: each.origin for each in report.inputs} == {
        "data/raw.csv": "missing",
        "clean/one.csv": "produced",
    }


CHAIN = {
    "results/means.csv": "1.0\n",
    "fit.py": "import numpy\nnumpy.savetxt(snakemake.output[0], numpy.loadtxt(snakemake.input[0]))\n",
    "Snakefile": (
        "NAMES = ['means']\n"
        + rule("all", "input: expand('results/{name}.csv', name=NAMES)")
        + rule("prepare", "output: temp('work/{name}.txt')", "shell: 'seq 3 > {output}'")
        + rule("fit", "input: 'work/{name}.txt'", "output: 'results/{name}.csv'", "script: 'fit.py'")
    ),
}


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("snakemake --cores 1 --forceall", "L3"),
        ("snakemake -c1 -pF", "L3"),
        ("python -m snakemake -c 1 -R prepare", "L3"),
        ("snakemake -c1 -f results/means.csv", "L3"),
        ("rm results/means.csv; snakemake -c1", "L3"),
        ("snakemake -c1 --delete-all-output; snakemake -c1", "L3"),
        ("snakemake -c1", "verification-not-followed"),
        ("snakemake -c1 -f", "verification-not-followed"),
        ("snakemake -c1 -F --until prepare", "verification-not-followed"),
        ("snakemake -c1 -F work/means.txt", "analysis-not-run nothing-regenerated"),
        ("snakemake -nF", "analysis-not-run nothing-regenerated"),
        ("snakemake -c1 -F --touch", "analysis-not-run nothing-regenerated"),
        ("snakemake -c1 -F || true", "failure-masked"),
    ],
)
def test_snakemake_must_not_find_the_outputs_up_to_date(audit, line, expected):
    assert outcome(audit(CHAIN | in_python(line, DIFF), like=["python-l1"], run="success")) == expected


@pytest.mark.parametrize(
    ("body", "first", "expected"),
    [
        ("return ['results/means.csv']", "", "L3"),
        ("names = load()\n    return names", "", "verification-not-followed"),
        ("names = load()\n    return names", "rm results/*; ", "L3"),
    ],
)
def test_targets_that_a_function_gives(audit, body, first, expected):
    snakefile = f"def wanted(wildcards):\n    {body}\n" + CHAIN["Snakefile"].replace(
        "expand('results/{name}.csv', name=NAMES)", "wanted"
    )
    files = CHAIN | {"Snakefile": snakefile} | in_python(f"{first}snakemake -F -c1", DIFF)
    assert outcome(audit(files, like=["python-l1"], run="success")) == expected


def test_a_rule_that_copies_the_baseline_regenerates_nothing(audit):
    snakefile = rule("fit", "output: 'results/new.csv'", "shell: 'python fit.py; cp expected.csv {output}'")
    files = {"Snakefile": snakefile, "expected.csv": "1\n"} | in_python(
        "snakemake -c1", "diff results/new.csv expected.csv"
    )
    assert audit(files, like=["python-l1"]).gate("compares").status != "pass"


@pytest.mark.parametrize(
    ("options", "profile", "status"),
    [
        ("--sdm conda apptainer", "", "pass"),
        ("--use-conda", "", "fail"),
        ("", "use-conda: true\nuse-singularity: true\n", "pass"),
    ],
)
def test_steps_run_in_their_image_only_when_asked(audit, options, profile, status):
    files = STUDY | {
        "workflow/Snakefile": f"container: '{BASE}'\n{FIT}{PLOT}",
        "workflow/profiles/default/config.yaml": profile,
        "results/means.csv": "1\n",
    }
    report = audit(files | workflow(f"snakemake -F -c1 {options}", DIFF))
    assert statuses(report, "in-environment", "compares") == [status, "pass"]


def process(name, *lines, script="samtools --version"):
    return (
        f"process {name} {{\n"
        + textwrap.indent("\n".join(lines), "  ")
        + f'\n  script:\n  """\n  {script}\n  """\n}}\n'
    )


def test_nextflow_takes_dockers_image_from_nf_cores_expression(audit):
    expression = """container "${ workflow.containerEngine == 'singularity' && !task.ext.pull ?
        'https://depot.example.org/singularity/samtools:1.21' :
        'biocontainers/samtools:1.21' }\""""
    files = {
        "main.nf": "include { COUNT as TALLY } from './modules/count'\nworkflow { TALLY() }\n",
        "modules/count/main.nf": process("COUNT", 'conda "${moduleDir}/environment.yml"', expression),
        "modules/count/environment.yml": "dependencies:\n  - bioconda::samtools=1.21.0\n",
        "modules/unused/main.nf": process("UNUSED", "container 'ubuntu'"),
    }
    report = audit(files)
    assert places(report, "image-not-pinned") == ["modules/count/main.nf:5"]
    assert blockers(report) == ["dependencies-not-listed modules/count/environment.yml:2"]


@pytest.mark.parametrize(
    ("config", "moving"),
    [
        ("process.container = 'lab/a@<digest>'", ["main.nf:3"]),
        ("process {\n withLabel: big { container = 'lab/a@<digest>' }\n}", []),
        (
            "params.tag = '1'\nprocess {\n withName: 'X|CO.*' { container = \"lab/b:${params.tag}\" }\n"
            " withLabel: big { container = 'lab/a@<digest>' }\n}",
            ["nextflow.config:3"],
        ),
        ("profiles { docker { includeConfig 'conf/d.config' } }", []),
    ],
)
def test_nextflows_settings_rank_as_it_ranks_them(audit, config, moving):
    files = {
        "main.nf": process("COUNT", "label 'big'", "container 'lab/c:1'") + "workflow { COUNT() }\n",
        "nextflow.config": config,
        "conf/d.config": "process { withName: COUNT { container = 'lab/a@<digest>' } }",
    }
    assert places(audit(files), "image-not-pinned") == moving


def test_nextflows_scripts_templates_and_bin_are_governed_by_their_process(audit):
    main = process("A", "conda 'a.txt'", script="#!/usr/bin/env python\n  import numpy\n  print(${x})")
    main += process("B", "conda 'b.txt'", script="#!/usr/bin/env python\n  import tqdm")
    main += process("C", "conda 'a.txt'", script="tidy.py $reads > \\$PWD/out")
    main += "process D {\n  conda 'b.txt'\n  script:\n  template 'plot.py'\n}\nworkflow { A(); B(); C | D }\n"
    files = {
        "main.nf": main,
        "a.txt": pins("python", "numpy"),
        "b.txt": pins("python", "tqdm"),
        "bin/tidy.py": "#!/usr/bin/env python\nimport tqdm\n",
        "templates/plot.py": "#!/usr/bin/env python\nimport numpy\n",
    }
    assert blockers(audit(files)) == ["package-not-locked bin/tidy.py:2", "package-not-locked templates/plot.py:2"]


@pytest.mark.parametrize(
    ("line", "directive", "call", "expected"),
    [
        ("nextflow run . --outdir results", "", "FIT()", "L3"),
        ("nextflow run main.nf", "", "FIT()", "nothing-regenerated"),
        ("nextflow run . --outdir results -stub", "", "FIT()", "analysis-not-run nothing-regenerated"),
        ("nextflow run . --outdir results -resume", "", "FIT()", "verification-not-followed"),
        ("nextflow run . --outdir results", "", "if (params.fit) { FIT() }", "verification-not-followed"),
        ("nextflow run . --outdir results", "errorStrategy 'ignore'", "FIT()", "failure-masked"),
    ],
)
def test_nextflow_publishes_what_is_compared(audit, line, directive, call, expected):
    fit = process(
        "FIT",
        "publishDir params.outdir, mode: 'copy'",
        directive,
        "output:",
        "path 'means.csv'",
        script="python $projectDir/fit.py",
    )
    files = {"main.nf": f"params.outdir = 'new'\n{fit}workflow {{\n{call}\n}}\n", "results/means.csv": "1\n"}
    files["fit.py"] = "import numpy\nnumpy.savetxt('means.csv', [1])\n"
    assert outcome(audit(files | in_python(line, DIFF), like=["python-l1"], run="success")) == expected


@pytest.mark.parametrize(
    "files",
    [
        {"Snakefile": "rule a:\n    shell: 'samtools' (\n"},
        {"Snakefile": "include: 'gone.smk'\ninclude: 'Snakefile'\n"},
        {"Snakefile": "module m:\n    snakefile: 'Snakefile'\nuse rule * from m\nrule a:\n    shell: 'bwa {x[} {'\n"},
        {"main.nf": "process A {\n  script:\n  'bwa'\n"},
        {
            "main.nf": "include { A } from './gone'\nworkflow { A() }\n",
            "nextflow.config": "includeConfig 'nextflow.config'",
        },
    ],
)
def test_a_broken_workflow_never_passes(audit, files):
    assert audit(files).level == "L0"


def test_a_nextflow_task_works_in_a_folder_that_holds_its_inputs(audit):
    workflow = """
        process COPY {
            input:
            path "obs.csv"
            output:
            path "copy.csv"
            script:
            "copy.py"
        }
        workflow { COPY(Channel.fromPath("data/a.csv")) }
    """
    code = "#!/usr/bin/env python\nopen('copy.csv', 'w').write(open('obs.csv').read())\n"
    report = audit({"main.nf": workflow, "bin/copy.py": code, "data/a.csv": "1\n"})
    assert (report.preflight.status != "blocked", places(report, "missing-input")) == (True, [])
