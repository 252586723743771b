import pytest

from tests.support import statuses

JOB = "on: push\njobs:\n  verify:\n    runs-on: ubuntu-24.04\n    steps:\n      - uses: actions/checkout@v4\n{}"
STUDY = ["python-l1", "python-image", "python-workflow"]


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        (["reprolint rerun --engine docker"], ["pass", "pass", "pass"]),
        (["reprolint rerun --no-sandbox"], ["fail", "pass", "pass"]),
        (["reprolint rerun --engine docker || true"], ["pass", "pass", "fail"]),
        (["reprolint rerun --engine docker --dry-run"], ["fail", "fail", "unknown"]),
        (["python fit.py", "reprolint rerun --engine docker"], ["fail", "fail", "pass"]),
    ],
)
def test_a_rerun_is_the_regeneration_and_the_comparison(audited, steps, expected):
    job = JOB.format("".join(f"      - run: {step}\n" for step in steps))
    report = audited({".github/workflows/verify.yml": job}, like=STUDY)
    assert statuses(report, "in-environment", "compares", "can-fail") == expected
