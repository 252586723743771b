import pytest

from reprolint.facts.code import ShellLine, Snippet
from reprolint.languages.r import read_snippets
from reprolint.model.holes import HOLE


def read(code):
    return read_snippets("fit.R", [Snippet(code)])


@pytest.mark.parametrize(
    ("code", "paths"),
    [
        ("source(here::here('R', 'a.R')); sys.source(file.path(root, 'b.R'))", ["R/a.R", "b.R"]),
        ("for (f in c('a', 'b')) source(paste0('steps/', f, '.R'))", ["steps/a.R", "steps/b.R"]),
        ("lapply(list.files('code', full.names = TRUE), source)", ["code"]),
        ("tar_source(); tar_render(report, 'paper.Rmd')", ["R", "paper.Rmd"]),
        ("devtools::load_all('study'); rmarkdown::render(input = 'paper.Rmd')", ["study/R", "paper.Rmd"]),
        ("box::use(sf, ./lib/maps[draw])", ["./lib/maps.R"]),
        ("source(commandArgs()[1]); if (FALSE) source('a.R')", []),
    ],
)
def test_includes(code, paths):
    assert [path for path, _ in read(code).includes] == paths


def test_shell_lines():
    program = read("system(paste('python fit.py', arg))\nif (a) system2('cp', c('-r', shQuote('a b'), 'c'))")
    assert program.shell == (ShellLine(f"python fit.py {HOLE}", 1), ShellLine("cp -r 'a b' c", 2, "conditional"))


def test_snippets_share_variables_and_keep_their_lines():
    snippets = [Snippet("# list\np <- 'sf'", 10), Snippet("\nlibrary(p, character.only = TRUE)", lines=(20, 31))]
    program = read_snippets("a.ipynb", snippets)
    assert ([(need.name, need.line) for need in program.needs], program.size) == ([("sf", 31)], 2)
