import pytest

from reprolint.facts.code import ShellLine
from reprolint.languages.literate import read


def programs(text, path="paper.Rmd"):
    return {program.language: program for program in read(path, text.encode())}


def needs(text, path="paper.Rmd"):
    found = programs(text, path)["r"].needs
    return [(need.name, need.line, need.use) for need in found if need.use != "render"]


def chunk(code, header="r"):
    return f"```{{{header}}}\n{code}\n```\n"


@pytest.mark.parametrize(
    "text",
    [
        "Text\n```{r}\nlibrary(sf)\n```\n",
        "Text\r\n``` {R a-1b, fig.cap='a, eval=FALSE}'}\r\nlibrary(sf)\r\n```\r\n",
        "- item\n    ```{r}\n    library(sf)\n    ```\n",
        "> quote\n> ```{r}\n> library(sf)\n> ```\n",
        "Text\n````{r}\nlibrary(sf); x <- '\n```\n'\n````\n",
        "Text\n```{r}\nlibrary(sf); x <- '\n  ```{r}\n  ```\n`r no::f()`'\n```\n",
        "<!--\n```{r}\nlibrary(sf)\n```\n-->\n",
        "Text\n```{r}\nlibrary(sf)",
        "One\ntwo\nand `r sf::st_area(x)` km, `r` or `x`\n",
        "One\ntwo\nand `{r} sf::st_area(x)` km\n",
        "---\nx: 1\ndate: '`r sf::today()`'\n---\n",
    ],
)
def test_code_is_found_at_its_line(text):
    assert needs(text) == [("sf", 3, "required")]


@pytest.mark.parametrize(
    "text",
    [
        "---\noutput: bookdown::pdf_document2\n---\nOnly prose, and library(sf).\n",
        "```r\nlibrary(sf)\n```\n```{.r}\nlibrary(sf)\n```\n```{{r}}\nlibrary(sf)\n```\n",
        "````{verbatim}\n```{r}\nlibrary(sf)\n```\n````\n",
        chunk("select 1", "sql") + chunk(""),
        "",
    ],
)
def test_a_document_with_no_code_gives_no_program(text):
    assert programs(text) == {}


@pytest.mark.parametrize(
    ("text", "use"),
    [
        (chunk("library(sf)", "r, eval=F"), "unevaluated"),
        (chunk("library(sf)", "r name, echo = c(1, 2), eval = params$full"), "conditional"),
        (chunk("#| fig-cap: a: b\n#| eval: false\nlibrary(sf)"), "unevaluated"),
        (chunk("#| eval: !expr run\nlibrary(sf)"), "conditional"),
        (chunk("#| echo=TRUE,\n#| eval=FALSE\nlibrary(sf)"), "unevaluated"),
        (chunk("library(sf)\n#| eval: false"), "required"),
        ("---\nexecute:\n  eval: false\n---\n" + chunk("library(sf)"), "unevaluated"),
        ("---\nexecute:\n  eval: false\n---\n" + chunk("#| eval: true\nlibrary(sf)"), "required"),
        (chunk("opts_chunk$set(eval = FALSE)") + chunk("library(sf)"), "unevaluated"),
        (chunk("opts_chunk$set(eval = has_data)") + chunk("library(sf)"), "conditional"),
        (chunk("opts_chunk$set(eval = FALSE)\nlibrary(sf)"), "required"),
        ("````markdown\n" + chunk("library(sf)") + "````\n", "conditional"),
        ("````\nshown\n````\n" + chunk("library(sf)"), "required"),
        ("---\ntitle: a: b: [\n---\n" + chunk("library(sf)"), "required"),
    ],
)
def test_whether_a_chunk_runs(text, use):
    assert [found for _, _, found in needs(text)] == [use]


def test_a_chunk_runs_where_another_refers_to_it():
    text = chunk("library(sf)", "r maps, eval=FALSE") + chunk("<<maps>>")
    assert needs(text) == [("sf", 2, "unevaluated"), ("sf", 2, "required")]


def test_a_broken_chunk_hides_no_other():
    text = chunk("x <- 'open") + "```{r}\nf(\n" + chunk("library(sf)")
    assert needs(text) == [("sf", 7, "required")]
    assert programs(text)["r"].unparsed_line == 2
    assert programs(chunk("x <- 'open", "r eval=FALSE"))["r"].unparsed_line is None


def test_each_language_is_a_program():
    text = chunk("library(sf)") + chunk("import numpy", "python") + chunk("ls", "bash") + chunk("1", "julia")
    found = programs(text, "paper.qmd")
    assert [(program.language, program.kind) for program in found.values()] == [
        ("r", "document"),
        ("python", "document"),
        ("julia", "document"),
    ]
    assert [(need.name, need.line) for need in found["python"].needs] == [("numpy", 5)]
    assert found["r"].shell == (ShellLine("ls", 8),)


def test_a_python_document_needs_no_r():
    found = programs("Not run: `r 1`\n" + chunk("%matplotlib inline\nimport numpy", "python"), "paper.qmd")
    assert [(program.language, program.unparsed_line) for program in found.values()] == [("python", None)]


def test_the_header_gives_render_needs():
    header = (
        "---\noutput:\n  bookdown::pdf_document2: default\nparams:\n  seed: 7\n  day: !r clock::date_today()\n---\n"
    )
    program = programs(header + chunk("1"))["r"]
    assert [(need.name, need.line, need.use) for need in program.needs] == [
        ("rmarkdown", 1, "render"),
        ("knitr", 1, "render"),
        ("bookdown", 3, "render"),
        ("clock", 6, "render"),
    ]


def test_children_and_includes():
    text = chunk("", "r child=c('a.Rmd', 'b.Rmd')") + chunk("#| file: setup.R") + "{{< include _c.qmd >}}\n"
    assert programs(text)["r"].includes == (("a.Rmd", 1), ("b.Rmd", 1), ("setup.R", 4), ("_c.qmd", 7))


def test_sweave():
    text = (
        "\\SweaveOpts{eval=false}\n<<a, eval=true>>=\nlibrary(sf)\n<<>>=\nlibrary(boot)\n@ % end\n"
        "library(prose) \\Sexpr{scales::comma(n)}\n% \\Sexpr{gone::f()}\n"
    )
    assert needs(text, "paper.Rnw") == [("sf", 3, "required"), ("boot", 5, "unevaluated"), ("scales", 7, "required")]
