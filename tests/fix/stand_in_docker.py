"""`docker build` and `docker run` with no engine: the image's /opt and /study are folders under IMAGE_ROOT.

Docker's own parser reads the recipe, and its commands really run. An empty Python stands for the base image.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import venv
from importlib.util import find_spec
from pathlib import Path
from string import Template

import dockerfile

ROOT = Path(os.environ["IMAGE_ROOT"])


def inside(text):
    return re.sub(r"(?<![\w/])/(opt|study)\b", lambda match: f"{ROOT}{match[0]}", text)


def empty_python(folder):
    """It borrows our pip, since installing one takes most of a test's time."""
    venv.create(folder, symlinks=True)
    pip = folder / "bin" / "pip"
    runner = Path(find_spec("pip").origin).with_name("__pip-runner__.py")
    pip.write_text(f'#!/bin/sh\nexec "{folder}/bin/python" "{runner}" "$@"\n')
    pip.chmod(0o755)


def build(arguments):
    variables, folder = dict(os.environ), ROOT
    for step in dockerfile.parse_file(arguments.file):
        verb, words = step.cmd.upper(), list(map(inside, step.value))
        if verb == "FROM" and words[0].startswith("python"):
            empty_python(ROOT / "base")
            variables["PATH"] = f"{ROOT}/base/bin:{variables['PATH']}"
        elif verb == "WORKDIR":
            (folder := Path(words[0])).mkdir(parents=True, exist_ok=True)
        elif verb == "ENV":
            pairs = (word.split("=", 1) for word in inside(step.original).split()[1:])
            variables |= {name: Template(value).substitute(variables) for name, value in pairs}
        elif verb == "COPY":
            (target := folder / words[-1]).mkdir(parents=True, exist_ok=True)
            subprocess.run(["cp", "-R", *words[:-1], target], cwd=arguments.words[0], check=True)
        elif verb == "RUN":
            subprocess.run(["sh", "-c", words[0]], cwd=folder, env=variables, check=True)
    (ROOT / "variables.json").write_text(json.dumps(variables))
    return 0


def run(arguments):
    if arguments.mount:
        folder = dict(field.split("=") for field in arguments.mount.split(","))["src"]
    else:
        host, mounted = arguments.volume.split(":")
        shutil.rmtree(inside(mounted))
        Path(inside(mounted)).symlink_to(host)
        folder = inside(arguments.workdir)
    variables = json.loads((ROOT / "variables.json").read_text())
    return subprocess.run(arguments.words[1:], cwd=folder, env=variables).returncode


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    for option in ("--tag", "--volume", "--workdir", "--file"):
        parser.add_argument(option, default="Dockerfile")
    for option in ["--mount", "--name", "--env", "--cap-drop", "--security-opt", "--entrypoint", "--network", "--user"]:
        parser.add_argument(option)
    for flag in ("--rm", "--init", "--no-prune"):
        parser.add_argument(flag, action="store_true")
    parser.add_argument("words", nargs=argparse.REMAINDER)
    sys.exit({"build": build, "run": run}.get(sys.argv[1], lambda _: 0)(parser.parse_args(sys.argv[2:])))
