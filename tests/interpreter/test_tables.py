import pytest

from reprolint.interpreter.actions import ACTIONS
from reprolint.interpreter.table import table_for
from reprolint.support.resources import RULES

LANGUAGES = sorted(path.name for path in (RULES / "languages").iterdir() if path.is_dir())


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_table_names_only_its_streams_and_known_actions(language):
    table = table_for(language)
    rows = [row for _, row in table.every_row()]
    assert {row.does for row in rows} <= ACTIONS.keys()
    streams = {stream for row in rows for stream in (row["stream"], *(row["streams"] or ())) if stream}
    assert streams <= table.facts.get("streams", {}).keys()
