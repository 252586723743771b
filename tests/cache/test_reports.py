"""A cached report is a fresh one."""

import os
import random
import shutil
import subprocess
import sys
import zlib
from pathlib import Path

import pytest

import reprolint
from reprolint.render import Style, render
from tests.support import commit, git, notebook, places, write

UNSEEDED = "import random\nrandom.random()\n"
SEEDED = "import random\nrandom.seed(10)\n"

CONTENTS = {
    ".py": [
        UNSEEDED,
        "import random\nrandom.seed(1)\nimport helper\nhelper.draw()\n",
        "import numpy\ndef draw():\n    return numpy.random.rand()\n",
        "import pandas\npandas.read_csv('/home/example/raw.csv')\n",
        "import torch, glob\nfor f in glob.glob('*'):\n    torch.load(f).cuda()\n",
        "import scipy\nif __name__ == '__main__':\n    open('out.csv', 'w')\n",
        "import (\n",
    ],
    ".R": ["library(lme4)\nrnorm(1)\n", "set.seed(1)\nsource('helper.R')\n", "read.csv('data/raw.csv')\n"],
    ".ipynb": [notebook("import seaborn", "!pip install xarray"), notebook(UNSEEDED), "{"],
    ".qmd": ["```{r}\nread.csv('/home/example/x.csv')\n```\n"],
    ".sh": ["OMP_NUM_THREADS=1 python fit.py\n", "curl -O https://example.org/raw.csv\n", "docker build .\n"],
}
OTHERS = {
    "requirements.txt": ["numpy==1.26.4\n", "numpy\npandas==2.2.2\n"],
    "renv.lock": ["{", '{"R": {"Version": "4.4.1"}, "Packages": {}}'],
    "Dockerfile": ["FROM python:3.12\n", "FROM python:3.12@<digest>\nCOPY . .\nRUN pip install -r requirements.txt\n"],
    ".reprolint.toml": ['min-level = "L1"\n', 'exclude = ["src/"]\n', 'exclude = ["helper.*"]\n'],
    "_quarto.yml": ["execute:\n  eval: false\n", "execute:\n  eval: true\n"],
    "data/raw.csv": ["a\n1\n"],
}


def change(root, chance):
    files = git(root, "ls-files", "--cached", "--others").splitlines()
    old = root / chance.choice([file for file in files if (root / file).exists()])
    new = chance.choice(["", "src/", "examples/", "tests/"]) + chance.choice(["fit", "helper"])
    match chance.choice(["code", "code", "other", "append", "rename", "delete", "stage", "commit"]):
        case "code":
            suffix = chance.choice(list(CONTENTS))
            write(root, {new + suffix: chance.choice(CONTENTS[suffix])})
        case "other":
            name = chance.choice(list(OTHERS))
            write(root, {name: chance.choice(OTHERS[name])})
        case "append":
            old.write_text(f"# note\n{old.read_text()}")
        case "rename" if old.suffix in CONTENTS:
            (root / new).parent.mkdir(exist_ok=True)
            old.replace(root / (new + old.suffix))
        case "delete":
            old.unlink()
        case "stage":
            git(root, "add", "-A")
        case _:
            commit(root)


@pytest.mark.parametrize("seed", range(4))
def test_a_cached_report_is_a_fresh_one_whatever_changes(repository, parsed, seed):
    chance = random.Random(seed)
    root = repository(
        {f"fit{suffix}": texts[0] for suffix, texts in CONTENTS.items()},
        like=["python-l1", "python-image", "python-workflow"],
    )
    saved = 0
    for _ in range(20):
        change(root, chance)
        options = chance.choice([{}, {}, {"staged": True}, {"rev": "HEAD"}, {"strict": True}, {"base": "HEAD"}])
        cached, count = reprolint.audit(root, **options), len(parsed)
        fresh = reprolint.audit(root, cache=False, **options)
        assert cached.to_dict() == fresh.to_dict()
        assert render(cached, "text", Style(verbose=True)) == render(fresh, "text", Style(verbose=True))
        saved += len(parsed) - 2 * count
        parsed.clear()
    assert saved > 20


