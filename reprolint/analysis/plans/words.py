"""The words by which a command shows that it is not the study's run."""

from reprolint.support.patterns import deferred

_TRIALS = "smoke|quick|demo|toy|debug"

TRIAL_NAME = deferred(rf"(?i)(?<![a-z])({_TRIALS})(?![a-z])")
"""Anywhere in a script's name or a job's command."""
TRIAL_ARGUMENT = deferred(rf"(?i)(--|\b(?=\w+=))({_TRIALS})\b|\bmy_\w+\.\w+")
SIDE_USE = deferred(
    r"(?i)\b(smoke|demo|debug|test run|(quick|fast) (test|check|run|look|version)|own (data\w*|files?|inputs?))\b"
)
"""Prose about a trial, or about a use of the code for something else than the study. "Quick start" is neither."""
ANOTHER_WAY = deferred(r"^\W*(([Oo]r|[Aa]lternatively|To change)\b|OR\W*$)")
CHORE = deferred(r"(?i)\b(install|test|venv|pip|lint)\b(?!\.(?!py|sh|r\b|jl)\w)|\bclean\b(?![\w-]*(/|\.(?!sh)\w))")
"""`make clean` is one. `clean.py` cleans data, and `test.csv` holds some."""
