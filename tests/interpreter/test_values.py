import pytest

from reprolint.interpreter.events import Exit, Read, Seed, Write
from reprolint.interpreter.values import MOST_OPTIONS
from tests.interpreter.running import events_of, shown

OTHERS = {
    "code/config.py": "from pathlib import Path\nDATA = Path(__file__).parent.parent / 'data'",
    "code/paths.R": 'raw <- here::here("data", "raw")',
}


def opened(folder, path, code):
    """The paths that the code reads."""
    return {shown(event.path) for event in events_of(folder, {path: code} | OTHERS, Read)}


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("a = 'x'\na = 'y'\nif c: a = 'z'\nopen(a)\na = 'late'", "y z"),
        ("a = 'x'\ndef f():\n global a\n a, b = 'y', 'z'\nf()\nopen(a)", "y"),
        ("a = 'x'\ndef f():\n global a\n for a in ['y']: pass\nf()\nopen(a)", "y"),
        ("a = 'x'\ntry:\n a = 'y'\n g()\n a = 'z'\nexcept OSError:\n open(a)", "x y z"),
        ("a = 'x'\na += '/y'\nopen(a)", "x/y"),
        ("for n in ['a', 'b']: open(f'{n}_{other}.csv')", "a_?.csv b_?.csv"),
        ("open('%s/%d' % ('a', 1) + '{}.{e}'.format('b', e='c'))", "a/1b.c"),
        ("T = 'run{}.csv'\nopen(T.format(1))", "run1.csv"),
        ("D = 'd'\ndef f(name='x'): open(os.path.join(D, name))", "d/x"),
        ("def f(a, name='x'): open(name)\nf(1, 'y')\nf(1, name='z')", "y z"),
        ("name = 'x'\ndef f(name): open(name)", "?"),
        ("def at(n): return 'out/' + n\nat('b')\nopen(at('a'))", "out/a"),
        ("p.add_argument('-o', '--out-dir', default='out')\nargs = p.parse_args()\nopen(args.out_dir)", "out"),
        ("@click.command()\n@click.option('--out', default='o')\ndef f(out): open(out)\nf()", "o"),
        ("cfg = {'paths': {'raw': 'r'}}\nopen(cfg['paths']['raw'])", "r"),
        ("class A:\n def __init__(self, d='x'): self.d = d\n def f(self): open(self.d)\nA().f()", "x"),
        ("open(os.environ.get('DATA', 'd'))", "d"),
        ("open(os.path.dirname(os.path.abspath(__file__)))", "code"),
        ("from config import DATA\nopen((DATA / 'a.csv').with_suffix('.npy'))", "data/a.npy"),
        ("import config as c\nopen(c.DATA.parent)", "."),
        ("from config import *\nopen(DATA + absent)", "data?"),
        ("a = b\nb = a\ndef f(): return f()\nopen(a + b + f())", "?"),
        ("def draw(rd): open(rd.name)\nimport os.path as rd\nopen(rd.join('a', 'b'))\ndraw(x)", "a/b ?"),
        ("x = [" + "1, " * 5000 + "open('last')]\nprint(x)", "last"),
    ],
    ids=lambda text: text[:40],
)
def test_python(tmp_path, code, expected):
    assert opened(tmp_path, "code/fit.py", code) == set(expected.split())


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ('source("code/paths.R")\nreadRDS(file.path(raw, "a.csv"))', "data/raw/a.csv"),
        ('for (n in c("a", "b")) readRDS(paste0(n, ".csv"))', "a.csv b.csv"),
        ('cfg <- list(run = list(out = "o"))\nreadRDS(cfg$run[["out"]])', "o"),
        ('f <- function(path = "x") readRDS(path)\nf()', "x"),
        ('f <- function(n, ...) { if (n) return("a"); paste0("b", ...) }\nreadRDS(f(u, "c"))', "a bc"),
        ('readRDS(r"(a)")', "a"),
        ('a <- "x"; readRDS(paste(a, "b", sep = "_")); readRDS(sprintf("%s/x%%.csv", a))', "x_b x/x%.csv"),
        ('cfg <- list(dir = "d"); readRDS(glue("{cfg$dir}/x.csv"))', "d/x.csv"),
        ('"a" |>\n paste0(".rds") %>%\n file.path("d", .) %>% readRDS', "d/a.rds"),
        ('lapply("a", function(i) readRDS(i)); map("b", ~ readRDS(.x)); sapply("c", readRDS)', "a b c"),
    ],
)
def test_r(tmp_path, code, expected):
    assert opened(tmp_path, "code/fit.R", code) == set(expected.split())


@pytest.mark.parametrize("code", ["seed <- 7L", "seed = 7", "7 -> seed", "seed <<- 0x7", "'seed' <- 7"])
def test_every_arrow_assigns(tmp_path, code):
    assert [event.number for event in events_of(tmp_path, {"a.R": f"{code}\nset.seed(seed)"}, Seed)] == [7]


def test_the_number_of_alternatives_is_bounded(tmp_path):
    code = "a = 'x' if c else 'y'\n" + "a = a + ('x' if c else 'y')\n" * 9 + "open(a)"
    assert 0 < len(opened(tmp_path, "fit.py", code)) <= MOST_OPTIONS


