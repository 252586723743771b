import json

import pytest

from reprolint.readers.ci.runs import runs_from_file
from reprolint.support.errors import MalformedError
from tests.support import COMMIT, WORKFLOW, workflow_run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("path", [WORKFLOW, f"{WORKFLOW}@main", f"lab/study/{WORKFLOW}@refs/heads/a"])
def test_reads_any_encoding_and_each_form_of_path(encoding, path):
    source = runs_from_file(json.dumps({"workflow_runs": [workflow_run(COMMIT, path=path)]}).encode(encoding))
    [run] = source.runs_of(WORKFLOW, COMMIT)
    assert [(job.name, job.conclusion) for job in run.executions] == [("verify", "success")]


def test_reads_a_list_of_pages():
    pages = [{"workflow_runs": [workflow_run(COMMIT, number=number)]} for number in (1, 2)]
    assert [run.id for run in runs_from_file(json.dumps(pages).encode()).recent_runs(WORKFLOW)] == ["1", "2"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("{", "is not valid JSON"),
        ("[]", "workflow_runs"),
        ('{"message": "Not Found"}', "workflow_runs"),
        ('{"workflow_runs": [1]}', '"head_sha" for run 1'),
        (json.dumps({"workflow_runs": [workflow_run(COMMIT) | {"jobs": [3]}]}), "named jobs"),
    ],
)
def test_names_what_is_wrong(text, cause):
    with pytest.raises(MalformedError, match=cause):
        runs_from_file(text.encode())
