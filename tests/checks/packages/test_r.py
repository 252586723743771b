import json

import pytest

from tests.support import L1_GATES, places, statuses

MIRROR = "https://packagemanager.posit.co/cran/2024-03-01"
DEBIAN = "RUN echo deb http://snapshot.debian.org/archive/debian/20240301T000000Z sid main > /etc/apt/sources.list\n"
PROFILE = f'options(repos = c(CRAN = "{MIRROR}"))\n'


def renv(**packages):
    records = {name: {"Version": "1.0.0", "Source": "Repository", **fields} for name, fields in packages.items()}
    return json.dumps({"R": {"Version": "4.4.2"}, "Packages": records}, indent=2)


@pytest.mark.parametrize(
    ("files", "level"),
    [
        ({".Rprofile": PROFILE}, "L1"),
        ({".Rprofile": f"# {PROFILE}"}, "L0"),
        ({".Rprofile": PROFILE.replace("2024-03-01", "latest")}, "L0"),
        ({"setup/install.R": PROFILE + 'install.packages("lme4")\n'}, "L1"),
        ({"Dockerfile": f"FROM r-base\nARG DAY=2024-03-01\nENV CRAN={MIRROR[:-10]}${{DAY}}\n"}, "L1"),
        ({"Dockerfile": f"FROM rocker/r-ver:4.3.2\n# {MIRROR}\n"}, "L0"),
        ({"Dockerfile": f"FROM r-base\nENV CRAN={MIRROR}\nRUN R -e \"remotes::install_github('lme4/lme4')\"\n"}, "L0"),
        ({".Rprofile": f'local({{r <- getOption("repos"); r["CRAN"] <- "{MIRROR}"; options(repos = r)}})'}, "L1"),
        ({".Rprofile": 'options(repos = "https://mirror.example.org/cran/2024-03-01")'}, "L1"),
        ({".Rprofile": PROFILE, "install.R": 'BiocManager::install("lme4")\n'}, "L0"),
        ({"Dockerfile": f"FROM debian\n{DEBIAN}RUN apt-get install -y r-cran-lme4\n"}, "L1"),
        ({"Dockerfile": f"FROM debian\n{DEBIAN}RUN apt-get install -y r-cran-glue\n"}, "L0"),
        ({"Dockerfile": f"FROM debian\nRUN apt-get install -y r-cran-lme4\n{DEBIAN}"}, "L0"),
        ({".Rprofile": PROFILE, "install.R": 'install.packages("lme4")\nBiocManager::install("limma")\n'}, "L1"),
        ({".Rprofile": 'options(repos = c(CRAN = "https://mirror.example.org/cran/2024-03-01"))'}, "L1"),
        (
            {
                "R/day.R": 'day <- "2024-03-01"\n',
                "R/load.R": 'source("R/day.R")\ngroundhog::groundhog.library("lme4", day)\n',
            },
            "L1",
        ),
        ({"R/day.R": "day <- Sys.Date()\n", "R/load.R": 'groundhog::groundhog.library("lme4", day)\n'}, "L0"),
        ({"binder/runtime.txt": "r-4.3-2024-03-01\n"}, "L1"),
        ({"runtime.txt": "r-4.3-2024-03-01\n", "install.R": 'remotes::install_github("lme4/lme4")\n'}, "L0"),
        ({"runtime.txt": "r-4.3-2024-03-01\n", "install.R": 'remotes::install_github("lme4/lme4@<commit>")\n'}, "L1"),
        ({"R/load.R": 'groundhog::groundhog.library("lme4", "2024-03-01")\n'}, "L1"),
        ({"R/load.R": 'groundhog::groundhog.library("lme4", Sys.Date() - 2)\n'}, "L0"),
        ({"R/load.R": 'groundhog::groundhog.library("digest", "2024-03-01")\n'}, "L0"),
        ({"packrat/packrat.lock": "Package: lme4\nVersion: 1.1-21\nRequires: MASS\n"}, "L1"),
        ({"packrat/packrat.lock": "Package: lme4\nVersion: 1.1-21\nRequires: minqa\n"}, "L0"),
        ({"renv/profiles/paper/renv.lock": renv(lme4={"Requirements": ["R", "stats", "Matrix"]})}, "L1"),
        ({"renv.lock": renv(lme4={"Requirements": []}), "DESCRIPTION": "Imports: glue\n"}, "L0"),
        ({"renv.lock": renv(lme4={"Requirements": []}), "DESCRIPTION": "Imports: stats\nSuggests: glue\n"}, "L1"),
    ],
)
def test_which_files_lock_the_code(audited, files, level):
    assert audited({"R/fit.R": "library(lme4)\nlmer(y ~ 1)\n", **files}).level == level


