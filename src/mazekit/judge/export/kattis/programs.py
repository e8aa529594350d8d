"""A package's example submissions, and the kits that students download."""

from pathlib import Path

from mazekit.race.kits import KITS, kit_files

_HERE = Path(__file__).parent

# Kattis sets no variable of ours, so its copy of a kit tells a referee by other signs.
_ON_KATTIS = {
    "maze.py": (
        '_referee = _Referee() if os.environ.pop("MAZEKIT_RACE", None) else None',
        "# Kattis is the referee too, unless this runs in a terminal or beside maze.txt.\n"
        '_is_alone = os.isatty(0) or os.path.exists("maze.txt")\n'
        '_referee = _Referee() if os.environ.pop("MAZEKIT_RACE", None) or not _is_alone else None',
    ),
    "maze.hpp": (
        'if (!std::getenv("MAZEKIT_RACE")) return;',
        "// Kattis is the referee too, unless this runs in a terminal or beside maze.txt.\n"
        '        const bool is_alone = isatty(0) || access("maze.txt", F_OK) == 0;\n'
        '        if (is_alone && !std::getenv("MAZEKIT_RACE")) return;',
    ),
}

# By problem: a right Python solution, and changes that each make it fail a suite of any size.
_MISTAKES = {
    "monster": (
        "exhaustive.py",
        {
            "places_next_to_start.py": (" and cell not in beside(start)", ""),
            "leaves_smelly_treasure.py": (
                "total += WORTH.get(tiles[cell], 0)",
                "total += 0 if cell in smelly else WORTH.get(tiles[cell], 0)",
            ),
        },
    ),
    "distances": (
        "breadth_first.py",
        {
            "never_reaches_the_exit.py": ("other >= 0", "other >= width"),
            "takes_sealed_floor_for_wall.py": ("UNREACHED = len(tiles) + 1", "UNREACHED = -1"),
        },
    ),
    "path": (
        "depth_first.py",
        {"leaves_out_the_goal.py": ("best = route.copy()", "best = route[:-1]")},
    ),
}


def submissions(problem: str) -> dict[str, str]:
    """Give each source by its path, whose first folder is the verdict that it earns."""
    name, mistakes = _MISTAKES[problem]
    right = _stored(problem, name)
    files = {
        f"accepted/{name}": right,
        **{f"wrong_answer/{file}": _changed(right, *change) for file, change in mistakes.items()},
        "run_time_error/crashes.py": "raise SystemExit(1)\n",
        "time_limit_exceeded/never_ends.py": "while True:\n    pass\n",
    }
    if problem != "path":
        twin = name.replace(".py", ".cpp")
        return {**files, f"accepted/{twin}": _stored(problem, twin)}
    given = attachments(problem)
    for language, (library, example) in KITS.items():
        main = example.replace("solver", "main")
        files[f"accepted/{language}_kit/{main}"] = kit_files(language)[example].decode()
        files[f"accepted/{language}_kit/{library}"] = given[library]
    return files


def attachments(problem: str) -> dict[str, str]:
    """A kit's own example would solve the problem, so a bare beginning takes its place."""
    if problem != "path":
        return {}
    kits = {name: text.decode() for language in KITS for name, text in kit_files(language).items()}
    return {
        **{name: _changed(kits[name], *change) for name, change in _ON_KATTIS.items()},
        **{name: _stored(problem, name) for name in ("main.py", "main.cpp")},
        "maze.txt": kits["maze.txt"],
    }


def _stored(problem: str, name: str) -> str:
    return (_HERE / problem / f"{name}.in").read_text("utf-8")


def _changed(source: str, old: str, new: str) -> str:
    before, after = source.split(old)  # fails unless it is there once
    return before + new + after
