import json
import shutil

import jsonschema
import nbclient
import nbformat
import pytest

import reprolint
from reprolint.support.resources import SCHEMAS, load
from tests.support import git, zipped

FIT = "import os\nos.makedirs('results', exist_ok=True)\nopen('results/t.csv', 'w').write('a,b\\n1,0.41\\n')\n"
STUDY = {"fit.py": FIT, "results/t.csv": "a,b\n1,0.41\n"}


def statuses(record):
    return {each["path"]: each["status"] for each in record["outputs"]}


def test_a_study_that_comes_back_is_reproduced_and_left_as_it_was(rerun, repository):
    root = repository(STUDY)
    before = (root / "results/t.csv").stat()
    record = rerun(root)
    jsonschema.validate(record, load(SCHEMAS / "rerun.schema.json"))
    assert (record["outcome"], record["status"], record["command"]) == ("reproduced", 0, "python fit.py")
    assert record["commit"] == git(root, "rev-parse", "HEAD")
    assert "python" in record["environment"]["languages"]
    assert (root / "results/t.csv").stat().st_mtime_ns == before.st_mtime_ns


def test_the_cell_that_moved_is_shown(cli, repository, _sandbox):
    done = cli("rerun", repository(STUDY | {"results/t.csv": "a,b\n1,0.44\n"}))
    assert done.status == 1
    assert "differs: 0 of 1 output" in done.out
    assert 'row 2, column 2 (b) was "0.44" and is "0.41"' in done.out


@pytest.mark.parametrize(
    ("files", "outcome", "expected"),
    [
        ({"fit.py": FIT}, "nothing-compared", {"results/t.csv": "new"}),
        (
            STUDY | {"fit.py": "import os\nif os.getpid() < 0:\n    open('results/t.csv', 'w')\n"},
            "differs",
            {"results/t.csv": "missing"},
        ),
        (
            {
                "fit.py": "import os\nif not os.path.exists('fit.txt'):\n"
                "    open('fit.txt', 'w').write('2')\nopen('fit.txt').read()\n",
                "fit.txt": "1",
            },
            "differs",
            {"fit.txt": "differs"},
        ),
        (
            {"fit.py": "text = open('d.txt').read()\nopen('d.txt', 'w').write(text.strip())\n", "d.txt": "1"},
            "reproduced",
            {"d.txt": "same"},
        ),
        (
            STUDY | {"Makefile": "all:\n\tpython fit.py\n", "plot.py": "open('p.txt', 'w').write('1')\n", "p.txt": "1"},
            "reproduced",
            {"results/t.csv": "same", "p.txt": "not-run"},
        ),
    ],
)
def test_an_output_is_the_same_only_if_this_run_wrote_it(rerun, repository, files, outcome, expected):
    record = rerun(repository(files))
    assert (record["outcome"], statuses(record)) == (outcome, expected)


def test_an_output_that_varies_does_so_whatever_the_baseline(rerun, repository):
    code = "import random\nopen('r.txt', 'w').write(str(random.random()))\nopen('s.txt', 'w').write(__file__)\n"
    assert statuses(rerun(repository({"fit.py": code}), "--twice")) == {"r.txt": "varies", "s.txt": "new"}


@pytest.mark.parametrize(
    ("files", "program", "place", "words"),
    [
        (
            {"fit.py": "import helper\nhelper.f()\n", "helper.py": "def f():\n    1 / 0\n"},
            "python3",
            ("helper.py", 2),
            "ZeroDivisionError",
        ),
        ({"fit.R": "x <- 1\nread.csv('absent.csv')\n"}, "Rscript", ("fit.R", 2), "cannot open"),
        ({"main.m": "x = 1;\nload('absent.mat');\n"}, "octave", ("main.m", 2), "absent.mat"),
    ],
)
def test_a_failure_has_its_script_line_and_last_words(rerun, repository, files, program, place, words):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    record = rerun(repository(files))
    assert (record["outcome"], record["status"]) == ("failed", 1)
    assert (record["failure"]["script"], record["failure"]["line"]) == place
    assert words in record["failure"]["last_words"]


def test_a_missing_language_is_a_fault_of_the_setup(rerun, repository):
    record = rerun(repository({"main.sas": "proc means; run;\n"}))
    assert record["outcome"] == "setup-failed"
    assert "`sas` is not installed" in record["failure"]["message"]


def test_an_error_in_statas_log_is_a_failure(rerun, repository, tmp_path, monkeypatch):
    (folder := tmp_path / "stata18").mkdir()
    (folder / "stata-se").write_text(
        "#!/bin/sh\nprintf 'file a.dta not found\\nr(601);\\n\\nend of do-file\\nr(601);\\n' > main.log\n"
    )
    (folder / "stata-se").chmod(0o755)
    monkeypatch.setenv("PATH", str(folder), prepend=":")
    record = rerun(repository({"main.do": "sysuse auto\n"}))
    assert record["outcome"] == "failed"
    assert "a.dta not found" in record["failure"]["last_words"]