def test_mran_is_unknown(audited):
    report = audited({"fit.R": 'checkpoint::checkpoint("2020-01-01")\nlibrary(lme4)\n'})
    assert statuses(report, *L1_GATES) == ["unknown", "pass", "pass"]


def test_a_missing_dependency_is_found_at_the_package_that_needs_it(audited):
    report = audited({"fit.R": "library(tide)\n", "renv.lock": renv(tide={"Imports": ["glue (>= 1.0)"]})})
    assert places(report, "dependency-not-locked") == ["renv.lock:6"]
    assert report.gate("complete").reason == "tide needs glue, which is not in renv.lock"


def test_a_package_name_that_cannot_be_worked_out_is_not_nothing_to_pin(audited):
    report = audited({"fit.R": 'lapply(readLines("packages"), library, character.only = TRUE)\n'})
    assert statuses(report, *L1_GATES) == ["unknown"] * 3


def test_gates_are_given_for_each_language(audited):
    report = audited({"clean.py": "import pandas\n"}, like=["r-l1"])
    assert [(each.id, each.gates[0].status) for each in report.languages] == [("python", "fail"), ("r", "pass")]


def test_python_that_r_calls_needs_a_python_lock(audited):
    files = {"fit.R": 'np <- reticulate::import("numpy")\n', "renv.lock": renv(reticulate={"Requirements": []})}
    assert audited(files).level == "L0"
    assert audited({**files, "requirements.txt": "numpy==2.2.1\n"}).level == "L1"


@pytest.mark.parametrize(("day", "level"), [('"2024-03-01"', "L1"), ("Sys.Date()", "L0")])
def test_groundhog_takes_its_list_from_a_sourced_file(audited, day, level):
    files = {
        "settings.R": f'wanted <- c("lme4", "glue")\nday <- {day}\n',
        "fit.R": 'source("settings.R")\ngroundhog::groundhog.library(wanted, day)\nglue::glue("a")\n',
    }
    assert audited(files).level == level


def test_a_lock_in_another_folder_is_named_in_the_remedy(audited):
    report = audited({"a/renv.lock": renv(glue={}), "a/fit.R": "library(glue)", "b/plot.R": "library(glue)"})
    assert "move a/renv.lock" in next(each.remedy for each in report.findings if each.rule == "lock-missing")


def test_a_nix_project_is_told_to_list_its_packages_there(audited):
    nix = """\
        let pkgs = import (fetchTarball "https://github.com/NixOS/nixpkgs/archive/<commit>.tar.gz") {};
        in pkgs.mkShell { buildInputs = [ pkgs.R ]; }
    """
    report = audited({"default.nix": nix, "fit.R": "library(glue)"})
    remedy = next(each.remedy for each in report.findings if each.rule == "lock-missing")
    assert remedy == "List the packages in default.nix."


def test_the_tooling_of_a_manuscript_template_is_not_analysis(audited):
    assert audited({".assets/scripts/bibliography.py": "import requests\n"}, like=["r-l1"]).level == "L1"


OFF, ON = "execute: {eval: false}\n", "execute: {eval: true}\n"


