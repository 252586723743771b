"""Checks as people write them are run before and after a result moves. One that is credited must notice."""

import shutil
import subprocess
import sys

import pytest
import yaml

import reprolint
from tests.support import WORKFLOW, commit

TABLE = "term,estimate\nlow,1.5\nmiddle,{}\nhigh,3.5\n"
LANGUAGES = {
    "py": (
        "python",
        "open('results/fit.csv', 'w').write({!r})",
        "import csv, difflib, filecmp, hashlib, os, sys, numpy as np, pandas as pd, pytest\n"
        "from concurrent.futures import ThreadPoolExecutor\n"
        "NEW, OLD = 'results/fit.csv', 'expected/fit.csv'\n"
        "a, b = pd.read_csv(NEW), pd.read_csv(OLD)\n"
        "new, old = a.estimate.to_numpy().copy(), b.estimate.to_numpy().copy()\n"
        "def check(name):\n    assert open('results/' + name).read() == open('expected/' + name).read()\n",
    ),
    "R": (
        "Rscript",
        "cat({!r}, file = 'results/fit.csv')",
        "a <- read.csv('results/fit.csv'); b <- read.csv('expected/fit.csv'); new <- a$estimate; old <- b$estimate\n",
    ),
    "jl": (
        "julia",
        'write("results/fit.csv", """{}""")',
        'differs(name) = read("results/$name", String) != read("expected/$name", String)\n',
    ),
}
SOUND = {
    "py": [
        "import asyncio\nasync def go(): assert a.equals(b)\nasync def main(): await go()\nasyncio.run(main())",
        "names = ['fit.csv', 'x']\nnames.remove('x')\nfor n in names: check(n)",
        "for n in {'fit.csv', 'x'} - {'x'}: check(n)",
        "a.pop('term'); b.pop('term')\nassert a.equals(b)",
        "del a['term'], b['term']\nassert a.equals(b)",
        "class Timer:\n"
        "    def __enter__(self): return self\n"
        "    def __exit__(self, *e): return False\n"
        "with Timer():\n"
        "    assert a.equals(b)",
        "a = a.set_index('term'); b = b.set_index('term').rename(columns={'estimate': 'old'})\n"
        "assert (a.estimate - b.old).abs().sum() < 1e-9",
        "assert (new == old).all()",
        "assert all(new == old)",
        "assert all(abs(x - y) < 1e-9 for x, y in zip(new, old))",
        "assert not (new != old).any()",
        "assert np.abs(new - old).max() < 1e-9",
        "assert 1e-9 > np.linalg.norm(new - old)",
        "assert np.mean((new - old) ** 2) < 1e-9",
        "assert abs(new / old - 1).max() < 1e-9",
        "assert old[1] - 1e-9 <= new[1] <= old[1] + 1e-9",
        "assert list(new) == pytest.approx(list(old), rel=1e-6)",
        "assert np.allclose(new, old, atol=0.2)",
        "assert np.allclose(new, old, 1e-6, 1e-9)",
        "np.testing.assert_almost_equal(new, old, 3)",
        "assert (new != old).sum() < 0.5",
        "b = pd.read_csv(OLD, index_col=0)\nassert abs(a.estimate.values - b.estimate.values).sum() < 1e-9",
        "b = pd.read_csv(OLD, index_col=0)\nassert (a.set_index('term').estimate - b.estimate).abs().sum() < 1e-9",
        "b = pd.read_csv(OLD, index_col=0)\nassert (a.estimate - b.reset_index().estimate).abs().sum() < 1e-9",
        "b = pd.read_csv(OLD, index_col=False)\nassert (a.estimate - b.estimate).abs().sum() < 1e-9",
        "for c in b:\n    if isinstance(b[c].iloc[0], float):\n        assert (a[c] == b[c]).all()",
        "assert a.compare(b).empty",
        "assert a[a.estimate != b.estimate].empty",
        "b.sort_values('term', inplace=True)\npd.testing.assert_frame_equal(a.sort_values('term'), b)",
        "b['estimate'] = b['estimate'].round(6)\npd.testing.assert_frame_equal(a, b)",
        "for name in b:\n    assert (a[name] == b[name]).all()",
        "assert not filecmp.dircmp('expected', 'results').diff_files",
        "same, other, errors = filecmp.cmpfiles('expected', 'results', ['fit.csv'], shallow=False)\nassert not other",
        "f, g = open(NEW), open(OLD)\nf.read(), g.read()\nf.seek(0), g.seek(0)\nassert f.read() == g.read()",
        "assert list(csv.reader(open(NEW))) == list(csv.reader(open(OLD)))",
        "list(ThreadPoolExecutor().map(check, ['fit.csv']))",
        "for task in [ThreadPoolExecutor().submit(check, name) for name in ['fit.csv']]:\n    task.result()",
        "assert not [at for at, value in b.estimate.items() if not np.isclose(a.estimate[at], value)]",
        "def digest(path):\n    file, found = open(path, 'rb'), hashlib.md5()\n"
        "    for piece in iter(lambda: file.read(8), b''):\n        found.update(piece)\n    return found.hexdigest()\n"
        "assert digest(NEW) == digest(OLD)",
        "lines = list(difflib.unified_diff(list(open(NEW)), list(open(OLD))))\nprint(lines)\nassert not lines",
        "f, g = csv.reader(open(NEW)), csv.reader(open(OLD))\nnext(f), next(g)\nassert list(f) == list(g)",
        "if os.system(f'cmp {NEW} {OLD}'):\n    sys.exit(1)",
        "both = b.merge(a, on='term')\nassert (both.estimate_x - both.estimate_y).abs().max() < 1e-9",
        "def same(x, y):\n    try:\n        return abs(float(x) - float(y)) < 1e-9\n    except ValueError:\n"
        "        return x == y\nfor r, s in zip(csv.reader(open(NEW)), csv.reader(open(OLD))):\n"
        "    assert all(same(x, y) for x, y in zip(r, s))",
        "def same(name):\n    try:\n        check(name)\n    except AssertionError:\n        return False\n"
        "    return True\nsys.exit(not all([same(name) for name in ('fit.csv', 'fit.csv')]))",
        "for name in b:\n    if name in {'seconds'}:\n        continue\n    assert (a[name] == b[name]).all()",
        "for x, y in zip(new.tolist(), old.tolist()):\n    if isinstance(y, float):\n        assert x == y",
    ],
    "R": [
        "stopifnot('the fit has moved' = identical(a, b))",
        "faults <- unlist(lapply('fit', function(name) if (identical(a, b)) character() else name))\n"
        "if (length(faults)) quit(status = 1)",
        "must <- function(ok) if (!ok) stop('differs')\nmust(identical(a, b))",
        "timed <- function(x) { t <- Sys.time(); force(x); t }\ntimed(stopifnot(identical(a, b)))",
        "a$term <- NULL; b$term <- NULL\nstopifnot(identical(a, b))",
        "with(list(x = new, y = old), stopifnot(identical(x, y)))",
        "stopifnot(all(a == b))",
        "stopifnot(all.equal(new, old), nrow(a) == 3)",
        "stopifnot(sapply(1:3, function(i) new[i] == old[i]))",
        "if (!isTRUE(all.equal(a, b, tolerance = 1e-8))) stop('moved')",
        "if (is.character(all.equal(a, b))) stop('moved')",
        "if (isFALSE(identical(a, b))) stop('moved')",
        "if (length(which(abs(new - old) > 1e-9))) stop('moved')",
        "quit(status = sum(new != old))",
        "a$term <- NULL; b$term <- NULL; stopifnot(all.equal(a, b))",
        "bad <- character()\nfor (f in list.files('expected')) {\n"
        "  if (!identical(readLines(file.path('results', f)), readLines(file.path('expected', f)))) bad <- c(bad, f)\n"
        "}\nif (length(bad) > 0) stop('moved')",
    ],
    "jl": ['ok = true\nfor name in ["fit.csv"]\n  if differs(name)\n    global ok = false\n  end\nend\nok || exit(1)'],
}
BLIND = {
    "py": [
        "assert list(new).sort() == list(old).sort()",
        "import re\nwhole = re.compile(r'(\\d+)(?:\\.\\d+)?')\n"
        "assert whole.findall(open(NEW).read()) == whole.findall(open(OLD).read())",
        "a.pop('estimate'); b.pop('estimate')\nassert a.equals(b)",
        "class Quiet:\n"
        "    def __enter__(self): return self\n"
        "    def __exit__(self, *e): return True\n"
        "with Quiet():\n"
        "    assert a.equals(b)",
        "names = ['fit.csv']\ndel names[0]\nfor n in names: check(n)",
        "names = ['fit.csv']\nnames.clear()\nfor n in names: check(n)",
        "names = {'fit.csv'}\nnames -= {'fit.csv'}\nfor n in names: check(n)",
        "names = 'fit.csv'.split()\nnames.remove('fit.csv')\nfor n in names: check(n)",
        "import argparse\n"
        "p = argparse.ArgumentParser(); p.add_argument('--strict', action='store_true', default=True)\n"
        "p.add_argument('--lax', dest='strict', action='store_false')\n"
        "if p.parse_args(['--lax']).strict: assert a.equals(b)",
        "os.environ.update(SKIP='1')\nif not os.getenv('SKIP'): assert a.equals(b)",
        "class A:\n"
        "    def check(self): pass\n"
        "class M(A): pass\n"
        "class B:\n"
        "    def check(self): assert a.equals(b)\n"
        "class C(M, B): pass\n"
        "C().check()",
        "async def go(): assert a.equals(b)\ngo()",
        "(check(n) for n in ['fit.csv'])",
        "def go():\n    assert a.equals(b)\n    yield\ngo()",
        "a = a.set_index('term'); b = b.set_index('term').rename(index=str.upper)\n"
        "assert (a.estimate - b.estimate).abs().sum() < 1e-9",
        "a = a.set_index('term'); b = b.set_index('estimate', drop=False)\n"
        "assert (a.estimate - b.estimate).abs().sum() < 1e-9",
        "import unittest\n"
        "class T(unittest.TestCase):\n"
        "    def test_a(self): self.assertTrue(a.equals(b))\n"
        "unittest.main(exit=False)",
        "assert all(a == b)",
        "assert (new == old).any()",
        "assert not (new != old).all()",
        "assert [x == y for x, y in zip(new, old)]",
        "assert (x == y for x, y in zip(new, old))",
        "assert all(x == y for x, y in zip(a, b))",
        "assert sorted(a) == sorted(b)",
        "assert np.isclose(new, old).all",
        "assert new.all() == old.all()",
        "assert new.sort() == old.sort()",
        "assert new.argmax() == old.argmax()",
        "assert (new > 0).tolist() == (old > 0).tolist()",
        "assert (old - new).max() < 1e-9",
        "assert abs(new - old).min() < 1e-9",
        "assert new[1] >= old[1] - 1e-9",
        "assert abs(new - old).max() < 1e6",
        "np.testing.assert_allclose(new, old, rtol=1e6)",
        "assert list(new) == pytest.approx(list(old), 1e-6, abs=1e6)",
        "assert 1e6 > abs(new - old).max()",
        "assert abs(new - old).max() < 2.5",
        "assert np.allclose(new, old, atol=3)",
        "assert np.allclose(new, old, 1e6)",
        "np.testing.assert_allclose(new, old, 1e6)",
        "np.testing.assert_almost_equal(new, old, decimal=-6)",
        "assert list(new) == pytest.approx(list(old), 1e6)",
        "assert not ((a.estimate - b.set_index('term').estimate).abs() > 1e-9).any()",
        "b = pd.read_csv(OLD, index_col=0)\nassert (a.estimate - b.estimate).abs().sum() < 1e-9",
        "b.set_index('term', inplace=True)\nassert (a.estimate - b.iloc[:, 0]).abs().sum() < 1e-9",
        "for c in b:\n    if isinstance(b[c], float):\n        assert (a[c] == b[c]).all()",
        "for c in b:\n    if isinstance(b[c].dtype, float):\n        assert (a[c] == b[c]).all()",
        "for c in b:\n    if isinstance(c, float):\n        assert (a[c] == b[c]).all()",
        "if isinstance(old, list):\n    assert (new == old).all()",
        "b.update(a)\npd.testing.assert_frame_equal(a, b)",
        "b['estimate'] = a['estimate']\npd.testing.assert_frame_equal(a, b)",
        "assert not filecmp.dircmp('expected', 'results').left_only",
        "f, g = open(NEW), open(OLD)\nassert len(f.readlines()) == len(g.readlines())\nassert f.read() == g.read()",
        "f, g = csv.reader(open(NEW)), csv.reader(open(OLD))\nprint(list(f), list(g))\nassert list(f) == list(g)",
        "lines = difflib.unified_diff(list(open(NEW)), list(open(OLD)))\nsys.stdout.writelines(lines)\n"
        "assert not list(lines)",
        "f, g = open(NEW, 'rb'), open(OLD, 'rb')\nprint(f.read(), g.read())\n"
        "assert hashlib.md5(f.read()).digest() == hashlib.md5(g.read()).digest()",
        "f = open(NEW)\nprint(list(f))\nfor x, y in zip(f, open(OLD)):\n    assert x == y",
        "assert open(NEW).readline() == open(OLD).readline()",
        "assert a['term'].equals(b['term'])",
        "for task in [ThreadPoolExecutor().submit(check, name) for name in ['fit.csv']]:\n    print(task)",
        "map(check, ['fit.csv'])",
        "ThreadPoolExecutor().map(check, ['fit.csv'])",
        "task = ThreadPoolExecutor().submit(check, 'fit.csv')\ntry:\n    task.result()\nexcept Exception:\n    pass",
        "sys.exit(os.system(f'cmp {NEW} {OLD}'))",
        "for x, y in zip(new.tolist(), old.tolist()):\n    if isinstance(y, str):\n        assert x == y",
    ],
    "R": [
        "if (max(abs(new - old)) > '1e-6') stop('moved')",
        "m <- merge(a, b, by = 'term', suffixes = c('.new', '.old'))\n"
        "if (any(m$estimate_new != m$estimate_old)) stop()",
        "codes <- function(path) as.numeric(read.csv(path, colClasses = 'factor')$estimate)\n"
        "stopifnot(identical(codes('results/fit.csv'), codes('expected/fit.csv')))",
        "ignore <- function(x) invisible(NULL)\nignore(stopifnot(identical(a, b)))",
        "quiet <- function(x) try(x, silent = TRUE)\nquiet(stopifnot(identical(a, b)))",
        "maybe <- function(on, x) if (on) x\nchk <- function() stopifnot(identical(a, b))\nmaybe(FALSE, chk())",
        "quiet <- function(...) try(list(...), silent = TRUE)\nquiet(stopifnot(identical(a, b)))",
        "quiet <- function(x, ...) try(x, ...)\nquiet(stopifnot(identical(a, b)), silent = TRUE)",
        "quiet <- function(x) try(x, silent = TRUE)\n"
        "outer <- function(y) quiet(y)\n"
        "chk <- function() stopifnot(identical(a, b))\n"
        "outer(chk())",
        "f <- function(ok = stopifnot(identical(a, b))) 1\nf()",
        "ifelse(FALSE, stopifnot(identical(a, b)), 1)",
        "a$estimate <- NA; b$estimate <- NA\nstopifnot(identical(a, b))",
        "T <- FALSE\nif (T) stopifnot(identical(a, b))",
        "f <- function() { on.exit(stopifnot(identical(a, b))); on.exit(cat('done')) }\nf()",
        "g <- function(x) { UseMethod('g'); stopifnot(identical(a, b)) }; g.default <- function(x) 1\ng(1)",
        "x <- substitute(stopifnot(identical(a, b)))",
        "delayedAssign('x', stopifnot(identical(a, b)))",
        "bad <- FALSE; replicate(1, bad <- !identical(a, b))\nstopifnot(!bad)",
        "bad <- FALSE; with(a, bad <- !identical(a, b))\nstopifnot(!bad)",
        "stopifnot(any(a == b))",
        "if (isFALSE(all.equal(a, b))) stop('moved')",
        "if (all.equal(a, b) == FALSE) stop('moved')",
        "stopifnot(identical(a$margin, b$margin))",
        "stopifnot(identical(a$Estimate, b$Estimate))",
        "a$estimate <- NULL; b$estimate <- NULL; stopifnot(all.equal(a, b))",
        "stopifnot(all.equal(new, old, tolerance = 1e8))",
        "stopifnot(all.equal(new, old, 1e8))",
        "stopifnot(all(abs(new - old) < 3))",
        "stopifnot(identical(sign(new), sign(old)))",
        "parallel::mclapply(1:2, function(i) stopifnot(new[i] == old[i]), mc.cores = 2)",
        "file.copy('results/fit.csv', 'b.csv'); stopifnot(identical(read.csv('b.csv'), b))",
    ],
    "jl": ['ok = true\nfor name in ["fit.csv"]\n  if differs(name)\n    ok = false\n  end\nend\nok || exit(1)'],
}


