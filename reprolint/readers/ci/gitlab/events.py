"""The kinds of pipeline that can start a job, with the variables that GitLab sets in each."""

from collections.abc import Iterator

from reprolint.facts.ci import WORKSPACE
from reprolint.model.holes import HOLE
from reprolint.readers.ci import Repository
from reprolint.readers.ci.gitlab.rules import Variables

BY_HAND = "a manual start"

STAND_INS = {
    **dict.fromkeys(("CI_COMMIT_SHA", "CI_COMMIT_SHORT_SHA"), "this-commit"),
    **dict.fromkeys(("CI_COMMIT_REF_SLUG", "CI_COMMIT_REF_NAME"), "this-branch"),
    **dict.fromkeys(("CI_PIPELINE_ID", "CI_PIPELINE_IID"), "this-run"),
}
"""For scripts and image names, where all that matters is that two uses agree. Rules must not see them."""

_OF_A_REQUEST = ("ID", "IID", "SOURCE_BRANCH_NAME", "TARGET_BRANCH_NAME", "EVENT_TYPE")
_KINDS = (
    ("push", "push", "CI_COMMIT_BRANCH"),
    ("push", "push", "CI_COMMIT_TAG"),
    ("pull_request", "merge_request_event", ""),
    ("schedule", "schedule", "CI_COMMIT_BRANCH"),
    (BY_HAND, "web", "CI_COMMIT_BRANCH"),
    ("an API call", "api", "CI_COMMIT_BRANCH"),
    ("a trigger", "trigger", "CI_COMMIT_BRANCH"),
)


def predefined(repository: Repository) -> dict[str, str]:
    path = repository.remote.path if repository.remote else "this-owner/this-repository"
    registry = f"registry.{repository.remote.host if repository.remote else 'gitlab.com'}"
    # The dependency proxy is a cache of Docker Hub.
    proxies = ("CI_DEPENDENCY_PROXY_GROUP_IMAGE_PREFIX", "CI_DEPENDENCY_PROXY_DIRECT_GROUP_IMAGE_PREFIX")
    return {
        **{"CI": "true", "GITLAB_CI": "true", "CI_PROJECT_DIR": WORKSPACE, "CI_REGISTRY": registry},
        **{"CI_PROJECT_PATH": path, "CI_REGISTRY_IMAGE": f"{registry}/{path.lower()}"},
        **{"CI_PROJECT_NAMESPACE": path.rpartition("/")[0], "CI_PROJECT_NAME": path.rpartition("/")[2]},
        **dict.fromkeys(proxies, "docker.io"),
    }


def pipelines(from_settings: bool) -> Iterator[tuple[str, Variables]]:
    for event, source, ref in _KINDS:
        known: dict[str, str | None] = {"CI": "true", "GITLAB_CI": "true", "CI_PIPELINE_SOURCE": source}
        known |= {name: HOLE if name == ref else None for name in ("CI_COMMIT_BRANCH", "CI_COMMIT_TAG")}
        known |= {f"CI_MERGE_REQUEST_{name}": None if ref else HOLE for name in _OF_A_REQUEST}
        yield event, Variables(known, from_settings)
