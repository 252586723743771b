"""A screening from end to end: find what is left to do, have it done, write the tables."""

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import compress
from typing import Any

from msgspec.structs import replace

from reprolint.model.wording import counted
from reprolint.screen.fingerprints import fingerprint
from reprolint.screen.folder import CSV, FINDINGS, INDEX, JSONL, SUBMISSIONS, OutputFolder, folder_names
from reprolint.screen.keeping import EDITED
from reprolint.screen.model import LETTER, OUTCOMES, REPORT, Criteria, Edition, Job, Limits, Result, Submission
from reprolint.screen.overview import Overview, index_pieces, overview_of
from reprolint.screen.results import failed
from reprolint.screen.tables import Row, csv_lines, finding_lines, jsonl_lines
from reprolint.snapshot import is_git_url
from reprolint.snapshot.clone import has_moved
from reprolint.support.errors import UsageError
from reprolint.version import VERSION

SCHEMA_VERSION = 1
_HOSTS_AT_ONCE = 8
REDONE = {"failed": ("not audited",), "unmet": ("not audited", "not met"), "all": OUTCOMES}

Runner = Callable[[Iterable[Job]], Generator[tuple[Job, Result], None, None]]


class Screening:
    def __init__(
        self,
        submissions: list[Submission],
        criteria: Criteria,
        limits: Limits,
        output: OutputFolder,
        dismissed: Mapping[str, Mapping[str, str]],
    ) -> None:
        self._submissions, self._criteria, self._output = submissions, criteria, output
        self.jobs = {}
        for submission, name in folder_names(submissions).items():
            own = dismissed.get(name, {})
            self.jobs[submission] = Job(name, fingerprint(submission, criteria, own), submission, criteria, limits, own)
        output.claim(self.jobs.values())

    def left_to_do(self, redo: str | None) -> list[Job]:
        left, hosted = set(), {}
        for job in self.jobs.values():
            fields = self._output.stored(job)
            if fields is None or (redo and fields["outcome"] in REDONE[redo]):
                left.add(job.folder)
            elif fields["commit"] and is_git_url(job.submission.address):
                hosted[job.folder] = (job.submission.address, job.submission.rev, fields["commit"])
        with ThreadPoolExecutor(_HOSTS_AT_ONCE) as pool:
            left.update(compress(hosted, pool.map(lambda asked: has_moved(*asked), hosted.values())))
        return [job for job in self.jobs.values() if job.folder in left]

    def work(self, jobs: list[Job], runner: Runner) -> Generator[Job, None, None]:
        """Yields each job once its result is safe on disk."""
        with closing(_results(jobs, runner, self._output)) as results:
            for number, (job, result) in enumerate(results):
                if number == 0:
                    self._output.withdraw_tables()
                self._output.save(job, result)
                yield job

    def conclude(self, separator: str, notify: Callable[[str], None]) -> Overview:
        self._output.set_aside_all_but([job.folder for job in self.jobs.values()])
        if moved := self._output.moved:
            notify(f"The files of {counted(len(moved), 'submission')} no longer listed are now in {moved[0].parent}.")
        overview = overview_of(self._rows())
        self._output.write(JSONL, jsonl_lines(self._rows()))
        self._output.write(INDEX, index_pieces(self._rows(), overview, self._criteria))
        # Last, as they may be open in a spreadsheet.
        self._output.write(FINDINGS, finding_lines(self._editions(), separator))
        self._output.write(CSV, csv_lines(self._rows(), list(overview.carried), separator))
        if kept := self._output.keeper.kept:
            files = counted(len(kept), "file")
            notify(f"Kept {files} that may hold your own changes in {self._output.path / EDITED}, and wrote new ones.")
        return overview

    def _editions(self) -> Iterator[tuple[Job, Edition]]:
        for job in self.jobs.values():
            if (self._output.stored(job) or {}).get("level") and (edition := self._output.edition(job.folder)):
                yield job, edition

    def _rows(self) -> Iterator[Row]:
        """In the order of the list, read from disk one at a time."""
        first_rows: dict[tuple[str, str | None], int] = {}
        for number, submission in enumerate(self._submissions, 1):
            job = self.jobs[submission]
            fields = self._output.stored(job)
            if fields is None:
                raise UsageError(f"The files of {submission.name} were removed meanwhile; run the command again.")
            same = (submission.address.rstrip("/"), submission.rev)
            first = first_rows.setdefault(same, number) if submission.address else number
            yield self._row(number, submission, job.folder, fields) | {
                "duplicate_of": first if first < number else None
            }

    def _row(self, number: int, submission: Submission, folder: str, fields: dict[str, Any]) -> Row:
        return {
            "schema_version": SCHEMA_VERSION,
            "tool": {"name": "reprolint", "version": VERSION},
            "row": number,
            "submission": submission.name,
            "target": submission.target,
            "rev": submission.rev,
            "locator": submission.locator,
            "policy": self._criteria.policy and self._criteria.policy.name,
            "min_level": self._criteria.required_level,
            **fields,
            "report": None if fields["cause"] else f"{SUBMISSIONS}/{folder}/{REPORT}",
            "letter": f"{SUBMISSIONS}/{folder}/{LETTER}",
            "columns": dict(submission.columns),
        }


def _results(jobs: list[Job], runner: Runner, output: OutputFolder) -> Generator[tuple[Job, Result], None, None]:
    if usable := [job for job in jobs if not job.submission.fault]:
        yield from runner(replace(job, earlier=output.edition(job.folder)) for job in usable)
    yield from ((job, failed(job, "list", job.submission.fault)) for job in jobs if job.submission.fault)