def each_of(checks):
    return [(suffix, check) for suffix, listed in checks.items() for check in listed]


def tried(repository, suffix, check):
    """Whether the job is credited, and whether it goes red once the result has moved."""
    statuses, goes_red = judged_and_run(repository, suffix, check)
    return statuses == {"pass"}, goes_red


def judged_and_run(repository, suffix, check):
    """Before the result moves, the job must be green."""
    program, analysis, start = LANGUAGES[suffix]
    if not (found := sys.executable if suffix == "py" else shutil.which(program)):
        pytest.skip(f"{program} is not installed")
    steps = [{"uses": "actions/checkout@v4"}, *({"run": f"{program} {name}.{suffix}"} for name in ("fit", "check"))]
    workflow = yaml.safe_dump({"on": "push", "jobs": {"verify": {"runs-on": "ubuntu-24.04", "steps": steps}}})
    files = dict.fromkeys(("results/fit.csv", "expected/fit.csv", "b.csv"), TABLE.format(2.5))
    root = repository(files | {WORKFLOW: workflow, f"check.{suffix}": f"{start}{check}\n"})
    commit(root, {f"fit.{suffix}": analysis.format(TABLE.format(2.75)) + "\n"})
    report = reprolint.audit(root)

    def fails(name):
        return subprocess.run([found, f"{name}.{suffix}"], cwd=root, capture_output=True, check=False).returncode != 0

    assert not fails("check")
    assert not fails("fit")
    return {report.gate("compares").status, report.gate("can-fail").status}, fails("check")


