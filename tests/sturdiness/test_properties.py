"""What holds for every repository, tried on the catalogue's examples with seeded chance."""

import codecs
import random
import re
from contextlib import suppress
from pathlib import PurePosixPath

import pytest

from reprolint.auditing import Request, audit_snapshot
from reprolint.model.rules import catalogue, own_files
from reprolint.model.terms import rank
from reprolint.snapshot.base import Entry, Origin, Snapshot
from reprolint.support.errors import MalformedError, UnreadableError, UsageError
from reprolint.support.resources import RULES, load
from scripts.mutation import all_formats, mutated
from tests.support import COMMIT, DIGEST


class InMemory(Snapshot):
    def __init__(self, files):
        self._files = files
        self.origin = Origin("study", "work tree", versioned=True, commit=COMMIT)
        self.entries = dict.fromkeys(sorted(files), Entry())

    def chunks(self, path):
        self.readable(path)
        return iter([self._files[path]])


def files_of(example):
    bases = load(RULES / "example-bases.yaml")
    files = {name: text for like in example.get("like", ()) for name, text in bases[like].items()} | own_files(example)
    filled = {
        name: text.replace("<digest>", DIGEST).replace("<commit>", COMMIT) for name, text in files.items() if text
    }
    return {name: text.encode() for name, text in filled.items()}


def grade(files):
    """The level, and one more if only a green run is lacking."""
    report = audit_snapshot(InMemory(files), Request())
    return rank(report.level) + all(gate.status == "pass" for gate in report.gates if gate.id != "observed")


EXAMPLES = {
    f"{rule.id}-{side}": files_of(getattr(rule, side))
    for rule in catalogue().values()
    for side in ("failing", "passing")
}
STUDIES = {
    name: files
    for name, files in {str(files): (name, files) for name, files in EXAMPLES.items()}.values()
    if files and not {"claims.json", "manifest.json", ".reprolint.toml"} & files.keys()
}

HASH_COMMENTS = r"\.(py|R|jl|sh|ya?ml|toml|nix|smk|def)$|requirements.*\.(txt|in)$|(Docker|Make|Snake)file$"
MISLEADING = (
    "import scipy",
    "library(lme4)",
    "pip install -r requirements.txt",
    "numpy==9.9",
    "FROM scratch",
    "it's (",
)
# Python, pip, Docker and YAML and TOML parsers accept a mark, and pip reads what PowerShell's `>` writes.
ACCEPT_A_MARK = r"\.(py|ya?ml|ipynb|Rmd)$|requirements.*\.txt$|Dockerfile$"
ACCEPT_UTF16 = r"requirements.*\.txt$"
PINS = (rb"==[\d.]+", rb"@sha256:\w{64}", rb"[0-9a-f]{40}", rb'"Version": "[^"]*",?', rb"(?m)^version = .*")


def changed(files, names, change):
    return {name: change(data) if re.search(names, name) else data for name, data in files.items()}


def commented(chance, data):
    """At the start, after any line that an interpreter must see first, and at the end."""
    first = re.match(rb"(#!.*\n|# ?(syntax|escape)=.*\n)*", data).end()
    before, after = (f"# {text}\n".encode() for text in chance.sample(MISLEADING, 2))
    return data[:first] + before + data[first:].rstrip(b"\n") + b"\n" + after


def in_other_folders(files):
    """Names with no meaning to any tool are changed wherever they occur."""
    rename = {b"results": b"findings", b"pipeline/": b"stages/", b"scripts/": b"programs/", b"analysis/": b"study/"}
    pattern = re.compile(b"|".join(rb"(?<![\w.-])" + old for old in rename))

    def renamed(data):
        return pattern.sub(lambda match: rename[match[0]], data)

    return {renamed(name.encode()).decode(): renamed(data) for name, data in files.items()}


@pytest.mark.parametrize("name", STUDIES)
def test_the_level_ignores_form_and_never_gains_by_losing_a_pin(name):
    files, chance = STUDIES[name], random.Random(name)
    level = grade(files)
    forms = {
        "comments": changed(files, HASH_COMMENTS, lambda data: commented(chance, data)),
        "line ends": changed(files, "", lambda data: data.replace(b"\n", b"\r\n")),
        "byte order marks": changed(files, ACCEPT_A_MARK, lambda data: codecs.BOM_UTF8 + data),
        "UTF-16": changed(files, ACCEPT_UTF16, lambda data: data.decode().encode("utf-16")),
        "renamed folders": in_other_folders(files),
    }
    assert {form: grade(other) for form, other in forms.items()} == dict.fromkeys(forms, level)
    pins = [(path, pin) for path, data in files.items() for each in PINS for pin in re.finditer(each, data)]
    for path, pin in chance.sample(pins, min(len(pins), 2)):
        loosened = pin.string[: pin.start()] + pin.string[pin.end() :]
        assert grade(files | {path: loosened}) <= level, (path, pin[0])


def test_the_studies_reach_every_rung():
    for rung in (1, 2, 3, 4):
        assert any(grade(files) == rung for files in reversed(STUDIES.values()))


@pytest.mark.parametrize("seed", range(10))
def test_a_damaged_study_still_gets_a_report(seed):
    chance = random.Random(seed)
    for files in chance.sample([files for files in EXAMPLES.values() if files], 20):
        path = chance.choice(sorted(files))
        with suppress(UsageError):
            assert grade(files | {path: mutated(chance, files[path], list(files.values()))}) >= rank("L0")


SAMPLES = sorted({item for files in EXAMPLES.values() for item in files.items()})


@pytest.mark.parametrize("format", all_formats(), ids=lambda format: format.reader)
def test_no_bytes_make_a_reader_raise(format):
    chance = random.Random(format.reader)
    name = format.patterns[0].replace("*", "a") if format.patterns else "a.yml"
    own = [data for path, data in SAMPLES if format.matches(path)]
    alike = [data for path, data in SAMPLES if PurePosixPath(path).suffix == PurePosixPath(name).suffix]
    texts = own or alike or [data for _, data in SAMPLES]
    inputs = [b"", b"\xff\xfe\x00", chance.randbytes(500), *(data for _, data in chance.sample(SAMPLES, 20))]
    for data in (*inputs, *(mutated(chance, chance.choice(texts), texts) for _ in range(100))):
        try:
            format.read(name, data)
        except (MalformedError, UnreadableError) as error:
            assert error.args[0], data
