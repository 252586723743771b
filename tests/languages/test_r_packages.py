import pytest
from msgspec.structs import replace

from reprolint.facts.code import Install, Need, Snippet
from reprolint.languages import read_snippets
from reprolint.support.errors import LimitError
from tests.support import COMMIT

MRAN = "https://mran.microsoft.com"


def read(code):
    return read_snippets("r", "fit.R", [Snippet(code)])


def uses(code):
    """Each package with its strongest use."""
    needs = sorted(read(code).needs, key=lambda need: need.use == "required")
    return {need.name: need.use for need in needs}


@pytest.mark.parametrize(
    ("code", "packages"),
    [
        ("library(sf); require('lme4'); base::library(package = `boot`)", "sf lme4 boot base"),
        ("suppressMessages(library(sf)); loadNamespace('boot'); use('mice')", "sf boot mice"),
        ("x <- sf::st_read; 'boot':::hidden(); f <- function(a = mice::mice()) a", "sf boot mice"),
        ("p_load(sf, 'boot', char = c('mice'), update = FALSE)", "sf boot mice"),
        ("wanted <- c('sf', 'boot'); p_load(wanted, character.only = TRUE)", "sf boot"),
        ("shelf(sf, someone/rethinking)", "sf rethinking"),
        ("box::use(sf[st_read, ...], b = boot, ./local/module, app/logic[f])", "box sf boot"),
        (
            "import::from(sf, st_read); import::from('helpers.R', f); import::into('x', f, .from = boot)",
            "import sf boot",
        ),
        ("pkg_attach2(c('sf', 'boot'), install = TRUE)", "sf boot"),
        ("tar_target(m, fit(), packages = c('sf', 'boot'))", "sf boot"),
        ("foreach(i = 1:3, .packages = 'sf') %dopar% i", "sf"),
        ("data(nc, package = 'spData'); check_installed('sf (>= 1.0)')", "spData sf"),
        ("glue('{scales::comma(n)} of {{not::this}}')", "scales"),
        ("glue('<<no::f()>> <sf::f()>', .open = '<', .close = '>')", "sf"),
        ("glue('{f({ sf::f() })}')", "sf"),
        ("module({ import(sf) }); renv::use('boot@1.3', mice = 'amices/mice', library = 'lib')", "sf renv boot mice"),
        ("library(reticulate); np <- import('numpy')", "reticulate numpy"),
        ("library(reticulate); library(rio); import('data.csv')", "reticulate rio"),
        ("'sf' |> library()", "sf"),
        ("groundhog.library('\\n sf\\n boot # why\\n library(\"mice\")', '2023-04-05')", "sf boot mice"),
        ("a <- c('sf'); a <- c(a, 'boot'); for (p in a) library(p, character.only = TRUE)", "sf boot"),
        ("a <- 'old'; a <- 'sf'; library(a, character.only = T); a <- 'later'", "sf"),
        ("a <- c('sf', 'boot'); for (i in seq_along(a)) require(a[i], character.only = TRUE)", "sf boot"),
        ("invisible(lapply(list('sf', 'boot'), library, character.only = TRUE))", "sf boot"),
        ("sapply(X = c('sf'), FUN = 'require', character.only = TRUE)", "sf"),
        ("c('sf', 'boot') %>% walk(~ library(.x, character.only = TRUE))", "sf boot"),
        ("lapply(c('sf'), \\(p) do.call('library', list(p)))", "sf"),
        ("get <- function(p) sapply(p, require, character.only = TRUE)\nget(c('sf', 'boot'))", "sf boot"),
        ("one <- function(q, p) library(p, character.only = TRUE)\none(p = 'sf', 1); one(2, 'boot')", "sf boot"),
        ("using <- function(...) lapply(unlist(list(...)), library, character.only = TRUE)\nusing('sf')", "sf"),
        ("get <- function(p) library(deparse(substitute(p)), character.only = TRUE)\nget(sf)", "sf"),
        ("if (!require(sf)) install.packages('sf')", "sf"),
        ("require(sf) || install.packages('sf')", "sf"),
        ("if (requireNamespace('sf') == FALSE) stop('no sf')", "sf"),
        ("if (requireNamespace('sf')) sf::st_read() else stop('no sf')", "sf"),
        ("if (!require(sf) || !require(boot)) stop('missing')", "sf boot"),
        ("stopifnot(requireNamespace('sf'))", "sf"),
        ("tryCatch(library(sf), error = function(e) stop(e)); tryCatch(library(boot), finally = 1)", "sf boot"),
        ("if (sys.nframe() == 0) library(sf)", "sf"),
        ("# library(sf)\nx <- 'library(boot)'; y$library(mice); library(help = lme4)", ""),
        ("p_load <- function(file) load(file)\np_load(results)", ""),
        ("import('data.csv'); from(a, b)", ""),
    ],
)
def test_required_packages(code, packages):
    assert uses(code) == dict.fromkeys(packages.split(), "required")


