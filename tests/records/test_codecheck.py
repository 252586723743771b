import pytest

from tests.support import write

SOUND = "---\nmanifest:\n  - file: fig1.png\npaper:\n  authors:\n"
SOUND += "    - name: Example Lab\n      ORCID: 0000-0000-0000-0001\n"


@pytest.mark.parametrize(
    ("text", "status", "said"),
    [
        (SOUND, 0, "0 errors"),
        (SOUND.replace("file: fig1.png", "comment: x"), 1, "codecheck.yml:3"),
        (SOUND.replace("0001", "0002"), 1, "wrong last digit"),
        (SOUND + "report: FIXME\n", 1, "placeholder"),
        (SOUND + "report: https://example.org/1\n", 1, "fig1.png, which is not here"),
        ("manifest: [", 1, "YAML"),
        ("console: node\ntest: mocha\n", 2, "No record"),
    ],
)
def test_codecheck(cli, tmp_path, text, status, said):
    write(tmp_path, {"codecheck.yml": text})
    done = cli("validate", tmp_path)
    assert (done.status, said in " ".join((done.out + done.err).split())) == (status, True), done.out + done.err
