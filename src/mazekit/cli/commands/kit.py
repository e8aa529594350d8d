"""`mazekit kit`."""

import os
import shlex
from pathlib import Path

import click

from mazekit.cli.streams import emit_lines, printable
from mazekit.errors import MazeError
from mazekit.files import replace_file
from mazekit.race.kits import KITS, SAMPLE_MAZE, kit_files

_RUN = {"python": "python3 solver.py", "cpp": "g++ -O2 -Wall -o solver solver.cpp && ./solver"}


@click.command("kit")
@click.argument("language", type=click.Choice(list(KITS), case_sensitive=False))
@click.argument("folder", default=".", type=click.Path(file_okay=False, path_type=Path))
def command(language: str, folder: Path) -> None:
    """Write a starter kit for the race.

    FOLDER gets a Maze class, a working explorer to improve, and a maze to try it on. A file that
    is there already is never replaced.
    """
    files = kit_files(language)
    library, example = KITS[language]
    present = [name for name in files if os.path.lexists(folder / name)]
    if library in present and (folder / library).read_bytes() != files[library]:
        cause = "this is not the kit's own copy; move it away, or choose another folder"
        raise MazeError(cause, file=str(folder / library))
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        if name not in present:
            replace_file(folder / name, content)
    enter = "" if folder == Path() else f"cd {_quoted(folder)} && "
    lines = [
        *(f"{'Kept' if name in present else 'Wrote'} {folder / name}" for name in files),
        f"Race it:  mazekit race --entrant {_quoted(folder / example)} --entrant astar",
        f"Or alone: {enter}{_RUN[language]} {SAMPLE_MAZE}",
    ]
    emit_lines(*map(printable, lines))


def _quoted(path: Path) -> str:
    return shlex.quote(f"./{path}" if str(path).startswith("-") else str(path))
