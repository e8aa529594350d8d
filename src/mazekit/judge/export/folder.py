"""Writing a package without losing anything that is there already."""

import os
from collections.abc import Mapping
from pathlib import Path

from mazekit.errors import MazeError
from mazekit.files import replace_file


def write_package(files: Mapping[str, bytes], folder: Path) -> None:
    """Write files by their relative paths, or raise MazeError before changing anything.

    A file that is there with the same content stays, so running again mends an interrupted export.
    """
    for name, content in files.items():
        for part in reversed(Path(name).parents):
            if os.path.lexists(folder / part) and not (folder / part).is_dir():
                raise MazeError("it is not a folder", file=str(folder / part))
        file = folder / name
        if os.path.lexists(file) and not (file.is_file() and file.read_bytes() == content):
            raise _in_the_way(file, "it differs from what would be written")
    for name, content in files.items():
        if not (folder / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            replace_file(folder / name, content)


def require_nothing_else(files: Mapping[str, bytes], folder: Path) -> None:
    """Refuse what would be taken for part of the package, such as the cases of an earlier one."""
    ours = {folder / part for name in files for part in (Path(name), *Path(name).parents)}
    for place in sorted(filter(Path.is_dir, ours)):
        for entry in sorted(place.iterdir()):
            if entry not in ours and not entry.name.startswith("."):
                raise _in_the_way(entry, "it is not part of this package")


def _in_the_way(file: Path, why: str) -> MazeError:
    return MazeError(f"{why}; move it away, or export to a new folder", file=str(file))
