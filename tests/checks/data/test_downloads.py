import hashlib

import pytest

from tests.support import COMMIT, notebook, places

URL = "https://example.org/d.csv"
HASH = hashlib.sha256(b"x").hexdigest()
FETCH = f"import hashlib, urllib.request\nurllib.request.urlretrieve('{URL}', 'd.csv')\n"
DIGEST = "hashlib.sha256(open('d.csv', 'rb').read()).hexdigest()"
HUB = "import datasets, transformers\n"
IN_CODE, IN_SCRIPT = "a hash in the code", "a hash in the script"


def downloads(report):
    return [(data.name, data.checksum) for data in report.inputs if data.origin == "downloaded"]


@pytest.mark.parametrize(
    ("path", "text", "name"),
    [
        ("a.py", f"import requests\nrequests.get('{URL}')", URL),
        ("a.py", f"import requests\nrequests.Session().get('{URL}')", URL),
        ("a.py", "import requests\nrequests.get('https://me:secret@example.org/d.csv?token=secret')", URL),
        ("a.py", FETCH + f"print({DIGEST}, '{HASH}')", URL),
        ("a.py", HUB + "transformers.AutoModel.from_pretrained('lab/m' if x else False)", "lab/m (Hugging Face)"),
        ("a.py", FETCH + f"assert {DIGEST} == open('fetched.txt').read()", URL),
        ("a.py", FETCH + f"assert {DIGEST.replace('d.csv', 'e.csv')} == '{HASH}'", URL),
        ("a.py", HUB + "transformers.AutoModel.from_pretrained('lab/m', revision='main')", "lab/m (Hugging Face)"),
        ("a.py", HUB + f"datasets.load_dataset('csv', data_files='{URL}')", URL),
        ("a.py", "import torch\ntorch.hub.load('lab/vision', 'net')", "lab/vision (PyTorch Hub)"),
        ("a.py", f"import pooch\npooch.create('cache', '{URL}', registry={{'a': None}})", URL),
        ("a.R", 'WDI::WDI(indicator = "SP.POP.TOTL")', "SP.POP.TOTL (World Bank)"),
        ("a.R", f'httr::GET("{URL}")', URL),
        ("a.R", f'system("wget {URL}")', URL),
        ("a.ipynb", notebook(f"!curl -O {URL}"), URL),
        ("get.sh", 'BASE=https://example.org\nwget -q -P data "$BASE/d.csv"', URL),
        ("get.sh", "kaggle datasets download -d lab/notes -p data", "lab/notes (Kaggle)"),
        ("get.sh", f'wget {URL} {URL}.sha256\necho "{HASH}  d.csv" | sha256sum', URL),
        (
            "a.py",
            "import sqlalchemy\nsqlalchemy.create_engine('mysql://me:secret/1@db/x')",
            "the data of sqlalchemy.create_engine() (a database)",
        ),
        ("get.sh", "aws s3 cp s3://lab/d.csv data/", "s3://lab/d.csv"),
        ("Makefile", f"d.csv:\n\tcurl -o $@ {URL}\n", URL),
        ("Dockerfile", f"FROM python:3.12\nRUN wget {URL}\n", URL),
        ("Dockerfile", f"FROM python:3.12\nADD {URL} /data/\n", URL),
    ],
)
def test_a_download_with_no_hash(audited, path, text, name):
    report = audited({path: text})
    assert downloads(report) == [(name, None)]
    assert "unchecksummed-data" in report.qualifiers
    assert "secret" not in str(report.to_dict())


