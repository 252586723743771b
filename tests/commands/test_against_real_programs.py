"""What the tracer says of a script is what bash, sh and make do with it."""

import os
import re
import subprocess

import pytest

from reprolint.commands.paths import CHECKOUT
from tests.commands.tracing import traced
from tests.support import needs

STUB = """#!/bin/sh
name=${0##*/}
line=$name
for word; do line="$line|$word"; done
printf '%s\\n' "$line" >> "$LOG"
[ "$name" != "$FAILING" ]
"""
STUBS = ("p1", "p2", "p3", "p4")
FILES = {
    "lib.sh": 'helper() { p3 "$@"; }\nNAME=lib\n',
    "loose.sh": "p1\np2\n",
    "strict.sh": "set -e\np1\np2\n",
    "tools/where.sh": 'cd "$(dirname "$0")/.."\np1 "$PWD" "$#" "$2"\n',
    "data/a.csv": "",
    "data/b.csv": "",
}

PORTABLE = [
    "a=x; export out=run_${a}`echo y`/t; p1 $out",
    "a=x; b=y; out=$a/$b/t.csv; p1 $out",
    "a=x; b=y; export LIBS=$a:$b/src; N=${a}-$b.$a p1 $LIBS 'u/$a/$b'",
    "p1; p2",
    "p1 && p2; p3",
    "p1 && p2",
    "p1 || p2; p3",
    "p1 || true",
    "p1 || :\np2 || exit 1\np3",
    "p1 || exit; p2",
    "p1 || { p2; exit 1; }; p3",
    "p1 || (p2; exit 1); p3",
    "p1 || (p2 && false)",
    "p1 && p2 || p3",
    "p1 && p2 > /dev/null || exit 3; p3",
    "p1 | p2; p3",
    "p1 | p2 | p3 > /dev/null && p4",
    "p1 2>&1 | p2",
    "set +e; p1; set -e; p2; p3",
    "p1; exit 0",
    "p1; exit $?",
    "set +e; p1; status=$?; p2; exit $status",
    "p1 || status=$?; p2; exit ${status:-0}",
    'fail=0; p1 || fail=1; p2 || fail=1; p3; [ "$fail" -eq 0 ]',
    "fail=0; p1 || fail=1; p2",
    "n=0; for f in a b; do p1 $f || n=$((n + 1)); done; if [ $n -gt 0 ]; then exit 1; fi",
    'bad=""; p1 || bad="$bad one"; test -z "$bad"',
    "ok=true; p1 || ok=false; $ok",
    "ok=true; p1 || ok=false; if ! $ok; then exit 1; fi",
    "set +e; p1; if [ $? -ne 0 ]; then exit 1; fi; p2",
    "set +e; p1; echo done; if [ $? -ne 0 ]; then exit 1; fi",
    "set +e; p1; case $? in 0) p2;; *) exit 1;; esac",
    "if p1; then echo same; else exit 1; fi; p2",
    "if ! p1; then echo differs; exit 1; fi; p2",
    "if ! p1; then echo differs; fi; p2",
    "(p1; p2); p3",
    "(p1; p2) || exit 1; p3",
    "{ p1; p2; } > /dev/null; p3",
    "{ p1 && p2; }; p3",
    "f() { p1; p2; }; f; p3",
    "f() { p1; p2; }; f || exit 1; p3",
    "f() { p1 && p2; }; f; p3",
    "f() { p1 || return 1; p2; }; f || exit 1; p3",
    "f() { p2; p1 || return 0; }; f",
    'die() { echo "$1"; exit 1; }; p1 || die no; p2',
    "p1 & wait; p2",
    "x=$(p1); p2",
    "x=$(p1; p2); p3",
    "export x=$(p1); p2",
    'echo "$(p1)" `p2`; p3',
    "for f in a b; do p1 $f || continue; p2 $f; done",
    "trap 'exit 0' EXIT; p1",
    "trap 'echo bye' EXIT; p1; p2",
    "exec p1; p2",
    "eval 'p1 && p2'",
    "sh loose.sh; p3",
    "sh strict.sh",
    "sh -e loose.sh",
    "sh -c 'p1; p2' && sh -ec 'p3; p4'",
    ". ./lib.sh; helper $NAME; p1",
    "sh <<EOF\np1\np2\nEOF\np3",
    "cat <<EOF | p1 || exit 1\ntext\nEOF\np2",
    "env A=1 timeout 5 p1; nice -n 1 p2",
    "p1 \\\n  one \\\n  && p2 two # note",
    "a='x y'; p1 $a \"$a\" '$a' \\$a x\"$a\"z '' pre$a",
    'unset u; e=; p1 ${u:-d} "${e:-d}" "${e-d}" ${e:+x} ${w:=set} $w',
    "f=dir/name.tar.gz; p1 ${f%.*} ${f%%.*} ${f#*/} ${f##*.} ${#f} $(basename $f .gz) $(dirname $f)",
    'set -- a "b c"; p1 "$@" $# "$*"; shift; p2 "$1" "$2"',
    'set -- -n 3 x; while [ $# -gt 0 ]; do case $1 in -n) n=$2; shift 2;; *) p1 "$1" $n; shift;; esac; done',
    "for f in data/*.csv; do p1 $f; done; p2 data/* 'data/*' none/*",
    'cd data; p1 "$(pwd)" *.csv; (cd ..); p2 $PWD',
    "sh tools/where.sh a b",
    'sh -c "cd $PWD/data && p1 \\$PWD"',
    "x=1; if [ $x = 2 ]; then p1; elif [ $x = 1 ]; then p2; else p3; fi",
    "for f in a; do if true; then p1; fi done",
    "if [ -f lib.sh ]; then p1; fi",
]
BASH = [
    "set -o pipefail; p1 | p2; p3",
    "set -euo pipefail; p1 | p2 || exit 1",
    "p1 | p2; exit ${PIPESTATUS[0]}",
    "shopt -s inherit_errexit; x=$(p1; p2); p3",
    "f() { local x=$(p1); p2; }; f",
    "trap 'exit 1' ERR; p1; p2",
    "n=0; p1 || ((n += 1)); if ((n > 0)); then exit 1; fi",
    "n=0; p1 || ((n++)); p2",
    "bad=(); p1 || bad+=(one); if [[ ${#bad[@]} -gt 0 ]]; then exit 1; fi",
    "p1 <(p2) > /dev/null; wait",
    'a=(x "y z"); a+=(w); p1 "${a[@]}" ${a[1]} ${#a[@]} f{1,2} {1..3}',
    "v=a-b-c; p1 ${v/-/_} ${v//-/_} ${v:2:1}; [[ $v == a* && -n $v ]] && p2",
    "function f { local v=in; p1 $v; }; v=out; f; p2 $v",
    "pushd data > /dev/null; p1 $PWD; popd > /dev/null; p2 $PWD",
    "bash <<< 'p1; p2'",
]
MAKEFILES = [
    ("", "all: b\n\tp1\n\t-p2\n\t@p3; p4\nb:\n\t@-p2 b\n"),
    ("-i", "all:\n\tp1\n"),
    ("-n", "all:\n\tp1\n"),
    ("-k -j 1 two one", "one:\n\tp1\ntwo: ; p2\n"),
    ("", ".IGNORE: b\na: b\n\tp1\nb:\n\tp2\n"),
    ("", ".ONESHELL:\nall:\n\tx=1\n\tp1 $$x\n\t@p2\n"),
    ("", ".ONESHELL:\n.SHELLFLAGS = -ec\nall:\n\tp1\n\tp2\n"),
    ("", "SHELL := /usr/bin/env bash\n.SHELLFLAGS := -o pipefail -c\nall:\n\tp1 | p2\n"),
    ("", "all:\n\tp1 | p2\n\tfor f in a b; do \\\n\t  p3 $$f || exit 1; \\\n\tdone\n"),
    ("V=given", "V = own\nW ?= $(V) # note\nW += more\nX := $(W)\nall:\n\tp1 $(X) ${V} $(NONE) $(CURDIR)\n"),
    (
        "",
        "S = $(wildcard data/*.csv)\n"
        "all: $(S:data/%.csv=out/%.txt)\nout/%.txt: data/%.csv lib.sh\n\tp1 $@ $< $^ $* $(@D)\n",
    ),
    ("", "all: a.out b.out\na.out b.out: %.out: data/%.csv | dir\n\tp1 $< $@\ndir:\n\tp2\n"),
    ("", "all: data/a.out\n%.out: %.mid\n\tp1 $<\n%.mid: %.csv\n\tp2 $<\n"),
    (
        "",
        "A = 1\nifeq ($(A),2)\nB = x\nelse ifdef A\nB = y\nelse\nB = z\nendif\n"
        "all:\nifneq '$(B)' ''\n\tp1 $(B)\nendif\n\tp2\n",
    ),
    ("", "define run\np1 $(1)\np2 $(2)\nendef\nall:\n\t@$(call run,a,b)\n"),
    ("", "define rule\n$(1):\n\tp1 $$@\nendef\nall: a b\n$(foreach t,a b,$(eval $(call rule,$(t))))\n"),
    ("V=1", "all:\n\t$(MAKE) b\n\t-$(MAKE) c\nb:\n\tp1 $(V)\nc:\n\tp2\n"),
    ("", ".DEFAULT_GOAL := b\nexport E = seen\na:\n\tp1\nb: T = own\nb: c\n\tp2 $$E $(T)\nc:\n\tp3 $(T)\n"),
    ("", "all:\n\tp1 $(addprefix x,$(notdir $(basename a/b.c))) $(if $(N),y,n) $(filter-out a,a b) $(shell echo hi)\n"),
    ("", "all::\n\tp1\nall::\n\tp2\n"),
    ("", "all: a b\n\trm $^\na b:\n\tp1\n\ttouch a b\n"),
    ("", "all: a b\n\trm $^\na b &:\n\tp1\n\ttouch a b\n"),
    ("", "all: a b\n\trm $^\na b:\n\tp1\n\ttouch $@\n"),
    ("", ".PHONY: a b\nall: a b\na b:\n\tp1\n"),
    ("", "all: data/a.x data/a.y data/b.x\n\trm data/*.[xy]\n%.x %.y: %.csv\n\tp1 $<\n\ttouch $*.x $*.y\n"),
    ("-B", "lib.sh:\n\tp1\n"),
    ("", ".PHONY: data\ndata:\n\tp1\n"),
    ("", "lib.sh: FORCE\n\tp1\nFORCE:\n"),
    ("", "lib.sh:\n\tp1\n"),
    ("-C data -f ../Makefile", "-include absent.mk\nall: a.csv\n\tp1 $(wildcard *.csv)\n"),
]


