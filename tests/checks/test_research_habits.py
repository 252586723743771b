"""Habits of published Python research code that are easy to misjudge."""

import pytest

from reprolint.support.resources import library_table
from reprolint.tables.dependencies import required_by
from tests.support import places

READS_AN_OPTION = "import sys\nopen(sys.argv[1])\n"
LINK = "https://example.org/files"


def frozen(version, without):
    """A freeze of a release of torch-geometric, with its dependencies at the newest versions that the table knows."""
    table = library_table("python-dependencies.json")["packages"]
    pins, pending = {}, [("torch-geometric", version)]
    while pending:
        name, version = pending.pop()
        pins[name] = version
        pending += [(need, table[need][-1][1]) for need in required_by(name, version, "pypi") - {without}]
    return "".join(f"{name}=={version}\n" for name, version in pins.items())


@pytest.mark.parametrize(("version", "status"), [("2.99.0", "pass"), ("2.5.2", "fail")])
def test_a_freeze_is_believed_over_needs_that_are_only_inferred(audited, version, status):
    report = audited({"a.py": "import torch_geometric\n", "requirements.txt": frozen(version, "scikit-learn")})
    assert report.gate("complete").status == status


def test_a_short_list_is_held_to_inferred_needs(audited):
    report = audited({"a.py": "import scipy\n", "requirements.txt": "scipy==1.99.0\n"})
    assert report.gate("complete").status == "fail"


def test_a_link_to_an_audited_file_is_read_in_its_own_folder(audited):
    files = {"a/util.py": "import numpy\n", "a/requirements.txt": "numpy==2.2.1\n", "b/run.py": "import util\n"}
    report = audited(files, links={"b/util.py": "../a/util.py"})
    assert (report.level, report.qualifiers, places(report, "lock-missing")) == ("L0", (), ["b/util.py:1"])


@pytest.mark.parametrize("target", ["../a.py", "/a.py", "b.py", "absent.py"])
def test_any_other_link_is_unreadable(audited, target):
    assert "incomplete-scan" in audited({"a.py": "print(1)\n"}, links={"b.py": target}).qualifiers


@pytest.mark.parametrize(
    ("path", "text", "level"),
    [
        ("Proof.lean", "theorem t : True := trivial\n" * 3, "L0"),
        ("proof.v", "Require Import Arith.\nLemma t : True.\nAdmitted.\n", "L0"),
        ("run.ts", 'import fs from "node:fs"\nfs.readFileSync("a")\n', "L0"),
        ("page.ts", "document.title = 'a'\n" * 3, "L1"),
    ],
)
def test_a_small_script_does_not_lift_a_study_in_another_language(audited, path, text, level):
    assert audited({"count.py": "print(1)\n", path: text}).level == level


@pytest.mark.parametrize(
    ("readme", "lines"),
    [
        (f"# Study\nDownload the dataset from [here]({LINK}).\n", ["README.md:2"]),
        (f"The data can be downloaded from:\n\n{LINK}\n", ["README.md:1"]),
        (f"```\nwget {LINK}/data.tar\n```\n", ["README.md:2"]),
        (f"The data were downloaded from {LINK}.\n", []),
        (f"You can also download the data from {LINK}.\n", []),
        (f"Download Python from {LINK}.\n", []),
        (f"curl -LsSf {LINK}/install.sh | sh\n", []),
    ],
)
def test_data_that_readers_are_told_to_download(audited, readme, lines):
    assert places(audited({"a.py": READS_AN_OPTION, "README.md": readme}), "unchecksummed-data") == lines


@pytest.mark.parametrize(
    "files",
    [{"a.py": "open('d.csv')\n", "d.csv": "x\n"}, {"a.py": READS_AN_OPTION, "SHA256SUMS": "<sha256:a.py>  d.csv\n"}],
)
def test_a_readme_is_no_evidence_against_reads_that_are_secured(audited, files):
    assert not audited({**files, "README.md": f"Download the data from {LINK}.\n"}).qualifiers


