import pytest

from reprolint.facts.environments import Copy, Run, Variable, Workdir
from reprolint.readers.environments import DOCKERFILE
from reprolint.readers.environments.dockerfile import parse
from reprolint.readers.environments.dockerfile_syntax import statements
from reprolint.support.errors import LimitError, MalformedError

SAMPLES = [
    '# syntax=docker/dockerfile:1\nfrom a AS b\n\n  run x \\  \n  # note \\\n\n  && y # kept\nCMD ["a", "b c"]\n',
    "# escape=`\nFROM a\nRUN dir c:\\ `\n  && b\nWORKDIR c:\\\nCOPY a b\n",
    "\n# escape=`\nFROM a\nRUN a `\nRUN b \\\n c\n",
    "FROM a\nRUN <<A cat >x && <<-'B' cat\nFROM no\nA\n\tRUN no\n\tB\nCOPY <<EOF /x\nEOF\nUSER z\n",
    "FROM a\nRUN echo '<<NO' \"a <<NO\" $((1<<2))\nRUN cat <<<word\nUSER z\n",
    "FROM --platform=$P a\nRUN --mount=target=/c \\\n --network=none make\nCOPY --from=0 --link a b\nRUN x \\",
]


def steps(text, kind):
    return [step for step in parse("Dockerfile", text, {}).stages[-1].instructions if isinstance(step, kind)]


@pytest.mark.parametrize("text", SAMPLES)
def test_agrees_with_dockers_parser(text):
    dockerfile = pytest.importorskip("dockerfile")
    theirs = dockerfile.parse_string(text)
    ours = list(statements(text))
    assert [(s.keyword, s.line, len(s.flags)) for s in ours] == [
        (c.cmd.upper(), c.start_line, len(c.flags)) for c in theirs
    ]
    for our, their in zip(ours, theirs, strict=True):
        if our.keyword in ("RUN", "CMD"):
            assert (our.exec_form or (our.text,)) == their.value
            assert [body.name for body in our.heredocs] == [body.name for body in their.heredocs]


@pytest.mark.parametrize(
    ("text", "arguments", "image"),
    [
        ('ARG V="3.12"\nARG B=python:$V\nFROM ${B}-slim', {}, "python:3.12-slim"),
        ("ARG V=3.12\nFROM python:$V", {"V": "3.9"}, "python:3.9"),
        ("FROM python:${V:-3.11}", {"V": "3.9"}, "python:3.11"),
        ("ARG V=\nFROM python:${V:-a}${V-b}${V:+c}${V+d}", {}, "python:ad"),
        ("ARG V=v3.12.8\nARG W=${V#v}\nFROM python:${W%.*}-${W%%.*}-${W//./_}", {}, "python:3.12-3-3_12_8"),
        ("ARG V\nFROM python:$V", {}, None),
        ("FROM a\nARG V=1\nFROM python:$V", {}, None),
    ],
)
def test_substitutes_arguments_in_from(text, arguments, image):
    assert parse("Dockerfile", text, arguments).stages[-1].image.resolved == image


def test_a_stage_sees_a_global_argument_only_once_declared():
    text = "ARG D=/work\nFROM a\nWORKDIR /x/$D\nARG D\nENV A=$D B='$D' C=\"a b\"\nENV OLD one two\nWORKDIR $A"
    assert [step.path for step in steps(text, Workdir)] == ["/x/${D}", "/work"]
    assert [step.value for step in steps(text, Variable)] == ["/work", "/work", "$D", "a b", "one two"]


def test_tells_stages_from_images():
    text = "FROM a AS One\nFROM one\nCOPY --from=ONE x y\nCOPY --from=0 x y\nCOPY --from=b:1 x y\n"
    text += "RUN --mount=from=c,target=/c --mount=type=bind,source=l,target=/l x\n"
    stage = parse("Dockerfile", text, {}).stages[1]
    assert (stage.parent, stage.image, stage.mounted_images[0].resolved) == (0, None, "c")
    assert [(c.stage, c.image and c.image.resolved) for c in steps(text, Copy)] == [(0, None), (0, None), (None, "b:1")]
    assert steps(text, Run)[0].binds == (("l", "/l"),)


def test_commands_keep_their_lines_and_quoted_text_is_joined():
    (run,) = steps("FROM a\nRUN R -e 'a; \\\n  b' \\\n# note\n && last\n", Run)
    assert "'a;   b'" in run.script
    assert run.location.line + run.script[: run.script.index("last")].count("\n") == 5


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("", 1),
        ("RUN a\n", 1),
        ("FROM a\nRUN a\n && b\n", 3),
        ("FROM a\nRUN <<E\nx\n", 2),
        ("FROM\n", 1),
        ("FROM a\nCOPY a\n", 2),
    ],
)
def test_says_where_it_cannot_be_built(text, line):
    with pytest.raises(MalformedError) as raised:
        parse("Dockerfile", text, {})
    assert raised.value.line == line


def test_bounds_variables_that_double():
    with pytest.raises(LimitError):
        parse("Dockerfile", "FROM a\nENV A=xx\n" + "ENV A=$A$A\n" * 60, {})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_reads_files_saved_on_windows(encoding):
    text = "FROM a\nRUN b \\\n c\n"
    assert DOCKERFILE.read("Dockerfile", text.replace("\n", "\r\n").encode(encoding)) == parse("Dockerfile", text, {})


def test_leaves_files_that_are_only_about_a_dockerfile():
    assert DOCKERFILE.read("Dockerfile.dockerignore", b"data/\n") is None