def test_a_zip_with_data_that_are_laid_in(rerun, tmp_path):
    code = "open('n.txt', 'w').write(open('data/raw/d.txt').read())\n"
    code += "try:\n    open('data/raw/d.txt', 'w')\nexcept OSError:\n    pass\n"
    (tmp_path / "study.zip").write_bytes(zipped({"fit.py": code, "n.txt": "7"}))
    (tmp_path / "private").mkdir()
    (tmp_path / "private/d.txt").write_text("7")
    record = rerun(tmp_path / "study.zip", "--data", f"{tmp_path / 'private'}:data/raw", "--keep", tmp_path / "kept")
    assert (record["outcome"], statuses(record)) == ("reproduced", {"n.txt": "same"})
    assert (tmp_path / "private/d.txt").read_text() == (tmp_path / "kept/n.txt").read_text() == "7"


def test_a_dry_run_runs_nothing(cli, repository, tmp_path):
    done = cli("rerun", repository(STUDY | {"fit.py": f"{FIT}open({str(tmp_path / 'ran')!r}, 'w')\n"}), "--dry-run")
    assert (done.status, "results/t.csv" in done.out, (tmp_path / "ran").exists()) == (0, True, False)


def test_with_no_sandbox_at_hand_it_refuses(cli, repository, monkeypatch):
    monkeypatch.setattr("reprolint.rerun.sandbox.sys.platform", "darwin")
    done = cli("rerun", root := repository(STUDY), "--engine", "local")
    assert (done.status, "--no-sandbox" in done.err) == (2, True)
    done = cli("rerun", root, "--engine", "local", "--no-sandbox")
    assert (done.status, "It ran with no sandbox." in done.out) == (0, True)


def test_the_page_shows_both_figures_and_where_they_differ(cli, repository, tmp_path, _sandbox):
    from PIL import Image

    Image.new("RGB", (4, 4), "blue").save(tmp_path / "old.png")
    code = "from PIL import Image\nImage.new('RGB', (4, 4), 'red').save('f.png')\n"
    root = repository({"fit.py": code, "f.png": (tmp_path / "old.png").read_bytes()})
    for _ in range(2):
        assert cli("rerun", root, "--output", tmp_path / "r.html").status == 1
    assert (tmp_path / "r.html").read_text().count('src="data:image/png;base64,') == 3


def test_a_container_engine_gets_the_copy_and_no_network(cli, repository, tmp_path, monkeypatch):
    (tmp_path / "docker").write_text(f'#!/bin/sh\necho "$@" >> {tmp_path}/asked\n')
    (tmp_path / "docker").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    record = json.loads(cli("rerun", repository(like=["python-l1", "python-image"]), "--format", "json").out)
    _, build, run, removal = (tmp_path / "asked").read_text().splitlines()
    assert record["engine"] == "docker"
    assert build.startswith("build --tag") and removal.startswith("rmi")
    assert "--network none" in run and "dst=/reprolint/study" in run and run.endswith(record["command"])


SAVED = "import os\nif TEST:\n    fit = open('fit.txt').read()\nelse:\n    fit = open('d.txt').read()\n"
SAVED += "    open('fit.txt', 'w').write(fit)\nopen('t.txt', 'w').write(fit)\n"


@pytest.mark.parametrize(
    ("test", "data", "expected"),
    [
        ("os.path.exists('fit.txt')", {"d.txt": "2"}, {"fit.txt": "differs", "t.txt": "differs"}),
        ("os.path.exists('fit.txt')", {}, {"fit.txt": "not-run", "t.txt": "same"}),
        ("not os.environ.get('AGAIN')", {"d.txt": "2"}, {"fit.txt": "not-run", "t.txt": "same"}),
    ],
)
def test_a_saved_fit_is_made_again_where_it_can_be_and_is_counted_where_not(rerun, repository, test, data, expected):
    root = repository({"fit.py": SAVED.replace("TEST", test), "fit.txt": "1", "t.txt": "1"} | data)
    assert statuses(rerun(root)) == expected


def test_a_wider_tolerance_is_part_of_the_record(rerun, repository):
    record = rerun(repository(STUDY | {"results/t.csv": "a,b\n1,0.9\n"}), "--absolute", "1")
    assert record["outcome"] == "reproduced"
    assert "the numbers were allowed to move by 1e-06 of their size or by 1" in record["notes"]


@pytest.mark.parametrize("format", ["zip", "gztar", None])
def test_an_empty_folder_of_a_deposit_is_there_for_the_audit_and_the_run(rerun, tmp_path, format):
    (study := tmp_path / "study").joinpath("out/tables").mkdir(parents=True)
    (study / "fit.py").write_text("open('out/tables/t.txt', 'w')\n")
    target = shutil.make_archive(tmp_path / "deposit", format, tmp_path, "study") if format else study
    assert reprolint.audit(target).preflight.status == "clear"
    assert statuses(rerun(target)) == {"out/tables/t.txt": "new"}


