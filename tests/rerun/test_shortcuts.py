"""Studies whose drivers skip a step where its result is there. The committed results come of 1, and the data say 2."""

import subprocess

import pytest

from tests.rerun.test_outcomes import statuses
from tests.support import commit, needs

STEP = "open('fit.txt', 'w').write(open('d.txt').read())\n"
UNSEEN = "import json\nopen(json.loads(bytes.fromhex('226669742e74787422')), 'w').write(open('d.txt').read())\n"
TABLE = "open('t.txt', 'w').write(open('fit.txt').read())\n"
STUDY = {"step.py": STEP, "table.py": TABLE, "d.txt": "2", "fit.txt": "1", "t.txt": "1"}
GUARDS = [
    "[ -f fit.txt ] || python step.py",
    "if [ ! -e fit.txt ]; then python step.py; fi",
    "test -s fit.txt || python step.py",
    "[[ -s fit.txt && -f d.txt ]] || python step.py",
    "if [ -f fit.txt ]; then echo cached; else python step.py; fi",
    "if [ d.txt -nt fit.txt ]; then python step.py; fi",
    'once() { [ -f "$1" ] && return 0; python "$2"; }\nonce fit.txt step.py',
    "for name in fit; do [ -f $name.txt ] && continue; python step.py; done",
    "for end in $(echo x | tr x t); do [ -f fi$end.txt ] || python step.py; done",
]
SIM = '#include <stdio.h>\nint main(void) { printf("%d", N); return 0; }\n'


def driven(lines, **more):
    return STUDY | {"run.sh": f"set -e\n{lines}\npython table.py\n"} | more


@pytest.mark.parametrize(("guard", "step"), [(GUARDS[0], STEP), *((each, UNSEEN) for each in GUARDS)])
def test_a_step_that_a_shell_script_would_skip_is_run(rerun, repository, guard, step):
    record = rerun(repository(driven(guard) | {"step.py": step}))
    assert statuses(record) == {"fit.txt": "differs", "t.txt": "differs"}


def test_a_sound_study_that_skips_is_reproduced(rerun, repository):
    record = rerun(repository(driven(GUARDS[0]) | {"d.txt": "1"}))
    assert (record["outcome"], statuses(record)) == ("reproduced", {"fit.txt": "same", "t.txt": "same"})


@pytest.mark.parametrize("mark", ["touch .done", "date > .done"])
def test_a_mark_of_a_finished_step_is_deleted_and_not_compared(rerun, repository, mark):
    files = driven(f"if [ ! -f .done ]; then python step.py; {mark}; fi") | {".done": ""}
    assert statuses(rerun(repository(files))) == {"fit.txt": "differs", "t.txt": "differs"}


def test_a_folder_that_is_filled_where_it_is_absent(rerun, repository):
    files = driven("[ -d parts ] || { mkdir parts; cut -c1 d.txt > parts/a.txt; }\ncat parts/a.txt > fit.txt")
    record = rerun(repository(files | {"parts/a.txt": "1\n", "parts/.gitkeep": "", "step.py": None}))
    assert statuses(record) == {"fit.txt": "differs", "parts/a.txt": "differs", "t.txt": "differs"}


def test_a_sweep_that_skips_the_folders_of_finished_runs(rerun, repository):
    loop = "while read n; do [ -d runs/$n ] && continue; mkdir -p runs/$n; sort d.txt > runs/$n/x; done < names.txt"
    files = {"run.sh": f"{loop}\ncat runs/*/x > t.txt\n", "names.txt": "a\n", "d.txt": "2\n"}
    record = rerun(repository(files | {"runs/a/x": "1\n", "t.txt": "1\n"}))
    assert statuses(record) == {"runs/a/x": "differs", "t.txt": "differs"}


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        (
            "done = open('fit.txt').read() if os.path.exists('fit.txt') else ''\n"
            "if not done:\n    open('fit.txt', 'a').write(open('d.txt').read())",
            "differs",
        ),
        (
            "done = open('fit.txt').read() if os.path.exists('fit.txt') else ''\n"
            "open('fit.txt', 'w').write(done or open('d.txt').read())",
            "differs",
        ),
        (
            "if not os.path.exists('fit.txt'):\n    raise SystemExit('Get it first')\n"
            "text = open('fit.txt').read()\nopen('fit.txt', 'w').write(text.strip())",
            "same",
        ),
        (
            "if os.path.exists('fit.txt'):\n    text = open('fit.txt').read()\n    open('fit.txt', 'w').write(text)",
            "same",
        ),
    ],
)
def test_results_that_code_resumes_from_are_made_again_and_an_edited_input_is_not(rerun, repository, code, expected):
    record = rerun(repository(STUDY | {"step.py": f"import os\n{code}\n{TABLE}", "table.py": None}))
    assert statuses(record) == {"fit.txt": expected, "t.txt": expected}


