"""The repository's Snakemake and Nextflow workflows."""

from reprolint.facts.pipelines import Launch, Packages, Pipeline
from reprolint.languages import NEXTFLOW, SNAKEMAKE
from reprolint.languages.pipelines import read_pipeline
from reprolint.project import Project, derived
from reprolint.project.paths import name_of

_PLATFORMS = ("linux-64", "linux-aarch64", "osx-arm64", "osx-64", "win-64")


@derived
def pipelines(project: Project) -> tuple[Pipeline, ...]:
    """One for each file that no other includes. Modules that a Nextflow workflow does not use are left out."""
    found: list[Pipeline] = []
    for system, format in (("snakemake", SNAKEMAKE), ("nextflow", NEXTFLOW)):
        paths = sorted(filter(format.matches, project.paths), key=_likeliest_first)
        included: set[str] = set()
        read: list[Pipeline] = []
        for path in paths:
            is_spare = system == "nextflow" and read and {"modules", "subworkflows"} & set(path.split("/"))
            if path in included or is_spare or ".snakemake/" in path or not project.read(path, format):
                continue
            pipeline = read_pipeline(system, Launch(path), project)
            project.consulted.update(pipeline.files)
            included |= pipeline.files
            read = [*(each for each in read if each.path not in pipeline.files), pipeline]
        found += read
    return tuple(found)


def _likeliest_first(path: str) -> tuple[bool, int]:
    return name_of(path).lower() != "snakefile" and path != "main.nf", path.count("/")


def installed_file(project: Project, system: str, packages: Packages) -> str | None:
    """Snakemake prefers a list of pins beside the environment file."""
    stem = (packages.path or "").rpartition(".")[0]
    pins = (f"{stem}.{platform}.pin.txt" for platform in _PLATFORMS if system == "snakemake")
    return next(filter(project.is_committed, pins), packages.path)