def test_scripts_in_an_inner_archive_are_named_as_the_cause(cli, repository):
    done = cli("rerun", repository({"code.zip": zipped({"fit.py": FIT})}), "--dry-run")
    assert (done.status, "The scripts lie in code.zip" in done.err) == (2, True)


@pytest.fixture
def executed(tmp_path, monkeypatch):
    """A notebook with the outputs that these cells give."""
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    monkeypatch.delenv("MPLBACKEND", raising=False)

    def execute(*cells):
        book = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
        book.metadata.kernelspec = {"name": "python3", "display_name": "Python", "language": "python"}
        return nbformat.writes(nbclient.execute(book, cwd=tmp_path))

    return execute


def test_a_notebook_that_is_the_only_result_is_compared_with_its_figures(rerun, repository, executed):
    book = executed("import matplotlib.pyplot as plt", "plt.plot([1, 2]);")
    assert "image/png" in book
    assert statuses(rerun(repository({"a.ipynb": book}))) == {"a.ipynb": "same"}


def test_a_notebook_beside_other_outputs_is_compared_if_it_is_named(rerun, repository, executed):
    book = executed("open('t.txt', 'w').close()", "print(1 + 2)").replace("1 + 2", "1 + 5")
    record = rerun(root := repository({"a.ipynb": book, "t.txt": ""}))
    assert statuses(record) == {"t.txt": "same"}
    assert "the outputs stored in a.ipynb were not compared" in record["notes"]
    assert statuses(rerun(root, "--outputs", "a.ipynb")) == {"a.ipynb": "differs"}


def test_a_folder_that_the_code_fills_where_it_is_absent_is_made_again(rerun, repository):
    code = "import os\nif not os.path.exists('parts'):\n    os.mkdir('parts')\n"
    code += "    open('parts/a.txt', 'w').write(open('d.txt').read())\nopen('parts/a.txt').read()\n"
    assert statuses(rerun(repository({"fit.py": code, "parts/a.txt": "1", "d.txt": "2"}))) == {"parts/a.txt": "differs"}


@pytest.mark.parametrize(
    "files",
    [
        {"fit.py": "import os\nif os.path.exists('p.txt'):\n    open('d.txt', 'w').write(open('p.txt').read())\n"},
        {"Makefile": "all: d.txt\n\tpython fit.py\nd.txt:\n\tcurl -o $@ https://example.org/d.txt\n", "fit.py": ""},
        {
            "fit.py": "import os, urllib.request\nif not os.path.exists('d.txt'):\n"
            "    open('d.txt', 'wb').write(bytes(list(urllib.request.urlopen('https://example.org/d').read())))\n"
        },
    ],
)
def test_an_input_that_the_run_cannot_make_again_stays(cli, repository, files):
    code = files["fit.py"] + "open('t.txt', 'w').write(open('d.txt').read())\n"
    done = cli("rerun", repository(files | {"fit.py": code, "d.txt": "1", "t.txt": "1"}), "--dry-run")
    assert "compares  t.txt\n" in done.out


@pytest.mark.parametrize(
    ("files", "note"),
    [
        (
            {
                "fit.py": FIT + "import sqlite3\nsqlite3.connect('w.db').execute('create table if not exists t(a)')\n",
                "w.db": "",
            },
            "it began with the committed w.db, which may hold results of an earlier run",
        ),
        ({"results/u.csv": "1\n"}, "the results also hold results/u.csv, which no code was seen to write"),
    ],
)
def test_what_may_be_left_of_an_earlier_run_is_named(rerun, repository, files, note):
    assert note in rerun(repository(STUDY | files))["notes"]


def test_a_study_that_is_all_shell_is_run(rerun, repository):
    record = rerun(repository({"run.sh": "sort d.txt > t.txt\n", "d.txt": "b\na\n", "t.txt": "a\nb\n"}))
    assert (record["command"], statuses(record)) == ("bash run.sh", {"t.txt": "same"})


def test_a_download_that_is_not_needed_does_not_keep_a_saved_fit(rerun, repository):
    code = """
        import os, urllib.request
        if not os.path.exists("fit.txt"):
            if not os.path.exists("d.txt"):
                urllib.request.urlretrieve(os.environ["ADDRESS"], "d.txt")
            open("fit.txt", "w").write(open("d.txt").read())
        open("fit.txt").read()
    """
    assert statuses(rerun(repository({"fit.py": code, "fit.txt": "1", "d.txt": "2"}))) == {"fit.txt": "differs"}


@pytest.mark.parametrize(
    "lines",
    [
        "export N=2\nPYTHONPATH=src python a/fit.py",
        "export PYTHONPATH=$PWD/src\nN=2 uv run --frozen a/fit.py",
        "pip install -e .\nN=2 python a/fit.py",
    ],
)
def test_the_readmes_variables_and_own_package_are_there(rerun, repository, lines):
    code = "import os, study\nopen('t.txt', 'w').write(os.environ.get('N', '1'))\n"
    files = {"README.md": f"```\n{lines}\n```\n", "a/fit.py": code, "src/study/__init__.py": "", "t.txt": "2"}
    assert statuses(rerun(repository(files))) == {"t.txt": "same"}