def test_addresses_looked_up_in_a_table_are_downloads(audited):
    code = (
        f"import sys, pandas\nURLS = {{'a': '{LINK}/a.csv', 'b': '{LINK}/b.csv'}}\npandas.read_csv(URLS[sys.argv[1]])\n"
    )
    assert [data.name for data in audited({"a.py": code}).inputs] == [f"{LINK}/a.csv", f"{LINK}/b.csv"]


def test_names_split_from_one_text_are_separate_files(audited):
    code = "for name in 'a b'.split():\n    open(f'{name}.csv')\n"
    report = audited({"run.py": code, "a.csv": "x\n"})
    assert [(data.name, data.origin) for data in report.inputs] == [("a.csv", "committed"), ("b.csv", "missing")]


def test_a_file_spelt_as_in_the_code_is_preferred(audited):
    files = {"a.py": "import sys\nopen(sys.argv[1] + '/v1.csv')\n", "A/V1.csv": "x\n", "b/v1.csv": "x\n"}
    assert places(audited(files), "data-path-case") == []


def test_a_draw_from_a_column_is_named_by_its_method(audited):
    report = audited({"a.py": "import pandas\ndf = pandas.DataFrame()\none = df['Country name'].sample(n=1)\n"})
    assert [each.message.split()[0] for each in report.findings if each.rule == "unseeded-rng"] == ["sample()"]


QISKIT = "from qiskit_aer import AerSimulator\n"
STAN = "import cmdstanpy\nmodel = cmdstanpy.CmdStanModel(stan_file='m.stan')\n"


@pytest.mark.parametrize(
    ("code", "is_unseeded"),
    [
        (QISKIT + "AerSimulator().run(circuit, shots=100)", True),
        (QISKIT + "AerSimulator().run(circuit, shots=100, seed_simulator=1)", False),
        (QISKIT + "AerSimulator(seed_simulator=1).run(circuit, shots=100)", False),
        (QISKIT + "AerSimulator(method='statevector').run(circuit)", False),
        (STAN + "model.sample(data={})", True),
        (STAN + "model.sample(data={}, seed=1)", False),
        (STAN + "model.sample(data={}, **settings)", False),
        ("import delu, torch\ndelu.random.seed(1)\ntorch.rand(1)", False),
    ],
)
def test_samplers_and_seeds_of_other_libraries(audited, code, is_unseeded):
    assert ("unseeded-rng" in audited({"a.py": code}).qualifiers) is is_unseeded


def test_a_lock_that_lags_its_manifest_is_nearer_than_a_loose_list(audited):
    files = {
        "a.py": "import numpy\n",
        "Pipfile": '[packages]\nnumpy = "*"\ntqdm = "*"\n',
        "Pipfile.lock": '{"_meta": {}, "default": {"numpy": {"version": "==2.2.1"}}}',
        "requirements.txt": "numpy>=2\nsix\n",
    }
    assert audited(files).gate("in-step").reason == "Pipfile asks for tqdm, which is not in Pipfile.lock"


def test_an_address_with_only_its_scheme_known_is_not_printed(audited):
    report = audited({"a.py": "import requests, sys\nrequests.get(f'https://{sys.argv[1]}/')\n"})
    assert [data.name for data in report.inputs] == ["an address that is worked out at run time"]


@pytest.mark.parametrize(
    ("path", "text", "level"),
    [
        ("bin/fit", "#!/usr/bin/env python3\nimport pandas\n", "L0"),
        ("fit", "#!/usr/bin/env Rscript\nlibrary(dplyr)\n", "L0"),
        ("bin/fit", "#!/bin/sh\necho import pandas\n", "L1"),
        ("bin/fit", b"\x7fELF" + bytes(17 * 2**20), "L1"),
    ],
    ids=["python", "r", "shell", "compiled"],
)
def test_a_script_with_no_suffix_is_known_by_its_first_line(audited, path, text, level):
    report = audited({"a.py": "print(1)\n", path: text})
    assert (report.level, report.qualifiers) == (level, ())
