"""Decides which chunks run, from their own options and from those set for the whole document."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from reprolint.facts.code import Snippet, Use
from reprolint.interpreter.events import Mark
from reprolint.interpreter.values import TRUE, Scalar, Text
from reprolint.languages import r
from reprolint.languages.literate.chunks import Chunk
from reprolint.languages.literate.options import Options, truth, unquoted
from reprolint.languages.outline import Outline, use_of

_USES: dict[bool | None, Use] = {True: "required", False: "unevaluated", None: "conditional"}
_AT_RUN_TIME = "NA"
_RUN_BY = {"child": "knit_child", "file": "source"}
"""Options that name files to run, and the R function that does the same."""
_READ_LINES = re.compile(r"(?:readLines|(?:xfun::)?read_utf8)(?=\()")


def snippets_of(chunks: Sequence[Chunk], defaults: Options) -> Iterator[tuple[str, Snippet]]:
    """Each chunk's engine and code, in the order in which they run."""
    labelled = {unquoted(chunk.options["label"]): chunk for chunk in chunks if "label" in chunk.options}
    for chunk in chunks:
        options = defaults | chunk.options
        use, caught = _use(chunk, options), truth(options.get("error", "")) is True
        for code in _code_in_options(chunk):
            yield "r", Snippet(code, lines=(chunk.line,), use=use, caught=caught)
        for source in (*(labelled[label] for label in chunk.references if label in labelled), chunk):
            snippet = Snippet("\n".join(source.lines), source.line + 1, use=use, caught=caught)
            if snippet.text.strip():
                yield chunk.engine, snippet
            if chunk.engine == "r" and use != "unevaluated" and "opts_chunk" in snippet.text:
                defaults = defaults | _set_in_code(snippet)


def _use(chunk: Chunk, options: Options) -> Use:
    if truth(options.get("exercise", "")):
        return "unevaluated"
    use = _USES[truth(options.get("eval", "TRUE"))]
    return "conditional" if chunk.quoted and use == "required" else use


def _code_in_options(chunk: Chunk) -> Iterator[str]:
    for key, expression in chunk.options.items():
        if key == "child" or (key == "file" and chunk.engine == "r"):
            yield f"{_RUN_BY[key]}({expression})"
        elif key == "code" and chunk.engine == "r":
            yield _READ_LINES.sub("source", expression)
        elif re.search(r"\w::\w+\(", expression) and expression[0] not in "\"'":
            yield expression


def _set_in_code(snippet: Snippet) -> Options:
    options: Options = {}
    for event in Outline.of(r.read_snippets("", [replace(snippet, use="required")]), r.SEMANTICS).events:
        for key, value in event.arguments.named if type(event) is Mark and event.mark == "chunk-options" else ():
            is_fixed = type(value) in (Scalar, Text) and not value.sources and use_of(event) == "required"
            options[key] = str(value == TRUE) if is_fixed else _AT_RUN_TIME
    return options