@pytest.mark.parametrize(
    ("settings", "option", "level"),
    [
        ({"_quarto.yml": OFF}, "", "L1"),
        ({"_quarto.yml": OFF}, "#| eval: true\n", "L0"),
        ({"_quarto.yml": OFF, "book/_metadata.yml": ON}, "", "L0"),
        ({"_quarto.yml": ON, "book/_metadata.yml": OFF}, "", "L1"),
        ({"book/_metadata.yml": OFF}, "", "L0"),
        ({"_quarto.yml": "execute: [eval"}, "", "L0"),
    ],
)
def test_a_quarto_project_can_turn_chunks_off(audited, settings, option, level):
    files = {"book/a.qmd": f"```{{r}}\n{option}library(lme4)\n```\n", **settings}
    assert audited(files, like=["r-l1"]).level == level


@pytest.mark.parametrize(("work", "level"), [('writeLines("done")', "L1"), ("lm(dist ~ speed, cars)", "L0")])
def test_a_script_that_only_writes_the_lock_may_install(audited, work, level):
    script = f'if (isTRUE(dir.exists("renv"))) renv::activate()\nrenv::install("digest")\nrenv::snapshot()\n{work}\n'
    assert audited({"bootstrap.R": script}, like=["r-l1"]).level == level


@pytest.mark.parametrize(
    ("code", "unseeded"),
    [
        ("library(ggplot2)\nmean_cl_boot(cars$dist)", True),
        ("library(ggplot2)\nset.seed(1)\nmean_cl_boot(cars$dist)", False),
        ('lavaan::sem(model, cars, se = "bootstrap")', True),
        ("lavaan::sem(model, cars)", False),
        ('confint(fit, method = "boot")', True),
        ("confint(fit)", False),
        ("library(R.utils)\nwithSeed(rnorm(1), seed = 1)", False),
        ("phytools::make.simmap(tree, x)", True),
    ],
)
def test_resampling_inside_a_package_needs_a_seed(audited, code, unseeded):
    assert ("unseeded-rng" in audited({"fit.R": code}).qualifiers) == unseeded


@pytest.mark.parametrize(
    ("helper", "code"),
    [
        ('wanted <- c("digest", "NAME")', "lapply(wanted, library, character.only = TRUE)"),
        ('wanted <- c("digest", "NAME")', "for (each in wanted) library(each, character.only = TRUE)"),
        ("attach_all <- function(x) for (p in x) library(p, character.only = TRUE)", 'attach_all(c("digest", "NAME"))'),
    ],
)
@pytest.mark.parametrize(("name", "level"), [("lme4", "L0"), ("stats", "L1")])
def test_packages_that_another_file_names_must_be_locked(audited, helper, code, name, level):
    files = {"helper.R": helper.replace("NAME", name), "a.R": 'source("helper.R")\n' + code.replace("NAME", name)}
    report = audited(files, like=["r-l1"])
    assert (report.level, places(report, "optional-package-not-locked")) == (level, [])


def test_scripts_that_pack_or_publish_are_not_analysis(audited):
    files = {"dev/history.R": 'usethis::use_r("fit")\ndevtools::document()\n', "deploy.R": "rsconnect::deployApp()\n"}
    assert audited(files, like=["r-l1"]).level == "L1"


@pytest.mark.parametrize(
    ("script", "level"),
    [
        ("#!/usr/bin/env Rscript\nlibrary(lme4)\n", "L0"),
        ("#!/usr/bin/python3\nimport numpy\n", "L0"),
        ("#!/usr/bin/env Rscript\nlibrary(digest)\n", "L1"),
        ("Run it with Rscript\nlibrary(lme4)\n", "L1"),
    ],
)
def test_a_script_with_no_suffix_is_known_by_its_first_line(audited, script, level):
    assert audited({"bin/fit": script}, like=["r-l1"]).level == level
