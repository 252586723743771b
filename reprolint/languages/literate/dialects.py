"""Rarer kinds of document, rewritten line for line into the chunks that knitr reads."""

import re

_PLAIN_FENCE = re.compile(r"^(`{3,})(python|julia)\b[ ,;]*(.*)", re.MULTILINE)
_HTML_BEGIN = re.compile(r"^[ \t]*<!--[ \t]*begin\.rcode(.*)", re.MULTILINE)
_HTML_END = re.compile(r"^[ \t]*end\.rcode[ \t]*-->.*", re.MULTILINE)
_HTML_INLINE = re.compile(r"<!--[ \t]*rinline(.{1,2000}?)-->")
_TEX_CHUNK = re.compile(r"^[ \t]*%+ *begin\.rcode(.*)\n((?:[ \t]*%.*\n)*?)[ \t]*%+ *end\.rcode.*", re.MULTILINE)
_TEX_PREFIX = re.compile(r"^[ \t]*%+", re.MULTILINE)
_ORG_MARK = re.compile(r"^[ \t]*#\+(?:begin_src +(?:jupyter-)?([\w-]+)(.*)|end_src.*)", re.MULTILINE | re.IGNORECASE)
_ORG_RUNS = re.compile(r":(?:results|session|tangle|file|var|exports +(?:results|both|none))\b")
_ORG_DEFAULTS = re.compile(r"^[ \t]*(?:#\+property: +|:)header-args.*", re.MULTILINE | re.IGNORECASE)
_ORG_IS_OFF = re.compile(r":eval +(?:no|never)(?![\w-])")


def woven_as_markdown(text: str) -> str:
    """Pweave and Weave.jl run a block that names its language without braces."""
    return _PLAIN_FENCE.sub(lambda found: f"{found[1]}{{{found[2]} {found[3].replace('=false', '=FALSE')}}}", text)


def html_as_noweb(text: str) -> str:
    """The same chunks on the same lines, with the marks of Sweave."""
    return _HTML_INLINE.sub(r"\\Sexpr{\1}", _HTML_END.sub("@", _HTML_BEGIN.sub(r"<<\1>>=", text)))


def tex_as_noweb(text: str) -> str:
    return _TEX_CHUNK.sub(lambda found: f"<<{found[1]}>>=\n{_TEX_PREFIX.sub('', found[2])}@", text)


def org_as_markdown(text: str) -> str:
    """A block with no word on how to run it is taken to be only shown, as in a README."""
    defaults = " ".join(_ORG_DEFAULTS.findall(text))

    def fence(found: re.Match[str]) -> str:
        options = f"{defaults} {found[2]}"
        runs = found[1] and _ORG_RUNS.search(options) and not _ORG_IS_OFF.search(options)
        return f"```{{{found[1].lower()}}}" if runs else "```"

    return _ORG_MARK.sub(fence, text)


REWRITERS = {
    "pmd": woven_as_markdown,
    "jmd": woven_as_markdown,
    "rhtml": html_as_noweb,
    "rtex": tex_as_noweb,
    "org": org_as_markdown,
}
