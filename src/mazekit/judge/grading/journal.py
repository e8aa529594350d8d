"""Finished work, kept in a file so that it need not be done again.

The first line names the format and its version. Each further line is a JSON pair: a key, which is
a hash of all that the result depends on, and the result. Lines are only ever added, so the worst
that a kill can do is to cut the last one short, and that one is skipped.
"""

import hashlib
import json
import os
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeAlias

from mazekit import __version__
from mazekit.errors import MazeError
from mazekit.files import replace_file
from mazekit.judge.grading.results import Build, Example, Trial, Verdict
from mazekit.judge.grading.submission import Submission

VERSION = 1
_HEADER = b"mazekit grading journal "
_AUTOSAVE_LIFETIME = 30 * 24 * 3600  # seconds

Record: TypeAlias = Build | Trial | Example
# These tags, and the names of the fields, are part of the file format.
_KINDS: dict[str, Any] = {"Build": Build, "Trial": Trial, "Example": Example}
_TAGS = {kind: tag for tag, kind in _KINDS.items()}


def key_of(*facts: object) -> str:
    """Another release may judge differently, so its results are not used."""
    return hashlib.sha256(json.dumps([__version__, *facts]).encode()).hexdigest()[:32]


class Journal:
    """With no file, it remembers nothing. Several runs may share one file at the same time."""

    def __init__(self, file: Path | None = None) -> None:
        self._file = file
        self._records: dict[str, Record] = {}
        if file is not None and file.exists() and file.stat().st_size:
            self._records.update(_read(file))
        elif file is not None:
            replace_file(file, b"%s%d\n" % (_HEADER, VERSION))

    def get(self, key: str) -> Any:
        return self._records.get(key)

    def add(self, records: Mapping[str, Record]) -> None:
        if self._file is None or not records:
            return
        lines = (
            json.dumps([key, {_TAGS[type(record)]: record._asdict()}])
            for key, record in records.items()
        )
        # The first newline ends any line that was cut. If the file is gone or the disk is full,
        # grading goes on without saving.
        with suppress(OSError):
            descriptor = os.open(self._file, os.O_WRONLY | os.O_APPEND)
            with open(descriptor, "wb") as stream:
                stream.write("".join(f"\n{line}" for line in lines).encode())


def _read(file: Path) -> Iterator[tuple[str, Record]]:
    with file.open("rb") as lines:
        header = lines.readline(100).strip()
        if not header.startswith(_HEADER):
            raise MazeError("this is not a grading journal; choose another name", file=str(file))
        if header != b"%s%d" % (_HEADER, VERSION):
            raise MazeError("a newer mazekit wrote this; choose another name", file=str(file))
        for line in lines:
            with suppress(ValueError, TypeError, KeyError, AttributeError):
                yield _decode(line)


def _decode(line: bytes) -> tuple[str, Record]:
    key, value = json.loads(line)
    ((kind, fields),) = value.items()
    if kind == "Trial":
        fields["verdict"] = Verdict(fields["verdict"])
    return str(key), _KINDS[kind](**fields)


def autosave_folder() -> Path:
    cache = os.environ.get("XDG_CACHE_HOME", "")
    root = cache if os.path.isabs(cache) else os.path.expanduser("~/.cache")
    return Path(root, "mazekit", "grading")


class Autosave:
    """Journals in the cache, for resuming a run that was given no `--journal`.

    Each submission has its own, so that grading other submissions disturbs none of them. `error`
    says why one could not be opened; grading goes on without it.
    """

    def __init__(self, problem: str) -> None:
        self._problem, self._folder = problem, autosave_folder()
        self._files: set[Path] = set()
        self.error: Exception | None = None

    def journal_of(self, submission: Submission) -> Journal:
        file = self._folder / key_of(self._problem, os.getcwd(), submission.name)
        self._files.add(file)
        try:
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
            return Journal(file)
        except (OSError, MazeError) as error:
            self.error = error
            return Journal()

    def discard(self) -> None:
        """Remove this run's journals, and those of runs that were given up long ago."""
        cutoff = time.time() - _AUTOSAVE_LIFETIME
        with suppress(OSError):
            for file in self._folder.iterdir():
                with suppress(OSError):
                    if file in self._files or file.stat().st_mtime < cutoff:
                        file.unlink()
