"""The user's own folder for what is slow to make, and can always be made again.

An entry is named for all that it depends on, this package's own code included, so none is ever stale.
One that is damaged, or cannot be written, only costs time.
"""

import os
import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

MOST_BYTES = 256 * 2**20
_ENTRY = re.compile(r"[0-9a-f]{32}\.[a-z]+")


def cache_file(suffix: str, *key: object) -> str:
    """Where to keep what depends on the key; "" if there is no folder that this user alone can write to."""
    try:
        folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "cardrules"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        found = folder.stat()
    except (OSError, RuntimeError):
        return ""
    is_shared = os.name == "posix" and (found.st_uid != os.getuid() or found.st_mode & 0o022)
    if is_shared or not os.access(folder, os.W_OK):  # Entries are run as code.
        return ""
    return str(folder / (sha256(_own_code() + repr(key).encode()).hexdigest()[:32] + suffix))


@cache
def _own_code() -> bytes:
    """Two installations may have one version number and yet differ."""
    digest = sha256()
    for path in sorted(map(str, Path(__file__).parent.rglob("*.py"))):
        digest.update(Path(path).read_bytes())
    return digest.digest()


def cached(file: str, make: Callable[[], bytes]) -> bytes:
    """What the file holds, which is made and kept if it is not there whole."""

    def checksum(content: bytes) -> bytes:
        return sha256(Path(file).name.encode() + content).digest()

    with suppress(OSError):
        kept = Path(file).read_bytes()
        if kept[:32] == checksum(kept[32:]):
            os.utime(file)
            return kept[32:]
    content = make()
    keep(file, checksum(content) + content)
    return content


def keep(file: str, content: bytes) -> None:
    """What was used longest ago makes room."""
    if not file:
        return
    with suppress(OSError):
        (draft := Path(file).with_name(f"{secrets.token_hex(16)}.tmp")).write_bytes(content)
        draft.replace(file)
    with suppress(OSError):
        entries = [each for each in os.scandir(Path(file).parent) if _ENTRY.fullmatch(each.name)]
        room = MOST_BYTES
        for entry in sorted(entries, key=lambda each: -each.stat().st_mtime):
            if (room := room - entry.stat().st_size) < 0:
                Path(entry).unlink()
