"""The script that `fix` writes into a repository: the modules of `core`, joined."""

import ast
from collections import defaultdict
from importlib.resources import files

_MODULES = ("tolerance", "judge", "stamps", "lines", "delimited", "trees", "files", "folders", "summary", "command")
"""Each after those that it imports."""

_HEAD = '''"""Compares regenerated outputs with a baseline, letting numbers differ within a tolerance.

    python3 THIS_FILE [--relative 1e-6] [--absolute 0] [--ignore PATTERN] BASELINE NEW

This is `reprolint compare` for text, tables and JSON, as one file that needs only Python, so that a CI job can run it.
reprolint knows a copy by its contents: set the options on the command line, and leave the file as it is.
"""

from __future__ import annotations
'''
_FOOT = 'if __name__ == "__main__":\n    sys.exit(main())\n'


def script() -> str:
    modules: set[str] = set()
    names: dict[str, set[str]] = defaultdict(set)
    bodies = []
    for module in _MODULES:
        source = (files("reprolint.compare.core") / f"{module}.py").read_text(encoding="utf-8")
        tree = ast.parse(source)
        imports = [node for node in tree.body if isinstance(node, ast.Import | ast.ImportFrom)]
        for node in imports:
            if isinstance(node, ast.Import):
                modules.update(alias.name for alias in node.names)
            elif node.module and not node.module.startswith(("reprolint", "__future__")):
                names[node.module].update(alias.name for alias in node.names)
        body = "\n".join(source.split("\n")[imports[-1].end_lineno :]).strip()
        bodies.append(f"# ---- {ast.get_docstring(tree)}\n\n\n{body}")
    lines = [f"import {module}" for module in sorted(modules)]
    lines += [f"from {module} import {', '.join(sorted(names[module]))}" for module in sorted(names)]
    return "\n\n\n".join([_HEAD + "\n" + "\n".join(lines), *bodies, _FOOT])
