import pytest

from reprolint.commands.entry import local_traces, recipe_image
from reprolint.commands.model import File
from tests.commands.tracing import lines, only, project_in, traced

STUDY = {
    "Dockerfile": """\
        ARG BASE=python:3.12
        FROM node:22 AS site
        RUN npm ci
        FROM $BASE AS study
        WORKDIR /study
        COPY requirements.txt ./
        RUN pip install -r requirements.txt
        COPY . .
        CMD ["python", "fit.py"]
        """,
    "compose.yaml": "services:\n  fit:\n    build: .\n    volumes: ['./results:/study/results']\n",
    ".devcontainer/devcontainer.json": '{"dockerComposeFile": "../compose.yaml", "service": "fit",'
    ' "workspaceFolder": "/study"}',
    "requirements.txt": "",
    "fit.py": "",
    "results/table.csv": "",
}
BUILD = "docker build -q -t study .\n"


def test_a_build_follows_the_stages_that_it_needs(tmp_path):
    trace = traced(tmp_path, "docker buildx build . --build-arg BASE=python:3.13 --tag lab/study", STUDY)
    (image,) = trace[0].images
    assert ([name.resolved for name in image.draws_on], image.tags) == (["python:3.13"], ("lab/study",))
    (install,) = image.build
    assert install.file("requirements.txt").path == "requirements.txt"
    assert install.file("fit.py") is None
    assert lines(traced(tmp_path, "docker build --target site ."))[1:] == ["npm ci"]


@pytest.mark.parametrize(
    ("script", "shared"),
    [
        (BUILD + "docker run --rm study", False),
        (BUILD + "docker run -v results:/study/results study:latest", False),
        (BUILD + 'docker run -itv "$(pwd)/results":/study/results:rw study', True),
        (BUILD + "docker tag study b; podman run --mount type=bind,src=$PWD,dst=/w -w /w b python fit.py", True),
        (BUILD + "docker run --entrypoint sh study -c 'python fit.py'", False),
        (BUILD + "id=$(docker run -d -v $PWD:/study study sleep infinity); docker exec $id python fit.py", True),
        (BUILD + "docker create --name c study; docker start -a c", False),
        ("docker compose run --rm fit", True),
        ("docker-compose -f compose.yaml up --build --exit-code-from fit", True),
        ("devcontainer up --workspace-folder .; devcontainer exec --workspace-folder . python fit.py", True),
        ("apptainer exec docker://python:3.12 python fit.py", True),
    ],
)
def test_knows_whether_outputs_leave_the_container(tmp_path, script, shared):
    fit = only(traced(tmp_path, script, STUDY), "python")
    assert [program.path for program in fit.programs] == ["fit.py"]
    assert fit.file("results/table.csv") == File("results/table.csv", None if shared else fit.container)
    assert not fit.masked
    assert not fit.container.interactive


@pytest.mark.parametrize("script", [BUILD + "docker run -d study", "docker compose up"])
def test_a_container_that_is_not_waited_for_loses_its_status(tmp_path, script):
    assert only(traced(tmp_path, script, STUDY), "python").masked


@pytest.mark.parametrize(
    ("command", "interactive"), [("bash", True), ("jupyter lab", True), ("python fit.py", False), ("sh -c ls", False)]
)
def test_a_prompt_or_an_editor_is_interactive(tmp_path, command, interactive):
    (container,) = traced(tmp_path, f"docker run -it lab/study {command}")[0].started
    assert (container.interactive, container.image.name.resolved) == (interactive, "lab/study")


def test_copies_out_of_a_container(tmp_path):
    trace = traced(tmp_path, BUILD + "docker run --name c study; docker cp c:/study/results .", STUDY)
    assert trace[-1].copied == ((File("results", only(trace, "python").container), File("results")),)


def test_a_recipe_in_a_folder_is_built_where_its_files_are(tmp_path):
    files = {"docker/Dockerfile": "FROM r-base\nCOPY . .\nRUN Rscript docker/setup.R\n", "docker/setup.R": ""}
    (step,) = recipe_image(project_in(tmp_path, files), "docker/Dockerfile").build
    assert [program.path for program in step.programs] == ["docker/setup.R"]


def test_one_entry_point_runs_the_image_that_another_builds(tmp_path):
    files = {name: STUDY[name] for name in ("Dockerfile", "fit.py")}
    files |= {"Makefile": "image:\n\t" + BUILD, "run": "#!/bin/sh\ndocker run study\n", "vendor/x.sh": "python fit.py"}
    runs = [command for trace in local_traces(project_in(tmp_path, files)) for command in trace if command.programs]
    assert [(run.location.path, run.container.image.recipe.path) for run in runs] == [("run", "Dockerfile")]


def test_a_script_is_started_from_the_folder_that_it_expects(tmp_path):
    (trace,) = local_traces(project_in(tmp_path, {"code/all.sh": "python fit.py\n", "code/fit.py": ""}))
    assert [program.path for program in only(trace, "python").programs] == ["code/fit.py"]
