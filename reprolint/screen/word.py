"""A letter as a Word file."""

import io
import re
import zipfile
from html import escape

_OFFICE = "http://schemas.openxmlformats.org"
_TYPES = (
    f'<Types xmlns="{_OFFICE}/package/2006/content-types">'
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    '<Override PartName="/word/document.xml" '
    'ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>'
)
_RELATIONSHIPS = (
    f'<Relationships xmlns="{_OFFICE}/package/2006/relationships"><Relationship Id="r1" '
    f'Type="{_OFFICE}/officeDocument/2006/relationships/officeDocument" Target="word/document.xml"/></Relationships>'
)
_TWIPS_FOR_A_SPACE = 100


def as_word(letter: bytes) -> bytes:
    """The same letter gives the same bytes."""
    body = "".join(map(_paragraph, letter.decode("utf-8-sig").splitlines()))
    document = f'<w:document xmlns:w="{_OFFICE}/wordprocessingml/2006/main"><w:body>{body}</w:body></w:document>'
    parts, data = (
        {"[Content_Types].xml": _TYPES, "_rels/.rels": _RELATIONSHIPS, "word/document.xml": document},
        io.BytesIO(),
    )
    with zipfile.ZipFile(data, "w") as package:
        for name, text in parts.items():
            package.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def _paragraph(line: str) -> str:
    indent = _TWIPS_FOR_A_SPACE * (len(line) - len(line.lstrip()))
    bold = "<w:rPr><w:b/></w:rPr>" * bool(line.isupper() or re.match(r"\d+\. ", line))
    text = escape("".join(filter(str.isprintable, line.lstrip())))
    return f'<w:p><w:pPr><w:ind w:left="{indent}"/></w:pPr><w:r>{bold}<w:t>{text}</w:t></w:r></w:p>'
