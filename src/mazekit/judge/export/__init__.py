"""Packages for the platforms that courses grade on, written without losing any file."""

from collections.abc import Mapping
from pathlib import Path

from mazekit.errors import MazeError
from mazekit.files import first_conflict, write_missing


def write_package(files: Mapping[str, bytes], folder: Path) -> None:
    """Write files by their relative paths, or raise MazeError before changing anything."""
    if path := first_conflict(files, folder):
        if path.relative_to(folder).as_posix() in files:
            raise _in_the_way(path, "it differs from what would be written")
        raise MazeError("it is not a folder", file=str(path))
    write_missing(files, folder)


def require_nothing_else(files: Mapping[str, bytes], folder: Path) -> None:
    """Refuse what would be taken for part of the package, such as the cases of an earlier one."""
    ours = {folder / part for name in files for part in (Path(name), *Path(name).parents)}
    for subfolder in sorted(filter(Path.is_dir, ours)):
        for entry in sorted(subfolder.iterdir()):
            if entry not in ours and not entry.name.startswith("."):
                raise _in_the_way(entry, "it is not part of this package")


def _in_the_way(file: Path, why: str) -> MazeError:
    return MazeError(f"{why}; move it away, or export to a new folder", file=str(file))
