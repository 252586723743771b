"""Studies that commit a library's cache. Its results come of 1, and the data say 1 or 2."""

import re
import subprocess
import sys

import pytest

from tests.checks.verification.jobs import DIFF, UNKNOWN, r_outcome
from tests.rerun.test_outcomes import statuses
from tests.support import commit, needs

HASH = "0123456789abcdef" * 2
FIT = "def fit():\n    return open('d.txt').read()\n"
GET = "from urllib.request import urlopen\ndef get():\n    return urlopen('https://example.org/a').read().decode()\n"
ASK = "if 'a' not in db:\n    db['a'] = fit()\nx = db['a']"
TABLE = "\nopen('t.txt', 'w').write(x)\n"
SHELF = ["fits.dat", "fits.dir"]


def filled(repository, files, then):
    """With what a first run leaves, and changed afterwards."""
    root = repository(files)
    subprocess.run([sys.executable, "run.py"], cwd=root, check=True)
    commit(root, then)
    return root


@pytest.mark.parametrize(("now", "status"), [("1", "same"), ("2", "differs")])
@pytest.mark.parametrize(
    "code",
    [
        f"db = shelve.open('fits')\n{ASK}",
        f"db = dbm.dumb.open('fits')\n{ASK}.decode()",
        "os.makedirs('a', exist_ok=True)\nx = fit()\nos.chdir('a')\nwith shelve.open('fits') as db:\n"
        "    x = db.setdefault('a', x)\nos.chdir('..')",
        "db = shelve.open('fits')\ntry:\n    x = db['a']\nexcept KeyError:\n    x = db['a'] = fit()",
        "db = shelve.open('fits')\nx = db.get('a') or fit()\ndb['a'] = x",
        "with shelve.open('fits') as db:\n    x = db.setdefault('a', fit())",
        "def once(f):\n    with shelve.open('fits') as db:\n        if f.__name__ in db:\n"
        "            return db[f.__name__]\n        db[f.__name__] = x = f()\n        return x\nx = once(fit)",
    ],
)
def test_a_store_of_results_is_filled_again(rerun, repository, code, now, status):
    files = {"run.py": f"import dbm.dumb, os, shelve\n{FIT}{code}{TABLE}", "d.txt": "1"}
    record = rerun(filled(repository, files, {"d.txt": now}))
    assert statuses(record) == {"t.txt": status}
    assert "began with" not in str(record["notes"])


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("obs", "x = db['raw']"),
        ("obs", "x = db.get('raw')\ndb['copy'] = x"),
        ("obs", "if 'a' not in db:\n    db['a'] = db['raw']\nx = db['a']"),
        ("obs", "for key in list(db):\n    db[key] = x = db[key].strip()"),
        ("obs", "if 'raw' not in db:\n    db['raw'] = input()\nx = db['raw']"),
        ("coded", "x = db.setdefault('raw', '')"),
    ],
)
def test_a_store_of_inputs_stays(rerun, repository, name, code):
    start = f"import shelve\ndb = shelve.open('{name}')\n"
    root = filled(repository, {"run.py": f"{start}db['raw'] = '1'\n"}, {"run.py": start + code + TABLE, "t.txt": "1"})
    record = rerun(root)
    assert statuses(record) == {"t.txt": "same"}
    assert f"it began with the committed {name}" in str(record["notes"])


@pytest.mark.parametrize(("now", "status"), [("1", "same"), ("2", "differs")])
def test_a_cache_of_withheld_data_stays_until_they_are_laid_in(rerun, repository, tmp_path, now, status):
    files = {"run.py": f"import shelve\n{FIT}db = shelve.open('fits')\n{ASK}{TABLE}", "d.txt": "1"}
    root = filled(repository, files, {"d.txt": None})
    record = rerun(root)
    assert (statuses(record), "began with" in str(record["notes"])) == ({"t.txt": "same"}, True)
    (data := tmp_path / "withheld.txt").write_text(now)
    assert statuses(rerun(root, "--data", f"{data}:d.txt")) == {"t.txt": status}


