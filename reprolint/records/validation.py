"""What `reprolint validate` found."""

from typing import Any

from msgspec import Struct

from reprolint.model.plain import plain_finding, plain_header
from reprolint.model.results import Finding


class Checked(Struct, frozen=True):
    path: str
    kind: str | None
    """None for a file too broken to tell."""
    records: int


class Validation(Struct, frozen=True):
    files: tuple[Checked, ...]
    skipped: tuple[str, ...]
    """Files that were named but are not records."""
    findings: tuple[Finding, ...]

    @property
    def has_errors(self) -> bool:
        return any(finding.severity == "error" for finding in self.findings)

    def to_dict(self) -> dict[str, Any]:
        """As `--format json` prints it. schemas/validation.schema.json is the contract."""
        return {
            **plain_header(),
            "valid": not self.has_errors,
            "files": [{"path": file.path, "kind": file.kind, "records": file.records} for file in self.files],
            "skipped": list(self.skipped),
            "findings": [plain_finding(finding) for finding in self.findings],
        }
