"""Drafts under the headings of the Social Science Data Editors' README and of ACM's artifact appendix."""

import re
from collections.abc import Iterator

from reprolint.model.location import Location
from reprolint.model.report import Report
from reprolint.model.results import DataInput, PackageUse
from reprolint.model.terms import language_name
from reprolint.render.statement.markup import Blank, Block, Bullets, Code, Heading, Line, series
from reprolint.render.statement.paragraphs import artifacts, availability, holds, verification
from reprolint.render.statement.practical import portable_name

_ORIGINS = {
    "committed": "provided with the code",
    "produced": "produced by the code",
    "downloaded": "downloaded by the code",
    "missing": "not provided",
}


def data_editors_readme(report: Report) -> Iterator[Block]:
    yield Heading("Dataset list")
    yield data_list(report)
    yield Heading("Computational requirements")
    yield Heading("Software Requirements", 2)
    yield software(report)
    yield Heading("Controlled Randomness", 2)
    yield randomness(report)
    yield Heading("Memory, Runtime, Storage Requirements", 2)
    yield Heading("Summary", 3)
    yield [Blank("how long a complete run takes on an ordinary computer, and how much storage it needs")]
    yield Heading("Details", 3)
    yield [*_hardware(report), Blank("the processor, memory and operating system on which the code was last run")]


def artifact_appendix(report: Report) -> Iterator[Block]:
    yield Heading("Artifact Appendix")
    yield Heading("Abstract", 2)
    yield [Blank("what the artifact holds, and which results of the paper it supports")]
    yield Heading("Artifact check-list (meta-information)", 2)
    yield Bullets(list(_check_list(report)))
    yield Heading("Description", 2)
    yield Heading("How to access", 3)
    yield availability(report)
    yield Heading("Hardware dependencies", 3)
    yield [*_hardware(report), Blank("the hardware that an evaluator needs")]
    yield Heading("Software dependencies", 3)
    yield software(report)
    yield Heading("Data sets", 3)
    yield data_list(report)
    yield Heading("Installation", 2)
    yield [*_installation(report), Blank("the commands that set the artifact up")]
    yield Heading("Experiment workflow", 2)
    yield [Blank("the commands that run the experiments, in order")]
    yield Heading("Evaluation and expected results", 2)
    yield [*verification(report), " ", Blank("which output matches which figure or table, and how closely")]


def _check_list(report: Report) -> Iterator[Line]:
    languages = series([language_name(language.id)] for language in report.languages)
    yield ["Program: ", *(languages or [Blank("the languages used")])]
    environments = series([Code(item.location.path)] for item in artifacts(report, "environment"))
    yield ["Run-time environment: ", *(environments or [Blank("the operating system")])]
    for question in ("Hardware", "Metrics", "Output", "How much disk space required (approximately)?"):
        yield [question + (" " if question.endswith("?") else ": "), Blank("your answer")]
    yield ["How much time is needed to complete experiments (approximately)? ", Blank("your answer")]
    yield ["Publicly available? ", Blank("yes or no, and under which licence")]
    locator = report.subject.locator
    yield ["Archived (provide DOI)? ", Code(locator) if locator else Blank("the DOI of the deposit")]


def software(report: Report) -> Block:
    items: list[Line] = []
    for language in report.languages:
        recorded = (item.runtime for item in report.artifacts if item.language == language.id and item.runtime)
        version = next(recorded, None)
        items.append([f"{language_name(language.id)} ", Code(version) if version else Blank("version")])
        items += (_package(use) for use in report.packages if use.language == language.id)
    return Bullets(items) if items else [Blank("the software and its versions")]


def _package(use: PackageUse) -> Line:
    kind = f"{'optional ' if use.use == 'optional' else ''}{language_name(use.language)} package"
    as_of = "as of " if re.fullmatch(r"\d{4}-\d\d-\d\d", use.locked or "") else ""
    return [Code(use.name), f" ({kind}) {as_of}", Code(use.locked) if use.locked else Blank("version")]


def randomness(report: Report) -> Block:
    items: dict[object, Line] = {}
    for stream in report.streams:
        if stream.status == "seeded" and stream.seed:
            items[stream.seed] = ["The seed is set at ", *_place(stream.seed), "."]
        elif stream.status == "unseeded":
            items[stream.draw] = ["No seed is set before the random draw at ", *_place(stream.draw), "."]
        elif stream.status == "unknown":
            items[stream.draw] = ["There is a random draw at ", *_place(stream.draw), ". ", Blank("where it is seeded")]
    if items:
        return Bullets(list(items.values()))
    if report.layer("code").status == "unknown":
        return [Blank("where the seed is set, or that no random numbers are drawn")]
    return ["The audit found no random draw in the analysis."]


def _place(location: Location) -> Line:
    position = f"line {location.line}" if location.cell is None else f"cell {location.cell}"
    return [f"{position} of ", Code(location.path)]


def data_list(report: Report) -> Block:
    if not report.inputs:
        return ["The audit found no data file that the analysis reads. ", Blank("any data that it does use")]
    return Bullets([_input(data) for data in report.inputs])


def _input(data: DataInput) -> Line:
    line = [Code(portable_name(data.name)), f": {_ORIGINS[data.origin]}"]
    if data.origin in ("downloaded", "missing"):
        line.append(f", checked by {data.checksum}" if data.checksum else ", with no checksum")
    return [*line, "."] if data.origin == "produced" else [*line, ". ", Blank("source and terms of use")]


def _hardware(report: Report) -> Line:
    layer = report.layer("hardware")
    if layer.status in ("exposed", "partial") and layer.evidence:
        return ["The code depends on particular hardware at ", *_place(layer.evidence[0]), ". "]
    return []


def _installation(report: Report) -> Line:
    for role, rung, words in (("environment", "L2", "environment is defined"), ("lock", "L1", "packages are listed")):
        if holds(report, rung) and (found := artifacts(report, role)):
            return [f"The {words} in ", *series([Code(item.location.path)] for item in found), ". "]
    return []
