"""From the bottom of the ladder to a job that runs, by `reprolint fix` alone."""

import json

import pytest

import reprolint
from tests.fix.channels import r_package
from tests.fix.studies import CONFIGURED, PYTHON_STUDY, committed, contents, lint, run_job
from tests.support import commit, needs

pytestmark = needs("docker-registry", "openssl", "actionlint", "zizmor")


@pytest.fixture(params=["plain", "with_tokens"])
def hub(request, registry, monkeypatch):
    monkeypatch.setenv("REPROLINT_HUB_MIRROR", getattr(registry, request.param))
    registry.tokens.calls.clear()
    # Both give the same files, so the job need only run after one.
    registry.runs_the_job = request.param == "plain"
    yield registry
    assert bool(registry.tokens.calls) == (request.param == "with_tokens")


def test_a_python_study_climbs_from_l0(repository, fix, hub):
    root = repository(PYTHON_STUDY)
    assert reprolint.audit(root).level == "L0"

    done = fix(root, "--online")
    assert done.status == 0
    assert "to L2 pinned environment (reconstructed lock) with verification configured" in done.said
    written = contents(root)
    assert "Nothing to change" in fix(root, "--online").said

    report = committed(root)
    assert (report.level, report.outlook, report.qualifiers) == ("L2", CONFIGURED, ("reconstructed-lock",))
    assert f"FROM python:3.12@{hub.digests['library/python:3.12']}\n" in (root / "Dockerfile").read_text()
    assert "Nothing to change" in fix(root, "--online").said
    assert contents(root) == written
    lint(root)

    if hub.runs_the_job:
        job = run_job(root)
        assert job.returncode == 0, job.stdout
        assert ("tabulate-2.0" in job.stdout, "baseline: 1 of 1" in job.stdout) == (True, True)


@pytest.mark.parametrize(
    ("change", "told"),
    [({"data/heights.csv": "41\n44\n47\n"}, 'and is "44.0"'), ({"analysis.py": "import tabulate\n"}, "it is missing")],
)
def test_the_job_fails_when_the_outputs_do_not_come_back(repository, fix, change, told):
    fix(root := repository(PYTHON_STUDY))
    commit(root, change)
    job = run_job(root)
    assert (job.returncode, told in job.stdout) == (1, True), job.stdout


@needs("Rscript")
def test_an_r_study_climbs_from_l1(repository, fix, hub, index, monkeypatch, tmp_path):
    index.files |= {"src/contrib/PACKAGES": b"Package: heights\nVersion: 1.0\n"}
    index.files |= {"src/contrib/heights_1.0.tar.gz": r_package()}
    (profile := tmp_path / "Rprofile").write_text(f'options(repos = c(CRAN = "{index.url}/files"))\n')
    monkeypatch.setenv("R_PROFILE", str(profile))
    monkeypatch.setenv("RENV_PATHS_ROOT", str(tmp_path / "renv"))
    for setting in ("PPM_ENABLED", "SYSREQS_CHECK", "CRANDB_ENABLED"):
        monkeypatch.setenv(f"RENV_CONFIG_{setting}", "FALSE")
    record = {"Package": "heights", "Version": "1.0", "Source": "Repository", "Repository": "CRAN", "Requirements": []}
    r = {"Version": "4.4.2", "Repositories": [{"Name": "CRAN", "URL": f"{index.url}/files"}]}
    code = 'library(heights)\nx <- read.csv("data/h.csv")$x\nwrite.csv(middle(x), "results/mean.csv")\n'
    data = {"data/h.csv": "x\n41\n44\n46\n", "results/mean.csv": '"","x"\n"1",43.66666667\n'}
    root = repository({"fit.R": code, "renv.lock": json.dumps({"R": r, "Packages": {"heights": record}}), **data})
    assert reprolint.audit(root).level == "L1"

    assert fix(root, "--online").status == 0
    report = committed(root)
    assert (report.level, report.outlook, report.qualifiers) == ("L2", CONFIGURED, ())
    assert f"rocker/r-ver:4.4.2@{hub.digests['rocker/r-ver:4.4.2']}" in (root / "Dockerfile").read_text()
    lint(root)
    if hub.runs_the_job:
        job = run_job(root)
        assert (job.returncode, "baseline: 1 of 1" in job.stdout) == (0, True), job.stdout
