import json
import pickle

import jsonschema
import pytest
import yaml

import reprolint
from reprolint.auditing.policy import load_policy
from reprolint.model.rules import catalogue
from reprolint.model.terms import QUALIFIERS
from reprolint.readers import policy as reader
from reprolint.render import FORMATS
from reprolint.support.resources import SCHEMAS, load
from tests.support import CHECKOUT, commit, notebook, places

EXAMPLES = CHECKOUT / "examples"
HEAD = "version: 1\nname: Example Journal\n"
UNSEEDED = {"draw.py": "import random\nprint(random.random())\n"}


def own(test):
    return f"rules:\n- id: house-rule\n  title: A house rule\n  why: It matters.\n  remedy: Mend it.\n  {test}\n"


@pytest.fixture
def policy(tmp_path):
    def save(text, head=HEAD, encoding="utf-8"):
        path = tmp_path / "policy.yaml"
        path.write_bytes((head + text).encode(encoding))
        return path

    return save


@pytest.mark.parametrize(
    ("text", "reasons"),
    [
        ("min-level: L1", ()),
        ("min-level: L2", ("it requires L2, and the level is L1",)),
        ("refuse: [unseeded-rng, dirty-tree]", ("it does not accept unseeded randomness",)),
        ("refuse: unseeded-rng\nseverities: {unseeded-rng: note}", ("it does not accept unseeded randomness",)),
        ("severities: {unseeded-rng: error}", ("it finds 1 error (unseeded-rng)",)),
        (own("require-file: LICENSE"), ("it finds 1 error (house-rule)",)),
        (own("require-file: LICENSE") + "severities: {house-rule: warning}", ()),
        (own("require-file: LICENSE").replace("house-rule", "no-licence"), ("it finds 1 error (policy-no-licence)",)),
        (own("require-file: LICENSE").replace("house-rule", "no-licence") + "severities: {no-licence: note}", ()),
    ],
)
def test_reasons(repository, policy, text, reasons):
    report = reprolint.audit(repository(UNSEEDED), policy=policy(text))
    assert report.policy.reasons == reasons
    assert report.has_errors == bool(reasons) != report.policy.met
    jsonschema.validate(report.to_dict(), load(SCHEMAS / "report.schema.json"))


@pytest.mark.parametrize("text", ["refuse: [unseeded-rng]", "min-level: L1", own("forbid-call: random.random")])
@pytest.mark.parametrize(
    "settings",
    ['exclude = ["draw.py"]', 'ignore = ["unseeded-rng"]', 'min-level = "L0"', 'ignore = ["house-rule"]', "["],
)
def test_a_submission_cannot_waive_it(cli, repository, policy, text, settings):
    code = "import random, pandas\nrandom.random()  # reprolint: ignore[unseeded-rng, house-rule] fine\n"
    root = repository({"draw.py": code, "other.py": "print(1)\n", ".reprolint.toml": settings})
    result = cli(root, "--policy", policy(text), "--min-level", "L0", "--base", "HEAD", "--format", "json")
    report = json.loads(result.out)
    assert result.status == 1
    assert not report["policy"]["met"]
    assert any(each["severity"] == "error" and each["rule"] != "settings-unusable" for each in report["findings"])


def test_a_higher_minimum_from_elsewhere_is_not_the_policys(repository, policy):
    root, path = repository({"a.py": "print(1)\n", ".reprolint.toml": 'min-level = "L3"'}), policy("min-level: L1")
    assert not reprolint.audit(root, policy=path).has_errors
    asked = reprolint.audit(root, policy=path, min_level="L2")
    assert asked.has_errors
    assert asked.policy.met


