"""What validation found, file by file, and the same as data."""

import os
from typing import Any

from msgspec import Struct, field

from ..errors import Finding, Findings
from .examples import ExampleRun


class CheckedFile(Struct):
    name: str
    findings: Findings = field(default_factory=Findings)
    cards: int = 0
    """How many the deck has, if it lists any."""
    examples: int = 0
    playouts: int = 0
    coverage: tuple[int, int] | None = None
    """How many moves, branches and classes were reached, and how many there are."""
    aims: dict[str, Any] = field(default_factory=dict)
    """As the JSON has them."""
    example_runs: dict[Finding, ExampleRun] = field(default_factory=dict)
    """For a failed example, the hand to narrate under its last finding."""


class Validation(Struct):
    strict: bool
    skipped: list[str]
    """YAML and JSON files that are not rule files."""
    files: list[CheckedFile] = field(default_factory=list)

    def example_run(self, finding: Finding) -> ExampleRun | None:
        return next((file.example_runs[finding] for file in self.files if finding in file.example_runs), None)

    @property
    def findings(self) -> list[Finding]:
        """A mistake in a file that several others build on is told once, from that file if possible."""
        unique: dict[object, Finding] = {}
        for finding in (finding for file in self.files for finding in file.findings.in_order()):
            places = (finding.place, finding.span)
            key = (finding.code, *((os.path.realpath(at.source.name), at.start) for at in places))
            key += (finding.message,) if finding.code.startswith("aim-") else ()  # Each has its own figure.
            if key not in unique or not finding.place.source.via:
                unique[key] = finding
        return list(unique.values())

    def passes(self, file: CheckedFile) -> bool:
        return not any(self.strict or finding.severity == "error" for finding in file.findings)

    @property
    def ok(self) -> bool:
        return all(map(self.passes, self.files))

    def as_dict(self) -> dict[str, Any]:
        return {
            "ok": self.ok,
            "findings": [self._finding(finding) for finding in self.findings],
            "files": [self._file(file) for file in self.files],
            **({"skipped": self.skipped} if self.skipped else {}),
        }

    def _finding(self, finding: Finding) -> dict[str, Any]:
        keys = ("file", "line", "column", "severity", "code", "message", "hint")
        data = {key: getattr(finding, key) for key in keys}
        if related := finding.elsewhere():
            data["related"] = [
                {"file": span.source.name, "line": span.line, "column": span.column, "message": label}
                for label, span in related
            ]
        if (run := self.example_run(finding)) and run.hand:
            data["events"] = [event.as_dict() for event in run.hand.events]
        return data

    def _file(self, file: CheckedFile) -> dict[str, Any]:
        data = {
            "file": file.name,
            "ok": self.passes(file),
            "examples": file.examples,
            "playouts": file.playouts,
            **({"cards": file.cards} if file.cards else {}),
            **({"aims": file.aims} if file.aims else {}),
        }
        if file.coverage:
            data["coverage"] = dict(zip(("reached", "total"), file.coverage, strict=True))
        return data
