import sys

import pytest

from reprolint.support.resources import library_table
from reprolint.tables.names import distributions_of, is_recommended, is_standard, provided_by_conda, resembles
from reprolint.tables.spelling import normalise


@pytest.mark.parametrize(
    ("name", "ecosystem", "expected"),
    [
        ("Ruamel.YAML__clib", "pypi", "ruamel-yaml-clib"),
        ("R-Data.Table", "conda", "r-data.table"),
        ("RColorBrewer", "cran", "RColorBrewer"),
        ("DataFrames", "julia", "DataFrames"),
    ],
)
def test_each_ecosystem_has_its_own_spelling(name, ecosystem, expected):
    assert normalise(name, ecosystem) == expected


def test_the_standard_library_covers_this_python():
    assert [name for name in sys.stdlib_module_names if name[0] != "_" and not is_standard(name, "python")] == []


@pytest.mark.parametrize("module", ["cPickle", "urllib2", "distutils.core", "imp", "tomllib", "compression.zstd"])
def test_the_standard_library_covers_older_and_newer_pythons(module):
    assert is_standard(module, "python")


def test_what_must_be_installed_is_not_standard():
    assert not any(is_standard(name, "python") for name in ("numpy", "setuptools", "pkg_resources", "stats"))
    assert not any(is_standard(name, "r") for name in ("MASS", "dplyr", "os"))
    assert not is_standard("stats", "julia")


def test_r_has_base_and_recommended_packages():
    assert is_standard("grDevices", "r")
    assert is_recommended("MASS")
    assert not is_recommended("stats")


@pytest.mark.parametrize(
    ("module", "distribution"),
    [
        ("cv2", "opencv-contrib-python-headless"),
        ("sklearn.metrics.pairwise", "scikit-learn"),
        ("google.protobuf.message", "protobuf"),
        ("google.cloud.storage", "google-cloud-storage"),
        ("mpl_toolkits.basemap", "basemap"),
        ("mpl_toolkits.mplot3d.art3d", "matplotlib"),
        ("pkg_resources", "setuptools"),
        ("pylab", "matplotlib"),
        ("tensorflow.io", "tensorflow-gpu"),
        ("dask.distributed", "distributed"),
        ("MDAnalysis.analysis", "mdanalysis"),
        ("more_itertools", "more-itertools"),
    ],
)
def test_an_import_leads_to_its_distribution(module, distribution):
    assert distribution in distributions_of(module)


@pytest.mark.parametrize("module", ["our_lab_tools", "google", "google.cloud", "mpl_toolkits.unheard", "utils", ""])
def test_an_unknown_import_leads_nowhere(module):
    assert distributions_of(module) == ()


@pytest.mark.parametrize(
    ("module", "distribution"),
    [
        ("labellines", "matplotlib-label-lines"),
        ("tide_gauge.io", "TideGauge"),
        ("tidegauge", "pytidegauge"),
        ("tidegauge", "python-tidegauge"),
        ("tidegauge", "tidegauge-py"),
        ("tidegauge", "tidegauge-cu118"),
        ("tidegauge", "tidegauge2"),
        ("tide", "tide-forecasting"),
        ("sktide", "scikit-tide"),
        ("google.cloud", "google-cloud-storage"),
        ("google.cloud.tides.client", "google-cloud-tides"),
    ],
)
def test_a_name_resembles_its_module(module, distribution):
    assert resembles(module, distribution)


@pytest.mark.parametrize(
    ("module", "distribution"),
    [
        ("torch", "torchvision"),
        ("torch", "torch-geometric"),
        ("geometric", "torch-geometric"),
        ("tide", "tidegauge"),
        ("tide", "tide-gauge-reader"),
        ("tidegauge", "types-tidegauge"),
        ("tidegauge", "pytest-tidegauge"),
        ("utils", "python-utils"),
        ("dateutil2", "python-dateutil"),
        ("google.cloud.tides", "google-cloud-storage"),
    ],
)
def test_a_related_name_does_not_resemble_the_module(module, distribution):
    assert not resembles(module, distribution)


@pytest.mark.parametrize(
    ("conda_name", "expected"),
    [
        ("pytorch", (("pypi", "torch"),)),
        ("matplotlib-base", (("pypi", "matplotlib"),)),
        ("Typing_Extensions", (("pypi", "typing-extensions"),)),
        ("r-data.table", (("cran", "data.table"),)),
        ("bioconductor-limma", (("cran", "limma"),)),
        ("r-base", ()),
    ],
)
def test_conda_packages_stand_for_python_and_r_packages(conda_name, expected):
    assert provided_by_conda(conda_name) == expected


def test_the_written_tables_spell_distributions_as_they_are_looked_up():
    imports = library_table("python-imports.yaml")
    lists = [imports["same-name"], *imports["imports"].values(), *library_table("conda-names.yaml")["pypi"].values()]
    assert [name for name in " ".join(lists).split() if name != normalise(name, "pypi")] == []