@pytest.mark.parametrize(
    ("test", "files", "found"),
    [
        ("require-file: README*", {"Readme.txt": "Run a.py\n"}, []),
        ("require-file: README*", {"data/README.md": "Heights\n", "a.py": ""}, [None]),
        ("require-file: README*", {"README.md": " \n"}, ["README.md:None"]),
        ("require-file: ['**/codebook.*', docs/]", {"data/raw/codebook.csv": "a\n"}, []),
        ("require-file: .\\data\\", {"data/a.csv": "a\n"}, []),
        ("forbid-file: '*.dta'", {"data/A.DTA": "x", "a.dta.txt": "x"}, ["data/A.DTA:None"]),
        ("forbid-file: /.env", {"sub/.env": "x", "a.env": "x"}, []),
        ("forbid-call: os.chdir", {"a.py": "from os import chdir as go\ndef f():\n    go('x')\n"}, ["a.py:3"]),
        ("forbid-call: os.chdir", {"a.py": "from os import *\nchdir('x')\n"}, ["a.py:2"]),
        ("forbid-call: os.chdir", {"a.py": "# os.chdir('x')\nprint('os.chdir(1)')\n"}, []),
        ("forbid-call: eval", {"a.py": "model.eval()\n"}, []),
        ("forbid-call: '*.eval'", {"a.py": "model.eval()\nload().eval()\n"}, ["a.py:1", "a.py:2"]),
        ("forbid-call: [reg, tabulate]", {"a.do": "regress y x\ntab x\n"}, ["a.do:1", "a.do:2"]),
        ("forbid-package: estout", {"a.do": "regress y x\nesttab\n"}, ["a.do:2"]),
        ("forbid-call: os.*", {"a.ipynb": notebook("import os", "os.chdir('x')")}, ["a.ipynb:18"]),
        ("forbid-call: setwd()", {"a.R": "x <- 1\nbase::setwd('x')\n"}, ["a.R:2"]),
        ("forbid-call: base::setwd", {"a.Rmd": "setwd('y')\n```{r}\nsetwd('x')\n```\n"}, ["a.Rmd:3"]),
        ("forbid-call: setwd", {"a.R": "print(1)\n", "tests/test-a.R": "setwd('x')\n"}, []),
        ("forbid-call: cd", {"a.jl": 'cd("x")\n', "a.do": '* cd "y"\ncap cd "x"\n'}, ["a.do:2", "a.jl:1"]),
        ("forbid-call: cd\n  languages: [Stata]", {"a.jl": 'cd("x")\n', "a.do": 'cd "x"\n'}, ["a.do:1"]),
        ("forbid-call: cd", {"a.do": "chdir x\n"}, ["a.do:1"]),
        ("forbid-call: rm", {"a.do": "erase x.dta\ncd x\n"}, ["a.do:1"]),
        ("forbid-call: setwd", {"a.ipynb": "{"}, ["a.ipynb:None"]),
        ("forbid-package: scikit_learn", {"a.py": "import os\nimport sklearn.svm\n"}, ["a.py:2"]),
        ("forbid-package: sklearn", {"a.py": "import sklearn.svm\n"}, ["a.py:1"]),
        ("forbid-package: [xlsx, rJava]", {"a.R": "library(openxlsx)\nxlsx::read.xlsx('a')\n"}, ["a.R:2"]),
        ("forbid-package: helpers", {"a.py": "import helpers\n", "helpers.py": "x = 1\n"}, []),
    ],
)
def test_own_rules(repository, policy, test, files, found):
    assert places(reprolint.audit(repository(files), policy=policy(own(test))), "house-rule") == found


def test_a_required_file_may_be_a_link_to_one_inside(repository, policy):
    path = policy(own("require-file: README.md"))
    for target, met in (("docs/index.md", True), ("../policy.yaml", False)):
        root = repository({"docs/index.md": "Run it\n"}, links={"README.md": target})
        assert reprolint.audit(root, policy=path).policy.met is met


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("severity", ["error", "warning"])
def test_every_format_names_the_policy_and_its_rules(cli, repository, policy, format, severity):
    root, path = repository(UNSEEDED), policy(own(f"forbid-call: random.*\n  severity: {severity}"))
    commit(root)
    out = cli(root, "--policy", path, "--format", format, *(["--base", "HEAD~1"] if severity == "error" else [])).out
    assert "Example Journal" in out
    assert "house-rule" in out
    assert ("not met" in " ".join(out.split()) or '"met": false' in out) == (severity == "error")