@pytest.mark.parametrize("options", [{}, {"staged": True}, {"rev": "HEAD"}])
def test_only_the_changed_file_is_parsed_again(repository, parsed, options):
    root = repository({"fit.py": SEEDED, "plot.R": "plot(1)\n", "examples/old.py": "import scipy\n"})
    reprolint.audit(root)
    commit(root, {"fit.py": UNSEEDED})
    parsed.clear()
    assert places(reprolint.audit(root, **options), "unseeded-rng") == ["fit.py:2"]
    assert set(parsed) == {"fit.py"}


@pytest.mark.parametrize("has_git", [True, False])
def test_a_file_on_disk_is_known_by_its_bytes_and_not_by_its_size_and_time(repository, has_git):
    root = repository({"fit.py": SEEDED}, git=has_git)
    before = (root / "fit.py").stat()
    assert not places(reprolint.audit(root), "unseeded-rng")
    write(root, {"fit.py": UNSEEDED})
    os.utime(root / "fit.py", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert (root / "fit.py").stat().st_size == before.st_size
    assert places(reprolint.audit(root), "unseeded-rng") == ["fit.py:2"]


def test_a_link_is_known_by_the_bytes_behind_it(repository):
    root = repository({"fit.txt": SEEDED}, links={"fit.py": "fit.txt"})
    assert not places(reprolint.audit(root, rev="HEAD"), "unseeded-rng")
    commit(root, {"fit.txt": UNSEEDED})
    assert places(reprolint.audit(root, rev="HEAD"), "unseeded-rng") == ["fit.py:2"]


def test_a_damaged_git_object_is_not_remembered_once_it_is_mended(repository):
    root = repository({"fit.py": UNSEEDED})
    blob = git(root, "rev-parse", "HEAD:fit.py")
    stored = root / ".git" / "objects" / blob[:2] / blob[2:]
    sound = stored.read_bytes()
    stored.chmod(0o644)
    stored.write_bytes(zlib.compress(f"blob {len(SEEDED)}\0{SEEDED}".encode()))
    assert not places(reprolint.audit(root, rev="HEAD"), "unseeded-rng")
    stored.write_bytes(sound)
    assert places(reprolint.audit(root, rev="HEAD"), "unseeded-rng") == ["fit.py:2"]


def test_a_fault_of_the_moment_is_not_remembered(repository, monkeypatch):
    root = repository({"fit.py": UNSEEDED, "plot.R": "plot(1)\n"})
    with monkeypatch.context() as patch:
        patch.delenv("REPROLINT_DEBUG", raising=False)
        patch.delattr("reprolint.languages.scripts.read_python")
        assert "incomplete-scan" in reprolint.audit(root).qualifiers
    assert reprolint.audit(root).qualifiers == ("unseeded-rng",)


def test_no_cache_neither_writes_nor_reads(repository, cli, cache, parsed):
    root = repository({"fit.py": UNSEEDED})
    fresh = cli("check", root, "--no-cache")
    assert not cache.parent.exists()
    assert cli("check", root) == fresh
    parsed.clear()
    assert cli("check", root) == fresh
    assert not parsed
    assert cli("check", root, "--no-cache") == fresh
    assert "fit.py" in parsed


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("rules/libraries/exposures.yaml", "PYTHONHASHSEED", "OTHER"),
        ("reprolint/languages/outline.py", "return event.place.line or 1", "return event.place.line or 2"),
    ],
)
def test_facts_of_other_code_or_tables_of_the_same_version_are_not_used(repository, tmp_path, cache, file, old, new):
    tool = tmp_path / "tool"
    for folder in ("reprolint", "rules"):
        shutil.copytree(Path(reprolint.__file__).parent.parent / folder, tool / folder)
    command = [sys.executable, "-m", "reprolint", repository({"fit.py": SEEDED})]
    for _ in range(2):
        subprocess.run(command, cwd=tool, check=True, capture_output=True)
    assert len(list(cache.glob("*.facts"))) == 1
    (tool / file).write_text((tool / file).read_text().replace(old, new))
    subprocess.run(command, cwd=tool, check=True, capture_output=True)
    assert len(list(cache.glob("*.facts"))) == 2
