import pytest

from reprolint.readers.environments import COMPOSE, DEVCONTAINER
from reprolint.support.errors import MalformedError

COMPOSE_FILE = b"""\
services:
  base:
    image: lab/fit:${TAG:-1.0}
    build: {context: .., dockerfile: docker/Dockerfile, target: run, args: [A=1, B]}
    volumes:
      - ${PWD}:/work:ro
      - cache:/cache
      - /work/.venv
      - {type: bind, source: ./data, target: /data}
  fit:
    extends: base
    image: ${IMAGE}
    command: sh -c 'echo $$HOME'
    environment: {SEED: 010}
"""

DEVCONTAINER_FILE = b"""\
// for the editor
{
\t"name": "a // b", /* two
\tlines */
\t"build": {"dockerfile": "Dockerfile", "context": "..",},
\t"postCreateCommand": {"one": "uv sync", "two": ["echo", "a b"]},
\t"mounts": ["source=cache,target=/cache,type=volume",],
}
"""


def test_compose_builds_volumes_and_defaults():
    base, fit = COMPOSE.read("docker/compose.yaml", COMPOSE_FILE)
    assert (base.image.resolved, base.image.location.line) == ("lab/fit:1.0", 3)
    assert (base.recipe, base.target, base.build_arguments) == ("../docker/Dockerfile", "run", (("A", "1"),))
    assert [(v.source, v.target, v.location.line) for v in base.volumes] == [
        (".", "/work", 6),
        (None, "/cache", 7),
        (None, "/work/.venv", 8),
        ("./data", "/data", 9),
    ]
    assert (fit.volumes, fit.image.resolved) == (base.volumes, None)
    assert (fit.command, fit.variables) == (("sh", "-c", "echo $HOME"), (("SEED", "010"),))


def test_another_file_named_compose_is_left_alone():
    assert COMPOSE.read("compose.yaml", b"defaults: [model, data]\nmodel: {depth: 3}\n") is None


def test_a_service_that_extends_itself_is_malformed():
    with pytest.raises(MalformedError, match="extends itself"):
        COMPOSE.read("compose.yaml", b"services:\n  a: {extends: b}\n  b: {extends: a}\n")


def test_devcontainer_with_comments_keeps_its_lines():
    (service,) = DEVCONTAINER.read(".devcontainer/devcontainer.json", DEVCONTAINER_FILE)
    assert (service.name, service.recipe, service.context, service.location.line) == ("a // b", "Dockerfile", "..", 5)
    assert [(run.script, run.location.line) for run in service.setup] == [("uv sync", 6), ("echo 'a b'", 6)]
    assert [(volume.source, volume.target) for volume in service.volumes] == [("..", service.workdir), (None, "/cache")]


def test_a_broken_devcontainer_is_reported_at_its_line():
    with pytest.raises(MalformedError) as raised:
        DEVCONTAINER.read(".devcontainer.json", b'/* a\nb */ {\n"image" "x"}')
    assert raised.value.line == 3