def test_so_are_those_that_the_committed_file_shows_to_be_complete(rerun, repository):
    code = """
        import json, os
        scores = json.load(open("scores.json")) if os.path.exists("scores.json") else {}
        if "a" not in scores:
            scores["a"] = 2
            json.dump(scores, open("scores.json", "w"))
    """
    assert statuses(rerun(repository({"fit.py": code, "scores.json": '{"a": 1}'}))) == {"scores.json": "differs"}


@pytest.mark.parametrize(("now", "status"), [("1", "same"), ("2", "differs")])
def test_an_edited_input_does_not_keep_a_resumed_table_beside_it(rerun, repository, now, status):
    code = """
        import os
        if not os.path.exists("d.txt"):
            raise SystemExit("Get it first")
        text = open("d.txt").read().strip()
        open("d.txt", "w").write(text)
        done = open("fit.txt").read() if os.path.exists("fit.txt") else ""
        open("fit.txt", "w").write(done or text)
    """
    assert statuses(rerun(repository({"fit.py": code, "d.txt": now, "fit.txt": "1"})))["fit.txt"] == status


def test_every_round_of_a_long_loop_is_run(rerun, repository):
    files = {f"{folder}/{number}.txt": "1\n" for number in range(100) for folder in ("in", "out")}
    files["run.sh"] = "for f in in/*.txt; do o=out/$(basename $f); [ -f $o ] || sort $f > $o; done\n"
    assert list(statuses(rerun(repository(files))).values()) == ["same"] * 100


def test_a_run_that_is_too_long_to_follow_is_said_to_be(rerun, repository):
    record = rerun(repository(driven(":\n" * 4100 + GUARDS[0])), "--command", "bash run.sh")
    assert any("too long to follow" in note for note in record["notes"])


def test_a_test_within_another_is_found(rerun, repository):
    files = driven("if [ ! -f fit.txt ]; then\n[ -f d.txt ] || cut -c1 raw.txt > d.txt\npython step.py\nfi")
    assert set(statuses(rerun(repository(files | {"d.txt": "1", "raw.txt": "2"}))).values()) == {"differs"}


def test_a_script_that_code_starts_is_looked_into(rerun, repository):
    files = driven(GUARDS[0], **{"main.py": "import subprocess\nsubprocess.run(['bash', 'run.sh'], check=True)\n"})
    assert rerun(repository(files), "--command", "python main.py")["outcome"] == "differs"


@pytest.mark.parametrize(
    "line",
    [
        "[ -f d.txt ] || { echo 'Get the data first' >&2; exit 1; }",
        "[ -f d.txt ] || curl -o d.txt https://example.org/d.txt",
        "[ -s d.txt ] || python fetch.py",
        "[ -f d.txt ] || { wget https://example.org/d.zip; unzip d.zip; }",
        "[ -f d.txt ] || sort private.txt > d.txt",
        "if [ -f d.txt ]; then python step.py; else ./make-up-data; fi",
    ],
)
def test_an_input_that_a_script_asks_for_stays(rerun, repository, line):
    fetch = "from urllib.request import urlopen\nopen('d.txt', 'wb').write(urlopen('https://example.org/d').read())"
    files = driven(f"{line}\npython step.py") | {"d.txt": "1"} | ({"fetch.py": fetch} if "fetch" in line else {})
    assert rerun(repository(files))["outcome"] == "reproduced"


@pytest.mark.parametrize(
    ("line", "helper"),
    [
        ("[ -d in ] || install -d in", None),
        ("[ -d in ] || python helper.py", "import os\nos.makedirs('in')"),
        ("[ -d in ] || python helper.py", "import zipfile\nzipfile.ZipFile('in.zip').extractall()"),
        ("[ -d in ] || python -m zipfile -e in.zip .", None),
        ('[ -e in ] || ln -s "$SCRATCH/in" in', None),
        ('[ -d in ] || rsync -a "$SHARE/in/" in/', None),
        ("[ -s in/d.txt ] || git lfs pull", None),
        ("[ -f in/d.txt ] || dvc pull", None),
        ("[ -f in/d.txt ] || . ./paths.sh", None),
        ("[ -f in/d.txt ] || { tput bold; echo No data; }", None),
        ("make in/d.txt", "raise SystemExit('Ask for the data')"),
    ],
)
def test_a_step_that_computes_nothing_does_not_make_what_is_asked_about(cli, repository, line, helper):
    files = driven(f"{line}\npython step.py") | {"step.py": STEP.replace("d.txt", "in/d.txt"), "in/d.txt": "1"}
    files |= {"paths.sh": "export IN=elsewhere\n", "in.zip": "?", "Makefile": "in/d.txt:\n\tpython helper.py\n"}
    files |= {"helper.py": helper} if helper else {}
    done = cli("rerun", repository(files), "--command", "bash run.sh", "--dry-run")
    assert done.out.endswith("compares  fit.txt and t.txt\n")