@pytest.mark.parametrize(
    ("code", "use"),
    [
        ("if (requireNamespace('sf', quietly = TRUE)) sf::st_read()", "guarded"),
        ("if (require(sf)) st_read() else message('skipped')", "guarded"),
        ("requireNamespace('sf') && sf::sf_use_s2()", "guarded"),
        ("try(library(sf))", "guarded"),
        ("tryCatch(sf::st_read(), error = function(e) NULL)", "guarded"),
        ("map <- function() {\n if (!requireNamespace('sf')) return(NULL)\n sf::st_read()\n}", "guarded"),
        ("if (with_maps) library(sf)", "conditional"),
        ("get <- function(p) library(p, character.only = TRUE)\nif (with_maps) get('sf')", "conditional"),
        ("if (FALSE) library(sf)", "unevaluated"),
    ],
)
def test_optional_packages(code, use):
    assert uses(code) == {"sf": use}


def test_an_early_return_guards_only_its_own_package_and_function():
    code = "f <- function() {\n if (!requireNamespace('sf')) return()\n boot::boot()\n}\ng <- function() sf::st_read()"
    assert uses(code) == {"sf": "required", "boot": "required"}


def test_the_engines_of_calls_are_required():
    code = "rand_forest() |> set_engine('ranger')\nggsave('map.svg'); ggsave('map.png'); geom_hex()"
    assert uses(code) == dict.fromkeys(["ranger", "svglite", "hexbin"], "required")


def test_a_need_stands_where_the_loader_is_called():
    code = "get <- function(p) {\n  library(p, character.only = TRUE)\n}\n\nget('sf')\nreticulate::import('umap.plot')"
    assert read(code).needs == (Need("sf", 5), Need("reticulate", 6), Need("umap.plot", 6, language="python"))


def test_a_package_that_cannot_be_named_is_noted():
    program = read("source('list.R')\nlapply(wanted, library, character.only = TRUE)\nlibrary(sf)")
    assert (program.needs, program.unnamed_needs) == ((Need("sf", 3),), (2,))


def test_a_list_built_under_many_conditions_is_followed():
    steps = "".join(f"if (a) wanted <- c(wanted, 'p{number}')\n" for number in range(40))
    program = read(f"wanted <- c()\n{steps}lapply(wanted, library, character.only = TRUE)")
    assert (len(program.needs), program.unnamed_needs) == (40, ())


def test_functions_that_call_each_other_end():
    code = "f <- function(p) { g(c(p, p)); library(p, character.only = TRUE) }\ng <- function(p) f(c(p, p))\ng('sf')"
    assert uses(code) == {"sf": "required"}


@pytest.mark.parametrize(
    ("code", "name", "source", "pin"),
    [
        ("install.packages('sf', repos = 'https://cloud.r-project.org')", "sf", "registry", None),
        ("install.packages(wanted)", None, "registry", None),
        ("update.packages(ask = FALSE)", None, "registry", None),
        ("BiocManager::install('limma', version = '3.18')", "limma", "registry", None),
        ("devtools::install_version('sf', '1.0-16')", "sf", "registry", "1.0-16"),
        ("install_version('sf', version = '>= 1.0')", "sf", "registry", None),
        ("renv::install('sf@1.0-16')", "sf", "registry", "1.0-16"),
        ("pak::pak('bioc::limma')", "limma", "registry", None),
        ("install.packages('https://cran.example/src/contrib/sf_1.0-9.tar.gz', NULL)", "sf", "registry", "1.0-9"),
        ("remotes::install_github('someone/tool@v1.2')", "tool", "remote", None),
        (f"install_github('someone/tool', ref = '{COMMIT}')", "tool", "remote", COMMIT),
        (f"pak::pkg_install('kit=github::someone/tool@{COMMIT}')", "kit", "remote", COMMIT),
        ("install_git('https://forge.example/someone/tool.git')", "tool", "remote", None),
        ("install.packages('sf', repos = 'https://p3m.dev/cran/2023-04-05')", "sf", "snapshot", "2023-04-05"),
    ],
)
def test_installs_over_the_lock(code, name, source, pin):
    assert [replace(each, repository="") for each in read(code).installs] == [
        Install(name, 1, source, pin, over_lock=True)
    ]


