"""Adds to the README the sections that data editors ask for, with a marked gap for what only the author knows."""

from reprolint.fix.options import Options
from reprolint.fix.plan import Plan
from reprolint.model.readme import TOPICS
from reprolint.model.wording import counted
from reprolint.render.statement.readme import readme_sections


def draft(plan: Plan, options: Options) -> None:
    found = plan.report.readme
    if "readme" not in options.only:
        return
    path = found.path if found else "README.md"
    if not path.lower().endswith((".md", ".markdown", ".txt", "readme")):
        plan.leave(
            f"{path} is left as it is, because it is not plain text",
            "`reprolint statement --template` prints the sections.",
        )
        return
    lacking = [each for each in TOPICS if not found or each not in found.stated]
    if text := readme_sections(plan.report, lacking, plan.project.text(path) or ""):
        change = f"{path}: {counted(text.count(chr(10) + '## ') + 1, 'section')} of the data editors' template"
        if plan.propose(plan.extended(path, "\n" * bool(found) + text), change):
            plan.leave(f"{path} has gaps, and a section counts only once it has none", "Write over each TO FILL IN.")
