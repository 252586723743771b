import textwrap

import pytest

from reprolint.model.holes import HOLE
from reprolint.readers.ci import Repository
from reprolint.readers.ci.github.expressions import Open, holds, substitute
from reprolint.readers.ci.github.workflow import read_jobs
from reprolint.readers.yaml_tree import read_yaml

CONTEXT = {"github": Open(event_name="push"), "matrix": {"r": "4.4", "list": ["a", "b"]}}


def jobs_of(job, on="push", files=None):
    texts = {
        "w.yml": f"on: {on}\njobs:\n  a:\n{textwrap.indent(textwrap.dedent(job).strip(), '    ')}",
        **(files or {}),
    }
    return list(read_jobs("w.yml", lambda path: read_yaml(texts[path]) if path in texts else None, Repository()))


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("github.event_name == 'PUSH'", True),
        ("${{ !cancelled() && matrix.r != '4.4' }}", False),
        ("github.actor == 'x' && false", False),
        ("github.actor == 'x' || always()", True),
        ("github.actor == 'x'", None),
        ("matrix.absent", False),
        ("contains(fromJSON('[\"push\"]'), github.event_name)", True),
        ("${{ false }} && ${{ false }}", True),
        ("((", None),
    ],
)
def test_conditions(condition, expected):
    assert holds(condition, CONTEXT) is expected


def test_substitution():
    text = "${{ matrix.list[1] }} ${{ matrix.absent || 'x' }} ${{ format('r{0}', matrix.r) }} ${{ secrets.KEY }}"
    assert substitute(text, CONTEXT) == f"b x r4.4 {HOLE}"


def test_matrix_legs_are_named_as_github_names_them():
    [job] = jobs_of("""
        strategy:
          matrix:
            os: [linux, mac]
            config: [{r: release, cran: x}, {r: devel}]
            exclude: [{os: mac, config: {r: devel}}]
            include: [{os: linux, extra: 1}, {os: bsd}]
        steps: [{run: make}]
    """)
    assert set(job.display_names) == {"a (linux, release, x)", "a (linux, devel)", "a (mac, release, x)", "a (bsd)"}


def test_legs_that_run_other_commands_are_separate_jobs():
    jobs = jobs_of("name: Fit ${{ matrix.m }}\nstrategy: {matrix: {m: [x, y]}}\nsteps:\n  - run: make ${{ matrix.m }}")
    assert [(job.steps[0].script, set(job.display_names)) for job in jobs] == [
        ("make x", {"Fit x", "Fit y"}),
        ("make y", {"Fit x", "Fit y"}),
    ]


@pytest.mark.parametrize(
    ("keys", "shell"),
    [
        ("", ("bash", "-e")),
        ("container: debian", ("sh", "-e")),
        ("defaults: {run: {shell: bash}}", ("bash", "-e", "-o", "pipefail")),
        ("defaults: {run: {shell: 'bash -l {0}'}}", ("bash", "-l")),
        ("runs-on: windows-latest", ("sh",)),
    ],
)
def test_shells_have_their_real_flags(keys, shell):
    assert jobs_of(f"{keys}\nsteps: [{{run: make}}]")[0].steps[0].shell == shell


@pytest.mark.parametrize(
    ("on", "automatic"),
    [
        ("[workflow_dispatch, push]", True),
        ("{schedule: []}", True),
        ("release", False),
        ("{push: {branches-ignore: ['**']}}", False),
    ],
)
def test_triggers(on, automatic):
    assert [job.is_automatic for job in jobs_of("steps: [{run: make}]", on)] == [automatic]


def test_an_action_that_uses_itself_is_not_followed():
    files = {"loop/action.yml": "runs: {using: composite, steps: [{uses: ./loop}]}"}
    [step] = jobs_of("steps: [{uses: ./loop}]", files=files)[0].steps
    assert "uses itself" in step.unfollowed.reason


@pytest.mark.parametrize(
    "job", ["steps: 3", "steps: [[], null, {run: {a: b}}]", "strategy: {matrix: [1]}", "uses: [a]", "container: []"]
)
def test_any_shape_is_read_without_commands(job):
    assert [step for each in jobs_of(job) for step in each.steps if not step.unfollowed] == []