@pytest.mark.parametrize(
    "code",
    [
        "if (!requireNamespace('sf')) install.packages('sf')",
        "if (!'sf' %in% rownames(installed.packages())) install.packages('sf')",
        "all <- c('sf'); new <- all[!all %in% installed.packages()[, 1]]; if (length(new)) install.packages(new)",
        "install.packages(setdiff('sf', rownames(installed.packages())))",
        "tryCatch(library(sf), error = function(e) install.packages('sf'))",
    ],
)
def test_installs_of_absent_packages(code):
    assert read(code).installs == (Install("sf", 1, use="guarded"),)


@pytest.mark.parametrize(
    "code",
    [
        "install.packages('own_1.0.tar.gz', repos = NULL)",
        "pak::pak('local::.'); devtools::install()",
        "options(repos = c(CRAN = 'https://packagemanager.posit.co/cran/latest'), digits = 3)",
    ],
)
def test_neither_an_install_nor_a_snapshot(code):
    assert read(code).installs == ()


@pytest.mark.parametrize(
    ("code", "name", "pin"),
    [
        ("day <- '2023-04-05'; groundhog.library(sf, day)", "sf", "2023-04-05"),
        ("groundhog.library(pkg = 'sf', '2023-04-05')", "sf", "2023-04-05"),
        ("groundhog.library('sf', date = Sys.Date() - 3)", "sf", None),
        ("day <- '2023-04-05'; if (fresh) day <- Sys.Date(); groundhog.library('sf', day)", "sf", None),
        ("options(repos = c(CRAN = 'https://p3m.dev/cran/__linux__/jammy/2023-04-05'))", None, "2023-04-05"),
        ("r['CRAN'] <- 'https://packagemanager.rstudio.com/all/2021-02-03'; options(repos = r)", None, "2021-02-03"),
        ("options(repos = paste0('https://p3m.dev/cran/', Sys.Date()))", None, None),
        ("options(repos = 'https://cran.microsoft.com/snapshot/2019-02-03')", MRAN, "2019-02-03"),
        ("checkpoint::checkpoint('2019-02-03')", MRAN, "2019-02-03"),
    ],
)
def test_dated_snapshots(code, name, pin):
    assert read(code).installs == (Install(name, 1, "snapshot", pin),)


@pytest.mark.parametrize("fault", ["x <- c(1, 2", "}", "fit(a b)", "if (a) 1\nelse 2", "y <- ___"])
def test_a_syntax_error_that_hides_nothing(fault):
    program = read(f"library(sf)\n{fault}\nlibrary(boot)\n")
    assert ([need.name for need in program.needs], program.unparsed_line) == (["sf", "boot"], None)


def test_an_unclosed_string_hides_what_follows():
    assert read("library(sf)\nx <- 'open\nlibrary(boot)\n").unparsed_line == 2


@pytest.mark.parametrize("fault", ["f(" * 3000 + ")" * 3000, "x %>% }"], ids=["nesting", "pipe"])
def test_code_that_the_parser_gave_up_on_is_not_passed_over(fault):
    assert read(f"{fault}\nlibrary(sf)").unparsed_line == 1


def test_long_chains_are_read_and_endless_nesting_is_a_limit():
    assert uses("plot" + " + layer()" * 3000 + " + sf::layer()") == {"sf": "required"}
    with pytest.raises(LimitError, match="nested"):
        read("f(" * 900 + ")" * 900)
