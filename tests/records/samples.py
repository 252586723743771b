"""Valid records to start from: those of the catalogue's examples."""

import json

import reprolint
from reprolint.support.resources import RULES, load
from tests.support import write

BASES = load(RULES / "example-bases.yaml")
MANIFEST = BASES["claim-manifest"]["manifest.json"]


def lay(root, *bases, edits=None):
    """`edits` maps a file to pairs of old and new text."""
    files = {name: text for base in bases for name, text in BASES[base].items()}
    for name, pairs in (edits or {}).items():
        for old, new in pairs.items():
            assert old in files[name]
            files[name] = files[name].replace(old, new, 1)
    write(root, files)
    return root


def change(path, **fields):
    path.write_text(json.dumps(json.loads(path.read_text()) | fields))


def found(*paths, **options):
    return [(finding.rule, finding.pointer) for finding in reprolint.validate(*paths, **options).findings]


def messages(*paths):
    return [finding.message for finding in reprolint.validate(*paths).findings]