def joblib(owner):
    return [f"kept/joblib/run/{owner}/{HASH}/output.pkl"]


def cached(decorator, code):
    return code.replace("def ", f"{decorator}\ndef ")


R = "fit <- function() readLines('d.txt')\nget1 <- function() readLines('https://example.org/a')\n"
CHUNKS = f"```{{r setup, cache=TRUE}}\n{R}```\n```{{r cache=TRUE}}\nget1()\n```\n```{{r fit, cache=TRUE}}\nfit()\n```\n"
KNITTED = [f"fit_{HASH}.rdb", f"setup_{HASH}.rdb"]


@pytest.mark.parametrize(
    ("script", "code", "results", "inputs"),
    [
        (
            "run.py",
            f"import shelve\n{FIT}{GET}web, db = shelve.open('web'), shelve.open('fits')\n"
            "if 'a' not in db:\n    if 'a' not in web:\n        web['a'] = get()\n    db['a'] = web['a'] + fit()",
            SHELF,
            ["web.dat", "web.dir"],
        ),
        (
            "run.py",
            f"import shelve\n{FIT}{GET}try:\n    get()\nexcept OSError:\n    pass\ndb = shelve.open('fits')\n{ASK}",
            SHELF,
            ["fits.csv"],
        ),
        (
            "run.py",
            f"import shelve\n{GET}db = shelve.open('fits')\nx = db.get('a') or get()\ndb['a'] = x",
            [],
            SHELF,
        ),
        (
            "run.py",
            f"import joblib\nm = joblib.Memory('kept')\n{cached('@m.cache', GET + FIT + '    get()')}\nget(), fit()",
            joblib("fit"),
            [*joblib("get"), "kept/raw.pkl"],
        ),
        (
            "run.py",
            "import joblib, requests\njoblib.Memory('kept').cache(requests.get)('https://example.org/a')",
            joblib("fit"),
            joblib("get"),
        ),
        ("run.py", f"import shelve, lab\n{FIT}db = shelve.open(lab.top() + '/fits')\n{ASK}", SHELF, []),
        ("run.py", f"import shelve, lab\n{FIT}db = shelve.open(lab.name() + '.db')\n{ASK}", [], ["obs.db"]),
        ("run.py", "from sklearn.pipeline import Pipeline\nPipeline([], memory='kept')", joblib("_fit_one"), []),
        (
            "run.py",
            "from diskcache import Cache\nweb, fits = Cache('web'), Cache('fits')\n"
            f"{cached('@web.memoize()', GET)}{cached('@fits.memoize()', FIT)}get(), fit()",
            ["fits/cache.db"],
            ["web/cache.db"],
        ),
        (
            "run.py",
            "from cachier import cachier\n" + cached("@cachier(cache_dir='kept')", GET + FIT) + "get(), fit()",
            ["kept/.__main__.fit"],
            ["kept/.__main__.get", "kept/.gitkeep"],
        ),
        (
            "run.R",
            f"library(memoise)\n{R}memoise(fit, cache = cache_filesystem('fits'))()\n"
            "memoise(get1, cache = cachem::cache_disk('web'))()",
            [f"fits/{HASH[:16]}"],
            [f"web/{HASH}.rds"],
        ),
        (
            "run.R",
            f"{R}kept <- cachem::cache_disk('in')\nif (!kept$exists('a')) kept$set('a', readRDS('in/obs.rds'))",
            ["in/a.rds"],
            ["in/obs.rds"],
        ),
        (
            "run.R",
            f"{R}kept <- storr::storr_rds('kept')\nif (!kept$exists('a')) kept$set('a', fit())\nkept$get('a')",
            [f"kept/data/{HASH}.rds", "kept/keys/objects/a"],
            [],
        ),
        (
            "run.R",
            f"{R}xfun::cache_rds(get1(), file = 'web.rds')\nxfun::cache_rds({{ fit() }})",
            [f"cache/cache_{HASH}.rds"],
            [f"cache/web_{HASH}.rds"],
        ),
        ("run.R", f"{R}xfun::cache_exec(fit(), id = 'a')", [f"cache/a/{HASH}.rds"], []),
        ("run.R", f"{R}options(R.cache.rootPath = 'kept')\nR.cache::memoizedCall(fit)", [f"kept/{HASH}.Rcache"], []),
        ("run.R", f"{R}R.cache::setCacheRootPath('kept')\nR.cache::memoizedCall(get1)", [], [f"kept/{HASH}.Rcache"]),
        *(
            (
                "a.Rmd",
                CHUNKS,
                [f"{at}/{name}" for name in KNITTED],
                [f"{at}/unnamed-chunk-1_{HASH}.rdb", f"{at}/__packages"],
            )
            for at in ("cache", "a_cache/html")
        ),
    ],
)
def test_results_are_deleted_from_a_cache_and_downloads_are_not(cli, repository, script, code, results, inputs):
    files = {script: code + "\n", "d.txt": "1"} | dict.fromkeys([*results, *inputs], "1")
    remade = cli("rerun", repository(files), "--dry-run").out.partition("remakes")[2]
    assert [path for path in (*results, *inputs) if path in remade] == results


