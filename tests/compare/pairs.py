"""Writes a baseline and a new file, and compares them."""

import filecmp
import shutil
import subprocess

import pytest

from reprolint.compare import compare_file


def differences(folder, name, write, old, new):
    """`write` takes a path and one of the two variants."""
    paths = folder / f"old-{name}", folder / f"new-{name}"
    for path, variant in zip(paths, (old, new), strict=True):
        write(path, variant)
    filecmp.clear_cache()
    assert not filecmp.cmp(*paths, shallow=False), "equal bytes are never read"
    return "\n".join(compare_file(name, *paths).differences)


def run_r(code):
    if not shutil.which("Rscript"):
        pytest.skip("R is not installed")
    subprocess.run(["Rscript", "-e", code], check=True)
