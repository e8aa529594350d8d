"""Finished work, kept in a file so that it need not be done again.

The first line names the format and its version. Each further line is a JSON pair: a key, which is
a hash of all that the result depends on, and the result. Lines are only ever added, so the worst
that a kill can do is to cut the last one short, and that one is skipped.
"""

import hashlib
import json
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeAlias

from mazekit import __version__
from mazekit.errors import MazeError
from mazekit.files import replace_file
from mazekit.judge.grading.results import Build, Example, Trial, Verdict

VERSION = 1
_TITLE = b"mazekit grading journal "

Record: TypeAlias = Build | Trial | Example
_KINDS: dict[str, Any] = {"Build": Build, "Trial": Trial, "Example": Example}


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
            replace_file(file, b"%s%d\n" % (_TITLE, VERSION))

    def get(self, key: str) -> Any:
        return self._records.get(key)

    def add(self, records: Mapping[str, Record]) -> None:
        if self._file is None or not records:
            return
        lines = (
            json.dumps([key, {type(record).__name__: record._asdict()}])
            for key, record in records.items()
        )
        # The first newline ends any line that was cut. If the file is gone or the disk is full,
        # the run is worth more than its record.
        with suppress(OSError):
            descriptor = os.open(self._file, os.O_WRONLY | os.O_APPEND)
            with open(descriptor, "wb") as stream:
                stream.write("".join(f"\n{line}" for line in lines).encode())


def _read(file: Path) -> Iterator[tuple[str, Record]]:
    with file.open("rb") as lines:
        title = lines.readline(100).strip()
        if not title.startswith(_TITLE):
            raise MazeError("this is not a grading journal; choose another name", file=str(file))
        if title != b"%s%d" % (_TITLE, VERSION):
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
