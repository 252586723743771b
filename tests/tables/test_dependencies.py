import pytest

from reprolint.tables.dependencies import is_known, knows_all_needs, possibly_required_by, required_by


@pytest.mark.parametrize("version", ["0.17.1", "0.25.3", "1.5.3", "2.2.0", "2.2.0rc1", "99.0", "2.*", "dev", None])
def test_every_pandas_needs_numpy_and_dateutil(version):
    assert required_by("Pandas", version, "pypi") >= {"numpy", "python-dateutil"}


@pytest.mark.parametrize(
    ("name", "ecosystem", "need", "without", "with_it"),
    [
        ("pandas", "pypi", "tzdata", "1.5.3", "2.2.0"),
        ("matplotlib", "pypi", "contourpy", "3.5.3", "3.6.0"),
        ("torch", "pypi", "sympy", "1.13.1+cu117", "2.1.0+cpu"),
        ("torch", "pypi", "numpy", "1.9.0", "1.8.1"),
        ("scikit-learn", "pypi", "threadpoolctl", "0.22.1", "0.23.1"),
        ("ggplot2", "cran", "digest", "3.4.0", "3.3.6"),
    ],
)
def test_needs_follow_the_version(name, ecosystem, need, without, with_it):
    assert need not in required_by(name, without, ecosystem)
    assert need in required_by(name, with_it, ecosystem)


def test_between_known_versions_only_what_both_need_is_claimed():
    assert required_by("pandas", "1.99", "pypi") == {"numpy", "python-dateutil", "pytz"}
    assert required_by("pandas", "2.99", "pypi") == {"numpy", "python-dateutil"}
    assert not knows_all_needs("pandas", "1.99", "pypi")


def test_between_known_versions_that_share_nothing_the_needs_are_not_known():
    assert required_by("requests", "2.17.3", "pypi") is None


def test_far_before_the_table_only_foundations_are_claimed():
    assert required_by("matplotlib", "1.3.1", "pypi") == {"numpy", "python-dateutil"}
    assert not knows_all_needs("matplotlib", "1.3.1", "pypi")
    assert knows_all_needs("matplotlib", "3.8.2", "pypi")


def test_far_from_the_table_a_package_without_foundations_is_not_known():
    assert required_by("requests", "99.0", "pypi") is None
    assert not knows_all_needs("requests", "99.0", "pypi")


def test_a_new_minor_version_needs_what_recent_ones_do():
    assert required_by("torch", "2.99", "pypi") >= {"filelock", "jinja2", "sympy"}


@pytest.mark.parametrize(
    ("name", "version", "need"),
    [
        ("tqdm", "4.66.1", "colorama"),
        ("click", "8.1.3", "importlib-metadata"),
        ("ipython", "7.16.1", "pexpect"),
        ("ipython", "8.12.0", "appnope"),
        ("pytest", "8.3.3", "tomli"),
        ("matplotlib", "3.8.2", "importlib-resources"),
        ("torch", "2.4.1", "nvidia-cudnn-cu12"),
        ("pandas", "2.2.0", "openpyxl"),
        ("anyio", "4.6.2", "typing-extensions"),
    ],
)
def test_what_a_platform_an_old_python_or_an_extra_needs_is_only_possible(name, version, need):
    assert need not in required_by(name, version, "pypi")
    assert need in possibly_required_by(name, "pypi")


def test_a_package_that_needs_nothing_differs_from_an_unknown_one():
    assert required_by("numpy", "1.26.4", "pypi") == frozenset()
    assert required_by("our-lab-tools", "1.0", "pypi") is None
    assert possibly_required_by("our-lab-tools", "pypi") == frozenset()
    assert not is_known("our-lab-tools", "pypi")
    assert not is_known("numpy", "julia")


def test_r_packages_are_found_by_their_conda_spelling_and_with_dashes_in_versions():
    assert "SummarizedExperiment" in required_by("deseq2", None, "cran")
    assert required_by("lme4", "1.1-35.1", "cran") >= {"Rcpp", "minqa", "nloptr"}


def test_what_comes_with_r_is_never_required():
    assert required_by("lme4", None, "cran").isdisjoint({"R", "stats", "Matrix"})
    assert "Matrix" in possibly_required_by("lme4", "cran")