@pytest.mark.parametrize(
    "guard",
    [
        "if not os.path.exists('d.txt'):\n    sys.exit('Ask for the data')",
        "assert os.path.isfile('d.txt')",
        "missing = [name for name in ['d.txt'] if not os.path.exists(name)]\nif missing:\n    sys.exit(str(missing))",
    ],
)
def test_a_script_that_only_demands_a_file_does_not_make_it(rerun, repository, guard):
    files = driven("[ -f d.txt ] || python guard.py\npython step.py") | {"guard.py": f"import os, sys\n{guard}\n"}
    record = rerun(repository(files | {"d.txt": "1"}))
    assert (record["outcome"], statuses(record)) == ("reproduced", {"fit.txt": "same", "t.txt": "same"})


@pytest.mark.parametrize("helper", ["import simlib\nsimlib.go()", "import os\nos.system('simulate')"])
def test_a_step_that_checks_what_was_made_for_it_is_no_guard(cli, repository, helper):
    files = driven(GUARDS[0]) | {
        "step.py": "import os, helper\nassert os.path.exists('fit.txt')\n",
        "helper.py": helper,
    }
    assert cli("rerun", repository(files), "--dry-run").out.endswith("compares  fit.txt and t.txt\n")


@pytest.mark.parametrize(("asked", "path"), [("-d data", "data/d.txt"), ("-f in/raw.txt", "in/raw.txt")])
def test_raw_data_are_not_deleted_on_a_guess(rerun, repository, asked, path):
    files = driven(f"[ {asked} ] || lab-export wave1\npython step.py") | {"step.py": STEP.replace("d.txt", path)}
    assert statuses(rerun(repository(files | {path: "1"}))) == {path: "not-run", "fit.txt": "same", "t.txt": "same"}


def test_notes_in_a_folder_of_results_are_not_missed(rerun, repository):
    files = driven("[ -d parts ] || { mkdir parts; cut -c1 d.txt > parts/a.txt; }") | {"step.py": None}
    record = rerun(repository(files | {"parts/a.txt": "2\n", "parts/NOTES.txt": "Slow"}))
    assert statuses(record) == {"parts/a.txt": "same", "t.txt": "same"}


@pytest.mark.parametrize(("path", "maker"), [("coded.txt", "sort d.txt >"), ("settings.txt", "cp d.txt")])
def test_a_draft_that_a_person_has_edited_stays_if_it_is_no_output(rerun, repository, path, maker):
    files = {"run.sh": f"[ -f {path} ] || {maker} {path}\nsort {path} > t.txt\n", "d.txt": "2\n"}
    record = rerun(repository(files | {path: "1\n", "t.txt": "1\n"}), "--outputs", "t.txt")
    assert statuses(record) == {"t.txt": "same"}
    assert f"it began with the committed {path}, which may hold results of an earlier run" in record["notes"]


@pytest.mark.parametrize(
    ("path", "value"), [("coded.json", "''"), ("places.json", "urlopen('https://example.org/a').read().decode()")]
)
def test_a_table_of_codes_or_of_downloads_is_not_begun_again(cli, repository, path, value):
    code = f"""
        import json, os
        from urllib.request import urlopen
        known = json.load(open("{path}")) if os.path.exists("{path}") else {{}}
        if "a" not in known:
            known["a"] = {value}
        json.dump(known, open("{path}", "w"))
        open("t.txt", "w").write(known["a"])
    """
    done = cli("rerun", repository({"fit.py": code, path: '{"a": "1"}', "t.txt": "1"}), "--dry-run")
    assert done.out.endswith("compares  t.txt\n")


def test_a_result_that_cannot_be_made_again_is_named_and_not_counted(rerun, repository):
    record = rerun(repository(driven(GUARDS[0]) | {"d.txt": None}))
    assert statuses(record) == {"fit.txt": "not-run", "t.txt": "same"}
    assert "it began with the committed fit.txt, which may hold results of an earlier run" in record["notes"]


def test_naming_the_outputs_keeps_no_saved_step_and_laying_it_in_does(rerun, repository):
    root = repository(driven(GUARDS[0]))
    assert statuses(rerun(root, "--outputs", "t.txt")) == {"t.txt": "differs"}
    for confinement in ([], ["--no-sandbox"]):
        record = rerun(root, "--data", f"{root / 'fit.txt'}:fit.txt", *confinement)
        assert statuses(record) == {"fit.txt": "not-run", "t.txt": "same"}


