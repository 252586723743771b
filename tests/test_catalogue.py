import jsonschema
import pytest

from reprolint.model.rules import catalogue
from reprolint.support.resources import RULES, SCHEMAS, load
from tests.support import audit_example

FAMILIES = sorted((RULES / "catalogue").glob("*.yaml"))


@pytest.mark.parametrize("path", FAMILIES, ids=lambda path: path.stem)
def test_family_follows_the_schema(path):
    jsonschema.validate(load(path), load(SCHEMAS / "rules.schema.json"))


def test_ids_are_unique():
    assert len(catalogue()) == sum(len(load(path)["rules"]) for path in FAMILIES)


@pytest.mark.parametrize("rule", catalogue().values(), ids=lambda rule: rule.id)
def test_examples_fail_and_pass(rule, tmp_path):
    assert rule.id in {finding.rule for finding in audit_example(tmp_path / "failing", rule.failing).findings}
    assert rule.id not in {finding.rule for finding in audit_example(tmp_path / "passing", rule.passing).findings}