def really(root, command, failing=""):
    """(whether it succeeded, the stubs that it called)."""
    log = root.parent / "log"
    log.write_text("")
    path = f"{root.parent / 'stubs'}{os.pathsep}{os.environ['PATH']}"
    ended = subprocess.run(command, cwd=root, env={"PATH": path, "LOG": log, "FAILING": failing}, capture_output=True)
    return ended.returncode == 0, log.read_text().replace(str(root), CHECKOUT).splitlines()


def assert_agrees(tmp_path, shell, script, files):
    root = tmp_path.resolve() / "study"
    (tmp_path / "stubs").mkdir(exist_ok=True)
    for name in STUBS:
        (tmp_path / "stubs" / name).write_text(STUB)
        (tmp_path / "stubs" / name).chmod(0o755)
    trace = traced(root, script, files, shell)
    stubs = [command for command in trace if command.name in STUBS]
    command = [*shell, "-c", script]
    assert [c.words for c in trace if c.unfollowed] == []
    called = really(root, command)[1]
    certain = ["|".join(c.words) for c in stubs if not c.skippable]
    assert sorted(re.sub(r"/dev/fd/\d+", "/dev/fd/63", line) for line in called) == sorted(certain)
    for name in {line.partition("|")[0] for line in called}:
        is_masked = all(c.masked for c in stubs if c.name == name)
        assert (name, is_masked) == (name, really(root, command, name)[0])


@needs("bash", "dash")
@pytest.mark.parametrize("shell", [("dash",), ("dash", "-e"), ("bash", "-e")], ids=" ".join)
@pytest.mark.parametrize("script", PORTABLE)
def test_portable_script(tmp_path, shell, script):
    assert_agrees(tmp_path, shell, script, FILES)


@needs("bash")
@pytest.mark.parametrize("shell", [("bash",), ("bash", "-e")], ids=" ".join)
@pytest.mark.parametrize("script", BASH)
def test_bash_script(tmp_path, shell, script):
    assert_agrees(tmp_path, shell, script, FILES)


@needs("make", "bash")
@pytest.mark.parametrize(("arguments", "makefile"), MAKEFILES)
def test_makefile(tmp_path, arguments, makefile):
    assert_agrees(tmp_path, ("bash",), f"make {arguments}", {**FILES, "Makefile": makefile})
