"""How long an editor waits for `rules lsp`, beside `rules validate` on the same game."""

import asyncio
import re
import sys
import time
from pathlib import Path
from statistics import median

from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient
from timing import Bench, print_table, rounded

from cardrules.reading.bundle import bundled
from cardrules.reading.document import read

BURST = "for someone in active where someone.chips > 0: win someone"
KEYSTROKE = 0.06
"""Seconds between two of a burst."""


class Typist:
    """Types a phase into a game, which is never saved."""

    def __init__(self, path: Path) -> None:
        self.uri, self.version = path.as_uri(), 0
        self.above, self.below = re.split(r"\nphases:.*\n", path.read_text("utf-8"))
        self.client, self.checks = LanguageClient("typist", "1"), asyncio.Queue[object]()
        self.client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(
            lambda found: self.checks.put_nowait(found)
        )

    def type(self, line: str) -> lsp.Position:
        self.version += 1
        head = f"{self.above}\nphases:\n  typed: |\n    {line}"
        change = lsp.TextDocumentContentChangeWholeDocument(f"{head}\n{self.below}")
        document = lsp.VersionedTextDocumentIdentifier(self.version, self.uri)
        self.client.text_document_did_change(lsp.DidChangeTextDocumentParams(document, [change]))
        return lsp.Position(head.count("\n"), len(line) + 4)

    async def to_findings(self, line: str) -> float:
        start = time.perf_counter()
        self.type(line)
        await self.checks.get()
        return time.perf_counter() - start

    async def to_completion(self, line: str) -> float:
        start = time.perf_counter()
        asked = lsp.CompletionParams(lsp.TextDocumentIdentifier(self.uri), self.type(line))
        assert await self.client.text_document_completion_async(asked)
        seconds = time.perf_counter() - start
        await self.checks.get()
        return seconds

    async def checks_of_a_burst(self) -> int:
        for length in range(1, len(BURST) + 1):
            self.type(BURST[:length])
            await asyncio.sleep(KEYSTROKE)
        await asyncio.sleep(2)
        return self.checks.qsize()


async def waits(path: Path, keystrokes: int) -> tuple[float, float, int]:
    """Every text is new to the server. Those for findings are sound, which takes longest to tell."""
    typist = Typist(path)
    await typist.client.start_io(sys.executable, "-m", "cardrules", "lsp")
    await typist.client.initialize_async(lsp.InitializeParams(lsp.ClientCapabilities()))
    item = lsp.TextDocumentItem(typist.uri, "yaml", 0, path.read_text("utf-8"))
    typist.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
    await typist.checks.get()
    findings = [await typist.to_findings(f'say "{n}"') for n in range(keystrokes)]
    completion = [await typist.to_completion(f"for p{n} in active where p{n}.") for n in range(keystrokes)]
    checks = await typist.checks_of_a_burst()
    await typist.client.shutdown_async(None)
    typist.client.exit(None)
    await typist.client.stop()
    return median(findings), median(completion), checks


def run(bench: Bench) -> None:
    sizes = {name: sum(map(len, read(name).bundle.files.values())) for name in bundled("")}
    largest = max(sizes, key=sizes.__getitem__)
    findings, completion, checks = asyncio.run(waits(bundled()[largest], 4 * bench.rounds + 1))
    validate = bench.middle(lambda: bench.rules("validate", largest, cached=True)).seconds
    rows = {
        "`rules validate`": validate,
        "keystroke to findings": findings,
        "keystroke to completion": completion,
    }
    print_table(
        (f"in {largest}, the largest game", "seconds", "ratio"),
        ((what, rounded(seconds), rounded(seconds / validate)) for what, seconds in rows.items()),
    )
    print(f"\nChecks of a burst of {len(BURST)} keystrokes: {checks}")
