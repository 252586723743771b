"""A study with two commits, and a checker who types commands at it."""

import json
import shlex
from datetime import UTC, datetime, timedelta
from pathlib import Path

from tests.support import commit, git


def claim(name, published=10, kind="absolute", value=1, **more):
    tolerance = {"type": kind, "value": value, "reason": "It is rounded."}
    rule = {"pattern": rf"\b{name}=(\S+)"}
    return {"id": name, "published": published, "source": "Table 1", "extract": rule, "tolerance": tolerance} | more


def days_ago(days):
    return str(datetime.now(UTC).date() - timedelta(days))


def files_of(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class Lab:
    def __init__(self, home, cli):
        self.home, self.cli, self.study = home, cli, home / "study"
        self.days_ago = 50
        """When its events are logged."""
        self.study.mkdir()
        git(self.study, "init", "-q", "-b", "main")
        self.earlier = commit(self.study, {"fit.sh": "echo a=10\n", "committed.json": '{"a": 10}\n', "data.csv": "1\n"})
        self.primary = commit(self.study, {"README.md": "A study\n"})
        self.folder = home / "attempts" / "first"

    def plan(self, *claims, title="Seedlings", **more):
        plan = {
            "plan_version": 1,
            "paper": {"title": title},
            "code": {"commit": self.primary, "earlier_commit": self.earlier},
            "rerun_rule": {"most_runs": 1},
            "claims": list(claims or [claim("a")]),
        } | more
        (path := self.home / "plan.json").write_text(json.dumps({key: each for key, each in plan.items() if each}))
        return path

    def start(self, *claims, name="first", flags=(), **more):
        self.folder = self.home / "attempts" / name
        return self.ok("start", "--plan", self.plan(*claims, **more), *flags)

    def do(self, action, *words):
        return self.cli("attempt", action, self.folder, *words)

    def ok(self, action, *words):
        done = self.do(action, *words)
        assert done.status == 0, done.out + done.err
        return done

    def shell(self, line, *flags):
        return self.do("run", *flags, "--", "sh", "-c", line)

    def play(self, steps):
        """Each step is `git ...`, `late NAME`, a line of shell after `$`, or the words of an action."""
        for step in steps:
            first, *rest = shlex.split(step)
            if first == "git":
                git(self.study, *rest)
            elif first == "late":
                self.ok("add", "claim", self.plan(claim(rest[0], headline=bool(rest[1:]))))
            elif first == "$":
                assert self.shell(step[2:]).status in (0, 1)
            else:
                self.ok(first, *rest)

    def report(self):
        return json.loads(self.do("verify", "--format", "json").out)["report"]

    def finished(self, name="first", value=10, **more):
        self.start(name=name, **more)
        self.play([f"$ echo a={value}", "finish"])
        return json.loads((self.folder / "report.json").read_bytes())

    def release(self, notices=(30,), day=0, **more):
        notice = {"kind": "email", "recipients": 2}
        record = {
            "release_version": 1,
            "notices": [notice | {"date": days_ago(days)} for days in notices],
            "release_date": days_ago(day),
            "reply": {"status": "none"},
        } | more
        (self.folder / "release-record.json").write_text(json.dumps(record))

    def build(self):
        done = self.cli("attempt", "ledger", self.home / "attempts", "--output", self.site)
        assert done.status == 0, done.err
        self.said = done.out + done.err
        return json.loads((self.site / "ledger.json").read_bytes())

    @property
    def site(self):
        return self.home / "site"

    @property
    def log(self):
        return Path(self.folder, "log.jsonl")

    def events(self):
        return [json.loads(line) for line in self.log.read_bytes().splitlines()]
