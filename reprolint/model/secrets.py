"""Keeps passwords and tokens in a repository's text out of a report that will be passed around."""

import re
from functools import cache
from typing import Any, TypeVar

from msgspec.structs import replace

from reprolint.model.holes import HOLE
from reprolint.support.patterns import deferred

T = TypeVar("T")

_MASK = "***"
_NAME = r"""(?: (?:pass(?:word|wd|phrase)|secret|token|(?:api|access|secret|private|fred)[-_.]?key)\d?
    # It also stands for the working folder.
    | pwd(?!\W{1,9}(?:[a-z]:)?[/\\]) )"""
_SHORT_NAME = r"(?:(?<![\w/])|(?<=db_)|(?<=sql_)|(?<=user_)|(?<=wrds_))(?:pw|pass)"
"""Not that of `first_pass` or `data/pass=1`."""
_DECLARED = r"(?:\b(?:gl|glo|global|loc|local|set|setenv|(?-i:ENV|ARG))|%let)\s{1,9}"
_QUOTED = r"""(?:`|raw|[rb])? (?:"{3}|(["']))) (?: (?![\s),;])(?:(?!\2)[^\n]){1,200}(?=\2) | [^\s"']+ )"""
"""It closes the group of what stays. A quote before a comma or bracket is the end of a prompt."""
_BARE = rf"""(?![$`&%:=<>|{{-] | \*{{3}}
    | (?:true|false|none|null|read|write|str|int|\d{{1,4}}|[\w.]{{0,40}}{_NAME})(?![^\s,;)]))
    [^\s"'`,;()\[\]{{}}]++ (?![(\[])"""
"""A value that is no variable, call or keyword, and is not masked yet."""
KEYS = (
    r"""((?:key|token|secret|passw(?:or)?d)\w{0,20}\\?["']?\s{0,3}(?:=|<-|:|\(|\s)\s{0,3}\\?["'])
            (?=[\w/+-]*\d)(?=[\w/+-]*[a-z]) [a-z0-9+-]{20,200} (?=\\?["'])""",
    r"""(\b(?-i:gh[pousr]_(?=[A-Za-z0-9]{30})|AKIA(?=[A-Z0-9]{16})|hf_(?=[A-Za-z0-9]{30})
            |sk-(?=[\w-]{0,12}[A-Za-z0-9]{30})|AIza(?=[\w-]{35}))) [\w-]+""",
)
"""What is so like a key that it is also reported. They take `FLAGS`."""
FLAGS = re.IGNORECASE | re.VERBOSE
_PATTERNS = (
    # People paste passwords that hold `/` or `@`. A port, a revision or a digest is no password.
    r"""(://)(?!git@) (?: [^\s/@:"']*+ :(?!\d+/) [^\s"']{0,500} | [^\s/"']{1,500} ) (?=@(?!sha256:))""",
    r"""([?&][\w-]{0,30}(?:token|key|secret|pass(?:word|wd)?|pwd|sig(?:nature)?|auth|credential|jwt)=)
            [^\s&"'`<>)]+""",
    rf"""((?:{_NAME}|{_SHORT_NAME})
            # After a colon, a title may open a quotation of several words.
            (?:["']?\]? \s{{0,9}}(?:=>?|:=|<<?-) | ["']\]?\s{{0,9}}: | \s{{0,9}}:(?!\s{{0,9}}["'][^\W\d_]+,?\ ))
            \s{{0,9}} {_QUOTED}""",
    rf"""({_NAME} \(\s{{0,9}} {_QUOTED}""",
    rf"""((?:env|environ\.get|setdefault|symputx?)\(["']\w{{0,40}}{_NAME}["'],\s{{0,9}} {_QUOTED}""",
    rf"""((?:{_DECLARED}|--)[\w-]{{0,40}}{_NAME} \s{{1,9}} {_QUOTED}""",
    rf"""(["']) [^"'\n]{{1,200}} (?=\1\s{{0,9}}->>?\s{{0,9}}[\w.]{{0,40}}{_NAME}\b)""",
    # With no quotes: a declaration or option, Stata's options, an assignment of the shell or SAS, YAML, and INI.
    rf"""((?:{_DECLARED}|--)[\w-]{{0,40}}{_NAME} (?:\s{{0,9}}=\s{{0,9}}|\s{{1,9}})) {_BARE}""",
    rf"""(\s(?:password|passwd|pwd)\() {_BARE} (?=\))""",
    # In Stata, `[pw=weight]` gives weights.
    rf"""((?:{_NAME}|(?<!\[){_SHORT_NAME})=) {_BARE}""",
    rf"""(^[\s-]{{0,40}}[\w.-]{{0,40}}(?:{_NAME}|{_SHORT_NAME}) (?::\s{{1,9}} | \s{{1,9}}=\s{{1,9}}(?=\S{{0,200}}\d)))
            {_BARE} (?=\s{{0,40}}(?:\#|$))""",
    r"""(\b(?:sshpass\ -p\ ?|mysql\w{0,5}\ [^&;|]{0,200}?(?<=\ )-p)["']?) [^\s"'$]+""",
    *KEYS,
    # A line of a private key.
    r"""(^\s{0,40}) (?-i:(?=\S{0,69}[a-z])(?=\S{0,69}[A-Z])) (?:[a-z0-9+/]{64}|[a-z0-9+/]{70})$""",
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
_SIGN = deferred(
    r"://|[?&]|pass|pw|secret|token|key|pat[-_=]|bearer|basic|curl|mysql|gh._|hf_|pypi-|/t/|akia|aiza|sk-"
    r"|^\s*+[\w+/]{64}"
)
"""Each pattern needs one of these, so most audits compile none."""
_TEXTS = ("message", "remedy", "subject", "reason", "name", "locked", "checksum", "runtime")


@cache
def _secrets() -> list[re.Pattern[str]]:
    return [re.compile(pattern, FLAGS) for pattern in _PATTERNS]


def without_secrets(text: str) -> str:
    for secret in _secrets() if _SIGN.search(text.lower()) else ():
        text = secret.sub(rf"\1{_MASK}", text)
    return text


def masked(result: T) -> T:
    """A finding, layer or the like, with no secret and no hole in the fields that can quote the repository."""
    texts = {name: text for name in _TEXTS if isinstance(text := getattr(result, name, None), str)}
    shown = {name: without_secrets(text).replace(HOLE, "*") for name, text in texts.items()}
    changes: dict[str, Any] = {name: text for name, text in shown.items() if text != texts[name]}
    return replace(result, **changes) if changes else result  # type: ignore[type-var]
