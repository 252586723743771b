"""reprolint tells how reproducible a research repository is, and no more than is true."""

import os
import sys

# `python -m reprolint` puts the current folder first on the path, where an audited yaml.py would be taken for ours.
# So this comes before every other import, even one from __future__.
if sys.argv[:1] == ["-m"] and sys.orig_argv[-len(sys.argv)].endswith("reprolint") and not sys.flags.safe_path:
    del sys.path[0]

from typing import TYPE_CHECKING

from reprolint.support.errors import UsageError
from reprolint.version import VERSION as __version__

if TYPE_CHECKING:
    from reprolint.model.report import Report
    from reprolint.records.validation import Validation

__all__ = ["UsageError", "__version__", "audit", "validate"]


def audit(
    target: str | os.PathLike[str] = ".",
    *,
    rev: str | None = None,
    staged: bool = False,
    min_level: str | None = None,
    strict: bool = False,
    locator: str | None = None,
    runs: str | os.PathLike[str] | None = None,
    base: str | None = None,
    online: bool = False,
    policy: str | os.PathLike[str] | None = None,
    cache: bool = True,
    require_preflight: bool = False,
) -> "Report":
    """Audit a folder, repository, archive or git URL, as `reprolint check` does with the flags of the same names.

    The report has `level`, `qualifiers`, `has_errors` and `to_dict()`, which gives the JSON report.
    With `base` it also has `change`, and `has_errors` counts only what the change brought.
    With a `policy` file it also has `policy`, whose `met` and `reasons` say how the target stands.
    `cache=False` is `--no-cache`: the report is the same, and the cache is neither read nor written.
    Raises UsageError when the target, an argument or a setting is unusable.
    """
    from reprolint.auditing import Request, audit_target
    from reprolint.auditing.policy import load_policy

    demands = None if policy is None else load_policy(policy)
    request = Request(
        min_level, strict, locator, runs, base, online, policy=demands, cache=cache, require_preflight=require_preflight
    )
    return audit_target(target, request, rev=rev, staged=staged)


def validate(*paths: str | os.PathLike[str], kind: str | None = None) -> "Validation":
    """Check the records in these files and folders, as `reprolint validate` does.

    The result has `findings`, `has_errors` and `to_dict()`, which gives the JSON report.
    Raises UsageError when a path does not exist or none holds a record.
    """
    from reprolint.auditing.validate import validate_paths

    return validate_paths(paths, kind)
