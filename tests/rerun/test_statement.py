from tests.support import commit


def test_a_statement_cites_a_run_of_its_own_commit(cli, repository, tmp_path):
    root, record = repository({"fit.py": "open('n.txt', 'w').write('2')\n", "n.txt": "2"}), tmp_path / "run.json"
    cli("rerun", root, "--no-sandbox", "--output", record)
    text = cli("statement", root, "--rerun", record).out
    assert "reproduced 1 of 1 committed output (it ran with no sandbox" in text
    assert "places it at L1" in text
    commit(root, {"n.txt": "3"})
    assert "another commit" in cli("statement", root, "--rerun", record).err
    assert "is not what" in cli("statement", root, "--rerun", root / "n.txt").err
