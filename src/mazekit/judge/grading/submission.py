"""A submission, read whole before grading starts.

So what is graded is exactly what was hashed, it can be sent to another machine, and the student's
own files are never touched again.
"""

import hashlib
import os
import shlex
import shutil
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from mazekit.execution import BuildError, StartError, paths_in
from mazekit.judge.grading.archive import is_archive, with_archive_unpacked
from mazekit.judge.grading.entries import Entry, read_file, read_folder, size_limited, write_entry

_FOLDER = Entry("folder", "folder")  # a folder's own name is no part of a submission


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
            write_entry(entry, folder / entry.path)
        return folder / self.source

    def require_present(self, hidden: Collection[Path]) -> None:
        """A command is not sent, so another machine must have the very same files."""
        if self.is_command and read_submission("", self.source, hidden).digest != self.digest:
            raise StartError("the command's files differ on a worker's machine")


def read_submission(name: str, source: str, hidden: Collection[Path] = ()) -> Submission:
    """Read a file, folder, archive or command. Raise MazeError if there is no such one.

    What is `hidden`, a set of real paths, is left out of a folder.
    """
    try:
        if not os.path.exists(source):
            return Submission(name, source, _command_digest(source, hidden), is_command=True)
        path = Path(source)
        if path.is_dir():
            return folder_submission(name, size_limited(read_folder(path, hidden)))
        entries = size_limited([read_file(path, path.name)])
        if is_archive(path.name):
            return folder_submission(name, entries)
    except (BuildError, OSError) as error:  # it must not hold up the rest of the class
        return Submission(name, source, "", fault=error)
    return Submission(name, path.name, _digest(entries), tuple(entries))


def folder_submission(name: str, contents: list[Entry]) -> Submission:
    """Make a submission of a folder's contents. Raise BuildError if an archive there is bad."""
    entries = _in_folder(with_archive_unpacked(contents))
    return Submission(name, _FOLDER.path, _digest(entries), entries)


def _in_folder(contents: Iterable[Entry]) -> tuple[Entry, ...]:
    return _FOLDER, *(entry.under(_FOLDER.path) for entry in contents)


def _digest(entries: Iterable[Entry]) -> str:
    digest = hashlib.sha256()
    for path, kind, content in entries:
        digest.update(ascii((path, kind, len(content))).encode() + content)
    return digest.hexdigest()


def _command_digest(command: str, hidden: Collection[Path]) -> str:
    """Hash its words, its program and the files that it names."""
    entries = [read_file(Path(shutil.which(shlex.split(command)[0]) or command), command)]
    for path in paths_in(command):
        is_folder = path.is_dir()
        entries += (
            _in_folder(read_folder(path, hidden)) if is_folder else [read_file(path, path.name)]
        )
    return _digest(entries)
