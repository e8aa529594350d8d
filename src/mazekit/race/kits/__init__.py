"""The starter kits. Every entrant can import or include what is in this folder."""

from pathlib import Path

FOLDER = Path(__file__).resolve().parent
SAMPLE_MAZE = "maze.txt"
KITS = {"python": ("maze.py", "solver.py"), "cpp": ("maze.hpp", "solver.cpp")}


def kit_files(language: str) -> dict[str, bytes]:
    """Give the class, the example and a maze, by their file names."""
    library, example = KITS[language]
    stored = {library: library, example: f"{example}.in", SAMPLE_MAZE: f"{SAMPLE_MAZE}.in"}
    return {name: (FOLDER / source).read_bytes() for name, source in stored.items()}