def test_own_rules_travel_with_the_report_and_nowhere_else(cli, repository, policy):
    root, path = repository(UNSEEDED), policy(own("require-file: LICENSE"))
    assert pickle.loads(pickle.dumps(load_policy(path))) == load_policy(path)
    report = pickle.loads(pickle.dumps(reprolint.audit(root, policy=path)))
    assert report.policy.breaches[0].entry.title == "A house rule"
    assert "It matters." in cli("explain", "house-rule", "--policy", path).out
    assert "A house rule" in cli("explain", "--policy", path).out
    assert "house-rule" not in catalogue()
    assert "policy" not in reprolint.audit(root).to_dict()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_policy_as_people_type_it(policy, encoding):
    text = "Version: 1\r\nNAME: “Revue d’économie”\r\nMin_Level:\u00a0l1\r\nrefuse: Unseeded RNG\r\n"
    loaded = load_policy(policy(text, "", encoding))
    assert (loaded.name, loaded.min_level, loaded.refused) == ("Revue d’économie", "L1", ("unseeded-rng",))


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("", 1, "is empty"),
        (f"```yaml\n{HEAD}```", 1, "backticks"),
        ("name: J", 1, "lacks `version`"),
        ("name: J\nnovel: 1\nversion: 2", 3, "needs a newer reprolint"),
        (HEAD + "min-levle: L1", 3, 'did you mean "min-level"?'),
        (HEAD + "min-level: L4", 3, "it must be L0, L1, L2 or L3."),
        (HEAD + "min-level:", 3, "leaves the level empty"),
        (HEAD + "refuse:\n- dirty-tree\n- unseeded", 5, 'did you mean "unseeded-rng"?'),
        (HEAD + "refuse: dirty-tree, waived", 3, "as a list"),
        (HEAD + "refuse: [dirty-tree]\nrefuse: [waived]", 4, "gives `refuse` twice"),
        (HEAD + "severities:\n  no-remot: error", 4, 'did you mean "no-remote"?'),
        (HEAD + "severities:\n  no-remote: off", 4, "error, warning or note"),
        (HEAD + "severities:\n  below-min-level: note", 4, "cannot soften"),
        (HEAD + "severities:\n\tno-remote: error", 4, "not valid YAML"),
        (HEAD + "---\nmin-level: L1", 4, "one policy"),
        (HEAD + own("layer: code"), 4, "exactly one of"),
        (HEAD + own("forbid-call: []"), 8, "empty"),
        (HEAD + own("forbid-call: rm(list = ls())"), 8, "names alone"),
        (HEAD + own("forbid-file: *.dta"), 8, "in quotes"),
        (HEAD + own("forbid-file: a") + own("forbid-file: b").removeprefix("rules:\n"), 9, "choose another"),
    ],
)
def test_a_fault_is_one_sentence_with_its_line(cli, policy, tmp_path, text, line, words):
    result = cli(tmp_path, "--policy", policy(text, ""))
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert f"policy.yaml:{line}: " in result.err
    assert words in result.err


def test_an_absent_policy_stops_the_audit(cli, tmp_path):
    result = cli(tmp_path, "--policy", tmp_path / "absent.yaml")
    assert result.status == 2
    assert "absent.yaml does not exist" in result.err


def test_schema_and_reader_agree():
    schema = load(SCHEMAS / "policy.schema.json")
    assert tuple(schema["properties"]) == reader.KEYS
    assert tuple(schema["$defs"]["rule"]["properties"]) == reader.RULE_KEYS
    assert schema["properties"]["refuse"]["items"]["enum"] == list(QUALIFIERS)


@pytest.mark.parametrize(
    ("name", "base", "broken"),
    [
        ("deposit", [], {"readme-missing"}),
        ("pinned-packages", ["python-l1"], {"readme-missing", "unseeded-rng", "file-chosen-by-hand"}),
        ("pinned-environment", ["python-l1", "python-image"], {"readme-missing", "unseeded-rng", "saved-workspace"}),
    ],
)
def test_example_policies(repository, name, base, broken):
    path = EXAMPLES / "policies" / f"{name}.yaml"
    jsonschema.validate(yaml.safe_load(path.read_bytes()), load(SCHEMAS / "policy.schema.json"))
    root = repository({"README.md": "Run it.\n", "LICENSE": "MIT\n"}, like=base)
    assert reprolint.audit(root, policy=path).policy.reasons == ()
    commit(root, {"README.md": None, ".RData": "x", "pick.R": "x <- file.choose()\n", **UNSEEDED})
    assert {finding.rule for finding in reprolint.audit(root, policy=path).policy.breaches} >= broken
