"""JavaScript and TypeScript. Most of it in research repositories belongs to a web page, and only the rest is code."""

from reprolint.facts.code import Program
from reprolint.languages.unanalysed import LIKE_C, lines_of_code
from reprolint.readers.text import decode
from reprolint.support.patterns import deferred

_HEAD = 65536
_FROM = r"""(?:require\(|from |import )\s*["'`]"""
_WORKS_ALONE = deferred(
    rf"""(?m)^(?:const|let|var|import|\}})[^\n]{{0,200}}?{_FROM}(?:node:)?(?:fs|readline|child_process|worker_threads)\b"""
    r"|\A#!.*\b(?:node|deno|bun|tsx)\b|\bprocess\.(?:argv|stdin)\b|\b(?:Deno\.(?:read|write|args)|Bun\.(?:file|write))"
    # Google Earth Engine.
    r"|\bee\.(?:Image|ImageCollection|FeatureCollection)\("
)
_PRINTS = deferred(r"(?m)^console\.(?:log|table)\(")
_IN_A_PAGE = deferred(r"\b(?:document|window|d3|jsPsych|psychoJS|Shiny|chrome|navigator)\.\w|\$\(|</\w+>")
_LIBRARY = deferred(r"\bdefine\.amd\b|\btypeof (?:exports|module|define|window)\b|sourceMappingURL|__webpack_|@license")
_FOR_THE_WEB = deferred(
    _FROM + r"(?:node:)?(?:express|koa|fastify|socket\.io|ws|electron|react|vue|svelte|next|astro|vite|webpack|rollup"
    r"""|esbuild|gulp|terser|postcss|eslint|mocha|chai|vitest|test|@playwright/test|@actions/\w+)["'`/]|\.createServer\("""
)
_RELATIVE = deferred(_FROM + r"""(\.\.?/[^"'`\n]+)""")


def is_script(start: bytes) -> bool:
    """Whether its first bytes show a program that runs outside a browser, and neither serves nor builds a page."""
    text = decode(start[:_HEAD])
    is_alone = _WORKS_ALONE.search(text) or (_PRINTS.search(text) and not _IN_A_PAGE.search(text))
    return bool(is_alone) and not _LIBRARY.search(text) and not _FOR_THE_WEB.search(text)


def modules_in(text: str) -> list[str]:
    """The files that it imports, as written."""
    return _RELATIVE.findall(text)


def read(path: str, data: bytes) -> tuple[Program, ...]:
    text = decode(data)
    if _LIBRARY.search(text[:_HEAD]) or _FOR_THE_WEB.search(text[:_HEAD]) or "\0" in text:
        return ()
    language = "typescript" if path.lower().endswith("ts") else "javascript"
    return (Program(path, language, size=lines_of_code(text, LIKE_C), analysed=False),)
