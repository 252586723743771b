"""Seed and data warnings that published code once drew without cause, each beside a case that deserves one."""

import pytest

NOISY = "import random, yaml\nrun = yaml.safe_load(open('run.yaml'))\n{}\n    print(random.random())\n"
OFF = {"run.yaml": "fit:\n  add_noise: false\n"}
CHUNK = "```{{python}}\n#| eval: {}\nimport random\nprint(random.random())\n```\n"


def messages(report, rule):
    return [finding.message for finding in report.findings if finding.rule == rule]


@pytest.mark.parametrize(
    ("path", "harmless", "harmful"),
    [
        ("a.qmd", CHUNK.format("false"), CHUNK.format("true")),
        ("a.R", "brms::brm(file = 'fit')", "brms::brm(y ~ x, d, file = 'fit')"),
        ("a.R", "Sys.sleep(runif(1))", "print(runif(1))"),
        (
            "a.R",
            ".tempfile <- function() sample(letters)\n.tempfile()",
            "groups <- function() sample(letters)\ngroups()",
        ),
        ("a.py", "import random, time\ntime.sleep(random.random())", "import random\nprint(random.random())"),
        (
            "a.py",
            "import random\nrun = {\n'run_name': f'fit{int(random.random() * 9)}'}",
            "import random\nrun = {'run_name': 'fit',\n'rate': random.random()}",
        ),
        (
            "a.py",
            "import random\nif 'seed' not in given:\n    given['seed'] = random.randint(0, 9)",
            "import random\ngiven['seed'] = random.randint(0, 9)",
        ),
    ],
)
def test_draws_that_change_no_result(audited, path, harmless, harmful):
    assert "unseeded-rng" not in audited({path: harmless}).qualifiers
    assert "unseeded-rng" in audited({path: harmful}).qualifiers


@pytest.mark.parametrize(
    ("test", "files", "is_unseeded"),
    [
        ("if run['fit']['add_noise']:", OFF, False),
        ("if run.get('add_noise') and more:", OFF, False),
        ("add_noise = run['add_noise']\nif not add_noise:\n    pass\nelse:", OFF, False),
        ("if run['add_noise']:", {"run.hjson": '{\n  "add_noise": false,\n}'}, False),
        ("if run.add_noise > 0:", {"run.yaml": "add_noise: 0.0\n"}, False),
        ("if run.add_noise > 0:", {"run.yaml": "add_noise: 0.5\n"}, True),
        ("if not run['add_noise']:", OFF, True),
        ("if run['add_noise'] or more:", OFF, True),
        ("if run['other']:", OFF, True),
        ("run['add_noise'] = True\nif run['add_noise']:", OFF, True),
        ("if run['add_noise']:", OFF | {"noisy.yaml": "add_noise: true\n"}, True),
        ("if run['add_noise']:", OFF | {"run.sh": "python a.py --add-noise\n"}, True),
        ("if run['add_noise']:", OFF | {"README.md": "Run `python a.py fit.add_noise=true`.\n"}, True),
    ],
)
def test_a_draw_behind_a_switch(audited, test, files, is_unseeded):
    report = audited({"a.py": NOISY.format(test), **files})
    assert [stream.status for stream in report.streams] == ["unseeded" if is_unseeded else "unknown"]


def test_a_draw_behind_a_switch_in_r(audited):
    code = "run <- yaml::read_yaml('run.yaml')\nif (isTRUE(run$fit$add_noise)) print(rnorm(1))\n"
    assert "unseeded-rng" not in audited({"a.R": code, **OFF}).qualifiers


@pytest.mark.parametrize(
    ("decorator", "call", "warns"),
    [("torch.no_grad()", "", False), ("torch.no_grad()", "score()", True), ("app.command()", "", True)],
)
def test_the_default_path_of_a_decorated_function(audited, decorator, call, warns):
    code = f"import torch\n@{decorator}\ndef score(path='data/a.csv'):\n    return open(path)\n{call}\n"
    assert ("unchecksummed-data" in audited({"a.py": code}).qualifiers) is warns


@pytest.mark.parametrize(
    "files",
    [
        {"a.R": "read.csv('__DATAFILE__')"},
        {"a.py": "def unused(folder='data/old'):\n    return open(f'{folder}/a.csv')"},
        {"a.py": "print(1)", "new.sh": "curl https://example.org/templates/python >> .gitignore\n"},
        {"a.py": "import requests, sys\nrequests.get(sys.argv[1] + '/auth/users')"},
        {"a.py": "open('results/first/scores.json', 'w')", "b.py": "open('results/second/scores.json')"},
    ],
)
def test_what_is_not_outside_data(audited, files):
    assert messages(audited(files), "unchecksummed-data") == []


def test_addresses_on_an_unknown_host_are_one_finding(audited):
    code = "import requests, sys\nrequests.get(sys.argv[1] + '/genes?page=1')\nrequests.get(sys.argv[1] + '/cells')"
    assert messages(audited({"a.py": code}), "unchecksummed-data") == [
        "data from an address that ends in /genes or /cells are fetched with no checksum"
    ]


def test_an_argument_outweighs_a_setting_of_the_same_name(audited):
    code = "import random\ndef fit(add_noise):\n    if add_noise:\n        return random.random()\nfit(True)\n"
    assert "unseeded-rng" in audited({"a.py": code, **OFF}).qualifiers


@pytest.mark.parametrize(("given", "read"), [("", "data/old.csv"), ("'data/new.csv'", "data/new.csv")])
def test_a_path_is_followed_into_a_class_method(audited, given, read):
    task = "class Task:\n    @classmethod\n    def load(cls, path='data/old.csv'):\n        return open(path)\n"
    report = audited({"task.py": task, "a.py": f"from task import Task\nTask.load({given})\n"})
    assert [data.name for data in report.inputs] == [read]
    assert messages(audited({"task.py": task}), "unchecksummed-data") == []


def test_a_snakefile_is_not_run_as_python(audited):
    files = {f"fit_{number}.R": "print(1)\n" for number in range(9)}
    report = audited(
        {
            **files,
            "old_runs/x/Snakefile": "rule all:\n    input: config['out']\n",
            "a/Snakefile": "rule a:\n    shell: 'ls'\n",
        }
    )
    assert report.preflight.blockers == ()
    assert "Snakefile" not in report.preflight.command


def test_the_download_that_the_readme_starts_with_is_part_of_the_run(audited):
    report = audited(
        {
            "README.md": "`bash download.sh`\\\n`python main.py`\n",
            "download.sh": "mkdir data\ncurl -o data/a.csv https://example.org/a.csv\n",
            "main.py": "open('data/a.csv')\n",
        }
    )
    assert (report.preflight.status, report.preflight.command) == ("clear", "bash download.sh && python main.py")


def test_in_a_guessed_order_of_many_scripts_only_the_first_missing_file_is_a_warning(audited):
    files = {f"{name}.R": f'read.csv("{name}.csv")\n' for name in "abcd"}
    report = audited({**files, "e.R": 'setwd("/Users/me/study")\n'})
    stops = {
        str(each.location): each.severity for each in report.findings if each.rule in ("missing-input", "absolute-path")
    }
    assert stops == {"a.R:1": "warning", "b.R:1": "note", "c.R:1": "note", "d.R:1": "note", "e.R:1": "warning"}
    assert len(report.preflight.blockers) == 5
