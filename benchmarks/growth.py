"""Measures an audit at a usual size and at ten times that, along each way in which a study can be large.

Status 1 means that the processor time grew faster than the size, or that the memory passed its bound.
"""

import argparse
import json
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.processes import machine, peak_megabytes, timed
from benchmarks.scale import MOST_GROWTH, MOST_MEGABYTES, THIS_CHECKOUT, Files, write


class Language(NamedTuple):
    suffix: str
    read: str
    write: str
    define: str
    call: str


LANGUAGES = {
    "Python": Language("py", 'open("PATH")', 'open("PATH", "w")', "def NAME():\n    BODY", "NAME()"),
    "R": Language("R", 'read.csv("PATH")', 'write.csv(1, "PATH")', "NAME <- function() {\nBODY\n}", "NAME()"),
    "Julia": Language("jl", 'read("PATH")', 'write("PATH", 1)', "function NAME()\nBODY\nend", "NAME()"),
    "Stata": Language("do", 'use "PATH"', 'save "PATH"', "program NAME\nBODY\nend", "NAME"),
    "MATLAB": Language("m", "load('PATH');", "save('PATH');", "function NAME()\nBODY\nend", "NAME();"),
    "SAS": Language(
        "sas", 'data a; infile "PATH"; run;', 'data _null_; file "PATH"; run;', "%macro NAME;\nBODY\n%mend;", "%NAME;"
    ),
}


def scripts(language: Language, count: int) -> Files:
    """Each reads what the one before it wrote."""
    for number in range(count):
        lines = language.read.replace("PATH", f"d{number}.csv"), language.write.replace("PATH", f"d{number + 1}.csv")
        yield f"s{number}.{language.suffix}", "\n".join((*lines, ""))
    yield "d0.csv", "1\n"


def outputs(language: Language, count: int) -> Files:
    yield (
        f"main.{language.suffix}",
        "".join(language.write.replace("PATH", f"out/t{n}.csv") + "\n" for n in range(count)),
    )
    yield from ((f"out/t{number}.csv", "1\n") for number in range(count))


def functions(language: Language, count: int, *, is_chain: bool = False) -> Files:
    """In a chain each calls the next."""
    calls = [language.call.replace("NAME", f"step{number}") for number in range(count)]
    reads = [language.read.replace("PATH", f"d{number}.csv") for number in range(count)]
    bodies = [*calls[1:], reads[0]] if is_chain else reads
    defined = [language.define.replace("NAME", f"step{at}").replace("BODY", body) for at, body in enumerate(bodies)]
    started = calls[:1] if is_chain else calls
    # MATLAB's functions stand below its script.
    yield (
        f"main.{language.suffix}",
        "\n".join((*started, *defined, "") if language.suffix == "m" else (*defined, *started, "")),
    )


def cells(language: str, count: int) -> Files:
    code = [LANGUAGES[language].write.replace("PATH", f"t{number}.csv") for number in range(count)]
    listed = [{"cell_type": "code", "source": line, "outputs": [], "metadata": {}} for line in code]
    notebook = {"cells": listed, "metadata": {"kernelspec": {"language": language.lower()}}, "nbformat": 4}
    yield "main.ipynb", json.dumps(notebook, indent=1)


def chunks(count: int) -> Files:
    yield "main.Rmd", "".join(f'```{{r}}\nwrite.csv(1, "t{number}.csv")\n```\n\n' for number in range(count))


def lock_entries(language: str, count: int) -> Files:
    """Each needs the next, and the code loads every tenth."""
    names = [f"pack{number}" for number in range(count)]
    needs = {name: names[at + 1 : at + 2] for at, name in enumerate(names)}
    if language == "Python":
        yield "main.py", "".join(f"import {name}\n" for name in names[::10])
        lists = {name: ", ".join(f'{{ name = "{each}" }}' for each in needs[name]) for name in names}
        entry = '[[package]]\nname = "{}"\nversion = "1"\nsource = {{ registry = "x" }}\ndependencies = [{}]\n'
        yield "uv.lock", "version = 1\n" + "".join(entry.format(name, lists[name]) for name in names)
    elif language == "R":
        yield "main.R", "".join(f"library({name})\n" for name in names[::10])
        records = {name: {"Package": name, "Version": "1", "Requirements": needs[name]} for name in names}
        yield "renv.lock", json.dumps({"Packages": records}, indent=1)
    else:
        yield "main.jl", "".join(f"using {name}\n" for name in names[::10])
        entries = (f'[[deps.{name}]]\ndeps = {json.dumps(needs[name])}\nversion = "1.0.0"\n' for name in names)
        yield "Manifest.toml", 'manifest_format = "2.0"\n' + "".join(entries)


def experiments(count: int) -> Files:
    recipe = "FROM python:3.12\nCOPY requirements.txt .\nRUN pip install -r requirements.txt\n"
    for number in range(count):
        files = {"a.py": "import numpy\n", "requirements.txt": "numpy==2.1.3\n", "Dockerfile": recipe}
        yield from ((f"e{number}/{name}", text) for name, text in files.items())


def patterns(count: int) -> Files:
    for number in range(count):
        paths = f'"data/s{number}/", k, ".csv"', f'"raw/", k, "_m{number}.csv"'
        written = f'write.csv(1, paste0("out/", k, "_t{number}.csv"))\n'
        yield f"code/s{number}.R", "".join(f"read.csv(paste0({path}))\n" for path in paths) + written
        yield from ((f"data/s{number}/{each}.csv", "1") for each in range(10))


SHAPES: dict[str, tuple[Callable[[int], Files], int]] = {
    **{f"{name} scripts": (partial(scripts, each), 100) for name, each in LANGUAGES.items()},
    **{f"{name} functions": (partial(functions, each), 300) for name, each in LANGUAGES.items()},
    **{f"{name} outputs": (partial(outputs, each), 300) for name, each in LANGUAGES.items()},
    **{f"{name} calls deep": (partial(functions, each, is_chain=True), 30) for name, each in LANGUAGES.items()},
    **{f"{name} cells": (partial(cells, name), 300) for name in ("Python", "R", "Julia")},
    "R Markdown chunks": (chunks, 300),
    **{f"{name} lock entries": (partial(lock_entries, name), 300) for name in ("Python", "R", "Julia")},
    "experiments with an image each": (experiments, 50),
    "scripts with paths that are half known": (patterns, 100),
}


def measure(files: Files) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as name:
        write(root := Path(name, "study"), files)
        command = [sys.executable, "-c", THIS_CHECKOUT, "check", str(root), "--no-cache"]
        return timed(command, root.parent).cpu, peak_megabytes(command, root.parent)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="measure only the shapes whose names hold one of these")
    words, passed = parser.parse_args().words, True
    print(f"{machine()}\n\n| Study | CPU | At ten times | Growth | Memory then |\n| --- | --- | --- | --- | --- |")
    for name, (generate, size) in SHAPES.items():
        if not words or any(word in name for word in words):
            (usual, _), (large, memory) = measure(generate(size)), measure(generate(10 * size))
            print(
                f"| {size} {name} | {usual:.2f} s | {large:.2f} s | {large / usual:.1f} | {memory:.0f} MB |", flush=True
            )
            passed &= large <= MOST_GROWTH * usual and memory < MOST_MEGABYTES
    return int(not passed)


if __name__ == "__main__":
    sys.exit(main())
