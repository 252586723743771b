import jsonschema
import pytest
import tomli

from reprolint import UsageError
from reprolint.support.resources import SCHEMAS, load
from tests.support import places

EVERYTHING = 'version = 1\nmin-level = "L2"\nexclude = ["b"]\nignore = ["no-remote"]\nenvironment = "Dockerfile"\n'
EVERYTHING += 'require-preflight = false\ncommand = "python fit.py"\noutputs = ["results/*"]\n'


def test_the_schema_and_the_reader_know_the_same_settings(audited):
    schema = load(SCHEMAS / "settings.schema.json")
    jsonschema.validate(tomli.loads(EVERYTHING), schema)
    assert set(tomli.loads(EVERYTHING)) == set(schema["properties"])
    assert audited({".reprolint.toml": EVERYTHING}, like=["python-l1", "python-image"]).level == "L2"


@pytest.mark.parametrize(
    "files",
    [
        {".reprolint.toml": 'min-level = "l2"\r\n'.encode("utf-16")},
        {".reprolint.toml": '[tool.reprolint]\nmin-level = "L2"\n'},
        {"pyproject.toml": '[tool.reprolint]\nmin-level = "L2"\n'},
        {"pyproject.toml": '[tool]\nreprolint.min-level = "L2"\n'},
    ],
)
def test_settings_are_found_as_people_write_them(audited, files):
    assert audited(files, like=["python-l1"]).has_errors


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('\nmin_level = "L1"', '.reprolint.toml:2: `min_level` is not a setting; did you mean "min-level"?'),
        ("min-level = 1", "must be text in quotes"),
        ('min-level = "high"', 'must be "L0", "L1", "L2" or "L3"'),
        ('exclude = "old"', "must be a list"),
        ('ignore = ["no-remotes"]', 'did you mean "no-remote"?'),
        ('ignore = ["dirty-tree"]', "cannot be waived"),
        ("version = 2", "newer reprolint"),
        ("min-level = L1", ".reprolint.toml:1 is not valid TOML"),
    ],
)
def test_an_unusable_setting_names_its_cause(audited, text, message):
    with pytest.raises(UsageError) as raised:
        audited({".reprolint.toml": text}, like=["python-l1"])
    assert message in str(raised.value)


@pytest.mark.parametrize(
    ("text", "warned"),
    [
        ('\n[tool.reprolint]\nmin-level = "L2"\n', ["pyproject.toml:2"]),
        ("[tool.reprolint]\nmin_level = 2\n", ["pyproject.toml:1"]),
        ("[tool.reprolint]\n", []),
        ('[tool.uv.sources]\nreprolint = { path = "../reprolint" }\n', []),
    ],
)
def test_settings_that_the_other_file_hides_are_warned_of_and_do_not_count(audited, text, warned):
    report = audited({".reprolint.toml": "version = 1\n", "pyproject.toml": text}, like=["python-l1"])
    assert (places(report, "settings-shadowed"), report.has_errors) == (warned, False)
