"""The files of a submission, in memory: read from a file or a folder, and written out again."""

import os
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from mazekit.execution import MEGABYTE, BuildError
from mazekit.execution.build.directory import contents

MAX_SIZE = 64 * MEGABYTE

Kind: TypeAlias = Literal["file", "program", "link", "folder"]


class Entry(NamedTuple):
    """One path in a submission. A "program" is an executable file; a link holds its target."""

    path: str
    kind: Kind
    content: bytes = b""

    def under(self, folder: str) -> "Entry":
        return self._replace(path=f"{folder}/{self.path}" if folder else self.path)


def read_file(path: Path, name: str) -> Entry:
    """Read no more than shows that a file is too large."""
    with path.open("rb") as file:
        content = file.read(min(os.fstat(file.fileno()).st_size or MAX_SIZE, MAX_SIZE) + 1)
    return Entry(name, "program" if path.stat().st_mode & 0o100 else "file", content)


def read_folder(folder: Path, hidden: Collection[Path]) -> Iterator[Entry]:
    """Give paths relative to the folder. What is `hidden`, a set of real paths, is left out."""
    root = folder.resolve()
    for path in contents(root, hidden):
        name = path.relative_to(root).as_posix()
        if path.is_symlink():
            yield Entry(name, "link", os.fsencode(os.readlink(path)))
        else:
            yield Entry(name, "folder") if path.is_dir() else read_file(path, name)


def size_limited(entries: Iterable[Entry]) -> list[Entry]:
    kept, size = [], 0
    for entry in entries:
        size += len(entry.content)
        if size > MAX_SIZE:
            raise BuildError(f"it is larger than {MAX_SIZE // MEGABYTE} MB")
        kept.append(entry)
    return kept


def as_tree(entries: Iterable[Entry]) -> list[Entry]:
    """Add the folders that the paths imply, each before its contents. Of repeats, the last wins.

    Raises BuildError for a path that leads through a link, and so could be written anywhere.
    """
    tree = {entry.path: entry for entry in entries}
    for path in list(tree):
        for parent in map(str, Path(path).parents[:-1]):
            kind = tree.setdefault(parent, Entry(parent, "folder")).kind
            if kind == "link":
                raise BuildError(f"{path} would be written through a link, outside its folder")
            if kind != "folder":
                raise BuildError(f"{parent} is both a file and a folder")
    return sorted(tree.values(), key=lambda entry: (entry.path.count("/"), entry.path))


def write_entry(entry: Entry, path: Path) -> None:
    if entry.kind == "folder":
        path.mkdir()
    elif entry.kind == "link":
        path.symlink_to(os.fsdecode(entry.content))
    else:
        with path.open("xb") as file:  # never through a link, where names differ only by case
            file.write(entry.content)
        path.chmod(0o755 if entry.kind == "program" else 0o644)
