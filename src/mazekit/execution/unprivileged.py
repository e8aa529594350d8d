"""Running programs as the user `nobody`, for a grader that is root and has no sandbox."""

import os
from collections.abc import Iterable
from pathlib import Path

NOBODY = 65534

_user: int | None = None


def run_programs_as_nobody() -> None:
    """From now on, no program that this process starts outside a sandbox has its rights."""
    global _user
    _user = NOBODY


def program_user() -> int | None:
    """Give the id of the user and group that programs run as, or None for our own."""
    return _user


def give_to(user: int, folders: Iterable[Path]) -> None:
    """Make `user` the owner of these folders and their contents. Follow no link."""
    for folder in folders:
        os.lchown(folder, user, user)
        for parent, subfolders, files in os.walk(folder):
            for name in (*subfolders, *files):
                path = os.path.join(parent, name)
                # A second name for a file may be a hard link that the user made to one of ours.
                if name in subfolders or os.lstat(path).st_nlink == 1:
                    os.lchown(path, user, user)