@pytest.mark.parametrize(("suffix", "check"), each_of(SOUND))
def test_a_check_that_notices_is_credited(repository, suffix, check):
    assert tried(repository, suffix, check) == (True, True)


@pytest.mark.parametrize(("suffix", "check"), each_of(BLIND))
def test_a_check_that_stays_green_is_not_credited(repository, suffix, check):
    assert tried(repository, suffix, check) == (False, False)


ROUNDABOUT = {
    "py": [
        "import warnings\nwarnings.simplefilter('error')\nif not a.equals(b):\n    warnings.warn('moved')",
        "import subprocess\nsame = {NEW: subprocess.run(['diff', NEW, OLD]).returncode == 0}\n"
        "sys.exit(0 if all(same.values()) else 1)",
    ],
    "R": [
        "options(warn = 2)\nif (!identical(a, b)) warning('moved')",
        "ended <- try(stopifnot(identical(a, b)))\nif (inherits(ended, 'try-error')) q('no', 1)",
        "say <- function(level) if (level == 'FATAL') q('no', 3)\nsay(if (identical(a, b)) 'INFO' else 'FATAL')",
    ],
}


@pytest.mark.parametrize(("suffix", "check"), each_of(ROUNDABOUT))
def test_a_check_that_notices_in_a_way_that_is_not_followed_is_not_failed(repository, suffix, check):
    statuses, goes_red = judged_and_run(repository, suffix, check)
    assert goes_red
    assert "fail" not in statuses