@pytest.mark.parametrize(
    ("path", "text", "checksum"),
    [
        ("a.py", FETCH + f"assert {DIGEST} == '{HASH}'", IN_CODE),
        ("a.py", FETCH + f"got = {DIGEST}\nif got != '{HASH}':\n    raise ValueError", IN_CODE),
        (
            "a.py",
            FETCH + f"SUMS = {{'d.csv': '{HASH}'}}\nfor name, want in SUMS.items():\n"
            "    assert hashlib.sha256(open(name, 'rb').read()).hexdigest() == want",
            IN_CODE,
        ),
        ("a.py", f"import pooch\npooch.create('c', '{URL}', registry={{'a': '{HASH}'}})", IN_CODE),
        ("a.R", f'download.file("{URL}", "d.csv")\nstopifnot(tools::sha256sum("d.csv") == "{HASH}")', IN_CODE),
        ("a.py", "import torchvision\ntorchvision.datasets.MNIST('data', download=True)", "the loader's own hash"),
        ("a.py", HUB + f"datasets.load_dataset('lab/d', revision='{COMMIT}')", "a commit as its revision"),
        ("a.R", f'read.csv("https://raw.githubusercontent.com/lab/d/{COMMIT}/d.csv")', "a commit in its address"),
        ("get.sh", f'wget {URL}\necho "{HASH}  d.csv" | sha256sum -c', IN_SCRIPT),
        ("get.sh", f'wget {URL}\n[ "$(sha256sum d.csv | cut -c1-64)" = {HASH} ]', IN_SCRIPT),
        ("get.sh", f"wget {URL}\nsha256sum d.csv | grep {HASH}", IN_SCRIPT),
        ("Dockerfile", f"FROM python:3.12\nADD --checksum=sha256:{HASH} {URL} /data/\n", "ADD --checksum"),
    ],
)
def test_a_download_that_is_fixed(audited, path, text, checksum):
    report = audited({path: text})
    assert [found for _, found in downloads(report)] == [checksum]
    assert "unchecksummed-data" not in report.qualifiers


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("Dockerfile", "FROM debian:12\nRUN wget https://example.org/tool-1.2.tar.gz && tar xf tool-1.2.tar.gz\n"),
        ("run.sh", "curl -sSf https://example.org/install | sh"),
        ("run.sh", "wget https://example.org/Miniconda3-latest-Linux-x86_64.sh"),
        ("run.sh", "git clone https://example.org/lab/tool.git"),
        ("run.sh", "curl -X POST https://example.org/notify; curl http://localhost:8000/health"),
        ("run.sh", f"# wget {URL}\necho 'wget {URL}'"),
        ("a.py", HUB + "transformers.AutoModel.from_pretrained('./checkpoints/best')"),
        ("a.py", HUB + "model.save_pretrained('mine')\ntransformers.AutoModel.from_pretrained('mine')"),
        ("examples/a.py", FETCH),
    ],
)
def test_what_is_no_download_of_data(audited, path, text):
    assert downloads(audited({path: text, "fit.py": "print(1)"})) == []


def test_files_from_a_downloaded_archive_are_one_finding_at_the_download(audited):
    files = {"get.sh": "wget https://example.org/all.zip\nunzip all.zip -d raw", "a.R": 'read.csv("raw/d.csv")'}
    assert places(audited(files), "unchecksummed-data") == ["get.sh:1"]
    for summed in ("all.zip", "raw/d.csv"):
        assert places(audited({**files, "SHA256SUMS": f"{HASH}  {summed}\n"}), "unchecksummed-data") == []


def test_a_download_that_a_committed_copy_makes_needless(audited):
    code = f'if (!file.exists("d.csv")) download.file("{URL}", "d.csv")\nread.csv("d.csv")'
    assert audited({"a.R": code, "d.csv": "x"}).layer("data").status == "pinned"
    assert audited({"a.R": code}).layer("data").status == "exposed"


def test_a_download_in_the_other_arm_of_reading_a_committed_copy(audited):
    code = f'if (offline) {{\n d <- read.csv("d.csv")\n}} else {{\n d <- httr::GET("{URL}")\n}}'
    assert downloads(audited({"a.R": code, "d.csv": "x"})) == []
    assert downloads(audited({"a.R": code})) == [(URL, None)]


@pytest.mark.parametrize(("hashes", "checksum"), [(f"[('d', '{HASH}')]", IN_CODE), ("[('d', None)]", None)])
def test_a_helper_that_is_given_its_hashes(audited, hashes, checksum):
    helper = f"import hashlib, requests\ndef get(want):\n    requests.get('{URL}')\n    assert {DIGEST} == want"
    caller = f"from util import get\nfor name, want in {hashes}:\n    get(want)"
    assert downloads(audited({"util.py": helper, "a.py": caller})) == [(URL, checksum)]


def test_an_upload_is_no_download(audited):
    assert downloads(audited({"put.sh": "aws s3 sync out s3://lab/out --cache-control max-age=60\n"})) == []


@pytest.mark.parametrize(("files", "is_fixed"), [({"cases.csv": "n\n1\n"}, True), ({}, False)])
def test_data_that_are_fetched_only_where_a_committed_copy_is_absent(audited, files, is_fixed):
    code = "if (!file.exists('cases.csv')) write.csv(WDI::WDI(indicator = 'A'), 'cases.csv')\nread.csv('cases.csv')\n"
    assert ("unchecksummed-data" not in audited({"a.R": code} | files).qualifiers) is is_fixed
