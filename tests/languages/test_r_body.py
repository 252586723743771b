import pytest

from reprolint.facts.code import (
    Assertion,
    Assignment,
    Call,
    Constant,
    Items,
    Joined,
    Name,
    Return,
    ShellLine,
    Snippet,
)
from reprolint.languages.r import read_snippets


def read(code):
    return read_snippets("fit.R", [Snippet(code)])


def calls(code):
    return [statement for statement in read(code).body if isinstance(statement, Call)]


def test_calls_come_in_the_order_of_evaluation_with_pipes_resolved():
    load, draw, fit, show = calls("load() |>\n  sample(3) %>%\n  lm(y ~ x, data = .) %>% print")
    assert (draw.function, draw.line, draw.arguments) == ("sample", 2, (load, Constant(3)))
    assert (len(fit.arguments), fit.argument(None, "data")) == (1, draw)
    assert (show.function, show.arguments) == ("print", (fit,))


@pytest.mark.parametrize("code", ["seed <- 7L", "seed = 7", "7 -> seed", "seed <<- 0x7", "'seed' <- 7"])
def test_every_arrow_assigns(code):
    assert read(code).body == (Assignment("seed", Constant(7), 1),)


@pytest.mark.parametrize(
    ("code", "value"),
    [
        ("cfg$run[['seed']]", Name("cfg.run.seed")),
        ("c(-1, T, NULL)", Items((Constant(-1), Constant(True), Constant(None)))),
        ('r"(a\\b)"', Constant("a\\b")),
        ("here::here('data', f)", Joined((Constant("data"), Constant("/"), Name("f")))),
        ("paste(a, 'b', sep = '_')", Joined((Name("a"), Constant("_"), Constant("b")))),
        ("sprintf('%s/x%%.csv', a)", Joined((Name("a"), Constant("/x"), Constant("%"), Constant(".csv")))),
        ("glue('{cfg$dir}/x.csv')", Joined((Name("cfg.dir"), Constant("/x.csv")))),
    ],
)
def test_values(code, value):
    assert read(f"x <- {code}").body == (Assignment("x", value, 1),)


def test_the_members_of_a_list_are_assigned_too():
    assert read("cfg <- list(seed = 7)").body[-1] == Assignment("cfg.seed", Constant(7), 1)


def test_functions_are_definitions_that_return_their_last_value():
    program = read("draw <- function(n, seed = 7, ...) {\n  inner <- \\() 1\n  if (n) return(0)\n  rnorm(n, ...)\n}")
    draw, inner = program.definitions
    rnorm = Call("rnorm", 4, (Name("n"),), (("**", Name("...")),))
    assert program.body == ()
    assert (draw.name, draw.line, draw.end_line, inner.name) == ("draw", 1, 5, "draw.inner")
    assert draw.parameters == (("n", None), ("seed", Constant(7)), ("...", None))
    assert draw.body == (Return(Constant(0), 3), rnorm, Return(rnorm, 4))


def test_anonymous_functions_are_listed_in_place_and_named_ones_stay_names():
    found = calls("lapply(x, function(i) rnorm(i)); map(x, ~ runif(.x)); sapply(x, draw); model$fit(); make()$fit()")
    assert [call.function for call in found] == "rnorm lapply runif map sapply model.fit make .fit".split()  # noqa: SIM905
    assert found[4].arguments[1] == Name("draw")
    assert found[-1].receiver == found[-2]


def test_conditional_and_caught_calls():
    found = calls("if (test()) arm()\ntryCatch(tried(), error = function(e) handler(), finally = last())")
    assert {call.function for call in found if call.conditional} == {"arm", "handler"}
    assert {call.function for call in found if call.caught} == {"tried"}


@pytest.mark.parametrize(
    ("code", "caught"),
    [
        ("if (differs) stop('no')", [False]),
        ("if (same) message('ok') else { message('no'); quit(status = 1) }", [False]),
        ("if (differs) q('no', 2)", [False]),
        ("same || stop('no')", [False]),
        ("quit(status = as.integer(differs))", [False]),
        ("try(if (differs) stop('no'))", [True]),
        ("if (differs) quit(save = 'no')", []),
        ("if (differs) quit(status = 0)", []),
        ("if (differs) warning('no')", []),
    ],
)
def test_assertions(code, caught):
    assert [statement.caught for statement in read(code).body if isinstance(statement, Assertion)] == caught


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
    assert program.shell == (ShellLine("python fit.py ${R_VALUE}", 1), ShellLine("cp -r 'a b' c", 2, "conditional"))


def test_snippets_share_variables_and_keep_their_lines():
    snippets = [Snippet("# list\np <- 'sf'", 10), Snippet("\nlibrary(p, character.only = TRUE)", lines=(20, 31))]
    program = read_snippets("a.ipynb", snippets)
    assert ([(need.name, need.line) for need in program.needs], program.size) == ([("sf", 31)], 2)