@pytest.mark.parametrize(
    ("path", "code", "expected"),
    [
        ("a.py", "open('a'); open('b', mode='wb'); open(0)", "Read:a Write:b"),
        ("a.py", "import pandas as pd\npd.read_csv('a').dropna().to_csv('b')\nframe.to_csv()", "Read:a Write:b"),
        ("a.py", "from pathlib import Path\np = Path('a')\np.read_text(); (p / 'b').open('w')", "Read:a Write:a/b"),
        ("a.py", "with open('a', 'wb') as f:\n pickle.dump(x, f)", "Write:a Write:a"),
        ("a.py", "import numpy as np\nnp.save('a', x); torch.save(x, 'b')", "Write:a.npy Write:b"),
        ("a.py", "shutil.copy('a', 'b')", "Read:a Write:b"),
        ("a.py", "webbrowser.open('page.html'); os.open(name, flags); figure.savefig(None)", ""),
        ("a.R", 'x <- readr::read_csv("a")\nx |> write.csv("b")', "Read:a Write:b"),
        ("a.R", 'save(x, y, file = "a"); cat("text"); writeLines("text")', "Write:a"),
        ("a.R", 'ggsave("a.png", plot, path = "figures")', "Write:figures/a.png"),
        ("a.R", 'write.csv(x = table, "a")', "Write:a"),
        ("a.R", 'load <- function(x) x\nload("a")', ""),
    ],
)
def test_reads_and_writes(tmp_path, path, code, expected):
    found = events_of(tmp_path, {path: code}, Read, Write)
    assert [f"{type(event).__name__}:{shown(event.path)}" for event in found] == expected.split()


def test_an_event_knows_its_place_and_its_callers(tmp_path):
    (read,) = events_of(tmp_path, {"a.py": "def load(path='a'):\n    return open(path)\nload()"}, Read)
    assert (str(read.place), list(map(str, read.via)), read.always) == ("a.py:2", ["a.py:3"], True)


@pytest.mark.parametrize(
    ("path", "code"),
    [
        (
            "a.py",
            "open('a')\nif __name__ == '__main__':\n if quick: open('b')\n else: open('c')\n"
            "try: open('d')\nexcept Exception: open('e')\ntry: open('f')\nexcept Exception: raise",
        ),
        (
            "a.R",
            "scan('a')\nif (sys.nframe() == 0) { if (quick) scan('b') else scan('c') }\n"
            "tryCatch(scan('d'), error = function(e) scan('e'), finally = scan('f'))",
        ),
    ],
)
def test_an_event_keeps_the_doubts_that_lead_to_it(tmp_path, path, code):
    found = events_of(tmp_path, {path: code}, Read)
    assert {shown(event.path): [(each.kind, each.holds) for each in event.doubts] for event in found} == {
        "a": [],
        "b": [("branch", True)],
        "c": [("branch", False)],
        "d": [("try", True)],
        "e": [("handler", True)],
        "f": [],
    }


@pytest.mark.parametrize(
    ("path", "code", "caught"),
    [
        ("a.py", "assert a == b", [False]),
        ("a.py", "if a != b: raise ValueError", [False]),
        ("a.py", "if a == b: pass\nelse: sys.exit(1)", [False]),
        ("a.py", "if a != b:\n sys.exit('differs')\n print(1)", [False]),
        ("a.py", "if a != b: sys.exit(0)", []),
        ("a.py", "if a != b: print('differs')", []),
        ("a.py", "try: assert a == b\nexcept AssertionError: print('differs')", [True]),
        ("a.py", "try: assert a == b\nexcept AssertionError: sys.exit(0)", [True]),
        ("a.py", "try: assert a == b\nexcept AssertionError: sys.exit(1)", [False]),
        ("a.R", "if (a != b) stop('no')", [False]),
        ("a.R", "if (a == b) message('ok') else { message('no'); quit(status = 1) }", [False]),
        ("a.R", "if (a != b) q('no', 2)", [False]),
        ("a.R", "a == b || stop('no')", [False]),
        ("a.R", "quit(status = as.integer(a != b))", [False]),
        ("a.R", "try(if (a != b) stop('no'))", [True]),
        ("a.R", "if (a != b) quit(save = 'no')", []),
        ("a.R", "if (a != b) quit(status = 0)", []),
        ("a.R", "if (a != b) warning('no')", []),
    ],
)
def test_failures(tmp_path, path, code, caught):
    start = "a = open('a').read()\n" if path == "a.py" else "a <- scan('a')\n"
    found = events_of(tmp_path, {path: start + code}, Exit)
    assert [bool(event.under("try")) for event in found if event.fails] == caught


def test_only_chunks_that_run_have_events(tmp_path):
    text = "```{r, eval=FALSE}\nscan('a')\n```\n```{r, error=TRUE}\nscan('b')\n```\n"
    found = events_of(tmp_path, {"a.Rmd": text}, Read)
    assert [(shown(event.path), event.place.line, event.doubts[0].kind) for event in found] == [("b", 5, "try")]


def test_a_documents_parameters_are_variables(tmp_path):
    text = "---\nparams:\n  seed: 7\n---\n```{r}\nset.seed(params$seed)\n```\n"
    assert [event.number for event in events_of(tmp_path, {"a.Rmd": text}, Seed)] == [7]
