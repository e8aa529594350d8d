"""Journals that nobody asked for, so that any interrupted run can be taken up again."""

import os
import time
from contextlib import suppress
from pathlib import Path

from mazekit.errors import MazeError
from mazekit.judge.grading.journal import Journal, key_of
from mazekit.judge.grading.submission import Submission

_KEPT_FOR = 30 * 24 * 3600  # seconds


def autosave_folder() -> Path:
    cache = os.environ.get("XDG_CACHE_HOME", "")
    root = cache if os.path.isabs(cache) else os.path.expanduser("~/.cache")
    return Path(root, "mazekit", "grading")


class Autosave:
    """A journal for each submission, so that a run of other submissions disturbs none of them.

    `trouble` says why something could not be saved. Grading goes on without it.
    """

    def __init__(self, problem: str) -> None:
        self._problem, self._folder = problem, autosave_folder()
        self._files: set[Path] = set()
        self.trouble: Exception | None = None

    def journal_of(self, submission: Submission) -> Journal:
        file = self._folder / key_of(self._problem, os.getcwd(), submission.name)
        self._files.add(file)
        try:
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
            return Journal(file)
        except (OSError, MazeError) as error:
            self.trouble = error
            return Journal()

    def discard(self) -> None:
        """Remove this run's journals, and those of runs that were given up long ago."""
        with suppress(OSError):
            for file in self._folder.iterdir():
                with suppress(OSError):
                    if file in self._files or file.stat().st_mtime < time.time() - _KEPT_FOR:
                        file.unlink()
