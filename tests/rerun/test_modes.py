import shutil

import pytest

import reprolint
from tests.support import commit, write

STUDY = {"run.sh": "./step.sh\n", "step.sh": "#!/bin/sh\npython fit.py\n", "t.txt": "1"}
STUDY["fit.py"] = "open('t.txt', 'w').write('1')\n"
NOTE = "the copy made step.sh executable"


def test_a_script_has_the_mode_that_git_records(rerun, repository):
    root = repository(STUDY)
    (root / "step.sh").chmod(0o755)
    record = rerun(root)
    assert (reprolint.audit(root).preflight.status, record["outcome"]) == ("blocked", "failed")
    assert "Permission denied" in record["failure"]["last_words"]
    commit(root)
    record = rerun(root)
    assert (record["outcome"], NOTE in str(record["notes"])) == ("reproduced", False)


def test_a_chmod_that_readers_are_told_of_is_done_and_said(rerun, repository):
    record = rerun(repository(STUDY | {"README.md": "First do `chmod +x step.sh`.\n"}))
    assert (record["outcome"], NOTE in str(record["notes"])) == ("reproduced", True)


def test_a_chmod_of_the_run_is_left_to_it(rerun, repository):
    record = rerun(repository(STUDY | {"run.sh": "chmod +x step.sh\n./step.sh\n"}))
    assert (record["outcome"], NOTE in str(record["notes"])) == ("reproduced", False)


@pytest.mark.parametrize("first_line", ["#!/bin/sh\n", ""])
@pytest.mark.parametrize("format", ["zip", None])
def test_a_deposit_may_have_lost_its_modes(rerun, tmp_path, format, first_line):
    write(study := tmp_path / "study", STUDY | {"step.sh": f"{first_line}python fit.py\n"})
    record = rerun(shutil.make_archive(tmp_path / "deposit", format, study) if format else study)
    assert (record["outcome"], NOTE in str(record["notes"])) == ("reproduced", True)


@pytest.mark.parametrize(
    ("start", "is_allowed"), [(b"\x7fELF", True), (b"\xcf\xfa\xed\xfe", True), (b"!<arch>\n", False)]
)
def test_so_may_a_program_that_is_not_seen_to_be_started(rerun, tmp_path, start, is_allowed):
    code = "import os\nopen('t.txt', 'w').write(str(os.access('sim', os.X_OK)))\n"
    write(study := tmp_path / "study", {"fit.py": code, "sim": start, "t.txt": str(is_allowed)})
    assert rerun(study)["outcome"] == "reproduced"
