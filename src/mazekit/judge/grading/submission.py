"""A submission, read whole before grading starts.

So what is graded is exactly what was hashed, it can be sent to another machine, and the student's
own files are never touched again.
"""

import hashlib
import os
import shlex
import shutil
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from mazekit.execution import MEGABYTE, BuildError, StartError, paths_in
from mazekit.execution.build.directory import contents

MAX_SIZE = 64 * MEGABYTE


class Entry(NamedTuple):
    """One path in a submission. A "program" is an executable file; a link holds its target."""

    path: str
    kind: Literal["file", "program", "link", "folder"]
    content: bytes = b""


class Submission(NamedTuple):
    """`source` is a command, or the name of what the `entries` make up."""

    name: str
    source: str
    digest: str
    entries: tuple[Entry, ...] = ()
    is_command: bool = False
    fault: BuildError | OSError | None = None  # why it could not be read
    late: bool = False
    student_id: str | None = None

    def unpack(self, folder: Path) -> str | Path:
        """Write it out in a new folder, and give what to build."""
        if self.fault:
            raise self.fault
        if self.is_command:
            return self.source
        folder.mkdir()
        for entry in self.entries:
            _write(entry, folder / entry.path)
        return folder / self.source

    def require_present(self, hidden: Collection[Path]) -> None:
        """A command is not sent, so another machine must have the very same files."""
        if self.is_command and read_submission("", self.source, hidden).digest != self.digest:
            raise StartError("the command's files differ on a worker's machine")


def read_submission(name: str, source: str, hidden: Collection[Path] = ()) -> Submission:
    """Read a file, a folder or a command. Raise MazeError if there is no such one.

    What is `hidden`, a set of real paths, is left out of a folder.
    """
    try:
        if not os.path.exists(source):
            return Submission(name, source, _command_digest(source, hidden), is_command=True)
        entries = tuple(_size_limited(_entries(Path(source), hidden)))
    except (BuildError, OSError) as error:  # it must not hold up the rest of the class
        return Submission(name, source, "", fault=error)
    return Submission(name, entries[0].path, _digest(entries), entries)


def _entries(source: Path, hidden: Collection[Path]) -> Iterator[Entry]:
    if not source.is_dir():
        yield _read(source, source.name)
        return
    yield Entry("folder", "folder")
    root = source.resolve()
    for path in contents(root, hidden):
        name = str("folder" / path.relative_to(root))
        if path.is_symlink():
            yield Entry(name, "link", os.fsencode(os.readlink(path)))
        else:
            yield Entry(name, "folder") if path.is_dir() else _read(path, name)


def _read(path: Path, name: str) -> Entry:
    with path.open("rb") as file:
        content = file.read(min(os.fstat(file.fileno()).st_size or MAX_SIZE, MAX_SIZE) + 1)
    return Entry(name, "program" if path.stat().st_mode & 0o100 else "file", content)


def _size_limited(entries: Iterable[Entry]) -> Iterator[Entry]:
    size = 0
    for entry in entries:
        size += len(entry.content)
        if size > MAX_SIZE:
            raise BuildError(f"it is larger than {MAX_SIZE // MEGABYTE} MB")
        yield entry


def _write(entry: Entry, path: Path) -> None:
    if entry.kind == "folder":
        path.mkdir()
    elif entry.kind == "link":
        path.symlink_to(os.fsdecode(entry.content))
    else:
        with path.open("xb") as file:  # never through a link, where names differ only by case
            file.write(entry.content)
        path.chmod(0o755 if entry.kind == "program" else 0o644)


def _digest(entries: Iterable[Entry]) -> str:
    digest = hashlib.sha256()
    for path, kind, content in entries:
        digest.update(ascii((path, kind, len(content))).encode() + content)
    return digest.hexdigest()


def _command_digest(command: str, hidden: Collection[Path]) -> str:
    """Hash its words, its program and the files that it names."""
    named = [entry for path in paths_in(command) for entry in _entries(path, hidden)]
    program = shutil.which(shlex.split(command)[0])
    return _digest([_read(Path(program or command), command), *named])
