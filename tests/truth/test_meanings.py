"""Short programs, each on one point of its language, against what they write when they run.

They stand in meanings/, parted by lines of dashes. In each, `use(x)` writes the file `x.out`.
"""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from reprolint.interpreter.events import Write
from reprolint.interpreter.files import may_fit
from tests.interpreter.running import study_of

LANGUAGES = {
    "python": ("fit.py", [sys.executable], "def use(x): open(str(x) + '.out', 'w').close()\n"),
    "r": ("fit.R", ["Rscript"], "use <- function(x) writeLines('a', paste0(x, '.out'))\n"),
    "julia": ("fit.jl", ["julia"], 'use(x) = write(string(x, ".out"), "a")\n'),
    "matlab": ("fit.m", ["octave", "--quiet"], "use = @(x) fclose(fopen([x '.out'], 'w'));\n"),
}
PROGRAMS = [
    pytest.param(language, program, id=f"{language}-{at}")
    for language in LANGUAGES
    for at, program in enumerate((Path(__file__).parent / f"meanings/{language}.txt").read_text().split("\n----\n"))
]


@pytest.mark.parametrize(("language", "program"), PROGRAMS)
def test_what_is_said_to_be_written_is_what_was_written(tmp_path, monkeypatch, language, program):
    name, command, opening = LANGUAGES[language]
    if not (found := shutil.which(command[0])):
        pytest.skip(f"{command[0]} is not installed")
    monkeypatch.setenv("OCTAVE_HOME", str(Path(found).parent.parent))
    (step,) = study_of(tmp_path, {name: f"{opening}{program}\n"}).run
    subprocess.run([*command, name], cwd=tmp_path, stdin=subprocess.DEVNULL, capture_output=True, check=True)
    written = [path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.out")]
    writes = [each for each in step.events if type(each) is Write and each.path.written.endswith(".out")]
    said = [(each.path.inside or each.path.written, each.always) for each in writes if not each.under("other-settings")]
    assert written
    assert [path for path, always in said if always and not any(may_fit(real, path) for real in written)] == []
    assert [real for real in written if not any(may_fit(real, path) for path, _ in said)] == []
    assert [stop.rule for stop in step.stops if stop.is_sure] == []
