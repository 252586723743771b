import io
import zipfile

import pypdf
import pytest


def as_odt(text):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as package:
        package.writestr("content.xml", f"<office:text><text:h>Study</text:h><text:p>{text}</text:p></office:text>")
    return data.getvalue()


def scan():
    writer = pypdf.PdfWriter()
    writer.add_blank_page(100, 100)
    writer.write(data := io.BytesIO())
    return data.getvalue()


@pytest.mark.parametrize(("name", "data"), [("README.rtf", r"{\rtf1 A}"), ("Readme.doc", "x"), ("README.pdf", scan())])
def test_a_readme_that_cannot_be_read_is_not_said_to_be_absent(audited, name, data):
    rules = {
        each.rule for each in audited({"main.do": "sysuse auto\n", name: data}, options={"policy": "dcas"}).findings
    }
    assert rules & {"dcas-no-readme", "dcas-readme-unread"} == {"dcas-readme-unread"}


def test_of_two_readmes_the_one_that_can_be_read_is_taken(audited):
    found = audited({"fit.py": "print(1)\n", "README.doc": "x", "README.odt": as_odt("Run it")}).readme
    assert (found.path, found.text) == ("README.odt", "Study\nRun it\n")


def test_a_readme_that_cannot_be_read_is_not_said_to_lack_a_licence(audited):
    report = audited({"fit.py": "print(1)\n", "README.pdf": "%PDF-1.4 damaged"})
    assert [each.message for each in report.findings if each.rule == "no-licence"] == [
        "no licence was found in a file, and README.pdf could not be read"
    ]