@needs("make")
@pytest.mark.parametrize("recipe", ["python step.py", 'awk \'{ printf $$1 > ("fi" "t.txt") }\' d.txt'])
def test_a_target_that_looks_up_to_date_is_made_again(rerun, repository, recipe):
    makefile = f"t.txt: fit.txt\n\tpython table.py\nfit.txt: d.txt\n\t{recipe}\n"
    record = rerun(repository(STUDY | {"step.py": UNSEEN, "Makefile": makefile}))
    assert statuses(record) == {"fit.txt": "differs", "t.txt": "differs"}


@needs("make")
def test_a_target_that_is_named_like_a_folder_is_run(rerun, repository):
    files = {"Makefile": "out: d.txt\n\tpython step.py\n", "step.py": STEP.replace("fit", "out/fit"), "d.txt": "1"}
    assert statuses(rerun(repository(files | {"out/fit.txt": "1"}))) == {"out/fit.txt": "same"}


def compiled(repository, files, build, now):
    """With what `build` makes of a program that prints 1, and a source that prints `now`."""
    root = repository(files | {"sim.c": "#define N 1\n" + SIM, "t.txt": "1"})
    subprocess.run(build, shell=True, cwd=root, check=True)
    commit(root, {"sim.c": f"#define N {now}\n{SIM}"})
    return root


@needs("make", "cc")
@pytest.mark.parametrize(("now", "status"), [(1, "same"), (2, "differs")])
@pytest.mark.parametrize(
    "files",
    [
        {"Makefile": "t.txt: sim\n\t./sim > $@\nsim: sim.c\n\t$(CC) -o $@ $<\n"},
        {"Makefile": "t.txt: sim\n\t./sim > $@\nsim: sim.o\n\t$(CC) -o $@ $^\n"},
        {"Makefile": "t.txt: sim\n\t./sim > $@\n"},
        {"run.sh": "[ -x sim ] || cc -o sim sim.c\n./sim > t.txt\n"},
        {"run.sh": "cc -o sim sim.c\n./sim > t.txt\n"},
        {"run.py": "import os\nif not os.path.exists('sim'): os.system('cc sim.c -osim')\nos.system('./sim > t.txt')"},
    ],
)
def test_a_committed_program_is_built_again_and_is_no_result(rerun, repository, files, now, status):
    root = compiled(repository, files, "cc -g -c sim.c && cc -o sim sim.o", now)
    assert statuses(rerun(root)) == {"t.txt": status}


@needs("cc")
def test_a_program_that_nothing_builds_is_named(rerun, repository):
    record = rerun(compiled(repository, {"run.sh": "./sim > t.txt\n"}, "cc -o sim sim.c", 2))
    assert "it ran the committed program sim, which it did not build" in record["notes"]


@pytest.mark.parametrize(
    ("files", "outcome"),
    [
        ({"run.sh": "cp saved/t.txt t.txt\n"}, "nothing-compared"),
        (
            {"run.py": "import shutil\nshutil.copy('saved/t.txt', 'u.txt')\nshutil.move('u.txt', 't.txt')\n"},
            "nothing-compared",
        ),
        ({"run.sh": "sort d.txt > saved/t.txt\ncp saved/t.txt t.txt\n"}, "reproduced"),
    ],
)
def test_a_copy_of_a_committed_file_is_not_made_again(rerun, repository, files, outcome):
    assert rerun(repository(files | {"d.txt": "1\n", "saved/t.txt": "1\n", "t.txt": "1\n"}))["outcome"] == outcome


def test_a_fit_that_a_switch_keeps_from_being_made_is_named(cli, repository):
    code = f"REFIT = False\nif REFIT:\n    open('fit.txt', 'w').write(open('d.txt').read())\n{TABLE}"
    done = cli("rerun", repository(STUDY | {"step.py": code, "table.py": None}))
    assert "began with the committed fit.txt" in " ".join(done.out.lower().split())


def test_a_skipped_step_may_make_the_folder_that_it_waits_for(rerun, repository):
    code = """
        import os
        if not os.path.exists("fits"):
            os.mkdir("fits")
            open("fits/a", "w").write(open("d.txt").read())
    """
    assert statuses(rerun(repository({"fit.py": code, "d.txt": "2", "fits/a": "1"}))) == {"fits/a": "differs"}


def test_a_doubt_about_a_skipped_step_does_not_keep_its_result(rerun, repository):
    code = """
        import os
        if not os.path.exists("fit.txt"):
            open("fit.txt", "w").write(open(os.path.join(os.getenv("NO_ROOT"), "d.txt")).read())
    """
    assert (
        rerun(repository({"fit.py": code + f"    {TABLE}", "d.txt": "2", "fit.txt": "1", "t.txt": "1"}))["outcome"]
        == "failed"
    )