@needs("Rscript")
@pytest.mark.parametrize(("now", "status"), [("1\n", "same"), ("2\n", "differs")])
def test_a_fit_that_is_saved_from_withheld_data_is_made_from_those_laid_in(rerun, repository, tmp_path, now, status):
    code = "if (!file.exists('fit.txt')) writeLines(readLines('d.txt'), 'fit.txt')\n"
    code += "writeLines(readLines('fit.txt'), 't.txt')"
    (data := tmp_path / "withheld.txt").write_text(now)
    record = rerun(repository({"run.R": code, "fit.txt": "1\n", "t.txt": "1\n"}), "--data", f"{data}:d.txt")
    assert statuses(record) == {"fit.txt": status, "t.txt": status}


@pytest.mark.parametrize(
    "code",
    [
        "xfun::cache_rds(cars, dir = 'kept/')",
        "storr::storr_rds('kept')",
        "options(R.cache.rootPath = 'kept')",
        "knitr::opts_chunk$set(cache.path = 'kept/')",
    ],
)
def test_a_job_that_leaves_a_cache_in_place_is_not_known_to_compare(audited, code):
    files = {"fit.R": f"{code}\nwrite.csv(cars, 'results/cars.txt')\n", f"kept/fit_{HASH}.rds": "1"}
    assert UNKNOWN in r_outcome(audited, files, "Rscript fit.R", DIFF)
    assert UNKNOWN not in r_outcome(audited, files, "rm -r kept", "Rscript fit.R", DIFF)


@pytest.mark.parametrize(
    ("files", "deleted"),
    [
        ({"run.R": "knitr::spin('a.R')\n", "a.R": "print(1)\n"}, [f"cache/a-fit_{HASH}.rdb", "cache/a-__packages"]),
        (
            {"run.R": "memoise::memoise(sum, cache = cachem::cache_layered(cachem::cache_disk('kept')))(1)\n"},
            [f"kept/{HASH}.rds"],
        ),
        (
            {
                "Makefile": 'docs/a.md: a.Rmd\n\tRscript -e \'rmarkdown::render("a.Rmd", output_dir = "docs")\'\n',
                "a.Rmd": "```{r}\nwrite.csv(cars, 't.csv')\n```\n",
            },
            ["docs/a.md"],
        ),
    ],
)
def test_what_would_spare_a_step_is_deleted(cli, repository, files, deleted):
    said = cli("rerun", repository(files | dict.fromkeys(deleted, "1")), "--dry-run").out
    assert [path for path in deleted if re.search(rf"(remakes|compares) .*{path}", said, re.DOTALL)] == deleted
