"""Keeps passwords and tokens in a repository's text out of a report that will be passed around."""

import re
from functools import cache
from typing import Any, TypeVar

from msgspec.structs import replace

from reprolint.support.patterns import deferred

T = TypeVar("T")

_MASK = "***"
_PATTERNS = (
    # People paste passwords that hold `/` or `@`. A port, a revision or a digest is no password.
    r"""(://)(?!git@) (?: [^\s/@:"']*+ :(?!\d+/) [^\s"']{0,500} | [^\s/"']{1,500} ) (?=@(?!sha256:))""",
    r"""([?&][\w-]{0,30}(?:token|key|secret|pass(?:word|wd)?|pwd|sig(?:nature)?|auth|credential|jwt)=)
            [^\s&"'`<>)]+""",
    r"""((?:password|passwd|secret|token|(?:api|access|secret)[-_.]?key)
            # After a colon, a title may open a quotation of several words.
            (?:["']?\]? \s{0,9}(?:=|<-) | ["']\]?\s{0,9}: | \s{0,9}:(?!\s{0,9}["'][^\W\d_]+,?\ )) \s{0,9} ["'])
            [^\s"']+""",
    r"""((?-i:PASSWORD|SECRET|TOKEN|_KEY|_PAT)=|--password[= ]
            |Authorization["']?\ ?[:=,]\ ?["']?(?:token|Basic|Bearer)\ )
            [^\s"'${][^\s"']*""",
    # "Bearer" is also an English word, so here what follows must not look like one.
    r"""(\bBearer\ ) (?=[\w.~+/=-]{8})
            (?![^\W\d_]{1,19}(?:[-/][^\W\d_]{1,19}){0,3}\b(?![-/.]\w)|[\d/-]{1,10}\b) [^\s"']+""",
    r"""(\bcurl\b.{0,200}?\ (?:-u|--user)[ =]["']?) [^\s"']+""",
    r"""(\b(?-i:gh[pousr]_|github_pat_|glpat-|hf_(?=[A-Za-z]{30})|pypi-(?=AgE))) [\w-]{20,}""",
    r"""(/t/) (?-i:[a-z]{2})-[0-9a-f]{8}-[0-9a-f-]{27}""",
)
_SIGN = deferred(r"://|[?&]|pass|secret|token|key|pat[-_=]|bearer|basic|curl|gh._|hf_|pypi-|/t/")
"""Each pattern needs one of these, so most audits compile none."""
_TEXTS = ("message", "remedy", "subject", "reason", "name", "locked", "checksum", "runtime")


@cache
def _secrets() -> list[re.Pattern[str]]:
    return [re.compile(pattern, re.IGNORECASE | re.VERBOSE) for pattern in _PATTERNS]


def without_secrets(text: str) -> str:
    for secret in _secrets() if _SIGN.search(text.lower()) else ():
        text = secret.sub(rf"\1{_MASK}", text)
    return text


def masked(result: T) -> T:
    """A finding, layer or the like, with no secret in the fields that can quote the repository."""
    texts = {name: text for name in _TEXTS if isinstance(text := getattr(result, name, None), str)}
    changes: dict[str, Any] = {name: safe for name, text in texts.items() if (safe := without_secrets(text)) != text}
    return replace(result, **changes) if changes else result  # type: ignore[type-var]
