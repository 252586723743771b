import hashlib
import json
import shutil
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import reprolint
from reprolint.attempts import documents, verification
from reprolint.attempts.store import Store
from tests.attempts.lab import files_of

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=60)


def canonical(event):
    """RFC 8785, for ASCII keys and whole numbers."""
    return json.dumps(event, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()


def rechained(events):
    """As a forger would: every number and hash is made to fit."""
    lines, previous = [], None
    for seq, event in enumerate(events, 1):
        event = {key: value for key, value in event.items() if key != "hash"} | {"seq": seq, "previous": previous}
        previous = hashlib.sha256(canonical(event)).hexdigest()
        lines.append(canonical(event | {"hash": previous}) + b"\n")
    return b"".join(lines)


def leaves(value):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield from leaves(item) if item and isinstance(item, dict | list) else [(value, key)]


@pytest.fixture
def head(lab):
    lab.start()
    lab.play(["$ echo a=0 10.5", "add deviation Größer --impact minor", "add value a 10.5 Why --run 1", "finish"])
    assert rechained(lab.events()) == lab.log.read_bytes()
    return lab.report()["head"]


def fails_against(head, lab, data):
    """Through the chain and the head alone: the stored report would give most forgeries away too."""
    lab.log.write_bytes(data)
    checked = verification.verify(lab.folder, head)
    return bool(checked.faults) and (not checked.report or checked.report["outcome"].startswith("Not verified"))


@pytest.fixture
def bare(lab, head, monkeypatch):
    monkeypatch.setattr(verification, "_derived_files", lambda *_: [])
    (lab.folder / "bundle.zip").unlink()
    assert not fails_against(head, lab, lab.log.read_bytes())
    return lab.log.read_bytes()


def test_any_edit_of_a_byte_fails(lab, head, bare):
    @settings(SEEDED, max_examples=150)
    @given(st.integers(0, len(bare)), st.integers(0, 3), st.binary(max_size=3) | st.sampled_from([b" ", b"\n", b"0"]))
    def edit(place, length, new):
        data = bare[:place] + new + bare[place + length :]
        assert fails_against(head, lab, data) == (data != bare)

    edit()


def test_any_edit_of_a_field_fails_even_with_the_chain_made_again(lab, head, bare):
    @settings(SEEDED, max_examples=150)
    @given(
        st.data(), st.none() | st.booleans() | st.integers(0, 3) | st.sampled_from(["", "10", "a", "earlier", [], {}])
    )
    def edit(data, new):
        events = [json.loads(line) for line in bare.splitlines()]
        parent, key = data.draw(st.sampled_from(list(leaves(events))))
        parent[key] = new
        for forged in (rechained(events), b"".join(canonical(event) + b"\n" for event in events)):
            assert fails_against(head, lab, forged) == (forged != bare)

    edit()


def test_any_deletion_insertion_or_reordering_fails(lab, head, bare):
    events = [json.loads(line) for line in bare.splitlines()]
    new = events[-1] | {"type": "note", "data": {"text": "Added"}}
    places = st.integers(0, len(events) - 1)
    deleted = st.sets(places, min_size=1).map(lambda gone: [e for n, e in enumerate(events) if n not in gone])
    inserted = st.builds(
        lambda n, e: [*events[:n], e, *events[n:]], st.integers(0, len(events)), st.sampled_from([new, *events])
    )

    @settings(SEEDED, max_examples=120)
    @given(deleted | inserted | st.permutations(events).filter(lambda order: order != events))
    def change(changed):
        assert fails_against(head, lab, rechained(changed))
        assert fails_against(head, lab, b"".join(canonical(event) + b"\n" for event in changed))

    change()


def test_any_changed_or_missing_file_fails(lab, head):
    files = {name: data for name, data in files_of(lab.folder).items() if name.startswith(("artifacts", "report"))}
    assert len(files) == 9

    @SEEDED
    @given(st.sampled_from(sorted(files)), st.integers(0, 10**5), st.none() | st.binary(min_size=1, max_size=2))
    def change(name, place, new):
        data, place = files[name], place % (len(files[name]) + 1)
        (path := lab.folder / name).unlink()
        if new:
            path.write_bytes(data[:place] + new + data[place:])
        assert name in verification.verify(lab.folder, head).faults[0]
        path.write_bytes(data)

    change()


def test_a_forged_value_or_a_cut_log_fails_even_without_the_head(lab, head):
    events = lab.events()
    lab.log.write_bytes(rechained(events[:-1]))
    assert "its end was cut off" in lab.do("verify").out
    events[2]["data"]["values"]["a"]["value"] = events[4]["data"]["value"] = "10"
    lab.log.write_bytes(rechained(events))
    assert verification.verify_evidence(Store(lab.folder)).faults == [
        "the values of run 1 are not those that the sealed rules find in its output",
        "the value picked for a is not in the output that it cites",
    ]


def test_verify_says_what_it_shows_of_a_folder_a_bundle_and_an_unpacked_bundle(lab, head):
    bundle = shutil.copy(lab.folder / "bundle.zip", lab.home)
    shutil.unpack_archive(bundle, lab.home / "unpacked")
    for place in (lab.folder, bundle, lab.home / "unpacked"):
        done = lab.cli("attempt", "verify", place, "--head", head.upper())
        said = " ".join(done.out.split())
        assert (done.status, "the report follows from the log. It does not show when" in said) == (0, True)
        assert "rewritten" not in said
        assert lab.cli("attempt", "verify", place, "--head", "0" * 64).status == 1
    assert "rewritten as a whole" in " ".join(lab.ok("verify").out.split())
    assert lab.do("verify", "--head", head[:12]).status == 2
    assert [lab.cli("attempt", "verify", path).status for path in (lab.study, "README.md", "absent")] == [2, 2, 2]


def test_finish_gives_the_same_bytes_again(lab, head):
    before = files_of(lab.folder)
    lab.folder = shutil.copytree(lab.folder, lab.home / "copy", copy_function=shutil.copyfile)
    for name in ("bundle.zip", "report.html"):
        (lab.folder / name).unlink()
    lab.ok("finish")
    assert files_of(lab.folder) == before


@pytest.mark.filterwarnings("ignore:Duplicate name")
@pytest.mark.parametrize(
    ("name", "data", "method", "message"),
    [
        ("../escaped", b"x", 0, "no file of an attempt"),
        ("/escaped", b"x", 0, "no file of an attempt"),
        ("artifacts\\..\\..\\escaped", b"x", 0, "no file of an attempt"),
        ("LOG.jsonl", b"x", 0, "no file of an attempt"),
        ("log.jsonl", b"x", 0, "2 times"),
        ("artifacts/" + "0" * 64, b"x", 0, "which the log does not name"),
        ("artifacts/" + "0" * 64, b"x", zipfile.ZIP_BZIP2, "other than deflate"),
        ("artifacts/" + "0" * 64, 100 * 2**20, zipfile.ZIP_DEFLATED, "more than 100 times its size"),
    ],
)
def test_a_hostile_bundle_fails_and_is_not_unpacked(lab, head, name, data, method, message):
    with zipfile.ZipFile(bundle := lab.folder / "bundle.zip", "a") as archive:
        archive.writestr(name, bytes(data), method)
    before = files_of(lab.home)
    for place in (bundle, lab.folder):
        done = lab.cli("attempt", "verify", place, "--head", head)
        assert (done.status, message in " ".join(done.out.split())) == (1, True), done.out
    assert files_of(lab.home) == before


def test_a_damaged_bundle_never_gives_another_report_or_a_traceback(lab, head):
    whole, report, path = (lab.folder / "bundle.zip").read_bytes(), lab.report(), lab.home / "damaged.zip"

    @settings(SEEDED, max_examples=100)
    @given(st.integers(0, len(whole) - 1) | st.integers(len(whole) - 900, len(whole) - 1), st.integers(1, 255))
    def damage(place, bits):
        path.write_bytes(whole[:place] + bytes([whole[place] ^ bits]) + whole[place + 1 :])
        done = lab.cli("attempt", "verify", path, "--head", head, "--format", "json")
        assert done.status in (1, 2) or json.loads(done.out)["report"] == report, done.err

    damage()


def test_validate_knows_the_files_and_finds_a_broken_chain(lab, head):
    shutil.unpack_archive(lab.folder / "bundle.zip", lab.folder)
    lab.release()
    checked = reprolint.validate(lab.folder)
    assert ([file.kind for file in checked.files], checked.findings) == (
        ["bundle", "log", "release-record", "attempt"],
        (),
    )
    lab.log.write_bytes(lab.log.read_bytes().replace(b"minor", b"none"))
    assert [finding.location.line for finding in reprolint.validate(lab.log).findings] == [4]


def test_another_layout_verifies_the_pages_as_stored_and_still_catches_an_edit(lab, head, monkeypatch):
    before = files_of(lab.folder)
    assert head in (lab.folder / "report.html").read_text()
    assert "lay out" not in " ".join(lab.ok("verify").out.split())
    monkeypatch.setattr(documents, "page", lambda *_, **__: b"<p>A later release")
    assert "would lay out report.html differently" in " ".join(lab.ok("verify", "--head", head).out.split())
    for old, new in ((b"Reproduced", b"Refuted"), (head.encode(), lab.events()[-1]["previous"].encode())):
        (lab.folder / "report.html").write_bytes(before["report.html"].replace(old, new))
        assert "report.html is not the report" in lab.do("verify").out
    lab.ok("finish")
    assert files_of(lab.folder) == before
